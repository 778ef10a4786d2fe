"""This module defines one leg of a voyage as the GM describes it, and the worlds at its ends."""

import re
from fractions import Fraction
from functools import cache
from typing import Annotated, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from shipyard.base_model import FrozenMap, Id, Model, Name, Spelled, Text, slug, unknown, words
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.travel.bounded_field_types import Coordinate, Hours, Length, MovingSpeed, one_of
from shipyard.travel.enums import STILL, Chassis, Difficulty, LegKind, Pace, Roughness, TankKind
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.fixed_jump import FixedJump
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.orbit_model import FlightPath, Mass, Orbit
from shipyard.travel.rule_tables import NAMED_TERRAINS, TABLES, TERRAINS, WEATHERS, difficulty_of
from shipyard.units import ONE, ZERO, Amount, Count, Money, SignedMoney, Speed, between, whole


def _weights(value: object) -> object:
    """Read typed weather, such as 'heavy' or 'calm 70, severe 30', as a weight for each name."""
    if not isinstance(value, str):
        return value
    parts = re.split("[,;/]", value[:500])
    weights = {}
    for part in parts:
        found = re.fullmatch(r"(\D+)([\d.]*)\s*%?\s*", part)
        if not found or (len(parts) > 1 and not found[2]):
            raise RefusedError("write one weather, or chances such as 'calm 70, severe 30'")
        name, weight = found.groups()
        weights[name] = weight or 1
    return weights


def _possible(weights: FrozenMap[str, Fraction]) -> FrozenMap[str, Fraction]:
    kept = {name: weight for name, weight in weights.items() if weight}
    if not kept:
        raise RefusedError("at least one weather needs a chance above 0")
    if len(kept) == 1:
        kept = dict.fromkeys(kept, ONE)
    return FrozenMap(kept)


Terrain = Annotated[Id, one_of("terrain", ("", *TERRAINS))]
# The GM's own grades for named terrains.
Grades = FrozenMap[
    Annotated[Id, one_of("terrain", tuple(NAMED_TERRAINS))], Annotated[Difficulty, Spelled]
]
Weather = Annotated[
    FrozenMap[Annotated[Id, one_of("weather", WEATHERS)], Amount],
    BeforeValidator(_weights),
    AfterValidator(_possible),
]


def certain_weather(weather: str = "") -> FrozenMap[str, Fraction]:
    """Return the weather chances of a leg that is sure to have this weather, or else calm."""
    return FrozenMap({weather or Roughness.CALM.value: ONE})


class World(Model):
    """A World is a planet or a moon, with the gravity and air that affect a launch or landing."""

    name: Name = "Another world"
    gravity: Annotated[Fraction, between(0, 10**6)] = ONE
    escape: Speed = Speed.read(TABLES["world"]["earth"]["escape"])
    atmosphere: bool = True  # very thin or denser
    trace_air: bool = False  # too thin to glide in, but enough to brake in, as on Mars
    orbit: Length | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, str):
            return data
        if slug(data) not in TABLES["world"]:
            raise RefusedError(unknown("world", data, TABLES["world"]))
        return {"name": words(slug(data)), **TABLES["world"][slug(data)]}

    @property
    def preset(self) -> str:
        """This is the name of the built-in world that this one equals, or "" if there is none."""
        name = slug(self.name)
        if name in TABLES["world"] and self == world(name):
            return name
        return ""

    @property
    def has_air(self) -> bool:
        return self.atmosphere or self.trace_air

    def shorthand(self, table: dict[str, object]) -> object:
        return self.preset or table


@cache
def world(name: str) -> World:
    return World.model_validate(name)


def earth() -> World:
    return world("earth")


class CrossingEnd(Model):
    """This is the world, with its orbit, at which a flight across a star system starts or ends."""

    world: World
    orbit: Orbit
    has_air: bool = False
    is_centre: bool = False  # the planet that the flight goes round; its orbit is then a low one

    @property
    def escape_mps(self) -> float:
        """This is the world's escape velocity in mps, or 0 if the flight never escapes it."""
        return 0 if self.is_centre else float(self.world.escape.mps)


class SystemCrossing(Model):
    """A crossing holds the two ends of a flight across a star system, and the mass they orbit.

    That is all that the flight needs in order to be dated without its map.
    """

    origin: CrossingEnd
    destination: CrossingEnd
    mass: Mass = 1  # of the star, or else of the planet, in Suns
    is_local: bool = False  # among one planet and its moons


class MapTrace(Model):
    """A MapTrace records where a voyage's leg lies on its map, and the values the map gave it.

    Any value of the leg that now differs is one that the GM typed.
    """

    to: Count  # the waypoint that it leads to, or stops at
    zone: Name = ""
    between_maps: bool = False
    line: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    gave: FrozenMap[Id, Name] = Field(default_factory=FrozenMap)


