import random
import shutil
from functools import cache

import pytest

from shipyard.base_model import REFUSALS
from shipyard.files.maps import open_map
from shipyard.maps.map_model import Chart
from shipyard.maps.route_edits import extending, rerouted, rerouting, with_waypoints
from shipyard.maps.route_request import RouteRequest
from shipyard.maps.route_to_legs import next_id, retraced
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.players.voyages import players_copy
from shipyard.stored_document import FileType, Link
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.workspace.campaign_open_save import paths_for_new_maps
from shipyard.workspace.workspace import Workspace
from tests.files.texts import to_toml
from tests.maps.charting import changed, chart
from tests.travel.making import example, rolled, with_leg

TESSALY, ANVIL, GANNET = ("Gannet", "Tessaly"), ("Anvil",), ("Gannet",)
WITH_ROVER = Voyage(craft=[{"name": "Rover", "chassis": "land", "speed": "50 km/h"}])


@cache
def reach():
    return open_map(EXAMPLES / "ember-reach.map")[0]


def clicked(trip, *stops, atlas=None):
    atlas = atlas or reach()
    for within, name in stops:
        place = atlas.at(within).place[atlas.at(within).find(name)]
        new = Waypoint(id=next_id(trip), place=name, x=place.x, y=place.y, within=within)
        trip = with_waypoints(trip, atlas, finish(extending(trip, atlas, new)))
    return trip


def outline(trip):
    return [(leg.kind, leg.craft) for leg in trip.leg if not leg.continues]


def with_inner(atlas, within, change):
    if not within:
        return change(atlas)
    inner = with_inner(atlas.inside(within[0]), within[1:], change)
    return atlas.edit(inner=atlas.inner.put(within[0], Link(FileType.MAP, copy=inner)))


def test_two_clicks_give_the_whole_way_from_one_surface_to_another():
    trip = clicked(WITH_ROVER, (TESSALY, "Glass Ruins"), (ANVIL, "Slagtown"))
    kinds = ["launch", "interplanetary", "hyperspace", "interplanetary", "landing"]
    assert outline(trip) == [("land", "Rover"), *((kind, "") for kind in kinds), ("land", "Rover")]
    runs = [str(leg.distance) for leg in trip.leg if leg.kind == "interplanetary"]
    assert runs == ["1,140,000 km", "1,275,600 km"]  # 100 of Tessaly's diameters, and of Earth's
    assert trip.leg[1].world.gravity * 10 == 9 and trip.name == "Glass Ruins to Slagtown"
    assert Plan(trip, example("sandpiper-scout")).last is None


def test_with_no_rover_the_ship_lands_where_it_is_sent_and_flies_on():
    trip = clicked(Voyage(), ((), "Fallow"), (ANVIL, "Slagtown"), (ANVIL, "Anvil Port"))
    assert [kind for kind, _ in outline(trip)] == ["hyperspace", "interplanetary", "landing", "air"]


def test_the_rover_drives_back_to_where_the_ship_landed():
    trip = clicked(WITH_ROVER, ((), "Fallow"), (ANVIL, "The Old Foundry"), ((), "Fallow"))
    ports = ["Anvil", "Anvil Port", "The Old Foundry", "Anvil Port", "Anvil"]
    assert [each.place for each in trip.waypoint] == ["Fallow", *ports, "Fallow"]


def test_within_one_system_there_is_no_jump():
    trip = clicked(Voyage(), (TESSALY, "Landfall"), (GANNET, "Brume"))
    assert [leg.kind for leg in trip.leg] == ["launch", "interplanetary"] and trip.leg[1].crosses


def test_the_longest_jump_holds_between_the_stars_only():
    trip = clicked(WITH_ROVER.edit(longest_jump="9 pc"), (TESSALY, "Tarn"), (ANVIL, "Slagtown"))
    assert len([each for each in trip.waypoint if not each.within]) == 3


@pytest.mark.parametrize("seed", range(40))
def test_any_clicks_join_up_and_tracing_again_changes_nothing(seed):
    dice = random.Random(seed)
    stops = [(within, p.name) for within, on in reach().maps() for p in on.place[:4]]
    trip = clicked(dice.choice([Voyage(), WITH_ROVER]), *dice.sample(stops, 5))
    assert retraced(trip, reach()) == trip
    assert len({each.id for each in trip.waypoint}) == len(trip.waypoint)
    is_down = reach().at(trip.waypoint[0].within).kind == "land"
    for leg in trip.leg:
        assert is_down == (leg.kind in ("land", "air", "launch"))
        is_down = leg.kind in ("land", "air", "landing")


def test_what_was_typed_and_played_outlasts_a_change_to_an_inner_map():
    trip, ship = clicked(Voyage(), (TESSALY, "Tarn"), (ANVIL, "Slagtown")), example("merchant")
    trip = rolled(with_leg(trip, 1, hours=9), None, ship=ship)
    wider = with_inner(reach(), GANNET, lambda on: changed(on, "place", 1, jump_point="2 AU"))
    after = retraced(trip, wider)
    assert (str(after.leg[1].distance), after.leg[1].hours) == ("2 AU", 9)
    assert after.leg[0] == trip.leg[0]


