"""The players' export of a ship in play tells no more than their screen does."""

import io

from pypdf import PdfReader

from shipyard.campaign import basic_edits
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.pausable_work import finish
from shipyard.reports.exports.exported_ship import ONLY_ITS_ROOMS
from shipyard.reports.exports.results_with_previews import file_contents
from shipyard.ships.deck_choices import DeckChoices
from tests.gui import test_fight
from tests.gui.test_campaign import page
from tests.gui.test_deck_plan_window import (
    BOX,
    CABIN,
    harmed,
    meet_a_smuggler,
    opened,
    write_on_cabin,
)
from tests.gui.test_export import choose, tick


def players_dialog(gm, window):
    gm.click(window.export)
    dialog = gm.previewed(gm.dialog(ExportDialog))
    tick(gm, dialog, dialog.players)
    return dialog


def told(gm, dialog, title):
    """Return the words in a format's file, with those of its title and its suggested name."""
    choose(gm, dialog, title)
    data = finish(file_contents(dialog.made))
    name = dialog.format.file_name(dialog.chosen, dialog.options)
    if not dialog.format.is_paged:
        return f"{name} {data.decode(errors='replace')}"
    pdf = PdfReader(io.BytesIO(data))
    texts = [name, pdf.metadata.title, *(each.extract_text() for each in pdf.pages)]
    return " ".join(" ".join(texts).split())


def test_an_enemys_decks_leave_under_the_players_name_with_only_its_rooms(ember):
    window = meet_a_smuggler(ember)
    ember.refocus()
    test_fight.typed_hit(ember, "14(inf)", 2, 2)
    occupant = "Ilse Varga"
    choices = DeckChoices.model_validate({"rooms": {CABIN: {"occupant": occupant}}})
    page(ember).editor.apply(window.reference.with_decks(choices), "Move in")
    _, harm = harmed(window)[0]
    dialog = players_dialog(ember, window)
    for title in ("Deck plans", "Deck for miniatures", "Deck drawing"):
        text = told(ember, dialog, title)
        assert text.startswith("Unknown ship")
        assert [each for each in ("Stoat", occupant, harm) if each in text] == []
    for title in [each.title for each in dialog.formats if not each.is_of_decks]:
        choose(ember, dialog, title)
        assert dialog.preview.notice.text() == ONLY_ITS_ROOMS and not dialog.go.isEnabled()
    tick(ember, dialog, dialog.players)
    assert "Stoat smuggler" in told(ember, dialog, "Stat block")
    dialog.reject()
    ember.click(window.tells_all, BOX)
    text = told(ember, players_dialog(ember, window), "Deck plans")
    assert occupant in text and harm in text and "Stoat" not in text


def test_a_secret_place_is_masked_on_the_partys_own_ship(ember):
    window = opened(ember)
    write_on_cabin(ember, window, occupant="Oubliette's envoy")
    editor = page(ember).editor
    renamed = basic_edits.with_vessel(editor.campaign, 0, lambda v: v.edit(name="Oubliette Rose"))
    editor.apply(renamed, "Name")
    dialog = players_dialog(ember, window)
    for title in ("Deck plans", "Deck drawing", "Stat block", "Markdown", "GCS or Foundry sheet"):
        text = told(ember, dialog, title)
        assert "uncharted place Rose" in text and "Oubliette" not in text


def test_a_campaigns_export_keeps_the_gms_vessel_from_the_players(ember):
    editor = page(ember).editor
    theirs = basic_edits.with_vessel(
        editor.campaign, 0, lambda vessel: vessel.edit(side="gm", shown_as="A trader")
    )
    editor.apply(theirs, "Give it away")
    dialog = ember.exporting()
    tick(ember, dialog, dialog.players)
    ships = [number for number, text in dialog.subject.choices if text.startswith("Ship")]
    assert len(ships) == 2
    for number in ships:
        ember.pick(dialog.subject, number)
        text = told(ember, dialog, "Deck plans")
        assert text.startswith("A trader")
        assert [each for each in ("Marigold", "Tern", "disabled") if each in text] == []


def test_the_gms_export_has_the_craft_that_the_window_shows(ember):
    def parked(decks):
        return [craft for deck in decks for room in deck.rooms for craft in room.contents.craft]

    window = opened(ember)
    ember.click(window.export)
    dialog = ember.previewed(ember.dialog(ExportDialog))
    choose(ember, dialog, "Deck drawing")
    ember.pick(dialog.decks.deck, 0)
    sheets = ember.previewed(dialog).made.files.sheets
    assert parked(each.deck for each in sheets) == parked(window.viewer.plan.decks) != []
