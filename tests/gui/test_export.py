from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication

from shipyard.gui.dialogs.export import ALL_SHIPS, ExportDialog
from shipyard.paths import EXAMPLES
from shipyard.reports.exports.exportable_documents import ExportedVoyage, open_exportable
from shipyard.reports.report_model import Paper
from shipyard.travel.plan import Plan
from tests.strategies import example

SAMPLES = Path(__file__).parents[1] / "formats" / "2"


def opened(gm, *items):
    dialog = ExportDialog(gm.window, gm.session.preferences, items)
    dialog.open()
    return gm.previewed(dialog)


def choose(gm, dialog, name):
    forms = dialog.format_list
    item = forms.item([form.title for form in dialog.formats].index(name))
    gm.click(forms.viewport(), forms.visualItemRect(item).center())
    gm.previewed(dialog)


def tick(gm, dialog, box):
    box.setFocus()
    box.click()
    gm.previewed(dialog)


def shown(dialog):
    return dialog.preview.sheet.pixmap().toImage()


def words(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.mark.parametrize("name", ["merchant.ship", "across-the-reach.voyage", "ember-reach.map"])
def test_every_form_is_previewed_and_saved(gm, answers, tmp_path, name):
    item = open_exportable(EXAMPLES / name)
    forms, seen = opened(gm, item).formats, []
    gm.dialog(ExportDialog).reject()
    for number, form in enumerate(forms):
        dialog = opened(gm, item)
        choose(gm, dialog, form.title)
        preview = dialog.preview
        assert preview.stack.currentWidget() is (preview.text if form.is_text else preview.area)
        seen.append(preview.text.toPlainText() if form.is_text else shown(dialog))
        assert seen[-1] not in seen[:-1]
        assert dialog.printer_button.isVisible() == form.is_paged
        answers.paths = [path := tmp_path / f"{number}{form.suffix}"]
        gm.click(dialog.go)
        assert path.stat().st_size > 100


def test_a_fleet_book_is_paged_through_and_saved(gm, answers, tmp_path):
    gm.window.file_commands.open([EXAMPLES / "petrel-shuttle.ship"])
    dialog = gm.exporting()
    assert [ship.name for ship in dialog.chosen] == ["Petrel shuttle"]
    gm.pick(dialog.subject, ALL_SHIPS)
    preview, cover = gm.previewed(dialog).preview, shown(dialog)
    gm.click(preview.next_button)
    gm.keys("PgDown")
    assert preview.number.text() == "Page 3 of 4" and shown(gm.previewed(dialog)) != cover
    answers.paths = [tmp_path / "fleet.pdf"]
    gm.click(dialog.go)
    marks = [mark.title for mark in PdfReader(tmp_path / "fleet.pdf").outline]
    assert marks == ["Contents", "Merchant", "Petrel shuttle"]


def test_copies_paper_and_scale_reach_the_file(gm, answers, tmp_path):
    dialog = gm.exporting()
    choose(gm, dialog, "Fight sheet")
    gm.pick(dialog.paper, Paper.LETTER)
    tick(gm, dialog, dialog.ordinary)
    dialog.copies.setFocus()
    dialog.copies.selectAll()
    gm.type("12")
    answers.paths = [tmp_path / "a.pdf"]
    gm.click(dialog.go)  # with the number still being typed
    assert words(tmp_path / "a.pdf").count("HP 700 630") == 12
    assert round(PdfReader(tmp_path / "a.pdf").pages[0].mediabox.width) == 612
    assert gm.session.preferences.paper == Paper.LETTER


def test_the_players_version_is_what_is_copied(gm):
    dialog = opened(gm, open_exportable(SAMPLES / "whole.voyage"))
    choose(gm, dialog, "Markdown")
    assert "decoy" in dialog.preview.text.toPlainText()
    dialog.players.click()
    gm.click(dialog.copy_button)
    text = QApplication.clipboard().text()
    assert "Far Shore run" in text and "decoy" not in text


def test_a_voyage_with_no_players_version_says_why(gm):
    plan = open_exportable(SAMPLES / "whole.voyage").plan
    dialog = opened(
        gm, ExportedVoyage(Plan(plan.voyage.edit(hidden=None, map="gone.map"), plan.ship))
    )
    tick(gm, dialog, dialog.players)
    assert "no players' version" in dialog.preview.notice.text()
    assert not dialog.go.isEnabled() and not dialog.printer_button.isEnabled()


def test_ctrl_p_then_enter_prints_the_chosen_pages(gm, monkeypatch, tmp_path):
    def to_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setFromTo(2, 2)
        return QPrintDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    gm.window.file_commands.open([EXAMPLES / "heron-launcher.ship"])
    dialog = gm.exporting("Ctrl+P")
    gm.qtbot.waitUntil(dialog.isActiveWindow)
    gm.keys("Return")
    assert len(PdfReader(tmp_path / "printed.pdf").pages) == 1
    assert words(tmp_path / "printed.pdf").startswith("Stage 2: Wren orbiter")


def test_a_file_that_cannot_be_written_leaves_the_dialog_open(gm, answers, tmp_path):
    dialog = gm.exporting()
    answers.paths = [tmp_path / "gone" / "a.pdf"]
    gm.click(dialog.go)
    assert dialog.isVisible() and "could not be written" in dialog.message.text()


def test_a_voyages_map_opens_on_its_brief(gm):
    gm.window.file_commands.open([EXAMPLES / "across-the-reach.voyage"])
    dialog = gm.exporting()
    assert [form.title for form in dialog.formats[:2]] == ["Voyage brief", "Map picture"]
    assert dialog.subject.currentText() == "Voyage: Across the Reach"


def test_two_hundred_ships_are_prepared_between_events(gm):
    dialog = ExportDialog(gm.window, gm.session.preferences, [example("merchant")] * 200)
    dialog.open()
    QApplication.processEvents()
    assert dialog.task.running
    gm.pick(dialog.subject, 7)
    assert len(gm.previewed(dialog).made.book.pages) == 1


def test_the_library_exports_the_ships_that_are_selected(gm):
    library = gm.library()
    gm.type("sm<=6")
    library.view.selectAll()
    library.view.customContextMenuRequested.emit(library.view.rect().center())
    gm.menu("Export or print…")
    dialog = gm.dialog(ExportDialog)
    assert dialog.format.title == "Fleet book" and len(dialog.chosen) == len(library.chosen()) > 1


SHIP_SHEETS = ["Play sheet (PDF)", "Fight sheet (PDF)"]
IN_WORDS = ["Book-style text", "Markdown", "Forum code", "Web page"]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (
            ["whole.ship"],
            [
                "Stat block (PDF)",
                *SHIP_SHEETS,
                "Picture (SVG)",
                "Token (PNG)",
                *IN_WORDS,
                "Spreadsheet",
                "GCS or Foundry sheet",
                "Deck plans (PDF)",
                "Deck for miniatures (PDF)",
                "Deck for a tabletop (UVTT)",
                "Deck picture (PNG)",
                "Deck drawing (SVG)",
            ],
        ),
        (["whole.ship"] * 2, ["Fleet book (PDF)", *SHIP_SHEETS, *IN_WORDS, "Spreadsheet"]),
        (["whole.voyage"], ["Voyage brief (PDF)", "Map picture (PNG)", *IN_WORDS, "Spreadsheet"]),
        (
            ["whole.campaign"],
            ["Journal (PDF)", "Recap (PDF)", *IN_WORDS, "Ledger as a spreadsheet"],
        ),
        (["whole.setting"], ["Handout (PDF)", *IN_WORDS]),
        (["whole.map"], ["Map (PDF)", "Map picture (PNG)"]),
    ],
)
def test_each_kind_of_document_is_offered_its_own_formats(gm, names, labels):
    listed = opened(gm, *(open_exportable(SAMPLES / name) for name in names)).format_list
    assert [listed.item(row).text() for row in range(listed.count())] == labels


def test_a_choice_of_scale_is_offered_only_where_it_changes_the_file(gm):
    dialog = gm.exporting()
    offered = {}
    for title in ("Markdown", "Picture", "Token", "Spreadsheet"):
        choose(gm, dialog, title)
        offered[title] = (dialog.ordinary.isVisible(), dialog.in_metric.isVisible())
    assert offered == {
        "Markdown": (True, True),
        "Picture": (False, True),
        "Token": (False, False),
        "Spreadsheet": (False, False),
    }
