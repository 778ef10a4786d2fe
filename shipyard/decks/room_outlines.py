"""This module turns the boxes on a deck into rooms with outlines, and runs the spine between."""

from collections.abc import Iterator, Sequence

from shipyard.decks.geometry import TINY, Outline
from shipyard.decks.hull_profile import HullProfile
from shipyard.decks.plan import PlanRoom
from shipyard.decks.room_needs import DeckLevel, RoomNeed, corridor
from shipyard.decks.section_run import RoomBox
from shipyard.ships.enums import SECTIONS


def _outline(hull: HullProfile, box: RoomBox) -> Outline:
    _, left, right, top, bottom, _, bevel = box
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


def _past_secret_rooms(
    hull: HullProfile, boxes: Sequence[RoomBox], half: float
) -> Iterator[RoomBox]:
    """Yield the boxes, with no way leading through a secret room. No other room moves.

    One at the end of a deck is simply shut. Any other is parted, to let the spine through.
    """
    entered = [box for box in boxes if box.room.enterable]
    first = min((box.right for box in entered), default=0)
    last = max((box.left for box in entered), default=0)
    for box in boxes:
        if not box.room.is_walked_through:
            yield box
            continue
        is_at_an_end = box.right == first or box.left == last
        is_wide = min(box.bottom, hull.least(box.left, box.right)) >= half + 1
        shut = box.room._replace(is_walked_through=False)
        if not (is_at_an_end or is_wide):
            yield box._replace(room=box.room._replace(is_secret=False, is_the_only_way=True))
        elif not box.room.is_secret:
            yield box
        elif is_at_an_end:
            yield box._replace(room=shut)
        else:
            port, starboard = RoomNeed(shut, 1, DeckLevel.LIVING).split(0.5)
            yield box._replace(room=port.room, bottom=-half, facing=-90)
            yield box._replace(room=starboard.room, top=half, facing=90)


def rooms_in(
    hull: HullProfile, boxes: Sequence[RoomBox], spine: int, cuts: Sequence[float]
) -> list[PlanRoom]:
    """Return a deck's rooms with their outlines, and then its spine, which is parted at `cuts`."""
    boxes = list(_past_secret_rooms(hull, boxes, spine / 2))
    boxes = [*boxes, *_spine(boxes, spine / 2, cuts)]
    return [box.room._replace(outline=_outline(hull, box), facing=box.facing) for box in boxes]
