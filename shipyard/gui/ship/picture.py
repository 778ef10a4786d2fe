"""This module shows the ship's picture, on its page and in a window of its own.

The picture follows each edit.
"""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QCheckBox, QDialog, QToolTip, QWidget

from shipyard.base_model import REFUSALS
from shipyard.drawing.portrait.portrait_painter import paint_portrait, slot_under
from shipyard.gui import prompts, theme
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.widgets import OneLineLabel, action, button, column, popup, row, tip, tool
from shipyard.ships.design import Design
from shipyard.ships.faction_looks import missing_faction_note
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_spans import span_of
from shipyard.ships.system_descriptions import DisplayUnits

ANOTHER_LOOK = "Another look"
OPEN_LARGE = "Show the picture large"
CHOOSE_LOOK = "Hull and colours"
LOOK_TIP = "Draws the same design differently. No figure changes, and Undo goes back."


class PictureView(QWidget):
    """This widget draws the ship that is being edited.

    Pointing at a part of the drawing marks its slot, and clicking selects that slot.
    """

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__()
        self.editor = editor
        self.setAccessibleName("The ship's picture")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (editor.changed, editor.previewed, editor.selected, editor.pointed):
            signal.connect(self.update)

    @property
    def design(self) -> Design:
        """This is the ship design to draw in the picture, normally with all its rocket stages.

        If the GM gave the stage being edited a picture of its own, it is that stage alone.
        """
        stats = self.editor.preview or self.editor.stats
        return stats.design if stats.design.picture else stats.whole

    @property
    def lit(self) -> list[Address]:
        """This lists the hull slots to highlight: the system pointed at, or else those selected."""
        editor = self.editor
        places = [editor.under_pointer] if editor.under_pointer else editor.selection
        lit = []
        for place in places:
            lit += span_of(editor.design, place)
        return list(dict.fromkeys(lit))

    @property
    def scale(self) -> DisplayUnits | None:
        return self.editor.session.scale

    @property
    def box(self) -> QRectF:
        margin = min(self.height() / 20, self.fontMetrics().height() * 2)
        return QRectF(self.rect()).adjusted(margin * 2, margin, -margin * 2, -margin)

    def slot_at(self, point: QPointF) -> Address | None:
        return slot_under(point, self.box, self.design, self.scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.window))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = QPen(QColor(colors.line))
            if self.hasFocus():
                edge = QPen(QColor(colors.accent), 2)
            inset = edge.widthF() / 2
            painter.setPen(edge)
            painter.setBrush(QColor(colors.base))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 6, 6
            )
            if self.editor.document:
                paint_portrait(painter, self.box, self.design, colors, self.scale, self.lit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.editor.point_at(self.slot_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.editor.point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if address := self.slot_at(event.position()):
            self.editor.select([address])

    def tip_at(self, point: QPointF) -> str:
        address = self.slot_at(point)
        if address is None:
            return ""
        name = self.design.catalog.system[self.design.slot(address).system].name
        if harm := self.design.damage.at(address):
            return f"{address}: {name}, {harm}"
        return f"{address}: {name}"

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)


class PagePicture(PictureView):
    """This widget shows the ship's picture on its page, above the hull where there is room.

    In a small window it is a thumbnail, and a click shows it large.
    """

    large_wanted = Signal()
    part_chosen = Signal()

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor)
        self.is_thumbnail = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleDescription("Enter shows it large")
        action(self, OPEN_LARGE, self.large_wanted.emit, "Return Space")
        self.look_action = action(self, ANOTHER_LOOK, editor.another_look)
        self.look = tool("dices", ANOTHER_LOOK, editor.another_look, ANOTHER_LOOK)
        self.look.setToolTip(LOOK_TIP)
        self.enlarge = tool("maximize-2", OPEN_LARGE, self.large_wanted.emit)
        self.enlarge.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter on the picture does the same
        action(self, f"{CHOOSE_LOOK}…", self.large_wanted.emit)
        self.choose = tool("paintbrush", CHOOSE_LOOK, self.large_wanted.emit, f"{CHOOSE_LOOK}…")
        self.choose.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.missing = OneLineLabel("warning")
        self.missing.setContentsMargins(8, 0, 0, 0)
        self.missing.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        corner = row((self.missing, 1), self.look, self.enlarge, spacing=0)
        self.setLayout(column(corner, row(None, self.choose), None, margin=2, spacing=0))
        editor.changed.connect(self._offer_look)

    def shrink(self, to_thumbnail: bool) -> None:
        self.is_thumbnail = to_thumbnail
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if to_thumbnail else shapes.ArrowCursor)
        self._offer_look()

    def _offer_look(self) -> None:
        is_drawn = bool(self.editor.document) and not self.design.picture
        self.look_action.setEnabled(is_drawn)
        for each in (self.look, self.choose):
            each.setVisible(is_drawn and not self.is_thumbnail)
        has_room = is_drawn and not self.is_thumbnail
        self.missing.setText(missing_faction_note(self.design) if has_room else "")

    @property
    def scale(self) -> DisplayUnits | None:
        return None if self.is_thumbnail else super().scale

    @property
    def box(self) -> QRectF:
        """This is the rectangle in which the ship is drawn, clear of the buttons in the corner."""
        kept_clear: float = self.enlarge.width()
        if not self.look.isHidden():
            kept_clear = max(kept_clear + self.look.width(), self.choose.width())
        if self.is_thumbnail:
            kept_clear *= 0.6
        note = self.fontMetrics().height() if self.missing.text() else 0
        return super().box.adjusted(0, note, -kept_clear, 0)

    def tip_at(self, point: QPointF) -> str:
        if self.is_thumbnail:
            hint = "Click to see the ship large, and to choose its hull and colours"
            return f"{missing_faction_note(self.design)}\n{hint}".strip()
        return super().tip_at(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.is_thumbnail:
            self.large_wanted.emit()
        else:
            super().mousePressEvent(event)
            self.part_chosen.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.large_wanted.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup(self)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())


