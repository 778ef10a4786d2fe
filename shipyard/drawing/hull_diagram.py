"""This module paints the diagram of a hull, nose to tail, with a card for each slot."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from shipyard.drawing.style import (
    CATEGORIES,
    CENTRE,
    RIGHT,
    Colors,
    draw_icon,
    draw_text,
    faded,
    mixed,
    resized,
)
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, Category, Harm, Location, Severity, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import CORE, Address
from shipyard.ships.statistics import Stats
from shipyard.ships.system_descriptions import DisplayUnits, headline, in_sentence, room_name
from shipyard.ships.weapons import armaments

ROWS = CORE  # six slots, and then the core
TALLEST_ROW, WIDEST_HULL = 7, 120  # in lines of text
HARM_ALARMS = {Harm.DISABLED: Severity.WARNING, Harm.DESTROYED: Severity.ERROR}


class SlotCard(NamedTuple):
    """A card holds everything that the hull diagram shows for one slot."""

    mark: str
    name: str = ""
    figure: str = ""
    category: Category = Category.UTILITY
    idle: str = ""  # shown in place of the figure, while it does not run
    alarm: Severity | None = None
    pinned: bool = False
    contents: tuple[str, ...] = ()  # under the name, where there is room
    differs: bool = False  # from the ship's class


def _contents(part: InstalledSystem, fuel: str, scale: DisplayUnits) -> Iterator[str]:
    for armament in armaments(part):
        yield f"{armament.weapon.count}× {armament.name}"
    if len(part.rooms) > 1:
        for room, count in part.rooms:
            amount = scale.tons(room.cargo_tons * count) if room.cargo_tons else f"{count:,}"
            yield f"{amount} {room_name(room, count)}"
    for craft in part.slot.craft:
        yield f"{craft.count:,}× {craft.ship.name}"
    if fuel in part.frame.catalog.fuel:
        yield in_sentence(part.frame.catalog.fuel[fuel].name)
    yield from (in_sentence(option.name) for option in part.options)


def _fuel_in(stats: Stats, part: InstalledSystem) -> str:
    """Return the id of the fuel that a tank holds, or "" for any other system."""
    if part.fuel_tons:
        for tank, fuel in stats.tanks:
            if tank is part:
                return fuel
    return ""


def _why_idle(part: InstalledSystem) -> str:
    """Return a short reason why a ship system is not running, or "" if it is running.

    The reason is its state of damage, "no power" or "off".
    """
    if part.running:
        return ""
    if part.harm:
        return part.harm
    return "no power" if part.unpowered else "off"


def card_of(stats: Stats, address: Address, scale: DisplayUnits) -> SlotCard:
    part = stats.installed.get(address)
    if part is None:
        return SlotCard(address.mark)
    card = _card(part, _fuel_in(stats, part), scale)
    if part.system.location == Location.STAGE and stats.upper:
        return card._replace(name=stats.upper.design.name, figure="stage")
    return card


@lru_cache(maxsize=256)  # an edit leaves most parts as they were
def _card(part: InstalledSystem, fuel: str, scale: DisplayUnits) -> SlotCard:
    name = part.system.name
    figure = headline(part, scale)
    if part.size == SystemSize.LARGER:
        name = part.name
        if not part.counts:
            figure = "continued"
    contents = tuple(_contents(part, fuel, scale))
    if own_name := " ".join(part.slot.name.split()):
        contents = (name, *contents)
        name = own_name
    mark = part.address.mark
    if part.high_energy:
        mark += "!"
    return SlotCard(
        mark,
        name,
        figure,
        part.system.category,
        idle=_why_idle(part),
        alarm=HARM_ALARMS[part.harm] if part.harm else None,
        contents=contents,
    )


class HullLayout:
    """A hull layout places the sections and slots of the hull diagram within a box."""

    def __init__(self, box: QRectF, line: float, design: Design | None = None) -> None:
        """Work out the size and position of a ship's hull diagram, to fit a box of pixels.

        `line` is the height of a line of text, on which all the diagram's sizes are based.
        """
        self.line = line
        self.gap = line * 0.22
        self.design = design
        self.row = min(line * TALLEST_ROW, (box.height() - line * 2.9) / ROWS)
        width = min(box.width(), line * WIDEST_HULL)
        self.nose = max(line * 2.2, width * 0.085)
        self.tail = max(line * 1.8, width * 0.055)
        height = self.row * ROWS + line
        top = box.center().y() - height / 2 + line * 0.6
        left = box.center().x() - width / 2 + self.nose + 3
        self.body = QRectF(left, top, width - self.nose - self.tail - 6, height)

    @property
    def text_size(self) -> float:
        """The hull diagram's text is scaled by this, from 1 to 1.25 as the diagram grows."""
        growth = min(self.row / (self.line * 3.2), self.body.width() / (self.line * 51))
        return max(1, min(1.25, growth))

    def section(self, name: str) -> QRectF:
        width = self.body.width() / 3
        return QRectF(
            self.body.left() + width * SECTIONS.index(name),
            self.body.top(),
            width,
            self.body.height(),
        )

    def slot(self, address: Address) -> QRectF:
        width = self.body.width() / 3
        inset = self.line * 0.4
        left = self.body.left() + width * SECTIONS.index(address.section) + inset
        top = self.body.top() + self.line / 2 + self.row * (address.number - 1) + self.gap / 2
        box = QRectF(left, top, width - 2 * inset, self.row - self.gap)
        if address.part is None:
            return box
        is_halved = self.design and self.design.slot(address.whole).halves
        width = (box.width() + 2) / (2 if is_halved else 3)
        return QRectF(box.left() + width * address.part, top, width - 2, box.height())


