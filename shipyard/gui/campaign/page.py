"""This module has a campaign's page, whose sections hold a whole evening's play."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from shipyard.campaign.fight_actions import open_fight
from shipyard.gui.base_page import FocusArea, Page
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.fight import FightSection
from shipyard.gui.campaign.header import CampaignHeader
from shipyard.gui.campaign.ledger_and_journal import JournalSection, LedgerSection
from shipyard.gui.campaign.news_bar import NewsBar
from shipyard.gui.campaign.overview import OverviewSection
from shipyard.gui.campaign.voyage import VoyageSection
from shipyard.gui.encounters.waiting_bar import WaitingEncounterBar
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.session import CampaignTab
from shipyard.gui.widgets import LazyWidget, column
from shipyard.workspace.documents import AnyDocument

SECTIONS = list(CampaignTab)


class CampaignPage(Page):
    """A campaign's page has six tabbed sections, under a header that is always visible."""

    def __init__(
        self,
        editor: CampaignEditor,
        maps: Callable[[], MapEditor],
        to_players: Callable[[], object],
        recap: Callable[[], object],
        port: Callable[[CampaignEditor, Callable[[], object]], Page],
    ) -> None:
        super().__init__()
        self.editor = editor
        self.tabs = QTabBar(expanding=False)
        self.stack = QStackedWidget()
        self.tabs.setObjectName("modes")
        self.tabs.setAccessibleName("The campaign's sections")
        self.header = CampaignHeader(editor, self.tabs, to_players)
        self.overview = OverviewSection(editor, self._play)
        self.port = LazyWidget(lambda: port(editor, self._play_from_port))
        self.voyage = LazyWidget(lambda: VoyageSection(editor, maps()))
        self.fight = LazyWidget(lambda: FightSection(editor))
        self.ledger = LazyWidget(lambda: LedgerSection(editor))
        self.journal = LazyWidget(lambda: JournalSection(editor, recap))
        parts: tuple[QWidget, ...] = (
            self.overview,
            self.port,
            self.voyage,
            self.fight,
            self.ledger,
            self.journal,
        )
        for section, part in zip(SECTIONS, parts, strict=True):
            self.tabs.addTab(section)
            self.stack.addWidget(part)
        self.news = NewsBar(editor)  # at the foot, so that no button moves when it appears
        self.waiting = WaitingEncounterBar(editor.session)
        self.setLayout(column(self.header, (self.stack, 1), self.waiting, self.news, margin=6))
        self._left_on: dict[AnyDocument, int] = {}
        self.tabs.currentChanged.connect(self._show)
        editor.session.campaign_tab_wanted.connect(self.turn_to)
        editor.changed.connect(self._follow)
        self._follow()

    @property
    def section(self) -> CampaignTab:
        return SECTIONS[self.tabs.currentIndex()]

    def _follow(self) -> None:
        """Reopen the tab last used for this campaign, and mark the Fight tab during a fight."""
        self.tabs.setCurrentIndex(self._left_on.get(self.editor.document, 0))
        title = "Fight" if open_fight(self.editor.campaign) is None else "Fight (on)"
        self.tabs.setTabText(SECTIONS.index(CampaignTab.FIGHT), title)

    def _show(self, index: int) -> None:
        self._left_on[self.editor.document] = index
        self.stack.setCurrentIndex(index)
        if self.section == CampaignTab.PORT and self.editor.campaign.seed is not None:
            self.news.hide()  # the port says what the arrival meant
        is_between = self.section in (CampaignTab.OVERVIEW, CampaignTab.PORT)
        if is_between and self.editor.view.voyage_id is not None:
            self.editor.view.voyage_id = None  # the next look at Voyage is at the one to fly
            self.editor.session.catch_up()

    def turn_to(self, section: CampaignTab) -> None:
        self.editor.changed.emit()
        self.tabs.setCurrentIndex(SECTIONS.index(section))
        self.go_to(FocusArea.MAIN)

    def _play(self) -> None:
        self.voyage.content.page.content.start_play()

    def _play_from_port(self) -> None:
        self.editor.open_voyage()
        self._play()

    @property
    def hides_secrets(self) -> bool:
        return self.editor.session.faces_players

    @property
    def shows_its_voyage(self) -> bool:
        return self.section == CampaignTab.VOYAGE and self.voyage.content.shows_a_voyage

    def area(self, area: FocusArea) -> QWidget | None:
        if area == FocusArea.SEARCH and self.section != CampaignTab.PORT:
            return None
        match self.section:
            case CampaignTab.OVERVIEW:
                overview = self.overview
                areas = {
                    FocusArea.DETAILS: overview.side,
                    FocusArea.LEGS: overview.situation.timeline,
                }
                return areas.get(area, overview.fleet.cards)
            case CampaignTab.PORT:
                return self.port.content.area(area)
            case CampaignTab.VOYAGE:
                voyage = self.voyage.content
                return voyage.page.content.area(area) if voyage.shows_a_voyage else voyage.first
            case CampaignTab.FIGHT:
                fight = self.fight.content
                return fight.start if fight.editor.number is None else fight.page.area(area)
            case CampaignTab.LEDGER:
                return self.ledger.content.table
            case CampaignTab.JOURNAL:
                return self.journal.content.table