class Leg(Model):
    """A Leg is one stretch of travel, one stop or one combat, as the GM describes it."""

    kind: Annotated[LegKind, Spelled]
    name: Name = ""
    distance: Length | None = None
    terrain: Terrain = ""
    grades: Grades = Field(default_factory=FrozenMap)  # its map's, so that it plans without the map
    weather: Weather = Field(default_factory=certain_weather)
    craft: Name = ""
    continues: bool = False
    part: Annotated[Fraction, between(0, 1, above=True)] = ONE  # of the whole movement
    allow_anyway: bool = False
    secret: bool = False  # kept from the players until it is played
    fuel: Amount | None = None
    hours: Hours | None = None
    money: SignedMoney = ZERO  # earned, or if negative spent, when it ends
    refuel: bool = False
    tank: Annotated[TankKind, Spelled] | None = None  # the one that a stop fills; else both
    add_fuel: Amount | None = None
    price: Money | None = None
    skim: bool = False  # the fuel comes from a gas giant or from water, and costs time instead
    maintenance: bool = False
    until: Date | None = None  # of a stop
    rounds: Annotated[int, whole(0, 10**6)] = 0
    pace: Annotated[Pace, Spelled] | None = None  # else the voyage's, or what suits the leg
    cruise: MovingSpeed | None = None
    hohmann: bool = False
    world: World | None = None
    origin: World | None = None
    destination: World | None = None
    crossing: SystemCrossing | None = None
    way: Annotated[FlightPath, Spelled] | None = None  # of a crossing; else it suits the craft
    aerobrake: bool = False
    # A navigation rule is offered by giving it a key here.
    astrogation: Astrogation | None = None
    verse: Verse | None = None
    fixed_jump: FixedJump | None = None
    notes: Text = ""
    trace: MapTrace | None = None

    def shorthand(self, table: dict[str, object]) -> object:
        if "weather" in table and len(self.weather) == 1:
            return table | {"weather": next(iter(self.weather))}
        return table

    @model_validator(mode="after")
    def _one_navigator(self) -> Self:
        keys = [key for key in NAVIGATION_RULES if self.__dict__[key]]
        if len(keys) > 1:
            raise RefusedError(f"a leg is timed by {keys[0]} or by {keys[1]}, not both")
        return self

    @property
    def navigation(self) -> NavigationRule | None:
        for key in NAVIGATION_RULES:
            navigation: NavigationRule | None = self.__dict__[key]
            if navigation:
                return navigation
        return None

    def navigated_by(self, navigation: NavigationRule | None) -> Self:
        """Return the leg with these settings for its navigation roll, or with no roll for None."""
        keys: dict[str, NavigationRule | None] = dict.fromkeys(NAVIGATION_RULES)
        for key, rule in NAVIGATION_RULES.items():
            if type(navigation) is rule:
                keys[key] = navigation
        return self.with_keys(keys)

    def setting_out_as(self, head: "Leg") -> Self:
        """Return the leg with the speed, path, navigation and end worlds of another leg, `head`.

        Only the first leg of a flight holds those, so a leg needs them when it becomes the first.
        """
        return self.navigated_by(head.navigation).edit(
            pace=head.pace,
            cruise=head.cruise,
            hohmann=head.hohmann,
            way=head.way,
            aerobrake=head.aerobrake,
            origin=head.origin,
            destination=head.destination,
        )

    def difficulty_for(self, chassis: Chassis, usual: Difficulty) -> Difficulty:
        """Return how hard the leg's terrain is for a craft, which is `usual` if it names none."""
        return difficulty_of(self.terrain, chassis, usual, self.grades.get(self.terrain))

    @property
    def moves(self) -> bool:
        return self.kind not in STILL

    @property
    def crosses(self) -> bool:
        """This is true if the leg is a flight between planets whose orbits its map has given."""
        return self.crossing is not None and self.kind == LegKind.INTERPLANETARY

    @property
    def waits_until(self) -> Date | None:
        if self.kind == LegKind.STOP and self.hours is None:
            return self.until
        return None

    @property
    def refuels(self) -> bool:
        return self.kind == LegKind.STOP and (self.refuel or bool(self.add_fuel))

    @property
    def has_its_places_price(self) -> bool:
        return self.trace is not None and self.trace.gave.get("price") == str(self.price)

    @property
    def km_between_worlds(self) -> Fraction | None:
        """This is the distance between the leg's two worlds at their closest, if that is known."""
        if self.origin and self.destination and self.origin.orbit and self.destination.orbit:
            return abs(self.origin.orbit.km - self.destination.orbit.km) or None
        return None

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        if self.kind == LegKind.INTERPLANETARY and self.origin and self.destination:
            return f"{self.origin.name} to {self.destination.name}"
        if self.kind == LegKind.LAUNCH and self.world:
            return f"Launch from {self.world.name}"
        if self.kind == LegKind.LANDING and self.world:
            return f"Land on {self.world.name}"
        if self.refuels:
            return "Refuel"
        return words(self.kind)


NAVIGATION_RULES: dict[str, type[NavigationRule]] = {
    key: rule
    for key, field in Leg.model_fields.items()
    for rule in get_args(field.annotation)
    if isinstance(rule, type) and issubclass(rule, NavigationRule)
}
