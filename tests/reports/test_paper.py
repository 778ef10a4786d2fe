"""The printed pages, read back from their PDFs."""

import io
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from PySide6.QtGui import QImage, QPainter

from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.reports.exports import writers
from shipyard.reports.exports.exportable_documents import (
    ExportedVoyage,
    ExportOptions,
    open_exportable,
)
from shipyard.reports.exports.format_lookup import format_for
from shipyard.reports.exports.to_file import exporting
from shipyard.reports.paper import tick_boxes
from shipyard.reports.paper.book_binding import MARGIN, TOP, paper_size, text_size
from shipyard.reports.paper.page_layout import PageStrip, gap, height_of, paginated, together
from shipyard.reports.paper.ship_sheet_parts import hit_point_boxes
from shipyard.reports.report_model import Paper
from shipyard.reports.stat_block import system_rows
from shipyard.reports.stat_line import stat_line
from shipyard.reports.voyage_brief import crafts_line
from shipyard.reports.voyage_json import open_plan
from shipyard.reports.voyage_verdict import verdict
from shipyard.ships.enums import SECTIONS
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import DECADE, DisplayUnits
from shipyard.travel.plan import Plan
from tests.strategies import EXAMPLE_SHIPS, designs, example, ship

pytestmark = pytest.mark.usefixtures("qapp")
SAMPLES = Path(__file__).parents[1] / "formats" / "2"
OTHER_SCALE = DisplayUnits(ordinary=True, metric=True)
SHEETS = {"stat block": {}, "play sheet": {"play_sheet": True}, "fight sheet": {"copies": 2}}
each_sheet = pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)


def pdf(*items, **options):
    return PdfReader(io.BytesIO(finish(exporting(items, ".pdf", ExportOptions(**options)))))


def texts(*items, **options):
    """Each page's words, without its footer."""
    pages = (page.extract_text() for page in pdf(*items, **options).pages)
    return [" ".join(text.split()).rpartition("Made with Shipyard")[0] for text in pages]


def unspaced(text):
    return re.sub(r"\s", "", text)


def whole_text(*items, **options):
    """Read with the certainty that no word lies off its page or was cut short."""
    assert_inside_the_margins(*items, **options)
    text = unspaced("".join(texts(*items, **options)))
    assert "…" not in text
    return text


def assert_inside_the_margins(*items, **options):
    chosen = ExportOptions(**options)
    book = finish(format_for(items, ".pdf", chosen).export(items, chosen)).book
    size, room = paper_size(book.pages[0].paper).toSize(), text_size(book.pages[0].paper)
    for page in book.pages:
        assert height_of(page.strips) <= room.height() + 0.01
        image = QImage(size, QImage.Format.Format_RGB32)
        image.fill("white")
        blank = image.copy()
        with QPainter(image) as painter:
            page.paint(painter)
        for margin in (
            (0, 0, size.width(), TOP - 4),
            (0, 0, MARGIN - 4, size.height()),
            (size.width() - MARGIN + 4, 0, MARGIN - 4, size.height()),
        ):
            assert image.copy(*margin) == blank.copy(*margin)


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_every_example_takes_one_page_a_stage(path):
    design = open_ship(path)
    counts = {
        len(finish(writers.book([design], ExportOptions(scale, paper, play_sheet=sheet))).pages)
        for scale in (DECADE, OTHER_SCALE)
        for paper in Paper
        for sheet in (False, True)
    }
    assert counts == {len(design.stages())}


@each_sheet
def test_the_largest_ship_keeps_to_its_page_when_damaged(sheet):
    damage = {"dhp_lost": 125, "systems": {"central 3": "disabled", "rear 6": "destroyed"}}
    (text,) = texts(example("bastion-cruiser").edit(damage=damage), paper=Paper.LETTER, **sheet)
    assert "175 of 300 dHP left" in text and "force screens add nothing now" in text


@each_sheet
@pytest.mark.parametrize("scale", [DECADE, OTHER_SCALE])
def test_every_sheet_has_the_stat_line_of_every_stage(sheet, scale):
    design = example("heron-launcher")
    text = " ".join(texts(design, scale=scale, **sheet))
    for stage in evaluate(design).stages():
        assert " ".join(cell.text for cell in stat_line(stage, scale)) in text
    assert "Stage 2: Wren orbiter" in text


@each_sheet
def test_a_page_holds_no_bitmap(sheet):
    assert [list(page.images) for page in pdf(example("merchant"), **sheet).pages] == [[]]


