"""This module decides where a ship's airlocks and shafts go, on decks that lie along its hull."""

from collections.abc import Sequence

from shipyard.decks.plan import RoomUse
from shipyard.decks.room_needs import Placing, RoomNeed, airlock, locker, shaft, suit_locker
from shipyard.decks.section_run import DeckItem, Lobby, is_entered
from shipyard.decks.share_among_decks import DeckQueues
from shipyard.ships.enums import CENTRAL, REAR, SECTIONS, HullSection

SHAFT_NAMES = {CENTRAL: "Forward Shaft", REAR: "Aft Shaft"}


def _lobby(section: HullSection, locks: int, name: str = "Airlock") -> Lobby:
    """Return a lobby with up to two airlocks. A lone one has a suit locker opposite."""
    if not locks:
        return Lobby(locker(section), locker(section))
    lock = airlock(section, name)
    return Lobby(lock, lock if locks > 1 else suit_locker(section))


def _insert_lobby(
    queues: Sequence[DeckQueues], uses: Sequence[RoomUse], locks: int, name: str, after: bool
) -> None:
    """Put airlocks after the foremost room of some use, or before the rearmost.

    The uses are in order of preference, and any room will do if the ship has none of them.
    """
    entered = [
        (item.room.use, number, section, index)
        for number, deck in enumerate(queues)
        for section in SECTIONS
        for index, item in enumerate(deck[section])
        if isinstance(item, RoomNeed) and item.room.enterable
    ]
    if not after:
        entered.sort(key=lambda place: -SECTIONS.index(place[2]))
    wanted = (place for use in uses for place in entered if place[0] == use)
    _, number, section, index = next(wanted, entered[0])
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


def add_ways_in(
    queues: Sequence[DeckQueues], airlocks: int, has_shafts: bool, lock_name: str
) -> None:
    """Add a ship's airlocks to its decks, and two shafts that pass through them all."""
    # Airlocks go by the bridge and by engineering first, and then by the lowest deck's shafts.
    places = ["bridge", "bridge", "engines", "engines"]
    if has_shafts:
        places = ["bridge", "engines", CENTRAL, CENTRAL, "engines", "bridge", REAR, REAR]
    if not any(is_entered(item) for deck in queues for items in deck.values() for item in items):
        places = [CENTRAL, CENTRAL, REAR, REAR] if has_shafts else []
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
