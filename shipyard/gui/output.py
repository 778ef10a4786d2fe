"""Exporting, copying and printing from the window."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication, QMainWindow

from shipyard.files.disk import write_bytes
from shipyard.gui import prompts
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.jobs import with_progress
from shipyard.gui.menus import usual_paper
from shipyard.gui.session import Session
from shipyard.reports.export import FORMATS, Item, Options, Trip, exporting, sources_of
from shipyard.ships.describe import Scale
from shipyard.travel.forecast import finish
from shipyard.travel.plan import Plan


class Output:
    def __init__(self, window: QMainWindow, session: Session, file_commands: FileCommands) -> None:
        self.window, self.session, self.file_commands = window, session, file_commands

    def _options(self, **keys: Any) -> Options:
        return Options(self.session.scale, self.session.preference("paper", usual_paper()), **keys)

    def _items(self, what: str) -> list[Item]:
        """`what` is ship, fleet, voyage or map."""
        session, workspace = self.session, self.session.workspace
        front, voyage = session.front, session.voyage.value if session.voyage else None
        ship, chart = (
            (workspace.ship_of(voyage), workspace.map_of(voyage)) if voyage else (None, None)
        )
        items: list[Item] = []
        if what == "fleet":
            items = [each.value for each in workspace.open if each.kind == "ship"]
        elif front and front.kind == what and front is not chart:
            items = [front.value]
        elif what == "ship":
            items = [ship.value] if ship else []
        elif voyage and (what == "voyage" or chart):
            items = [
                Trip(Plan(voyage, ship.value if ship else None), chart.value if chart else None)
            ]
        if not items:
            prompts.tell(self.window, f"Open a {'ship' if what == 'fleet' else what} first.")
        return items

    def export(self, what: str, suffix: str, **keys: bool) -> None:
        self.export_items(self._items(what), suffix, **keys)

    def export_items(self, items: Sequence[Item], suffix: str, **keys: bool) -> None:
        if not items:
            return
        options, first = self._options(**keys), items[0]
        if suffix == ".gcs":
            question = "Which scale should the sheet use for ST, HP, DR and damage?"
            choice = prompts.choose(self.window, question, ["Decade", "Ordinary (×10)", "Cancel"])
            if choice == "Cancel":
                return
            options = options._replace(scale=Scale(choice != "Decade", options.scale.metric))
        name = (
            "Fleet"
            if len(items) > 1
            else first.plan.voyage.name
            if isinstance(first, Trip)
            else first.name
        )
        name += (" play sheet" if options.play_sheet else "") + (
            " for players" if options.players else ""
        )
        path = prompts.file_to_save(
            self.window, "Export", self.file_commands.suggestion(name, suffix), FORMATS[suffix]
        )
        if path and (
            data := with_progress(self.window, "Exporting…", exporting(items, suffix, options))
        ):
            try:
                write_bytes(path, data)
                self.session.prefer("folder", str(path.parent), announce=False)
            except OSError as error:
                prompts.tell(self.window, f"{path} could not be written: {error.strerror}.")

    def copy(self, suffix: str) -> None:
        if items := self._items("ship"):
            QApplication.clipboard().setText(
                finish(exporting(items, suffix, self._options())).decode()
            )

    def preview(self, what: str, **keys: bool) -> None:
        from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog

        from shipyard.reports.pages import PAPERS, painting

        items, options = self._items(what), self._options(**keys)
        sources = with_progress(self.window, "Preparing…", sources_of(items, options))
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
