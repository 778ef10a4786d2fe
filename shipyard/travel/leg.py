"""One leg of a voyage, as the GM describes it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from shipyard.model import Id, Model, Name, Spelled, Table, Text, slug, unknown, words
from shipyard.travel.kinds import STILL, LegKind
from shipyard.travel.tables import REGIONS, TABLES, TERRAINS, WEATHERS
from shipyard.travel.values import Bonus, Coordinate, Hours, Length, Pace, one_of
from shipyard.units import ONE, Amount, Count, Money, Speed, between, whole


def _die(value: Any) -> str:
    found = re.fullmatch(r"1?d?(4|6|8|10|12)", str(value).strip().casefold())
    if not found:
        raise ValueError(f"'{str(value)[:60]}' is not a die; use d4, d6, d8, d10 or d12")
    return f"d{found[1]}"


def _weights(value: Any) -> Any:
    """'heavy', or 'calm 70, severe 30' as it is typed in a cell."""
    if not isinstance(value, str):
        return value
    pairs = [
        re.fullmatch(r"(\D+)([\d.]*)\s*%?\s*", part) for part in re.split("[,;/]", value[:500])
    ]
    if not all(pair and (pair[2] or len(pairs) == 1) for pair in pairs):
        raise ValueError("write one weather, or chances such as 'calm 70, severe 30'")
    return {pair[1]: pair[2] or 1 for pair in pairs if pair}


def _possible(weights: Table[str, Fraction]) -> Table[str, Fraction]:
    kept = {name: weight for name, weight in weights.items() if weight}
    if not kept:
        raise ValueError("at least one weather needs a chance above 0")
    return Table(kept if len(kept) > 1 else dict.fromkeys(kept, ONE))


Terrain = Annotated[Id, one_of("terrain", ("", *TERRAINS))]
Region = Annotated[Id, one_of("region", REGIONS)]
TraitDie = Annotated[str, PlainValidator(_die)]
Weather = Annotated[
    Table[Annotated[Id, one_of("weather", WEATHERS)], Amount],
    BeforeValidator(_weights),
    AfterValidator(_possible),
]
CALM = Table({"calm": ONE})


def weather_spelling(weights: Mapping[str, Any]) -> Any:
    return next(iter(weights)) if len(weights) == 1 else weights


class Astrogation(Model):
    origin: Region = Field(alias="from")
    to: Region
    data: Annotated[Literal["day", "week", "month", "quarter", "none"], Spelled] = "none"
    aid: Annotated[
        Literal["none", "navcomputer", "astromech"],
        BeforeValidator(lambda aid: slug(str(aid)).replace("_", "")),
    ] = "none"
    bonus: Bonus = 0
    hyperdrive: Annotated[Fraction, between(0, 10**6, above=True)] | None = None
    same_quadrant: bool = False
    rush_rounds: Annotated[int, whole(0, 9)] = 0
    extra_minutes: Annotated[int, whole(0, 29)] = 0

    @model_validator(mode="after")
    def _one_pace(self) -> Self:
        if self.rush_rounds and self.extra_minutes:
            raise ValueError("the navigator can rush or take extra time, not both")
        return self


class Verse(Model):
    base_hours: Hours | None = None
    skill: TraitDie = "d4"
    modifier: Bonus = 0
    wild_card: bool = True
    spirit: TraitDie = "d6"


class World(Model):
    name: Name = "Another world"
    gravity: Annotated[Fraction, between(0, 10**6)] = ONE
    escape: Speed = Speed.read(TABLES["world"]["earth"]["escape"])
    atmosphere: bool = True  # very thin or denser
    orbit: Length | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        if slug(data) not in TABLES["world"]:
            raise ValueError(unknown("world", data, TABLES["world"]))
        return {"name": words(slug(data)), **TABLES["world"][slug(data)]}

    def shorthand(self, table: dict[str, Any]) -> Any:
        preset = slug(self.name)
        return preset if preset in TABLES["world"] and self == world(preset) else table


def world(name: str) -> World:
    return World.model_validate(name)


class Trace(Model):
    """Where a leg lies on the map, and what the map gave it. Whatever differs, the GM typed."""

    to: Count  # the waypoint that it leads to, or stops at
    zone: Name = ""
    line: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    gave: Table[Id, Name] = Field(default_factory=Table)


class Leg(Model):
    kind: Annotated[LegKind, Spelled]
    name: Name = ""
    distance: Length | None = None
    terrain: Terrain = ""
    weather: Weather = Field(default_factory=lambda: CALM)
    craft: Name = ""
    continues: bool = False
    part: Annotated[Fraction, between(0, 1, above=True)] = ONE  # of the whole movement
    allow_anyway: bool = False
    fuel: Amount | None = None
    hours: Hours | None = None
    refuel: bool = False
    add_fuel: Amount | None = None
    price: Money | None = None
    maintenance: bool = False
    rounds: Annotated[int, whole(0, 10**6)] = 0
    cruise: Pace | None = None
    hohmann: bool = False
    world: World | None = None
    origin: World | None = None
    destination: World | None = None
    astrogation: Astrogation | None = None
    verse: Verse | None = None
    notes: Text = ""
    trace: Trace | None = None

    def shorthand(self, table: dict[str, Any]) -> Any:
        if "weather" in table:
            table["weather"] = weather_spelling(table["weather"])
        return table

    @model_validator(mode="after")
    def _one_navigator(self) -> Self:
        if self.astrogation and self.verse:
            raise ValueError("a leg is timed by astrogation or by verse, not both")
        return self

    @property
    def moves(self) -> bool:
        return self.kind not in STILL

    @property
    def refuels(self) -> bool:
        return self.kind == LegKind.STOP and (self.refuel or bool(self.add_fuel))

    @property
    def title(self) -> str:
        return self.name or ("Refuel" if self.refuels else words(self.kind))
