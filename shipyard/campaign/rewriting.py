"""The workings of an amendment: taking lines out and putting them in, and moving what follows."""

from typing import NamedTuple

from shipyard.campaign.campaign import Campaign, CampaignVoyage
from shipyard.campaign.edits import without_voyage
from shipyard.campaign.entries import Entry, SetDate, ShipChange
from shipyard.campaign.settling import settled
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE, LogLine, Origin
from shipyard.campaign.voyages import VesselVoyage
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.travel.replay import Played
from shipyard.travel.voyage import LogEntry


class _Shift(NamedTuple):
    """The time from `start` to `end` becomes so many hours longer."""

    start: float
    end: float
    hours: float

    def of(self, stamp: float) -> float:
        if stamp <= self.start + MINUTE:
            return 0
        return self.hours if stamp >= self.end - MINUTE else min(0, self.end + self.hours - stamp)


class AmendedLog:
    """A voyage's log as it is being amended. A line is known by its number before that."""

    def __init__(self, trip: VesselVoyage) -> None:
        self.stored, self.legs = trip.stored, list(trip.stored.voyage.leg)
        self.lines: dict[int, LogEntry] = dict(enumerate(trip.stored.voyage.log, 1))
        self.added: dict[int, list[LogEntry]] = {}  # after each of those

    def renumbered(self, line: int) -> int:
        kept = sum(number <= line for number in self.lines)
        return kept + sum(len(lines) for after, lines in self.added.items() if after < line)

    def amended(self) -> tuple[CampaignVoyage, Played]:
        lines: list[tuple[LogEntry, int | None]] = []
        for number in range(1, len(self.stored.voyage.log) + 1):
            lines += [(self.lines[number], number - 1)] if number in self.lines else []
            lines += [(each, None) for each in self.added.get(number, ())]
        log, was = [each for each, _ in lines], self.stored.voyage
        voyage = was.edit(leg=self.legs, log=log, began=was.began if log else None)
        stored = self.stored.edit(voyage=voyage, left=self.stored.left if log else None)
        return stored, Played(was, tuple(origin for _, origin in lines))


