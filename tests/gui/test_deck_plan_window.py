"""The deck plans of ships in play, in the GM's window and from there on the players' screen."""

import os
import subprocess
import sys

from PySide6.QtCore import QPointF

from shipyard.campaign import basic_edits
from shipyard.gui.deck_plan_window import DeckPlanWindow
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.ships.deck_choices import DeckChoices
from shipyard.ships.design import Design
from tests.gui import test_fight
from tests.gui.driver import laid_out
from tests.gui.test_campaign import event, page
from tests.gui.test_players_deck_plans import reminder, screen, seen

CABIN = "front 2: cabin 1"
BOX = QPointF(6, 8)


def opened(gm, button=None):
    gm.click(button or page(gm).header.decks)
    return gm.dialog(DeckPlanWindow)


def harmed(window):
    laid_out()
    rooms = (room for deck in window.viewer.plan.decks for room in deck.rooms)
    return sorted({(room.slot.key, room.harm) for room in rooms if room.harm})


def listed(window):
    rows = window.rooms.rows
    return [rows.item(row).text() for row in range(rows.count())]


def keys_seen(gm):
    return {room.key for deck in seen(gm).decks for room in deck.rooms}


def click_room(gm, window, key):
    laid_out()
    gm.click(window.viewer.canvas, window.viewer.canvas.box_of(key).center())


def write_on_cabin(gm, window, **details):
    design = window.reference.design_document(gm.session.workspace)
    choices = DeckChoices.model_validate({"rooms": {CABIN: details}})
    gm.session.edit(design, design.value.edit(decks=choices), "Edit a room")


def meet_a_smuggler(gm):
    gm.keys("F7")
    test_fight.add(gm, "Stoat smuggler")
    test_fight.aim(gm, 1, "rear")
    return opened(gm, test_fight.fight(gm).decks)


def test_a_vessels_plan_follows_repair_undo_and_a_new_name(ember):
    window = opened(ember)
    assert harmed(window) == [("front 4", "disabled")] and window.aboard.text() == "Aboard: Pipit"
    assert listed(window)[0] == "Disabled" and "Medium Battery" in listed(window)[1]
    ember.click(window.show_them)
    assert seen(ember).damaged and screen(ember).top.isVisible()
    ember.click(page(ember).header.repair)
    ember.answer()
    assert harmed(window) == [] and not seen(ember).damaged
    window.activateWindow()
    ember.qtbot.waitUntil(window.isActiveWindow)
    ember.keys("Ctrl+Z")
    assert harmed(window) == [("front 4", "disabled")]
    editor = page(ember).editor
    editor.apply(basic_edits.with_vessel(editor.campaign, 0, lambda v: v.edit(name="Rue")), "Name")
    assert window.windowTitle() == "Deck plan: Rue" and seen(ember).name == "Rue"
    assert window.seen.text() == "Players see Rue: All decks"
    ember.click(window.take_down)
    assert seen(ember) is None and screen(ember).table.isVisible()


def test_the_players_keep_the_view_that_they_were_shown_while_the_gm_looks_elsewhere(ember):
    window = opened(ember)
    canvas = window.viewer.canvas
    canvas.zoom_by(4, canvas.box_of(CABIN).center())
    ember.click(window.show_them)
    part = seen(ember)
    assert part.which.endswith("(part)") and CABIN in keys_seen(ember)
    assert "Engine Room" not in [line.name for line in part.key]
    ember.pick(window.viewer.chooser, 2)
    assert seen(ember).part == part.part
    ember.click(window.show_them)
    assert (seen(ember).which, seen(ember).part) == (window.viewer.plan.decks[2].name, None)
    window.close()
    assert opened(ember, reminder(ember).what).viewer.deck == 2


def test_the_gm_reads_a_note_and_reveals_a_secret_room(ember):
    window = opened(ember)
    write_on_cabin(ember, window, note="A <b>false</b> wall", secret=True)
    ember.click(window.show_them)
    click_room(ember, window, CABIN)
    assert "A <b>false</b> wall" in window.about_room.toPlainText()
    assert CABIN not in keys_seen(ember)
    ember.click(window.secret, BOX)
    assert CABIN in keys_seen(ember) and "false" not in repr(seen(ember))
    ember.session.undo()
    assert CABIN not in keys_seen(ember) and window.secret.isChecked()


def test_while_play_faces_the_players_the_window_keeps_its_secrets(ember):
    window = opened(ember)
    write_on_cabin(ember, window, name="Vault", secret=True)
    assert window.viewer.room(CABIN)
    ember.click(page(ember).overview.fleet.play)
    laid_out()
    assert window.viewer.plan.is_for_players and window.viewer.room(CABIN) is None
    assert "Vault" not in repr(listed(window)) and not window.edit_rooms.isEnabled()


