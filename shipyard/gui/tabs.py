"""The window's trim: a tab for each open document, the docks' grips and the bar for notices."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QFrame, QTabBar, QWidget

from shipyard.gui import theme
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, label, row, say, tip, tool, unmarked
from shipyard.stored import FileType
from shipyard.workspace.documents import AnyDocument

ICONS = {FileType.SHIP: "rocket", FileType.MAP: "map", FileType.VOYAGE: "route"}


class DocumentTabs(QTabBar):
    def __init__(
        self, session: Session, voyages: bool, close: Callable[[AnyDocument], object]
    ) -> None:
        super().__init__(expanding=False, usesScrollButtons=True)
        self.session, self.voyages, self.close_document = session, voyages, close
        self.documents: list[AnyDocument] = []
        self.setObjectName("documents")
        self.setAccessibleName("Open voyages" if voyages else "Open ships and maps")
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.currentChanged.connect(lambda index: session.show(self.documents[index]))
        for signal in (session.listed, session.changed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        session = self.session
        documents = [
            d for d in session.workspace.open if (d.kind == FileType.VOYAGE) == self.voyages
        ]
        with QSignalBlocker(self):
            for gone in [each for each in self.documents if each not in documents]:
                self.removeTab(self.documents.index(gone))
                self.documents.remove(gone)
            for each in documents[len(self.documents) :]:
                self._add(each)
            for index, each in enumerate(documents):
                text = unmarked(session.workspace.title_of(each)) + (" •" if each.modified else "")
                if self.tabText(index) != text:
                    self.setTabText(index, text)
                self.setTabToolTip(index, tip(str(each.path or "Not saved yet")))
                if each is (session.voyage if self.voyages else session.front):
                    self.setCurrentIndex(index)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.updateGeometry()  # tabs added while it was hidden leave it with no height

    def _add(self, document: AnyDocument) -> None:
        self.documents.append(document)
        closer = tool("x", "Close", lambda: self.close_document(document))
        closer.setIconSize(QSize(11, 11))
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTabButton(
            self.addTab(theme.icon(ICONS[document.kind]), unmarked(document.title)),
            QTabBar.ButtonPosition.RightSide,
            closer,
        )

    def step(self, by: int) -> None:
        if self.count():
            self.setCurrentIndex((self.currentIndex() + by) % self.count())


class Grip(QWidget):
    """A dock's slim handle, which becomes a title bar while the dock floats."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.closer = label(role="heading"), tool("x", "Put it back")
        self.setLayout(row(self.title, None, self.closer, margin=3))
        self.setToolTip("Drag to move this panel")
        self.closer.clicked.connect(self._dock_again)
        self.set_title("")

    def set_title(self, text: str) -> None:
        say(self.title, text)
        self.closer.setVisible(bool(text))

    def _dock_again(self) -> None:
        if isinstance(dock := self.parentWidget(), QDockWidget):
            dock.setFloating(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRect(self.width() // 2 - 14, 2, 28, 2) if self.title.isHidden() else self.rect()
        with QPainter(self) as painter:
            painter.fillRect(bar, QColor(theme.colors().line))


class NoticeBar(QFrame):
    """Shows the newest message. Dismissing it brings back the one before."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.notices: list[tuple[str, str, Callable[[], object] | None]] = []
        self.text, self.button = label(wrap=True), button("OK", self._act)
        self.setLayout(
            row((self.text, 1), self.button, tool("x", "Dismiss", self.dismiss), margin=3)
        )
        self.hide()
        session.noticed.connect(self._add)

    def _add(self, text: str, button_text: str, act: Callable[[], object] | None) -> None:
        self.notices = [
            *(each for each in self.notices if each[0] != text),
            (text, button_text, act),
        ][-5:]
        self._show()

    def _show(self) -> None:
        self.setVisible(bool(self.notices))
        if self.notices:
            text, button_text, _ = self.notices[-1]
            self.text.setText(text[:600])
            self.button.setText(button_text)
            self.button.setVisible(bool(button_text))

    def dismiss(self) -> None:
        del self.notices[-1:]
        self._show()

    def _act(self) -> None:
        act = self.notices[-1][2]
        self.dismiss()
        if act:
            act()
