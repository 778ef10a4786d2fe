"""The workspace as the window sees it: what is in front, and a signal for each change."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from shipyard.gui.preferences import Preference, Preferences
from shipyard.gui.widgets import finish_typing
from shipyard.ships.design import Design
from shipyard.ships.references import in_setting
from shipyard.ships.setting import Setting
from shipyard.stored import FileType, Stored
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.workspace import Workspace

# Voyages and maps are imported where they are used, so that a ship can be shown before they load.
if TYPE_CHECKING:
    from shipyard.maps.chart import Chart
    from shipyard.travel.voyage import Voyage

S = TypeVar("S", bound=Stored)
Edited = TypeVar("Edited", Design, "Voyage", "Chart")


class Session(QObject):
    changed = Signal(object)  # a document's value
    listed = Signal()  # which documents are open, or where they are saved
    shown = Signal()  # which are in front
    activated = Signal()
    started = Signal(object)  # a new, blank document
    preferred = Signal()
    noticed = Signal(str, str, object)  # a message, with a button's text and what it does

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.preferences = Workspace(self.changed.emit), Preferences(self)
        self.front: AnyDocument | None = None  # the ship or the map in the middle of the window
        self.voyage: Document[Voyage] | None = None
        self.active: AnyDocument | None = None  # what Undo, Revert and Close act on
        self.scale = self.preferences.scale
        self._seen: list[AnyDocument] = []

    def prefer(self, key: Preference, value: str) -> None:
        self.preferences.put(key, value)
        self.scale = self.preferences.scale
        self.preferred.emit()

    def notice(self, text: str, button: str = "", act: Callable[[], object] | None = None) -> None:
        self.noticed.emit(text, button, act)

    @property
    def settings(self) -> dict[str, Setting]:
        return self.workspace.shelf.settings

    @property
    def flown(self) -> Document[Design] | None:
        """The ship of the voyage in view."""
        return self.workspace.target(self.voyage.value.ship, Design) if self.voyage else None

    def load_house_rules(self) -> None:
        for failure in self.workspace.shelf.load():
            self.notice(f"A setting could not be read. {failure}")

    def add(self, value: S, pristine: bool = False) -> Document[S]:
        document = self.workspace.add(value, pristine)
        self.show(document)
        if pristine:
            self.started.emit(document)
        return document

    def show(self, document: AnyDocument | None) -> None:
        """Bring it to the front, and take up whatever else the workspace has opened."""
        finish_typing()
        workspace = self.workspace
        fresh, self._seen = [d for d in workspace.open if d not in self._seen], list(workspace.open)
        for ship in (each for each in workspace.all(Design) if each in fresh):
            self._offer_update(ship)
        if document and document.kind == FileType.VOYAGE:
            from shipyard.travel.voyage import Voyage

            self.voyage = voyage = document.holding(Voyage)
            if voyage in fresh and voyage and voyage.value.leg:
                linked = reversed(workspace.targets(voyage))  # its map, else its ship
                self.front = next((each for each in linked if each in workspace.open), self.front)
        elif document:
            self.front = document
        self.activate(document)
        self.shown.emit()
        self.listed.emit()
        while workspace.notices:
            self.notice(workspace.notices.pop(0))

    def activate(self, document: AnyDocument | None) -> None:
        if document in self.workspace.open:
            self.active = document
            self.activated.emit()

    def edit(
        self, document: Document[Edited], value: Edited, text: str, activate: bool = True
    ) -> None:
        """The only way that the GM changes a document."""
        if value != document.value:
            if document not in self.workspace.open:
                self.workspace.reopen(document)
                self.show(document)
            self.workspace.history.edit(document, value, text)
            if activate:
                self.activate(document)

    def undo(self) -> None:
        if self.active:
            self.workspace.history.undo(self.active)

    def redo(self) -> None:
        if self.active:
            self.workspace.history.redo(self.active)

    def close(self, document: AnyDocument) -> None:
        self.workspace.close(document)
        newest = self.workspace.open[::-1]
        if self.front is document:
            self.front = next((each for each in newest if each.kind != FileType.VOYAGE), None)
        self.active = None
        if self.voyage is document:
            self.voyage = None
            self.show(next((each for each in newest if each.kind == FileType.VOYAGE), None))
        else:
            self.show(None)
        self.activate(self.front or self.voyage)

    def _offer_update(self, ship: Document[Design]) -> None:
        if newer := self.workspace.shelf.newer_for(ship.value):
            text = f"{newer.name} has changed since {ship.title} was saved."
            update = partial(self.adopt, ship, newer)
            self.notice(f"{text} The ship keeps its old figures.", "Update the ship", update)

    def adopt(self, ship: Document[Design], setting: Setting | None) -> None:
        try:
            self.edit(ship, in_setting(ship.value, setting), "Change the setting")
        except ValueError as error:
            self.notice(f"{ship.title} cannot use that setting. {error}")
