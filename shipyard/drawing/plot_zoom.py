"""This module zooms and pans the stretch of a plot that is in view."""

from typing import NamedTuple


class VisibleSpan(NamedTuple):
    """A span is the stretch of a plot that is in view. Its ends are shares of the whole plot."""

    start: float
    end: float

    @property
    def width(self) -> float:
        return self.end - self.start

    def place_of(self, share: float) -> float:
        """Convert a share of the whole plot to a share of the view, with 0 at its left."""
        return (share - self.start) / self.width

    def moved(self, by: float) -> "VisibleSpan":
        """Return the view panned by a share of its own width, stopping at the plot's ends."""
        return _within_plot(self.start + by * self.width, self.width)

    def zoomed(self, times: float, place: float, narrowest: float) -> "VisibleSpan":
        """Return the view magnified so many times about `place`, a share of its width."""
        width = min(1, max(narrowest, self.width / times))
        return _within_plot(self.start + (self.width - width) * place, width)

    def showing(self, start: float, end: float) -> "VisibleSpan":
        """Return the view centred on a stretch of the plot, or unmoved if it shows some of it."""
        if start < self.end and end > self.start:
            return self
        return _within_plot((start + end - self.width) / 2, self.width)


def _within_plot(start: float, width: float) -> VisibleSpan:
    start = min(max(0, start), 1 - width)
    return VisibleSpan(start, start + width)


WHOLE = VisibleSpan(0, 1)
