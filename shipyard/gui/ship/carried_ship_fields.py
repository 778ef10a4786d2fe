"""This module makes the Slot form's fields for the ships that a ship carries: craft and stages."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from PySide6.QtWidgets import QWidget

from shipyard.files.read_ships import open_ship
from shipyard.form_fields import ControlKind, FormBinding, FormField, button_field, heading, remark
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.ship.ship_ties import ShipTies, UseDesign
from shipyard.gui.ship.slot_fields import AddMenuItem, MenuItem, craft_fields
from shipyard.paths import examples
from shipyard.ships.design import Design, Slot, StowedCraft
from shipyard.ships.family_edits import with_stowed
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.statistics import evaluate
from shipyard.stored_document import FileType
from shipyard.workspace.documents import Document

FROM_A_FILE = "From a ship file…"
# It takes a key, a label, and what lists the menu's items for the selected system.
MenuButton = Callable[[str, str, Callable[[InstalledSystem], Iterable[MenuItem]]], FormField]


@cache
def _example_ships() -> list[Design]:
    return [open_ship(path) for path in examples(FileType.SHIP.suffix)]


def _craft_remark(key: str, craft: StowedCraft, tons: str) -> FormField:
    """Say what each of some stowed craft weighs, and whether it follows its own design."""
    link = craft.follows
    if link and link.problem:
        text = f"{tons} each. This is its stored copy. {link.problem}"
        return remark(key, text, ControlKind.WARNING)
    if link and link.document:
        return remark(key, f"{tons} each. It changes with its design.")
    return remark(key, f"{tons} each. It is a copy, which follows no design.")


class CarriedShipFields:
    """This class lists a hangar's craft or an upper stage, and the designs that they can follow."""

    def __init__(
        self,
        panel: QWidget,
        editor: ShipEditor,
        menu_button: MenuButton,
        focus: Callable[[str], None],
    ) -> None:
        self.editor = editor
        self.ties = ShipTies(panel, editor)
        self._menu_button = menu_button
        self._focus = focus

    def _stowable(self, ship: Design) -> str:
        """Return a menu's text for a ship, or "" if the hangars could not hold it."""
        tons = evaluate(ship).lwt.value
        if tons > self.editor.stats.hangar_tons:
            return ""
        return f"{ship.name[:40]}\t{self.editor.session.scale.tons(tons)}"

    def _craft_items(self, part: InstalledSystem) -> Iterator[MenuItem]:
        """Yield a menu item for each open ship and each example that the hangars could hold."""
        key = f"craft.{len(part.slot.craft)}.count"

        def stow(ship: Document[Design]) -> None:
            self.ties.stow(ship)
            self._focus(key)

        def stow_a_copy(ship: Design) -> None:
            self.editor.change_slots(partial(with_stowed, ship=ship), "Add a craft")
            self._focus(key)

        yield from self._open_ship_items(stow, self._stowable)
        names = {each.value.name for each in self.editor.session.workspace.all(Design)}
        for ship in _example_ships():
            if ship.name not in names and (text := self._stowable(ship)):
                yield AddMenuItem(text, partial(stow_a_copy, ship))
        yield None
        yield AddMenuItem(FROM_A_FILE, partial(self.ties.ask_for_files, stow, "Add a craft", 100))

    def _open_ship_items(
        self, use: UseDesign, text_of: Callable[[Design], str]
    ) -> Iterator[MenuItem]:
        for ship in self.ties.open_ships():
            if text := text_of(ship.value):
                yield AddMenuItem(text, partial(self.ties.use, use, ship))
        yield None

    def _design_items(self, index: int, part: InstalledSystem) -> Iterator[MenuItem]:
        """Yield the designs that one kind of stowed craft could follow."""
        follow = partial(self.ties.craft_follows, part.address, index)
        yield from self._open_ship_items(follow, self._stowable)
        yield AddMenuItem(FROM_A_FILE, partial(self.ties.ask_for_files, follow, "Choose a design"))
        if part.slot.craft[index].follows:
            freeze = partial(self.ties.freeze_craft, part.address, index)
            yield AddMenuItem("None: keep the craft as it is now", freeze)

    def _stage_items(self, part: InstalledSystem) -> Iterator[MenuItem]:
        def text_of(ship: Design) -> str:
            return ship.name[:40] if ship.sm == part.sm - part.system.stage_sizes_down else ""

        use = self.ties.use_as_upper_stage
        yield from self._open_ship_items(use, text_of)
        yield AddMenuItem(FROM_A_FILE, partial(self.ties.ask_for_files, use, "Choose the stage"))

    def hangar_fields(self, form: FormBinding[Slot], part: InstalledSystem) -> Iterator[FormField]:
        for index, craft in enumerate(part.slot.craft):
            key = f"craft.{index}"
            tons = self.editor.session.scale.tons(evaluate(craft.ship).lwt.value)
            yield heading(craft.ship.name, f"{key}.title")
            yield _craft_remark(f"{key}.facts", craft, tons)
            yield from craft_fields(form, index)
            open_it = partial(self.ties.open_craft, part.address, index)
            yield button_field(f"{key}.open", "Open its design", open_it)
            items = partial(self._design_items, index)
            yield self._menu_button(f"{key}.follow", "Follow another design…", items)
        yield self._menu_button("stow", "Add a craft…", self._craft_items)

    def stage_fields(self) -> Iterator[FormField]:
        upper = self.editor.stats.design.upper_stage
        if upper and upper.based_on:
            text = f"The stage changes with its design, {upper.variant_of}."
            yield remark("upper:facts", upper.based_on.link.problem or text)
        yield self._menu_button("upper", "Use another ship as the stage…", self._stage_items)
