"""The deck plans on a ship's page."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from shipyard.decks.lay_out import NO_ROOM, OUR_OWN, deck_plan
from shipyard.decks.plan import RoomUse
from shipyard.gui.ship import deck_editing_state
from shipyard.gui.ship.editing_state import SystemChoice
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design
from shipyard.ships.slot_address import Address
from tests.gui.deck_pointing import Plans, click, move, rooms_of, spot
from tests.gui.driver import laid_out

NEVER_OPENED = """
import sys
from PySide6.QtWidgets import QApplication
application = QApplication([])
from shipyard.gui.ship.editing_state import SystemChoice
from shipyard.gui.window import Window
window = Window()
window.start()
while not window.is_ready:
    application.processEvents()
window.ship_editor.install(SystemChoice("habitat"))
application.processEvents()
print(window.ship_editor.design.front.systems[0].system)
print(*(name for name in sys.modules if ".decks" in name))
window.deleteLater()
"""


@pytest.fixture
def plans(gm):
    return Plans(gm)


@pytest.fixture
def layouts(monkeypatch):
    """The designs that the page has asked to have laid out."""
    asked = []

    def counted(design):
        asked.append(design)
        return deck_plan(design)

    monkeypatch.setattr(deck_editing_state, "deck_plan", counted)
    return asked


def test_nothing_of_the_plans_is_imported_until_they_are_shown():
    done = subprocess.run([sys.executable, "-c", NEVER_OPENED], capture_output=True, text=True)
    assert done.stdout.split() == ["habitat"], done.stderr


def test_the_plans_take_the_route_panels_place_and_give_the_page_back_as_it_was(gm):
    page = gm.ship_page
    parts = (gm.hull, page.catalog, page.details, page.drawer.holder)

    def places():
        laid_out()
        return [(each.mapTo(page, each.rect().topLeft()), each.size()) for each in parts]

    before = places()
    gm.click(page.header.deck_plans)
    laid_out()
    canvas = page.decks.plan.canvas
    assert gm.hull.isVisible() and not page.drawer.holder.isVisible()
    assert canvas.isVisible() and canvas.width() > gm.hull.width()
    assert page.decks.plan.viewer.remark.text() == OUR_OWN
    assert gm.window.size().toTuple() == (1366, 740)
    gm.keys("F8")
    assert places() == before
    gm.keys("F8", "F8")
    assert places() == before
    assert not page.header.deck_plans.isChecked()
    assert all(each.isVisible() for each in parts) and not canvas.isVisible()


def test_the_catalog_the_details_and_the_legs_can_still_be_reached(gm, plans):
    page = gm.ship_page
    gm.keys("Ctrl+F")
    assert page.catalog.search.hasFocus() and plans.canvas.isVisible()
    gm.hull.details_wanted.emit()
    assert page.details.tabText(page.details.currentIndex()) == "Slot"
    gm.keys("Ctrl+3")
    assert gm.route.isVisible() and not plans.canvas.isVisible()


def test_a_route_panel_that_was_folded_meanwhile_unfolds_to_its_old_height(gm):
    height = gm.ship_page.drawer.holder.height()
    plans = Plans(gm)
    gm.window.file_commands.open([EXAMPLES / "dray-tug.ship"])
    assert plans.plan.name == gm.ship_editor.design.name
    gm.keys("F8")
    gm.turn_to("Merchant")
    assert gm.ship_page.drawer.holder.height() == height


def test_a_slot_and_its_rooms_light_each_other_and_a_click_selects_both(gm, plans):
    cabin, hold = plans.room(RoomUse.CABIN), plans.room(RoomUse.HOLD)
    assert not plans.canvas.lit_slots
    gm.move(gm.hull, gm.slot(hold.slot.key))
    assert plans.canvas.lit_slots == {hold.slot}
    move(plans.canvas, spot(plans.canvas, cabin))
    assert gm.ship_editor.under_pointer == cabin.slot
    click(plans.canvas, cabin)
    assert gm.ship_editor.selection == [cabin.slot]
    assert plans.rooms.key == plans.canvas.chosen == cabin.key
    gm.click(gm.hull, gm.slot(hold.slot.key))
    assert (plans.canvas.chosen, plans.canvas.lit_slots) == ("", {hold.slot})


def test_a_room_of_an_upper_stage_turns_the_hull_to_that_stage(gm, plans):
    gm.window.file_commands.open([EXAMPLES / "heron-launcher.ship"])
    bridge = plans.room(RoomUse.CONTROL)
    gm.move(gm.hull, gm.slot("front 1"))
    assert bridge.slot in plans.canvas.lit_slots
    click(plans.canvas, bridge)
    assert gm.ship_editor.stage == bridge.slot.stage > 0
    assert plans.canvas.chosen == bridge.key


def test_a_run_of_edits_is_laid_out_once_and_keeps_the_deck_and_zoom(gm, plans, layouts):
    gm.keys("PgDown", "+")
    for number in (4, 5, 6):
        gm.ship_editor.install(SystemChoice("fuel_tank"), [Address.read(f"central {number}")])
    plans.wait()
    assert layouts == [gm.ship_editor.design]
    assert len(rooms_of(plans.plan, RoomUse.TANK)) == 3
    assert (plans.viewer.deck, plans.canvas.zoom) == (0, 1.25)


@pytest.mark.parametrize(("away", "back"), [("F8", "F8"), ("Ctrl+PgDown", "Ctrl+PgUp")])
def test_nothing_is_laid_out_while_the_plans_are_out_of_view(gm, plans, layouts, away, back):
    gm.ship_editor.install(SystemChoice("habitat"))
    document = gm.ship_editor.document
    gm.keys(away)
    gm.session.edit(document, document.value.edit(name="Renamed"), "Rename")
    gm.qtbot.wait(300)
    assert layouts == []
    gm.keys(back)
    assert plans.plan.name == "Renamed"


def test_an_empty_hull_says_why_it_has_no_plan_until_it_gets_a_control_room(gm, plans):
    gm.session.add(Design(tl=10, sm=7))
    assert (plans.canvas.decks, plans.canvas.remark) == ((), NO_ROOM)
    assert not plans.panel.another.isEnabled()
    gm.ship_editor.install(SystemChoice("control_room"))
    plans.wait()
    assert plans.room(RoomUse.CONTROL).slot == Address.read("front 1")


def test_the_list_finds_a_room_and_turns_to_its_deck(gm, plans):
    hangar = plans.room(RoomUse.HANGAR)
    decks = plans.plan.decks
    plans.viewer.show_deck(next(n for n, deck in enumerate(decks) if hangar not in deck.rooms))
    plans.rooms.search.setFocus()
    gm.type("HANGAR")
    gm.keys("Return")
    assert plans.canvas.chosen == hangar.key
    assert hangar in plans.canvas.decks[0].rooms
    gm.keys("Return")
    assert QApplication.focusWidget() is plans.inputs["name"]
    gm.window.file_commands.open([EXAMPLES / "dray-tug.ship"])
    assert plans.rooms.rows.item(0).text() == plans.plan.decks[0].name


def test_markup_in_a_name_stays_text(gm, plans):
    cabin = plans.room(RoomUse.CABIN)
    plans.write(cabin, "name", "<b>A&B")
    gm.keys("Return")
    plans.wait()
    item = plans.rooms.rows.currentItem()
    assert item.text() == f"{cabin.number}. <b>A&B"
    assert "&lt;b&gt;A&amp;B" in item.data(Qt.ItemDataRole.ToolTipRole)
    assert "<b>A&B" in plans.canvas.tip_at(QPointF(spot(plans.canvas, cabin)))
