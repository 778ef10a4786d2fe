"""These functions write the export formats of deck plans.

Each draws the plan that its options hold, since the players' copy of a ship cannot give one.
"""

from typing import TYPE_CHECKING

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.plan import DeckPlan
from shipyard.pausable_work import Work
from shipyard.reports.deck_files import DeckFileKind, DeckFiles
from shipyard.reports.deck_sheets import (
    DeckSheet,
    check_has_decks,
    fewer_pixels_notice,
    numbers_asked_for,
)
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.ships.design import Design

if TYPE_CHECKING:
    from shipyard.reports.paper.book_binding import Chapter, PrintedBook


def plans_chapter(plan: DeckPlan, options: ExportOptions) -> Work["Chapter"]:
    """Lay out the page of all a ship's decks, with its key."""
    from shipyard.reports.paper.deck_plans_page import deck_plan_pages

    return deck_plan_pages(plan, options.paper, options.grid or DeckGrid.SQUARES)


def all_decks(ship: Design, options: ExportOptions) -> Work["PrintedBook"]:
    from shipyard.drawing.style import ready_to_paint
    from shipyard.reports.paper.book_binding import numbered

    plan = options.plans[0]
    check_has_decks(plan)
    ready_to_paint()
    chapter = yield from plans_chapter(plan, options)
    return numbered(plan.name, [chapter], options.paper)


def _sheets(options: ExportOptions, is_bare: bool = False) -> list[DeckSheet]:
    """Return the decks asked for. Bare ones have no grid or labels unless those are asked for."""
    plan = options.plans[0]
    grid = options.grid or (DeckGrid.NONE if is_bare else DeckGrid.SQUARES)
    has_labels = not is_bare if options.labels is None else options.labels
    return [
        DeckSheet(plan.name, plan.decks[number - 1], number, grid, has_labels)
        for number in numbers_asked_for(plan, options.deck, options.all_decks)
    ]


def miniatures(ship: Design, options: ExportOptions) -> Work["PrintedBook"]:
    from shipyard.drawing.style import ready_to_paint
    from shipyard.reports.paper.miniatures_pages import miniatures_book

    sheets = _sheets(options)
    ready_to_paint()
    return miniatures_book(options.plans[0], sheets, options.paper)


def _files(kind: DeckFileKind, options: ExportOptions) -> Work[DeckFiles]:
    yield
    sheets = _sheets(options, is_bare=kind == DeckFileKind.TABLETOP)
    notice = "" if kind == DeckFileKind.DRAWING else fewer_pixels_notice(sheets)
    return DeckFiles(sheets, kind, options.all_decks, notice)


def tabletop(ship: Design, options: ExportOptions) -> Work[DeckFiles]:
    return _files(DeckFileKind.TABLETOP, options)


def picture(ship: Design, options: ExportOptions) -> Work[DeckFiles]:
    return _files(DeckFileKind.PICTURE, options)


def drawing(ship: Design, options: ExportOptions) -> Work[DeckFiles]:
    return _files(DeckFileKind.DRAWING, options)
