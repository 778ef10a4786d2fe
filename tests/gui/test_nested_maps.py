import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from shipyard.base_model import REFUSALS
from shipyard.files.maps import open_map
from shipyard.gui.legs.launch_windows import LaunchWindowDialog
from shipyard.gui.map.mouse_tools import MapTool
from shipyard.maps.edits import MapLayer, MapSelection, blank_map
from shipyard.paths import EXAMPLES, SOLAR_SYSTEM
from shipyard.travel.enums import LegKind
from tests.gui.driver import laid_out
from tests.travel.making import carrier, example, rocket


def opened(gm, *files):
    gm.window.file_commands.open(files)
    laid_out()
    return gm.window.map_page.content.pane


def at(pane, name):
    laid_out()
    view, chart = pane.view, pane.editor.chart
    return view.drawn.pixel(view.view, chart.place[chart.find(name)].point)


def enter(gm, pane, name):
    point = at(pane, name).toPoint()
    gm.click(pane.view, point)
    QTest.mouseDClick(pane.view, Qt.MouseButton.LeftButton, pos=point)
    laid_out()


def test_a_trip_is_clicked_out_from_one_surface_to_another(gm):
    pane = opened(gm, EXAMPLES / "sandpiper-scout.ship", EXAMPLES / "ember-reach.map")
    for name in ("Gannet", "Tessaly"):
        enter(gm, pane, name)
    assert pane.editor.chart.name == "Tessaly badlands" and not pane.editor.waypoints
    gm.click(pane.view, at(pane, "Glass Ruins"))
    gm.click(pane.crumbs.crumbs[0])
    enter(gm, pane, "Anvil")
    gm.click(pane.view, at(pane, "Anvil Port"))
    editor, table = gm.voyage_editor, gm.route.table
    kinds = ["launch", "interplanetary", "hyperspace", "hyperspace", "interplanetary", "landing"]
    assert [leg.kind for leg in editor.voyage.leg] == kinds
    assert gm.verdict.startswith("Arrives") and gm.curve[-1] < gm.curve[0]

    assert table.isRowHidden(1) and table.legs.index(0, 0).data().startswith("▸ Leave Tessaly, run")
    gm.click(table.viewport(), QPoint(5, table.rowViewportPosition(0) + 5))
    assert not table.isRowHidden(1) and table.isRowHidden(5)

    editor.apply(editor.voyage.edit(craft=[{"name": "Rover", "chassis": "land"}]), "Add a craft")
    gm.click(pane.view, at(pane, "Slagtown"))
    assert (editor.voyage.leg[-1].kind, editor.voyage.leg[-1].craft) == ("land", "Rover")


def test_play_shows_the_map_that_the_ship_is_on(gm):
    gm.window.file_commands.open([EXAMPLES / "ruins-to-slagtown.voyage"])
    gm.keys("F5")
    page, seen = gm.voyage_page.play.content, []
    for _ in gm.voyage_editor.voyage.leg:
        gm.keys("Return")
        seen.append(page.map.drawn.chart.name)
    maps = ["Tessaly badlands", "Gannet system", "Ember Reach", "Anvil downs"]
    assert list(dict.fromkeys(seen)) == maps


def test_a_place_offers_a_map_which_is_saved_with_the_outer_one(gm, answers, tmp_path):
    pane, offers = opened(gm, EXAMPLES / "ember-reach.map"), []
    gm.session.noticed.connect(lambda *offer: offers.append(offer))
    pane.use(MapTool.SELECT)
    enter(gm, pane, "Fallow")
    assert offers[-1][:2] == ("Fallow has no map yet.", "Start its system")
    offers[-1][2]()
    assert pane.editor.within == ("Fallow",) and pane.dates.isVisible()
    answers.paths.append(tmp_path / "reach.map")
    gm.keys("Ctrl+S")
    assert open_map(tmp_path / "reach.map")[0].inside("Fallow").name == "Fallow system"


def test_a_map_is_refused_a_place_inside_itself(gm):
    editor = opened(gm, EXAMPLES / "ember-reach.map").editor
    editor.enter(("Gannet",))
    editor.select(MapSelection(MapLayer.PLACE, 0))
    with pytest.raises(REFUSALS, match="Gannet system would then contain itself"):
        editor.give_map(editor.chart.place[0], editor.root)


def test_a_stroke_of_the_brush_is_one_edit(gm):
    gm.session.add(blank_map(LegKind.LAND))
    laid_out()
    pane = gm.window.map_page.content.pane
    gm.click(pane.tools[MapTool.BRUSH])
    gm.pick(pane.paints.paint, ("sand", ""))
    gm.drag(pane.view, QPointF(100, 100), QPointF(400, 160))
    (patch,) = pane.editor.chart.painted
    assert patch.terrain == "sand" and len(patch.cells) > 12
    gm.keys("Ctrl+Z")
    assert not pane.editor.chart.painted


