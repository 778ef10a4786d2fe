"""Choosing a slot's system by typing part of its name."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from shipyard.gui import theme
from shipyard.gui.ship.editor import Choice, ShipEditor, choice_of
from shipyard.gui.ship.offers import matching, offers
from shipyard.gui.widgets import column

NOTHING = "Nothing matches. Press Esc to give up."


class Picker(QFrame):
    def __init__(self, editor: ShipEditor, hull: QWidget) -> None:
        super().__init__(hull)
        self.editor, self.hull = editor, hull
        self.found: list[Choice] = []
        self.setObjectName("picker")
        self.query, self.matches = QLineEdit(placeholderText="Part of a name"), QListWidget()
        self.query.setAccessibleName("System to install")
        self.matches.setAccessibleName("Matching systems")
        self.matches.setFocusProxy(self.query)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.query, self.matches, margin=4))
        self.query.textEdited.connect(self._search)
        self.query.installEventFilter(self)
        self.matches.currentRowChanged.connect(self._preview)
        self.matches.itemClicked.connect(self._accept)
        self.hide()

    def begin(self, slot: QRect, text: str) -> None:
        line, room = self.fontMetrics().height(), self.hull.rect()
        width, height = line * 21, min(line * 12, room.height())
        left = (
            slot.right() + 6
            if slot.right() + width < room.right()
            else max(0, slot.left() - width - 6)
        )
        self.setGeometry(left, max(0, min(slot.top(), room.height() - height)), width, height)
        self.query.setText(text)
        self.show()
        self.query.setFocus()
        self._search(text)

    def _search(self, text: str) -> None:
        editor = self.editor
        volumes = editor.session.volumes
        found = matching(
            offers(editor.stats.frame, editor.size, volumes), text, editor.current, volumes
        )
        self.matches.clear()
        self.found = [choice_of(offer) for offer in found]
        for offer in found:
            objection = offer.objection_at(editor.current)
            facts = objection or offer.figures(editor.session.scale)
            item = QListWidgetItem(f"{offer.name}  ·  {facts}", self.matches)
            item.setForeground(QColor(theme.colors().muted if objection else theme.colors().text))
        self.matches.setCurrentRow(0)
        if not found:
            QListWidgetItem(NOTHING, self.matches).setFlags(Qt.ItemFlag.NoItemFlags)

    def _preview(self, index: int) -> None:
        self.editor.try_system(self.found[index] if 0 <= index < len(self.found) else None)

    def _accept(self) -> None:
        if self.found:
            choice = self.found[self.matches.currentRow()]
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
