"""This module turns a map into a graph for the route finder, working out edges on demand."""

import math
from typing import NamedTuple

import numpy as np

from shipyard.errors import RefusedError
from shipyard.maps.geometry import Spot, inside, ways_past, ways_round
from shipyard.maps.map_model import Place, PlaceLink, PlaceLinkKind, Zone
from shipyard.maps.route_request import RouteGoal, RouteRequest
from shipyard.maps.travel_costs import REGION_IDS, ROUNDING, HopBatch, RangeCosting
from shipyard.maps.zone_crossings import Flags, Floats, Indexes, ZoneOutlines
from shipyard.pausable_work import Work

SLACK = 1e-9
# With no longest jump, every point is a hop from every other.
MOST_POINTS = 10_000
MOST_CORNERS = 2_500
MOST_TRIED_HOPS = 500_000  # a second or two of work
MOST_KEPT_HOPS = 3_000_000  # about 100 MB


class SearchTooWide(RefusedError):
    """SearchTooWide is raised when the search for a route would take too long.

    A limit on the length of a jump narrows the search.
    """

    def advising(self, setting: str) -> str:
        """Return the message that a route search gave up, with advice on which option to tighten.

        `setting` is the name of that option, as the user knows it.
        """
        return f"{self}, which is the limit. Set or shorten {setting} to narrow the search."


class Hops(NamedTuple):
    """Hops are the direct trips that a route could make from one point, with their costs in arrays.

    Until a trip has been costed exactly, its fuel, hours and length are lower bounds.
    """

    to: Indexes
    fuel: Floats  # NaN, which passes no test, for a hop through a zone that is avoided
    hours: Floats
    length: Floats
    unpriced: Flags


