"""This module lays out decks that run along the hull, and finds the hull that they need.

Rooms are set in a hull of the picture's shape, which grows until all of them fit.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.decks.along_spine import fill_section, lay_section
from shipyard.decks.doors import doors_for
from shipyard.decks.geometry import TINY, extent
from shipyard.decks.hull_profile import FORMS, HullProfile
from shipyard.decks.outside_parts import nozzle, plating, struts, wings
from shipyard.decks.plan import Deck, OutsidePart, RoomUse
from shipyard.decks.room_needs import CABIN_DEPTH, RoomNeed
from shipyard.decks.room_outlines import rooms_in
from shipyard.decks.section_run import (
    DeckItem,
    HullTooSmallError,
    RoomBox,
    SectionBrief,
    is_entered,
)
from shipyard.decks.share_among_decks import LARGE, DeckQueues, deck_taken
from shipyard.ships.appearance import HullFamily
from shipyard.ships.enums import FRONT, REAR, SECTIONS, HullSection
from shipyard.ships.statistics import Stats

SHORTEST, LONGEST = 0.5, 1.95  # times the hull table's length
MOST_ELONGATION = 1.3  # times its family's shape, before a hull is made wider
MOST_WIDENING = 1.4  # times the beam that its floor suggests, before it is made longer again
LEAST_STRETCH, MOST_STRETCH = 0.7, 4.0
PASSAGES = 1.25  # a deck's floor, as a multiple of its rooms'
LEAST_STRETCH_IF_TALL = 0.5  # for rooms so large that they would be more than a deck tall
NECKS = {1: 3, 2: 5}  # their length, by the spine's width


class HullBrief(NamedTuple):
    """This is what is known of a hull before its rooms are set in it."""

    family: HullFamily
    usual_length: float
    spine: int


def _floors(items: Sequence[DeckItem]) -> tuple[float, float]:
    """Return about how much deck some rooms take, and how much of that can stretch."""
    needs = [item for item in items if isinstance(item, RoomNeed)]
    return sum(map(deck_taken, needs)), sum(need.area for need in needs if need.stretches)


def _least_stretch(queues: Sequence[DeckQueues], deck: int, section: HullSection) -> float:
    """Return how far a deck's holds and tanks may shrink, where it has more than its share."""
    mean = sum(_floors(each[section])[0] for each in queues) / len(queues)
    floor, stretchable = _floors(queues[deck][section])
    least = LEAST_STRETCH_IF_TALL if stretchable > 2 * LARGE else LEAST_STRETCH
    return max(least, min(1, 1 - (floor - mean) / max(1, stretchable)))


class _DeckSection(NamedTuple):
    """This is one section of one deck, ready to be tried in any hull."""

    brief: SectionBrief
    least_stretch: float


def _deck_sections(queues: Sequence[DeckQueues], spine: int) -> Iterator[list[_DeckSection]]:
    """Yield each hull section's share of every deck, from nose to tail."""
    entered = [[any(map(is_entered, deck[section])) for section in SECTIONS] for deck in queues]
    for index, section in enumerate(SECTIONS):
        shares = []
        for number, deck in enumerate(queues):
            brief = SectionBrief(
                HullProfile(()),
                spine,
                section,
                deck[section],
                is_cargo_deck=number == len(queues) - 1,
                is_entered_ahead=any(entered[number][:index]),
                is_entered_astern=any(entered[number][index + 1 :]),
            )
            shares.append(_DeckSection(brief, _least_stretch(queues, number, section)))
        yield shares


class _Fitting(NamedTuple):
    """This is a hull that all the rooms fit, and the xs between which each section lies."""

    hull: HullProfile
    spans: list[tuple[int, int]]
    needed: int  # of its length


def _fitted(
    hull: HullProfile, sections: Sequence[Sequence[_DeckSection]], neck: int
) -> _Fitting | None:
    spans = []
    start = 0
    for shares in sections:
        if start >= hull.length:
            return None
        try:
            runs = [lay_section(brief._replace(hull=hull), start, least) for brief, least in shares]
        except HullTooSmallError:
            return None
        end = max(start + 1, *(math.ceil(run.x - TINY) for run in runs))
        spans.append((start, hull.length if shares is sections[-1] else end))
        start = end + neck
    return _Fitting(hull, spans, end)


def _half_beams(brief: HullBrief, queues: Sequence[DeckQueues]) -> Iterator[float]:
    """Yield ever larger half-beams, from the one that the rooms' floor suggests.

    Each puts the hull's side on a line of the grid, or in a small craft midway between two.
    """
    form = FORMS[brief.family]
    items = [item for deck in queues for items in deck.values() for item in items]
    floor = _floors(items)[0] * PASSAGES / len(queues)
    half_beam = max(1.5, math.sqrt(floor / form.fullness / form.slenderness) / 2 * 0.9)
    if any(isinstance(item, RoomNeed) and item.modules for item in items):
        half_beam = max(half_beam, brief.spine / 2 + CABIN_DEPTH)
    while True:
        step = 1 if half_beam >= 4 else 0.5
        half_beam = brief.spine / 2 + round((half_beam - brief.spine / 2) / step) * step
        yield half_beam
        half_beam += max(step, half_beam / 16)


