"""This module chooses what kind of plan a hull gets: its shape, its detail and how decks lie."""

from shipyard.decks.living_quarters import rooms_drawn
from shipyard.decks.round_decks import SIZES
from shipyard.decks.slot_rooms import system_floor
from shipyard.ships.appearance import BOOSTERS, HullFamily
from shipyard.ships.automatic_family import automatic_family
from shipyard.ships.deck_choices import DeckDirection
from shipyard.ships.drawn_ship import DrawnShip
from shipyard.ships.faction_looks import chosen_appearance
from shipyard.ships.statistics import Stats

ARTIFICIAL_GRAVITY = "artificial_gravity"
LARGEST_IN_FULL = 10  # SM
# Past these a house-ruled ship of any SM is a plan of blocks too.
MOST_ROOMS, MOST_SEATS, MOST_FLOOR, MOST_LENGTH = 1500, 15_000, 1200, 140
STAND_LEVEL = (HullFamily.WALKER, HullFamily.SAILING_SHIP, HullFamily.ETHER_SHIP)
FLY_LEVEL = (HullFamily.WINGED, HullFamily.LIFTING_BODY, HullFamily.WEDGE, HullFamily.SAUCER)


def _chosen_family(stats: Stats) -> HullFamily | None:
    """Return the family that the GM chose for a stage, as the picture reads that choice."""
    family = chosen_appearance(stats.whole).family
    for upper in stats.whole.stages()[1 : stats.stage + 1]:
        family = upper.appearance.family or family
    return None if stats.upper and family not in BOOSTERS else family


def family_of(stats: Stats) -> HullFamily:
    return _chosen_family(stats) or automatic_family(DrawnShip(stats))


def usual_length(stats: Stats) -> float:
    return float(stats.catalog.hull.length_yd.at(stats.design.sm)) or 10


def is_crewed(stats: Stats) -> bool:
    return any(
        part.crew_places or part.passengers or part.rooms or part.system.engine_room
        for part in stats.parts
    )


def is_plan_of_blocks(stats: Stats) -> bool:
    rooms = sum(rooms_drawn(room, count) for part in stats.parts for room, count in part.rooms)
    places = sum(part.seats + part.stretchers + part.stations for part in stats.parts)
    usual_rooms = MOST_ROOMS / 3 ** max(0, min(3, LARGEST_IN_FULL - 1 - stats.design.sm))
    return (
        stats.design.sm > LARGEST_IN_FULL
        or rooms > usual_rooms
        or places > MOST_SEATS
        or system_floor(stats) > MOST_FLOOR
        or usual_length(stats) > MOST_LENGTH
    )


def can_lie_across(stats: Stats) -> bool:
    """Say whether a hull is of a size, and a kind, whose decks can be drawn across it."""
    return stats.design.sm in SIZES and not stats.frame.spins and not is_plan_of_blocks(stats)


def usual_direction(stats: Stats) -> DeckDirection:
    """Decks lie across a hull that has only its own thrust for gravity, and along any other."""
    features = stats.frame.features
    has_gravity = any(ARTIFICIAL_GRAVITY in (each.id, each.copy_of) for each in features)
    is_level = stats.winged or _chosen_family(stats) in FLY_LEVEL or family_of(stats) in STAND_LEVEL
    if has_gravity or is_level or not can_lie_across(stats):
        return DeckDirection.ALONG
    return DeckDirection.ACROSS
