import json
import math
import random
import re

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shipyard.base_model import REFUSALS
from shipyard.cli import main
from shipyard.files.save_any_document import save
from shipyard.maps import route_astar, route_graph
from shipyard.maps.geometry import ways_round
from shipyard.maps.grid import hex_centre
from shipyard.maps.map_model import Chart
from shipyard.maps.route_graph import RouteGraph, SearchTooWide
from shipyard.maps.route_request import RouteGoal, RouteRequest
from shipyard.maps.route_to_legs import retraced
from shipyard.maps.travel_costs import RangeCosting, VoyageCosting
from shipyard.pausable_work import finish
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage
from tests.maps.charting import box, changed, chart, route
from tests.travel.making import example, leg, voyage

LINE = {"A": (0, 0), "B": (2, 0), "C": (4, 0), "D": (6, 0), "E": (4, 1)}
SEEDS = st.integers(0, 10**6)


@pytest.fixture(params=[0, route_astar.FEW_HOPS], ids=["sifted", "one by one"], scope="module")
def either_way(request):
    """These maps are so small that their hops would never be sifted as arrays."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(route_astar, "FEW_HOPS", request.param)
        yield


def any_chart(generator, **keys):
    hexes = generator.random() < 0.3
    cells = generator.sample([(x, y) for x in range(7) for y in range(4)], 8)
    regions = ["", "core", "colonies"] if generator.random() < 0.2 else [""]
    places = [
        {
            "name": name,
            "x": x,
            "y": y,
            "fuel": generator.random() < 0.5,
            "price": generator.choice([None, 10, 3000]),
            "region": generator.choice(regions),
        }
        for name, cell in zip("ABCDEFGH", cells, strict=True)
        for x, y in [hex_centre(*cell) if hexes else cell]
    ]
    links = [
        {
            "from": a,
            "to": b,
            "kind": generator.choice(["road", "hyperlane", "flux"]),
            "distance": generator.choice([None, keys.get("unit", "1 pc")]),
        }
        for a, b in ["CF", "BG"][: generator.randint(0, 2)]
    ]
    zones = [box(1.5, -9, 3.2, 1.5, weather="storm"), box(3, -1, 5, 2.5, terrain="difficult")]
    return Chart.model_validate(
        {
            "place": places,
            "link": links,
            "zone": zones[: generator.randint(0, 2)],
            "grid": "hexes",
            "count_hexes": hexes,
            **keys,
        }
    )


def best_by_networkx(on, costing, goal, longest, via):
    """Over every (place, fuel, whether it has been through `via`)."""
    spots, hops = [(p.x, p.y, p.z) for p in on.place], {}
    for a, here in enumerate(on.place):
        for b, there in enumerate(on.place):
            link = costing.geometry.links.get(frozenset((here.name, there.name)))
            if a != b and (link or costing.geometry.length(spots[a], spots[b]) <= longest + 1e-9):
                hops.setdefault(a, {})[b] = costing.hop(spots[a], spots[b], (here, there), link)
    start = 0, costing.start, via == 0
    graph, pending = networkx.DiGraph(), [start]
    graph.add_nodes_from([start, "end"])
    while pending:
        node, fuel, through = state = pending.pop()
        place, moves = on.place[node], []
        if node == 1 and through:
            owed = max(0, costing.start - fuel) * costing.price(None)
            graph.add_edge(state, "end", weight=owed * (goal == "cost"))
            continue
        if place.fuel and fuel < costing.full:
            bought = (costing.full - fuel) * costing.price(place)
            moves.append(((node, costing.full, through), bought * (goal == "cost")))
        for other, (spent, hours, _) in hops.get(node, {}).items():
            if spent <= fuel + 1e-9:
                weight = {"jumps": 1, "time": hours, "fuel": spent, "cost": 0}[goal]
                moves.append(((other, round(fuel - spent, 11), through or other == via), weight))
        for after, weight in moves:
            pending += [after] * (after not in graph)
            graph.add_edge(state, after, weight=weight)
    return networkx.single_source_dijkstra_path_length(graph, start).get("end")


@pytest.mark.parametrize("goal", RouteGoal)
@settings(max_examples=25)
@given(SEEDS)
def test_routes_agree_with_networkx(either_way, goal, seed):
    generator = random.Random(seed)
    on, via = any_chart(generator), generator.choice([0, 2])
    longest = generator.choice([2, 3, 4, None])
    keys = {"capacity": 0.8, "reserve": 0, "parsecs_per_day": 2}
    trip = generator.choice([None, voyage(**keys), voyage(**keys, start=80)])
    if trip and longest is None:  # corners are compared below
        on = on.edit(zone=[])
    costing = VoyageCosting(on, trip, None) if trip else RangeCosting(on, 5)
    found = route(on, ["A", "ABC"[via], "B"], reach=5, longest=longest, goal=goal, trip=trip)
    expected = best_by_networkx(on, costing, goal, longest or math.inf, via)
    # Turning aside at a dry place on the way gains nothing but the rounding of two distances.
    rounding = 1e-3 if trip and longest is None else 1e-7
    assert (None if found.gap else found.cost) == (expected and pytest.approx(expected, rounding))


def with_corners_as_places(on):
    corners = [corner for zone in on.zone for corner in ways_round(zone)]
    more = [{"name": f"Corner {n}", "x": x, "y": y} for n, (x, y) in enumerate(corners)]
    return on.edit(place=[*on.place, *more])


@pytest.mark.parametrize("goal", ["time", "fuel", "cost"])
@settings(max_examples=10)
@given(SEEDS)
def test_routes_round_corners_agree_with_networkx(either_way, goal, seed):
    generator = random.Random(seed)
    on = any_chart(generator).edit(link=[], zone=[box(1.5, -2, 3.2, 1.5, weather="storm")])
    on = on.edit(place=[place.edit(region="") for place in on.place[:6]], count_hexes=False)
    trip = voyage(capacity=0.7, reserve=0, parsecs_per_day=2)
    found, wider = route(on, "AB", goal=goal, trip=trip), with_corners_as_places(on)
    expected = best_by_networkx(wider, VoyageCosting(wider, trip, None), goal, math.inf, 0)
    assert (None if found.gap else found.cost) == pytest.approx(expected)


@settings(max_examples=30)
@given(SEEDS)
def test_hops_priced_together_cost_what_each_does_alone(seed):
    generator = random.Random(seed)
    zones = [
        {
            "name": generator.choice("XYZ"),
            "terrain": generator.choice(["", "", "difficult", "road"]),
            "weather": generator.choice(["", "storm", "light"]),
            "points": [(generator.uniform(-1, 7), generator.uniform(-4, 4)) for _ in range(4)],
        }
        for _ in range(generator.choice([0, 3, 60]))
    ]
    on = any_chart(generator).edit(link=[])
    on = on.edit(zone=[*on.zone, box(1, 1, 4, 2, weather="storm"), *zones])
    trip = voyage(count=generator.choice(["real", "simple"]), parsecs_per_day=2)
    costing = VoyageCosting(on, trip, None)
    graph = RouteGraph(costing, RouteRequest((0, 1), goal="time", longest=99))
    finish(graph.prepared())
    hops = graph.hops_from(0, 99)
    finish(graph.pricing(0, hops, np.arange(7)))
    for to, *figures in zip(*hops[:4], strict=True):
        alone = costing.hop(graph.spots[0], graph.spots[to], (on.place[0], on.place[to]), None)
        assert figures == pytest.approx(alone)


@given(SEEDS)
def test_the_range_that_a_gap_asks_for_is_the_least(seed):
    generator = random.Random(seed)
    on, stops = any_chart(generator), generator.choice(["AB", "ACB"])
    gap = route(on, stops, reach=generator.choice([0, 0.9])).gap
    if asked := re.search(r"range of ([\d.]+)", gap):
        via, needed = 2 * (len(stops) - 2), float(asked[1])
        enough, less = (RangeCosting(on, reach) for reach in (needed, needed - 0.011))
        assert best_by_networkx(on, enough, "jumps", math.inf, via) is not None
        assert best_by_networkx(on, less, "jumps", math.inf, via) is None


@pytest.mark.parametrize("goal", RouteGoal)
def test_a_zone_is_avoided_by_its_name(goal):
    cup = [(1, -2), (5, -2), (5, 3), (4.5, 3), (4.5, -1), (1.5, -1), (1.5, 3), (1, 3)]
    on = chart(LINE, zone=[{"name": "The Maw", "points": cup, "terrain": "difficult"}])
    for stops in ("AD", "AC"):
        found = route(on, stops, goal=goal, avoid=["the maw"])
        assert found.names[-1] == stops[-1]
        assert not any(each.trace.zone for each in retraced(Voyage(), on, found.waypoints).leg)
    assert "crosses a zone that is to be" in route(on, "AD", longest=9, avoid=["The Maw"]).gap
    with pytest.raises(REFUSALS, match="unknown place or zone 'Maws'"):
        route(on, "AD", avoid=["Maws"])


def test_a_zone_to_avoid_bars_its_places_but_not_a_stop_or_a_flux():
    on = chart(LINE, zone=[box(3.5, -0.5, 4.5, 0.5, name="Rift")])
    assert route(on, "AD", longest=2.5, avoid=["Rift"]).names == list("ABED")
    assert route(on, "AC", longest=2.5, avoid=["Rift"]).names == list("ABC")
    on = on.edit(link=[{"from": "A", "to": "D", "kind": "flux"}])
    assert route(on, "AD", longest=2.5, avoid=["Rift"]).names == list("AD")


def test_past_a_limit_the_command_says_what_to_set(tmp_path, capsys):
    places = {f"P{n}": (n, 0) for n in range(10_001)}
    save(chart(places, fuel=places), tmp_path / "long.map")
    words = ["route", str(tmp_path / "long.map"), "--from", "P0", "--to", "P9", "--range", "3"]
    assert main(words) == 2
    assert re.search("10,000 places.*Set or shorten --max-jump", capsys.readouterr().err)
    assert main([*words, "--max-jump", "3"]) == 0


def test_too_many_corners_are_refused():
    on = chart(LINE, zone=[box(n, 1, n + 1, 2, weather="storm") for n in range(700)])
    with pytest.raises(SearchTooWide, match="2,500 corners"):
        route(on, "AD", goal="fuel", trip=voyage())


TRIPS = [
    ({}, {"capacity": 1}, None),
    ({}, {"capacity": 2, "count": "simple", "efficiency": 15}, None),
    ({}, {"count": "percentage", "start": 20}, None),
    ({"unit": "12 pc"}, {}, "merchant"),
    (
        {"kind": "land", "unit": "50 km"},
        {"chassis": "land", "count": "simple", "efficiency": 15},
        None,
    ),
    (
        {"kind": "interplanetary", "unit": "1 AU"},
        {"rule": "delta_v", "accel_g": 1, "capacity": 9},
        None,
    ),
    ({"kind": "air", "unit": "300 km"}, {"rule": "delta_v"}, "petrel-shuttle"),
]


@settings(max_examples=70)
@given(SEEDS)
def test_a_found_route_plans_as_arriving(seed):
    generator = random.Random(seed)
    keys, fuel, name = generator.choice(TRIPS)
    on, trip, ship = any_chart(generator, **keys), voyage(**fuel), name and example(name)
    goal, longest = generator.choice(list(RouteGoal)), generator.choice([None, 3])
    found = route(on, "AB", goal=goal, longest=longest, trip=trip, ship=ship)
    if found.gap:
        assert found.gap.startswith("No route")
    else:
        assert Plan(retraced(trip, on, found.waypoints), ship).last is None


@pytest.mark.parametrize(("height", "detours"), [(1, True), (40, False)])
def test_it_goes_round_a_storm_when_that_pays(height, detours):
    on = chart({"A": (0, 0), "B": (10, 0)}, zone=[box(2, -height, 8, height, weather="storm")])
    found = route(on, "AB", goal="fuel", trip=voyage(capacity=50))
    assert (len(found.waypoints) > 2) == detours
    planned = Plan(retraced(voyage(capacity=50), on, found.waypoints), None)
    assert 50 - planned.rows[-1].fuel_left == pytest.approx(found.cost)


def test_via_and_avoid():
    on = changed(chart(LINE), "place", 2, alert="red")
    assert route(on, "AD", longest=2.5).names == list("ABCD")
    assert route(on, "ADB", longest=2.5).names == list("ABCDCB")
    for avoid in ("c", "red"):
        assert route(on, "AD", longest=2.5, avoid=[avoid]).names == list("ABED")
    assert route(on, "AC", longest=2, avoid=["red"]).names == list("ABC")
    assert route(on, "AA").names == ["A"]


def test_it_stops_for_fuel_only_where_it_must_or_where_that_is_cheap():
    on = chart(LINE, fuel="ABC")
    assert route(on, "AD", longest=2, reach=4).summary == "3 jumps: A → B → C (refuel) → D"
    cheap = changed(on, "place", 1, price=1)
    assert "B (refuel) → C → D" in route(cheap, "AD", longest=2, reach=4, goal="cost").summary


def test_legs_before_the_map_come_out_of_the_tank():
    trip = voyage(leg("hyperspace", "60 pc"))
    found = route(chart(LINE, fuel="A"), "AD", trip=trip)
    assert found.waypoints[0].refuel


def test_the_gap_is_on_the_way_and_not_in_a_dead_end():
    on = chart({"A": (0, 0), "X": (-3, 0), "B": (3, 0), "Y": (6, 0), "Z": (3, 3), "C": (3, -1)})
    assert route(on, "AC", longest=2).gap == (
        "No route: the gap between A and B takes a jump of 3 pc."
    )


@given(SEEDS)
def test_what_a_gap_asks_for_bridges_it(seed):
    on, limits = any_chart(random.Random(seed)), {"longest": 1.1, "reach": 1.1}
    for _ in range(2):
        if asked := re.search(r"(jump|range) of ([\d.]+)", route(on, "AB", **limits).gap):
            limits["longest" if asked[1] == "jump" else "reach"] = float(asked[2])
    assert route(on, "AB", **limits).names[-1] == "B"


def test_other_reasons_for_no_route():
    on = chart(LINE)
    assert "no fuel between A and D. It takes a range of 6 pc" in route(on, "AD", reach=5).gap
    assert "A full tank would do" in route(on, "AD", trip=voyage(start=1)).gap
    assert "no working stardrive" in route(on, "AD", trip=Voyage(), ship=example("dray-tug")).gap


def test_reach_is_shorter_through_a_storm():
    on = chart(LINE, zone=[box(5, -99, 99, 99, weather="storm")])
    outline = VoyageCosting(on, Voyage(), None).reach((0, 0), 1.6)
    east, west = (math.hypot(*outline[ray]) for ray in (0, len(outline) // 2))
    assert (east, west) == pytest.approx((5 + 0.8 / 0.29, 10), rel=1e-3)
    assert VoyageCosting(on, voyage(rule="none"), None).reach((0, 0), 1.6) == []


@pytest.mark.parametrize(
    ("extra", "path", "status"), [([], list("ABCD"), 0), (["--range", "5"], None, 1)]
)
def test_the_command(tmp_path, capsys, extra, path, status):
    save(chart(LINE), tmp_path / "line.map")
    words = ["route", str(tmp_path / "line.map"), "--from", "A", "--to", "D", "--max-jump", "2"]
    assert main([*words, "--json", *extra]) == status
    assert json.loads(capsys.readouterr().out)["path"] == path
    assert main([*words, "--to", "Nowhere"]) == 2
    assert "Nowhere" in capsys.readouterr().err


def test_a_route_over_ground_names_its_places_and_heads_its_turns_by_the_compass():
    dunes = box(1, -1, 3, 1.5, terrain="lava")
    ground = chart({"Fort": (0, 0), "Well": (4, 0)}, kind="land", unit="1 km", zone=[dunes])
    rover = voyage(chassis="land", speed="50 km/h")
    found = route(ground, ["Fort", "Well"], goal="fuel", trip=rover)
    assert found.summary == "1 stage: Fort → Well, with 2 turns"
    names = [each.name for each in retraced(rover, ground, found.waypoints).leg]
    assert names == ["Head south-east", "Head east", "To Well"]


@pytest.mark.parametrize("goal", RouteGoal)
def test_every_goal_asks_for_the_same_tank_and_steers_round_to_make_it_last(goal):
    dunes = box(1, -1, 3, 1.5, terrain="lava")
    ground = chart({"Fort": (0, 0), "Well": (4, 0)}, kind="land", unit="100 km", zone=[dunes])

    def found(capacity, goal):
        rover = voyage(chassis="land", speed="50 km/h", capacity=capacity, reserve=0)
        return route(ground, ["Fort", "Well"], goal=goal, trip=rover)

    gap = found(1, goal).gap
    assert gap == found(1, "fuel").gap
    tank = float(gap.partition("a tank of ")[2].split()[0])
    assert found(tank, goal).summary == "1 stage: Fort → Well, with 2 turns"
    assert found(tank - 0.02, goal).gap


def test_a_tank_that_is_worked_out_without_detours_says_so(monkeypatch):
    monkeypatch.setattr(route_graph, "MOST_CORNERS", 1)
    dunes = box(1, -1, 3, 1.5, terrain="lava")
    ground = chart({"Fort": (0, 0), "Well": (4, 0)}, kind="land", unit="100 km", zone=[dunes])
    rover = voyage(chassis="land", speed="50 km/h", capacity=1)
    assert "without steering round zones" in route(ground, ["Fort", "Well"], trip=rover).gap
