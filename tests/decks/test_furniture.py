"""The furniture of deck plans, over every bundled ship and seeded random ones."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from shipyard.decks.furnishing.furniture import furniture_of
from shipyard.decks.furnishing.label_spots import label_spot
from shipyard.decks.furnishing.pieces import COUNTED, FLAT, Piece, PieceKind
from shipyard.decks.geometry import contains, edges, extent
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import Deck, Door, DoorKind, PlanRoom, RoomContents, RoomUse
from shipyard.files.read_ships import open_ship
from shipyard.players.deck_plans import players_deck_plan
from shipyard.ships.drawn_as import DrawnAs
from tests.decks.random_ships import random_ship, with_random_choices
from tests.strategies import EXAMPLE_SHIPS, example

STANDS_FOR = {
    PieceKind.BED: {"beds": 1},
    PieceKind.DOUBLE_BED: {"beds": 2},
    PieceKind.BUNK: {"beds": 2},
    PieceKind.COT: {"cots": 1},
    PieceKind.POD: {"pods": 1},
    PieceKind.SEAT: {"seats": 1},
    PieceKind.STATION: {"stations": 1},
    PieceKind.CAPTAINS_CHAIR: {"stations": 1},
    PieceKind.TURRET: {"turrets": 1},
    PieceKind.HULL_TURRET: {"turrets": 1},
    PieceKind.FIXED_GUN: {"fixed_mounts": 1},
    PieceKind.CRAFT: {"craft": 1},
}
SLACK = 0.01


def corners(piece):
    """Return a piece's outline, a little shrunk so that touching does not count."""
    dx, dy = math.cos(math.radians(piece.angle)), math.sin(math.radians(piece.angle))
    along, across = piece.depth / 2 - SLACK, piece.width / 2 - SLACK
    shares = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    if piece.is_round:
        shares = [(math.cos(n * math.tau / 16), math.sin(n * math.tau / 16)) for n in range(16)]
    return [
        (piece.x + a * along * dx - b * across * dy, piece.y + a * along * dy + b * across * dx)
        for a, b in shares
    ]


def side_of(start, end, point):
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def sides_cross(one, other):
    return any(
        side_of(a, b, c) * side_of(a, b, d) < 0 and side_of(c, d, a) * side_of(c, d, b) < 0
        for a, b in edges(one)
        for c, d in edges(other)
    )


def overlap(one, other):
    """Two convex outlines overlap unless one lies wholly beyond a side of the other."""
    return not any(
        all(side_of(start, end, point) <= 0 for point in second)
        for first, second in ((one, other), (other, one))
        for start, end in edges(first)
    )


def doorway(door, depth):
    (x0, y0), (x1, y1) = door.start, door.end
    angle = math.degrees(math.atan2(y1 - y0, x1 - x0)) + 90
    width = math.dist(door.start, door.end)
    return corners(Piece(PieceKind.RUG, (x0 + x1) / 2, (y0 + y1) / 2, width, 2 * depth, angle))


def check_counts(room, pieces):
    drawn = sum((Counter(STANDS_FOR.get(piece.kind)) for piece in pieces), Counter())
    wanted = room.contents._replace(cabins=0, craft=sum(c.number for c in room.contents.craft))
    assert drawn == (Counter() if room.is_block else +Counter(wanted._asdict())), room


def check_places(room, pieces, doors):
    for piece in pieces:
        assert piece.width > 0 and piece.depth > 0, (room.name, piece)
        assert contains(room.outline, (piece.x, piece.y)), (room.name, piece)
        assert not sides_cross(room.outline, corners(piece)), (room.name, piece)
    standing = [piece for piece in pieces if piece.kind not in FLAT]
    for one, other in combinations(standing, 2):
        if math.dist(one[1:3], other[1:3]) < max(one[3:5]) + max(other[3:5]):
            assert not overlap(corners(one), corners(other)), (room.name, one, other)
    for door in () if room.is_block else doors:
        clear = doorway(door, 0.25)
        assert not any(overlap(clear, corners(piece)) for piece in standing), (room.name, door)


