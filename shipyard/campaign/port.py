"""A vessel's stay between two voyages: its entries, taken in turn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, assert_never

from shipyard.campaign import entries as kinds
from shipyard.campaign.entries import Entry, EntryResult, ShipChange, TankResult, hours_of
from shipyard.campaign.losses import losses_between
from shipyard.campaign.positions import Position
from shipyard.campaign.reading_entries import event_of
from shipyard.campaign.refits import refit_text, with_damage_of
from shipyard.campaign.vessel_state import (
    MINUTE,
    Account,
    LogLine,
    Origin,
    VesselState,
    bills_for,
    fuel_payments,
    payments_of,
)
from shipyard.dates import Date
from shipyard.model import Table
from shipyard.ships.design import Damage, Design
from shipyard.ships.references import embedded
from shipyard.travel.events import Event, damaged, effects_of, sentences, state_after
from shipyard.travel.outset import Held, Prospect, Stores, TankName
from shipyard.travel.state import Tank
from shipyard.units import ONE

Change = Callable[[Stores], Stores]


class Numbered(NamedTuple):
    """An entry with its index in the campaign, and the design that it refits to."""

    number: int
    entry: Entry
    refit: Design | None = None


class Pause(NamedTuple):
    """A wait for a date, as the odds need it."""

    hours: float  # from when the plan would otherwise go on; negative for a date already past
    is_exact: bool


class Stay(NamedTuple):
    """The lines between two voyages, and how they leave the vessel."""

    end: VesselState
    lines: tuple[LogLine, ...] = ()
    effects: tuple[Change | Pause, ...] = ()  # for the odds, which follow every state through it

    def then(self, later: "Stay") -> "Stay":
        return Stay(later.end, self.lines + later.lines, self.effects + later.effects)


def _rested(stores: Stores) -> Stores:
    rested = ((name, each._replace(driven=0)) for name, each in stores.tanks.items())
    return stores._replace(tanks=Table(rested))


def _change(before: VesselState, after: VesselState, event: Event, is_refit: bool) -> Change:
    old, rules = before.rules, after.rules

    def changed(stores: Stores) -> Stores:
        stores = _rested(stores) if event.hours > 0 else stores
        state, held = stores.state_under(rules if is_refit else old), stores.held_by(rules)
        for tank in () if is_refit else rules.of_craft(0):
            if each := held[tank]:
                was = each.tank, each.unit, each.capacity + each.reserve
                if old.tanks[tank].unit:
                    was = state.tanks[tank], old.tanks[tank].unit, old.tanks[tank].full
                state = state.with_tank(tank, rules.tanks[tank].resized(*was))
        state = state_after(state, rules, event)
        cured = (
            (name, each._replace(conditions=each.conditions - set(event.cures)))
            for name, each in stores.tanks.items()
        )
        stores = Stores(Table(cured), state.conditions)
        for tank in rules.counted(0):
            rule = rules.tanks[tank]
            later = Held(state.tanks[tank], rule.unit, rule.capacity, rule.reserve)
            if each := held[tank]:
                later = later._replace(just_jumped=each.just_jumped, driven=each.driven)
            stores = stores.with_held(rules, tank, later)
        return stores

    return changed


def _changed(vessel: VesselState, change: Change) -> VesselState:
    prospects: dict[Prospect, float] = {}
    for (stores, is_dry), chance in (vessel.prospects or {}).items():
        prospect = Prospect(stores if is_dry else change(stores), is_dry)
        prospects[prospect] = prospects.get(prospect, 0.0) + chance
    median = vessel.stores and change(vessel.stores)
    return vessel._replace(stores=median, prospects=prospects or None)


def waiting_until(vessel: VesselState, hours: float) -> Stay:
    """Any wait counts as a stop for the fuel rules. A date that has passed is no wait."""
    pause = Pause(hours - vessel.hours, is_exact=False)
    if pause.hours <= MINUTE:
        return Stay(vessel, effects=(pause,))
    rest = _change(vessel, vessel, Event(hours=ONE), is_refit=False)
    return Stay(_changed(vessel._replace(hours=hours), rest), effects=(pause, rest))


def _own_tanks(stores: Stores | None) -> tuple[TankResult, ...]:
    return tuple(
        TankResult(
            fuel=held.tank.fuel,
            unit=held.unit,
            capacity=held.capacity,
            reserve=held.reserve,
            is_second=name.is_second,
        )
        for name, held in (stores.tanks.items() if stores else ())
        if not name.craft
    )


def _as_stored(stores: Stores | None, tanks: Sequence[TankResult]) -> Stores | None:
    """The stored tanks stand, whatever today's rules and designs would make of the entry."""
    if stores is None or not tanks or set(tanks) == set(_own_tanks(stores)):
        return stores
    held = {name: each for name, each in stores.tanks.items() if name.craft}
    for tank in tanks:
        name = TankName(is_second=tank.is_second)
        held[name] = Held(Tank(tank.fuel), tank.unit, tank.capacity, tank.reserve)
    return stores._replace(tanks=Table(held))


