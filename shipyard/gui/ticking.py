"""A list in which any number of things can be ticked."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from shipyard.fields import Choice


class Ticks(QListWidget):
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
        states = (self.item(row).checkState() for row in range(self.count()))
        return [k for k, on in zip(self.ids, states, strict=True) if on == Qt.CheckState.Checked]
