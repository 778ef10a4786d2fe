"""One page for the table: hit locations, and tracks for dHP, power, fuel and ammunition."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from shipyard.drawing.hull import HullLayout, card_of, paint_outline
from shipyard.drawing.style import CENTRE, PAPER, RIGHT, draw_text, print_font
from shipyard.reports.paper.pages import Chapter
from shipyard.reports.stat_block import hull_line
from shipyard.reports.stat_line import section_dr, stat_line
from shipyard.ships.address import addresses
from shipyard.ships.describe import Scale, gunnery_facts
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS, Harm
from shipyard.ships.statistics import Stats, as_it_stands, evaluate
from shipyard.units import number, signed

HULL_HEIGHT, NOTE_LINE = 400, 24


class Track(NamedTuple):
    label: str
    cells: list[str]
    crossed: int = 0


def play_sheet(design: Design, scale: Scale) -> Chapter:
    return Chapter(design.name, [partial(_paint, design, scale)])


def _falling(total: Fraction, places: int = 2) -> list[str]:
    """What is left after each tenth, or after each one if there are few."""
    steps = int(total) if total.denominator == 1 and total <= 20 else 10
    return [number(total * (steps - n) / steps, places) for n in range(1, steps + 1)]


def _tracks(stats: Stats, scale: Scale) -> Iterator[Track]:
    points, lost = stats.dst_hp.value, stats.design.damage.dhp_lost
    tenths = int(lost * 10 / points) if points else 0
    for start, label in (
        (0, f"{scale.d}HP {scale.points(points)}: a system damage roll at each 10% lost"),
        (10, "Below zero"),
    ):
        left = (points - points * (start + n) / 10 for n in range(1, 11))
        yield Track(label, [scale.points(n) for n in left], max(0, tenths - start))
    if made := int(stats.power_made.value):
        yield Track(
            f"Power Points: {number(stats.power_made.value, 2)}",
            [str(n + 1) for n in range(min(made, 30))],
        )
    for stage in stats.stages():
        owner = f"{stage.design.name}, " if stage.stage else ""
        tons: dict[str, Fraction] = {}
        for tank, fuel in stage.tanks:
            tons[fuel] = tons.get(fuel, Fraction(0)) + tank.fuel_tons
        for drive in stage.drives:
            if drive.delta_v_mps and (total := drive.delta_v_mps.value):
                yield Track(f"{owner}{drive.name}: delta-V {number(total)} mps", _falling(total))
                tons.pop(drive.burns, None)
        for fuel, total in tons.items():
            name = stats.catalog.fuel[fuel].name if fuel in stats.catalog.fuel else "Fuel"
            yield Track(f"{owner}{name}: {number(total)} tons", _falling(total))
    for each in (weapon for stage in stats.stages() for weapon in stage.weapons):
        figures = f"{scale.damage(each.damage)}, sAcc {signed(each.s_acc)}"
        figures += f", range {each.range}, RoF {number(each.rof)}"
        figures = ", ".join([figures, *gunnery_facts(each, scale)])
        label = f"{each.part.address} {each.weapon.count}× {each.name}: {figures}"
        shots = (each.shots or Fraction(0)) * each.weapon.count
        yield Track(
            label + (f", {number(shots)} shots" if shots else ""),
            _falling(shots, 0) if shots else [],
        )


def _box(painter: QPainter, box: QRectF, crossed: bool) -> None:
    painter.setPen(QPen(QColor("black"), 0.7))
    painter.setBrush(QColor("white"))
    painter.drawRect(box)
    if crossed:
        painter.drawLine(box.topLeft(), box.bottomRight())
        painter.drawLine(box.topRight(), box.bottomLeft())


def _hull(painter: QPainter, box: QRectF, stats: Stats, scale: Scale) -> None:
    layout, now = HullLayout(box, 14, tallest=4), as_it_stands(stats.design)
    painter.setFont(print_font(12))
    titles = [f"{name.upper()} · {scale.d}DR {section_dr(stats, name, scale)}" for name in SECTIONS]
    paint_outline(
        painter, layout, PAPER._replace(accent="#777777"), titles, stats.design.streamlined, False
    )
    for address in addresses():
        slot, area = stats.design.slot(address), layout.slot(address)
        if slot.is_empty and address.is_core:
            continue
        painter.setPen(QPen(QColor(PAPER.line), 0.8))
        painter.setBrush(QColor("white"))
        painter.drawRoundedRect(area, 4, 4)
        places = [address._replace(part=n) for n in range(3)] if slot.smaller else [address]
        for index, place in enumerate(places):
            height = area.height() / len(places)
            row, card = (
                QRectF(area.left() + 5, area.top() + index * height, area.width() - 10, height),
                card_of(stats, place, scale),
            )
            harm, side = (
                now.installed[place].harm if place in now.installed else None,
                9 if slot.smaller else 11,
            )
            for n, state in enumerate(Harm):
                at = row.center().y() - side / 2 if slot.smaller else row.bottom() - side - 6
                _box(
                    painter,
                    QRectF(row.right() - (2 - n) * (side + 3) + 3, at, side, side),
                    harm in (state, Harm.DESTROYED),
                )
            painter.setFont(print_font(8 if slot.smaller else 10))
            name = f"[{card.mark}] {card.name or 'Empty'}"
            if slot.smaller:
                draw_text(painter, row.adjusted(0, 0, -26, 0), name, "black")
            else:
                draw_text(painter, row.adjusted(0, 3, 0, -height / 2), name, "black")
                draw_text(painter, row.adjusted(0, height / 2, -30, -4), card.figure, PAPER.muted)
    painter.setFont(print_font(9))
    key = "Roll 1d for the slot hit. First box: disabled. Second box: destroyed."
    draw_text(
        painter,
        QRectF(box.left(), layout.body.bottom() + 3, box.width(), 12),
        key,
        PAPER.muted,
        CENTRE,
    )


def _paint(design: Design, scale: Scale, painter: QPainter, box: QRectF) -> None:
    stats, left, width, top = evaluate(design), box.left(), box.width(), box.top()
    title = print_font(24 if len(design.name) < 45 else 15, "Noto Serif")
    title.setBold(True)
    painter.setFont(title)
    draw_text(painter, QRectF(left, top, width, 32), design.name, "black")
    painter.fillRect(QRectF(left, top + 33, width, 2.5), QColor("black"))
    painter.setFont(print_font(11, "Noto Serif"))
    draw_text(painter, QRectF(left, top + 38, width, 16), hull_line(stats, scale), "black")
    cells, metrics = stat_line(stats, scale), painter.fontMetrics()
    widths = [max(metrics.horizontalAdvance(text) for text in (c.label, c.text)) + 6 for c in cells]
    x = left
    for cell, natural in zip(cells, widths, strict=True):
        share = natural * width / sum(widths)
        draw_text(painter, QRectF(x, top + 60, share, 16), cell.label, PAPER.muted, CENTRE)
        draw_text(painter, QRectF(x, top + 77, share, 16), cell.text, "black", CENTRE)
        x += share
    painter.fillRect(QRectF(left, top + 76, width, 0.7), QColor("black"))
    _hull(painter, QRectF(left, top + 98, width, HULL_HEIGHT), stats, scale)
    tracks, top = list(_tracks(stats, scale)), top + HULL_HEIGHT + 126
    natural_height = sum(46 if track.cells else 18 for track in tracks)
    shrink = min(1, (box.bottom() - top) / natural_height)
    painter.translate(left, top)
    painter.scale(shrink, shrink)
    y, width = 0, width / shrink
    for track in tracks:
        painter.setFont(print_font(10))
        draw_text(painter, QRectF(0, y, width, 15), track.label, "black")
        painter.setFont(print_font(9))
        for index, text in enumerate(track.cells):
            step = width / max(10, len(track.cells))
            square = QRectF(index * step, y + 16, step, 23)
            _box(painter, square, index < track.crossed)
            draw_text(painter, square.adjusted(1, 9, -3, 0), text, PAPER.muted, RIGHT)
        y += 46 if track.cells else 18
    if lines := range(y + 20 + NOTE_LINE, int((box.bottom() - top) / shrink), NOTE_LINE):
        painter.setFont(print_font(10))
        draw_text(painter, QRectF(0, y + 6, width, 15), "Notes", "black")
        for line in lines:
            painter.fillRect(QRectF(0, line, width, 0.5), QColor(PAPER.line))
