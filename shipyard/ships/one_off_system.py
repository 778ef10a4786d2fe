"""This module defines a system that the GM types into one slot, without making a house rule."""

from fractions import Fraction
from typing import Annotated

from shipyard.base_model import Model, Name
from shipyard.ships.catalog_items import System
from shipyard.ships.catalog_lookup_tables import BySM, ByTL
from shipyard.ships.enums import Category
from shipyard.units import ZERO, Amount, Count, Money, whole

Bonus = Annotated[int, whole(-20, 20)]


class OneOffSystem(Model):
    """A OneOffSystem is a custom system whose statistics the GM typed for one slot of one ship.

    They do not change with the hull's size.
    """

    name: Name = ""
    cost: Money = ZERO
    remark: Name = ""
    power_points: Count = 0
    power_needed: Count = 0
    workspaces: Count = 0
    hnd: Bonus = 0
    ht: Bonus = 0
    ddr: Count = 0
    screen_ddr: Count = 0
    accel_g: Amount = ZERO  # without fuel
    ftl: Amount = ZERO
    cargo_tons: Amount = ZERO
    cabins: Count = 0

    def as_system(self, blank: System) -> System:
        """Return the GM's custom ship system as a catalog item, so the rules treat it as any other.

        `blank` is the catalog's empty template, which the typed values fill in.
        """

        def row(figure: Fraction | int) -> BySM:
            if not figure:
                return BySM()
            return BySM(dict.fromkeys(BySM.LIMITS, Fraction(figure)))

        signs = (
            (Category.REACTIONLESS_ENGINE, self.accel_g),
            (Category.FTL, self.ftl),
            (Category.POWER, self.power_points),
            (Category.ARMOR, self.ddr),
            (Category.DEFENSE, self.screen_ddr),
            (Category.QUARTERS, self.cabins),
            (Category.PAYLOAD, self.cargo_tons),
        )
        return blank.edit(
            name=self.name.strip() or blank.name,
            category=next((category for category, has in signs if has), blank.category),
            cost=BySM(dict.fromkeys(BySM.LIMITS, self.cost)),
            remark=self.remark,
            power_points=self.power_points,
            power_needed=self.power_needed,
            workspaces=row(self.workspaces),
            hnd_mod=self.hnd,
            ht_mod=self.ht,
            ddr=row(self.ddr),
            ddr_streamlined=row(self.ddr),
            screen_ddr=row(self.screen_ddr),
            screen_ddr_tl12=row(self.screen_ddr),
            accel_g=ByTL.read(self.accel_g) if self.accel_g else ByTL(),
            ftl=self.ftl,
            cargo_tons=row(self.cargo_tons),
            cabins=row(self.cabins),
        )
