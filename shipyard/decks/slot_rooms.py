"""This module turns each of a ship's slots into the rooms that it needs.

The rules give a system's mass and never its room, so every size here is Shipyard's own.
"""

import random
from collections.abc import Iterator

from shipyard.decks.living_quarters import FEW_CABINS, SLEEPING, habitat_rooms, with_amenities
from shipyard.decks.plan import ParkedCraft, PlanRoom, RoomContents, RoomUse
from shipyard.decks.room_needs import DeckLevel, Placing, RoomNeed
from shipyard.ships.deck_choices import room_key
from shipyard.ships.design import Design
from shipyard.ships.drawn_as import DrawnAs, role_of
from shipyard.ships.enums import FRONT, REAR, SECTIONS, Category, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats

SLOTS = 20
DECK_FEET = 10
STATION_FLOOR = 4
SEAT_FLOOR = 1.5
COT_FLOOR = 4
LEAST_HOLD = 4  # the floor from which a person can get into a hold
LEAST_MACHINERY = 25  # and from which there is room to walk round a machine
CRAFT_LENGTH, CRAFT_WIDTH = 0.7, 0.28  # as shares of the hull table's length
MOST_CRAFT_DRAWN = 60  # of one design in one hangar
ARMOR = (DrawnAs.ARMOR, DrawnAs.ROCK)
NEAR_THE_BRIDGE = (DrawnAs.SENSORS, DrawnAs.JAMMER, DrawnAs.BATTERY)


def system_floor(stats: Stats) -> float:
    """Return the square yards that one system of a hull fills, with decks 10 feet apart."""
    catalog = stats.catalog
    cubic_feet = catalog.hull.tons.at(stats.design.sm) / SLOTS * catalog.tables.cubic_feet_per_ton
    return max(0.5, float(cubic_feet) / DECK_FEET / 9)


def share_of_slot(part: InstalledSystem) -> float:
    return 1 if part.size == SystemSize.LARGER else float(part.share)


def system_room(part: InstalledSystem, use: RoomUse, mark: str = "") -> PlanRoom:
    """Return a room that stands for a system. A mark tells it from the system's other rooms."""
    return PlanRoom(
        key=room_key(part.address.key, f"{part.system.id} {mark}"),
        name=" ".join(part.slot.name.split()) or part.name,
        kind=part.system.id,
        use=use,
        section=part.address.section,
        slot=part.address,
        machine=role_of(part),
        harm=part.harm,
    )


def as_parked(craft: Design, number: int = 1) -> ParkedCraft:
    """Return some craft of one design, with the floor that each covers in a hangar."""
    length = float(craft.catalog.hull.length_yd.at(craft.sm))
    return ParkedCraft(craft.name, number, length * CRAFT_LENGTH, length * CRAFT_WIDTH)


