"""This module zooms and pans the stretch of a plot that is in view."""

from typing import NamedTuple


class VisibleSpan(NamedTuple):
    """This is the visible range of a zoomed plot. Its ends are fractions of the whole plot."""

    start: float
    end: float

    @property
    def width(self) -> float:
        return self.end - self.start

    def place_of(self, share: float) -> float:
        """Return where a point appears in a zoomed plot, from 0 at the left edge to 1 at the right.

        `share` is the point's position as a fraction of the whole, unzoomed plot.
        """
        return (share - self.start) / self.width

    def moved(self, by: float) -> "VisibleSpan":
        """Return a plot's visible range panned by a fraction of its width, stopping at the ends."""
        return _within_plot(self.start + by * self.width, self.width)

    def zoomed(self, times: float, place: float, narrowest: float) -> "VisibleSpan":
        """Return a plot's visible range zoomed about `place`, a fraction of its width."""
        width = min(1, max(narrowest, self.width / times))
        return _within_plot(self.start + (self.width - width) * place, width)

    def showing(self, start: float, end: float) -> "VisibleSpan":
        """Return a plot's visible range, panned to centre on the part from `start` to `end`.

        If some of that part is already in view, the range is unchanged.
        """
        if start < self.end and end > self.start:
            return self
        return _within_plot((start + end - self.width) / 2, self.width)


def _within_plot(start: float, width: float) -> VisibleSpan:
    start = min(max(0, start), 1 - width)
    return VisibleSpan(start, start + width)


WHOLE = VisibleSpan(0, 1)
