"""Widgets to type in, choose from and scroll through."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QCompleter,
    QFrame,
    QLineEdit,
    QListWidget,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabWidget,
    QWidget,
)

from shipyard.fields import Choice
from shipyard.gui import theme
from shipyard.gui.widgets import Deferred

V = TypeVar("V")


class LineEdit(QLineEdit):
    """Once its text is taken in, Undo belongs to the document."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo)):
                return False
        return super().event(event)


def search_line(hint: str = "") -> QLineEdit:
    """Qt's own button to clear it takes 60 ms to find its icon."""
    line = QLineEdit(placeholderText=hint)
    clear = line.addAction(theme.icon("x"), QLineEdit.ActionPosition.TrailingPosition)
    clear.setText("Clear the search")
    clear.setVisible(False)
    clear.triggered.connect(line.clear)
    line.textChanged.connect(lambda text: clear.setVisible(bool(text)))
    return line


def suggest(line: QLineEdit, texts: Sequence[str]) -> None:
    completer = QCompleter(texts, line)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
    line.setCompleter(completer)


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    area.setWidget(widget)
    return area


def text_list() -> QListWidget:
    widget = QListWidget()
    widget.setWordWrap(True)
    widget.setSpacing(2)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return widget


def selected_rows(view: QAbstractItemView) -> list[int]:
    selection = view.selectionModel().selection()
    ranges = (selection.at(index) for index in range(selection.count()))
    return sorted({number for each in ranges for number in range(each.top(), each.bottom() + 1)})


class Chooser(QComboBox, Generic[V]):
    chosen = Signal(object)

    def __init__(self, name: str, choices: Sequence[Choice[V]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(24)
        self.choices: list[Choice[V]] = []
        self.offer(choices)
        self.activated.connect(lambda index: self.chosen.emit(self.choices[index][0]))

    def offer(self, choices: Sequence[Choice[V]]) -> None:
        if list(choices) != self.choices:
            self.choices = list(choices)
            self.clear()
            self.addItems([text for _, text in choices])

    @property
    def value(self) -> V:
        return self.choices[self.currentIndex()][0]

    def show_value(self, value: V) -> None:
        self.setCurrentIndex(
            next((n for n, (each, _) in enumerate(self.choices) if each == value), -1)
        )

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not change it


class RoomyRows(QStyledItemDelegate):
    """Leaves a little air above and below a table's text."""

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(0, option.fontMetrics.height() // 2)


class Counter(QSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setRange(0, 10**6)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Pages(QTabWidget):
    def __init__(self, name: str, pages: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.tabBar().setAccessibleName(name)
        self.pages = {title: Deferred(build) for title, build in pages.items()}
        for title, page in self.pages.items():
            self.addTab(scrolling(page), title)

    def turn_to(self, title: str) -> QWidget:
        self.setCurrentIndex(list(self.pages).index(title))
        return self.pages[title].content
