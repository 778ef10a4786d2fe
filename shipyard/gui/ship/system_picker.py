"""This module has the pop-up in which the GM picks a slot's system by typing part of its name."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from shipyard.gui import theme
from shipyard.gui.ship.editing_state import ShipEditor, choice_of
from shipyard.gui.widgets import column, label, tip
from shipyard.ships.catalog_search import SystemOffer
from shipyard.ships.supplements_in_play import volumes_offered
from shipyard.ships.system_search import advice_when_none_found, find_systems

NOTHING = "Nothing matches. Esc closes this list."


class SystemPicker(QFrame):
    """This pop-up beside a slot lists the systems that match what the GM types.

    It previews and explains the highlighted system, and Enter installs it.
    """

    def __init__(self, editor: ShipEditor, hull: QWidget) -> None:
        super().__init__(hull)
        self.editor = editor
        self.hull = hull
        self.found: list[SystemOffer] = []
        self.setObjectName("picker")
        self.query = QLineEdit(placeholderText="A name, or a word such as engine")
        self.matches = QListWidget()
        self.about = label(wrap=True)
        self.query.setAccessibleName("System to install")
        self.matches.setAccessibleName("Matching systems")
        self.matches.setFocusProxy(self.query)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.query, self.matches, self.about, margin=4))
        self.query.textEdited.connect(self._search)
        self.query.installEventFilter(self)
        self.matches.currentRowChanged.connect(self._preview)
        self.matches.itemClicked.connect(self._accept)
        self.hide()

    def begin(self, slot: QRect, text: str) -> None:
        """Open the search pop-up for ship systems beside a hull slot, with `text` typed in."""
        line = self.fontMetrics().height()
        room = self.hull.rect()
        width = line * 24
        height = min(line * 16, room.height())
        if slot.right() + width < room.right():
            left = slot.right() + 6
        else:
            left = max(0, slot.left() - width - 6)
        top = max(0, min(slot.top(), room.height() - height))
        self.setGeometry(left, top, width, height)
        self.query.setText(text)
        self.show()
        self.query.setFocus()
        self._search(text)

    def _search(self, text: str) -> None:
        editor = self.editor
        volumes = volumes_offered(editor.design)
        self.matches.clear()
        self.found = find_systems(text, editor.stats, editor.current, editor.size)
        colors = theme.colors()
        for offer in self.found:
            tag = offer.tag(editor.current, volumes, editor.session.scale)
            item = QListWidgetItem(f"{offer.name}  ·  {tag}", self.matches)
            is_ruled_out = offer.objection_at(editor.current)
            item.setForeground(QColor(colors.muted if is_ruled_out else colors.text))
            explanation = offer.explanation(editor.current, volumes)
            item.setToolTip(tip(explanation))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, explanation)
        self.matches.setCurrentRow(0)
        if not self.found:
            QListWidgetItem(NOTHING, self.matches).setFlags(Qt.ItemFlag.NoItemFlags)
            self.about.setText(advice_when_none_found(text, editor.stats))

    def _preview(self, index: int) -> None:
        editor = self.editor
        if 0 <= index < len(self.found):
            offer = self.found[index]
            self.about.setText(offer.explanation(editor.current, volumes_offered(editor.design)))
            editor.try_system(choice_of(offer))
        else:
            editor.try_out(None)

    def _accept(self) -> None:
        if self.found:
            choice = choice_of(self.found[self.matches.currentRow()])
            self.hull.setFocus()
            self._dismiss()
            self.editor.install_and_advance(choice)

    def _dismiss(self) -> None:
        self.hide()
        self.editor.try_out(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._dismiss()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            key = event.key()
            if key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
                self.matches.keyPressEvent(event)
            elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._accept()
            elif key == Qt.Key.Key_Escape:
                self.hull.setFocus()
                self._dismiss()
            else:
                return False
            event.accept()
            return True
        return False
