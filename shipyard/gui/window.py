"""The main window: docks around the hull or the map."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFileOpenEvent, QIcon
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QMainWindow,
    QStackedWidget,
    QTabWidget,
    QToolBar,
    QWidget,
)

from shipyard.errors import InputError
from shipyard.gui import theme
from shipyard.gui.autosave import Autosave
from shipyard.gui.commands import Commands
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.menus import MENUS, fill_menus
from shipyard.gui.session import Session
from shipyard.gui.ship.catalog import CatalogPanel
from shipyard.gui.ship.details import Details
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.ship.header import Header
from shipyard.gui.ship.strip import StatStrip
from shipyard.gui.ship.view import HullView
from shipyard.gui.tabs import DocumentTabs, Grip, NoticeBar
from shipyard.gui.widgets import Deferred, button, column, holding, label, row, tool
from shipyard.paths import EXAMPLES, RESOURCES

if TYPE_CHECKING:
    from shipyard.gui.voyage.editor import VoyageEditor
    from shipyard.gui.voyage.panel import RoutePanel

Area = Qt.DockWidgetArea
ROOMY = QSize(1600, 960)
FIRST_LAUNCH = [EXAMPLES / "merchant.ship", EXAMPLES / "salt-run.voyage"]


class Window(QMainWindow):
    voyage_editor: "VoyageEditor"
    route: "RoutePanel"

    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self._retheme()
        session.preferred.connect(self._retheme)
        self.setAcceptDrops(True)
        self.file_commands, self.autosave = FileCommands(self, session), Autosave(self, session)
        self.ship_editor, self.commands = ShipEditor(session), Commands(self)
        self.is_ready = False
        self._build_top()
        self._build_middle()
        self._build_docks()
        self.menus = [self.menuBar().addMenu(title) for title in MENUS]
        session.shown.connect(self._turn)
        for signal in (session.changed, session.listed):
            signal.connect(self._retitle)
        QApplication.styleHints().colorSchemeChanged.connect(session.preferred)
        self._restore_layout()
        self._turn()

    def _build_top(self) -> None:
        self.tabs = DocumentTabs(self.session, False, self.file_commands.close)
        self.header, self.strip = Header(self.ship_editor), StatStrip(self.ship_editor)
        self.notices = NoticeBar(self.session)
        tabs = row(self.tabs, tool("plus", "New ship", self.commands.new_ship), None)
        bar = QToolBar("Ship", movable=False)
        bar.setObjectName("top")
        layout = column(tabs, self.notices, self.header, self.strip, spacing=3)
        layout.setContentsMargins(4, 0, 4, 2)
        bar.addWidget(holding(layout))
        bar.toggleViewAction().setVisible(False)
        self.addToolBar(bar)

    def _build_middle(self) -> None:
        self.hull, self.map = HullView(self.ship_editor), Deferred(self._map_page)
        offers = (
            button("New ship", self.commands.new_ship),
            button("Open…", self.file_commands.ask_to_open),
            button("Design one for me…", self.commands.design),
        )
        advice = label("No ship is open. Start one, or pick an example from the Library.", "muted")
        self.nothing = holding(
            column(None, row(None, advice, None), row(None, *offers, None), None, spacing=10)
        )
        self.middle = QStackedWidget()
        for page in (self.hull, self.map, self.nothing):
            self.middle.addWidget(page)
        self.setCentralWidget(self.middle)

    def _map_page(self) -> QWidget:
        from shipyard.gui.map.page import MapPage

        return MapPage(self.voyage_editor, self.commands.new_voyage)

    def _library(self) -> QWidget:
        from shipyard.gui.library import LibraryPanel

        return LibraryPanel(self.session, self.file_commands, self.commands)

    def _dock(self, title: str, area: Area, *pages: QWidget) -> QDockWidget:
        dock, stack = QDockWidget(title, self), QStackedWidget()
        for page in pages:
            stack.addWidget(page)
        dock.setObjectName(title)
        dock.setWidget(stack)
        dock.setTitleBarWidget(grip := Grip())
        if area != Area.BottomDockWidgetArea:  # the route's tabs are its title bar
            dock.topLevelChanged.connect(
                lambda floats: grip.set_title(dock.windowTitle() if floats else "")
            )
        self.addDockWidget(area, dock)
        return dock

    def _build_docks(self) -> None:
        self.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.catalog, self.details = CatalogPanel(self.ship_editor), Details(self.ship_editor)
        # Both are filled once the hull has been painted.
        self.catalog.setEnabled(False)
        self.details.pages["Slot"].hide()
        self.library = Deferred(self._library)
        finder, inspector = (
            Deferred(lambda: self.map.content.finder),
            Deferred(lambda: self.map.content.inspector),
        )
        self.docks = {
            "Catalog": self._dock("Catalog", Area.LeftDockWidgetArea, self.catalog, finder),
            "Library": self._dock("Library", Area.LeftDockWidgetArea, self.library),
            "Details": self._dock("Details", Area.RightDockWidgetArea, self.details, inspector),
            "Route": self._dock("Route", Area.BottomDockWidgetArea, QWidget()),
        }
        self.tabifyDockWidget(self.docks["Catalog"], self.docks["Library"])
        self.docks["Catalog"].raise_()
        self.docks["Library"].visibilityChanged.connect(self._show_library)
        self.library.hide()
        self.strip.problems_wanted.connect(
            lambda: self.reveal("Details", lambda: self.details.turn_to("Problems"))
        )
        self.hull.details_wanted.connect(
            lambda: self.reveal("Details", lambda: self.details.turn_to("Slot"))
        )
        self.header.rules_wanted.connect(self.commands.house_rules)

    def _show_library(self) -> None:
        """Qt keeps a dock behind a tab shown, but off to one side."""
        self.library.setVisible(self.docks["Library"].geometry().right() >= 0 and self.is_ready)

    def reveal(self, dock: str, then: Callable[[], object] | None = None) -> None:
        self.docks[dock].show()
        self.docks[dock].raise_()
        if then:
            then()

    def reset_layout(self) -> None:
        self.restoreState(self._usual_layout)
        docks, line = self.docks, self.fontMetrics().height()
        self.resizeDocks(
            [docks["Catalog"], docks["Details"]], [line * 19, line * 21], Qt.Orientation.Horizontal
        )
        self.resizeDocks([docks["Route"]], [int(self.height() * 0.39)], Qt.Orientation.Vertical)

    def _restore_layout(self) -> None:
        self._usual_layout = self.saveState()
        room = self.screen().availableSize()
        self.resize(room.boundedTo(ROOMY))
        if room.height() < ROOMY.height() + 40:  # the frame would hang off the screen
            self.setWindowState(Qt.WindowState.WindowMaximized)
        geometry, state = (
            QByteArray.fromBase64(self.session.preference(key).encode())
            for key in ("geometry", "layout")
        )
        self.restoreGeometry(geometry)
        if not self.restoreState(state):
            self.reset_layout()

    def start(self, files: Sequence[Path] = ()) -> None:
        """Paint the hull first. The plot's library takes as long to load as all the rest."""
        session = self.session
        is_first = not session.preferences.contains("open")
        earlier = FIRST_LAUNCH if is_first else [p for p in session.paths("open") if p.is_file()]
        earlier = [] if files and is_first else earlier
        in_front = [path for path in session.paths("in_front") if path in earlier]
        session.load_house_rules()
        self.autosave.offer_back()
        ships = [path for path in earlier if path.suffix.lower() == ".ship"]
        self._reopen(ships)

        def finish() -> None:
            if not self.is_ready:
                self.catalog.setEnabled(True)
                self.catalog.outdated()
                self.details.pages["Slot"].show()
                self.repaint()
                self._build_route()
                self._reopen([path for path in earlier if path not in ships])
                self._reopen(in_front)
                self.file_commands.open(files)
                if self.ship_editor.document:
                    self.hull.setFocus()
                session.activate(session.front)

        self.hull.painted.connect(finish, Qt.ConnectionType.QueuedConnection)
        QTimer.singleShot(500 if self.ship_editor.document else 0, self, finish)
        self.show()
        self.hull.setFocus()

    def _reopen(self, paths: Sequence[Path]) -> None:
        for path in paths:
            try:
                self.session.show(self.session.workspace.load(path))
            except InputError as error:
                self.session.notice(str(error))

    def _build_route(self) -> None:
        from shipyard.gui.voyage.editor import VoyageEditor
        from shipyard.gui.voyage.panel import RoutePanel

        self.voyage_editor = VoyageEditor(self.session)
        fill_menus(self)
        self.setWindowIcon(QIcon(str(RESOURCES / "icons/shipyard.svg")))
        self.route = RoutePanel(self.voyage_editor, self.file_commands, self.commands.new_voyage)
        dock, height = self.docks["Route"], self.docks["Route"].height()
        dock.setWidget(self.route)
        dock.setTitleBarWidget(self.route.title_bar)
        self.route.show()
        self.resizeDocks([dock], [height], Qt.Orientation.Vertical)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        self.is_ready = True
        self._turn()
        self._show_library()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Undo acts on what the GM is working in."""
        if new and old and self.isAncestorOf(new):
            self.session.activate(
                self.session.voyage if self.docks["Route"].isAncestorOf(new) else self.session.front
            )

    def _turn(self) -> None:
        front = self.session.front
        is_map = bool(front and front.kind == "map" and self.is_ready)
        is_ship = self.ship_editor.document is not None
        self.middle.setCurrentWidget(self.map if is_map else self.hull if is_ship else self.nothing)
        self.header.setVisible(is_ship)
        self.strip.setVisible(is_ship)
        self.docks["Catalog"].setWindowTitle("Find a route" if is_map else "Catalog")
        for name in ("Catalog", "Details"):
            stack = self.docks[name].widget()
            assert isinstance(stack, QStackedWidget)
            stack.setCurrentIndex(int(is_map))
            stack.setEnabled(is_map or is_ship)

    def _retitle(self) -> None:
        front = self.session.front
        title = f"{front.title}{' •' if front.modified else ''} — Shipyard" if front else "Shipyard"
        self.setWindowTitle(title.replace("[*]", "[*][*]"))

    def _retheme(self) -> None:
        theme.apply_theme(self.session.preference("theme", "system"))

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
        for key, data in (("geometry", self.saveGeometry()), ("layout", self.saveState())):
            self.session.prefer(key, bytes(data.toBase64().data()).decode(), announce=False)
        self.autosave.finish()
        self.session.preferences.sync()
