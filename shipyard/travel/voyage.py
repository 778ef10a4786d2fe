"""This module defines a voyage as the GM describes it, with the log of its play."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Self, TypeVar, cast

from pydantic import Field, PlainValidator, create_model, model_validator

from shipyard.base_model import Id, Ids, Model, Name, Spelled, Text, folded, slug, unknown
from shipyard.dates import Calendar, Date
from shipyard.errors import RefusedError
from shipyard.ships.design import Design, DesignCopy
from shipyard.stored_document import DEEPEST, FileType, Link, StoredDocument, link_to
from shipyard.travel.bill_and_loss_records import BillsAndLosses
from shipyard.travel.bounded_field_types import Coordinate, Length
from shipyard.travel.carryover_between_voyages import StartingState, VesselStores
from shipyard.travel.craft import CraftKeys
from shipyard.travel.enums import Pace
from shipyard.travel.fuel.registry import FUEL_RULES
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.leg import NAVIGATION_RULES, Leg
from shipyard.travel.navigation.crew_skills import TypedSkills
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.voyage_wide_settings import Conventions, StarflightEra
from shipyard.units import ZERO, Amount, Count

M = TypeVar("M", bound=Model)
R = TypeVar("R")
MOST_LEGS = 10_000
UNNAMED = "New voyage"
Within = Annotated[tuple[Name, ...], Field(max_length=DEEPEST)]  # the places that hold a map
Elapsed = Annotated[float, Field(ge=0, allow_inf_nan=False)]


def _one_of(rules: Mapping[str, R]) -> PlainValidator:
    def rule_named(value: object) -> R:
        for key, rule in rules.items():
            if value is rule or slug(str(value)) == key:
                return rule
        raise RefusedError(unknown("value", str(value), rules))

    return PlainValidator(rule_named)


def _with_every_rules_keys(model: type[M]) -> type[M]:
    """Return a subclass of a data model that also has the fields of every fuel rule.

    A craft then keeps what was typed for one rule while the GM tries another.
    """
    extensions = [rule.Keys for rule in FUEL_RULES.values() if rule.Keys is not CraftKeys]
    bases = (*reversed(extensions), model)
    return cast(type[M], create_model(model.__name__, __base__=bases, __module__=__name__))


@_with_every_rules_keys
class Vehicle(CraftKeys):
    """A Vehicle is one craft as a voyage's file describes it, with its fuel rule."""

    rule: Annotated[type[FuelRule], _one_of(FUEL_RULES)] | None = None
    delta_v: bool | None = None  # whether a rocket spends its own beside the rule

    @property
    def spends_delta_v(self) -> bool:
        """This is true if the craft, should it be a rocket, has its delta-V tracked as fuel.

        The GM may choose. By default it is tracked, unless the GM picked a fuel rule that already
        charges for every kind of leg.
        """
        if self.rule and self.rule.spends_delta_v:
            return True
        if self.delta_v is not None:
            return self.delta_v
        return self.rule is None or not self.rule.covers_whole_trip


class Waypoint(Model):
    """A Waypoint is a point on a map that a voyage's route passes through or stops at."""

    id: Count
    place: Name = ""
    place_id: Name = ""  # the identity of a place that has been renamed
    x: Coordinate
    y: Coordinate
    refuel: bool = False
    land: bool = False
    within: Within = ()

    @property
    def identity(self) -> str:
        return self.place_id or self.place


class MapSecrets(Model):
    """This record lists what a voyage's map hides, so that the players' copy needs no map."""

    names: Annotated[tuple[Name, ...], Field(max_length=60_000)] = ()
    # For each hop that crosses a hidden zone, the legs that the map gives without such zones.
    instead: Annotated[tuple[Leg, ...], Field(max_length=MOST_LEGS)] = ()


