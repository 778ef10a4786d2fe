"""What the menus do, beyond opening and saving. Each loads its code when first wanted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QWidget

from shipyard.gui import prompts
from shipyard.gui.dialogs.frame import Purpose
from shipyard.gui.preferences import Preference
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.widgets import finish_typing
from shipyard.ships.design import Design
from shipyard.ships.edits import variant_of
from shipyard.ships.references import in_setting
from shipyard.stored import FileType

if TYPE_CHECKING:
    from shipyard.gui.output import Output


class Commands:
    def __init__(self, parent: QWidget, ship_editor: ShipEditor) -> None:
        self.parent, self.ship_editor, self.session = parent, ship_editor, ship_editor.session

    @property
    def output(self) -> "Output":
        from shipyard.gui.output import Output

        finish_typing()
        return Output(self.parent, self.session)

    def new_ship(self) -> None:
        """In the setting that was last chosen."""
        last = self.session.preferences.text(Preference.SETTING, "stellar_winds")
        setting, blank = self.session.settings.get(last), Design(name="New ship", tl=10, sm=8)
        sizes = blank.edit(house_rules=setting).catalog.sizes
        ship = in_setting(blank.edit(sm=8 if 8 in sizes else sizes[0]), setting)
        self.session.add(ship, pristine=True)

    def new_voyage(self) -> None:
        """For the ship last seen, and on the map in front. It opens in the page's route panel."""
        from shipyard.travel.voyage import Voyage

        session, voyage = self.session, Voyage()
        if ships := session.viewpoint.recent(FileType.SHIP):
            voyage = voyage.edit(ship=ships[0].link)
        if session.front and session.front.kind == FileType.MAP:
            voyage = voyage.edit(map=session.front.link)
        session.show_voyage(session.workspace.add(voyage, pristine=True))

    def new_map(self) -> None:
        from shipyard.maps.chart import Chart

        self.session.add(Chart(), pristine=True)

    def variant(self, design: Design) -> None:
        self.session.add(variant_of(design))

    def paste(self) -> None:
        if not self.ship_editor.paste_slot():
            self.paste_design()

    def paste_design(self) -> None:
        from shipyard.gui.dialogs.paste import PasteDialog

        PasteDialog(self.parent, self.session, QApplication.clipboard().text()).open()

    def compare(self, designs: Sequence[Design] = ()) -> None:
        from shipyard.gui.dialogs.compare import CompareDialog

        designs = designs or [each.value for each in self.session.workspace.all(Design)]
        if len(designs) < 2:
            prompts.tell(self.parent, "Open two or more ships, or select them in the Library.")
        else:
            CompareDialog(self.parent, designs).open()

    def design(self, purpose: Purpose = Purpose.NEW) -> None:
        from shipyard.gui.dialogs.design import DesignDialog

        finish_typing()
        voyage = self.session.voyage
        if purpose == Purpose.VOYAGE and not (voyage and voyage.value.leg):
            prompts.tell(self.parent, "Plan a voyage first, and Shipyard designs a ship for it.")
        else:
            DesignDialog(self.parent, self.ship_editor, purpose).open()

    def house_rules(self) -> None:
        from shipyard.gui.dialogs.house_rules import HouseRulesDialog

        self.session.load_house_rules()  # a file may have been edited by hand
        HouseRulesDialog(self.parent, self.session, self.ship_editor.document).open()

    def manual(self) -> None:
        from shipyard.gui.dialogs.manual import ManualDialog

        ManualDialog(self.parent).show()

    def about(self) -> None:
        from shipyard.gui.dialogs.manual import about

        about(self.parent)
