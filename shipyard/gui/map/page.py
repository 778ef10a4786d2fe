"""This module lays out a map's page: the map with its tools, and the route panel under it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from shipyard.gui.base_page import FocusArea, Page, Panes
from shipyard.gui.inputs import LazyTabs
from shipyard.gui.legs.foldable_legs_splitter import RouteDrawer
from shipyard.gui.legs.legs_and_plot_panel import RoutePanel
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.map.inspector import MapInspector
from shipyard.gui.map.map_with_toolbars import MapPane
from shipyard.gui.map.mouse_tools import MapTool
from shipyard.gui.map.route_finder_form import RouteFinder
from shipyard.gui.widgets import column
from shipyard.workspace.documents import AnyDocument

DETAILS = "Details"
FINDER = "Find a route"


class MapPage(Page):
    """The MapPage is where the GM draws a map, edits its places and finds routes on it."""

    def __init__(self, editor: MapEditor, route_panel: Callable[[], RoutePanel]) -> None:
        super().__init__()
        self.editor = editor
        self.pane = MapPane(editor, editing=True)
        session = editor.session
        self.side = LazyTabs(
            "Map details",
            {DETAILS: partial(MapInspector, editor), FINDER: partial(RouteFinder, editor)},
        )
        above = Panes(session, "chart", [(self.pane, 68, 6), (self.side, 22, 1)])
        self.drawer = RouteDrawer(session, "map", above, route_panel)
        self.drawer.fill()
        self.setLayout(column(self.drawer, margin=4))
        self._shown: AnyDocument | None = None
        editor.selected.connect(self._inspect)
        editor.changed.connect(self._follow)
        self._follow()

    def _inspect(self) -> None:
        if self.editor.selection:
            self.side.turn_to(DETAILS)

    def _follow(self) -> None:
        """Reset the mouse tool when another map is shown.

        It becomes the travel tool, or on a blank map the one that adds places.
        """
        if self.editor.document is not self._shown:
            self._shown = self.editor.document
            self.pane.use(MapTool.TRAVEL if self.editor.chart.place else MapTool.PLACE)

    def area(self, area: FocusArea) -> QWidget:
        if area == FocusArea.SEARCH:
            return self.side.turn_to(FINDER)
        if area == FocusArea.LEGS:
            return self.drawer.panel.opened()
        if area == FocusArea.MAIN:
            return self.pane.view
        return self.side
