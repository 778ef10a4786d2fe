"""This module decides which deck each room goes on, and where the airlocks and shafts are."""

import math
from collections import deque
from collections.abc import Sequence

from shipyard.decks.plan import PlanRoom, RoomUse
from shipyard.decks.room_needs import DeckLevel, Placing, RoomNeed, airlock, locker, shaft
from shipyard.decks.section_run import DeckItem, Lobby
from shipyard.ships.enums import CENTRAL, FRONT, REAR, SECTIONS, HullSection

LEAST_PIECE = 0.3  # of a room that is split between two decks
SMALL, LARGE = 24, 100  # a room that is not large is split only to keep a deck from being empty
SHAFT_NAMES = {CENTRAL: "Forward Shaft", REAR: "Aft Shaft"}

DeckQueues = dict[HullSection, list[DeckItem]]


def deck_taken(need: RoomNeed) -> float:
    """Return about how much deck a room takes, with the passages that it brings."""
    if need.placing == Placing.CORE:
        return need.area + 6 * math.sqrt(need.area)
    return need.area * 1.1 if need.modules else need.area


def by_deck(needs: Sequence[RoomNeed], decks: int) -> list[list[RoomNeed]]:
    """Fill the decks from the top, each with about the same floor."""
    queue = deque(sorted(needs, key=lambda need: need.level))
    shares = []
    for decks_left in range(decks, 0, -1):
        spare = sum(map(deck_taken, queue)) / decks_left
        share: list[RoomNeed] = []
        modules = 0
        while queue:
            need = queue.popleft()
            fits = spare / deck_taken(need)
            completes_a_pair = need.modules == 1 and modules % 2
            overflows = decks_left > 1 and 0 < fits < 1 - LEAST_PIECE
            is_worth_splitting = need.area > (LARGE if share else SMALL) and (
                fits >= LEAST_PIECE or not share
            )
            if overflows and need.can_split and is_worth_splitting:
                need, rest = need.split(fits)
                queue.appendleft(rest)
                fits = 1
            if decks_left > 1 and fits < 0.5 and share and not completes_a_pair:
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


def _lobby(section: HullSection, locks: int, name: str = "Airlock") -> Lobby:
    sides: list[PlanRoom] = [airlock(section, name)] * locks
    port, starboard, *_ = [
        *sides,
        locker(section, "Suit Locker" if locks else "Stores"),
        locker(section),
    ]
    return Lobby(port, starboard)


def _insert_lobby(
    queues: Sequence[DeckQueues], uses: Sequence[RoomUse], locks: int, name: str, after: bool
) -> None:
    """Put airlocks next to the first room that has the first of some uses."""
    places = [
        (uses.index(item.room.use), number, section, index)
        for number, deck in enumerate(queues)
        for section in SECTIONS
        for index, item in enumerate(deck[section])
        if isinstance(item, RoomNeed) and item.room.enterable and item.room.use in uses
    ]
    if not places:
        entered = [
            (0, number, section, index)
            for number, deck in enumerate(queues)
            for section in SECTIONS
            for index, item in enumerate(deck[section])
            if isinstance(item, RoomNeed) and item.room.enterable
        ]
        places = entered[:1] if after else entered[-1:]
    _, number, section, index = min(places, key=lambda place: place[0])
    items = queues[number][section]
    index += after
    # Neither a row of cabins nor the engines may be parted.
    while index and (_is_engine(items, index - 1) or _is_amid_cabins(items, index)):
        index -= 1
    items.insert(index, _lobby(section, locks, name))


def _is_engine(items: Sequence[DeckItem], index: int) -> bool:
    item = items[index]
    return isinstance(item, RoomNeed) and item.placing == Placing.STERN


def _is_amid_cabins(items: Sequence[DeckItem], index: int) -> bool:
    around = items[index - 1 : index + 1]
    return len(around) == 2 and all(isinstance(each, RoomNeed) and each.modules for each in around)


def share_among_decks(
    needs: Sequence[RoomNeed], decks: int, airlocks: int, has_shafts: bool, lock_name: str
) -> list[DeckQueues]:
    """Return what each deck holds, by section and from fore to aft."""
    queues: list[DeckQueues] = [{} for _ in range(decks)]
    for section in SECTIONS:
        own = [need for need in needs if need.room.section == section]
        for deck, share in zip(queues, by_deck(own, decks), strict=True):
            share.sort(key=_place_along)
            deck[section] = list(share)
    # Airlocks go by the bridge and by engineering first, and then by the lowest deck's shafts.
    places = ["bridge", "bridge", "engines", "engines"]
    if has_shafts:
        places = ["bridge", "engines", CENTRAL, CENTRAL, "engines", "bridge", REAR, REAR]
    if not any(need.room.enterable for need in needs):
        places = [CENTRAL, CENTRAL, REAR, REAR]
    taken = places[:airlocks]
    if locks := taken.count("bridge"):
        _insert_lobby(queues, [RoomUse.CONTROL], locks, lock_name, after=True)
    if locks := taken.count("engines"):
        _insert_lobby(queues, [RoomUse.ENGINE_ROOM, RoomUse.ENGINE], locks, lock_name, after=False)
    for spare in range(airlocks - len(taken), 0, -2):
        items = queues[-1][CENTRAL]
        items.insert(len(items) * spare // airlocks, _lobby(CENTRAL, min(2, spare)))
    for section, name in SHAFT_NAMES.items() if has_shafts else ():
        for deck in queues:
            lobby = _lobby(section, taken.count(section) if deck is queues[-1] else 0)
            deck[section].insert(0, lobby._replace(shaft=shaft(section, name)))
    return queues
