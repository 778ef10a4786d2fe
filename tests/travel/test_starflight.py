from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard.reports.voyage_verdict import verdict, warnings
from shipyard.travel.fuel.starflight_rule import COLUMNS, mineral_warning
from shipyard.travel.leg_edits import split
from shipyard.travel.plan import Plan
from shipyard.travel.rule_tables import (
    DIFFICULTIES,
    ROUGHNESSES,
    fuel_table,
)
from shipyard.travel.total_cost import costs
from shipyard.travel.voyage_wide_settings import StarflightEra
from tests.travel.making import REFUEL, example, left, leg, plan, ship, voyage


def used(*legs, **fuel):
    planned = plan(*legs, capacity=100, **fuel)
    return 100 - planned.rows[-1].fuel_left


def test_the_table_has_480_cells_and_worse_going_never_costs_less():
    table = {key: F(*cell) for key, cell in fuel_table().items()}
    assert len(table) == 480
    assert set(table) == set(product(DIFFICULTIES, COLUMNS, ROUGHNESSES))
    for column in COLUMNS:
        for terrain in DIFFICULTIES:
            row = [table[terrain, column, weather] for weather in ROUGHNESSES]
            assert row == sorted(row)
    assert [table["impossible", 5, weather] for weather in ROUGHNESSES[:2]] == [40, 44]


@pytest.mark.parametrize(("count", "cost"), [("percentage", 2), ("real", F("0.2"))])
def test_a_class_four_rover_in_a_sandstorm(count, cost):
    sand = leg("land", "5 km", terrain="sand", weather="storm")
    assert used(sand, efficiency=20, count=count) == cost


@pytest.mark.parametrize(
    ("count", "cost"), [("real", F("2.88")), ("simple", 4), ("percentage", 72)]
)
def test_eighteen_coordinates_with_a_class_five_engine(count, cost):
    assert used(leg("hyperspace", "18 coordinates"), count=count) == cost


@pytest.mark.parametrize(
    ("kind", "unit"),
    [
        ("land", "5 km"),
        ("sea", "50 km"),
        ("air", "100 km"),
        ("orbital", "5000 km"),
        ("interplanetary", "1 lane"),
        ("launch", None),
        ("landing", None),
    ],
)
def test_one_unit_of_each_kind(kind, unit):
    assert used(leg(kind, unit, terrain="impossible"), efficiency=5) == 4


def test_part_of_a_unit_costs_its_share():
    assert used(leg("land", "7 km"), efficiency=5) == F("1.4") * F("0.2")


@pytest.mark.parametrize(
    ("efficiency", "hot", "cost"),
    [
        (29, False, "0.16"),
        (25, True, "0.21"),
        (5, True, "0.48"),
        (60, True, "0.04"),
        (50, True, "0.06"),
        (100, False, "0.005"),
    ],
)
def test_the_column(efficiency, hot, cost):
    assert used(leg("hyperspace", "1 pc"), efficiency=efficiency, hot_racked=hot) == F(cost)


@pytest.mark.parametrize(
    ("terrain", "weather", "cost"),
    [
        ("very_easy", "calm", "0.21"),
        ("moderate", "light", "0.38"),
        ("impossible", "severe", "0.48"),
    ],
)
def test_bad_hyperspace_goes_down_the_table(terrain, weather, cost):
    assert used(leg("hyperspace", "1 pc", terrain=terrain, weather=weather)) == F(cost)


def test_default_terrain():
    legs = [leg(kind, "1 km") for kind in ("land", "sea", "air", "interplanetary", "launch")]
    rows = plan(*legs, leg("landing", world="moon")).rows
    expected = "extremely_easy extremely_easy easy very_easy easy moderate"
    assert [row.step.difficulty for row in rows] == expected.split()


def test_terrain_and_weather_depend_on_the_chassis():
    rows = [
        plan(leg("land", "1 km", terrain="mud", weather="rain"), chassis=chassis).rows[0]
        for chassis in ("land", "skimmer", "air", "sea")
    ]
    found = [row.step.difficulty for row in rows]
    assert found == ["very_difficult", "extremely_easy", "extremely_easy", "impossible"]
    assert [row.roughness for row in rows] == ["light", "light", "heavy", "heavy"]


