"""This module gathers the systems and the choices of style that a ship's drawings show."""

import random
from collections.abc import Iterable
from enum import IntEnum, auto

from shipyard.ships.drawn_as import LAST_STEAM_TL, DrawnAs, having, role_of
from shipyard.ships.enums import FRONT, HullSection, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.statistics import Stats

SMALL_CRAFT_SM = 7  # up to this size, a control room is a cockpit
CARRIER_HANGARS = 3
SCALES = {SystemSize.SMALLER: 0.6, SystemSize.HALF: 0.75, SystemSize.LARGER: 1.3}


class Era(IntEnum):
    """An era is a run of tech levels whose ships are drawn in one style."""

    SAIL = auto()
    STEAM = auto()
    ROCKET = auto()
    FUSION = auto()
    GRAVITY = auto()


def era_of(tl: int, parts: Iterable[InstalledSystem]) -> Era:
    if tl <= 4:
        return Era.SAIL
    if tl <= LAST_STEAM_TL or (tl <= 8 and having(parts, DrawnAs.SCREW)):
        return Era.STEAM
    if tl <= 9:
        return Era.ROCKET
    return Era.FUSION if tl == 10 else Era.GRAVITY


class DrawnShip:
    """This holds what is needed to draw a ship, or one stage of it: its systems and its styling.

    The styling, such as the hull's thickness and the fins' sweep, is random but repeatable.
    """

    def __init__(self, stats: Stats, from_above: bool = False) -> None:
        self.stats = stats
        self.from_above = from_above
        self.sm = stats.design.sm
        self.tl = stats.design.tl
        self.cores = list[InstalledSystem]()
        self.parts = list[InstalledSystem]()  # all the others, and a spinal weapon's whole length
        self._slots = dict[DrawnAs, float]()
        for part in stats.installed.values():
            role = role_of(part)
            self._slots[role] = self._slots.get(role, 0) + float(part.share)
            if part.address.is_core and role != DrawnAs.SPINAL:
                self.cores.append(part)
            else:
                self.parts.append(part)
        self.era = era_of(self.tl, self.parts)
        # The slots are no part of the seed, so that an edit changes only what it touches.
        dice = random.Random((stats.whole.look * 100 + self.sm) * 100 + self.tl)
        self.girth = 0.9 + 0.2 * dice.random()  # times the hull's usual thickness
        self.rake = dice.random()  # how far fins and decks sweep back
        # Nine looks in a row pair each bow with each stern, and the next look changes both.
        style = stats.whole.look + self.sm + self.tl
        self.nose = style % 3
        self.trim = (style + style // 3) % 3  # chooses the stern, the crates and the tanks' shape
        # A control room anywhere but the front hull is drawn where it is, as any other system.
        self.cockpit = in_sections(self.having(DrawnAs.BRIDGE), FRONT)[:1]
        self.without_cockpit = without(self.parts, self.cockpit)
        self.is_piloted = DrawnAs.BRIDGE in self._slots
        self.is_small = self.sm <= SMALL_CRAFT_SM
        self.is_carrier = self.slots_of(DrawnAs.HANGAR) >= CARRIER_HANGARS
        self.window = max(7.5, 36 * 0.84 ** (max(self.sm, 5) - 5))  # the windows' spacing
        features = stats.frame.features
        self.spins = stats.frame.spins
        self.has_radiators = any(feature.radiators for feature in features)
        # An open frame has no skin to cool its reactor, and so shows fins in any case.
        is_hot = DrawnAs.REACTOR in self._slots and self.era < Era.GRAVITY
        self.sheds_heat = self.has_radiators or is_hot

    def having(self, *roles: DrawnAs) -> list[InstalledSystem]:
        """Return the systems of these kinds that are not hidden in a core."""
        return having(self.parts, *roles)

    def slots_of(self, *roles: DrawnAs) -> float:
        """Return how many of the ship's hull slots these kinds of system fill.

        A system smaller than a slot counts as a fraction.
        """
        return sum(self._slots.get(role, 0) for role in roles)


def without(
    parts: Iterable[InstalledSystem], taken: Iterable[InstalledSystem]
) -> list[InstalledSystem]:
    gone = set(taken)
    return [part for part in parts if part not in gone]


def in_sections(parts: Iterable[InstalledSystem], *sections: HullSection) -> list[InstalledSystem]:
    return [part for part in parts if part.address.section in sections]


def position(part: InstalledSystem) -> float:
    """Return how far along its section a system's slot is, from 0 at the front to 1 at the rear."""
    return 0.5 if part.address.is_core else (part.address.number - 0.5) / 6


def size_of(part: InstalledSystem) -> float:
    """Return the scale at which to draw a ship system that is smaller or larger than one slot."""
    return SCALES.get(part.size, 1)
