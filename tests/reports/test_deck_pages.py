"""These tests print deck plans, and check that the players' files keep the GM's secrets."""

import io
import json
import math
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage, QPainter

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.lay_out import OUR_OWN, deck_plan
from shipyard.decks.plan import DoorKind
from shipyard.errors import RefusedError
from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.reports.deck_arrangement import DeckCell, largest_arrangement
from shipyard.reports.deck_key import key_of
from shipyard.reports.deck_tiles import tiling_of
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.format_lookup import format_for
from shipyard.reports.exports.to_file import exporting
from shipyard.reports.paper import miniatures_pages
from shipyard.reports.paper.book_binding import MARGIN, TOP, numbered, pdf_of, text_size
from shipyard.reports.paper.deck_plans_page import deck_plan_pages
from shipyard.reports.paper.page_layout import height_of
from shipyard.reports.report_model import Paper
from tests.deck_ships import DRONE, SECRET_HOLD, SECRETS, SMUGGLER, deck_with
from tests.strategies import example

pytestmark = pytest.mark.usefixtures("qapp")


def exported(suffix, *ships, **options):
    return finish(exporting(ships, suffix, ExportOptions(**options)))


def page_texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def unspaced(text):
    return re.sub(r"\s", "", text)


def assert_inside_the_margins(book):
    for page in book.pages:
        assert height_of(page.strips) <= text_size(page.paper, page.is_turned).height() + 0.01
        width, height = page.size.toSize().toTuple()
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill("white")
        blank = image.copy()
        with QPainter(image) as painter:
            page.paint(painter)
        side = MARGIN - 4
        for edge in ((0, 0, width, TOP - 4), (0, 0, side, height), (width - side, 0, side, height)):
            assert image.copy(*edge) == blank.copy(*edge)


def printed(plan, paper=Paper.LETTER):
    book = numbered("", [finish(deck_plan_pages(plan, paper, DeckGrid.SQUARES))], paper)
    assert_inside_the_margins(book)
    return page_texts(finish(pdf_of(book)))


def test_decks_share_rows_when_that_makes_them_larger():
    arrangement = largest_arrangement([DeckCell(20, 20, 50, 10)] * 6, 616, 430)
    assert arrangement.scale == pytest.approx(10, abs=0.01)
    assert [len({round(deck.top) for deck in page}) for page in arrangement.pages] == [2]


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.ship")), ids=lambda path: path.stem)
def test_every_example_has_its_decks_and_its_whole_key_on_one_page(path, paper):
    plan = deck_plan(open_ship(path))
    (text,) = map(unspaced, printed(plan, paper))
    wanted = [OUR_OWN, "yard", *(deck.name for deck in plan.decks)]
    wanted += [entry.numbers + entry.name for entry in key_of(plan.decks)]
    assert [each for each in wanted if unspaced(each) not in text] == []


def test_a_long_note_sends_the_key_to_pages_of_its_own_and_is_printed_whole():
    note = " ".join(f"word{number}" for number in range(2000))
    plan = deck_plan(SMUGGLER.edit(decks={"rooms": {SECRET_HOLD: {"note": note}}}))
    first, *others = printed(plan)
    assert all(deck.name in first for deck in plan.decks) and "word" not in first
    assert re.findall(r"word\d+", " ".join(others)) == note.split()


def test_many_decks_and_a_long_name_run_on_to_more_pages():
    plan = deck_plan(SMUGGLER)
    decks = tuple(replace(plan.decks[0], name=f"Level {number}:") for number in range(30))
    texts = printed(replace(plan, name="Long\n" * 200, decks=decks))
    assert 2 < len(texts) < 16
    assert re.findall(r"Level \d+:", " ".join(texts)) == [deck.name for deck in decks]


def test_the_plans_follow_each_stat_block_of_a_ship_that_has_any():
    assert [OUR_OWN in text for text in page_texts(exported(".pdf", SMUGGLER))] == [False]
    texts = page_texts(exported(".pdf", SMUGGLER, with_decks=True))
    assert [OUR_OWN in text for text in texts] == [False, True]
    book = page_texts(exported(".pdf", DRONE, SMUGGLER, example("dray-tug"), with_decks=True))
    plans = [text.split()[0] for text in book if OUR_OWN in text]
    assert plans == ["Merchant", "Dray"]


