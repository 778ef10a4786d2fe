"""This module sets holds, tanks, halls and machinery, which reach from the spine to the hull."""

import math
from collections.abc import Sequence

from shipyard.decks.geometry import TINY
from shipyard.decks.plan import LOADED, PlanRoom, RoomUse
from shipyard.decks.room_needs import Placing, RoomNeed, computers, corridor
from shipyard.decks.section_run import (
    AFT,
    FORE,
    LEAST_DEPTH,
    SIDES,
    TO_THE_HULL,
    HullTooSmallError,
    RoomBox,
    SectionRun,
)
from shipyard.ships.drawn_as import DrawnAs

FACING_FORE = (RoomUse.CONTROL, RoomUse.COMMON, RoomUse.SEATING)
HALLS = (*FACING_FORE, RoomUse.GARDEN, RoomUse.HANGAR, RoomUse.ENGINE_ROOM)
MOST_TIERS = 3  # of rooms from the spine to the hull
LEAST_FLANK = 3
WIDEST_WITH_ONE_AISLE = 5  # as a half-width


def _measure(run: SectionRun, needs: Sequence[RoomNeed], inner: float) -> float:
    """Find a place for rooms that lie side by side outboard of `inner`, and return their length."""
    area = sum(map(run.area, needs)) / 2
    if not any(need.room.enterable for need in needs):
        if inner:
            run.find_room(0.5, inner + 0.5)
        return run.length_for(area, inner, 1 if area >= 8 else 0.25, 0.5)
    least = math.ceil(max(2, *(need.least_length for need in needs)))
    width = max(need.least_width for need in needs)
    half_width = inner + max(LEAST_DEPTH, width) if inner else max(1, width / 2)
    run.find_room(least, half_width)
    length = run.length_for(area, inner, 1, least)
    if run.hull.least(run.x, run.x + length) < half_width - TINY:
        raise HullTooSmallError
    return length


def _is_slight(run: SectionRun, need: RoomNeed) -> bool:
    """Say whether a room would be a mere slice if it took the hull's whole width."""
    width = 2 * run.half_width
    length = max(need.least_length, run.area(need) / width)
    return length < max(1.5, min(width / 2.4, 4 + width / 8))


def _is_axial(run: SectionRun, need: RoomNeed) -> bool:
    """Say whether a room belongs on the middle line however small it is."""
    has_an_aisle = need.room.use == RoomUse.SEATING and run.half_width < WIDEST_WITH_ONE_AISLE
    return has_an_aisle or need.room.use == RoomUse.COMMON or need.room.machine == DrawnAs.SPINAL


def _next_to_share(run: SectionRun) -> RoomNeed | None:
    """Return the next room, if it is one that could lie abreast of another."""
    need = run.next_need
    if need is None or need.modules or need.placing != Placing.BESIDE or need.room.contents.craft:
        return None
    if _is_axial(run, need) or not _is_slight(run, need):
        return None
    return need


def _takes_the_whole_width(run: SectionRun, need: RoomNeed) -> bool:
    room = need.room
    is_slight = _is_slight(run, need)
    can_share = is_slight and _next_to_share(run) is not None and need.placing != Placing.CORE
    if not room.enterable:
        return not run.needs_spine and not can_share
    is_narrow = run.half_width < run.half_spine + 2.5
    if is_narrow or room.contents.craft or _is_axial(run, need) or need.placing == Placing.CORE:
        return True
    if is_slight:
        return room.use == RoomUse.CONTROL or (not can_share and run.half_width < 7)
    is_loaded = room.use == RoomUse.HOLD and run.brief.is_cargo_deck
    is_axial = room.use == RoomUse.WEAPONS and not room.contents.turrets
    return room.use in HALLS or is_loaded or is_axial or not run.needs_spine


def set_large_room(run: SectionRun, need: RoomNeed) -> None:
    """Set a room across the whole hull, or beside the spine with any that lie abreast of it."""
    if _takes_the_whole_width(run, need):
        length = _measure(run, [need], 0)
        faces_aft = run.is_entered_ahead and need.room.use not in FACING_FORE
        run.set_across(need.room, length, facing=AFT if faces_aft else FORE)
        run.advance(length, 1 if need.stretches else 0)
    else:
        _set_abreast(run, _abreast_of(run, need))


