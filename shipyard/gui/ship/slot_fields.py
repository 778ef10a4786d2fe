"""This module makes the form fields for a system's options, rooms, weapons, craft and size."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import TypeVar

from shipyard.base_model import words
from shipyard.form_fields import (
    Choice,
    FormBinding,
    FormField,
    button_field,
    check_field,
    count_field,
    heading,
    named,
    remark,
)
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.nested_field_access import with_value
from shipyard.ships import design_edits
from shipyard.ships.catalog import SM4
from shipyard.ships.catalog_items import HOUSE_RULE, Option, Room, Technology
from shipyard.ships.catalog_search import can_be_enlarged, can_be_halved
from shipyard.ships.design import Slot, StowedCraft, Weapon
from shipyard.ships.enums import Category, Location, Mount, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.item_restrictions import unavailable, unmet_need
from shipyard.ships.one_off_system import OneOffSystem
from shipyard.ships.slot_contents_edits import of_type, toggled, with_rooms
from shipyard.ships.slot_context import HullContext
from shipyard.ships.slot_spans import span_of
from shipyard.ships.supplements_in_play import volumes_offered
from shipyard.ships.system_descriptions import DisplayUnits, gunnery_facts
from shipyard.ships.weapons import Armament, technologies
from shipyard.units import counted, money, number, signed

HasOptions = TypeVar("HasOptions", Slot, Weapon)
Volumes = frozenset[int]
Counted = TypeVar("Counted", Weapon, StowedCraft)
DOUBTS = {
    "one-source": "only one source confirms",
    "unconfirmed": "no source confirms",
    "not-found": "no source gives",
    "house-rule": "a house rule sets",
}
SIZE_DOUBTS = {
    SystemSize.HALF: (
        "Half-size: only one source confirms it, and none its workspaces and power drawn."
    ),
    SystemSize.LARGER: (
        "Larger: its tripled thrust, tanks, Power Points and FTL are Shipyard's ruling."
    ),
}
WEAPON_TERMS = (
    "Damage is in six-sided dice; a number in brackets divides the target's armor. sAcc (space "
    "accuracy) is added to the gunner's skill. Range is a band, such as S (short) or L (long). RoF "
    "(rate of fire) is shots in a 20-second turn. One more shot hits for each Rcl (recoil) by "
    "which the roll succeeds."
)
ONE_OFF_EFFECTS = {
    "power_points": "Makes Power Points",
    "power_needed": "Needs Power Points",
    "workspaces": "Workspaces",
    "hnd": "Adds to Hnd",
    "ht": "Adds to HT",
    "ddr": "Armor dDR",
    "screen_ddr": "Screen dDR",
    "accel_g": "Thrust without fuel, G",
    "ftl": "FTL rating",
    "cargo_tons": "Cargo, tons",
    "cabins": "Cabins",
}


def doubts_of(entries: Iterable[Technology]) -> str:
    """Return sentences that say which numbers of these catalog entries are unconfirmed.

    Those are the numbers that the published sources leave in doubt.
    """
    doubted: dict[tuple[str, str], list[str]] = {}
    for entry in entries:
        for key, level in entry.doubts().items():
            doubted.setdefault((entry.name, level), []).append(words(key).lower() or "figures")
        if entry.not_found:
            doubted[entry.name, "not-found"] = list(entry.not_found)
    sentences = []
    for (name, doubt), figures in doubted.items():
        with_commas = ", ".join(dict.fromkeys(figures))
        with_and = " and ".join(with_commas.rsplit(", ", 1))
        sentences.append(f"{name}: {DOUBTS[doubt]} its {with_and}.")
    return " ".join(sentences)


def doubts_field(part: InstalledSystem) -> FormField:
    """Return the remark that says which of an installed system's figures are in doubt."""
    doubts = [doubts_of(technologies(part)), SIZE_DOUBTS.get(part.size, "")]
    if part.sm == SM4 and part.frame.catalog.has_book_sm4 and not part.system.is_one_off:
        doubts.append("Only one source confirms most figures for SM+4.")
    return remark("doubts", " ".join(filter(None, doubts)))


def _is_in_use(entry: Technology, frame: HullContext, volumes: Volumes) -> bool:
    """Return whether a catalog entry is in the GM's chosen books, and the house rules allow it."""
    return entry.is_in(volumes) and not frame.catalog.refusal(entry)


def _choices(
    entries: Iterable[Technology], part: InstalledSystem, chosen: str, volumes: Volumes
) -> list[Choice[str]]:
    """List the catalog entries for a drop-down, each with any reason that it is unavailable."""
    choices = []
    for entry in entries:
        if entry.id == chosen or _is_in_use(entry, part.frame, volumes):
            text = entry.name
            if why := unavailable(entry, part.frame):
                text += f" ({why})"
            choices.append((entry.id, text))
    return choices


