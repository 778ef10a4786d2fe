"""This module sets cabins and other small rooms in rows.

In a narrow hull they face the spine. In a wide one they face passages that cross the deck, and a
gallery on each side joins those passages.
"""

import math
from itertools import islice

from shipyard.decks.plan import RoomUse
from shipyard.decks.room_needs import CABIN_DEPTH, MODULE, RoomNeed, corridor, locker
from shipyard.decks.section_run import AFT, FORE, PORT, SIDES, STARBOARD, TO_THE_HULL, SectionRun

LEAST_CABIN_DEPTH = 3
DEEPEST_CABIN = 5
INNER_ROW = 2 * MODULE  # from the spine to the gallery
BLOCK = 2 * CABIN_DEPTH + 1
LOUNGE_DEPTH = INNER_ROW + 1 + LEAST_CABIN_DEPTH


def _take_small(run: SectionRun, most: int) -> RoomNeed | None:
    """Take the next small room of at most so many modules, looking a little way past any others."""
    if not most:
        return None
    for index, item in enumerate(islice(run.queue, 4)):
        if not isinstance(item, RoomNeed) or not (item.modules or item.room.use == RoomUse.COMMON):
            break
        if 0 < item.modules <= most:
            del run.queue[index]
            return item
    return None


def _modules_waiting(run: SectionRun, enough: int) -> int:
    modules = 0
    for item in run.queue:
        if modules >= enough or not isinstance(item, RoomNeed):
            break
        if not item.modules and item.room.use != RoomUse.COMMON:
            break
        modules += item.modules
    return modules


def _modules_in_a_row(depth: float) -> int:
    """Return how many cabins line one wall of a passage that crosses the whole deck."""
    return 2 * (2 + max(0, int((depth - INNER_ROW - 0.5) // MODULE)))


def set_small_rooms(run: SectionRun) -> None:
    """Set the next few small rooms, in whichever way suits the hull's width here."""
    one_row = _modules_in_a_row(run.depth(CABIN_DEPTH + 1))
    waiting = _modules_waiting(run, 2 * one_row)
    if run.depth(BLOCK) >= INNER_ROW and waiting > one_row + 2:
        _block(run, rows=2)
    elif run.depth(CABIN_DEPTH + 1) >= INNER_ROW and waiting > 2:
        _block(run, rows=1)
    else:
        first = run.next_need
        assert first
        length = first.modules * MODULE
        run.find_room(length, run.half_spine + LEAST_CABIN_DEPTH)
        _facing_inboard(run, first.modules, run.half_spine)
        run.advance(length)


def _facing_inboard(run: SectionRun, modules: int, inner: float) -> None:
    """Fill so many modules on each side with rooms that open on the spine or a gallery."""
    for side in SIDES:
        filled = 0
        while filled < modules:
            need = _take_small(run, modules - filled)
            taken = need.modules if need else modules - filled
            left = run.x + filled * MODULE
            room = need.room if need else locker(run.section)
            run.set_beside(room, left, left + taken * MODULE, side, inner, inner + DEEPEST_CABIN)
            filled += taken


def _block(run: SectionRun, rows: int) -> None:
    length = rows * CABIN_DEPTH + 1
    passage = run.x + CABIN_DEPTH
    has_gallery = run.depth(length) >= INNER_ROW + 1
    gallery = run.half_spine + INNER_ROW
    way = corridor(run.section)
    for side in SIDES:
        run.set_beside(way, passage, passage + 1, side, run.half_spine)
    for left, facing in [(run.x, FORE), (passage + 1, AFT)][:rows]:
        _row(run, left, facing, run.half_spine, 2, gallery if has_gallery else TO_THE_HULL)
        if not has_gallery:
            continue
        beyond = run.hull.least(left, left + CABIN_DEPTH) - gallery - 1
        outer = gallery + 1 if beyond >= 2 else TO_THE_HULL
        for side in SIDES:
            run.set_beside(way, left, left + CABIN_DEPTH, side, gallery, outer)
        if beyond >= 2:
            _row(run, left, facing, outer, int((beyond + 0.5) // MODULE), TO_THE_HULL)
    run.advance(length)


def _row(
    run: SectionRun, left: float, facing: int, inner: float, modules: int, outer: float
) -> None:
    """Fill one row of a block outwards from `inner`, taking the two sides in turn."""
    right = left + CABIN_DEPTH
    filled = dict.fromkeys(SIDES, 0)
    while True:
        side = PORT if filled[PORT] <= filled[STARBOARD] else STARBOARD
        need = _take_small(run, modules - filled[side])
        if need is None:
            break
        start = inner + filled[side] * MODULE
        filled[side] += need.modules
        end = inner + filled[side] * MODULE
        if filled[side] == modules:
            end = min(outer, end + 2)
        run.set_beside(need.room, left, right, side, start, end, facing)
    for side in SIDES:
        if filled[side] < modules or not modules:
            start = inner + filled[side] * MODULE
            run.set_beside(locker(run.section), left, right, side, start, outer, facing)


def set_lounge(run: SectionRun, need: RoomNeed) -> bool:
    """Set a common room between the two galleries, if the hull is that wide, and say whether."""
    half_width = run.half_spine + INNER_ROW
    modules = max(2, min(3, math.ceil(run.area(need) / (2 * half_width * MODULE))))
    length = modules * MODULE
    if run.depth(length) < LOUNGE_DEPTH:
        return False
    run.set_across(need.room, length, half_width)
    for side in SIDES:
        way = corridor(run.section)
        run.set_beside(way, run.x, run.x + length, side, half_width, half_width + 1)
    _facing_inboard(run, modules, half_width + 1)
    run.advance(length)
    return True
