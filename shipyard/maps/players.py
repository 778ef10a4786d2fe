"""The players' copy of a voyage, which is all that any output for players is given.

Its legs, figures and plot are those of the voyage without its secret legs and hidden zones. What
has been played stays as it happened, but a hidden name is masked there too.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from shipyard.maps.chart import Chart
from shipyard.maps.merging import ground, travels
from shipyard.maps.tracing import hidden_on
from shipyard.travel.edits import portion
from shipyard.travel.leg import Leg, Trace, World, certain
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Hidden, Voyage
from shipyard.units import ONE, ZERO, Distance, exact

UNCHARTED = "an uncharted place"


class PlayersCopy(NamedTuple):
    plan: Plan
    chart: Chart | None


def players_copy(plan: Plan, chart: Chart | None) -> PlayersCopy:
    """Raises ValueError if the voyage's map is missing, and nothing says what that hid."""
    voyage = plan.voyage
    hidden = hidden_on(voyage, chart) if chart else voyage.hidden
    if hidden is None and voyage.map.file:
        raise ValueError(
            f"{voyage.name} has no players' version, because its map "
            f"{PurePath(voyage.map.file).name} cannot be opened and may hide something. "
            "Put the map back, and try again."
        )
    hidden = hidden or Hidden()
    legs = _seen_legs(voyage, hidden.instead)
    shown = [place.name for place in chart.place] if chart else [w.place for w in voyage.waypoint]
    shown += (
        [zone.name for zone in chart.zone] if chart else [g.trace.zone for g in legs if g.trace]
    )
    mask = _masking(hidden.names, shown)
    gone = set(map(_hop_of, voyage.leg)) - set(map(_hop_of, legs))
    seen = voyage.edit(
        name=mask(voyage.name),
        notes="",
        rolls=(),
        hidden=None,
        leg=[_masked(leg, mask) for leg in legs],
        waypoint=[w.edit(place=mask(w.place)) for w in voyage.waypoint if w.id not in gone],
        log=[entry.edit(text=mask(entry.text), planned=(), replanned=()) for entry in voyage.log],
    )
    # The chances of each weather are the GM's too.
    rows = Plan(seen, plan.ship).rows
    seen = seen.edit(leg=[row.step.leg.edit(weather=certain(row.weather)) for row in rows])
    return PlayersCopy(Plan(seen, plan.ship), chart and chart.for_players())


def _hop_of(leg: Leg) -> int | None:
    return leg.trace.to if leg.trace and travels(leg) else None


def _masking(hidden: Sequence[str], others: Sequence[str]) -> Callable[[str], str]:
    """A name is masked as a whole word, and not inside a longer name that the players know."""
    secrets = {name.casefold() for name in hidden}

    def mask(text: str) -> str:
        folded = text.casefold()
        found = [name for name in hidden if name.casefold() in folded]
        if not found:
            return text
        found += [name for name in others if name and name.casefold() in folded]
        names = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
        masked = re.sub(rf"(?i)(?<!\w)(?:{names})(?!\w)", replaced, text)
        return masked[: max(1000, len(text))]

    def replaced(match: re.Match[str]) -> str:
        return UNCHARTED if match[0].casefold() in secrets else match[0]

    return mask


def _masked(leg: Leg, mask: Callable[[str], str]) -> Leg:
    def named(world: World | None) -> World | None:
        return world and world.edit(name=mask(world.name))

    trace = leg.trace and leg.trace.edit(zone=mask(leg.trace.zone), gave={})
    worlds = named(leg.world), named(leg.origin), named(leg.destination)
    leg = leg.edit(world=worlds[0], origin=worlds[1], destination=worlds[2])
    return leg.edit(name=mask(leg.name), notes="", secret=False, trace=trace)


def _seen_legs(voyage: Voyage, instead: Sequence[Leg]) -> list[Leg]:
    """Where a secret cut a leg in two, it is made whole again."""
    played = voyage.played
    begun = voyage.rolls or (voyage.log and voyage.log[-1].mishaps and not voyage.log[-1].done)
    ahead: list[Leg] = []
    lost_head: Leg | None = None
    at_seam = False
    hops = {hop: list(legs) for hop, legs in groupby(instead, _hop_of) if hop is not None}
    for index, leg in enumerate(voyage.leg[played:]):
        if leg.secret and not (index == 0 and begun):
            at_seam = True
            lost_head = leg if leg.moves and not leg.continues else lost_head
            continue
        if lost_head and leg.moves:
            leg = leg.setting_out_as(lost_head).edit(continues=False) if leg.continues else leg
            lost_head = None
        hop = [] if (number := _hop_of(leg)) is None else hops.get(number, [])
        for piece in _laid_on(leg, hop) if hop else [leg]:
            whole = _joined(ahead[-1], piece) if ahead and (hop or at_seam) else None
            if whole:
                ahead.pop()
            ahead.append(whole or piece)
        at_seam = False
    for number, hop in hops.items():
        places = [index for index, leg in enumerate(ahead) if _hop_of(leg) == number]
        # Parts are rounded one by one, so a hidden cut could otherwise show in a last digit.
        if len(places) == len(hop) and math.isclose(_km(ahead[n] for n in places), _km(hop)):
            for index, seen in zip(places, hop, strict=True):
                ahead[index] = ahead[index].edit(distance=seen.distance)
    return [*voyage.leg[:played], *ahead]


def _km(legs: Iterable[Leg]) -> Fraction:
    return sum((leg.distance.km for leg in legs if leg.distance), ZERO)


def _laid_on(leg: Leg, hop: Sequence[Leg]) -> Iterator[Leg]:
    """Cut to fit the ground that the players see, less what was typed for hidden ground."""
    traces = [each.trace for each in hop if each.trace]
    first, last = traces[0].line[:2], traces[-1].line[2:]

    def along(trace: Trace) -> list[Fraction]:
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
        if ground(leg) != ground(seen) and piece.trace:
            relaid = piece.trace.edit(zone=trace.zone, gave=trace.gave)
            piece = piece.edit(name=seen.name, terrain=seen.terrain, weather=seen.weather)
            piece = piece.edit(fuel=None, hours=None, trace=relaid)
        yield piece


def _joined(first: Leg, second: Leg) -> Leg | None:
    """The one leg that these two are parts of, if they are."""

    def likeness(leg: Leg) -> tuple[object, ...]:
        typed = leg.distance and leg.distance.unit, leg.fuel is None, leg.hours is None
        return leg.kind, leg.name, leg.craft, leg.terrain, leg.weather, _hop_of(leg), *typed

    if not (second.continues and second.moves and likeness(first) == likeness(second)):
        return None
    distance, trace = first.distance, first.trace
    if distance and second.distance:
        total = distance.amount + second.distance.amount
        distance = Distance(total, distance.unit)
    if trace and second.trace:
        trace = trace.edit(line=(*trace.line[:2], *second.trace.line[2:]))
    return first.edit(
        distance=distance,
        trace=trace,
        part=min(ONE, first.part + second.part),
        fuel=None if first.fuel is None else first.fuel + (second.fuel or 0),
        hours=None if first.hours is None else first.hours + (second.hours or 0),
    )
