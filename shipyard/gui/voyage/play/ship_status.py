"""These panels show the ship's fuel, time, place and lasting mishaps as a voyage is played."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from shipyard.drawing.fuel_gauge import paint_gauge_bar
from shipyard.drawing.style import RIGHT, draw_text, resized
from shipyard.gui import theme
from shipyard.gui.inputs import CountBox
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.voyage.play.font_scaling import Plate, play_button, prose, set_fonts, sized
from shipyard.gui.voyage.play.roll_card import on_plate
from shipyard.gui.widgets import OneLineLabel, column, label, row, widget_with
from shipyard.reports.current_leg_card import elapsed, whereabouts
from shipyard.reports.fuel_gauges import Gauge, gauges_of
from shipyard.travel import play
from shipyard.travel.plan import Plan
from shipyard.travel.prepared_voyage import PreparedVoyage

MOST_CONDITIONS = 4  # in view at once


class GaugeView(QWidget):
    """This widget shows the fuel in one tank as a large gauge, or in several as a line each."""

    def __init__(self) -> None:
        super().__init__()
        self.gauges: list[Gauge] = []
        self.setAccessibleName("Fuel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)

    def show_gauges(self, gauges: list[Gauge]) -> None:
        self.gauges = gauges
        self.setAccessibleDescription(". ".join(f"{g.name}: {g.reading} {g.scale}" for g in gauges))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * 1.3 * len(self.gauges)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if len(self.gauges) == 1:
                self._large(painter, QRectF(self.rect()), self.gauges[0])
                return
            height = self.height() / (len(self.gauges) or 1)
            for index, gauge in enumerate(self.gauges):
                self._line(painter, QRectF(0, index * height, self.width(), height), gauge)

    def _large(self, painter: QPainter, box: QRectF, gauge: Gauge) -> None:
        colors = theme.colors()
        big = resized(self.font(), 1.8, True)
        if gauge.share is None:
            draw_text(painter, box, f"{gauge.name}: {gauge.reading}", colors.muted)
            return
        top = box.adjusted(0, 0, 0, -box.height() * 0.42)
        painter.setFont(big)
        draw_text(painter, top, gauge.reading, colors.text)
        painter.setFont(self.font())
        taken = QFontMetrics(big).horizontalAdvance(f"{gauge.reading} ")
        draw_text(painter, top.adjusted(taken, 0, 0, 0), gauge.scale, colors.muted, RIGHT)
        bar = box.adjusted(0, top.height() + 2, 0, 0)
        paint_gauge_bar(painter, bar, gauge.share, gauge.parts, colors)

    def _line(self, painter: QPainter, box: QRectF, gauge: Gauge) -> None:
        colors = theme.colors()
        width = box.width()
        painter.setFont(self.font())
        draw_text(painter, box.adjusted(0, 0, -width * 0.76, 0), gauge.name, colors.muted)
        if gauge.share is not None:
            bar = box.adjusted(width * 0.25, 3, -width * 0.3, -3)
            paint_gauge_bar(painter, bar, gauge.share, gauge.parts, colors, named=False)
        painter.setFont(resized(self.font(), 1, True))
        start = 0.25 if gauge.share is None else 0.71
        draw_text(painter, box.adjusted(width * start, 0, 0, 0), gauge.reading, colors.text, RIGHT)


class ShipStatusPlate(Plate):
    """This panel shows the fuel that is left, the time so far and where the ship is."""

    def __init__(self) -> None:
        super().__init__()
        self.fuel = sized(GaugeView())
        self.time = sized(OneLineLabel(), 1.35, True)
        self.place = sized(OneLineLabel(), 1.35, True)
        self.relation = sized(label(role="muted"))
        self.clock = sized(label(role="muted"))
        facts = column(row(self.clock, (self.time, 1)), row(self.relation, (self.place, 1)))
        self.setLayout(row((on_plate(self.fuel), 1), (facts, 1), margin=10, spacing=22))

    def show_plan(self, seen: Plan) -> None:
        self.fuel.show_gauges(gauges_of(seen))
        date = seen.today
        self.clock.setText("Date" if date else "Time so far")
        self.time.setText(str(date or elapsed(seen)))
        relation, place = whereabouts(seen)
        self.relation.setText(relation)
        self.place.setText(place)


class ConditionsPlate(Plate):
    """This panel lists the mishaps that still affect the ship on a voyage, and how to cure each.

    After a collision it also offers to apply the damage, until that is done or play goes on.
    """

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__()
        self.editor = editor
        self._shown: list[tuple[int, str]] = []
        self.dhp = sized(CountBox())
        self.dhp.setAccessibleName("Damage from the collision, in dHP")
        self.dhp.setToolTip("Half the craft's dHP (hit points in tens), unless you change it")
        self.dhp.setSuffix(" dHP")
        sized(self.dhp.lineEdit())
        self.damage = play_button("Apply the damage", self._take_damage)
        self.offer = widget_with(
            row((sized(label("Damage from the collision")), 1), self.dhp, self.damage)
        )
        self.cures: dict[tuple[int, str], QWidget] = {}
        self._rows = column()
        self._list = QWidget()
        self._rows.addWidget(self._list)
        self.setLayout(
            column(on_plate(widget_with(column(None, self.offer, self._rows, None))), margin=8)
        )

    def edge(self) -> str:
        return theme.colors().warning

    def fit(self) -> None:
        rows = min(MOST_CONDITIONS, len(self._shown) + (not self.offer.isHidden()))
        self.setFixedHeight(round(self.fontMetrics().height() * 2.1 * rows) + 18)

    def refresh(self) -> None:
        prepared = self.editor.plan.prepared
        collision = play.collision_damage(prepared)
        conditions = prepared.now.every_condition
        if collision and not self.offer.isVisible():
            _, dhp = collision
            self.dhp.setValue(dhp)
        self.offer.setVisible(collision is not None)
        self.setVisible(bool(conditions))
        if conditions != self._shown:
            self._list_conditions(prepared)
        self.fit()

    def _list_conditions(self, prepared: PreparedVoyage) -> None:
        conditions = prepared.now.every_condition
        self._shown = conditions
        self.cures = {}
        rows = column()
        for craft, condition in conditions:
            text = prose(0.95)
            text.setText(prepared.condition_text(craft, condition))
            cure = play_button(
                "End it", partial(self._cure, craft, condition), "It is cured or mended"
            )
            cure.setAccessibleDescription(text.text())
            self.cures[craft, condition] = cure
            rows.addLayout(row((text, 1), cure))
        self._list.hide()
        self._list.deleteLater()
        self._list = widget_with(rows)
        self._rows.addWidget(self._list)
        set_fonts(self._list, self.font())

    def _cure(self, craft: int, condition: str) -> None:
        self.editor.attempt(lambda voyage: play.cured(voyage, condition, craft), "Cure a condition")

    def _take_damage(self) -> None:
        self.dhp.interpretText()
        if collision := play.collision_damage(self.editor.plan.prepared):
            craft, _ = collision
            self.editor.damage(craft, self.dhp.value())
