"""Outlines, walls and doors, on decks small enough to work out by hand."""

import math

import pytest

from shipyard.decks.doors import doors_for
from shipyard.decks.geometry import contains, floor_area, only_corners
from shipyard.decks.plan import Deck, DoorKind, PlanRoom, RoomUse
from shipyard.decks.walls import WallKind, walls_of


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def room(use, outline):
    return PlanRoom("", "", "", use, outline=outline, facing=90)


HULL = tuple((x, -0.5) for x in range(7)) + tuple((x, 4.5) for x in range(6, -1, -1))
ROOMS = (
    room(RoomUse.CORRIDOR, box(0, -0.5, 6, 0.5)),
    room(RoomUse.CABIN, box(0, 0.5, 3, 4.5)),
    room(RoomUse.AIRLOCK, box(3, 0.5, 6, 4.5)),
)


def test_an_outline_is_measured_by_its_corners():
    outline = only_corners([(0, 0), (2, 0), (4, 0), (4, 0), (4, 3)])
    assert outline == ((0, 0), (4, 0), (4, 3))
    assert floor_area(outline) == 6
    assert contains(outline, (3, 1))
    assert not contains(outline, (1, 2))


def test_each_room_opens_on_the_corridor_and_the_airlock_on_space():
    assert [door[:3] for door in doors_for(HULL, ROOMS, 1)] == [
        ((1, 0.5), (2, 0.5), DoorKind.INNER),
        ((4, 0.5), (5, 0.5), DoorKind.PRESSURE),
        ((5, 4.5), (4, 4.5), DoorKind.OUTER),
    ]


def test_a_shared_wall_is_there_once_with_a_gap_for_each_door():
    walls = walls_of(Deck(HULL, ROOMS, doors_for(HULL, ROOMS, 1)))
    length = dict.fromkeys(WallKind, 0)
    for wall in walls:
        length[wall.kind] += math.dist(wall.start, wall.end)
    assert length[WallKind.HULL] == pytest.approx(22 - 1)
    assert length[WallKind.INNER] == pytest.approx(6 + 4 - 2)
