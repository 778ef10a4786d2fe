"""This module has the panel that edits the selected slot, and adds rooms, weapons and craft."""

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
from shipyard.gui.ship.slot_shapes import one_off_fields, size_buttons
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

HasOptions = TypeVar("HasOptions", Slot, Weapon)
Volumes = frozenset[int]
Counted = TypeVar("Counted", Weapon, Stowed)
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
MenuItem = tuple[str, Callable[[], object]] | None


def doubts_of(entries: Iterable[Technology]) -> str:
    """Say, in sentences, which figures of these catalog entries the sources do not settle."""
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


def doubts_field(part: Part) -> FormField:
    """Return the remark that says which of an installed system's figures are in doubt."""
    doubts = [doubts_of(technologies(part)), SIZE_DOUBTS.get(part.size, "")]
    if part.sm == SM4 and part.frame.catalog.has_book_sm4 and not part.system.is_one_off:
        doubts.append("Only one source confirms most figures for SM+4.")
    return remark("doubts", " ".join(filter(None, doubts)))


def _is_in_use(entry: Technology, frame: Frame, volumes: Volumes) -> bool:
    """Return whether a catalog entry is in the ticked books, and allowed by the ship's setting."""
    return entry.is_in(volumes) and not frame.catalog.refusal(entry)


