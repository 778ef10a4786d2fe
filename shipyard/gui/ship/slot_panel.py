"""This module has the panel that edits the selected slot, and adds rooms, weapons and craft."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar

from shipyard.base_model import REFUSALS, explain
from shipyard.form_fields import (
    ControlKind,
    FormBinding,
    FormField,
    button_field,
    choice_field,
    remark,
    title_with_doubts,
)
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import CountBox
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.ship.slot_fields import (
    AddMenuItem,
    MenuItem,
    one_off_fields,
    room_facts,
    room_fields,
    size_buttons,
    system_fields,
    weapon_fields,
)
from shipyard.gui.ship.summary_sentences import ShipOverview
from shipyard.gui.widgets import Panel, action, column, escape_ampersands, popup, row, tip
from shipyard.ships.catalog_doubts import doubts_about
from shipyard.ships.catalog_purposes import purpose_of
from shipyard.ships.catalog_search import has_room_for_a_weapon
from shipyard.ships.design import Slot
from shipyard.ships.enums import Harm, Location
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.item_restrictions import unavailable
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_contents_edits import armed, with_rooms
from shipyard.ships.slot_spans import span_of
from shipyard.ships.supplements_in_play import volumes_offered
from shipyard.ships.system_descriptions import details, terms_in
from shipyard.ships.weapons import armaments
from shipyard.units import counted, money, number

if TYPE_CHECKING:
    from shipyard.gui.ship.carried_ship_fields import CarriedShipFields

ADVICE = (
    "Type what you want here, such as engine or fuel, or drag a system from the catalog.\n\n"
    "Shift or Ctrl selects several slots. Drag a system onto another to swap them, with Ctrl to "
    "copy it, or off the ship to remove it."
)
HARM_TERMS = "This records damage taken in play. A damaged system stops working, but stays aboard."
NAME_TERMS = "The name is shown on the hull, and printed beside the system."
HARMS = [(None, "Working"), (Harm.DISABLED, "Disabled"), (Harm.DESTROYED, "Destroyed")]


class SlotPanel(Panel):
    """This panel edits the system in the selected slot: its options, rooms, weapons and craft."""

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self._naming: Address | None = None  # a slot whose name is shown while it is still blank
        self.top = Form()
        self.form = Form()
        self.space = QProgressBar()
        self.space.setAccessibleName("Space used")
        self.space.setObjectName("space")
        self.overview = ShipOverview(editor)
        self.overview.hide()
        gauge = row(self.space)
        gauge.setContentsMargins(6, 0, 6, 0)
        self.setLayout(column(self.top, gauge, self.form, None, self.overview, spacing=0))

    @cached_property
    def carried(self) -> "CarriedShipFields":
        from shipyard.gui.ship.carried_ship_fields import CarriedShipFields

        return CarriedShipFields(self, self.editor, self._menu_button, self._focus)

    @property
    def part(self) -> InstalledSystem | None:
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

    def _summary(self, part: InstalledSystem | None) -> Iterator[FormField]:
        """Yield the selected hull slot's title, numbers and problems, as form fields."""
        editor = self.editor
        address = editor.current
        place = str(address)
        if len(editor.selection) > 1:
            place += f" and {len(editor.selection) - 1} more"
        change = editor.change_in(address)
        if part is None:
            yield title_with_doubts("title", f"{place}: empty", "")
            yield remark("facts", f"{change}\n\n{ADVICE}".strip())
            return
        yield title_with_doubts("title", f"{place}: {part.name}", doubts_about(part))
        if not part.system.is_one_off:
            yield remark("purpose", purpose_of(part.system), ControlKind.PLAIN)
        facts = details(part, editor.session.scale, self._fuel_in(part))
        text = ", ".join([money(part.cost.value), *facts])
        yield replace(remark("facts", f"{text}\n{change}".strip()), tip=terms_in(text))
        problems = [problem.message for problem in editor.problems if problem.slot == address]
        problems = [message.removeprefix(f"{address}: ") for message in problems]
        yield remark("problems", " ".join(problems), ControlKind.WARNING)

    def _fuel_in(self, part: InstalledSystem) -> str:
        for tank, fuel in self.editor.stats.tanks:
            if tank is part:
                return fuel
        return ""

    def _show_space(self, part: InstalledSystem | None) -> None:
        """Show how full of rooms, weapons or craft the system is, or else hide the bar."""
        if part and part.room_space:
            used = part.space_used
            room = part.room_space
            text = f"Space used: {number(used)} of {counted(room, 'cabin')}"
        elif part and part.counts and part.system.mounts > 1:
            used = part.filled * part.system.mounts
            room = Fraction(part.system.mounts)
            text = f"Mounts used: {number(used, 2)} of {number(room)}"
        elif part and part.hangar_tons and self.editor.stats.hangar_tons:
            stats = self.editor.stats
            used = stats.stowed_tons
            room = stats.hangar_tons
            where = "Hangar" if room == part.hangar_tons else "All hangars"
            tons = self.editor.session.scale.tons
            text = f"{where}: {tons(used)} of {tons(room)} used"
        else:
            self.space.hide()
            return
        self.space.show()
        self.space.setValue(int(min(100, used * 100 // room)))
        self.space.setFormat(text)

    def _fields(self, part: InstalledSystem) -> Iterator[FormField]:
        editor = self.editor
        system = part.system
        volumes = volumes_offered(editor.design)
        form = FormBinding(part.slot, editor.change_slots)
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
            yield from self.carried.stage_fields()
        if system.mounts:
            for index, armament in enumerate(armaments(part)):
                yield from weapon_fields(form, part, index, armament, editor.session.scale, volumes)
        if has_room_for_a_weapon(part):
            yield self._menu_button("arm", "Add a weapon…", self._weapon_items)
        if part.hangar_tons:
            yield from self.carried.hangar_fields(form, part)
        yield from system_fields(form, part, volumes)
        harm = choice_field("harm", "Condition", part.harm, HARMS, editor.harm)
        yield replace(harm, tip=HARM_TERMS)
        if part.slot.name or part.slot.note or self._naming == editor.current:
            yield form.text(
                lambda slot: slot.name, "Its name", "such as Captain's garden", NAME_TERMS
            )
            yield form.text(lambda slot: slot.note, "Note", "printed on the GM's pages")
        else:
            yield button_field("label", "Give it a name or a note…", self._begin_naming)

    def _begin_naming(self) -> None:
        self._naming = self.editor.current
        self.refresh()
        self.form.inputs["name"].setFocus()

    def _menu_button(
        self, key: str, text: str, list_items: Callable[[InstalledSystem], Iterable[MenuItem]]
    ) -> FormField:
        """Return a button that drops down a menu of things to add to the selected system."""

        def drop_down() -> None:
            menu = popup(self)
            menu.setToolTipsVisible(True)
            items = list_items(self.part) if self.part else ()
            for item in items:
                if item is None:
                    menu.addSeparator()
                else:
                    added = action(menu, escape_ampersands(item.text), item.add)
                    added.setToolTip(tip(item.purpose))
            button = self.form.inputs[key]
            menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

        return button_field(key, text, drop_down)

    def _add(self, change: Callable[[Slot], Slot], text: str, key: str) -> None:
        """Add a room, weapon or craft, and focus its count so that it can be typed over."""
        try:
            self.editor.change_slots(change, text)
        except REFUSALS as error:
            self.editor.session.notice(f"That could not be added: {explain(error, placed=False)}")
        self._focus(key)

    def _focus(self, key: str) -> None:
        counter = self.form.inputs.get(key)
        if isinstance(counter, CountBox):
            counter.setFocus()
            counter.selectAll()

    def _room_items(self, part: InstalledSystem) -> Iterator[MenuItem]:
        fitted = {room.id: int(count) for room, count in part.rooms}
        volumes = volumes_offered(self.editor.design)
        for room in part.frame.catalog.room.values():
            if room.is_in(volumes) and not unavailable(room, part.frame):
                one_more = partial(with_rooms, number=fitted.get(room.id, 0) + 1, room=room)
                add = partial(self._add, one_more, "Add a room", f"room:{room.id}")
                yield AddMenuItem(f"{room.name}\t{room_facts(room, part)}", add, purpose_of(room))

    def _weapon_items(self, part: InstalledSystem) -> Iterator[MenuItem]:
        catalog = part.frame.catalog
        key = f"weapons.{len(part.slot.weapons)}.count"
        volumes = volumes_offered(self.editor.design)
        for kind in catalog.weapon.values():
            if kind.is_in(volumes) and not unavailable(kind, part.frame):
                arm = partial(armed, catalog=catalog, type_id=kind.id)
                fitted = armaments(
                    InstalledSystem(part.frame, part.address, arm(part.slot), fit=part.fit)
                )[-1]
                facts = f"{fitted.size_text} · {self.editor.session.scale.damage(fitted.damage)}"
                add = partial(self._add, arm, "Add a weapon", key)
                yield AddMenuItem(f"{kind.name}\t{facts}", add, purpose_of(kind))
