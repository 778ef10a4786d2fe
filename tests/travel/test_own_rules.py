"""A voyage gives its navigation rule to new legs, and takes a name from its ends."""

import pytest

from shipyard.base_model import REFUSALS
from shipyard.files.maps import open_map
from shipyard.files.save_any_document import save
from shipyard.files.voyages import read_voyage
from shipyard.maps.route_to_legs import retraced
from shipyard.maps.travel_costs import VoyageCosting
from shipyard.paths import EXAMPLES
from shipyard.travel.enums import LegKind
from shipyard.travel.leg_edits import new_leg, of_kind, with_usual_navigation
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.travel.voyage_name import name_from_ends, renamed_with_its_ends
from tests.strategies import example

REACH = open_map(EXAMPLES / "ember-reach.map")[0]


def through(voyage, *names):
    places = (REACH.place[REACH.find(name)] for name in names)
    points = [Waypoint(id=n, place=p.name, x=p.x, y=p.y) for n, p in enumerate(places, 1)]
    return retraced(voyage, REACH, points)


@pytest.mark.parametrize("spelling", ["verse", "'Verse", "VERSE"])
def test_the_navigation_rule_is_saved(tmp_path, spelling):
    save(Voyage(navigation=spelling), path := tmp_path / "trip.voyage")
    assert 'navigation = "verse"' in path.read_text()
    assert read_voyage(path).navigation is Verse


def test_an_unknown_navigation_rule_is_named():
    with pytest.raises(REFUSALS, match="sextant"):
        Voyage(navigation="sextant")


def test_a_new_leg_gets_the_rule_where_it_applies():
    voyage = Voyage(navigation=Astrogation)
    given = {k for k in LegKind if with_usual_navigation(voyage, new_leg(k)).navigation}
    assert given == {LegKind.HYPERSPACE}
    jump = with_usual_navigation(voyage, new_leg(LegKind.HYPERSPACE))
    assert with_usual_navigation(voyage, of_kind(jump, LegKind.LAND)) == new_leg(LegKind.LAND)


def test_a_map_gives_each_hop_one_roll_and_the_route_finder_times_it_alike():
    voyage, ship = through(Voyage(navigation=Verse), "Dunmarrow", "Gannet"), example("merchant")
    assert [type(leg.navigation) for leg in voyage.leg] == [Verse, type(None)]
    ends = [REACH.place[REACH.find(each.place)] for each in voyage.waypoint]
    hours = VoyageCosting(REACH, voyage, ship).hop(*((*p.point, 0) for p in ends), ends, None)[1]
    assert hours == pytest.approx(sum(step.hours for step in Plan(voyage, ship).prepared.steps))
    assert hours == pytest.approx(9 * 100 / 4)


def test_a_roll_taken_off_a_hop_stays_off():
    voyage = through(Voyage(navigation=Verse), "Anvil", "Dunmarrow")
    plain = voyage.edit(leg=[voyage.leg[0].navigated_by(None)])
    assert retraced(plain, REACH).leg == plain.leg


def test_the_name_follows_the_route_until_the_gm_types_one():
    voyage = through(Voyage(), "Anvil")
    assert voyage.name == "From Anvil"
    voyage = through(voyage, "Anvil", "Dunmarrow", "Gannet")
    assert voyage.name == "Anvil to Gannet"
    assert through(voyage, "Anvil", "Gannet", "Anvil").name == "Round trip from Anvil"
    assert through(voyage.edit(name="Milk run"), "Anvil", "Fallow").name == "Milk run"


def test_a_voyage_from_a_hidden_place_is_named_for_where_it_goes():
    assert through(Voyage(), "Oubliette", "Harrow").name == "To Harrow"
    assert through(Voyage(), "Oubliette", "Harrow", "Anvil").name == "To Anvil"


def test_the_name_tells_no_secret():
    assert through(Voyage(), "Anvil", "Harrow", "Oubliette").name == "Anvil to Harrow"
    voyage = through(Voyage(), "Anvil", "Nadir", "Harrow")
    secret = voyage.edit(leg=[voyage.leg[0], *(leg.edit(secret=True) for leg in voyage.leg[1:])])
    assert renamed_with_its_ends(voyage, secret).name == "Anvil to Nadir"


@pytest.mark.parametrize(
    ("legs", "name"),
    [
        ([{"origin": "earth", "destination": "mars"}], "Earth to Mars"),
        ([{"name": "Out from Anvil"}, {"name": "Jump to Tessaly, at speed"}], "Anvil to Tessaly"),
        ([{"name": "From Port Royal to the belt"}], "Port Royal to the belt"),
        ([{"name": "Into the dark"}], "New voyage"),
    ],
)
def test_with_no_map_the_legs_name_it(legs, name):
    assert name_from_ends(Voyage(leg=[{"kind": "interplanetary", **leg} for leg in legs])) == name
