"""This module works out all that follows from a campaign: its clock, histories and ledger."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.campaign import entries as kinds
from shipyard.campaign.base_entry import ShipChange
from shipyard.campaign.between_voyages import IndexedEntry, bookkeeping_line
from shipyard.campaign.campaign import Campaign, CampaignVoyage
from shipyard.campaign.craft_lost_with_carrier import lost_craft
from shipyard.campaign.design_costs import DesignCosts, SharedCrew
from shipyard.campaign.docking_charges import DockingFee, arrival_in, fee_on_arrival, with_docking
from shipyard.campaign.ledger import (
    LedgerLine,
    SortableLine,
    VesselLine,
    balance_after,
    in_order,
    ledger_of,
    with_sort_keys,
)
from shipyard.campaign.loans import LoanAccount, LoanContext, LoanStanding
from shipyard.campaign.manifest import Manifest
from shipyard.campaign.monthly_costs import LOAN, Paydays, monthly_charges, monthly_now, typed_runs
from shipyard.campaign.odds_across_voyages import VesselOdds, vessel_odds_of
from shipyard.campaign.place_index import PlaceIndex
from shipyard.campaign.positions import Position
from shipyard.campaign.vessel_history_builder import (
    NO_VOYAGE,
    ByIdentity,
    FindDocument,
    HistoryBuilder,
    HistoryContext,
    ResultCache,
    linked_document,
)
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LogLine, VesselState
from shipyard.dates import Date
from shipyard.maps.edits import game_on
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import Work, finish
from shipyard.stored_document import Link
from shipyard.travel.game_presets import USUAL_GAME, game_of
from shipyard.travel.gm_logged_events import sentences
from shipyard.travel.replay_after_amendment import OriginalPlay
from shipyard.units import ZERO, duration

NOWHERE = VesselState(0.0, Position(), None, NO_VOYAGE, None)  # of the party's own lines


class _PartysLines(NamedTuple):
    """These are the past and planned log lines that affect the party's money.

    The GM's own vessels are left out.
    """

    past: list[VesselLine]
    planned: list[VesselLine]


def party_waits(hours: float) -> str:
    """Return the journal's sentence for a wait by the whole party."""
    return f"The party waits {duration(hours)}."


