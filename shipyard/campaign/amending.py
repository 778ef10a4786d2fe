"""Changing, backdating or removing a line of the past where it stands.

Each gives the campaign worked out anew, with all that came after kept, or raises RefusedError.
"""

from fractions import Fraction
from typing import TypeVar

from shipyard.campaign import entries as kinds
from shipyard.campaign.actions import recorded, today_of
from shipyard.campaign.edits import with_entry, without_voyage
from shipyard.campaign.entries import Entry, ShipChange
from shipyard.campaign.ledger import LedgerLine, Record
from shipyard.campaign.reading_entries import entries_of
from shipyard.campaign.rewriting import Rewrite
from shipyard.campaign.settling import settled
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE, Account, LogLine, Origin
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.model import Model
from shipyard.travel.events import Event
from shipyard.travel.results import Result
from shipyard.travel.values import Hours
from shipyard.travel.voyage import LogEntry
from shipyard.units import ZERO, Amount, SignedMoney

R = TypeVar("R", bound=Result)


class LegFigures(Model):
    """What the GM can amend of a leg that has been played."""

    hours: Hours = ZERO
    fuel: Amount | None = None  # that it used, in place of what the rule says
    money: SignedMoney = ZERO


def _checked(state: CampaignState, date: Date) -> Date:
    start = state.campaign.start
    if date.calendar != start.calendar:
        raise RefusedError(f"write the date in the campaign's calendar, such as {start.text}")
    if date.day < start.day:
        raise RefusedError(f"{date.text} is before the campaign's start, {start.text}")
    return date if date.hours >= start.hours else start


def _is_ahead(state: CampaignState, vessel: int | None, date: Date) -> bool:
    return date.since(today_of(state, vessel)) > MINUTE


def _put(rewrite: Rewrite, entry: Entry, date: Date, instead_of: LogLine | None = None) -> None:
    """An entry that is dated ahead is a plan."""
    date = _checked(rewrite.state, date)
    if _is_ahead(rewrite.state, rewrite.vessel, date):
        plan = entry.with_keys({"on": None, "date": date, "after": None, "line": 0, "result": None})
        if not plan.waits_for_port and rewrite.state.is_partys(rewrite.vessel):
            plan = plan.edit(vessel="")
        rewrite.entries[max(rewrite.entries, default=0) + 1] = plan
    else:
        rewrite.put_in(entry, date, instead_of)


def entered_on(state: CampaignState, vessel: int | None, entry: Entry, date: Date) -> CampaignState:
    """Adds an entry on the date that the GM gives it."""
    if not date.time and date.midnight == today_of(state, vessel).midnight:
        return settled(state.after(recorded(state, vessel, entry)))
    rewrite = Rewrite(state, vessel)
    _put(rewrite, entry, date)
    return rewrite.finished()


def _took(rewrite: Rewrite, line: LogLine) -> float:
    """A wait for a date, as release 1.1 wrote them, took from the line before."""
    if type(line.entry) is not kinds.Wait or line.took or rewrite.vessel is None:
        return line.took
    place, first = rewrite.place_of(line), rewrite.state.histories[rewrite.vessel].first
    return line.hours - (rewrite.past[place - 1].hours if place else first.hours)


def with_entry_amended(
    state: CampaignState, record: Record, entry: Entry | None, date: Date | None = None
) -> CampaignState:
    """None removes it. With no date it stays where it is."""
    vessel, line = record
    rewrite = Rewrite(state, vessel)
    if line.is_planned and not (entry and date):
        return settled(state.after(with_entry(state.campaign, line.entry_index, entry)))
    if line.is_planned:
        del rewrite.entries[line.entry_index]
    elif entry is None or date:
        rewrite.take_out(line)
        rewrite.lengthen(line.hours, _took(rewrite, line), 0)
    if entry and date:
        _put(rewrite, entry, date, None if line.is_planned else line)
    elif entry:
        rewrite.entries[line.entry_index] = entry
        if isinstance(entry, ShipChange) and not _says_the_same(entry, line.entry):
            rewrite.entries[line.entry_index] = entry.edit(result=None)
            rewrite.rework_from(rewrite.place_of(line) + 1)
            rewrite.lengthen(line.hours, line.took, float(entry.hours_taken))
    return rewrite.finished()


def _says_the_same(one: Entry | Event, other: Entry | Event | None) -> bool:
    """Says whether they differ only in their words and their money."""
    bare = {"text": "", "notes": "", "money": 0}
    return other is not None and one.with_keys(bare) == other.with_keys(bare)


def logged_as(state: CampaignState, record: Record) -> LogEntry:
    """Gives the line of its voyage's own log."""
    assert record.vessel is not None
    return state.voyages[record.vessel][record.line.stage].voyage.log[record.line.line - 1]


def _lasting(logged: LogEntry, hours: float) -> LogEntry:
    """Its food grows and shrinks with its hours."""
    result = logged.result
    if result and logged.hours and hours != logged.hours:
        result = result.edit(food=round(result.food * max(0, hours / logged.hours)))
    return logged.edit(hours=hours, result=result if logged.hours or not hours else None)


