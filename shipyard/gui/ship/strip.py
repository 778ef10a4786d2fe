"""The stat line. What an edit changed stands out, and pointing at a figure explains it."""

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
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.widgets import tip
from shipyard.reports.legality import findings, verdict
from shipyard.reports.stat_line import Cell, stat_line
from shipyard.ships.kinds import Severity
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.ships.totals import force_screen, stack_delta_v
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


class _Look(NamedTuple):
    """All that is painted for one cell."""

    box: QRectF
    caption: str
    text: str
    ink: str
    is_marked: bool


class StatStrip(QWidget):
    problems_wanted = Signal()

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__()
        self.editor = editor
        self.cells: list[Cell] = []
        self.earlier: dict[str, str] = {}  # the text that each changed cell had before
        self.focused = 0
        self.worst: Severity | None = None
        self._settled: tuple[object, dict[str, str], dict[str, str]] = (None, {}, {})
        self._fitted: tuple[object, QFont, list[QRectF]] | None = None
        self._painted: list[_Look] = []
        self.setAccessibleName("Statistics")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(round(self.fontMetrics().height() * 3.1))
        editor.changed.connect(self._changed)
        editor.previewed.connect(self._previewed)

    def sizeHint(self) -> QSize:
        return QSize(800, self.height())

    def _cells(self, stats: Stats) -> list[Cell]:
        scale = self.editor.session.scale
        cells = stat_line(stats, scale)
        if stats.dhp_left != stats.dst_hp.value:
            cells[1] = cells[1]._replace(text=f"{scale.points(stats.dhp_left)} of {cells[1].text}")
        power = f"{number(stats.power_needed.value, 2)}/{number(stats.power_made.value, 2)}"
        problems = (
            self.editor.problems if stats is self.editor.stats else self.editor.previewed_problems
        )
        legality, self.worst = verdict(problems)
        keys = [cell.key for cell in cells]
        if any(part.screen_ddr for part in stats.parts):
            screen = scale.points(force_screen(stats).value)
            cells.insert(keys.index("ddr") + 1, Cell("screen", f"Screen {scale.d}DR", screen))
        whole = as_it_stands(stats.whole, self.editor.profile) if stats.stage else stats
        if whole.upper and (stack := stack_delta_v(whole)):
            total = Cell("stack", "Total delta-V", scale.delta_v(stack.value))
            cells.insert(keys.index("move") + 1, total)
        return [
            *cells,
            Cell("power", "Power needed/made", power, ("power_made", "power_needed")),
            Cell("rules", "Rules", legality),
        ]

    def _changed(self) -> None:
        editor = self.editor
        self.cells = self._cells(editor.stats)
        view, texts = (
            (editor.document, editor.stage, editor.session.scale),
            {c.key: c.text for c in self.cells[:-1]},
        )
        before = self._settled[1] if self._settled[0] == view else texts
        self.earlier = {key: text for key, text in before.items() if texts.get(key, text) != text}
        self._settled = view, texts, self.earlier
        self.focused = min(self.focused, len(self.cells) - 1)
        self.setAccessibleDescription(", ".join(f"{cell.label} {cell.text}" for cell in self.cells))
        self._repaint_changes()

    def _previewed(self) -> None:
        preview, (_, texts, changed) = self.editor.preview, self._settled
        self.cells = self._cells(preview or self.editor.stats)
        self.earlier = (
            {c.key: texts[c.key] for c in self.cells if texts.get(c.key, c.text) != c.text}
            if preview
            else changed
        )
        self._repaint_changes()

    def _fit(self) -> tuple[QFont, list[QRectF]]:
        """Cells keep their usual widths while they can, and then the figures get smaller."""
        if self._fitted and self._fitted[0] == (self.cells, self.size()):
            return self._fitted[1:]
        small, room = resized(self.font(), 0.88), self.width()
        for size in (1.3, 1.15, 1):
            font = resized(self.font(), size, bold=True)
            line = QFontMetrics(font).height()
            needed = [
                max(screen_width(font, c.text), screen_width(small, c.label)) + line * 0.7
                for c in self.cells
            ]
            if sum(needed) <= room:
                break
        wanted = [
            max(0, line * LEAST_WIDTH.get(cell.key, 2.5) - width)
            for cell, width in zip(self.cells, needed, strict=True)
        ]
        share = max(0, min(1, (room - sum(needed)) / (sum(wanted) or 1)))
        widths = [width + more * share for width, more in zip(needed, wanted, strict=True)]
        stretch, left, boxes = room / sum(widths), 0.0, []
        for width in widths:
            boxes.append(QRectF(left, 0, width * stretch, self.height()))
            left += width * stretch
        self._fitted = (self.cells, self.size()), font, boxes
        return font, boxes

    def boxes(self) -> list[QRectF]:
        return self._fit()[1]

    def _looks(self) -> list[_Look]:
        colors, stats = theme.colors(), self.editor.preview or self.editor.stats
        small, overridden = resized(self.font(), 0.88), stats.design.overrides
        verdicts = {None: colors.good, Severity.NOTE: colors.text, Severity.WARNING: colors.warning}
        inks = {"rules": verdicts.get(self.worst, colors.error)}
        if stats.power_needed.value > stats.power_made.value:
            inks["power"] = colors.warning
        looks, focused = [], self.focused if self.hasFocus() else None
        for index, (cell, box) in enumerate(zip(self.cells, self.boxes(), strict=True)):
            ink, caption = colors.text, cell.label
            if overridden and overridden.keys() & cell.figures:
                caption += " (set)"
            if cell.key in self.earlier:
                ink, caption = colors.accent, f"{cell.label} · was {self.earlier[cell.key]}"
                if screen_width(small, caption) > box.width() - 4:
                    caption = cell.label
            is_marked = cell.key in self.earlier or index == focused
            looks.append(_Look(box, caption, cell.text, inks.get(cell.key, ink), is_marked))
        return looks

    def _repaint_changes(self) -> None:
        """Most edits change two or three figures."""
        for look in self._looks():
            if look not in self._painted:
                self.update(look.box.toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.cells:
            return
        colors, line = theme.colors(), self.fontMetrics().height()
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
            for look in (each for each in looks if each.is_marked):
                painter.drawRoundedRect(look.box.adjusted(2, 3, -2, -3), 4, 4)
            painter.setFont(resized(self.font(), 0.88))
            for look in looks:
                above = QRectF(look.box.left(), line * 0.25, look.box.width(), line)
                draw_text(painter, above, look.caption, colors.muted, CENTRE)
            painter.setFont(self._fit()[0])
            for look in looks:
                draw_text(
                    painter, look.box.adjusted(0, line * 1.1, 0, -2), look.text, look.ink, CENTRE
                )

    def _index_at(self, point: QPointF) -> int:
        return next((n for n, box in enumerate(self.boxes()) if box.contains(point)), 0)

    def working(self, index: int) -> str:
        from shipyard.gui.ship.working import explanation

        editor, cell = self.editor, self.cells[index]
        if cell.key != "rules":
            width = self.fontMetrics().height() * 24
            return explanation(editor.preview or editor.stats, cell, editor.session.scale, width)
        found = [each.text for each in findings(editor.problems)][:MOST_FINDINGS]
        if not found:
            return "The design breaks none of the rules for building a ship."
        return tip("\n".join([*found, "", "Click to open the list of problems."]))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.cells:
            QToolTip.showText(
                event.globalPos(), self.working(self._index_at(QPointF(event.pos()))), self
            )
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
        QToolTip.showText(
            self.mapToGlobal(self.boxes()[self.focused].bottomLeft().toPoint()),
            self.working(self.focused),
            self,
        )
