"""This module rebuilds a voyage's legs as they would be without secret legs and hidden zones."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from shipyard.maps.keep_leg_edits import ground_under, travels, typed_keys
from shipyard.travel.leg import Leg, MapTrace, certain_weather
from shipyard.travel.leg_edits import portion
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO, Distance, exact


def hop_of(leg: Leg) -> int | None:
    """Return the id of the map waypoint that a voyage's leg travels towards, or None if none."""
    if leg.trace and travels(leg):
        return leg.trace.to
    return None


def seen_legs(voyage: Voyage, instead: Sequence[Leg]) -> list[Leg]:
    """Return the legs of a voyage that the players may see.

    Where a secret leg split another in two, the halves are joined again. Played legs stay as they
    were.
    """
    hops = {number: list(legs) for number, legs in groupby(instead, hop_of)}
    hops.pop(None, None)
    ahead: list[Leg] = []
    for leg, at_seam in _without_secret_legs(voyage):
        hop = hops.get(hop_of(leg))
        pieces = _laid_on(leg, hop) if hop else [leg]
        for piece in pieces:
            if ahead and (hop or at_seam) and _are_one(ahead[-1], piece, at_seam):
                piece = _joined(ahead.pop(), piece)
            ahead.append(piece)
    for number, hop in hops.items():
        places = [index for index, leg in enumerate(ahead) if hop_of(leg) == number]
        # Parts are rounded one by one, so a hidden cut could otherwise show in a last digit.
        if len(places) == len(hop) and math.isclose(_km(ahead[n] for n in places), _km(hop)):
            for index, seen in zip(places, hop, strict=True):
                ahead[index] = ahead[index].edit(distance=seen.distance)
    return [*voyage.leg[: voyage.played], *ahead]


def _without_secret_legs(voyage: Voyage) -> Iterator[tuple[Leg, bool]]:
    """Yield the legs of a voyage that are still to be played, leaving out the GM's secret ones.

    A secret leg across ground that the players know they will cross is kept, but made to look
    ordinary. Each leg comes with a flag that is true if it, or the leg just before it, was secret.
    """
    known = {hop_of(leg) for leg in voyage.leg if not leg.secret} - {None}
    lost_head: Leg | None = None  # a secret first part, whose navigation the rest inherits
    at_seam = False
    for leg in voyage.leg[voyage.played :]:
        if leg.secret and leg.trace and hop_of(leg) in known:
            # The players know that this ground is crossed, though not what waits there.
            gave = leg.trace.gave
            leg = leg.edit(name=gave.get("name", ""), terrain=gave.get("terrain", ""), fuel=None)
            yield (
                leg.edit(weather=certain_weather(gave.get("weather", "")), hours=None, money=0),
                True,
            )
        elif leg.secret:
            if leg.moves and not leg.continues:
                lost_head = leg
        else:
            if lost_head and leg.moves:
                if leg.continues:
                    leg = leg.setting_out_as(lost_head).edit(continues=False)
                lost_head = None
            yield leg, at_seam
        at_seam = leg.secret


def _km(legs: Iterable[Leg]) -> Fraction:
    return sum((leg.distance.km for leg in legs if leg.distance), ZERO)


def _laid_on(leg: Leg, hop: Sequence[Leg]) -> Iterator[Leg]:
    """Yield a voyage's leg as the players see it, split where their map shows the terrain changing.

    `hop` holds the legs that their map gives between the same two waypoints. A part whose real
    terrain is secret takes the name, terrain and weather on their map, and loses the fuel, time and
    money that the GM typed.
    """
    traces = [each.trace for each in hop if each.trace]
    first, last = traces[0].line[:2], traces[-1].line[2:]

    def along(trace: MapTrace) -> list[Fraction]:
        whole = math.dist(first, last) or 1
        return [
            exact(round(math.dist(first, end) / whole, 4))
            for end in (trace.line[:2], trace.line[2:])
        ]

    assert leg.trace
    start, end = along(leg.trace)
    for seen, trace in zip(hop, traces, strict=True):
        low, high = along(trace)
        # The hop may have moved since the leg was stored, and then its ends take up the slack.
        low = start if seen is hop[0] else max(start, low)
        high = end if seen is hop[-1] else min(end, high)
        if low < high:
            piece = portion(leg, (low - start) / (end - start), (high - start) / (end - start))
        elif start == end and seen is hop[0]:
            piece = leg
        else:
            continue
        if ground_under(leg) != ground_under(seen) and piece.trace:
            relaid = piece.trace.edit(zone=trace.zone, gave=trace.gave)
            piece = piece.edit(name=seen.name, terrain=seen.terrain, weather=seen.weather)
            piece = piece.edit(fuel=None, hours=None, money=0, trace=relaid)
        yield piece


def _are_one(first: Leg, second: Leg, at_seam: bool) -> bool:
    """Say whether the players should see two consecutive legs of a voyage as a single leg.

    A change of course does not keep them apart, since that could give away a secret detour.
    """

    def likeness(leg: Leg) -> tuple[object, ...]:
        place: tuple[object, ...] = (leg.name, leg.terrain, leg.weather)
        if leg.trace:
            place = (hop_of(leg), ground_under(leg))
        return leg.kind, leg.craft, leg.distance and leg.distance.unit, place

    are_parts = hop_of(second) is not None or max(first.part, second.part) < 1
    follows = second.continues or (at_seam and are_parts)
    return second.moves and follows and likeness(first) == likeness(second)


def _joined(first: Leg, second: Leg) -> Leg:
    """Merge two legs of a voyage into one, adding up their distance, fuel, time and money.

    Whatever the GM typed on either leg is kept.
    """

    def total(one: Fraction | None, other: Fraction | None) -> Fraction | None:
        if other is None:
            return one
        return (one or 0) + other

    distance, trace = first.distance, first.trace
    if distance and second.distance:
        distance = Distance(distance.amount + second.distance.amount, distance.unit)
    if trace and second.trace:
        typed = set(typed_keys(second)) - set(typed_keys(first))
        first = first.with_keys(
            {k: v for k, v in second if k in typed & {"name", "terrain", "weather"}}
        )
        trace = trace.edit(line=(*trace.line[:2], *second.trace.line[2:]))
    return first.edit(
        distance=distance,
        trace=trace,
        part=min(ONE, first.part + second.part),
        fuel=total(first.fuel, second.fuel),
        hours=total(first.hours, second.hours),
        money=first.money + second.money,
    )
