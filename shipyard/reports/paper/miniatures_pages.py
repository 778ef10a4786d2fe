"""This module prints a deck at one inch to the yard, on tiles that are cut out and joined."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.plan import DeckPlan
from shipyard.drawing.decks.deck_painter import DeckStyle, paint_deck
from shipyard.drawing.style import CENTRE, PAPER, draw_text, faded
from shipyard.errors import RefusedError
from shipyard.pausable_work import Work
from shipyard.reports.deck_key import key_of
from shipyard.reports.deck_sheets import DeckSheet
from shipyard.reports.deck_tiles import LONG_SIDE, SHORT_SIDE, Tile, Tiling, tiling_of
from shipyard.reports.paper import deck_key_columns as key_columns
from shipyard.reports.paper.book_binding import DPI, Chapter, PrintedBook, numbered, text_size
from shipyard.reports.paper.deck_legend_strips import legend_strip
from shipyard.reports.paper.page_layout import PageStrip, drawn, gap, height_of
from shipyard.reports.paper.typesetting import (
    ACCENT,
    FINE,
    GREY,
    INK,
    KEY,
    SANS,
    SMALL,
    TextStyle,
    font_of,
    lines,
    title,
)
from shipyard.reports.report_model import Paper
from shipyard.units import counted

MOST_TILES = 300  # in one export
SEEN_AT = 48  # pixels a yard, since a table is seen from twice as far as a page
HEADER = 40  # pixels along a tile's long side, for its label
MARK_GAP, MARK_LENGTH = 2, 6
PAST_THE_TEXT = 4  # pixels that the marks may take of the space above the footer
RULER_INCHES = 5
KEY_COLUMNS = 4
TILE_LABEL = TextStyle(20, SANS, bold=True, color=ACCENT)
MAP_LABEL = TextStyle(9, SANS, bold=True)
NEIGHBOURS = (("above", 0, -1), ("left", -1, 0), ("right", 1, 0), ("below", 0, 1))
HOW_TO = (
    "Print at actual size, or 100%, and not to fit the page. Cut each tile along its border, and "
    "lay the tiles edge to edge as this map shows. The small marks are an inch apart, and line up "
    "from one tile to the next. A tile that would hold none of the hull is not printed."
)


def _box_of(tiling: Tiling, tile: Tile) -> QRectF:
    """Return a tile's part of the deck, in yards."""
    return QRectF(*tiling.corner_of(tile), tiling.width, tiling.height)


def _paint_part(
    painter: QPainter, sheet: DeckSheet, shown: QRectF, scale: float, seen_at: float
) -> None:
    """Paint a part of a deck from the origin, at so many pixels to the yard."""
    painter.save()
    painter.scale(scale, scale)
    painter.translate(-shown.topLeft())
    painter.setClipRect(shown)
    style = DeckStyle(grid=sheet.grid, has_labels=sheet.has_labels)
    paint_deck(painter, sheet.deck, style, seen_at)
    painter.restore()


def _paint_marks(painter: QPainter, tiling: Tiling) -> None:
    """Paint a tile's border, with a mark outside it at every inch."""
    width, height = tiling.width * DPI, tiling.height * DPI
    near, far = MARK_GAP, MARK_GAP + MARK_LENGTH
    marks = []
    for x in range(0, width + 1, DPI):
        marks += [QLineF(x, -near, x, -far), QLineF(x, height + near, x, height + far)]
    for y in range(0, height + 1, DPI):
        marks += [QLineF(-near, y, -far, y), QLineF(width + near, y, width + far, y)]
    painter.setPen(QPen(QColor(INK), 0.6))
    painter.drawLines(marks)
    painter.setPen(QPen(QColor(GREY), 0.4))
    painter.drawRect(QRectF(0, 0, width, height))


def _paint_header(painter: QPainter, sheet: DeckSheet, tiling: Tiling, tile: Tile) -> None:
    joins = [
        f"{other.label} {side}"
        for side, across, down in NEIGHBOURS
        if (other := Tile(tile.column + across, tile.row + down)) in tiling.tiles
    ]
    about = f"{sheet.deck.name}. One inch is a yard."
    if joins:
        about += f" Joins {', '.join(joins)}."
    height = HEADER - 2 * MARK_LENGTH
    painter.setFont(font_of(TILE_LABEL))
    draw_text(painter, QRectF(0, 0, 60, height), tile.label, ACCENT)
    painter.setFont(font_of(FINE))
    draw_text(painter, QRectF(60, 0, LONG_SIDE * DPI - 60, height), about, GREY)


def _tile_page(sheet: DeckSheet, tiling: Tiling, tile: Tile, size: QSizeF) -> list[PageStrip]:
    height = tiling.height * DPI + MARK_GAP + MARK_LENGTH
    if tiling.width == LONG_SIDE:
        height += HEADER
    # A tile cannot shrink, so it rises into the top margin to stay clear of the footer.
    rise = max(0, height - size.height() - PAST_THE_TEXT)

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.translate(box.left(), box.top() - rise)
        painter.save()
        if tiling.width == SHORT_SIDE:  # an upright tile leaves room only at its side
            painter.translate(SHORT_SIDE * DPI + HEADER, 0)
            painter.rotate(90)
        _paint_header(painter, sheet, tiling, tile)
        painter.restore()
        if tiling.width == LONG_SIDE:
            painter.translate(0, HEADER)
        _paint_part(painter, sheet, _box_of(tiling, tile), DPI, SEEN_AT)
        _paint_marks(painter, tiling)

    return [drawn(tiling.width * DPI, min(height, size.height()), paint)]


