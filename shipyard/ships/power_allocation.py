"""This module decides which systems run when there are too few Power Points for all that is on."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from shipyard.ships.engines_and_their_fuel import drives_of
from shipyard.ships.enums import EnergyPool
from shipyard.ships.installed_system import InstalledSystem
from shipyard.units import ZERO

Levels = dict[InstalledSystem, int]  # the level that each high-energy system has the power for


def screens(parts: Iterable[InstalledSystem]) -> list[InstalledSystem]:
    """Return the force screens among some installed systems, strongest first."""
    return sorted((part for part in parts if part.screen_ddr), key=lambda part: -part.screen_ddr)


def stardrives(parts: Iterable[InstalledSystem]) -> list[InstalledSystem]:
    return _whole_first(part for part in parts if part.ftl)


def _whole_first(parts: Iterable[InstalledSystem]) -> list[InstalledSystem]:
    """Sort ship systems so that full-size ones get power before third-size ones.

    The small ones can then use the thirds of a Power Point that are left over.
    """
    return sorted(parts, key=lambda part: part.smaller)


def needed_by(parts: Iterable[InstalledSystem], pool: EnergyPool = EnergyPool.POWER) -> Fraction:
    return sum((part.needs(pool) for part in parts), ZERO)


def _feed(
    levels: Levels,
    group: Sequence[InstalledSystem],
    made: Fraction,
    rivals: Iterable[InstalledSystem],
    top: int = 2,
) -> None:
    """Switch on as many of a group of ship systems as the ship's spare power allows.

    The spare power is `made` less what the systems in `rivals` draw. Every system in the group gets
    normal power before any gets extra. The results are written into `levels`.
    """
    left = made - sum(part.draw_at(levels.get(part, 0)) for part in rivals)
    for level in range(1, top + 1):
        for part in group:
            extra = part.draw_at(level) - part.draw_at(level - 1)
            if levels.get(part) == level - 1 and level <= part.level and extra <= left:
                levels[part] = level
                left -= extra


def power_levels_unshared(
    parts: Sequence[InstalledSystem], made: Fraction, pool: EnergyPool
) -> Levels:
    """Return whether each ship system can run (0 off, 1 normal, 2 boosted) given all the power.

    Each is judged as if the others were off, except that the engines of one drive share the power,
    as do the force screens, and the stardrives.
    """
    levels = {part: 0 for part in parts if part.high_energy and part.pool == pool}
    drives = [_whole_first(drive.parts) for drive in drives_of(parts)]
    for engines in drives:
        _feed(levels, engines, made, engines, top=1)
    together = [screens(parts), stardrives(parts)]
    grouped = {part for group in (*drives, *together) for part in group}
    singles = [[part] for part in parts if part not in grouped]
    for group in together + singles:
        _feed(levels, group, made, group)
    return levels


def power_levels_by_priority(
    parts: Sequence[InstalledSystem], made: Fraction, pool: EnergyPool
) -> Levels:
    """Return each ship system's power level when all compete for too few Power Points.

    The main drive is served first, then the force screen, the stardrive, the weapons and the rest.
    """
    levels = {part: 0 for part in parts if part.high_energy and part.pool == pool}
    engines = next((drive.parts for drive in drives_of(parts) if not drive.is_jet), ())
    _feed(levels, _whole_first(engines), made, parts, top=1)
    weapons = [part for part in parts if part.system.mounts]
    for group in (screens(parts), stardrives(parts), weapons, parts):
        _feed(levels, group, made, parts)
    return levels
