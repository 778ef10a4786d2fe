"""This module puts a map together with its toolbar and the bars round it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QWidget

from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.map.mouse_tools import MapTool, MapView
from shipyard.gui.map.toolbars import Breadcrumb, BrushBar, DateBar
from shipyard.gui.widgets import LayoutItem, OneLineLabel, column, row, tool


class _ToolButton(NamedTuple):
    icon: str
    advice: str


TOOLS = {
    MapTool.TRAVEL: _ToolButton(
        "route",
        "Click places to travel. Drag the route to reshape it. Right-click a stop to refuel.",
    ),
    MapTool.SELECT: _ToolButton(
        "mouse-pointer-2", "Click a place, zone or link to edit it. Drag to move it."
    ),
    MapTool.PLACE: _ToolButton("map-pin", "Click to add a place."),
    MapTool.ZONE: _ToolButton(
        "pentagon",
        "Click each corner of a storm, desert or asteroid field. Double-click to finish.",
    ),
    MapTool.BRUSH: _ToolButton(
        "paintbrush",
        "Drag to paint. Arrow keys or the middle button move the map.",
    ),
    MapTool.LINK: _ToolButton(
        "spline", "Click two places to join them by a road, hyperlane or flux."
    ),
    MapTool.SCALE: _ToolButton("ruler", "Click two points whose distance you know."),
}
NO_RANGE = "Range needs a starting place, and a fuel rule with a fixed range, such as Starflight."


class MapPane(QWidget):
    """A MapPane shows a map with its toolbars.

    On a voyage's page it offers only the tool that draws a route, and none that edit the map.
    """

    def __init__(self, editor: MapEditor, editing: bool = False) -> None:
        super().__init__()
        self.editor = editor
        self.view = MapView(editor)
        self.view.opens_on_route = not editing
        self.advice = OneLineLabel("muted")
        self.tools = {}
        group = QButtonGroup(self)
        if editing:
            for name, (icon, advice) in TOOLS.items():
                self.tools[name] = tool(icon, advice, partial(self.use, name), name.capitalize())
                self.tools[name].setCheckable(True)
                group.addButton(self.tools[name])
        self.reach = QCheckBox("Range")
        self.players = QCheckBox("Players' view")
        self.reach.setToolTip("How far the ship gets on the fuel that it has")
        self.players.setToolTip("Leave out the hidden places and zones, and the secret legs")
        for box in (self.reach, self.players):
            box.toggled.connect(self._show)
        views = [self.reach, self.players, tool("scan", "Show the whole map", self.view.fit)]
        self.crumbs = Breadcrumb(editor)
        self.paints = BrushBar(editor)
        self.dates = DateBar(editor)
        editor.changed.connect(self._show_bars)
        parts: list[LayoutItem]
        if editing:
            bar = row(row(*self.tools.values(), spacing=1), None, *views, spacing=10)
            # The brush's choices share the advice's line, so that showing them moves no map.
            about_tool = row(self.paints, (self.advice, 1), spacing=10)
            height = self.paints.sizeHint().height() + 2  # its swatches come later
            self.paints.setFixedHeight(height)
            about_tool.addStrut(height)
            parts = [bar, about_tool, self.crumbs, (self.view, 1), self.dates]
        else:
            self.edit = tool("map", "Open the map's own page", self._open_map, "Edit the map")
            bar = row((self.advice, 1), *views, self.edit, spacing=10)
            parts = [bar, self.crumbs, self.paints, (self.view, 1), self.dates]
        self.setLayout(column(*parts, spacing=2))
        self.use(MapTool.TRAVEL)

    def use(self, name: MapTool) -> None:
        if name in self.tools:
            self.tools[name].setChecked(True)
        self.advice.setText(TOOLS[name].advice)
        self.view.use(name)
        self._show_bars()

    def _show_bars(self) -> None:
        self.crumbs.setVisible(bool(self.editor.atlas.inner))
        self.paints.setVisible(self.view.tool == MapTool.BRUSH)
        self.dates.setVisible(self.editor.chart.is_system)

    def _open_map(self) -> None:
        if document := self.editor.document:
            self.editor.session.show(document)

    def _show(self) -> None:
        view = self.view
        view.shows_reach = self.reach.isChecked()
        view.players = self.players.isChecked()
        view.refresh()
        if view.shows_reach and not any(view.reach):
            self.advice.setText(NO_RANGE)
        else:
            self.advice.setText(TOOLS[view.tool].advice)
