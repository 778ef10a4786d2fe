"""These rows time the odds and the route finder, with no window."""

import math
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any

import icepool
import networkx

from benchmarks.timing import Measurement, Pair, fastest, in_turn
from shipyard.files.read_ships import open_ship
from shipyard.maps.map_model import Chart, Place, Zone
from shipyard.maps.route_finder import FoundRoute, routing
from shipyard.maps.route_request import RouteGoal, RouteRequest
from shipyard.maps.travel_costs import RangeCosting, VoyageCosting
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.travel.navigation.astrogation import FIGURES, Astrogation
from shipyard.travel.plan import Plan
from shipyard.travel.rule_tables import REGIONS
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import Forecast, forecast

LONGEST_JUMP, RANGE = 3, 8


def jumps(count: int) -> Voyage:
    generator = random.Random(1)
    legs = [
        {
            "kind": "hyperspace",
            "astrogation": {
                "from": generator.choice(REGIONS[1:7]),
                "to": generator.choice(REGIONS[1:7]),
                "data": generator.choice(["day", "week", "month"]),
                "aid": "navcomputer",
                "bonus": generator.randint(4, 9),
            },
        }
        for _ in range(count)
    ]
    return Voyage.model_validate({"fuel": {"rule": "none"}, "leg": legs})


