"""This module carries out, in turn, the entries of a vessel's stay between two voyages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, assert_never

from shipyard.base_model import FrozenMap
from shipyard.campaign import entries as kinds
from shipyard.campaign.base_entry import (
    EntryResult,
    LoanEntry,
    ShipChange,
    StatusChange,
    TankResult,
)
from shipyard.campaign.entries import Entry
from shipyard.campaign.hold_and_hangar_losses import losses_between
from shipyard.campaign.positions import Position
from shipyard.campaign.refits import refit_text, with_damage_of
from shipyard.campaign.vessel_state import (
    MINUTE,
    LineSource,
    LogLine,
    PaymentCategory,
    VesselState,
    bills_for,
    entry_payments,
    fuel_payments,
)
from shipyard.dates import Date
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Damage, Design
from shipyard.travel.carryover_between_voyages import (
    PossibleStart,
    StoredTank,
    TankName,
    VesselStores,
)
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.gm_logged_events import Event, damaged, effects_of, sentences, state_after
from shipyard.travel.state import Tank, VoyageState
from shipyard.units import ONE

StoresChange = Callable[[VesselStores], VesselStores]


class IndexedEntry(NamedTuple):
    """This pairs a campaign entry with its index in the list and, for a refit, the new design."""

    number: int
    entry: Entry
    refit: Design | None = None


class WaitForDate(NamedTuple):
    """This marks that a vessel waits in port until a date, or has its date set by the GM.

    It is used in working out the chances of meeting deadlines.
    """

    hours: float  # from when the plan would otherwise go on; negative for a date already past
    is_exact: bool  # the date is set, whenever the vessel arrived


class Stay(NamedTuple):
    """A Stay is a vessel's time in port between voyages: its log lines and its state at the end."""

    end: VesselState
    lines: tuple[LogLine, ...] = ()
    effects: tuple[
        StoresChange | WaitForDate, ...
    ] = ()  # for the odds, which follow every state through it

    def then(self, later: "Stay") -> "Stay":
        """Combine this stay in port with a later one, joining their log lines and effects."""
        return Stay(later.end, self.lines + later.lines, self.effects + later.effects)


def _rested(stores: VesselStores) -> VesselStores:
    rested = ((name, each._replace(driven=0)) for name, each in stores.tanks.items())
    return stores._replace(tanks=FrozenMap(rested))


def _resized(
    state: VoyageState, held: Sequence[StoredTank | None], old: FuelRules, new: FuelRules
) -> VoyageState:
    """Return the voyage's state with the ship's fuel fitted to its damaged or repaired tanks."""
    for number in new.of_craft(0):
        stored = held[number]
        if stored is None:
            continue
        was = old.tanks[number]
        rule = new.tanks[number]
        if was.unit:
            tank = rule.resized(state.tanks[number], was.unit, was.full)
        else:
            tank = rule.resized(stored.tank, stored.unit, stored.capacity + stored.reserve)
        state = state.with_tank(number, tank)
    return state


def _change(before: VesselState, after: VesselState, event: Event, is_refit: bool) -> StoresChange:
    """Return a function that updates a vessel's fuel and lasting conditions for an event in port.

    The event is a refuelling, a repair or the like. A function is returned so that it can be
    applied to each fuel level that the dice rolls of earlier planned voyages might leave.
    """
    old_rules = before.rules
    rules = after.rules

    def changed(stores: VesselStores) -> VesselStores:
        if event.hours > 0:
            stores = _rested(stores)
        held = stores.held_by(rules)
        if is_refit:
            state = stores.state_under(rules)
        else:
            state = _resized(stores.state_under(old_rules), held, old_rules, rules)
        state = state_after(state, rules, event)
        cured = (
            (name, each._replace(conditions=each.conditions - set(event.cures)))
            for name, each in stores.tanks.items()
        )
        stores = VesselStores(FrozenMap(cured), state.conditions)
        for tank in rules.counted(0):
            rule = rules.tanks[tank]
            later = StoredTank(state.tanks[tank], rule.unit, rule.capacity, rule.reserve)
            if earlier := held[tank]:
                later = later._replace(just_jumped=earlier.just_jumped, driven=earlier.driven)
            stores = stores.with_held(rules, tank, later)
        return stores

    return changed


