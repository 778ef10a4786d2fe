"""The players' copy of a deck plan."""

from shipyard.decks.edits import with_room_found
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


def numbers_seen(design):
    decks = players_deck_plan(design).decks
    return {room.key: room.number for deck in decks for room in deck.rooms}


def test_finding_secret_rooms_changes_no_number_in_either_key():
    keys = ["rear 2: cargo hold", "front 2: cabin 1"]
    design = example("merchant").edit(decks={"rooms": {key: {"secret": True} for key in keys}})
    printed = {room.key: room.number for deck in deck_plan(design).decks for room in deck.rooms}
    assert all(100 < printed[key] < 200 for key in keys)
    for key in keys:
        design = design.edit(decks=with_room_found(design.decks, key, True))
        assert key in numbers_seen(design)
        assert numbers_seen(design).items() <= printed.items()


def test_a_secret_room_that_cannot_be_hidden_keeps_its_name_to_itself():
    details = {"name": "Smugglers' hatch", "occupant": "A stowaway", "secret": True}
    design = example("merchant").edit(decks={"rooms": {"front: airlock 1": details}})
    rooms = [room for deck in players_deck_plan(design).decks for room in deck.rooms]
    (lock,) = (room for room in rooms if room.key == "front: airlock 1")
    assert (lock.name, lock.occupant) == ("Airlock", "")
