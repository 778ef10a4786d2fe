"""This module decides which deck each room goes on, and its order there."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise, takewhile

from shipyard.decks.plan import RoomUse
from shipyard.decks.room_needs import DeckLevel, Placing, RoomNeed
from shipyard.decks.section_run import DeckItem
from shipyard.ships.enums import FRONT, REAR, SECTIONS, HullSection

LEAST_PIECE = 0.3  # of a room that is split between two decks
SMALL, LARGE = 24, 100  # a room that is not large is split only to keep a deck from being empty
AIRLOCK_LOBBY = 20  # square yards, by the bridge and by engineering
WITH_THE_GALLEY = (RoomUse.HEAD, RoomUse.COMMON)

DeckQueues = dict[HullSection, list[DeckItem]]


def deck_taken(need: RoomNeed) -> float:
    """Return about how much deck a room takes, with the passages that it brings."""
    if need.room.use in (RoomUse.CONTROL, RoomUse.ENGINE_ROOM):
        return need.area + AIRLOCK_LOBBY
    if need.placing == Placing.CORE:
        return need.area + 6 * math.sqrt(need.area)
    return need.area * 1.1 if need.modules else need.area


def by_deck(needs: Sequence[RoomNeed], decks: int) -> list[list[RoomNeed]]:
    """Fill the decks from the top with rooms in this order, each with about the same floor."""
    queue = deque(needs)
    shares = []
    for decks_left in range(decks, 0, -1):
        spare = sum(map(deck_taken, queue)) / decks_left
        share: list[RoomNeed] = []
        modules = 0
        while queue:
            need = queue.popleft()
            fits = spare / deck_taken(need)
            stays = (need.modules == 1 and modules % 2) or need.room.use in WITH_THE_GALLEY
            if need.room.use == RoomUse.GALLEY:
                others = takewhile(lambda each: each.room.use in WITH_THE_GALLEY, queue)
                fits = spare / sum(map(deck_taken, (need, *others)))
            overflows = decks_left > 1 and 0 < fits < 1 - LEAST_PIECE
            is_worth_splitting = need.area > (LARGE if share else SMALL) and (
                fits >= LEAST_PIECE or not share
            )
            if overflows and need.can_split and is_worth_splitting:
                need, rest = need.split(fits)
                queue.appendleft(rest)
                fits = 1
            if decks_left > 1 and fits < 0.5 and share and not stays:
                queue.appendleft(need)
                break
            share.append(need)
            spare -= deck_taken(need)
            modules += need.modules
        shares.append(share)
    return shares


def _place_along(need: RoomNeed) -> tuple[int, float]:
    room = need.room
    if need.placing == Placing.STERN:
        return 4, need.order
    if room.use == RoomUse.ENGINE_ROOM and room.section == REAR:
        return 3, need.order
    if room.section == FRONT and not room.enterable and need.level == DeckLevel.COMMAND:
        return 0, need.order  # sensors and guns that fit in the nose
    return (1 if need.placing == Placing.NOSE else 2), need.order


def _from_fore_to_aft(needs: Sequence[RoomNeed]) -> list[RoomNeed]:
    """Order one deck's rooms in a section. Its cabins stay together, where the first of them is."""

    def is_quarters(need: RoomNeed) -> bool:
        return bool(need.modules) or need.room.use == RoomUse.COMMON

    first = min((need.order for need in needs if is_quarters(need)), default=0)
    result = [need._replace(order=first) if is_quarters(need) else need for need in needs]
    result.sort(key=_place_along)
    # Cabins cannot taper, so something else fills the nose.
    if result and result[0].modules and result[0].room.section == FRONT:
        fillers = [n for n, need in enumerate(result) if need.stretches and not need.least_width]
        fillers = [n for n in fillers if result[n].placing == Placing.BESIDE]
        if fillers:
            result.insert(0, result.pop(fillers[-1]))
    # In a wide hull, the room that follows a core goes on either side of it.
    for index, (need, following) in enumerate(pairwise(result)):
        has_no_flank = not any(each.can_split for each in result[index + 2 : index + 3])
        if following.placing == Placing.CORE and need.can_split and has_no_flank:
            result[index : index + 2] = following, need
            break
    return result


def share_among_decks(needs: Sequence[RoomNeed], decks: int, by_level: bool) -> list[DeckQueues]:
    """Return what each deck holds, by section and from fore to aft.

    Unless they are shared `by_level`, the rooms keep the order that they would have on one deck.
    """
    queues: list[DeckQueues] = [{} for _ in range(decks)]
    for section in SECTIONS:
        own = [need for need in needs if need.room.section == section]
        if by_level:
            own.sort(key=lambda need: need.level)
            shares = list(map(_from_fore_to_aft, by_deck(own, decks)))
        else:
            shares = by_deck(_from_fore_to_aft(own), decks)
        for deck, share in zip(queues, shares, strict=True):
            deck[section] = list(share)
    return queues
