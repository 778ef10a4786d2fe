"""This module chooses how a ship's decks lie, and makes its plans. It is the package's way in."""

import math
from dataclasses import replace
from functools import lru_cache

from shipyard.decks import blocks
from shipyard.decks.airlocks_and_shafts import add_ways_in
from shipyard.decks.chosen_rooms import as_chosen
from shipyard.decks.disc_of_blocks import SECTORS, disc_of_blocks
from shipyard.decks.geometry import extent
from shipyard.decks.hull_profile import DISC, FORMS
from shipyard.decks.key_and_names import labelled
from shipyard.decks.lengthwise_decks import HullBrief, lengthwise_decks
from shipyard.decks.living_quarters import rooms_drawn
from shipyard.decks.plan import Deck, DeckPlan, RoomUse
from shipyard.decks.room_needs import DeckLevel, Placing, RoomNeed
from shipyard.decks.round_decks import SIZES, round_decks
from shipyard.decks.share_among_decks import share_among_decks
from shipyard.decks.sheets import moved, on_sheets
from shipyard.decks.slot_rooms import SLOTS, rooms_of_stage, system_floor
from shipyard.decks.straight_decks import ring_decks
from shipyard.ships.appearance import HullFamily
from shipyard.ships.automatic_family import automatic_family
from shipyard.ships.deck_choices import DeckDirection, RoomDetails
from shipyard.ships.design import Design
from shipyard.ships.drawn_ship import DrawnShip
from shipyard.ships.faction_looks import chosen_appearance
from shipyard.ships.statistics import Stats, as_it_stands

NO_ROOM = (
    "This hull has no room for people, so it has no deck plan. "
    "A control station, a habitat or passenger seating would give it one."
)
OUR_OWN = "The rules give a system's mass and not its room, so all sizes here are Shipyard's own."
ARTIFICIAL_GRAVITY = "artificial_gravity"
LARGEST_IN_FULL = 10  # SM
# Past these a house-ruled ship of any SM is a plan of blocks too.
MOST_ROOMS, MOST_SEATS, MOST_FLOOR, MOST_LENGTH = 1500, 15_000, 1200, 140
BLOCK_PLAN_LENGTH = 100  # at most, before it is scaled up to yards
DISC_RADIUS = 0.33  # as a share of the hull table's length
DECKS = {8: 3, 9: 3, 10: 4}  # by SM; a smaller hull has one
BOOSTERS = (HullFamily.TRUSS, HullFamily.ROCKET)
STAND_LEVEL = (HullFamily.WALKER, HullFamily.SAILING_SHIP, HullFamily.ETHER_SHIP)
FLY_LEVEL = (HullFamily.WINGED, HullFamily.LIFTING_BODY, HullFamily.WEDGE, HullFamily.SAUCER)


def _chosen_family(stats: Stats) -> HullFamily | None:
    """Return the family that the GM chose for a stage, as the picture reads that choice."""
    family = chosen_appearance(stats.whole).family
    for upper in stats.whole.stages()[1 : stats.stage + 1]:
        family = upper.appearance.family or family
    return None if stats.upper and family not in BOOSTERS else family


def _family(stats: Stats) -> HullFamily:
    return _chosen_family(stats) or automatic_family(DrawnShip(stats))


def _usual_length(stats: Stats) -> float:
    return float(stats.catalog.hull.length_yd.at(stats.design.sm)) or 10


def _spins(stats: Stats) -> bool:
    return any(feature.hnd_mod_spinning for feature in stats.frame.features)


def _is_crewed(stats: Stats) -> bool:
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
        or _usual_length(stats) > MOST_LENGTH
    )


def can_lie_across(stats: Stats) -> bool:
    """Say whether a hull is of a size, and a kind, whose decks can be drawn across it."""
    return stats.design.sm in SIZES and not _spins(stats) and not is_plan_of_blocks(stats)


def usual_direction(stats: Stats) -> DeckDirection:
    """Decks lie across a hull that has only its own thrust for gravity, and along any other."""
    features = stats.frame.features
    has_gravity = any(ARTIFICIAL_GRAVITY in (each.id, each.copy_of) for each in features)
    is_level = stats.winged or _chosen_family(stats) in FLY_LEVEL or _family(stats) in STAND_LEVEL
    if has_gravity or is_level or not can_lie_across(stats):
        return DeckDirection.ALONG
    return DeckDirection.ACROSS


def _airlocks(stats: Stats) -> int:
    """Return the number that the rules give, or 1 for the hatch of a craft too small for any."""
    return max(1, stats.design.sm - 4)


def _deck_count(stats: Stats) -> int:
    if stats.design.sm == 8 and stats.design.streamlined:
        return 2
    return DECKS.get(stats.design.sm, 1)


def _is_spun(need: RoomNeed) -> bool:
    return need.level == DeckLevel.LIVING


