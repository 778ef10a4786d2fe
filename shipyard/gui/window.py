"""The main window: starting, following the disk, and closing."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFileOpenEvent, QIcon
from PySide6.QtWidgets import (
    QApplication,
)

from shipyard.errors import InputError
from shipyard.gui.autosave import Autosave
from shipyard.gui.jobs import collect_garbage_briefly
from shipyard.gui.menus import MENU_TITLES, MenuBuilder
from shipyard.gui.pages import PagedWindow
from shipyard.gui.preferences import Preference
from shipyard.paths import EXAMPLES, RESOURCES
from shipyard.stored import FileType

FIRST_LAUNCH = [EXAMPLES / "merchant.ship", EXAMPLES / "salt-run.voyage"]


class Window(PagedWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.autosave, self.builder = Autosave(self, self.session), MenuBuilder()
        self.menus = [self.menuBar().addMenu(title) for title in MENU_TITLES]
        session = self.session
        for signal in (session.changed, session.listed, session.edited, session.preferred):
            signal.connect(self._refresh)
        session.faced.connect(self._refresh)
        self.campaign_page.built.connect(
            lambda: self.campaign_page.content.editor.changed.connect(self._refresh)
        )
        QApplication.styleHints().colorSchemeChanged.connect(session.preferred)

    def start(self, files: Sequence[Path] = ()) -> None:
        """Paint the hull first. The plot's library takes as long to load as all the rest."""
        session, preferences = self.session, self.session.preferences
        earlier = list(filter(os.path.isfile, preferences.paths(Preference.OPEN)))
        in_front = [path for path in preferences.paths(Preference.IN_FRONT) if path in earlier]
        if not preferences.contains(Preference.OPEN) and not files:
            earlier, in_front = FIRST_LAUNCH, FIRST_LAUNCH[:1]
        session.load_house_rules()
        self.autosave.offer_back()
        ships = [path for path in earlier if FileType.of(path) == FileType.SHIP]
        self._reopen(ships)

        def finish() -> None:
            if not self.is_ready:
                self.build_the_rest()
                self._connect()
                self._reopen([*(path for path in earlier if path not in ships), *in_front])
                self.file_commands.open(files)
                session.catch_up()
                collect_garbage_briefly()

        self.ship_page.hull.painted.connect(finish, Qt.ConnectionType.QueuedConnection)
        QTimer.singleShot(500 if self.ship_editor.document else 0, self, finish)
        self.show()
        self.ship_page.hull.setFocus()

    def _reopen(self, paths: Sequence[Path]) -> None:
        """Only the last is shown, so that no other kind of page is built before it is wanted."""
        session, last = self.session, None
        for path in paths:
            try:
                last = self.file_commands.loaded(path) or last
            except InputError as error:
                self._tell_of(path, error)
            if last:
                session.workspace.reopen(last)
                session.viewpoint.notice(last)
        if last:
            session.show(last)

    def _tell_of(self, path: Path, error: InputError) -> None:
        from shipyard.files.versions import versions_of

        button = "Last good version…" if versions_of(path) else ""
        self.session.notice(str(error), button, partial(self.file_commands.refuse, path, error))

    def _connect(self) -> None:
        from shipyard.gui.actions import menus_of

        for menu, table in zip(self.menus, menus_of(self), strict=True):
            self.builder.fill(menu, table)
        self._refresh()
        self.setWindowIcon(QIcon(str(RESOURCES / "icons/shipyard.svg")))

    def _refresh(self) -> None:
        front = self.session.front
        title = f"{front.title}{' •' if front.modified else ''} — Shipyard" if front else "Shipyard"
        self.setWindowTitle(self.session.masked(title).replace("[*]", "[*][*]"))
        self.builder.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS hands a double-clicked file to the application, not to its command line."""
        if isinstance(event, QFileOpenEvent):
            QTimer.singleShot(
                0 if self.is_ready else 1500,
                self,
                partial(self.file_commands.open, [Path(event.file())]),
            )
        return False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.is_ready:
            QTimer.singleShot(0, self, self.file_commands.follow_disk)
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.file_commands.open(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.autosave.finished:
            return
        if not self.file_commands.may_quit():
            event.ignore()
            return
        if self.projector:
            self.projector.screen.close()
        self.remember_size()
        self.autosave.finish()
        self.session.preferences.sync()