def test_the_slider_moves_the_planets_and_a_click_on_the_chart_makes_the_leg(gm):
    pane = opened(gm, EXAMPLES / "magpie-prospector.ship", SOLAR_SYSTEM)
    before = at(pane, "Mars")
    QTest.keyClick(pane.dates.slider, Qt.Key.Key_PageUp)
    assert (at(pane, "Mars") - before).manhattanLength() > 10
    for name in ("Earth", "Mars"):
        gm.click(pane.view, at(pane, name))
    editor = gm.voyage_editor
    assert editor.voyage.date.text == pane.dates.day.text() != "1 Jan 2100"

    gm.click(pane.dates.windows)
    dialog = gm.dialog(LaunchWindowDialog)
    laid_out()
    dialog.map.repaint()
    chart = dialog.map.chart
    point = chart.pixel(*chart.window.cheapest()[:2]).toPoint()
    wanted = chart.transfer_at(QPointF(point))
    gm.click(dialog.map, point)
    wait, flight = editor.plan.rows
    assert wait.step.leg.until.day == wanted.depart and flight.hours == wanted.days * 24
    assert flight.step.delta_v == pytest.approx(wanted.delta_v)

    gm.click(pane.dates.windows)
    dialog = gm.dialog(LaunchWindowDialog)
    dialog.before.setText("2000-01-01")
    dialog.before.editingFinished.emit()
    assert "wrong order" in dialog.message.text()
    gm.click(dialog.now)
    assert len(editor.voyage.leg) == 1


def test_the_ring_where_a_flight_meets_its_planet_offers_that_visits_refuelling(gm):
    pane = opened(gm, EXAMPLES / "magpie-prospector.ship", SOLAR_SYSTEM)
    for name in ("Earth", "Mars", "Earth", "Mars"):
        gm.click(pane.view, at(pane, name))
    laid_out()
    ring = next(iter(pane.view.drawn.arrivals(pane.view.view)))[1].toPoint()
    assert (ring - at(pane, "Mars").toPoint()).manhattanLength() > 20
    QApplication.sendEvent(pane.view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, ring, ring))
    gm.action("Refuel here").trigger()
    pane.view.findChild(QMenu).close()
    assert [each.refuel for each in pane.editor.waypoints] == [False, True, False, False]


def test_the_cross_of_a_stranded_ship_is_where_its_path_ends(gm):
    gm.session.add(rocket(20, stardrive=False, engine="fusion_torch"))
    pane = opened(gm, SOLAR_SYSTEM)
    for name in ("Earth", "Jupiter", "Earth"):
        gm.click(pane.view, at(pane, name))
    laid_out()
    drawn, view = pane.view.drawn, pane.view.view
    assert gm.voyage_editor.plan.blocked_leg == 2
    assert drawn.halt_pixel(view) == next(drawn.arrivals(view))[1] != at(pane, "Jupiter")


def test_a_ship_that_cannot_land_sends_its_shuttle_to_a_place_that_is_clicked(gm):
    gm.session.add(carrier(example("sandpiper-scout")))
    pane = opened(gm, EXAMPLES / "ember-reach.map")
    gm.click(pane.view, at(pane, "Anvil"))
    enter(gm, pane, "Anvil")
    gm.click(pane.view, at(pane, "Anvil Port"))
    editor = gm.voyage_editor
    assert [leg.craft for leg in editor.voyage.leg] == ["", "Sandpiper scout"]
    assert editor.plan.last is None
    gm.session.undo()
    assert not editor.voyage.craft


def test_each_flight_starts_and_ends_at_its_planet_as_on_that_day(gm):
    pane = opened(gm, EXAMPLES / "to-mars-and-back.voyage", SOLAR_SYSTEM)
    drawn = pane.view.drawn
    out, back = drawn.worlds_at_flight_ends(), drawn.worlds_at_flight_ends([3])
    assert out == drawn.worlds_at_flight_ends([0]) == drawn.worlds_at_flight_ends([1, 3])
    ends = out[:2] + back[:2]
    assert [(each.name, each.when, each.date.text) for each in ends] == [
        ("Earth", "at departure", "2 Sep 2101"),
        ("Mars", "at arrival", "15 Aug 2102"),
        ("Mars", "at departure", "29 Jul 2103"),
        ("Earth", "at arrival", "16 May 2104"),
    ]
    assert ends[0].point == pytest.approx(drawn.stretches[0].start, abs=1e-3)
    assert ends[-1].point == pytest.approx(drawn.stretches[-1].end, abs=1e-3)
    others = out[2:] + back[2:]
    assert [each.name for each in others] == ["Mars", "Earth", "Earth", "Mars"]
    for world in (*ends, *others):
        pane.editor.show_date(world.date)
        assert (at(pane, world.name) - pane.view.view.pixel(world.point)).manhattanLength() < 1


def test_a_moon_keeps_off_the_ends_of_the_flights(gm):
    pane = opened(gm, EXAMPLES / "to-mars-and-back.voyage", SOLAR_SYSTEM)
    start = pane.editor.shown_date
    ends = pane.view.drawn.worlds_at_flight_ends() + pane.view.drawn.worlds_at_flight_ends([3])
    for days in range(0, 365, 5):
        pane.editor.show_date(start.plus(days * 24))
        for world in ends:
            gap = at(pane, "Moon") - pane.view.view.pixel(world.point)
            assert gap.manhattanLength() > 15
