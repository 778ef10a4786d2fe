"""These tests follow a map's ground, and the GM's grades for it, into legs and routes."""

import pytest
from pydantic import ValidationError

from shipyard.maps.grid import CellGrid
from shipyard.maps.map_model import TRAVELLED_BY, Zone
from shipyard.maps.painted_terrain import Brush, stroke, with_paint, zones_of
from shipyard.maps.route_to_legs import retraced
from shipyard.maps.terrain_choices import (
    grade_choices,
    terrains_for,
    weathers_for,
    with_grade,
    with_terrain,
)
from shipyard.players.voyages import players_copy
from shipyard.travel.enums import Chassis, Difficulty
from shipyard.travel.leg import Leg
from shipyard.travel.plan import Plan
from shipyard.travel.rule_tables import TERRAINS
from tests.maps.charting import box, chart, route, traced
from tests.travel.making import voyage, with_leg

ENDS = {"A": (0.5, -0.5), "B": (9.5, -0.5)}
ROVER = voyage(chassis="land", speed="50 km/h", efficiency=20, count="percentage")


def valley(**keys):
    on = chart(ENDS, kind="land", unit="5 km", grid="squares", **keys)
    return with_paint(on, stroke(on, (4.5, -0.5), (5.5, -0.5), 0), Brush("mountains"))


def grades(plan):
    return [row.step.difficulty for row in plan.rows]


@pytest.mark.parametrize(
    ("kind", "offered", "left_out"),
    [
        ("land", {"mountains", "hills", "swamp", "river", "road"}, {"reefs", "nebula", "no_air"}),
        ("sea", {"reefs", "shallows", "island"}, {"swamp", "mountains", "earthquake"}),
        ("hyperspace", {"nebula", "asteroid_field", "storm"}, {"swamp", "rain", "high_orbit"}),
    ],
)
def test_a_map_is_offered_only_what_suits_it(kind, offered, left_out):
    on = chart({}, kind=kind)
    choices = {*terrains_for(on), *weathers_for(on)}
    assert offered <= choices and not left_out & choices
    assert "black_hole" in terrains_for(on, held="black_hole")


def test_every_terrain_is_offered_on_some_map():
    offered = {each for kind in TRAVELLED_BY for each in terrains_for(chart({}, kind=kind))}
    assert offered == set(TERRAINS)


def test_a_grade_says_whose_it_is():
    assert dict(grade_choices("hills"))[Difficulty.MODERATE] == "Moderate (Shipyard's)"
    assert dict(grade_choices("forest"))[Difficulty.EASY] == "Easy (Starflight's)"


def test_a_leg_through_mountains_says_so_and_follows_the_gms_grade():
    on = valley()
    trip = with_leg(traced(on, "AB", ROVER), 1, notes="Yetis")
    assert [leg.name for leg in trip.leg] == ["To B", "To B, through Mountains", "To B"]
    assert grades(Plan(trip, None))[1] == "very_difficult"

    eased = with_grade(on, "mountains", Difficulty.EASY)
    after = retraced(trip, eased)
    assert grades(Plan(after, None))[1] == "easy" and after.leg[1].notes == "Yetis"
    assert grades(Plan(with_leg(after, 1, terrain="mud"), None))[1] == "very_difficult"

    assert with_grade(eased, "mountains", Difficulty.VERY_DIFFICULT) == on
    assert retraced(after, on) == trip


def test_the_route_finder_goes_round_mountains_until_they_are_graded_as_flat():
    on = valley()
    flat = with_grade(on, "mountains", Difficulty.EXTREMELY_EASY)
    assert len(route(on, "AB", goal="fuel", trip=ROVER).waypoints) > 2
    assert len(route(flat, "AB", goal="fuel", trip=ROVER).waypoints) == 2


def test_the_players_legs_have_the_grades_of_the_ground_that_they_can_see():
    keys = {"grades": {"mountains": "easy", "swamp": "impossible"}}
    on = valley(zone=[box(2, -2, 7, 2, name="Bog", terrain="swamp", hidden=True)], **keys)
    plan = Plan(traced(on, "AB", ROVER), None)
    assert "impossible" in grades(plan)
    without = Plan(traced(valley(**keys), "AB", ROVER), None)
    assert grades(players_copy(plan, on).plan) == grades(without)


@pytest.mark.parametrize(
    ("terrain", "chassis", "grade"),
    [
        ("river", Chassis.LAND, "moderate"),
        ("river", Chassis.SEA, "extremely_easy"),
        ("open_water", Chassis.LAND, "extremely_difficult"),
        ("mountains", Chassis.SKIMMER, "very_easy"),
        ("island", Chassis.SEA, "impossible"),
    ],
)
def test_a_grade_holds_only_for_a_craft_that_feels_the_ground(terrain, chassis, grade):
    leg = Leg(kind="land", terrain=terrain, grades={"river": "moderate", "mountains": "impossible"})
    assert leg.difficulty_for(chassis, Difficulty.VERY_EASY) == grade


def test_a_grade_for_an_unknown_terrain_is_refused():
    with pytest.raises(ValidationError, match="did you mean 'mountains'"):
        chart({}, grades={"mountain": "easy"})


def test_a_new_zone_takes_the_name_of_its_terrain_and_a_named_one_keeps_its_own():
    new = Zone(**box(0, 0, 1, 1, name="Zone 3", weather="storm"))
    hills = with_terrain(new, "hills")
    assert (hills.name, hills.weather) == ("Hills", "")
    assert with_terrain(hills, "swamp").name == "Swamp"
    named = with_terrain(new.edit(name="The Teeth"), "mountains")
    assert (named.name, named.weather) == ("The Teeth", "storm")


@pytest.mark.parametrize("grid", ["squares", "hexes"])
@pytest.mark.parametrize("end", [(9.5, -9.5), (12, -3), (7, 1), (-4, 11)])
def test_one_stroke_makes_one_unbroken_river_with_no_stubs(grid, end):
    on = chart({}, kind="land", grid=grid)
    cells = stroke(on, (0.5, -0.5), end, 0)
    (river,) = zones_of(with_paint(on, cells, Brush("river")))
    assert {middle for middle, *_ in river.course} == set(map(CellGrid.of(on).centre, cells))
    assert sorted(len(onward) for _, *onward in river.course) == [1, 1] + [2] * (len(cells) - 2)


def test_a_wide_river_is_an_area():
    on = chart({}, kind="land")
    (river,) = zones_of(with_paint(on, stroke(on, (0, 0), (9, 0), 1), Brush("river")))
    assert not river.course
