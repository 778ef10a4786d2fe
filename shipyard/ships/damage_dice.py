"""This module multiplies damage dice, such as 3d×5, and gives the result as dice again."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.units import ZERO

PIPS = Fraction(7, 2)  # the mean of one die
MOST_DICE = 100
MOST_UNMULTIPLIED = 12
NEAR_ENOUGH = Fraction(1, 25)
HANDY_COUNTS = (6, 3, 4, 2, 5, 8, 7, 9, 10, 11, 12)  # as the tables favour them
_DICE = re.compile(
    r"\s*(?:(?P<count>\d{0,3})d6?\s*(?P<adds>[+-]\d{1,6})?"
    r"(?:\s*[x×*]\s*(?P<times>\d[\d,]{0,15}(?:\.\d{1,6})?))?|(?P<flat>\d[\d,]{0,15}))",
    re.IGNORECASE,
)


class DamageDice(NamedTuple):
    """These are some six-sided dice, a number to add to their total, and a multiplier."""

    dice: int
    adds: int = 0
    times: Fraction | int = 1

    def __str__(self) -> str:
        text = f"{self.dice}d"
        if self.adds:
            text += f"{self.adds:+}"
        if self.times != 1:
            text += f"×{self.times}"
        return text

    @property
    def mean(self) -> Fraction:
        if self.dice == 1:  # a low roll of 1d-4 is no damage, and not less than none
            return Fraction(sum(max(0, face + self.adds) for face in range(1, 7)), 6) * self.times
        return max(ZERO, self.dice * PIPS + self.adds) * self.times


def _read_dice(text: str) -> tuple[DamageDice, str] | None:
    """Return the dice that a text starts with and the rest of it, or None if it has none."""
    found = _DICE.match(text.replace("−", "-"))
    if not found:
        return None
    rest = text[found.end() :]
    if found["flat"]:
        return DamageDice(0, int(found["flat"].replace(",", ""))), rest
    times = Fraction((found["times"] or "1").replace(",", ""))
    return DamageDice(int(found["count"] or 1), int(found["adds"] or 0), times), rest


def typed_dice(typed: str) -> DamageDice:
    """Read dice that the GM typed, or raise RefusedError."""
    dice, rest = _read_dice(typed) or (DamageDice(0), "")
    if rest.strip() or not (0 < dice.dice <= MOST_DICE and dice.mean) or dice.times % 1:
        raise RefusedError(f"'{typed[:40]}' is not dice; write it as 3d, 4d+2 or 6d×5")
    return dice


def _nearest(mean: Fraction, usual_count: int) -> DamageDice:
    if mean <= MOST_UNMULTIPLIED * PIPS:
        count = max(1, math.floor(mean / PIPS))
        choices = [DamageDice(count, adds) for adds in (0, 1, 2, -1, -2, -3, -4, -5)]
        choices += [DamageDice(count + 1), DamageDice(count + 1, -1)]
        return min(choices, key=lambda dice: abs(dice.mean - mean))

    def badness(dice: DamageDice) -> tuple[bool, Fraction]:
        """Rank exact dice first, and then all that are near enough alike, so the handiest wins."""
        error = abs(dice.mean - mean) / mean
        return error > 0, max(error, NEAR_ENOUGH)

    counts = [each for each in (usual_count, *HANDY_COUNTS) if each > 1]
    return min((DamageDice(n, 0, max(1, round(mean / PIPS / n))) for n in counts), key=badness)


@lru_cache(maxsize=1024)
def multiplied(text: str, factor: Fraction) -> str:
    """Return the dice whose average is nearest to that of `text` times `factor`.

    Their multiplier is whole, as GCS and Foundry need it. Text that is not dice is left as it is.
    """
    found = _read_dice(text)
    if factor == 1 or not found:
        return text
    dice, rest = found
    mean = dice.mean * factor
    if not (mean and dice.dice):
        return f"{round(mean)}{rest}"
    times = dice.times * factor
    if dice.times != 1 and times.denominator == 1:
        return f"{dice._replace(times=times)}{rest}"
    return f"{_nearest(mean, dice.dice)}{rest}"