def test_an_enemy_is_boarded_under_the_name_that_the_players_know(ember):
    window = meet_a_smuggler(ember)
    assert window.windowTitle() == "Deck plan: Stoat smuggler"
    assert [name for _, name in window.ships.choices] == ["Marigold", "Pipit", "Stoat smuggler"]
    ember.refocus()
    test_fight.typed_hit(ember, "14(inf)", 2, 2)
    assert harmed(window) and ember.window.screen_updater is None
    ember.click(window.show_them)
    assert (seen(ember).name, seen(ember).condition) == ("Unknown ship", "Holed")
    assert "Stoat" not in repr(seen(ember)) and not seen(ember).damaged
    ember.click(window.tells_all, BOX)
    assert seen(ember).damaged
    ember.click(page(ember).fight.content.end)
    ember.answer()
    click_room(ember, window, CABIN)
    ember.click(window.secret, BOX)
    assert CABIN not in keys_seen(ember) and window.viewer.room(CABIN).is_secret
    ember.pick(window.ships, window.ships.choices[0][0])
    assert not window.tells_all.isVisible() and seen(ember).name == "Unknown ship"


def test_a_ship_on_the_players_screen_stays_in_the_list_after_its_fight(ember):
    window = meet_a_smuggler(ember)
    smuggler = window.reference
    ember.click(window.show_them)
    ember.pick(window.ships, window.ships.choices[0][0])
    ember.click(page(ember).fight.content.end)
    ember.answer()
    assert [name for _, name in window.ships.choices] == ["Marigold", "Pipit", "Stoat smuggler"]
    ember.pick(window.ships, smuggler)
    ember.click(window.take_down)
    assert window.ships.currentText() == window.viewer.plan.name == "Stoat smuggler"


def test_a_ship_that_leaves_the_fight_leaves_the_players_screen(ember):
    window = meet_a_smuggler(ember)
    ember.click(window.show_them)
    ember.session.undo()
    assert seen(ember) is None and "no longer in the fight" in window.viewer.plan.remark
    ember.session.redo()
    assert seen(ember) is None and window.show_them.isEnabled()


def test_a_fight_outside_a_campaign_has_plans_too(gm):
    window = meet_a_smuggler(gm)
    gm.click(window.show_them)
    click_room(gm, window, CABIN)
    gm.click(window.secret, BOX)
    assert seen(gm).name == "Unknown ship" and CABIN not in keys_seen(gm)


def test_a_wreck_can_be_shown_and_a_vessel_that_is_sold_cannot(ember):
    window = opened(ember)
    ember.click(window.show_them)
    event(ember, "Damage", **{"damage.wrecked": True})
    assert seen(ember).condition == window.condition.text() == "Destroyed"
    ember.session.undo()
    event(ember, "Sell it")
    assert seen(ember) is None and not window.show_them.isEnabled()
    assert "no longer in the campaign" in ember.window.notices.text.text()


def test_closing_the_campaign_closes_its_plan_on_both_screens(ember):
    window = opened(ember)
    ember.click(window.show_them)
    ember.window.file_commands.close(ember.session.front)
    assert seen(ember) is None and screen(ember).cover.isVisible()
    assert not any(each.isVisible() for each in ember.window.findChildren(DeckPlanWindow))


def test_a_vessel_whose_design_file_is_missing_still_has_its_plan(launch, mine):
    (mine.parent / "the-ember-run/tern-trader.ship").unlink()
    gm = launch(mine)
    window = opened(gm)
    gm.click(window.show_them)
    assert harmed(window) == [("front 4", "disabled")] and CABIN in keys_seen(gm)
    click_room(gm, window, CABIN)
    gm.click(window.secret, BOX)
    assert CABIN not in keys_seen(gm)


def test_a_voyage_in_play_shows_its_ship_with_the_designs_present_rooms(gm):
    gm.keys("F5", "Return")
    assert gm.voyage_editor.voyage.log
    window = opened(gm, gm.voyage_page.decks)
    write_on_cabin(gm, window, name="Ilse's cabin")
    assert window.viewer.room(CABIN).name == "Ilse's cabin"
    design = gm.session.voyage_ship
    gm.session.edit(gm.session.voyage, gm.voyage_editor.voyage.edit(log=(), rolls=()), "Restart")
    gm.session.edit(design, Design(tl=10, sm=6), "Empty it")
    assert "no room for people" in window.viewer.plan.remark and not window.show_them.isEnabled()


def test_the_window_leads_to_where_rooms_are_edited(ember):
    window = opened(ember)
    click_room(ember, window, CABIN)
    ember.click(window.edit_rooms)
    assert ember.session.front.title == "Tern trader" and ember.ship_page.shows_decks
    assert ember.ship_page.decks.editor.key == CABIN


def test_the_window_exports_the_vessel_with_its_damage(ember):
    ember.click(opened(ember).export)
    (ship,) = ember.previewed(ember.dialog(ExportDialog)).items
    assert ship.name == "Marigold" and ship.design.damage.systems


def test_the_players_version_stays_ticked_for_the_next_handout(ember):
    window = opened(ember)
    for was_ticked in (False, True, False):
        ember.click(window.export)
        dialog = ember.previewed(ember.dialog(ExportDialog))
        assert dialog.players.isChecked() == was_ticked
        dialog.players.click()
        dialog.reject()


def test_no_deck_is_laid_out_or_imported_until_a_plan_is_wanted():
    code = (
        "import sys, shipyard.gui.campaign.page, shipyard.gui.players.screen_updater;"
        "print([name for name in sys.modules if name.startswith('shipyard.decks')])"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env=environment)
    assert done.stdout.strip() == b"[]"
