"""This module gathers the systems and the choices of style that a ship's picture shows."""

import random
from collections.abc import Iterable

from shipyard.drawing.portrait.system_appearance import DrawnAs, having
from shipyard.ships.enums import SECTIONS, HullSection, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.statistics import Stats

SMALL_CRAFT_SM = 7  # up to this size, a control room is a cockpit


class DrawnShip:
    """This holds what is needed to draw a ship, or one stage of it: its systems and its styling.

    The styling, such as the hull's thickness and the fins' sweep, is random but repeatable.
    """

    def __init__(self, stats: Stats) -> None:
        self.stats = stats
        self.sm = stats.design.sm
        self.parts = list(stats.installed.values())
        # The slots are no part of the seed, so that an edit changes only what it touches.
        dice = random.Random((stats.whole.look * 100 + self.sm) * 100 + stats.design.tl)
        self.girth = 0.9 + 0.2 * dice.random()  # times the hull's usual thickness
        self.rake = dice.random()  # how far fins and decks sweep back
        self.nose = (stats.whole.look + self.sm + stats.design.tl) % 3  # the next look differs
        self.trim = int(3 * dice.random())  # chooses the crates' colours and the tanks' shape
        self.bridge = self.having(DrawnAs.BRIDGE)[:1]  # any other control room is drawn as windows
        self.is_small = self.sm <= SMALL_CRAFT_SM
        self.window = max(7.5, 36 * 0.84 ** (max(self.sm, 5) - 5))  # the windows' spacing
        features = stats.frame.features
        self.spins = any(feature.hnd_mod_spinning for feature in features)
        self.has_radiators = any(feature.radiators for feature in features)

    def having(self, *roles: DrawnAs) -> list[InstalledSystem]:
        return having(self.parts, *roles)

    def slots_of(self, *roles: DrawnAs) -> float:
        """Return how many of the ship's hull slots these kinds of system fill.

        A system smaller than a slot counts as a fraction.
        """
        return sum(float(part.share) for part in self.having(*roles))


def without(
    parts: Iterable[InstalledSystem], taken: Iterable[InstalledSystem]
) -> list[InstalledSystem]:
    gone = set(taken)
    return [part for part in parts if part not in gone]


def in_sections(parts: Iterable[InstalledSystem], *sections: HullSection) -> list[InstalledSystem]:
    return [part for part in parts if part.address.section in sections]


def position(part: InstalledSystem) -> float:
    """Return how far along the ship a system's slot is, from 0 at the nose to 1 at the tail."""
    address = part.address
    within = 0.5 if address.is_core else (address.number - 0.5) / 6
    return (SECTIONS.index(address.section) + within) / 3


def size_of(part: InstalledSystem) -> float:
    """Return the scale at which to draw a ship system that is smaller or larger than one slot."""
    return {SystemSize.SMALLER: 0.6, SystemSize.HALF: 0.75, SystemSize.LARGER: 1.3}.get(
        part.size, 1
    )
