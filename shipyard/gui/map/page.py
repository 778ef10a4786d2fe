"""The map with its tools."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QWidget

from shipyard.gui.map.editor import MapEditor
from shipyard.gui.map.finder import RouteFinder
from shipyard.gui.map.inspector import Inspector
from shipyard.gui.map.view import MapView, Tool
from shipyard.gui.route.editor import VoyageEditor
from shipyard.gui.widgets import column, label, row, scrolling, tool

TOOLS = {
    Tool.TRAVEL: (
        "route",
        "Click places to travel. Drag the route to reshape it. Right-click to refuel.",
    ),
    Tool.SELECT: ("mouse-pointer-2", "Click a place, zone or link to edit it. Drag to move it."),
    Tool.PLACE: ("map-pin", "Click to add a place."),
    Tool.ZONE: (
        "pentagon",
        "Click each corner of a storm, desert or asteroid field. Double-click to finish.",
    ),
    Tool.LINK: ("spline", "Click two places to join them by a road, hyperlane or flux."),
    Tool.SCALE: ("ruler", "Click two points whose distance you know."),
}


class MapPage(QWidget):
    def __init__(self, voyage_editor: VoyageEditor, new_voyage: Callable[[], object]) -> None:
        super().__init__()
        self.editor = MapEditor(voyage_editor, new_voyage)
        self.view, self.advice = MapView(self.editor), label(role="muted", wrap=True)
        self.finder, self.inspector = (
            scrolling(RouteFinder(self.editor)),
            scrolling(Inspector(self.editor)),
        )
        self.tools, group = {}, QButtonGroup(self)
        for name, (icon, advice) in TOOLS.items():
            self.tools[name] = tool(icon, advice, partial(self.use, name), name.capitalize())
            self.tools[name].setCheckable(True)
            group.addButton(self.tools[name])
        self.reach, self.players = QCheckBox("Range"), QCheckBox("Players' view")
        self.reach.setToolTip("How far the ship gets on the fuel that it has")
        for box in (self.reach, self.players):
            box.toggled.connect(self._show)
        bar = row(
            *self.tools.values(),
            None,
            self.reach,
            label("  "),
            self.players,
            tool("scan", "Show the whole map", self.view.fit),
            spacing=2,
        )
        self.setLayout(column(bar, (self.view, 1), self.advice, margin=2, spacing=2))
        self.use(Tool.TRAVEL)

    def use(self, name: Tool) -> None:
        self.tools[name].setChecked(True)
        self.advice.setText(TOOLS[name][1])
        self.view.use(name)

    def _show(self) -> None:
        view = self.view
        view.shows_reach, view.players = self.reach.isChecked(), self.players.isChecked()
        view.refresh()
        unshown = (
            "Range needs a starting place, and a fuel rule with a fixed range, such as Starflight."
        )
        self.advice.setText(
            unshown if view.shows_reach and not any(view.reach) else TOOLS[view.tool][1]
        )
