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
        return cls(catalog, design.tl, design.sm, design.streamlined, features)

    def __hash__(self) -> int:
        """Hash the hull's facts, with each design feature reduced to its id for speed.

        An id is enough to tell features apart within one catalog.
        """
        feature_ids = (feature.id for feature in self.features)
        return hash((self.catalog, self.tl, self.sm, self.streamlined, *feature_ids))

    def factor(self, effect: Callable[[Feature], Fraction]) -> Fraction:
        """Return the product of the multiplier that `effect` reads from each ship feature."""
        return math.prod(map(effect, self.features), start=ONE)

    @property
    def magic(self) -> bool:
        return any(feature.magic_power for feature in self.features)


class SlotContext(NamedTuple):
    """A SlotContext holds what affects a ship system besides its hull and its own options.

    That is its installed size, its ties to other slots, and any armor that has worn away.
    """

    size: SystemSize = SystemSize.WHOLE
    continues: bool = False  # it is the second or third slot of a larger system
    is_fed: bool = False  # another leg draws the power for it
    worn: int = 0  # dDR lost
