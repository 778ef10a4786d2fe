"""These tests interrupt a rocket's flight part of the way along, and check what follows."""

import random
from fractions import Fraction

import pytest
from pytest import approx

from shipyard.drawing.fuel_curves import SHIP, FuelCurves
from shipyard.reports.voyage_verdict import verdict
from shipyard.travel.enums import SPACE
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import split
from shipyard.travel.plan import Plan
from shipyard.travel.play import flown_without_dice, interrupted, with_event
from shipyard.travel.replay_after_amendment import beginning_of, is_as_recorded
from shipyard.travel.total_cost import costs
from tests.travel.making import REFUEL, delta_v_left, leg, rolled, ship, voyage
from tests.travel.test_laws import ROCKETS, SEEDS, any_ship, mapped_trip, typed_trip

# It has 60 mps, and 50 m³ for jumps.
TORCHSHIP = ship([*["fusion_torch"] * 3, "reactor_fusion", "stardrive"], ["fuel_tank"] * 4)
TO_JUPITER = leg("interplanetary", origin="earth", destination="jupiter")
LOSES_A_TANK = Event(systems={"central 1": "destroyed"})


def halfway(trip, fuel=0):
    """Fly half of the current leg, and then a fight that no one had planned."""
    trip = rolled(split(trip, trip.played, Fraction(1, 2)), None, ship=TORCHSHIP)
    trip = interrupted(trip, Leg(kind="combat", fuel=fuel), Fraction(0))
    return rolled(trip, None, ship=TORCHSHIP)


@pytest.mark.parametrize("delta_v", [True, False])
def test_a_rocket_that_loses_a_tank_in_flight_arrives_if_it_can_still_brake(delta_v):
    trip = voyage(leg("launch"), TO_JUPITER, delta_v=delta_v, margin=20).edit(date="2200-01-01")
    trip = halfway(rolled(trip, None, ship=TORCHSHIP))
    whole = Plan(trip, TORCHSHIP)
    hit = Plan(with_event(trip, TORCHSHIP, LOSES_A_TANK), TORCHSHIP)
    assert hit.last is None and hit.hours == approx(whole.hours)
    if delta_v:
        had, left = (row.delta_v_left for row in whole.rows[-2:])
        assert hit.rows[-1].delta_v_left == approx(had * 3 / 4 - (had - left))


def test_one_that_cannot_brake_flies_on_past():
    trip = halfway(voyage(TO_JUPITER).edit(date="2200-01-01"), fuel=5)
    hit = Plan(with_event(trip, TORCHSHIP, LOSES_A_TANK), TORCHSHIP)
    assert "while braking on leg 3" in verdict(hit)


def test_a_rescue_after_running_dry_while_braking_leaves_the_played_curve_as_it_was():
    dry = rolled(halfway(voyage(TO_JUPITER), fuel=20), None, ship=TORCHSHIP)
    assert "runs out of delta-V while braking" in dry.log[-1].text
    helped = interrupted(dry, Leg(kind="stop", refuel=True), Fraction(0))
    arrived = Plan(flown_without_dice(helped, TORCHSHIP), TORCHSHIP)
    coast = arrived.rows[2].corners(1)
    assert coast == Plan(dry, TORCHSHIP).rows[2].corners(1)
    assert coast[1][0] > 0.99 and coast[1][1] == coast[0][1]


def test_later_flights_share_what_a_fight_on_the_way_has_left():
    trip = halfway(voyage(*[leg("interplanetary", "4 AU")] * 2), fuel=15)
    # The first flight took 27 of the 60 mps, so 18 are left, of which a tenth is kept.
    assert Plan(trip, TORCHSHIP).rows[-1].delta_v_left == approx(1.8)


def test_a_lost_tank_leaves_the_played_curve_as_it_was_and_drops_it_where_the_ship_is():
    trip = rolled(voyage(leg("launch"), TO_JUPITER), None, ship=TORCHSHIP)
    hit = Plan(with_event(trip, TORCHSHIP, LOSES_A_TANK), TORCHSHIP)
    curves = FuelCurves(hit)
    delta_v, jump_fuel = (line.ys for line in curves.lines() if line.role == "played")
    assert delta_v == approx([60, 54.44, 40.83]) and jump_fuel == [50, 50, 40]
    assert [mark.y for mark in curves.marks() if mark.icon == SHIP] == approx([40.83])
    assert hit.rows[0].fuel_left == 50


def test_a_played_launch_still_starts_from_the_tanks_that_the_design_then_had():
    trip = rolled(voyage(leg("launch"), TO_JUPITER), None, ship=TORCHSHIP)
    smaller = TORCHSHIP.edit(central={"systems": ["fuel_tank"] * 2})
    assert Plan(trip, smaller).rows[0].before == Plan(trip, TORCHSHIP).rows[0].before


