"""All that one vessel has done and plans to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from shipyard.campaign.campaign import Vessel
from shipyard.campaign.entries import Costs, SetCosts
from shipyard.campaign.port import Numbered, Stay, bookkeeping_line
from shipyard.campaign.positions import Position
from shipyard.campaign.vessel_state import MINUTE, LogLine, VesselState
from shipyard.campaign.voyages import Progress, VesselVoyage
from shipyard.dates import SLACK, Date
from shipyard.model import Table
from shipyard.stored import Link


class Stage(NamedTuple):
    """A stay in port, and the voyage that follows it."""

    stay: Stay
    trip: VesselVoyage | None  # None after the last, and for a voyage that is missing
    design: Link  # that its plans then use


class Rate(NamedTuple):
    """A vessel's monthly costs, from some hour on."""

    since: float
    costs: Costs
    is_planned: bool = False


@dataclass(eq=False)
class VesselHistory:
    """A vessel's stays and voyages in order. Without its plans, it ends at the `current` stage."""

    vessel: Vessel
    first: VesselState
    stages: Sequence[Stage]  # one for each voyage, and a last that has only its stay
    under_way: Sequence[Numbered]  # the entries made during a voyage
    current: int  # the first stage whose voyage is not behind it
    now: VesselState
    start: Date  # of the campaign

    @property
    def trips(self) -> list[VesselVoyage | None]:
        """None stands for a voyage that cannot be read."""
        return [stage.trip for stage in self.stages[:-1]]

    @property
    def trip(self) -> VesselVoyage | None:
        """Gives the one that it is flying, or will fly next."""
        return self.stages[self.current].trip

    @property
    def is_under_way(self) -> bool:
        return self.trip is not None and self.trip.progress == Progress.UNDER_WAY

    @property
    def end(self) -> VesselState:
        return self.stages[-1].stay.end

    @property
    def design(self) -> Link:
        return self.stages[self.current].design

    @cached_property
    def lines(self) -> list[LogLine]:
        during: dict[int | None, list[Numbered]] = {}
        for numbered in self.under_way:
            during.setdefault(numbered.entry.after, []).append(numbered)
        found: list[LogLine] = []
        for number, (stay, trip, _) in enumerate(self.stages):
            found += stay.lines
            told = trip.lines if trip else ()
            if number not in during:
                found += told
            elif told:
                found += self._with_entries(told, during[number])
            else:
                found += (bookkeeping_line(stay.end, each, number) for each in during[number])
        return found

    def _with_entries(self, told: Sequence[LogLine], entries: list[Numbered]) -> list[LogLine]:
        """Each follows its line of the log, and keeps its own date if that is before the next."""
        following: dict[int, list[Numbered]] = {}
        for numbered in entries:
            following.setdefault(min(told[-1].line, numbered.entry.line), []).append(numbered)
        found = []
        for line, later in zip(told, [*told[1:], told[-1]], strict=True):
            found.append(line)
            for numbered in following.pop(line.line, ()):
                vessel, on = line.state, numbered.entry.on
                if on and not later.is_planned and vessel.hours + 1 < on.since(self.start):
                    vessel = vessel._replace(hours=min(on.since(self.start), later.hours))
                said = bookkeeping_line(vessel, numbered, line.stage)
                found.append(said._replace(voyage=line.voyage, line=line.line))
        return found

    @cached_property
    def past(self) -> list[LogLine]:
        return [line for line in self.lines if not line.is_planned]

    @cached_property
    def latest(self) -> float:
        """Gives the hour of the last thing that it did, which may have been only bookkeeping."""
        return max(self.now.hours, self.past[-1].hours if self.past else 0)

    @cached_property
    def rates(self) -> list[Rate]:
        """Gives each change to its monthly costs. A vessel that is gone has none."""
        costs, is_gone = self.vessel.monthly, self.first.is_gone
        rates = [Rate(self.first.hours, Table() if is_gone else costs)]
        for line in self.lines:
            if type(line.entry) is SetCosts or line.state.is_gone != is_gone:
                costs = line.entry.monthly if isinstance(line.entry, SetCosts) else costs
                is_gone = line.state.is_gone
                rates.append(Rate(line.hours, Table() if is_gone else costs, line.is_planned))
        return rates

    def position_at(self, hours: float, by_plan: bool) -> Position:
        position, since = self.first.position, self.first.hours
        for line in self.lines if by_plan else self.past:
            if line.hours > hours + SLACK:
                share = (hours - since) / (line.hours - since) if line.is_travel else 0
                has_left = hours - since > MINUTE  # a stored date is rounded up to that
                return position.towards(line.position, share) if has_left else position
            position, since = line.position, line.hours
        return position
