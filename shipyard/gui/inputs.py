"""This module has the widgets that the GM types in, chooses from and scrolls through."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QCompleter,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabWidget,
    QWidget,
)

from shipyard.form_fields import Choice
from shipyard.gui import theme
from shipyard.gui.widgets import LazyWidget

V = TypeVar("V")


def is_undo_shortcut(event: QEvent) -> bool:
    """Say whether Qt is offering a field the keys of Undo or Redo, before the menu has them."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    keys = QKeySequence.StandardKey
    return event.matches(keys.Undo) or event.matches(keys.Redo)


class LineEdit(QLineEdit):
    """This text field passes Undo and Redo to the document, unless it holds unfinished typing."""

    def event(self, event: QEvent) -> bool:
        if is_undo_shortcut(event) and not self.isModified():
            return False
        return super().event(event)


def search_line(hint: str = "") -> QLineEdit:
    """Make a search field with a button that clears it.

    Qt's own clear button is not used, because it takes 60 ms to find its icon.
    """
    line = QLineEdit(placeholderText=hint)
    clear = line.addAction(theme.icon("x"), QLineEdit.ActionPosition.TrailingPosition)
    clear.setText("Clear the search")
    clear.setVisible(False)
    clear.triggered.connect(line.clear)
    line.textChanged.connect(lambda text: clear.setVisible(bool(text)))
    return line


def suggest(line: QLineEdit, texts: Sequence[str]) -> None:
    """Have a text field complete what is typed from the given texts, ignoring case."""
    completer = QCompleter(texts, line)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
    line.setCompleter(completer)


def scrolling(widget: QWidget) -> QScrollArea:
    """Wrap a widget in a frameless area that scrolls only up and down."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    area.setWidget(widget)
    return area


def text_list() -> QListWidget:
    """Make a list widget whose items wrap onto several lines."""
    widget = QListWidget()
    widget.setWordWrap(True)
    widget.setSpacing(2)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return widget


def selected_rows(view: QAbstractItemView) -> list[int]:
    selection = view.selectionModel().selection()
    rows: set[int] = set()
    for index in range(selection.count()):
        block = selection.at(index)
        rows.update(range(block.top(), block.bottom() + 1))
    return sorted(rows)


class DropDown(QComboBox, Generic[V]):
    """A DropDown is a drop-down list in which each text stands for a value.

    It emits `chosen` with that value when the GM picks one.
    """

    chosen = Signal(object)

    def __init__(self, name: str, choices: Sequence[Choice[V]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(24)
        self.choices: list[Choice[V]] = []
        self.offer(choices)
        self.activated.connect(lambda index: self.chosen.emit(self._value_at(index)))

    def _value_at(self, index: int) -> V:
        value, _ = self.choices[index]
        return value

    def offer(self, choices: Sequence[Choice[V]]) -> None:
        """Fill the drop-down list with these choices, unless it holds them already."""
        if list(choices) != self.choices:
            self.choices = list(choices)
            self.clear()
            self.addItems([text for _, text in choices])

    @property
    def value(self) -> V:
        return self._value_at(self.currentIndex())

    def show_value(self, value: V) -> None:
        """Select the choice that has this value, or nothing if there is no such choice."""
        for index, (offered, _) in enumerate(self.choices):
            if offered == value:
                self.setCurrentIndex(index)
                return
        self.setCurrentIndex(-1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not change it


class RoomyRows(QStyledItemDelegate):
    """This item delegate adds a little space above and below the text in a table's rows."""

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(0, option.fontMetrics.height() // 2)


class CountBox(QSpinBox):
    """A CountBox is a spin box for a whole number up to a million, which ignores the wheel."""

    def __init__(self) -> None:
        super().__init__()
        self.setRange(0, 10**6)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class LazyTabs(QTabWidget):
    """This tab widget gives each tab a scroll bar, and builds its content when first needed."""

    def __init__(self, name: str, pages: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.tabBar().setAccessibleName(name)
        self.pages = {title: LazyWidget(build) for title, build in pages.items()}
        for title, page in self.pages.items():
            self.addTab(scrolling(page), title)

    def turn_to(self, title: str) -> QWidget:
        """Switch to the tab with this title, and return its content."""
        self.setCurrentIndex(list(self.pages).index(title))
        return self.pages[title].content


class CheckList(QListWidget):
    """This list has a check box on each line, so that any number of choices can be ticked."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.ids: list[str] = []

    def offer(self, choices: Sequence[Choice[str]], ticked: Collection[str]) -> None:
        self.clear()
        self.ids = [key for key, _ in choices]
        for key, text in choices:
            item = QListWidgetItem(text, self)
            item.setCheckState(Qt.CheckState.Checked if key in ticked else Qt.CheckState.Unchecked)

    @property
    def ticked(self) -> list[str]:
        """These are the ids of the choices that are ticked, in the order of the list."""
        return [
            key
            for row, key in enumerate(self.ids)
            if self.item(row).checkState() == Qt.CheckState.Checked
        ]
