"""This module chooses a campaign's usual carrier, which is the ship that sets its fares."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.optimizer.best_designs import designing
from shipyard.optimizer.requirements import Requirements
from shipyard.pausable_work import Work
from shipyard.ports.port_rules import PortRules
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.design import Design
from shipyard.ships.room_for_loads import room_in
from shipyard.ships.statistics import evaluate
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.units import ONE

USUAL_TL = 10
# A trader's holds, or its holds and berths together, are at least this share of its weight.
LEAST_HOLDS = Fraction(1, 5)
LEAST_ROOM = Fraction(3, 10)
MOST_REMEMBERED = 16
_freighters: dict[Requirements, Design | None] = {}


def room_in_tons(ship: Design, rules: PortRules) -> Fraction:
    """Return a ship's holds and spare berths together, as the tons of freight that pay as much."""
    holds, berths = room_in(ship)
    return holds + berths * rules.tons_a_passenger


def is_trader(ship: Design, rules: PortRules) -> bool:
    weight = evaluate(ship).lwt.value
    holds, _ = room_in(ship)
    return holds >= LEAST_HOLDS * weight or room_in_tons(ship, rules) >= LEAST_ROOM * weight


def _freighters_like(ship: Design | None, kind: LegKind) -> Iterator[Requirements]:
    """Yield what to ask of a freighter in a ship's TL and setting, the closest match first.

    It jumps as far as that ship does. Among planets, it has the same drive if the ship is a rocket.
    """
    jumps = kind == LegKind.HYPERSPACE
    wanted = Requirements(name="Freighter", tl=USUAL_TL, role="freighter")
    if ship is None:
        yield wanted.from_preset("freighter").edit(ftl=int(jumps))
        return
    stats = evaluate(ship)
    wanted = wanted.edit(
        tl=min(12, max(7, ship.tl)),
        setting=ship.house_rules or built_in_settings().get(ship.setting),
        volumes=ship.volumes,
        superscience=stats.superscience or jumps,
    )
    ftl = max(ONE, stats.ftl.value) if stats.ftl else ONE
    wanted = wanted.from_preset("freighter").edit(ftl=ftl if jumps else 0)
    drive = stats.drive
    if drive and drive.delta_v_mps and not jumps:
        accel = min(wanted.accel, drive.accel_g.value)
        rocket = wanted.edit(drives=[drive.engine.id], accel=accel, doctrine=None, largest=10)
        yield rocket.edit(delta_v=drive.delta_v_mps.value)
        yield rocket.edit(delta_v=drive.delta_v_mps.value / 2)
    yield wanted


def choosing_carrier(ship: Design | None, kind: LegKind, rules: PortRules) -> Work[Design | None]:
    """Return the party's first ship if it is a trader, or else a freighter designed to match it.

    The designer makes only spacecraft, so on land and sea the party's ship serves, as it does if
    the setting allows no freighter.
    """
    if ship and (is_trader(ship, rules) or kind in SURFACE):
        return ship
    for wanted in _freighters_like(ship, kind):
        if wanted not in _freighters:
            found = yield from designing(wanted, alternatives=0)
            if len(_freighters) >= MOST_REMEMBERED:
                _freighters.clear()
            _freighters[wanted] = next(iter(found.designs), None)
        if _freighters[wanted]:
            return _freighters[wanted]
    return ship
