"""This module makes the form fields for a system's options, rooms, weapons, craft and size."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple, TypeVar

from shipyard.form_fields import (
    Choice,
    FormBinding,
    FormField,
    button_field,
    check_field,
    count_field,
    heading,
    remark,
)
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.nested_field_access import with_value
from shipyard.ships import design_edits
from shipyard.ships.catalog_items import HOUSE_RULE, Option, Room, Technology
from shipyard.ships.catalog_purposes import purpose_of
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
from shipyard.ships.weapons import Armament
from shipyard.units import counted, money, number, signed

HasOptions = TypeVar("HasOptions", Slot, Weapon)
Volumes = frozenset[int]
Counted = TypeVar("Counted", Weapon, StowedCraft)
WEAPON_TERMS = (
    "Damage is in six-sided dice; a number in brackets divides the target's armor. sAcc (space "
    "accuracy) is added to the gunner's skill. Range is a band, such as S (short) or L (long). RoF "
    "(rate of fire) is shots in a 20-second turn. One more shot hits for each Rcl (recoil) by "
    "which the roll succeeds."
)
MOUNTS = [(Mount.TURRET, "Turret"), (Mount.FIXED, "Fixed mount")]
# The label and the tooltip of each effect that a custom system can have.
ONE_OFF_EFFECTS = {
    "power_points": ("Power Points made", "Each Power Point runs one system that needs power."),
    "power_needed": ("Power Points needed", "It works only while a power plant gives it these."),
    "workspaces": ("Technicians", "How many of the crew work in it, one to each workspace."),
    "hnd": (
        "Bonus to Handling",
        "Handling (Hnd) is added to the pilot's rolls. It may be negative.",
    ),
    "ht": ("Bonus to Health", "The ship rolls Health (HT) to survive damage. It may be negative."),
    "ddr": ("Armor, dDR", "The damage that it stops in this section. 1 dDR is DR 10."),
    "screen_ddr": ("Force screen, dDR", "The damage that it stops anywhere. 1 dDR is DR 10."),
    "accel_g": ("Thrust without fuel, G", "1G is the pull of Earth's gravity."),
    "ftl": ("FTL rating", "How good it is as a faster-than-light drive. One stardrive gives 1."),
    "cargo_tons": ("Cargo, tons", "How much freight it holds."),
    "cabins": ("Cabins", "Each cabin sleeps two people."),
}


class AddMenuItem(NamedTuple):
    """This is one thing that a menu offers to add to a system, with the edit that adds it."""

    text: str
    add: Callable[[], object]
    purpose: str = ""


MenuItem = AddMenuItem | None  # None is a dividing line


class BlankChoice(NamedTuple):
    """This is the first choice in a drop-down of catalog entries, which stands for none of them."""

    text: str
    tip: str


USUAL_FUEL = BlankChoice("What the engine burns", "The fuel follows the ship's main engine.")
USUAL_WARHEAD = BlankChoice("Conventional", "An ordinary shell, which hits harder at high speed.")


def _is_in_use(entry: Technology, frame: HullContext, volumes: Volumes) -> bool:
    """Return whether a catalog entry is in the GM's chosen books, and the house rules allow it."""
    return entry.is_in(volumes) and not frame.catalog.refusal(entry)


def _entry_field(
    form: FormBinding[HasOptions],
    getter: Callable[[HasOptions], str],
    label: str,
    entries: Iterable[Technology],
    part: InstalledSystem,
    volumes: Volumes,
    blank: BlankChoice | None = None,
    edit: Callable[[HasOptions, str], HasOptions] | None = None,
) -> FormField:
    """Return a drop-down of catalog entries, each with its purpose and any reason against it."""
    choices: list[Choice[str]] = []
    tips = []
    if blank:
        choices.append(("", blank.text))
        tips.append(blank.tip)
    for entry in entries:
        if entry.id == getter(form.model) or _is_in_use(entry, part.frame, volumes):
            text = entry.name
            if why := unavailable(entry, part.frame):
                text += f" ({why})"
            choices.append((entry.id, text))
            tips.append(purpose_of(entry))
    return form.choice(getter, label, choices, edit=edit).explaining(tips)


