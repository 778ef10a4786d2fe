"""This module gives the outlines of round decks and of the sectors that they are cut into."""

import math
from typing import NamedTuple

from shipyard.decks.geometry import Outline, Point


class Circle(NamedTuple):
    """This is a regular polygon round the shaft, which stands for a circle."""

    radius: float
    sides: int

    def point(self, corner: int) -> Point:
        angle = math.tau * (corner % self.sides) / self.sides
        return self.radius * math.sin(angle), -self.radius * math.cos(angle)

    def arc(self, start: float, end: float) -> list[Point]:
        """Return its corners between two shares of a turn, clockwise from the top."""
        corners = range(round(start * self.sides), round(end * self.sides) + 1)
        return [self.point(corner) for corner in corners]

    @property
    def outline(self) -> Outline:
        return tuple(self.point(corner) for corner in range(self.sides))


def sector(inner: Circle, outer: Circle, start: float, end: float) -> Outline:
    """Return the floor between two circles, and between two shares of a turn from the top."""
    return (*outer.arc(start, end), *inner.arc(start, end)[::-1])
