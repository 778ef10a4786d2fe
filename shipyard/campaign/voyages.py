"""One voyage as a vessel flies it: from how it stood, to how it is left."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from shipyard.campaign.campaign import CampaignVoyage
from shipyard.campaign.vessel_state import LogLine, VesselState
from shipyard.campaign.voyage_lines import VoyageLines
from shipyard.model import Table
from shipyard.ships.design import Design
from shipyard.travel.conversion import rules_of
from shipyard.travel.engine import Journey, record_of
from shipyard.travel.outset import Held, Outset, Prospect, Stores
from shipyard.travel.plan import Plan
from shipyard.travel.replay import LogDoesNotFit, Played, beginning_of, is_as_recorded, replayed
from shipyard.travel.state import State, Tank
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import Voyage


class Progress(StrEnum):
    PLAYED = auto()
    UNDER_WAY = auto()
    PLANNED = auto()
    WAITING = auto()


@dataclass(frozen=True, eq=False)
class VesselVoyage:
    """A trip: one of the campaign's voyages, worked out from where the one before it ends."""

    stored: CampaignVoyage
    plan: Plan  # with its outset, and on its map as that now is
    start: VesselState
    now: VesselState  # at the end of its log
    end: VesselState
    lines: tuple[LogLine, ...]
    misfit: str = ""  # why its log cannot follow from what came before it

    @property
    def name(self) -> str:
        return self.plan.voyage.name

    @property
    def progress(self) -> Progress:
        voyage = self.plan.voyage
        if self.start.stranded:
            return Progress.WAITING
        if voyage.is_over and not self.plan.has_run_dry:
            return Progress.PLAYED
        return Progress.UNDER_WAY if voyage.log else Progress.PLANNED


def _as_in_release(outset: Outset, rules: FuelRules) -> Outset:
    """Release 1.1 began a larger tank as full as the smaller had been."""
    assert outset.stores
    stores = Stores(Table(outset.stores.tanks), outset.stores.conditions)
    for tank, held in enumerate(outset.stores.held_by(rules)):
        rule = rules.tanks[tank]
        if held and rule.unit:
            filled = Held(held.in_proportion(rule), rule.unit, rule.capacity, rule.reserve)
            stores = stores.with_held(rules, tank, filled)
    return replace(outset, stores=stores)


def _in_line(voyage: Voyage, ship: Design | None, played: Played) -> Voyage:
    """Brings its log into line with its outset and with any amendment. Raises LogDoesNotFit."""
    was, outset = played.voyage.began or beginning_of(played.voyage, ship), voyage.outset
    assert outset
    began = beginning_of(voyage, ship) if outset.stores else was.edit(design=ship)
    if (voyage.log, voyage.leg) == (played.voyage.log, played.voyage.leg):
        if is_as_recorded(began, was):
            return voyage.edit(began=began)
        if outset.stores:
            released = voyage.edit(outset=_as_in_release(outset, rules_of(voyage, ship)))
            if is_as_recorded(beginning_of(released, ship), was):
                return voyage.edit(began=was)
    played = played._replace(voyage=played.voyage.edit(began=was))
    return replayed(voyage.edit(began=began), played)


def stores_after(journey: Journey, state: State, earlier: Stores) -> Stores:
    rules, log = journey.rules, journey.voyage.log
    tank = rules.sublight(0)
    last = record_of(log[-1].tanks, rules, tank) if log and not rules.tanks[tank].unit else None
    if last and last.unit:  # a rocket whose engine went out on the way still has its fuel
        held = Held(Tank(last.fuel, last.carry), last.unit, last.full)
        earlier = earlier.with_held(rules, tank, held)
    return earlier.after(journey.rules, state, *journey.wake)


def _prospects(plan: Plan, earlier: Stores) -> dict[Prospect, float] | None:
    found: dict[Prospect, float] = {}
    for outcome, chance in plan.endings.items() if len(plan.endings) > 1 else ():
        prospect = Prospect(stores_after(plan.journey, outcome.state, earlier), bool(outcome.ended))
        found[prospect] = found.get(prospect, 0.0) + chance
    return found or None


def trip_of(
    stored: CampaignVoyage,
    voyage: Voyage,
    number: int,
    ship: Design | None,
    start: VesselState,
    played: Played | None,
) -> VesselVoyage:
    """`voyage` has its outset. Its log stands as it is, unless `played` says what it once was."""
    misfit = ""
    if played and voyage.log:
        try:
            voyage = _in_line(voyage, ship, played)
        except LogDoesNotFit as error:
            misfit = str(error)
    if not (voyage.log and voyage.began):
        voyage = voyage.edit(began=beginning_of(voyage, ship))
    plan = Plan(voyage, ship)
    if start.stranded:
        return VesselVoyage(stored, plan, start, start, start._replace(is_planned=True), ())
    journey, earlier = plan.journey, start.stores or Stores()
    told = VoyageLines(plan, start, number, pays_refills=stored.left is not None)
    lines = [told.departure(), *told.played()]
    now = told.vessel._replace(stores=stores_after(journey, journey.now, earlier))
    if voyage.is_over:
        return VesselVoyage(stored, plan, start, now, now, tuple(lines), misfit)
    lines += told.planned()
    end = told.vessel._replace(
        stores=stores_after(journey, _last_state(plan), earlier),
        prospects=None if plan.last else _prospects(plan, earlier),
    )
    return VesselVoyage(
        stored, plan, start, now if voyage.log else start, end, tuple(lines), misfit
    )


def _last_state(plan: Plan) -> State:
    """Where a plan stops short, its tanks are as they are there."""
    state = plan.ending
    levels = plan.last.after if plan.last and plan.last.after else ()
    for tank, fuel in enumerate(levels):
        state = state.with_tank(tank, state.tanks[tank]._replace(fuel=fuel))
    return state


def first_stores(rules: FuelRules) -> Stores:
    """A vessel begins as its first voyage does."""
    return Stores().after(rules, rules.start())