def _polygon(points: Iterable[tuple[float, float]]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def _hull_path(layout: HullLayout, streamlined: bool) -> QPainterPath:
    body = layout.body
    nose = layout.nose
    bevel = layout.line / 2
    middle = body.center().y()
    half = body.height() / 2
    path = QPainterPath(QPointF(body.right(), body.top() + bevel))
    path.lineTo(body.right() - bevel, body.top())
    path.lineTo(body.topLeft())
    if streamlined:
        tip = body.left() - nose
        shoulder = body.left() - nose * 0.45
        cheek = tip + nose * 0.2
        path.cubicTo(shoulder, body.top(), cheek, middle - half / 3, tip, middle)
        path.cubicTo(cheek, middle + half / 3, shoulder, body.bottom(), body.left(), body.bottom())
    else:
        for across, down in ((0.55, -0.62), (1, -0.16), (1, 0.16), (0.55, 0.62), (0, 1)):
            path.lineTo(body.left() - nose * across, middle + half * down)
    path.lineTo(body.right() - bevel, body.bottom())
    path.lineTo(body.right(), body.bottom() - bevel)
    path.closeSubpath()
    return path


def _paint_nozzles(
    painter: QPainter, layout: HullLayout, colors: Colors, edge: QPen, driven: bool
) -> None:
    body = layout.body
    half = body.height() / 2
    radius = half * 0.19
    mouth = body.right() + layout.tail * 0.42
    end = body.right() + layout.tail
    for offset in (-0.58, 0, 0.58):
        y = body.center().y() + half * offset
        if driven:
            glow = QLinearGradient(mouth, y, end, y)
            glow.setColorAt(0, faded(colors.accent, 0.85))
            glow.setColorAt(1, faded(colors.accent, 0.05))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(glow)
            flame = [(mouth, y - radius * 0.8), (end, y), (mouth, y + radius * 0.8)]
            painter.drawPolygon(_polygon(flame))
        corners = ((body.right(), -0.55), (mouth, -1), (mouth, 1), (body.right(), 0.55))
        painter.setPen(edge)
        painter.setBrush(QColor(colors.line))
        painter.drawPolygon(_polygon((x, y + radius * side) for x, side in corners))


def _paint_windscreen(painter: QPainter, layout: HullLayout, colors: Colors) -> None:
    body = layout.body
    middle = body.center().y()
    half = body.height() / 2
    corners = ((0.72, -0.07), (0.36, -0.2), (0.36, 0.2), (0.72, 0.07))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colors.accent, 0.55))
    painter.drawPolygon(
        _polygon((body.left() - layout.nose * x, middle + half * y) for x, y in corners)
    )


