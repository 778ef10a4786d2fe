"""Small widgets that every panel uses. Users' text stays text in all of them."""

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
# A Mac's delete key is Backspace, and Enter is the one on the keypad.
TWIN_KEYS = (("Del", "Backspace"), ("Return", "Enter"))


def tip(text: str) -> str:
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def unmarked(text: str) -> str:
    """For a tab, a button or a menu, where & marks a shortcut."""
    return text.replace("&", "&&")


class _Wrapped(QLabel):
    """Sets its own height, since nested layouts lose track of a height that follows the width."""

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self._fit()

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room = QRect(0, 0, self.contentsRect().width(), 0)
        needed = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, self.text())
        self.setFixedHeight(needed.height() + self.contentsMargins().top())


class OneLine(QLabel):
    """Takes what room is left. A text that is too long for it is whole in the tooltip."""

    def __init__(self, role: str = "") -> None:
        # A QLabel with no text at all would keep its height when its font changes.
        super().__init__(" ", textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._text = ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """QLabel's own would have the whole window laid out again."""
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
    widget = _Wrapped() if wrap else QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(40)
    return widget


def say(widget: QLabel, text: str) -> None:
    """A label takes no room while it has nothing to say."""
    widget.setText(text)
    widget.setVisible(bool(text))


def button(text: str, act: Callable[[], object]) -> QPushButton:
    widget = QPushButton(unmarked(text))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: act())
    return widget


def tool(
    icon: str, name: str, act: Callable[[], object] | None = None, text: str = ""
) -> QToolButton:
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
    widget = tool(icon, name, text=text)
    widget.setMenu(menu := QMenu(widget))
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setProperty("role", "menu")
    return widget, menu


def action(
    owner: QWidget, text: str, act: Callable[[], object], keys: str | QKeySequence.StandardKey = ""
) -> QAction:
    """In a menu its shortcut works everywhere; on a widget, while that has the focus."""
    result = QAction(text, owner)
    if isinstance(keys, str):
        named = keys.split()
        named += [k.replace(key, twin) for k in named for key, twin in TWIN_KEYS if k.endswith(key)]
        result.setShortcuts([QKeySequence(each) for each in named])
    else:
        result.setShortcuts(keys)
    if not isinstance(owner, QMenu):
        result.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    result.triggered.connect(lambda: act())
    owner.addAction(result)
    return result


def popup(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


# A widget or a layout, a pair of one and its stretch, or None for a spring.
Laid = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _laid(
    direction: QBoxLayout.Direction, items: Iterable[Laid], margin: int, spacing: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for each in items:
        item, stretch = each if isinstance(each, tuple) else (each, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*items: Laid, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _laid(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: Laid, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    return _laid(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def finish_typing() -> None:
    """Take in whatever is half typed, as leaving its field would."""
    focused = QApplication.focusWidget()
    if focused and any(map(focused.inherits, ("QLineEdit", "QPlainTextEdit", "QAbstractSpinBox"))):
        focused.clearFocus()
        if focused.isVisible():
            focused.setFocus()


class Panel(QWidget):
    """Refreshes when its signals fire, but only while it can be seen."""

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__()
        self._behind = True
        for signal in signals:
            signal.connect(self.outdated)

    def outdated(self, *_: object) -> None:
        self._behind = not self.isVisible()
        if not self._behind:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._behind:
            self._behind = False
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class Deferred(QWidget, Generic[W]):
    """Builds its content when that is asked for, or when it is shown, unless it `waits`."""

    built = Signal()

    def __init__(self, build: Callable[[], W], waits: bool = False) -> None:
        super().__init__()
        self.waits = waits
        self._build, self._content, self._holder = build, list[W](), column()
        self.setLayout(self._holder)

    @property
    def content(self) -> W:
        if not self._content:
            self._content.append(self._build())
            self._holder.addWidget(self._content[0])
            self._content[0].show()
            self.built.emit()
        return self._content[0]

    def showEvent(self, event: QShowEvent) -> None:
        if not self.waits:
            self.content.show()
