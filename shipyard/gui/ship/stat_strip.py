"""This module draws the row of a ship's statistics above the hull.

What an edit changed stands out, and pointing at a figure explains it.
"""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from shipyard.drawing.style import CENTRE, draw_text, faded, resized, screen_width
from shipyard.gui import theme
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.widgets import tip
from shipyard.reports.design_problems import findings, legality_summary
from shipyard.reports.stat_line import StatCell, stack_cells, stat_line
from shipyard.ships.checks import Problem
from shipyard.ships.enums import Severity
from shipyard.ships.statistics import Stats, as_it_stands, force_screen
from shipyard.units import number

# In lines of text, so that cells stay where they are as their figures change.
LEAST_WIDTH = {
    "move": 5,
    "lwt": 3.5,
    "load": 4,
    "occ": 4,
    "ddr": 4,
    "range": 3.5,
    "cost": 4.5,
    "rules": 6,
}
MOST_FINDINGS = 8  # in a tooltip
# As multiples of the usual type.
CAPTION_SIZE = 0.88
FIGURE_SIZES = (1.3, 1.15, 1)


class _Look(NamedTuple):
    """This record holds the box, texts and color with which one ship statistic is painted."""

    box: QRectF
    caption: str
    text: str
    ink: str
    is_marked: bool


class _StatsAfterEdit(NamedTuple):
    """This record holds the ship's statistics as shown after the last real edit.

    They are shown again when the preview of another edit ends.
    """

    view: object  # the document, stage and scale
    texts: dict[str, str]
    earlier: dict[str, str]


class _Fitted(NamedTuple):
    """This record caches the font and boxes that fit a ship's statistics into a row of one size."""

    cells: list[StatCell]
    size: QSize
    font: QFont
    boxes: list[QRectF]


