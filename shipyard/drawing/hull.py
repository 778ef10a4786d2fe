"""The hull as a ship, nose to tail, with a card for each slot."""

from collections.abc import Iterator, Sequence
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
from shipyard.ships.address import CORE, Address
from shipyard.ships.describe import Scale, headline, in_sentence, room_name
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS, Category, Harm, Location, Severity, Size
from shipyard.ships.parts import Part
from shipyard.ships.statistics import Stats
from shipyard.ships.weapons import armaments

ROWS = CORE  # six slots, and then the core
TALLEST_ROW, WIDEST_HULL = 7, 120  # in lines of text
HARM_ALARMS = {Harm.DISABLED: Severity.WARNING, Harm.DESTROYED: Severity.ERROR}


class Card(NamedTuple):
    """All that a slot's card shows."""

    mark: str
    name: str = ""
    figure: str = ""
    category: Category = Category.UTILITY
    idle: str = ""  # shown in place of the figure, while it does not run
    alarm: Severity | None = None
    pinned: bool = False
    contents: tuple[str, ...] = ()  # under the name, where there is room


def _contents(part: Part, fuel: str, scale: Scale) -> Iterator[str]:
    for armament in armaments(part):
        yield f"{armament.weapon.count}× {armament.name}"
    for room, count in part.rooms if len(part.rooms) > 1 else ():
        amount = scale.tons(room.cargo_tons * count) if room.cargo_tons else f"{count:,}"
        yield f"{amount} {room_name(room, count)}"
    for craft in part.slot.craft:
        yield f"{craft.count:,}× {craft.ship.name}"
    if fuel in part.frame.catalog.fuel:
        yield in_sentence(part.frame.catalog.fuel[fuel].name)
    yield from (in_sentence(option.name) for option in part.options)


def card_of(stats: Stats, address: Address, scale: Scale) -> Card:
    part = stats.installed.get(address)
    if part is None:
        return Card(address.mark)
    fuel = next((fuel for tank, fuel in stats.tanks if tank is part), "") if part.fuel_tons else ""
    card = _card(part, fuel, scale)
    if part.system.location == Location.STAGE and stats.upper:
        return card._replace(name=stats.upper.design.name, figure="stage")
    return card


@lru_cache(maxsize=256)  # an edit leaves most parts as they were
def _card(part: Part, fuel: str, scale: Scale) -> Card:
    address, name, figure = part.address, part.system.name, headline(part, scale)
    if part.size == Size.LARGER:
        name, figure = part.name, figure if part.counts else "continued"
    mark = f"{address.mark}!" if part.high_energy else address.mark
    alarm = HARM_ALARMS[part.harm] if part.harm else None
    idle = "" if part.running else part.harm or ("no power" if part.unpowered else "off")
    contents = tuple(_contents(part, fuel, scale))
    return Card(mark, name, figure, part.system.category, idle, alarm, contents=contents)


class HullLayout:
    def __init__(self, box: QRectF, line: float, design: Design | None = None) -> None:
        """`line` is the height of a line of text, which sets every other size."""
        self.line, self.gap, self.design = line, line * 0.22, design
        self.row = min(line * TALLEST_ROW, (box.height() - line * 2.9) / ROWS)
        width = min(box.width(), line * WIDEST_HULL)
        self.nose, self.tail = max(line * 2.2, width * 0.085), max(line * 1.8, width * 0.055)
        height = self.row * ROWS + line
        top = box.center().y() - height / 2 + line * 0.6
        left = box.center().x() - width / 2 + self.nose + 3
        self.body = QRectF(left, top, width - self.nose - self.tail - 6, height)

    @property
    def text_size(self) -> float:
        """The cards' text grows with them, by a quarter at most."""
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
        width, inset = self.body.width() / 3, self.line * 0.4
        left = self.body.left() + width * SECTIONS.index(address.section) + inset
        top = self.body.top() + self.line / 2 + self.row * (address.number - 1) + self.gap / 2
        box = QRectF(left, top, width - 2 * inset, self.row - self.gap)
        if address.part is None:
            return box
        is_halved = self.design and self.design.slot(address.whole).halves
        width = (box.width() + 2) / (2 if is_halved else 3)
        return QRectF(box.left() + width * address.part, top, width - 2, box.height())


