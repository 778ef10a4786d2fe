"""This module defines events: whatever the GM says has happened to a ship, under way or in port."""

from collections.abc import Iterator
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from shipyard.base_model import FrozenMap, Ids, Model, Name, Spelled, Text
from shipyard.ships.design import Damage, Design, SlotKey
from shipyard.ships.enums import Harm
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.travel.enums import TankKind
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel_tanks_of_craft import FuelOrder, FuelRules
from shipyard.travel.navigation.roll_results import condition_name
from shipyard.travel.state import Tank, VoyageState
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


class SystemStatus(StrEnum):
    """A ship's system, such as a drive, is working, disabled or destroyed after an event."""

    WORKING = auto()
    DISABLED = auto()
    DESTROYED = auto()


def _sides(typed: object) -> object:
    """Turn a die size typed as 'd8' into '8', for a die that stands for the fuel left."""
    return typed.strip().lower().removeprefix("d") if isinstance(typed, str) else typed


class FuelChange(Model):
    """A FuelChange takes on fuel, loses it, or sets a tank to the level that the GM names."""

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
    """A DamageChange is damage that a ship takes, or repairs that it is given."""

    dhp_lost: Annotated[int, whole(-MOST_DHP, MOST_DHP)] = 0  # mended, if negative
    systems: FrozenMap[SlotKey, Annotated[SystemStatus, Spelled]] = Field(default_factory=FrozenMap)
    worn: FrozenMap[SlotKey, Count] = Field(
        default_factory=FrozenMap
    )  # each layer's dDR lost, in all
    wrecked: bool | None = None
    says_all: bool = False  # its text is a fight's, which tells the damage and the enemy's figures
    cures: Ids = ()

    @property
    def changes_damage(self) -> bool:
        return bool(self.dhp_lost or self.systems or self.worn) or self.wrecked is not None


class Event(FuelChange, DamageChange):
    """An Event is anything that the GM adds to a voyage's log between its legs."""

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
        """This is the event's text for the GM's eyes only: a fight's full account, or else ""."""
        return self.text if self.says_all else ""

    @property
    def rescues(self) -> bool:
        """This is true if the event may free a stranded ship, by giving it fuel or moving it."""
        return self.takes_on_fuel or bool(self.set_fuel or self.place)


def damaged(ship: Design | None, event: DamageChange) -> Design | None:
    """Return the ship with an event's damage or repairs applied."""
    if ship is None or not event.changes_damage:
        return ship
    before = ship.damage
    systems = before.systems
    for slot, repair in event.systems.items():
        systems = systems.put(slot, None if repair == SystemStatus.WORKING else Harm(repair))
    dhp_lost = min(max(0, before.dhp_lost + event.dhp_lost), MOST_DHP)
    layers = {**before.worn, **event.worn}
    worn = FrozenMap((slot, lost) for slot, lost in layers.items() if lost)
    wrecked = before.wrecked if event.wrecked is None else event.wrecked
    return ship.edit(damage=Damage(dhp_lost=dhp_lost, systems=systems, worn=worn, wrecked=wrecked))


def damage_between(before: Damage, after: Damage) -> Event:
    """Return the event that turns one state of damage into another."""
    changed = {
        place: SystemStatus(after.systems.get(place, SystemStatus.WORKING))
        for place in (*before.systems, *after.systems)
        if before.systems.get(place) != after.systems.get(place)
    }
    worn = {
        place: after.worn.get(place, 0)
        for place in (*before.worn, *after.worn)
        if before.worn.get(place) != after.worn.get(place)
    }
    return Event(
        dhp_lost=after.dhp_lost - before.dhp_lost,
        systems=FrozenMap(changed),
        worn=FrozenMap(worn),
        wrecked=None if after.wrecked == before.wrecked else after.wrecked,
    )


def _tank_after(tank: Tank, rules: FuelRules, number: int, event: Event) -> Tank:
    rule = rules.tanks[number]
    is_picked = number == rules.picked(0, event.tank)
    if event.hours > 0 or event.takes_on_fuel:
        tank = rule.rested(tank)
    if is_picked and event.set_fuel is not None:
        main = rule.usable(min(event.set_fuel, rule.capacity))
        if main:
            tank = tank._replace(fuel=main + rule.reserve)
        else:
            tank = tank._replace(fuel=min(tank.fuel, rule.reserve))
    if event.takes_on_fuel and number in rules.filled(0, event):
        return rule.refuelled(tank, None if event.refuel else event.add_fuel)
    if is_picked and event.add_fuel < 0:
        return rule.drained(tank, -event.add_fuel).tank
    return tank


