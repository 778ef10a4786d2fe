"""One vessel's voyages and stays in order. A stage whose inputs are unchanged is not redone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from shipyard.campaign.campaign import NO_SHIP, Entry, Vessel
from shipyard.campaign.odds import Stage, is_hopeless
from shipyard.campaign.port import Call, payments_of, stay_of
from shipyard.campaign.positions import Position, start_of
from shipyard.campaign.vessel_state import LogLine, VesselState
from shipyard.campaign.voyages import Progress, VesselVoyage, first_stores, sortie_of
from shipyard.dates import SLACK, Date
from shipyard.ships.design import Design
from shipyard.stored import Link, Stored
from shipyard.travel.conversion import rules_of
from shipyard.travel.engine import Halt
from shipyard.travel.games import USUAL_GAME
from shipyard.travel.navigation.rule import Navigator
from shipyard.travel.outset import Outset
from shipyard.travel.voyage import Voyage

S = TypeVar("S", bound=Stored)
Find = Callable[[Link], Stored | None]
Locate = Callable[[str, float, bool], Position]  # as `CampaignState.position_of`
Numbered = tuple[int, Entry]
CERTAIN = 1 - 1e-9
NO_VOYAGE = USUAL_GAME.new_voyage()


@dataclass(eq=False)
class VesselHistory:
    vessel: Vessel
    first: VesselState
    stages: list[Stage]  # one for each voyage, and a last that has only its stay
    under_way: list[Numbered]  # the entries made during a voyage
    designs: list[Link]  # that the plans of each stage use

    @property
    def trips(self) -> list[VesselVoyage | None]:
        """None stands for a voyage that cannot be read."""
        return [stage.trip for stage in self.stages[:-1]]

    @cached_property
    def current(self) -> int:
        """The first voyage that is not behind it, which is one past the last if they all are."""
        trips = enumerate(self.trips)
        ahead = (n for n, each in trips if each and each.progress != Progress.PLAYED)
        return next(ahead, len(self.stages) - 1)

    @property
    def trip(self) -> VesselVoyage | None:
        """The one that it is flying, or will fly next."""
        return self.stages[self.current].trip

    @property
    def is_under_way(self) -> bool:
        return self.trip is not None and self.trip.progress == Progress.UNDER_WAY

    @property
    def now(self) -> VesselState:
        return self.trip.now if self.trip and self.is_under_way else self.in_port

    @property
    def in_port(self) -> VesselState:
        return self.stages[self.current].stay.end

    @property
    def end(self) -> VesselState:
        return self.stages[-1].stay.end

    @property
    def design(self) -> Link:
        return self.designs[self.current]

    @cached_property
    def has_retired(self) -> bool:
        return any(h.entry and h.entry[1].retires and not h.is_planned for h in self.lines)

    @cached_property
    def lines(self) -> list[LogLine]:
        lines: dict[int | None, list[Numbered]] = {}
        for numbered in self.under_way:
            lines.setdefault(numbered[1].after, []).append(numbered)
        found: list[LogLine] = []
        for number, (stay, trip) in enumerate(self.stages):
            found += stay.lines
            told = trip.lines if trip else ()
            found += _with_entries(told, lines[number], stay.end) if number in lines else told
        return found

    def position_at(self, hours: float, by_plan: bool) -> Position:
        position, since = self.first.position, self.first.hours
        for each in self.lines:
            if each.is_planned and not by_plan:
                break
            if each.hours > hours + SLACK:
                share = (hours - since) / (each.hours - since) if each.is_travel else 0
                return position.towards(each.position, share)
            position, since = each.position, each.hours
        return position


def _with_entries(
    told: Sequence[LogLine], entries: list[Numbered], start: VesselState
) -> list[LogLine]:
    """Each follows its line of the log, or the last line if that one has been taken back."""
    told = told or [LogLine(start.hours, start.position, start.ship, start.is_planned)]
    following: dict[int, list[Numbered]] = {}
    for numbered in entries:
        following.setdefault(min(told[-1].line, numbered[1].line), []).append(numbered)
    found = []
    for each in told:
        found.append(each)
        for number, entry in following.pop(each.line, ()):
            said = each._replace(text=entry.text, notes=entry.notes, payments=payments_of(entry))
            found.append(said._replace(entry=(number, entry), leg=None, is_travel=False))
    return found


class _Inputs(NamedTuple):
    """All that a stage depends on."""

    standing: VesselState
    calls: tuple[Call, ...]
    voyage: Voyage | None
    design: Design | None
    name: str
    navigator: Navigator | None
    start: Date


def _found(link: Link, model: type[S], find: Find) -> S | None:
    found = find(link)
    return found.as_a(model) if found else None


def _flown_by(link: Link, voyage: Voyage | None, find: Find) -> Design | None:
    """A played voyage keeps its design, and a vessel that has none takes each voyage's."""
    if voyage and voyage.log and voyage.began:
        return voyage.began.design
    return _found(voyage.ship if voyage and link == NO_SHIP else link, Design, find)