class TankRecord(Model):
    """A TankRecord is a craft's tank as a voyage's log stores it."""

    fuel: Amount = ZERO
    carry: Amount = ZERO
    streak: Count = 0
    owed: Count | None = None
    conditions: Ids = ()  # of a carried craft
    # What the tank was then, so that later damage or a change of rule can be applied to it.
    full: Amount = ZERO
    unit: Name = ""
    delta_v: "TankRecord | None" = None  # the craft's second tank, if it has two


class VoyageLogEntry(Model):
    """A log entry records one try at a voyage's leg, or an event, and the ship's state after."""

    text: Text
    done: bool = True
    rolls: tuple[int, ...] = ()
    hours: Annotated[float, Field(allow_inf_nan=False)] | None = None
    tanks: tuple[TankRecord, ...] = ()
    conditions: Ids = ()
    fate: Id = ""
    pace: Elapsed = 1.0  # the time factor of a movement that is still under way
    way: Annotated[FlightPath, Spelled] | None = None  # of a flight between places that move
    waited: Elapsed = 0  # the hours of such a flight that were a wait for its launch window
    budget: Elapsed | None = None  # the mps allowed to a flight that it left under way
    weather: Id = ""
    mishaps: Ids = ()
    crew_story: Text = ""  # how the skill rolls went, without the dice
    fuel_lost: Amount = ZERO  # by their mishaps
    is_mishap: bool = False  # its event is the damage that the leg before it did
    # If it ended early and that changed its legs: those as they were, and as they became.
    planned: tuple[Leg, ...] = ()
    replanned: tuple[Leg, ...] = ()
    event: Event | None = None  # in place of an attempt
    result: BillsAndLosses | None = None  # in a campaign


class LogStart(Model):
    """This record holds the tanks, conditions and design that a voyage's log starts from.

    With it, a vessel's log can be read without its campaign.
    """

    tanks: tuple[TankRecord, ...] = ()
    conditions: Ids = ()
    design: DesignCopy | None = None  # with the damage that it then had


def _given_by_a_campaign(value: object) -> StartingState | None:
    if value is None or isinstance(value, StartingState):
        return value
    raise RefusedError("a file cannot hold this key")