def _icepool_jump(jump: Astrogation) -> tuple[float, Any]:
    """Return icepool's chance of arriving, and the hours of the jumps that do arrive."""
    d, hours = icepool.d, jump.table_hours()
    hazard = d(FIGURES["hazard_die"][jump.data]).map(lambda face: FIGURES["hazard_dc"][face - 1])

    def mishap(face: int) -> Any:
        if face <= 6:
            return -2
        if 11 <= face <= 13:
            return hours + 2 @ d(12)
        return max(2 * hours, 48) if face in (17, 18) else -1 if face >= 19 else hours

    def result(margin: int) -> Any:
        if margin < 0:
            return d(20).map(mishap) if margin <= -5 else hours + d(12) * -margin
        return (hours - min(2, margin // 5) @ d(12)).clip(1, None)

    margin = d(20) + jump.bonus - int(jump.difficulty().value) - hazard
    times = margin.map(result).reroll([-2], depth="inf")
    return 1 - float(times.probability(-1)), times.reroll([-1], depth="inf").simplify()


def _icepool_forecast(voyage: Voyage) -> tuple[float, float, int]:
    odds = [_icepool_jump(leg.astrogation) for leg in voyage.leg if leg.astrogation]
    total: Any = sum(times for _, times in odds)
    return math.prod(arrive for arrive, _ in odds), float(total.mean()), total.median_low()


def _forecast(voyage: Voyage) -> Forecast:
    return forecast(Plan(voyage, None).prepared)


def _independent(voyage: Voyage) -> Voyage:
    """Return the voyage under a convention by which no mishap changes a later roll."""
    return voyage.edit(conventions={"overload_hinders_astrogation": False})


def _growth(long: Voyage, short: Voyage) -> Pair:
    def seconds(voyage: Voyage) -> float:
        return fastest(lambda: _forecast(voyage), 1)[0]

    return in_turn(lambda: seconds(long), lambda: seconds(short), 11)


def _two_tanks(voyage: Voyage) -> Pair:
    """Time the odds with two tanks and with one.

    A run in to a port follows each jump, and a stop every fifth.
    """
    ship, legs = open_ship(EXAMPLES / "curlew-courier.ship"), list[object]()
    for number, jump in enumerate(voyage.leg, 1):
        legs += [jump, {"kind": "interplanetary", "distance": "0.01 AU"}]
        legs += [] if number % 5 else [{"kind": "stop", "refuel": True}]

    def seconds(delta_v: bool) -> float:
        trip = Voyage.model_validate({"fuel": {"delta_v": delta_v}, "leg": legs})
        return fastest(lambda: forecast(Plan(trip, ship).prepared), 1)[0]

    return in_turn(lambda: seconds(True), lambda: seconds(False), 11)


def _astrogation() -> Iterator[Measurement]:
    few, many = jumps(50), jumps(500)
    independent = _independent(few)  # as icepool's jumps are
    ours, odds = fastest(lambda: _forecast(independent))
    theirs, (arrive, mean, median) = fastest(lambda: _icepool_forecast(independent), 2)
    assert math.isclose(odds.arrive, arrive) and math.isclose(odds.mean_hours or 0, mean)
    assert odds.spread and abs(odds.spread.quantile(0.5) - median) <= 1
    yield Measurement(
        "Forecast of 50 astrogation jumps, against icepool", Pair(ours, theirs), 1 / 20
    )
    yield Measurement("Forecast of 500 jumps, against 50", _growth(many, few), 20)
    yield Measurement(
        "Forecast of 50 jumps and 50 runs with two tanks, against one", _two_tanks(few), 1.25
    )


def sector(count: int) -> Chart:
    generator, side = random.Random(2), 100
    hexes = sorted(generator.sample(range(side * side), count))
    places = [
        {"name": f"P{n}", "x": n // side, "y": n % side, "fuel": generator.random() < 0.2}
        for n in hexes
    ]
    return Chart.model_validate({"place": places})


def _state_graph(chart: Chart, start: int, end: int) -> Any:
    """Build the graph of every (place, fuel) that the ship can reach.

    Distances are whole, so there are few.
    """
    at = {place.point: n for n, place in enumerate(chart.place)}
    span = range(-LONGEST_JUMP, LONGEST_JUMP + 1)
    offsets = [(x, y) for x in span for y in span if 0 < math.hypot(x, y) <= LONGEST_JUMP]
    graph, pending = networkx.DiGraph(), [(start, float(RANGE))]
    while pending:
        node, fuel = state = pending.pop()
        place = chart.place[node]
        if node == end:
            graph.add_edge(state, "end", weight=0)
        for x, y in offsets:
            other, left = at.get((place.x + x, place.y + y)), fuel - math.hypot(x, y)
            if other is not None and left >= -1e-9:
                after = other, RANGE if chart.place[other].fuel else round(left, 6)
                if after not in graph:
                    pending.append(after)
                graph.add_edge(state, after, weight=1)
    return graph


def _out_of_reach() -> Callable[[], FoundRoute]:
    near = sector(4999)
    chart = near.edit(place=[*near.place, Place(name="Far", x=300, y=300)])
    start = next(n for n, place in enumerate(chart.place) if place.fuel)

    def work() -> FoundRoute:
        return finish(routing(RangeCosting(chart, RANGE), RouteRequest((start, 4999))))

    assert "and Far" in work().gap
    return work


def _among_zones() -> Callable[[], FoundRoute]:
    """Return a search for the least fuel from corner to corner, round eight-sided storms and
    with a stop to refuel.
    """
    generator, zones = random.Random(3), []
    for _ in range(100):
        x, y, radius = generator.uniform(0, 100), generator.uniform(0, 100), generator.uniform(3, 6)
        turns = [n * math.pi / 4 for n in range(8)]
        points = tuple((x + radius * math.cos(t), y + radius * math.sin(t)) for t in turns)
        zones.append(Zone(weather="storm", points=points))
    chart = sector(50).edit(zone=zones)
    across = sorted(range(50), key=lambda n: sum(chart.place[n].point))
    request = RouteRequest((across[0], across[-1]), goal=RouteGoal.FUEL)
    voyage = Voyage.model_validate({"fuel": {"capacity": 14}})

    def work() -> FoundRoute:
        return finish(routing(VoyageCosting(chart, voyage, None), request))

    route = work()
    assert any(w.refuel for w in route.waypoints) and len(route.names) < len(route.waypoints)
    return work


def _peak_megabytes() -> float:
    code = (
        "from benchmarks.rules import _among_zones, _out_of_reach\n"
        "_among_zones(), _out_of_reach()\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.check_output([sys.executable, "-c", code])) / 1024


def _routes() -> Iterator[Measurement]:
    chart = sector(5000)
    fuelled = [n for n, place in enumerate(chart.place) if place.fuel]
    start = min(fuelled, key=lambda n: math.dist(chart.place[n].point, (5, 5)))
    end = min(fuelled, key=lambda n: math.dist(chart.place[n].point, (95, 95)))
    request = RouteRequest((start, end), longest=LONGEST_JUMP)
    ours, route = fastest(lambda: finish(routing(RangeCosting(chart, RANGE), request)))
    # Only the search is timed for networkx; ours includes finding each place's neighbours.
    graph = _state_graph(chart, start, end)
    theirs, fewest = fastest(lambda: networkx.dijkstra_path_length(graph, (start, RANGE), "end"), 2)
    assert route.waypoints and route.cost == fewest
    yield Measurement(
        "Fuel-aware route on 5,000 places, against networkx", Pair(ours, theirs), 1 / 2
    )

    def usual() -> float:
        return fastest(lambda: finish(routing(RangeCosting(chart, RANGE), request)), 1)[0]

    def beside_it(work: Callable[[], FoundRoute]) -> Pair:
        return in_turn(lambda: fastest(work, 1)[0], usual, 5)

    label = "No longest jump, {}; that route"
    yield Measurement(
        label.format("5,000 places, the goal out of reach"), beside_it(_out_of_reach()), 5
    )
    yield Measurement(label.format("50 places, 100 zones"), beside_it(_among_zones()), 5)
    yield Measurement(
        "Peak memory of a process that finds both; the limit", Pair(_peak_megabytes(), 500), 1
    )


def _long_voyage(count: int) -> Voyage:
    round_trip = [
        {"kind": "launch"},
        {"kind": "air", "distance": "300 km", "weather": {"calm": 70, "severe": 30}},
        {"kind": "orbital", "distance": "20,000 km"},
        {"kind": "interplanetary", "distance": "2 AU", "terrain": "asteroid_field"},
        {"kind": "combat", "rounds": 3},
        {"kind": "hyperspace", "astrogation": {"from": "core", "to": "colonies", "bonus": 20}},
        {"kind": "hyperspace", "distance": "3 pc"},
        {"kind": "interplanetary", "distance": "1 AU"},
        {"kind": "landing"},
        {"kind": "stop", "refuel": True},
    ]
    fuel = {"capacity": 50, "speed": "900 mph", "accel_g": 2, "parsecs_per_day": 1}
    return Voyage.model_validate({"fuel": fuel, "leg": round_trip * (count // len(round_trip))})


def _scaling() -> Measurement:
    short, long = _long_voyage(100), _long_voyage(1000)
    odds, tenth = _forecast(_independent(long)), _forecast(_independent(short))
    assert math.isclose(odds.arrive, tenth.arrive**10)
    assert odds.mean_hours and math.isclose(odds.mean_hours, 10 * (tenth.mean_hours or 0))
    return Measurement("Plan and forecast of 1,000 legs, against 100", _growth(long, short), 12)


def measurements() -> Iterator[Measurement]:
    yield from _astrogation()
    yield from _routes()
    yield _scaling()
