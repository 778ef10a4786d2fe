"""Whatever the GM says has happened to a ship, under way or in port."""

from collections.abc import Iterator
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from shipyard.model import Ids, Model, Name, Spelled, Table, Text
from shipyard.ships.address import Address
from shipyard.ships.design import Damage, Design, SlotKey
from shipyard.ships.kinds import Harm
from shipyard.ships.parts import Part
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.kinds import TankKind
from shipyard.travel.navigation.course import condition_name
from shipyard.travel.state import State, Tank
from shipyard.travel.tanks import FuelOrder, FuelRules
from shipyard.units import (
    ZERO,
    Amount,
    Count,
    Exact,
    Money,
    SignedMoney,
    between,
    counted,
    duration,
    whole,
)

MOST_DHP = 10**9
SignedHours = Annotated[Fraction, between(-(10**12), 10**12)]


class Repair(StrEnum):
    """What has become of a system."""

    WORKING = auto()
    DISABLED = auto()
    DESTROYED = auto()


def _sides(typed: object) -> object:
    """A usage die is typed as 'd8'."""
    return typed.strip().lower().removeprefix("d") if isinstance(typed, str) else typed


class FuelChange(Model):
    """Fuel that is taken on or lost, or a tank that is set to what the table says."""

    refuel: bool = False
    tank: Annotated[TankKind, Spelled] | None = None  # else a refuelling fills both
    add_fuel: Exact = ZERO  # lost, if negative
    set_fuel: Annotated[Amount, BeforeValidator(_sides)] | None = None
    price: Money | None = None  # of a unit of the fuel that it takes on

    @property
    def changes_fuel(self) -> bool:
        return self.refuel or bool(self.add_fuel) or self.set_fuel is not None

    @property
    def takes_on_fuel(self) -> bool:
        return self.refuel or self.add_fuel > 0


class DamageChange(Model):
    """Damage that is taken or repaired."""

    dhp_lost: Annotated[int, whole(-MOST_DHP, MOST_DHP)] = 0  # mended, if negative
    systems: Table[SlotKey, Annotated[Repair, Spelled]] = Field(default_factory=Table)
    worn: Table[SlotKey, Count] = Field(default_factory=Table)  # each layer's dDR lost, in all
    wrecked: bool | None = None
    says_all: bool = False  # its text is a fight's, which tells the damage and the enemy's figures
    cures: Ids = ()

    @property
    def changes_damage(self) -> bool:
        return bool(self.dhp_lost or self.systems or self.worn) or self.wrecked is not None


class Event(FuelChange, DamageChange):
    """Whatever the GM adds to a voyage's log between its legs."""

    text: Text = ""
    notes: Text = ""  # the GM's own
    place: Name = ""
    place_id: Name = ""
    hours: SignedHours = ZERO  # a wait, or the clock put back
    money: SignedMoney = ZERO

    @property
    def players_text(self) -> str:
        """The players may read the event's text, unless it is a fight's full account."""
        return "" if self.says_all else self.text

    @property
    def gms_text(self) -> str:
        """A fight's full account is for the GM alone. Any other event has no such text."""
        return self.text if self.says_all else ""

    @property
    def rescues(self) -> bool:
        """Whether a ship that had run dry is no longer known to be stranded."""
        return self.takes_on_fuel or bool(self.set_fuel or self.place)


def damaged(ship: Design | None, event: DamageChange) -> Design | None:
    if ship is None or not event.changes_damage:
        return ship
    systems = ship.damage.systems
    for place, repair in event.systems.items():
        systems = systems.put(place, None if repair == Repair.WORKING else Harm(repair))
    lost = min(max(0, ship.damage.dhp_lost + event.dhp_lost), MOST_DHP)
    worn = Table((place, n) for place, n in {**ship.damage.worn, **event.worn}.items() if n)
    wrecked = ship.damage.wrecked if event.wrecked is None else event.wrecked
    return ship.edit(damage=Damage(dhp_lost=lost, systems=systems, worn=worn, wrecked=wrecked))


def damage_between(before: Damage, after: Damage) -> Event:
    changed = {
        place: Repair(after.systems.get(place, Repair.WORKING))
        for place in (*before.systems, *after.systems)
        if before.systems.get(place) != after.systems.get(place)
    }
    layers = *before.worn, *after.worn
    worn = {p: after.worn.get(p, 0) for p in layers if before.worn.get(p) != after.worn.get(p)}
    return Event(
        dhp_lost=after.dhp_lost - before.dhp_lost,
        systems=Table(changed),
        worn=Table(worn),
        wrecked=None if after.wrecked == before.wrecked else after.wrecked,
    )


