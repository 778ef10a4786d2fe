from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLabel

from shipyard.paths import EXAMPLES
from tests.gui.driver import laid_out


def test_pointing_at_a_leg_in_the_map_plot_or_table_marks_it_in_the_others(launch):
    gm = launch(EXAMPLES / "across-the-reach.voyage")
    table, plot, view = gm.route.table, gm.plot, gm.route.map.content.view

    table.window().resize(1366, 1000)
    laid_out()
    unlit = table.viewport().grab().toImage()

    def marked():
        shown = table.viewport().grab().toImage()
        corners = (table.visualRect(table.legs.index(n, 0)).topLeft() for n in range(7))
        lit = [n for n, at in enumerate(corners) if shown.pixel(at) != unlit.pixel(at)]
        return lit, plot.hovered

    plain = view.grab().toImage()
    line = gm.voyage_editor.voyage.leg[0].trace.line
    gm.move(view, (view.view.pixel(line[:2]) + view.view.pixel(line[2:])) / 2)
    assert marked() == ([0], 0)
    gm.move(table.viewport(), QPointF(table.visualRect(table.legs.index(2, 0)).center()))
    assert marked() == ([2], 2) and view.grab().toImage() != plain
    gm.move(plot.viewport(), plot.frames[0].point(6.5, 5))
    assert marked() == ([6], 6) and view.grab().toImage() != plain


def test_a_short_table_leaves_its_room_to_the_plot_and_takes_it_back(launch):
    gm = launch(EXAMPLES / "to-orbit.voyage")
    table, plot = gm.route.table.height(), gm.plot.height()
    for _ in range(5):
        gm.add_leg("Orbital")
    assert gm.route.table.height() > table and gm.plot.height() < plot
    assert not gm.route.table.verticalScrollBar().isVisible()


def test_a_tall_window_keeps_the_odds_and_costs_in_view(launch):
    gm = launch(EXAMPLES / "rim-gamble.voyage")
    gm.settle()

    def shown(text):
        laid_out()
        return sum(e.isVisible() and e.text() == text for e in gm.route.findChildren(QLabel))

    assert shown("What can go wrong") == 0
    gm.window.resize(1920, 1050)
    assert shown("What can go wrong") == shown("11.5%") == 1
    gm.side("Odds")
    assert shown("What can go wrong") == 1
