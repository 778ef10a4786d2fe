"""This module lays the window out, with one row of tabs and a page for each kind of document."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from shipyard.gui import theme
from shipyard.gui.base_page import PANES, FocusArea, Page
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.menu_command_handlers import MenuCommands
from shipyard.gui.preferences import Preference
from shipyard.gui.session import PinnedPage, Session
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.ship.page import ShipPage
from shipyard.gui.tabs import DocumentTabs, NoticeBar
from shipyard.gui.widgets import LazyWidget, action, column, menu_tool, row, widget_with
from shipyard.stored_document import FileType
from shipyard.workspace.documents import AnyDocument

# Each page loads its code when it is first shown, so that the hull is painted sooner.
if TYPE_CHECKING:
    from shipyard.gui.campaign.editing_state import CampaignEditor
    from shipyard.gui.campaign.page import CampaignPage
    from shipyard.gui.fight.page import FightPage
    from shipyard.gui.home.page import HomePage
    from shipyard.gui.legs.editing_state import VoyageEditor
    from shipyard.gui.legs.legs_and_plot_panel import RoutePanel
    from shipyard.gui.library import LibraryPage
    from shipyard.gui.map.editing_state import MapEditor
    from shipyard.gui.map.page import MapPage
    from shipyard.gui.players.screen_updater import PlayersScreenUpdater
    from shipyard.gui.voyage.page import VoyagePage
    from shipyard.workspace.ship_references import ShipReference

PREFERRED_SIZE = QSize(1600, 960)


class PagedWindow(QMainWindow):
    """This is the main window's layout: a row of tabs, a bar for notices, and a stack of pages.

    Each page but the ship's is built when it is first needed.
    """

    def __init__(self) -> None:
        super().__init__()
        session = Session(self)
        self.session = session
        session.shown.connect(self._hide_outgoing_page)  # before any editor hears of it
        self._apply_theme()
        session.preferences_changed.connect(self._apply_theme)
        self.file_commands = FileCommands(self, session)
        self.ship_editor = ShipEditor(session)
        self.commands = MenuCommands(self, self.ship_editor)
        self.is_ready = False
        self.ship_page = ShipPage(self.ship_editor, self._route_panel)
        self.ship_page.rules_wanted.connect(self.commands.house_rules)
        self.ship_page.deck_export_wanted.connect(self.commands.export_decks)
        self.home = LazyWidget(self._home, waits=True)
        self.library = LazyWidget(self._library)
        self.voyage_page = LazyWidget(self._voyage_page)
        self.map_page = LazyWidget(self._map_page)
        self.campaign_page = LazyWidget(self._campaign_page)
        self.fight_page = LazyWidget(self._fight_page)
        self.screen_updater: PlayersScreenUpdater | None = None
        self.pages: dict[FileType | PinnedPage, LazyWidget[Page]] = {
            PinnedPage.HOME: self.home,
            PinnedPage.LIBRARY: self.library,
            FileType.SHIP: LazyWidget(lambda: self.ship_page),
            FileType.VOYAGE: self.voyage_page,
            FileType.MAP: self.map_page,
            FileType.CAMPAIGN: self.campaign_page,
            FileType.FIGHT: self.fight_page,
        }
        self.stack = QStackedWidget()
        for page in self.pages.values():
            self.stack.addWidget(page)
        self._no_page = QWidget()
        self.stack.addWidget(self._no_page)
        self._build_top()
        self._restore_size()
        # `documents_changed` comes after `shown`, which the pages' editors follow.
        session.documents_changed.connect(self._show_front_page)
        session.deck_plan_wanted.connect(self._open_deck_plan)
        session.deck_plan_chosen.connect(lambda: self._players_screen().show_deck_plan())
        self._last_front: object = None

    def _apply_theme(self) -> None:
        theme.apply_theme(self.session.preferences.theme)

    def _build_top(self) -> None:
        self.tabs = DocumentTabs(self.session, self.file_commands.close)
        self.notices = NoticeBar(self.session)
        commands = self.commands
        new, menu = menu_tool("plus", "New ship, voyage, map, campaign or fight")
        action(menu, "New ship…", commands.new_ship)
        action(menu, "New voyage…", commands.new_voyage)
        action(menu, "New map…", commands.new_map)
        action(menu, "New campaign…", commands.new_campaign)
        action(menu, "New fight", commands.new_fight)
        self._top_row = row(*self.tabs.pinned.values(), self.tabs, new, None, spacing=2)
        top = widget_with(self._top_row)
        top.setObjectName("top")
        self.setCentralWidget(widget_with(column(top, self.notices, (self.stack, 1), spacing=0)))

    @cached_property
    def voyage_editor(self) -> "VoyageEditor":
        from shipyard.gui.legs.editing_state import VoyageEditor

        return VoyageEditor(self.session)

    @cached_property
    def map_editor(self) -> "MapEditor":
        from shipyard.gui.map.editing_state import MapEditor

        return MapEditor(self.voyage_editor)

    def _route_panel(self) -> "RoutePanel":
        from shipyard.gui.legs.legs_and_plot_panel import RoutePanel

        return RoutePanel(self.voyage_editor, self.commands.new_voyage)

    def _home(self) -> "HomePage":
        from shipyard.gui.home.page import HomePage

        return HomePage(self.session, self.file_commands, self.commands)

    def _library(self) -> "LibraryPage":
        from shipyard.gui.library import LibraryPage

        return LibraryPage(self.session, self.file_commands, self.commands)

    def _voyage_page(self) -> "VoyagePage":
        from shipyard.gui.voyage.page import VoyagePage

        return VoyagePage(self.map_editor)

    def _map_page(self) -> "MapPage":
        from shipyard.gui.map.page import MapPage

        return MapPage(self.map_editor, self._route_panel)

    def _campaign_page(self) -> "CampaignPage":
        from shipyard.gui.campaign.editing_state import CampaignEditor
        from shipyard.gui.campaign.page import CampaignPage

        editor = CampaignEditor(self.session)
        return CampaignPage(
            editor,
            lambda: self.map_editor,
            self.show_players_screen,
            lambda: self.commands.output.recap(),
            self._port_section,
        )

    def _port_section(self, editor: "CampaignEditor", play: Callable[[], object]) -> Page:
        from shipyard.gui.port.section import PortSection

        return PortSection(editor, play)

    def show_voyage_page(self) -> "VoyagePage":
        """Switch to the current voyage's page, which may be in a campaign's, and return it."""
        if self.session.voyage:
            self.session.show(self.session.voyage)
        if self.session.campaign:
            return self.campaign_page.content.voyage.content.page.content
        return self.voyage_page.content

    def _fight_page(self) -> "FightPage":
        from shipyard.gui.fight.editing_state import FightEditor
        from shipyard.gui.fight.page import FightPage

        return FightPage(FightEditor(self.session))

    def _players_screen(self) -> "PlayersScreenUpdater":
        from shipyard.gui.players.screen_updater import PlayersScreenUpdater

        if self.screen_updater is None:
            self.screen_updater = PlayersScreenUpdater(self, self.session)
            self._top_row.addWidget(self.screen_updater.reminder)
        return self.screen_updater

    def show_players_screen(self) -> None:
        if subject := self.session.campaign or self.session.voyage:
            self._players_screen().project(subject)

    def _open_deck_plan(self, reference: "ShipReference", home: AnyDocument) -> None:
        from shipyard.gui.deck_plan_window import DeckPlanWindow

        opened = [each for each in self.findChildren(DeckPlanWindow) if each.isVisible()]
        if opened:
            (window,) = opened
            window.show_ship(reference, home)
        else:
            window = DeckPlanWindow(self, self.session, reference, home)
            window.rooms_wanted.connect(self._edit_rooms)
        window.show()
        window.activateWindow()

    def _edit_rooms(self, design: AnyDocument, key: str) -> None:
        self.session.show(design)
        self.ship_page.show_decks(True)
        self.ship_page.decks.editor.choose(key)

    def build_the_rest(self) -> None:
        """Build the parts of the window that were put off until the hull had been painted."""
        self.ship_page.build_the_rest()
        self.home.waits = False
        self.is_ready = True

    @property
    def _front_holder(self) -> LazyWidget[Page]:
        if front := self.session.front:
            return self.pages[front.kind]
        return self.pages[self.session.screen]

    @property
    def page(self) -> Page:
        return self._front_holder.content

    def _hide_outgoing_page(self) -> None:
        """Hide the window's current page just before the window switches to another document.

        Otherwise the page would waste time redrawing itself for a document that it will not show.
        """
        if self.is_ready and self.stack.currentWidget() is not self._front_holder:
            self.stack.setCurrentWidget(self._no_page)

    def _show_front_page(self) -> None:
        self.stack.setCurrentWidget(self._front_holder)
        front = self.session.front or self.session.screen
        if self.is_ready and front is not self._last_front:
            self._last_front = front
            self.page.show()
            if not self.tabs.hasFocus():
                self.page.go_to(FocusArea.MAIN)

    def reset_layout(self) -> None:
        for key in (PANES, Preference.NO_CATALOG, Preference.NO_DETAILS, Preference.FOLDED):
            self.session.preferences.remove(key)
        self.session.preferences_changed.emit()
        self.session.rearranged.emit()

    def _restore_size(self) -> None:
        room = self.screen().availableSize()
        self.resize(room.boundedTo(PREFERRED_SIZE))
        if room.height() < PREFERRED_SIZE.height() + 40:  # the frame would hang off the screen
            self.setWindowState(Qt.WindowState.WindowMaximized)
        saved = self.session.preferences.text(Preference.GEOMETRY)
        self.restoreGeometry(QByteArray.fromBase64(saved.encode()))

    def remember_size(self) -> None:
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.session.preferences.put(Preference.GEOMETRY, geometry)
