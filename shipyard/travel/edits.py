"""Changes to a voyage's legs. Those that have been played are frozen."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.steps import movement_of, shares_of
from shipyard.travel.voyage import Voyage
from shipyard.units import Distance

USUAL_DISTANCE = {
    LegKind.LAND: "100 km",
    LegKind.SEA: "500 km",
    LegKind.AIR: "1,000 km",
    LegKind.ORBITAL: "20,000 km",
    LegKind.INTERPLANETARY: "1 AU",
    LegKind.HYPERSPACE: "2 pc",
}
# The keys that a movement reads from its first leg.
OF_THE_MOVEMENT = ("astrogation", "verse", "cruise", "hohmann", "origin", "destination")


def new_leg(kind: LegKind, craft: str = "") -> Leg:
    distance = Distance.read(USUAL_DISTANCE[kind]) if kind in USUAL_DISTANCE else None
    rounds = 4 if kind == LegKind.COMBAT else 0
    return Leg(
        kind=kind, craft=craft, distance=distance, refuel=kind == LegKind.STOP, rounds=rounds
    )


def with_legs(voyage: Voyage, legs: Sequence[Leg]) -> Voyage:
    played = voyage.played
    if tuple(legs[:played]) != voyage.leg[:played]:
        raise ValueError("That leg has been played. Undo its rolls to change it.")
    same_leg = tuple(legs[played : played + 1]) == voyage.leg[played : played + 1]
    return voyage.edit(leg=legs, rolls=voyage.rolls if same_leg else ())


def with_leg(voyage: Voyage, index: int, **changes: Any) -> Voyage:
    leg = voyage.leg[index]
    if changes.get("kind", leg.kind) != leg.kind:
        fresh = new_leg(changes["kind"])
        untouched = leg.distance in (None, new_leg(leg.kind).distance)
        changes = {"refuel": fresh.refuel, "rounds": fresh.rounds, **changes}
        if untouched or not fresh.distance:
            changes["distance"] = fresh.distance
    return with_legs(voyage, [*voyage.leg[:index], leg.edit(**changes), *voyage.leg[index + 1 :]])


def inserted(voyage: Voyage, index: int, legs: Iterable[Leg]) -> Voyage:
    return with_legs(voyage, [*voyage.leg[:index], *legs, *voyage.leg[index:]])


def removed(voyage: Voyage, indexes: Iterable[int]) -> Voyage:
    gone = set(indexes)
    return with_legs(voyage, [leg for index, leg in enumerate(voyage.leg) if index not in gone])


def moved(voyage: Voyage, indexes: Sequence[int], before: int) -> Voyage:
    chosen = set(indexes)
    head = [leg for index, leg in enumerate(voyage.leg[:before]) if index not in chosen]
    tail = [leg for index, leg in enumerate(voyage.leg) if index >= before and index not in chosen]
    return with_legs(voyage, [*head, *(voyage.leg[index] for index in sorted(chosen)), *tail])


def split(voyage: Voyage, index: int, at: Fraction) -> Voyage:
    """Cut a leg in two that cost together what it did."""
    leg = voyage.leg[index]
    if not leg.moves or not 0 < at < 1:
        return voyage
    first, rest = portion(leg, 0, at), portion(leg, at, 1)
    return voyage.edit(leg=[*voyage.leg[:index], first, rest, *voyage.leg[index + 1 :]])


def portion(leg: Leg, start: Fraction | int, end: Fraction | int) -> Leg:
    share = Fraction(end - start)
    changes: dict[str, Any] = {"part": leg.part * share}
    for key in ("distance", "fuel", "hours"):
        if (value := getattr(leg, key)) is not None:
            changes[key] = value.times(share) if isinstance(value, Distance) else value * share
    if leg.trace:
        x, y, x2, y2 = leg.trace.line
        line = [n for t in (start, end) for n in (x + (x2 - x) * t, y + (y2 - y) * t)]
        gave = leg.trace.gave
        if leg.distance and gave.get("distance") == str(leg.distance):
            gave = gave.put("distance", str(changes["distance"]))  # still the map's, not typed
        changes["trace"] = leg.trace.edit(line=line, gave=gave)
    if start:
        changes |= {"continues": True, "astrogation": None, "verse": None}
    return leg.edit(**changes)


def with_new_course(voyage: Voyage, index: int, since: int = 0) -> Voyage:
    """What is left of a movement, from this leg on, gets a navigation roll of its own.

    The legs before `since` are left exactly as they are.
    """
    movement = movement_of(voyage, index)
    shares, scale = shares_of(voyage, movement)
    legs = list(voyage.leg)
    for place, share in zip(movement.legs, shares, strict=True):
        if place >= since:
            legs[place] = legs[place].edit(part=share * scale)
    kept = {key: getattr(movement.head, key) for key in OF_THE_MOVEMENT}
    allowed = movement.head.allow_anyway or legs[index].allow_anyway
    legs[index] = legs[index].edit(continues=False, allow_anyway=allowed, **kept)
    return voyage.edit(leg=legs)
