"""This module resolves a hit from rolls that were all typed beforehand, as on the command line."""

import random
import re
from collections.abc import Sequence

from shipyard.combat.attack_damage_stats import Attack
from shipyard.combat.resolve_hit import LEFT_TO_THE_GM, Hit, HitTarget, take_hit
from shipyard.dice import Roller, RollPurpose, RollRequest, resolve, six_sided


def totals_in(typed: str, dice: int) -> list[int]:
    """Read a list of totals, each rolled on this many six-sided dice, or raise RefusedError."""
    return [six_sided(dice).read(each) for each in re.split(r"[,;\s]+", typed) if each]


def hit_with_typed_rolls(
    target: HitTarget, attack: Attack, slots: Sequence[int], checks: Sequence[int], seed: int | None
) -> Hit:
    """Resolve a hit with the rolls that were typed for the slots hit and for the checks against HT.

    A check that has no typed roll is left to the GM. Any other missing roll is made at random.
    """
    generator = random.Random(seed)
    rollers = {
        RollPurpose.DAMAGE: Roller((), generator),
        RollPurpose.SLOT_HIT: Roller(slots, generator),
        RollPurpose.HEALTH: Roller(checks),
    }

    def ask(roll: RollRequest) -> int:
        return rollers[roll.purpose].answer(roll) or LEFT_TO_THE_GM

    return resolve(take_hit(target, attack), ask)
