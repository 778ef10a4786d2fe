"""These tests edit, undo and discard, across a map and the voyages that follow it."""

import pytest

from shipyard.maps.route_to_legs import retraced
from shipyard.ships.design import Design
from shipyard.workspace.workspace import Workspace
from tests.maps.charting import box, changed
from tests.travel.making import with_leg
from tests.workspace.desk import Desk


@pytest.mark.parametrize("side", ["map", "voyage"])
def test_following_a_map_is_undone_and_redone_with_the_edit_from_either_side(desk, side):
    before, document = (desk.map.value, desk.voyage.value), getattr(desk, side)
    desk.move(1, x=2)
    assert desk.lengths == [2, 7]
    desk.history.undo(document)
    assert (desk.map.value, desk.voyage.value) == before
    assert not desk.map.modified and not desk.voyage.modified
    desk.history.redo(document)
    assert (desk.map.value.place[1].x, desk.lengths) == (2, [2, 7])


def test_undo_brings_back_what_was_typed_on_a_leg_that_the_map_took_away(desk):
    stormy = desk.map.value.edit(zone=[box(1, -1, 2, 1, weather="storm")])
    desk.history.edit(desk.map, stormy, "Zone")
    desk.history.edit(desk.voyage, with_leg(desk.voyage.value, 1, notes="Pirates"), "Note")
    typed = desk.voyage.value
    desk.edit(desk.map, zone=[])
    assert "Pirates" not in [leg.notes for leg in desk.voyage.value.leg]
    desk.history.undo(desk.map)
    assert desk.voyage.value == typed


def test_a_change_that_misses_the_route_leaves_the_voyage_alone(desk):
    out_of_step = changed(desk.map.value, "place", 1, x=3)
    desk.history.edit(desk.map, out_of_step, "Move", followed=False)
    desk.move(3, y=20)
    assert desk.lengths == [4, 5] and not desk.voyage.done


def test_a_voyage_edited_since_keeps_its_edit_when_the_map_is_undone(desk):
    desk.move(1, x=2)
    desk.edit(desk.voyage, notes="Mine")
    desk.history.undo(desk.map)
    assert (desk.lengths, desk.voyage.value.notes) == ([4, 5], "Mine")


def test_undo_in_a_voyage_spares_later_edits_to_its_map(desk):
    desk.move(1, x=2)
    desk.move(3, name="Far")
    desk.history.undo(desk.voyage)
    assert (desk.lengths, desk.map.value.place[3].name) == ([4, 5], "Far")


def test_views_are_told_only_once_the_route_fits_its_map(tmp_path, desk):
    seen = []
    workspace = Workspace(lambda document: seen.append([each.value for each in workspace.open]))
    on = workspace.targets(workspace.load(tmp_path / "a.voyage"))[1]
    seen.clear()
    workspace.history.edit(on, changed(on.value, "place", 1, x=2), "Move")
    assert seen == [[each.value for each in workspace.open]] * 2


def test_discarding_a_map_takes_its_change_out_of_the_voyage_for_good(desk):
    desk.move(1, x=2)
    desk.move(2, x=20)
    desk.workspace.close(desk.map)
    desk.history.redo(desk.voyage)
    assert desk.lengths == [4, 5] and not desk.voyage.modified


def test_discarding_goes_back_to_the_last_save_and_keeps_the_voyages_own_edits(desk):
    desk.move(1, x=2)
    desk.workspace.save(desk.map, desk.map.path)
    desk.move(2, x=20)
    desk.edit(desk.voyage, notes="Mine")
    desk.workspace.close(desk.map)
    assert (desk.lengths, desk.voyage.value.notes) == ([2, 7], "Mine")


def test_a_voyage_flies_a_discarded_ship_as_it_was_saved(desk):
    saved = desk.ship.value
    desk.edit(desk.ship, tl=12)
    desk.workspace.close(desk.ship)
    assert desk.workspace.target(desk.voyage.value.ship, Design).value == saved
    assert desk.workspace.stored(desk.voyage, desk.voyage.path).ship_copy.tl == saved.tl


def test_revert_reads_the_file_and_can_be_undone(desk):
    desk.move(1, x=2)
    desk.workspace.reload(desk.map, "Revert")
    assert desk.lengths == [4, 5] and not desk.map.modified
    desk.history.undo(desk.map)
    assert desk.lengths == [2, 7] and desk.map.modified


@pytest.mark.parametrize("way_back", ["undo", "revert", "discard"])
def test_typing_that_the_map_took_away_comes_back_past_other_edits(desk, way_back):
    desk.edit(desk.map, zone=[box(1, -1, 2, 1, weather="storm")])
    desk.workspace.save(desk.map, desk.map.path)
    desk.history.edit(desk.voyage, with_leg(desk.voyage.value, 1, notes="Pirates"), "Note")
    typed = desk.voyage.value
    desk.edit(desk.map, zone=[])
    desk.edit(desk.voyage, name="Renamed")
    {
        "undo": desk.history.undo,
        "revert": lambda on: desk.workspace.reload(on, "Revert"),
        "discard": desk.workspace.close,
    }[way_back](desk.map)
    assert desk.voyage.value == typed.edit(name="Renamed")


def test_a_voyages_own_undo_follows_what_the_map_has_done_since(desk):
    start = desk.voyage.value
    shorter = retraced(start, desk.map.value, start.waypoint[:-1])
    desk.history.edit(desk.voyage, shorter, "Remove a waypoint")
    desk.move(2, x=20)
    desk.history.undo(desk.voyage)
    assert desk.lengths == [4, 16]
    desk.history.undo(desk.map)
    assert desk.voyage.value == start
    desk.history.redo(desk.voyage)
    assert desk.voyage.value == shorter


@pytest.mark.parametrize("reopened", [False, True])
def test_discard_goes_back_to_a_ship_that_only_its_voyages_file_holds(desk, reopened):
    ship = desk.workspace.add(Design(name="Only copy", tl=9, sm=7))
    desk.edit(desk.voyage, ship=ship.link)
    desk.workspace.save(desk.voyage, desk.voyage.path)
    if reopened:
        desk = Desk(desk.folder).opened()
        ship = desk.ship
    desk.edit(ship, name="Ruined")
    desk.workspace.close(ship)
    assert desk.workspace.stored(desk.voyage, desk.voyage.path).ship_copy.name == "Only copy"