def _hulls_to_try(
    brief: HullBrief, queues: Sequence[DeckQueues], neck: int
) -> Iterator[tuple[float, int]]:
    """Yield half-beams, each with the most length that it may have, from the most shapely.

    A small ship of many rooms needs length more than beam, so its family's shape then gives way.
    """
    slenderness = FORMS[brief.family].slenderness
    elongation = 1.04 if slenderness < 1 else MOST_ELONGATION
    longest = brief.usual_length * LONGEST
    beams = _half_beams(brief, queues)
    likely = [next(beams)]
    while likely[-1] < likely[0] * MOST_WIDENING:
        likely.append(next(beams))
    for half_beam in likely:
        yield (
            half_beam,
            math.floor(min(slenderness * half_beam * 2 * elongation + 2 * neck, longest)),
        )
    for half_beam in likely[len(likely) // 2 :]:
        yield half_beam, math.floor(longest)
    for half_beam in beams:
        if half_beam > longest * 0.4:  # only a house rule can make a hull this full
            longest *= 1.1
        yield half_beam, math.floor(longest)


def _smallest_fitting(
    brief: HullBrief,
    queues: Sequence[DeckQueues],
    sections: Sequence[Sequence[_DeckSection]],
    neck: int,
) -> _Fitting:
    """Find the first hull that will do, and then make it as short as it can be."""
    form = FORMS[brief.family]
    shortest = max(6, math.ceil(brief.usual_length * SHORTEST))
    hulls = _hulls_to_try(brief, queues, neck)
    best = None
    while best is None:
        half_beam, length = next(hulls)
        best = _fitted(HullProfile.of(form, max(shortest, length), half_beam), sections, neck)
    stubbiest = math.floor(max(1.2, form.slenderness) * half_beam * 2 / MOST_ELONGATION)
    # A shorter hull widens sooner, but that saves little of what the rooms needed.
    too_short = max(shortest, min(length, stubbiest), math.floor(best.needed * 0.92)) - 1
    while best.hull.length - too_short > max(1, too_short / 25):
        length = max(too_short + 1, min(best.needed, (best.hull.length + too_short) // 2))
        if tried := _fitted(HullProfile.of(form, length, half_beam), sections, neck):
            best = tried
        else:
            too_short = length
    return best


def _stretched(share: _DeckSection, hull: HullProfile, start: int, end: int) -> list[RoomBox]:
    """Return a deck's rooms in one section, stretched until they fill it."""
    brief = share.brief._replace(hull=hull)
    low = share.least_stretch
    best = lay_section(brief, start, low)
    _, stretchable = _floors(brief.items)
    spare_floor = (end - best.x + 1) * 2 * max(hull.widths)
    high = min(MOST_STRETCH, low + 1.3 * spare_floor / stretchable) if stretchable else low
    while best.x < end - 0.5 and high / low > 1.06:
        middle = math.sqrt(low * high)
        try:
            tried = lay_section(brief, start, middle)
        except HullTooSmallError:
            tried = None
        if tried and tried.x <= end:
            best, low = tried, middle
        else:
            high = middle
    fill_section(best, end)
    return _in_order_asked(best.boxes, brief.items)


def _in_order_asked(boxes: Sequence[RoomBox], items: Sequence[DeckItem]) -> list[RoomBox]:
    """Sort boxes as their rooms were queued, so that the key's order does not depend on the hull.

    A corridor or the like stays behind the room that it was set after.
    """
    asked = {item.room.key: n for n, item in enumerate(items) if isinstance(item, RoomNeed)}
    ranked = []
    rank = -1
    for box in boxes:
        rank = asked.get(box.room.key, rank)
        ranked.append((rank, box))
    return [box for _, box in sorted(ranked, key=lambda each: each[0])]


def lengthwise_decks(stats: Stats, brief: HullBrief, queues: Sequence[DeckQueues]) -> list[Deck]:
    """Lay out all the decks of one stage, with the middle line at y = 0."""
    has_necks = FORMS[brief.family].has_necks and brief.usual_length >= 30
    sections = list(_deck_sections(queues, brief.spine))
    fitting = _smallest_fitting(brief, queues, sections, NECKS[brief.spine] if has_necks else 0)
    hull = fitting.hull
    necks = [(end, start) for (_, end), (start, _) in pairwise(fitting.spans)]
    braces: list[OutsidePart] = []
    for start, end in necks if has_necks else ():
        braces += struts(hull, start, end)
        hull = hull.pinched(start, end, max(brief.spine / 2 + 0.5, hull.widths[start] * 0.3))
    cuts = [end for _, end in necks]
    armor = []
    for section, (left, right) in zip(SECTIONS, pairwise([0, *cuts, hull.length]), strict=True):
        port, starboard = hull.side(left, right, -1), hull.side(left, right, 1)
        lines = {FRONT: [port[::-1] + starboard], REAR: [port + starboard[::-1]]}
        armor.append(plating(stats, section, lines.get(section, [port, starboard])))
    decks = []
    for number in range(len(queues)):
        boxes = []
        for shares, span in zip(sections, fitting.spans, strict=True):
            boxes += _stretched(shares[number], fitting.hull, *span)
        rooms = rooms_in(hull, boxes, brief.spine, cuts)
        outside = list(braces)
        if number == len(queues) - 1:
            outside += wings(hull, brief.family)
        for room in rooms:
            is_main_engine = room.use == RoomUse.ENGINE and room.section == REAR
            if is_main_engine and extent(room.outline)[2] == hull.length:
                outside.append(nozzle(hull, room))
        decks.append(
            Deck(
                hull.outline,
                tuple(rooms),
                doors_for(hull.outline, rooms, brief.spine),
                plating=tuple(armor),
                outside=tuple(outside),
                bulkheads=tuple(cuts),
            )
        )
    return decks
