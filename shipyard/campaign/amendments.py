"""This module changes, backdates or removes something recorded in a campaign's past.

Each amendment returns the campaign worked out anew, with all later events kept, or raises
RefusedError.
"""

from fractions import Fraction
from typing import TypeVar

from shipyard.base_model import Model
from shipyard.campaign import entries as kinds
from shipyard.campaign.base_entry import ShipChange
from shipyard.campaign.basic_edits import with_entry
from shipyard.campaign.entries import Entry
from shipyard.campaign.entries_from_toml import entries_of
from shipyard.campaign.freezing_past_results import settled
from shipyard.campaign.history_rewrite import HistoryRewrite
from shipyard.campaign.ledger import LedgerLine, VesselLine
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import check_calendar, recorded, today_of, without_plan
from shipyard.campaign.vessel_state import MINUTE, LineSource, LogLine, PaymentCategory
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.travel.bill_and_loss_records import BillsAndLosses
from shipyard.travel.bounded_field_types import Hours
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.voyage import VoyageLogEntry
from shipyard.units import ZERO, Amount, SignedMoney, counted

R = TypeVar("R", bound=BillsAndLosses)


class LegFigures(Model):
    """These are the figures that the GM can amend in a leg that has been played."""

    hours: Hours = ZERO
    fuel: Amount | None = None  # the fuel that it used, in place of what the rule says
    money: SignedMoney = ZERO


def _checked(state: CampaignState, date: Date) -> Date:
    """Return a typed date, refusing one before the campaign's first day.

    A time on that day but before the campaign's start is moved up to the start.
    """
    check_calendar(state, date)
    start = state.campaign.start
    if date.day < start.day:
        raise RefusedError(f"{date.text} is before the campaign's start, {start.text}")
    return date if date.hours >= start.hours else start


def _is_ahead(state: CampaignState, vessel: int | None, date: Date) -> bool:
    return date.since(today_of(state, vessel)) > MINUTE


def _put(
    rewrite: HistoryRewrite, entry: Entry, date: Date, instead_of: LogLine | None = None
) -> None:
    """Insert an entry into the campaign's past at `date`, or as a plan if that is in the future."""
    date = _checked(rewrite.state, date)
    if _is_ahead(rewrite.state, rewrite.vessel, date):
        plan = entry.without_result().with_keys(
            {"on": None, "date": date, "after": None, "line": 0}
        )
        if not plan.waits_for_port and rewrite.state.is_partys(rewrite.vessel):
            plan = plan.edit(vessel="")
        rewrite.entries[max(rewrite.entries, default=0) + 1] = plan
    else:
        rewrite.put_in(entry, date, instead_of)


def _unless_oversold(
    before: CampaignState, after: CampaignState, vessel: int | None, entry: Entry | None
) -> CampaignState:
    """Return an amended state. Refuse it if its entry now sells more than there was to sell."""
    if vessel is None or type(entry) is not kinds.Sell:
        return after
    sale = entry.sell

    def stocks(state: CampaignState) -> list[Fraction]:
        short = state.manifest(vessel).short_sales
        return [had for each, had in short if (each.name, each.tons) == (sale.name, sale.tons)]

    if len(found := stocks(after)) > len(stocks(before)):
        had = f"only {counted(found[-1], 'ton')} of" if found[-1] else "no"
        raise RefusedError(
            f"{after.campaign.vessel[vessel].name} had {had} {sale.name} aboard then, so it "
            f"cannot sell {counted(sale.tons, 'ton')}"
        )
    return after


def entered_on(state: CampaignState, vessel: int | None, entry: Entry, date: Date) -> CampaignState:
    """Return the campaign's state with an entry added on a given date, past or future."""
    if not date.time and date.midnight == today_of(state, vessel).midnight:
        return settled(state.after(recorded(state, vessel, entry)))
    rewrite = HistoryRewrite(state, vessel)
    _put(rewrite, entry, date)
    return _unless_oversold(state, rewrite.finished(), vessel, entry)


def _took(rewrite: HistoryRewrite, line: LogLine) -> float:
    """Return how many hours the event on a line of the campaign's log lasted.

    Release 1.1 saved some waits with only an end date, so those are timed from the line before.
    """
    if type(line.entry) is not kinds.Wait or line.took or rewrite.vessel is None:
        return line.took
    return line.hours - rewrite.hours_before(line)


