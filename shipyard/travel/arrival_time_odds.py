"""This module finds the spread of a voyage's arrival times, by convolving its legs' delays."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shipyard.pausable_work import Work

Floats = NDArray[np.float64]
CELLS_A_LEG = 512
MOST_CELLS = 1 << 17


class Delays(NamedTuple):
    """This record lists the hours of delay that a voyage's leg may have, with their chances."""

    hours: Floats
    chances: Floats

    @classmethod
    def none(cls) -> "Delays":
        """Return the delays of a leg that is certain to be on time."""
        return cls(np.zeros(1), np.ones(1))

    @classmethod
    def mixed(cls, parts: Sequence["Delays"], weights: Sequence[float]) -> "Delays":
        """Blend several sets of delays into one, each in proportion to its weight."""
        total = sum(weights)
        hours, chances = [], []
        for part, weight in zip(parts, weights, strict=True):
            if weight:
                hours.append(part.hours)
                chances.append(part.chances * (weight / total))
        return cls(np.concatenate(hours), np.concatenate(chances))

    def plus(self, other: "Delays") -> "Delays":
        """Return the delays of a leg that has both these and some others, rolled apart."""
        hours = np.add.outer(self.hours, other.hours)
        return Delays(hours.ravel(), np.outer(self.chances, other.chances).ravel())

    @property
    def mean(self) -> float:
        return float(self.hours @ self.chances)


class ArrivalSpread(NamedTuple):
    """This table lists the hours that a whole voyage may take, in order, each with its chance."""

    hours: Floats
    chances: Floats

    def quantile(self, share: float) -> float:
        """Return the travel time, in hours, within which the fraction `share` of arrivals fall."""
        place = np.searchsorted(np.cumsum(self.chances), share - 1e-9)
        return float(self.hours[min(int(place), len(self.hours) - 1)])

    def histogram(self, bars: int = 24) -> tuple[Floats, Floats]:
        """Return the edges of a histogram's bars, and the chance in each bar.

        The outermost bars take in the far tails.
        """
        low, high = self.quantile(0.002), self.quantile(0.995)
        edges = np.linspace(low, max(high, low + 1e-6), bars + 1)
        likely = self.hours[(self.chances > 1e-12) & (low <= self.hours) & (self.hours <= high)]
        gaps = np.diff(likely)
        if 1 < len(likely) < 4 * bars and np.allclose(gaps, gaps[0]):
            # Each bar takes as many of the dice's totals as the next, or a bell would look spiky.
            each = math.ceil(len(likely) / bars)
            edges = low + gaps[0] * (np.arange(math.ceil(len(likely) / each) + 1) * each - 0.5)
        heights, _ = np.histogram(self.hours.clip(low, high), edges, weights=self.chances)
        return edges, heights


def convolving(planned: float, delays: Sequence[Delays]) -> Work[ArrivalSpread | None]:
    """Add every leg's delays to the planned hours, and return the spread of the total.

    The delays are convolved in pairs on a grid. Return None if no leg's time can vary.
    """
    spans = [float(np.ptp(delay.hours)) for delay in delays]
    if not sum(spans):
        return None
    # A power of two, so that whole hours fall on the grid whenever it is that fine.
    cell = 2.0 ** math.floor(math.log2(max(max(spans) / CELLS_A_LEG, sum(spans) / MOST_CELLS)))
    origins = [math.floor(delay.hours.min() / cell) for delay in delays]
    rows = [
        _gridded(delay.hours / cell - origin, delay.chances)
        for delay, origin in zip(delays, origins, strict=True)
    ]
    while len(rows) > 1:
        paired = []
        for first, second in zip(rows[::2], rows[1::2], strict=False):
            paired.append(_convolved(first, second))
            yield
        rows = paired + rows[2 * len(paired) :]
    chances = rows[0].clip(0)
    hours = planned + (sum(origins) + np.arange(len(chances))) * cell
    return ArrivalSpread(hours, chances / chances.sum())


def _gridded(places: Floats, chances: Floats) -> Floats:
    """Return the chances of some travel times, rounded onto an evenly spaced grid of times.

    Each chance is shared between the two nearest grid points, which keeps the mean.
    """
    below = places.astype(int)
    over = places - below
    size = int(below.max()) + 2
    to_lower = np.bincount(below, chances * (1 - over), size)
    to_upper = np.bincount(below + 1, chances * over, size)
    return (to_lower + to_upper).astype(np.float64)


def _convolved(first: Floats, second: Floats) -> Floats:
    size = len(first) + len(second) - 1
    padded = 1 << (size - 1).bit_length()
    return np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded), padded)[:size]