def paint_outline(
    painter: QPainter,
    layout: HullLayout,
    colors: Colors,
    titles: list[str],
    streamlined: bool,
    driven: bool,
) -> None:
    """Paint the ship's outline behind the slots' cards, with a title over each hull section."""
    edge = QPen(mixed(colors.line, colors.muted, 0.45), 1.5)
    _paint_nozzles(painter, layout, colors, edge, driven)
    painter.setPen(edge)
    painter.setBrush(mixed(colors.window, colors.accent, 0.07))
    painter.drawPath(_hull_path(layout, streamlined))
    for name in SECTIONS[1:]:
        painter.drawLine(layout.section(name).topLeft(), layout.section(name).bottomLeft())
    _paint_windscreen(painter, layout, colors)
    font = painter.font()
    painter.setFont(resized(font, 0.92, bold=True))
    for name, title in zip(SECTIONS, titles, strict=True):
        box = layout.section(name)
        above = QRectF(box.left(), box.top() - layout.line * 1.4, box.width(), layout.line * 1.3)
        draw_text(painter, above, title, colors.muted, CENTRE)
    painter.setFont(font)


def paint_card(
    painter: QPainter, box: QRectF, card: SlotCard, colors: Colors, small: bool = False
) -> None:
    """Paint the card that shows what one slot holds in a ship's hull diagram.

    `small` selects a compact card, for a ship system that takes a half or a third of a slot.
    """
    font = painter.font()
    line = painter.fontMetrics().height()
    is_round = card.mark.startswith("core") and not small
    _paint_background(painter, box, card, colors, box.height() / 2 if is_round else line * 0.3)
    painter.setFont(resized(font, 0.85))
    if small:
        _paint_small_face(painter, box, card, colors, line)
    else:
        room = put_back_box(box, line).width() if card.differs else 0
        _paint_face(painter, box.adjusted(0, 0, -room, 0), card, colors, line)
    if card.differs:
        _paint_put_back(painter, put_back_box(box, line, small), colors)
    painter.setFont(font)


def put_back_box(card: QRectF, line: float, small: bool = False) -> QRectF:
    """Return where a card that differs from the ship's class has the button that puts it back."""
    size = min(line * (0.75 if small else 1.05), card.height() - 2)
    if small:
        return QRectF(card.right() - size - 1, card.top() + 1, size, size)
    return QRectF(card.right() - size - line * 0.25, card.center().y() - size / 2, size, size)


def _paint_put_back(painter: QPainter, box: QRectF, colors: Colors) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors.accent))
    painter.drawEllipse(box)
    inset = box.width() * 0.17
    draw_icon(painter, "undo-2", colors.base, box.adjusted(inset, inset, -inset, -inset))


def _paint_background(
    painter: QPainter, box: QRectF, card: SlotCard, colors: Colors, radius: float
) -> None:
    if card.name:
        tint = colors.of_category(card.category)
        edge = mixed(colors.base, tint, 0.5)
        if card.alarm == Severity.ERROR:
            edge = QColor(colors.error)
        strength = 0.17 if colors.is_dark else 0.11
        if card.idle:
            strength = 0.03
        painter.setPen(QPen(edge, 1))
        painter.setBrush(mixed(colors.base, tint, strength))
    else:
        painter.setPen(QPen(faded(colors.muted, 0.6), 1, Qt.PenStyle.DashLine))
        painter.setBrush(faded(colors.base, 0.45))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def _paint_icon(
    painter: QPainter, row: QRectF, size: float, card: SlotCard, colors: Colors
) -> None:
    """Paint the icon for one slot in a ship's hull diagram.

    It is an error or warning sign if the slot has a problem, or else a pin if the GM has pinned the
    slot against the optimizer's changes, or else the icon of its ship system's category.
    """
    box = QRectF(row.left(), row.center().y() - size / 2, size, size)
    if card.alarm == Severity.ERROR:
        draw_icon(painter, "circle-x", colors.error, box)
    elif card.alarm:
        draw_icon(painter, "triangle-alert", colors.warning, box)
    else:
        icon = "pin" if card.pinned else CATEGORIES[card.category].icon
        draw_icon(painter, icon, colors.of_category(card.category), box)


