"""What a GM stores about deck plans."""

import pytest
from pydantic import ValidationError

from shipyard.ships.deck_choices import DeckChoices
from shipyard.ships.design_edits import swapped
from shipyard.ships.slot_address import Address
from tests.strategies import ship


def test_a_room_is_known_however_its_key_is_spelled():
    choices = DeckChoices.model_validate({"rooms": {"Front  2:Luxury_Cabin 3": {"name": "Suite"}}})
    assert list(choices.rooms) == ["front 2: luxury cabin 3"]


def test_a_key_that_names_no_room_is_refused_with_an_example():
    with pytest.raises(ValidationError, match="write one as 'front 2: cabin 3'"):
        DeckChoices.model_validate({"rooms": {"cabin": {}}})


def test_names_and_swaps_go_with_a_system_that_is_moved():
    decks = {
        "rooms": {"front 1: cabin 1": {"name": "Captain"}, "front: galley 1": {"name": "Mess"}},
        "swaps": [["front 1: cabin 1", "front 1: cabin 2"]],
    }
    design = ship(["habitat"], decks=decks)
    moved = swapped(design, Address.read("front 1"), Address.read("rear 4")).decks
    assert list(moved.rooms) == ["rear 4: cabin 1", "front: galley 1"]
    assert moved.swaps == (("rear 4: cabin 1", "rear 4: cabin 2"),)
