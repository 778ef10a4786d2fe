"""The selected system's options, rooms, weapons and craft."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QProgressBar

from shipyard.errors import InputError
from shipyard.fields import (
    Binding,
    Choice,
    Control,
    FormField,
    button_field,
    check_field,
    choice_field,
    count_field,
    heading,
    named,
    remark,
)
from shipyard.files.ships import open_ship
from shipyard.gui import prompts
from shipyard.gui.forms import Form
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.widgets import Panel, column
from shipyard.keys import with_value
from shipyard.model import words
from shipyard.ships.describe import Scale, details, gunnery_facts
from shipyard.ships.design import Slot, Stowed, Weapon
from shipyard.ships.edits import span_of
from shipyard.ships.entries import Option, Technology
from shipyard.ships.fit import unavailable, unmet_need
from shipyard.ships.fitting import armed, of_type, toggled, with_rooms, with_stowed
from shipyard.ships.kinds import Category, Harm, Location, Mount
from shipyard.ships.parts import Frame, Part
from shipyard.ships.weapons import Armament, armaments
from shipyard.units import counted, money, number, signed

Fitted = TypeVar("Fitted", Slot, Weapon)
Held = TypeVar("Held", Weapon, Stowed)
DOUBTS = {
    "one-source": "only one source confirms",
    "unconfirmed": "no source confirms",
    "house-rule": "a house rule sets",
}
ADVICE = (
    "Type part of a system's name, or drag one from the catalog.\n\nShift or Ctrl selects several "
    "slots. Drag a card to swap it, with Ctrl to copy it, or off the ship to remove it."
)


def doubts_of(entries: Iterable[Technology]) -> str:
    found = [
        f"{entry.name}: {DOUBTS[level]} its {words(key).lower() or 'figures'}."
        for entry in entries
        for key, level in entry.doubts().items()
    ]
    return " ".join(dict.fromkeys(found))


def _choices(entries: Iterable[Technology], part: Part, chosen: str) -> list[Choice[str]]:
    offered = (e for e in entries if e.id == chosen or not part.frame.catalog.refusal(e))
    return [
        (e.id, f"{e.name} ({why})" if (why := unavailable(e, part.frame)) else e.name)
        for e in offered
    ]


def _options(form: Binding[Fitted], target: Technology, frame: Frame) -> Iterator[FormField]:
    def switched(option: Option, held: Fitted, on: bool) -> Fitted:
        return held.edit(options=toggled(held.options, option, on, frame.catalog.option))

    for option in frame.catalog.option.values():
        chosen = option.id in form.model.options
        if chosen or (option.suits(target) and not frame.catalog.refusal(option)):
            price = f"×{number(option.cost_mult)} cost" if option.cost_mult != 1 else ""
            why = unavailable(option, frame) or unmet_need(option, frame) or price
            text = f"{option.name} ({why})" if why else option.name
            edit = form.does(partial(switched, option))
            yield check_field(f"{form.prefix}option:{option.id}", text, chosen, edit, option.remark)


def _how_many(
    form: Binding[Slot], getter: Callable[[Slot], Held], label: str, what: str
) -> FormField:
    """Of one kind of weapon or craft."""

    def edit(slot: Slot, many: int) -> Slot:
        return with_value(slot, getter, getter(slot).edit(count=many) if many else None)

    return form.count(lambda slot: getter(slot).count, label, f"0 removes the {what}", edit)


def _of_system(form: Binding[Slot], part: Part) -> Iterator[FormField]:
    system, slot, catalog = part.system, part.slot, part.frame.catalog
    yield from _options(form, system, part.frame)
    if system.fuel_tons:
        fuels = [("", "What the engine burns"), *_choices(catalog.fuel.values(), part, slot.fuel)]
        yield form.choice(lambda slot: slot.fuel, "Fuel", fuels)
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
        engines = (s for s in catalog.system.values() if s.category == Category.REACTIONLESS_ENGINE)
        choices = _choices(engines, part, part.engine.id)
        yield replace(form.choice(lambda s: s.engine, "Acts as", choices), value=part.engine.id)
    if system.priced_by_gm or slot.price is not None:
        yield form.text(lambda slot: slot.price, "Price, $")
    counts = {room.id: count for room, count in part.rooms}
    for room in catalog.room.values() if part.room_space else ():
        if room.id in counts or not unavailable(room, part.frame):
            space = counted(part.space_of(room), "cabin")
            note = f"{room.name}: {space} of space, {money(room.cost)}"
            edit = form.does(partial(with_rooms, room=room))
            yield count_field(f"room:{room.id}", room.name, int(counts.get(room.id, 0)), edit, note)


def _of_weapon(
    form: Binding[Slot], part: Part, index: int, armament: Armament, scale: Scale
) -> Iterator[FormField]:
    catalog, weapon, shots = part.frame.catalog, armament.weapon, armament.shots
    own = form.within(lambda slot: slot.weapons[index], weapon)
    yield heading(armament.name, f"{own.prefix}title")
    figures = f"{scale.damage(armament.damage)}, sAcc {signed(armament.s_acc)}"
    figures += f", range {armament.range}, RoF {number(armament.rof)}, Rcl {number(armament.rcl)}"
    figures += "" if shots is None else f", {number(shots)} shots each"
    yield remark(f"{own.prefix}figures", ", ".join([figures, *gunnery_facts(armament, scale)]))
    types = _choices(catalog.weapon.values(), part, weapon.type)
    yield own.choice(lambda w: w.type, "Type", types, edit=partial(of_type, catalog=catalog))
    yield _how_many(form, lambda s: s.weapons[index], f"Mounts, of {part.system.mounts}", "weapon")
    if part.system.location != Location.SPINAL:
        yield own.choice(lambda weapon: weapon.mount, "Mount", named(Mount))
    yield from _options(own, armament.type, part.frame)
    if shots is not None:
        warheads = [("", "Conventional"), *_choices(catalog.warhead.values(), part, weapon.warhead)]
        yield own.choice(lambda weapon: weapon.warhead, "Warhead", warheads)
        source = "From the book. It prices a load of ammunition."
        yield own.text(lambda weapon: weapon.tons_per_shot, "Tons a shot", tip=source)
        if weapon.warhead:
            yield own.text(lambda weapon: weapon.warhead_price, "Warhead, $")


def _of_craft(form: Binding[Slot], index: int) -> Iterator[FormField]:
    name = form.model.craft[index].ship.name
    yield _how_many(form, lambda slot: slot.craft[index], name, "craft")
    yield form.check(lambda slot: slot.craft[index].crewed, "With a crew of its own")


class SlotPage(Panel):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self.top, self.form, self.space = Form(), Form(), QProgressBar()
        self.space.setAccessibleName("Habitat space used")
        self.setLayout(column(self.top, self.space, self.form, None, spacing=0))

    @property
    def part(self) -> Part | None:
        return self.editor.stats.installed.get(span_of(self.editor.design, self.editor.current)[0])

    def refresh(self) -> None:
        editor = self.editor
        if editor.document is None:
            return
        part, address = self.part, editor.current
        others = f" and {len(editor.selection) - 1} more" if len(editor.selection) > 1 else ""
        title, facts = f"{address}{others}: {part.system.name if part else 'empty'}", ADVICE
        if part:
            fuel = next((fuel for tank, fuel in editor.stats.tanks if tank is part), "")
            facts = ", ".join([money(part.cost.value), *details(part, editor.session.scale, fuel)])
        problems = " ".join(p.message for p in editor.problems if part and p.slot == address)
        self.top.show_fields(
            [
                heading(title, "title"),
                remark("facts", facts),
                remark("problems", problems, Control.WARNING),
            ]
        )
        self.space.setVisible(bool(part and part.room_space))
        if part and part.room_space:
            self.space.setValue(int(min(100, part.space_used * 100 // part.room_space)))
            self.space.setFormat(
                f"{number(part.space_used)} of {counted(part.room_space, 'cabin')} used"
            )
        fields = list(self._fields(part)) if part else []
        if address.part is None and len(span_of(editor.design, address)) == 1:
            fields.append(
                button_field("divide", "Divide into three smaller systems", editor.divide)
            )
        self.form.show_fields(fields)

    def _fields(self, part: Part) -> Iterator[FormField]:
        editor, system = self.editor, part.system
        form = Binding(part.slot, editor.change_slots)
        if system.ddr and len(layers := editor.stats.armor(part.address.section)) > 1:
            names = ", ".join(f"[{each.address.mark}] {each.system.name}" for each in layers)
            yield remark("layers", f"Layers, outermost first: {names}")
        yield from _of_system(form, part)
        if system.location == Location.STAGE:
            yield button_field(
                "stage", "Edit the upper stage", partial(editor.view, editor.stage + 1)
            )
        for index, armament in enumerate(armaments(part) if system.mounts else ()):
            yield from _of_weapon(form, part, index, armament, editor.session.scale)
        if part.mounts_fitted < system.mounts:
            arm = partial(editor.change_slots, lambda slot: armed(slot, part.frame))
            yield button_field("arm", "Fit a weapon", arm)
        if part.hangar_tons:
            for index in range(len(part.slot.craft)):
                yield from _of_craft(form, index)
            yield button_field("stow", "Stow a craft from a ship file…", self._stow)
        harms = [(None, "Working"), *named(Harm)]
        yield choice_field("harm", "In play", part.harm, harms, editor.harm)
        yield remark("doubts", doubts_of(editor.stats.technologies(part)))

    def _stow(self) -> None:
        folder = self.editor.session.preferences.folder
        paths = prompts.files_to_open(self, "Stow a craft", folder, "Ships (*.ship)")
        try:
            ships = [open_ship(path) for path in paths]
        except InputError as error:
            raise ValueError(str(error)) from None
        self.editor.change_slots(lambda slot: with_stowed(slot, ships), "Stow a craft")
