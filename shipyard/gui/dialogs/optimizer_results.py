"""These widgets show the optimizer's answers, and choose what it may use."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import draw_text, resized
from shipyard.form_fields import Choice
from shipyard.gui import theme
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.inputs import CheckList
from shipyard.gui.widgets import column, label, set_text_or_hide
from shipyard.optimizer.design_summary import craft_carried, price_and_fill
from shipyard.optimizer.requirements import RequiredFigure, Requirements, figure_of
from shipyard.reports.stat_line import stat_line
from shipyard.ships.catalog_items import VOLUMES
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.units import counted, number

Index = QModelIndex | QPersistentModelIndex


def _summary(design: Design, scale: DisplayUnits, named: bool) -> str:
    stats = evaluate(design)
    cells = {cell.key: cell.text for cell in stat_line(stats, scale)}
    armor = next((part.system.name for part in stats.parts if part.system.ddr), "No armor")
    moves = [f"{each.name}, {cells['move']}" for each in stats.drives[:1]]
    if ground := stats.ground:
        move = f"{number(ground.accel)}/{number(ground.speed)}"
        moves.append(f"{counted(ground.legs, 'leg')}, Move {move}")
    drive = "; ".join(moves) or "No drive"
    if stats.ftl:
        drive += f", {cells['range']}"
    seats = figure_of(stats, RequiredFigure.SEATS)
    guns = sum(each.weapon.count for each in stats.weapons)
    title = [design.name if named else "", f"SM{cells['sm']}", price_and_fill(stats)]
    arms = counted(guns, "weapon") if guns else "Unarmed"
    room = [
        f"Crew {stats.roster.crew:,}",
        counted(stats.occupancy.berths.value, "berth") if stats.occupancy.berths.value else "",
        counted(seats, "seat") if seats else "",
        f"{scale.tons(stats.cargo_tons)} of cargo" if stats.cargo_tons else "",
    ]
    lines = [
        "  ·  ".join(filter(None, title)),
        drive,
        f"{armor}, {scale.d}DR {cells['ddr']}",
        ", ".join(filter(None, room)),
        ". ".join(filter(None, (arms, craft_carried(stats)))),
    ]
    return "\n".join(lines)


class _Card(QStyledItemDelegate):
    def __init__(self, cards: "DesignCards") -> None:
        super().__init__(cards)
        self.cards = cards

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.cards.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors = theme.colors()
        line = option.fontMetrics.height() + 2
        box = QRectF(option.rect).adjusted(4, 4, -4, -4)
        is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_chosen:
            painter.setPen(QPen(QColor(colors.accent), 2))
        else:
            painter.setPen(QPen(QColor(colors.line), 1))
        painter.setBrush(QColor(colors.card))
        painter.drawRoundedRect(box, 6, 6)
        texts = index.data().split("\n")
        inner = box.adjusted(10, 10, -10, -8)
        top = inner.bottom() - line * len(texts)
        picture = QRectF(inner.left(), inner.top(), inner.width(), top - inner.top() - 8)
        paint_portrait(painter, picture, self.cards.designs[index.row()], colors)
        for row_number, text in enumerate(texts):
            place = QRectF(inner.left(), top + line * row_number, inner.width(), line)
            if row_number == 0:
                painter.setFont(resized(option.font, 1.05, bold=True))
                draw_text(painter, place, text, colors.text)
            else:
                painter.setFont(resized(option.font, 0.95))
                draw_text(painter, place, text, colors.muted)
        painter.restore()


class DesignCards(QListWidget):
    """This list shows each design that the optimizer found as a card with its picture."""

    def __init__(self) -> None:
        super().__init__()
        self.designs: Sequence[Design] = ()
        self.setAccessibleName("Designs")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(_Card(self))

    def show_designs(self, designs: Sequence[Design], scale: DisplayUnits, named: bool) -> None:
        self.clear()
        self.designs = designs
        self.addItems([_summary(design, scale, named) for design in designs])
        self._share_room()
        self.setCurrentRow(0)

    def _share_room(self) -> None:
        room = self.maximumViewportSize()
        across = 2 if len(self.designs) > 1 else 1
        bar = self.verticalScrollBar().sizeHint().width()
        self.setGridSize(QSize((room.width() - bar - 2) // across, (room.height() - 2) // across))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()
        super().resizeEvent(event)


class AllowedSystemsDialog(Dialog):
    """This dialog lets the GM tick which drives or weapons the ship optimizer may use."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        choices: Sequence[Choice[str]],
        ticked: Collection[str],
        take: Callable[[list[str]], object],
    ) -> None:
        super().__init__(parent, title, 24, 30)
        self.ticks = CheckList(title)
        self.take = take
        self.ticks.offer(choices, ticked)
        self.arrange(column(self.ticks), "Allow these", self._allow)

    def _allow(self) -> None:
        if not self.ticks.ticked:
            set_text_or_hide(self.message, "Tick at least one.")
            return
        self.take(self.ticks.ticked)
        self.accept()


class AllowedSupplementsDialog(Dialog):
    """This dialog lets the GM tick the supplements that a designed ship may draw on."""

    def __init__(
        self, parent: QWidget, wanted: Requirements, take: Callable[[frozenset[int]], object]
    ) -> None:
        super().__init__(parent, "The supplements allowed", 28, 18)
        catalog = wanted.catalog
        self.take = take
        self.ticks = CheckList(self.windowTitle())
        choices = [(str(n), title) for n, title in VOLUMES.items() if n not in catalog.volumes]
        self.ticks.offer(choices, [str(volume) for volume in wanted.volumes])
        about = "The ship may use the Spaceships volumes that you tick."
        if in_setting := [title for n, title in VOLUMES.items() if n in catalog.volumes]:
            about += f" These are always in play in {catalog.name}: {'; '.join(in_setting)}."
        self.arrange(column(label(about, wrap=True), (self.ticks, 1)), "Allow these", self._allow)

    def _allow(self) -> None:
        self.take(frozenset(map(int, self.ticks.ticked)))
        self.accept()