def _paint_face(
    painter: QPainter, box: QRectF, card: SlotCard, colors: Colors, line: float
) -> None:
    """Paint a full-size slot in the hull diagram: its number, icon, name, rating and contents."""
    metrics = painter.fontMetrics()
    inner = box.adjusted(line * 0.3, 0, -line * 0.4, 0)
    mark_width = max(line * 0.85, metrics.horizontalAdvance(card.mark) + line * 0.2)
    mark_box = QRectF(inner.left(), inner.top(), mark_width, inner.height())
    draw_text(painter, mark_box, card.mark, colors.muted, CENTRE)
    if not card.name:
        return
    inner.setLeft(inner.left() + mark_width + line * 0.15)
    _paint_icon(painter, inner, line, card, colors)
    inner.setLeft(inner.left() + line + line * 0.3)
    figure = card.idle or card.figure
    heading = inner
    spare_lines = int(box.height() / line - 1.35)
    if card.contents and spare_lines > 0:
        lines = wrapped(card.contents, metrics, inner.width(), spare_lines)
        step = metrics.height()
        top = inner.center().y() - (line + step * len(lines)) / 2
        for index, text in enumerate(lines):
            place = QRectF(inner.left(), top + line + step * index, inner.width(), step)
            draw_text(painter, place, text, colors.muted)
        heading = QRectF(inner.left(), top, inner.width(), line)
        if lines[0].startswith(figure):
            figure = ""
    _paint_heading(painter, heading, card.name, figure, colors, is_idle=bool(card.idle))


def wrapped(items: Sequence[str], metrics: QFontMetrics, width: float, most: int) -> list[str]:
    """Wrap a list of items onto at most `most` lines, ending with a count of any left out."""

    def fits(texts: Sequence[str]) -> bool:
        return metrics.horizontalAdvance(", ".join(texts)) <= width

    lines = [[items[0]]]
    for index, item in enumerate(items[1:], 1):
        if fits([*lines[-1], item]):
            lines[-1].append(item)
        elif len(lines) < most:
            lines.append([item])
        else:
            last = lines[-1]
            left_out = len(items) - index
            while len(last) > 1 and not fits([*last, f"{left_out} more"]):
                last.pop()
                left_out += 1
            more = f"{left_out} more"
            room = int(width) - metrics.horizontalAdvance(f", {more}")
            lines[-1] = [
                metrics.elidedText(", ".join(last), Qt.TextElideMode.ElideRight, room),
                more,
            ]
            break
    return [", ".join(each) for each in lines]


def _paint_small_face(
    painter: QPainter, box: QRectF, card: SlotCard, colors: Colors, line: float
) -> None:
    """Paint the hull diagram's card for a ship system that takes only part of a slot.

    The card shows the system's icon and its main statistic, or why it is not running, with its name
    underneath if there is room.
    """
    row = box.adjusted(line * 0.3, 0, -line * 0.4, 0)
    if not card.name:
        draw_text(painter, row, card.mark[-1], colors.muted, CENTRE)
        return
    has_two_rows = box.height() > line * 2
    if has_two_rows:
        row.setBottom(box.center().y())
        row.setTop(row.bottom() - line)
    icon_size = line * 0.85
    _paint_icon(painter, row, icon_size, card, colors)
    row.setLeft(row.left() + icon_size + line * 0.3)
    figure = card.idle or card.figure
    ink = colors.muted if card.idle else colors.text
    if not has_two_rows:
        draw_text(painter, row, figure or card.name, ink)
        return
    draw_text(painter, row.adjusted(-2, 0, 4, 0), figure, colors.muted)
    under = QRectF(box.left() + 4, row.bottom(), box.width() - 7, row.height())
    name = card.name
    if painter.fontMetrics().horizontalAdvance(name) > under.width():
        name = name.rsplit(" ", 1)[0]
    draw_text(painter, under, name, ink)


def _paint_heading(
    painter: QPainter, box: QRectF, name: str, figure: str, colors: Colors, is_idle: bool
) -> None:
    small = painter.font()
    taken = painter.fontMetrics().horizontalAdvance(figure) + 5 if figure else 0
    draw_text(painter, box, figure, colors.muted, RIGHT)
    painter.setFont(resized(small, 1 / 0.85))
    room = box.width() - taken
    # The last word is usually the least telling: "Hot Reactionless" says enough.
    if painter.fontMetrics().horizontalAdvance(name) > room and " " in name:
        name = name.replace(" Comm/Sensor", "")
        for ending in (" Engine", " Armor", " System", " Drive"):
            name = name.removesuffix(ending)
    if painter.fontMetrics().horizontalAdvance(name) > room:
        painter.setFont(small)
    ink = colors.muted if is_idle else colors.text
    box = box.adjusted(0, 0, -taken, 0)
    metrics = painter.fontMetrics()
    first, _, last = name.rpartition(" ")
    if first and metrics.horizontalAdvance(name) > room and box.height() > metrics.height() * 2:
        draw_text(painter, box.translated(0, -metrics.height() * 0.45), first, ink)
        draw_text(painter, box.translated(0, metrics.height() * 0.45), last, ink)
    else:
        draw_text(painter, box, name, ink)
