"""This module works out the odds of a vessel's plans, carried from each voyage into the next."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from shipyard.campaign.between_voyages import StoresChange, WaitForDate
from shipyard.campaign.vessel_history_model import HistoryStage
from shipyard.campaign.vessel_state import LogLine
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage, VoyageProgress, stores_after
from shipyard.dates import SLACK
from shipyard.pausable_work import Work, finish
from shipyard.travel.carryover_between_voyages import VesselStores
from shipyard.travel.state import VoyageState
from shipyard.travel.voyage_odds import Forecast, OddsCalculator


class Deadline(NamedTuple):
    """A Deadline pairs a job's planned delivery with the hour by which the job is due, if any."""

    arrival: LogLine
    hours: float | None  # since the campaign's start


class VesselOdds(NamedTuple):
    """This gives a vessel's chances of finishing each voyage and delivering each job on time."""

    arrive: dict[int, float]  # the chance of finishing each voyage ahead, and those before it
    on_time: dict[int, float]  # by the deadlines' keys

    @property
    def finishes(self) -> float:
        """The vessel has this chance of finishing all its planned voyages."""
        return min(self.arrive.values(), default=1.0)


def _handed_on(
    last: VesselVoyage, changes: Sequence[StoresChange], trip: VesselVoyage, state: VoyageState
) -> VoyageState:
    """Return a ship's fuel and conditions at the start of a voyage, given how the previous ended.

    `state` is one possible outcome of the previous voyage. `changes`, such as refuelling in port
    between the two, are applied to it.
    """
    prepared = trip.plan.prepared
    if prepared.voyage.log:  # it was played before the one that it follows was taken back
        return prepared.now._replace(time_factor=1.0)
    stores = stores_after(last.plan.prepared, state, last.start.stores or VesselStores())
    for change in changes:
        stores = change(stores)
    return stores.state_under(prepared.rules)


class _Run:
    """A _Run works out a vessel's chances across its unfinished voyages and its stays in port."""

    def __init__(self, stages: Sequence[HistoryStage]) -> None:
        self.stages = stages
        self.ahead: list[tuple[int, VesselVoyage]] = []  # from the first that is not over
        for number, stage in enumerate(stages):
            if stage.trip and (self.ahead or stage.trip.progress != VoyageProgress.PLAYED):
                self.ahead.append((number, stage.trip))
        self._last: tuple[int, VesselVoyage] | None = None

    def begun(self) -> OddsCalculator:
        return OddsCalculator([trip.plan.prepared for _, trip in self.ahead])

    def setting_out(self, odds: OddsCalculator, number: int, trip: VesselVoyage) -> Work[None]:
        """Carry the calculation of a vessel's arrival odds across the port stay before a voyage.

        The waits and fuel changes since its previous voyage are applied to `odds`.
        """
        if self._last:
            last_number, last_trip = self._last
            changes: list[StoresChange] = []
            for stage in self.stages[last_number + 1 : number + 1]:
                for effect in stage.stay.effects:
                    if not isinstance(effect, WaitForDate):
                        changes.append(effect)
                    elif effect.is_exact:
                        odds.start_afresh()
                    else:
                        yield from odds.waiting(effect.hours)
            odds.change(partial(_handed_on, last_trip, changes, trip))
        self._last = number, trip


def _in_time(odds: OddsCalculator, deadline: Deadline) -> Work[float]:
    """Work out the chance that the vessel reaches a job's destination before its deadline."""
    if deadline.hours is None or not odds.arrive:
        return odds.arrive
    planned = deadline.arrival.hours
    limit = deadline.hours - SLACK
    spread = yield from odds.spreading(planned)
    if spread:
        return odds.arrive * min(1.0, float(spread.chances[spread.hours < limit].sum()))
    return odds.arrive if planned < limit else 0.0


def vessel_odds_of(
    stages: Sequence[HistoryStage], deadlines: Mapping[int, Deadline]
) -> Work[VesselOdds]:
    """Work out, in small steps, the chances of finishing each voyage and meeting each deadline."""
    run = _Run(stages)
    outlook = VesselOdds({}, {})
    if not run.ahead:
        return outlook
    odds = run.begun()
    is_stranded = False
    for number, trip in run.ahead:
        prepared = trip.plan.prepared
        is_stranded = bool(trip.start.stranded) or trip.plan.has_run_dry
        if is_stranded:
            outlook.arrive[number] = 0.0
            continue
        yield from run.setting_out(odds, number, trip)
        for step in prepared.steps[prepared.played :]:
            yield from odds.flying(prepared, step)
            for key, deadline in deadlines.items():
                if (deadline.arrival.voyage, deadline.arrival.leg) == (number, step.index):
                    outlook.on_time[key] = yield from _in_time(odds, deadline)
        outlook.arrive[number] = odds.arrive
    for key in deadlines.keys() - outlook.on_time.keys():  # those delivered by an entry
        if is_stranded:
            outlook.on_time[key] = 0.0
        else:
            outlook.on_time[key] = yield from _in_time(odds, deadlines[key])
    return outlook


def forecast_of(stages: Sequence[HistoryStage]) -> Work[Forecast]:
    """Work out, in small steps, the forecast for the last voyage in a vessel's given history.

    Its chance of arriving includes the chance of finishing the planned voyages before it.
    """
    run = _Run(stages)
    last = stages[-1].trip
    assert last
    odds = run.begun() if run.ahead else OddsCalculator([last.plan.prepared])
    for number, trip in run.ahead:
        yield from run.setting_out(odds, number, trip)
        if trip is not last:
            prepared = trip.plan.prepared
            for step in prepared.steps[prepared.played :]:
                yield from odds.flying(prepared, step)
    return (yield from odds.finishing(last.plan.prepared))


def is_hopeless(stages: Sequence[HistoryStage]) -> bool:
    """Say whether a vessel has no chance of completing the last of these planned voyages.

    Call this only once that voyage's plan is known to fail: it checks whether luckier dice rolls
    could save it.
    """
    has_dice = any(stage.trip and stage.trip.plan.has_dice for stage in stages)
    return not has_dice or not finish(forecast_of(stages)).arrive
