from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shipyard.paths import EXAMPLES
from shipyard.stored_document import FileType
from tests.gui.driver import laid_out


def test_each_tab_has_its_own_page(gm):
    window = gm.window
    assert window.page is gm.ship_page and gm.route.table.isVisible()
    window.file_commands.open([EXAMPLES / "ember-reach.map"])
    for title, holder in (
        ("Home", window.home),
        ("Library", window.library),
        ("Salt run", window.voyage_page),
        ("Ember Reach", window.map_page),
    ):
        gm.turn_to(title)
        assert holder.content.isVisible() and not gm.ship_page.isVisible()
        least = window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700


def test_a_middle_click_or_a_tabs_button_closes_that_tab_and_no_other(gm):
    gm.window.file_commands.open([EXAMPLES / "dray-tug.ship", EXAMPLES / "reliquary.ship"])
    laid_out()
    tabs = gm.window.tabs

    def titles():
        return [tabs.tabText(index) for index in range(tabs.count())]

    assert titles() == ["Home", "Library", "Merchant", "Salt run", "Dray ion tug", "Reliquary"]
    QTest.mouseClick(tabs, Qt.MouseButton.MiddleButton, pos=tabs.tabRect(4).center())
    assert titles()[2:] == ["Merchant", "Salt run", "Reliquary"]
    gm.click(tabs.closers[tabs.documents[1]])
    assert titles()[2:] == ["Merchant", "Reliquary"] and gm.session.front.title == "Reliquary"


def test_notices_come_back_newest_first_with_each_text_once_and_five_at_most(gm):
    bar, seen = gm.window.notices, []
    for text in "abcdefd":
        gm.session.notice(text, "OK", lambda text=text: seen.append(text))
    while bar.isVisible():
        gm.click(bar.button)
    assert seen == list("dfecb")


def test_a_leg_edited_under_the_ship_shows_on_the_voyages_page_and_undoes_there(gm):
    before = gm.curve
    gm.add_leg("Land")
    after = gm.curve
    gm.click(gm.route.open)
    assert gm.session.front.kind == FileType.VOYAGE and gm.curve == after != before
    gm.keys("Ctrl+Z")
    assert gm.curve == before


def test_the_route_panel_folds_to_its_verdict_and_unfolds_for_the_keys(gm):
    height = gm.ship_page.details.height()
    gm.click(gm.route.fold)
    laid_out()
    assert not gm.route.table.isVisible() and gm.route.verdict.isVisible()
    assert gm.ship_page.details.height() > height + 100
    gm.keys("Ctrl+3")
    laid_out()
    assert gm.route.table.hasFocus() and gm.ship_page.details.height() == height


def test_another_ship_is_tried_on_a_copy_of_the_voyage(gm):
    salt_run = gm.session.voyage
    before = salt_run.value
    gm.window.file_commands.open([EXAMPLES / "stoat-smuggler.ship"])
    assert gm.session.voyage is None and not gm.route.table.isVisible()
    gm.route.trials.aboutToShow.emit()
    next(each for each in gm.route.trials.actions() if each.text() == "Salt run").trigger()
    assert gm.route.table.isVisible() and gm.voyage_editor.ship.name == "Stoat smuggler"
    assert gm.session.front.kind == FileType.SHIP and salt_run.value is before


def test_home_and_the_library_stay_in_reach_of_a_long_row_of_tabs(launch):
    gm = launch(*sorted(EXAMPLES.glob("*.ship")))
    tabs, last = gm.window.tabs, gm.session.front
    assert tabs.tabRect(2).right() < 0  # the first ship's tab has scrolled away
    for screen, pinned in tabs.pinned.items():
        assert pinned.visibleRegion().boundingRect() == pinned.rect()
        gm.turn_to(screen)
        assert (gm.session.front, gm.session.screen, pinned.isChecked()) == (None, screen, True)
    gm.keys("Ctrl+PgUp", "Ctrl+PgUp")
    assert gm.session.front is last and not any(each.isChecked() for each in tabs.pinned.values())
