"""The workspace as the window sees it: what is in front, and a signal for each change."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from shipyard.gui.preferences import Preference, Preferences
from shipyard.gui.widgets import finish_typing
from shipyard.model import REFUSALS, slug, words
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
    from shipyard.campaign.state import CampaignState
    from shipyard.maps.chart import Chart
    from shipyard.travel.voyage import Voyage
    from shipyard.workspace.campaign_voyages import CampaignView, VoyageInCampaign

S = TypeVar("S", bound=Stored)
Edited = TypeVar("Edited", Design, "Voyage", "Chart")


class Screen(StrEnum):
    """The pages that show no document."""

    HOME = "Home"
    LIBRARY = "Library"


class Section(StrEnum):
    """The parts of a campaign's page."""

    OVERVIEW = "Overview"
    VOYAGE = "Voyage"
    FIGHT = "Fight"
    LEDGER = "Ledger"
    JOURNAL = "Journal"


class Session(QObject):
    changed = Signal(object)  # a document's value
    edited = Signal()  # once an edit is complete, and can be undone
    listed = Signal()  # which documents are open, or where they are saved
    shown = Signal()  # which page is in front, or which voyage is on it
    preferred = Signal()
    rearranged = Signal()  # the panes go back to their usual sizes
    noticed = Signal(str, str, object)  # a message, with a button's text and what it does
    withdrawn = Signal(str)  # such a message, which no longer holds
    happened = Signal(object, object)  # a campaign's state before an edit, and after it
    wanted = Signal(object)  # a part of the campaign's page, which is to come into view
    faced = Signal()  # the window has been turned to the players, or back

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.preferences = Workspace(self.changed.emit), Preferences(self)
        self.viewpoint = Viewpoint(self.workspace)
        self.screen = Screen.HOME  # in front while no document is
        self.voyage: Document[Voyage] | None = None  # on its own page, or under its ship or map
        self.scale, self.volumes = self.preferences.scale, self.preferences.volumes
        self._seen: list[AnyDocument] = []
        self._views: dict[AnyDocument, CampaignView] = {}
        self._facing: set[object] = set()
        self.players_have_a_screen = False
        self.players_screen_is_held = False
        self.changed.connect(self._follow_campaign)  # before any view hears of the change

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

    def hold_players_screen(self, is_held: bool) -> None:
        """While the GM decides what has happened, the screen stays as it was."""
        self.players_screen_is_held = is_held
        self.faced.emit()

    def notice_for_now(self, text: str) -> None:
        """Gives a notice that goes with the next change."""
        self.notice(text)
        once = Qt.ConnectionType.SingleShotConnection
        self.changed.connect(lambda: self.withdrawn.emit(text), once)

    def notice_for_this_tab(self, text: str) -> None:
        """Gives a notice that goes when another tab comes to the front."""
        about = self.front

        def follow() -> None:
            if self.front is not about:
                self.shown.disconnect(follow)
                self.withdrawn.emit(text)

        self.notice(text)
        self.shown.connect(follow)

    def notice(self, text: str, button: str = "", act: Callable[[], object] | None = None) -> None:
        self.noticed.emit(text, button, act)

    @property
    def settings(self) -> dict[str, Setting]:
        return self.workspace.shelf.settings

    @property
    def flown(self) -> Document[Design] | None:
        """The ship of the voyage in view."""
        place = self.in_campaign(self.voyage)
        if place and (link := place.history.stages[place.number].design).document:
            return self.workspace.target(link, Design)
        return self.workspace.target(self.voyage.value.ship, Design) if self.voyage else None

    @property
    def campaign(self) -> "Document[Campaign] | None":
        """Gives the one in front."""
        if self.front is None or self.front.kind != FileType.CAMPAIGN:
            return None
        from shipyard.campaign.campaign import Campaign

        return self.front.holding(Campaign)

    def state_of(self, campaign: "Document[Campaign]") -> "CampaignState":
        return self.workspace.campaigns.state(campaign)

    def view_of(self, campaign: "Document[Campaign]") -> "CampaignView":
        from shipyard.workspace.campaign_voyages import CampaignView

        return self._views.setdefault(campaign, CampaignView(campaign))

    def in_campaign(self, voyage: AnyDocument | None) -> "VoyageInCampaign | None":
        """Gives its place in its campaign, if it is one of a campaign's."""
        if voyage is None or not self._views:
            return None
        from shipyard.workspace.campaign_voyages import HeldVoyage

        return (
            voyage.place(self.state_of(voyage.campaign)) if isinstance(voyage, HeldVoyage) else None
        )

    def _follow_campaign(self) -> None:
        if campaign := self.campaign:
            voyage = self.view_of(campaign).voyage(self.state_of(campaign))
            if voyage is not self.voyage:
                self.voyage = voyage
                self.shown.emit()

    @property
    def has_voyage_page(self) -> bool:
        """Says whether the voyage in view is on a voyage's page, its own or its campaign's."""
        return self.voyage is not None and (self.voyage is self.front or self.campaign is not None)

    @property
    def faces_players(self) -> bool:
        return bool(self._facing)

    def face_players(self, page: object, is_facing: bool) -> None:
        if is_facing != (page in self._facing):
            self._facing ^= {page}
            self.faced.emit()

    def masked(self, text: str) -> str:
        """While the window faces the players, no title names what is hidden."""
        if not (self._facing and self.voyage):
            return text
        from shipyard.maps.chart import Chart
        from shipyard.players.voyages import title_mask

        voyage = self.voyage.value
        return title_mask(voyage, self.workspace.whole(voyage.map, Chart))(text)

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
        if place := self.in_campaign(document):
            self.show(place.campaign)
            self.wanted.emit(Section.VOYAGE)
            return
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
        if self.in_campaign(voyage):
            self.show(voyage)
            return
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
        if campaign := self.campaign:
            self.voyage = self.view_of(campaign).voyage(self.state_of(campaign))
        elif voyages := self.viewpoint.voyages:
            from shipyard.travel.voyage import Voyage

            self.voyage = voyages[0].holding(Voyage)
        self.shown.emit()
        self.listed.emit()
        while workspace.notices:
            self.notice(workspace.notices.pop(0))

    def edit(self, document: Document[Edited], value: Edited, text: str) -> None:
        """A campaign's voyage is changed in its campaign, which may refuse with a RefusedError."""
        if value == document.value:
            return
        if place := self.in_campaign(document):
            from shipyard.campaign.actions import with_voyage
            from shipyard.travel.voyage import Voyage

            campaign = with_voyage(place.state, place.vessel, place.number, value.as_a(Voyage))
            self.view_of(place.campaign).voyage_id = place.trip.stored.id
            self.edit_campaign(place.campaign, place.state.after(campaign), text)
        else:
            self._edit(document, value, text)

    def edit_campaign(
        self, campaign: "Document[Campaign]", edited: "CampaignState", text: str
    ) -> None:
        """Whatever has happened in the edit is stored with its result. Raises RefusedError."""
        from shipyard.campaign.fights import after_edit

        before = self.state_of(campaign)
        after = after_edit(before, edited)
        if after.campaign != before.campaign:
            self.workspace.campaigns.expect(campaign, after)
            self._edit(campaign, after.campaign, text)
            self.happened.emit(before, self.state_of(campaign))

    def _edit(self, document: AnyDocument, value: Stored, text: str) -> None:
        if value != document.value:
            if document not in self.workspace.open:
                self.workspace.reopen(document)
                self.catch_up()
            self.viewpoint.edit(document, value, text)
            self.edited.emit()

    def edit_together(
        self, document: AnyDocument, value: Stored, others: Mapping[AnyDocument, Stored], text: str
    ) -> None:
        """For a fight, whose steps change its voyage too."""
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
        except REFUSALS as error:
            self.notice(f"{ship.title} cannot use that setting. {error}")
