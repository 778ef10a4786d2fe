"""These functions time two things side by side."""

import gc
import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Pair(NamedTuple):
    """A pair is one figure of Shipyard's, and that of its reference beside it."""

    ours: float
    reference: float

    @property
    def ratio(self) -> float:
        return self.ours / self.reference


class Measurement(NamedTuple):
    """A measurement is one row of the table, which is missed if its ratio is above its limit."""

    label: str
    pair: Pair
    limit: float


def in_turn(ours: Callable[[], float], reference: Callable[[], float], runs: int) -> Pair:
    """Return the pair with the median ratio. A machine's speed drifts, but little within a pair."""
    pairs = [Pair(ours(), reference()) for _ in range(runs)]
    return sorted(pairs, key=lambda pair: pair.ratio)[runs // 2]


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def forget(package: str) -> None:
    """Empty the caches of that package or module, so that no run profits from the one before."""
    for name, module in list(sys.modules.items()):
        if name.startswith(package):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()


def fastest(work: Callable[[], T], runs: int = 5) -> tuple[float, T]:
    """Return the least processor time of a few runs, and the result.

    Other programs disturb that less than they do the clock. The travel rules start each run cold.
    """
    seconds = []
    for _ in range(runs):
        forget("shipyard.travel")
        gc.collect()
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return min(seconds), result