class CampaignState:
    """A CampaignState works out a campaign's date, histories, cargo and purse on demand.

    `after` gives the state that follows an edit, and redoes only what has changed.
    """

    def __init__(
        self,
        campaign: Campaign,
        find: FindDocument,
        cache: ResultCache | None = None,
        amended: Mapping[int, OriginalPlay] | None = None,
    ) -> None:
        self.campaign = campaign
        self.find = find
        self.cache = cache or ResultCache()
        self.amended = amended or {}
        self._indexes = campaign.indexes()
        self._entries: dict[int | None, list[IndexedEntry]] = {}
        self._charges: dict[int | None, dict[tuple[int, str], kinds.AmendCharge]] = {}
        names = {entry.vessel for entry in campaign.entry}
        owners = {name: self.index_of(name) for name in names if name}
        for number, entry in enumerate(campaign.entry):
            index = owners.get(entry.vessel)
            if type(entry) is kinds.AmendCharge:
                self._charges.setdefault(index, {})[entry.payday, entry.cost] = entry
                continue
            if type(entry) is kinds.SetPeriod:  # it is the party's, whichever vessel it names
                index = None
            self._entries.setdefault(index, []).append(IndexedEntry(number, entry))
        self.voyages: list[list[CampaignVoyage]] = [[] for _ in campaign.vessel]
        for voyage in campaign.voyage:
            self.voyages[self.index_of(voyage.vessel)].append(voyage)
        around = HistoryContext(
            campaign.start,
            campaign.currency,
            find,
            self._was_at,
            self.amended,
            self.cache,
            campaign.game or self._unnamed_game(),
        )
        self._builders = [
            HistoryBuilder(vessel, self.voyages[index], self._entries.get(index, ()), around)
            for index, vessel in enumerate(campaign.vessel)
        ]
        self._pasts: dict[int, VesselHistory] = {}
        self._histories: list[VesselHistory] | None = None
        self._design_costs: dict[tuple[int, bool], DesignCosts] = {}
        self._logs: dict[int, list[LogLine]] = {}
        self._today = self._waited = 0.0

    def _unnamed_game(self) -> str:
        """Return the key of the game that ports plan a first voyage by, if the file names none."""
        campaign = self.campaign
        if campaign.seed is None:
            return ""
        for stored in reversed(campaign.voyage):
            if not stored.is_missing:
                return game_of(stored.voyage).key
        return game_on(self.chart(campaign.map), USUAL_GAME).key

    def after(
        self, campaign: Campaign, amended: Mapping[int, OriginalPlay] | None = None
    ) -> "CampaignState":
        """Return the state of an edited campaign, which reuses whatever the edit left unchanged."""
        return CampaignState(campaign, self.find, self.cache, amended)

    def index_of(self, vessel: str) -> int:
        return self._indexes[folded(vessel)]

    def date(self, hours: float) -> Date:
        """Return the date that is this many hours after the campaign's start."""
        return self.campaign.start.plus(hours)

    def chart(self, link: Link) -> Chart | None:
        return linked_document(link, Chart, self.find)

    def _past_of(self, index: int) -> Work[VesselHistory]:
        if index not in self._pasts:
            self._pasts[index] = yield from self._builders[index].past(self._today)
        return self._pasts[index]

    def _was_at(self, carrier: str, hours: float) -> Position:
        position = finish(self._past_of(self.index_of(carrier))).position_at(hours, by_plan=False)
        return self._was_at(position.aboard, hours) if position.aboard else position

    def _party_waited(self) -> float:
        """Return the hour that the party has reached by waiting, or its saved date if later."""
        start = self.campaign.start
        hours = 0.0
        for entry in self.campaign.entry:
            if type(entry) is kinds.SetDate and self.is_partys(self.index_of(entry.vessel)):
                hours = min(hours, entry.to.since(start))
            elif not entry.vessel and isinstance(entry, ShipChange):
                begins = entry.on or entry.date
                since = begins.since(start) if begins else hours
                if entry.on or since <= max(hours, self._today) + MINUTE:
                    hours = max(hours, since + float(entry.hours_taken))
        if self.campaign.today:
            return max(hours, self.campaign.today.since(start))
        return max(hours, 0.0)

    def is_partys(self, index: int | None) -> bool:
        return index is None or self.campaign.vessel[index].is_partys

    def _finding_today(self) -> Work[None]:
        """Work out every vessel's past, and from those the campaign's present date.

        A scheduled entry that falls due may itself advance the date, so this repeats until the date
        stops changing.
        """
        indexes = range(len(self._builders))
        while True:
            self._pasts = {}
            reached = self._today
            for index in indexes:
                yield from self._past_of(index)
            self._waited = self._party_waited()
            clocks = (self._pasts[index].now.hours for index in indexes if self.is_partys(index))
            self._today = max([self._waited, *clocks])
            due = (builder.next_due() for builder in self._builders)
            has_come = any(hours is not None and hours < self._today + 24 for hours in due)
            has_come = has_come or self._party_waited() > self._waited
            if not has_come or self._today <= reached:
                return

    def working(self) -> Work[None]:
        """Work out the campaign's present date and each vessel's history, in small steps."""
        if self._histories is not None:
            return
        yield from self._finding_today()
        pasts = [self._pasts[index] for index in range(len(self._builders))]
        lost = lost_craft(pasts, self.index_of)
        histories = []
        for index, builder in enumerate(self._builders):
            histories.append(builder.with_plans(pasts[index], self._leaves(index), lost.get(index)))
            yield
        self._histories = histories

    @property
    def histories(self) -> list[VesselHistory]:
        finish(self.working())
        assert self._histories is not None
        return self._histories

    @property
    def today(self) -> float:
        """The party has played or waited for this many hours since the campaign's start."""
        finish(self.working())
        return self._today

    @property
    def waited(self) -> float:
        """The whole party has waited up to this many hours after the campaign's start."""
        finish(self.working())
        return self._waited

    def _own_hours(self, index: int) -> float:
        return max(self._pasts[index].latest, self._waited)

    def _hours_of(self, index: int) -> float:
        past = self._pasts[index]
        if past.is_under_way:
            return past.now.hours
        if carrier := past.now.position.aboard:
            return max(past.now.hours, self._hours_of(self.index_of(carrier)))
        if past.current and self.voyages[index][past.current - 1].meanwhile:
            return min(self._today, self._own_hours(index))
        return max(self._today, past.now.hours)

    def _leaves(self, index: int) -> float:
        """Return the hour at which a vessel's next planned voyage may set out."""
        past = self._pasts[index]
        if past.now.position.aboard:
            return self._hours_of(index)
        ahead = self.voyages[index][past.current :]
        if ahead and ahead[0].meanwhile:
            return min(self._today, self._own_hours(index))
        return self._today

    def hours_of(self, index: int | None) -> float:
        """Return a vessel's date, in hours since the campaign's start.

        That is today, unless the party is split and this vessel is behind.
        """
        today = self.today
        return today if index is None else self._hours_of(index)

    def behind_since(self, index: int) -> float | None:
        """Return a vessel's own hour if the party moved on while it lay in port, else None."""
        history = self.histories[index]
        own = self._own_hours(index)
        if history.is_under_way or history.now.position.aboard or not self.is_partys(index):
            return None
        for number, other in enumerate(self.histories):
            is_apart = self.is_partys(number) and self.carrier_of(number) != index
            if is_apart and other.now.hours > own + 1:
                return own
        return None

    def carrier_of(self, index: int) -> int:
        """Return the index of the outermost ship carrying this vessel, or its own if none does."""
        aboard = self.histories[index].now.position.aboard
        return self.carrier_of(self.index_of(aboard)) if aboard else index

    @cached_property
    def craft_by_carrier(self) -> dict[int, list[VesselHistory]]:
        """These are the vessels that are stowed in each carrier, or last were, by its index."""
        craft: dict[int, list[VesselHistory]] = {}
        for history in self.histories:
            if history.last_carrier:
                craft.setdefault(self.index_of(history.last_carrier), []).append(history)
        return craft

    def manifest(self, index: int) -> Manifest:
        """Return the record of a vessel's haulage jobs and trade goods, past and planned."""
        history = self.histories[index]
        vessel = history.vessel
        start = self.campaign.start

        def work() -> Manifest:
            past = self.cache.recall(
                (vessel.identity, "past cargo"),
                (vessel.name, start, history.past),
                lambda: Manifest(vessel.name, start, history.past),
            )
            return past.with_plans([line for line in history.lines if line.is_planned])

        return self.cache.recall((vessel.identity, "cargo"), history, work)

    @cached_property
    def manifests(self) -> list[Manifest]:
        return [self.manifest(index) for index in range(len(self.histories))]

    def outlook(self, index: int) -> Work[VesselOdds]:
        """Work out, in small steps, a vessel's chances of arriving and of meeting its deadlines."""
        return vessel_odds_of(self.histories[index].stages, self.manifests[index].deadlines)

    @cached_property
    def end(self) -> float:
        """The party's last plan ends this many hours after the campaign's start."""
        ends = (each.end.hours for each in self.histories if each.vessel.is_partys)
        return max([self.today, *ends, *(line.hours for line in self.party_lines)])

    @cached_property
    def places(self) -> PlaceIndex:
        return PlaceIndex(self.campaign, self.histories, self.chart)

    def position_of(self, index: int, hours: float) -> Position:
        """Return where a vessel was, or plans to be, at some hour.

        A stowed craft is wherever its carrier is.
        """
        position = self.histories[index].position_at(hours, by_plan=True)
        aboard = position.aboard
        return self.position_of(self.index_of(aboard), hours) if aboard else position

    def position_now(self, index: int) -> Position:
        """Return where a vessel is today.

        One of the GM's vessels may have been played past today, and has then not yet reached the
        end of its log.
        """
        history = self.histories[self.carrier_of(index)]
        if history.now.hours > self.today + MINUTE:
            return self._was_at(history.vessel.identity, self.today)
        return history.now.position

    @cached_property
    def party_lines(self) -> list[LogLine]:
        """These are the lines of the entries that belong to the whole party and to no vessel."""
        lines = []
        waited = 0.0
        for numbered in self._entries.get(None, []):
            entry = numbered.entry
            took = float(entry.hours_taken)
            if date := entry.on or entry.date:
                hours = date.since(self.campaign.start)
            elif took:
                hours = waited  # an undated wait follows the last one
            else:
                hours = 0.0
            is_planned = entry.on is None and hours > self.today + MINUTE
            state = NOWHERE._replace(hours=hours + took, is_planned=is_planned)
            line = bookkeeping_line(state, numbered)
            story = line.story
            if took:
                waited = state.hours
                story = sentences(story, party_waits(took))
            lines.append(line._replace(story=story, took=took))
        return lines

    @cached_property
    def paydays(self) -> Paydays:
        changes = [
            (line.hours, line.entry.period)
            for line in sorted(self.party_lines, key=lambda line: line.hours)
            if isinstance(line.entry, kinds.SetPeriod)
        ]
        return Paydays(self.campaign.period, changes)

    @property
    def next_payday(self) -> tuple[float, Fraction]:
        """This pair is the hour of the next payday and what the party's vessels will then cost."""
        due = ZERO
        for index in range(len(self.histories)):
            due += sum(self.next_costs(index).values())
        return self.paydays.hours_of(self.paydays.count(self.today) + 1), due

    def next_costs(self, index: int) -> dict[str, Fraction]:
        """Return what a vessel will pay on the next payday, by the name of each cost.

        The players see this, so no plan has any part in it.
        """
        if not self.is_partys(index):
            return {}
        payday = self.paydays.count(self.today) + 1
        amended = self._charges.get(index, {})
        costs = {LOAN: self.loan(index).next_payment}
        for name, cost in self.design_costs(index, by_plan=False).due_on(payday).items():
            change = amended.get((payday, name))
            costs[name] = -change.money if change else cost
        costs.update(monthly_now(self.histories[index]))
        return {name: cost for name, cost in costs.items() if cost}

    def design_costs(self, index: int, by_plan: bool = True) -> DesignCosts:
        """Return the wages and the upkeep that follow from a vessel's design and crew."""
        if (index, by_plan) not in self._design_costs:
            history, shared = self.histories[index], self._shared_crew(index)
            self._design_costs[index, by_plan] = DesignCosts(history, self.paydays, shared, by_plan)
        return self._design_costs[index, by_plan]

    def _shared_crew(self, index: int) -> SharedCrew:
        history = self.histories[index]
        if history.vessel.running_costs is None:
            return SharedCrew()
        carrier = history.last_carrier and self.histories[self.index_of(history.last_carrier)]
        craft = (each for each in self.craft_by_carrier.get(index, ()) if not each.now.is_gone)
        return SharedCrew(
            bool(carrier and carrier.vessel.is_partys and not carrier.now.is_gone),
            sum(len(each.vessel.crew) for each in craft if each.vessel.running_costs),
        )

    def loan(self, index: int) -> LoanAccount:
        """Return the account of a vessel's loan, which is empty if it has never had one."""
        history = self.histories[index]
        paydays = self.paydays
        amended = self._charges.get(index, {})
        is_sold = self._is_sold(history)
        context = LoanContext(amended, paydays.count(self.today), paydays.count(self.end), is_sold)
        return self.cache.recall(
            (history.vessel.identity, "loan"),
            (history, paydays.spans, context),
            lambda: LoanAccount(history, paydays, context),
        )

    @cached_property
    def owed(self) -> Fraction:
        """This much would pay off the loans of all the party's vessels today."""
        loans = (self.loan_now(index) for index in range(len(self.histories)))
        return sum((loan.owed for loan in loans if loan), ZERO)

    def loan_now(self, index: int) -> LoanStanding | None:
        """Return how the loan of one of the party's vessels stands on its present date.

        For a vessel that is behind today, that is no earlier than the last payday.
        """
        if not self.is_partys(index):
            return None
        today = self.date(self.hours_of(index)).to_the_minute  # as an entry would be dated
        hours = today.since(self.campaign.start)
        if passed := self.paydays.count(self.today):
            hours = max(hours, self.paydays.hours_of(passed))
        return self.loan(index).standing(hours)

    def _is_sold(self, history: VesselHistory) -> bool:
        """Say whether a vessel leaves the campaign by a sale, its own or its carrier's."""
        if not history.end.has_retired:
            return False
        line = next(line for line in history.lines if line.state.has_retired)
        entry = self.campaign.entry[line.entry_index] if line.entry_index >= 0 else None
        return type(entry) is kinds.Retire and entry.money > 0

    def docking_fee(self, index: int, number: int) -> DockingFee | None:
        """Return what the port at the end of one of a vessel's voyages would now charge it."""
        history, seed = self.histories[index], self.campaign.seed
        if seed is None or not history.vessel.is_partys:
            return None
        trip = history.stages[number].trip
        arrival = trip and arrival_in(trip)
        place = arrival and self.places.place_at(arrival.position)
        if not (arrival and place):
            return None
        if history.last_carrier:
            carrier = self.position_of(self.index_of(history.last_carrier), arrival.hours)
            if arrival.position.is_at(carrier.place, carrier.place_id):
                return None  # its carrier's fee covers it
        return fee_on_arrival(history.vessel, arrival, place, seed)

    def vessel_lines(self, index: int) -> list[LogLine]:
        """Return a vessel's log, past and planned, with its cargo's payments and docking fees."""
        if index in self._logs:
            return self._logs[index]
        history = self.histories[index]
        manifest = self.manifest(index)
        ahead = range(history.current, len(history.stages) - 1)
        fees = [fee for number in ahead if (fee := self.docking_fee(index, number))]
        self._logs[index] = self.cache.recall(
            (history.vessel.identity, "docking"),
            (manifest, fees),
            lambda: with_docking(manifest.lines, fees),
        )
        return self._logs[index]

    @cached_property
    def all_lines(self) -> list[VesselLine]:
        """This list holds every line of the campaign, past and planned, in order of time."""
        timed: list[SortableLine] = []
        for line in self.party_lines:
            timed += with_sort_keys(None, [line])
        for index in range(len(self.histories)):
            timed += self._timed_lines(index)
        return in_order(timed)

    def _timed_lines(self, index: int) -> list[SortableLine]:
        """Return a vessel's log lines with sort keys, plus monthly bills if the party owns it."""
        history = self.histories[index]
        log = self.vessel_lines(index)
        recall = self.cache.recall
        own = recall(
            (history.vessel.identity, "order"),
            (ByIdentity(log), index),
            lambda: with_sort_keys(index, log),
        )
        if not history.vessel.is_partys:
            return own
        paydays = self.paydays
        amended = self._charges.get(index, {})
        runs = [*self.design_costs(index).runs(self.end), *typed_runs(history, paydays, self.end)]
        inputs = runs, history.first, history.start, paydays.spans, amended, index
        paid = paydays.count(self.today)

        def charges() -> list[SortableLine]:
            lines = monthly_charges(history, runs, paydays, amended, self.today)
            return with_sort_keys(index, sorted(lines, key=lambda line: line.hours))

        loan = self.loan(index)
        timed = recall((history.vessel.identity, "charges"), (inputs, paid), charges)
        timed = with_sort_keys(index, sorted(loan.payments, key=lambda line: line.hours)) + timed
        return timed + own + with_sort_keys(index, loan.consequences)

    @cached_property
    def _partys(self) -> _PartysLines:
        party = {None, *filter(self.is_partys, range(len(self.histories)))}
        records = [each for each in self.all_lines if each.vessel in party]
        first_plan = bisect_left(records, True, key=lambda each: each.line.is_planned)
        return _PartysLines(records[:first_plan], records[first_plan:])

    @cached_property
    def balance_now(self) -> Fraction:
        return balance_after(self._partys.past, self.campaign.balance)

    @cached_property
    def planned_ledger(self) -> list[LedgerLine]:
        return ledger_of(self._partys.planned, self.balance_now)

    @cached_property
    def ledger(self) -> list[LedgerLine]:
        return ledger_of(self._partys.past, self.campaign.balance) + self.planned_ledger

    @property
    def balance(self) -> Fraction:
        """The purse will hold this much once every planned voyage has ended."""
        return balance_after(self._partys.planned, self.balance_now)
