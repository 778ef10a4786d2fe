"""This module works out one voyage as a vessel flies it, from the state in which it sets out."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from shipyard.base_model import FrozenMap
from shipyard.campaign.campaign import CampaignVoyage
from shipyard.campaign.vessel_state import LogLine, VesselState
from shipyard.campaign.voyage_log_lines import VoyageLines
from shipyard.ships.design import Design
from shipyard.travel.carryover_between_voyages import (
    PossibleStart,
    StartingState,
    StoredTank,
    VesselStores,
)
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.plan import Plan
from shipyard.travel.prepared_voyage import PreparedVoyage, record_of
from shipyard.travel.replay_after_amendment import (
    LogDoesNotFit,
    OriginalPlay,
    beginning_of,
    is_as_recorded,
    replayed,
)
from shipyard.travel.state import Tank, VoyageState
from shipyard.travel.voyage import Voyage


class VoyageProgress(StrEnum):
    """This says whether a voyage is played, under way, planned, or waiting as it cannot set out."""

    PLAYED = auto()
    UNDER_WAY = auto()
    PLANNED = auto()
    WAITING = auto()


@dataclass(frozen=True, eq=False)
class VesselVoyage:
    """A VesselVoyage is a voyage worked out for one vessel, from where its previous voyage ends.

    The code calls it a trip for short.
    """

    stored: CampaignVoyage
    plan: Plan  # with its starting state, and on its map as that now is
    start: VesselState
    now: VesselState  # at the end of its log
    end: VesselState
    lines: tuple[LogLine, ...]
    misfit: str = ""  # why its log cannot follow from what came before it

    @property
    def name(self) -> str:
        return self.plan.voyage.name

    @cached_property
    def progress(self) -> VoyageProgress:
        voyage = self.plan.voyage
        if self.start.stranded:
            return VoyageProgress.WAITING
        if voyage.is_over and not self.plan.has_run_dry:
            return VoyageProgress.PLAYED
        return VoyageProgress.UNDER_WAY if voyage.log else VoyageProgress.PLANNED


def _as_in_release(starting_state: StartingState, rules: FuelRules) -> StartingState:
    """Return a voyage's starting state with its fuel worked out as Shipyard 1.1 did.

    That release kept a tank's fraction full, rather than its amount, when the tank's size changed.
    """
    assert starting_state.stores
    stores = VesselStores(FrozenMap(starting_state.stores.tanks), starting_state.stores.conditions)
    for tank, held in enumerate(starting_state.stores.held_by(rules)):
        rule = rules.tanks[tank]
        if held and rule.unit:
            filled = StoredTank(held.in_proportion(rule), rule.unit, rule.capacity, rule.reserve)
            stores = stores.with_held(rules, tank, filled)
    return replace(starting_state, stores=stores)


def _replayed_if_changed(voyage: Voyage, ship: Design | None, played: OriginalPlay) -> Voyage:
    """Return a played voyage, replayed if its starting state or its log has been changed.

    Raise LogDoesNotFit if what the log records can no longer have happened.
    """
    was = played.voyage.began or beginning_of(played.voyage, ship)
    starting_state = voyage.starting_state
    assert starting_state
    began = beginning_of(voyage, ship) if starting_state.stores else was.edit(design=ship)
    if (voyage.log, voyage.leg) == (played.voyage.log, played.voyage.leg):
        if is_as_recorded(began, was):
            return voyage.edit(began=began)
        if starting_state.stores:
            released = voyage.edit(
                starting_state=_as_in_release(starting_state, rules_of(voyage, ship))
            )
            if is_as_recorded(beginning_of(released, ship), was):
                return voyage.edit(began=was)
    played = played._replace(voyage=played.voyage.edit(began=was))
    return replayed(voyage.edit(began=began), played)


def stores_after(
    prepared: PreparedVoyage, state: VoyageState, earlier: VesselStores
) -> VesselStores:
    """Return the fuel and lasting conditions that a vessel keeps after a voyage ends in `state`."""
    rules = prepared.rules
    log = prepared.voyage.log
    tank = rules.sublight(0)
    if log and not rules.tanks[tank].unit:
        last = record_of(log[-1].tanks, rules, tank)
        if last and last.unit:  # a rocket whose engine went out on the way still has its fuel
            held = StoredTank(Tank(last.fuel, last.carry), last.unit, last.full)
            earlier = earlier.with_held(rules, tank, held)
    return earlier.after(prepared.rules, state, *prepared.carry_over)


def _prospects(plan: Plan, earlier: VesselStores) -> dict[PossibleStart, float] | None:
    """Return the probability of each way that dice rolls may make a planned voyage end.

    An ending is the fuel and conditions left, and whether the voyage stopped short. Return None if
    only one ending is possible.
    """
    if len(plan.endings) <= 1:
        return None
    found: dict[PossibleStart, float] = {}
    for outcome, chance in plan.endings.items():
        prospect = PossibleStart(
            stores_after(plan.prepared, outcome.state, earlier), bool(outcome.ended)
        )
        found[prospect] = found.get(prospect, 0.0) + chance
    return found


def trip_of(
    stored: CampaignVoyage,
    voyage: Voyage,
    number: int,
    ship: Design | None,
    start: VesselState,
    played: OriginalPlay | None,
) -> VesselVoyage:
    """Calculate one voyage for a vessel, and return its plan, log lines and final state.

    The vessel sets out in the state `start`, which the caller has already applied to `voyage`. Legs
    already played are kept as logged, unless `played` supplies the original log, in which case they
    are replayed if anything has changed.
    """
    misfit = ""
    if played and voyage.log:
        try:
            voyage = _replayed_if_changed(voyage, ship, played)
        except LogDoesNotFit as error:
            misfit = str(error)
    if not (voyage.log and voyage.began):
        voyage = voyage.edit(began=beginning_of(voyage, ship))
    plan = Plan(voyage, ship)
    if start.stranded:
        return VesselVoyage(stored, plan, start, start, start._replace(is_planned=True), ())
    prepared = plan.prepared
    earlier = start.stores or VesselStores()
    told = VoyageLines(plan, start, number, pays_refills=stored.left is not None)
    lines = [told.departure(), *told.played()]
    now = told.vessel._replace(stores=stores_after(prepared, prepared.now, earlier))
    if voyage.is_over:
        return VesselVoyage(stored, plan, start, now, now, tuple(lines), misfit)
    lines += told.planned()
    end = told.vessel._replace(
        stores=stores_after(prepared, _last_state(plan), earlier),
        prospects=None if plan.last else _prospects(plan, earlier),
    )
    if not voyage.log:
        now = start
    return VesselVoyage(stored, plan, start, now, end, tuple(lines), misfit)


def _last_state(plan: Plan) -> VoyageState:
    """Return the ship's state at the end of a planned voyage.

    If the voyage stops short, the fuel is what is left at that point.
    """
    state = plan.ending
    if plan.last and plan.last.after:
        for tank, fuel in enumerate(plan.last.after):
            state = state.with_tank(tank, state.tanks[tank]._replace(fuel=fuel))
    return state


def first_stores(rules: FuelRules) -> VesselStores:
    """Return the fuel that a new vessel has, which is what its first voyage starts with."""
    return VesselStores().after(rules, rules.start())
