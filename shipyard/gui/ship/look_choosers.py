"""This module has the two widgets in which a GM picks a ship's hull family and a colour."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QIcon, QPainter, QPen, QPixmap, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QColorDialog, QGridLayout, QToolButton, QWidget

from shipyard.drawing.portrait.palette import brightness
from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.gui import theme
from shipyard.gui.widgets import row
from shipyard.ships.appearance import FAMILY_NAMES, NAMED_COLORS, HullFamily
from shipyard.ships.design import Design

COLUMNS = 4
THUMBNAIL = QSize(84, 44)
SWATCH = 16  # pixels
REST_MS = 150  # after an edit, so that drawing the thumbnails never holds up the next one
SWATCHES = (
    "white",
    "grey",
    "black",
    "brown",
    "red",
    "orange",
    "gold",
    "green",
    "teal",
    "blue",
    "purple",
)


def _blank_pixmap(size: QSize, widget: QWidget) -> QPixmap:
    ratio = widget.devicePixelRatioF()
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def _choice_button(name: str, group: QButtonGroup) -> QToolButton:
    choice = QToolButton()
    choice.setCheckable(True)
    choice.setAutoRaise(True)
    choice.setAccessibleName(name)
    group.addButton(choice)
    return choice


def _frame_the_chosen(owner: QWidget) -> None:
    colors = theme.colors()
    sheet = (
        "QToolButton { border: 2px solid transparent; border-radius: 5px; padding: 0 }"
        f"QToolButton:hover, QToolButton:focus {{ background: {colors.line} }}"
        f"QToolButton:checked {{ border-color: {colors.accent} }}"
    )
    if sheet != owner.styleSheet():
        owner.setStyleSheet(sheet)


class FamilyChooser(QWidget):
    """This grid shows one ship in every hull family, and emits the one that the GM clicks.

    The first choice, None, leaves the family to the ship's faction or to Shipyard.
    """

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = dict[HullFamily | None, QToolButton]()
        self._undrawn = list[tuple[HullFamily | None, Design]]()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw_next)
        group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for index, (family, name) in enumerate([(None, "Automatic"), *FAMILY_NAMES.items()]):
            choice = self.buttons[family] = _choice_button(name, group)
            choice.setText(name)
            choice.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            choice.setIconSize(THUMBNAIL)
            choice.setIcon(QIcon(_blank_pixmap(THUMBNAIL, self)))
            choice.clicked.connect(partial(self._choose, family))
            grid.addWidget(choice, index // COLUMNS, index % COLUMNS)

    def _choose(self, family: HullFamily | None, _is_checked: bool = False) -> None:
        self.chosen.emit(family)

    @property
    def is_drawing(self) -> bool:
        return bool(self._undrawn)

    def show_ship(self, design: Design, unchosen: str) -> None:
        """Mark this ship's own family, and redraw the thumbnails. `unchosen` names the first."""
        _frame_the_chosen(self)
        self.buttons[None].setText(unchosen)
        self.buttons[design.appearance.family].setChecked(True)
        self._undrawn = [(family, design) for family in self.buttons]
        self._timer.start(REST_MS)

    def showEvent(self, event: QShowEvent) -> None:
        if self._undrawn:
            self._timer.start(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _draw_next(self) -> None:
        family, design = self._undrawn.pop(0)
        shown = design.edit(picture="", appearance=design.appearance.edit(family=family))
        pixmap = _blank_pixmap(THUMBNAIL, self)
        with QPainter(pixmap) as painter:
            paint_portrait(painter, QRectF(QPointF(), THUMBNAIL), shown, theme.colors())
        self.buttons[family].setIcon(QIcon(pixmap))
        if self._undrawn:
            self._timer.start(0)


class ColorChooser(QWidget):
    """This row of swatches emits the colour that the GM picks, or "" for automatic."""

    chosen = Signal(str)

    def __init__(self, subject: str) -> None:
        super().__init__()
        self.subject = subject
        self._color = self._drawn_in = ""
        group = QButtonGroup(self)
        self.automatic = _choice_button(f"{subject}: automatic", group)
        self.automatic.setText("Auto")
        self.automatic.clicked.connect(lambda: self.chosen.emit(""))
        self.swatches = dict[str, QToolButton]()
        for name in SWATCHES:
            swatch = self.swatches[name] = _choice_button(f"{subject}: {name}", group)
            swatch.setToolTip(name.capitalize())
            swatch.clicked.connect(partial(self._choose, NAMED_COLORS[name]))
        # It is outside the group, or an arrow key that reached it would open its dialog.
        self.other = _choice_button(f"{subject}: another colour", QButtonGroup(self))
        self.other.group().setExclusive(False)
        self.other.setText("Other…")
        self.other.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.other.clicked.connect(self._ask)
        self.setLayout(row(self.automatic, *self.swatches.values(), self.other, None, spacing=0))

    def _choose(self, color: str, _is_checked: bool = False) -> None:
        self.chosen.emit(color)

    def _swatch(self, color: str) -> QIcon:
        """Draw a square of a colour, with a dot in it if it is the chosen one."""
        pixmap = _blank_pixmap(QSize(SWATCH, SWATCH), self)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colors().muted)))
            painter.setBrush(QColor(color))
            painter.drawRoundedRect(QRectF(0.5, 0.5, SWATCH - 1, SWATCH - 1), 3, 3)
            if color == self._color:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor("black" if brightness(QColor(color)) > 0.5 else "white"))
                painter.drawEllipse(QPointF(SWATCH / 2, SWATCH / 2), 2.5, 2.5)
        return QIcon(pixmap)

    def show_color(self, color: str, drawn_in: str) -> None:
        """Mark the ship's own colour, if any. `drawn_in` is the one that it has in any case."""
        _frame_the_chosen(self)
        self._color, self._drawn_in = color, drawn_in
        marked = self.automatic
        for name, swatch in self.swatches.items():
            swatch.setIcon(self._swatch(NAMED_COLORS[name]))
            if NAMED_COLORS[name] == color:
                marked = swatch
        is_other = bool(color) and marked is self.automatic
        marked.group().setExclusive(False)  # or it would refuse to have none checked
        for choice in marked.group().buttons():
            choice.setChecked(choice is marked and not is_other)
        marked.group().setExclusive(True)
        self.other.setIcon(self._swatch(color) if is_other else QIcon())
        self.other.setChecked(is_other)

    def _ask(self) -> None:
        color = QColorDialog.getColor(QColor(self._drawn_in), self.window(), self.subject)
        self.show_color(self._color, self._drawn_in)
        if color.isValid():
            self.chosen.emit(color.name())
