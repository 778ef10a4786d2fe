"""A variant follows its class's deck plans room by room, and its file holds only its own."""

import tomllib

import pytest

from shipyard.campaign import kept_hull
from shipyard.decks import edits
from shipyard.decks.lay_out import deck_plan
from shipyard.errors import InputError
from shipyard.files.pasted.shipyard_stat_block import difference
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.reports.variant_changes import changes_of
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import cleared, divided, enlarged, installed, swapped
from shipyard.ships.family_edits import with_stage_following
from shipyard.ships.followed_designs import up_to_date
from shipyard.ships.slot_address import Address
from shipyard.ships.variants import following, new_variant, put_back, slots_put_back
from shipyard.stored_document import FileType, Link
from tests.strategies import ship

ONE, TWO, THREE = (f"front 1: cabin {number}" for number in (1, 2, 3))
CHOICES = {
    "layout": 3,
    "direction": "across",
    "swaps": [[ONE, TWO]],
    "rooms": {ONE: {"name": "Captain"}, TWO: {"name": "Mate", "secret": True}},
}
CLASS = ship(["habitat", "control_room"], decks=CHOICES)
VARIANT = new_variant(Link(FileType.SHIP, "class.ship"), CLASS)


def named(design, key, name):
    return edits.with_room_changed(design, key, lambda room: room.edit(name=name))


def names(design):
    return {key: details.name for key, details in design.decks.rooms.items()}


def test_a_variant_that_names_one_room_follows_its_class_in_the_rest():
    later = edits.with_next_layout(named(named(CLASS, ONE, "Skipper"), THREE, "Cook"))
    variant = following(named(VARIANT, THREE, "Gunner"), later)
    assert names(variant) == {ONE: "Skipper", TWO: "Mate", THREE: "Gunner"}
    assert variant.decks.layout == 4


def test_a_name_stays_the_variants_own_though_the_class_matches_it_for_a_while():
    variant = named(VARIANT, THREE, "Gunner")
    assert following(following(variant, named(CLASS, THREE, "Gunner")), CLASS) == variant


def test_each_room_and_the_layout_are_put_back_apart():
    variant = edits.with_first_layout(named(named(VARIANT, THREE, "Gunner"), ONE, ""))
    layout, blanked, gunner = changes_of(variant)
    assert gunner.text == "Room in front 1: cabin 3, called Gunner"
    variant = put_back(put_back(variant, layout.covers), blanked.covers)
    assert variant.decks == named(CLASS, THREE, "Gunner").decks


def test_many_rooms_are_one_change():
    variant = VARIANT
    for number in range(3, 20):
        variant = named(variant, f"front 1: cabin {number}", "Guest")
    (change,) = changes_of(variant)
    assert put_back(variant, change.covers) == VARIANT


def test_a_moved_system_that_is_put_back_has_its_classs_names_again():
    places = [Address.read("front 1"), Address.read("rear 1")]
    back = slots_put_back(swapped(VARIANT, *places), places)
    assert names(CLASS).items() <= names(back).items()


def test_the_file_has_only_the_variants_own_even_where_that_is_blank(tmp_path):
    save(CLASS, tmp_path / "class.ship")
    path = tmp_path / "variant.ship"
    path.write_text('format = 3\nbased_on = "class.ship"', "utf-8")
    variant = named(edits.without_details(open_ship(path), [TWO]), THREE, "Gunner")
    variant = edits.with_direction(edits.without_swaps(variant), None)
    save(variant, path)
    assert tomllib.loads(path.read_text("utf-8"))["decks"] == {
        "direction": "",
        "swaps": [],
        "rooms": {TWO: {}, THREE: {"name": "Gunner"}},
    }
    assert open_ship(path).decks == variant.decks
    save(edits.with_next_layout(named(CLASS, ONE, "Skipper")), tmp_path / "class.ship")
    reopened = open_ship(path)
    assert (names(reopened), reopened.decks.layout) == ({ONE: "Skipper", THREE: "Gunner"}, 4)


def test_a_bad_key_in_a_variants_file_is_named(tmp_path):
    save(CLASS, tmp_path / "class.ship")
    path = tmp_path / "variant.ship"
    path.write_text('format = 3\nbased_on = "class.ship"\n[decks.rooms.brig]', "utf-8")
    with pytest.raises(InputError, match="'brig' is not a room"):
        open_ship(path)


at = Address.read
HOLD, CABIN = "central 1: cargo hold", "front 2: cabin 1"
TRADER = ship(["control_room", "habitat"], ["cargo_hold"])
OWN = {
    "rooms": {HOLD: {"name": "Gun cache", "secret": True}, CABIN: {"name": "Eve"}},
    "swaps": [[CABIN, "front 2: cabin 2"]],
}
SMUGGLER = new_variant(Link(FileType.SHIP, "class.ship"), TRADER).edit(decks=OWN)
DRAGGED = swapped(TRADER, at("front 2"), at("central 1"))
CUT = cleared(TRADER, [at("central 1")])
PASTED = installed(CUT, [at("rear 2")], Slot(system="cargo_hold"))


def secret_slots(design):
    rooms = (room for deck in deck_plan(design).decks for room in deck.rooms)
    return {room.slot.key for room in rooms if room.is_secret}


