from base64 import b64decode

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QLabel, QMenu

from shipyard.base_model import REFUSALS
from shipyard.drawing.maps.route import SHIP_RADIUS, DrawnRoute
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.files.voyages import read_voyage
from shipyard.gui import picture_import
from shipyard.gui.dialogs.place_table import PlaceTableDialog
from shipyard.gui.map.mouse_tools import MapTool
from shipyard.gui.map.vessel_positions_view import VesselMap, VesselMarker
from shipyard.maps.edits import MapLayer, MapSelection, with_item
from shipyard.maps.grid import hex_centre
from shipyard.maps.map_model import Border
from shipyard.paths import EXAMPLES
from tests.gui.driver import laid_out
from tests.maps.charting import box, changed, chart
from tests.travel.making import rolled


@pytest.fixture
def page(gm):
    gm.window.file_commands.open([EXAMPLES / "ember-reach.map"])
    laid_out()
    return gm.window.map_page.content.pane


def form_of(gm, title):
    return gm.window.map_page.content.side.turn_to(title).form


def at(page, name):
    laid_out()
    chart = page.editor.chart
    return page.view.view.pixel(chart.place[chart.find(name)].point)


def test_a_route_through_a_storm_splits_and_dragging_round_it_changes_the_curve(gm, page):
    for name in ("Dunmarrow", "Ixworth"):
        gm.click(page.view, at(page, name))
    calm = gm.curve
    assert len(gm.voyage_editor.voyage.leg) == 1 and gm.voyage_editor.voyage.name != "Salt run"
    gm.drag(page.view, at(page, "Ixworth"), at(page, "Juniper"))
    legs = gm.voyage_editor.voyage.leg
    assert [(next(iter(leg.weather)), leg.continues) for leg in legs] == [
        ("calm", False),
        ("storm", True),
        ("calm", True),
    ]
    assert gm.curve[-1] < calm[-1] - 1

    gm.voyage_editor.select([0])
    gm.fill(gm.side("Leg"), "notes", "Customs")
    page = gm.route.map.content  # the voyage's page has the map too
    middle = (at(page, "Dunmarrow") + at(page, "Juniper")) / 2
    gm.move(page.view, middle)
    assert gm.plot.hovered == 1
    gm.drag(page.view, middle, at(page, "Ixworth"))
    assert all("storm" not in leg.weather for leg in gm.voyage_editor.voyage.leg)
    assert "Customs" in [leg.notes for leg in gm.voyage_editor.voyage.leg]


def test_undo_never_parts_a_route_from_its_map(gm, page):
    for name in ("Anvil", "Cinder", "Nadir"):
        gm.click(page.view, at(page, name))
    before = page.editor.chart, gm.voyage_editor.voyage
    gm.click(page.tools["select"])
    gm.drag(page.view, at(page, "Cinder"), at(page, "Cinder") + QPointF(90, 0))
    after = page.editor.chart, gm.voyage_editor.voyage
    assert after[1].leg != before[1].leg
    for focused in (gm.route.table, page.view):
        focused.setFocus()
        gm.keys("Ctrl+Z")
        assert (page.editor.chart, gm.voyage_editor.voyage) == before
        gm.keys("Ctrl+Y")
        assert (page.editor.chart, gm.voyage_editor.voyage) == after