class _PlainUntilPointedAt(PictureView):
    @property
    def lit(self) -> list[Address]:
        return super().lit if self.editor.under_pointer else []


class PictureWindow(QDialog):
    """This window shows the ship's picture large, beside the choice of its hull and colours.

    It can stay open while the ship is edited, or be turned towards the players.
    """

    def __init__(self, editor: ShipEditor, parent: QWidget) -> None:
        from shipyard.gui.ship.look_panel import LookPanel

        super().__init__(parent)
        self.editor = editor
        self.view = _PlainUntilPointedAt(editor)
        self.caption = OneLineLabel("muted")
        self.look = button(ANOTHER_LOOK, editor.another_look)
        self.own = button("", self._swap_picture)
        self.look.setToolTip(LOOK_TIP)
        self.panel = LookPanel(editor)
        self.offers_panel = QCheckBox(CHOOSE_LOOK)
        self.offers_panel.setToolTip("Untick this to show the players the picture alone")
        self.offers_panel.setChecked(True)
        self.offers_panel.toggled.connect(self._refresh)
        close = button("Close", self.close)
        buttons = row((self.caption, 1), self.offers_panel, self.look, self.own, close)
        above = row((self.view, 1), self.panel, spacing=10)
        self.setLayout(column((above, 1), buttons, margin=8, spacing=8))
        for keys, step in (("Ctrl+Z", editor.session.undo), ("Ctrl+Shift+Z", editor.session.redo)):
            action(self, keys, step, keys).setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        room = parent.window().size()
        self.resize(QSize(room.width() * 31 // 32, room.height() * 3 // 4))
        editor.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        is_own = bool(self.view.design.picture)
        self.setWindowTitle(self.editor.design.name.replace("[*]", "[*][*]"))
        self.look.setEnabled(not is_own)
        self.offers_panel.setEnabled(not is_own)
        self.panel.setVisible(self.offers_panel.isChecked() and not is_own)
        if is_own:
            self.own.setText("Go back to the drawing")
            self.caption.setText("")
        else:
            self.own.setText("Use my own picture…")
            self.caption.setText("Point at a part to name it. Click it to edit it.")

    def _swap_picture(self) -> None:
        editor = self.editor
        stage_pictured = editor.stage if editor.stats.design.picture else 0
        try:
            editor.swap_picture(self, stage_pictured)
        except REFUSALS as error:
            prompts.tell(self, str(error))
