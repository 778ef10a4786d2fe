import math

import pytest

from shipyard.decks.geometry import contains
from shipyard.reports.deck_tiles import Tile, tiling_of


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


@pytest.mark.parametrize(
    ("hull", "count", "width"),
    [(box(3, 2, 31, 7), 3, 10), (box(3, 2, 22, 10), 3, 7), (box(2.5, 2, 11, 4), 1, 10)],
)
def test_tiles_are_turned_and_moved_to_be_as_few_as_possible(hull, count, width):
    tiling = tiling_of(hull)
    assert (len(tiling.tiles), tiling.width) == (count, width)


def test_no_cut_runs_along_the_outer_wall_and_loses_it():
    tiling = tiling_of(box(2, 2, 62, 11))
    _, last_top = tiling.corner_of(tiling.tiles[-1])
    assert tiling.corner_of(tiling.tiles[0])[1] < 2 and last_top + tiling.height > 11


def test_a_round_deck_is_covered_and_its_empty_corners_are_skipped():
    turns = [math.tau * step / 48 for step in range(48)]
    hull = tuple((30 + 26 * math.cos(turn), 30.5 + 26 * math.sin(turn)) for turn in turns)
    tiling = tiling_of(hull)
    quarters = [(x / 4 + 0.01, y / 4 + 0.01) for x in range(240) for y in range(240)]
    needed = {
        Tile(int((x - tiling.left) // tiling.width), int((y - tiling.top) // tiling.height))
        for x, y in quarters
        if contains(hull, (x, y))
    }
    assert needed == set(tiling.tiles)
    assert Tile(0, 0) not in needed


def test_a_tile_is_labelled_by_its_row_and_column():
    assert [tile.label for tile in (Tile(0, 0), Tile(11, 1), Tile(2, 27))] == ["A1", "B12", "BB3"]
