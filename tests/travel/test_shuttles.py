from shipyard.travel.plan import Plan
from shipyard.travel.shuttles import with_shuttles
from tests.travel.making import carrier, delta_v_left, example, leg, voyage

DOWN, UP, FLIGHT = leg("landing"), leg("launch"), leg("air", "500 km")
TUG = example("dray-tug")


def flown_by(trip):
    return [each.craft for each in trip.leg]


def sent(design, *legs):
    return with_shuttles(voyage(*legs), design, range(len(legs)))


def test_a_ship_that_cannot_land_stays_in_orbit_and_spends_nothing():
    mother = carrier(example("sandpiper-scout"))
    trip = sent(mother, DOWN, FLIGHT, UP, leg("orbital", "9000 km"))
    assert flown_by(trip) == ["Sandpiper scout"] * 3 + [""] and len(trip.craft) == 1
    planned = Plan(trip, mother)
    assert planned.last is None and planned.rows[2].after[0] == planned.rules[0].full
    assert delta_v_left(planned)[3] < planned.rules[0].full


def test_a_ship_that_can_land_does_so_itself():
    mother = carrier(example("sandpiper-scout"), "reactionless_super").edit(tl=11)
    assert flown_by(sent(mother, DOWN, UP)) == ["", ""]


def test_a_boat_that_could_not_come_back_is_not_sent():
    assert sent(carrier(TUG), DOWN, UP) == voyage(DOWN, UP)


def test_the_ship_that_the_gm_has_landed_lifts_itself():
    trip = with_shuttles(voyage(DOWN, UP), carrier(example("sandpiper-scout")), [1])
    assert flown_by(trip) == ["", ""]
