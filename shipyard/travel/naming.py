"""This module names a voyage after its start and its end, until the GM names it."""

from shipyard.travel.milestones import ends_of
from shipyard.travel.voyage import UNNAMED, Voyage

LONGEST_END = 100


def name_from_ends(voyage: Voyage) -> str:
    """Return a name for a voyage from where it starts and ends, such as 'Earth to Mars'.

    Players may see the name, so it leaves out secret legs and hidden places.
    """
    legs = [leg for leg in voyage.leg if leg.moves and not leg.secret]
    if voyage.waypoint:
        hidden = voyage.hidden.names if voyage.hidden else ()
        reached = {voyage.waypoint[0].id, *(leg.trace.to for leg in legs if leg.trace)}
        shown = (w.place for w in voyage.waypoint if w.id in reached and w.place not in hidden)
        start, *stops = [*filter(None, shown)] or [""]
    else:
        start = ends_of(legs[0])[0] if legs else ""
        stops = [end for _, end in map(ends_of, legs) if end]
    start, stops = start[:LONGEST_END], [each[:LONGEST_END] for each in stops]
    if not stops:
        return f"From {start}" if start else UNNAMED
    if start == stops[-1]:
        return f"Round trip from {start}"
    return f"{start} to {stops[-1]}" if start else f"To {stops[-1]}"


def renamed_with_its_ends(before: Voyage, after: Voyage) -> Voyage:
    """Return an edited voyage with its name brought up to date, unless the GM has named it."""
    if after.name == UNNAMED or after.name == before.name == name_from_ends(before):
        name = name_from_ends(after)
        return after if name == after.name else after.edit(name=name)
    return after