def _tile_map(sheet: DeckSheet, tiling: Tiling, room: QSizeF) -> PageStrip:
    whole = QRectF()
    for tile in tiling.tiles:
        whole = whole.united(_box_of(tiling, tile))
    scale = min(room.width() / whole.width(), room.height() / whole.height(), DPI / 3)

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.translate(box.center().x() - whole.width() * scale / 2, box.top())
        _paint_part(
            painter, sheet._replace(grid=DeckGrid.NONE, has_labels=False), whole, scale, scale
        )
        painter.setFont(font_of(MAP_LABEL))
        for tile in tiling.tiles:
            yards = _box_of(tiling, tile).translated(-whole.topLeft())
            cell = QRectF(yards.topLeft() * scale, yards.size() * scale)
            painter.setPen(QPen(QColor(ACCENT), 0.8))
            painter.drawRect(cell)
            tag = QRectF(cell.topLeft(), QSizeF(min(26, cell.width()), 13))
            painter.fillRect(tag, faded(ACCENT, 0.9))
            draw_text(painter, tag, tile.label, PAPER.base, CENTRE)

    return drawn(room.width(), whole.height() * scale, paint)


def _paint_ruler(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(INK), 0.8))
    painter.drawLine(box.bottomLeft(), box.bottomRight())
    for inch in range(RULER_INCHES + 1):
        x = box.left() + inch * DPI
        painter.drawLine(QPointF(x, box.top()), QPointF(x, box.bottom()))


def _key(sheet: DeckSheet, plan: DeckPlan, size: QSizeF) -> Work[list[PageStrip]]:
    """Set a deck's key under the map of its tiles, unless it would crowd the map out."""
    width = key_columns.column_width(size.width(), KEY_COLUMNS)
    strips = yield from key_columns.key_strips(key_of([sheet.deck], plan.is_for_players), width)
    if not strips or height_of(strips) > KEY_COLUMNS * size.height() / 4:
        return []
    return [gap(12), key_columns.side_by_side(key_columns.balanced(strips, KEY_COLUMNS), width)]


def _first_page(
    sheet: DeckSheet, tiling: Tiling, plan: DeckPlan, size: QSizeF
) -> Work[list[PageStrip]]:
    width = size.width()
    tiles = f"{counted(len(tiling.tiles), 'tile')} of {tiling.width} by {tiling.height} inches"
    about = f"{sheet.title}, at one inch to the yard, on {tiles}."
    head = [*title(" ".join(sheet.ship_name.split()), about, width), gap(12)]
    key = yield from _key(sheet, plan, size)
    foot = [
        *key,
        gap(12),
        legend_strip([sheet.deck], width),
        gap(6),
        *lines(HOW_TO, width, SMALL),
        gap(10),
        drawn(RULER_INCHES * DPI, 8, _paint_ruler),
        gap(3),
        *lines(f"This line should measure {RULER_INCHES} inches, or 127 mm.", width, FINE),
        gap(6),
        *lines(plan.remark, width, KEY),
    ]
    room = QSizeF(width, size.height() - height_of(head) - height_of(foot))
    return [*head, _tile_map(sheet, tiling, room), *foot]


def _in_full(plan: DeckPlan, sheets: Sequence[DeckSheet]) -> list[DeckSheet]:
    """Return the sheets whose doors are a yard wide, or raise RefusedError if there are none."""
    if kept := [sheet for sheet in sheets if sheet.deck.unit == 1]:
        return kept
    numbers = [str(number) for number, deck in enumerate(plan.decks, 1) if deck.unit == 1]
    advice = f"; choose deck {' or '.join(numbers)}, which is drawn in full" if numbers else ""
    raise RefusedError(f"A plan of blocks is too large and too bare for miniatures{advice}.")


def miniatures_book(plan: DeckPlan, sheets: Sequence[DeckSheet], paper: Paper) -> Work[PrintedBook]:
    """Lay out each deck as a map of its tiles, and then a page for each tile."""
    kept = _in_full(plan, sheets)
    tilings = []
    for sheet in kept:
        tilings.append(tiling_of(sheet.deck.hull))
        yield
    count = sum(len(tiling.tiles) for tiling in tilings)
    if count > MOST_TILES:
        advice = "choose one deck" if len(kept) > 1 else "use the page of all the decks"
        raise RefusedError(
            f"At one inch to the yard that is {count:,} tiles, and the limit is {MOST_TILES}; "
            f"{advice}."
        )
    chapters = []
    for sheet, tiling in zip(kept, tilings, strict=True):
        is_turned = tiling.width == LONG_SIDE
        size = text_size(paper, is_turned)
        pages = [(yield from _first_page(sheet, tiling, plan, size))]
        pages += [_tile_page(sheet, tiling, tile, size) for tile in tiling.tiles]
        name = f"{plan.name}, deck {sheet.number}"
        chapters.append(Chapter(name, pages, turned=range(len(pages)) if is_turned else ()))
        yield
    maps = "a map" if len(kept) == 1 else f"{len(kept)} maps"
    notice = f"{count + len(kept):,} pages: {counted(count, 'tile')}, and {maps} of how they join."
    if len(kept) < len(sheets):
        notice += " The plan of blocks is left out."
    return numbered(plan.name, chapters, paper)._replace(notice=notice)