class Rewrite:
    """One amendment to the past of one vessel, or of the party itself."""

    def __init__(self, state: CampaignState, vessel: int | None) -> None:
        self.state, self.vessel, self.start = state, vessel, state.campaign.start
        self.entries: dict[float, Entry] = dict(enumerate(state.campaign.entry))  # by their order
        self.past = [] if vessel is None else state.histories[vessel].past
        self.departures: dict[int, Date] = {}  # that the GM has changed, by the voyage's id
        self._logs: dict[int, AmendedLog] = {}
        self._shifts: list[_Shift] = []
        self._reworked_from: int | None = None  # the first line of `past` that follows the change

    def log(self, number: int) -> AmendedLog:
        if number not in self._logs:
            assert self.vessel is not None
            trip = self.state.histories[self.vessel].stages[number].trip
            assert trip
            self._logs[number] = AmendedLog(trip)
        return self._logs[number]

    def place_of(self, line: LogLine) -> int:
        """Gives its index in `past`."""

        def key(each: LogLine) -> object:
            return each.origin, each.entry_index, each.voyage, each.line

        return next((n for n, each in enumerate(self.past) if key(each) == key(line)), 0)

    def rework_from(self, place: int) -> None:
        """Has the fuel of every line from there on worked out again."""
        known = self._reworked_from
        self._reworked_from = place if known is None else min(place, known)

    def lengthen(self, end: float, took: float, hours: float) -> None:
        """A line that took so long, and ended then, now takes these hours."""
        if abs(hours - took) > MINUTE:
            self._shifts.append(_Shift(end - took, end, hours - took))

    def take_out(self, line: LogLine) -> None:
        if line.origin == Origin.ENTRY:
            del self.entries[line.entry_index]
        else:
            log = self.log(line.stage)
            del log.lines[line.line]
            if line.leg is not None:
                del log.legs[line.leg]
        if line.entry is None or isinstance(line.entry, ShipChange):
            self.rework_from(self.place_of(line))

    def put_in(self, entry: Entry, date: Date, instead_of: LogLine | None = None) -> None:
        """A day with no time puts it after all else on that day. Raises RefusedError."""
        hours = date.since(self.start)
        latest = hours if date.time else hours + 24 - MINUTE
        took, last = float(entry.hours_taken), max(self.entries, default=0)
        if self.vessel is None:
            self.entries[last + 1] = entry.edit(on=date, date=None)
            self.lengthen(hours, 0, took)
            return
        history = self.state.histories[self.vessel]
        if latest < history.first.hours:
            joined = self.state.date(history.first.hours).text
            raise RefusedError(f"{history.vessel.name} joined the campaign later, on {joined}")
        skipped = self.place_of(instead_of) if instead_of else None
        others = [(n, line) for n, line in enumerate(self.past) if n != skipped]
        count = max((n + 1 for n, (_, x) in enumerate(others) if x.hours <= latest), default=0)
        before = others[count - 1][1] if count else None
        place, after = others[count] if count < len(others) else (len(self.past), None)
        stage, line = (before.stage, before.line) if before else (0, 0)
        is_under_way = before and before.voyage is not None
        if is_under_way and stage < history.current and (after is None or after.stage > stage):
            stage, line, is_under_way = stage + 1, 0, False
        hours = max(hours, before.hours if before else history.first.hours)
        if is_under_way and before and isinstance(entry, ShipChange):
            hours = before.hours
        elif after and isinstance(entry, ShipChange):
            hours = min(hours, after.hours - after.took)
        if isinstance(entry, ShipChange):
            self.rework_from(place)
            self.lengthen(hours, 0, took)
        if line and isinstance(entry, ShipChange):
            event = LogEntry(text="", done=False, event=entry.event_for_log())
            self.log(stage).added.setdefault(line, []).append(event)
            return
        order = last + 1
        if after and after.origin == Origin.ENTRY:
            earlier = max(
                (n for n in self.entries if n < after.entry_index), default=after.entry_index - 1
            )
            order = (earlier + after.entry_index) / 2
        keys = {"vessel": history.vessel.identity, "after": stage, "line": line, "date": None}
        on = self.state.date(hours).to_the_minute
        self.entries[order] = entry.with_keys({**keys, "on": on, "result": None})

    def _reworked(self) -> set[int]:
        """Marks the entries whose tanks may have changed, and gives the voyages whose may have."""
        later = [] if self._reworked_from is None else self.past[self._reworked_from :]
        for line in later:
            entry = self.entries.get(line.entry_index) if line.origin == Origin.ENTRY else None
            if entry and entry.result:
                self.entries[line.entry_index] = entry.edit(result=entry.result.edit(fuel=None))
        return {line.stage for line in later if line.voyage is not None}

    def _moved(self, date: Date | None, vessel: str) -> Date | None:
        """All keep the party's clock, so every later date moves, up to one that the GM has set."""
        state = self.state
        index = state.index_of(vessel) if vessel else None
        shares_clock = state.is_partys(self.vessel)
        if date is None or not self._shifts or not (shares_clock or index == self.vessel):
            return date
        stamp = date.since(self.start)
        anchors = [
            line.hours for line in self.past if type(line.entry) is SetDate and line.hours <= stamp
        ]
        hours = sum(s.of(stamp) for s in self._shifts if all(a <= s.start for a in anchors))
        return date.plus(hours).to_the_minute if hours else date

    def _campaign(self, voyages: dict[int, CampaignVoyage]) -> Campaign:
        campaign, entries = self.state.campaign, []
        own = "" if self.vessel is None else campaign.vessel[self.vessel].identity
        for _, entry in sorted(self.entries.items()):
            if entry.line and entry.vessel == own and entry.after in self._logs:
                entry = entry.edit(line=self._logs[entry.after].renumbered(entry.line))
            on = self._moved(entry.on, entry.vessel)
            entries.append(entry if on is entry.on else entry.edit(on=on))
        amended = [voyages.get(each.id, each) for each in campaign.voyage]
        if not self._shifts:
            return campaign.edit(entry=entries, voyage=amended)
        return campaign.edit(
            today=self._moved(campaign.today, ""),
            vessel=[v.edit(joined=self._moved(v.joined, v.identity)) for v in campaign.vessel],
            entry=entries,
            voyage=[
                each.edit(left=self.departures.get(each.id) or self._moved(each.left, each.vessel))
                for each in amended
            ],
        )

    def finished(self, without: int | None = None) -> CampaignState:
        """Leaves out that voyage, and refuses if what came after could not have happened."""
        reworked, voyages, played = self._reworked(), {}, dict[int, Played]()
        for number in reworked | set(self._logs):
            stored, was = self.log(number).amended()
            voyages[stored.id] = stored
            played |= {stored.id: was} if number in reworked else {}
        campaign = self._campaign(voyages)
        if self.vessel is not None and without is not None:
            campaign = without_voyage(campaign, self.vessel, without)
        state = self.state.after(campaign, played)
        if self.vessel is not None:
            history, was_history = state.histories[self.vessel], self.state.histories[self.vessel]
            name = history.vessel.name
            for trip in filter(None, history.trips):
                if trip.misfit:
                    raise RefusedError(f"{name} {trip.misfit} of {trip.name}. Amend that leg first")
            if _flies_when_gone(history.past) and not _flies_when_gone(was_history.past):
                raise RefusedError(f"{name} has flown since then")
        return settled(state)


def _flies_when_gone(past: list[LogLine]) -> bool:
    return any(line.is_travel and line.state.is_gone for line in past)