def _option_label(option: Option, frame: HullContext) -> str:
    if why := unavailable(option, frame) or unmet_need(option, frame):
        return f"{option.name} ({why})"
    if option.cost_mult != 1:
        return f"{option.name} (price ×{number(option.cost_mult)})"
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
            key = f"{form.prefix}option:{option.id}"
            yield check_field(key, text, chosen, edit, purpose_of(option))
            if chosen:
                yield remark(f"{key}:purpose", purpose_of(option))


def _how_many(
    form: FormBinding[Slot], getter: Callable[[Slot], Counted], label: str, what: str
) -> FormField:
    """Return the field that counts one kind of weapon or craft, in which 0 removes it."""

    def edit(slot: Slot, many: int) -> Slot:
        return with_value(slot, getter, getter(slot).edit(count=many) if many else None)

    return form.count(lambda slot: getter(slot).count, label, f"Type 0 to remove the {what}.", edit)


def system_fields(
    form: FormBinding[Slot], part: InstalledSystem, volumes: Volumes
) -> Iterator[FormField]:
    """Yield the fields for a system's own options, such as its fuel or its Power Points."""
    system = part.system
    catalog = part.frame.catalog
    yield from _option_fields(form, system, part.frame, volumes)
    if system.fuel_tons:
        fuels = catalog.fuel.values()
        yield _entry_field(form, lambda slot: slot.fuel, "Fuel", fuels, part, volumes, USUAL_FUEL)
        if fuel := catalog.fuel.get(part.slot.fuel):
            yield remark("fuel:purpose", purpose_of(fuel))
    if part.hold_tons:
        risk = "A volatile cargo, such as munitions, may blow up the ship if this hold is hit."
        yield form.check(lambda slot: slot.volatile, "Its cargo can explode", risk)
    if system.derated_cost:
        lower = (
            (n, f"{number(system.derated_power.get(n, n))} (de-rated)")
            for n in system.derated_cost
            if n < system.power_points
        )
        ratings = [(None, str(system.power_points)), *lower]
        terms = "Each Power Point runs one system that needs power. A de-rated plant costs less."
        rating = form.choice(lambda slot: slot.power_points, "Power Points", ratings, terms)
        yield rating.blank_at(system.power_points)
    if part.is_control_room:
        usual = number(system.control_stations.at(part.sm))
        terms = "Each station seats one of the bridge crew. A room with fewer costs less."
        yield form.text(lambda slot: slot.stations, "Control stations", usual, terms)
    if system.seats_per_stretcher:
        terms = f"Each takes the place of {counted(system.seats_per_stretcher, 'seat')}."
        yield form.count(lambda slot: slot.stretchers, "Stretchers", terms)
    if part.engine and part.engine is not system:
        systems = catalog.system.values()
        engines = [each for each in systems if each.category == Category.REACTIONLESS_ENGINE]
        shown = replace(form, model=part.slot.edit(engine=part.engine.id))
        yield _entry_field(shown, lambda slot: slot.engine, "Also flies as", engines, part, volumes)
    if system.priced_by_gm or part.slot.price is not None:
        yield form.text(lambda slot: slot.price, "Price, $", "such as 2.5M")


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
        note = f"{purpose_of(room)}\n{room_facts(room, part)}\nType 0 to remove the room."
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
        known = f"{counted(armament.shots, 'shot')} each"
        figures.append(known if armament.shots else "shots not known")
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
    types = catalog.weapon.values()
    retype = partial(of_type, catalog=catalog)
    yield _entry_field(own, lambda weapon: weapon.type, "Type", types, part, volumes, edit=retype)
    yield remark(f"{own.prefix}purpose", purpose_of(armament.type))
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
        sizes = [("", "Usual for this battery")]
        for system in part.frame.catalog.system.values():
            if system.mounts > 1 and system is not part.system:
                sizes.append((system.id, f"As in a {system.name} (1/{system.mounts} of the slot)"))
        mixing = "A common house rule: one battery holds mounts of several sizes."
        yield form.choice(lambda weapon: weapon.battery, "Size of mount", sizes, mixing)
    aiming = "A turret swivels. A fixed mount is aimed by turning the ship, and hits more often."
    yield form.choice(lambda weapon: weapon.mount, "Mount", MOUNTS, aiming)


