"""This module has the dialog that lists the ships which changed with a saved design."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QListWidgetItem, QWidget

from shipyard.gui import theme
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.inputs import text_list
from shipyard.gui.widgets import button, column, label, tip
from shipyard.workspace.library.update_followers import ChangedShip


class ChangedShipsDialog(Dialog):
    """This dialog lists those ships, the broken ones first, and stays open while each is mended."""

    def __init__(
        self,
        parent: QWidget,
        file_name: str,
        ships: Sequence[ChangedShip],
        open_files: Callable[[list[Path]], None],
    ) -> None:
        super().__init__(parent, "Ships that changed", 36, 20)
        self.open_files = open_files
        self.ships = sorted(ships, key=lambda each: (not each.new_errors, each.name.casefold()))
        self.list = text_list()
        self.list.setAccessibleName("Ships that changed")
        colors = theme.colors()
        for ship in self.ships:
            icon = theme.icon("check", colors.good)
            if ship.new_errors:
                icon = theme.icon("circle-x", colors.error)
            text = "\n".join([" ".join(ship.name.split()), *ship.new_errors[:3]])
            QListWidgetItem(icon, text, self.list).setToolTip(tip(str(ship.path)))
        self.list.setCurrentRow(0)
        self.list.itemActivated.connect(self._open)
        self.open_button = button("Open the ship", self._open)
        about = label(f"These follow {file_name}, and now have its changes.", wrap=True)
        self.arrange(column(about, (self.list, 1), spacing=8), "", None, self.open_button)

    def _open(self) -> None:
        self.open_files([self.ships[self.list.currentRow()].path])