def paint_outline(
    painter: QPainter,
    layout: HullLayout,
    colors: Colors,
    titles: list[str],
    streamlined: bool,
    driven: bool,
) -> None:
    body, line, nose, tail = layout.body, layout.line, layout.nose, layout.tail
    middle, half = body.center().y(), body.height() / 2
    outline = QPainterPath(QPointF(body.right(), body.top() + line / 2))
    outline.lineTo(body.right() - line / 2, body.top())
    outline.lineTo(body.topLeft())
    if streamlined:
        tip = QPointF(body.left() - nose, middle)
        outline.cubicTo(
            body.left() - nose * 0.45,
            body.top(),
            tip.x() + nose * 0.2,
            middle - half / 3,
            tip.x(),
            middle,
        )
        outline.cubicTo(
            tip.x() + nose * 0.2,
            middle + half / 3,
            body.left() - nose * 0.45,
            body.bottom(),
            body.left(),
            body.bottom(),
        )
    else:
        for across, down in ((0.55, -0.62), (1, -0.16), (1, 0.16), (0.55, 0.62), (0, 1)):
            outline.lineTo(body.left() - nose * across, middle + half * down)
    outline.lineTo(body.right() - line / 2, body.bottom())
    outline.lineTo(body.right(), body.bottom() - line / 2)
    outline.closeSubpath()
    edge, plating = (
        QPen(mixed(colors.line, colors.muted, 0.45), 1.5),
        mixed(colors.window, colors.accent, 0.07),
    )
    for offset in (-0.58, 0, 0.58):
        y, radius, mouth = middle + half * offset, half * 0.19, body.right() + tail * 0.42
        if driven:
            glow = QLinearGradient(mouth, y, body.right() + tail, y)
            glow.setColorAt(0, faded(colors.accent, 0.85))
            glow.setColorAt(1, faded(colors.accent, 0.05))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(glow)
            painter.drawPolygon(
                QPolygonF(
                    [
                        QPointF(mouth, y - radius * 0.8),
                        QPointF(body.right() + tail, y),
                        QPointF(mouth, y + radius * 0.8),
                    ]
                )
            )
        corners = ((body.right(), -0.55), (mouth, -1), (mouth, 1), (body.right(), 0.55))
        painter.setPen(edge)
        painter.setBrush(QColor(colors.line))
        painter.drawPolygon(QPolygonF([QPointF(x, y + radius * side) for x, side in corners]))
    painter.setBrush(plating)
    painter.drawPath(outline)
    for name in SECTIONS[1:]:
        painter.drawLine(layout.section(name).topLeft(), layout.section(name).bottomLeft())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colors.accent, 0.55))
    window = ((0.72, -0.07), (0.36, -0.2), (0.36, 0.2), (0.72, 0.07))
    painter.drawPolygon(
        QPolygonF([QPointF(body.left() - nose * x, middle + half * y) for x, y in window])
    )
    font = painter.font()
    painter.setFont(resized(font, 0.92, bold=True))
    for name, title in zip(SECTIONS, titles, strict=True):
        box = layout.section(name)
        draw_text(
            painter,
            QRectF(box.left(), box.top() - line * 1.4, box.width(), line * 1.3),
            title,
            colors.muted,
            CENTRE,
        )
    painter.setFont(font)