def test_a_new_map_is_drawn_scaled_and_undone(gm, answers, monkeypatch, tmp_path):
    gm.new("map")
    laid_out()
    page = gm.window.map_page.content.pane
    view, form = page.view, form_of(gm, "Details")
    assert page.editor.chart.count_hexes
    gm.fill(form, "count_hexes")
    west, east = QPointF(100, 120), QPointF(500, 120)
    for tool, points in (("place", (west, east)), ("link", (west, east)), ("travel", (west, east))):
        gm.click(page.tools[tool])
        for point in points:
            gm.click(view, point)
    dry = gm.curve[-1]
    gm.click(page.tools["zone"])
    for x, y in ((200, 50), (400, 50), (300, 200), (200, 50)):
        gm.click(view, QPointF(x, y))
    assert gm.curve[-1] < dry
    gm.click(page.tools["select"])
    gm.click(view, east)
    gm.fill(form, "name", "Haven")
    assert gm.voyage_editor.voyage.leg[0].name.startswith("To Haven")
    monkeypatch.setattr(QInputDialog, "getText", lambda *arguments, **keys: ("20 ly", True))
    gm.click(page.tools["scale"])
    gm.click(view, west)
    gm.click(view, east)
    assert sum(leg.distance.amount for leg in gm.voyage_editor.voyage.leg) == pytest.approx(
        20, rel=1e-3
    )
    gm.fill(form, "map")
    QImage(40, 20, QImage.Format.Format_RGB32).save(str(tmp_path / "sky.png"))
    answers.paths = [tmp_path / "sky.png"]
    gm.fill(form, "picture")
    assert page.editor.chart.picture
    view.setFocus()
    gm.keys(*["Ctrl+Z"] * 10)
    assert not gm.session.front.modified


def test_find_a_route_and_say_where_the_gap_is(gm, page, answers, tmp_path):
    form = form_of(gm, "Find a route")
    for key, value in (("origin", "anvil"), ("to", "quill"), ("longest", "3"), ("find", True)):
        gm.fill(form, key, value)
    assert form.fields["answer"].value.startswith("No route: the gap between")
    for key, value in (("longest", "9"), ("goal", "fuel"), ("avoid", "Oubliette"), ("find", True)):
        gm.fill(form, key, value)
    assert gm.verdict.startswith("Arrives")
    assert gm.voyage_editor.voyage.waypoint[-1].place == "Quill"
    page.reach.click()
    assert all(page.view.reach)
    answers.paths = [tmp_path / name for name in ("reach.map", "trip.voyage", "players.png")]
    gm.click(gm.route.open)
    gm.menu("Save as…")
    dialog = gm.exporting()
    dialog.format_list.setCurrentRow([each.title for each in dialog.formats].index("Map picture"))
    dialog.players.click()
    gm.previewed(dialog).go.click()
    assert 'map = "reach.map"' in (tmp_path / "trip.voyage").read_text()
    assert QImage(str(tmp_path / "players.png")).width() == 2400


def stops(gm):
    return [each.place for each in gm.voyage_editor.voyage.waypoint]


def test_in_play_the_ship_refuels_and_finds_a_route_from_where_it_is(gm, page):
    for name in ("Anvil", "Cinder", "Nadir"):
        gm.click(page.view, at(page, name))
    voyages, form = gm.voyage_editor, form_of(gm, "Find a route")
    document = voyages.document
    voyages.apply(rolled(voyages.voyage, None, ship=voyages.ship), "Play")
    log, port = voyages.voyage.log, at(page, "Cinder").toPoint()
    QApplication.sendEvent(page.view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, port, port))
    gm.action("Refuel here").trigger()
    page.view.findChild(QMenu).close()
    gm.refocus()
    assert voyages.voyage.leg[1].name == "Refuel at Cinder"
    assert form.fields["origin"].value == "Cinder"
    gm.fill(form, "to", "Juniper")
    gm.fill(form, "find")
    assert voyages.document is document and voyages.voyage.log == log
    assert stops(gm) == ["Anvil", "Cinder", "Juniper"]


def test_the_longest_jump_is_saved_and_holds_for_clicks(gm, page, answers, tmp_path):
    gm.fill(form_of(gm, "Find a route"), "longest", "9")
    for name in ("Anvil", "Quill"):
        gm.click(page.view, at(page, name))
    points = [(each.x, each.y) for each in gm.voyage_editor.voyage.waypoint]
    assert stops(gm)[-1] == "Quill" and len(points) > 2
    answers.paths = [tmp_path / name for name in ("reach.map", "trip.voyage")]
    gm.click(gm.route.open)
    gm.menu("Save as…")
    assert str(read_voyage(tmp_path / "trip.voyage").longest_jump) == "9 pc"


