"""Walking about a deck, knowing only the walls and doors of its Universal VTT export.

The walls are painted thickly on a fine grid, so only a gap of nearly a yard lets a walker through.
"""

import networkx as nx
import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from shipyard.reports.universal_vtt import vtt_geometry

FINE = 10  # cells to the width of a door
SHOULDERS = 0.76  # with a cell's rounding on each side, nearly a yard


def _polygon(points):
    return QPolygonF([QPointF(*point) for point in points])


def _points(line):
    return [(point["x"], point["y"]) for point in line]


class Ground:
    def __init__(self, deck):
        self.deck = deck
        exported = vtt_geometry(deck)
        self.walls = [_points(line) for line in exported["line_of_sight"]]
        self.doors = [_points(portal["bounds"]) for portal in exported["portals"]]

    def _painted(self, paint):
        scale = FINE / self.deck.unit
        width, height = (round(side * scale) for side in self.deck.size)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(QColor("black"))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            paint(painter)
        return np.array(image.constBits()).view(np.uint32).reshape(height, width) & 0xFFFFFF

    def lines(self, lines, width):
        def paint(painter):
            pen = QPen(QColor("white"), width * self.deck.unit)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            for line in lines:
                painter.drawPolyline(_polygon(line))

        return self._painted(paint) > 0

    def filled(self, outlines):
        """Each cell has the number, from 1, of the last outline that covers it."""

        def paint(painter):
            painter.setPen(Qt.PenStyle.NoPen)
            for number, outline in enumerate(outlines, 1):
                painter.setBrush(QColor(number))
                painter.drawPolygon(_polygon(outline))

        return self._painted(paint)


def regions(blocked):
    """Give each free cell the number, from 1, of all that can be walked to from it."""
    changes = np.diff(np.pad(~blocked, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    starts = changes[:, :-1] == 1
    runs = np.where(blocked, 0, np.cumsum(starts).reshape(blocked.shape)).astype(np.int64)
    count = int(starts.sum()) + 1
    touching = (runs[:-1] > 0) & (runs[1:] > 0) & (starts[:-1] | starts[1:])
    graph = nx.Graph(zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True))
    names = np.arange(count)
    for joined in nx.connected_components(graph):
        names[list(joined)] = min(joined)
    return names[runs]


def regions_by_room(rooms, walked):
    """Map each room's index to the regions that it has floor in."""
    inside = (rooms > 0) & (walked > 0)
    found = {}
    for both in np.unique(rooms[inside].astype(np.int64) << 32 | walked[inside]).tolist():
        found.setdefault((both >> 32) - 1, set()).add(both & 0xFFFFFFFF)
    return found