def test_fuel_that_was_bought_keeps_its_price_when_a_tank_is_lost():
    # Six tanks give a bonus to delta-V, and five none.
    tanker = TORCHSHIP.edit(central={"systems": ["fuel_tank"] * 6})
    trip = rolled(voyage(TO_JUPITER, REFUEL, leg("stop")), None, None, ship=tanker)
    plans = Plan(trip, tanker), Plan(with_event(trip, tanker, LOSES_A_TANK), tanker)
    before, after = (costs(each).steps[0] for each in plans)
    assert before == after


@pytest.mark.parametrize("harm", ["disabled", "destroyed"])
def test_a_rocket_whose_engines_are_out_still_shows_its_fuel_and_flies_on_once_repaired(harm):
    def with_engines(trip, state):
        return with_event(trip, TORCHSHIP, Event(systems={f"rear {n}": state for n in (1, 2, 3)}))

    trip = halfway(voyage(TO_JUPITER, margin=30).edit(date="2200-01-01"))
    adrift = with_engines(trip, harm)
    whole, out = Plan(trip, TORCHSHIP), Plan(adrift, TORCHSHIP)
    assert verdict(out).endswith("it has no working space drive.")
    assert delta_v_left(out)[:2] == delta_v_left(whole)[:2]
    assert [lane.top for lane in FuelCurves(out).lanes] == [60, 50]
    mended = Plan(with_engines(adrift, "working"), TORCHSHIP)
    assert delta_v_left(mended) == delta_v_left(whole)
    holed = Plan(with_event(adrift, TORCHSHIP, LOSES_A_TANK), TORCHSHIP)
    assert holed.prepared.now.levels[1] == whole.prepared.now.levels[1] * 3 / 4


def test_an_old_log_that_began_with_the_engine_out_and_no_fuel_recorded_is_not_played_again():
    tug = ship(["fusion_torch", "fuel_tank"], damage={"systems": {"rear 1": "disabled"}})
    trip = rolled(voyage(REFUEL, start=50), None, ship=tug)
    began = beginning_of(trip, tug)
    was = began.edit(tanks=[{"fuel": 0, "full": 0, "unit": ""}])
    trip = trip.edit(began=began, log=[trip.log[0].edit(tanks=was.tanks)])
    assert is_as_recorded(trip.began, was)


def test_a_crew_saves_nothing_for_a_secret_fight_and_afterwards_shares_what_is_left():
    flight, ambush = leg("interplanetary", "4 AU"), leg("combat", fuel=15, secret=True)
    unaware = Plan(voyage(flight, flight), TORCHSHIP)
    ambushed = Plan(voyage(flight, ambush, flight), TORCHSHIP)
    assert ambushed.rows[0].hours == unaware.rows[0].hours
    assert delta_v_left(ambushed) == approx([33, 18, 1.8])
    assert delta_v_left(Plan(flown_without_dice(ambushed.voyage, TORCHSHIP), TORCHSHIP)) == approx(
        [33, 18, 1.8]
    )


def test_a_fight_that_is_sprung_halfway_does_not_slow_the_ship_before_it():
    trip = rolled(voyage(leg("launch"), TO_JUPITER), None, ship=TORCHSHIP)
    sprung = Plan(interrupted(trip, Leg(kind="combat", fuel=20), Fraction(1, 2)), TORCHSHIP)
    assert sprung.rows[1].hours == approx(Plan(trip, TORCHSHIP).rows[1].hours / 2)
    assert "while braking on leg 4" in verdict(sprung)


def test_a_voyage_that_is_all_secret_flies_as_an_open_one():
    legs = [leg("interplanetary", "4 AU"), REFUEL, leg("interplanetary", "2 AU"), leg("landing")]
    secret = voyage(*({**each, "secret": True} for each in legs))
    assert delta_v_left(Plan(secret, TORCHSHIP)) == delta_v_left(Plan(voyage(*legs), TORCHSHIP))


@pytest.mark.parametrize("trip_of", [typed_trip, mapped_trip])
def test_a_tank_lost_at_any_point_changes_nothing_played_and_never_forbids_the_rest(trip_of):
    in_flight = 0
    for seed in SEEDS:
        dice, rocket, trip = random.Random(seed), any_ship(seed, ROCKETS), trip_of(seed)
        index = dice.randrange(len(trip.leg))
        trip = split(trip, index, Fraction(dice.randint(1, 9), 10))
        if Plan(trip, rocket).last:
            continue
        trip = rolled(trip, *[None] * (index + 1), ship=rocket)
        struck = with_event(trip, rocket, Event(systems={"front 2": "destroyed"}))
        whole, hit = Plan(trip, rocket), Plan(struck, rocket)
        for was, now in zip(whole.rows[: index + 1], hit.rows, strict=False):
            assert (now.before, now.after, now.hours) == (was.before, was.after, was.hours), seed
            assert (now.fuel_left, now.delta_v_left) == (was.fuel_left, was.delta_v_left), seed
        if trip.leg[index].kind in SPACE:
            in_flight += 1
            assert not hit.rows[index + 1].step.unaffordable, seed
    assert in_flight > len(SEEDS) / 10
