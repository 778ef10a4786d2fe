import shutil

from shipyard.gui.dialogs.new_ship_and_map import NewDialog
from shipyard.gui.preferences import Preference
from shipyard.paths import EXAMPLES
from shipyard.stored_document import FileType


def at_home(gm):
    gm.turn_to("Home")
    page = gm.window.home.content
    gm.qtbot.waitUntil(lambda: not page.task.running, timeout=30_000)
    return page


def test_every_example_is_pictured_and_opens(gm):
    page = at_home(gm)
    assert sorted(card.path for card in page.examples) == sorted(EXAMPLES.glob("*.*"))
    assert all(card.item for card in page.examples) and page.nothing_recent.isVisible()
    gm.click(next(card for card in page.examples if card.title == "Heron launcher"))
    assert gm.window.page is gm.ship_page and gm.ship_editor.design.name == "Heron launcher"


def test_recent_work_is_listed_and_a_damaged_file_says_so(gm, answers, tmp_path):
    tug, broken = tmp_path / "tug.ship", tmp_path / "broken.voyage"
    shutil.copy(EXAMPLES / "dray-tug.ship", tug)
    broken.write_text("format = ")
    gm.session.preferences.put(Preference.RECENT, [tmp_path / "gone.ship", tug, broken])
    cards = [card for card in at_home(gm).recent if card.isVisible()]
    assert [(card.title, card.about) for card in cards] == [
        ("Dray ion tug", "TL8 SM+8 tug"),
        ("broken.voyage", "Cannot be read"),
    ]
    gm.click(cards[1])
    assert "broken.voyage" in answers.told[0]
    cards[0].setFocus()
    gm.keys("Return")
    assert gm.session.front.path == tug


def test_a_new_ship_is_of_the_core_rules_until_another_setting_is_chosen(gm):
    at_home(gm)
    gm.keys("Return")
    assert gm.dialog(NewDialog).windowTitle() == "New ship"
    gm.dialog(NewDialog).reject()
    settings = []
    for answers in ((), ("Stellar Winds",), ()):
        gm.new("ship", *answers)
        settings.append(gm.ship_editor.design.setting)
    assert settings == ["", "stellar_winds", "stellar_winds"]


def test_a_voyage_on_an_example_map_opens_on_its_own_page(gm):
    at_home(gm)
    gm.menu("New voyage…")
    dialog = gm.dialog(NewDialog)
    gm.pick(dialog.map, EXAMPLES / "ember-reach.map")
    gm.pick(dialog.ship, EXAMPLES / "stoat-smuggler.ship")
    gm.click(dialog.go)
    assert gm.session.front.kind == FileType.VOYAGE
    editor = gm.voyage_editor
    assert (editor.ship.name, editor.chart.name) == ("Stoat smuggler", "Ember Reach")


def test_a_voyage_is_named_from_its_ends_and_undo_takes_the_name_back(gm):
    gm.new("voyage")
    gm.add_leg("Interplanetary", origin="earth", destination="mars")
    assert gm.session.front.title == "Earth to Mars"
    gm.keys("Ctrl+Z")
    assert gm.session.front.title == "From Earth"
    gm.fill(gm.side("Voyage"), "name", "Mail run")
    gm.fill(gm.side("Leg"), "destination", "venus")
    assert gm.session.front.title == "Mail run"
    gm.fill(gm.side("Voyage"), "name", "")
    assert gm.session.front.title == "Earth to Venus"


def test_a_new_map_of_ground_is_measured_in_kilometres(gm):
    gm.new("map", "Ground")
    chart = gm.session.front.value
    assert (chart.kind, chart.unit.unit) == ("land", "km")


def test_an_empty_voyage_offers_its_first_leg(gm):
    gm.new("voyage")
    form = gm.side("Leg")
    gm.fill(form, "add launch")
    assert [leg.kind for leg in gm.voyage_editor.voyage.leg] == [
        "launch"
    ] and "world" in form.inputs
