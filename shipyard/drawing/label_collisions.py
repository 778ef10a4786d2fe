"""This module tracks which parts of a drawing are taken, so that no label overprints another."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import QLineF, QRectF

CELL = 48  # pixels


class TakenSpace:
    """This grid remembers the boxes that are taken in a drawing, and finds overlaps quickly."""

    def __init__(self) -> None:
        self._cells = defaultdict[tuple[int, int], list[QRectF]](list)

    def _under(self, box: QRectF) -> Iterator[list[QRectF]]:
        left = box.x()
        top = box.y()
        width = box.width()
        height = box.height()
        for across in range(int(left // CELL), int((left + width) // CELL) + 1):
            for down in range(int(top // CELL), int((top + height) // CELL) + 1):
                yield self._cells[across, down]

    def is_free(self, box: QRectF) -> bool:
        taken = chain.from_iterable(self._under(box))
        return not any(map(box.intersects, taken))

    def take(self, box: QRectF) -> None:
        for boxes in self._under(box):
            boxes.append(box)

    def claim(self, box: QRectF) -> bool:
        """Mark a box of the drawing as taken if it is free, and return whether it was."""
        if not self.is_free(box):
            return False
        self.take(box)
        return True


def crosses(line: QLineF, box: QRectF) -> bool:
    """Return whether a line segment touches a box."""
    middle = box.center()
    half_width = box.width() / 2
    half_height = box.height() / 2
    dx = line.dx()
    dy = line.dy()
    gap = middle - line.center()
    return (
        abs(gap.x()) <= half_width + abs(dx) / 2
        and abs(gap.y()) <= half_height + abs(dy) / 2
        and abs(gap.x() * dy - gap.y() * dx) <= half_width * abs(dy) + half_height * abs(dx)
    )
