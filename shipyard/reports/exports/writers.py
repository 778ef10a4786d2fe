"""These functions produce the contents of each export format, such as PDF pages, text or CSV.

Each is a generator, so that the window can stay responsive between its steps. Those that paint
import Qt only when they are called.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from shipyard.maps.map_model import Chart
from shipyard.pausable_work import Work
from shipyard.reports.card_model import CARD_TITLE
from shipyard.reports.csv_output import fleet_csv, ledger_csv, legs_csv
from shipyard.reports.exports.accepted_documents import MappedVoyage, Reportable
from shipyard.reports.exports.deck_writers import plans_chapter
from shipyard.reports.exports.exportable_documents import (
    ExportedCampaign,
    ExportedVoyage,
    ExportOptions,
    kind_of,
    name_of,
)
from shipyard.reports.gcs_sheet import as_gcs
from shipyard.reports.house_rules_handout import handout
from shipyard.reports.html_output import as_html
from shipyard.reports.journal import journal_report
from shipyard.reports.paste_report_and_text import ship_text
from shipyard.reports.question_card import card_report, question_card
from shipyard.reports.recap import recap_report
from shipyard.reports.report_model import Heading, Report
from shipyard.reports.stat_block import stat_block
from shipyard.reports.text_output import as_forum_code, as_markdown, as_text
from shipyard.reports.voyage_brief import brief
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.travel.voyage_odds import Forecast, forecasting

if TYPE_CHECKING:
    from PySide6.QtCore import QSizeF

    from shipyard.reports.paper.book_binding import Chapter, PrintedBook
    from shipyard.reports.paper.page_layout import PageStrip

Writing = Work[bytes]


def _odds(voyage: ExportedVoyage, options: ExportOptions) -> Work[Forecast | None]:
    if options.players:
        return None
    return (yield from forecasting(voyage.plan.prepared))


def _report(item: Reportable, options: ExportOptions) -> Work[Report]:
    match item:
        case Design():
            return stat_block(item, options.scale, with_remarks=False)
        case ExportedVoyage():
            odds = yield from _odds(item, options)
            report = brief(item.plan, odds)
            return report._replace(blocks=[*report.blocks, *item.for_gm])
        case ExportedCampaign():
            return recap_report(item.recap) if options.recap else journal_report(item.journal)
        case Setting():
            return handout(item)


def _cards(item: Reportable, options: ExportOptions) -> Work[list[Report]]:
    """Return the card of what players ask, alone in a list, if this item is to have one."""
    if not (options.card and isinstance(item, Design)):
        return []
    return [(yield from card_report(item, options.game, options.scale))]


# Pages


def book(items: Sequence[Reportable], options: ExportOptions) -> Work["PrintedBook"]:
    """Lay out ships, voyages and other documents as a book of pages to print, preview or save."""
    from shipyard.drawing.style import ready_to_paint
    from shipyard.reports.paper.book_binding import binding, text_size

    ready_to_paint()
    size = text_size(options.paper)
    yield
    chapters = []
    plans = iter(options.plans)
    for item in items:
        chapter = yield from _chapter(item, options, size)
        if options.with_decks and isinstance(item, Design) and (plan := next(plans)).decks:
            chapter = chapter.followed_by((yield from plans_chapter(plan, options)))
        chapters.append(chapter)
        yield
    ships = [item for item in items if isinstance(item, Design)]
    if len(items) == 1:
        return (yield from binding(chapters[0].title, chapters, options.paper))
    if not ships:
        return (yield from binding("Voyages", chapters, options.paper))
    if options.play_sheet or options.copies:
        return (yield from binding("Sheets", chapters, options.paper))
    return (yield from binding("Fleet book", chapters, options.paper, on_cover=ships))


def book_of_one(item: Reportable, options: ExportOptions) -> Work["PrintedBook"]:
    return book([item], options)


def map_book(chart: Chart, options: ExportOptions) -> Work["PrintedBook"]:
    from shipyard.drawing.style import ready_to_paint
    from shipyard.reports.paper.book_binding import Chapter, binding, text_size
    from shipyard.reports.paper.map_pages import map_pages

    ready_to_paint()
    chapter = Chapter(chart.name, map_pages(chart, text_size(options.paper)))
    return binding(chart.name, [chapter], options.paper)


def _chapter(item: Reportable, options: ExportOptions, size: "QSizeF") -> Work["Chapter"]:
    from shipyard.reports.paper.book_binding import Chapter

    about = kind_of(item).capitalize()
    if isinstance(item, Design):
        about = f"TL{item.tl}, SM+{item.sm}"
        if item.tags:
            about += f": {', '.join(item.tags)}"
        pages = yield from _ship_pages(item, options, size)
    elif isinstance(item, ExportedVoyage):
        from shipyard.reports.paper.voyage_brief_page import brief_pages

        odds = yield from _odds(item, options)
        pages = brief_pages(item.plan, odds, item.chart, size, item.for_gm)
    elif isinstance(item, ExportedCampaign) and options.recap:
        from shipyard.reports.paper.recap_page import recap_pages

        about = "Recap"
        pages = recap_pages(item.recap, size)
    else:
        from shipyard.reports.paper.report_page import report_pages

        report = yield from _report(item, options)
        pages = yield from report_pages(report, size)
    return Chapter(name_of(item), pages, about)


def _ship_pages(
    design: Design, options: ExportOptions, size: "QSizeF"
) -> Work[list[list["PageStrip"]]]:
    from shipyard.reports.paper.card_page import card_pages
    from shipyard.reports.paper.fight_sheet import fight_pages
    from shipyard.reports.paper.ship_play_sheet import play_pages
    from shipyard.reports.paper.stat_block_page import stat_pages

    yield  # the first ship has had to load these
    if options.copies:
        return fight_pages(design, options.copies, options.scale, size)
    if options.play_sheet:
        return play_pages(design, options.scale, size)
    pages = yield from stat_pages(design, options.scale, size)
    if options.card:
        card = yield from question_card(design, options.game, options.scale)
        pages += card_pages(design.name, card, size)
    return pages


# Pictures


def ship_drawing(ship: Design, options: ExportOptions) -> Writing:
    from shipyard.reports.ship_image_export import portrait_svg

    yield
    return portrait_svg(ship, options.scale)


def ship_token(ship: Design, options: ExportOptions) -> Writing:
    from shipyard.reports.ship_image_export import portrait_token

    yield
    return portrait_token(ship)


def plain_map(chart: Chart, options: ExportOptions) -> Writing:
    from shipyard.reports.paper.route_map import map_picture

    yield
    return map_picture(chart, None)


def route_map(voyage: MappedVoyage, options: ExportOptions) -> Writing:
    from shipyard.reports.paper.route_map import map_picture

    yield
    return map_picture(voyage.chart, voyage.plan)


# Words


def _joined(texts: Sequence[str]) -> bytes:
    return "\n\n".join(texts).encode("utf-8", "replace")


def _pastable(
    items: Sequence[Reportable],
    options: ExportOptions,
    render: Callable[[Report], str],
    markdown: bool,
) -> Writing:
    """Write documents as text from which each ship can be pasted back into Shipyard."""
    texts = []
    for item in items:
        if isinstance(item, Design):
            texts.append(ship_text(item, options.scale, markdown))
            texts += map(render, (yield from _cards(item, options)))
        else:
            texts.append(render((yield from _report(item, options))))
        yield
    return _joined(texts)


def plain_text(items: Sequence[Reportable], options: ExportOptions) -> Writing:
    return _pastable(items, options, as_text, markdown=False)


def markdown_text(items: Sequence[Reportable], options: ExportOptions) -> Writing:
    return _pastable(items, options, as_markdown, markdown=True)


def forum_code(items: Sequence[Reportable], options: ExportOptions) -> Writing:
    texts = []
    for item in items:
        texts.append(as_forum_code((yield from _report(item, options))))
        texts += map(as_forum_code, (yield from _cards(item, options)))
        yield
    return _joined(texts)


def web_page(items: Sequence[Reportable], options: ExportOptions) -> Writing:
    reports = []
    for item in items:
        report = yield from _report(item, options)
        for card in (yield from _cards(item, options)):
            report = report._replace(blocks=[*report.blocks, Heading(CARD_TITLE), *card.blocks])
        reports.append(report)
        yield
    return as_html(reports).encode("utf-8", "replace")


# Data


def _for_excel(csv: str) -> bytes:
    return csv.encode("utf-8-sig", "replace")  # the mark tells Excel the encoding


def ship_rows(ships: Sequence[Design], options: ExportOptions) -> Writing:
    return _for_excel((yield from fleet_csv(ships)))


def leg_rows(voyages: Sequence[ExportedVoyage], options: ExportOptions) -> Writing:
    yield
    return _for_excel(legs_csv([voyage.plan for voyage in voyages]))


def ledger_rows(campaign: ExportedCampaign, options: ExportOptions) -> Writing:
    yield
    return _for_excel(ledger_csv(campaign.journal))


def gcs_sheet(ship: Design, options: ExportOptions) -> Writing:
    yield
    return as_gcs(ship, options.scale).encode()
