"""This module joins the workspace to the window.

It tracks what is in front, makes each edit, and emits a signal for every change.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS
from shipyard.gui.preferences import Preference, Preferences
from shipyard.gui.time_sliced_tasks import with_progress
from shipyard.gui.widgets import finish_typing
from shipyard.paths import example_name, examples
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.design import Design
from shipyard.ships.link_problems import link_problems
from shipyard.ships.setting import Setting
from shipyard.stored_document import FileType, StoredDocument
from shipyard.workspace.active_document import DocumentFocus
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.workspace import Workspace

# Voyages and maps are imported where they are used, so that a ship can be shown before they load.
if TYPE_CHECKING:
    from shipyard.campaign.campaign import Campaign
    from shipyard.campaign.state import CampaignState
    from shipyard.maps.map_model import Chart
    from shipyard.reports.deck_plan_on_show import DeckPlanOnShow
    from shipyard.travel.plan import Plan
    from shipyard.travel.voyage import Voyage
    from shipyard.workspace.campaign_voyage_documents import CampaignSelection, VoyageInCampaign

S = TypeVar("S", bound=StoredDocument)
Edited = TypeVar("Edited", Design, "Voyage", "Chart")
LONG_VOYAGE_LEGS = 100


class PinnedPage(StrEnum):
    """This enum names the two permanent pages, which show no document: Home and Library."""

    HOME = "Home"
    LIBRARY = "Library"


class CampaignTab(StrEnum):
    """This enum names the tabs of a campaign's page, such as Overview, Voyage and Ledger."""

    OVERVIEW = "Overview"
    PORT = "Port"
    VOYAGE = "Voyage"
    FIGHT = "Fight"
    LEDGER = "Ledger"
    JOURNAL = "Journal"


class NoticeScope(NamedTuple):
    """This says over which tabs a notice shows. It goes for good once they have all closed."""

    tabs: frozenset[AnyDocument | PinnedPage] = frozenset()  # with none, it shows over every tab
    is_passing: bool = False  # it goes as soon as the GM turns to another tab