def with_entry_amended(
    state: CampaignState, record: VesselLine, entry: Entry | None, date: Date | None = None
) -> CampaignState:
    """Return the campaign's state with the entry behind a journal row replaced by `entry`.

    An `entry` of None removes it. The entry moves to `date`, if one is given.
    """
    vessel, line = record
    rewrite = HistoryRewrite(state, vessel)
    if line.is_planned:
        if not (entry and date):
            planned = settled(state.after(with_entry(state.campaign, line.entry_index, entry)))
            return _unless_oversold(state, planned, vessel, entry)
        del rewrite.entries[line.entry_index]
        _put(rewrite, entry, date)
    elif entry is None or date:
        rewrite.take_out(line)
        rewrite.lengthen(line.hours, _took(rewrite, line), 0)
        if entry and date:
            _put(rewrite, entry, date, instead_of=line)
    elif isinstance(entry, ShipChange) and not _says_the_same(entry, line.entry):
        rewrite.entries[line.entry_index] = entry.without_result()
        rewrite.rework_from(rewrite.place_of(line) + 1)
        rewrite.lengthen(line.hours, line.took, float(entry.hours_taken))
    else:
        rewrite.entries[line.entry_index] = entry
    return _unless_oversold(state, rewrite.finished(), vessel, entry)


def _says_the_same(one: Entry | Event, other: Entry | Event | None) -> bool:
    """Say whether two entries or events differ only in their words and their money."""
    bare = {"text": "", "notes": "", "money": 0}
    return other is not None and one.with_keys(bare) == other.with_keys(bare)


def logged_as(state: CampaignState, record: VesselLine) -> VoyageLogEntry:
    """Return the record in a voyage's own log that lies behind a row of the campaign's journal."""
    assert record.vessel is not None
    return state.voyages[record.vessel][record.line.stage].voyage.log[record.line.line - 1]


def _lasting(logged: VoyageLogEntry, hours: float) -> VoyageLogEntry:
    """Return a line of a voyage's log with a new duration, and its food bill scaled to match."""
    if hours and not logged.hours:  # there is no bill to scale, so it is worked out anew
        return logged.edit(hours=hours, result=None)
    result = logged.result
    if result and logged.hours and hours != logged.hours:
        result = result.edit(food=round(result.food * max(0, hours / logged.hours)))
    return logged.edit(hours=hours, result=result)


def with_event_amended(
    state: CampaignState, record: VesselLine, event: Event | None, date: Date | None = None
) -> CampaignState:
    """Return the campaign's state with an event in a voyage's log replaced by `event`.

    It moves to `date` if one is given. An `event` of None removes the log's line, of whatever kind,
    and any leg that the line records.
    """
    vessel, line = record
    assert vessel is not None
    rewrite = HistoryRewrite(state, vessel)
    logged = logged_as(state, record)
    if event is None or date:
        rewrite.take_out(line)
        rewrite.lengthen(line.hours, line.took, 0)
    if event and date:
        for entry in entries_of(event, state.campaign.vessel[vessel].identity):
            _put(rewrite, entry, date, instead_of=line)
    elif event:
        amended = _lasting(logged, float(event.hours)).edit(event=event)
        if not (logged.event and _says_the_same(event.edit(hours=0), logged.event.edit(hours=0))):
            amended = amended.edit(result=None)
        rewrite.log(line.stage).lines[line.line] = amended
        rewrite.rework_from(rewrite.place_of(line))
        rewrite.lengthen(line.hours, line.took, float(event.hours))
    return rewrite.finished()


def figures_of(state: CampaignState, record: VesselLine) -> LegFigures:
    """Return the hours, fuel and money of the flown leg that a journal row describes."""
    assert record.vessel is not None and record.line.leg is not None
    leg = state.voyages[record.vessel][record.line.stage].voyage.leg[record.line.leg]
    return LegFigures(
        hours=Fraction(round(record.line.took * 100), 100), fuel=leg.fuel, money=leg.money
    )


def with_leg_amended(
    state: CampaignState, record: VesselLine, figures: LegFigures
) -> CampaignState:
    vessel, line = record
    assert line.leg is not None
    rewrite = HistoryRewrite(state, vessel)
    was = figures_of(state, record)
    log = rewrite.log(line.stage)
    log.legs[line.leg] = log.legs[line.leg].edit(fuel=figures.fuel, money=figures.money)
    if figures.hours != was.hours:
        log.lines[line.line] = _lasting(log.lines[line.line], float(figures.hours))
        rewrite.lengthen(line.hours, line.took, float(figures.hours))
    if figures.fuel != was.fuel:
        rewrite.rework_from(rewrite.place_of(line))
    return rewrite.finished()