def state_after(state: VoyageState, rules: FuelRules, event: Event) -> VoyageState:
    """Apply an event to the ship's tanks and conditions.

    A wait or a refuelling counts as a stop.
    """
    for number in rules.counted(0):
        state = state.with_tank(number, _tank_after(state.tanks[number], rules, number, event))
    of_carried = frozenset(
        (craft, key) for craft, key in state.of_carried if key not in event.cures
    )
    return state._replace(conditions=state.conditions - set(event.cures), of_carried=of_carried)


def typed_fuel(fuel: Fraction, rule: FuelRule) -> str:
    """Return as text an amount of fuel that the GM typed, with its unit.

    Where a shrinking die stands for the fuel, the amount is in steps of die size.
    """
    return counted(fuel, "step") if rule.rolls_dice else rule.amount(fuel)


def filling_text(rules: FuelRules, craft: int, order: FuelOrder) -> str:
    """Say which of a craft's tanks a refuelling fills."""
    tanks = rules.filled(craft, order)
    if not tanks:
        return "Takes on nothing that it can burn"
    if len(tanks) > 1:
        return "Fills both tanks"
    if not rules.has_two(craft):
        return "Fills the tank"
    return "Fills the rocket's tanks" if rules.is_second(tanks[0]) else "Fills the jump tank"


def _parts_of(rules: FuelRules) -> dict[Address, InstalledSystem]:
    stats = rules[0].craft.stats
    parts: dict[Address, InstalledSystem] = {}
    if stats:
        for stage in stats.stages():
            parts.update(stage.installed)
    return parts


def _damage_effects(event: Event, rules: FuelRules) -> Iterator[str]:
    if event.dhp_lost > 0:
        yield f"Loses {event.dhp_lost:,} dHP"
    elif event.dhp_lost < 0:
        yield f"Mends {-event.dhp_lost:,} dHP"
    parts = _parts_of(rules)
    for place, repair in event.systems.items():
        address = Address.read(place)
        name = str(address)
        if address in parts:
            name += f" {parts[address].full_name}"
        yield f"{name} is repaired" if repair == SystemStatus.WORKING else f"{name} is {repair}"
    for place, lost in event.worn.items():
        if lost:
            yield f"The armor at {place} has lost {lost:,} dDR"
        else:
            yield f"The armor at {place} is made good"
    if event.wrecked is not None:
        yield "Is destroyed" if event.wrecked else "Is salvaged"


def _effects(event: Event, rules: FuelRules) -> Iterator[str]:
    """Yield a sentence for each thing that an event does to the ship."""
    rule = rules.tanks[rules.picked(0, event.tank) or 0]
    if event.hours > 0:
        yield f"Waits {duration(float(event.hours))}"
    elif event.hours < 0:
        yield f"The date is put back {duration(-float(event.hours))}"
    if event.place:
        yield f"Is at {event.place}"
    if event.refuel:
        yield filling_text(rules, 0, event)
    elif event.add_fuel > 0:
        yield f"Takes on {typed_fuel(event.add_fuel, rule)} of fuel"
    elif event.add_fuel < 0:
        yield f"Loses {typed_fuel(-event.add_fuel, rule)} of fuel"
    yield from _damage_effects(event, rules)
    for key in event.cures:
        yield f"{condition_name(key)} ends"


def _loses_a_tank(event: Event, rules: FuelRules) -> bool:
    parts = _parts_of(rules)
    lost = (
        Address.read(place) for place, now in event.systems.items() if now == SystemStatus.DESTROYED
    )
    return any(address in parts and parts[address].system.fuel_tons for address in lost)


def sentences(*parts: str) -> str:
    """Join the parts that are not blank into one text, adding any missing full stops."""
    said = (part.strip() for part in parts)
    return " ".join(each if each[-1] in ".!?…" else f"{each}." for each in said if each)


def story_of(event: Event, rules: FuelRules, state: VoyageState) -> str:
    """Describe an event: the GM's text, then its effects, but not its money, which a ledger tells.

    `rules` and `state` are as the event left them.
    """
    effects = [] if event.says_all else list(_effects(event, rules))
    is_new = (event.changes_fuel and not event.says_all) or _loses_a_tank(event, rules)
    if is_new and rules.counted(0):
        effects.append(f"Fuel left: {rules.reading(0, state.levels)}")
    return sentences(event.text, *effects)


def effects_of(event: Event, rules: FuelRules, state: VoyageState) -> str:
    """Describe what an event did to the ship, without the text that came with it."""
    return story_of(event.edit(text="", says_all=False), rules, state)
