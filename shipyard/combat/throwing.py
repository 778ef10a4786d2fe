"""Where a hit's dice come from: the table, or chance."""

import random
import re
from collections.abc import Mapping, Sequence

from shipyard.combat.attack import Attack
from shipyard.combat.hit import Hit, Stake, Target, Throw, Thrower, take_hit
from shipyard.errors import RefusedError


class Wanted(Exception):
    """The table has yet to roll this."""

    def __init__(self, throw: Throw) -> None:
        super().__init__(throw.name)
        self.throw = throw


def total_in(typed: str, dice: int) -> int:
    """Raises RefusedError."""
    text = typed.strip()
    if not (text.isdecimal() and len(text) < 9 and dice <= int(text) <= 6 * dice):
        raise RefusedError(f"{dice}d shows from {dice} to {6 * dice}, not '{text[:20]}'")
    return int(text)


def totals_in(typed: str, dice: int) -> list[int]:
    """Of several rolls. Raises RefusedError."""
    return [total_in(each, dice) for each in re.split(r"[,;\s]+", typed) if each]


def _rolled(throw: Throw, generator: random.Random) -> int:
    return sum(generator.randint(1, 6) for _ in range(throw.dice))


def in_turn(totals: Sequence[int], generator: random.Random | None) -> Thrower:
    """Once those run out, it rolls, or with no generator raises Wanted."""
    given = iter(totals)

    def thrown(throw: Throw) -> int:
        if total := next(given, None):
            return total
        if generator is None:
            raise Wanted(throw)
        return _rolled(throw, generator)

    return thrown


def by_stake(totals: Mapping[Stake, Sequence[int]], generator: random.Random) -> Thrower:
    """A roll against HT that is not given is left to the GM, and any other is rolled."""
    given = {stake: iter(totals.get(stake, ())) for stake in Stake}

    def thrown(throw: Throw) -> int | None:
        total = next(given[throw.stake], None)
        return total or (None if throw.stake == Stake.HEALTH else _rolled(throw, generator))

    return thrown


def hit_with_typed_rolls(
    target: Target, attack: Attack, slots: Sequence[int], checks: Sequence[int], seed: int | None
) -> Hit:
    """Resolve a hit with the rolls that were typed for the slots hit and for the checks against HT.

    A check that has no typed roll is left to the GM. Any other missing roll is made at random.
    """
    totals = {Stake.SYSTEM: slots, Stake.HEALTH: checks}
    return take_hit(target, attack, by_stake(totals, random.Random(seed)))
