"""This module has a map's toolbars, which leave a nested map, choose a brush and set the date."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QSlider, QWidget

from shipyard.base_model import REFUSALS, words
from shipyard.dates import Date
from shipyard.drawing.maps.map_style import map_style_of
from shipyard.drawing.maps.zones_and_realms import paint_sample
from shipyard.form_fields import named
from shipyard.gui import theme
from shipyard.gui.inputs import DropDown, LineEdit
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.widgets import Panel, button, label, row, tool
from shipyard.maps.painted_terrain import WINDING, Brush
from shipyard.maps.star_systems import days_of_interest
from shipyard.maps.terrain_choices import (
    ABOUT_GRADES,
    can_be_regraded,
    grade_choices,
    grade_on,
    has_grade,
    terrains_for,
    weathers_for,
    with_grade,
)
from shipyard.stored_document import DEEPEST
from shipyard.travel.enums import Chassis, Difficulty
from shipyard.travel.rule_tables import terrain_name

LONGEST_CRUMB = 28  # letters
STEPS = 1000
SWATCH = QSize(24, 16)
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
    """The BrushBar chooses what the map's brush paints, how widely, and how hard that ground is."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.paint = DropDown[tuple[str, str]]("What the brush paints", [])
        self.paint.setIconSize(SWATCH)
        self.paint.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.paint.chosen.connect(self._choose_paint)
        self.reach = DropDown("The brush's size", SIZES)
        self.reach.show_value(editor.brush.reach)
        self.reach.chosen.connect(self._load_brush)
        self.counts_as = label("Counts as")
        self.grade = DropDown[Difficulty]("How hard this ground is", [])
        self.grade.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.grade.setToolTip(ABOUT_GRADES)
        self.grade.chosen.connect(self._regrade)
        self._swatches_for: object = None
        self._area_reach = editor.brush.reach  # to go back to after a river or a road
        self.setLayout(
            row(label("Paint"), self.paint, self.reach, self.counts_as, self.grade, None)
        )

    def refresh(self) -> None:
        chart = self.editor.chart
        paints = [((each, ""), terrain_name(each)) for each in terrains_for(chart)]
        paints += [(("", each), f"Weather: {words(each).lower()}") for each in weathers_for(chart)]
        paints.append((("", ""), "Nothing: rub out"))
        self.paint.offer(paints)
        self._show_swatches()
        held = self.editor.brush.terrain, self.editor.brush.weather
        self.paint.show_value(held if held in dict(paints) else paints[0][0])
        self._load_brush()

    def _show_swatches(self) -> None:
        kind = self.editor.chart.kind
        look = map_style_of(self.editor.chart, theme.colors())
        if self._swatches_for == (kind, look):
            return
        self._swatches_for = kind, look
        ratio = self.devicePixelRatioF()
        for index, ((terrain, weather), _) in enumerate(self.paint.choices[:-1]):
            swatch = QPixmap(SWATCH * ratio)
            swatch.setDevicePixelRatio(ratio)
            swatch.fill(Qt.GlobalColor.transparent)
            with QPainter(swatch) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                box = QRectF(0.5, 0.5, SWATCH.width() - 1, SWATCH.height() - 1)
                paint_sample(painter, box, terrain, weather, Chassis.suiting(kind), look)
            self.paint.setItemIcon(index, swatch)

    def _choose_paint(self) -> None:
        """Take up a paint, with a brush one cell wide for a river or a road."""
        terrain, _ = self.paint.value
        was_winding = self.editor.brush.terrain in WINDING
        if terrain in WINDING and not was_winding:
            self._area_reach = self.reach.value
            self.reach.show_value(0)
        elif was_winding and terrain not in WINDING:
            self.reach.show_value(self._area_reach)
        self._load_brush()

    def _load_brush(self) -> None:
        chart = self.editor.chart
        terrain, weather = self.paint.value
        self.editor.brush = Brush(terrain, weather, self.reach.value)
        self.counts_as.setVisible(has_grade(chart, terrain))
        self.grade.setVisible(has_grade(chart, terrain))
        grade = grade_on(chart, terrain)
        is_free = can_be_regraded(chart, terrain)  # an island is always impossible to a boat
        self.grade.setEnabled(is_free)
        self.grade.offer(grade_choices(terrain) if is_free else named([grade]))
        self.grade.show_value(grade)

    def _regrade(self, grade: Difficulty) -> None:
        editor = self.editor
        editor.apply(with_grade(editor.chart, editor.brush.terrain, grade), "Grade the ground")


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
