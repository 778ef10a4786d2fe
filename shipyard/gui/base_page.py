"""This module has the base class of the window's pages, and the splitter that divides a page."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from shipyard.gui.session import Session

PANES = "panes"  # a group in the preferences


class FocusArea(Enum):
    """A FocusArea is a part of a page that a keyboard shortcut can move the focus to."""

    MAIN = auto()
    DETAILS = auto()
    LEGS = auto()
    SEARCH = auto()


class Page(QWidget):
    """A Page fills the window under the tabs, and shows a document, Home or the library."""

    @property
    def hides_secrets(self) -> bool:
        """This is true while the page shows only what the players may see."""
        return False

    @property
    def shows_its_voyage(self) -> bool:
        """This is true while a campaign's page is turned to one of the campaign's voyages."""
        return False

    def area(self, area: FocusArea) -> QWidget | None:
        """Bring an area of the page into view, and return the widget that takes the focus there.

        Return None if the page has no such area.
        """
        return None

    def go_to(self, area: FocusArea) -> None:
        if widget := self.area(area):
            widget.setFocus()


class Panes(QSplitter):
    """This splitter divides a page into panes, and remembers the sizes that the GM drags to.

    Each pane is given as a widget, its usual size in lines of text, and its share of any more room.
    """

    def __init__(
        self,
        session: Session,
        name: str,
        panes: Sequence[tuple[QWidget, int, int]],
        stacked: bool = False,
    ) -> None:
        super().__init__(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
        self.preferences = session.preferences
        self.key = f"{PANES}/{name}"
        self.usual = [lines * self.fontMetrics().height() for _, lines, _ in panes]
        for index, (widget, _, stretch) in enumerate(panes):
            self.addWidget(widget)
            self.setStretchFactor(index, stretch)
        self.setChildrenCollapsible(False)
        self.setSizes(self.usual)
        saved = str(self.preferences.value(self.key, ""))
        self.restoreState(QByteArray.fromBase64(saved.encode()))
        self.splitterMoved.connect(self._remember)
        session.rearranged.connect(self._reset)

    def _remember(self) -> None:
        self.preferences.setValue(self.key, bytes(self.saveState().toBase64().data()).decode())

    def _reset(self) -> None:
        self.setSizes(self.usual)
