"""The stat line. What an edit changed stands out, and hovering a figure shows its working."""

from html import escape

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from shipyard.drawing.style import CENTRE, draw_text, faded, resized
from shipyard.gui import theme
from shipyard.gui.ship.editor import ShipEditor
from shipyard.reports.stat_line import FIGURE_NAMES, Cell, stat_line, working_rows
from shipyard.ships.kinds import Severity
from shipyard.ships.statistics import Stats
from shipyard.units import counted, number

LEAST_WIDTH = {
    "move": 5.5,
    "cost": 5,
    "load": 4.5,
    "ddr": 4.5,
    "occ": 4.5,
    "power": 6,
    "range": 4.5,
    "rules": 5.5,
}


def working_html(stats: Stats, keys: tuple[str, ...]) -> str:
    rows = []
    for key, figure in stats.figures.items():
        if key in keys and figure:
            rows.append(f"<tr><td colspan=3><b>{FIGURE_NAMES[key]}</b></td></tr>")
            rows += (
                f"<tr><td>{escape(text)}  </td><td>{slot}  </td><td align=right>{amount}</td></tr>"
                for text, slot, amount in working_rows(figure, key == "cost")
            )
    return f"<table style='white-space:pre'>{''.join(rows)}</table>" if rows else ""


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
        severities = [problem.severity for problem in problems]
        self.worst = next((s for s in (Severity.ERROR, Severity.WARNING) if s in severities), None)
        verdict = counted(severities.count(self.worst), self.worst) if self.worst else "Legal"
        return [
            *cells,
            Cell("power", "Power needed/made", power, ("power_made", "power_needed")),
            Cell("rules", "Rules", verdict),
        ]

    def _changed(self) -> None:
        editor = self.editor
        self.cells = self._cells(editor.stats)
        view, texts = (
            (editor.document, editor.stage, editor.session.scale),
            {c.key: c.text for c in self.cells[:-1]},
        )
        before = self._settled[1] if self._settled[0] == view else texts
        self.earlier = {key: text for key, text in before.items() if texts[key] != text}
        self._settled = view, texts, self.earlier
        self.setAccessibleDescription(", ".join(f"{cell.label} {cell.text}" for cell in self.cells))
        self.update()

    def _previewed(self) -> None:
        preview, (_, texts, changed) = self.editor.preview, self._settled
        self.cells = self._cells(preview or self.editor.stats)
        self.earlier = (
            {c.key: texts[c.key] for c in self.cells[:-1] if texts[c.key] != c.text}
            if preview
            else changed
        )
        self.update()

    def boxes(self) -> list[QRectF]:
        metrics = QFontMetrics(resized(self.font(), 1.3, bold=True))
        line = metrics.height()
        widths = [
            max(metrics.horizontalAdvance(c.text) + line / 2, line * LEAST_WIDTH.get(c.key, 3))
            for c in self.cells
        ]
        stretch, left, boxes = self.width() / sum(widths), 0.0, []
        for width in widths:
            boxes.append(QRectF(left, 0, width * stretch, self.height()))
            left += width * stretch
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.cells:
            return
        colors, line, stats = (
            theme.colors(),
            self.fontMetrics().height(),
            self.editor.preview or self.editor.stats,
        )
        small, large = resized(self.font(), 0.88), resized(self.font(), 1.3, bold=True)
        inks = {
            "rules": {None: colors.good, Severity.WARNING: colors.warning}.get(
                self.worst, colors.error
            )
        }
        if stats.power_needed.value > stats.power_made.value:
            inks["power"] = colors.warning
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.line))
            painter.setBrush(QColor(colors.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            for index, (cell, box) in enumerate(zip(self.cells, self.boxes(), strict=True)):
                ink, caption = colors.text, cell.label
                if stats.design.overrides.keys() & cell.figures:
                    caption += " (set)"
                if cell.key in self.earlier:
                    ink, caption = colors.accent, f"{cell.label} · was {self.earlier[cell.key]}"
                    if QFontMetrics(small).horizontalAdvance(caption) > box.width() - 4:
                        caption = cell.label
                if cell.key in self.earlier or (self.hasFocus() and index == self.focused):
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(faded(colors.accent, 0.13))
                    painter.drawRoundedRect(box.adjusted(2, 3, -2, -3), 4, 4)
                painter.setFont(small)
                draw_text(
                    painter,
                    QRectF(box.left(), line * 0.25, box.width(), line),
                    caption,
                    colors.muted,
                    CENTRE,
                )
                painter.setFont(large)
                draw_text(
                    painter,
                    box.adjusted(0, line * 1.1, 0, -2),
                    cell.text,
                    inks.get(cell.key, ink),
                    CENTRE,
                )

    def _index_at(self, point: QPointF) -> int:
        return next((n for n, box in enumerate(self.boxes()) if box.contains(point)), 0)

    def working(self, index: int) -> str:
        if index == len(self.cells) - 1:
            return "Click to see the problems"
        return working_html(self.editor.stats, self.cells[index].figures)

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
        if event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)
            return
        self.focused = (self.focused + (1 if event.key() == Qt.Key.Key_Right else -1)) % (
            len(self.cells) - 1
        )
        self.update()
        QToolTip.showText(
            self.mapToGlobal(self.boxes()[self.focused].bottomLeft().toPoint()),
            self.working(self.focused),
            self,
        )