def parked_craft(part: InstalledSystem) -> tuple[ParkedCraft, ...]:
    """List the craft in a hangar, leaving out any that are too heavy for it."""
    parked = []
    spare_tons = part.hangar_tons
    for craft in part.slot.craft:
        tons = craft.ship.catalog.hull.tons.at(craft.ship.sm)
        if tons and (number := min(craft.count, spare_tons // tons)):
            spare_tons -= number * tons
            parked.append(as_parked(craft.ship, number))
    return tuple(parked)


def _hangar(part: InstalledSystem, floor: float) -> RoomNeed:
    craft = tuple(
        each._replace(number=min(each.number, MOST_CRAFT_DRAWN)) for each in parked_craft(part)
    )
    parked = sum(each.number * (each.length + 2) * (each.width + 2) for each in craft)
    room = system_room(part, RoomUse.HANGAR)._replace(
        enterable=floor >= LEAST_HOLD or bool(craft), contents=RoomContents(craft=craft)
    )
    return RoomNeed(
        room,
        max(floor, parked),
        DeckLevel.CARGO,
        stretches=True,
        least_length=max((each.length + 2 for each in craft), default=0),
        least_width=max((each.width + 2 for each in craft), default=0),
    )


def control_room(part: InstalledSystem, floor: float) -> RoomNeed:
    """Return a control room, which is a cockpit in a small craft and roomier in a large ship."""
    room = system_room(part, RoomUse.CONTROL)._replace(
        contents=RoomContents(stations=part.stations)
    )
    area = part.stations * STATION_FLOOR
    if floor >= LEAST_MACHINERY:
        area += area // 2 + STATION_FLOOR
    elif part.stations <= 2 and not part.slot.name.strip():
        room = room._replace(name="Cockpit")
    return RoomNeed(room, area, DeckLevel.COMMAND, least_length=2)


def _machinery(part: InstalledSystem, floor: float) -> RoomNeed:
    role = role_of(part)
    use, level, placing = RoomUse.MACHINERY, DeckLevel.MACHINERY, Placing.BESIDE
    contents = RoomContents()
    enterable = floor >= LEAST_MACHINERY and role != DrawnAs.STAGE
    if role in NEAR_THE_BRIDGE:
        level = DeckLevel.COMMAND
    if part.system.mounts:
        use = RoomUse.WEAPONS
        fitted = part.mounts_fitted if part.counts else 0
        contents = RoomContents(
            turrets=min(fitted, part.turrets), fixed_mounts=max(0, fitted - part.turrets)
        )
    elif part.system.engine_room:
        use, enterable = RoomUse.ENGINE_ROOM, floor >= LEAST_HOLD
    elif part.is_control_room:
        use = RoomUse.COMPUTERS
    elif role in (DrawnAs.ENGINE, DrawnAs.JET) and part.system.category != Category.FTL:
        use = RoomUse.ENGINE
        if part.address.section == REAR:
            placing = Placing.STERN
    if role == DrawnAs.STAGE:
        floor /= 4  # the stage itself has a plan of its own
    room = system_room(part, use)._replace(enterable=enterable, contents=contents)
    return RoomNeed(room, floor, level, stretches=True, placing=placing)


def rooms_for_people(part: InstalledSystem, floor: float) -> Iterator[RoomNeed]:
    """Yield the rooms of a system that are sized by who sleeps, sits or works in them."""
    if part.stations:
        yield control_room(part, floor)
    for room, count in part.rooms:
        yield from habitat_rooms(part, room, count)
    if part.seats or part.stretchers:
        seats, cots = int(part.seats), part.stretchers
        seating = system_room(part, RoomUse.SEATING, "seats")
        seating = seating._replace(contents=RoomContents(seats=seats, cots=cots))
        area = seats * SEAT_FLOOR + cots * COT_FLOOR
        yield RoomNeed(seating, area, DeckLevel.LIVING, least_length=2)


def rooms_by_mass(part: InstalledSystem, floor: float) -> Iterator[RoomNeed]:
    """Yield any garden, hangar, hold and tank of a system. Only a house-ruled one has two."""
    found = []
    if part.areas:
        found.append(RoomNeed(system_room(part, RoomUse.GARDEN), floor, DeckLevel.LIVING))
    if part.hangar_tons:
        found.append(_hangar(part, floor))
    if part.hold_tons:
        hold = system_room(part, RoomUse.HOLD)._replace(enterable=floor >= LEAST_HOLD)
        found.append(RoomNeed(hold, floor, DeckLevel.CARGO, stretches=True))
    if part.fuel_tons:
        tank = system_room(part, RoomUse.TANK)._replace(enterable=False)
        found.append(RoomNeed(tank, floor, DeckLevel.FUEL, stretches=True))
    yield from found[:1]
    for need in found[1:]:
        key = f"{need.room.key} {need.room.use.name.lower()}"
        yield need._replace(room=need.room._replace(key=key))


def rooms_of(part: InstalledSystem, floor: float, with_people: bool = True) -> list[RoomNeed]:
    """Return all the rooms of one system, given the floor of a whole slot. Armor has none."""
    floor *= share_of_slot(part)
    needs = list(rooms_for_people(part, floor)) if part.counts and with_people else []
    needs += rooms_by_mass(part, floor)
    if not needs and role_of(part) not in ARMOR:
        needs = [_machinery(part, floor)]
    if len(needs) == 1 and part.address.is_core and part.address.part is None:
        (need,) = needs
        stays_put = need.modules or need.room.use in (RoomUse.HANGAR, RoomUse.SEATING)
        if need.placing == Placing.BESIDE and not stays_put:
            return [need._replace(placing=Placing.CORE)]
    return needs


def empty_slot(address: Address, floor: float, name: str) -> RoomNeed:
    room = PlanRoom(room_key(address.key, "empty"), name, "empty", RoomUse.EMPTY)
    room = room._replace(section=address.section, slot=address, enterable=False)
    area = floor if address.part is None else floor / 3
    return RoomNeed(room, area, DeckLevel.FUEL, stretches=True)


def unfilled_slots(stats: Stats, floor: float) -> Iterator[RoomNeed]:
    """Yield a void for each slot that is empty, or whose system the catalog lacks."""
    for address, slot in stats.whole.slots(stats.stage):
        if slot.system and address not in stats.installed:
            yield empty_slot(address, floor, "Unknown System")
        elif not slot.system and not address.is_core:
            yield empty_slot(address, floor, "Empty Slot")


def in_order(needs: list[RoomNeed], layout: int) -> list[RoomNeed]:
    """Sort one section's rooms from fore to aft, by slot unless the GM asked for another layout."""

    def order(address: Address) -> float:
        if layout:
            return random.Random(f"{layout} {address.key}").uniform(1, 6)
        return (3.5 if address.is_core else address.number) + (address.part or 0) / 10

    orders = {slot: order(slot) for slot in {need.room.slot for need in needs} if slot}
    placed = [need._replace(order=orders[need.room.slot]) for need in needs if need.room.slot]
    placed.sort(key=lambda need: need.order)
    controls = (n for n, need in enumerate(placed) if need.room.use == RoomUse.CONTROL)
    bridge = next(controls, None)
    if bridge is not None and placed[bridge].room.section == FRONT:
        placed.insert(0, placed.pop(bridge)._replace(placing=Placing.NOSE, order=0))
    return placed


def rooms_of_stage(stats: Stats) -> list[RoomNeed]:
    """Return every room that one stage of a ship needs, from nose to tail."""
    floor = system_floor(stats)
    needs = [need for part in stats.installed.values() for need in rooms_of(part, floor)]
    needs += unfilled_slots(stats, floor)
    result: list[RoomNeed] = []
    for section in SECTIONS:
        own = [need for need in needs if need.room.section == section]
        own = in_order(own, stats.whole.decks.layout)
        cabins = sum(need.room.use in SLEEPING for need in own)
        has_galley = any(need.room.use == RoomUse.GALLEY for need in result)
        if cabins > FEW_CABINS or not has_galley:
            own = with_amenities(own, stats.stage, section)
        result += own
    return result
