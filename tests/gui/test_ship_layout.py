from PySide6.QtGui import QFontMetrics

from shipyard.drawing.hull_diagram import wrapped
from shipyard.paths import EXAMPLES
from shipyard.ships.enums import Category
from shipyard.ships.slot_address import Address
from tests.gui.driver import laid_out


def resize(gm, width, height):
    gm.window.resize(width, height)
    laid_out()


def test_a_large_window_is_filled_and_a_small_one_is_not_crowded(gm):
    page, card = gm.ship_page, Address("front", 1)
    overview = page.details.turn_to("Slot").overview
    small, opened = gm.hull.shape.slot(card), set(page.catalog.expanded)
    assert not overview.isVisible()
    resize(gm, 1920, 1050)
    large = gm.hull.shape.slot(card)
    assert large.width() > small.width() * 1.3 and large.height() > small.height() * 1.15
    assert gm.hull.shape.body.height() > gm.hull.height() * 0.9
    assert page.catalog.expanded > opened and overview.isVisible()
    assert "Makes 2 Power Points" in overview.form.inputs["Power"].text()
    gm.hull.setFocus()
    gm.keys("Del")
    assert overview.form.inputs["finding 0"].text() == "1 slot to fill"
    resize(gm, 1366, 740)
    assert page.catalog.expanded == opened and not overview.isVisible()


def test_the_catalog_stays_as_the_gm_has_opened_it(gm):
    catalog = gm.ship_page.catalog
    armor = catalog.tree.visualItemRect(catalog.tree.topLevelItem(0))
    gm.click(catalog.tree.viewport(), armor.center())
    opened = set(catalog.expanded)
    resize(gm, 1920, 1050)
    assert Category.ARMOR in opened and catalog.expanded == opened


def test_a_card_counts_what_it_has_no_room_to_name(qapp):
    metrics, rooms = QFontMetrics(qapp.font()), ["40 cabins", "2 labs", "1 office", "3 cells"]
    width = metrics.horizontalAdvance("40 cabins, 2 labs, 1 office") - 1
    assert wrapped(rooms, metrics, width, 2) == ["40 cabins, 2 labs", "1 office, 3 cells"]
    assert wrapped(rooms, metrics, metrics.horizontalAdvance("40 cabins, 3 more") + 2, 1) == [
        "40 cabins, 3 more"
    ]


def test_resetting_the_layout_leaves_no_gap_under_a_folded_route_panel(launch):
    gm = launch(EXAMPLES / "bastion-cruiser.ship")
    gm.window.reset_layout()
    laid_out()
    drawer = gm.ship_page.drawer
    assert drawer.holder.geometry().bottom() == drawer.rect().bottom()
