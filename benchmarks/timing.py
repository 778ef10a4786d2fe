"""Timing two things side by side."""

import sys
from collections.abc import Callable

Measurement = tuple[str, float, float, float]  # a label, ours, the reference, the highest ratio


def in_turn(
    ours: Callable[[], float], reference: Callable[[], float], runs: int
) -> tuple[float, float]:
    """The pair with the median ratio. A machine's speed drifts, but little within one pair."""
    pairs = [(ours(), reference()) for _ in range(runs)]
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[runs // 2]


def forget(package: str) -> None:
    """Empty the caches of that package or module, so that no run profits from the one before."""
    for name, module in list(sys.modules.items()):
        if name.startswith(package):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()