def _result(entry: ShipChange, before: VesselState, after: VesselState) -> EntryResult | None:
    """Gives what is stored with the entry, or else what is to be."""
    if not isinstance(entry, kinds.ChangeFuel | kinds.ChangeDamage | kinds.Refit):
        return None
    if entry.result and entry.result.fuel is not None:
        return entry.result
    result = (entry.result or EntryResult()).edit(tanks=_own_tanks(after.stores), fuel=())
    if isinstance(entry, kinds.ChangeFuel) and entry.takes_on_fuel:
        bought = after.rules.purchases(0, entry, before.state.levels, after.state.levels)
        return result.edit(fuel=bills_for(bought))
    if isinstance(entry, kinds.ChangeDamage) and not entry.result:
        lost = losses_between(before.ship, after.ship)
        return result.edit(cargo_lost=lost.cargo_lost, craft_lost=lost.craft_lost)
    if isinstance(entry, kinds.Refit) and after.ship:
        return result.edit(design=embedded(after.ship.edit(damage=Damage())))
    return result


def _moved_on(
    vessel: VesselState, entry: ShipChange, refit: Design | None, start: Date
) -> tuple[VesselState, str]:
    """Gives the vessel with all but its tanks changed, and what the travel rules cannot tell."""
    vessel = vessel._replace(hours=vessel.hours + float(hours_of(entry)))
    match entry:
        case kinds.Wait():
            return vessel, "" if entry.hours else "Waits in port"
        case kinds.SetDate():
            return vessel._replace(hours=entry.to.since(start)), "The date is set"
        case kinds.SetPlace():
            return vessel._replace(position=Position(entry.place, place_id=entry.place_id)), ""
        case kinds.ChangeFuel():
            return vessel, ""
        case kinds.ChangeDamage():
            return vessel._replace(ship=damaged(vessel.ship, entry)), ""
        case kinds.Refit():
            design = (entry.result and entry.result.design) or refit
            ship = with_damage_of(design, vessel.ship, is_refit=True) if design else vessel.ship
            return vessel._replace(ship=ship), refit_text(vessel.ship, design) if design else ""
        case kinds.Stow():
            stowed = vessel._replace(position=Position(aboard=entry.aboard))
            return stowed, f"Is stowed aboard {entry.aboard}"
        case kinds.Retire():
            return vessel._replace(
                has_retired=True
            ), "Is sold" if entry.money > 0 else "Is given up"
        case _:
            assert_never(entry)


def _changing(before: VesselState, numbered: Numbered, entry: ShipChange, start: Date) -> Stay:
    event, is_refit = event_of(entry), isinstance(entry, kinds.Refit)
    after, story = _moved_on(before, entry, numbered.refit, start)
    if event.rescues and not after.is_planned:
        after = after._replace(stranded="")
    effects: list[Change | Pause] = [change := _change(before, after, event, is_refit)]
    if isinstance(entry, kinds.SetDate):
        effects.insert(0, Pause(after.hours - before.hours, is_exact=True))
    after = _changed(after, change)
    if result := _result(entry, before, after):
        after = after._replace(stores=_as_stored(after.stores, result.tanks))
    payments = payments_of(entry, Account.REFIT if is_refit else Account.OTHER)
    if isinstance(entry, kinds.Retire) and entry.money > 0:
        payments = (payments[0]._replace(text=entry.text or "The vessel is sold"),)
    line = LogLine(
        after,
        Origin.ENTRY,
        story=sentences(story, effects_of(event, after.rules, after.state)),
        text="" if event.says_all else entry.text,
        notes=entry.notes,
        details=entry.text if event.says_all else "",
        payments=payments + (fuel_payments(result, after.position.place) if result else ()),
        entry=entry,
        entry_index=numbered.number,
        took=float(hours_of(entry)),
        result=result,
    )
    return Stay(after, (line,), tuple(effects))


def bookkeeping_line(vessel: VesselState, numbered: Numbered, stage: int = 0) -> LogLine:
    """What the entry means for the cargo and the purse is told later."""
    entry = numbered.entry
    return LogLine(
        vessel,
        Origin.ENTRY,
        text=entry.text,
        notes=entry.notes,
        payments=payments_of(entry),
        entry=entry,
        entry_index=numbered.number,
        stage=stage,
    )


def stay_of(vessel: VesselState, entries: Sequence[Numbered], stage: int, start: Date) -> Stay:
    """Bookkeeping that has happened keeps its own date, and never holds the vessel up."""
    lines, effects = list[LogLine](), list[Change | Pause]()
    for numbered in entries:
        entry = numbered.entry
        is_change = isinstance(entry, ShipChange)
        if date := entry.date if entry.on is None else entry.on if is_change else None:
            waited = waiting_until(vessel, date.since(start))
            vessel = waited.end
            effects += waited.effects
        if isinstance(entry, ShipChange):
            stay = _changing(vessel, numbered, entry, start)
            vessel = stay.end
            lines.append(stay.lines[0]._replace(stage=stage))
            effects += stay.effects
        elif entry.on and (hours := entry.on.since(start)) > vessel.hours + MINUTE:
            lines.append(bookkeeping_line(vessel._replace(hours=hours), numbered, stage))
        else:
            lines.append(bookkeeping_line(vessel, numbered, stage))
    return Stay(vessel, tuple(lines), tuple(effects))
