"""This module has a list widget with a check box on each line."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from shipyard.fields import Choice


class CheckList(QListWidget):
    """This list has a check box on each line, so that any number of choices can be ticked."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.ids: list[str] = []

    def offer(self, choices: Sequence[Choice[str]], ticked: Collection[str]) -> None:
        self.clear()
        self.ids = [key for key, _ in choices]
        for key, text in choices:
            item = QListWidgetItem(text, self)
            item.setCheckState(Qt.CheckState.Checked if key in ticked else Qt.CheckState.Unchecked)

    @property
    def ticked(self) -> list[str]:
        """These are the ids of the choices that are ticked, in the order of the list."""
        return [
            key
            for row, key in enumerate(self.ids)
            if self.item(row).checkState() == Qt.CheckState.Checked
        ]
