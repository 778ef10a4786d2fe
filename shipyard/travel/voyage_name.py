"""This module names a voyage after its start and its end, until the GM names it."""

from shipyard.travel.places_along_voyage import ends_of
from shipyard.travel.voyage import UNNAMED, Voyage

LONGEST_END = 100


def _known_ends(voyage: Voyage) -> tuple[str, str]:
    """Return the names of a voyage's first and last places that are no secret from the players.

    Either is "" if there is none.
    """
    legs = [leg for leg in voyage.leg if leg.moves and not leg.secret]
    if voyage.waypoint:
        hidden = voyage.hidden.names if voyage.hidden else ()
        reached = {leg.trace.to for leg in legs if leg.trace} | {voyage.waypoint[0].id}
        places = [point.place for point in voyage.waypoint if point.id in reached]
        shown = [place for place in places if place and place not in hidden]
        if not shown:
            return "", ""
        if shown[0] != voyage.waypoint[0].place:
            return "", shown[-1]
        start, *stops = shown
    elif legs:
        start, _ = ends_of(legs[0])
        stops = [end for _, end in map(ends_of, legs) if end]
    else:
        return "", ""
    return start, stops[-1] if stops else ""


def name_from_ends(voyage: Voyage) -> str:
    """Return a name for a voyage from where it starts and ends, such as 'Earth to Mars'.

    Players may see the name, so it leaves out secret legs and hidden places.
    """
    start, end = (place[:LONGEST_END] for place in _known_ends(voyage))
    if not (start or end):
        return UNNAMED
    if not end:
        return f"From {start}"
    if not start:
        return f"To {end}"
    if start == end:
        return f"Round trip from {start}"
    return f"{start} to {end}"


def renamed_with_its_ends(before: Voyage, after: Voyage) -> Voyage:
    """Return an edited voyage with its name brought up to date, unless the GM has named it."""
    if after.name == UNNAMED or after.name == before.name == name_from_ends(before):
        name = name_from_ends(after)
        if name != after.name:
            return after.edit(name=name)
    return after
