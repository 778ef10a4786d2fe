import json

from pypdf import PdfReader

from shipyard.decks.lay_out import NO_ROOM, deck_plan
from shipyard.gui import prompts
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.dialogs.export_deck_choices import EVERY_DECK
from shipyard.gui.export_commands import ExportCommands
from tests.deck_ships import DRONE, SMUGGLER
from tests.gui.test_campaign import event, page
from tests.gui.test_export import choose, shown, tick, words
from tests.strategies import example


def on_decks(gm, ship, **choices):
    ExportCommands(gm.window, gm.session).export_decks(ship, **choices)
    return gm.previewed(gm.dialog(ExportDialog))


def test_the_stat_block_has_one_tick_for_deck_plans_and_no_other_choice(gm, answers, tmp_path):
    dialog = gm.exporting()
    assert not dialog.decks.isVisible()
    tick(gm, dialog, dialog.with_decks)
    answers.paths = [tmp_path / "a.pdf"]
    gm.click(dialog.go)
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 2
    assert "Deck plans" in words(tmp_path / "a.pdf")


def test_the_dialog_opens_on_a_deck_and_says_how_many_pages_it_takes(gm, answers, tmp_path):
    dialog = on_decks(gm, SMUGGLER, deck=1, for_players=True)
    assert dialog.format.title == "Deck plans" and not dialog.decks.deck.isVisible()
    choose(gm, dialog, "Deck for miniatures")
    assert dialog.decks.deck.currentText() == deck_plan(SMUGGLER).decks[1].name
    gm.keys("PgDown")
    squares = shown(gm.previewed(dialog))
    gm.pick(dialog.decks.grid, "hexes")
    assert shown(gm.previewed(dialog)) != squares
    notice = dialog.notice.text()
    answers.paths = [tmp_path / "a.pdf"]
    gm.click(dialog.go)
    assert notice.startswith(f"{len(PdfReader(tmp_path / 'a.pdf').pages)} pages")
    assert "Deck 2" in words(tmp_path / "a.pdf") and "Secret" not in words(tmp_path / "a.pdf")


def test_a_tabletop_starts_bare_and_the_other_formats_keep_their_grid(gm):
    dialog = on_decks(gm, SMUGGLER)
    gm.pick(dialog.decks.grid, "hexes")
    choose(gm, dialog, "Deck for a tabletop")
    assert (dialog.options.grid, dialog.options.labels) == ("none", False)
    assert "doors" in dialog.preview.status.text()
    choose(gm, dialog, "Deck picture")
    assert (dialog.options.grid, dialog.options.labels) == ("hexes", True)


def test_an_image_that_the_gm_did_not_name_is_replaced_only_if_they_agree(gm, answers, tmp_path):
    (tmp_path / "a.png").write_text("a token")
    dialog = on_decks(gm, example("shrike-fighter"))
    choose(gm, dialog, "Deck for a tabletop")
    answers.paths, answers.choices = [tmp_path / "a.uvtt"] * 2, ["Cancel", "Replace"]
    gm.click(dialog.go)
    assert "a.png" in answers.asked[0] and dialog.isVisible()
    assert (tmp_path / "a.png").read_text() == "a token" and not (tmp_path / "a.uvtt").exists()
    gm.click(dialog.go)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads((tmp_path / "a.uvtt").read_text())["portals"]


def test_all_the_decks_are_previewed_and_saved_under_names_with_no_dot(gm, monkeypatch, tmp_path):
    monkeypatch.setattr(prompts, "file_to_save", lambda _, title, path, kind: tmp_path / path.name)
    count = len(deck_plan(SMUGGLER).decks)
    dialog = on_decks(gm, SMUGGLER.edit(name="St. Anne v1.2"))
    choose(gm, dialog, "Deck drawing")
    gm.pick(dialog.decks.deck, EVERY_DECK)
    assert len(gm.previewed(dialog).preview.leaves) == count
    gm.click(dialog.go)
    assert sorted(path.name for path in tmp_path.glob("*.svg")) == [
        f"St Anne v1-2 deck drawing-deck-{number}.svg" for number in range(1, count + 1)
    ]


def test_a_very_large_ship_says_what_it_cannot_have(gm):
    dialog = on_decks(gm, example("exodus-ark"))
    choose(gm, dialog, "Deck picture")
    assert "pixels to the yard" in dialog.notice.text() and dialog.go.isEnabled()
    choose(gm, dialog, "Deck for miniatures")
    assert "plan of blocks" in dialog.preview.notice.text() and not dialog.go.isEnabled()
    assert not dialog.notice.isVisible()


def test_a_hull_with_no_room_says_so_in_every_format(gm):
    dialog = on_decks(gm, DRONE, deck=3)
    for each in [each for each in dialog.formats if each.is_of_decks]:
        choose(gm, dialog, each.title)
        assert dialog.preview.notice.text() == NO_ROOM and not dialog.go.isEnabled()


def test_a_campaigns_vessel_is_offered_with_its_damage(ember):
    before = page(ember).editor.history.now.ship.damage.dhp_lost
    event(ember, "Damage", **{"damage.dhp_lost": 4})
    dialog = ember.exporting()
    (number,) = (value for value, text in dialog.subject.choices if text.endswith("(damaged)"))
    ember.pick(dialog.subject, number)
    choose(ember, dialog, "Deck plans")
    (vessel,) = dialog.chosen
    assert vessel.name == ember.session.campaign.value.vessel[0].name
    assert vessel.design.damage.dhp_lost == 4 != before and dialog.go.isEnabled()
