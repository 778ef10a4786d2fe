"""This module lists the encounter rolls that a voyage makes, and gives the odds of those ahead.

Days are counted as planned, before any dice, so that the odds are exact.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from shipyard.campaign.encounter_tables import (
    TableFinder,
    Whereabouts,
    is_daily,
    rolls_encounters,
    rules_in,
)
from shipyard.campaign.positions import Position, positions_after, start_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage
from shipyard.encounters.rolls import EncounterOdds, EncounterRoll, RollSpan, TableInUse, odds_of
from shipyard.encounters.zone_stretches import ZoneStretch, zone_stretches
from shipyard.maps.map_model import AS_USUAL, Chart, EncounterChoice, RolledEach, TravelAlert, Zone
from shipyard.travel.enums import LAUNCH_OR_LANDING, LegKind
from shipyard.travel.state import Step
from shipyard.travel.voyage import Within

MOST_DAYS = 10_000  # of one voyage, on which a daily roll is made
ALERTS = list(TravelAlert)


class _Stretch(NamedTuple):
    """This is a part of one leg that lies under one choice of table."""

    step: Step
    start: float  # as a share of the leg
    end: float
    since: float  # hours into the voyage
    hours: float
    choice: EncounterChoice
    zone: Zone | None = None

    @property
    def each(self) -> RolledEach:
        return self.choice.each or (RolledEach.ARRIVAL if self.zone else RolledEach.TRIP)

    def span(self, weight: float, uses: TableInUse, low: float = 0, high: float = 1) -> RollSpan:
        """Return the span between two shares of the stretch."""
        step = self.step
        if step.head.fixed_jump or not step.leg.moves:  # nothing can stop either halfway
            return RollSpan(step.index, 1, 1, weight, uses)
        length = self.end - self.start
        start, end = self.start + length * low, self.start + length * high
        return RollSpan(step.index, start, end, weight, uses)


def _travels(step: Step) -> bool:
    return step.leg.moves and step.leg.kind not in LAUNCH_OR_LANDING


def _hours_of(step: Step) -> float:
    waited = step.timing.waited if step.timing and step.starts else 0
    return max(0, (step.hours or 0) - waited)


def _shares(stretches: Sequence[_Stretch]) -> list[float]:
    """Share one roll among some stretches by their time, or by length if none has a time."""
    sizes = [each.hours for each in stretches]
    if not any(sizes):
        sizes = [float(each.step.leg.part) * (each.end - each.start) for each in stretches]
    total = sum(sizes)
    return [size / total for size in sizes]


class VoyageRolls:
    """This works out every encounter roll of one voyage, played or not."""

    def __init__(self, state: CampaignState, trip: VesselVoyage) -> None:
        self.plan = trip.plan
        voyage = self.plan.voyage
        self.finder = TableFinder(state, state.chart(voyage.map))
        self.whereabouts = cache(self.finder.whereabouts)
        self.start = start_of(voyage) or trip.start.position
        self.positions = list(positions_after(self.plan, self.start))
        self.withins = {waypoint.id: waypoint.within for waypoint in voyage.waypoint}
        self.rolls: list[EncounterRoll] = []
        self._name = f"{trip.stored.vessel} voyage {trip.stored.id}"
        self._zones: dict[Within, list[Zone]] = {}
        self._made: Counter[str] = Counter()
        self._days: dict[int, list[RollSpan]] = {}
        self._go_along()

    def _add(self, what: str, spans: list[RollSpan]) -> None:
        self._made[what] += 1
        self.rolls.append(EncounterRoll(f"{self._name} {what} {self._made[what]}", spans))

    def _position_after(self, index: int) -> Position:
        return self.positions[index] if index < len(self.positions) else Position()

    def stretches_of(self, step: Step, since: float = 0) -> Iterator[_Stretch]:
        """Yield the parts of a leg, each under its zone's choice of table or else its map's."""
        trace = step.leg.trace
        within = self.withins.get(trace.to, ()) if trace else self.start.within
        chart = self.finder.charts.get(within)
        parts = [ZoneStretch(0, 1, None)]
        if chart and trace and not trace.between_maps:
            parts = zone_stretches(trace.line[:2], trace.line[2:], self._zones_of(within, chart))
        hours = _hours_of(step)
        of_map = chart.encounters if chart else AS_USUAL
        for start, end, zone in parts:
            choice = zone.encounters if zone else of_map
            lasts = hours * (end - start)
            yield _Stretch(step, start, end, since + hours * start, lasts, choice, zone)

    def _zones_of(self, within: Within, chart: Chart) -> list[Zone]:
        if within not in self._zones:
            self._zones[within] = [zone for zone in chart.zone if zone.encounters != AS_USUAL]
        return self._zones[within]

    def _go_along(self) -> None:
        """Follow the legs. A trip ends wherever the ship lands or stops at a place, and at last."""
        steps = [row.step for row in self.plan.rows]
        stretches: list[_Stretch] = []
        kind = LegKind.HYPERSPACE
        origin = here = self.start
        since = 0.0
        has_arrived = has_stopped = False
        for step in steps:
            was, here = here, self._position_after(step.index)
            if _travels(step):
                kind = step.leg.kind
                stretches += self.stretches_of(step, since)
            elif has_arrived and step.leg.kind in (LegKind.LANDING, LegKind.STOP):
                has_stopped = True
            if step.leg.kind == LegKind.STOP:
                self._stay(step, since, self.whereabouts(here), kind)
            since += _hours_of(step)
            if step.leg.moves and here.place and _place_of(here) != _place_of(was):
                has_arrived = True
            is_last = step is steps[-1]
            if not (is_last or self._leaves(steps[step.index + 1], here)):
                continue
            if has_arrived or (is_last and not self.withins):
                self._arrival(step, self.whereabouts(here), kind, has_stopped or is_last)
            if has_stopped or is_last:
                alerts = (self.whereabouts(each).alert for each in (origin, here))
                self._trip(stretches, max(alerts, key=ALERTS.index))
                origin, stretches = here, []
            has_arrived = has_stopped = False
        for day, spans in self._days.items():
            self.rolls.append(EncounterRoll(f"{self._name} day {day + 1}", spans))

    def _leaves(self, step: Step, here: Position) -> bool:
        if step.leg.kind == LegKind.LANDING:
            return _place_of(self._position_after(step.index)) != _place_of(here)
        return step.leg.moves

    def _arrival(self, step: Step, where: Whereabouts, kind: LegKind, stops: bool) -> None:
        chart, place = where
        is_chosen = bool(place and place.encounters != AS_USUAL)
        is_chosen = is_chosen or bool(chart and chart.encounters.each == RolledEach.ARRIVAL)
        spans = []
        if stops or is_chosen:  # a daily table is rolled for the day of the arrival too
            spans = [RollSpan(step.index, 1, 1, 1, self.finder.at_place(where, kind))]
        self._add("arrival", spans)

    def _stay(self, step: Step, since: float, where: Whereabouts, kind: LegKind) -> None:
        if is_daily(where.place):
            stretch = _Stretch(step, 0, 1, since, _hours_of(step), AS_USUAL)
            self._daily(stretch, self.finder.at_place(where, kind))

    def _trip(self, stretches: list[_Stretch], alert: TravelAlert) -> None:
        def uses(stretch: _Stretch) -> TableInUse:
            return self.finder.in_use(stretch.choice, stretch.each, stretch.step.leg.kind, alert)

        if not stretches:
            return
        spans = []
        for stretch, share in zip(stretches, _shares(stretches), strict=True):
            table = uses(stretch)
            if stretch.each == RolledEach.DAY:
                self._daily(stretch, table)
            if stretch.each != RolledEach.TRIP:
                table = table._replace(chance=0.0)
            spans.append(stretch.span(share, table))
        self._add("trip", spans)
        for zone, group in groupby(stretches, lambda stretch: stretch.zone):
            run = list(group)
            if zone and run[0].each == RolledEach.ARRIVAL:
                shared = zip(run, _shares(run), strict=True)
                self._add("zone", [each.span(share, uses(each)) for each, share in shared])

    def _daily(self, stretch: _Stretch, uses: TableInUse) -> None:
        begins, days = stretch.since / 24, stretch.hours / 24
        for day in range(math.floor(begins), min(math.ceil(begins + days), MOST_DAYS)):
            low, high = max(day, begins), min(day + 1, begins + days)
            if high > low:
                span = stretch.span(high - low, uses, (low - begins) / days, (high - begins) / days)
                self._days.setdefault(day, []).append(span)


def _place_of(position: Position) -> tuple[str, Within]:
    return position.identity, position.within


def rolls_to_make(state: CampaignState, trip: VesselVoyage) -> list[EncounterRoll]:
    """Return a voyage's rolls, without those that have already given an encounter."""
    made = {encounter.key for encounter in state.campaign.encounter}
    return [roll for roll in VoyageRolls(state, trip).rolls if roll.key not in made]


def encounter_odds(state: CampaignState, index: int, number: int) -> EncounterOdds | None:
    """Return the odds of encounters on the rest of a voyage, if it goes as far as is planned.

    Return None if it rolls for none. This may raise RefusedError.
    """
    trip = state.histories[index].stages[number].trip
    if not (trip and rolls_encounters(state.campaign) and state.is_partys(index)):
        return None
    plan = trip.plan
    reach = plan.last.step.index + float(plan.last.reached) if plan.last else len(plan.rows)
    played = plan.voyage.played
    return odds_of(rolls_to_make(state, trip), rules_in(state), played, max(played, reach))
