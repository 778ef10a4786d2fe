"""This module finds the places along a voyage, from its map or else from its legs' names."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from shipyard.travel.enums import STILL, LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.leg_grouping import movements_of
from shipyard.travel.voyage import Voyage

ARRIVING = re.compile(r"(?:^|.*\s)(?:to|for)\s+(.+)", re.IGNORECASE)
STAYING = re.compile(r"(?:^|.*\s)(?:at|on|in)\s+(.+)", re.IGNORECASE)
LEAVING = re.compile(r"(?:^leave|^depart(?! from)|(?:^|\s)from)\s+(.+?)(?:\s+(?:to|for)\s|$)", re.I)
ASIDE = re.compile(r",|\s[(–—-]|\s(?:via|through|by|with|from)\s", re.IGNORECASE)


class Milestone(NamedTuple):
    """A Milestone is a named place along a voyage.

    The ship arrives there after `first` legs, and leaves after `last` legs.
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
    departure = arrival = None
    if kind not in STILL:
        departure = LEAVING.search(name)
        arrival = ARRIVING.match(name.split(",")[0])
    if not arrival and kind in (LegKind.STOP, LegKind.LANDING):
        arrival = STAYING.match(name)
    return _place_in(departure), _place_in(arrival)


def _place_in(found: re.Match[str] | None) -> str:
    return _without_asides(found[1]) if found else ""


def ends_of(leg: Leg) -> tuple[str, str]:
    """Return the names of the places where a leg starts and ends, each "" if it is not known."""
    start, end = _ends_in(leg.name, leg.kind)
    origin = leg.world if leg.kind == LegKind.LAUNCH else leg.origin
    goal = leg.world if leg.kind == LegKind.LANDING else leg.destination
    if origin and not start:
        start = origin.name
    if goal and not end:
        end = goal.name
    return start, end


def _labels_of(leg: Leg, following: Leg | None, places: Mapping[int, str]) -> tuple[str, str]:
    """Return the labels of a leg's start and end. `places` names each waypoint by its id."""
    trace = leg.trace
    if not (trace and trace.to in places):
        start, end = ends_of(leg)
        if leg.continues:
            start = ""
        return as_label(start), as_label(end)
    if leg.kind == LegKind.LAUNCH:
        return "", ""
    onward = following.trace if following and following.moves else None
    if trace.between_maps and onward and onward.to == trace.to:
        return "", ""  # the next leg is still on its way to the same waypoint
    return "", places[trace.to]


def _place_names(voyage: Voyage) -> list[str]:
    """Return where the ship is before each leg and after the last, with "" for no known place."""
    legs = voyage.leg
    places = {point.id: point.place for point in voyage.waypoint}
    unfinished = {index for movement in movements_of(voyage) for index in movement.legs[:-1]}
    names = [""] * (len(legs) + 1)
    if voyage.waypoint:
        names[0] = voyage.waypoint[0].place
    for index, (leg, following) in enumerate(zip(legs, [*legs[1:], None], strict=True)):
        start, end = _labels_of(leg, following, places)
        if not leg.moves:
            end = end or names[index]
            start = end
        follows_a_launch = index > 0 and legs[index - 1].kind == LegKind.LAUNCH
        if start and follows_a_launch and names[index - 1] == start:
            start += " orbit"
        names[index] = names[index] or start
        goes_on = index in unfinished or (following and following.continues)
        if not goes_on:
            names[index + 1] = end
    return names


def milestones(voyage: Voyage) -> list[Milestone]:
    legs = voyage.leg
    if not legs:
        return []
    names = _place_names(voyage)
    found: list[Milestone] = []
    for edge, name in enumerate(names):
        if not name:
            continue
        stays = edge > 0 and (not legs[edge - 1].moves or legs[edge - 1].kind == LegKind.LANDING)
        if stays and names[edge - 1] == name:
            found[-1] = found[-1]._replace(last=edge)
        else:
            found.append(Milestone(name, edge, edge))
    return found


def subject_of(leg: Leg) -> str:
    """Return a short label for a leg. 'Skirt the nebula' becomes 'Nebula'."""
    return as_label(_without_asides(leg.title.rpartition(" the ")[2]))
