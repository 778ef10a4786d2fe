"""How a vessel stands as it sets out on a voyage, and what one voyage hands on to the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.model import Table, folded
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.navigation.course import NERVES
from shipyard.travel.navigation.rule import Navigator
from shipyard.travel.state import State, Tank
from shipyard.units import ONE, ZERO

SHIP = ""  # among the names of the craft


class Held(NamedTuple):
    """A tank with what it is measured in, so that any rule can take it over."""

    tank: Tank
    unit: str
    capacity: Fraction
    reserve: Fraction = ZERO
    conditions: frozenset[str] = frozenset()  # of a carried craft
    just_jumped: bool = False
    is_out: bool = False  # a carried craft that has yet to come aboard
    driven: float = 0  # hours since its crew last rested

    def under(self, rule: FuelRule) -> Tank:
        """Under another rule or capacity, the tank and the reserve are each as full as before."""
        if (self.unit, self.capacity, self.reserve) == (rule.unit, rule.capacity, rule.reserve):
            return self.tank
        main = max(ZERO, self.tank.fuel - self.reserve)
        if main:
            return Tank(rule.usable(min(ONE, main / self.capacity) * rule.capacity) + rule.reserve)
        share = self.tank.fuel / self.reserve if self.reserve else ZERO
        return Tank(rule.usable(share * rule.reserve))


class Stores(NamedTuple):
    """All of a `State` that outlasts its voyage. Craft are known by name."""

    tanks: Table[str, Held] = Table()
    conditions: frozenset[str] = frozenset()

    def held_by(self, rules: Sequence[FuelRule]) -> list[Held | None]:
        return [self.tanks.get(name) for name in _names(rules)]

    def state_under(self, rules: Sequence[FuelRule]) -> State:
        """A craft that has no tank here has a full one."""
        held = self.held_by(rules)
        tanks = tuple(
            each.under(rule) if each and rule.unit else Tank(rule.full)
            for each, rule in zip(held, rules, strict=True)
        )
        own = frozenset((n, key) for n, each in enumerate(held) if each for key in each.conditions)
        return State(tanks, self.conditions, of_carried=own)

    def after(
        self,
        rules: Sequence[FuelRule],
        state: State,
        just_jumped: frozenset[int] = frozenset(),
        away: int = 0,
        driven: Sequence[float] = (),
    ) -> "Stores":
        """A craft that these rules do not count keeps its tank for a later voyage."""
        tanks = {name: held for name, held in self.tanks.items() if not held.is_out}
        for craft, (name, rule) in enumerate(zip(_names(rules), rules, strict=True)):
            if rule.unit:
                own = state.conditions_of(craft) - NERVES if craft else frozenset()
                measure = rule.unit, rule.capacity, rule.reserve
                flags = craft in just_jumped, 0 < craft == away, driven[craft] if driven else 0
                tanks[name] = Held(state.tanks[craft], *measure, own, *flags)
        return Stores(Table(tanks), state.conditions)


def _names(rules: Sequence[FuelRule]) -> list[str]:
    return [SHIP, *(folded(rule.craft.typed.name) for rule in rules[1:])]


class Prospect(NamedTuple):
    """One of the ways in which the fuel dice of a plan may fall."""

    stores: Stores
    is_dry: bool = False


@dataclass(frozen=True, eq=False)
class Outset:
    """What a campaign tells a voyage. It is derived anew each time, and no file holds it."""

    vessel: str
    date: Date
    stores: Stores | None = None  # None if they are not known, after a voyage that is missing
    prospects: Mapping[Prospect, float] | None = None  # of which `stores` is the median
    navigator: Navigator | None = None
    for_players: Callable[[], "Outset"] | None = None  # had the plans before it no secrets