def _choices(
    entries: Iterable[Technology], part: Part, chosen: str, volumes: Volumes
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


def _option_label(option: Option, frame: Frame) -> str:
    if why := unavailable(option, frame) or unmet_need(option, frame):
        return f"{option.name} ({why})"
    if option.cost_mult != 1:
        return f"{option.name} (×{number(option.cost_mult)} cost)"
    return option.name


def _option_fields(
    form: Binding[HasOptions], target: Technology, frame: Frame, volumes: Volumes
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
    form: Binding[Slot], getter: Callable[[Slot], Counted], label: str, what: str
) -> FormField:
    """Return the field that counts one kind of weapon or craft, in which 0 removes it."""

    def edit(slot: Slot, many: int) -> Slot:
        return with_value(slot, getter, getter(slot).edit(count=many) if many else None)

    return form.count(lambda slot: getter(slot).count, label, f"0 removes the {what}", edit)


def system_fields(form: Binding[Slot], part: Part, volumes: Volumes) -> Iterator[FormField]:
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


def room_facts(room: Room, part: Part) -> str:
    """Say in one line how many a room sleeps, how much space it takes, and what it costs."""
    facts = []
    if room.sleeps:
        facts.append(f"sleeps {room.sleeps}")
    facts.append(f"{counted(part.space_of(room), 'cabin')} of space")
    if room.cost:
        facts.append(money(room.cost))
    return " · ".join(facts)


def room_fields(form: Binding[Slot], part: Part) -> Iterator[FormField]:
    for room, count in part.rooms:
        edit = form.does(partial(with_rooms, room=room))
        note = f"{room.name}: {room_facts(room, part)}\n0 removes the room"
        yield count_field(f"room:{room.id}", room.name, int(count), edit, note)


def _weapon_figures(armament: Armament, scale: Scale) -> str:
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
    form: Binding[Slot], part: Part, index: int, armament: Armament, scale: Scale, volumes: Volumes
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


def _mount_fields(form: Binding[Weapon], part: Part, volumes: Volumes) -> Iterator[FormField]:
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
    form: Binding[Weapon], part: Part, armament: Armament, volumes: Volumes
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


def craft_fields(form: Binding[Slot], index: int) -> Iterator[FormField]:
    name = form.model.craft[index].ship.name
    yield _how_many(form, lambda slot: slot.craft[index], name, "craft")
    yield form.check(lambda slot: slot.craft[index].crewed, "With a crew of its own")


class SlotPage(Panel):
    """This panel edits the system in the selected slot: its options, rooms, weapons and craft."""

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self.top = Form()
        self.form = Form()
        self.space = QProgressBar()
        self.space.setAccessibleName("Space used")
        self.space.setObjectName("space")
        self.overview = Overview(editor)
        self.overview.hide()
        gauge = row(self.space)
        gauge.setContentsMargins(6, 0, 6, 0)
        self.setLayout(column(self.top, gauge, self.form, None, self.overview, spacing=0))

    @property
    def part(self) -> Part | None:
        """This is the system that fills the current slot, or None if the slot is empty."""
        first_slot = span_of(self.editor.design, self.editor.current)[0]
        return self.editor.stats.installed.get(first_slot)

    def refresh(self) -> None:
        if self.editor.document is None:
            return
        part = self.part
        self.top.show_fields(self._summary(part))
        self._show_space(part)
        fields = list(self._fields(part)) if part else []
        fields += size_buttons(self.editor, part)
        self.form.show_fields(fields)

    def _summary(self, part: Part | None) -> Iterator[FormField]:
        """Yield the slot's title, its system's figures, and any problems with it."""
        editor = self.editor
        address = editor.current
        place = str(address)
        if len(editor.selection) > 1:
            place += f" and {len(editor.selection) - 1} more"
        if part is None:
            yield heading(f"{place}: empty", "title")
            yield remark("facts", ADVICE)
            return
        yield heading(f"{place}: {part.name}", "title")
        facts = details(part, editor.session.scale, self._fuel_in(part))
        yield remark("facts", ", ".join([money(part.cost.value), *facts]))
        problems = [problem.message for problem in editor.problems if problem.slot == address]
        yield remark("problems", " ".join(problems), Control.WARNING)

    def _fuel_in(self, part: Part) -> str:
        for tank, fuel in self.editor.stats.tanks:
            if tank is part:
                return fuel
        return ""

    def _show_space(self, part: Part | None) -> None:
        """Show how full of rooms or weapons the system is, or hide the bar if it holds neither."""
        if part and part.room_space:
            used = part.space_used
            room = part.room_space
            text = f"Space used: {number(used)} of {counted(room, 'cabin')}"
        elif part and part.counts and part.system.mounts > 1:
            used = part.filled * part.system.mounts
            room = Fraction(part.system.mounts)
            text = f"Mounts used: {number(used, 2)} of {number(room)}"
        else:
            self.space.hide()
            return
        self.space.show()
        self.space.setValue(int(min(100, used * 100 // room)))
        self.space.setFormat(text)

    def _fields(self, part: Part) -> Iterator[FormField]:
        editor = self.editor
        system = part.system
        volumes = editor.session.volumes
        form = Binding(part.slot, editor.change_slots)
        if system.is_one_off:
            yield from one_off_fields(form)
        if system.ddr:
            layers = editor.stats.armor(part.address.section)
            if len(layers) > 1:
                names = ", ".join(f"[{layer.address.mark}] {layer.system.name}" for layer in layers)
                yield remark("layers", f"Layers, outermost first: {names}")
        if part.room_space:
            yield from room_fields(form, part)
            yield self._menu_button("room", "Add a room…", self._room_items)
        if system.location == Location.STAGE:
            yield button_field(
                "stage", "Edit the upper stage", partial(editor.view, editor.stage + 1)
            )
        if system.mounts:
            for index, armament in enumerate(armaments(part)):
                yield from weapon_fields(form, part, index, armament, editor.session.scale, volumes)
        if has_room_for_a_weapon(part):
            yield self._menu_button("arm", "Add a weapon…", self._weapon_items)
        if part.hangar_tons:
            for index in range(len(part.slot.craft)):
                yield from craft_fields(form, index)
            yield self._menu_button("stow", "Add a craft…", self._craft_items)
        yield from system_fields(form, part, volumes)
        harms = [(None, "Working"), *named(Harm)]
        harm = choice_field("harm", "Condition", part.harm, harms, editor.harm)
        yield replace(harm, tip=HARM_TERMS)
        yield doubts_field(part)

    def _menu_button(
        self, key: str, text: str, list_items: Callable[[Part], Iterable[MenuItem]]
    ) -> FormField:
        """Return a button that drops down a menu of things to add to the selected system."""

        def drop_down() -> None:
            menu = popup(self)
            items = list_items(self.part) if self.part else ()
            for item in items:
                if item is None:
                    menu.addSeparator()
                else:
                    title, add = item
                    action(menu, unmarked(title), add)
            button = self.form.inputs[key]
            menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

        return button_field(key, text, drop_down)

    def _add(self, change: Callable[[Slot], Slot], text: str, key: str) -> None:
        """Add a room, weapon or craft, and focus its count so that it can be typed over."""
        try:
            self.editor.change_slots(change, text)
        except REFUSALS as error:
            self.editor.session.notice(f"That could not be added: {explain(error, placed=False)}")
        counter = self.form.inputs.get(key)
        if isinstance(counter, Counter):
            counter.setFocus()
            counter.selectAll()

    def _room_items(self, part: Part) -> Iterator[MenuItem]:
        fitted = {room.id: int(count) for room, count in part.rooms}
        for room in part.frame.catalog.room.values():
            if room.is_in(self.editor.session.volumes) and not unavailable(room, part.frame):
                one_more = partial(with_rooms, number=fitted.get(room.id, 0) + 1, room=room)
                add = partial(self._add, one_more, "Add a room", f"room:{room.id}")
                yield f"{room.name}\t{room_facts(room, part)}", add

    def _weapon_items(self, part: Part) -> Iterator[MenuItem]:
        catalog = part.frame.catalog
        key = f"weapons.{len(part.slot.weapons)}.count"
        for kind in catalog.weapon.values():
            if kind.is_in(self.editor.session.volumes) and not unavailable(kind, part.frame):
                arm = partial(armed, catalog=catalog, type_id=kind.id)
                fitted = armaments(Part(part.frame, part.address, arm(part.slot), fit=part.fit))[-1]
                facts = f"{fitted.size_text} · {self.editor.session.scale.damage(fitted.damage)}"
                yield f"{kind.name}\t{facts}", partial(self._add, arm, "Add a weapon", key)

    def _craft_items(self, part: Part) -> Iterator[MenuItem]:
        """Yield a menu item for each open ship and each example that the hangars could hold."""
        editor = self.editor
        documents = editor.session.workspace.all(Design)
        others = [document.value for document in documents if document is not editor.document]
        names = {ship.name for ship in (*others, editor.design)}
        examples = [ship for ship in _example_ships() if ship.name not in names]
        for ships in (others, examples):
            for ship in ships:
                tons = evaluate(ship).lwt.value
                if tons <= editor.stats.hangar_tons:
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
def _example_ships() -> list[Design]:
    return [open_ship(path) for path in sorted(EXAMPLES.glob("*.ship"))]
