"""Exporting, copying and printing from the window."""

from collections.abc import Generator, Sequence
from typing import TypeVar

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.files.disk import write_bytes
from shipyard.gui import prompts
from shipyard.gui.jobs import with_progress
from shipyard.gui.preferences import Preference
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session, Subject
from shipyard.maps.chart import Chart
from shipyard.model import explain
from shipyard.reports.export import FORMATS, Item, Options, Trip, exporting, sources_of
from shipyard.ships.describe import Scale
from shipyard.ships.design import Design
from shipyard.travel.forecast import finish
from shipyard.travel.plan import Plan

T = TypeVar("T")


class Output:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session

    def _options(self, play_sheet: bool = False, players: bool = False) -> Options:
        return Options(self.session.scale, self.session.preferences.paper, players, play_sheet)

    def _prepared(self, text: str, work: Generator[None, None, T]) -> T | None:
        try:
            return with_progress(self.window, text, work)
        except ValueError as error:
            prompts.tell(self.window, explain(error))
            return None

    def _items(self, subject: Subject) -> list[Item]:
        workspace, front, flown = self.session.workspace, self.session.front, self.session.flown
        voyage = self.session.voyage.value if self.session.voyage else None
        chart = workspace.target(voyage.map, Chart) if voyage else None
        items: list[Item] = []
        if subject == Subject.FLEET:
            items = [each.value for each in workspace.all(Design)]
        elif subject == Subject.SHIP:
            ship = (front.holding(Design) if front else None) or flown
            items = [ship.value] if ship else []
        elif (
            subject == Subject.MAP
            and front
            and front is not chart
            and isinstance(front.value, Chart)
        ):
            items = [front.value]
        elif voyage and (subject == Subject.VOYAGE or chart):
            plan = Plan(voyage, flown.value if flown else None)
            items = [Trip(plan, chart.value if chart else None)]
        if not items:
            wanted = Subject.SHIP if subject == Subject.FLEET else subject
            prompts.tell(self.window, f"Open a {wanted} first.")
        return items

    def export(self, subject: Subject, suffix: str, play_sheet: bool, players: bool) -> None:
        self.export_items(self._items(subject), suffix, play_sheet, players)

    def export_items(
        self, items: Sequence[Item], suffix: str, play_sheet: bool = False, players: bool = False
    ) -> None:
        if not items:
            return
        options, first, preferences = (
            self._options(play_sheet, players),
            items[0],
            self.session.preferences,
        )
        if suffix == ".gcs":
            question = "Which scale should the sheet use for ST, HP, DR and damage?"
            reply = prompts.choose(
                self.window, question, [Reply.DECADE, Reply.ORDINARY, Reply.CANCEL]
            )
            if reply == Reply.CANCEL:
                return
            options = options._replace(scale=Scale(reply == Reply.ORDINARY, options.scale.metric))
        name = first.plan.voyage.name if isinstance(first, Trip) else first.name
        name = "Fleet" if len(items) > 1 else name
        name += " play sheet" if play_sheet else " for players" if players else ""
        usual = preferences.suggestion(name, suffix)
        path = prompts.file_to_save(self.window, "Export", usual, FORMATS[suffix])
        data = path and self._prepared("Exporting…", exporting(items, suffix, options))
        if path and isinstance(data, bytes):
            try:
                write_bytes(path, data)
                preferences.put(Preference.FOLDER, str(path.parent))
            except OSError as error:
                prompts.tell(self.window, f"{path} could not be written: {error.strerror}.")

    def copy(self, suffix: str) -> None:
        if items := self._items(Subject.SHIP):
            QApplication.clipboard().setText(
                finish(exporting(items, suffix, self._options())).decode()
            )

    def preview(self, subject: Subject, play_sheet: bool, players: bool) -> None:
        from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog

        from shipyard.reports.paper.pages import PAPERS, painting

        items, options = self._items(subject), self._options(play_sheet, players)
        sources = self._prepared("Preparing…", sources_of(items, options))
        if not sources:
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(PAPERS[options.paper]))
        printer.setFullPage(True)
        dialog = QPrintPreviewDialog(printer, self.window)
        dialog.paintRequested.connect(lambda device: finish(painting(device, sources)))
        dialog.resize(self.window.size() * 0.85)
        dialog.exec()
        dialog.deleteLater()
