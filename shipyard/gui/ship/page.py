"""A ship's page: the hull editor, with the route panel under it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from shipyard.gui.page import Area, Page, Panes
from shipyard.gui.preferences import Preference
from shipyard.gui.route.drawer import Drawer
from shipyard.gui.ship.catalog import CatalogPanel
from shipyard.gui.ship.details import Details
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.ship.header import Header
from shipyard.gui.ship.strip import StatStrip
from shipyard.gui.ship.view import HullView
from shipyard.gui.widgets import column

if TYPE_CHECKING:
    from shipyard.gui.route.panel import RoutePanel


class ShipPage(Page):
    def __init__(self, editor: ShipEditor, route_panel: Callable[[], "RoutePanel"]) -> None:
        super().__init__()
        self.session = session = editor.session
        self.header, self.strip, self.hull = Header(editor), StatStrip(editor), HullView(editor)
        self.catalog, self.details = CatalogPanel(editor), Details(editor)
        # These wait until the hull has been painted.
        self.catalog.setEnabled(False)
        self.details.pages["Slot"].hide()
        panes = [(self.catalog, 18, 1), (self.hull, 50, 6), (self.details, 21, 1)]
        self.drawer = Drawer(session, "ship", Panes(session, "hull", panes), route_panel)
        layout = column(self.header, self.strip, (self.drawer, 1), spacing=3)
        layout.setContentsMargins(6, 4, 6, 2)
        self.setLayout(layout)
        self.strip.problems_wanted.connect(lambda: self._turn_to("Problems"))
        self.hull.details_wanted.connect(lambda: self._turn_to("Slot"))
        session.preferred.connect(self._show_sides)
        self._show_sides()

    def build_the_rest(self) -> None:
        self.catalog.setEnabled(True)
        self.catalog.outdated()
        self.details.pages["Slot"].show()
        self.repaint()
        self.drawer.fill()

    def _show_sides(self) -> None:
        self.catalog.setHidden(self.session.preferences.is_on(Preference.NO_CATALOG))
        self.details.setHidden(self.session.preferences.is_on(Preference.NO_DETAILS))

    def _turn_to(self, title: str) -> None:
        self.area(Area.DETAILS)
        self.details.turn_to(title)

    def area(self, area: Area) -> QWidget:
        if area == Area.LEGS:
            return self.drawer.panel.opened()
        if area == Area.MAIN:
            return self.hull
        side = Preference.NO_CATALOG if area == Area.SEARCH else Preference.NO_DETAILS
        if self.session.preferences.is_on(side):
            self.session.prefer(side, "")
        return self.catalog.search if area == Area.SEARCH else self.details
