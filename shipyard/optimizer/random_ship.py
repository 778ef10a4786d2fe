"""This module makes a random, plausible ship for a role, which is the same for the same seed."""

import math
import random
from fractions import Fraction

from shipyard.optimizer.best_designs import OptimizerResult, designing
from shipyard.optimizer.requirements import Requirements
from shipyard.optimizer.role_presets import presets
from shipyard.pausable_work import Work
from shipyard.units import ONE

SIZES = (Fraction(1, 3), Fraction(1, 2), Fraction(1), Fraction(1), Fraction(2), Fraction(3))
TEMPERS = (Fraction(3, 4), Fraction(1), Fraction(1), Fraction(3, 2))


def _varied(wanted: Requirements, dice: random.Random) -> Requirements:
    size = dice.choice(SIZES)
    return wanted.edit(
        cargo=math.ceil(wanted.cargo * size),
        hangar=math.ceil(wanted.hangar * size),
        berths=math.ceil(wanted.berths * size),
        ddr=math.ceil(wanted.ddr * min(size, ONE) * dice.choice(TEMPERS)),
        accel=wanted.accel * dice.choice(TEMPERS),
        ftl=wanted.ftl and dice.choice((wanted.ftl, wanted.ftl, 1, 2)),
        weapons=wanted.weapons + dice.choice((0, 0, 1)),
    )


def designing_at_random(wanted: Requirements, role: str, seed: int) -> Work[OptimizerResult]:
    """Design and name a random ship, varying the usual requirements for its role in `wanted`.

    If no ship meets the varied requirements, the usual ones are used.
    """
    dice = random.Random(f"{role} {seed}")
    name = dice.choice(presets()[role].names)
    takes_alternative = dice.random() < 1 / 3
    answer = yield from designing(_varied(wanted, dice), alternatives=1)
    if not answer.designs:
        answer = yield from designing(wanted, alternatives=1)
    if not answer.designs:
        return answer
    design = answer.designs[-1 if takes_alternative else 0]
    named = design.edit(name=name, tags=[role], look=dice.randrange(10**6))
    return answer._replace(designs=[named])
