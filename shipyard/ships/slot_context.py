"""This module says which hull, and which slot of it, a system is installed in."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from shipyard.ships.catalog import Catalog
from shipyard.ships.catalog_items import Feature
from shipyard.ships.design import Design
from shipyard.ships.enums import (
    SystemSize,
)
from shipyard.units import ONE


class HullContext(NamedTuple):
    """This holds the ship-wide facts, such as tech level and size, that each system depends on."""

    catalog: Catalog
    tl: int
    sm: int
    streamlined: bool
    features: tuple[Feature, ...] = ()

    @classmethod
    def of(cls, design: Design, catalog: Catalog) -> "HullContext":
        named = (catalog.feature[f] for f in design.features if f in catalog.feature)
        features = tuple(feature for feature in named if feature.exists_at(design.sm))
        for feature_id in catalog.always:
            given = catalog.feature[feature_id]
            # A ship may choose an alternative, such as total automation in place of high.
            is_replaced = given.group and any(each.group == given.group for each in features)
            if given.exists_at(design.sm) and given not in features and not is_replaced:
                features += (given,)
        return cls(catalog, design.tl, design.sm, design.streamlined, features)

    def __hash__(self) -> int:
        """Hash a ship's catalog, tech level, size, streamlining and features, for caching.

        For speed only each design feature's id is hashed, which is unique within one catalog.
        """
        feature_ids = (feature.id for feature in self.features)
        return hash((self.catalog, self.tl, self.sm, self.streamlined, *feature_ids))

    @property
    def airlocks(self) -> int:
        """This is how many airlocks the hull comes with, and how many people each admits."""
        return max(0, self.sm - 4)

    @property
    def spins(self) -> bool:
        return any(feature.hnd_mod_spinning for feature in self.features)

    def factor(self, effect: Callable[[Feature], Fraction]) -> Fraction:
        """Return the combined multiplier that a ship's design features apply to one statistic.

        `effect` picks the multiplier from each feature, and these are multiplied together.
        """
        return math.prod(map(effect, self.features), start=ONE)

    @property
    def magic(self) -> bool:
        return any(feature.magic_power for feature in self.features)


class SlotContext(NamedTuple):
    """This holds the facts about a ship system that come from where and how it is installed.

    They are its size, whether it continues a larger system, whether another of a walker's legs
    draws its power, and how much armor it has lost.
    """

    size: SystemSize = SystemSize.WHOLE
    continues: bool = False  # it is the second or third slot of a larger system
    is_fed: bool = False  # another leg draws the power for it
    worn: int = 0  # dDR lost
