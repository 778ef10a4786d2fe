"""This module finds the places along a voyage, from its map or else from its legs' names."""

import re
from functools import lru_cache
from typing import NamedTuple

from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.movements import movements_of
from shipyard.travel.voyage import Voyage

ARRIVING = re.compile(r"(?:^|.*\s)(?:to|for)\s+(.+)", re.IGNORECASE)
STAYING = re.compile(r"(?:^|.*\s)(?:at|on|in)\s+(.+)", re.IGNORECASE)
LEAVING = re.compile(r"(?:^leave|^depart(?! from)|(?:^|\s)from)\s+(.+?)(?:\s+(?:to|for)\s|$)", re.I)
ASIDE = re.compile(r",|\s[(–—-]|\s(?:via|through|by|with|from)\s", re.IGNORECASE)


class Milestone(NamedTuple):
    """A Milestone is a named place along a voyage.

    The ship is there once `first` legs are behind it, and still there after `last`.
    """

    name: str
    first: int
    last: int


def _without_asides(name: str) -> str:
    return " ".join(ASIDE.split(name)[0].split())


def as_label(name: str) -> str:
    name = name.removeprefix("the ")
    return name[:1].upper() + name[1:]


@lru_cache(maxsize=2048)
def _ends_in(name: str, kind: LegKind) -> tuple[str, str]:
    """Return the places where a leg starts and ends, as far as its name tells them."""
    name = name[:200]
    arrival = None if kind in (LegKind.STOP, LegKind.COMBAT) else ARRIVING.match(name.split(",")[0])
    if not arrival and kind in (LegKind.STOP, LegKind.LANDING):
        arrival = STAYING.match(name)
    departure = LEAVING.search(name) if kind not in (LegKind.STOP, LegKind.COMBAT) else None
    start, end = (_without_asides(found[1]) if found else "" for found in (departure, arrival))
    return start, end


def ends_of(leg: Leg) -> tuple[str, str]:
    """Return the names of the places where a leg starts and ends, each "" if it is not known."""
    start, end = _ends_in(leg.name, leg.kind)
    origin = leg.world if leg.kind == LegKind.LAUNCH else leg.origin
    goal = leg.world if leg.kind == LegKind.LANDING else leg.destination
    return start or (origin.name if origin else ""), end or (goal.name if goal else "")


def milestones(voyage: Voyage) -> list[Milestone]:
    legs, places = voyage.leg, {each.id: each.place for each in voyage.waypoint}
    names = [voyage.waypoint[0].place if voyage.waypoint else "", *[""] * len(legs)]
    unfinished = {n for movement in movements_of(voyage) for n in movement.legs[:-1]}
    for number, leg in enumerate(legs):
        following = legs[number + 1] if number + 1 < len(legs) else None
        goes_on = number in unfinished
        if leg.trace and leg.trace.to in places:
            start, end = "", "" if leg.kind == LegKind.LAUNCH else places[leg.trace.to]
            if leg.trace.between_maps and following and following.trace:
                end = "" if following.trace.to == leg.trace.to and following.moves else end
        else:
            start, end = map(as_label, ends_of(leg))
            start = "" if leg.continues else start
        if not leg.moves:
            start = end = end or names[number]
        if number and legs[number - 1].kind == LegKind.LAUNCH and names[number - 1] == start != "":
            start += " orbit"
        names[number] = names[number] or start
        names[number + 1] = "" if goes_on or (following and following.continues) else end
    found: list[Milestone] = []
    for edge, name in enumerate(names if legs else ()):
        stays = edge > 0 and (not legs[edge - 1].moves or legs[edge - 1].kind == LegKind.LANDING)
        if name and stays and names[edge - 1] == name:
            found[-1] = found[-1]._replace(last=edge)
        elif name:
            found.append(Milestone(name, edge, edge))
    return found


def subject_of(leg: Leg) -> str:
    """Return a short label for a leg. 'Skirt the nebula' becomes 'Nebula'."""
    return as_label(_without_asides(leg.title.rpartition(" the ")[2]))