def test_painting_a_page_of_decks_pauses_after_each_deck():
    plan = deck_plan(SMUGGLER)
    (page,) = numbered("", [finish(deck_plan_pages(plan, Paper.A4, DeckGrid.NONE))], Paper.A4).pages
    image = QImage(page.size.toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        assert len(list(page.painting(painter))) >= len(plan.decks) > 1


def test_a_key_tells_of_damage():
    damaged = SMUGGLER.edit(damage={"systems": {"rear core": "destroyed"}})
    assert "destroyed" in page_texts(exported(".pdf", damaged, all_decks=True))[0]
    assert "destroyed" not in page_texts(exported(".pdf", SMUGGLER, all_decks=True))[0]


def lines_drawn(page):
    """Return the ends of each line on a PDF's page, in inches."""
    lines, pen = [], [None]

    def visit(operator, values, matrix, _):
        if operator in (b"m", b"l"):
            (x, y), (a, b, c, d, e, f) = values, matrix
            point = (a * x + c * y + e) / 72, (b * x + d * y + f) / 72
            if operator == b"l":
                lines.append((pen[0], point))
            pen[0] = point

    page.extract_text(visitor_operand_before=visit)
    return lines


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("name", ["merchant", "dray-tug"])
def test_the_marks_on_a_tile_are_an_inch_apart(name, paper):
    tiling = tiling_of(deck_plan(example(name)).decks[0].hull)
    pdf = exported(".pdf", example(name), deck=1, paper=paper)
    first, *tiles = page_texts(pdf)
    assert [text.split()[0] for text in tiles] == [tile.label for tile in tiling.tiles]
    assert set(first.split()) >= {tile.label for tile in tiling.tiles}
    page = PdfReader(io.BytesIO(pdf)).pages[1]
    assert page.rotation == (90 if tiling.width > tiling.height else 0)
    length = pytest.approx(miniatures_pages.MARK_LENGTH / 96, abs=1e-5)
    marks = [line for line in lines_drawn(page) if math.dist(*line) == length]
    xs = sorted(x0 for (x0, _), (x1, _) in marks if x0 == x1)
    ys = sorted(y0 for (_, y0), (_, y1) in marks if y0 == y1)
    for places, inches in ((xs, 7), (ys, 10)):
        spans = [place - places[0] for place in places[::2]]
        assert spans == pytest.approx(range(inches + 1), abs=0.001)


def test_miniatures_are_refused_for_blocks_and_past_the_limit(monkeypatch):
    ark = example("exodus-ark")
    with pytest.raises(RefusedError, match=r"plan of blocks .* choose deck 2"):
        exported(".pdf", ark, deck=1)
    options = ExportOptions(all_decks=True, miniatures=True)
    book = finish(format_for([ark], ".pdf", options).export([ark], options)).book
    assert book.notice.startswith(f"{len(book.pages)} pages") and "left out" in book.notice
    monkeypatch.setattr(miniatures_pages, "MOST_TILES", 2)
    with pytest.raises(RefusedError, match="the limit is 2"):
        exported(".pdf", SMUGGLER, deck=1)


NUMBER, DECK = deck_with(SMUGGLER, SECRET_HOLD)


@pytest.mark.parametrize(
    "options", [{"all_decks": True}, {"with_decks": True}, {"deck": NUMBER}], ids=str
)
def test_no_secret_reaches_the_players_pages(options):
    whole, theirs = (
        " ".join(page_texts(exported(".pdf", SMUGGLER, players=players, **options))).lower()
        for players in (False, True)
    )
    assert "secret door" in whole
    if "deck" not in options:
        assert all(word.lower() in whole for word in SECRETS) and "purser" in theirs
    assert [word for word in SECRETS if word.lower() in theirs] == []
    slot = re.compile(r"(front|central|rear) \d")
    if "with_decks" not in options:  # a stat block lists every slot
        assert slot.search(whole) and not slot.search(theirs)


def test_no_secret_reaches_the_players_drawing():
    number = next(room.number for room in DECK.rooms if room.key == SECRET_HOLD)
    whole, theirs = (
        exported(".svg", SMUGGLER, deck=NUMBER, players=players).decode()
        for players in (False, True)
    )
    label = re.compile(rf">{number}\b[^<]*</text>")
    assert label.search(whole) and not label.search(theirs)
    assert [word for word in SECRETS if word in theirs] == []


def test_the_players_tabletop_has_no_secret_door_or_light():
    whole, theirs = (
        json.loads(exported(".uvtt", SMUGGLER, deck=NUMBER, players=players))
        for players in (False, True)
    )
    secret = [
        door
        for door in DECK.doors
        if door.kind != DoorKind.OPENING and any(DECK.rooms[n].is_secret for n in door.rooms)
    ]
    assert len(whole["portals"]) - len(theirs["portals"]) == len(secret) > 0
    assert len(whole["lights"]) > len(theirs["lights"])
    assert whole["image"] != theirs["image"]
    assert whole["resolution"] == theirs["resolution"]
