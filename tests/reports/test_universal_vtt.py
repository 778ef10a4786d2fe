import math
from collections import Counter
from itertools import pairwise

import pytest

from shipyard.decks.geometry import contains, edges
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import Deck, Door, DoorKind, PlanRoom, RoomUse
from shipyard.decks.walls import walls_of
from shipyard.files.read_ships import open_ship
from shipyard.paths import RESOURCES
from shipyard.reports.universal_vtt import MOST_LIGHTS, vtt_geometry
from shipyard.ships.enums import Harm

SHIPS = sorted((RESOURCES / "examples").rglob("*.ship"))


def xy(point):
    return point["x"], point["y"]


def segments(vtt):
    return [side for line in vtt["line_of_sight"] for side in pairwise(map(xy, line))]


def distance(point, segment):
    (x, y), ((x0, y0), (x1, y1)) = point, segment
    share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / math.dist(*segment) ** 2
    share = min(1, max(0, share))
    return math.dist(point, (x0 + share * (x1 - x0), y0 + share * (y1 - y0)))


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def room(outline, use=RoomUse.CABIN, **details):
    return PlanRoom("", "Room", "cabin", use, outline=outline, **details)


def two_rooms(kind, **details):
    rooms = room(box(1, 1, 4, 4)), room(box(4, 1, 8, 4), **details)
    return Deck(box(1, 1, 8, 4), rooms, (Door((4, 3), (4, 2), kind, (0, 1)),), size=(9, 5))


def test_a_door_is_a_closed_portal_in_a_gap():
    vtt = vtt_geometry(two_rooms(DoorKind.INNER))
    assert vtt["format"] == 0.3
    assert vtt["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 9, "y": 5},
        "pixels_per_grid": 100,
    }
    assert vtt["portals"] == [
        {
            "position": {"x": 4, "y": 2.5},
            "bounds": [{"x": 4, "y": 2}, {"x": 4, "y": 3}],
            "rotation": pytest.approx(math.pi / 2),
            "closed": True,
            "freestanding": False,
        }
    ]
    assert min(distance((4, 2.5), side) for side in segments(vtt)) == 0.5


def test_an_opening_is_a_gap_with_no_portal():
    vtt = vtt_geometry(two_rooms(DoorKind.OPENING))
    assert vtt["portals"] == []
    assert vtt["line_of_sight"] == vtt_geometry(two_rooms(DoorKind.INNER))["line_of_sight"]


def test_a_tank_is_dark_and_a_damaged_room_is_lit_red():
    assert len(vtt_geometry(two_rooms(DoorKind.INNER, enterable=False))["lights"]) == 1
    lights = vtt_geometry(two_rooms(DoorKind.INNER, harm=Harm.DISABLED))["lights"]
    green = {light["position"]["x"]: int(light["color"][4:6], 16) for light in lights}
    assert green[6] < 128 < green[2.5]


def test_a_ring_of_tiny_sides_stays_closed_and_keeps_the_wall_that_meets_it():
    turns = [2 * math.pi * step / 80 for step in range(80)]
    ring = tuple((3 + 2 * math.cos(turn), 3 + 2 * math.sin(turn)) for turn in turns)
    vtt = vtt_geometry(Deck(ring, (room(ring[3:45]),), size=(6, 6)))
    sides = segments(vtt)
    assert min(math.dist(*side) for side in sides) >= 0.3
    meeting = Counter(Counter(end for side in sides for end in side).values())
    assert set(meeting) == {2, 3}
    assert meeting[3] == 2
    assert all(min(distance(point, side) for side in sides) < 0.1 for point in ring)


@pytest.mark.parametrize("path", SHIPS, ids=lambda path: path.stem)
def test_every_example_is_written_as_importers_need(path):
    for deck in deck_plan(open_ship(path)).decks:
        vtt = vtt_geometry(deck)
        sides = segments(vtt)
        assert min(math.dist(*side) for side in sides) >= 0.3
        ends = Counter(end for line in vtt["line_of_sight"] for end in {xy(line[0]), xy(line[-1])})
        assert max(ends.values()) == 1
        sheet = box(0, 0, *deck.size)
        assert all(contains(sheet, end) for side in sides for end in side)
        doors = [door for door in deck.doors if door.kind != DoorKind.OPENING]
        assert len(vtt["portals"]) == len(doors)
        for portal in vtt["portals"][::10]:
            assert min(distance(xy(portal["position"]), side) for side in sides) > 0.2
        for wall in walls_of(deck)[::10]:
            assert min(distance(wall.start, side) for side in sides) < 0.3
        assert len(vtt["lights"]) <= MOST_LIGHTS
        floors = [each.outline for each in deck.rooms if each.enterable]
        assert bool(vtt["lights"]) == bool(floors)
        for light in vtt["lights"]:
            place = xy(light["position"])
            (floor,) = (floor for floor in floors if contains(floor, place))
            assert min(distance(place, side) for side in edges(floor)) > 0
