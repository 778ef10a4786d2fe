"""The GM's edits to the rooms, on a ship's page."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from shipyard.decks.plan import DeckShape, RoomUse
from shipyard.files.read_ships import open_ship
from shipyard.gui.dialogs.design_it_for_me import DesignDialog
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.ship.room_chooser import RoomChooser
from shipyard.gui.ship.rooms_panel import NO_LONGER_ABOARD
from shipyard.paths import EXAMPLES
from tests.gui.deck_pointing import Plans, click, drag, rooms_of, spot
from tests.gui.driver import laid_out

ON_THE_BOX = QPoint(6, 8)


@pytest.fixture
def plans(gm):
    return Plans(gm)


def trigger(menu, text):
    (item,) = (each for each in menu.actions() if each.text().startswith(text))
    assert item.isEnabled()
    menu.close()
    item.trigger()


def arrange_menu(plans):
    plans.panel.arrange_menu.aboutToShow.emit()
    return plans.panel.arrange_menu


def context_menu(plans, reason, at):
    canvas = plans.canvas
    QApplication.sendEvent(canvas, QContextMenuEvent(reason, at, canvas.mapToGlobal(at)))
    return QApplication.activePopupWidget()


def choose_in_dialog(gm, words):
    dialog = gm.window.findChild(RoomChooser)
    dialog.activateWindow()
    gm.qtbot.waitUntil(dialog.isActiveWindow)
    assert not dialog.go.isEnabled()
    gm.type(words)
    gm.keys("Return", "Return")
    gm.refocus()


def listed(plans):
    return [plans.rooms.rows.item(row).text() for row in range(plans.rooms.rows.count())]


def test_each_field_is_one_step_to_undo(gm, plans):
    cabin = plans.room(RoomUse.CABIN)
    click(plans.canvas, cabin)
    gm.keys("Return")
    gm.type("Brig")
    gm.keys("Tab")
    gm.type("Ada")
    gm.keys("Tab")
    gm.type("Damp")
    gm.keys("Tab", "Space")
    plans.wait()
    room = plans.viewer.room(cabin.key)
    assert (room.name, room.occupant, room.is_secret, room.note) == ("Brig", "Ada", True, "Damp")
    plans.canvas.setFocus()
    gm.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (plans.inputs["name"].text(), plans.inputs["occupant"].text()) == ("Brig", "")
    gm.keys("Ctrl+Z")
    assert not gm.ship_editor.document.modified


@pytest.mark.parametrize("field", ["name", "note"])
@pytest.mark.parametrize("leaving", ["room", "slot", "tab", "ship", "page", "players", "layout"])
def test_half_typed_text_goes_to_its_own_room_however_it_is_left(gm, plans, field, leaving):
    document = gm.ship_editor.document
    cabin, other = plans.room(RoomUse.CABIN), plans.room(RoomUse.CABIN, 1)
    plans.write(cabin, field, "Half")
    {
        "room": lambda: plans.rooms.chosen.emit(other.key),
        "slot": lambda: gm.click(gm.hull, gm.slot("rear 5")),
        "tab": lambda: gm.ship_page.details.turn_to("Crew"),
        "ship": lambda: gm.window.file_commands.open([EXAMPLES / "dray-tug.ship"]),
        "page": lambda: gm.keys("F8"),
        "players": plans.panel.for_players.click,
        "layout": plans.panel.another.click,
    }[leaving]()
    laid_out()
    rooms = document.value.decks.rooms
    assert {key: getattr(each, field) for key, each in rooms.items()} == {cabin.key: "Half"}
    if leaving == "ship":
        assert not plans.choices.rooms


@pytest.mark.parametrize("field", ["name", "note"])
def test_saving_an_example_takes_the_typing_to_a_new_file(gm, plans, answers, tmp_path, field):
    example = (EXAMPLES / "merchant.ship").read_bytes()
    cabin = plans.room(RoomUse.CABIN)
    plans.write(cabin, field, "Half")
    answers.paths = [tmp_path / "mine.ship", tmp_path / "mine.voyage"]
    gm.keys("Ctrl+S")
    assert getattr(open_ship(tmp_path / "mine.ship").decks.rooms[cabin.key], field) == "Half"
    assert (EXAMPLES / "merchant.ship").read_bytes() == example


@pytest.mark.parametrize(
    ("field", "key"), [("name", "Return"), ("occupant", "Enter"), ("name", "Esc"), ("note", "Esc")]
)
def test_enter_or_esc_keeps_the_typing_and_returns_to_the_plan(gm, plans, field, key):
    cabin = plans.room(RoomUse.CABIN)
    plans.write(cabin, field, "A b")
    gm.keys(key)
    assert getattr(plans.choices.rooms[cabin.key], field) == "A b"
    assert plans.canvas.hasFocus() and plans.canvas.chosen == cabin.key


def test_enter_stays_in_a_note_and_in_a_refused_name(gm, plans):
    for field, text in (("note", "Damp"), ("name", "x" * 1001)):
        plans.write(plans.room(RoomUse.CABIN), field, text)
        gm.keys("Return")
        assert plans.inputs[field].hasFocus()


def test_a_key_goes_to_the_plan_and_shows_it_if_need_be(gm, plans):
    for keys in ("Ctrl+1", "F8"):
        gm.keys(keys)
        assert gm.hull.hasFocus()
        gm.keys("Ctrl+4")
        assert plans.canvas.hasFocus() and plans.canvas.isVisible()


def test_undo_in_a_note_takes_back_unfinished_typing_and_otherwise_the_last_edit(gm, plans):
    cabin = plans.room(RoomUse.CABIN)
    plans.write(cabin, "name", "Brig")
    gm.keys("Tab", "Tab")
    note = plans.inputs["note"]
    assert note.hasFocus()
    gm.keys("Ctrl+Z")
    assert not plans.choices.rooms
    gm.keys("Ctrl+Shift+Z")
    note.pause.setInterval(60_000)
    gm.type("Damp")
    gm.keys("Ctrl+Z")
    assert (note.toPlainText(), plans.choices.rooms[cabin.key].name) == ("", "Brig")


def test_typing_goes_on_while_the_plan_catches_up(gm, plans):
    cabin = plans.room(RoomUse.CABIN)
    plans.write(cabin, "name", "Brig")
    gm.keys("Tab")
    gm.type("A")
    plans.wait()
    gm.type("da")
    gm.keys("Return")
    assert plans.choices.rooms[cabin.key].occupant == "Ada"


def test_dragging_swaps_two_rooms_and_refuses_a_fixed_one(gm, plans):
    canvas = plans.canvas
    one, other = plans.room(RoomUse.CABIN), plans.room(RoomUse.CABIN, -1)
    told = []
    gm.session.noticed.connect(lambda text, *_: told.append(text))
    drag(canvas, spot(canvas, one), spot(canvas, other))
    plans.wait()
    assert plans.viewer.room(one.key).outline == other.outline
    drag(canvas, spot(canvas, one), spot(canvas, plans.room(RoomUse.AIRLOCK)))
    assert "Airlock has a fixed place" in told[0]
    assert plans.choices.swaps == ((one.key, other.key),)
    trigger(arrange_menu(plans), "Put the swapped rooms back")
    assert plans.choices.swaps == ()


def test_the_keyboard_swaps_the_chosen_room(gm, plans):
    cabin, galley = plans.room(RoomUse.CABIN), plans.room(RoomUse.GALLEY)
    click(plans.canvas, cabin)
    elsewhere = spot(plans.canvas, plans.room(RoomUse.HOLD))
    trigger(context_menu(plans, QContextMenuEvent.Reason.Keyboard, elsewhere), "Swap with")
    choose_in_dialog(gm, "galley")
    assert plans.choices.swaps == ((cabin.key, galley.key),)


def test_the_players_version_has_no_secret_room_and_no_note(gm, plans):
    plans.write(plans.room(RoomUse.CABIN), "note", "Hush")
    hold = plans.room(RoomUse.HOLD)
    trigger(context_menu(plans, QContextMenuEvent.Reason.Mouse, spot(plans.canvas, hold)), "Secret")
    gm.click(plans.panel.for_players, ON_THE_BOX)
    assert plans.plan.is_for_players and plans.viewer.room(hold.key) is None
    assert not any(room.note for room in rooms_of(plans.plan))
    assert not any("secret" in line or "note" in line for line in listed(plans))
    click(plans.canvas, plans.room(RoomUse.CABIN))
    assert "note" not in plans.inputs
    gm.click(plans.panel.for_players, ON_THE_BOX)
    assert plans.viewer.room(hold.key).is_secret


def test_the_export_starts_on_the_version_in_view_with_what_was_typed(gm, plans):
    plans.write(plans.room(RoomUse.CABIN), "name", "Brig")
    gm.click(plans.panel.for_players, ON_THE_BOX)
    gm.click(plans.panel.export)
    dialog = gm.dialog(ExportDialog)
    assert dialog.format.is_of_decks and dialog.options.players
    assert [each.name for each in dialog.chosen[0].decks.rooms.values()] == ["Brig"]
    dialog.reject()


def test_an_airlock_can_be_named_but_not_hidden_or_swapped(plans):
    click(plans.canvas, plans.room(RoomUse.AIRLOCK))
    enabled = [plans.inputs[key].isEnabled() for key in ("name", "secret", "swap")]
    assert enabled == [True, False, False]


def test_layouts_and_directions(gm, plans):
    first = rooms_of(plans.plan)
    gm.click(plans.panel.another)
    plans.wait()
    assert rooms_of(plans.plan) != first
    trigger(arrange_menu(plans), "Go back to the first layout")
    plans.wait()
    assert rooms_of(plans.plan) == first
    trigger(arrange_menu(plans), "Decks lie across")
    plans.wait()
    assert {deck.shape for deck in plans.canvas.decks} == {DeckShape.ROUND}
    gm.window.file_commands.open([EXAMPLES / "exodus-ark.ship"])
    assert not any("Decks lie" in each.text() for each in arrange_menu(plans).actions())


def test_details_without_a_room_are_listed_and_can_be_given_away_or_discarded(gm, plans):
    cabin = plans.room(RoomUse.CABIN)
    plans.write(cabin, "name", "Brig")
    for habitat in ("front 2", "front 3"):  # so that no cabin is left for it to move to
        gm.click(gm.hull, gm.slot(habitat))
        gm.hull.setFocus()
        gm.keys("Del")
    plans.wait()
    assert listed(plans)[-2:] == [NO_LONGER_ABOARD, f"Brig · {cabin.slot.key.capitalize()}"]
    plans.rooms.rows.setCurrentRow(plans.rooms.rows.count() - 1)
    gm.click(plans.inputs["move"])
    choose_in_dialog(gm, "hangar")
    plans.wait()
    assert plans.room(RoomUse.HANGAR).name == "Brig"
    gm.session.undo()
    plans.wait()
    plans.rooms.rows.setCurrentRow(plans.rooms.rows.count() - 1)
    gm.click(plans.inputs["discard"])
    plans.wait()
    assert not plans.choices.rooms and NO_LONGER_ABOARD not in listed(plans)


def test_a_system_that_is_copied_cleared_and_pasted_keeps_its_rooms_names(gm, plans):
    plans.write(plans.room(RoomUse.CABIN), "name", "Brig")
    gm.hull.setFocus()
    gm.keys("Ctrl+C", "Del")
    gm.click(gm.hull, gm.slot("central 2"))
    gm.keys("Ctrl+V")
    plans.wait()
    assert [room.slot.key for room in rooms_of(plans.plan) if room.name == "Brig"] == ["central 2"]


def test_a_name_goes_with_a_system_that_filling_the_rest_puts_elsewhere(gm, plans):
    plans.write(plans.room(RoomUse.CONTROL), "name", "Bridge")
    gm.drag(gm.hull, gm.slot("front core"), gm.slot("rear 2"))
    assert list(plans.choices.rooms) == ["rear 2: control room"]
    gm.click(gm.hull, gm.slot("front 1"))
    gm.ship_editor.toggle_pins()
    gm.menu("Fill the rest…")
    dialog = gm.dialog(DesignDialog)
    gm.click(dialog.search)
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=30_000)
    gm.click(dialog.go)
    plans.wait()
    bridge = plans.room(RoomUse.CONTROL)
    assert bridge.name == "Bridge" and bridge.slot.key != "rear 2"


def test_a_variant_in_view_follows_a_name_given_in_its_class(gm, plans):
    one, other = plans.room(RoomUse.CABIN), plans.room(RoomUse.CABIN, 1)
    gm.menu("Duplicate as a variant")
    plans.write(one, "name", "Gunner")
    gm.turn_to("Merchant")
    plans.write(other, "name", "Captain")
    gm.turn_to("Merchant variant")
    assert [plans.viewer.room(each.key).name for each in (one, other)] == ["Gunner", "Captain"]


def test_two_windows_keep_their_own_rooms(launch):
    first = Plans(launch())
    cabin = first.room(RoomUse.CABIN)
    first.write(cabin, "name", "Brig")
    second = Plans(launch(EXAMPLES / "merchant.ship"))
    first.wait()
    assert [each.viewer.room(cabin.key).name for each in (first, second)] == ["Brig", "Cabin"]