class RouteGraph:
    """A RouteGraph holds the points that a route may pass, and the direct trips between them.

    A point is a place on the map, the ship's position between places, or a zone's corner to steer
    round.
    """

    def __init__(self, costing: RangeCosting, request: RouteRequest, steers: bool = False) -> None:
        """With `steers`, even a route of the fewest jumps may turn to go round costly zones."""
        chart = costing.chart
        self.costing = costing
        self.request = request
        self.geometry = costing.geometry
        self.longest = math.inf if request.longest is None else request.longest
        self.spots: list[Spot] = [(place.x, place.y, place.z) for place in chart.place]
        self.stops = request.stops
        if request.adrift:
            self.stops = len(self.spots), *self.stops
            self.spots.append((*request.adrift, 0))
        self.avoided = [costing.zones[index] for index in sorted(request.avoid_zones)]
        self.steers = steers or request.goal != RouteGoal.JUMPS
        self.spots += self._corners()
        self.places: list[Place | None] = list(chart.place)
        self.places += [None] * (len(self.spots) - len(self.places))
        self.has_fuel: Flags = np.array([costing.has_fuel(place) for place in self.places])
        self.regions = np.zeros(len(self.spots), np.intp)
        self.regions[: len(chart.place)] = [REGION_IDS.index(each.region) for each in chart.place]
        self.xyz: Floats = np.array(self.spots, float).T.copy()
        self.barriers = self._barriers()
        uneven = costing.feels_zones or costing.charted or self.geometry.links or self.avoided
        self.is_direct = request.longest is None and not uneven  # nothing beats a straight line
        self.open = self._open()
        self.nodes = np.flatnonzero(self.open)
        if request.longest is None and len(self.nodes) > MOST_POINTS:
            raise SearchTooWide(f"the route could pass more than {MOST_POINTS:,} places")
        self.axes = self.xyz  # what distances are measured along
        self.span = 2 * float(np.ptp(self.xyz, axis=1).sum()) + chart.cell  # more than any hop
        self.linked: dict[int, dict[int, PlaceLink]] = {}
        self.rounding = 1.0 if costing.by_length else ROUNDING
        self.shortcut = self.rounding  # the least that a hop can be of its straight line
        self.longest_link = 0.0  # as the crow flies
        self._kept: dict[tuple[int, float], Hops] = {}
        self._kept_count = self._tried = 0

    def prepared(self) -> Work[None]:
        """Sort the graph's points and index the map's links, ready for a route search.

        A large map makes this slow, so it yields as it goes.
        """
        chart = self.costing.chart
        if self.geometry.by_hexes:
            self.axes = np.zeros_like(self.xyz)
            for node, spot in enumerate(self.spots):
                q, r = self.geometry.axial(spot)
                self.axes[:, node] = q, r, q + r
                yield
        self.nodes = self.nodes[self.axes[0][self.nodes].argsort(kind="stable")]
        self._in_order = self.axes[:, self.nodes].copy()
        if not self.geometry.links:
            return
        index = {place.name: node for node, place in enumerate(chart.place)}
        for link in chart.passages:
            one = index[link.origin]
            other = index[link.to]
            self.linked.setdefault(one, {})[other] = link
            self.linked.setdefault(other, {})[one] = link
            if straight := self.geometry.length(self.spots[one], self.spots[other]):
                length = self.geometry.link_length(link, straight)
                self.shortcut = min(self.shortcut, self.rounding * length / straight)
                self.longest_link = max(self.longest_link, straight)
            yield

    @property
    def lacks_detours(self) -> bool:
        """This is true if steering round zones, which this graph does not, might save fuel."""
        return self.costing.feels_zones and not self.steers and self.request.longest is None

    def _corners(self) -> list[Spot]:
        """Return the points just outside map zones at which a route may turn to go round them.

        There are none if the length of a jump is limited.
        """
        if self.request.longest is not None:
            return []
        corners = [corner for zone in self.avoided for corner in ways_past(zone)]
        if self.costing.feels_zones and self.steers:
            for index, zone in enumerate(self.costing.zones):
                if (zone.terrain or zone.weather) and index not in self.request.avoid_zones:
                    corners += ways_round(zone)
        if len(corners) > MOST_CORNERS:
            raise SearchTooWide(f"the zones have more than {MOST_CORNERS:,} corners to steer round")
        return [(x, y, 0) for x, y in corners]

    def _barriers(self) -> list[tuple[ZoneOutlines, list[int]]]:
        """Return the outlines of the map zones that a route must avoid, in groups.

        Each group comes with the route's required stops that lie inside its zones, because a trip
        to or from such a stop is allowed to enter them.
        """
        grouped: dict[tuple[int, ...], list[Zone]] = {}
        for zone in self.avoided:
            within = tuple(stop for stop in self.stops if inside(self.spots[stop][:2], zone.points))
            grouped.setdefault(within, []).append(zone)
        return [(ZoneOutlines(zones), list(within)) for within, zones in grouped.items()]

    def _open(self) -> Flags:
        """Return a flag for each map point, saying whether the route search should consider it.

        Points that the GM asked to avoid are ruled out, and so are any not worth a detour. The
        route's required stops always count.
        """
        costing = self.costing
        usable = np.ones(len(self.spots), bool)
        if self.is_direct:  # only fuel is worth turning aside for
            usable = self.has_fuel & math.isfinite(costing.full)
        usable[list(self.request.avoid)] = False
        for outlines, _ in self.barriers:
            usable &= ~outlines.hold(self.xyz)
        usable[list(self.stops)] = True
        return usable

    def straight(self, node: int, axes: Floats) -> Floats:
        """Return the straight-line distances from one point on the map to many others.

        `node` is the first point's index, and each column of `axes` holds another's coordinates.
        """
        apart = axes - self.axes[:, node : node + 1]
        if self.geometry.by_hexes:
            lengths: Floats = np.abs(apart).max(axis=0) * self.costing.chart.cell
        else:
            squares: Floats = np.einsum("ij,ij->j", apart, apart)
            lengths = np.sqrt(squares)
        return lengths

    def furthest(self, fuel: float) -> float:
        """Return the greatest distance that one straight trip could cover on this much fuel."""
        rate = self.costing.least_fuel * self.rounding
        if not rate:
            return min(self.longest, self.span)
        return min(self.longest, self.span, (fuel + SLACK) / rate)

    def hops_from(self, node: int, radius: float) -> Hops:
        """Return the direct trips that a route could make next from one point on the map.

        They go to every point within `radius`, and to any that is joined to this one by a link such
        as a road.
        """
        if (node, radius) not in self._kept:
            if self._kept_count > MOST_KEPT_HOPS:
                self._kept = {}
                self._kept_count = 0
            hops = self._hops_from(node, radius + SLACK)
            self._kept[node, radius] = hops
            self._kept_count += len(hops.to)
        return self._kept[node, radius]

    def _hops_from(self, node: int, radius: float) -> Hops:
        costing = self.costing
        x = self.axes[0, node]
        width = radius / costing.chart.cell if self.geometry.by_hexes else radius
        low, high = self._in_order[0].searchsorted((x - width, x + width))
        to = self.nodes[low:high]
        length = self.straight(node, self._in_order[:, low:high])
        near = (length <= radius) & (to != node)
        to = to[near]
        length = length[near]
        linked = [other for other in self.linked.get(node, ()) if self.open[other]]
        if linked:
            unlinked = ~np.isin(to, linked)
            to = np.append(to[unlinked], linked)
            length = np.append(length[unlinked], np.zeros(len(linked)))
        known = costing.by_length and not linked and not self.barriers
        if known:
            return Hops(to, length, length, length, np.zeros(len(to), bool))
        length *= self.rounding
        fuel = length * costing.least_fuel
        hours = length * costing.least_hours
        if costing.charted and not linked:
            fuel, hours = costing.least_by_region(int(self.regions[node])).take(self.regions[to], 1)
        return Hops(to, fuel, hours, length, np.ones(len(to), bool))

    def count_tried(self, hops: int) -> None:
        """Add to the count of trips that the route search has tried, and give up if it is too high.

        It raises SearchTooWide, but only if there is no limit on the length of a jump.
        """
        self._tried += hops
        if self._tried > MOST_TRIED_HOPS and self.request.longest is None:
            raise SearchTooWide(f"the search has tried {MOST_TRIED_HOPS:,} hops")

    def pricing(self, node: int, hops: Hops, chosen: Indexes) -> Work[None]:
        """Work out the exact fuel, hours and length of the chosen trips from one point on the map.

        They replace the estimates in `hops`.
        """
        costing = self.costing
        chosen = chosen[hops.unpriced[chosen]]
        hops.unpriced[chosen] = False
        self.count_tried(len(chosen))
        batch = costing.batch
        for outlines, _ in self.barriers:
            batch = min(batch, 1 + 1_000_000 // len(outlines.x))
        for first in range(0, len(chosen), batch):
            some = chosen[first : first + batch]
            to = hops.to[some]
            lengths = self.straight(node, self.axes[:, to])
            region = int(self.regions[node])
            fan = HopBatch(self.xyz[:, node], self.xyz[:, to], lengths, region, self.regions[to])
            figures = costing.hops(fan, timed=self.request.goal == RouteGoal.TIME)
            hops.fuel[some], hops.hours[some], hops.length[some] = figures
            if linked := self.linked.get(node):
                for n in some[np.isin(to, list(linked))]:
                    other = int(hops.to[n])
                    ends = self.places[node], self.places[other]
                    hop = costing.hop(self.spots[node], self.spots[other], ends, linked[other])
                    hops.fuel[n], hops.hours[n], hops.length[n] = hop
                    yield
            if self.barriers:
                hops.fuel[some[self.barred(node, to)]] = math.nan
            yield

    def barred(self, node: int, to: Indexes) -> Flags:
        """Say, for each direct trip from a point, whether it crosses a zone to be avoided.

        A trip along a flux, which is a link with no length, crosses nothing.
        """
        found = np.zeros(len(to), bool)
        for outlines, within in self.barriers:
            if node not in within and len(to):
                found |= outlines.entered(self.xyz[:, node], self.xyz[:, to]) & ~np.isin(to, within)
        links = self.linked.get(node, {}).items()
        fluxes = [other for other, link in links if link.kind == PlaceLinkKind.FLUX]
        if fluxes:
            found &= ~np.isin(to, fluxes)
        return found
