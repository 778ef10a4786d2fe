"""What the menus do, beyond opening and saving. Each loads its code when first wanted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from shipyard.gui import prompts
from shipyard.gui.dialogs.frame import Purpose
from shipyard.gui.widgets import finish_typing
from shipyard.ships.design import Damage, Design
from shipyard.ships.references import in_setting
from shipyard.workspace.documents import Document

if TYPE_CHECKING:
    from shipyard.gui.output import Output
    from shipyard.gui.window import Window


class Commands:
    def __init__(self, window: "Window") -> None:
        self.window, self.session = window, window.session

    @property
    def output(self) -> "Output":
        from shipyard.gui.output import Output

        finish_typing()
        return Output(self.window, self.session, self.window.file_commands)

    @property
    def ships(self) -> list[Document]:
        return [each for each in self.session.workspace.open if each.kind == "ship"]

    def new_ship(self) -> None:
        """In the setting that was last chosen."""
        setting = self.session.settings.get(self.session.preference("setting", "stellar_winds"))
        blank = Design(name="New ship", tl=10, sm=8)
        sizes = blank.edit(house_rules=setting).catalog.sizes
        self.session.add(
            in_setting(blank.edit(sm=8 if 8 in sizes else sizes[0]), setting), pristine=True
        )
        self.window.hull.setFocus()

    def new_voyage(self) -> Document:
        """For the ship in front, or else the one that the last voyage flew."""
        from shipyard.travel.voyage import Voyage

        session = self.session
        last = session.workspace.ship_of(session.voyage.value) if session.voyage else None
        ship = self.window.ship_editor.document or last or next(reversed(self.ships), None)
        self.window.reveal("Route")
        return session.add(Voyage(ship=ship.id if ship else ""), pristine=True)

    def new_map(self) -> None:
        from shipyard.maps.chart import Chart

        self.session.add(Chart(), pristine=True)

    def variant(self, design: Design) -> None:
        self.session.add(
            design.edit(
                name=f"{design.name[:900]} variant", variant_of=design.name, damage=Damage()
            )
        )

    def paste(self) -> None:
        if not self.window.ship_editor.paste_slot():
            self.paste_design()

    def paste_design(self) -> None:
        from shipyard.gui.dialogs.paste import PasteDialog

        PasteDialog(self.window, self.session, QApplication.clipboard().text()).open()

    def compare(self, designs: Sequence[Design] = ()) -> None:
        from shipyard.gui.dialogs.compare import CompareDialog

        designs = designs or [each.value for each in self.ships]
        if len(designs) < 2:
            prompts.tell(self.window, "Open two or more ships, or select them in the Library.")
        else:
            CompareDialog(self.window, designs).open()

    def design(self, purpose: Purpose = Purpose.NEW) -> None:
        from shipyard.gui.dialogs.design import DesignDialog

        finish_typing()
        voyage = self.session.voyage
        if purpose == Purpose.VOYAGE and not (voyage and voyage.value.leg):
            prompts.tell(self.window, "Plan a voyage first, and Shipyard designs a ship for it.")
        else:
            DesignDialog(self.window, self.window.ship_editor, purpose).open()

    def house_rules(self) -> None:
        from shipyard.gui.dialogs.house_rules import HouseRulesDialog

        HouseRulesDialog(
            self.window, self.window.file_commands, self.window.ship_editor.document
        ).open()

    def manual(self) -> None:
        from shipyard.gui.dialogs.manual import ManualDialog

        ManualDialog(self.window).show()

    def about(self) -> None:
        from shipyard.gui.dialogs.manual import about

        about(self.window)
