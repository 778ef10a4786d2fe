"""The workspace as the window sees it: what is in front, and a signal for each change."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from shipyard.gui.preferences import Preference, Preferences
from shipyard.gui.widgets import finish_typing
from shipyard.model import slug, words
from shipyard.paths import examples
from shipyard.ships.design import Design
from shipyard.ships.references import in_setting
from shipyard.ships.setting import Setting
from shipyard.stored import FileType, Stored
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.viewpoint import Viewpoint
from shipyard.workspace.workspace import Workspace

# Voyages and maps are imported where they are used, so that a ship can be shown before they load.
if TYPE_CHECKING:
    from shipyard.campaign.campaign import Campaign
    from shipyard.maps.chart import Chart
    from shipyard.travel.voyage import Voyage
    from shipyard.workspace.campaigns import CampaignStates, VoyageInCampaign

S = TypeVar("S", bound=Stored)
Edited = TypeVar("Edited", Design, "Voyage", "Chart", "Campaign")


class Screen(StrEnum):
    """The pages that show no document."""

    HOME = "Home"
    LIBRARY = "Library"


class Session(QObject):
    changed = Signal(object)  # a document's value
    edited = Signal()  # once an edit is complete, and can be undone
    listed = Signal()  # which documents are open, or where they are saved
    shown = Signal()  # which page is in front, or which voyage is on it
    preferred = Signal()
    rearranged = Signal()  # the panes go back to their usual sizes
    noticed = Signal(str, str, object)  # a message, with a button's text and what it does

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.preferences = Workspace(self.changed.emit), Preferences(self)
        self.viewpoint = Viewpoint(self.workspace)
        self.screen = Screen.HOME  # in front while no document is
        self.voyage: Document[Voyage] | None = None  # on its own page, or under its ship or map
        self.scale, self.volumes = self.preferences.scale, self.preferences.volumes
        self._seen: list[AnyDocument] = []

    @property
    def front(self) -> AnyDocument | None:
        return self.viewpoint.front

    def prefer(self, key: Preference, value: str) -> None:
        self.preferences.put(key, value)
        self.scale, self.volumes = self.preferences.scale, self.preferences.volumes
        self.preferred.emit()

    def tick(self, volume: int, on: bool) -> None:
        volumes = self.volumes | {volume} if on else self.volumes - {volume}
        self.prefer(Preference.VOLUMES, " ".join(map(str, sorted(volumes))))

    def notice(self, text: str, button: str = "", act: Callable[[], object] | None = None) -> None:
        self.noticed.emit(text, button, act)

    @property
    def settings(self) -> dict[str, Setting]:
        return self.workspace.shelf.settings

    @property
    def flown(self) -> Document[Design] | None:
        """The ship of the voyage in view."""
        return self.workspace.target(self.voyage.value.ship, Design) if self.voyage else None

    @cached_property
    def campaigns(self) -> "CampaignStates":
        from shipyard.workspace.campaigns import CampaignStates

        return CampaignStates(self.workspace)

    def in_campaign(self, voyage: AnyDocument | None) -> "VoyageInCampaign | None":
        """Its place in the open campaign that the GM saw last, of those that list it."""
        campaigns = self.viewpoint.recent(FileType.CAMPAIGN)
        return self.campaigns.in_campaign(voyage, campaigns) if voyage and campaigns else None

    def files_to_offer(self, kind: FileType) -> list[tuple[Path, str]]:
        """The recent files and the examples that are not open, each with a name to list it by."""
        recent = (path for path in self.preferences.paths(Preference.RECENT) if path.is_file())
        files = [(path, path.name) for path in recent if path.suffix.lower() == kind.suffix]
        files += [(path, f"{words(slug(path.stem))} (example)") for path in examples(kind.suffix)]
        opened = {each.source for each in self.workspace.open}
        return [(path, name) for path, name in files if path not in opened]

    def on_offer(self, kind: FileType) -> list[tuple[AnyDocument | Path, str]]:
        """Those that are open, the one last seen first, and then the files."""
        opened = [(each, self.workspace.title_of(each)) for each in self.viewpoint.recent(kind)]
        return [*opened, *self.files_to_offer(kind)]

    def load_house_rules(self) -> None:
        for failure in self.workspace.shelf.load():
            self.notice(f"A setting could not be read. {failure}")

    def add(self, value: S, pristine: bool = False) -> Document[S]:
        document = self.workspace.add(value, pristine)
        self.show(document)
        return document

    def show(self, document: AnyDocument) -> None:
        finish_typing()
        self.workspace.reopen(document)
        self.viewpoint.turn_to(document)
        self.catch_up()

    def show_screen(self, screen: Screen) -> None:
        finish_typing()
        self.screen = screen
        self.viewpoint.turn_to(None)
        self.catch_up()

    def show_voyage(self, voyage: AnyDocument) -> None:
        """On the page in front if it belongs there, and else on its own."""
        finish_typing()
        self.viewpoint.notice(voyage)
        if voyage not in self.viewpoint.voyages:
            self.viewpoint.turn_to(voyage)
        self.catch_up()

    def catch_up(self) -> None:
        """Take up whatever the workspace has opened, closed or relinked."""
        workspace = self.workspace
        fresh, self._seen = [d for d in workspace.open if d not in self._seen], list(workspace.open)
        for ship in (each for each in workspace.all(Design) if each in fresh):
            self._offer_update(ship)
        self.voyage = None
        if voyages := self.viewpoint.voyages:
            from shipyard.travel.voyage import Voyage

            self.voyage = voyages[0].holding(Voyage)
        self.shown.emit()
        self.listed.emit()
        while workspace.notices:
            self.notice(workspace.notices.pop(0))

    def edit(self, document: Document[Edited], value: Edited, text: str) -> None:
        """The only way that the GM changes a document, outside a fight."""
        if value != document.value:
            if document not in self.workspace.open:
                self.workspace.reopen(document)
                self.catch_up()
            self.viewpoint.edit(document, value, text)
            self.edited.emit()

    def edit_together(
        self, document: AnyDocument, value: Stored, others: Mapping[AnyDocument, Stored], text: str
    ) -> None:
        """For a fight, whose steps change its voyage and its campaign too."""
        for other in others:
            self.workspace.reopen(other)
        if value != document.value or others:
            self.workspace.history.edit_together(document, value, others, text)
            self.catch_up()
            self.edited.emit()

    def undo(self) -> None:
        self._step(self.workspace.history.undo, back=True)

    def redo(self) -> None:
        self._step(self.workspace.history.redo, back=False)

    def _step(self, take: Callable[[AnyDocument], None], back: bool) -> None:
        if change := self.viewpoint.next_change(back):
            take(change.document)
            if change.before.value.links != change.after.value.links:
                self.catch_up()

    def close(self, document: AnyDocument) -> None:
        self.viewpoint.close(document)
        self.catch_up()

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
