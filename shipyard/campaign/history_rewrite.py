"""This module edits a campaign's past: it takes lines out, puts them in, and moves what follows."""

import math
from typing import NamedTuple

from shipyard.campaign.base_entry import ShipChange
from shipyard.campaign.basic_edits import with_vessel, without_voyage
from shipyard.campaign.campaign import Campaign, CampaignVoyage
from shipyard.campaign.entries import Entry, Refit, SetDate
from shipyard.campaign.freezing_past_results import settled, with_first_design
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LineSource, LogLine
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.travel.replay_after_amendment import OriginalPlay
from shipyard.travel.voyage import VoyageLogEntry


class _Shift(NamedTuple):
    """A _Shift records that the GM changed how long a past event took, so later dates must move.

    The event ran from hour `start` to hour `end`, and gains `hours`, which may be negative.
    """

    start: float
    end: float
    hours: float

    def of(self, stamp: float) -> float:
        """Return how many hours a timestamp moves when a past event's duration is edited."""
        if stamp <= self.start + MINUTE:
            return 0
        if stamp >= self.end - MINUTE:
            return self.hours
        return min(0, self.end + self.hours - stamp)


class _Slot(NamedTuple):
    """A _Slot is the point in a vessel's past log at which a backdated entry is inserted."""

    place: int  # the index in `past` of the line that will follow it
    before: LogLine | None
    after: LogLine | None
    stage: int = 0  # how many of the vessel's voyages are over by then
    line: int = 0  # how many lines the next one's log has by then
    is_under_way: bool = False


class AmendedLog:
    """An AmendedLog is a working copy of a voyage's log and legs, used while the GM edits the past.

    Each log line keeps the number that it had before the edit.
    """

    def __init__(self, trip: VesselVoyage) -> None:
        self.stored = trip.stored
        self.legs = list(trip.stored.voyage.leg)
        self.lines: dict[int, VoyageLogEntry] = dict(enumerate(trip.stored.voyage.log, 1))
        self.added: dict[
            int, list[VoyageLogEntry]
        ] = {}  # by the number of the line that they follow

    def renumbered(self, line: int) -> int:
        """Return the new number of a line in a voyage's log after others are added or removed."""
        kept = sum(number <= line for number in self.lines)
        return kept + sum(len(lines) for after, lines in self.added.items() if after < line)

    def amended(self) -> tuple[CampaignVoyage, OriginalPlay]:
        """Return a voyage with the GM's edits to its log applied, and a record of the original.

        That record holds the unedited voyage and each log line's old index, or None for a new line.
        """
        was = self.stored.voyage
        log: list[VoyageLogEntry] = []
        origins: list[int | None] = []
        for number in range(1, len(was.log) + 1):
            if number in self.lines:
                log.append(self.lines[number])
                origins.append(number - 1)
            for added in self.added.get(number, ()):
                log.append(added)
                origins.append(None)
        if log:
            stored = self.stored.edit(voyage=was.edit(leg=self.legs, log=log))
        else:
            stored = self.stored.edit(voyage=was.edit(leg=self.legs, log=(), began=None), left=None)
        return stored, OriginalPlay(was, tuple(origins))


