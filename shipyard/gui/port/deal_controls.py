"""This module has the controls of a deal: the field for how much, and the button to close it."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton

from shipyard.base_model import REFUSALS
from shipyard.errors import RefusedError
from shipyard.gui.inputs import LineEdit
from shipyard.gui.widgets import tip
from shipyard.units import exact

LINES_WIDE = 6


def allow(button: QAbstractButton, why_not: str, about: str = "") -> None:
    """Enable a button, or grey it out with the reason as its tooltip."""
    button.setEnabled(not why_not)
    button.setToolTip(tip(why_not or about))
    button.setAccessibleDescription(why_not)


class DealButton(QPushButton):
    """This button acts once on a double click, since it may stand for another deal by then."""

    def __init__(self, text: str, act: Callable[[], object]) -> None:
        super().__init__(text, autoDefault=False)
        self.clicked.connect(lambda: act())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class AmountLine(LineEdit):
    """This field takes a number of tons or passengers, and is left blank for as many as can be."""

    def __init__(self, name: str, hint: str) -> None:
        super().__init__(placeholderText=hint, maxLength=20)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFixedWidth(self.fontMetrics().height() * LINES_WIDE)

    def amount(self) -> Fraction | None:
        """Return what is typed, or None if nothing is. Refuse all but a number above 0."""
        typed = self.text().strip()
        if not typed:
            return None
        try:
            amount = exact(typed)
        except REFUSALS:
            amount = Fraction(0)
        if amount <= 0:
            raise RefusedError(f"Type a number above 0, and not '{typed}'.")
        return amount
