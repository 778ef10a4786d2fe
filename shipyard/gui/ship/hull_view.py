"""This module shows the hull, whose slots the GM can select, drag and type into."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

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

from shipyard.drawing.hull_diagram import (
    HullLayout,
    SlotCard,
    card_of,
    paint_card,
    paint_outline,
    put_back_box,
)
from shipyard.drawing.style import CENTRE, draw_text, faded, resized
from shipyard.gui import theme
from shipyard.gui.ship.editing_state import SYSTEM_MIME, ShipEditor, SystemChoice, choice_in
from shipyard.gui.widgets import action, popup, tip
from shipyard.reports.stat_line import section_dr
from shipyard.ships import design_edits
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, Harm, Location, Severity
from shipyard.ships.slot_address import CORE, Address
from shipyard.ships.slot_spans import CORE_SYSTEMS
from shipyard.ships.system_descriptions import details
from shipyard.units import money

if TYPE_CHECKING:
    from shipyard.gui.ship.system_picker import SystemPicker

Key = Qt.Key
Modifier = Qt.KeyboardModifier
CORE_TIP = "A core system lies deep inside the hull. A ship has two, in different sections."
ROOM_FOR_HINTS = 44  # lines of text, below which an empty slot says less
# How far each arrow key goes across and down.
MOVES: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}


class _Outline(NamedTuple):
    """This record holds the inputs for drawing the hull's silhouette behind a ship's slots.

    The cached drawing is redone when they change.
    """

    titles: list[str]  # of the three sections
    is_streamlined: bool
    has_drive: bool


class _Press(NamedTuple):
    """This record says where the mouse went down on a system, which may then be dragged."""

    address: Address
    point: QPointF


class HullView(QWidget):
    """The HullView draws one stage's slots as cards inside the outline of a hull.

    The GM selects, fills, moves and clears them with the mouse or the keys.
    """

    painted = Signal()
    details_wanted = Signal()

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__()
        self.editor = editor
        self.cards: dict[Address, SlotCard] = {}
        self.target: Address | None = None  # of a drag
        self.pressed: _Press | None = None
        self.dragged_to: QPointF | None = None
        self._outline = _Outline([], False, False)
        self._backdrop = QPixmap()
        self._backdrop_drawn_for: object = None
        self._settled: object = None  # while this stays the same, only changed cards are repainted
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
        pin = "Pin or unpin (Fill the rest leaves pinned slots alone)"
        action(self, pin, editor.toggle_pins, "Ctrl+K")
        for state, key in ((Harm.DISABLED, "D"), (Harm.DESTROYED, "X"), (None, "R")):
            mark = partial(editor.harm, state)
            action(self, f"Mark as {state or 'working'}", mark, f"Ctrl+Shift+{key}")
        self._put_back = action(self, "Put back the class's system", editor.put_back, "Ctrl+Del")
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
        """This is where the hull and each of its slots lie at the widget's present size."""
        design = self.editor.design if self.editor.document else None
        return HullLayout(QRectF(self.rect()), self.fontMetrics().height(), design)

    def _flagged_slots(self) -> dict[Address | None, Severity]:
        """Return the severity of each hull slot's first error or warning, by the slot's address.

        The result is empty while an edit is being previewed.
        """
        flags: dict[Address | None, Severity] = {}
        if not self.editor.preview:
            for problem in self.editor.problems:
                if problem.severity != Severity.NOTE:
                    flags.setdefault(problem.slot, problem.severity)
        return flags

    def _refresh(self) -> None:
        editor = self.editor
        scale = editor.session.scale
        stats = editor.preview or editor.stats
        flags = self._flagged_slots()
        pins = editor.pins
        changed = editor.changed_slots(stats)
        self._put_back.setVisible(any(stage.based_on for stage in stats.whole.stages()))
        old = self.cards
        self.cards = {}
        for address, _ in stats.whole.slots(stats.stage):
            card = card_of(stats, address, scale)
            alarm = card.alarm if card.idle else flags.get(address)
            # A divided slot is put back whole, so only its last part has the button.
            is_last = (address.part or 0) >= len(stats.whole.slot(address.whole).parts) - 1
            differs = address.whole in changed and is_last
            pinned = address.whole in pins
            self.cards[address] = card._replace(alarm=alarm, pinned=pinned, differs=differs)
        titles = [
            f"{name.upper()}  ·  {scale.d}DR {section_dr(stats, name, scale)}" for name in SECTIONS
        ]
        self._outline = _Outline(titles, stats.design.streamlined, bool(stats.drives))
        cores = [card for address, card in self.cards.items() if address.is_core]
        settled = (self._outline, theme.colors(), list(self.cards), editor.selection, cores)
        if settled != self._settled:
            self._settled = settled
            self.update()
            return
        for address, card in self.cards.items():
            if card != old[address]:
                self._repaint_card(address)

    def _repaint_card(self, address: Address) -> None:
        self.update(self.shape.slot(address).toAlignedRect().adjusted(-1, -1, 1, 1))

    def _mark(self) -> None:
        for address in filter(None, (self._marked, self.editor.under_pointer)):
            self._repaint_card(address)
        self._marked = self.editor.under_pointer

    def _announce(self) -> None:
        card = self.cards.get(self.editor.current)
        name = card.name if card else ""
        self.setAccessibleDescription(f"{self.editor.current}: {name or 'empty'}")
        self.update()

    def _background(self) -> QPixmap:
        """Return the picture of the hull's outline, drawing it again only if it has changed."""
        colors = theme.colors()
        ratio = self.devicePixelRatioF()
        wanted = (self.size(), ratio, colors, self._outline)
        if wanted != self._backdrop_drawn_for:
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(QColor(colors.window))
            titles, is_streamlined, has_drive = self._outline
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setFont(self.font())
                paint_outline(painter, self.shape, colors, titles, is_streamlined, has_drive)
            self._backdrop = pixmap
            self._backdrop_drawn_for = wanted
        return self._backdrop

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        shape = self.shape
        region = event.region()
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
                if hint := self._hint(address):
                    words = box.adjusted(shape.line * 2, 0, 0, 0)
                    draw_text(painter, words, hint, colors.muted, CENTRE)
                if address in self.editor.selection or address in (self.target, self._marked):
                    self._paint_highlight(painter, address, box, shape.line)
            if self.pressed and self.dragged_to:
                self._paint_dragged(painter, self.pressed.address, self.dragged_to)
        self.painted.emit()

    def _paint_highlight(
        self, painter: QPainter, address: Address, box: QRectF, line: float
    ) -> None:
        """Outline a slot that is selected, pointed at, or about to take a drop."""
        is_selected = address in self.editor.selection
        accent = theme.colors().accent
        if address == self.target or (is_selected and self.hasFocus()):
            painter.setPen(QPen(faded(accent, 1), 2))
        elif is_selected:
            painter.setPen(QPen(faded(accent, 0.65), 2))
        else:
            painter.setPen(QPen(faded(accent, 0.65), 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if address == self._marked and not self.underMouse():  # the eye is on a room or a part
            painter.setPen(QPen(faded(accent, 1), 2))
            painter.setBrush(faded(accent, 0.2))
        radius = line * 0.3
        if address.is_core and address.part is None:
            radius = box.height() / 2
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)

    def _hint(self, address: Address) -> str:
        """Return the placeholder text for an empty hull slot, such as "Type or drop a system".

        The text is "" if the slot needs none.
        """
        if self.cards[address].name or address.part is not None:
            return ""
        is_narrow = self.width() < self.fontMetrics().height() * ROOM_FOR_HINTS
        cores = {at.section for at, card in self.cards.items() if at.is_core and card.name}
        if address.is_core and len(cores) >= CORE_SYSTEMS:
            return "not available" if is_narrow else "both cores are in use"
        if address != self.editor.current:
            return ""
        return "Type a system" if is_narrow else "Type or drop a system"

    def _paint_dragged(self, painter: QPainter, source: Address, at: QPointF) -> None:
        box = self.shape.slot(source.whole)
        box.moveTopLeft(at + QPointF(10, 8))
        box.moveRight(min(box.right(), self.width()))
        box.moveBottom(min(box.bottom(), self.height()))
        card = card_of(self.editor.stats, source, self.editor.session.scale)
        painter.setOpacity(0.9)
        paint_card(painter, box, card._replace(figure=self._drag_verb(at)), theme.colors())

    def _drag_verb(self, at: QPointF) -> str:
        """Return "swap", "copy", "remove" or "": what dropping a dragged system here does."""
        if self.target is None:
            return "" if self.shape.body.contains(at) else "remove"
        if QApplication.keyboardModifiers() & Modifier.ControlModifier:
            return "copy"
        return "swap"

    def slot_at(self, point: QPointF) -> Address | None:
        shape = self.shape
        for address, _ in self.editor.design.slots(self.editor.stage):
            if shape.slot(address).adjusted(-1, -2, 1, 2).contains(point):
                return address
        return None

    def put_back_button(self, address: Address) -> QRectF:
        shape = self.shape
        return put_back_box(shape.slot(address), shape.line, small=address.part is not None)

    def _is_on_put_back(self, point: QPointF) -> bool:
        marked = (address for address, card in self.cards.items() if card.differs)
        return any(self.put_back_button(address).contains(point) for address in marked)

    @cached_property
    def picker(self) -> "SystemPicker":
        from shipyard.gui.ship.system_picker import SystemPicker

        return SystemPicker(self.editor, self)

    def pick(self, text: str = "") -> None:
        """Open the pop-up that searches for the current slot's system, with this text typed."""
        self.picker.begin(self.shape.slot(self.editor.current.whole).toRect(), text)

    def _range(self, first: Address, last: Address) -> list[Address]:
        """List the hull slots from `first` to `last`, skipping any core slots in between."""
        places = [address for address, _ in self.editor.design.slots(self.editor.stage)]
        low, high = sorted((places.index(first), places.index(last)))
        between = [address for address in places[low + 1 : high] if not address.is_core]
        return [first, *between, last]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        editor = self.editor
        address = self.slot_at(event.position())
        if address is None:
            return
        if event.button() == Qt.MouseButton.LeftButton and self._is_on_put_back(event.position()):
            editor.select([address])
            editor.put_back()
            return
        if event.modifiers() & Modifier.ShiftModifier:
            editor.select(self._range(editor.selection[0], address))
        elif event.modifiers() & Modifier.ControlModifier:
            others = [each for each in editor.selection if each != address]
            if others and address in editor.selection:
                editor.select(others)
            else:
                editor.select([*others, address])
        elif event.button() == Qt.MouseButton.LeftButton or address not in editor.selection:
            editor.select([address])
        if event.button() == Qt.MouseButton.LeftButton and editor.design.slot(address).system:
            self.pressed = _Press(address, event.position())

    def _dropped(self, event: QMouseEvent) -> Design | None:
        """Return the design that dropping the dragged system here would give, if any."""
        if self.pressed is None:
            return None
        design = self.editor.design
        source = self.pressed.address
        target = self.slot_at(event.position())
        if target is None:
            if self.shape.body.contains(event.position()):
                return None
            return design_edits.cleared(design, [source])
        if event.modifiers() & Modifier.ControlModifier:
            return design_edits.installed(design, [target], design.slot(source))
        return design_edits.swapped(design, source, target)

    def _is_dragging(self, at: QPointF) -> bool:
        if self.pressed is None:
            return False
        moved = (at - self.pressed.point).manhattanLength()
        return bool(self.dragged_to) or moved > QApplication.startDragDistance()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._is_dragging(at):
            self.dragged_to = at
            self.target = self.slot_at(at)
            self.editor.try_out(self._dropped(event))
            self.update()
        if self.cards:
            self.editor.point_at(self.slot_at(at))

    def leaveEvent(self, event: QEvent) -> None:
        self.editor.point_at(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        design = self._dropped(event) if self.dragged_to else None
        target = self.target
        self._end_drag()
        if design:
            self.editor.apply(design, "Move a system" if target else "Clear")
            self.editor.select([target or self.editor.current])

    def _end_drag(self) -> None:
        self.pressed = None
        self.dragged_to = None
        self.target = None
        self.editor.try_out(None)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        editor = self.editor
        address = self.slot_at(event.position())
        if address is None:
            return
        part = editor.stats.installed.get(address)
        if part is None:
            self.pick()
        elif part.system.location == Location.STAGE and editor.stats.upper:
            editor.view(editor.stage + 1)
        else:
            self.details_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_shortcut = event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier)
        if event.key() == Key.Key_Escape:
            self._end_drag()
        elif event.key() in MOVES:
            self._follow_arrow(event)
        elif event.text().isalpha() and not is_shortcut:
            self.pick(event.text())
        else:
            super().keyPressEvent(event)

    def _follow_arrow(self, event: QKeyEvent) -> None:
        """Select the neighbouring hull slot in the direction of the arrow key pressed.

        With Alt the slot's system moves there too, and with Shift a range of slots is selected.
        """
        editor = self.editor
        across, down = MOVES[event.key()]
        address = self._neighbour(editor.current, across, down)
        if event.modifiers() & Modifier.AltModifier:
            editor.apply(
                design_edits.swapped(editor.design, editor.current, address), "Move a system"
            )
        if event.modifiers() & Modifier.ShiftModifier:
            editor.select(self._range(editor.selection[0], editor.existing(address)))
        else:
            editor.select([address])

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

    def _drop_targets(self, event: QDropEvent) -> tuple[SystemChoice | None, list[Address]]:
        choice = choice_in(bytes(event.mimeData().data(SYSTEM_MIME).data()).decode())
        address = self.slot_at(event.position())
        if not (address and choice and choice.system in self.editor.stats.catalog.system):
            return None, []
        if address in self.editor.selection:
            return choice, self.editor.selection
        return choice, [address]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(SYSTEM_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        choice, targets = self._drop_targets(event)
        event.setAccepted(bool(targets))
        address = self.slot_at(event.position())
        if address != self.target:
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

    def _tip_lines(self, address: Address) -> Iterator[str]:
        editor = self.editor
        if part := editor.stats.installed.get(address):
            yield part.slot.name
            yield f"{part.system.name}, {money(part.cost.value)}"
            yield ", ".join(details(part, editor.session.scale))
            yield ", ".join(f"{craft.count:,}× {craft.ship.name}" for craft in part.slot.craft)
            if part.high_energy:
                yield 'The "!" means that it needs power.'
            yield part.slot.note
        if change := editor.change_in(address):
            yield f"{change} The arrow puts the class's back."
        if address.is_core:
            yield CORE_TIP
        for problem in editor.problems:
            if problem.slot == address and not problem.is_empty_slot:
                yield problem.message

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = ""
            if address := self.slot_at(QPointF(event.pos())):
                text = "\n".join(filter(None, self._tip_lines(address)))
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().event(event)