def test_the_track_counts_tenths_and_then_multiples_below_zero():
    (text,) = texts(example("merchant"))
    assert "dHP 70 63 56 49 42 35 28 21 14 7 0 -70 -140 -210 -280 -350" in text
    assert "by Shipyard's convention" in text
    assert "HP 700 630 560" in texts(example("merchant"), scale=OTHER_SCALE)[0]


@pytest.mark.parametrize(("lost", "spent"), [(0, 0), (6, 0), (7, 1), (35, 5), (70, 10), (155, 22)])
def test_each_whole_tenth_lost_is_struck_out(lost, spent):
    stats = evaluate(example("merchant").edit(damage={"dhp_lost": lost}))
    cells = [cell for row in range(6) for cell in hit_point_boxes(stats, DECADE, row)]
    assert [cell.spent for cell in cells] == [True] * spent + [False] * (60 - spent)


@pytest.mark.parametrize("sheet", [{}, {"play_sheet": True}, {"copies": 1}], ids=SHEETS)
def test_every_system_has_two_boxes_and_damage_ticks_them(sheet, monkeypatch):
    pairs, real = [], tick_boxes.tick_boxes

    def counting(count, ticked, *size, **spacing):
        pairs.append((count, ticked))
        return real(count, ticked, *size, **spacing)

    monkeypatch.setattr(tick_boxes, "tick_boxes", counting)
    divided = {"smaller": ["cargo_hold", "fuel_tank"]}
    design = ship(
        ["upper_stage"] * 6,
        ["cargo_hold", "cargo_hold", divided],
        upper_stage=ship(["cargo_hold"], sm=7),
        damage={"systems": {"central 2": "disabled", "stage 2 front 1": "destroyed"}},
    )
    pdf(design, **sheet)
    assert Counter(pairs) == {(2, 0): 9, (2, 1): 1, (2, 2): 1}


def test_the_play_sheet_tracks_what_is_spent():
    (cruiser,) = texts(example("bastion-cruiser"), play_sheet=True)
    wanted = ["500 shots in all 450 400", "Power Points: 8", "Screen dDR 300", "Crew of 212"]
    assert [each for each in [*wanted, "-1,470 -1,500", "Notes"] if each not in cruiser] == []
    (fighter,) = texts(example("shrike-fighter"), play_sheet=True)
    assert "Delta-V 54 mps" in fighter and "48.6 43.2" in fighter and "15 shots" in fighter
    (metric,) = texts(example("shrike-fighter"), play_sheet=True, scale=OTHER_SCALE)
    assert "Delta-V 86.9 km/s" in metric and "78.21 69.52" in metric


def test_a_fight_sheet_numbers_every_copy_and_splits_none():
    pages = texts(example("shrike-fighter"), copies=100)
    text = " ".join(pages)
    assert re.findall(r"(\d+) dHP 20 18", text) == [str(n) for n in range(1, 101)]
    assert text.count("Hnd/SR") == 1
    assert [page.count("dHP 20 18") for page in pages] == [
        page.count("Front [4] 16cm Missile Launcher") for page in pages
    ]


@each_sheet
@pytest.mark.parametrize("name", ["W" * 1000, "Very long name " * 66], ids=["unbroken", "words"])
def test_a_long_name_is_printed_whole(sheet, name):
    heron = example("heron-launcher")
    design = heron.edit(name=name, upper_stage=heron.upper_stage.edit(name=name.lower()))
    text = whole_text(design, paper=Paper.LETTER, **sheet)
    assert unspaced(name) in text and unspaced(name.lower()) in text


def test_long_prose_runs_on():
    description = " ".join(f"d{n}" for n in range(3000))
    notes = "\n".join(f"n{n}" for n in range(150)) + "x" * 5000
    text = whole_text(example("merchant").edit(description=description, notes=notes))
    assert unspaced(description) in text and unspaced(notes) in text


@each_sheet
def test_a_hundred_weapons_are_all_listed(sheet):
    weapons = [{"type": "missile_launcher", "count": n} for n in range(1, 101)]
    design = ship([{"system": "battery_medium", "weapons": weapons}])
    text = whole_text(design, paper=Paper.LETTER, **sheet)
    name = unspaced(evaluate(design).weapons[0].name)
    assert [n for n in range(1, 101) if f"Front[1]{n}×{name}" not in text] == []


