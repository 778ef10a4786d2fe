from shipyard.maps.route_to_legs import retraced
from tests.maps.charting import changed, chart, traced

PLACES = chart({"A": (0, 0), "B": (4, 0), "C": (9, 0)})


def stops(voyage):
    return [(each.place, each.identity, each.x) for each in voyage.waypoint]


def test_a_route_that_was_not_open_finds_a_place_that_has_been_renamed_and_moved():
    later = changed(changed(PLACES, "place", 1, name="X"), "place", 1, name="Y", x=5)
    assert stops(retraced(traced(PLACES, "AB"), later)) == [("A", "A", 0), ("Y", "B", 5)]


def test_two_places_can_swap_names():
    later = PLACES
    for number, name in ((1, "X"), (2, "B"), (1, "C")):
        later = changed(later, "place", number, name=name)
    assert stops(retraced(traced(PLACES, "AB"), later))[1] == ("C", "B", 4)


def test_a_place_that_gets_its_name_back_is_as_it_was():
    assert changed(changed(PLACES, "place", 1, name="X"), "place", 1, name="B") == PLACES


def test_a_place_renamed_in_the_file_keeps_its_identity_on_a_route():
    later = chart({"A": (0, 0), "X": (4, 0)})
    assert stops(retraced(traced(PLACES, "AB"), later))[1] == ("X", "B", 4)
