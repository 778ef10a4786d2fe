"""What the GM wrote about a room stays with that room, wherever its system goes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard.decks.edits import keys_without_rooms
from shipyard.decks.lay_out import deck_plan
from shipyard.ships import design_edits
from shipyard.ships.assorted_design_edits import with_pasted_slot
from shipyard.ships.design import Slot
from shipyard.ships.enums import SystemSize
from shipyard.ships.family_edits import with_stage_following
from shipyard.ships.moved_systems import moves_between, with_rooms_following
from shipyard.ships.slot_address import Address, addresses
from shipyard.stored_document import FileType, Link
from tests.strategies import ship

at = Address.read
HOME = at("central 3")
NAMES = {"central 3: cabin 1": {"name": "Captain"}, "central 4: cargo hold": {"name": "Vault"}}
SHIP = ship([], ["", "", "habitat", "cargo_hold"], ["control_room"], sm=9, decks={"rooms": NAMES})


def slot_of_room(design, name):
    rooms = (room for deck in deck_plan(design).decks for room in deck.rooms)
    return next((room.slot.key for room in rooms if room.name == name), None)


@pytest.mark.parametrize("size", [SystemSize.SMALLER, SystemSize.HALF])
def test_dividing_a_slot(size):
    divided = design_edits.divided(SHIP, HOME, size)
    assert slot_of_room(divided, "Captain") == "central 3a"
    moved = design_edits.swapped(divided, at("central 3a"), at("central 3b"))
    assert slot_of_room(moved, "Captain") == "central 3b"
    moved = design_edits.swapped(moved, at("rear 2"), HOME)
    assert slot_of_room(moved, "Captain") == "rear 2b"


def test_enlarging_a_system_forward_and_shrinking_it_again():
    larger = design_edits.enlarged(SHIP, HOME)
    first = design_edits.span_of(larger, HOME)[0]
    assert first != HOME
    assert slot_of_room(larger, "Captain") == first.key
    assert slot_of_room(design_edits.enlarged(larger, HOME, False), "Captain") == first.key


def test_a_displaced_system_keeps_its_details_for_when_it_returns():
    displaced = design_edits.installed(SHIP, [HOME], Slot(system="fuel_tank"))
    assert keys_without_rooms(displaced, deck_plan(displaced)) == ["central 3: cabin 1"]
    assert design_edits.installed(displaced, [HOME], SHIP.slot(HOME)) == SHIP


def test_a_pasted_system_takes_its_names_only_if_it_was_cut():
    slot, target = SHIP.slot(HOME), [at("rear 5")]
    assert slot_of_room(with_pasted_slot(SHIP, target, slot, HOME), "Captain") == "central 3"
    cut = design_edits.cleared(SHIP, [HOME])
    assert slot_of_room(with_pasted_slot(cut, target, slot, HOME), "Captain") == "rear 5"


@pytest.mark.parametrize(
    ("central", "slots"),
    [
        (["", "", "cargo_hold", "habitat"], ["central 4", "central 3"]),
        (["cargo_hold", "", "fuel_tank", "habitat"], ["central 4", "central 1"]),
        (["habitat", "", "habitat", "fuel_tank"], ["central 3", None]),
    ],
)
def test_refilling_the_hull(central, slots):
    refilled = SHIP.edit(central=ship([], central).central)
    followed = with_rooms_following(SHIP, refilled)
    assert [slot_of_room(followed, name) for name in ("Captain", "Vault")] == slots
    assert len(followed.decks.rooms) == 2


def test_an_upper_stage_brings_its_rooms_and_they_wait_while_it_is_off():
    booster = design_edits.installed(ship(sm=10), [at("front 1")], Slot(system="upper_stage"))
    stack = with_stage_following(booster, 1, Link(FileType.SHIP, "top.ship"), SHIP)
    assert slot_of_room(stack, "Captain") == "stage 2 central 3"
    alone = design_edits.cleared(stack, [at("front 1")])
    waiting = keys_without_rooms(alone, deck_plan(alone))
    assert waiting == [f"stage 2 {key}" for key in NAMES]


def test_a_removed_systems_details_stay_put_when_another_is_added_elsewhere():
    rebuilt = SHIP.edit(central=ship([], ["fuel_tank", "", "habitat", ""]).central)
    assert with_rooms_following(SHIP, rebuilt).decks == SHIP.decks


SECTION = st.lists(st.sampled_from(["", "habitat", "cargo_hold", "fuel_tank"]), max_size=6)


@given(SECTION, SECTION)
def test_the_moves_between_two_designs_are_undone_by_those_back(one, other):
    before, after = ship(one), ship(other)
    there, back = moves_between(before, after), moves_between(after, before)
    assert all(back(there(address)) == address for address in addresses())
