"""All that follows from a campaign and its voyages. Nothing here is ever stored."""

from collections.abc import Generator
from fractions import Fraction
from functools import cached_property

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.cargo import Manifest
from shipyard.campaign.history import Find, HistoryBuilder, Numbered, VesselHistory
from shipyard.campaign.ledger import Line, Record, in_order, ledger_of, monthly_charges
from shipyard.campaign.odds import Outlook, outlook_of
from shipyard.campaign.port import payments_of
from shipyard.campaign.positions import Position
from shipyard.campaign.vessel_state import Account, LogLine
from shipyard.dates import SLACK, Date
from shipyard.maps.chart import Chart
from shipyard.model import folded
from shipyard.stored import Link
from shipyard.units import ZERO


class StateCalculator:
    """Keeps what it has worked out for one campaign, so that an edit redoes only what follows."""

    def __init__(self) -> None:
        self._chroniclers: dict[str, HistoryBuilder] = {}

    def state(self, campaign: Campaign, find: Find) -> "CampaignState":
        names = (vessel.name for vessel in campaign.vessel)
        self._chroniclers = {n: self._chroniclers.get(n) or HistoryBuilder() for n in names}
        return CampaignState(campaign, find, list(self._chroniclers.values()))


class CampaignState:
    """Each part is worked out when first asked for."""

    def __init__(self, campaign: Campaign, find: Find, chroniclers: list[HistoryBuilder]) -> None:
        self.campaign, self.find, self._chroniclers = campaign, find, chroniclers
        self._careers: dict[int, VesselHistory] = {}
        self._entries: dict[str, list[Numbered]] = {}
        for number, entry in enumerate(campaign.entry):
            self._entries.setdefault(folded(entry.vessel), []).append((number, entry))

    def history(self, index: int) -> VesselHistory:
        if index not in self._careers:
            vessel = self.campaign.vessel[index]
            entries = self._entries.get(folded(vessel.name), [])
            self._careers[index] = self._chroniclers[index].history(
                vessel, entries, self.campaign.start, self.find, self.position_of
            )
        return self._careers[index]

    @cached_property
    def histories(self) -> list[VesselHistory]:
        return [self.history(index) for index in range(len(self.campaign.vessel))]

    @cached_property
    def manifests(self) -> list[Manifest]:
        found = [Manifest(history.vessel.name, self.campaign.start) for history in self.histories]
        for manifest, history in zip(found, self.histories, strict=True):
            manifest.follow(history.lines)
        return found

    def outlook(self, index: int) -> Generator[None, None, Outlook]:
        return outlook_of(self.histories[index].stages, self.manifests[index].deadlines)

    def date(self, hours: float) -> Date:
        return self.campaign.start.plus(hours)

    @cached_property
    def today(self) -> float:
        """In hours since the start: as far as play has taken any vessel, or the GM the calendar."""
        stated = self.campaign.today.since(self.campaign.start) if self.campaign.today else 0.0
        return max([stated, *(history.now.hours for history in self.histories)])

    @cached_property
    def end(self) -> float:
        """When every voyage has ended."""
        ends = (history.end.hours for history in self.histories)
        return max([self.today, *ends, *(each.hours for each in self._of_the_party)])

    def chart(self, link: Link) -> Chart | None:
        found = self.find(link)
        return found.as_a(Chart) if found else None

    def position_of(self, vessel: str, hours: float, by_plan: bool = True) -> Position:
        """So many hours after the start. A stowed craft is wherever its carrier is."""
        position = self.history(self.campaign.index_of(vessel)).position_at(hours, by_plan)
        return self.position_of(position.aboard, hours, by_plan) if position.aboard else position

    def position_now(self, index: int) -> Position:
        position = self.histories[index].now.position
        return (
            self.position_now(self.campaign.index_of(position.aboard))
            if position.aboard
            else position
        )

    @cached_property
    def _of_the_party(self) -> list[LogLine]:
        found = []
        for number, entry in self._entries.get("", []):
            hours = entry.date.since(self.campaign.start) if entry.date else 0.0
            said = entry.text, entry.notes, payments_of(entry), (number, entry)
            found.append(LogLine(hours, Position(), None, hours > self.today + SLACK, *said))
        return found

    @cached_property
    def records(self) -> list[Record]:
        """Everything that happens, in order."""
        logs = [("", [each]) for each in self._of_the_party]
        for history, manifest in zip(self.histories, self.manifests, strict=True):
            vessel, first = history.vessel, history.first
            joined = LogLine(first.hours, Position(), None, False)
            charges = monthly_charges(
                self.campaign, vessel, joined, history.lines, self.today, self.end
            )
            logs += [(vessel.name, list(charges)), (vessel.name, manifest.lines)]
        return in_order(logs)

    @cached_property
    def ledger(self) -> list[Line]:
        return ledger_of(self.records, self.campaign.balance)

    @cached_property
    def balance_now(self) -> Fraction:
        settled = (line.balance for line in reversed(self.ledger) if not line.happening.is_planned)
        return next(settled, self.campaign.balance)

    @property
    def balance(self) -> Fraction:
        """Once every voyage has ended."""
        return self.ledger[-1].balance if self.ledger else self.campaign.balance

    @cached_property
    def _by_voyage(self) -> dict[tuple[str, int | None], list[Line]]:
        found: dict[tuple[str, int | None], list[Line]] = {}
        for line in self.ledger:
            found.setdefault((line.vessel, line.happening.voyage), []).append(line)
        return found

    def lines_of(self, index: int, voyage: int) -> list[Line]:
        """A voyage's own, and the vessel's monthly costs that fall due on the way."""
        history = self.histories[index]
        name, trip = history.vessel.name, history.stages[voyage].trip
        if trip is None:
            return []
        start, end = trip.start.hours + SLACK, trip.end.hours + SLACK
        monthly = (
            line
            for line in self._by_voyage.get((name, None), [])
            if line.payment.account == Account.MONTHLY and start < line.happening.hours <= end
        )
        own = self._by_voyage.get((name, voyage), [])
        return sorted([*own, *monthly], key=lambda line: line.happening.hours)

    def profit_of(self, index: int, voyage: int) -> Fraction:
        lines = (line.payment for line in self.lines_of(index, voyage))
        return sum((p.amount for p in lines if p.account != Account.CORRECTION), ZERO)
