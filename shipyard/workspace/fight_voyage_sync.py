"""This module copies a fight's damage and rounds to the voyage during which the fight happens.

It is used only outside a campaign. The damage to the voyage's ship is stored in the voyage, and not
in the fight.
"""

from shipyard.combat.fight import Fight, Fighter
from shipyard.ships.design import Design
from shipyard.stored_document import StoredDocument
from shipyard.travel.enums import LegKind
from shipyard.travel.gm_logged_events import Event, damage_between
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import with_changed
from shipyard.travel.navigation.roll_results import Mishap
from shipyard.travel.plan import Plan
from shipyard.travel.play import interrupted, is_fighting, with_event
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.workspace import Workspace


class FightVoyageSync:
    """This class passes a ship's damage between a fight and the voyage that the fight is part of.

    It does nothing for a fight that has no voyage, or that belongs to a campaign.
    """

    def __init__(self, workspace: Workspace, fight: Fight) -> None:
        is_alone = not (fight.campaign.document or fight.campaign.file)
        self.voyage: Document[Voyage] | None = None
        if is_alone:
            self.voyage = workspace.target(fight.voyage, Voyage)
        self.plan: Plan | None = None
        if self.voyage:
            self.plan = Plan(self.voyage.value, workspace.whole(self.voyage.value.ship, Design))

    def _as_it_stands(self, fighter: Fighter) -> Fighter:
        if not (fighter.flies_the_voyage and self.plan):
            return fighter
        stats = self.plan.rules[0].craft.stats
        is_strained = Mishap.COLLISION in self.plan.prepared.now.conditions
        return fighter.edit(
            ship=stats.whole if stats else fighter.ship, screen_is_strained=is_strained
        )

    def current(self, fight: Fight) -> Fight:
        """Return a fight with its ship's damage updated from the voyage that it interrupts.

        Repairs are recorded in the voyage, so the fight's own record may be out of date.
        """
        return fight.edit(fighter=[self._as_it_stands(each) for each in fight.fighter])

    def own_fighters(self) -> list[Fighter]:
        if self.plan is None:
            return []
        craft = self.plan.rules[0].craft
        if craft.stats is None:
            return []
        return [
            Fighter(
                name=craft.name, ship=craft.stats.whole, flies_the_voyage=True, has_players=True
            )
        ]

    def with_combat_leg(self) -> Voyage | None:
        """Return the voyage that a fight interrupts, with a leg in its itinerary for that fight.

        A combat leg is inserted at the ship's position, unless one is already next. Return None if
        the fight is not part of a voyage.
        """
        if self.plan is None:
            return None
        voyage = self.plan.voyage
        if not is_fighting(voyage):
            voyage = interrupted(voyage, Leg(kind=LegKind.COMBAT), ZERO)
        if voyage.leg[voyage.played].rounds:
            return voyage
        return _lasting(voyage, 1)

    def voyage_after_step(self, before: Fight, after: Fight) -> dict[AnyDocument, StoredDocument]:
        """Copy the latest damage, round count and log lines of a fight to the voyage it interrupts.

        Return a dict from the voyage's document to its new contents, empty if nothing changed.
        Raise RefusedError if the voyage refuses the change.
        """
        if not (self.voyage and self.plan):
            return {}
        voyage = self.plan.voyage
        event = Event()
        ship_before = _voyage_ship(before)
        ship_after = _voyage_ship(after)
        if ship_before and ship_before.damage and ship_after and ship_after.damage:
            event = damage_between(ship_before.damage, ship_after.damage)
        if after.round != before.round:
            voyage = _lasting(voyage, after.round)
        if new_lines := after.log[len(before.log) :]:
            text = " ".join(f"Round {line.round}. {line.text}" for line in new_lines)
            voyage = with_event(voyage, self.plan.ship, event.edit(text=text, says_all=True))
        if voyage is self.plan.voyage:
            return {}
        return {self.voyage: voyage}


def _voyage_ship(fight: Fight) -> Design | None:
    for fighter in fight.fighter:
        if fighter.flies_the_voyage:
            return fighter.ship
    return None


def _lasting(voyage: Voyage, rounds: int) -> Voyage:
    """Return a voyage with the length of its current fight set to this many combat rounds.

    If the voyage's next unplayed leg is not a combat, return the voyage unchanged.
    """
    if not is_fighting(voyage):
        return voyage
    return with_changed(voyage, [voyage.played], lambda leg: leg.edit(rounds=rounds))
