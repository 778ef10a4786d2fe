"""The map with the vessels on it, over the timeline."""

from shipyard.campaign.next_voyage import map_of
from shipyard.drawing.chart.route import Route, joined_routes
from shipyard.gui.campaign.editor import CampaignEditor
from shipyard.gui.campaign.timeline import Timeline
from shipyard.gui.inputs import Chooser
from shipyard.gui.map.viewer import MapViewer, Marker
from shipyard.gui.widgets import OneLine, Panel, button, column, row, tool
from shipyard.maps.chart import Chart, Point
from shipyard.stored import Link

SPANS = [(None, "The whole campaign"), (365, "A year"), (90, "90 days"), (30, "30 days")]
TALLEST_TIMELINE, UNLIMITED = 13, 16_777_215  # lines of text under a map, and Qt's largest size


class Situation(Panel):
    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed)
        self.editor, self.map, self.timeline = editor, MapViewer(), Timeline(editor)
        self.day, self.span = OneLine("heading"), Chooser("How much the timeline shows", SPANS)
        self.back = button("Back to today", lambda: editor.choose_day(None))
        self.span.chosen.connect(self.timeline.show_span)
        editor.day_chosen.connect(self._show_day)
        self.edit = tool("map", "Open the map's own page", self._open_map, "Edit the map")
        bar = row((self.day, 1), self.back, self.edit, self.span)
        self.setLayout(column((self.map, 1), bar, self.timeline))

    def _open_map(self) -> None:
        session, link = self.editor.session, map_of(self.editor.state, self.editor.vessel)
        if document := session.workspace.target(link, Chart):
            session.show(document)

    def refresh(self) -> None:
        self._show_day()
        height = min(self.timeline.wanted_height, self.fontMetrics().height() * TALLEST_TIMELINE)
        has_map = not self.map.isHidden()
        self.timeline.setMinimumHeight(height)
        self.timeline.setMaximumHeight(height if has_map else UNLIMITED)
        self.timeline.refresh()

    def _show_day(self) -> None:
        editor, state = self.editor, self.editor.state
        day, link = editor.day, map_of(state, editor.vessel)
        self.day.setText("Timeline" if day is None else f"On {state.date(day).text}")
        self.back.setVisible(day is not None)
        chart = state.chart(link)
        for each in (self.map, self.edit):
            each.setVisible(chart is not None)
        if chart:
            markers, ship = self._markers(link)
            self.map.date = state.date(state.today if day is None else day)
            self.map.show_map(chart, self._route(link)._replace(ship=ship), markers)

    def _markers(self, link: Link) -> tuple[list[Marker], Point | None]:
        """With where the selected vessel is. Those of one side at one point share a marker."""
        editor, state = self.editor, self.editor.state
        names, ship = dict[tuple[Point, bool], list[str]](), None
        for index in sorted(range(len(state.histories)), key=lambda n: n != editor.vessel):
            history, day = state.histories[index], editor.day
            if history.now.has_retired if day is None else day < history.first.hours:
                continue
            position = state.position_now(index) if day is None else state.position_of(index, day)
            if point := state.places.point_on(position, link):
                names.setdefault((point, not history.vessel.is_partys), []).append(
                    history.vessel.name
                )
                ship = point if index == editor.vessel else ship
        return [
            Marker(point, f"{first} +{len(others)}" if others else first, is_gms)
            for (point, is_gms), (first, *others) in names.items()
        ], ship

    def _route(self, link: Link) -> Route:
        """The selected vessel's: on the chosen day, or else all that it plans, or else its last."""
        history, day = self.editor.history, self.editor.day
        trips = (
            [each for each in history.trips if each and each.stored.voyage.map == link]
            if history
            else []
        )
        if day is None:
            shown = [each for each in trips if not each.plan.voyage.is_over] or trips[-1:]
        else:
            shown = [each for each in trips if each.start.hours <= day][-1:]
        return joined_routes(each.plan for each in shown)
