"""This module lays out decks that run along the hull, and finds the hull that they need.

Rooms are set in a hull of the picture's shape, which grows until all of them fit.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.decks.along_spine import (
    HullTooSmallError,
    RoomBox,
    SectionRun,
    SpineDeck,
    is_entered,
)
from shipyard.decks.doors import doors_for
from shipyard.decks.geometry import TINY, Outline
from shipyard.decks.hull_profile import FORMS, HullForm, HullProfile
from shipyard.decks.outside_parts import nozzle, plating, struts, wings
from shipyard.decks.plan import Deck, OutsidePart, PlanRoom, RoomUse
from shipyard.decks.room_needs import CABIN_DEPTH, RoomNeed, corridor
from shipyard.decks.share_among_decks import DeckQueues
from shipyard.ships.appearance import HullFamily
from shipyard.ships.enums import FRONT, REAR, SECTIONS, HullSection
from shipyard.ships.statistics import Stats

SHORTEST, LONGEST = 0.5, 1.5  # times the hull table's length; past the second, a hull only widens
MOST_STRETCH = 4
NECK = 4


class HullBrief(NamedTuple):
    """This is what is known of a hull before its rooms are set in it."""

    family: HullFamily
    usual_length: float
    spine: int


def _spine_decks(
    hull: HullProfile, spine: int, queues: DeckQueues, is_lowest: bool
) -> Iterator[SpineDeck]:
    entered = [any(map(is_entered, queues[section])) for section in SECTIONS]
    for index in range(len(SECTIONS)):
        yield SpineDeck(hull, spine, is_lowest, any(entered[:index]), any(entered[index + 1 :]))


class _Fitting:
    """This is one try at setting all the decks in one hull. It raises an error if they overflow."""

    def __init__(self, hull: HullProfile, spine: int, queues: Sequence[DeckQueues], neck: int):
        self.hull = hull
        self.queues = queues
        self.decks = [
            dict(zip(SECTIONS, _spine_decks(hull, spine, each, each is queues[-1]), strict=True))
            for each in queues
        ]
        self.spans: dict[HullSection, tuple[int, int]] = {}
        start = 0
        for section in SECTIONS:
            reach = max(self.run(number, section, start).x for number in range(len(queues)))
            end = max(start + 1, math.ceil(reach - TINY))
            if end > hull.length:
                raise HullTooSmallError
            self.spans[section] = start, hull.length if section == REAR else end
            start = end + neck
            if section != REAR and start >= hull.length:
                raise HullTooSmallError

    @property
    def spare(self) -> float:
        """This is how many yards of the hull's length no deck needs."""
        start, end = self.spans[REAR]
        return end - max(self.run(number, REAR, start).x for number in range(len(self.queues)))

    def run(self, deck: int, section: HullSection, start: int, stretch: float = 1) -> SectionRun:
        items = self.queues[deck][section]
        return SectionRun(self.decks[deck][section], section, items, start, stretch)

    def boxes(self, deck: int, section: HullSection) -> list[RoomBox]:
        """Return a deck's rooms in one section, stretched until they fill it."""
        start, end = self.spans[section]
        best = self.run(deck, section, start)
        low, high = 1.0, float(MOST_STRETCH)
        items = self.queues[deck][section]
        can_stretch = any(isinstance(item, RoomNeed) and item.stretches for item in items)
        while can_stretch and best.x < end - 0.5 and high / low > 1.03:
            middle = math.sqrt(low * high)
            try:
                tried = self.run(deck, section, start, middle)
            except HullTooSmallError:
                tried = None
            if tried and tried.x <= end:
                best, low = tried, middle
            else:
                high = middle
        best.reach(end)
        return best.boxes


def _least_half_beam(form: HullForm, spine: int, queues: Sequence[DeckQueues]) -> float:
    items = [item for deck in queues for section in SECTIONS for item in deck[section]]
    if any(isinstance(item, RoomNeed) and item.modules for item in items):
        return spine / 2 + CABIN_DEPTH
    return 1.5 if any(map(is_entered, items)) else 1


def _smallest_fitting(brief: HullBrief, queues: Sequence[DeckQueues], neck: int) -> _Fitting:
    form = FORMS[brief.family]
    needs = (item for deck in queues for items in deck.values() for item in items)
    floor = sum(need.area for need in needs if isinstance(need, RoomNeed)) / len(queues)
    least = _least_half_beam(form, brief.spine, queues)
    shortest = math.ceil(brief.usual_length * SHORTEST)
    longest = max(shortest, math.floor(brief.usual_length * LONGEST))
    size = max(2, math.sqrt(floor * form.slenderness) * 0.8)  # its length, were it not held in
    while True:
        length = max(shortest, 6, round(min(size, max(longest, size / 3))))
        half_beam = max(least, size / form.slenderness / 2)
        step = 1 if half_beam > 4 else 0.5  # so that the hull lies along the grid
        half_beam = brief.spine / 2 + round((half_beam - brief.spine / 2) / step) * step
        try:
            return _Fitting(HullProfile.of(form, length, half_beam), brief.spine, queues, neck)
        except HullTooSmallError:
            size += max(0.5, size / 60)


def _outline(hull: HullProfile, box: RoomBox) -> Outline:
    _, left, right, top, bottom, bevel = box
    if not bevel:
        return hull.cut(left, right, top, bottom)
    upper = (left, top + bevel), (left + bevel, top), (right - bevel, top), (right, top + bevel)
    return upper + tuple((x, -y) for x, y in upper[::-1])


def _spine(boxes: Sequence[RoomBox], half: float, cuts: Sequence[float]) -> Iterator[RoomBox]:
    """Yield the spine wherever no room is on the middle line, from the first room to the last."""
    entered = [box for box in boxes if box.room.enterable]
    if not entered:
        return
    x, end = min(box.left for box in entered), max(box.right for box in entered)
    taken = [
        (box.left, box.right) for box in boxes if box.top < half - TINY and box.bottom > TINY - half
    ]
    for left, right in sorted([*taken, *((cut, cut) for cut in cuts), (end, end)]):
        if x < min(left, end):
            section = SECTIONS[sum(cut <= x for cut in cuts)]
            yield RoomBox(corridor(section), x, min(left, end), -half, half)
        x = max(x, right)


def rooms_in(
    hull: HullProfile, boxes: Sequence[RoomBox], spine: int, cuts: Sequence[float]
) -> list[PlanRoom]:
    """Return a deck's rooms with their outlines, and then its spine, which is parted at `cuts`."""
    boxes = [*boxes, *_spine(boxes, spine / 2, cuts)]
    return [box.room._replace(outline=_outline(hull, box)) for box in boxes]


def lengthwise_decks(stats: Stats, brief: HullBrief, queues: Sequence[DeckQueues]) -> list[Deck]:
    """Lay out all the decks of one stage, with the middle line at y = 0."""
    has_necks = FORMS[brief.family].has_necks and brief.usual_length >= 30
    fitting = _smallest_fitting(brief, queues, NECK if has_necks else 0)
    hull = fitting.hull
    necks = [(end, start) for (_, end), (start, _) in pairwise(fitting.spans.values())]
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
        boxes = [box for section in SECTIONS for box in fitting.boxes(number, section)]
        rooms = rooms_in(hull, boxes, brief.spine, cuts)
        outside = list(braces)
        if number == len(queues) - 1:
            outside += wings(hull, brief.family)
        for box, room in zip(boxes, rooms, strict=False):
            if room.use == RoomUse.ENGINE and box.right == hull.length:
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
