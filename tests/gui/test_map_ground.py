"""These tests paint and grade a map's ground in the window."""

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QComboBox, QLabel

from shipyard.files.maps import open_map
from shipyard.files.save_any_document import bytes_of
from shipyard.gui.legs.legs_model import LegsModel
from shipyard.gui.map.mouse_tools import MapTool
from shipyard.maps.edits import blank_map
from shipyard.paths import EXAMPLES
from shipyard.travel.enums import Difficulty, LegKind
from tests.gui.driver import laid_out
from tests.gui.test_nested_maps import at, opened


def brush_on(gm, kind):
    gm.session.add(blank_map(kind))
    laid_out()
    pane = gm.window.map_page.content.pane
    gm.click(pane.tools[MapTool.BRUSH])
    return pane


def keyed(pane):
    return [text for row in pane.view.key.rows for text, _ in row]


def test_the_brush_changes_its_paints_with_the_kind_of_map(gm):
    for kind, has, lacks in (
        (LegKind.LAND, "Swamp", "Nebula"),
        (LegKind.HYPERSPACE, "Nebula", "Swamp"),
        (LegKind.SEA, "Reefs", "Hills"),
    ):
        paint = brush_on(gm, kind).paints.paint
        assert paint.findText(lacks) == -1 and not paint.itemIcon(paint.findText(has)).isNull()


def test_a_river_is_painted_one_cell_wide(gm):
    pane = brush_on(gm, LegKind.LAND)
    gm.pick(pane.paints.paint, ("river", ""))
    gm.drag(pane.view, QPointF(100, 100), QPointF(400, 160))
    (river,) = pane.view.drawn.features.areas
    assert river.course and keyed(pane) == ["River: extremely difficult"]
    gm.pick(pane.paints.paint, ("hills", ""))
    assert pane.editor.brush.reach == 1


def test_a_new_grade_reaches_the_key_the_legs_and_the_file_and_is_undone(gm, tmp_path):
    pane = opened(gm, EXAMPLES / "to-the-glass-ruins.voyage", EXAMPLES / "tessaly-badlands.map")
    gm.click(pane.tools[MapTool.BRUSH])
    gm.pick(pane.paints.paint, ("mountains", ""))
    assert pane.paints.grade.currentText() == "Very difficult (Shipyard's)"
    gm.click(pane.view, (at(pane, "Saltworks") + at(pane, "Old Relay") * 9) / 10)

    def in_mountains():
        rows = gm.voyage_editor.plan.rows
        return {row.step.difficulty for row in rows if "through Mountains" in row.step.leg.name}

    assert in_mountains() == {"very_difficult"}
    gm.pick(pane.paints.grade, Difficulty.EASY)
    assert in_mountains() == {"easy"} and "Mountains: easy" in keyed(pane)
    (tmp_path / "a.map").write_bytes(bytes_of(pane.editor.chart))
    assert open_map(tmp_path / "a.map")[0].grades == {"mountains": "easy"}

    gm.keys("Ctrl+Z")
    assert in_mountains() == {"very_difficult"} and pane.paints.grade.value == "very_difficult"
    form = gm.window.map_page.content.side.turn_to("Details").form
    gm.fill(form, "grade of mountains", Difficulty.IMPOSSIBLE)
    assert in_mountains() == {"impossible"}


def test_taking_up_the_brush_does_not_move_the_map(gm):
    pane = brush_on(gm, LegKind.LAND)
    laid_out()
    with_brush = pane.view.geometry()
    gm.click(pane.tools[MapTool.SELECT])
    laid_out()
    assert pane.view.geometry() == with_brush and not pane.paints.isVisible()


def test_a_route_over_ground_has_stages_and_not_jumps(gm):
    brush_on(gm, LegKind.LAND)
    finder = gm.window.map_page.content.side.turn_to("Find a route")
    laid_out()
    labels = [each.text() for each in finder.findChildren(QLabel)]
    choices = [each.currentText() for each in finder.findChildren(QComboBox)]
    assert "Longest stage" in labels and choices == ["Fewest stages"]


def test_a_leg_that_carries_on_names_only_its_ground(gm):
    gm.window.file_commands.open([EXAMPLES / "to-the-glass-ruins.voyage"])
    legs = LegsModel(gm.voyage_editor)
    legs.refresh()
    assert "↳ through Dune sea" in [legs.texts_of(row)[0] for row in range(len(legs.rows))]
