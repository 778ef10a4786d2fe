"""This module defines the documents that can be exported, and the options for an export."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from shipyard.campaign.journal_text import Journal, Recap, journal_of
from shipyard.campaign.listed_port import ListedPort
from shipyard.campaign.port_visit import PortVisit, port_ahead, present_port
from shipyard.campaign.problems import all_missing
from shipyard.campaign.state import CampaignState
from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DeckPlan
from shipyard.errors import InputError, RefusedError
from shipyard.files.maps import open_map, open_voyage_map
from shipyard.files.read_settings import open_setting
from shipyard.files.read_ships import open_ship
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import Work
from shipyard.players.campaigns import mask_of, players_journal, players_recap
from shipyard.players.deck_plans import players_deck_plan
from shipyard.players.maps import players_map
from shipyard.players.ships import players_ship
from shipyard.players.voyages import players_copy
from shipyard.reports.exports.exported_ship import ExportedShip
from shipyard.reports.port_lookup import listing
from shipyard.reports.recap import recap_of
from shipyard.reports.report_model import Block, Paper
from shipyard.reports.voyage_json import open_plan
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.ships.system_descriptions import DECADE, DisplayUnits
from shipyard.stored_document import FileType
from shipyard.travel.game_presets import USUAL_GAME, Game
from shipyard.travel.plan import Plan
from shipyard.workspace.campaign_open_save import state_in

MOST_COPIES = 100
TRAVELLER_SECTOR = ".sec"


class ExportOptions(NamedTuple):
    """The options are what the GM chooses for an export, besides its format."""

    scale: DisplayUnits = DECADE
    paper: Paper = Paper.A4
    players: bool = False
    play_sheet: bool = False
    copies: int | None = None  # of each ship, on a fight sheet
    recap: bool = False  # of a campaign's last evening, in place of its journal
    port: bool = False  # a campaign's port sheet, likewise
    at: str | None = None  # the place of that port, when a campaign is opened from its file
    card: bool = False  # of what players ask, after each stat block
    game: Game = USUAL_GAME  # whose travel rules the card follows
    with_decks: bool = False  # the deck plans follow each stat block
    deck: int | None = None  # the one deck to export, counted from 1
    all_decks: bool = False
    miniatures: bool = False  # a PDF of all the decks has each at one inch to the yard
    grid: DeckGrid | None = None  # on a deck, if not what is usual for the format
    labels: bool | None = None  # the same for the rooms' names and numbers
    plans: Sequence[DeckPlan] = ()  # of each ship in turn, which `ExportFormat.export` fills in


class ExportedVoyage(NamedTuple):
    """This holds a voyage for export: its planned legs, and its map if it has one."""

    plan: Plan
    chart: Chart | None = None
    for_gm: Sequence[Block] = ()  # from its campaign; the players' version has none


class ExportedCampaign(NamedTuple):
    """This holds a campaign for export: its journal, and a recap of its latest game session.

    The players' version has no `state`, so nothing in it leads back to the GM's secrets.
    """

    journal: Journal
    recap: Recap
    state: CampaignState | None = None
    visit: PortVisit | None = None  # to the port that its port sheet is of
    port: ListedPort | None = None  # which `with_port` works out from that

    @classmethod
    def of(cls, state: CampaignState, vessel: int | None = None) -> "ExportedCampaign":
        """Hold a campaign for export, with the port that a vessel is at or is bound for."""
        visit = None
        if vessel is not None and state.campaign.seed is not None:
            visit = present_port(state, vessel) or port_ahead(state, vessel)
        return cls.at(state, visit)

    @classmethod
    def at(cls, state: CampaignState, visit: PortVisit | None) -> "ExportedCampaign":
        return cls(journal_of(state), recap_of(state), state, visit)

    def with_port(self, for_players: bool) -> Work["ExportedCampaign"]:
        """Return the GM's version or the players' with its port listed, or raise RefusedError."""
        if not (self.state and self.visit):
            raise RefusedError("a port sheet is of a campaign whose vessel is at a port")
        port = yield from listing(self.state, self.visit, for_players)
        return (self.for_players() if for_players else self)._replace(port=port)

    def for_players(self) -> "ExportedCampaign":
        """Return a copy of this campaign's journal and session recap without the GM's secrets.

        Raise RefusedError if a missing map leaves it unclear what is secret.
        """
        if self.state is None:
            return self
        mask = mask_of(self.state)
        return ExportedCampaign(
            players_journal(self.journal, mask), players_recap(self.recap, mask)
        )


Writable = Design | ExportedVoyage | Chart | ExportedCampaign | Setting  # what a writer is given
Exportable = Writable | ExportedShip


def gms_version(item: Exportable) -> Writable:
    return item.design if isinstance(item, ExportedShip) else item


def is_a_ship(item: Exportable) -> bool:
    return isinstance(item, Design | ExportedShip)


def name_of(item: Exportable) -> str:
    if isinstance(item, ExportedCampaign):
        return item.journal.name
    if isinstance(item, ExportedVoyage):
        return item.plan.voyage.name
    return item.name


def kind_of(item: Exportable) -> FileType:
    if isinstance(item, ExportedCampaign):
        return FileType.CAMPAIGN
    if isinstance(item, ExportedVoyage):
        return FileType.VOYAGE
    if isinstance(item, ExportedShip):
        return FileType.SHIP
    return item.file_type


def _players_version(item: Exportable, options: ExportOptions) -> Writable:
    match item:
        case ExportedShip():
            return item.players_design(keeps_trips=options.card)
        case Design():
            return players_ship(item, keeps_trips=options.card)
        case ExportedVoyage():
            plan, chart = players_copy(item.plan, item.chart)
            return ExportedVoyage(plan, chart)
        case Chart():
            return players_map(item)
        case ExportedCampaign():
            return item.for_players()
        case Setting():
            return item


def players_versions(items: Sequence[Exportable], options: ExportOptions) -> Work[list[Writable]]:
    """Return a copy of each document without the GM's secrets."""
    versions = []
    for item in items:
        versions.append(_players_version(item, options))
        yield
    return versions


def name_for_reader(item: Exportable, options: ExportOptions) -> str:
    """Return a document's name as its export has it, which for the players keeps any secret."""
    if not options.players:
        return name_of(item)
    if isinstance(item, ExportedShip):
        return item.players_name()
    return name_of(_players_version(item, options))


def deck_plans_of(items: Sequence[Exportable], for_players: bool) -> Work[list[DeckPlan]]:
    """Return the deck plans of each ship among the GM's own documents."""
    plans = []
    for item in items:
        if isinstance(item, ExportedShip):
            plans.append(item.deck_plan(for_players))
        elif isinstance(item, Design):
            plans.append(players_deck_plan(item) if for_players else deck_plan(item))
        yield
    return plans


def open_exportable(path: Path) -> Exportable:
    """Open a file as a document to export. Raise InputError if it cannot be exported."""
    if path.suffix.lower() == TRAVELLER_SECTOR:
        return open_map(path)[0]
    match FileType.of(path):
        case FileType.SHIP:
            return open_ship(path)
        case FileType.VOYAGE:
            plan, _ = open_plan(path)
            return ExportedVoyage(plan, open_voyage_map(plan.voyage, path))
        case FileType.MAP:
            return open_map(path)[0]
        case FileType.SETTING:
            return open_setting(path)
        case FileType.CAMPAIGN:
            state, notices = state_in(path)
            if all_missing(state):
                raise InputError(f"{path}: {' '.join(notices)}")
            return ExportedCampaign.of(state)
        case FileType.FIGHT:
            raise InputError(f"{path}: a fight is not exported; its voyage's log tells it")