def paint_card(
    painter: QPainter, box: QRectF, card: Card, colors: Colors, small: bool = False
) -> None:
    font, line = painter.font(), painter.fontMetrics().height()
    tint = colors.of_category(card.category)
    dull, is_error = bool(card.idle), card.alarm == Severity.ERROR
    if not card.name:
        painter.setPen(QPen(faded(colors.muted, 0.6), 1, Qt.PenStyle.DashLine))
        painter.setBrush(faded(colors.base, 0.45))
    else:
        edge = QColor(colors.error) if is_error else mixed(colors.base, tint, 0.5)
        painter.setPen(QPen(edge, 1))
        painter.setBrush(
            mixed(colors.base, tint, 0.03 if dull else 0.17 if colors.is_dark else 0.11)
        )
    radius = box.height() / 2 if card.mark.startswith("core") and not small else line * 0.3
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    inner = box.adjusted(line * 0.3, 0, -line * 0.4, 0)
    painter.setFont(resized(font, 0.85))
    if not small:
        width = max(line * 0.85, painter.fontMetrics().horizontalAdvance(card.mark) + line * 0.2)
        draw_text(
            painter,
            QRectF(inner.left(), inner.top(), width, inner.height()),
            card.mark,
            colors.muted,
            CENTRE,
        )
        inner.setLeft(inner.left() + width + line * 0.15)
    elif not card.name:
        draw_text(painter, inner, card.mark[-1], colors.muted, CENTRE)
    if card.name:
        size = line * (0.85 if small else 1)
        icon, shade = "pin" if card.pinned else CATEGORIES[card.category][0], tint
        if card.alarm:
            icon = "circle-x" if is_error else "triangle-alert"
            shade = QColor(colors.error if is_error else colors.warning)
        if small and box.height() > line * 2:  # the name goes underneath
            inner.setBottom(box.center().y())
            inner.setTop(inner.bottom() - line)
        draw_icon(
            painter, icon, shade, QRectF(inner.left(), inner.center().y() - size / 2, size, size)
        )
        inner.setLeft(inner.left() + size + line * 0.3)
        figure = card.idle or card.figure
        spare_lines = int(box.height() / line - 1.35)
        if small:
            _smaller_system(painter, box, inner, card, colors)
        elif card.contents and spare_lines > 0:
            lines = wrapped(card.contents, painter.fontMetrics(), inner.width(), spare_lines)
            step = painter.fontMetrics().height()
            top = inner.center().y() - (line + step * len(lines)) / 2
            for index, text in enumerate(lines):
                place = QRectF(inner.left(), top + line + step * index, inner.width(), step)
                draw_text(painter, place, text, colors.muted)
            first = QRectF(inner.left(), top, inner.width(), line)
            figure = "" if lines[0].startswith(figure) else figure
            _name_and_figure(painter, first, card.name, figure, colors, dull)
        else:
            _name_and_figure(painter, inner, card.name, figure, colors, dull)
    painter.setFont(font)


def wrapped(items: Sequence[str], metrics: QFontMetrics, width: float, most: int) -> list[str]:
    """Whole items on at most so many lines, with a count of those that there is no room for."""

    def fits(texts: Sequence[str]) -> bool:
        return metrics.horizontalAdvance(", ".join(texts)) <= width

    lines = [[items[0]]]
    for index, item in enumerate(items[1:], 1):
        if fits([*lines[-1], item]):
            lines[-1].append(item)
        elif len(lines) < most:
            lines.append([item])
        else:
            last, left_out = lines[-1], len(items) - index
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


def _smaller_system(
    painter: QPainter, box: QRectF, beside_icon: QRectF, card: Card, colors: Colors
) -> None:
    figure, ink = card.idle or card.figure, colors.muted if card.idle else colors.text
    if beside_icon.height() == box.height():
        draw_text(painter, beside_icon, figure or card.name, ink)
        return
    metrics = painter.fontMetrics()
    draw_text(painter, beside_icon.adjusted(-2, 0, 4, 0), figure, colors.muted)
    under = QRectF(box.left() + 4, beside_icon.bottom(), box.width() - 7, beside_icon.height())
    is_short = metrics.horizontalAdvance(card.name) <= under.width()
    draw_text(painter, under, card.name if is_short else card.name.rsplit(" ", 1)[0], ink)


def _name_and_figure(
    painter: QPainter, box: QRectF, name: str, figure: str, colors: Colors, dull: bool
) -> None:
    small = painter.font()
    taken = painter.fontMetrics().horizontalAdvance(figure) + 5 * bool(figure)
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
    ink, box = colors.muted if dull else colors.text, box.adjusted(0, 0, -taken, 0)
    metrics, (first, _, last) = painter.fontMetrics(), name.rpartition(" ")
    if first and metrics.horizontalAdvance(name) > room and box.height() > metrics.height() * 2:
        draw_text(painter, box.translated(0, -metrics.height() * 0.45), first, ink)
        draw_text(painter, box.translated(0, metrics.height() * 0.45), last, ink)
    else:
        draw_text(painter, box, name, ink)
