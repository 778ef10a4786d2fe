"""All that follows from a campaign and its voyages. Nothing here is ever stored."""

from collections.abc import Generator
from fractions import Fraction
from functools import cached_property

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.careers import Career, Chronicler, Find, Numbered
from shipyard.campaign.cargo import Manifest
from shipyard.campaign.ledger import Line, Record, in_order, ledger_of, monthly_charges
from shipyard.campaign.odds import Outlook, outlook_of
from shipyard.campaign.port import payments_of
from shipyard.campaign.positions import Position
from shipyard.campaign.standing import Account, Happening
from shipyard.dates import SLACK, Date
from shipyard.maps.chart import Chart
from shipyard.model import folded
from shipyard.stored import Link
from shipyard.units import ZERO


class Reckoner:
    """Keeps what it has worked out for one campaign, so that an edit redoes only what follows."""

    def __init__(self) -> None:
        self._chroniclers: dict[str, Chronicler] = {}

    def reckoning(self, campaign: Campaign, find: Find) -> "Reckoning":
        names = (vessel.name for vessel in campaign.vessel)
        self._chroniclers = {n: self._chroniclers.get(n) or Chronicler() for n in names}
        return Reckoning(campaign, find, list(self._chroniclers.values()))


class Reckoning:
    """Each part is worked out when first asked for."""

    def __init__(self, campaign: Campaign, find: Find, chroniclers: list[Chronicler]) -> None:
        self.campaign, self.find, self._chroniclers = campaign, find, chroniclers
        self._careers: dict[int, Career] = {}
        self._entries: dict[str, list[Numbered]] = {}
        for number, entry in enumerate(campaign.entry):
            self._entries.setdefault(folded(entry.vessel), []).append((number, entry))

    def career(self, index: int) -> Career:
        if index not in self._careers:
            vessel = self.campaign.vessel[index]
            entries = self._entries.get(folded(vessel.name), [])
            self._careers[index] = self._chroniclers[index].career(
                vessel, entries, self.campaign.start, self.find, self.position_of
            )
        return self._careers[index]

    @cached_property
    def careers(self) -> list[Career]:
        return [self.career(index) for index in range(len(self.campaign.vessel))]

    @cached_property
    def manifests(self) -> list[Manifest]:
        found = [Manifest(career.vessel.name, self.campaign.start) for career in self.careers]
        for manifest, career in zip(found, self.careers, strict=True):
            manifest.follow(career.happenings)
        return found

    def outlook(self, index: int) -> Generator[None, None, Outlook]:
        return outlook_of(self.careers[index].stages, self.manifests[index].deadlines)

    def date(self, hours: float) -> Date:
        return self.campaign.start.plus(hours)

    @cached_property
    def today(self) -> float:
        """In hours since the start: as far as play has taken any vessel, or the GM the calendar."""
        stated = self.campaign.today.since(self.campaign.start) if self.campaign.today else 0.0
        return max([stated, *(career.now.hours for career in self.careers)])

    @cached_property
    def end(self) -> float:
        """When every voyage has ended."""
        ends = (career.end.hours for career in self.careers)
        return max([self.today, *ends, *(each.hours for each in self._of_the_party)])

    def chart(self, link: Link) -> Chart | None:
        found = self.find(link)
        return found.as_a(Chart) if found else None

    def position_of(self, vessel: str, hours: float, by_plan: bool = True) -> Position:
        """So many hours after the start. A stowed craft is wherever its carrier is."""
        position = self.career(self.campaign.index_of(vessel)).position_at(hours, by_plan)
        return self.position_of(position.aboard, hours, by_plan) if position.aboard else position

    def position_now(self, index: int) -> Position:
        position = self.careers[index].now.position
        return (
            self.position_now(self.campaign.index_of(position.aboard))
            if position.aboard
            else position
        )

    @cached_property
    def _of_the_party(self) -> list[Happening]:
        found = []
        for number, entry in self._entries.get("", []):
            hours = entry.date.since(self.campaign.start) if entry.date else 0.0
            said = entry.text, entry.notes, payments_of(entry), (number, entry)
            found.append(Happening(hours, Position(), None, hours > self.today + SLACK, *said))
        return found

    @cached_property
    def records(self) -> list[Record]:
        """Everything that happens, in order."""
        logs = [("", [each]) for each in self._of_the_party]
        for career, manifest in zip(self.careers, self.manifests, strict=True):
            vessel, first = career.vessel, career.first
            joined = Happening(first.hours, Position(), None, False)
            charges = monthly_charges(
                self.campaign, vessel, joined, career.happenings, self.today, self.end
            )
            logs += [(vessel.name, list(charges)), (vessel.name, manifest.happenings)]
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
        career = self.careers[index]
        name, sortie = career.vessel.name, career.stages[voyage].sortie
        if sortie is None:
            return []
        start, end = sortie.start.hours + SLACK, sortie.end.hours + SLACK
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
