"""What every page of the window has: areas that keys go to, and panes that keep their sizes."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from shipyard.gui.session import Session

PANES = "panes"  # a group in the preferences


class Area(Enum):
    MAIN = auto()
    DETAILS = auto()
    LEGS = auto()
    SEARCH = auto()


class Page(QWidget):
    @property
    def hides_secrets(self) -> bool:
        """Says whether the page is in a state that the GM may turn towards the players."""
        return False

    @property
    def shows_its_voyage(self) -> bool:
        """Says whether a campaign's page is turned to one of its voyages."""
        return False

    def area(self, area: Area) -> QWidget | None:
        """The widget that takes the focus there, brought into view. None if there is none."""
        return None

    def go_to(self, area: Area) -> None:
        if widget := self.area(area):
            widget.setFocus()


class Panes(QSplitter):
    """Each pane is a widget, its usual size in lines of text, and its share of any more room."""

    def __init__(
        self,
        session: Session,
        name: str,
        panes: Sequence[tuple[QWidget, int, int]],
        stacked: bool = False,
    ) -> None:
        super().__init__(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
        self.preferences, self.key = session.preferences, f"{PANES}/{name}"
        self.usual = [lines * self.fontMetrics().height() for _, lines, _ in panes]
        for index, (widget, _, stretch) in enumerate(panes):
            self.addWidget(widget)
            self.setStretchFactor(index, stretch)
        self.setChildrenCollapsible(False)
        self.setSizes(self.usual)
        self.restoreState(QByteArray.fromBase64(str(self.preferences.value(self.key, "")).encode()))
        self.splitterMoved.connect(self._remember)
        session.rearranged.connect(self._reset)

    def _remember(self) -> None:
        self.preferences.setValue(self.key, bytes(self.saveState().toBase64().data()).decode())

    def _reset(self) -> None:
        self.setSizes(self.usual)
