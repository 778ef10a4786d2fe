"""This module puts a room of a deck plan into words, for its tooltip and for a list."""

from shipyard.decks.plan import PlanRoom
from shipyard.ships.deck_choices import RoomDetails

LONGEST_NOTE = 600  # characters, so that a tooltip fits the screen


def room_description(room: PlanRoom) -> str:
    """Say in plain text what a room is, whose it is and what the GM has noted, a line for each."""
    lines = [f"{room.number}. {room.name}"]
    if room.usual_name != room.name:
        lines.append(room.usual_name)
    lines += [room.holds, str(room.slot or "")]
    if room.occupant:
        lines.append(f"Occupant: {room.occupant}")
    if room.harm:
        lines.append(room.harm.capitalize())
    if room.is_secret:
        lines.append("Secret: the players' plan leaves it out")
    if len(room.note) > LONGEST_NOTE:
        lines.append(f"{room.note[:LONGEST_NOTE]}…")
    else:
        lines.append(room.note)
    return "\n".join(filter(None, lines))


def _marks(is_secret: bool, note: str) -> list[str]:
    marks = []
    if is_secret:
        marks.append("secret")
    if note:
        marks.append("has a note")
    return marks


def room_line(room: PlanRoom) -> str:
    """Name a room in one line of a list, with its number and its occupant."""
    marks = [room.occupant, room.harm or "", *_marks(room.is_secret, room.note)]
    return " · ".join([f"{room.number}. {room.name}", *filter(None, marks)])


def stray_line(key: str, details: RoomDetails) -> str:
    """Say in one line what is written about a room that has gone, and last where it was."""
    slot, _, room = key.partition(": ")
    name = details.name.strip() or room.capitalize()
    parts = [name, details.occupant, *_marks(details.secret, details.note), slot.capitalize()]
    return " · ".join(" ".join(part.split()) for part in parts if part.strip())


def stray_description(key: str, details: RoomDetails) -> str:
    lines = [stray_line(key, details), f"It was {key}", details.note[:LONGEST_NOTE]]
    return "\n".join(filter(None, lines))
