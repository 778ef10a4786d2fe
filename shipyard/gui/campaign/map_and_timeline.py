"""This module shows where a campaign's vessels are, on the map and on the timeline."""

from shipyard.campaign.next_voyage import map_of
from shipyard.drawing.maps.route import DrawnRoute, joined_routes
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.timeline import Timeline
from shipyard.gui.inputs import DropDown
from shipyard.gui.map.vessel_positions_view import VesselMap, VesselMarker
from shipyard.gui.widgets import UNLIMITED, OneLineLabel, Panel, button, column, row, tool
from shipyard.maps.map_model import Chart, Point
from shipyard.stored_document import Link

SPANS = [(None, "The whole campaign"), (365, "A year"), (90, "90 days"), (30, "30 days")]
TALLEST_TIMELINE = 13  # lines of text, under a map


class MapAndTimeline(Panel):
    """This panel shows the map with the vessels on it, over the timeline."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.map = VesselMap()
        self.timeline = Timeline(editor)
        self.day = OneLineLabel("heading")
        self.span = DropDown("How much the timeline shows", SPANS)
        self.back = button("Back to today", lambda: editor.choose_day(None))
        self.span.chosen.connect(self.timeline.show_span)
        editor.day_chosen.connect(self._show_day)
        self.edit = tool("map", "Open the map's own page", self._open_map, "Edit the map")
        bar = row((self.day, 1), self.back, self.edit, self.span)
        self.setLayout(column((self.map, 1), bar, self.timeline))

    def _open_map(self) -> None:
        session = self.editor.session
        link = map_of(self.editor.state, self.editor.vessel)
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
        day = editor.day
        link = map_of(state, editor.vessel)
        self.day.setText("Timeline" if day is None else f"On {state.date(day).text}")
        self.back.setVisible(day is not None)
        chart = state.chart(link)
        for each in (self.map, self.edit):
            each.setVisible(chart is not None)
        if chart:
            markers, ship = self._markers(link)
            self.map.date = state.date(state.today if day is None else day)
            self.map.show_map(chart, self._route(link)._replace(ship=ship), markers)

    def _markers(self, link: Link) -> tuple[list[VesselMarker], Point | None]:
        """Return the vessels' markers, and where the selected vessel is.

        Vessels of one side at one point share a marker.
        """
        selected = self.editor.vessel
        histories = self.editor.state.histories
        crowds: dict[tuple[Point, bool], list[str]] = {}
        ship = None
        for index in sorted(range(len(histories)), key=lambda index: index != selected):
            if point := self._point_of(index, link):
                vessel = histories[index].vessel
                crowds.setdefault((point, not vessel.is_partys), []).append(vessel.name)
                if index == selected:
                    ship = point
        markers = []
        for (point, is_gms), (first, *others) in crowds.items():
            name = f"{first} +{len(others)}" if others else first
            markers.append(VesselMarker(point, name, is_gms))
        return markers, ship

    def _point_of(self, vessel: int, link: Link) -> Point | None:
        """Return where a vessel is on this map on the day shown, if it is in service then."""
        state, day = self.editor.state, self.editor.day
        history = state.histories[vessel]
        if day is None and not history.now.has_retired:
            return state.places.point_on(state.position_now(vessel), link)
        if day is not None and day >= history.first.hours:
            return state.places.point_on(state.position_of(vessel, day), link)
        return None

    def _route(self, link: Link) -> DrawnRoute:
        """Return the route to draw on the map for the selected vessel on the chosen day.

        With no day chosen, it is all the vessel's unfinished voyages, or else its last one.
        """
        history, day = self.editor.history, self.editor.day
        every_trip = history.trips if history else ()
        trips = [each for each in every_trip if each and each.stored.voyage.map == link]
        if day is None:
            shown = [each for each in trips if not each.plan.voyage.is_over] or trips[-1:]
        else:
            shown = [each for each in trips if each.start.hours <= day][-1:]
        return joined_routes(each.plan for each in shown)