@each_sheet
def test_deep_stages_and_an_empty_hull(sheet):
    design = ship(sm=5, name="Hull 5")
    assert "Empty" in whole_text(design, **sheet)
    for sm in range(6, 16):
        design = ship(["upper_stage"] * 6, sm=sm, name=f"Hull {sm}", upper_stage=design)
    text = whole_text(design, **sheet)
    assert [n for n in range(2, 12) if f"Stage{n}:Hull{16 - n}" not in text] == []


@settings(max_examples=10)
@given(designs(), st.sampled_from(Paper), st.sampled_from([DECADE, OTHER_SCALE]))
def test_any_design_is_printed_whole(design, paper, scale):
    for sheet in ({"play_sheet": True}, {"copies": 2}):
        assert_inside_the_margins(design, paper=paper, scale=scale, **sheet)
    design = design.edit(name="Any", description="", notes="", upper_stage=None)
    text, stats = whole_text(design, paper=paper, scale=scale), evaluate(design)
    rows = [row for section in SECTIONS for row in system_rows(stats, section, scale)]
    assert [row for row in rows if unspaced("".join(row)) not in text] == []


def test_a_fleet_book_has_a_cover_and_contents_that_run_on():
    ships = [ship(name=f"Tug {n}") for n in range(50)]
    ships[7] = ships[7].edit(name="W" * 1000)
    book = pdf(*ships)
    pages = [" ".join(page.extract_text().split()) for page in book.pages[:3]]
    assert pages[0].startswith("Fleet book 50 ships")
    starts = {mark.title: book.get_destination_page_number(mark) for mark in book.outline}
    assert (starts["Contents"], starts["Tug 0"]) == (1, 3)
    assert re.search(rf"Tug 49 TL10, SM\+8 {starts['Tug 49'] + 1} ", pages[2])
    assert "W" * 1000 in unspaced(pages[1])


@pytest.mark.parametrize("count", [2, 3, 5, 6, 14])
def test_the_cover_fits_however_many_ships_there_are(count):
    ships = [ship(name="A name that goes on " * n) for n in range(1, count + 1)]
    assert_inside_the_margins(*ships, paper=Paper.LETTER)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.voyage")), ids=lambda path: path.stem)
def test_a_brief_is_one_page_that_leads_with_its_verdict(path):
    trip = open_exportable(path)
    for paper in Paper:
        text, *others = texts(trip, paper=paper)
        assert bool(others) == any(each.within for each in trip.plan.voyage.waypoint)
        assert not others or "Anvil downs" in others[0]  # the inner maps follow
        places = [trip.chart.place[0].name] if trip.chart else []
        marks = [text.index(each) for each in (verdict(trip.plan), *places, "Distance")]
        assert marks == sorted(marks) and "…" not in text


def test_a_brief_spells_out_names_too_long_for_its_drawings():
    plan, chart, _ = open_exportable(SAMPLES / "whole.voyage")
    place, leg, craft = "Place" * 150, "Leg " * 200, "Craft" * 100
    chart = chart.edit(place=[*chart.place, chart.place[0].edit(name=place, x=-9, y=-9)])
    voyage = plan.voyage.edit(leg=[*plan.voyage.leg[:-1], plan.voyage.leg[-1].edit(name=leg)])
    text = whole_text(ExportedVoyage(Plan(voyage, plan.ship.edit(name=craft)), chart))
    assert f"Name1:{place}" in text and f"Line1:{craft}" in text and unspaced(leg) in text


def test_a_page_breaks_between_strips_and_repeats_a_tables_head():
    def paint(*_):
        pass

    head, line = PageStrip(5, paint), PageStrip(30, paint)
    row = line._replace(head=head)
    assert paginated([row] * 4, 100) == [[row] * 3, [head, row]]
    assert paginated([line] * 3 + [gap(20), line], 100) == [[line] * 3, [line]]
    assert list(map(len, paginated([line] * 2 + together([line] * 2), 100))) == [2, 2]
    assert list(map(len, paginated(together([line] * 5), 100))) == [3, 2]


def test_a_brief_says_when_the_tanks_start_part_full():
    plan, _ = open_plan(EXAMPLES / "to-mars-and-back.voyage")
    assert "48 mps, but it starts with only 12 mps. It sets out" in crafts_line(plan)
    full = plan.voyage.edit(fuel=plan.voyage.fuel.edit(start=100))
    assert "starts with" not in crafts_line(Plan(full, plan.ship))
