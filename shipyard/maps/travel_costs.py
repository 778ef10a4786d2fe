"""This module prices a hop on a map in fuel and hours, by the same rules that plan a voyage."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product, takewhile
from typing import NamedTuple

import numpy as np

from shipyard.maps.geometry import LinePiece, MapGeometry, Spot
from shipyard.maps.legs_between_waypoints import jump_between, navigation_on, rolls_between_regions
from shipyard.maps.map_model import Chart, Place, PlaceLink, Point
from shipyard.maps.painted_terrain import zones_of
from shipyard.maps.zone_crossings import Floats, Indexes, ZoneOutlines, all_rounded
from shipyard.ships.design import Design
from shipyard.travel.enums import SPACE, SURFACE, Difficulty, LegKind, Pace
from shipyard.travel.leg import Leg, World, certain_weather
from shipyard.travel.plan import Plan
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.rocket_physics import MILE, Rocket
from shipyard.travel.rule_tables import REGIONS
from shipyard.travel.state import Tank
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO, number

RAYS = 72
REGION_IDS = ("", *REGIONS)
ROUNDING = 0.999  # the least that a leg's distance can be of the length that it was rounded from


class HopBatch(NamedTuple):
    """A HopBatch is a set of straight trips from one point on a map, to be costed all at once.

    The galactic regions at their ends are given as indexes into `REGION_IDS`.
    """

    start: Floats
    ends: Floats  # a row each for x, y and z
    lengths: Floats
    origin: int
    regions: Indexes


class _Rate(NamedTuple):
    """A _Rate is the fuel and hours that travel takes, per unit of map distance.

    For a hyperspace jump between galactic regions, it is for the whole jump instead.
    """

    fuel: float
    hours: float


def rounded_up(needed: float) -> float:
    """Round up a required amount, such as of fuel, for showing in a message.

    Rounding up means that the amount shown is always enough. It keeps two decimal places, or three
    significant digits if that is finer.
    """
    scale = 10.0 ** max(2, 2 - math.floor(math.log10(needed or 1)))
    return math.ceil(needed * scale - 1e-6) / scale


class RangeCosting:
    """A RangeCosting tells the route finder what each trip on a map costs, by distance alone.

    A full tank goes `reach` map units, or for ever if that is None.
    """

    def __init__(self, chart: Chart, reach: float | None) -> None:
        self.chart = chart
        self.geometry = MapGeometry(chart)
        self.zones = zones_of(chart)
        self.full = math.inf if reach is None else reach
        self.start = self.full
        self.reserve = 0.0
        self.least_fuel = self.least_hours = 1.0  # for a map unit, wherever it lies
        self.wants_a_stop = False  # for the rocket, which has legs to fly after this route
        self.always_refuels = False
        self.charted = False  # whether a jump between two regions rolls astrogation
        self.feels_zones = False  # whether any zone changes the fuel or the hours
        self.by_length = True  # whether a hop's length is all its fuel and hours, with no rounding
        self.batch = 5000  # the hops that it prices in a few milliseconds
        self.blocked = ""  # why the ship cannot travel on this map at all

    def hop(
        self, start: Spot, end: Spot, ends: Sequence[Place | None], link: PlaceLink | None
    ) -> tuple[float, float, float]:
        """Return the fuel, hours and length of a direct trip between two points on the map.

        The trip follows `link`, such as a road, if one is given.
        """
        length = self.geometry.length(start, end)
        if link:
            length = self.geometry.link_length(link, length)
        return length, length, length

    def hops(self, fan: HopBatch, timed: bool) -> tuple[Floats, Floats, Floats]:
        """Return the fuel, hours and length of many straight trips from one map point, as arrays.

        The hours can be relied on only if `timed` is true.
        """
        return fan.lengths, fan.lengths, fan.lengths

    def least_by_region(self, origin: int) -> Floats:
        """Return lower bounds on the fuel and hours of hyperspace jumps from one galactic region.

        The array has a column for each destination region, a row for fuel and a row for hours.
        """
        return np.zeros((2, len(REGION_IDS)))

    def has_fuel(self, place: Place | None) -> bool:
        return bool(place and place.fuel)

    def price(self, place: Place | None) -> float:
        """Return the price of one unit of fuel at a place, or with no place the usual price."""
        if place and place.price is not None:
            return float(place.price)
        return 1000

    def tank(self, fuel: float) -> str:
        """Return words for the tank size that this much fuel needs, such as "a range of 3 pc".

        They go in the message that explains why no route was found.
        """
        return f"a range of {self.chart.distance(rounded_up(fuel)).rounded}"


def _tank_after(voyage: Voyage, ship: Design | None, legs: int, tank: int) -> Tank:
    """Return the state of one fuel tank after the voyage's first `legs` legs.

    Legs that have not been played yet are assumed to go as planned.
    """
    if legs <= voyage.played:
        return PreparedVoyage(voyage, ship).now.tanks[tank]
    after = Plan(voyage.edit(leg=voyage.leg[:legs]), ship).flown[-1].after
    return Tank(after[tank] if after else ZERO)


class VoyageCosting(RangeCosting):
    """A VoyageCosting prices hops for one ship, by the fuel and navigation rules of its voyage."""

    def __init__(
        self,
        chart: Chart,
        voyage: Voyage,
        ship: Design | None,
        after: int | None = None,
        world: World | None = None,
    ) -> None:
        """Prepare to cost routes on a map, for a ship that sets out after `after` voyage legs.

        By default those are the legs already played, or else those before the first that came from
        the map. `world` is the planet whose surface the map shows.
        """
        super().__init__(chart, None)
        if after is None:
            lead = takewhile(lambda leg: not leg.trace, voyage.leg)
            after = voyage.played or len(list(lead))
        self.voyage = voyage
        self.ship = ship
        self.world = world
        self.by_length = False
        self.navigation = navigation_on(voyage, chart)
        self.charted = chart.has_regions and rolls_between_regions(voyage)
        self._rates: dict[tuple[str, ...], _Rate] = {}
        self._flights: dict[float, float] = {}
        self._by_region: dict[int, Floats] = {}
        prepared = self._probe(Leg(kind=chart.kind, distance=chart.unit))
        step = prepared.steps[0]
        self.rule = prepared.rules.tanks[step.tank]
        self.blocked = step.blocked
        self.jets = self.rule.jet_hours if chart.kind == LegKind.AIR else None
        self.rocket = Rocket(self.rule.craft.stages) if chart.kind in SPACE else None
        self.hop_hours = 0.0  # where every hop takes the same time
        self._measure_tank(_tank_after(voyage, ship, after, step.tank))
        self._find_least_rates()
        self.feels_zones = any(
            self._rate(zone.terrain or chart.terrain, zone.weather) != self._rate(chart.terrain, "")
            for zone in self.zones
        )
        if self.feels_zones:
            self.batch = 1 + 1_000_000 // sum(len(zone.points) for zone in self.zones)
        if self.rocket:
            self.batch = min(self.batch, 1000 if len(self.rocket.stages) < 2 else 50)

    def _measure_tank(self, tank: Tank) -> None:
        rule = self.rule
        if self.jets is not None:
            self.full = float(self.jets)
            self.start = float(self.jets - tank.carry)
        elif rule.unit and not rule.rolls_dice:
            self.full = float(rule.capacity)
            self.reserve = float(rule.reserve)
            self.start = float(tank.fuel - rule.reserve)
        # A die gives no sure range, and a rocket goes faster the more often it fills up.
        is_rocket = rule.spends_delta_v and bool(self.rocket and rule.unit)
        self.always_refuels = rule.rolls_dice or is_rocket

    def _find_least_rates(self) -> None:
        """Store the least fuel and hours that one unit of distance can take anywhere on the map.

        Either is 0 if it does not depend on distance.
        """
        terrains = {
            self.chart.terrain,
            *(zone.terrain for zone in self.zones),
            *(link.terrain or Difficulty.EXTREMELY_EASY for link in self.chart.passages),
        }
        rates = [self._rate(terrain, "") for terrain in terrains]
        if self.charted or self.rule.rolls_dice:
            self.least_fuel = 0
        else:
            self.least_fuel = min(rate.fuel for rate in rates)
        if self.navigation and self.navigation.times_each_hop and not self.charted:
            self.hop_hours = rates[0].hours
        if self.charted or self.rocket or self.hop_hours:
            self.least_hours = 0
        else:
            self.least_hours = min(rate.hours for rate in rates)

    def _probe(self, leg: Leg) -> PreparedVoyage:
        """Return a trial voyage of just this leg, from which to read the leg's fuel and hours.

        A rocket in air can slow down to stretch its fuel, so it is tried at its thriftiest pace.
        """
        pace = Pace.THRIFTIEST if leg.kind in SURFACE else None
        alone = self.voyage.edit(leg=[leg.edit(world=self.world, pace=pace)], log=(), rolls=())
        return PreparedVoyage(alone, self.ship)

    def _rate(self, terrain: str, weather: str, regions: tuple[str, ...] = ()) -> _Rate:
        """Return the fuel and hours per unit of map distance, in this terrain and weather.

        If two galactic `regions` are given, they are for a whole jump between those instead.
        """
        key = (terrain, weather, *regions)
        if key not in self._rates:
            leg = Leg(
                kind=self.chart.kind,
                terrain=terrain,
                grades=self.chart.grades,
                weather=certain_weather(weather),
            )
            if regions:
                origin, to = regions
                leg = leg.navigated_by(jump_between(self.voyage, origin, to))
            else:
                if self.navigation:
                    leg = leg.navigated_by(self.navigation)
                leg = leg.edit(distance=self.chart.unit)
            step = self._probe(leg).steps[0]
            fuel = self.rule.route_cost(step, step.roughness_in(weather or "calm"))
            self._rates[key] = _Rate(fuel, 1.0 if step.hours is None else step.hours)
        return self._rates[key]

    def hop(
        self, start: Spot, end: Spot, ends: Sequence[Place | None], link: PlaceLink | None
    ) -> tuple[float, float, float]:
        regions = tuple(place.region for place in ends if place and place.region)
        if link or not self.charted or len(regions) != 2:
            regions = ()
        fuel = hours = length = 0.0
        for piece in self.geometry.pieces(start, end, link):
            rate = self._rate(piece.terrain, piece.weather, regions)
            amount = piece.end - piece.start if regions else piece.length
            fuel += rate.fuel * amount
            hours += rate.hours * amount
            length += piece.length
        if self.rocket and self.rocket.stages and not self.navigation:
            hours = self._flight_hours(self.rocket, length)
        return self.rule.hop_cost(self.chart.kind, fuel), self.hop_hours or hours, length

    def _flight_hours(self, rocket: Rocket, length: float) -> float:
        if length not in self._flights:
            cruise = math.inf if rocket.endless else rocket.full / 2
            miles = length * float(self.voyage.conventions.km(self.chart.unit)) / MILE
            self._flights[length] = (rocket.cross(rocket.full, miles, cruise).seconds or 0) / 3600
        return self._flights[length]

    @cached_property
    def _outlines(self) -> ZoneOutlines:
        return ZoneOutlines(self.zones if self.feels_zones else ())

    def hops(self, fan: HopBatch, timed: bool) -> tuple[Floats, Floats, Floats]:
        if self.feels_zones or (self.charted and fan.origin):
            fuel, hours, length = self._by_pieces(fan)
        else:
            length = all_rounded(fan.lengths)
            rate = self._rate(self.chart.terrain, "")
            fuel = rate.fuel * length
            hours = rate.hours * length
        if timed and self.rocket and self.rocket.stages and not self.navigation:
            hours = np.array([self._flight_hours(self.rocket, each) for each in length.tolist()])
        if self.hop_hours:
            hours = np.full_like(length, self.hop_hours)
        charged = [self.rule.hop_cost(self.chart.kind, each) for each in fuel.tolist()]
        return np.array(charged, float), hours, length

    def least_by_region(self, origin: int) -> Floats:
        if origin not in self._by_region:
            least = self._by_region[origin] = super().least_by_region(origin)
            for to, name in enumerate(REGION_IDS):
                if origin and to:
                    regions = REGION_IDS[origin], name
                    rates = [
                        self._rate(terrain, weather, regions) for terrain, weather in self._grounds
                    ]
                    fuel, hours = np.array(rates).min(axis=0)
                    least[:, to] = self.rule.hop_cost(self.chart.kind, fuel), hours
        return self._by_region[origin]

    @cached_property
    def _grounds(self) -> list[tuple[str, str]]:
        """These are all the (terrain, weather) pairs that a straight trip on the map can meet."""
        terrains = (terrain or self.chart.terrain for terrain in self._outlines.terrains)
        return list(product(terrains, self._outlines.weathers))

    def _by_pieces(self, fan: HopBatch) -> tuple[Floats, Floats, Floats]:
        """Return the fuel, hours and length of many straight trips from one point on the map.

        Each is the sum over the stretches of different terrain and weather that the trip crosses.
        """
        outlines = self._outlines
        pieces = outlines.pieces(fan.start, fan.ends, fan.lengths)
        if self.charted and fan.origin:
            region = fan.regions[pieces.line]
        else:
            region = np.zeros_like(pieces.line)
        shape = len(outlines.terrains), len(outlines.weathers), len(REGION_IDS)
        kinds = np.ravel_multi_index((pieces.terrain, pieces.weather, region), shape)
        rates = np.zeros((2, math.prod(shape)))
        met = np.flatnonzero(np.bincount(kinds))
        for kind, terrain, weather, to in zip(met, *np.unravel_index(met, shape), strict=True):
            regions = (REGION_IDS[fan.origin], REGION_IDS[to]) if to else ()
            rates[:, kind] = self._rate(
                outlines.terrains[terrain] or self.chart.terrain,
                outlines.weathers[weather],
                regions,
            )
        amount = np.where(region, pieces.share, pieces.length)
        fuel = np.bincount(pieces.line, rates[0][kinds] * amount).astype(float)
        hours = np.bincount(pieces.line, rates[1][kinds] * amount).astype(float)
        length = np.bincount(pieces.line, pieces.length).astype(float)
        return fuel, hours, length

    def has_fuel(self, place: Place | None) -> bool:
        return bool(place and place.fuel and (self.rule.can_skim or not place.skim))

    def price(self, place: Place | None) -> float:
        if place and place.skim:
            return 0.0
        stated = None
        if place and not self.rule.spends_delta_v:
            stated = place.price
        quantity = self.rule.quantity(ONE, ZERO) or 1
        return float(self.rule.price(stated) * quantity)

    def tank(self, fuel: float) -> str:
        if self.jets is not None:
            return f"{number(rounded_up(fuel), 2)} hours of jet fuel"
        tank = f"a tank of {self.rule.amount(rounded_up(fuel))}"
        if self.charted:
            return tank
        if per_unit := self._rate(self.chart.terrain, "").fuel:
            return f"{tank} ({super().tank(fuel / per_unit)})"
        return tank

    def reach(self, centre: Point, fuel: float) -> list[Point]:
        """Return the outline of the area that this much fuel can reach straight from `centre`.

        It returns [] if there is no fuel, or no limit to the range.
        """
        if not (self.least_fuel and 0 < fuel < math.inf):
            return []
        return list(self._ray_ends(centre, fuel, fuel / self.least_fuel * 1.01))

    def range_outlines(self, centre: Point) -> list[list[Point]]:
        """Return two outlines of the ship's range on the map: one way, and out and back.

        Both count the fuel aboard and the reserve.
        """
        fuel = self.start + self.reserve
        return [self.reach(centre, fuel), self.reach(centre, fuel / 2)]

    def _ray_ends(self, centre: Point, fuel: float, furthest: float) -> Iterator[Point]:
        x, y = centre
        for ray in range(RAYS):
            angle = 2 * math.pi * ray / RAYS
            dx, dy = furthest * math.cos(angle), furthest * math.sin(angle)
            share = self._lasts(self.geometry.pieces((x, y, 0), (x + dx, y + dy, 0)), fuel)
            yield x + dx * share, y + dy * share

    def _lasts(self, pieces: list[LinePiece], fuel: float) -> float:
        """Return the fraction of a straight trip that the ship can cover on this much fuel."""
        for piece in pieces:
            cost = self._rate(piece.terrain, piece.weather).fuel * piece.length
            if cost > fuel:
                return piece.start + (piece.end - piece.start) * fuel / cost
            fuel -= cost
        return 1
