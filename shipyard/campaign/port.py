"""A vessel's stay between two voyages: the campaign's entries, taken in turn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shipyard.campaign.campaign import Entry
from shipyard.campaign.positions import Position
from shipyard.campaign.refits import with_damage_of
from shipyard.campaign.vessel_state import Account, LogLine, Payment, VesselState, fuel_payments
from shipyard.dates import Date
from shipyard.model import Table
from shipyard.ships.design import Design
from shipyard.travel.events import Event, damaged, sentences, state_after, story_of
from shipyard.travel.outset import Held, Prospect, Stores

MINUTE = 1 / 60
Change = Callable[[Stores], Stores]


class Call(NamedTuple):
    """An entry, with the design that it refits to."""

    number: int
    entry: Entry
    refit: Design | None = None


class Wait(NamedTuple):
    hours: float  # from when the plan would otherwise go on; negative for a date already past
    is_exact: bool


class Stay(NamedTuple):
    end: VesselState
    lines: tuple[LogLine, ...] = ()
    effects: tuple[Change | Wait, ...] = ()  # for the odds, which follow every state through it


def _change(before: VesselState, after: VesselState, event: Event, is_refit: bool) -> Change:
    old, rules = before.rules, after.rules

    def changed(stores: Stores) -> Stores:
        if event.hours > 0:  # every crew has rested
            rested = ((name, each._replace(driven=0)) for name, each in stores.tanks.items())
            stores = stores._replace(tanks=Table(rested))
        state, held = stores.state_under(rules if is_refit else old), stores.held_by(rules)
        for tank in () if is_refit else rules.of_craft(0):
            if each := held[tank]:
                was = each.tank, each.unit, each.capacity + each.reserve
                if old.tanks[tank].unit:
                    was = state.tanks[tank], old.tanks[tank].unit, old.tanks[tank].full
                state = state.with_tank(tank, rules.tanks[tank].resized(*was))
        state = state_after(state, rules, event)
        stores = stores._replace(conditions=state.conditions)
        for tank in rules.counted(0):
            rule = rules.tanks[tank]
            later = Held(state.tanks[tank], rule.unit, rule.capacity, rule.reserve)
            if each := held[tank]:
                later = later._replace(just_jumped=each.just_jumped, driven=each.driven)
            stores = stores.with_held(rules, tank, later)
        return stores

    return changed


def _changed(standing: VesselState, change: Change) -> VesselState:
    prospects: dict[Prospect, float] = {}
    for (stores, is_dry), chance in (standing.prospects or {}).items():
        prospect = Prospect(stores if is_dry else change(stores), is_dry)
        prospects[prospect] = prospects.get(prospect, 0.0) + chance
    median = standing.stores and change(standing.stores)
    return standing._replace(stores=median, prospects=prospects or None)


def payments_of(event: Event, account: Account = Account.OTHER) -> tuple[Payment, ...]:
    text = event.text or ("Earned" if event.money > 0 else "Spent")
    return (Payment(account, text, event.money),) if event.money else ()


def _story(call: Call, after: VesselState) -> str:
    entry = call.entry
    is_bare = entry == Entry(vessel=entry.vessel, after=entry.after, date=entry.date)
    return sentences(
        f"Is refitted as {call.refit.name}" if call.refit else "",
        story_of(entry, after.rules, after.state),
        "Has waited in port" if is_bare else "",
        f"Is stowed aboard {entry.aboard}" if entry.aboard else "",
        "The date is set" if entry.sets_date else "",
        "Leaves the campaign" if entry.retires else "",
    )


def stay_of(standing: VesselState, calls: Sequence[Call], start: Date) -> Stay:
    lines, effects = list[LogLine](), list[Change | Wait]()
    for call in calls:
        number, entry, refit = call
        before, hours = standing, standing.hours
        if entry.date:
            wait = Wait(entry.date.since(start) - hours, entry.sets_date)
            effects.append(wait)
            hours += wait.hours if wait.is_exact else max(0, wait.hours)
        event: Event = entry
        if hours - before.hours > MINUTE and not entry.hours and not entry.sets_date:
            event = entry.edit(hours=1)  # any wait counts as a stop
        position = standing.position
        if entry.place or entry.aboard:
            position = Position(entry.place, aboard=entry.aboard)
        ship = with_damage_of(refit, standing.ship, is_refit=True) if refit else standing.ship
        standing = standing._replace(
            hours=hours + float(entry.hours),
            position=position,
            ship=damaged(ship, entry),
            stranded="" if entry.rescues and not standing.is_planned else standing.stranded,
        )
        if entry.moves_on or event.hours:
            effects.append(change := _change(before, standing, event, refit is not None))
            standing = _changed(standing, change)
        payments = payments_of(entry, Account.REFIT if entry.refits else Account.OTHER)
        if entry.takes_on_fuel:
            is_alike = len(before.rules.tanks) == len(standing.rules.tanks)
            had = (before if is_alike else before._replace(ship=standing.ship)).state.levels
            bought = standing.rules.purchases(0, entry, had, standing.state.levels)
            payments += fuel_payments(bought, position.place)
        lines.append(
            LogLine(
                *(standing.hours, position, standing.ship, standing.is_planned),
                *(_story(call, standing), entry.notes, payments, (number, entry)),
            )
        )
    return Stay(standing, tuple(lines), tuple(effects))