def _ammunition_fields(
    form: FormBinding[Weapon], part: InstalledSystem, armament: Armament, volumes: Volumes
) -> Iterator[FormField]:
    fitted = armament.weapon
    warheads = part.frame.catalog.warhead
    yield _entry_field(
        form,
        lambda weapon: weapon.warhead,
        "Warhead",
        warheads.values(),
        part,
        volumes,
        USUAL_WARHEAD,
    )
    if warhead := warheads.get(fitted.warhead):
        yield remark(f"{form.prefix}warhead:purpose", purpose_of(warhead))
    source = "What one shot weighs, from your rulebook. It prices a load of ammunition."
    yield form.text(
        lambda weapon: weapon.tons_per_shot, "Tons per shot", "from your rulebook", source
    )
    if not armament.shots or fitted.shots is not None:
        yield form.text(lambda weapon: weapon.shots, "Shots per weapon", "from your rulebook")
    if fitted.warhead:
        yield form.text(lambda weapon: weapon.warhead_price, "Price per warhead, $", "such as 50K")


def craft_fields(form: FormBinding[Slot], index: int) -> Iterator[FormField]:
    yield _how_many(form, lambda slot: slot.craft[index], "How many", "craft")
    effect = "Its crew is then counted in this ship's. Untick it for a lifeboat or a drone."
    yield form.check(lambda slot: slot.craft[index].crewed, "It has a crew of its own", effect)


def one_off_fields(form: FormBinding[Slot]) -> Iterator[FormField]:
    """Yield the fields for a system that the GM has made up: its name, cost and effects."""

    def changed(slot: Slot, change: Callable[[OneOffSystem], OneOffSystem]) -> Slot:
        return slot.edit(one_off=change(slot.one_off or OneOffSystem()))

    own = FormBinding(form.model.one_off or OneOffSystem(), form.does(changed), "one_off.")
    yield own.text(lambda system: system.name, "Its name", "such as Cloaking crystal")
    yield own.text(lambda system: system.cost, "Price, $", "such as 2.5M").blank_at(0)
    yield own.text(lambda system: system.remark, "What it does", "for the stat block")
    for key, (label, terms) in ONE_OFF_EFFECTS.items():
        yield own.text(attrgetter(key), label, tip=terms).blank_at(0)


def size_buttons(editor: ShipEditor, part: InstalledSystem | None) -> Iterator[FormField]:
    """Yield the form buttons that resize the ship system in the selected hull slot.

    They divide the slot among two or three smaller systems, enlarge its system to fill three slots,
    or return an enlarged system to its usual size.
    """
    address = editor.current
    volumes = volumes_offered(editor.design)

    def resize(is_larger: bool) -> None:
        before = editor.design
        editor.replace_with(
            design_edits.enlarged(before, address, is_larger), [address], "The larger system"
        )

    if part and part.size == SystemSize.LARGER:
        yield button_field("ordinary", "Shrink it back to one slot", partial(resize, False))
    elif address.part is None and len(span_of(editor.design, address)) == 1:
        divide = button_field("divide", "Divide into three smaller systems", editor.divide)
        yield replace(
            divide, tip="The slot then holds three systems made for a hull one size down."
        )
        if can_be_halved(part, volumes):
            edit = partial(editor.divide, SystemSize.HALF)
            halve = button_field("halve", "Divide into two half-size systems", edit)
            yield replace(halve, tip="Each has half the price and half the capacity.")
        if part and can_be_enlarged(part, volumes):
            text = "Make it a larger system, in three slots"
            enlarge = button_field("enlarge", text, partial(resize, True))
            yield replace(enlarge, tip="It becomes the system of a hull one size up.")