def check_way_through(room, pieces, doors):
    """Walk from the first door to the others in short steps, keeping clear of every piece."""
    step, elbow = 0.2, 0.2
    left, top, right, bottom = extent(room.outline)
    x, y = np.meshgrid(np.arange(left + 0.07, right, step), np.arange(top + 0.07, bottom, step))
    free = np.zeros(x.shape, bool)
    for (x0, y0), (x1, y1) in edges(room.outline):
        if y0 != y1:
            free ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    for piece in pieces:
        if piece.kind not in FLAT:
            dx, dy = math.cos(math.radians(piece.angle)), math.sin(math.radians(piece.angle))
            along = abs((x - piece.x) * dx + (y - piece.y) * dy)
            across = abs((y - piece.y) * dx - (x - piece.x) * dy)
            if piece.is_round:
                free &= np.hypot(along, across) > piece.width / 2 + elbow
            else:
                free &= (along > piece.depth / 2 + elbow) | (across > piece.width / 2 + elbow)
    middles = [np.mean([door.start, door.end], axis=0) for door in doors]
    first, *others = (free & (np.hypot(x - mx, y - my) < 0.5) for mx, my in middles)
    reached, before = first, -1
    while before != (before := reached.sum()):
        wider = np.pad(reached, 1)
        near = wider[2:, 1:-1] | wider[:-2, 1:-1] | wider[1:-1, 2:] | wider[1:-1, :-2]
        reached = reached | (free & near)
    assert all((reached & each).any() for each in others), room.name


def check_furniture(decks):
    checked = set()
    for deck in decks:
        for index, (room, furnished) in enumerate(zip(deck.rooms, furniture_of(deck), strict=True)):
            check_counts(room, furnished.pieces)
            look = furnished.arrangement, furnished.frame.is_mirrored
            if look not in checked and furnished.pieces:
                checked.add(look)
                doors = [door for door in deck.doors if index in door.rooms]
                check_places(room, furnished.pieces, doors)
                if len(doors) > 1 and not room.is_block:
                    check_way_through(room, furnished.pieces, doors)


def test_the_tests_know_every_piece_that_is_counted():
    assert set(STANDS_FOR) == COUNTED


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_a_bundled_ship_is_furnished_by_the_rules(path):
    check_furniture(deck_plan(open_ship(path)).decks)


@pytest.mark.parametrize("seed", [*range(30), 467])
def test_a_random_ship_is_furnished_by_the_rules(seed):
    check_furniture(deck_plan(random_ship(seed)).decks)


def one_room(use, width, depth, **keys):
    outline = ((0, 0), (width, 0), (width, depth), (0, depth))
    room = PlanRoom("room", "Room", "room", use, outline=outline, facing=-90, number=1, **keys)
    door = Door((width / 2 - 0.5, depth), (width / 2 + 0.5, depth), DoorKind.INNER, (0,))
    return Deck(outline, (room,), (door,) if room.enterable else ())


@pytest.mark.parametrize("use", [use for use in RoomUse if use != RoomUse.CORRIDOR])
@pytest.mark.parametrize("size", [(3, 4), (6, 4), (24, 25)])
def test_every_kind_of_room_has_something_in_it(use, size):
    contents = {RoomUse.CONTROL: RoomContents(stations=3), RoomUse.SEATING: RoomContents(seats=6)}
    deck = one_room(use, *size, contents=contents.get(use, RoomContents()))
    assert furniture_of(deck)[0].pieces
    check_furniture([deck])