def test_simple_count_is_percentage_count_for_a_vehicle():
    assert plan(count="simple", chassis="land").rules[0].unit == "%"


@pytest.mark.parametrize(
    ("between", "points"),
    [({"kind": "combat"}, 1), ({"kind": "stop"}, 2), (leg("hyperspace", "0 pc"), 2)],
)
def test_what_loses_the_unused_part_of_a_point(between, points):
    short = leg("interplanetary", "0.01 AU")
    assert used(short, between, short, count="simple") == points


@given(
    st.sampled_from(["land", "air", "hyperspace"]),
    st.sampled_from(["real", "simple", "percentage"]),
    st.sampled_from(DIFFICULTIES[:5]),
    st.lists(st.fractions(F(1, 50), F(49, 50), max_denominator=50), min_size=1, max_size=3),
)
def test_splitting_a_leg_never_changes_its_cost(kind, count, terrain, cuts):
    distance = "7 pc" if kind == "hyperspace" else "137 km"
    whole = parts = voyage(leg(kind, distance, terrain=terrain), count=count, capacity=50)
    for cut in cuts:
        parts = split(parts, 0, cut)
    assert Plan(parts, None).rows[-1].fuel == Plan(whole, None).rows[-1].fuel > 0


def test_the_reserve_takes_over_and_exactly_nothing_is_arriving():
    planned = plan(leg("hyperspace", "105 pc"), efficiency=100, capacity=F(1, 2))
    assert planned.stranded_leg is None and planned.rows[0].fuel == 0
    assert "Vehicle goes onto its reserve on leg 1." in warnings(planned)


def test_the_reserve_is_rounded_down_in_whole_points():
    assert [plan(count="simple", capacity=n).rules[0].reserve for n in (19, 39)] == [0, 1]


@pytest.mark.parametrize(
    ("chassis", "kind", "fate"),
    [
        ("land", "land", "rolls to a stop"),
        ("skimmer", "land", "drops"),
        ("sea", "sea", "adrift"),
        ("submarine", "sea", "floods"),
        ("air", "air", "stalls"),
        (None, "orbital", "decaying"),
        (None, "hyperspace", "out of hyperspace"),
    ],
)
def test_running_dry_says_what_happens(chassis, kind, fate):
    planned = plan(leg(kind, "1000 pc"), REFUEL, chassis=chassis)
    assert planned.stranded_leg == 1 and fate in verdict(planned)
    assert left(planned) == [0, None]


def test_synthenium_doubles_the_fuel_and_its_price():
    trip = leg("hyperspace", "10 pc")
    assert used(trip, mineral="shyneum") == used(trip) == used(trip, mineral="synthenium") / 2
    assert [costs(plan(trip, mineral=m)).value for m in ("endurium", "synthenium")] == [1600, 6400]


@pytest.mark.parametrize(
    ("mineral", "era", "warns"),
    [
        ("endurium", {"year": 4620}, False),
        ("endurium", {"year": 4621}, True),
        ("endurium", {"year": 4630, "species": "Gazurtoid"}, False),
        ("shyneum", {"year": 4640}, True),
        ("shyneum", {"year": 4641}, False),
        ("endurium", {"year": 1, "sector": "delta"}, True),
        ("endurium", {"year": 1, "sector": "delta", "species": "G'Nunk"}, False),
        ("synthenium", {}, False),
    ],
)
def test_minerals_by_era(mineral, era, warns):
    assert bool(mineral_warning(mineral, StarflightEra(**era))) == warns


def test_a_part_full_start_typed_fuel_and_a_part_refill():
    fight, stop = {"kind": "combat", "fuel": 2}, {"kind": "stop", "add_fuel": 4, "price": 10}
    planned = plan({"kind": "combat"}, fight, stop, start=50)
    assert left(planned) == [5, 3, 7] and costs(planned).value == 40