class HistoryRewrite:
    """This collects the changes that make up one edit to a campaign's past, then applies them.

    The edit is to the past of one vessel, or of the party as a whole.
    """

    def __init__(self, state: CampaignState, vessel: int | None) -> None:
        self.state = state
        self.vessel = vessel
        self.start = state.campaign.start
        self.entries: dict[float, Entry] = dict(enumerate(state.campaign.entry))  # by their order
        self.past = [] if vessel is None else state.histories[vessel].past
        self.departures: dict[int, Date] = {}  # that the GM has changed, by the voyage's id
        self._logs: dict[int, AmendedLog] = {}
        self._shifts: list[_Shift] = []
        self._reworked_from: int | None = None  # the first line of `past` that follows the change
        self._changes_hull = False  # a refit has been put in or taken out

    def log(self, number: int) -> AmendedLog:
        """Return the editable log of one of the vessel's voyages."""
        if number not in self._logs:
            assert self.vessel is not None
            trip = self.state.histories[self.vessel].stages[number].trip
            assert trip
            self._logs[number] = AmendedLog(trip)
        return self._logs[number]

    def place_of(self, line: LogLine) -> int:
        """Return the index of a log line among the vessel's past lines, or 0 if it is not there."""

        def key(each: LogLine) -> object:
            return each.origin, each.entry_index, each.voyage, each.line

        wanted = key(line)
        for place, each in enumerate(self.past):
            if key(each) == wanted:
                return place
        return 0

    def hours_before(self, line: LogLine) -> float:
        """Return the hour at which the vessel's log line before this one ended.

        For its first line, that is the hour at which the vessel joined the campaign.
        """
        assert self.vessel is not None
        if place := self.place_of(line):
            return self.past[place - 1].hours
        return self.state.histories[self.vessel].first.hours

    def rework_from(self, place: int) -> None:
        """Mark the vessel's past log lines, from this index on, to have their fuel recomputed."""
        if self._reworked_from is None or place < self._reworked_from:
            self._reworked_from = place

    def lengthen(self, end: float, took: float, hours: float) -> None:
        """Record that the GM changed a past event's duration, so that later dates can be shifted.

        The event used to last `took` hours and end at the hour `end`. It now lasts `hours`.
        """
        if abs(hours - took) > MINUTE:
            self._shifts.append(_Shift(end - took, end, hours - took))

    def take_out(self, line: LogLine) -> None:
        """Remove what a log line records from the campaign's past.

        That is either one of the GM's entries, or a line of a voyage's log along with any leg
        flown.
        """
        if line.origin == LineSource.ENTRY:
            del self.entries[line.entry_index]
            self._changes_hull |= isinstance(line.entry, Refit)
        else:
            log = self.log(line.stage)
            del log.lines[line.line]
            if line.leg is not None:
                del log.legs[line.leg]
        if line.entry is None or isinstance(line.entry, ShipChange):
            self.rework_from(self.place_of(line))

    def _slot_at(self, latest: float, current: int, instead_of: LogLine | None) -> _Slot:
        """Find the point in a vessel's log at which to insert a backdated entry.

        It comes after every line up to the hour `latest`.
        """
        skipped = self.place_of(instead_of) if instead_of else None
        places = [place for place in range(len(self.past)) if place != skipped]
        earlier = 0
        for count, place in enumerate(places, 1):
            if self.past[place].hours <= latest:
                earlier = count
        place = len(self.past)
        after = None
        if earlier < len(places):
            place = places[earlier]
            after = self.past[place]
        if not earlier:
            return _Slot(place, None, after)
        before = self.past[places[earlier - 1]]
        is_under_way = before.voyage is not None
        is_last_of_stage = after is None or after.stage > before.stage
        if is_under_way and before.stage < current and is_last_of_stage:  # it has arrived
            return _Slot(place, before, after, before.stage + 1)
        return _Slot(place, before, after, before.stage, before.line, is_under_way)

    def _order_before(self, line: LogLine | None) -> float:
        """Return the sort key for inserting a backdated entry into the campaign's list of entries.

        The key falls just before the entry that produced the given log line. If no entry produced
        that line, the key sorts last.
        """
        if line is None or line.origin != LineSource.ENTRY:
            return max(self.entries, default=0) + 1
        index = line.entry_index
        previous = max((order for order in self.entries if order < index), default=index - 1)
        return (previous + index) / 2

    def put_in(self, entry: Entry, date: Date, instead_of: LogLine | None = None) -> None:
        """Put an entry into the past at the given date, or raise RefusedError.

        A date with no time puts the entry after all else on that day.
        """
        hours = date.since(self.start)
        took = float(entry.hours_taken)
        if self.vessel is None:
            self.entries[self._order_before(None)] = entry.edit(on=date, date=None)
            self.lengthen(hours, 0, took)
            return
        history = self.state.histories[self.vessel]
        latest = hours if date.time else hours + 24 - MINUTE
        if latest < history.first.hours:
            joined = self.state.date(history.first.hours).text
            raise RefusedError(f"{history.vessel.name} joined the campaign later, on {joined}")
        slot = self._slot_at(latest, history.current, instead_of)
        earliest = slot.before.hours if slot.before else history.first.hours
        hours = max(hours, earliest)
        if isinstance(entry, ShipChange):
            if slot.is_under_way:
                hours = earliest
            elif slot.after:
                hours = min(hours, slot.after.hours - slot.after.took)
            self._changes_hull |= isinstance(entry, Refit)
            self.rework_from(slot.place)
            self.lengthen(hours, 0, took)
            if slot.line:
                logged = VoyageLogEntry(text="", done=False, event=entry.event_for_log())
                self.log(slot.stage).added.setdefault(slot.line, []).append(logged)
                return
        self.entries[self._order_before(slot.after)] = entry.without_result().edit(
            vessel=history.vessel.identity,
            after=slot.stage,
            line=slot.line,
            date=None,
            on=self.state.date(hours).to_the_minute,
        )

    def _reworked(self) -> set[int]:
        """Mark for recalculation the fuel levels that follow a past event that the GM has edited.

        The levels saved with later entries are discarded. Return the numbers of the later voyages,
        which must be replayed.
        """
        if self._reworked_from is None:
            return set()
        later = self.past[self._reworked_from :]
        for line in later:
            entry = self.entries.get(line.entry_index)
            if line.origin == LineSource.ENTRY and entry and entry.result:
                self.entries[line.entry_index] = entry.edit(result=entry.result.edit(fuel=None))
        return {line.stage for line in later if line.voyage is not None}

    def _moved(self, date: Date | None, vessel: str) -> Date | None:
        """Adjust a date for the time gained or lost when the GM edits an earlier event.

        The party's vessels share a clock, so every later date moves, up to one that the GM has set
        outright. An edit to one of the GM's own vessels moves only that vessel's dates.
        """
        if date is None or not self._shifts:
            return date
        index = self.state.index_of(vessel) if vessel else None
        if not (self.state.is_partys(self.vessel) or index == self.vessel):
            return date
        stamp = date.since(self.start)
        dates_set = [
            line.hours for line in self.past if type(line.entry) is SetDate and line.hours <= stamp
        ]
        last_set = max(dates_set, default=-math.inf)
        hours = sum(shift.of(stamp) for shift in self._shifts if last_set <= shift.start)
        return date.plus(hours).to_the_minute if hours else date

    def _campaign(self, voyages: dict[int, CampaignVoyage]) -> Campaign:
        """Return the campaign with the GM's edits to past events applied and later dates shifted.

        `voyages` holds the edited voyages, keyed by id, which replace the originals.
        """
        campaign = self.state.campaign
        own = "" if self.vessel is None else campaign.vessel[self.vessel].identity
        entries = []
        for _, entry in sorted(self.entries.items()):
            if entry.line and entry.vessel == own and entry.after in self._logs:
                entry = entry.edit(line=self._logs[entry.after].renumbered(entry.line))
            on = self._moved(entry.on, entry.vessel)
            if on is not entry.on:
                entry = entry.edit(on=on)
            entries.append(entry)
        amended = [voyages.get(each.id, each) for each in campaign.voyage]
        if not self._shifts:
            return campaign.edit(entry=entries, voyage=amended)
        vessels = [
            vessel.edit(joined=self._moved(vessel.joined, vessel.identity))
            for vessel in campaign.vessel
        ]
        amended = [
            each.edit(left=self.departures.get(each.id) or self._moved(each.left, each.vessel))
            for each in amended
        ]
        today = self._moved(campaign.today, "")
        return campaign.edit(today=today, vessel=vessels, entry=entries, voyage=amended)

    def finished(self, without: int | None = None) -> CampaignState:
        """Apply this edit to the past, and return the campaign's state with its new results stored.

        The voyage numbered `without`, if any, is removed. Raise RefusedError if the edit makes
        later events impossible.
        """
        reworked = self._reworked()
        voyages: dict[int, CampaignVoyage] = {}
        played: dict[int, OriginalPlay] = {}
        for number in reworked | set(self._logs):
            stored, was = self.log(number).amended()
            if number in reworked:
                played[stored.id] = was
                if self._changes_hull:
                    stored = stored.on_the_vessels_hull()
            voyages[stored.id] = stored
        campaign = self._campaign(voyages)
        if self.vessel is not None and self._changes_hull:
            first = self.state.histories[self.vessel].first.ship
            campaign = with_vessel(campaign, self.vessel, lambda v: with_first_design(v, first))
        if self.vessel is not None and without is not None:
            campaign = without_voyage(campaign, self.vessel, without)
        state = self.state.after(campaign, played)
        if self.vessel is not None:
            _check_possible(state.histories[self.vessel], self.past)
        return settled(state)


def _check_possible(history: VesselHistory, old_past: list[LogLine]) -> None:
    """Refuse an amended history in which a later leg could not have been flown."""
    name = history.vessel.name
    for trip in history.trips:
        if trip and trip.misfit:
            raise RefusedError(f"{name} {trip.misfit} of {trip.name}. Amend that leg first")
    if _flies_when_gone(history.past) and not _flies_when_gone(old_past):
        raise RefusedError(f"{name} has flown since then")


def _flies_when_gone(past: list[LogLine]) -> bool:
    return any(line.is_travel and line.state.is_gone for line in past)