def _first(vessel: Vessel, voyage: Voyage | None, start: Date, find: Find) -> VesselState:
    ship, rules_from = _flown_by(vessel.design, voyage, find), voyage or NO_VOYAGE
    if ship and vessel.damage is not None and vessel.damage != ship.damage:
        ship = ship.edit(damage=vessel.damage)
    position = Position(vessel.place, aboard=vessel.aboard)
    if voyage and not (vessel.place or vessel.aboard):
        position = start_of(voyage) or position
    hours = vessel.joined.since(start) if vessel.joined else 0.0
    return VesselState(hours, position, ship, rules_from, first_stores(rules_of(rules_from, ship)))


class HistoryBuilder:
    """Works out one vessel's history, again and again."""

    def __init__(self) -> None:
        self._known: list[tuple[_Inputs, Stage]] = []

    def history(
        self, vessel: Vessel, entries: Sequence[Numbered], start: Date, find: Find, locate: Locate
    ) -> VesselHistory:
        voyages = [*(_found(link, Voyage, find) for link in vessel.voyages), None]
        standing = _first(vessel, next(filter(None, voyages), None), start, find)
        count = len(vessel.voyages)
        under_way = {n: e for n, e in entries if e.line and (e.after or 0) < count}
        in_port = _InPort([each for each in entries if each[0] not in under_way], start)
        history, known, link = (
            VesselHistory(vessel, standing, [], [*under_way.items()], []),
            [],
            vessel.design,
        )
        for number, voyage in enumerate(voyages):
            calls = []
            for index, entry in in_port.taken(number, standing.hours, number == count):
                link = entry.refit if entry.refits else link
                refit = _flown_by(link, voyage, find) if entry.refits else None
                calls.append(Call(index, entry, refit))
            design = _flown_by(link, voyage, find) if voyage else None
            inputs = _Inputs(
                standing, tuple(calls), voyage, design, vessel.name, vessel.navigator, start
            )
            stage = self._known_stage(number, inputs, locate) or _stage(
                inputs, history.stages, locate
            )
            known.append((inputs, stage))
            history.stages.append(stage)
            history.designs.append(link)
            standing = stage.trip.end if stage.trip else stage.stay.end._replace(stores=None)
        self._known = known
        return history

    def _known_stage(self, number: int, inputs: _Inputs, locate: Locate) -> Stage | None:
        if number >= len(self._known) or self._known[number][0] != inputs:
            return None
        stay, trip = stage = self._known[number][1]
        return None if trip and trip.start != _launched(stay.end, locate) else stage


def _launched(standing: VesselState, locate: Locate) -> VesselState:
    """A stowed craft sets out from wherever its carrier then is."""
    if carrier := standing.position.aboard:
        return standing._replace(position=locate(carrier, standing.hours, standing.is_planned))
    return standing


def _stage(inputs: _Inputs, earlier: Sequence[Stage], locate: Locate) -> Stage:
    stay, voyage = stay_of(inputs.standing, inputs.calls, inputs.start), inputs.voyage
    if voyage is None:
        return Stage(stay, None)
    start, ship = _launched(stay.end, locate), inputs.design
    if ship and start.ship and ship.damage != start.ship.damage:
        ship = ship.edit(damage=start.ship.damage)
    date = inputs.start.plus(start.hours)
    outset = Outset(inputs.name, date, start.stores, start.prospects, inputs.navigator)
    trip = sortie_of(voyage, len(earlier), ship, start, outset)
    plan = trip.plan
    may_fail = not start.stranded and (plan.last or plan.dry_chance > CERTAIN)
    if may_fail and (plan.has_run_dry or is_hopeless([*earlier, Stage(stay, trip)])):
        is_blocked = plan.last and plan.last.ended == Halt.BLOCKED
        fate = "cannot finish" if is_blocked else "is sure to run dry on"
        why = f"{inputs.name} {'has run dry on' if plan.has_run_dry else fate} {voyage.name}"
        trip = replace(trip, end=trip.end._replace(stranded=why))
    return Stage(stay, trip)


class _InPort:
    """Hands out each stay's entries. One that has only a date waits for the next port."""

    def __init__(self, entries: Sequence[Numbered], start: Date) -> None:
        self.start, self.placed = start, dict[int, list[Numbered]]()
        self.dated = [each for each in entries if each[1].after is None and each[1].date]
        for each in entries:
            if each[1].after is not None or not each[1].date:
                self.placed.setdefault(each[1].after or 0, []).append(each)

    def taken(self, number: int, hours: float, is_last: bool) -> list[Numbered]:
        day = self.start.plus(hours).day
        due = [e for e in self.dated if is_last or (e[1].date and e[1].date.day <= day)]
        self.dated = [each for each in self.dated if each not in due]
        due.sort(key=lambda each: each[1].date.hours if each[1].date else 0)
        stays = sorted(self.placed) if is_last else [number]
        return [*(each for stay in stays for each in self.placed.pop(stay, [])), *due]
