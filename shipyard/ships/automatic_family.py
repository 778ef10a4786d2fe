"""This module chooses a ship's hull family, where the GM has left it alone."""

from fractions import Fraction

from shipyard.ships.appearance import HullFamily
from shipyard.ships.drawn_as import DRIVES, DrawnAs
from shipyard.ships.drawn_ship import DrawnShip, Era
from shipyard.ships.enums import Category
from shipyard.ships.statistics import evaluate

ARK_SM = 13  # from this size up, a ship that people live in is a town
LANDING_G = Fraction(1, 10)  # from which a stat block lists landing legs


def _is_reactionless(ship: DrawnShip) -> bool:
    engines = (part.engine or part.system for part in ship.having(DrawnAs.ENGINE))
    return all(engine.category == Category.REACTIONLESS_ENGINE for engine in engines)


def _people(ship: DrawnShip) -> float:
    return ship.slots_of(DrawnAs.CABINS, DrawnAs.SEATS, DrawnAs.GARDEN)


def _works(ship: DrawnShip) -> float:
    return ship.slots_of(DrawnAs.FACTORY, DrawnAs.PLANT, DrawnAs.CRANE, DrawnAs.SOLAR)


def is_warlike(ship: DrawnShip) -> bool:
    """Return whether fighting is what a ship seems to be built for."""
    weapons = ship.slots_of(DrawnAs.BATTERY, DrawnAs.SPINAL)
    if not weapons or ship.slots_of(DrawnAs.HOLD) >= 7:
        return False
    if ship.is_carrier or (ship.slots_of(DrawnAs.ARMOR) >= 6 and not _people(ship)):
        return True
    return weapons >= max(2, _people(ship) - 2, _works(ship))


def is_lander(ship: DrawnShip) -> bool:
    """Return whether a ship is a small, civil, single-stage rocket with the thrust to land."""
    is_staged = ship.stats.stage or ship.stats.upper or ship.having(DrawnAs.STAGE)
    if not ship.is_small or ship.spins or is_staged or is_warlike(ship):
        return False
    as_built = evaluate(ship.stats.whole)  # so that damage does not change its shape
    burns_fuel = as_built.drive is not None and bool(as_built.drive.tanks)
    return burns_fuel and as_built.lift_g >= LANDING_G


def _streamlined_family(ship: DrawnShip) -> HullFamily:
    if ship.stats.upper:
        return HullFamily.ROCKET
    if ship.stats.winged:
        return HullFamily.WINGED
    if ship.slots_of(DrawnAs.TANK) >= 7:
        is_plain = ship.era <= Era.ROCKET and not is_warlike(ship)
        return HullFamily.ROCKET if is_plain else HullFamily.NEEDLE
    if ship.era == Era.GRAVITY and _is_reactionless(ship):
        if is_warlike(ship):
            return HullFamily.WEDGE
        if ship.tl >= 12 and ship.slots_of(DrawnAs.ENGINE) < 2:
            return HullFamily.SAUCER
    if is_warlike(ship) and not ship.is_small:
        return HullFamily.NEEDLE
    return HullFamily.LIFTING_BODY


def _fighting_family(ship: DrawnShip) -> HullFamily:
    if ship.is_carrier:
        return HullFamily.WARSHIP
    if ship.tl <= 8 and not ship.is_small:
        return HullFamily.TRUSS
    if ship.tl <= 9:
        return HullFamily.NEEDLE
    if ship.tl == 10 or (ship.tl == 11 and not _is_reactionless(ship)):
        return HullFamily.WARSHIP
    if ship.sm >= ARK_SM and not ship.having(DrawnAs.SPINAL):
        return HullFamily.SPHERE
    return HullFamily.WEDGE


def _civil_family(ship: DrawnShip) -> HullFamily:
    if ship.sm >= ARK_SM and _people(ship) >= 3:
        return HullFamily.ARK
    if ship.spins or ship.era <= Era.ROCKET:
        return HullFamily.TRUSS
    if ship.is_small and ship.slots_of(DrawnAs.ENGINE, DrawnAs.STARDRIVE) >= 5:
        return HullFamily.NEEDLE
    is_advanced = ship.tl >= 12 and _is_reactionless(ship)
    if _people(ship) >= max(4, _works(ship)) and ship.slots_of(DrawnAs.HOLD, DrawnAs.TANK) < 9:
        return HullFamily.SAUCER if is_advanced else HullFamily.LINER
    return HullFamily.SPHERE if is_advanced else HullFamily.TRUSS


def automatic_family(ship: DrawnShip) -> HullFamily:
    """Choose a ship's hull family by its TL and its drive, and then by what it mostly carries."""
    design = ship.stats.design
    if ship.slots_of(DrawnAs.LEG):
        return HullFamily.WALKER
    if ship.slots_of(DrawnAs.SCREW, DrawnAs.GASBAG) and ship.era <= Era.ROCKET:
        return HullFamily.ETHER_SHIP
    if ship.slots_of(DrawnAs.CANVAS, DrawnAs.OARS):
        return HullFamily.SAILING_SHIP
    if design.streamlined and ship.era >= Era.STEAM:
        return _streamlined_family(ship)
    if ship.stats.upper:
        return HullFamily.TRUSS
    # While a rear slot is empty, an engine may be yet to come.
    is_finished = not any(slot.is_empty for slot in design.rear.systems)
    if ship.era == Era.SAIL:
        return HullFamily.SAILING_SHIP
    if not ship.slots_of(*DRIVES) and (is_finished or ship.spins):
        return HullFamily.STATION
    if ship.era == Era.STEAM:
        return HullFamily.ETHER_SHIP
    if is_warlike(ship):
        return _fighting_family(ship)
    return _civil_family(ship)