def _along(stats: Stats, needs: list[RoomNeed]) -> tuple[list[Deck], float]:
    spine = 2 if stats.design.sm >= 9 else 1
    spun = []
    if _spins(stats) and stats.design.sm >= 7:
        spun = [need._replace(placing=Placing.BESIDE) for need in needs if _is_spun(need)]
    if spun:
        needs = [need for need in needs if not _is_spun(need)]
    brief = HullBrief(_family(stats), _usual_length(stats), spine)
    lock_name = "Airlock" if stats.design.sm > 4 else "Hatch"
    usual = _deck_count(stats)
    for count in range(usual, usual + 3):  # a very full hull needs another deck
        queues = share_among_decks(needs, count, by_level=usual > 1)
        add_ways_in(queues, _airlocks(stats), count > 1 or bool(spun), lock_name)
        decks = lengthwise_decks(stats, brief, queues)
        _, _, length, _ = extent(decks[0].hull)
        if length <= 2 * brief.usual_length:
            break
    if spun:
        # The ring's shaft is a yard from its end, and lines up with the hull's forward one.
        rings = ring_decks(spun, spine, _usual_length(stats))
        decks += [moved(ring, decks[0].bulkheads[0] - 1, 0) for ring in rings]
    return on_sheets(decks, spine), length


def _in_blocks(stats: Stats, is_crewed: bool) -> tuple[list[Deck], float]:
    """Lay out a very large ship, or a stage that nobody rides in, as one block for each system."""
    choices = stats.whole.decks
    times = math.ceil(_usual_length(stats) / BLOCK_PLAN_LENGTH)
    brief = HullBrief(_family(stats), _usual_length(stats) / times, 2 if is_crewed else 1)
    if is_crewed and brief.usual_length < BLOCK_PLAN_LENGTH / 2:
        brief = brief._replace(spine=1)
    slenderness = max(2.5, FORMS[brief.family].slenderness)
    floor = brief.usual_length**2 / slenderness * 0.6 / SLOTS
    needs = as_chosen(blocks.blocks_of_stage(stats, floor), choices)
    details = []
    if is_crewed:
        if rooms := as_chosen(blocks.control_room_needs(stats), choices):
            details.append(blocks.control_room_sheet(rooms))
        if rooms := as_chosen(blocks.typical_cabin_needs(stats), choices):
            details.append(blocks.typical_cabins_sheet(rooms, _spins(stats)))
        airlocks = max(1, _airlocks(stats) - len(details))
    else:
        needs = [need._replace(room=need.room._replace(enterable=False)) for need in needs]
        airlocks = 0
    is_disc = FORMS[brief.family] == DISC and brief.spine == 2 and len(needs) + airlocks < SECTORS
    if is_disc:
        deck = disc_of_blocks(stats, needs, airlocks, round(brief.usual_length * DISC_RADIUS))
    else:
        queues = share_among_decks(needs, 1, by_level=False)
        add_ways_in(queues, airlocks, is_crewed, "Airlock")
        (deck,) = lengthwise_decks(stats, brief, queues)
    nose, _, stern, _ = extent(deck.hull)
    length = stern - nose
    if is_crewed:
        deck = replace(deck, name="Whole ship", remark="Each block is one system, on many decks")
    else:
        deck = replace(deck, name="Cutaway", remark="Nobody rides in this stage")
    sheets = on_sheets([deck], brief.spine, times)
    return sheets + [on_sheets([each], blocks.SPINE)[0] for each in details], length * times


def _stage_decks(stats: Stats) -> tuple[list[Deck], float]:
    if is_plan_of_blocks(stats) or not _is_crewed(stats):
        return _in_blocks(stats, _is_crewed(stats))
    choices = stats.whole.decks
    needs = as_chosen(rooms_of_stage(stats), choices)
    if not any(need.room.enterable for need in needs):
        needs = [_opened(need) for need in needs]
    direction = choices.direction or usual_direction(stats)
    if direction == DeckDirection.ACROSS and can_lie_across(stats):
        decks, length = round_decks(stats, needs, _airlocks(stats))
        return on_sheets(decks, 1), length
    return _along(stats, needs)


def _opened(need: RoomNeed) -> RoomNeed:
    """Make room in a turret or a machine for its crew, in a ship that has no other room."""
    is_worked = need.room.use not in (RoomUse.TANK, RoomUse.EMPTY, RoomUse.HOLD)
    return need._replace(room=need.room._replace(enterable=is_worked))


@lru_cache(maxsize=8)
def _all_decks(design: Design) -> tuple[list[Deck], float]:
    """Return the decks of every stage from the top one down, and the lowest stage's length."""
    stages = as_it_stands(design, "").stages()
    decks: list[Deck] = []
    length = 0.0
    for stats in reversed(stages) if any(map(_is_crewed, stages)) else ():
        own, length = _stage_decks(stats)
        decks += [replace(deck, stage=stats.stage) for deck in own]
    return decks, length


@lru_cache(maxsize=8)
def deck_plan(design: Design) -> DeckPlan:
    """Return a ship's deck plans as the GM sees them, with any damage that it has taken."""
    design = design.with_decks_gathered()
    # Words move no wall, so typing a name or a note does not lay the ship out again.
    rooms = design.decks.rooms
    wordless = {key: RoomDetails(secret=rooms[key].secret) for key in rooms}
    decks, length = _all_decks(design.edit(name="", decks=design.decks.edit(rooms=wordless)))
    if not decks:
        return DeckPlan(design.name, (), NO_ROOM)
    return DeckPlan(design.name, labelled(decks, design.decks), OUR_OWN, length)
