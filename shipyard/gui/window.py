"""This module has the main window, which starts up, takes dropped files, and closes safely."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from shipyard.errors import InputError
from shipyard.gui.autosave import Autosave
from shipyard.gui.menu_builder import MENU_TITLES, MenuBuilder
from shipyard.gui.preferences import Preference
from shipyard.gui.time_sliced_tasks import collect_garbage_briefly
from shipyard.gui.window_layout import PagedWindow
from shipyard.paths import EXAMPLES, RESOURCES
from shipyard.ships.design import Design
from shipyard.stored_document import FileType

if TYPE_CHECKING:
    from shipyard.gui.follower_updates import FollowerUpdates

FIRST_LAUNCH = [EXAMPLES / "merchant.ship", EXAMPLES / "salt-run.voyage"]


class Window(PagedWindow):
    """The Window is Shipyard's main window.

    To the tabs and pages it adds the menus, autosaving, starting up and closing.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.autosave = Autosave(self, self.session)
        self.menu_builder = MenuBuilder()
        self.menus = [self.menuBar().addMenu(title) for title in MENU_TITLES]
        session = self.session
        for signal in (
            session.documents_changed,
            session.edited,
            session.preferences_changed,
        ):
            signal.connect(self._refresh)
        session.changed.connect(self._refresh_unless_editing)
        session.ship_saved.connect(self._update_followers)
        self.follower_updates: FollowerUpdates | None = None
        session.players_view_changed.connect(self._refresh)
        self.campaign_page.built.connect(
            lambda: self.campaign_page.content.editor.changed.connect(self._refresh)
        )
        QApplication.styleHints().colorSchemeChanged.connect(session.preferences_changed)

    def start(self, files: Sequence[Path] = ()) -> None:
        """Show the window with the documents that were open last time, and then open `files`.

        The ship's hull is painted before anything else is built, because the plotting library takes
        as long to load as all the rest.
        """
        session = self.session
        preferences = session.preferences
        were_open = preferences.paths(Preference.OPEN)
        earlier = list(filter(os.path.isfile, were_open))
        in_front = [path for path in preferences.paths(Preference.IN_FRONT) if path in earlier]
        if not preferences.contains(Preference.OPEN) and not files:
            earlier = FIRST_LAUNCH
            in_front = FIRST_LAUNCH[:1]
        session.load_house_rules()
        self.autosave.offer_back()
        ships = [path for path in earlier if FileType.of(path) == FileType.SHIP]
        self._reopen(ships)

        def finish() -> None:
            if not self.is_ready:
                self.build_the_rest()
                self._fill_menus_and_icon()
                others = [path for path in earlier if path not in ships]
                self._reopen(others + in_front)
                self.file_commands.open(files)
                session.catch_up()
                self._report_missing([path for path in were_open if path not in earlier])
                collect_garbage_briefly()

        self.ship_page.hull.painted.connect(finish, Qt.ConnectionType.QueuedConnection)
        QTimer.singleShot(500 if self.ship_editor.document else 0, self, finish)
        self.show()
        self.ship_page.hull.setFocus()

    def _reopen(self, paths: Sequence[Path]) -> None:
        """Reopen the last run's files, showing only the last so that no other page is built."""
        session = self.session
        last = None
        for path in paths:
            try:
                last = self.file_commands.loaded(path) or last
            except InputError as error:
                self._report_unreadable(path, error)
            if last:
                session.workspace.reopen(last)
                session.document_focus.notice(last)
        if last:
            session.show(last)

    def _report_missing(self, paths: Sequence[Path]) -> None:
        """Say which of the last run's files are gone. This comes last, so that nothing hides it."""
        if self.notices.isVisible():  # it may already name a ship whose stored copy is in use
            paths = [path for path in paths if str(path) not in self.notices.text.text()]
        if len(paths) == 1:
            self.session.warn(f"{paths[0]} was open last time, and is now missing.")
        elif paths:
            names = ", ".join(path.name for path in paths)
            self.session.warn(
                f"{len(paths)} files were open last time, and are now missing: {names}."
            )

    def _report_unreadable(self, path: Path, error: InputError) -> None:
        from shipyard.files.earlier_versions import versions_of

        button = "Last good version…" if versions_of(path) else ""
        self.session.warn(str(error), button, partial(self.file_commands.refuse, path, error))

    def _fill_menus_and_icon(self) -> None:
        from shipyard.gui.menu_items import menus_of

        for menu, description in zip(self.menus, menus_of(self), strict=True):
            self.menu_builder.fill(menu, description)
        self._refresh()
        self.setWindowIcon(QIcon(str(RESOURCES / "icons/shipyard.svg")))

    def _update_followers(self, path: Path, before: Design, moved_from: Path | None) -> None:
        from shipyard.gui.follower_updates import FollowerUpdates
        from shipyard.workspace.library.update_followers import SavedDesign

        self.follower_updates = self.follower_updates or FollowerUpdates(self.file_commands)
        self.follower_updates.add(SavedDesign(path, before, moved_from))

    def _refresh_unless_editing(self) -> None:
        if not self.session.is_editing:
            self._refresh()

    def _refresh(self) -> None:
        title = "Shipyard"
        if front := self.session.front:
            unsaved_mark = " •" if front.modified else ""
            title = f"{front.title}{unsaved_mark} — Shipyard"
        # Qt takes [*] for a placeholder unless it is doubled.
        self.setWindowTitle(self.session.masked(title).replace("[*]", "[*][*]"))
        self.menu_builder.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Open a file that was double-clicked on macOS.

        That system sends the file to the application as an event, and not on its command line.
        """
        if isinstance(event, QFileOpenEvent):
            wait_ms = 0 if self.is_ready else 1500
            QTimer.singleShot(wait_ms, self, partial(self.file_commands.open, [Path(event.file())]))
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
        if self.follower_updates:
            self.follower_updates.finish_now()
        if self.screen_updater:
            self.screen_updater.screen.close()
        self.remember_size()
        self.autosave.finish()
        self.session.preferences.sync()