class Voyage(StoredDocument):
    """A Voyage is the document that holds a trip's legs, its craft, its rules and its log."""

    file_type: ClassVar = FileType.VOYAGE
    name: Name = UNNAMED
    ship: Annotated[Link, link_to(FileType.SHIP)] = Link(FileType.SHIP)
    map: Annotated[Link, link_to(FileType.MAP)] = Link(FileType.MAP)
    notes: Text = ""
    date: Date | None = None  # on which it sets out, unless a campaign says
    navigation: Annotated[type[NavigationRule], _one_of(NAVIGATION_RULES)] | None = (
        None  # of new legs
    )
    pace: Annotated[Pace, Spelled] | None = None  # of each leg that has none of its own
    skill_rolls: bool | None = None  # left out, there are none, and a next voyage may have them
    skills: TypedSkills = Field(default_factory=lambda: TypedSkills())  # outside a campaign
    playing: bool = False
    rolls: tuple[int, ...] = ()  # made so far on the current leg
    fuel: Vehicle = Field(default_factory=lambda: Vehicle())
    craft: Annotated[tuple[Vehicle, ...], Field(max_length=20)] = ()
    conventions: Conventions = Field(default_factory=lambda: Conventions())
    era: StarflightEra = Field(default_factory=lambda: StarflightEra())
    longest_jump: Length | None = None  # for a route on its map
    waypoint: Annotated[tuple[Waypoint, ...], Field(max_length=MOST_LEGS)] = ()
    leg: Annotated[tuple[Leg, ...], Field(max_length=MOST_LEGS)] = ()
    log: Annotated[tuple[VoyageLogEntry, ...], Field(max_length=10 * MOST_LEGS)] = ()
    hidden: MapSecrets | None = None
    began: LogStart | None = None
    ship_copy: DesignCopy | None = None
    starting_state: Annotated[StartingState | None, PlainValidator(_given_by_a_campaign)] = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names = [folded(craft.name) for craft in self.craft]
        if not all(names) or len(set(names)) < len(names):
            raise RefusedError("craft: each needs a name of its own")
        known = {"", "ship", folded(self.fuel.name), *names}
        for number, leg in enumerate(self.leg, 1):
            if leg.craft and folded(leg.craft) not in known:
                raise RefusedError(f"leg {number} craft: {unknown('craft', leg.craft, names)}")
        if self.played > len(self.leg):
            raise RefusedError("log: it records more legs than the voyage has")
        return self

    @property
    def navigation_rules(self) -> list[type[NavigationRule]]:
        """These are the navigation rules that the voyage itself or any of its legs uses."""
        used = {self.navigation, *(type(leg.navigation) for leg in self.leg)}
        return [rule for rule in NAVIGATION_RULES.values() if rule in used]

    @property
    def ship_with_copy(self) -> Link:
        return replace(self.ship, copy=self.ship_copy)

    @property
    def links(self) -> tuple[Link, ...]:
        return self.ship_with_copy, self.map

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        ship, chart = map(change, self.links)
        copy = ship.copy.as_a(Design) if ship.copy else None
        return self.edit(ship=replace(ship, copy=None), ship_copy=copy, map=chart)

    @property
    def sets_out(self) -> Date | None:
        return self.starting_state.date if self.starting_state else self.date

    @property
    def starting_stores(self) -> VesselStores | None:
        """These are the fuel and lasting harm left from the ship's earlier voyages, if known."""
        return self.starting_state.stores if self.starting_state else None

    @property
    def currency(self) -> str:
        return self.starting_state.currency if self.starting_state else "$"

    @property
    def played(self) -> int:
        """This is the number of legs that have been flown, and so can no longer be edited."""
        return sum(entry.done for entry in self.log)

    @property
    def is_over(self) -> bool:
        """This is true once the voyage has been played to its end."""
        return bool(self.log) and self.played == len(self.leg)

    @property
    def is_paid_for(self) -> bool:
        """This is true once the voyage is over, or has had a refuelling or a fuel event in play.

        Switching to another fuel rule would then rewrite what was paid.
        """
        bought = any(leg.refuels for leg in self.leg[: self.played])
        return self.is_over or bought or any(event.changes_fuel for event in self.events)

    @property
    def visible_log(self) -> tuple[VoyageLogEntry, ...]:
        """These are the entries of the log, leaving out those that are only a note of the GM's."""
        return tuple(entry for entry in self.log if entry.text or entry.done)

    @property
    def events(self) -> list[Event]:
        return [entry.event for entry in self.log if entry.event]

    @property
    def places_planets(self) -> bool:
        """This is true if the voyage has a date from which to work out where the planets are.

        A plain day number, in a campaign with no calendar, is not enough.
        """
        start = self.sets_out
        return start is not None and (self.date is not None or start.calendar != Calendar.DAYS)

    @property
    def begun_at(self) -> list[float]:
        """This lists the hour at which each played leg began, and then that at which the next will.

        The hours count from setting out.
        """
        found = []
        hours = 0.0
        for entry in self.log:
            if entry.done:
                found.append(hours)
            hours += entry.hours or 0
        return [*found, hours]

    @property
    def waits(self) -> dict[int, float]:
        """This maps a leg's index to the hours of waiting that events have put before that leg."""
        found: dict[int, float] = {}
        played = 0
        for entry in self.log:
            played += entry.done
            if entry.event and entry.hours:
                found[played] = found.get(played, 0.0) + entry.hours
        return found

    @property
    def vehicles(self) -> tuple[Vehicle, ...]:
        return self.fuel, *self.craft

    def craft_index(self, leg: Leg) -> int:
        """Return the index of the craft that flies a leg, where 0 is the ship itself."""
        if not leg.craft:
            return 0
        name = folded(leg.craft)
        for number, craft in enumerate(self.craft, 1):
            if folded(craft.name) == name:
                return number
        return 0