class Session(QObject):
    """A Session is the state that all the widgets of one window share.

    It holds the open documents and the preferences, and its signals tell the widgets what has
    changed.
    """

    changed = Signal(object)  # this document has a new value
    edited = Signal()  # an edit is complete, and can be undone
    documents_changed = Signal()  # a document may have been opened, closed or saved
    ship_saved = Signal(object, object, object)  # its path, its former value, and any former path
    shown = Signal()  # another page may be in front, or another voyage on it
    preferences_changed = Signal()  # a preference or one of the GM's settings has changed
    rearranged = Signal()  # the panes are to go back to their usual sizes
    noticed = Signal(str, str, object, object)  # a message, its button's text and act, its scope
    withdrawn = Signal(str)  # this message no longer holds
    happened = Signal(object, object)  # an edit took a campaign from this state to that one
    campaign_tab_wanted = Signal(object)  # this tab of the campaign's page is to come into view
    players_view_changed = Signal()  # the window has been turned to the players, or back
    play_began = Signal()  # the GM has turned to playing a voyage
    deck_plan_wanted = Signal(object, object)  # of this ship, among the ships of this document
    deck_plan_chosen = Signal()  # another deck plan, or none, is to be on the players' screen
    seen_decks_changed = Signal()  # and now it is

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.workspace = Workspace(self.changed.emit)
        self.preferences = Preferences(self)
        self.exports_decks_for_players = False  # as the GM last chose, until Shipyard closes
        self.document_focus = DocumentFocus(self.workspace)
        self.screen = PinnedPage.HOME  # in front while no document is
        self.voyage: Document[Voyage] | None = None  # on its own page, or under its ship or map
        self.planned_ahead: Plan | None = None  # of a long voyage, while it is being shown
        self.scale = self.preferences.scale
        self._last_open: list[AnyDocument] = []
        self._views: dict[AnyDocument, CampaignSelection] = {}
        self._facing_pages: set[object] = set()
        self._setting_notices: dict[AnyDocument, str] = {}  # the last about each ship's setting
        self.is_editing = False  # true while `changed` is emitted and `edited` is still to come
        self.players_have_a_screen = False
        self.players_screen_subject: AnyDocument | None = None  # what that screen last followed
        self.players_screen_is_held = False
        self.deck_plan_on_show: DeckPlanOnShow | None = None
        self.seen_decks_text = ""  # which says what the players see of that
        self.changed.connect(self._follow_campaign)  # before any view hears of the change

    @property
    def front(self) -> AnyDocument | None:
        return self.document_focus.front

    def prefer(self, key: Preference, value: str) -> None:
        """Store a preference, and tell every widget that the preferences have changed."""
        self.preferences.put(key, value)
        self.scale = self.preferences.scale
        self.preferences_changed.emit()

    def hold_players_screen(self, is_held: bool) -> None:
        """Freeze the players' screen while the GM decides what has happened, or release it."""
        self.players_screen_is_held = is_held
        self.players_view_changed.emit()

    def show_deck_plan(self, plan: "DeckPlanOnShow | None") -> None:
        """Put a deck plan on the players' screen, which opens if need be. None takes it down."""
        self.deck_plan_on_show = plan
        self.deck_plan_chosen.emit()

    def show_decks_to_players(self, ship: Document[Design], deck: int | None = None) -> None:
        """Put one of a design's decks on the players' screen, or all of them with None."""
        from shipyard.reports.deck_plan_on_show import DeckPlanOnShow
        from shipyard.reports.players_decks import DeckView
        from shipyard.workspace.ship_references import DesignReference

        finish_typing()
        self.show_deck_plan(DeckPlanOnShow(DesignReference(ship), DeckView(deck)))

    def take_down_deck_plan(self) -> None:
        """Let the players' screen go back to what it showed before a deck plan."""
        self.show_deck_plan(None)

    def notice_for_now(self, text: str) -> None:
        """Show a notice that disappears at the next change to any document."""
        self.notice(text)
        once = Qt.ConnectionType.SingleShotConnection
        self.changed.connect(lambda: self.withdrawn.emit(text), once)

    def notice(self, text: str, button: str = "", act: Callable[[], object] | None = None) -> None:
        """Show a message over the tab in front, perhaps with a button that calls `act`.

        With no button, it goes when the GM leaves the tab. With one, it waits for the GM's return.
        """
        scope = NoticeScope(frozenset([self.front or self.screen]), is_passing=not button)
        self.noticed.emit(text, button, act, scope)

    def warn(self, text: str, button: str = "", act: Callable[[], object] | None = None) -> None:
        """Show a message, such as one about lost work, over every tab until it is dismissed."""
        self.noticed.emit(text, button, act, NoticeScope())

    @property
    def settings(self) -> dict[str, Setting]:
        return self.workspace.settings_store.settings

    @property
    def voyage_ship(self) -> Document[Design] | None:
        """This is the document of the ship that flies the voyage in view, if there is one."""
        if self.voyage is None:
            return None
        if place := self.in_campaign(self.voyage):
            link = place.history.stages[place.number].design
            if link.document:
                return self.workspace.target(link, Design)
        return self.workspace.target(self.voyage.value.ship, Design)

    @property
    def campaign(self) -> "Document[Campaign] | None":
        """This is the document in front if that is a campaign, and otherwise None."""
        if self.front is None or self.front.kind != FileType.CAMPAIGN:
            return None
        from shipyard.campaign.campaign import Campaign

        return self.front.holding(Campaign)

    def state_of(self, campaign: "Document[Campaign]") -> "CampaignState":
        return self.workspace.campaigns.state(campaign)

    def view_of(self, campaign: "Document[Campaign]") -> "CampaignSelection":
        """Return the record of which vessel and voyage the GM has selected in a campaign."""
        from shipyard.workspace.campaign_voyage_documents import CampaignSelection

        return self._views.setdefault(campaign, CampaignSelection(campaign))

    def in_campaign(self, voyage: AnyDocument | None) -> "VoyageInCampaign | None":
        """Look up the campaign that a voyage belongs to, or return None if it belongs to none.

        The result holds the campaign, its current state, and the vessel that makes the voyage.
        """
        if voyage is None or not self._views:
            return None
        from shipyard.workspace.campaign_voyage_documents import CampaignVoyageDocument

        if not isinstance(voyage, CampaignVoyageDocument):
            return None
        return voyage.place(self.state_of(voyage.campaign))

    def _follow_campaign(self) -> None:
        if campaign := self.campaign:
            voyage = self.view_of(campaign).voyage(self.state_of(campaign))
            if voyage is not self.voyage:
                self.voyage = voyage
                self.shown.emit()

    @property
    def has_voyage_page(self) -> bool:
        """This is true while the current voyage has a full page, and not just a panel.

        That page is its own, or its campaign's.
        """
        return self.voyage is not None and (self.voyage is self.front or self.campaign is not None)

    @property
    def faces_players(self) -> bool:
        return bool(self._facing_pages)

    def face_players(self, page: object, is_facing: bool) -> None:
        """Record whether a page is being shown to the players, so that titles can hide secrets."""
        if is_facing != (page in self._facing_pages):
            self._facing_pages ^= {page}
            self.players_view_changed.emit()

    def masked(self, text: str) -> str:
        """Return a title with secret place names masked, if the players can see the window."""
        if not self._facing_pages:
            return text
        if self.campaign and not (self.voyage and self.voyage.value.map.document):
            from shipyard.players.campaigns import mask_of

            with suppress(*REFUSALS):
                text = mask_of(self.state_of(self.campaign))(text)
        if not self.voyage:
            return text
        from shipyard.maps.map_model import Chart
        from shipyard.players.voyages import title_mask

        voyage = self.voyage.value
        return title_mask(voyage, self.workspace.whole(voyage.map, Chart))(text)

    def files_to_offer(self, kind: FileType) -> list[tuple[Path, str]]:
        """List the recent files and examples of one kind that are not open, each with a name."""
        recent = (path for path in self.preferences.paths(Preference.RECENT) if path.is_file())
        files = [(path, path.name) for path in recent if path.suffix.lower() == kind.suffix]
        files += [(path, f"{example_name(path)} (example)") for path in examples(kind.suffix)]
        opened = {each.source for each in self.workspace.open}
        return [(path, name) for path, name in files if path not in opened]

    def on_offer(self, kind: FileType) -> list[tuple[AnyDocument | Path, str]]:
        """List the documents of one kind that the GM can choose from, each with a name.

        Open documents come first, starting with the one last seen. Recent files and examples
        follow.
        """
        opened = [
            (each, self.workspace.title_of(each)) for each in self.document_focus.recent(kind)
        ]
        return [*opened, *self.files_to_offer(kind)]

    def load_house_rules(self) -> None:
        for failure in self.workspace.settings_store.load():
            self.warn(f"A setting could not be read. {failure}")

    def add(self, value: S, pristine: bool = False) -> Document[S]:
        """Open a new document that holds this value, and bring it to the front."""
        document = self.workspace.add(value, pristine)
        self.show(document)
        return document

    def show(self, document: AnyDocument) -> None:
        """Bring a document to the front. A campaign's voyage is shown on the campaign's page."""
        finish_typing()
        if place := self.in_campaign(document):
            self.show(place.campaign)
            self.campaign_tab_wanted.emit(CampaignTab.VOYAGE)
            return
        self.workspace.reopen(document)
        if self._plan_if_long(document):
            self.document_focus.turn_to(document)
        self.catch_up()
        self.planned_ahead = None

    def _plan_if_long(self, document: AnyDocument) -> bool:
        """Calculate a long voyage's fuel and times behind a progress dialog, before it is shown.

        Return False only if the GM cancels. Short voyages and other documents are skipped.
        """
        if document.kind != FileType.VOYAGE or document is self.voyage:
            return True
        from shipyard.travel.plan import planning
        from shipyard.travel.voyage import Voyage

        voyage = document.value.as_a(Voyage)
        if len(voyage.leg) < LONG_VOYAGE_LEGS:
            return True
        ship = self.workspace.target(voyage.ship, Design)
        work = planning(voyage, ship.value if ship else None)
        self.planned_ahead = with_progress(self._window, "Planning the voyage…", work)
        return self.planned_ahead is not None

    def show_screen(self, screen: PinnedPage) -> None:
        finish_typing()
        self.screen = screen
        self.document_focus.turn_to(None)
        self.catch_up()

    def show_voyage(self, voyage: AnyDocument) -> None:
        """Show a voyage on the current page if that is its ship's or map's, or else on its own.

        A voyage that is part of a campaign is shown on the campaign's page.
        """
        finish_typing()
        if self.in_campaign(voyage):
            self.show(voyage)
            return
        self.document_focus.notice(voyage)
        if voyage not in self.document_focus.voyages:
            self.document_focus.turn_to(voyage)
        self.catch_up()

    def catch_up(self) -> None:
        """Bring the window up to date after documents have been opened, closed or linked anew."""
        workspace = self.workspace
        newly_open = [document for document in workspace.open if document not in self._last_open]
        self._last_open = list(workspace.open)
        for ship in workspace.all(Design):
            if ship in newly_open:
                self._offer_update(ship)
        self.voyage = None
        if campaign := self.campaign:
            self.voyage = self.view_of(campaign).voyage(self.state_of(campaign))
        elif voyages := self.document_focus.voyages:
            from shipyard.travel.voyage import Voyage

            self.voyage = voyages[0].holding(Voyage)
        self.shown.emit()
        self.documents_changed.emit()
        while workspace.notices:
            text = workspace.notices.pop(0)
            self.noticed.emit(text, "", None, self._scope_of(text, newly_open))

    def edit(self, document: Document[Edited], value: Edited, text: str) -> None:
        """Give a document a new value, as one step that the Undo menu calls `text`.

        A campaign's voyage is changed in its campaign, which may raise RefusedError.
        """
        if value == document.value:
            return
        if place := self.in_campaign(document):
            from shipyard.campaign.vessel_actions import with_voyage
            from shipyard.travel.voyage import Voyage

            campaign = with_voyage(place.state, place.vessel, place.number, value.as_a(Voyage))
            self.view_of(place.campaign).voyage_id = place.trip.stored.id
            self.edit_campaign(place.campaign, place.state.after(campaign), text)
        else:
            self._edit(document, value, text)

    def edit_campaign(
        self, campaign: "Document[Campaign]", edited: "CampaignState", text: str
    ) -> None:
        """Apply an edit to a campaign as one step that can be undone, or raise RefusedError.

        What follows from the edit, such as a fight ending because time has moved on, is stored in
        the same step.
        """
        from shipyard.campaign.fight_actions import after_edit

        before = self.state_of(campaign)
        after = after_edit(before, edited)
        if after.campaign != before.campaign:
            self.workspace.campaigns.expect(campaign, after)
            self._edit(campaign, after.campaign, text)
            self.happened.emit(before, self.state_of(campaign))

    def _edit(self, document: AnyDocument, value: StoredDocument, text: str) -> None:
        if value != document.value:
            if document not in self.workspace.open:
                self.workspace.reopen(document)
                self.catch_up()
            self.is_editing = True
            try:
                self.document_focus.edit(document, value, text)
            finally:
                self.is_editing = False
            self.edited.emit()

    def edit_together(
        self,
        document: AnyDocument,
        value: StoredDocument,
        others: Mapping[AnyDocument, StoredDocument],
        text: str,
    ) -> None:
        """Change several documents in one undoable step, as when a fight changes its voyage."""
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
        if change := self.document_focus.next_change(back):
            take(change.document)
            if change.before.value.links != change.after.value.links:
                self.catch_up()

    def close(self, document: AnyDocument) -> None:
        self._setting_notices.pop(document, None)
        self.document_focus.close(document)
        self.catch_up()

    def _scope_of(self, text: str, newly_open: Sequence[AnyDocument]) -> NoticeScope:
        """Find the documents that a message from the opening of some files is about."""
        ships = [ship for ship in self.workspace.all(Design) if text in link_problems(ship.value)]
        if about := ships or newly_open:
            return NoticeScope(frozenset(about))
        return NoticeScope(frozenset([self.front or self.screen]))

    def _tell_of_setting(
        self,
        ship: Document[Design],
        text: str,
        button: str = "",
        act: Callable[[], object] | None = None,
    ) -> None:
        """Show a notice about a ship's setting over that ship, in place of any earlier one."""
        self._withdraw_setting_notice(ship)
        self._setting_notices[ship] = text
        self.noticed.emit(text, button, act, NoticeScope(frozenset([ship])))

    def _withdraw_setting_notice(self, ship: Document[Design]) -> None:
        if text := self._setting_notices.pop(ship, ""):
            self.withdrawn.emit(text)

    def _offer_update(self, ship: Document[Design]) -> None:
        if newer := self.workspace.settings_store.newer_for(ship.value):
            title = self.workspace.title_of(ship)
            text = f"{newer.name} has changed since {title} was saved."
            update = partial(self.adopt, ship, newer)
            text += " The ship keeps its old figures."
            self._tell_of_setting(ship, text, "Update the ship", update)

    def adopt(self, ship: Document[Design], setting: Setting | None) -> None:
        """Switch a ship to another set of house rules, or tell the GM why it cannot use them."""
        try:
            self.edit(ship, in_setting(ship.value, setting), "Change the setting")
        except REFUSALS as error:
            kept = f"{self.workspace.title_of(ship)} keeps the rules that it had ({error})."
            advice = "Remove or change that first, and then choose the setting again."
            self._tell_of_setting(ship, f"{kept} {advice}")
        else:
            self._withdraw_setting_notice(ship)
