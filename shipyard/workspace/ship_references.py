"""This module keeps track of one ship in the open documents, through every edit and undo.

A ship may be a design, a voyage's ship, a campaign's vessel, or one of those in a fight.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from shipyard.base_model import folded
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.fight_actions import open_fight
from shipyard.campaign.kept_hull import following
from shipyard.campaign.ships_in_play import ShipInPlay, fighter_in_play, vessel_in_play
from shipyard.combat.fight import Fight, Fighter
from shipyard.errors import RefusedError
from shipyard.ships.deck_choices import DeckChoices
from shipyard.ships.design import Design
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.fight_voyage_sync import FightVoyageSync
from shipyard.workspace.workspace import Workspace

NOT_IN_THE_FIGHT = "That ship is no longer in the fight."


@dataclass(frozen=True)
class ShipReference(ABC):
    """A ShipReference says where a ship is kept, so that it can be looked up after any change."""

    document: AnyDocument

    @abstractmethod
    def ship(self, workspace: Workspace) -> ShipInPlay:
        """Return the ship as it now stands, or raise RefusedError to say why there is none."""

    def design_document(self, workspace: Workspace) -> Document[Design] | None:
        """Return the design from which the ship takes its rooms, unless it has only a copy."""
        return None


@dataclass(frozen=True)
class DesignReference(ShipReference):
    """This refers to a design that is open on its own page."""

    document: Document[Design]

    def ship(self, workspace: Workspace) -> ShipInPlay:
        return ShipInPlay(self.document.value.name, self.document.value)

    def design_document(self, workspace: Workspace) -> Document[Design] | None:
        return self.document


@dataclass(frozen=True)
class VoyageShipReference(ShipReference):
    """This refers to the ship of a voyage that is in no campaign."""

    document: Document[Voyage]

    def ship(self, workspace: Workspace) -> ShipInPlay:
        voyage = self.document.value
        present = workspace.whole(voyage.ship, Design)
        craft = PreparedVoyage(voyage, present).rules[0].craft
        # A voyage that has set out keeps the design that it had, but its rooms follow the present.
        design = following(craft.stats.whole, present) if craft.stats else None
        if design is None:
            raise RefusedError("This voyage has no ship's design, so there is no deck plan.")
        return ShipInPlay(design.name, design)

    def design_document(self, workspace: Workspace) -> Document[Design] | None:
        return workspace.target(self.document.value.ship, Design)


@dataclass(frozen=True)
class VesselReference(ShipReference):
    """This refers to one of a campaign's vessels, whatever it is later called."""

    document: Document[Campaign]
    identity: str

    def _index(self) -> int | None:
        return self.document.value.indexes().get(folded(self.identity))

    def ship(self, workspace: Workspace) -> ShipInPlay:
        index = self._index()
        state = workspace.campaigns.state(self.document)
        if index is None or state.histories[index].now.has_retired:
            raise RefusedError("That vessel is no longer in the campaign.")
        ship = vessel_in_play(state, index)
        if ship is None:
            raise RefusedError("That vessel has no design, so there is no deck plan.")
        return ship

    def design_document(self, workspace: Workspace) -> Document[Design] | None:
        index = self._index()
        if index is None:
            return None
        history = workspace.campaigns.state(self.document).histories[index]
        return workspace.target(history.design, Design)


@dataclass(frozen=True)
class FighterReference(ShipReference):
    """This refers to a ship that a fight keeps a copy of. The fight may be a campaign's."""

    name: str
    number: int = 0  # of the fight, in a campaign

    def _fight(self) -> Fight:
        if campaign := self.document.holding(Campaign):
            fights = campaign.value.fight
            return fights[self.number] if self.number < len(fights) else Fight()
        return self.document.value.as_a(Fight)

    def _index_in(self, fight: Fight) -> int:
        for index, fighter in enumerate(fight.fighter):
            if fighter.name == self.name:
                return index
        raise RefusedError(NOT_IN_THE_FIGHT)

    def ship(self, workspace: Workspace) -> ShipInPlay:
        fight = self._fight()
        fighter = fight.fighter[self._index_in(fight)]
        is_partys = fighter.has_players and not self.document.holding(Campaign)
        return fighter_in_play(fighter, is_partys)

    def with_decks(self, choices: DeckChoices) -> Campaign | Fight:
        """Return the document's value with these choices in the fight's copy of the ship."""
        fight = self._fight()
        index = self._index_in(fight)
        fighter = fight.fighter[index]
        fight = fight.with_fighter(index, fighter.edit(ship=fighter.ship.edit(decks=choices)))
        campaign = self.document.holding(Campaign)
        if campaign is None:
            return fight
        fights = list(campaign.value.fight)
        fights[self.number] = fight
        return campaign.value.edit(fight=fights)


def fighter_reference(
    workspace: Workspace, document: AnyDocument, fighter: Fighter, number: int = 0
) -> ShipReference:
    """Refer to a ship in a fight by whatever keeps its damage: a vessel, a voyage or the fight."""
    if campaign := document.holding(Campaign):
        index = campaign.value.indexes().get(folded(fighter.vessel))
        if index is not None:
            return VesselReference(campaign, campaign.value.vessel[index].identity)
    elif fighter.flies_the_voyage:
        voyage = FightVoyageSync(workspace, document.value.as_a(Fight)).voyage
        if voyage and voyage in workspace.open:
            return VoyageShipReference(voyage)
    return FighterReference(document, fighter.name, number)


def ships_in(workspace: Workspace, document: AnyDocument) -> Iterator[tuple[ShipReference, str]]:
    """Yield a campaign's vessels and the other ships of its open fight, or a fight's ships."""
    if fight := document.holding(Fight):
        for fighter in fight.value.fighter:
            yield fighter_reference(workspace, document, fighter), fighter.name
    elif campaign := document.holding(Campaign):
        for history in workspace.campaigns.state(campaign).histories:
            if not history.now.has_retired:
                yield VesselReference(campaign, history.vessel.identity), history.vessel.name
        number = open_fight(campaign.value)
        if number is not None:
            for fighter in campaign.value.fight[number].fighter:
                if not fighter.vessel:
                    yield FighterReference(campaign, fighter.name, number), fighter.name
