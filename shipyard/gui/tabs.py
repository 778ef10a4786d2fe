"""This module has the window's row of document tabs, and the bar for notices under it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QTabBar, QToolButton

from shipyard.gui import theme
from shipyard.gui.session import NoticeScope, PinnedPage, Session
from shipyard.gui.widgets import button, escape_ampersands, label, row, tip, tool
from shipyard.stored_document import FileType
from shipyard.workspace.documents import AnyDocument

ICONS = {
    FileType.SHIP: "rocket",
    FileType.MAP: "map",
    FileType.VOYAGE: "route",
    FileType.CAMPAIGN: "book-open",
    FileType.FIGHT: "swords",
}
SCREENS = {PinnedPage.HOME: "house", PinnedPage.LIBRARY: "library"}  # with their icons
MOST_NOTICES = 5  # for one tab
LONGEST_NOTICE = 600  # characters


class _CloseButton(QToolButton):
    """This button closes a tab, and shows a dot while the document has unsaved changes.

    Pointing at the dot turns it into a cross. The dot is here, and not in the tab's title, so that
    the tab keeps its width.
    """

    def __init__(self) -> None:
        super().__init__(autoRaise=True)
        self.setIconSize(QSize(11, 11))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._cross = theme.icon("x")
        self._dot = theme.icon("unsaved")
        self._dot.addPixmap(self._cross.pixmap(48), QIcon.Mode.Active)

    def mark(self, is_unsaved: bool) -> None:
        name = "Close (it has unsaved changes)" if is_unsaved else "Close"
        if name != self.toolTip():
            self.setIcon(self._dot if is_unsaved else self._cross)
            self.setToolTip(name)
            self.setAccessibleName(name)


class DocumentTabs(QTabBar):
    """This tab bar has a tab for each open document.

    The Home and Library pages have buttons instead (`pinned`), which never scroll away. Each also
    has a hidden tab, which is the current one while that page is shown.
    """

    def __init__(self, session: Session, close: Callable[[AnyDocument], object]) -> None:
        super().__init__(expanding=False, usesScrollButtons=True)
        self.session = session
        self.close_document = close
        self.documents: list[AnyDocument] = []
        self.closers: dict[AnyDocument, _CloseButton] = {}
        self.setObjectName("documents")
        self.setAccessibleName("Pages")
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.pinned: dict[PinnedPage, QToolButton] = {}
        for screen, icon in SCREENS.items():
            self.setTabVisible(self.addTab(screen), False)
            pinned = tool(icon, screen, partial(self._show, screen), screen)
            self.pinned[screen] = pinned
            pinned.setCheckable(True)
            pinned.setProperty("role", "tab")
            pinned.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.currentChanged.connect(self._turn_to)
        for signal in (session.documents_changed, session.changed, session.players_view_changed):
            signal.connect(self.refresh)

    def _show(self, screen: PinnedPage) -> None:
        self.session.show_screen(screen)
        self.refresh()  # a second click must not leave the button unchecked

    def _turn_to(self, index: int) -> None:
        if index < len(SCREENS):
            self.session.show_screen(list(SCREENS)[index])
        else:
            self.session.show(self.documents[index - len(SCREENS)])

    def refresh(self) -> None:
        session = self.session
        documents = session.workspace.open
        with QSignalBlocker(self):
            for gone in [each for each in self.documents if each not in documents]:
                self.removeTab(len(SCREENS) + self.documents.index(gone))
                self.documents.remove(gone)
                del self.closers[gone]
            for document in documents[len(self.documents) :]:
                self._add(document)
            for index, document in enumerate(self.documents, len(SCREENS)):
                self._label(index, document)
            self.setCurrentIndex([*SCREENS, *self.documents].index(session.front or session.screen))
        for screen, pinned in self.pinned.items():
            pinned.setChecked(session.front is None and screen == session.screen)

    def _label(self, index: int, document: AnyDocument) -> None:
        session = self.session
        text = escape_ampersands(session.masked(session.workspace.title_of(document)))
        if text != self.tabText(index):
            self.setTabText(index, text)
        self.closers[document].mark(document.modified)
        self.setTabToolTip(index, tip(session.masked(str(document.path or "Not saved yet"))))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.updateGeometry()  # tabs added while it was hidden leave it with no height

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint()) - len(SCREENS)
        if event.button() == Qt.MouseButton.MiddleButton and index >= 0:
            self.close_document(self.documents[index])
        super().mouseReleaseEvent(event)

    def _add(self, document: AnyDocument) -> None:
        self.documents.append(document)
        closer = _CloseButton()
        self.closers[document] = closer
        closer.mark(document.modified)
        closer.clicked.connect(lambda: self.close_document(document))
        index = self.addTab(theme.icon(ICONS[document.kind]), escape_ampersands(document.title))
        self.setTabButton(index, QTabBar.ButtonPosition.RightSide, closer)

    def step(self, by: int) -> None:
        """Move so many tabs to the right, or to the left if negative, wrapping at the ends."""
        self.setCurrentIndex((self.currentIndex() + by) % self.count())


class _Notice(NamedTuple):
    text: str
    button_text: str  # empty if there is no button
    act: Callable[[], object] | None
    scope: NoticeScope


class NoticeBar(QFrame):
    """This bar shows the newest notice for the tab in front. Dismissing it shows the one before."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.session = session
        self.notices: list[_Notice] = []
        self.text = label(wrap=True)
        self.button = button("OK", self._act)
        self.setLayout(
            row((self.text, 1), self.button, tool("x", "Dismiss", self.dismiss), margin=3)
        )
        self.hide()
        session.noticed.connect(self._add)
        session.withdrawn.connect(self._withdraw)
        session.shown.connect(self._follow_tabs)

    def _is_in_view(self, notice: _Notice) -> bool:
        session, tabs = self.session, notice.scope.tabs
        return not tabs or (session.front or session.screen) in tabs or session.voyage in tabs

    def _has_lapsed(self, notice: _Notice) -> bool:
        tabs, is_passing = notice.scope
        if is_passing:
            return (self.session.front or self.session.screen) not in tabs
        return bool(tabs) and tabs.isdisjoint([*SCREENS, *self.session.workspace.open])

    def _newest(self) -> _Notice | None:
        return next(filter(self._is_in_view, reversed(self.notices)), None)

    def _follow_tabs(self) -> None:
        if self.notices:
            self.notices = [notice for notice in self.notices if not self._has_lapsed(notice)]
            self._show()

    def _withdraw(self, text: str) -> None:
        self.notices = [notice for notice in self.notices if notice.text != text]
        self._show()

    def _add(
        self, text: str, button_text: str, act: Callable[[], object] | None, scope: NoticeScope
    ) -> None:
        self.notices = [each for each in self.notices if (each.text, each.scope) != (text, scope)]
        alike = [each for each in self.notices if each.scope == scope]
        if len(alike) >= MOST_NOTICES:
            self.notices.remove(alike[0])
        self.notices.append(_Notice(text, button_text, act, scope))
        self._show()

    def _show(self) -> None:
        newest = self._newest()
        self.setVisible(newest is not None)
        if newest:
            self.text.setText(newest.text[:LONGEST_NOTICE])
            self.button.setText(newest.button_text)
            self.button.setVisible(bool(newest.button_text))

    def dismiss(self) -> None:
        if newest := self._newest():
            self.notices.remove(newest)
        self._show()

    def _act(self) -> None:
        newest = self._newest()
        self.dismiss()
        if newest and newest.act:
            newest.act()
