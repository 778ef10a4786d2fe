"""The odds of a vessel's plans, which run on from each voyage into the next."""

from collections.abc import Generator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from shipyard.campaign.port import Change, Stay, Wait
from shipyard.campaign.sorties import Progress, Sortie, stores_after
from shipyard.campaign.standing import Happening
from shipyard.dates import SLACK
from shipyard.travel.forecast import Forecast, Odds, finish
from shipyard.travel.outset import Stores
from shipyard.travel.state import State


class Stage(NamedTuple):
    """A stay in port, and the voyage that follows it."""

    stay: Stay
    sortie: Sortie | None


class Deadline(NamedTuple):
    arrival: Happening
    hours: float | None  # since the campaign's start


class Outlook(NamedTuple):
    arrive: dict[int, float]  # the chance of finishing each voyage ahead, and those before it
    on_time: dict[int, float]  # by the deadlines' keys

    @property
    def finishes(self) -> float:
        return min(self.arrive.values(), default=1.0)


def _handed_on(last: Sortie, changes: Sequence[Change], sortie: Sortie, state: State) -> State:
    journey = sortie.plan.journey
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
        flown = [(n, stage.sortie) for n, stage in enumerate(stages) if stage.sortie]
        first = next((n for n, sortie in flown if sortie.progress != Progress.PLAYED), len(stages))
        self.ahead = [(n, sortie) for n, sortie in flown if n >= first]
        self._last: tuple[int, Sortie] | None = None

    def begun(self) -> Odds:
        return Odds([sortie.plan.journey for _, sortie in self.ahead])

    def setting_out(self, odds: Odds, number: int, sortie: Sortie) -> Generator[None, None, None]:
        if self._last:
            stays = self.stages[self._last[0] + 1 : number + 1]
            effects = [effect for stage in stays for effect in stage.stay.effects]
            for wait in (effect for effect in effects if isinstance(effect, Wait)):
                if wait.is_exact:
                    odds.start_afresh()
                else:
                    yield from odds.waiting(wait.hours)
            changes = [effect for effect in effects if not isinstance(effect, Wait)]
            odds.change(partial(_handed_on, self._last[1], changes, sortie))
        self._last = number, sortie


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
    for number, sortie in run.ahead:
        journey = sortie.plan.journey
        if is_stranded := bool(sortie.start.stranded) or sortie.plan.has_run_dry:
            outlook.arrive[number] = 0.0
            continue
        yield from run.setting_out(odds, number, sortie)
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
    run, last = _Run(stages), stages[-1].sortie
    assert last
    odds = run.begun() if run.ahead else Odds([last.plan.journey])
    for number, sortie in run.ahead:
        yield from run.setting_out(odds, number, sortie)
        journey = sortie.plan.journey
        for step in () if sortie is last else journey.steps[journey.played :]:
            yield from odds.flying(journey, step)
    return (yield from odds.finishing(last.plan.journey))


def is_hopeless(stages: Sequence[Stage]) -> bool:
    has_dice = any(stage.sortie and stage.sortie.plan.has_dice for stage in stages)
    return not has_dice or not finish(forecast_of(stages)).arrive
