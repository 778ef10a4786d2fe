"""The stretch of a plot that is in view."""

from typing import NamedTuple


class Span(NamedTuple):
    """Its two ends are shares of the whole plot."""

    start: float
    end: float

    @property
    def width(self) -> float:
        return self.end - self.start

    def place_of(self, share: float) -> float:
        """Gives 0 at the left of the view and 1 at its right."""
        return (share - self.start) / self.width

    def moved(self, by: float) -> "Span":
        """`by` is a share of the view. It stops at either end of the plot."""
        return _from(self.start + by * self.width, self.width)

    def zoomed(self, times: float, place: float, narrowest: float) -> "Span":
        """Whatever is at that place in the view stays there."""
        width = min(1, max(narrowest, self.width / times))
        return _from(self.start + (self.width - width) * place, width)

    def showing(self, start: float, end: float) -> "Span":
        """Moves to the middle of that stretch, unless some of it is in view."""
        if start < self.end and end > self.start:
            return self
        return _from((start + end - self.width) / 2, self.width)


def _from(start: float, width: float) -> Span:
    start = min(max(0, start), 1 - width)
    return Span(start, start + width)


WHOLE = Span(0, 1)