def test_a_route_follows_the_renaming_of_the_place_that_holds_its_map():
    trip = clicked(WITH_ROVER, (ANVIL, "Anvil Port"), (ANVIL, "Slagtown"))
    after = retraced(trip, changed(reach(), "place", 0, name="Forge"))
    assert {each.within for each in after.waypoint} == {("Forge",)} and after.leg == trip.leg


def test_the_finder_replaces_the_route_on_its_own_map_alone():
    trip = clicked(WITH_ROVER, ((), "Fallow"), (TESSALY, "Landfall"), (TESSALY, "Tarn"))
    request = RouteRequest.named(
        reach().at(TESSALY), ["Landfall", "Glass Ruins"], [], "jumps", None
    )
    found = finish(rerouting(trip, example("merchant"), reach(), request, TESSALY))
    after = rerouted(trip, reach(), found, TESSALY)
    assert after.waypoint[:3] == trip.waypoint[:3] and after.waypoint[-1].place == "Glass Ruins"
    assert after.leg[-1].craft == "Rover"


def test_a_hidden_world_hides_its_moons_and_all_on_its_map():
    atlas = with_inner(reach(), GANNET, lambda on: changed(on, "place", 1, hidden=True))
    stops = (GANNET, "Brume"), (GANNET, "Gannet Ring"), (TESSALY, "Glass Ruins")
    seen = players_copy(Plan(clicked(WITH_ROVER, *stops, atlas=atlas), example("merchant")), atlas)
    text = to_toml(seen.plan.voyage) + "".join(to_toml(on) for _, on in seen.chart.maps())
    assert "Brume" in text
    assert not [
        name for name in ("Tessaly", "Gannet Ring", "Glass Ruins", "Far Well") if name in text
    ]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLES, tmp_path / "maps")


def test_a_voyage_follows_an_inner_map_and_undo_takes_both_back(folder):
    workspace = Workspace()
    trip = workspace.load(folder / "ruins-to-slagtown.voyage")
    inner, before = workspace.at(folder / "ember-reach/anvil-downs.map"), trip.value
    assert inner not in workspace.open and not workspace.notices
    workspace.history.edit(inner, changed(inner.value, "place", 1, x=20), "Move")
    assert trip.value.waypoint[-1].x == 20
    workspace.history.undo(trip)
    assert trip.value == before and not inner.modified


def test_a_missing_inner_map_is_named_and_nothing_is_lost(folder):
    (folder / "tessaly-badlands.map").unlink()
    workspace = Workspace()
    trip = workspace.load(folder / "ruins-to-slagtown.voyage")
    assert "inner map could not be opened" in workspace.notices[0]
    assert "tessaly-badlands.map" in open_map(folder / "ember-reach.map")[1][0]
    atlas = workspace.whole(trip.value.map, Chart)
    with pytest.raises(REFUSALS, match="the map of Tessaly, which is missing"):
        retraced(trip.value, atlas)
    assert players_copy(Plan(trip.value, None), atlas).plan.rows
    system = workspace.at(folder / "ember-reach/gannet-system.map")
    workspace.save(system, system.path)
    assert 'Tessaly = "../tessaly-badlands.map"' in system.path.read_text()


@pytest.mark.parametrize(("inner", "way"), [("a", ""), ("b", ", by way of b.map")])
def test_a_map_that_contains_itself_says_so(tmp_path, inner, way):
    for name, held in (("a", inner), ("b", "a")):
        (tmp_path / f"{name}.map").write_text(
            to_toml(chart({"P": (0, 0)}, inner={"P": f"{held}.map"}))
        )
    workspace = Workspace()
    workspace.load(tmp_path / "a.map")
    for (notice,) in (workspace.notices, open_map(tmp_path / "a.map")[1]):
        assert notice.endswith(f"a.map: it contains itself{way}")


def test_maps_past_the_depth_limit_are_left_out_with_a_message(tmp_path):
    for n in range(12):
        (tmp_path / f"{n}.map").write_text(
            to_toml(chart({"P": (0, 0)}, inner={"P": f"{n + 1}.map"}))
        )
    atlas, (notice,) = open_map(tmp_path / "0.map")
    assert "at most 8 deep" in notice and len(list(atlas.maps())) == 9


def test_a_saved_example_takes_its_inner_maps_along(tmp_path):
    workspace = Workspace()
    outer, path = workspace.load(EXAMPLES / "ember-reach.map"), tmp_path / "mine.map"
    (tmp_path / "mine files").mkdir()
    for document, home in [*paths_for_new_maps(workspace, outer, path).items(), (outer, path)]:
        workspace.save(document, home)
    atlas, notices = open_map(path)
    assert not notices and atlas.at(TESSALY).name == "Tessaly badlands"
    assert "examples" not in "".join(each.read_text() for each in tmp_path.rglob("*.map"))


@pytest.mark.parametrize(("start", "stops"), [(30, ["Quill"]), (100, [])])
def test_a_route_between_stars_fills_a_rocket_that_has_still_to_fly_in(start, stops):
    trip = clicked(Voyage(fuel={"start": start}), ((), "Quill"), (GANNET, "Tessaly"))
    request = RouteRequest((reach().find("Quill"), reach().find("Gannet")))
    route = finish(rerouting(trip, example("curlew-courier"), reach(), request))
    assert [each.place for each in route.waypoints if each.refuel] == stops
