"""The GM's edits to deck plans."""

import pytest

from shipyard.decks import edits
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DeckShape, RoomUse
from shipyard.errors import RefusedError
from shipyard.ships.deck_choices import MOST_SWAPS, DeckChoices, DeckDirection
from shipyard.ships.design_edits import cleared, installed
from tests.strategies import example

MERCHANT = example("merchant")


def rooms(design, use=None):
    found = (room for deck in deck_plan(design).decks for room in deck.rooms)
    return [room for room in found if room.key and use in (None, room.use)]


def named(design, room, **details):
    return edits.with_room_changed(design, room.key, lambda own: own.edit(**details))


def swapped(design, one, other):
    return edits.with_rooms_swapped(design, deck_plan(design), one, other)


def test_details_reach_the_plan_and_blank_ones_are_not_stored():
    cabin = rooms(MERCHANT, RoomUse.CABIN)[0]
    design = named(MERCHANT, cabin, name="Brig", occupant="Ada", note="Damp", secret=True)
    (room,) = (each for each in rooms(design) if each.key == cabin.key)
    assert (room.name, room.occupant, room.note, room.is_secret) == ("Brig", "Ada", "Damp", True)
    assert named(design, cabin, name="", occupant="", note="", secret=False) == MERCHANT


def test_two_cabins_change_places_and_a_second_swap_leaves_no_record():
    one, *_, other = rooms(MERCHANT, RoomUse.CABIN)
    design = swapped(MERCHANT, one, other)
    outlines = {room.key: room.outline for room in rooms(design)}
    assert (outlines[one.key], outlines[other.key]) == (other.outline, one.outline)
    assert swapped(design, other, one) == edits.without_swaps(design) == MERCHANT


def test_a_room_with_a_fixed_place_is_not_swapped():
    airlock, cabin = rooms(MERCHANT, RoomUse.AIRLOCK)[0], rooms(MERCHANT, RoomUse.CABIN)[0]
    with pytest.raises(RefusedError, match="Airlock has a fixed place"):
        swapped(MERCHANT, cabin, airlock)


@pytest.mark.parametrize("name", ["heron-launcher", "exodus-ark"])
def test_rooms_of_different_stages_or_scales_are_not_swapped(name):
    design = example(name)
    first, *_, last = filter(None, edits.swap_groups(deck_plan(design)))
    by_key = {room.key: room for room in rooms(design)}
    with pytest.raises(RefusedError, match="different stages"):
        swapped(design, by_key[min(first - last)], by_key[min(last - first)])


def test_swaps_past_the_limit_are_refused_in_words():
    one, other, *_ = rooms(MERCHANT, RoomUse.CABIN)
    full = MERCHANT.edit(decks=DeckChoices(swaps=[("rear: a", "rear: b")] * MOST_SWAPS))
    with pytest.raises(RefusedError, match="Put the swapped rooms back"):
        swapped(full, one, other)


def test_another_layout_keeps_the_names_and_the_first_comes_back():
    design = named(MERCHANT, rooms(MERCHANT, RoomUse.CABIN)[0], name="Brig")
    other = edits.with_next_layout(design)
    assert rooms(other) != rooms(design)
    assert "Brig" in {room.name for room in rooms(other)}
    assert edits.with_first_layout(other) == design


def test_decks_can_be_turned_across_the_hull_and_back():
    across = edits.with_direction(MERCHANT, DeckDirection.ACROSS)
    assert {deck.shape for deck in deck_plan(across).decks} == {DeckShape.ROUND}
    assert edits.with_direction(across, None) == MERCHANT


def test_details_outlast_their_room_and_can_be_discarded_or_given_to_another():
    hangar = rooms(MERCHANT, RoomUse.HANGAR)[0]
    design = named(MERCHANT, hangar, name="Brig", secret=True)
    gone = cleared(design, [hangar.slot])
    assert edits.keys_without_rooms(gone, deck_plan(gone)) == [hangar.key]
    assert installed(gone, [hangar.slot], design.slot(hangar.slot)) == design
    assert not edits.without_details(gone, [hangar.key]).decks.rooms
    hold, airlock = rooms(gone, RoomUse.HOLD)[0], rooms(gone, RoomUse.AIRLOCK)[0]
    moved = edits.with_details_moved(gone, hangar.key, hold)
    assert dict(moved.decks.rooms) == {hold.key: design.decks.rooms[hangar.key]}
    with pytest.raises(RefusedError, match="details of its own"):
        edits.with_details_moved(named(gone, hold, note="Wet"), hangar.key, hold)
    with pytest.raises(RefusedError, match="cannot be secret"):
        edits.with_details_moved(gone, hangar.key, airlock)


def test_a_cabin_cannot_change_places_with_a_hangar():
    design = example("merchant")
    plan = deck_plan(design)
    by_kind = {room.kind: room for deck in plan.decks for room in deck.rooms}
    with pytest.raises(RefusedError, match="Hangar Bay would not fit where Cabin is"):
        edits.with_rooms_swapped(design, plan, by_kind["cabin"], by_kind["hangar_bay"])