@pytest.mark.parametrize(
    ("versions", "slot"),
    [
        ([DRAGGED], "front 2"),
        ([divided(TRADER, at("central 1"))], "central 1a"),
        ([enlarged(TRADER, at("central 1"))], "central 1"),
        ([CUT, PASTED], "rear 2"),
        ([DRAGGED, swapped(DRAGGED, at("front 2"), at("rear 1"))], "rear 1"),
    ],
)
def test_a_variants_own_rooms_go_with_the_systems_that_its_class_moves_and_back(versions, slot):
    variant = SMUGGLER
    for version in versions:
        variant = following(variant, version)
    assert secret_slots(variant) == {slot}
    assert not edits.keys_without_rooms(variant, deck_plan(variant))
    for version in reversed([TRADER, *versions[:-1]]):
        variant = following(variant, version)
    assert variant == SMUGGLER


def test_a_variants_own_swaps_move_and_its_classs_names_move_only_once():
    with_mate = named(TRADER, "front 2: cabin 3", "Mate")
    variant = following(SMUGGLER, with_mate)
    variant = following(variant, swapped(with_mate, at("front 2"), at("central 1")))
    assert variant.decks.swaps == (("central 1: cabin 1", "central 1: cabin 2"),)
    assert names(variant)["central 1: cabin 3"] == "Mate"


def test_the_rooms_of_a_system_that_the_variant_has_changed_stay_with_it():
    own = installed(SMUGGLER, [at("central 1")], Slot(system="cargo_hold", name="Mine"))
    assert secret_slots(following(own, DRAGGED)) == {"central 1"}


def test_a_secret_goes_with_a_moved_system_that_is_put_back():
    places = [at("central 1"), at("rear 1")]
    assert secret_slots(slots_put_back(swapped(SMUGGLER, *places), places)) == {"central 1"}


def test_a_closed_variants_rooms_follow_when_it_is_opened(tmp_path):
    save(TRADER, tmp_path / "class.ship")
    path = tmp_path / "variant.ship"
    path.write_text('format = 3\nbased_on = "class.ship"', "utf-8")
    save(open_ship(path).edit(decks=OWN), path)
    for version, slot in ((DRAGGED, "front 2"), (PASTED, "rear 2"), (TRADER, "central 1")):
        save(version, tmp_path / "class.ship")
        assert secret_slots(open_ship(path)) == {slot}
        save(open_ship(path), path)
        assert secret_slots(open_ship(path)) == {slot}


@pytest.mark.parametrize(("versions", "slot"), [([DRAGGED], "front 2"), ([CUT, PASTED], "rear 2")])
def test_a_stacks_secret_goes_with_the_system_that_its_stages_ship_moves(versions, slot):
    booster = installed(ship(sm=TRADER.sm + 1), [at("front 1")], Slot(system="upper_stage"))
    stack = with_stage_following(booster, 1, Link(FileType.SHIP, "top.ship"), TRADER)
    stack = stack.edit(decks={"rooms": {f"stage 2 {HOLD}": {"secret": True}}})
    for version in versions:
        stack = up_to_date(stack, lambda _, found=version: found)
    assert secret_slots(stack) == {f"stage 2 {slot}"}


TWINS = ship(["control_room", "cargo_hold", "cargo_hold"], [], ["engine_room", "fuel_cell"])


def dragged(design, *moves):
    for start, end in moves:
        design = swapped(design, Address.read(start), Address.read(end))
    return design


@pytest.mark.parametrize(
    ("moves", "place"),
    [
        ([("front 3", "rear 1"), ("front 2", "rear 2")], "rear 1"),
        ([("front 3", "rear 2"), ("front 2", "rear 1")], "rear 2"),
        ([("front 3", "front 2")], "front 2"),
    ],
)
def test_a_variants_secret_follows_the_right_one_of_two_equal_holds(moves, place):
    variant = new_variant(Link(FileType.SHIP, "class.ship"), TWINS)
    variant = edits.with_room_changed(variant, "front 3: cargo hold", lambda r: r.edit(secret=True))
    followed = following(variant, dragged(TWINS, *moves))
    assert list(followed.decks.rooms) == [f"{place}: cargo hold"]
    assert following(followed, TWINS).decks == variant.decks


@pytest.mark.parametrize("ends", [("rear 1", "rear 2"), ("rear 2", "rear 1")])
def test_a_vessels_secret_stays_put_when_its_design_moves_two_equal_holds(ends):
    design = TWINS.edit(decks={"rooms": {"front 3: cargo hold": {"secret": True}}})
    later = dragged(design, *zip(("front 3", "front 2"), ends, strict=True))
    assert kept_hull.following(TWINS, later).decks == design.decks


def test_the_record_of_moves_is_saved_but_is_no_part_of_a_stat_block(tmp_path):
    moved = dragged(TWINS, ("front 3", "rear 1"))
    save(moved, tmp_path / "a.ship")
    assert dict(open_ship(tmp_path / "a.ship").moved_from) == {
        "front 3": "rear 1",
        "rear 1": "front 3",
    }
    assert not difference(moved, moved.edit(moved_from={}))
    assert dragged(moved, ("front 3", "rear 1")) == TWINS
