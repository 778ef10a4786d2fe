"""This module has the line above a variant's hull, which names its class and lists its changes."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame

from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.ship.ship_ties import ShipTies
from shipyard.gui.widgets import (
    OneLineLabel,
    action,
    escape_ampersands,
    menu_tool,
    row,
    tip,
    tool,
)
from shipyard.reports.variant_changes import changes_of
from shipyard.ships import variants
from shipyard.ships.design import Design
from shipyard.ships.variants import NAME, Differences


class ClassBar(QFrame):
    """The ClassBar opens a variant's class, puts changes back, and ties or unties the ship."""

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.editor = editor
        self.ties = ties = ShipTies(self, editor)
        self.text = OneLineLabel()
        self.tie = tool("spline", "", ties.tie_to_named_class, "Tie it to that class")
        self.find_file = tool("search", "", ties.find_class, "Find its file…")
        self.open = tool("rocket", "", ties.open_class, "Open the class")
        self.put_back, self.changes = menu_tool("undo-2", "", "Put back")
        self.untie = tool("copy", "", ties.untie, "Stop following")
        self.decline = tool("x", "Leave it a ship of its own", ties.untie)
        for widget, text in (
            (self.tie, "Every figure stays as it is, and the rest then follows the class."),
            (self.find_file, "Choose the file that now holds the class."),
            (self.open, "A change to the class reaches every slot that this ship has not changed."),
            (self.put_back, "List what differs from the class, and give any of it up."),
            (self.untie, "Make it a ship of its own, with every figure as it is now."),
        ):
            widget.setToolTip(tip(text))
            widget.setAccessibleName(widget.text())
        buttons = (self.tie, self.find_file, self.open, self.put_back, self.untie, self.decline)
        layout = row((self.text, 1), *buttons, spacing=2)
        layout.setContentsMargins(8, 0, 2, 0)
        self.setLayout(layout)
        self.changes.aboutToShow.connect(self._list_changes)

    def _sentence(self, ship: Design) -> str:
        name = " ".join(ship.variant_of.split())[:60]
        if ship.based_on is None:
            return f"It was copied from {name}, and does not follow it."
        link = ship.based_on.link
        if link.problem:
            cause = link.problem.removeprefix(f"{Path(link.file).parent}{os.sep}")
            return f"Using its copy of {name}. {cause}"
        if link.document:
            return f"Variant of {name}"
        return f"Variant of {name}, which has no file of its own"

    def refresh(self) -> None:
        ship = self.editor.stats.design
        tie = ship.based_on
        sentence = self._sentence(ship)
        if sentence == self.text.text():
            return
        self.text.setText(sentence)
        for offer in (self.tie, self.decline):
            offer.setVisible(tie is None)
        self.find_file.setVisible(bool(tie and not tie.link.document))
        for command in (self.open, self.put_back, self.untie):
            command.setVisible(bool(tie))

    def _put_back(self, changes: Differences) -> None:
        def back(ship: Design) -> Design:
            if changes.slots and not changes.keys:
                ship = variants.slots_put_back(ship, changes.slots)
            return variants.put_back(ship, changes)

        self.editor.change_stage(back, "Put back")

    def _list_changes(self) -> None:
        menu = self.changes
        menu.clear()
        ship = self.editor.stats.design
        for change in changes_of(ship):
            action(menu, escape_ampersands(change.text), partial(self._put_back, change.covers))
        if menu.isEmpty():
            action(menu, "Nothing differs from the class", menu.close).setEnabled(False)
        else:
            everything = variants.differences(ship).minus(Differences(keys=frozenset([NAME])))
            menu.addSeparator()
            action(menu, "Everything", partial(self._put_back, everything))