def _option_label(option: Option, frame: HullContext) -> str:
    if why := unavailable(option, frame) or unmet_need(option, frame):
        return f"{option.name} ({why})"
    if option.cost_mult != 1:
        return f"{option.name} (×{number(option.cost_mult)} cost)"
    return option.name


def _option_fields(
    form: FormBinding[HasOptions], target: Technology, frame: HullContext, volumes: Volumes
) -> Iterator[FormField]:
    def switched(option: Option, held: HasOptions, on: bool) -> HasOptions:
        return held.edit(options=toggled(held.options, option, on, frame.catalog.option))

    for option in frame.catalog.option.values():
        chosen = option.id in form.model.options
        if chosen or (
            option.is_in(volumes) and option.suits(target) and not frame.catalog.refusal(option)
        ):
            text = _option_label(option, frame)
            edit = form.does(partial(switched, option))
            yield check_field(f"{form.prefix}option:{option.id}", text, chosen, edit, option.remark)


def _how_many(
    form: FormBinding[Slot], getter: Callable[[Slot], Counted], label: str, what: str
) -> FormField:
    """Return the field that counts one kind of weapon or craft, in which 0 removes it."""

    def edit(slot: Slot, many: int) -> Slot:
        return with_value(slot, getter, getter(slot).edit(count=many) if many else None)

    return form.count(lambda slot: getter(slot).count, label, f"0 removes the {what}", edit)


def system_fields(
    form: FormBinding[Slot], part: InstalledSystem, volumes: Volumes
) -> Iterator[FormField]:
    """Yield the fields for a system's own options, such as its fuel or its Power Points."""
    system = part.system
    catalog = part.frame.catalog
    yield from _option_fields(form, system, part.frame, volumes)
    if system.fuel_tons:
        fuels = _choices(catalog.fuel.values(), part, part.slot.fuel, volumes)
        yield form.choice(lambda slot: slot.fuel, "Fuel", [("", "What the engine burns"), *fuels])
    if part.hold_tons:
        yield form.check(
            lambda slot: slot.volatile, "Its cargo is volatile", "A hit may set it off"
        )
    if system.derated_cost:
        lower = ((n, f"{n} (de-rated)") for n in system.derated_cost if n < system.power_points)
        ratings = [(None, str(system.power_points)), *lower]
        rating = form.choice(lambda slot: slot.power_points, "Power Points", ratings)
        yield rating.blank_at(system.power_points)
    if part.is_control_room:
        usual = number(system.control_stations.at(part.sm))
        yield form.text(lambda slot: slot.stations, "Control stations", usual)
    if system.seats_per_stretcher:
        yield form.count(lambda slot: slot.stretchers, "Stretchers")
    if part.engine and part.engine is not system:
        systems = catalog.system.values()
        engines = [each for each in systems if each.category == Category.REACTIONLESS_ENGINE]
        choices = _choices(engines, part, part.engine.id, volumes)
        acts_as = form.choice(lambda slot: slot.engine, "Acts as", choices)
        yield replace(acts_as, value=part.engine.id)
    if system.priced_by_gm or part.slot.price is not None:
        yield form.text(lambda slot: slot.price, "Price, $")


def room_facts(room: Room, part: InstalledSystem) -> str:
    """Say in one line how many a room sleeps, how much space it takes, and what it costs."""
    facts = []
    if room.sleeps:
        facts.append(f"sleeps {room.sleeps}")
    facts.append(f"{counted(part.space_of(room), 'cabin')} of space")
    if room.cost:
        facts.append(money(room.cost))
    return " · ".join(facts)


def room_fields(form: FormBinding[Slot], part: InstalledSystem) -> Iterator[FormField]:
    for room, count in part.rooms:
        edit = form.does(partial(with_rooms, room=room))
        note = f"{room.name}: {room_facts(room, part)}\n0 removes the room"
        yield count_field(f"room:{room.id}", room.name, int(count), edit, note)


def _weapon_figures(armament: Armament, scale: DisplayUnits) -> str:
    figures = [
        scale.damage(armament.damage),
        f"sAcc {signed(armament.s_acc)}",
        f"range {armament.range}",
        f"RoF {number(armament.rof)}",
        f"Rcl {number(armament.rcl)}",
    ]
    if armament.shots is not None:
        shots = number(armament.shots) if armament.shots else "?"
        figures.append(f"{shots} shots each")
    figures += gunnery_facts(armament, scale)
    return ", ".join(figures)