def with_event_amended(
    state: CampaignState, record: Record, event: Event | None, date: Date | None = None
) -> CampaignState:
    """Amends any line of a voyage's log. None removes it, and a leg goes with its line."""
    vessel, line = record
    assert vessel is not None
    rewrite, logged = Rewrite(state, vessel), logged_as(state, record)
    if event is None or date:
        rewrite.take_out(line)
        rewrite.lengthen(line.hours, line.took, 0)
    if event and date:
        for entry in entries_of(event, state.campaign.vessel[vessel].identity):
            _put(rewrite, entry, date, line)
    elif event:
        amended = _lasting(logged, float(event.hours)).edit(event=event)
        is_same = _says_the_same(event.edit(hours=0), logged.event and logged.event.edit(hours=0))
        rewrite.log(line.stage).lines[line.line] = amended if is_same else amended.edit(result=None)
        rewrite.rework_from(rewrite.place_of(line))
        rewrite.lengthen(line.hours, line.took, float(event.hours))
    return rewrite.finished()


def figures_of(state: CampaignState, record: Record) -> LegFigures:
    assert record.vessel is not None and record.line.leg is not None
    leg = state.voyages[record.vessel][record.line.stage].voyage.leg[record.line.leg]
    return LegFigures(
        hours=Fraction(round(record.line.took * 100), 100), fuel=leg.fuel, money=leg.money
    )


def with_leg_amended(state: CampaignState, record: Record, figures: LegFigures) -> CampaignState:
    vessel, line = record
    assert line.leg is not None
    rewrite, was = Rewrite(state, vessel), figures_of(state, record)
    log = rewrite.log(line.stage)
    log.legs[line.leg] = log.legs[line.leg].edit(fuel=figures.fuel, money=figures.money)
    if figures.hours != was.hours:
        log.lines[line.line] = _lasting(log.lines[line.line], float(figures.hours))
        rewrite.lengthen(line.hours, line.took, float(figures.hours))
    if figures.fuel != was.fuel:
        rewrite.rework_from(rewrite.place_of(line))
    return rewrite.finished()


def with_departure(state: CampaignState, record: Record, date: Date) -> CampaignState:
    """The rest of the voyage, and all after it, moves with it."""
    vessel, line = record
    assert vessel is not None
    rewrite = Rewrite(state, vessel)
    place, hours = rewrite.place_of(line), _checked(state, date).since(state.campaign.start)
    ready = rewrite.past[place - 1].hours if place else state.histories[vessel].first.hours
    if date.day < state.date(ready).day:
        raise RefusedError(
            f"it was still in port on {state.date(ready).text}. Amend that line first"
        )
    hours = max(hours, ready)
    rewrite.lengthen(line.hours, 0, hours - line.hours)
    rewrite.departures[state.voyages[vessel][line.stage].id] = state.date(hours).to_the_minute
    return rewrite.finished()


def without_trip(state: CampaignState, vessel: int, number: int) -> CampaignState:
    """A trip that has been flown gives its time and its fuel back."""
    history, rewrite = state.histories[vessel], Rewrite(state, vessel)
    lines = [line for line in history.past if line.voyage == number]
    for line in reversed([each for each in lines if each.origin == Origin.VOYAGE]):
        rewrite.take_out(line)
    if not lines:
        return settled(state.after(without_voyage(state.campaign, vessel, number)))
    rewrite.lengthen(lines[-1].hours, lines[-1].hours - lines[0].hours, 0)
    return rewrite.finished(without=number)


def _with_bill(result: R | None, paid: LedgerLine, cost: Fraction) -> R:
    assert result and result.fuel
    bills = result.fuel
    return result.edit(
        fuel=[b.edit(cost=cost) if paid.payment.text.endswith(b.amount) else b for b in bills]
    )


def with_amount(
    state: CampaignState, paid: LedgerLine, amount: Fraction, date: Date | None = None
) -> CampaignState:
    """Says what a delivery earned, or what food, fuel or a monthly charge cost."""
    vessel, line, payment, _, meals = paid
    assert vessel is not None
    rewrite, entry = Rewrite(state, vessel), line.entry
    if line.charge:
        identity = state.campaign.vessel[vessel].identity
        change = kinds.AmendCharge(vessel=identity, payday=line.charge[0], cost=line.charge[1])
        on = _checked(state, date) if date else None
        if on and _is_ahead(state, None, on) != line.is_planned:
            raise RefusedError(
                "a charge cannot be moved across today. Set it to 0, and add an entry"
            )
        for order, each in list(rewrite.entries.items()):
            if type(each) is kinds.AmendCharge and each.edit(money=0, on=None, text="") == change:
                on = on or each.on
                del rewrite.entries[order]
        rewrite.entries[len(state.campaign.entry)] = change.edit(money=-amount, on=on)
    elif isinstance(entry, kinds.TakeJob):
        rewrite.entries[line.entry_index] = entry.edit(pays=amount)
    elif entry:
        rewrite.entries[line.entry_index] = entry.edit(
            result=_with_bill(entry.result, paid, amount)
        )
    elif payment.account == Account.FUEL:
        logged = rewrite.log(line.stage).lines
        bill = _with_bill(logged[line.line].result, paid, amount)
        logged[line.line] = logged[line.line].edit(result=bill)
    else:
        logged = rewrite.log(line.stage).lines
        for number in meals:
            result = logged[number].result or Result()
            food = amount if number == meals[-1] else ZERO
            logged[number] = logged[number].edit(result=result.edit(food=food))
    return rewrite.finished()
