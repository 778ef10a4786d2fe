"""This module paints a ship's cost by category, as a bar chart."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from shipyard.drawing.style import RIGHT, Colors, draw_text
from shipyard.ships.supplies_and_costs import CategoryCost
from shipyard.units import money


def paint_costs(
    painter: QPainter,
    box: QRectF,
    rows: Sequence[CategoryCost],
    colors: Colors,
) -> None:
    """Paint a bar for each category of cost. The rows must come dearest first."""
    if not rows:
        return
    metrics = painter.fontMetrics()
    height = box.height() / len(rows)
    width = box.width()
    widest_name = max(metrics.horizontalAdvance(row.name) for row in rows)
    label_width = min(width * 0.48, widest_name + 8)
    amount_width = metrics.horizontalAdvance("$888.88M") + 4
    for index, (category, name, cost) in enumerate(rows):
        row = QRectF(box.left(), box.top() + index * height, width, height)
        draw_text(
            painter, QRectF(row.left(), row.top(), label_width - 4, height), name, colors.text
        )
        draw_text(painter, row, money(cost), colors.text, RIGHT)
        length = max(1, (row.width() - label_width - amount_width) * float(cost / rows[0].dollars))
        painter.fillRect(
            QRectF(row.left() + label_width, row.top() + height * 0.25, length, height / 2),
            colors.of_category(category),
        )
