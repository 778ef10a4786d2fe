"""This module has the small widgets and layout shortcuts that every panel uses.

None of them reads what a user typed as markup.
"""

from collections.abc import Callable, Iterable
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QRect,
    QRectF,
    Qt,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import (
    QAction,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from shipyard.drawing.style import draw_text
from shipyard.gui import theme

W = TypeVar("W", bound=QWidget, covariant=True)
UNLIMITED = 16_777_215  # Qt's own largest size
# A Mac's delete key is Backspace, and Enter is the one on the keypad.
TWIN_KEYS = (("Del", "Backspace"), ("Return", "Enter"))


def tip(text: str) -> str:
    """Turn plain text into a tooltip that wraps, and that shows any markup literally."""
    if not text:
        return ""
    html = escape(text).replace("\n", "<br>")
    return f"<qt>{html}</qt>"


def escape_ampersands(text: str) -> str:
    """Double each ampersand, so that a tab, button or menu does not take it for a shortcut."""
    return text.replace("&", "&&")


class _Wrapped(QLabel):
    """This label wraps its text and sets its own height.

    Nested layouts would lose track of a height that follows the width.
    """

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self._fit()

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        room = QRect(0, 0, self.contentsRect().width(), 0)
        needed = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, self.text())
        self.setFixedHeight(needed.height() + self.contentsMargins().top())


class OneLineLabel(QLabel):
    """A OneLineLabel is a label that shows a single line of text in whatever room is left.

    A text that is too long for the room can be read whole in the tooltip.
    """

    def __init__(self, role: str = "") -> None:
        # A QLabel with no text at all would keep its height when its font changes.
        super().__init__(" ", textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._text = ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """Show new text without having the whole window laid out again, as QLabel would."""
        if text != self._text:
            self._text = text
            self.setToolTip(tip(text))
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = self.palette().color(self.foregroundRole())
            draw_text(painter, QRectF(self.contentsRect()), self._text, ink, self.alignment())


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Make a plain-text label, which the style sheet colors by its `role`, such as "muted"."""
    widget = _Wrapped() if wrap else QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(40)
    return widget


def set_text_or_hide(widget: QLabel, text: str) -> None:
    """Set a label's text, and hide the label while that text is empty."""
    widget.setText(text)
    widget.setVisible(bool(text))


def button(text: str, act: Callable[[], object]) -> QPushButton:
    widget = QPushButton(escape_ampersands(text))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: act())
    return widget


def tool(
    icon: str, name: str, act: Callable[[], object] | None = None, text: str = ""
) -> QToolButton:
    """Make a flat button with an icon, and with `name` as its tooltip."""
    widget = QToolButton()
    widget.setIcon(theme.icon(icon))
    widget.setToolTip(name)
    widget.setAccessibleName(name)
    widget.setAutoRaise(True)
    if text:
        widget.setText(text)
        widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if act:
        widget.clicked.connect(lambda: act())
    return widget


def menu_tool(icon: str, name: str, text: str = "") -> tuple[QToolButton, QMenu]:
    """Make a flat button that drops down a menu, and return it with that menu, still empty."""
    widget = tool(icon, name, text=text)
    menu = QMenu(widget)
    widget.setMenu(menu)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setProperty("role", "menu")
    return widget, menu


def _shortcuts(keys: str) -> list[QKeySequence]:
    """Read keyboard shortcuts that are separated by spaces.

    Where two keys do one job, such as Delete and a Mac's Backspace, both are given.
    """
    named = keys.split()
    twins = []
    for shortcut in named:
        twins += [shortcut.replace(key, twin) for key, twin in TWIN_KEYS if shortcut.endswith(key)]
    return [QKeySequence(shortcut) for shortcut in named + twins]


def action(
    owner: QWidget, text: str, act: Callable[[], object], keys: str | QKeySequence.StandardKey = ""
) -> QAction:
    """Add a command, with any keyboard shortcuts, to a menu or another widget.

    In a menu the shortcuts work everywhere. On a widget they work while it has the focus.
    """
    result = QAction(text, owner)
    if isinstance(keys, str):
        result.setShortcuts(_shortcuts(keys))
    else:
        result.setShortcuts(keys)
    if not isinstance(owner, QMenu):
        result.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    result.triggered.connect(lambda: act())
    owner.addAction(result)
    return result


def popup(parent: QWidget) -> QMenu:
    """Make an empty pop-up menu that deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


# A widget or a layout, a pair of one and its stretch, or None for a spring.
LayoutItem = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _box_layout(
    direction: QBoxLayout.Direction, items: Iterable[LayoutItem], margin: int, spacing: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        stretch = 0
        if isinstance(item, tuple):
            item, stretch = item
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*items: LayoutItem, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Lay widgets out from left to right.

    An item may be paired with its share of the spare room, and None is a gap that stretches.
    """
    return _box_layout(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: LayoutItem, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    """Lay widgets out from top to bottom.

    An item may be paired with its share of the spare room, and None is a gap that stretches.
    """
    return _box_layout(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def widget_with(layout: QLayout) -> QWidget:
    """Wrap a layout in a plain widget."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def finish_typing() -> None:
    """Commit any half-typed text in the focused field, as leaving the field would."""
    focused = QApplication.focusWidget()
    if focused and any(map(focused.inherits, ("QLineEdit", "QPlainTextEdit", "QAbstractSpinBox"))):
        focused.clearFocus()
        if focused.isVisible():
            focused.setFocus()


class Panel(QWidget):
    """A Panel is a widget that refreshes itself when any of its signals fires.

    While it is hidden, it puts the refresh off until it is shown again.
    """

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__()
        self._is_stale = True
        for signal in signals:
            signal.connect(self.outdated)

    def outdated(self, *_: object) -> None:
        """Refresh the panel now if it can be seen, and otherwise when it is next shown."""
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._is_stale = False
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class LazyWidget(QWidget, Generic[W]):
    """A LazyWidget is a placeholder that builds its real widget only when that is needed.

    It builds when `content` is read, or when it is shown unless `waits` is set.
    """

    built = Signal()

    def __init__(self, build: Callable[[], W], waits: bool = False) -> None:
        super().__init__()
        self.waits = waits
        self._build = build
        self._content: W | None = None
        self._holder = column()
        self.setLayout(self._holder)

    @property
    def content(self) -> W:
        if self._content is None:
            self._content = self._build()
            self._holder.addWidget(self._content)
            self._content.show()
            self.built.emit()
        return self._content

    def take_back(self) -> None:
        """Hold the real widget again, after it has been shown somewhere else."""
        self._holder.addWidget(self.content)
        self.content.show()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.waits:
            self.content.show()
