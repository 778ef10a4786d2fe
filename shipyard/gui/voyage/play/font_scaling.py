"""This module makes the Play view's text grow with the window, to be read across a table."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.widgets import button, label, tip

W = TypeVar("W", bound=QWidget)
TIMES = "times"
BOLD = "bold"


def sized(widget: W, times: float = 1, bold: bool = False) -> W:
    """Mark a widget's font as `times` the size of the page's font, and return the widget."""
    widget.setProperty(TIMES, float(times))
    widget.setProperty(BOLD, bold)
    return widget


def set_fonts(root: QWidget, font: QFont) -> None:
    """Set the font of each widget under `root` that was marked with a size relative to `font`.

    They are set one by one, since no widget inherits a font under a style sheet.
    """
    for widget in root.findChildren(QWidget):
        if times := widget.property(TIMES):
            widget.setFont(resized(font, times, widget.property(BOLD)))
            if isinstance(widget, QPushButton):
                line = widget.fontMetrics().height()
                widget.setIconSize(QSize(round(line * 1.2), round(line * 0.9)))


def prose(times: float = 1, role: str = "", bold: bool = False) -> QLabel:
    """Make a label that wraps, for a scrolling area that gives it the height that it needs."""
    widget = sized(label(role=role), times, bold)
    widget.setWordWrap(True)
    return widget


def play_button(
    text: str, act: Callable[[], object], help_text: str = "", times: float = 1
) -> QPushButton:
    """Make a button for the Play view, whose font grows with the window."""
    widget = sized(button(text, act), times)
    widget.setAutoDefault(True)  # so that Enter presses it while it has the focus
    widget.setToolTip(tip(help_text))
    return widget


class Plate(QWidget):
    """A plate is a rounded sheet behind other widgets, with an edge that can take a colour."""

    def edge(self) -> str:
        return ""

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        edge = self.edge()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge or colors.line), 2 if edge else 1))
            painter.setBrush(QColor(colors.base))
            inset = 1 if edge else 0.5
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 8, 8
            )
