import pytest

from shipyard.gui.dialogs.new_ship_and_map import NewDialog
from shipyard.gui.dialogs.new_voyage import NewVoyageDialog
from shipyard.paths import EXAMPLES
from shipyard.travel.fuel.usage_die import UsageDie
from shipyard.travel.game_presets import GAMES, TRAVELLER, USUAL_GAME, game_of
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.fixed_jump import FixedJump
from tests.travel.making import delta_v_left, rocket, rolled

FOREIGN = {  # the fields of each game, on any of a voyage's forms
    "GURPS Spaceships, with Starflight's fuel": {"efficiency", "era.year", "conventions.lane_au"},
    "Traveller": {"jump"},
    "The usage die": {"unit", "reset_on_drop"},
    "d20 astrogation": {"astrogation.bonus", "hyperdrive"},
    "The 'Verse": {"verse.spirit", "top_speed", "conventions.verse_hours"},
}


def asked(gm):
    gm.menu("New voyage…")
    return gm.dialog(NewVoyageDialog)


def start(gm, title, top_speed="100"):
    dialog = asked(gm)
    dialog.games.buttons[title].click()
    dialog.top_speed.setText(top_speed)
    gm.click(dialog.go)
    gm.refocus()


def every_field(gm):
    return {key for title in ("Leg", "Fuel", "Voyage") for key in gm.side(title).inputs}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
def test_a_gm_meets_only_the_fields_of_the_game_that_was_chosen(gm, game):
    start(gm, game.title)
    gm.add_leg("Hyperspace")
    every, own = set().union(*FOREIGN.values()), FOREIGN.get(game.title, set())
    assert game_of(gm.voyage_editor.voyage) == game and every_field(gm) & every == own
    assert ("terrain" in gm.side("Leg").inputs) == (game == USUAL_GAME)
    gm.fill(gm.side("Voyage"), "others")
    assert {"navigation", "era.year", "conventions.verse_hours"} <= gm.side("Voyage").inputs.keys()


def test_the_games_are_listed_once_and_then_the_last_is_taken(gm):
    dialog = asked(gm)
    assert dialog.games.isVisible() and dialog.game == USUAL_GAME
    dialog.reject()
    start(gm, "Traveller")
    dialog = asked(gm)
    assert not dialog.games.isVisible() and dialog.last_game.text() == "Game: Traveller"
    gm.click(dialog.another)
    assert dialog.games.isVisible() and dialog.game == TRAVELLER


def test_a_mix_takes_the_fuel_of_one_game_and_the_roll_of_another(gm):
    dialog = asked(gm)
    dialog.games.buttons["A mix"].click()
    gm.pick(dialog.fuel, UsageDie)
    gm.pick(dialog.navigation, Astrogation)
    gm.click(dialog.go)
    gm.refocus()
    gm.keys("Ctrl+Return")
    voyage = gm.voyage_editor.voyage
    assert voyage.fuel.rule is UsageDie and isinstance(voyage.leg[0].navigation, Astrogation)
    assert {"rule", "navigation"} <= every_field(gm)


def test_the_verse_asks_for_a_top_speed(gm):
    gm.window.file_commands.open([EXAMPLES / "dray-tug.ship"])
    dialog = asked(gm)
    dialog.games.buttons["The 'Verse"].click()
    gm.click(dialog.go)
    assert gm.dialog(NewDialog).message.text().startswith("Type the ship's Top Speed")
    dialog.top_speed.setText("10")
    gm.click(dialog.go)
    gm.refocus()
    gm.add_leg("Interplanetary")
    assert gm.voyage_editor.plan.hours == 1000


def test_a_planned_voyage_changes_game_with_its_legs_and_undo_takes_that_back(gm):
    gm.new("voyage")
    gm.add_leg("Hyperspace", distance="1 pc")
    before = gm.voyage_editor.voyage
    gm.fill(gm.side("Voyage"), "game", TRAVELLER)
    assert isinstance(gm.voyage_editor.voyage.leg[0].navigation, FixedJump)
    assert gm.voyage_editor.plan.hours == 168 and gm.session.preferences.game == TRAVELLER
    gm.session.undo()
    assert gm.voyage_editor.voyage == before


def test_a_new_voyage_spends_delta_v_until_that_is_unticked(gm):
    gm.session.add(rocket())
    start(gm, "The usage die")
    gm.add_leg("Launch")
    assert float(delta_v_left(gm.voyage_editor.plan)[0]) == 24.44
    gm.fill(gm.side("Fuel"), "delta_v")
    assert delta_v_left(gm.voyage_editor.plan) == [None]


def test_a_leg_keeps_showing_what_it_has_of_another_rule(gm):
    start(gm, "Traveller")
    gm.add_leg("Hyperspace", weather="severe")
    form = gm.side("Leg")
    gm.fill(form, "others")
    assert "weather" in form.inputs


def test_a_ships_sheet_has_the_travel_figures_of_the_game_in_use(gm):
    start(gm, "Traveller")
    sheet = gm.details("Sheet")
    assert "travel.jump" in sheet.inputs and "travel.efficiency" not in sheet.inputs
    gm.fill(sheet, "travel.efficiency", 30)
    gm.fill(sheet, "others")
    assert "travel.efficiency" in sheet.inputs and "travel.top_speed" not in sheet.inputs


def test_the_game_stays_once_fuel_has_been_bought_under_it(gm):
    start(gm, "Traveller")
    for kind in ("Stop to refuel", "Hyperspace"):
        gm.add_leg(kind)
    editor = gm.voyage_editor
    assert gm.side("Voyage").inputs["game"].isEnabled()
    editor.apply(rolled(editor.voyage, None, ship=editor.ship), "Play")
    assert not gm.side("Voyage").inputs["game"].isEnabled()


def test_each_terrain_has_its_own_share_of_the_speed_and_a_blank_puts_it_back(gm):
    start(gm, USUAL_GAME.title)
    editor, key = gm.voyage_editor, "conventions.terrain_speeds.3"
    drive = {"kind": "land", "distance": "120 km", "terrain": "moderate"}
    editor.apply(editor.voyage.edit(fuel={"chassis": "land", "speed": "100 km/h"}, leg=[drive]), "")
    form = gm.side("Voyage")
    assert form.fields[key].label == "Moderate" and editor.plan.rows[0].hours == pytest.approx(2)
    gm.fill(form, key, "0.3")
    assert editor.plan.rows[0].hours == pytest.approx(4)
    gm.fill(form, key, "2")
    assert form.error.text().startswith("Moderate: ")
    gm.fill(form, key, "")
    assert editor.plan.rows[0].hours == pytest.approx(2)
