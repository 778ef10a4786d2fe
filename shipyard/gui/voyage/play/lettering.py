"""Type that grows with the window, to be read from across a table."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.widgets import button, label, tip

W = TypeVar("W", bound=QWidget)
TIMES, BOLD = "times", "bold"


def sized(widget: W, times: float = 1, bold: bool = False) -> W:
    widget.setProperty(TIMES, float(times))
    widget.setProperty(BOLD, bold)
    return widget


def letter(root: QWidget, font: QFont) -> None:
    """One by one, since under a style sheet no widget inherits its parent's font."""
    for widget in root.findChildren(QWidget):
        if times := widget.property(TIMES):
            widget.setFont(resized(font, times, widget.property(BOLD)))
            if isinstance(widget, QPushButton):
                line = widget.fontMetrics().height()
                widget.setIconSize(QSize(round(line * 1.2), round(line * 0.9)))


def prose(times: float = 1, role: str = "", bold: bool = False) -> QLabel:
    """For a scrolling area, which gives it the height that its width needs."""
    widget = sized(label(role=role), times, bold)
    widget.setWordWrap(True)
    return widget


def key(text: str, act: Callable[[], object], help_text: str = "", times: float = 1) -> QPushButton:
    widget = sized(button(text, act), times)
    widget.setAutoDefault(True)  # so that Enter presses it while it has the focus
    widget.setToolTip(tip(help_text))
    return widget


class Plate(QWidget):
    """A rounded sheet, with an edge that can take a colour."""

    def edge(self) -> str:
        return ""

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, edge = theme.colors(), self.edge()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge or colors.line), 2 if edge else 1))
            painter.setBrush(QColor(colors.base))
            inset = 1 if edge else 0.5
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 8, 8
            )
