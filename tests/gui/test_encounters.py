"""The GM meets, decides and writes encounters through the real widgets."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPlainTextEdit

from shipyard.campaign.campaign import Campaign
from shipyard.files.read_settings import open_setting, settings_folder
from shipyard.files.save_any_document import bytes_of
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.dialogs.house_rules import HouseRulesDialog
from shipyard.gui.encounters.encounter_dialog import EncounterDialog
from shipyard.gui.encounters.tables_dialog import EncounterTablesDialog
from shipyard.gui.map.inspector import MapInspector
from shipyard.gui.voyage.odds_and_costs_panels import OddsAndCosts
from shipyard.gui.voyage.play.play_view import PlayView
from shipyard.maps.edits import MapLayer, MapSelection
from shipyard.paths import EXAMPLES
from shipyard.reports.exports.exportable_documents import ExportedVoyage
from tests.gui.driver import laid_out
from tests.players.test_campaigns import for_players
from tests.reports.test_paper import whole_text

CAMPAIGN = """format = 3
name = "Shoals"
start = "2187-03-04"
balance = 50000
map = "shoals.map"
seed = 7

[encounters.table.shoals]
name = "Shoals"
lines = "A drifting ship | Pirates in ambush [6 hours] [-$500]"

[[vessel]]
name = "Marigold"
design = "merchant.ship"
place = "Ash"

[[voyage]]
vessel = "Marigold"
map = "shoals.map"
waypoint = [{ id = 1, place = "Ash", x = 0, y = 0 }, { id = 2, place = "Birch", x = 2, y = 0 }]
"""
MAP = """format = 3
encounters = { table = "shoals", chance = 100 }
place = [
    { name = "Ash", x = 0, y = 0 },
    { name = "Birch", x = 2, y = 0, encounters.table = "none" },
]
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "merchant.ship").write_bytes((EXAMPLES / "merchant.ship").read_bytes())
    (tmp_path / "shoals.map").write_text(MAP, "utf-8")
    (tmp_path / "shoals.campaign").write_text(CAMPAIGN, "utf-8")
    return tmp_path / "shoals.campaign"


@pytest.fixture
def gm(launch, path):
    return launch(path)


def campaign(gm):
    return gm.session.campaign.value.as_a(Campaign)


def card(gm):
    laid_out()
    dialog = gm.dialog(EncounterDialog)
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=30_000)
    laid_out()
    return dialog


def choose(button, text):
    button.menu().aboutToShow.emit()
    next(each for each in button.menu().actions() if each.text() == text).trigger()
    laid_out()


def in_view(window):
    labels = [*window.findChildren(QLabel), *window.findChildren(QAbstractButton)]
    boxes = window.findChildren(QPlainTextEdit)
    texts = [each.text() for each in labels if each.isVisible()]
    return " ".join(texts + [each.toPlainText() for each in boxes if each.isVisible()])


def test_play_in_front_of_the_players_stops_and_tells_them_nothing(gm):
    page = gm.section("Overview")
    gm.click(page.overview.fleet.play)
    gm.keys("Return")
    laid_out()
    assert page.waiting.isVisible() and not gm.window.findChildren(EncounterDialog)
    assert not any(word in in_view(gm.window) for word in ("drifting", "ambush", "irate"))
    gm.click(page.waiting.look)
    dialog = card(gm)
    assert "Pirates in ambush" in in_view(dialog) and "$500 spent" in dialog.effect.text()
    dialog.seen.setPlainText("A light in the dark")
    gm.click(dialog.apply)
    assert gm.session.state_of(gm.session.campaign).balance_now < 49_501
    assert not dialog.apply.isEnabled() and not page.waiting.isVisible()
    dialog.reject()
    assert "ambush" not in in_view(gm.window)
    assert campaign(gm).entry[0].text == "A light in the dark"
    gm.session.undo()
    assert page.waiting.isVisible() and not campaign(gm).entry


def test_mark_as_flown_stops_and_the_gm_drops_it(gm):
    page = gm.section("Overview")
    gm.click(page.overview.fleet.mark)
    gm.click(card(gm).drop)
    gm.click(page.overview.fleet.mark)
    assert campaign(gm).voyage[0].voyage.is_over and not campaign(gm).entry


def test_a_pirate_is_met_fought_kept_and_saved(gm, path, launch):
    page = gm.section("Fight")
    gm.click(page.fight.content.pirate)
    dialog = card(gm)
    first = dialog.title.text()
    gm.click(dialog.again)
    assert card(gm).title.text() != first
    name = dialog.ship.name
    gm.click(dialog.fight)
    assert [each.name for each in campaign(gm).fight[0].fighter] == ["Marigold", name]
    gm.click(page.fight.content.encounter)
    dialog = card(gm)
    gm.click(dialog.keep_ship)
    assert not dialog.keep_ship.isEnabled()
    dialog.reject()
    assert campaign(gm).fight[0].fighter[1].vessel == name
    gm.refocus()
    gm.keys("Ctrl+S")
    saved = campaign(gm)
    gm.window.close()
    again = launch(path)
    assert campaign(again).encounter == saved.encounter
    history = again.session.state_of(again.session.campaign).histories[1]
    assert (history.vessel.role, history.now.ship.name) == ("pirate", name)


