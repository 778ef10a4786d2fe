"""A fight's ties to its voyage and its campaign, which keep the damage of their own ships."""

from collections.abc import Iterator

from shipyard.campaign import actions
from shipyard.campaign.campaign import Campaign, Entry
from shipyard.combat.fight import Fight, Fighter
from shipyard.ships.design import Design
from shipyard.stored import Stored
from shipyard.travel.edits import with_changed
from shipyard.travel.events import Event, damage_between
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.navigation.course import Mishap
from shipyard.travel.plan import Plan
from shipyard.travel.play import interrupted, with_event
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO
from shipyard.workspace.campaigns import CampaignStates
from shipyard.workspace.documents import AnyDocument, Document


class Ties:
    def __init__(self, campaigns: CampaignStates, fight: Fight) -> None:
        self.campaigns, self.workspace = campaigns, campaigns.workspace
        self.voyage = self.workspace.target(fight.voyage, Voyage)
        self.campaign = self.workspace.target(fight.campaign, Campaign)
        listing: list[AnyDocument] = [
            *filter(None, [self.campaign]),
            *self.workspace.all(Campaign),
        ]
        self.in_campaign = campaigns.in_campaign(self.voyage, listing) if self.voyage else None
        self.plan = self._plan(self.voyage) if self.voyage else None

    def _plan(self, voyage: Document[Voyage]) -> Plan:
        if self.in_campaign:
            return self.in_campaign.trip.plan
        return Plan(voyage.value, self.workspace.whole(voyage.value.ship, Design))

    def _vessel(self, fighter: Fighter) -> int | None:
        names = [each.name for each in self.campaign.value.vessel] if self.campaign else []
        return names.index(fighter.vessel) if fighter.vessel in names else None

    def _as_it_stands(self, fighter: Fighter) -> Fighter:
        if fighter.flies_the_voyage and self.plan:
            stats = self.plan.rules[0].craft.stats
            ship, state = stats.whole if stats else None, self.plan.journey.now
        elif self.campaign and (index := self._vessel(fighter)) is not None:
            now = self.campaigns.state(self.campaign).history(index).now
            ship, state = now.ship, now.state
        else:
            return fighter
        is_strained = Mishap.COLLISION in state.conditions
        return fighter.edit(ship=ship or fighter.ship, screen_is_strained=is_strained)

    def current(self, fight: Fight) -> Fight:
        """With each such ship as it now stands there, which may be after repairs."""
        return fight.edit(fighter=[self._as_it_stands(each) for each in fight.fighter])

    def own_fighters(self) -> Iterator[Fighter]:
        """The voyage's ship, and then the campaign's other vessels."""
        stats = self.plan.rules[0].craft.stats if self.plan else None
        if self.plan and stats:
            name = self.plan.rules[0].craft.name
            yield Fighter(name=name, ship=stats.whole, flies_the_voyage=True, has_players=True)
        histories = self.campaigns.state(self.campaign).histories if self.campaign else ()
        for index, history in enumerate(histories):
            is_flying = self.in_campaign and self.in_campaign.vessel == index
            if history.now.ship and not (history.has_retired or is_flying):
                name = history.vessel.name
                yield Fighter(name=name, ship=history.now.ship, vessel=name, has_players=True)

    def _stored(self, voyage: Voyage) -> Voyage:
        return self.in_campaign.trip.to_store(voyage) if self.in_campaign else voyage

    def with_combat_leg(self) -> Voyage | None:
        """The voyage with a fight as its next leg. Raises ValueError if it cannot be played yet."""
        if self.in_campaign and self.in_campaign.not_yet:
            raise ValueError(self.in_campaign.not_yet)
        if self.plan is None:
            return None
        voyage = self.plan.voyage
        if not _is_fighting(voyage):
            voyage = interrupted(voyage, Leg(kind=LegKind.COMBAT), ZERO)
        return self._stored(_lasting(voyage, 1))

    def handed_back(self, before: Fight, after: Fight) -> dict[AnyDocument, Stored]:
        """What one step of the fight makes of the voyage and the campaign. Raises ValueError."""
        was = {each.name: each.ship.damage for each in before.fighter}
        changes = [
            (each, damage_between(was[each.name], each.ship.damage))
            for each in after.fighter
            if each.is_bound and was.get(each.name, each.ship.damage) != each.ship.damage
        ]
        told = " ".join(f"Round {r.round}. {r.text}" for r in after.log[len(before.log) :])
        found: dict[AnyDocument, Stored] = {}
        for fighter, event in changes:
            if self.campaign and (index := self._vessel(fighter)) is not None:
                self._record(found, self.campaign, index, event.edit(text=told, says_all=True))
        if self.voyage and self.plan:
            own = next((event for fighter, event in changes if fighter.flies_the_voyage), Event())
            voyage = (
                _lasting(self.plan.voyage, after.round)
                if after.round != before.round
                else self.plan.voyage
            )
            if told:
                voyage = with_event(voyage, self.plan.ship, own.edit(text=told, says_all=True))
            if voyage is not self.plan.voyage:
                found[self.voyage] = self._stored(voyage)
        return found

    def _record(
        self,
        found: dict[AnyDocument, Stored],
        campaign: Document[Campaign],
        index: int,
        event: Event,
    ) -> None:
        state = self.campaigns.state(campaign)
        history = state.history(index)
        entry = Entry(vessel=history.vessel.name).with_keys(dict(event))
        value = actions.recorded(state, index, entry)
        if isinstance(value, Campaign):
            so_far = found.get(campaign, campaign.value).as_a(Campaign)
            found[campaign] = value.edit(entry=[*so_far.entry, value.entry[-1]])
        elif voyage := self.workspace.target(history.vessel.voyages[history.current], Voyage):
            found[voyage] = value


def _is_fighting(voyage: Voyage) -> bool:
    return any(leg.kind == LegKind.COMBAT for leg in voyage.leg[voyage.played :][:1])


def _lasting(voyage: Voyage, rounds: int) -> Voyage:
    """Once its combat leg has been played, the rounds are settled."""
    if not _is_fighting(voyage):
        return voyage
    return with_changed(voyage, [voyage.played], lambda leg: leg.edit(rounds=rounds))