def _abreast_of(run: SectionRun, need: RoomNeed) -> list[RoomNeed]:
    """Take the rooms that share one length of hull, in pairs from the spine outwards.

    A room with no partner is drawn in two halves.
    """
    depth = run.half_width - run.half_spine
    tiers = round(depth / max(2.6, math.sqrt(run.area(need))) / 1.15)
    needs = [need]
    while _is_slight(run, need) and len(needs) < 2 * max(1, min(MOST_TIERS, tiers)):
        if (other := _next_to_share(run)) is None:
            break
        if len(needs) > 1 and sum(each.room.use in LOADED for each in (*needs, other)) > 2:
            break
        run.queue.popleft()
        needs.append(other)
    if len(needs) % 2:
        halved = max(needs, key=lambda each: (each.room.use not in LOADED, each.can_split))
        needs.remove(halved)
        needs[:0] = halved.split(0.5)
    # Holds and hangars need the hull for their doors, and tanks have the next claim to it.
    return sorted(needs, key=lambda each: (each.room.use in LOADED, not each.room.enterable))


def _set_abreast(run: SectionRun, needs: Sequence[RoomNeed]) -> None:
    is_used = any(need.room.enterable for need in needs)
    if is_used:
        run.move_to_a_whole_yard()
    spine = run.half_spine if is_used or run.needs_spine else 0
    tiers = len(needs) // 2
    if tiers > 1:
        run.find_room(3, spine + 2 * tiers)
    has_passage = any(need.room.enterable for need in needs[2:])
    if has_passage:
        run.advance(1)
    length = _measure(run, needs, spine)
    depth = run.hull.least(run.x, run.x + length) - spine
    if tiers > 1 and depth < 2 * tiers:
        raise HullTooSmallError
    walls = [spine + round(depth * tier / tiers) for tier in range(tiers)] + [TO_THE_HULL]
    for side in SIDES if has_passage else ():
        run.set_beside(corridor(run.section), run.x - 1, run.x, side, spine)
    for index, need in enumerate(needs):
        tier, side = index // 2, SIDES[index % 2]
        facing = AFT if tier and has_passage else None
        inner, outer = walls[tier], walls[tier + 1]
        run.set_beside(need.room, run.x, run.x + length, side, inner, outer, facing)
    run.advance(length, len(needs) if needs[0].stretches else 0)
    run.is_entered_ahead = run.is_entered_ahead or is_used


def _island_size(run: SectionRun, area: float, most_half_width: float) -> tuple[int, float]:
    """Return the length and half-width of a core that has this floor and a corridor round it."""
    length = 3
    while (depth := run.depth(length + 2)) >= 2:
        half_width = run.half_spine + math.floor(min(depth - 1, most_half_width))
        if length * half_width * 2 >= area * 0.92:
            return length, half_width
        length += 1
    raise HullTooSmallError


def _flanks(run: SectionRun, core: RoomNeed, floor: float) -> Sequence[PlanRoom]:
    """Take the rooms that go on either side of a core, given the floor that each side has."""
    taken: list[RoomNeed] = []
    while len(taken) < 2 and (need := run.next_need) and need.can_split and need.stretches:
        if taken and run.area(taken[0]) + run.area(need) > floor * 3:
            break
        run.queue.popleft()
        if run.area(need) > floor * 4:
            need, rest = need.split(2 * floor / run.area(need))
            run.queue.appendleft(rest)
        taken.append(need)
    if len(taken) == 1:
        return [half.room for half in taken[0].split(0.5)]
    if not taken and core.room.use == RoomUse.CONTROL and not core.room.is_block:
        return [computers(core.room)] * 2
    return [need.room for need in taken]


def set_core(run: SectionRun, need: RoomNeed) -> bool:
    """Set a core inboard with a corridor all round it, if there is room, and say whether."""
    area = run.area(need)
    is_passed = need.room.enterable or run.needs_spine
    if area < 12 or not is_passed or run.depth(min(8, run.hull.length - run.x)) < 3:
        return False
    run.move_to_a_whole_yard()
    length, half_width = _island_size(run, area, max(2, math.sqrt(area) / 2))
    spare = run.depth(length + 2) + run.half_spine - half_width - 1
    flanks = _flanks(run, need, spare * (length + 2)) if spare >= LEAST_FLANK else []
    if not flanks:
        length, half_width = _island_size(run, area, TO_THE_HULL)
    left, right = run.x, run.x + length + 2
    way = corridor(run.section)
    facing = FORE if need.room.use == RoomUse.CONTROL else AFT
    bevel = min(3, min(length, half_width * 2) // 4)
    core = RoomBox(need.room, left + 1, right - 1, -half_width, half_width, facing, bevel)
    run.boxes.append(core)
    for edge in (left, right - 1):
        run.boxes.append(RoomBox(way, edge, edge + 1, -half_width, half_width))
    outer = half_width + 1 if flanks else TO_THE_HULL
    for side in SIDES:
        run.set_beside(way, left, right, side, half_width, outer)
    for side, flank in zip(SIDES, flanks, strict=False):
        run.set_beside(flank, left, right, side, outer)
    run.advance(length + 2)
    run.is_entered_ahead = True
    return True
