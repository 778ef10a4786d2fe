"""This module lists a deck plan's rooms for the GM in play, with the damaged ones first."""

from shipyard.decks.plan import DeckPlan, PlanRoom
from shipyard.ships.enums import Harm

WORST_FIRST = (Harm.DESTROYED, Harm.DISABLED, None)


def rooms_by_harm(plan: DeckPlan) -> list[PlanRoom]:
    """List each numbered room once: the destroyed, the disabled, and then the rest."""
    rooms = {room.key: room for deck in plan.decks for room in deck.rooms if room.number}
    return sorted(rooms.values(), key=lambda room: (WORST_FIRST.index(room.harm), room.number))