def _replaced(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    """Return the old text of each ship statistic whose text has changed, by its key."""
    return {key: text for key, text in before.items() if key in after and after[key] != text}


class StatStrip(QWidget):
    """The StatStrip shows a ship's statistics in a row, and marks those that an edit changed.

    Its last cell says whether the design is legal.
    """

    problems_wanted = Signal()

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__()
        self.editor = editor
        self.cells: list[StatCell] = []
        self.earlier: dict[str, str] = {}  # the text that each changed cell had before
        self.focused = 0
        self.worst: Severity | None = None
        self._settled = _StatsAfterEdit(None, {}, {})
        self._fitted: _Fitted | None = None
        self._painted: list[_Look] = []
        self.setAccessibleName("Statistics")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(round(self.fontMetrics().height() * 3.1))
        editor.changed.connect(self._changed)
        editor.previewed.connect(self._previewed)

    def sizeHint(self) -> QSize:
        return QSize(800, self.height())

    def _cells(self, stats: Stats, problems: list[Problem]) -> list[StatCell]:
        """Return the cells for the row of ship statistics: the rulebook's, then power and legality.

        A force screen gets a cell too, and every stage shows the whole stack's delta-V.
        """
        scale = self.editor.session.scale
        cells = stat_line(stats, scale)
        if stats.dhp_left != stats.dst_hp.value:
            hit_points = cells[1]
            text = f"{scale.points(stats.dhp_left)} of {hit_points.text}"
            cells[1] = hit_points._replace(text=text)
        power = f"{number(stats.power_needed.value, 2)}/{number(stats.power_made.value, 2)}"
        legality, self.worst = legality_summary(problems)
        keys = [cell.key for cell in cells]
        if any(part.screen_ddr for part in stats.parts):
            screen = scale.points(force_screen(stats).value)
            cells.insert(keys.index("ddr") + 1, StatCell("screen", f"Screen {scale.d}DR", screen))
        if stats.stage:
            after = keys.index("move") + 1
            cells[after:after] = stack_cells(as_it_stands(stats.whole, self.editor.profile), scale)
        return [
            *cells,
            StatCell("power", "Power needed/made", power, ("power_made", "power_needed")),
            StatCell("rules", "Rules", legality),
        ]

    def _texts(self) -> dict[str, str]:
        """Return the text shown for each ship statistic by its key, without the legality cell."""
        return {cell.key: cell.text for cell in self.cells[:-1]}

    def _changed(self) -> None:
        editor = self.editor
        self.cells = self._cells(editor.stats, editor.problems)
        view = (editor.document, editor.stage, editor.session.scale)
        texts = self._texts()
        self.earlier = {}
        if view == self._settled.view:
            self.earlier = _replaced(self._settled.texts, texts)
        self._settled = _StatsAfterEdit(view, texts, self.earlier)
        self.focused = min(self.focused, len(self.cells) - 1)
        self.setAccessibleDescription(", ".join(f"{cell.label} {cell.text}" for cell in self.cells))
        self._repaint_changes()

    def _previewed(self) -> None:
        editor = self.editor
        if editor.preview:
            self.cells = self._cells(editor.preview, editor.previewed_problems)
            self.earlier = _replaced(self._settled.texts, self._texts())
        else:
            self.cells = self._cells(editor.stats, editor.problems)
            self.earlier = self._settled.earlier
        self._repaint_changes()

    def _fit(self) -> _Fitted:
        """Return the font and boxes with which the ship's statistics just fill their row.

        The boxes keep their usual widths while they can, and after that the font gets smaller.
        """
        fitted = self._fitted
        if fitted and fitted.cells == self.cells and fitted.size == self.size():
            return fitted
        small = resized(self.font(), CAPTION_SIZE)
        room = self.width()
        for size in FIGURE_SIZES:
            font = resized(self.font(), size, bold=True)
            line = QFontMetrics(font).height()
            needed = [
                max(screen_width(font, cell.text), screen_width(small, cell.label)) + line * 0.7
                for cell in self.cells
            ]
            if sum(needed) <= room:
                break
        wanted = [
            max(0, line * LEAST_WIDTH.get(cell.key, 2.5) - width)
            for cell, width in zip(self.cells, needed, strict=True)
        ]
        share = max(0, min(1, (room - sum(needed)) / (sum(wanted) or 1)))
        widths = [width + more * share for width, more in zip(needed, wanted, strict=True)]
        stretch = room / sum(widths)
        left = 0.0
        boxes = []
        for width in widths:
            boxes.append(QRectF(left, 0, width * stretch, self.height()))
            left += width * stretch
        self._fitted = _Fitted(self.cells, self.size(), font, boxes)
        return self._fitted

    def boxes(self) -> list[QRectF]:
        return self._fit().boxes

    def _looks(self) -> list[_Look]:
        colors = theme.colors()
        stats = self.editor.preview or self.editor.stats
        small = resized(self.font(), CAPTION_SIZE)
        overridden = stats.design.overrides
        verdicts = {None: colors.good, Severity.NOTE: colors.text, Severity.WARNING: colors.warning}
        inks = {"rules": verdicts.get(self.worst, colors.error)}
        if stats.power_needed.value > stats.power_made.value:
            inks["power"] = colors.warning
        focused = self.focused if self.hasFocus() else None
        looks = []
        for index, (cell, box) in enumerate(zip(self.cells, self.boxes(), strict=True)):
            ink = colors.text
            caption = cell.label
            if overridden and overridden.keys() & cell.figures:
                caption += " (set)"
            if cell.key in self.earlier:
                ink = colors.accent
                caption = f"{cell.label} · was {self.earlier[cell.key]}"
                if screen_width(small, caption) > box.width() - 4:
                    caption = cell.label
            is_marked = cell.key in self.earlier or index == focused
            looks.append(_Look(box, caption, cell.text, inks.get(cell.key, ink), is_marked))
        return looks

    def _repaint_changes(self) -> None:
        """Repaint only the cells that look different, since most edits change two or three."""
        for look in self._looks():
            if look not in self._painted:
                self.update(look.box.toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.cells:
            return
        colors = theme.colors()
        line = self.fontMetrics().height()
        self._painted = self._looks()
        region = event.region()
        looks = [look for look in self._painted if region.intersects(look.box.toRect())]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colors.line)
            painter.setBrush(QColor(colors.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colors.accent, 0.13))
            for look in looks:
                if look.is_marked:
                    painter.drawRoundedRect(look.box.adjusted(2, 3, -2, -3), 4, 4)
            painter.setFont(resized(self.font(), CAPTION_SIZE))
            for look in looks:
                above = QRectF(look.box.left(), line * 0.25, look.box.width(), line)
                draw_text(painter, above, look.caption, colors.muted, CENTRE)
            painter.setFont(self._fit().font)
            for look in looks:
                below = look.box.adjusted(0, line * 1.1, 0, -2)
                draw_text(painter, below, look.text, look.ink, CENTRE)

    def _index_at(self, point: QPointF) -> int:
        for index, box in enumerate(self.boxes()):
            if box.contains(point):
                return index
        return 0

    def working(self, index: int) -> str:
        """Return the tooltip that explains how the statistic in this cell was worked out."""
        from shipyard.gui.ship.stat_tooltips import explanation

        editor = self.editor
        cell = self.cells[index]
        if cell.key != "rules":
            width = self.fontMetrics().height() * 24
            return explanation(editor.preview or editor.stats, cell, editor.session.scale, width)
        found = [each.text for each in findings(editor.problems)][:MOST_FINDINGS]
        if not found:
            return "The design breaks none of the rules for building a ship."
        return tip("\n".join([*found, "", "Click to open the list of problems."]))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.cells:
            index = self._index_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), self.working(index), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._index_at(event.position()) == len(self.cells) - 1:
            self.problems_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if self.focused == len(self.cells) - 1:
                self.problems_wanted.emit()
                return
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            self.focused = (self.focused + step) % len(self.cells)
        else:
            super().keyPressEvent(event)
            return
        self.update()
        corner = self.boxes()[self.focused].bottomLeft().toPoint()
        QToolTip.showText(self.mapToGlobal(corner), self.working(self.focused), self)