def test_each_craft_has_its_own_tank_and_refills_on_coming_aboard():
    rover = {
        "name": "Rover",
        "chassis": "land",
        "count": "simple",
        "efficiency": 5,
        "speed": "50 km/h",
        "refill_cost": 1,
    }
    drive = leg("land", "100 km", craft="rover")
    planned = plan(drive, drive, leg("hyperspace", "10 pc"), drive, craft=[rover])
    assert left(planned) == [60, 20, F("7.4"), 60] and planned.rows[0].hours == 2
    assert plan(drive, drive, drive, craft=[rover]).stranded_leg == 3


def test_a_rover_that_must_run_dry_strands_a_ship_on_the_usage_die():
    rover = {"name": "Rover", "chassis": "land"}
    legs = leg("interplanetary", "5 AU"), leg("land", "9000 km", craft="Rover")
    assert plan(*legs, rule="usage_die", craft=[rover]).stranded_leg == 2


def test_figures_come_from_the_design():
    rule = plan(
        ship=ship(["stardrive", "stardrive", "fuel_tank", "fuel_tank", "reactor_fusion"])
    ).rules[0]
    craft = rule.craft
    figures = craft.efficiency, craft.capacity, craft.hyperdrive, craft.parsecs_per_day
    assert [figure.value for figure in figures] == [25, 30, F(1, 2), 2]
    assert (rule.key, craft.hot_racked.value) == ("starflight", False)
    crowded = plan(ship=example("merchant"), people=5000).rules[0].craft
    assert crowded.hot_racked.value


@pytest.mark.parametrize(
    ("rear", "kind", "reason"),
    [
        (["reactionless_standard", "reactor_fusion"], "hyperspace", "no working stardrive"),
        (["stardrive"], "hyperspace", "Power Point"),
        (["reactionless_hot"], "orbital", "Power Point"),
        (["reactionless_standard", "reactor_fusion"], "launch", "too little"),
        ([], "interplanetary", "no working space drive"),
    ],
)
def test_a_leg_that_the_ship_cannot_fly(rear, kind, reason):
    planned = plan(leg(kind, "10 km"), ship=ship(rear))
    assert planned.blocked_leg == 1 and reason in verdict(planned)
    assert plan(leg(kind, "10 km", allow_anyway=True), ship=ship(rear)).last is None


def test_food_and_life_support_are_only_warnings():
    slow = leg("orbital", "10 km", hours=1000)
    cramped = plan(slow, ship=ship(["reactionless_hot", "reactor_fusion"]))
    hungry = plan(slow, ship=example("merchant"), food_tons=0)
    assert cramped.last is None and "Life support" in " ".join(warnings(cramped))
    assert hungry.last is None and "The food ends" in " ".join(warnings(hungry))


@pytest.mark.parametrize(
    ("chassis", "kind", "km"),
    [
        ("land", "sea", 5),
        ("skimmer", "sea", 5),
        ("sea", "land", 50),
        ("submarine", "land", 50),
        ("air", "land", 100),
        ("air", "sea", 100),
        ("space", "land", 100),
        ("starship", "sea", 100),
        (None, "sea", 50),
    ],
)
def test_the_chassis_sets_the_unit(chassis, kind, km):
    assert plan(leg(kind, "100 km"), chassis=chassis).rows[0].step.units == F(100, km)


@pytest.mark.parametrize(
    ("chassis", "kind", "terrain"),
    [
        ("sea", "land", "impossible"),
        ("submarine", "land", "impossible"),
        ("land", "sea", "extremely_difficult"),
        ("skimmer", "sea", "extremely_easy"),
        ("air", "land", "extremely_easy"),
    ],
)
def test_a_craft_out_of_its_element_has_worse_terrain(chassis, kind, terrain):
    assert plan(leg(kind, "5 km"), chassis=chassis).rows[0].step.difficulty == terrain


def test_the_rest_of_a_point_ends_with_the_jump_but_outlasts_a_fight_in_it():
    def points(*legs):
        return 10 - left(plan(*legs, count="simple", efficiency=25, capacity=10))[-1]

    first, second = leg("hyperspace", "11 pc"), leg("hyperspace", "9 pc")
    fight = {"kind": "combat", "rounds": 2}
    assert points(first, second) == 3 + 2
    assert points(first, fight, second | {"continues": True}) == 4
    assert points(first, fight | {"fuel": 0.5}) == 3 + 1
