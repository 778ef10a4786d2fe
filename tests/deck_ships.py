"""These are ships for the tests of exported deck plans."""

from shipyard.decks.lay_out import deck_plan
from tests.strategies import example, ship

SECRET_HOLD = "front 4: cargo hold"
SECRETS = ("Contraband", "Rifles", "spy", "secret")
SMUGGLER = example("merchant").edit(
    decks={
        "rooms": {
            SECRET_HOLD: {"name": "Contraband", "note": "Rifles", "secret": True},
            "front 2: cabin 1": {"occupant": "Purser", "note": "A spy"},
        }
    }
)
DRONE = ship()


def deck_with(design, key):
    """Return the number, counted from 1, of the first deck that has a room, and that deck."""
    decks = enumerate(deck_plan(design).decks, 1)
    return next((n, deck) for n, deck in decks if any(room.key == key for room in deck.rooms))