def weapon_fields(
    form: FormBinding[Slot],
    part: InstalledSystem,
    index: int,
    armament: Armament,
    scale: DisplayUnits,
    volumes: Volumes,
) -> Iterator[FormField]:
    """Yield the heading, figures and fields for one of the weapons in a battery."""
    catalog = part.frame.catalog
    own = form.within(lambda slot: slot.weapons[index], armament.weapon)
    yield heading(armament.name, f"{own.prefix}title")
    figures = remark(f"{own.prefix}figures", _weapon_figures(armament, scale))
    yield replace(figures, tip=WEAPON_TERMS)
    types = _choices(catalog.weapon.values(), part, armament.weapon.type, volumes)
    retype = partial(of_type, catalog=catalog)
    yield own.choice(lambda weapon: weapon.type, "Type", types, edit=retype)
    yield _how_many(form, lambda slot: slot.weapons[index], "How many", "weapon")
    if part.system.location != Location.SPINAL:
        yield from _mount_fields(own, part, volumes)
    yield from _option_fields(own, armament.type, part.frame, volumes)
    if armament.shots is not None:
        yield from _ammunition_fields(own, part, armament, volumes)


def _mount_fields(
    form: FormBinding[Weapon], part: InstalledSystem, volumes: Volumes
) -> Iterator[FormField]:
    if form.model.battery or HOUSE_RULE in volumes:
        sizes = [("", "This battery's")]
        for system in part.frame.catalog.system.values():
            if system.mounts > 1 and system is not part.system:
                sizes.append((system.id, f"{system.name}'s (1/{system.mounts})"))
        mixing = "A common house rule: one battery holds mounts of several sizes"
        yield form.choice(lambda weapon: weapon.battery, "Size of mount", sizes, mixing)
    aiming = "A turret swivels. A fixed mount is aimed by turning the ship, and hits more often."
    yield form.choice(lambda weapon: weapon.mount, "Mount", named(Mount), aiming)


def _ammunition_fields(
    form: FormBinding[Weapon], part: InstalledSystem, armament: Armament, volumes: Volumes
) -> Iterator[FormField]:
    fitted = armament.weapon
    warheads = _choices(part.frame.catalog.warhead.values(), part, fitted.warhead, volumes)
    yield form.choice(lambda weapon: weapon.warhead, "Warhead", [("", "Conventional"), *warheads])
    source = "What one shot weighs, from your rulebook. It prices a load of ammunition."
    yield form.text(lambda weapon: weapon.tons_per_shot, "Tons a shot", tip=source)
    if not armament.shots or fitted.shots is not None:
        yield form.text(lambda weapon: weapon.shots, "Shots", "from your rulebook")
    if fitted.warhead:
        yield form.text(lambda weapon: weapon.warhead_price, "Warhead's price, $")


def craft_fields(form: FormBinding[Slot], index: int) -> Iterator[FormField]:
    name = form.model.craft[index].ship.name
    yield _how_many(form, lambda slot: slot.craft[index], name, "craft")
    yield form.check(lambda slot: slot.craft[index].crewed, "With a crew of its own")


def one_off_fields(form: FormBinding[Slot]) -> Iterator[FormField]:
    """Yield the fields for a system that the GM has made up: its name, cost and effects."""

    def changed(slot: Slot, change: Callable[[OneOffSystem], OneOffSystem]) -> Slot:
        return slot.edit(one_off=change(slot.one_off or OneOffSystem()))

    own = FormBinding(form.model.one_off or OneOffSystem(), form.does(changed), "one_off.")
    yield own.text(lambda system: system.name, "Its name", "such as Cloaking crystal")
    yield own.text(lambda system: system.cost, "Cost, $", "such as 2.5M").blank_at(0)
    yield own.text(lambda system: system.remark, "What it does", "for the stat block")
    yield from (
        own.text(attrgetter(key), text).blank_at(0) for key, text in ONE_OFF_EFFECTS.items()
    )


def size_buttons(editor: ShipEditor, part: InstalledSystem | None) -> Iterator[FormField]:
    """Yield the form buttons that resize the ship system in the selected hull slot.

    They divide the slot among two or three smaller systems, enlarge its system to fill three slots,
    or return an enlarged system to its usual size.
    """
    address = editor.current
    volumes = volumes_offered(editor.design)

    def resize(is_larger: bool) -> None:
        before = editor.design
        editor.replace_with(design_edits.enlarged(before, address, is_larger), [address], "It")

    if part and part.size == SystemSize.LARGER:
        yield button_field("ordinary", "Make it an ordinary system", partial(resize, False))
    elif address.part is None and len(span_of(editor.design, address)) == 1:
        yield button_field("divide", "Divide into three smaller systems", editor.divide)
        if can_be_halved(part, volumes):
            halve = partial(editor.divide, SystemSize.HALF)
            yield button_field("halve", "Divide into two half-size systems", halve)
        if part and can_be_enlarged(part, volumes):
            text = "Make it a larger system, in three slots"
            yield button_field("enlarge", text, partial(resize, True))
