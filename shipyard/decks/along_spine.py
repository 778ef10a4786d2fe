"""This module sets rooms along the spine of one deck, in one hull section, from fore to aft.

Each step takes the hull's whole width for some length, and is alike to port and starboard.
"""

import math

from shipyard.decks.cabin_rows import set_lounge, set_small_rooms
from shipyard.decks.large_rooms import set_core, set_large_room
from shipyard.decks.plan import RoomUse
from shipyard.decks.room_needs import CABIN_DEPTH, Placing, RoomNeed, corridor, locker
from shipyard.decks.section_run import (
    FORE,
    LEAST_DEPTH,
    SIDES,
    TO_THE_HULL,
    HullTooSmallError,
    Lobby,
    RoomBox,
    SectionBrief,
    SectionRun,
    is_entered,
)
from shipyard.ships.drawn_as import DrawnAs

AIRLOCK_DEPTH = 3


def lay_section(brief: SectionBrief, start: float, stretch: float = 1) -> SectionRun:
    """Set all of a section's rooms on one deck. It raises an error if they overflow the hull."""
    run = SectionRun(brief, start, stretch)
    while run.queue:
        item = run.queue[0]
        if is_entered(item):
            run.move_to_a_whole_yard()
        if isinstance(item, RoomNeed) and item.modules:
            set_small_rooms(run)
        else:
            run.queue.popleft()
            if isinstance(item, Lobby):
                _set_lobby(run, item)
            else:
                _set_room(run, item)
        run.is_entered_ahead = run.is_entered_ahead or is_entered(item)
    return run


def fill_section(run: SectionRun, end: float) -> None:
    """Fill what is left of a section, with more of the last rooms or else with stores."""
    left = math.ceil(run.x)
    is_reached = run.needs_spine or any(box.room.enterable for box in run.boxes[-1:])
    if run.stretchable:
        run.move_to(end)
    elif is_reached and end - left >= 2:
        has_room = run.hull.least(left, end) >= run.half_spine + LEAST_DEPTH
        for side in SIDES if has_room else ():
            run.set_beside(locker(run.section), left, end, side, run.half_spine)


def _set_room(run: SectionRun, need: RoomNeed) -> None:
    if need.placing == Placing.STERN:
        _set_engines(run, need)
    elif need.placing == Placing.NOSE and not run.is_entered_ahead:
        _set_bridge(run, need)
    else:
        is_axial = need.room.use == RoomUse.CONTROL or need.room.machine == DrawnAs.SPINAL
        is_lost_in_the_hull = is_axial and run.half_width >= 8 and run.is_entered_ahead
        is_set = (need.placing == Placing.CORE or is_lost_in_the_hull) and set_core(run, need)
        is_set = is_set or (need.room.use == RoomUse.COMMON and set_lounge(run, need))
        if not is_set:
            set_large_room(run, need)


def _set_bridge(run: SectionRun, need: RoomNeed) -> None:
    """Set a control room at the head of the spine. A core keeps clear of the hull."""
    room = need.room
    side = math.sqrt(need.area)
    run.find_room(2, max(1, side * 0.3))
    length = run.length_for(need.area / 2, 0, 1, max(2, math.floor(side * 0.8)))
    half_width = TO_THE_HULL
    if room.slot and room.slot.is_core and side > 4 and run.hull.at(0) < side * 0.3:
        half_width = run.half_spine + round(side * 0.55 - run.half_spine)
        length = math.ceil(need.area / half_width / 2)
        run.find_room(length, half_width * 0.75)
    run.set_across(room, length, half_width, FORE)
    run.advance(length)


def _set_lobby(run: SectionRun, lobby: Lobby) -> None:
    inner = run.half_spine + (1 if lobby.shaft else 0)
    has_one_lock = lobby.starboard.use == RoomUse.LOCKER and not lobby.shaft
    if has_one_lock and run.depth(2) < LEAST_DEPTH and max(run.hull.widths) < CABIN_DEPTH:
        run.find_room(1, 1)
        run.set_across(lobby.port, 1)
        run.advance(1)
        return
    start = run.x
    length = 3 if lobby.shaft or run.half_spine >= 1 else 2
    run.find_room(length, inner + LEAST_DEPTH)
    if lobby.shaft:
        if run.x != start:  # it would not line up with the other decks
            raise HullTooSmallError
        run.set_across(lobby.shaft, length, inner)
    depth = math.floor(run.depth(length) + run.half_spine - inner)
    passage = max(0, depth - AIRLOCK_DEPTH)
    for side, room in zip(SIDES, (lobby.port, lobby.starboard), strict=True):
        if passage:
            way = corridor(run.section)
            run.set_beside(way, run.x, run.x + length, side, inner, inner + passage)
        run.set_beside(room, run.x, run.x + length, side, inner + passage)
    run.advance(length)


def _set_engines(run: SectionRun, first: RoomNeed) -> None:
    """Set all the engines side by side at the stern."""
    engines = [first, *(item for item in run.queue if isinstance(item, RoomNeed))]
    run.queue.clear()
    is_used = any(need.room.enterable for need in engines)
    if is_used:
        run.move_to_a_whole_yard()
        if len(engines) > 1:  # the spine alone would reach only the middle one
            run.find_room(1, run.half_spine)
            run.set_across(corridor(run.section), 1)
            run.advance(1)
    area = sum(map(run.area, engines)) / 2
    least = max(2, round(run.half_width / len(engines) / 2))
    length = run.length_for(area, 0, 1 if is_used else 0.25, least)
    half_width = run.hull.least(run.x, run.hull.length)
    each = 2 * half_width / len(engines)
    if each < (LEAST_DEPTH if is_used else 0.3):
        raise HullTooSmallError
    walls = [round(n * each - half_width, 2) for n in range(1, len(engines))]
    walls = [-TO_THE_HULL, *walls, TO_THE_HULL]
    for n, need in enumerate(engines):
        run.boxes.append(RoomBox(need.room, run.x, run.x + length, walls[n], walls[n + 1]))
    run.advance(length, len(engines))
