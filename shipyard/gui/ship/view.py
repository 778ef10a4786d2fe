"""The hull, with its slots to select, drag and type into."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from shipyard.drawing.hull import Card, HullLayout, card_of, paint_card, paint_outline
from shipyard.drawing.style import CENTRE, draw_text, faded, resized
from shipyard.gui import theme
from shipyard.gui.ship.editor import SYSTEM_MIME, Choice, ShipEditor, choice_in
from shipyard.gui.widgets import action, popup, tip
from shipyard.reports.stat_line import section_dr
from shipyard.ships import edits
from shipyard.ships.address import CORE, Address
from shipyard.ships.describe import details
from shipyard.ships.design import Design
from shipyard.ships.empty_slots import CORE_SYSTEMS
from shipyard.ships.kinds import SECTIONS, Harm, Location, Severity
from shipyard.units import money

if TYPE_CHECKING:
    from shipyard.gui.ship.picker import Picker

Key, Modifier = Qt.Key, Qt.KeyboardModifier
CORE_TIP = "A core system lies deep inside the hull. A ship has two, in different sections."
MOVES: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}


class HullView(QWidget):
    painted = Signal()
    details_wanted = Signal()

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__()
        self.editor = editor
        self.cards: dict[Address, Card] = {}
        self.target: Address | None = None
        self.pressed: tuple[Address, QPointF] | None = None
        self.dragged_to: QPointF | None = None
        self._frame: tuple[list[str], bool, bool] = ([], False, False)
        self._outline: tuple[object, QPixmap] | None = None
        self._settled: object = None
        self._marked: Address | None = None  # as being under the pointer
        self.setAccessibleName("Hull")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(True)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        action(self, "Choose a system…", self.pick, "Return")
        action(self, "Copy", editor.copy_slot, "Ctrl+C")
        action(self, "Clear", editor.clear, "Del")
        action(self, "Divide into three smaller systems", editor.divide, "Ctrl+T")
        action(
            self,
            "Pin or unpin (Fill the rest leaves pinned slots alone)",
            editor.toggle_pins,
            "Ctrl+K",
        )
        for state, key in ((Harm.DISABLED, "D"), (Harm.DESTROYED, "X"), (None, "R")):
            action(
                self,
                f"Mark as {state or 'working'}",
                partial(editor.harm, state),
                f"Ctrl+Shift+{key}",
            )
        action(self, "Select all", lambda: editor.select(list(self.cards)), "Ctrl+A")
        editor.changed.connect(self._refresh)
        editor.previewed.connect(self._refresh)
        editor.selected.connect(self._announce)
        for signal in (editor.changed, editor.selected, editor.pointed):
            signal.connect(self._mark)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 34, line * 14)

    @property
    def shape(self) -> HullLayout:
        return HullLayout(
            QRectF(self.rect()),
            self.fontMetrics().height(),
            self.editor.design if self.editor.document else None,
        )

    def _refresh(self) -> None:
        editor, scale = self.editor, self.editor.session.scale
        stats = editor.preview or editor.stats
        flags = {
            p.slot: p.severity
            for p in reversed(editor.problems)
            if p.severity != Severity.NOTE and not editor.preview
        }
        old, self.cards, pins = self.cards, {}, editor.pins
        for address, _ in stats.whole.slots(stats.stage):
            card = card_of(stats, address, scale)
            alarm = card.alarm if card.idle else flags.get(address)
            self.cards[address] = card._replace(alarm=alarm, pinned=address.whole in pins)
        titles = [
            f"{name.upper()}  ·  {scale.d}DR {section_dr(stats, name, scale)}" for name in SECTIONS
        ]
        self._frame = (titles, stats.design.streamlined, bool(stats.drives))
        cores = [card for address, card in self.cards.items() if address.is_core]
        settled = (self._frame, theme.colors(), list(self.cards), editor.selection, cores)
        if settled != self._settled:
            self._settled = settled
            self.update()
            return
        for address in (each for each, card in self.cards.items() if card != old[each]):
            self._repaint_card(address)

    def _repaint_card(self, address: Address) -> None:
        self.update(self.shape.slot(address).toAlignedRect().adjusted(-1, -1, 1, 1))

    def _mark(self) -> None:
        for address in filter(None, (self._marked, self.editor.under_pointer)):
            self._repaint_card(address)
        self._marked = self.editor.under_pointer

    def _announce(self) -> None:
        card = self.cards.get(self.editor.current)
        self.setAccessibleDescription(
            f"{self.editor.current}: {card.name if card and card.name else 'empty'}"
        )
        self.update()

    def _background(self) -> QPixmap:
        look = self.size(), self.devicePixelRatioF(), theme.colors(), self._frame
        if self._outline is None or self._outline[0] != look:
            pixmap = QPixmap(self.size() * self.devicePixelRatioF())
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            pixmap.fill(QColor(theme.colors().window))
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setFont(self.font())
                paint_outline(painter, self.shape, theme.colors(), *self._frame)
            self._outline = look, pixmap
        return self._outline[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, shape, region = theme.colors(), self.shape, event.region()
        with QPainter(self) as painter:
            if not self.cards:
                painter.fillRect(self.rect(), QColor(colors.window))
                return
            painter.drawPixmap(0, 0, self._background())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(resized(self.font(), shape.text_size))
            for address, card in self.cards.items():
                box = shape.slot(address)
                if not region.intersects(box.toAlignedRect()):
                    continue
                paint_card(painter, box, card, colors, address.part is not None)
                chosen = address in self.editor.selection
                if hint := self._hint(address):
                    draw_text(
                        painter, box.adjusted(shape.line * 2, 0, 0, 0), hint, colors.muted, CENTRE
                    )
                if chosen or address in (self.target, self._marked):
                    is_strong = address == self.target or (chosen and self.hasFocus())
                    ink = faded(colors.accent, 1 if is_strong else 0.65)
                    painter.setPen(QPen(ink, 2 if chosen or is_strong else 1.2))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    radius = (
                        box.height() / 2
                        if address.is_core and address.part is None
                        else shape.line * 0.3
                    )
                    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
            if self.pressed and self.dragged_to:
                self._paint_dragged(painter, self.pressed[0], self.dragged_to)
        self.painted.emit()

    def _hint(self, address: Address) -> str:
        if self.cards[address].name or address.part is not None:
            return ""
        cores = {at.section for at, card in self.cards.items() if at.is_core and card.name}
        if address.is_core and len(cores) >= CORE_SYSTEMS:
            return "both cores are in use"
        return "Type or drop a system" if address == self.editor.current else ""

    def _paint_dragged(self, painter: QPainter, source: Address, at: QPointF) -> None:
        box = self.shape.slot(source.whole)
        box.moveTopLeft(at + QPointF(10, 8))
        box.moveRight(min(box.right(), self.width()))
        box.moveBottom(min(box.bottom(), self.height()))
        verb = "copy" if QApplication.keyboardModifiers() & Modifier.ControlModifier else "swap"
        verb = verb if self.target else "" if self.shape.body.contains(at) else "remove"
        painter.setOpacity(0.9)
        paint_card(
            painter,
            box,
            card_of(self.editor.stats, source, self.editor.session.scale)._replace(figure=verb),
            theme.colors(),
        )

    def slot_at(self, point: QPointF) -> Address | None:
        shape = self.shape
        places = (address for address, _ in self.editor.design.slots(self.editor.stage))
        return next(
            (a for a in places if shape.slot(a).adjusted(-1, -2, 1, 2).contains(point)), None
        )

    @cached_property
    def picker(self) -> "Picker":
        from shipyard.gui.ship.picker import Picker

        return Picker(self.editor, self)

    def pick(self, text: str = "") -> None:
        self.picker.begin(self.shape.slot(self.editor.current.whole).toRect(), text)

    def _range(self, first: Address, last: Address) -> list[Address]:
        """By slot number, leaving out the cores unless the range ends on one."""
        places = [address for address, _ in self.editor.design.slots(self.editor.stage)]
        low, high = sorted((places.index(first), places.index(last)))
        return [first, *(a for a in places[low + 1 : high] if not a.is_core), last]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        editor, address = self.editor, self.slot_at(event.position())
        if address is None:
            return
        if event.modifiers() & Modifier.ShiftModifier:
            editor.select(self._range(editor.selection[0], address))
        elif event.modifiers() & Modifier.ControlModifier:
            others = [each for each in editor.selection if each != address]
            editor.select(others if others and address in editor.selection else [*others, address])
        elif event.button() == Qt.MouseButton.LeftButton or address not in editor.selection:
            editor.select([address])
        if event.button() == Qt.MouseButton.LeftButton and editor.design.slot(address).system:
            self.pressed = address, event.position()

    def _dropped(self, event: QMouseEvent) -> Design | None:
        """The design if the dragged card were let go here."""
        if self.pressed is None:
            return None
        design, source, target = self.editor.design, self.pressed[0], self.slot_at(event.position())
        if target is None:
            return (
                None
                if self.shape.body.contains(event.position())
                else edits.cleared(design, [source])
            )
        if event.modifiers() & Modifier.ControlModifier:
            return edits.installed(design, [target], design.slot(source))
        return edits.swapped(design, source, target)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self.pressed and (
            self.dragged_to
            or (at - self.pressed[1]).manhattanLength() > QApplication.startDragDistance()
        ):
            self.dragged_to, self.target = at, self.slot_at(at)
            self.editor.try_out(self._dropped(event))
            self.update()
        if self.cards:
            self.editor.point_at(self.slot_at(at))

    def leaveEvent(self, event: QEvent) -> None:
        self.editor.point_at(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        design, target = self._dropped(event) if self.dragged_to else None, self.target
        self._end_drag()
        if design:
            self.editor.apply(design, "Move a system" if target else "Clear")
            self.editor.select([target or self.editor.current])

    def _end_drag(self) -> None:
        self.pressed = self.dragged_to = self.target = None
        self.editor.try_out(None)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        editor, address = self.editor, self.slot_at(event.position())
        part = editor.stats.installed.get(address) if address else None
        if part and part.system.location == Location.STAGE and editor.stats.upper:
            editor.view(editor.stage + 1)
        elif part:
            self.details_wanted.emit()
        elif address:
            self.pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editor, key = self.editor, event.key()
        if key == Key.Key_Escape:
            self._end_drag()
        elif key in MOVES:
            address = self._neighbour(editor.current, *MOVES[key])
            if event.modifiers() & Modifier.AltModifier:
                editor.apply(edits.swapped(editor.design, editor.current, address), "Move a system")
            extend = event.modifiers() & Modifier.ShiftModifier
            editor.select(
                self._range(editor.selection[0], editor.existing(address)) if extend else [address]
            )
        elif event.text().isalpha() and not event.modifiers() & (
            Modifier.ControlModifier | Modifier.AltModifier
        ):
            self.pick(event.text())
        else:
            super().keyPressEvent(event)

    def _neighbour(self, address: Address, across: int, down: int) -> Address:
        parts = len(self.editor.design.slot(address.whole).parts)
        if address.part is not None and across and 0 <= address.part + across < parts:
            return address._replace(part=address.part + across)
        section = SECTIONS[max(0, min(2, SECTIONS.index(address.section) + across))]
        number = max(1, min(CORE, address.number + down))
        return self.editor.existing(address._replace(section=section, number=number))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup(self)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())

    def _drop_targets(self, event: QDropEvent) -> tuple[Choice | None, list[Address]]:
        choice = choice_in(bytes(event.mimeData().data(SYSTEM_MIME).data()).decode())
        address = self.slot_at(event.position())
        if not (address and choice and choice.system in self.editor.stats.catalog.system):
            return None, []
        return choice, self.editor.selection if address in self.editor.selection else [address]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(SYSTEM_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        choice, targets = self._drop_targets(event)
        event.setAccepted(bool(targets))
        if (address := self.slot_at(event.position())) != self.target:
            self.target = address
            self.editor.try_system(choice, targets)
            self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._end_drag()

    def dropEvent(self, event: QDropEvent) -> None:
        choice, targets = self._drop_targets(event)
        self._end_drag()
        if choice:
            self.setFocus()
            self.editor.install(choice, targets)
            self.editor.select(targets)
            event.accept()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            editor, address = self.editor, self.slot_at(QPointF(event.pos()))
            part = editor.stats.installed.get(address) if address else None
            lines = (
                [
                    f"{part.system.name}, {money(part.cost.value)}",
                    ", ".join(details(part, editor.session.scale)),
                    ", ".join(f"{c.count:,}× {c.ship.name}" for c in part.slot.craft),
                    'The "!" means that it needs power.' if part.high_energy else "",
                ]
                if part
                else []
            )
            if address and address.is_core:
                lines.append(CORE_TIP)
            lines += [
                problem.message
                for problem in editor.problems
                if address and problem.slot == address and not problem.is_empty_slot
            ]
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)
