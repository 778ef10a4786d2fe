"""This module words the numbered key of a deck plan, for paper and for the command line."""

from collections.abc import Iterable
from typing import NamedTuple

from shipyard.decks.plan import Deck, PlanRoom


class KeyEntry(NamedTuple):
    """This is one line of a plan's key: a room, or a run of rooms that are all alike."""

    first: int
    last: int
    name: str
    slot: str
    details: str  # who lives there, what a block holds, and whether it is damaged or secret
    note: str

    @property
    def numbers(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


def _entry(room: PlanRoom, for_players: bool) -> KeyEntry:
    details = [room.occupant, room.holds, room.harm or "", "secret" if room.is_secret else ""]
    slot = room.slot.key if room.slot and not for_players else ""
    detail = "; ".join(filter(None, details))
    return KeyEntry(room.number, room.number, room.name, slot, detail, room.note.strip())


def _continues(run: KeyEntry, entry: KeyEntry) -> bool:
    is_alike = entry._replace(first=run.first, last=run.last) == run
    return is_alike and entry.first == run.last + 1


def key_of(decks: Iterable[Deck], for_players: bool = False) -> list[KeyEntry]:
    """Return the key to some decks in order, with each room once and each run on one line.

    The players' key has no slots, since a gap among those would point at a secret room.
    """
    rooms: dict[int, PlanRoom] = {}
    for deck in decks:
        for room in deck.rooms:
            if room.number:
                rooms.setdefault(room.number, room)
    entries: list[KeyEntry] = []
    for number in sorted(rooms):
        entry = _entry(rooms[number], for_players)
        if entries and _continues(entries[-1], entry):
            entry = entries.pop()._replace(last=number)
        entries.append(entry)
    return entries
