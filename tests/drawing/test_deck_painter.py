"""The painting of deck plans, judged by the pixels and the words that come out."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.furnishing.pieces import PieceKind
from shipyard.decks.geometry import contains
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import Deck, Door, DoorKind, PlanRoom, Plating, RoomContents, RoomUse
from shipyard.decks.ruled_lines import hex_sides, parallel_lines
from shipyard.drawing.decks import legend
from shipyard.drawing.decks.deck_painter import DeckStyle, drawn_box, paint_deck
from shipyard.drawing.decks.legend import LegendEntry
from shipyard.drawing.decks.symbols.symbol_table import SYMBOLS, symbol
from shipyard.drawing.style import DARK, LIGHT, PAPER, ready_to_paint
from shipyard.files.read_ships import open_ship
from shipyard.players.deck_plans import players_deck_plan
from shipyard.ships.enums import FRONT, Harm
from shipyard.ships.slot_address import Address
from tests.strategies import EXAMPLE_SHIPS, example

ARMOR, HABITAT = Address(FRONT, 1), Address(FRONT, 2)
PLAIN = DeckStyle(grid=DeckGrid.NONE, has_labels=False)


@pytest.fixture(autouse=True)
def fonts(qapp):
    ready_to_paint()


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def two_rooms(door=DoorKind.INNER, armor=0.4, **keys):
    """A cabin and a corridor side by side, with two yards of solid structure beyond them."""
    hull = box(2, 2, 14, 8)
    cabin = PlanRoom("cabin", "Cabin", "cabin", RoomUse.CABIN, slot=HABITAT, facing=180, number=7)
    cabin = cabin._replace(
        **{"outline": box(2, 2, 7, 8), "usual_name": "Cabin", "contents": RoomContents(beds=2)}
        | keys
    )
    corridor = PlanRoom("", "Corridor", "corridor", RoomUse.CORRIDOR, outline=box(7, 2, 12, 8))
    way = Door((7, 4), (7, 5), door, (0, 1))
    if door in (DoorKind.OUTER, DoorKind.CARGO, DoorKind.RING_END):
        way = Door((9, 2), (11, 2), door, (1,))
    plating = Plating(((*hull, hull[0]),), armor, (ARMOR,))
    return Deck(hull, (cabin, corridor), (way,), plating=(plating,), size=(16, 10))


def pixels(deck, style=PLAIN, scale=30, view=None):
    view = view or QRectF(0, 0, *deck.size)
    width, height = round(view.width() * scale), round(view.height() * scale)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(style.colors.base))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-view.topLeft())
        paint_deck(painter, deck, style, scale)
    return np.array(image.constBits()).reshape(height, width, 4)[..., :3].astype(int)


def part(picture, left, top, right, bottom, scale=30):
    left, top, right, bottom = (round(each * scale) for each in (left, top, right, bottom))
    return picture[top:bottom, left:right]


def differ_in_grey(one, other):
    return (abs(one.mean(axis=2) - other.mean(axis=2)) > 30).sum() > 20


def svg(paint):
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        paint(painter)
    return ElementTree.fromstring(bytes(buffer.data().data()))


def words(paint):
    return [each.text for each in svg(paint).iter() if each.tag.endswith("}text")]


def labels(deck, scale, style=None):
    return words(lambda painter: paint_deck(painter, deck, style or DeckStyle(), scale))


@pytest.mark.parametrize("kind", PieceKind)
@pytest.mark.parametrize("size", [(1, 1), (9, 4), (2, 9), (0.3, 0.1)])
def test_each_symbol_draws_something_and_keeps_to_its_floor(kind, size):
    drawn = QRectF()
    for _, path in symbol(SYMBOLS[kind], *size):
        drawn |= path.boundingRect()
    width, depth = size
    assert max(drawn.width() / width, drawn.height() / depth) > 0.7
    assert QRectF(-width * 0.55, -depth * 0.55, width * 1.1, depth * 1.1).contains(drawn)


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_a_deck_is_painted_within_its_drawn_box(path):
    for deck in deck_plan(open_ship(path)).decks[:3]:
        scale, margin = 10 / deck.unit, deck.unit
        view = drawn_box(deck).adjusted(-margin, -margin, margin, margin)
        picture = pixels(deck, DeckStyle(), scale, view)
        assert picture.min() < 60
        picture[8:-8, 8:-8] = 255
        assert picture.min() == 255


@pytest.mark.parametrize("colors", [LIGHT, DARK, PAPER])
def test_walls_stand_out_from_the_floor(colors):
    picture = pixels(two_rooms(), PLAIN._replace(colors=colors))
    wall, floor = part(picture, 6.98, 6, 7.02, 7), part(picture, 9, 6, 10, 7)
    assert abs(wall.mean() - floor.mean()) > 150


def test_every_kind_of_door_looks_different_even_in_grey():
    pictures = [pixels(two_rooms(kind)) for kind in DoorKind]
    assert all(differ_in_grey(*pair) for pair in combinations(pictures, 2))


def test_without_doors_a_doorway_is_an_open_gap():
    picture = pixels(two_rooms(), PLAIN._replace(has_doors=False))
    assert part(picture, 6.9, 4.2, 7.1, 4.8).min() > 170


def test_damage_secrets_and_sealed_rooms_look_different_even_in_grey():
    states = [{}, {"is_secret": True}, {"enterable": False}, *({"harm": harm} for harm in Harm)]
    pictures = [pixels(two_rooms(**keys)) for keys in states]
    assert all(differ_in_grey(*pair) for pair in combinations(pictures, 2))


def test_thicker_armor_reaches_further_out():
    thin, thick = (part(pixels(two_rooms(armor=each)), 9, 1.2, 10, 1.5) for each in (0.1, 0.9))
    assert thin.min() == 255 and thick.max() < 200


def test_a_lit_slot_changes_only_its_own_armor_or_rooms():
    deck, armor, floor = two_rooms(), (9, 1.6, 10, 1.9), (5.5, 4.2, 6.2, 4.8)
    plain = pixels(deck)
    for slot, changed, same in ((ARMOR, armor, floor), (HABITAT, floor, armor)):
        lit = pixels(deck, PLAIN._replace(lit_slots=frozenset([slot])))
        assert (part(lit, *changed) != part(plain, *changed)).any()
        assert (part(lit, *same) == part(plain, *same)).all()
    assert differ_in_grey(lit, pixels(deck, PLAIN._replace(chosen_rooms=frozenset(["cabin"]))))


@pytest.mark.parametrize("grid", [DeckGrid.SQUARES, DeckGrid.HEXES])
def test_the_grid_is_only_on_floor_and_is_dropped_when_too_fine(grid):
    deck, style = two_rooms(enterable=False), PLAIN._replace(grid=grid)
    ruled = pixels(deck, style) != pixels(deck)
    assert part(ruled, 8, 3, 11, 7).any()
    assert not part(ruled, 0, 0, 6.9, 10).any() and not part(ruled, 12.1, 0, 16, 10).any()
    assert (pixels(deck, style, 3) == pixels(deck, PLAIN, 3)).all()


def test_ruled_lines_lie_on_whole_steps_and_skip_a_hole():
    lines = parallel_lines([box(0.5, 0.5, 9, 2.5), box(3, 0.7, 5, 1.5)], 0, 1)
    assert np.allclose(sorted(lines), [((0.5, 1), (3, 1)), ((0.5, 2), (9, 2)), ((5, 1), (9, 1))])


def test_hexes_are_a_yard_from_centre_to_centre():
    outline = box(0, 0, 8, 8)
    sides = hex_sides([outline], (4.5, 4))
    middles = [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in sides]
    assert all(contains(box(-0.01, -0.01, 8.01, 8.01), end) for side in sides for end in side)
    for centre in ((4.5, 4), (5.5, 4), (4, 4 + math.sqrt(3) / 2)):
        distances = Counter(round(math.dist(centre, middle), 3) for middle in middles)
        assert min(distances) == 0.5 and distances[0.5] == 6


def test_labels_say_more_as_the_plan_is_enlarged():
    deck = two_rooms(name="<b>Brig</b>", occupant="Vale")
    assert labels(deck, 6) == ["7"]
    assert labels(deck, 40) == ["7", "<b>Brig</b>", "Vale"]
    assert labels(deck, 40, PLAIN) == []


def test_a_note_is_marked_and_never_printed():
    noted, style = two_rooms(note="A spy"), DeckStyle()
    assert labels(noted, 40) == labels(two_rooms(), 40)
    assert differ_in_grey(pixels(noted, style, 60), pixels(two_rooms(), style, 60))


@pytest.mark.parametrize(
    "name", ["merchant-armed", "dray-tug", "shrike-fighter", "bastion-cruiser"]
)
def test_every_room_has_its_number_at_an_inch_a_yard(name):
    for deck in deck_plan(example(name)).decks:
        assert {str(room.number) for room in deck.rooms if room.number} <= set(labels(deck, 96))


def test_a_block_says_what_it_holds():
    assert "600 cabins" in labels(two_rooms(is_block=True, holds="600 cabins"), 30)


def test_a_tile_is_the_same_as_that_part_of_the_whole():
    deck = deck_plan(example("merchant-armed")).decks[0]
    whole = pixels(deck, DeckStyle(), 20)
    for left in range(0, deck.size[0] - 9, 9):
        tile = pixels(deck, DeckStyle(), 20, QRectF(left, 3, 9, 6))
        # Qt clips a fine line before it shades it, which can move a few pixels.
        assert (abs(tile - part(whole, left, 3, left + 9, 9, 20)) > 90).mean() < 0.002


def test_what_is_outside_the_clip_is_not_painted():
    deck = deck_plan(example("reliquary")).decks[0]

    def elements(clip):
        def paint(painter):
            painter.setClipRect(clip)
            paint_deck(painter, deck, DeckStyle(), 30)

        return len(list(svg(paint).iter()))

    assert elements(QRectF(5, 5, 7, 10)) < elements(drawn_box(deck)) / 4


def test_the_legend_lists_only_what_the_decks_use():
    deck = two_rooms(DoorKind.PRESSURE, harm=Harm.DISABLED)
    assert words(lambda painter: legend.paint_legend(painter, [deck], PAPER, 600)) == [
        "Pressure door",
        "Disabled",
    ]
    assert legend.legend_height([deck], 100) == 2 * legend.legend_height([deck], 600)
    assert legend.legend_height([replace(two_rooms(), doors=())], 600) == 0


def test_the_players_legend_has_no_word_of_secrets_or_notes():
    rooms = {"front 4: cargo hold": {"secret": True}, "front 2: cabin 1": {"note": "A spy"}}
    design = example("merchant").edit(decks={"rooms": rooms})
    own, theirs = deck_plan(design).decks, players_deck_plan(design).decks
    hidden = {LegendEntry.SECRET_DOOR, LegendEntry.SECRET_ROOM, LegendEntry.NOTE}
    assert hidden <= set(words(lambda painter: legend.paint_legend(painter, own, DARK, 600)))
    assert not hidden & set(legend.legend_entries(theirs))


@pytest.mark.parametrize(
    ("scale", "text", "width"),
    [(30, "5 yards", 150), (400, "1 yard", 400), (0.1, "1,000 yards", 100)],
)
def test_the_scale_bar_is_a_round_number_of_yards(scale, text, width):
    widths = []
    said = words(lambda painter: widths.append(legend.paint_scale_bar(painter, PAPER, scale)))
    assert (said, widths) == ([text], [pytest.approx(width)])
