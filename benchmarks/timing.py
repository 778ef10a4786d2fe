"""Timing two things side by side."""

from collections.abc import Callable

Measurement = tuple[str, float, float, float]  # a label, ours, the reference, the highest ratio


def in_turn(
    ours: Callable[[], float], reference: Callable[[], float], runs: int
) -> tuple[float, float]:
    """The pair with the median ratio. A machine's speed drifts, but little within one pair."""
    pairs = [(ours(), reference()) for _ in range(runs)]
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[runs // 2]
