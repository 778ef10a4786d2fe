"""This module has a map's toolbars, which leave a nested map, choose a brush and set the date."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from shipyard.base_model import REFUSALS, words
from shipyard.dates import Date
from shipyard.gui.inputs import DropDown, LineEdit
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.widgets import Panel, button, label, row, tool
from shipyard.maps.painted_terrain import Brush
from shipyard.maps.star_systems import days_of_interest
from shipyard.stored_document import DEEPEST
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.travel.rule_tables import DIFFICULTIES, WEATHERS, terrains_on

LONGEST_CRUMB = 28  # letters
STEPS = 1000
SIZES = [(0, "One cell"), (1, "Small brush"), (2, "Wide brush"), (4, "Huge brush")]


class Breadcrumb(Panel):
    """The Breadcrumb has a button to go back out to each map that holds the one in view."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        icons = ["map"] + ["chevron-right"] * DEEPEST
        self.crumbs = [
            tool(icon, "Go to this map", partial(self._back, depth), " ")
            for depth, icon in enumerate(icons)
        ]
        self.hint = label("Double-click a place to enter it", "muted")
        self.setLayout(row(*self.crumbs, self.hint, None, spacing=0))

    def _back(self, depth: int) -> None:
        self.editor.enter(self.editor.within[:depth])

    def refresh(self) -> None:
        editor = self.editor
        names = [editor.atlas.name, *editor.within] if editor.atlas.inner else []
        for depth, crumb in enumerate(self.crumbs):
            crumb.setVisible(depth < len(names))
            if depth < len(names):
                crumb.setText(" ".join(names[depth].split())[:LONGEST_CRUMB].replace("&", "&&"))
                crumb.setAccessibleName(f"Go to the map of {names[depth]}")
        self.hint.setIndent(12)
        self.hint.setVisible(bool(editor.chart.inner))


class BrushBar(Panel):
    """The BrushBar is the bar that chooses what the map's brush paints, and how widely."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.paint = DropDown[tuple[str, str]]("What the brush paints", [])
        self.reach = DropDown("The brush's size", SIZES)
        self.reach.show_value(editor.brush.reach)
        for chooser in (self.paint, self.reach):
            chooser.chosen.connect(self._load_brush)
        self.setLayout(row(label("Paint"), self.paint, self.reach, None))

    def refresh(self) -> None:
        kind = self.editor.chart.kind
        terrains = [*terrains_on(LegKind.AIR if kind in SURFACE else kind), *DIFFICULTIES]
        terrains.sort(key=lambda terrain: terrain not in terrains_on(kind))
        paints = [((each, ""), words(each)) for each in terrains]
        paints += [(("", each), f"Weather: {words(each).lower()}") for each in WEATHERS]
        paints.append((("", ""), "Nothing: rub out"))
        self.paint.offer(paints)
        held = self.editor.brush.terrain, self.editor.brush.weather
        self.paint.show_value(held if held in dict(paints) else paints[0][0])
        self._load_brush()

    def _load_brush(self) -> None:
        terrain, weather = self.paint.value
        self.editor.brush = Brush(terrain, weather, self.reach.value)


class DateBar(Panel):
    """The DateBar chooses the date for which a star system's map shows its planets' positions."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.voyage_editor.changed, editor.dated)
        self.editor = editor
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(STEPS)
        self.first = editor.chart.drawn_on
        self.hours = 1.0
        self.slider.setAccessibleName("The date on which the planets are shown")
        self.slider.setPageStep(STEPS // 20)
        self.slider.actionTriggered.connect(self._slide)
        self.day = LineEdit()
        self.day.setAccessibleName("The date shown")
        self.day.setFixedWidth(self.fontMetrics().horizontalAdvance("30 May 20000") + 16)
        self.day.editingFinished.connect(self._type)
        self.windows = button("Launch windows…", partial(show_windows, self, editor))
        self.setLayout(row(self.day, (self.slider, 1), self.windows))

    def refresh(self) -> None:
        """Update the date slider to span the voyage, or with none, several orbits of a planet."""
        editor = self.editor
        plan = self.editor.voyage_editor.plan
        if not editor.chart.is_system:
            return
        start = plan.voyage.sets_out if editor.has_route else None
        self.first = start or editor.chart.drawn_on
        day = editor.shown_date
        if start and plan.hours:
            self.hours = plan.hours
        else:
            self.hours = days_of_interest(editor.chart) * 24
        if not self.slider.isSliderDown():
            share = min(1, max(0, day.since(self.first) / self.hours))
            self.slider.setValue(round(share * STEPS))
        self.day.setText(day.text)

    def _slide(self) -> None:
        self.editor.show_date(self.first.plus(self.hours * self.slider.sliderPosition() / STEPS))

    def _type(self) -> None:
        if self.day.isModified():
            try:
                self.editor.show_date(Date.read(self.day.text()))
            except REFUSALS as error:
                self.editor.session.notice(f"That date cannot be shown: {error}.")
            self.refresh()


def show_windows(parent: QWidget, editor: MapEditor) -> None:
    """Open the chart of launch windows, for the voyage on this map if there is one."""
    from shipyard.gui.legs.launch_windows import choose_launch_window

    voyage_editor = editor.voyage_editor if editor.has_route else None
    choose_launch_window(parent, voyage_editor, editor.session)