@pytest.mark.parametrize("machine", DrawnAs)
@pytest.mark.parametrize("size", [(1, 1), (0.6, 5), (24, 25)])
def test_a_machine_is_scaled_to_its_room(machine, size):
    deck = one_room(RoomUse.MACHINERY, *size, machine=machine, enterable=min(size) > 1)
    covered = sum(piece.width * piece.depth for piece in furniture_of(deck)[0].pieces)
    assert covered > size[0] * size[1] / 4
    check_furniture([deck])


@pytest.mark.parametrize(
    ("use", "contents"),
    [
        (RoomUse.BUNKROOM, RoomContents(beds=101)),
        (RoomUse.CABIN, RoomContents(beds=1)),
        (RoomUse.SEATING, RoomContents(seats=300, cots=7)),
        (RoomUse.CONTROL, RoomContents(stations=61)),
        (RoomUse.PODS, RoomContents(pods=200)),
        (RoomUse.WEAPONS, RoomContents(turrets=30, fixed_mounts=30)),
    ],
)
def test_a_crowded_room_shrinks_its_pieces_and_drops_none(use, contents):
    check_furniture([one_room(use, 3, 4, contents=contents)])


def test_cabins_that_are_alike_share_an_arrangement_and_mirror_each_other():
    mirrored = 0
    for deck in deck_plan(example("reliquary")).decks:
        _, top, _, bottom = extent(deck.hull)
        cabins = {
            tuple(round(side, 3) for side in extent(room.outline)): furnished
            for room, furnished in zip(deck.rooms, furniture_of(deck), strict=True)
            if room.kind == "cabin"
        }
        for (left, upper, right, lower), port in cabins.items():
            across = left, round(top + bottom - lower, 3), right, round(top + bottom - upper, 3)
            if starboard := cabins.get(across):
                mirrored += 1
                assert port.arrangement is starboard.arrangement
                for one, other in zip(port.pieces, starboard.pieces, strict=True):
                    assert (one.x, one.y) == pytest.approx((other.x, top + bottom - other.y))
    assert mirrored


@pytest.mark.parametrize("name", ["merchant", "magpie-prospector", "reliquary"])
def test_a_shafts_ladder_is_in_the_same_spot_on_every_deck(name):
    spots = {}
    for deck in deck_plan(example(name)).decks:
        for room, furnished in zip(deck.rooms, furniture_of(deck), strict=True):
            if room.use == RoomUse.SHAFT:
                (ladder,) = (each for each in furnished.pieces if each.kind == PieceKind.LADDER)
                spot = ladder.x, ladder.y
                assert spot == pytest.approx(spots.setdefault(room.key, spot))
    assert spots


@pytest.mark.parametrize("seed", range(20, 26))
def test_the_players_see_the_gms_furniture_and_no_gap_at_a_secret_door(seed):
    design = with_random_choices(random_ship(seed), seed)
    for own, theirs in zip(deck_plan(design).decks, players_deck_plan(design).decks, strict=True):
        shown = [index for index, room in enumerate(own.rooms) if not room.is_secret]
        for index, seen in zip(shown, furniture_of(theirs), strict=True):
            secret_doors = [
                doorway(door, 1)
                for door in own.doors
                if index in door.rooms and any(own.rooms[n].is_secret for n in door.rooms)
            ]
            pieces = furniture_of(own)[index].pieces
            assert set(pieces) <= set(seen.pieces)
            for piece in set(seen.pieces) - set(pieces):
                assert any(overlap(door, corners(piece)) for door in secret_doors)


@pytest.mark.parametrize("name", ["merchant-armed", "dray-tug"])
def test_a_label_lies_inside_its_room_and_clear_of_the_furniture(name):
    found = 0
    for deck in deck_plan(example(name)).decks:
        for room, furnished in zip(deck.rooms, furniture_of(deck), strict=True):
            if spot := label_spot(furnished, 0.9, 0.5):
                found += 1
                label = Piece(PieceKind.DISPLAY, *spot, 0.9, 0.5, 90)
                check_places(room, [*furnished.pieces, label], [])
    assert found > 20
