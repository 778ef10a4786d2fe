"""The players' copy of a deck plan."""

from shipyard.decks.lay_out import deck_plan
from shipyard.players.deck_plans import players_deck_plan
from tests.strategies import example


def test_a_secret_hold_and_all_notes_are_left_out_with_no_gap_in_the_key():
    rooms = {
        "front 4: cargo hold": {"name": "Contraband", "secret": True},
        "front 2: cabin 1": {"occupant": "The purser", "note": "A spy"},
    }
    design = example("merchant").edit(decks={"rooms": rooms})
    assert "Contraband" in {room.name for deck in deck_plan(design).decks for room in deck.rooms}
    seen = [room for deck in players_deck_plan(design).decks for room in deck.rooms]
    assert "front 4: cargo hold" not in {room.key for room in seen}
    assert not any(room.note for room in seen)
    assert [room.occupant for room in seen if room.occupant] == ["The purser"]
    numbers = {room.number for room in seen}
    assert numbers == set(range(len(numbers)))
