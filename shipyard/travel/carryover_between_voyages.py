"""This module holds what one voyage of a vessel hands on to the next, such as its fuel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import FrozenMap, folded
from shipyard.dates import Date
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.navigation.crew_skills import SkillAboard, TravelSkill
from shipyard.travel.navigation.roll_results import NAVIGATOR_CONDITIONS
from shipyard.travel.navigation.rule import Navigator
from shipyard.travel.state import Tank, VoyageState
from shipyard.units import ONE, ZERO


class TankName(NamedTuple):
    """A TankName identifies a tank from one voyage to the next, by its craft's name.

    The ship's own name is left empty.
    """

    craft: str = ""
    is_second: bool = False


class StoredTank(NamedTuple):
    """This is a tank as it is kept between voyages, with its unit and its size.

    Any fuel rule can then take it over.
    """

    tank: Tank
    unit: str
    capacity: Fraction
    reserve: Fraction = ZERO
    conditions: frozenset[str] = frozenset()  # of a carried craft
    just_jumped: bool = False
    is_out: bool = False  # a carried craft that has yet to come aboard
    driven: float = 0  # hours since its crew last rested

    def under(self, rule: FuelRule) -> Tank:
        """Return this leftover fuel as a tank for a new voyage, which may use another fuel rule.

        If the unit is the same, so is the amount, as far as it fits. If not, the tank is equally
        full.
        """
        if self.unit != rule.unit:
            return self.in_proportion(rule)
        if (self.capacity, self.reserve) == (rule.capacity, rule.reserve):
            return self.tank
        main = self.tank.fuel - self.reserve
        if main > 0:
            return Tank(rule.usable(min(main, rule.capacity)) + rule.reserve)
        return Tank(rule.usable(min(self.tank.fuel, rule.reserve)))

    def in_proportion(self, rule: FuelRule) -> Tank:
        """Return this leftover fuel converted to another rule's tank, filled to the same fraction.

        The main fuel and the reserve each keep their own fraction.
        """
        main = max(ZERO, self.tank.fuel - self.reserve)
        if main:
            return Tank(rule.usable(min(ONE, main / self.capacity) * rule.capacity) + rule.reserve)
        share = self.tank.fuel / self.reserve if self.reserve else ZERO
        return Tank(rule.usable(share * rule.reserve))


class VesselStores(NamedTuple):
    """This record holds the fuel and the lasting harm that a vessel keeps between voyages.

    The craft that it carries are known by name.
    """

    tanks: FrozenMap[TankName, StoredTank] = FrozenMap()
    conditions: frozenset[str] = frozenset()

    def held_by(self, rules: FuelRules) -> list[StoredTank | None]:
        """Return the fuel left from earlier voyages in each tank, or None where none is on record.

        A rocket's delta-V stays in its delta-V tank, even if a stardrive is fitted or removed.
        """
        found = []
        for name, rule in zip(_names(rules), rules.tanks, strict=True):
            held = self.tanks.get(TankName(name.craft))
            if name.is_second and held and held.unit != rule.capacity_unit:
                held = None
            if rule.spends_delta_v:
                held = self.tanks.get(TankName(name.craft, is_second=True), held)
            found.append(held)
        return found

    def state_under(self, rules: FuelRules) -> VoyageState:
        """Return the fuel and lasting harm with which the vessel starts a voyage under these rules.

        A craft with no fuel on record starts with a full tank.
        """
        tanks = []
        of_carried: set[tuple[int, str]] = set()
        for craft, rule, held in zip(rules.owners, rules.tanks, self.held_by(rules), strict=True):
            if held and rule.unit:
                tanks.append(held.under(rule))
            else:
                tanks.append(Tank(rule.full))
            if held:
                of_carried.update((craft, key) for key in held.conditions)
        return VoyageState(tuple(tanks), self.conditions, of_carried=frozenset(of_carried))

    def with_held(self, rules: FuelRules, tank: int, held: StoredTank) -> "VesselStores":
        name = _names(rules)[tank]
        tanks = self.tanks.put(name, held)
        if not rules.has_two(rules.owners[tank]):
            tanks = tanks.put(name._replace(is_second=True), None)
        return self._replace(tanks=tanks)

    def after(
        self,
        rules: FuelRules,
        state: VoyageState,
        just_jumped: frozenset[int] = frozenset(),
        away: frozenset[int] = frozenset(),
        driven: Sequence[float] = (),
    ) -> "VesselStores":
        """Return the fuel and lasting harm that a vessel keeps after a voyage ends in `state`.

        A craft whose fuel this voyage did not count keeps what it had.
        """
        stores = VesselStores(self.tanks, state.conditions)
        for tank, (craft, rule) in enumerate(zip(rules.owners, rules.tanks, strict=True)):
            if rule.unit:
                own: frozenset[str] = frozenset()  # the ship's are kept apart from its tank
                if craft:
                    own = state.conditions_of(craft) - NAVIGATOR_CONDITIONS
                held = StoredTank(
                    state.tanks[tank],
                    rule.unit,
                    rule.capacity,
                    rule.reserve,
                    conditions=own,
                    just_jumped=craft in just_jumped,
                    is_out=craft in away,
                    driven=driven[craft] if driven else 0,
                )
                stores = stores.with_held(rules, tank, held)
        return stores


def _names(rules: FuelRules) -> list[TankName]:
    names = []
    for tank, craft in enumerate(rules.owners):
        owner = folded(rules[craft].craft.typed.name) if craft else ""
        names.append(TankName(owner, rules.is_second(tank)))
    return names


class PossibleStart(NamedTuple):
    """This is the fuel that a vessel may start with, if earlier voyages' dice fall one way."""

    stores: VesselStores
    is_dry: bool = False


@dataclass(frozen=True, eq=False)
class StartingState:
    """This is what a campaign tells a voyage as it sets out: its vessel, date, fuel and crew.

    It is derived anew each time, and no file holds it.
    """

    vessel: str
    date: Date
    stores: VesselStores | None = None  # None if they are not known, after a voyage that is missing
    prospects: Mapping[PossibleStart, float] | None = None  # of which `stores` is the median
    navigator: Navigator | None = None
    currency: str = "$"
    for_players: Callable[[], "StartingState"] | None = None  # had the plans before it no secrets
    crew: FrozenMap[TravelSkill, SkillAboard] = field(default_factory=FrozenMap)
