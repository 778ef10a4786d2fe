"""What a stretch of the map costs, asked of the same rules that plan a voyage."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product, takewhile
from typing import NamedTuple

import numpy as np

from shipyard.maps.chart import Chart, Passage, Place, Point
from shipyard.maps.crossings import Floats, Indexes, Outlines, all_rounded
from shipyard.maps.geometry import Geometry, Piece, Spot
from shipyard.maps.ground import zones_of
from shipyard.maps.tracing import jump_between, navigation_on, rolls_between_regions
from shipyard.ships.design import Design
from shipyard.travel.engine import Journey
from shipyard.travel.flight import MILE, Rocket
from shipyard.travel.kinds import SPACE, SURFACE, Difficulty, LegKind, Pace
from shipyard.travel.leg import Leg, World, certain
from shipyard.travel.plan import Plan
from shipyard.travel.state import Tank
from shipyard.travel.tables import REGIONS
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO, number

RAYS = 72
REGION_NAMES = ("", *REGIONS)
ROUNDING = 0.999  # the least that a leg's distance can be of the length that it was rounded from


class Fan(NamedTuple):
    """Straight hops from one point. Regions are counted in `REGION_NAMES`."""

    start: Floats
    ends: Floats  # a row each for x, y and z
    lengths: Floats
    origin: int
    regions: Indexes


def rounded_up(needed: float) -> float:
    """To the digits that are shown, so that what a message asks for is enough."""
    scale = 10.0 ** max(2, 2 - math.floor(math.log10(needed or 1)))
    return math.ceil(needed * scale - 1e-6) / scale


class RangeCosting:
    """Fuel is distance: a full tank goes `reach`, or for ever."""

    def __init__(self, chart: Chart, reach: float | None) -> None:
        self.chart, self.geometry = chart, Geometry(chart)
        self.zones = zones_of(chart)
        self.full = self.start = math.inf if reach is None else reach
        self.reserve = 0.0
        self.least_fuel = self.least_hours = 1.0  # for a map unit, wherever it lies
        self.wants_a_stop = False  # for the rocket, which has legs to fly after this route
        self.always_refuels = self.charted = self.feels_zones = False
        self.by_length = True  # whether a hop's length is all its fuel and hours, with no rounding
        self.batch = 5000  # the hops that it prices in a few milliseconds
        self.blocked = ""

    def hop(
        self, start: Spot, end: Spot, ends: Sequence[Place | None], link: Passage | None
    ) -> tuple[float, float, float]:
        """Fuel, hours and length."""
        length = self.geometry.length(start, end)
        length = self.geometry.link_length(link, length) if link else length
        return length, length, length

    def hops(self, fan: Fan, timed: bool) -> tuple[Floats, Floats, Floats]:
        """What `hop` gives for each. The hours are right only if `timed`."""
        return fan.lengths, fan.lengths, fan.lengths

    def least_by_region(self, origin: int) -> Floats:
        """A row of the least fuel that a jump to each region takes, and one of the least hours."""
        return np.zeros((2, len(REGION_NAMES)))

    def has_fuel(self, place: Place | None) -> bool:
        return bool(place and place.fuel)

    def price(self, place: Place | None) -> float:
        """Of one unit of fuel."""
        return float(place.price) if place and place.price is not None else 1000

    def tank(self, fuel: float) -> str:
        return f"a range of {self.chart.distance(rounded_up(fuel)).rounded}"


def _tank_after(voyage: Voyage, ship: Design | None, legs: int, tank: int) -> Tank:
    """As planned for any of those legs that have not been played."""
    if legs <= voyage.played:
        return Journey(voyage, ship).now.tanks[tank]
    after = Plan(voyage.edit(leg=voyage.leg[:legs]), ship).flown[-1].after
    return Tank(after[tank] if after else ZERO)


class VoyageCosting(RangeCosting):
    def __init__(
        self,
        chart: Chart,
        voyage: Voyage,
        ship: Design | None,
        after: int | None = None,
        world: World | None = None,
    ) -> None:
        """It sets out after so many legs: else those played, or those before the map's.

        `world` is the one whose surface the map shows.
        """
        super().__init__(chart, None)
        if after is None:
            lead = takewhile(lambda leg: not leg.trace, voyage.leg)
            after = voyage.played or len(list(lead))
        self.voyage, self.ship, self.world = voyage, ship, world
        self.navigation = navigation_on(voyage, chart)
        self._rates: dict[tuple[str, ...], tuple[float, float]] = {}
        journey = self._probe(Leg(kind=chart.kind, distance=chart.unit))
        step = journey.steps[0]
        self.rule, self.blocked = journey.rules.tanks[step.tank], step.blocked
        rule, tank = self.rule, _tank_after(voyage, ship, after, step.tank)
        self.jets = rule.jet_hours if chart.kind == LegKind.AIR else None
        self.rocket = Rocket(rule.craft.stages) if chart.kind in SPACE else None
        if self.jets is not None:
            self.full, self.start = float(self.jets), float(self.jets - tank.carry)
        elif rule.unit and not rule.rolls_dice:
            self.full, self.reserve = float(rule.capacity), float(rule.reserve)
            self.start = float(tank.fuel - rule.reserve)
        # A die gives no sure range, and a rocket goes faster the more often it fills up.
        self.always_refuels = rule.rolls_dice or (
            rule.spends_delta_v and bool(self.rocket and rule.unit)
        )
        self.charted = chart.has_regions and rolls_between_regions(voyage)
        terrains = {
            chart.terrain,
            *(z.terrain for z in self.zones),
            *(k.terrain or Difficulty.EXTREMELY_EASY for k in chart.link),
        }
        rates = [self._rate(terrain, "") for terrain in terrains]
        uneven = self.charted or rule.rolls_dice
        self.least_fuel = 0 if uneven else min(fuel for fuel, _ in rates)
        is_timed_by_hop = self.navigation and self.navigation.times_each_hop and not self.charted
        self.hop_hours = rates[0][1] if is_timed_by_hop else 0.0
        is_uneven = self.charted or self.rocket or self.hop_hours
        self.least_hours = 0 if is_uneven else min(hours for _, hours in rates)
        self.feels_zones = any(
            self._rate(zone.terrain or chart.terrain, zone.weather) != self._rate(chart.terrain, "")
            for zone in self.zones
        )
        self.by_length, self._flights = False, dict[float, float]()
        self._by_region: dict[int, Floats] = {}
        if self.feels_zones:
            self.batch = 1 + 1_000_000 // sum(len(zone.points) for zone in self.zones)
        if self.rocket:
            self.batch = min(self.batch, 1000 if len(self.rocket.stages) < 2 else 50)

    def _probe(self, leg: Leg) -> Journey:
        """A rocket in air can slow down to stretch its fuel, so its range is that at Thriftiest."""
        pace = Pace.THRIFTIEST if leg.kind in SURFACE else None
        alone = self.voyage.edit(leg=[leg.edit(world=self.world, pace=pace)], log=(), rolls=())
        return Journey(alone, self.ship)

    def _rate(self, terrain: str, weather: str, *regions: str) -> tuple[float, float]:
        """For one map unit, or for one whole jump between regions."""
        key = (terrain, weather, *regions)
        if key not in self._rates:
            leg = Leg(kind=self.chart.kind, terrain=terrain, weather=certain(weather))
            if navigation := jump_between(self.voyage, *regions) if regions else self.navigation:
                leg = leg.navigated_by(navigation)
            step = self._probe(leg if regions else leg.edit(distance=self.chart.unit)).steps[0]
            fuel = self.rule.route_cost(step, step.roughness_in(weather or "calm"))
            self._rates[key] = fuel, 1.0 if step.hours is None else step.hours
        return self._rates[key]

    def hop(
        self, start: Spot, end: Spot, ends: Sequence[Place | None], link: Passage | None
    ) -> tuple[float, float, float]:
        regions = (
            [place.region for place in ends if place and place.region]
            if self.charted and not link
            else []
        )
        regions = regions if len(regions) == 2 else []
        fuel = hours = length = 0.0
        for piece in self.geometry.pieces(start, end, link):
            per_fuel, per_hours = self._rate(piece.terrain, piece.weather, *regions)
            amount = piece.end - piece.start if regions else piece.length
            fuel, hours, length = (
                fuel + per_fuel * amount,
                hours + per_hours * amount,
                length + piece.length,
            )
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
    def _outlines(self) -> Outlines:
        return Outlines(self.zones if self.feels_zones else ())

    def hops(self, fan: Fan, timed: bool) -> tuple[Floats, Floats, Floats]:
        if self.feels_zones or (self.charted and fan.origin):
            fuel, hours, length = self._by_pieces(fan)
        else:
            length = all_rounded(fan.lengths)
            fuel, hours = (rate * length for rate in self._rate(self.chart.terrain, ""))
        if timed and self.rocket and self.rocket.stages and not self.navigation:
            hours = np.array([self._flight_hours(self.rocket, each) for each in length.tolist()])
        if self.hop_hours:
            hours = np.full_like(length, self.hop_hours)
        charged = [self.rule.hop_cost(self.chart.kind, each) for each in fuel.tolist()]
        return np.array(charged, float), hours, length

    def least_by_region(self, origin: int) -> Floats:
        if origin not in self._by_region:
            least = self._by_region[origin] = super().least_by_region(origin)
            for to, name in enumerate(REGION_NAMES):
                if origin and to:
                    regions = REGION_NAMES[origin], name
                    rates = np.array([self._rate(*each, *regions) for each in self._grounds])
                    fuel, hours = rates.min(axis=0)
                    least[:, to] = self.rule.hop_cost(self.chart.kind, fuel), hours
        return self._by_region[origin]

    @cached_property
    def _grounds(self) -> list[tuple[str, str]]:
        """Every terrain and weather that a straight hop might meet."""
        terrains = (terrain or self.chart.terrain for terrain in self._outlines.terrains)
        return list(product(terrains, self._outlines.weathers))

    def _by_pieces(self, fan: Fan) -> tuple[Floats, Floats, Floats]:
        outlines = self._outlines
        pieces = outlines.pieces(fan.start, fan.ends, fan.lengths)
        region = fan.regions[pieces.line] * bool(self.charted and fan.origin)
        shape = len(outlines.terrains), len(outlines.weathers), len(REGION_NAMES)
        kinds = np.ravel_multi_index((pieces.terrain, pieces.weather, region), shape)
        rates, met = np.zeros((2, math.prod(shape))), np.flatnonzero(np.bincount(kinds))
        for kind, terrain, weather, to in zip(met, *np.unravel_index(met, shape), strict=True):
            regions = (REGION_NAMES[fan.origin], REGION_NAMES[to]) if to else ()
            rates[:, kind] = self._rate(
                outlines.terrains[terrain] or self.chart.terrain,
                outlines.weathers[weather],
                *regions,
            )
        amount = np.where(region, pieces.share, pieces.length)
        fuel, hours, length = (
            np.bincount(pieces.line, each).astype(float)
            for each in (rates[0][kinds] * amount, rates[1][kinds] * amount, pieces.length)
        )
        return fuel, hours, length

    def has_fuel(self, place: Place | None) -> bool:
        return bool(place and place.fuel and (self.rule.can_skim or not place.skim))

    def price(self, place: Place | None) -> float:
        each = 0 if place and place.skim else self.rule.quantity(ONE, ZERO) or 1
        stated = place.price if place and not self.rule.spends_delta_v else None
        return float(self.rule.price(stated) * each)

    def tank(self, fuel: float) -> str:
        if self.jets is not None:
            return f"{number(rounded_up(fuel), 2)} hours of jet fuel"
        tank = f"a tank of {self.rule.amount(rounded_up(fuel))}"
        plain = 0 if self.charted else self._rate(self.chart.terrain, "")[0]
        return f"{tank} ({super().tank(fuel / plain)})" if plain else tank

    def reach(self, centre: Point, fuel: float) -> list[Point]:
        """The outline of where this much fuel goes in a straight line; empty if it has no end."""
        if not (self.least_fuel and 0 < fuel < math.inf):
            return []
        return list(self._ray_ends(centre, fuel, fuel / self.least_fuel * 1.01))

    def _ray_ends(self, centre: Point, fuel: float, furthest: float) -> Iterator[Point]:
        for ray in range(RAYS):
            dx, dy = (furthest * f(2 * math.pi * ray / RAYS) for f in (math.cos, math.sin))
            share = self._lasts(
                self.geometry.pieces((*centre, 0), (centre[0] + dx, centre[1] + dy, 0)), fuel
            )
            yield centre[0] + dx * share, centre[1] + dy * share

    def _lasts(self, pieces: list[Piece], fuel: float) -> float:
        for piece in pieces:
            cost = self._rate(piece.terrain, piece.weather)[0] * piece.length
            if cost > fuel:
                return piece.start + (piece.end - piece.start) * fuel / cost
            fuel -= cost
        return 1
