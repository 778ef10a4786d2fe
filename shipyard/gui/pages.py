"""The window's layout: docks around the page of the document in front."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import (
    QDockWidget,
    QMainWindow,
    QStackedWidget,
    QTabWidget,
    QToolBar,
    QWidget,
)

from shipyard.gui import theme
from shipyard.gui.commands import Commands
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.ship.catalog import CatalogPanel
from shipyard.gui.ship.details import Details
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.ship.header import Header
from shipyard.gui.ship.strip import StatStrip
from shipyard.gui.ship.view import HullView
from shipyard.gui.tabs import DocumentTabs, Grip, NoticeBar
from shipyard.gui.widgets import Deferred, button, column, holding, label, row, tool
from shipyard.stored import FileType
from shipyard.workspace.documents import AnyDocument

if TYPE_CHECKING:
    from shipyard.gui.library import LibraryPanel
    from shipyard.gui.map.page import MapPage
    from shipyard.gui.route.editor import VoyageEditor
    from shipyard.gui.voyage.panel import RoutePanel

Area = Qt.DockWidgetArea
ROOMY = QSize(1600, 960)


class Dock(StrEnum):
    CATALOG = "Catalog"
    LIBRARY = "Library"
    DETAILS = "Details"
    ROUTE = "Route"


class Page(NamedTuple):
    """What the window shows for one kind of document."""

    middle: QWidget
    left: QWidget
    left_title: str
    right: QWidget


class DockedWindow(QMainWindow):
    voyage_editor: "VoyageEditor"
    route: "RoutePanel"

    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self._retheme()
        session.preferred.connect(self._retheme)
        self.file_commands, self.ship_editor = FileCommands(self, session), ShipEditor(session)
        self.commands = Commands(self, self.ship_editor)
        self.is_ready = False
        self._build_top()
        self._build_pages()
        self._build_docks()
        session.shown.connect(self._turn)
        session.started.connect(self._start_on)
        self._restore_layout()
        self._turn()

    def _retheme(self) -> None:
        theme.apply_theme(self.session.preferences.theme)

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

    def _build_pages(self) -> None:
        self.hull, self.map = HullView(self.ship_editor), Deferred(self._map_page)
        self.catalog, self.details = CatalogPanel(self.ship_editor), Details(self.ship_editor)
        # Both are filled once the hull has been painted.
        self.catalog.setEnabled(False)
        self.details.pages["Slot"].hide()
        finder = Deferred(lambda: self.map.content.finder)
        inspector = Deferred(lambda: self.map.content.inspector)
        self.pages = {
            FileType.SHIP: Page(self.hull, self.catalog, "Catalog", self.details),
            FileType.MAP: Page(self.map, finder, "Find a route", inspector),
        }
        offers = (
            button("New ship", self.commands.new_ship),
            button("Open…", self.file_commands.ask_to_open),
            button("Design one for me…", self.commands.design),
        )
        advice = label("No ship is open. Start one, or pick an example from the Library.", "muted")
        rows = row(None, advice, None), row(None, *offers, None)
        self.nothing = holding(column(None, *rows, None, spacing=10))
        self.middle, self.left, self.right = QStackedWidget(), QStackedWidget(), QStackedWidget()
        for page in self.pages.values():
            self.middle.addWidget(page.middle)
            self.left.addWidget(page.left)
            self.right.addWidget(page.right)
        self.middle.addWidget(self.nothing)
        self.setCentralWidget(self.middle)

    def _map_page(self) -> "MapPage":
        from shipyard.gui.map.page import MapPage

        return MapPage(self.voyage_editor, self.commands.new_voyage)

    def _library(self) -> "LibraryPanel":
        from shipyard.gui.library import LibraryPanel

        return LibraryPanel(self.session, self.file_commands, self.commands)

    def _dock(self, name: Dock, area: Area, content: QWidget) -> None:
        self.docks[name] = dock = QDockWidget(name, self)
        dock.setObjectName(name)
        dock.setWidget(content)
        dock.setTitleBarWidget(grip := Grip())
        if name != Dock.ROUTE:  # its tabs are its title bar
            dock.topLevelChanged.connect(
                lambda up: grip.set_title(dock.windowTitle() if up else "")
            )
        self.addDockWidget(area, dock)

    def _build_docks(self) -> None:
        self.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.library, self.docks = Deferred(self._library), dict[Dock, QDockWidget]()
        self._dock(Dock.CATALOG, Area.LeftDockWidgetArea, self.left)
        self._dock(Dock.LIBRARY, Area.LeftDockWidgetArea, holding(column(self.library)))
        self._dock(Dock.DETAILS, Area.RightDockWidgetArea, self.right)
        self._dock(Dock.ROUTE, Area.BottomDockWidgetArea, QStackedWidget())
        self.tabifyDockWidget(self.docks[Dock.CATALOG], self.docks[Dock.LIBRARY])
        self.docks[Dock.CATALOG].raise_()
        self.docks[Dock.LIBRARY].visibilityChanged.connect(self._show_library)
        self.library.hide()
        self.strip.problems_wanted.connect(lambda: self._show_details("Problems"))
        self.hull.details_wanted.connect(lambda: self._show_details("Slot"))
        self.header.rules_wanted.connect(self.commands.house_rules)

    def build_the_rest(self) -> None:
        """What waits until the hull has been painted."""
        self.catalog.setEnabled(True)
        self.catalog.outdated()
        self.details.pages["Slot"].show()
        self.repaint()
        from shipyard.gui.route.editor import VoyageEditor
        from shipyard.gui.voyage.panel import RoutePanel

        self.voyage_editor = VoyageEditor(self.session)
        self.route = RoutePanel(self.voyage_editor, self.file_commands, self.commands.new_voyage)
        dock, height = self.docks[Dock.ROUTE], self.docks[Dock.ROUTE].height()
        dock.setWidget(self.route)
        dock.setTitleBarWidget(self.route.title_bar)
        self.route.show()
        self.resizeDocks([dock], [height], Qt.Orientation.Vertical)
        self.is_ready = True
        self._turn()
        self._show_library()

    def _show_library(self) -> None:
        """Qt keeps a dock behind a tab shown, but off to one side."""
        self.library.setVisible(self.docks[Dock.LIBRARY].geometry().right() >= 0 and self.is_ready)

    def _show_details(self, page: str) -> None:
        self.reveal(Dock.DETAILS, lambda: self.details.turn_to(page))

    def reveal(self, dock: Dock, then: Callable[[], object] | None = None) -> None:
        self.docks[dock].show()
        self.docks[dock].raise_()
        if then:
            then()

    def focus_middle(self) -> None:
        (self.hull if self.ship_editor.document else self.map.content.view).setFocus()

    def _start_on(self, document: AnyDocument) -> None:
        if document.kind == FileType.SHIP:
            self.hull.setFocus()
        elif document.kind == FileType.VOYAGE:
            self.reveal(Dock.ROUTE)

    def _turn(self) -> None:
        front, is_ship = self.session.front, self.ship_editor.document is not None
        page = self.pages[front.kind] if front and (is_ship or self.is_ready) else None
        sides = page or self.pages[FileType.SHIP]
        self.middle.setCurrentWidget(page.middle if page else self.nothing)
        self.header.setVisible(is_ship)
        self.strip.setVisible(is_ship)
        self.docks[Dock.CATALOG].setWindowTitle(sides.left_title)
        for stack, panel in ((self.left, sides.left), (self.right, sides.right)):
            stack.setCurrentWidget(panel)
            stack.setEnabled(page is not None)

    def reset_layout(self) -> None:
        self.restoreState(self._usual_layout)
        docks, line = self.docks, self.fontMetrics().height()
        sides = [docks[Dock.CATALOG], docks[Dock.DETAILS]]
        self.resizeDocks(sides, [line * 19, line * 21], Qt.Orientation.Horizontal)
        self.resizeDocks([docks[Dock.ROUTE]], [int(self.height() * 0.39)], Qt.Orientation.Vertical)

    def _restore_layout(self) -> None:
        self._usual_layout = self.saveState()
        room = self.screen().availableSize()
        self.resize(room.boundedTo(ROOMY))
        if room.height() < ROOMY.height() + 40:  # the frame would hang off the screen
            self.setWindowState(Qt.WindowState.WindowMaximized)
        geometry, state = (
            QByteArray.fromBase64(self.session.preferences.text(key).encode())
            for key in (Preference.GEOMETRY, Preference.LAYOUT)
        )
        self.restoreGeometry(geometry)
        if not self.restoreState(state):
            self.reset_layout()

    def remember_layout(self) -> None:
        layout = {Preference.GEOMETRY: self.saveGeometry(), Preference.LAYOUT: self.saveState()}
        for key, data in layout.items():
            self.session.preferences.put(key, bytes(data.toBase64().data()).decode())