def test_a_zone_is_avoided_by_its_name(gm, page):
    form = form_of(gm, "Find a route")
    storm = next(zone.name for zone in page.editor.chart.zone if zone.weather == "storm")
    for avoid, crosses in (("", True), (storm.upper(), False)):
        for key, value in (("origin", "Dunmarrow"), ("to", "Juniper"), ("avoid", avoid)):
            gm.fill(form, key, value)
        gm.fill(form, "find")
        assert any(leg.trace.zone == storm for leg in gm.voyage_editor.voyage.leg) == crosses


@pytest.mark.parametrize("typed", ["12", "12 pc", "far", "", "0", "-3"])
def test_the_scale_tool_from_the_keyboard(gm, page, monkeypatch, typed):
    notices, before = [], page.editor.chart
    gm.session.noticed.connect(lambda text, *_: notices.append(text))
    monkeypatch.setattr(QInputDialog, "getText", lambda *arguments, **keys: (typed, True))
    gm.click(page.tools["scale"])
    page.view.setFocus()
    gm.keys("Space", "Left", "Space")
    if typed.startswith("12"):
        assert page.editor.chart.unit.amount == pytest.approx(12 * page.view.view.scale / 40, 1e-5)
    else:
        assert page.editor.chart is before and len(notices) == 1


def test_a_huge_picture_is_shrunk_if_a_jpeg_and_else_refused_by_its_size(
    gm, answers, tmp_path, monkeypatch
):
    monkeypatch.setattr(picture_import, "MOST_PIXELS", 1_000_000)
    answers.paths = [tmp_path / "sky.png", tmp_path / "sky.jpg"]
    for path in answers.paths:
        QImage(2000, 1000, QImage.Format.Format_Mono).save(str(path))
    with pytest.raises(REFUSALS, match=r"sky\.png is 2,000 × 1,000 pixels, .* 1 megapixels"):
        picture_import.ask_for_picture(gm.window, 100)
    image = QImage.fromData(b64decode(picture_import.ask_for_picture(gm.window, 100)))
    assert (image.width(), image.height()) == (100, 50)


def test_a_table_with_no_header_is_imported_by_naming_its_columns(gm, answers, tmp_path):
    file = tmp_path / "stars.csv"
    file.write_text("7,Ash,0,0,Core\n8,Birch,3,4,Pirate Space\n9,Cedar,far,4,Core\n")
    gm.window.file_commands.open([file])
    dialog = gm.dialog(PlaceTableDialog)
    for key, value in (
        ("name", 1),
        ("x", 2),
        ("y", 3),
        ("region", 4),
        ("region:Pirate Space", "wild"),
    ):
        gm.fill(dialog.form, key, value)
    gm.click(dialog.go)
    assert [(p.name, p.region) for p in gm.session.front.value.place] == [
        ("Ash", "core"),
        ("Birch", "wild"),
    ]
    assert "line 3" in answers.told[0]


def test_the_players_view_draws_the_route_and_range_without_a_hidden_zone(gm, page):
    storm = next(n for n, zone in enumerate(page.editor.chart.zone) if zone.weather == "storm")
    for name in ("Dunmarrow", "Juniper"):
        gm.click(page.view, at(page, name))
    page.reach.click()
    page.players.click()
    seen, whole = page.editor.chart, page.view.grab().toImage()
    page.editor.apply(changed(seen, "zone", storm, hidden=True), "Hide")
    hidden = page.view.grab().toImage()
    page.editor.apply(with_item(seen, MapSelection(MapLayer.ZONE, storm), None), "Delete")
    assert page.view.grab().toImage() == hidden != whole


def test_a_world_is_given_a_starport_and_an_allegiance(gm, page):
    page.editor.select(MapSelection(MapLayer.PLACE, page.editor.chart.find("Fallow")))
    gm.fill(form_of(gm, "Details"), "starport", "B")
    gm.fill(form_of(gm, "Details"), "allegiance", "Free Worlds")
    features = page.view.drawn.features
    assert features.particulars(page.editor.chart.find("Fallow")) == "0601 · B"
    assert "Free Worlds" in [each.name for each in features.territories]


