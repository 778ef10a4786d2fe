"""The stat line shows how every ship moves: in text, on paper and in a comparison."""

import pytest

from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.pasted.shipyard_stat_block import SIGNATURE
from shipyard.gui.ship.stat_tooltips import explanation
from shipyard.reports.paste_report_and_text import pasted_report, ship_text
from shipyard.reports.ship_comparison import figure_lines
from shipyard.reports.stat_block_notes import damage_summary
from shipyard.reports.stat_line import stat_line
from shipyard.reports.text_output import as_text
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import DECADE
from tests.reports.test_paper import each_sheet, unspaced, whole_text
from tests.strategies import example, ship

LEGS = ["robot_leg", "robot_leg"]
WALKER = ship(["control_room"], ["reactor_fusion"], LEGS, sm=5)
MECHA = ship(["control_room"], ["reactor_fusion"], [*LEGS, "fusion_torch", "fuel_tank"], sm=5)
JET = ship(["control_room"], ["fuel_tank"], ["jet_engine"], features=["winged"], sm=5)
STACK = example("heron-launcher")
ON_LEGS = {"Hnd/SR (ground)": "+3/3", "Move (ground)": "10/10"}
MOVES = [
    (WALKER, ON_LEGS),
    (MECHA, {"Hnd/SR": "-1/4", "Move": "0.5G/15 mps", **ON_LEGS}),
    (JET, {"Hnd/SR (flying)": "+4/5", "Move (flying)": "10/125"}),
    (STACK, {"Hnd/SR": "-2/4", "Move": "3G/3.12 mps", "Total delta-V": "6.48 mps"}),
]
each_mover = pytest.mark.parametrize(
    ("design", "moves"), MOVES, ids=["walker", "mecha", "jet", "stack"]
)


@each_mover
def test_the_line_has_each_way_that_it_moves_with_its_working(design, moves):
    stats = evaluate(design)
    cells = [c for c in stat_line(stats) if c.label.startswith(("Hnd", "Move", "Total"))]
    assert {cell.label: cell.text for cell in cells} == moves
    assert all("Total" in explanation(stats, cell, DECADE, 300) for cell in cells)


@each_mover
@pytest.mark.parametrize("markdown", [False, True])
def test_it_still_pastes_back_from_its_words(design, moves, markdown):
    text = ship_text(design, markdown=markdown)
    pasted = read_pasted(text)
    assert all(label in text for label in moves) and SIGNATURE not in text
    assert (pasted.design, pasted.doubts) == (design, [])
    assert "differs" not in as_text(pasted_report(pasted, design))


@each_mover
@each_sheet
def test_every_sheet_prints_it(qapp, design, moves, sheet):
    page = whole_text(design, **sheet)
    assert all(unspaced(label) in page and unspaced(text) in page for label, text in moves.items())


def test_a_comparison_has_it():
    lines = {line.label: line.cells for line in figure_lines([WALKER, STACK])}
    assert lines["Ground speed, mph"] == ["20", "—"]
    assert lines["Ground Handling"] == ["+3", "—"]
    assert lines["Total delta-V, mps"] == ["—", "6.48"]
    assert "Total delta-V, mps" not in [line.label for line in figure_lines([WALKER, MECHA])]


def test_damage_that_takes_away_a_way_of_moving():
    hit = MECHA.edit(damage={"systems": {"rear 3": "destroyed"}})
    summary = damage_summary(evaluate(hit), DECADE)
    assert "Move is now —" in summary and "ground" not in summary
    lamed = WALKER.edit(damage={"systems": {"central 1": "destroyed"}})
    assert "Move (ground) is now —" in damage_summary(evaluate(lamed), DECADE)