def with_departure(state: CampaignState, record: VesselLine, date: Date) -> CampaignState:
    """Change the date on which a voyage set out, and shift all later dates by the same amount."""
    vessel, line = record
    assert vessel is not None
    rewrite = HistoryRewrite(state, vessel)
    hours = _checked(state, date).since(state.campaign.start)
    ready = rewrite.hours_before(line)
    if date.day < state.date(ready).day:
        raise RefusedError(
            f"it was still in port on {state.date(ready).text}. Amend that line first"
        )
    hours = max(hours, ready)
    rewrite.lengthen(line.hours, 0, hours - line.hours)
    rewrite.departures[state.voyages[vessel][line.stage].id] = state.date(hours).to_the_minute
    return rewrite.finished()


def without_trip(state: CampaignState, vessel: int, number: int) -> CampaignState:
    """Remove one of a vessel's voyages. If it has been flown, its time and fuel are given back."""
    lines = [line for line in state.histories[vessel].past if line.voyage == number]
    if not lines:
        return settled(state.after(without_plan(state, vessel, number)))
    rewrite = HistoryRewrite(state, vessel)
    for line in reversed(lines):
        if line.origin == LineSource.VOYAGE:
            rewrite.take_out(line)
    rewrite.lengthen(lines[-1].hours, lines[-1].hours - lines[0].hours, 0)
    return rewrite.finished(without=number)


def _with_bill(result: R | None, paid: LedgerLine, cost: Fraction) -> R:
    """Return an event's stored result with the chosen fuel bill changed to `cost`."""
    assert result and result.fuel
    bills = []
    for bill in result.fuel:
        is_shown = paid.payment.text.endswith(bill.amount)
        bills.append(bill.edit(cost=cost) if is_shown else bill)
    return result.edit(fuel=bills)


def _amend_charge(
    rewrite: HistoryRewrite, line: LogLine, cost: Fraction, date: Date | None
) -> None:
    """Record the GM's correction to one monthly bill, replacing any earlier correction to it."""
    assert line.charge and rewrite.vessel is not None
    state = rewrite.state
    payday, name = line.charge
    identity = state.campaign.vessel[rewrite.vessel].identity
    change = kinds.AmendCharge(vessel=identity, payday=payday, cost=name)
    on = None
    if date:
        on = _checked(state, date)
        if _is_ahead(state, None, on) != line.is_planned:
            raise RefusedError(
                "a charge cannot be moved across today. Set it to 0, and add an entry"
            )
    for order, each in list(rewrite.entries.items()):
        if type(each) is kinds.AmendCharge and each.edit(money=0, on=None, text="") == change:
            on = on or each.on
            del rewrite.entries[order]
    rewrite.entries[len(state.campaign.entry)] = change.edit(money=-cost, on=on)


def _amend_food(rewrite: HistoryRewrite, paid: LedgerLine, cost: Fraction) -> None:
    """Change a voyage's total food bill to `cost`.

    The whole sum goes on the last log line that the bill covers, and the others drop to zero.
    """
    logged = rewrite.log(paid.line.stage).lines
    for number in paid.meals:
        result = logged[number].result or BillsAndLosses()
        food = cost if number == paid.meals[-1] else ZERO
        logged[number] = logged[number].edit(result=result.edit(food=food))


def with_amount(
    state: CampaignState, paid: LedgerLine, amount: Fraction, date: Date | None = None
) -> CampaignState:
    """Return the campaign's state with the amount of one payment in its ledger changed.

    The payment is a job's fee, a food, fuel or docking bill, or a monthly cost. Only a monthly cost
    can also be moved to `date`.
    """
    assert paid.vessel is not None
    rewrite = HistoryRewrite(state, paid.vessel)
    line = paid.line
    entry = line.entry
    if line.charge:
        _amend_charge(rewrite, line, amount, date)
    elif isinstance(entry, kinds.TakeJob):
        rewrite.entries[line.entry_index] = entry.edit(pays=amount)
    elif entry:
        result = _with_bill(entry.result, paid, amount)
        rewrite.entries[line.entry_index] = entry.edit(result=result)
    elif paid.payment.account == PaymentCategory.FUEL:
        logged = rewrite.log(line.stage).lines
        bill = _with_bill(logged[line.line].result, paid, amount)
        logged[line.line] = logged[line.line].edit(result=bill)
    elif paid.payment.account == PaymentCategory.DOCKING:
        logged = rewrite.log(line.stage).lines
        bills = logged[line.line].result or BillsAndLosses()
        logged[line.line] = logged[line.line].edit(result=bills.edit(docking=amount))
    else:
        _amend_food(rewrite, paid, amount)
    return rewrite.finished()
