"""The selected system's options, rooms, weapons and craft."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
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
from shipyard.gui.inputs import Counter
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.ship.offers import has_room_for_a_weapon
from shipyard.gui.ship.overview import Overview
from shipyard.gui.ship.slot_shapes import of_one_off, size_buttons
from shipyard.gui.widgets import Panel, action, column, popup, row, unmarked
from shipyard.keys import with_value
from shipyard.model import REFUSALS, explain, words
from shipyard.paths import EXAMPLES
from shipyard.ships.catalog import SM4
from shipyard.ships.describe import Scale, details, gunnery_facts
from shipyard.ships.design import Design, Slot, Stowed, Weapon
from shipyard.ships.entries import HOUSE_RULE, Option, Room, Technology
from shipyard.ships.fit import unavailable, unmet_need
from shipyard.ships.fitting import armed, of_type, toggled, with_rooms, with_stowed
from shipyard.ships.kinds import Category, Harm, Location, Mount, Size
from shipyard.ships.parts import Frame, Part
from shipyard.ships.shapes import span_of
from shipyard.ships.statistics import evaluate
from shipyard.ships.weapons import Armament, armaments, technologies
from shipyard.units import counted, money, number, signed

Fitted = TypeVar("Fitted", Slot, Weapon)
Volumes = frozenset[int]
Held = TypeVar("Held", Weapon, Stowed)
DOUBTS = {
    "one-source": "only one source confirms",
    "unconfirmed": "no source confirms",
    "not-found": "no source gives",
    "house-rule": "a house rule sets",
}
SIZE_DOUBTS = {
    Size.HALF: "Half-size: only one source confirms it, and none its workspaces and power drawn.",
    Size.LARGER: "Larger: its tripled thrust, tanks, Power Points and FTL are Shipyard's ruling.",
}
ADVICE = (
    "Type part of a system's name, or drag one from the catalog.\n\nShift or Ctrl selects several "
    "slots. Drag a card to swap it, with Ctrl to copy it, or off the ship to remove it."
)
WEAPON_TERMS = (
    "Damage is in six-sided dice; a number in brackets divides the target's armor. sAcc (space "
    "accuracy) is added to the gunner's skill. Range is a band, such as S (short) or L (long). RoF "
    "(rate of fire) is shots in a 20-second turn. One more shot hits for each Rcl (recoil) by "
    "which the roll succeeds."
)
HARM_TERMS = "Damage taken in play. A disabled or destroyed system does not work; the design stays."
# What a menu offers: its text, and what choosing it does. None is a dividing line.
Offered = tuple[str, Callable[[], object]] | None


def doubts_of(entries: Iterable[Technology]) -> str:
    doubted: dict[tuple[str, str], dict[str, None]] = {}
    for entry in entries:
        for key, level in entry.doubts().items():
            doubted.setdefault((entry.name, level), {})[words(key).lower() or "figures"] = None
        if entry.not_found:
            doubted[entry.name, "not-found"] = dict.fromkeys(entry.not_found)
    return " ".join(
        f"{name}: {DOUBTS[level]} its {' and '.join(', '.join(figures).rsplit(', ', 1))}."
        for (name, level), figures in doubted.items()
    )


def _choices(
    entries: Iterable[Technology], part: Part, chosen: str, volumes: Volumes
) -> list[Choice[str]]:
    offered = (
        e
        for e in entries
        if e.id == chosen or (e.is_in(volumes) and not part.frame.catalog.refusal(e))
    )
    return [
        (e.id, f"{e.name} ({why})" if (why := unavailable(e, part.frame)) else e.name)
        for e in offered
    ]


def _options(
    form: Binding[Fitted], target: Technology, frame: Frame, volumes: Volumes
) -> Iterator[FormField]:
    def switched(option: Option, held: Fitted, on: bool) -> Fitted:
        return held.edit(options=toggled(held.options, option, on, frame.catalog.option))

    for option in frame.catalog.option.values():
        chosen = option.id in form.model.options
        if chosen or (
            option.is_in(volumes) and option.suits(target) and not frame.catalog.refusal(option)
        ):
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


def _of_system(form: Binding[Slot], part: Part, volumes: Volumes) -> Iterator[FormField]:
    system, slot, catalog = part.system, part.slot, part.frame.catalog
    yield from _options(form, system, part.frame, volumes)
    if system.fuel_tons:
        fuels = [
            ("", "What the engine burns"),
            *_choices(catalog.fuel.values(), part, slot.fuel, volumes),
        ]
        yield form.choice(lambda slot: slot.fuel, "Fuel", fuels)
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
        engines = (s for s in catalog.system.values() if s.category == Category.REACTIONLESS_ENGINE)
        choices = _choices(engines, part, part.engine.id, volumes)
        yield replace(form.choice(lambda s: s.engine, "Acts as", choices), value=part.engine.id)
    if system.priced_by_gm or slot.price is not None:
        yield form.text(lambda slot: slot.price, "Price, $")


def _room_facts(room: Room, part: Part) -> str:
    facts = (
        f"sleeps {room.sleeps}" if room.sleeps else "",
        f"{counted(part.space_of(room), 'cabin')} of space",
        money(room.cost) if room.cost else "",
    )
    return " · ".join(filter(None, facts))


def _of_rooms(form: Binding[Slot], part: Part) -> Iterator[FormField]:
    for room, count in part.rooms:
        edit = form.does(partial(with_rooms, room=room))
        note = f"{room.name}: {_room_facts(room, part)}\n0 removes the room"
        yield count_field(f"room:{room.id}", room.name, int(count), edit, note)


def _of_weapon(
    form: Binding[Slot], part: Part, index: int, armament: Armament, scale: Scale, volumes: Volumes
) -> Iterator[FormField]:
    catalog, weapon, shots = part.frame.catalog, armament.weapon, armament.shots
    own = form.within(lambda slot: slot.weapons[index], weapon)
    yield heading(armament.name, f"{own.prefix}title")
    figures = f"{scale.damage(armament.damage)}, sAcc {signed(armament.s_acc)}"
    figures += f", range {armament.range}, RoF {number(armament.rof)}, Rcl {number(armament.rcl)}"
    figures += "" if shots is None else f", {number(shots) if shots else '?'} shots each"
    figures = ", ".join([figures, *gunnery_facts(armament, scale)])
    yield replace(remark(f"{own.prefix}figures", figures), tip=WEAPON_TERMS)
    types = _choices(catalog.weapon.values(), part, weapon.type, volumes)
    yield own.choice(lambda w: w.type, "Type", types, edit=partial(of_type, catalog=catalog))
    yield _how_many(form, lambda s: s.weapons[index], "How many", "weapon")
    if part.system.location != Location.SPINAL and (weapon.battery or HOUSE_RULE in volumes):
        others = (s for s in catalog.system.values() if s.mounts > 1 and s is not part.system)
        sizes = [("", "This battery's"), *((s.id, f"{s.name}'s (1/{s.mounts})") for s in others)]
        mixing = "A common house rule: one battery holds mounts of several sizes"
        yield own.choice(lambda weapon: weapon.battery, "Size of mount", sizes, mixing)
    if part.system.location != Location.SPINAL:
        aiming = (
            "A turret swivels. A fixed mount is aimed by turning the ship, and hits more often."
        )
        yield own.choice(lambda weapon: weapon.mount, "Mount", named(Mount), aiming)
    yield from _options(own, armament.type, part.frame, volumes)
    if shots is not None:
        warheads = [
            ("", "Conventional"),
            *_choices(catalog.warhead.values(), part, weapon.warhead, volumes),
        ]
        yield own.choice(lambda weapon: weapon.warhead, "Warhead", warheads)
        source = "What one shot weighs, from your rulebook. It prices a load of ammunition."
        yield own.text(lambda weapon: weapon.tons_per_shot, "Tons a shot", tip=source)
        if not shots or weapon.shots is not None:
            yield own.text(lambda weapon: weapon.shots, "Shots", "from your rulebook")
        if weapon.warhead:
            yield own.text(lambda weapon: weapon.warhead_price, "Warhead's price, $")


def _of_craft(form: Binding[Slot], index: int) -> Iterator[FormField]:
    name = form.model.craft[index].ship.name
    yield _how_many(form, lambda slot: slot.craft[index], name, "craft")
    yield form.check(lambda slot: slot.craft[index].crewed, "With a crew of its own")


class SlotPage(Panel):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self.top, self.form, self.space = Form(), Form(), QProgressBar()
        self.space.setAccessibleName("Space used")
        self.space.setObjectName("space")
        self.overview = Overview(editor)
        self.overview.hide()
        gauge = row(self.space)
        gauge.setContentsMargins(6, 0, 6, 0)
        self.setLayout(column(self.top, gauge, self.form, None, self.overview, spacing=0))

    @property
    def part(self) -> Part | None:
        return self.editor.stats.installed.get(span_of(self.editor.design, self.editor.current)[0])

    def refresh(self) -> None:
        editor = self.editor
        if editor.document is None:
            return
        part, address = self.part, editor.current
        others = f" and {len(editor.selection) - 1} more" if len(editor.selection) > 1 else ""
        title, facts = f"{address}{others}: {part.name if part else 'empty'}", ADVICE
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
        self._show_space(part)
        fields = list(self._fields(part)) if part else []
        self.form.show_fields([*fields, *size_buttons(editor, part)])

    def _show_space(self, part: Part | None) -> None:
        used, room, text = Fraction(0), Fraction(0), ""
        if part and part.room_space:
            used, room = part.space_used, part.room_space
            text = f"Space used: {number(used)} of {counted(room, 'cabin')}"
        elif part and part.counts and part.system.mounts > 1:
            used, room = part.filled * part.system.mounts, Fraction(part.system.mounts)
            text = f"Mounts used: {number(used, 2)} of {number(room)}"
        self.space.setVisible(bool(room))
        if room:
            self.space.setValue(int(min(100, used * 100 // room)))
            self.space.setFormat(text)

    def _fields(self, part: Part) -> Iterator[FormField]:
        editor, system = self.editor, part.system
        form, volumes = Binding(part.slot, editor.change_slots), editor.session.volumes
        if system.is_one_off:
            yield from of_one_off(form)
        if system.ddr and len(layers := editor.stats.armor(part.address.section)) > 1:
            names = ", ".join(f"[{each.address.mark}] {each.system.name}" for each in layers)
            yield remark("layers", f"Layers, outermost first: {names}")
        if part.room_space:
            yield from _of_rooms(form, part)
            yield self._menu_button("room", "Add a room…", self._rooms)
        if system.location == Location.STAGE:
            yield button_field(
                "stage", "Edit the upper stage", partial(editor.view, editor.stage + 1)
            )
        for index, armament in enumerate(armaments(part) if system.mounts else ()):
            yield from _of_weapon(form, part, index, armament, editor.session.scale, volumes)
        if has_room_for_a_weapon(part):
            yield self._menu_button("arm", "Add a weapon…", self._weapons)
        if part.hangar_tons:
            for index in range(len(part.slot.craft)):
                yield from _of_craft(form, index)
            yield self._menu_button("stow", "Add a craft…", self._craft)
        yield from _of_system(form, part, volumes)
        harms = [(None, "Working"), *named(Harm)]
        harm = choice_field("harm", "Condition", part.harm, harms, editor.harm)
        yield replace(harm, tip=HARM_TERMS)
        doubts = [doubts_of(technologies(part)), SIZE_DOUBTS.get(part.size, "")]
        is_sm4 = part.sm == SM4 and part.frame.catalog.has_book_sm4 and not system.is_one_off
        doubts.append("Only one source confirms most figures for SM+4." * is_sm4)
        yield remark("doubts", " ".join(filter(None, doubts)))

    def _menu_button(
        self, key: str, text: str, offers: Callable[[Part], Iterable[Offered]]
    ) -> FormField:
        def drop_down() -> None:
            menu, button = popup(self), self.form.inputs[key]
            for offer in offers(self.part) if self.part else ():
                if offer:
                    action(menu, unmarked(offer[0]), offer[1])
                else:
                    menu.addSeparator()
            menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

        return button_field(key, text, drop_down)

    def _add(self, change: Callable[[Slot], Slot], text: str, key: str) -> None:
        """The new thing's number then has the focus, ready to be typed over."""
        try:
            self.editor.change_slots(change, text)
        except REFUSALS as error:
            self.editor.session.notice(f"That could not be added: {explain(error, placed=False)}")
        if isinstance(counter := self.form.inputs.get(key), Counter):
            counter.setFocus()
            counter.selectAll()

    def _rooms(self, part: Part) -> Iterator[Offered]:
        fitted = {room.id: int(count) for room, count in part.rooms}
        for room in part.frame.catalog.room.values():
            if room.is_in(self.editor.session.volumes) and not unavailable(room, part.frame):
                one_more = partial(with_rooms, number=fitted.get(room.id, 0) + 1, room=room)
                add = partial(self._add, one_more, "Add a room", f"room:{room.id}")
                yield f"{room.name}\t{_room_facts(room, part)}", add

    def _weapons(self, part: Part) -> Iterator[Offered]:
        catalog, key = part.frame.catalog, f"weapons.{len(part.slot.weapons)}.count"
        for kind in catalog.weapon.values():
            if kind.is_in(self.editor.session.volumes) and not unavailable(kind, part.frame):
                arm = partial(armed, catalog=catalog, type_id=kind.id)
                fitted = armaments(Part(part.frame, part.address, arm(part.slot), fit=part.fit))[-1]
                facts = f"{fitted.size_text} · {self.editor.session.scale.damage(fitted.damage)}"
                yield f"{kind.name}\t{facts}", partial(self._add, arm, "Add a weapon", key)

    def _craft(self, part: Part) -> Iterator[Offered]:
        """The open ships and the examples that the hangars could hold."""
        editor = self.editor
        others = [d.value for d in editor.session.workspace.all(Design) if d is not editor.document]
        names = {ship.name for ship in (*others, editor.design)}
        for ships in (others, [ship for ship in _examples() if ship.name not in names]):
            for ship in ships:
                if (tons := evaluate(ship).lwt.value) <= editor.stats.hangar_tons:
                    text = f"{ship.name[:40]}\t{editor.session.scale.tons(tons)}"
                    yield text, partial(self._stow, part, [ship])
            yield None
        yield "From a ship file…", partial(self._stow_from_files, part)

    def _stow(self, part: Part, ships: list[Design]) -> None:
        key = f"craft.{len(part.slot.craft)}.count"
        self._add(partial(with_stowed, ships=ships), "Add a craft", key)

    def _stow_from_files(self, part: Part) -> None:
        folder = self.editor.session.preferences.folder
        paths = prompts.files_to_open(self, "Add a craft", folder, "Ships (*.ship)")
        try:
            self._stow(part, [open_ship(path) for path in paths])
        except InputError as error:
            self.editor.session.notice(str(error))


@cache
def _examples() -> list[Design]:
    return [open_ship(path) for path in sorted(EXAMPLES.glob("*.ship"))]