def test_the_plan_gives_the_chances_until_encounters_are_turned_off(gm):
    page = gm.section("Voyage")
    gm.side("Odds")
    odds = next(each for each in page.findChildren(OddsAndCosts) if each.isVisible())
    assert odds.meetings.heading.text() == "Chance of an encounter: 100%"
    choose(page.voyage.content.encounter, "Roll for encounters in play")
    assert not odds.meetings.isVisible()


def test_plays_menu_rolls_an_encounter(gm):
    gm.click(gm.section("Overview").overview.fleet.play)
    more = gm.voyage_page.play.content.adding.more
    choose(more, "Roll an encounter now")
    choose(more, "Meet a pirate")
    assert [each.table for each in campaign(gm).encounter] == ["port", "space"]
    assert "Encounter tables…" not in [each.text() for each in more.menu().actions()]


def test_a_pasted_table_is_refused_mended_and_chosen_for_a_place(gm):
    choose(gm.section("Voyage").voyage.content.encounter, "Encounter tables…")
    dialog = gm.dialog(EncounterTablesDialog)
    QApplication.clipboard().setText("Dockside\n1–3 A brawl\n3–6 A parade")
    dialog.lines.paste()
    assert dialog.message.text() == "Line 3: a roll of 3 is already on line 2."
    assert not dialog.go.isEnabled()
    dialog.lines.setPlainText("Dockside\n1–3 A brawl\n4–6 A parade")
    assert "50%   A parade" in dialog.preview.toPlainText()
    gm.click(dialog.go)
    assert campaign(gm).encounters.table["dockside"].name == "Dockside"
    gm.refocus()
    chart = gm.session.workspace.target(campaign(gm).map, type(gm.voyage_editor.chart))
    gm.session.show(chart)
    laid_out()
    inspector = next(each for each in gm.window.findChildren(MapInspector) if each.isVisible())
    inspector.editor.select(MapSelection(MapLayer.PLACE, 0))
    typed = {"encounters.table": "dockside", "encounters.chance": "1 in 4", "starport": "B"}
    typed |= {"population": "12,000", "traits": "High tech, haunted", "add trait": "mining"}
    for key, value in typed.items():
        gm.fill(inspector.form, key, value)
    place = chart.value.place[0]
    assert (place.encounters.table, place.encounters.chance) == ("dockside", 25)
    assert (place.starport, place.population) == ("B", 12_000)
    assert place.traits == ("high_tech", "haunted", "mining")
    assert b"dockside" in bytes_of(chart.value)


def test_the_house_rules_dialog_keeps_ports_and_encounters(launch, tmp_path):
    file = settings_folder() / "ours.setting"
    file.parent.mkdir(parents=True, exist_ok=True)
    text = 'name = "Ours"\n[ports]\nluck = 0.3\n[encounters.table.deep]\nlines = "1 Eels\\n2 Ice"\n'
    file.write_text(f"format = 3\n{text}", "utf-8")
    before = open_setting(file)
    gm = launch()
    gm.menu("House rules…")
    dialog = gm.dialog(HouseRulesDialog)
    gm.pick(dialog.which, before)
    gm.fill(dialog.general, "description", "Changed")
    gm.click(dialog.go)
    assert open_setting(file) == before.edit(description="Changed")


def test_ending_the_fight_offers_to_keep_the_ship(gm):
    page = gm.section("Fight")
    gm.click(page.fight.content.pirate)
    ship = card(gm).ship
    gm.click(card(gm).fight)
    gm.click(page.fight.content.end)
    gm.answer(**{"keep 0": True})
    state = gm.session.state_of(gm.session.campaign)
    assert state.campaign.fight[0].is_over and state.campaign.vessel[1].name == ship.name
    assert state.manifest(1).tons == ship.cargo_tons
    gm.session.undo()
    assert len(campaign(gm).vessel) == 1 and not campaign(gm).fight[0].is_over


@pytest.mark.parametrize("presses", [True, False])
def test_plays_log_has_a_kept_encounter_as_it_is_reworded(gm, presses):
    page = gm.section("Overview")
    gm.click(page.overview.fleet.play)
    gm.keys("Return")
    laid_out()
    gm.click(page.waiting.look)
    dialog = card(gm)
    gm.click(dialog.keep)
    play = next(each for each in page.findChildren(PlayView) if each.isVisible())
    assert "A drifting ship" in play.log.toPlainText() and not dialog.reword.isEnabled()
    dialog.seen.selectAll()
    gm.qtbot.keyClicks(dialog.seen, "A light")
    if presses:
        gm.click(dialog.reword)
    else:
        dialog.reject()
    laid_out()
    log = play.log.toPlainText()
    assert "A light" in log and "drifting" not in log and "ambush" not in log
    play.show_all.setChecked(True)
    laid_out()
    assert "GM's note: Pirates in ambush" in play.log.toPlainText()


def test_only_the_gms_brief_gives_the_chances(gm):
    gm.section("Voyage")
    gm.keys("Ctrl+E")
    (trip,) = (each for each in gm.dialog(ExportDialog).items if isinstance(each, ExportedVoyage))
    assert "Chanceofanencounter:100%" in whole_text(trip)
    assert "ncounter" not in for_players(trip, ".txt")
