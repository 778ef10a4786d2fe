"""This module makes a random, plausible ship for a role, which is the same for the same seed."""

import math
import random
from fractions import Fraction

from shipyard.optimizer.best_designs import OptimizerResult, designing, designing_in_full
from shipyard.optimizer.requirements import Requirements
from shipyard.optimizer.role_presets import presets
from shipyard.pausable_work import Work
from shipyard.ships.statistics import evaluate

# None is below 1, so that a surprise has at least what the GM asked for.
SIZES = (Fraction(1), Fraction(1), Fraction(3, 2), Fraction(2), Fraction(3))
TEMPERS = (Fraction(1), Fraction(1), Fraction(5, 4), Fraction(3, 2))
ONE_MORE = (0, 0, 1)
DEAREST_SURPRISE = 2  # times the cheapest with the same figures


def _varied(wanted: Requirements, dice: random.Random) -> Requirements:
    """Return the requirements with some figures raised by chance, and none lowered."""
    size = dice.choice(SIZES)
    return wanted.edit(
        cargo=wanted.cargo * size,
        hangar=wanted.hangar * size,
        berths=math.ceil(wanted.berths * size),
        seats=math.ceil(wanted.seats * size),
        ddr=math.ceil(wanted.ddr * dice.choice(TEMPERS)),
        accel=wanted.accel * dice.choice(TEMPERS),
        ftl=wanted.ftl and wanted.ftl + dice.choice(ONE_MORE),
        weapons=wanted.weapons and wanted.weapons + dice.choice(ONE_MORE),
    )


def designing_at_random(wanted: Requirements, role: str, seed: int) -> Work[OptimizerResult]:
    """Design and name a random ship that has at least the figures in `wanted`.

    If no ship has the raised figures without giving up something, the GM's own are used.
    """
    dice = random.Random(f"{role} {seed}")
    name = dice.choice(presets()[role].names)
    takes_alternative = dice.random() < 1 / 2
    answer = yield from designing_in_full(_varied(wanted, dice), alternatives=1)
    if not answer.designs:
        answer = yield from designing(wanted, alternatives=1)
    if not answer.designs:
        return answer
    design, other = answer.designs[0], answer.designs[-1]
    most = wanted.outlay(evaluate(design)) * DEAREST_SURPRISE
    if takes_alternative and not wanted.maximise and wanted.outlay(evaluate(other)) <= most:
        design = other
    named = design.edit(name=name, tags=[role], look=dice.randrange(10**6))
    return answer._replace(designs=[named])