def test_a_world_is_given_its_water_people_and_trade_codes(gm, page):
    number = page.editor.chart.find("Fallow")
    page.editor.select(MapSelection(MapLayer.PLACE, number))
    for key, typed in (("water", "70%"), ("population", "4,000,000"), ("trade_codes", "ag, Ri")):
        gm.fill(form_of(gm, "Details"), key, typed)
    place = page.editor.chart.place[number]
    assert (place.water, place.population) == (70, 4_000_000)
    assert "Farming, rich." in [each.text() for each in form_of(gm, "Details").findChildren(QLabel)]


def test_a_border_is_picked_by_its_edge_and_then_renamed_hidden_and_deleted(gm, page):
    editor, view = page.editor, page.view
    cells = [(3, 3), (3, 4)]
    bare = editor.chart.edit(zone=(), link=(), border=[Border(name="ZhCo", cells=cells)])
    editor.apply(bare, "Add a border")
    view.tool = MapTool.SELECT
    x, y = hex_centre(3, 3)
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.view.pixel((x, y + 0.5)).toPoint())
    gm.fill(form_of(gm, "Details"), "name", "The Consulate")
    gm.fill(form_of(gm, "Details"), "hidden", True)
    assert [each.name for each in view.drawn.features.territories] == ["(The Consulate)"]
    view.grab()
    editor.delete()
    assert editor.chart.border == ()


def test_a_selected_zone_follows_a_drag_whole_or_by_a_corner(gm, page):
    editor, view = page.editor, page.view
    (x, y), size = editor.chart.place[0].point, 60 / view.view.scale
    square = box(x - size, y - size, x + size, y + size)
    editor.apply(editor.chart.edit(zone=[square], place=(), link=(), inner={}), "Keep one zone")
    gm.click(page.tools["select"])
    middle = view.view.pixel((x, y))
    gm.click(view, middle)
    gm.drag(view, middle, middle + QPointF(30, -15))
    moved = editor.chart.zone[0].points
    assert moved[0] == pytest.approx((x - size / 2, y - size * 0.75), abs=size / 30)
    corner = view.view.pixel(moved[2])
    gm.drag(view, corner, corner + QPointF(-30, 0))
    pulled = editor.chart.zone[0].points
    assert pulled[2] == pytest.approx((moved[2][0] - size / 2, moved[2][1]), abs=size / 30)
    assert pulled[:2] == moved[:2]


def test_find_puts_the_focus_in_from(gm, page):
    gm.keys("Ctrl+F")
    assert QApplication.focusWidget() is form_of(gm, "Find a route").inputs["origin"]


def test_longest_jump_names_the_ships_own_limit_before_and_after_a_route_is_found(gm):
    gm.window.file_commands.open([EXAMPLES / "sandpiper-scout.ship"])
    on = chart({"A": (0, 0), "B": (1, 0)})
    gm.session.add(on)
    laid_out()
    form = form_of(gm, "Find a route")
    assert form.inputs["longest"].placeholderText() == "any, in pc"
    gm.session.add(on.edit(name="Sector", fixed_jumps=True))
    laid_out()
    hint = form.inputs["longest"].placeholderText()
    assert hint == "2 pc, the ship's own"
    for key, value in (("origin", "A"), ("to", "B"), ("find", True)):
        gm.fill(form, key, value)
    assert gm.voyage_editor.voyage.leg and form.inputs["longest"].placeholderText() == hint


def test_no_vessels_marker_covers_the_name_of_a_place(qtbot):
    view = VesselMap()
    qtbot.addWidget(view)
    view.resize(600, 400)
    markers = [VesselMarker((0, 0), "Docked"), VesselMarker((5, -0.3), "Just out")]
    view.show_map(chart({"A": (0, 0), "B": (5, 0)}), DrawnRoute(), markers)
    scale = view.view.scale
    labels = view.drawn.layout(scale).labels_in(QRectF(-900, -900, 1800, 1800))
    ships = [square(MapViewport(scale).pixel(each.point), SHIP_RADIUS * 0.8) for each in markers]
    assert {label.text for label in labels} == {"A", "B"}
    assert not any(label.box.intersects(ship) for label in labels for ship in ships)