def _tank_after(tank: Tank, rules: FuelRules, number: int, event: Event) -> Tank:
    rule, is_picked = rules.tanks[number], number == rules.picked(0, event.tank)
    if event.hours > 0 or event.takes_on_fuel:
        tank = rule.rested(tank)
    if is_picked and event.set_fuel is not None:
        main = rule.usable(min(event.set_fuel, rule.capacity))
        tank = tank._replace(fuel=main + rule.reserve if main else min(tank.fuel, rule.reserve))
    if event.takes_on_fuel and number in rules.filled(0, event):
        return rule.refuelled(tank, None if event.refuel else event.add_fuel)
    return rule.drained(tank, -event.add_fuel).tank if is_picked and event.add_fuel < 0 else tank


def state_after(state: State, rules: FuelRules, event: Event) -> State:
    """The event happens to the ship. A wait or a refuelling counts as a stop."""
    for number in rules.counted(0):
        state = state.with_tank(number, _tank_after(state.tanks[number], rules, number, event))
    of_carried = frozenset(each for each in state.of_carried if each[1] not in event.cures)
    return state._replace(conditions=state.conditions - set(event.cures), of_carried=of_carried)


def typed_fuel(fuel: Fraction, rule: FuelRule) -> str:
    return counted(fuel, "step") if rule.rolls_dice else rule.amount(fuel)


def filling_text(rules: FuelRules, craft: int, order: FuelOrder) -> str:
    tanks = rules.filled(craft, order)
    if not tanks:
        return "Takes on nothing that it can burn"
    if len(tanks) > 1:
        return "Fills both tanks"
    if not rules.has_two(craft):
        return "Fills the tank"
    return "Fills the rocket's tanks" if rules.is_second(tanks[0]) else "Fills the jump tank"


def _parts_of(rules: FuelRules) -> dict[Address, Part]:
    stats = rules[0].craft.stats
    return {a: p for s in stats.stages() for a, p in s.installed.items()} if stats else {}


def _effects(event: Event, rules: FuelRules, state: State) -> Iterator[str]:
    rule = rules.tanks[rules.picked(0, event.tank) or 0]
    if event.hours:
        verb = "Waits" if event.hours > 0 else "The date is put back"
        yield f"{verb} {duration(abs(float(event.hours)))}"
    if event.place:
        yield f"Is at {event.place}"
    if event.refuel:
        yield filling_text(rules, 0, event)
    elif event.add_fuel:
        verb = "Takes on" if event.add_fuel > 0 else "Loses"
        yield f"{verb} {typed_fuel(abs(event.add_fuel), rule)} of fuel"
    if event.dhp_lost:
        yield f"{'Loses' if event.dhp_lost > 0 else 'Mends'} {abs(event.dhp_lost):,} dHP"
    parts = _parts_of(rules)
    for place, repair in event.systems.items():
        address = Address.read(place)
        name = f"{address} {parts[address].system.name}" if address in parts else str(address)
        yield f"{name} is {'repaired' if repair == Repair.WORKING else repair}"
    for place, lost in event.worn.items():
        yield f"The armor at {place} " + (f"has lost {lost:,} dDR" if lost else "is made good")
    if event.wrecked is not None:
        yield "Is destroyed" if event.wrecked else "Is salvaged"
    yield from (f"{condition_name(key)} ends" for key in event.cures)


def _loses_a_tank(event: Event, rules: FuelRules) -> bool:
    parts = _parts_of(rules)
    lost = (Address.read(place) for place, now in event.systems.items() if now == Repair.DESTROYED)
    return any(address in parts and parts[address].system.fuel_tons for address in lost)


def sentences(*parts: str) -> str:
    said = (part.strip() for part in parts)
    return " ".join(each if each[-1] in ".!?…" else f"{each}." for each in said if each)


def story_of(event: Event, rules: FuelRules, state: State) -> str:
    """With the rules and the state as the event left them. Money is for a ledger to tell."""
    effects = [] if event.says_all else list(_effects(event, rules, state))
    is_new = (event.changes_fuel and not event.says_all) or _loses_a_tank(event, rules)
    if is_new and rules.counted(0):
        effects.append(f"Fuel left: {rules.reading(0, state.levels)}")
    return sentences(event.text, *effects)


def effects_of(event: Event, rules: FuelRules, state: State) -> str:
    """Tells what the event did to the ship, without the words that came with it."""
    return story_of(event.edit(text="", says_all=False), rules, state)
