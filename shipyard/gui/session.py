"""The open documents with their undo stacks, and the GM's preferences."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from shipyard.files.ships import settings_folder, settings_in
from shipyard.gui.widgets import finish_typing
from shipyard.paths import user_folder
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.describe import Scale
from shipyard.ships.references import in_setting, is_behind
from shipyard.ships.setting import Setting
from shipyard.workspace.documents import Document, Workspace


class Edit(QUndoCommand):
    """The only way that the GM changes a document."""

    def __init__(self, session: "Session", document: Document, after: Any, text: str) -> None:
        super().__init__(text)
        self.session, self.document, self.redrawn = session, document, document.redrawn
        self.before, self.after = document.value, after

    def redo(self) -> None:
        self._become(self.after)

    def undo(self) -> None:
        self._become(self.before)

    def _become(self, value: Any) -> None:
        self.document.value = value
        if self.redrawn != self.document.redrawn:
            self.session.follow_map(self.document)
        self.session.changed.emit(self.document)


class Session(QObject):
    changed = Signal(object)  # a document's value
    listed = Signal()  # which documents are open, or where they are saved
    shown = Signal()  # which are in front
    preferred = Signal()
    noticed = Signal(str, str, object)  # a message, with a button's text and what it does

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = Workspace()
        self.undo = QUndoGroup(self)
        self.stacks: dict[Document, QUndoStack] = {}
        self.front: Document | None = None  # the ship or the map in the middle of the window
        self.voyage: Document | None = None
        self.active: Document | None = None  # what Undo and Close act on
        self.preferences = QSettings(
            str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat, self
        )
        self.house_rules: dict[Path, Setting] = {}
        self.changed.connect(self._map_changed)
        self.scale = Scale(self.is_on("ordinary"), self.is_on("metric"))

    def preference(self, key: str, usual: str = "") -> str:
        return str(self.preferences.value(key, usual))

    def is_on(self, key: str) -> bool:
        return self.preference(key) == "yes"

    def paths(self, key: str) -> list[Path]:
        return [Path(line) for line in self.preference(key).split("\n") if line]

    def prefer(self, key: str, value: str | bool | list[Path], announce: bool = True) -> None:
        text = (
            "\n".join(map(str, value))
            if isinstance(value, list)
            else "yes"
            if value is True
            else value or ""
        )
        self.preferences.setValue(key, text)
        if announce:
            self.scale = Scale(self.is_on("ordinary"), self.is_on("metric"))
            self.preferred.emit()

    def notice(self, text: str, button: str = "", act: Callable[[], object] | None = None) -> None:
        self.noticed.emit(text, button, act)

    @property
    def settings(self) -> dict[str, Setting]:
        return {**{each.id: each for each in self.house_rules.values()}, **built_in_settings()}

    def load_house_rules(self) -> None:
        self.house_rules, failures = settings_in(settings_folder())
        for failure in failures:
            self.notice(f"A setting could not be read. {failure}")

    def add(self, value: Any, pristine: bool = False) -> Document:
        document = self.workspace.add(Document(value, value if pristine else None))
        self.show(document)
        return document

    def show(self, document: Document | None) -> None:
        """Bring it to the front, and give every newly opened document its undo stack."""
        finish_typing()
        fresh = [each for each in self.workspace.open if each not in self.stacks]
        for each in fresh:
            self.stacks[each] = QUndoStack(self.undo)
            if each.kind == "ship":
                self._match_house_rules(each)
        if document and document.kind == "voyage":
            self.voyage = document
            ship, chart = (
                self.workspace.ship_of(document.value),
                self.workspace.map_of(document.value),
            )
            if document in fresh and document.value.leg:
                self.front = next((d for d in (chart, ship) if d in self.stacks), self.front)
        elif document:
            self.front = document
        while self.workspace.notices:
            self.notice(self.workspace.notices.pop(0))
        self.listed.emit()
        self.shown.emit()
        self.activate(document)

    def activate(self, document: Document | None) -> None:
        if document in self.stacks:
            self.active = document
            self.undo.setActiveStack(self.stacks[document])

    def edit(self, document: Document, value: Any, text: str, activate: bool = True) -> None:
        if value != document.value:
            if document not in self.stacks:
                self.show(self.workspace.add(document))
            self.stacks[document].push(Edit(self, document, value, text))
            if activate:
                self.activate(document)

    def follow_map(self, voyage: Document) -> None:
        """This is no undo step of its own, or Undo could part a route from its map."""
        from shipyard.maps.tracing import retraced

        if chart := self.workspace.map_of(voyage.value):
            voyage.value = retraced(voyage.value, chart.value)

    def _map_changed(self, chart: Document) -> None:
        for voyage in self.workspace.open if chart.kind == "map" and chart in self.stacks else ():
            if voyage.kind == "voyage" and voyage.value.map == chart.id:
                voyage.redrawn += 1
                self.follow_map(voyage)
                self.changed.emit(voyage)

    def close(self, document: Document) -> None:
        self.workspace.close(document)
        stack = self.stacks.pop(document)
        self.undo.removeStack(stack)
        stack.deleteLater()
        newest = self.workspace.open[::-1]
        if self.front is document:
            self.front = next((each for each in newest if each.kind != "voyage"), None)
        if self.voyage is document:
            self.voyage = next((each for each in newest if each.kind == "voyage"), None)
        self.active = None
        self.show(None)
        self.activate(self.front or self.voyage)
        self.changed.emit(document)

    def _match_house_rules(self, document: Document) -> None:
        """A saved ship holds only the entries that it uses. Give it the rest, if they agree."""
        design = document.value
        installed = self.settings.get(design.setting) if design.house_rules else None
        if installed is None:
            return
        if is_behind(design, installed):
            text = f"{installed.name} has changed since {document.title} was saved."
            self.notice(
                f"{text} The ship keeps its old figures.",
                "Update the ship",
                lambda: self.adopt(document, installed),
            )
        else:
            document.value = design.edit(house_rules=installed)
            document.saved = document.value if document.saved is design else document.saved

    def adopt(self, document: Document, setting: Setting | None) -> None:
        try:
            self.edit(document, in_setting(document.value, setting), "Change the setting")
        except ValueError as error:
            self.notice(f"{document.title} cannot use that setting. {error}")
