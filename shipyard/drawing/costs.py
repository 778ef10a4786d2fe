"""Cost by category, as bars."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from shipyard.drawing.style import RIGHT, Colors, draw_text
from shipyard.ships.supplies import CategoryCost
from shipyard.units import money


def paint_costs(
    painter: QPainter,
    box: QRectF,
    rows: Sequence[CategoryCost],
    colors: Colors,
) -> None:
    if not rows:
        return
    metrics, height, width = painter.fontMetrics(), box.height() / len(rows), box.width()
    label = min(width * 0.48, max(metrics.horizontalAdvance(name) for _, name, _ in rows) + 8)
    amount = metrics.horizontalAdvance("$888.88M") + 4
    for index, (category, name, cost) in enumerate(rows):
        row = QRectF(box.left(), box.top() + index * height, width, height)
        draw_text(painter, QRectF(row.left(), row.top(), label - 4, height), name, colors.text)
        draw_text(painter, row, money(cost), colors.text, RIGHT)
        length = max(1, (row.width() - label - amount) * float(cost / rows[0][2]))
        painter.fillRect(
            QRectF(row.left() + label, row.top() + height * 0.25, length, height / 2),
            colors.of_category(category),
        )
