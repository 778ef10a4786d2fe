"""This module has the Export dialog, which previews a document and saves, prints or copies it."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QListWidget, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.form_fields import Choice
from shipyard.gui import prompts
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.dialogs.export_deck_choices import DeckExportChoices
from shipyard.gui.dialogs.export_preview import ExportPreviewPane
from shipyard.gui.inputs import CountBox, DropDown
from shipyard.gui.preferences import Preference, Preferences
from shipyard.gui.time_sliced_tasks import BackgroundTask, with_progress
from shipyard.gui.widgets import button, column, label, row, set_text_or_hide, widget_with
from shipyard.pausable_work import Work
from shipyard.reports.exports.export_format import ExportFormat, ScaleChoice, SheetKind
from shipyard.reports.exports.exportable_documents import (
    MOST_COPIES,
    Exportable,
    ExportOptions,
    gms_version,
    is_a_ship,
    kind_of,
    name_of,
)
from shipyard.reports.exports.exported_ship import ExportedShip
from shipyard.reports.exports.format_lookup import formats_accepting
from shipyard.reports.exports.results_with_previews import (
    ExportPreview,
    PagesPreview,
    TextPreview,
    notice_of,
)
from shipyard.reports.exports.saving import (
    DOT_IN_NAME,
    contents_of,
    is_cut_short_by_foundry,
    paths_of,
    write_together,
)
from shipyard.reports.paper.book_binding import PAPERS
from shipyard.reports.report_model import Paper
from shipyard.ships.design import Design
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.units import first_few

ALL_SHIPS = -1  # among the numbers of the items
USUAL_COPIES = 4


class ExportDialog(Dialog):
    """The Export dialog lists the formats for a document, and previews the one that is selected.

    The document chosen at the start is `first`. Without that, it is all the ships together, or else
    the first document listed.
    """

    def __init__(
        self,
        parent: QWidget,
        preferences: Preferences,
        items: Sequence[Exportable],
        first: Exportable | None = None,
        printing: bool = False,
        for_players: bool = False,
    ) -> None:
        super().__init__(parent, "Print" if printing else "Export", 66, 58)
        self.preferences = preferences
        self.items = items
        self.printing = printing
        self.ships = [item for item in items if isinstance(item, Design)]
        self.formats: list[ExportFormat] = []
        self.made: ExportPreview | None = None
        self.task = BackgroundTask(self)
        self.preview = ExportPreviewPane()
        self.printer_button = button("Print…", self._print)
        self.copy_button = button("Copy", self._copy)
        self.notice = label(wrap=True)
        shown = column((self.preview, 1), self.notice)
        body = row(self._choices(for_players), (shown, 1), spacing=12)
        self.arrange(body, "Save…", self._save, self.copy_button, self.printer_button)
        self.setTabOrder(self.in_metric, self.preview.area)
        self.subject.show_value(self._first_subject(first))
        self.finished.connect(self.task.cancel)
        self.finished.connect(self.preview.task.cancel)
        self._list_formats()
        self.format_list.setFocus()

    def _first_subject(self, first: Exportable | None) -> int:
        for number, item in enumerate(self.items):
            if item is first:
                return number
        return ALL_SHIPS if len(self.ships) > 1 else 0

    def _subjects(self) -> list[Choice[int]]:
        subjects = []
        if len(self.ships) > 1:
            subjects.append((ALL_SHIPS, f"All {len(self.ships):,} ships"))
        for number, item in enumerate(self.items):
            name = " ".join(name_of(item).split())
            version = gms_version(item)
            if isinstance(version, Design) and version.damage.is_any:
                name += " (damaged)"
            elif isinstance(item, ExportedShip) and item.ship.craft is not None:
                name += " (today)"
            subjects.append((number, f"{kind_of(item).capitalize()}: {name}"))
        return subjects

    def _choices(self, for_players: bool) -> QWidget:
        self.subject = DropDown("What to export", self._subjects())
        self.subject.setSizeAdjustPolicy(
            DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.format_list = QListWidget()
        self.about = label(role="muted", wrap=True)
        self.format_list.setAccessibleName("Kind of page or format")
        self.format_list.setSpacing(2)
        self.paper = DropDown("Paper", [(Paper.A4, "A4"), (Paper.LETTER, "Letter")])
        self.paper.show_value(self.preferences.paper)
        self.copies = CountBox()
        self.copies.setAccessibleName("Copies of the ship")
        self.copies.setRange(1, MOST_COPIES)
        self.copies.setValue(USUAL_COPIES)
        self.paper_row = widget_with(row(label("Paper"), None, self.paper))
        self.copies_row = widget_with(row(label("Copies of the ship"), None, self.copies))
        self.decks = DeckExportChoices()
        self.players = QCheckBox("Pla&yers' version")
        self.players.setChecked(for_players)
        self.players.setToolTip(
            "Leaves out your notes, the odds, and secret legs, places and rooms"
        )
        self.with_card = QCheckBox("Add &what players ask")
        self.with_card.setToolTip("A card of each ship's costs, supplies, landings and trips")
        self.with_decks = QCheckBox("Add the &deck plans")
        self.with_decks.setToolTip("A page of each ship's decks, with a numbered key")
        self.ordinary = QCheckBox("&Ordinary scale (×10)")
        self.in_metric = QCheckBox("&Metric units")
        self.ordinary.setChecked(self.preferences.scale.ordinary)
        self.in_metric.setChecked(self.preferences.scale.metric)
        self.subject.chosen.connect(self._list_formats)
        self.paper.chosen.connect(partial(self.preferences.put, Preference.PAPER))
        for signal in (
            self.format_list.currentRowChanged,
            self.paper.chosen,
            self.copies.valueChanged,
            self.players.toggled,
            self.with_card.toggled,
            self.with_decks.toggled,
            self.decks.changed,
            self.ordinary.toggled,
            self.in_metric.toggled,
        ):
            signal.connect(self._prepare)
        panel = widget_with(
            column(
                self.subject,
                self.format_list,
                self.about,
                self.copies_row,
                self.paper_row,
                self.decks,
                self.players,
                self.with_card,
                self.with_decks,
                self.ordinary,
                self.in_metric,
                None,
                spacing=8,
            )
        )
        panel.setFixedWidth(self.fontMetrics().height() * 16)
        return panel

    @property
    def chosen(self) -> Sequence[Exportable]:
        number = self.subject.value
        return self.ships if number == ALL_SHIPS else [self.items[number]]

    @property
    def format(self) -> ExportFormat:
        return self.formats[self.format_list.currentRow()]

    @property
    def options(self) -> ExportOptions:
        options = ExportOptions(
            DisplayUnits(self.ordinary.isChecked(), self.in_metric.isChecked()),
            self.paper.value,
            self.players.isChecked(),
            play_sheet=self.format.sheet == SheetKind.PLAY,
            copies=self.copies.value() if self.format.sheet == SheetKind.FIGHT else None,
            recap=self.format.sheet == SheetKind.RECAP,
            card=self.format.takes_card and self.with_card.isChecked(),
            game=self.preferences.game,
            with_decks=self.format.takes_decks and self.with_decks.isChecked(),
        )
        return self.decks.added_to(options) if self.format.is_of_decks else options

    def choose(self, sheet: SheetKind) -> None:
        """Select the first export format that prints this kind of sheet, such as a recap."""
        self.format_list.setCurrentRow([each.sheet for each in self.formats].index(sheet))

    def choose_decks(self, deck: int | None) -> None:
        """Select the page of deck plans. The formats of one deck start on this one, from 0."""
        self.choose(SheetKind.DECK_PLANS)
        if deck is not None:
            self.decks.select(deck + 1)

    def _list_formats(self) -> None:
        """Refill the list of export formats, and keep the selected one if it still applies."""
        before = self.format if self.formats else None
        self.formats = formats_accepting(self.chosen)
        selected = self.formats.index(before) if before in self.formats else 0
        self.format_list.blockSignals(True)
        self.format_list.clear()
        self.format_list.addItems([each.label for each in self.formats])
        self.format_list.setCurrentRow(selected)
        self.format_list.blockSignals(False)
        step = self.format_list.sizeHintForRow(0) + 2 * self.format_list.spacing()
        self.format_list.setFixedHeight(step * len(self.formats) + 6)
        self.format_list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._prepare()

    def _making(self) -> Work[ExportPreview | ValueError]:
        try:
            return (yield from self.format.export(self.chosen, self.options))
        except REFUSALS as error:
            return error

    def _prepare(self) -> None:
        """Show the controls that apply to the selected format, and start making its preview."""
        selected = self.format
        is_of_ships = is_a_ship(self.chosen[0])
        self.about.setText(selected.about)
        self.paper_row.setVisible(selected.is_paged)
        self.copies_row.setVisible(selected.sheet == SheetKind.FIGHT)
        self.with_card.setVisible(is_of_ships and selected.takes_card)
        self.with_decks.setVisible(is_of_ships and selected.takes_decks)
        self.decks.show_for(selected, gms_version(self.chosen[0]))
        self.ordinary.setVisible(is_of_ships and ScaleChoice.ORDINARY in selected.scales)
        self.in_metric.setVisible(is_of_ships and ScaleChoice.METRIC in selected.scales)
        self.printer_button.setVisible(selected.is_paged)
        self.copy_button.setVisible(selected.is_text)
        if self.printing and selected.is_paged:
            self.printer_button.setDefault(True)
        else:
            self.go.setDefault(True)
        set_text_or_hide(self.message, "")
        set_text_or_hide(self.notice, "")
        self.made = None
        self._allow(True)
        self.preview.show_notice("Preparing…")
        self.task.start(self._making(), self._show)

    def _allow(self, allowed: bool) -> None:
        """Enable or disable the buttons that save, print and copy."""
        for each in (self.go, self.printer_button, self.copy_button):
            each.setEnabled(allowed)

    def _show(self, made: ExportPreview | ValueError) -> None:
        if isinstance(made, ValueError):
            self._allow(False)
            self.preview.show_notice(explain(made))
            return
        self.made = made
        self.preview.show_export(made)
        set_text_or_hide(self.notice, notice_of(made))

    def _settled(self) -> ExportPreview | None:
        """Return the export's finished preview, or None if the GM cancels the wait for it."""
        self.copies.interpretText()
        if self.task.running:
            self.task.cancel()
            made = with_progress(self, "Preparing…", self._making())
            if made is None:
                self._prepare()
            else:
                self._show(made)
        return self.made

    def _save(self) -> None:
        made = self._settled()
        if made is None:
            return
        extension = self.format.extension
        name = self.format.file_name(self.chosen, self.options)
        suggestion = self.preferences.suggestion(name, extension.suffix)
        path = prompts.file_to_save(self, "Export", suggestion, extension.name)
        if path is None:
            return
        paths = paths_of(made, path)
        if not self._may_replace([each for each in paths if each != path]):
            return
        contents = with_progress(self, "Saving…", contents_of(made))
        if contents is None:
            return
        try:
            write_together(paths, contents)
        except OSError as error:
            failure = f"{error.filename} could not be written: {error.strerror}."
            set_text_or_hide(self.message, failure)
            return
        if is_cut_short_by_foundry(made, path):
            prompts.tell(self, f"{path.name} is saved. {DOT_IN_NAME} Rename it to be safe.")
        self.preferences.put(Preference.FOLDER, str(path.parent))
        self.accept()

    def _may_replace(self, unnamed: Sequence[Path]) -> bool:
        """Ask before replacing any file that the GM did not name, such as a deck's image."""
        names = [path.name for path in unnamed if os.path.lexists(path)]
        if not names:
            return True
        question = f"This export also replaces {first_few(names, 6)}. Is that all right?"
        return prompts.confirm(self, question, prompts.Reply.REPLACE)

    def _copy(self) -> None:
        made = self._settled()
        if isinstance(made, TextPreview):
            QApplication.clipboard().setText(made.text)
            self.accept()

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from shipyard.gui.printing import print_book

        made = self._settled()
        if not isinstance(made, PagesPreview):
            return
        book = made.book
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(PAPERS[self.paper.value]))
        printer.setFullPage(True)
        printer.setDocName(book.title)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(book.pages))
        accepted = dialog.exec() == QDialog.DialogCode.Accepted
        dialog.deleteLater()
        if not accepted:
            return
        try:
            if print_book(self, printer, book):
                self.accept()
        except REFUSALS as error:
            set_text_or_hide(self.message, explain(error))
