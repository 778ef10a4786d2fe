"""This module makes a ship's deck plans, a stage at a time. It is the package's way in."""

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
from shipyard.decks.kind_of_plan import (
    can_lie_across,
    family_of,
    is_crewed,
    is_plan_of_blocks,
    usual_direction,
    usual_length,
)
from shipyard.decks.lengthwise_decks import HullBrief, lengthwise_decks
from shipyard.decks.plan import Deck, DeckPlan, RoomUse
from shipyard.decks.room_needs import DeckLevel, Placing, RoomNeed
from shipyard.decks.round_decks import round_decks
from shipyard.decks.share_among_decks import share_among_decks
from shipyard.decks.sheets import moved, on_sheets
from shipyard.decks.slot_rooms import SLOTS, rooms_of_stage
from shipyard.decks.straight_decks import ring_decks
from shipyard.ships.deck_choices import DeckDirection, RoomDetails
from shipyard.ships.design import Design
from shipyard.ships.statistics import Stats, as_it_stands

NO_ROOM = (
    "This hull has no room for people, so it has no deck plan. "
    "A control station, a habitat or passenger seating would give it one."
)
OUR_OWN = "The rules give a system's mass and not its room, so all sizes here are Shipyard's own."
BLOCK_PLAN_LENGTH = 100  # at most, before it is scaled up to yards
DISC_RADIUS = 0.33  # as a share of the hull table's length
DECKS = {8: 3, 9: 3, 10: 4}  # by SM; a smaller hull has one


def _airlocks(stats: Stats) -> int:
    """Return the number that the rules give, or 1 for the hatch of a craft too small for any."""
    return max(1, stats.frame.airlocks)


def _deck_count(stats: Stats) -> int:
    if stats.design.sm == 8 and stats.design.streamlined:
        return 2
    return DECKS.get(stats.design.sm, 1)


def _is_spun(need: RoomNeed) -> bool:
    return need.level == DeckLevel.LIVING


def _along(stats: Stats, needs: list[RoomNeed]) -> tuple[list[Deck], float]:
    spine = 2 if stats.design.sm >= 9 else 1
    spun = []
    if stats.frame.spins and stats.design.sm >= 7:
        spun = [need._replace(placing=Placing.BESIDE) for need in needs if _is_spun(need)]
    if spun:
        needs = [need for need in needs if not _is_spun(need)]
    brief = HullBrief(family_of(stats), usual_length(stats), spine)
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
        rings = ring_decks(spun, spine, usual_length(stats))
        decks += [moved(ring, decks[0].bulkheads[0] - 1, 0) for ring in rings]
    return on_sheets(decks, spine), length


def _in_blocks(stats: Stats) -> tuple[list[Deck], float]:
    """Lay out a very large ship, or a stage that nobody rides in, as one block for each system."""
    has_crew = is_crewed(stats)
    choices = stats.whole.decks
    times = math.ceil(usual_length(stats) / BLOCK_PLAN_LENGTH)
    brief = HullBrief(family_of(stats), usual_length(stats) / times, 2 if has_crew else 1)
    if has_crew and brief.usual_length < BLOCK_PLAN_LENGTH / 2:
        brief = brief._replace(spine=1)
    slenderness = max(2.5, FORMS[brief.family].slenderness)
    # A cutaway has no corridors to add to its length, so its blocks must make all of it.
    floor = brief.usual_length**2 / slenderness * (0.6 if has_crew else 1.25) / SLOTS
    needs = as_chosen(blocks.blocks_of_stage(stats, floor), choices)
    details = []
    if has_crew:
        if rooms := as_chosen(blocks.control_room_needs(stats), choices):
            details.append(blocks.control_room_sheet(rooms))
        if rooms := as_chosen(blocks.typical_cabin_needs(stats), choices):
            details.append(blocks.typical_cabins_sheet(rooms, stats.frame.spins))
        airlocks = max(1, _airlocks(stats) - len(details))
    else:
        needs = [need._replace(room=need.room._replace(enterable=False)) for need in needs]
        airlocks = 0
    is_disc = FORMS[brief.family] == DISC and brief.spine == 2 and len(needs) + airlocks < SECTORS
    if is_disc:
        deck = disc_of_blocks(stats, needs, airlocks, round(brief.usual_length * DISC_RADIUS))
    else:
        queues = share_among_decks(needs, 1, by_level=False)
        add_ways_in(queues, airlocks, has_crew, "Airlock")
        (deck,) = lengthwise_decks(stats, brief, queues)
    nose, _, stern, _ = extent(deck.hull)
    length = stern - nose
    if has_crew:
        deck = replace(deck, name="Whole ship", remark="Each block is one system, on many decks")
    else:
        remark = "Nobody rides in this stage"
        if stats.upper:
            remark += ". It is drawn without the one that it carries"
        deck = replace(deck, name="Cutaway", remark=remark)
    sheets = on_sheets([deck], brief.spine, times)
    return sheets + [on_sheets([each], blocks.SPINE)[0] for each in details], length * times


def _stage_decks(stats: Stats) -> tuple[list[Deck], float]:
    if is_plan_of_blocks(stats) or not is_crewed(stats):
        return _in_blocks(stats)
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
    for stats in reversed(stages) if any(map(is_crewed, stages)) else ():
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
