"""This module gives dice that always fall the same way for the same seed and question."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class SeededDice:
    """These dice are fixed by a campaign's seed and by what they are rolled for.

    They use only `random()`, which is the one method that Python keeps the same in every version.
    """

    def __init__(self, seed: int, *question: str | int) -> None:
        self._generator = random.Random("\n".join(map(str, (seed, *question))))

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._generator.random()

    def happens(self, chance: float) -> bool:
        return self._generator.random() < chance

    def one_of(self, items: Sequence[T]) -> T:
        return items[int(self._generator.random() * len(items))]

    def weighted(self, items: Sequence[T], weights: Sequence[float]) -> T:
        """Pick one item, each with a chance in proportion to its weight."""
        left = self._generator.random() * sum(weights)
        for item, weight in zip(items, weights, strict=True):
            left -= weight
            if left < 0:
                return item
        return items[-1]