def _changed(vessel: VesselState, change: StoresChange) -> VesselState:
    """Return a vessel's state after a change to its fuel, such as refuelling in port.

    Where planned voyages' dice rolls make the fuel level uncertain, the change is applied to the
    median level and to every possible one, except after a voyage that stopped short.
    """
    prospects: dict[PossibleStart, float] = {}
    for (stores, is_dry), chance in (vessel.prospects or {}).items():
        prospect = PossibleStart(stores if is_dry else change(stores), is_dry)
        prospects[prospect] = prospects.get(prospect, 0.0) + chance
    median = vessel.stores and change(vessel.stores)
    return vessel._replace(stores=median, prospects=prospects or None)


def waiting_until(vessel: VesselState, hours: float) -> Stay:
    """Return a stay in which the vessel waits until this hour, unless the hour has passed.

    Any wait counts as a stop for the fuel rules.
    """
    pause = WaitForDate(hours - vessel.hours, is_exact=False)
    if pause.hours <= MINUTE:
        return Stay(vessel, effects=(pause,))
    rest = _change(vessel, vessel, Event(hours=ONE), is_refit=False)
    return Stay(_changed(vessel._replace(hours=hours), rest), effects=(pause, rest))


def _own_tanks(stores: VesselStores | None) -> tuple[TankResult, ...]:
    """Return the fuel levels of a vessel's own tanks, leaving out the craft that it carries."""
    if stores is None:
        return ()
    return tuple(
        TankResult(
            fuel=held.tank.fuel,
            unit=held.unit,
            capacity=held.capacity,
            reserve=held.reserve,
            is_second=name.is_second,
        )
        for name, held in stores.tanks.items()
        if not name.craft
    )


def _as_stored(stores: VesselStores | None, tanks: Sequence[TankResult]) -> VesselStores | None:
    """Return a vessel's fuel with its tanks set to the levels saved with a campaign entry.

    The saved levels win over whatever the present rules would give.
    """
    if stores is None or not tanks or set(tanks) == set(_own_tanks(stores)):
        return stores
    held = {name: each for name, each in stores.tanks.items() if name.craft}
    for tank in tanks:
        name = TankName(is_second=tank.is_second)
        held[name] = StoredTank(Tank(tank.fuel), tank.unit, tank.capacity, tank.reserve)
    return stores._replace(tanks=FrozenMap(held))


def _result(
    entry: ShipChange, event: Event, before: VesselState, after: VesselState
) -> EntryResult | None:
    """Return the fuel levels, bills and losses that an entry causes, or None if it has none.

    Those already saved with the entry are kept, and the rest are worked out.
    """
    if not entry.has_result:
        return None
    if entry.result and entry.result.fuel is not None:
        return entry.result
    result = (entry.result or EntryResult()).edit(tanks=_own_tanks(after.stores), fuel=())
    if event.takes_on_fuel:
        bought = after.rules.purchases(0, event, before.state.levels, after.state.levels)
        result = result.edit(fuel=bills_for(bought))
    if event.changes_damage and not entry.result:
        lost = losses_between(before.ship, after.ship)
        result = result.edit(cargo_lost=lost.cargo_lost, craft_lost=lost.craft_lost)
    if isinstance(entry, kinds.Refit) and after.ship:
        result = result.edit(design=embedded(after.ship.edit(damage=Damage())))
    return result


def _after_event(vessel: VesselState, event: Event) -> VesselState:
    """Return a vessel's state with its clock, damage and location updated for a logged event.

    Any effect of the event on fuel is left to the caller.
    """
    hours = vessel.hours + float(event.hours)
    vessel = vessel._replace(hours=hours, ship=damaged(vessel.ship, event))
    if event.place:
        vessel = vessel._replace(position=Position(event.place, place_id=event.place_id))
    if event.rescues and not vessel.is_planned:
        vessel = vessel._replace(stranded="")
    return vessel


def _new_design(numbered: IndexedEntry) -> Design | None:
    """Return the design that a refit gives a ship: the saved copy, or else the linked design."""
    result = numbered.entry.result
    if result and result.design:
        return result.design
    return numbered.refit


