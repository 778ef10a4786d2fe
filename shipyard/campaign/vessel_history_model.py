"""This module holds a vessel's history: all that it has done and plans to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from shipyard.base_model import FrozenMap
from shipyard.campaign.between_voyages import IndexedEntry, Stay, bookkeeping_line
from shipyard.campaign.campaign import Vessel
from shipyard.campaign.entries import NO_SHIP, Costs, Refit, SetCosts
from shipyard.campaign.positions import Position
from shipyard.campaign.vessel_state import MINUTE, LogLine, VesselState
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage, VoyageProgress
from shipyard.dates import SLACK, Date
from shipyard.stored_document import Link


class HistoryStage(NamedTuple):
    """A stage of a vessel's history is a stay in port and the voyage that follows it."""

    stay: Stay
    trip: VesselVoyage | None  # None after the last, and for a voyage that is missing
    design: Link  # the design that the vessel's plans use from then on


class MonthlyRate(NamedTuple):
    """This gives a vessel's monthly costs from some hour on."""

    since: float
    costs: Costs
    is_planned: bool = False


@dataclass(eq=False)
class VesselHistory:
    """A VesselHistory lists a vessel's stays in port and its voyages, in order.

    Until its plans have been added, it ends with the present stay or voyage.
    """

    vessel: Vessel
    first: VesselState
    stages: Sequence[HistoryStage]  # one for each voyage, and a last that has only its stay
    under_way: Sequence[IndexedEntry]  # the entries made during a voyage
    current: int  # the first stage whose voyage is not behind it
    now: VesselState
    start: Date  # of the campaign

    @property
    def trips(self) -> list[VesselVoyage | None]:
        """These are the vessel's voyages in order, with None for any whose file cannot be read."""
        return [stage.trip for stage in self.stages[:-1]]

    @property
    def trip(self) -> VesselVoyage | None:
        """This is the voyage that the vessel is flying, or will fly next."""
        return self.stages[self.current].trip

    @property
    def is_under_way(self) -> bool:
        return self.trip is not None and self.trip.progress == VoyageProgress.UNDER_WAY

    @property
    def end(self) -> VesselState:
        return self.stages[-1].stay.end

    @property
    def design(self) -> Link:
        return self.stages[self.current].design

    def keeps_hull_at(self, stage: int) -> bool:
        """Say whether only a refit can change the ship that flies one of the vessel's voyages."""
        if self.stages[stage].design == NO_SHIP:
            return False
        if self.vessel.first_design:
            return True
        for stay, trip, _ in self.stages[: stage + 1]:
            is_refitted = any(type(line.entry) is Refit for line in stay.lines)
            if is_refitted or (trip and trip.stored.voyage.log):
                return True
        return False

    @cached_property
    def lines(self) -> list[LogLine]:
        """These are all the lines of the vessel's log, past and planned, in order."""
        during: dict[int | None, list[IndexedEntry]] = {}
        for numbered in self.under_way:
            during.setdefault(numbered.entry.after, []).append(numbered)
        found: list[LogLine] = []
        for number, (stay, trip, _) in enumerate(self.stages):
            found += stay.lines
            of_voyage = trip.lines if trip else ()
            if number not in during:
                found += of_voyage
            elif of_voyage:
                found += self._with_entries(of_voyage, during[number])
            else:
                found += (bookkeeping_line(stay.end, each, number) for each in during[number])
        return found

    def _with_entries(self, lines: Sequence[LogLine], entries: list[IndexedEntry]) -> list[LogLine]:
        """Return a voyage's log lines with the GM's entries from that voyage merged in.

        Each entry goes after the line at which it was made, and keeps its own date if that is
        before the next line's.
        """
        following: dict[int, list[IndexedEntry]] = {}
        for numbered in entries:
            following.setdefault(min(lines[-1].line, numbered.entry.line), []).append(numbered)
        found = []
        for line, later in zip(lines, [*lines[1:], lines[-1]], strict=True):
            found.append(line)
            for numbered in following.pop(line.line, ()):
                vessel = line.state
                on = numbered.entry.on
                if on and not later.is_planned and vessel.hours + 1 < on.since(self.start):
                    vessel = vessel._replace(hours=min(on.since(self.start), later.hours))
                added = bookkeeping_line(vessel, numbered, line.stage)
                found.append(added._replace(voyage=line.voyage, line=line.line))
        return found

    @cached_property
    def past(self) -> list[LogLine]:
        return [line for line in self.lines if not line.is_planned]

    @cached_property
    def last_carrier(self) -> str:
        """This is the identity of the vessel that this one is stowed in or last was, or ""."""
        for line in reversed(self.past):
            if line.position.aboard:
                return line.position.aboard
        return self.first.position.aboard

    @cached_property
    def latest(self) -> float:
        """This is the time of the vessel's latest activity, in hours since the campaign's start.

        Entries that take no time, such as notes and payments, count too.
        """
        return max(self.now.hours, self.past[-1].hours if self.past else 0)

    @cached_property
    def rates(self) -> list[MonthlyRate]:
        """These are the vessel's monthly costs over time. A vessel that is gone costs nothing."""
        costs = self.vessel.monthly
        is_gone = self.first.is_gone
        rates = [MonthlyRate(self.first.hours, FrozenMap() if is_gone else costs)]
        for line in self.lines:
            if type(line.entry) is SetCosts:
                costs = line.entry.monthly
            elif line.state.is_gone == is_gone:
                continue
            is_gone = line.state.is_gone
            rates.append(
                MonthlyRate(line.hours, FrozenMap() if is_gone else costs, line.is_planned)
            )
        return rates

    def position_at(self, hours: float, by_plan: bool) -> Position:
        """Return where the vessel is at some hour, following its plans too if `by_plan` is set."""
        position = self.first.position
        since = self.first.hours
        lines = self.lines if by_plan else self.past
        for line in lines:
            if line.hours > hours + SLACK:
                has_left = hours - since > MINUTE  # a stored date is rounded up to that
                if line.is_travel and has_left:
                    return position.towards(line.position, (hours - since) / (line.hours - since))
                return position
            position = line.position
            since = line.hours
        return position
