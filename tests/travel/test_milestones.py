from fractions import Fraction

import pytest

from shipyard.travel.leg import Leg
from shipyard.travel.places_along_voyage import milestones
from shipyard.travel.play import interrupted
from shipyard.travel.voyage import Voyage
from tests.maps.charting import chart, traced


def named(*legs):
    return Voyage(leg=[{"kind": kind, "name": name} for kind, name in legs])


def test_a_route_has_the_places_of_its_map():
    on = chart({"Ash": (0, 0), "Birch": (2, 0), "Cedar": (2, 2)})
    assert milestones(traced(on, ["Ash", "Birch", "Cedar"])) == [
        ("Ash", 0, 0),
        ("Birch", 1, 1),
        ("Cedar", 2, 2),
    ]


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("From Anvil to Tessaly", ["Anvil", "Tessaly"]),
        ("Jump to the Rim, the long way", ["Rim"]),
        ("Leave Anvil", ["Anvil"]),
        ("To Tessaly via the belt", ["Tessaly"]),
        ("Skirt the nebula", []),
    ],
)
def test_a_leg_with_no_map_names_its_places(name, places):
    assert [each.name for each in milestones(named(("hyperspace", name)))] == places


def test_the_ship_stays_at_a_place_through_a_stop():
    voyage = named(("hyperspace", "To Tessaly"), ("stop", "Refuel"), ("hyperspace", "To Anvil"))
    assert milestones(voyage) == [("Tessaly", 1, 2), ("Anvil", 3, 3)]


def test_a_launch_ends_in_orbit_of_the_world_that_the_next_leg_leaves():
    voyage = named(("launch", "Launch from Earth"), ("interplanetary", "From Earth to Mars"))
    assert [place.name for place in milestones(voyage)] == ["Earth", "Earth orbit", "Mars"]


def test_a_fight_part_of_the_way_along_is_at_no_place():
    voyage = named(("interplanetary", "From Earth to Mars"))
    voyage = interrupted(voyage, Leg(kind="combat"), Fraction(1, 2))
    assert milestones(voyage) == [("Earth", 0, 0), ("Mars", 3, 3)]