def _with_status(vessel: VesselState, numbered: IndexedEntry, start: Date) -> VesselState:
    """Return a vessel's state after an entry that sets its date, refits, stows or retires it.

    Any other entry leaves the state as it was.
    """
    entry = numbered.entry
    if not isinstance(entry, StatusChange):
        return vessel
    match entry:
        case kinds.SetDate():
            return vessel._replace(hours=entry.to.since(start))
        case kinds.Refit():
            design = _new_design(numbered)
            if design is None:
                return vessel
            ship = with_damage_of(design, vessel.ship, is_refit=not entry.is_correction)
            return vessel._replace(ship=ship)
        case kinds.Stow():
            return vessel._replace(position=Position(aboard=entry.aboard))
        case kinds.Retire():
            return vessel._replace(has_retired=True)
        case _:
            assert_never(entry)


def _story_in_port(before: VesselState, numbered: IndexedEntry) -> str:
    entry = numbered.entry
    if isinstance(entry, kinds.Refit) and (design := _new_design(numbered)):
        return refit_text(before.ship, design, entry.is_correction)
    if isinstance(entry, kinds.Wait) and not entry.hours:  # it waits for its date
        return "Waits in port"
    return entry.story


def _changing(before: VesselState, numbered: IndexedEntry, entry: ShipChange, start: Date) -> Stay:
    """Carry out one entry that changes a ship in port, such as a repair, a refuelling or a wait.

    Return a `Stay` with the entry's log line and the vessel's state afterwards.
    """
    event = entry.as_event()
    is_refit = isinstance(entry, kinds.Refit)
    after = _with_status(_after_event(before, event), numbered, start)
    change = _change(before, after, event, is_refit)
    effects: list[StoresChange | WaitForDate] = [change]
    if isinstance(entry, kinds.SetDate):
        effects.insert(0, WaitForDate(after.hours - before.hours, is_exact=True))
    after = _changed(after, change)
    payments = entry_payments(
        numbered.entry, PaymentCategory.REFIT if is_refit else PaymentCategory.OTHER
    )
    result = _result(entry, event, before, after)
    if result:
        after = after._replace(stores=_as_stored(after.stores, result.tanks))
        payments += fuel_payments(result, after.position.place)
    story = _story_in_port(before, numbered)
    notes = entry.notes
    if isinstance(entry, kinds.Refit) and entry.is_correction:
        notes = sentences(story, notes)
        story = ""
    line = LogLine(
        after,
        LineSource.ENTRY,
        story=sentences(story, effects_of(event, after.rules, after.state)),
        text=event.players_text,
        notes=notes,
        details=event.gms_text,
        payments=payments,
        entry=numbered.entry,
        entry_index=numbered.number,
        took=float(entry.hours_taken),
        result=result,
    )
    return Stay(after, (line,), tuple(effects))


def bookkeeping_line(vessel: VesselState, numbered: IndexedEntry, stage: int = 0) -> LogLine:
    """Make the log line for an entry that leaves the ship unchanged, such as a note or a sale.

    Any effect on the cargo is added later, by the vessel's `Manifest`.
    """
    entry = numbered.entry
    account = PaymentCategory.LOAN if isinstance(entry, LoanEntry) else PaymentCategory.OTHER
    return LogLine(
        vessel,
        LineSource.ENTRY,
        story=entry.story,
        text=entry.text,
        notes=entry.notes,
        payments=entry_payments(entry, account),
        entry=entry,
        entry_index=numbered.number,
        stage=stage,
    )


def _date_to_wait_for(entry: Entry) -> Date | None:
    """Return the date that the vessel must reach before this entry can take effect."""
    if entry.on is None:
        return entry.date
    return entry.on if isinstance(entry, ShipChange) else None


def stay_of(vessel: VesselState, entries: Sequence[IndexedEntry], stage: int, start: Date) -> Stay:
    """Carry out a vessel's entries in port in order, and return its log lines and final state.

    A past note, payment or trade keeps its own date, and never delays the vessel.
    """
    lines: list[LogLine] = []
    effects: list[StoresChange | WaitForDate] = []
    for numbered in entries:
        entry = numbered.entry
        if date := _date_to_wait_for(entry):
            waited = waiting_until(vessel, date.since(start))
            vessel = waited.end
            effects += waited.effects
        if isinstance(entry, ShipChange):
            stay = _changing(vessel, numbered, entry, start)
            vessel = stay.end
            lines.append(stay.lines[0]._replace(stage=stage))
            effects += stay.effects
            continue
        dated = vessel
        if entry.on:
            hours = entry.on.since(start)
            if hours > vessel.hours + MINUTE:
                dated = vessel._replace(hours=hours)
        lines.append(bookkeeping_line(dated, numbered, stage))
    return Stay(vessel, tuple(lines), tuple(effects))
