"""The odds of a vessel's plans, which run on from each voyage into the next."""

from collections.abc import Generator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from shipyard.campaign.history import Stage
from shipyard.campaign.port import Change, Pause
from shipyard.campaign.vessel_state import LogLine
from shipyard.campaign.voyages import Progress, VesselVoyage, stores_after
from shipyard.dates import SLACK
from shipyard.travel.forecast import Forecast, Odds
from shipyard.travel.outset import Stores
from shipyard.travel.state import State
from shipyard.work import finish


class Deadline(NamedTuple):
    arrival: LogLine
    hours: float | None  # since the campaign's start


class Outlook(NamedTuple):
    arrive: dict[int, float]  # the chance of finishing each voyage ahead, and those before it
    on_time: dict[int, float]  # by the deadlines' keys

    @property
    def finishes(self) -> float:
        return min(self.arrive.values(), default=1.0)


def _handed_on(
    last: VesselVoyage, changes: Sequence[Change], trip: VesselVoyage, state: State
) -> State:
    journey = trip.plan.journey
    if journey.voyage.log:  # it was played before the one that it follows was taken back
        return journey.now._replace(time_factor=1.0)
    stores = stores_after(last.plan.journey, state, last.start.stores or Stores())
    for change in changes:
        stores = change(stores)
    return stores.state_under(journey.rules)


class _Run:
    """The odds along a vessel's unfinished voyages."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        flown = [(n, stage.trip) for n, stage in enumerate(stages) if stage.trip]
        first = next((n for n, trip in flown if trip.progress != Progress.PLAYED), len(stages))
        self.ahead = [(n, trip) for n, trip in flown if n >= first]
        self._last: tuple[int, VesselVoyage] | None = None

    def begun(self) -> Odds:
        return Odds([trip.plan.journey for _, trip in self.ahead])

    def setting_out(
        self, odds: Odds, number: int, trip: VesselVoyage
    ) -> Generator[None, None, None]:
        if self._last:
            stays = self.stages[self._last[0] + 1 : number + 1]
            effects = [effect for stage in stays for effect in stage.stay.effects]
            for wait in (effect for effect in effects if isinstance(effect, Pause)):
                if wait.is_exact:
                    odds.start_afresh()
                else:
                    yield from odds.waiting(wait.hours)
            changes = [effect for effect in effects if not isinstance(effect, Pause)]
            odds.change(partial(_handed_on, self._last[1], changes, trip))
        self._last = number, trip


def _in_time(odds: Odds, deadline: Deadline) -> Generator[None, None, float]:
    planned, limit = deadline.arrival.hours, deadline.hours
    if limit is None or not odds.arrive:
        return odds.arrive
    if spread := (yield from odds.spreading(planned)):
        return odds.arrive * min(1.0, float(spread.chances[spread.hours < limit - SLACK].sum()))
    return odds.arrive if planned < limit - SLACK else 0.0


def outlook_of(
    stages: Sequence[Stage], deadlines: Mapping[int, Deadline]
) -> Generator[None, None, Outlook]:
    run, outlook = _Run(stages), Outlook({}, {})
    if not run.ahead:
        return outlook
    odds, is_stranded = run.begun(), False
    for number, trip in run.ahead:
        journey = trip.plan.journey
        if is_stranded := bool(trip.start.stranded) or trip.plan.has_run_dry:
            outlook.arrive[number] = 0.0
            continue
        yield from run.setting_out(odds, number, trip)
        for step in journey.steps[journey.played :]:
            yield from odds.flying(journey, step)
            for key, deadline in deadlines.items():
                if (deadline.arrival.voyage, deadline.arrival.leg) == (number, step.index):
                    outlook.on_time[key] = yield from _in_time(odds, deadline)
        outlook.arrive[number] = odds.arrive
    for key in deadlines.keys() - outlook.on_time.keys():  # those delivered by an entry
        outlook.on_time[key] = 0.0 if is_stranded else (yield from _in_time(odds, deadlines[key]))
    return outlook


def forecast_of(stages: Sequence[Stage]) -> Generator[None, None, Forecast]:
    """Of the last stage's voyage. Its chance of arriving includes that of the plans before it."""
    run, last = _Run(stages), stages[-1].trip
    assert last
    odds = run.begun() if run.ahead else Odds([last.plan.journey])
    for number, trip in run.ahead:
        yield from run.setting_out(odds, number, trip)
        journey = trip.plan.journey
        for step in () if trip is last else journey.steps[journey.played :]:
            yield from odds.flying(journey, step)
    return (yield from odds.finishing(last.plan.journey))


def is_hopeless(stages: Sequence[Stage]) -> bool:
    has_dice = any(stage.trip and stage.trip.plan.has_dice for stage in stages)
    return not has_dice or not finish(forecast_of(stages)).arrive
