"""How far along its route the players see the ship."""

import pytest

from shipyard.players.voyage_progress import progress, stops_along
from shipyard.travel.plan import Plan
from tests.maps.charting import box, chart, traced
from tests.travel.making import example, leg, rolled, voyage

SHIP = example("merchant")


def after(trip, legs):
    return Plan(rolled(trip, *[None] * legs, ship=SHIP), SHIP)


@pytest.mark.parametrize(("played", "along"), [(0, 0), (1, 0.25), (2, 0.75), (3, 1), (4, 2)])
def test_between_two_places_the_ship_is_shown_by_the_distance_flown(played, along):
    cloud = box(1, -1, 3, 1, name="Cloud", weather="storm")  # cuts the first hop 1 : 2 : 1
    on = chart({"A": (0, 0), "B": (4, 0), "C": (4, 2)}).edit(zone=[cloud])
    plan = after(traced(on, "ABC", voyage(capacity=400)), played)
    stops = stops_along(plan)
    assert [(stop.name, stop.legs) for stop in stops] == [("A", 0), ("B", 3), ("C", 4)]
    assert progress(stops, plan) == along


def test_without_a_map_each_leg_ends_at_a_stop():
    plan = after(voyage(*(leg("hyperspace", "5 pc", name=name) for name in ("Out", "Back"))), 1)
    stops = stops_along(plan)
    assert [stop.name for stop in stops] == ["Start", "Out", "Back"]
    assert progress(stops, plan) == 1
