"""This module puts a room of a deck plan into words, for its tooltip and for a list."""

from shipyard.decks.plan import PlanRoom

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


def room_line(room: PlanRoom) -> str:
    """Name a room in one line of a list, with its number and its occupant."""
    marks = [room.occupant, room.harm or ""]
    if room.is_secret:
        marks.append("secret")
    if room.note:
        marks.append("has a note")
    return " · ".join([f"{room.number}. {room.name}", *filter(None, marks)])
