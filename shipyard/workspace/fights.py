"""The tie between a fight of its own and its voyage, which keeps the damage of its ship."""

from shipyard.combat.fight import Fight, Fighter
from shipyard.ships.design import Design
from shipyard.stored import Stored
from shipyard.travel.edits import with_changed
from shipyard.travel.events import Event, damage_between
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.navigation.course import Mishap
from shipyard.travel.plan import Plan
from shipyard.travel.play import interrupted, is_fighting, with_event
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO
from shipyard.workspace.documents import AnyDocument
from shipyard.workspace.workspace import Workspace


class VoyageTie:
    """It does nothing for a fight that has no voyage."""

    def __init__(self, workspace: Workspace, fight: Fight) -> None:
        is_alone = not (fight.campaign.document or fight.campaign.file)
        self.voyage = workspace.target(fight.voyage, Voyage) if is_alone else None
        self.plan: Plan | None = None
        if self.voyage:
            self.plan = Plan(self.voyage.value, workspace.whole(self.voyage.value.ship, Design))

    def _as_it_stands(self, fighter: Fighter) -> Fighter:
        if not (fighter.flies_the_voyage and self.plan):
            return fighter
        stats = self.plan.rules[0].craft.stats
        is_strained = Mishap.COLLISION in self.plan.journey.now.conditions
        return fighter.edit(
            ship=stats.whole if stats else fighter.ship, screen_is_strained=is_strained
        )

    def current(self, fight: Fight) -> Fight:
        """Gives it with the voyage's ship as that now stands, which may be after repairs."""
        return fight.edit(fighter=[self._as_it_stands(each) for each in fight.fighter])

    def own_fighters(self) -> list[Fighter]:
        craft = self.plan.rules[0].craft if self.plan else None
        if craft is None or craft.stats is None:
            return []
        return [
            Fighter(
                name=craft.name, ship=craft.stats.whole, flies_the_voyage=True, has_players=True
            )
        ]

    def with_combat_leg(self) -> Voyage | None:
        """Gives the voyage with a fight as its next leg."""
        if self.plan is None:
            return None
        voyage = self.plan.voyage
        if not is_fighting(voyage):
            voyage = interrupted(voyage, Leg(kind=LegKind.COMBAT), ZERO)
        return voyage if voyage.leg[voyage.played].rounds else _lasting(voyage, 1)

    def handed_back(self, before: Fight, after: Fight) -> dict[AnyDocument, Stored]:
        """Gives what one step of the fight makes of the voyage. Raises RefusedError."""
        if not (self.voyage and self.plan):
            return {}
        voyage, own = self.plan.voyage, Event()
        had = next((each.ship.damage for each in before.fighter if each.flies_the_voyage), None)
        has = next((each.ship.damage for each in after.fighter if each.flies_the_voyage), None)
        if had and has:
            own = damage_between(had, has)
        if after.round != before.round:
            voyage = _lasting(voyage, after.round)
        if told := " ".join(f"Round {r.round}. {r.text}" for r in after.log[len(before.log) :]):
            voyage = with_event(voyage, self.plan.ship, own.edit(text=told, says_all=True))
        return {} if voyage is self.plan.voyage else {self.voyage: voyage}


def _lasting(voyage: Voyage, rounds: int) -> Voyage:
    """Once its combat leg has been played, the rounds are settled."""
    if not is_fighting(voyage):
        return voyage
    return with_changed(voyage, [voyage.played], lambda leg: leg.edit(rounds=rounds))
