"""This module designs the ship of an encounter, to suit its role, the map and the party's ship."""

import math
from fractions import Fraction

from shipyard.combat.roles_and_purposes import ShipRole
from shipyard.errors import RefusedError
from shipyard.optimizer.best_designs import designing, designing_in_full
from shipyard.optimizer.requirements import Requirements
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate

USUAL_TL = 10  # for a party that has no design
DESIGNED_TLS = range(7, 13)


def requirements_for(
    role: ShipRole, party: Design | None, setting: Setting | None, jumps: bool
) -> Requirements:
    """Return a role's usual figures, with the party's technology and a stardrive if it `jumps`."""
    tl = min(max(party.tl, DESIGNED_TLS[0]), DESIGNED_TLS[-1]) if party else USUAL_TL
    wanted = Requirements(
        tl=tl,
        setting=setting,
        superscience=jumps or party is None or evaluate(party).superscience,
        volumes=frozenset(party.supplements if party else ()),
        role=role,
    ).from_preset(role)
    return wanted.edit(ftl=max(wanted.ftl, Fraction(1)) if jumps else 0)


def _resized(wanted: Requirements, sm: int, steps: int) -> Requirements:
    """Return the requirements of a hull that is some sizes larger, or smaller, than they suit."""
    mass = 10 ** (steps / 2)
    return wanted.edit(
        smallest=sm,
        largest=sm,
        cargo=math.floor(wanted.cargo * mass),
        hangar=math.floor(wanted.hangar * mass) if steps > 0 else 0,
        berths=math.ceil(wanted.berths * mass),
        ddr=math.floor(wanted.ddr * mass ** (1 / 3)),
    )


def designing_near(wanted: Requirements, sm: int | None) -> Work[Design]:
    """Design a ship of the size nearest to `sm` at which it can do its work, or refuse."""
    usual = yield from designing(wanted, alternatives=0)
    if not usual.designs:
        raise RefusedError(usual.conflict)
    design = usual.designs[0]
    if sm is not None:
        for size in range(sm, design.sm, 1 if sm < design.sm else -1):
            resized = _resized(wanted, size, size - design.sm)
            answer = yield from designing_in_full(resized, alternatives=0)
            if answer.designs:
                return answer.designs[0]
    return design
