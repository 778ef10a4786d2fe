"""This module has the form that finds a route on the map for the voyage's ship."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QFocusEvent

from shipyard.base_model import Model, Text
from shipyard.errors import RefusedError
from shipyard.form_fields import (
    ControlKind,
    FormBinding,
    FormField,
    button_field,
    listed_in,
    remark,
    text_field,
)
from shipyard.gui.form_widgets import FormPanel
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.time_sliced_tasks import with_progress
from shipyard.gui.widgets import finish_typing
from shipyard.maps.route_edits import departure, rerouted, rerouting
from shipyard.maps.route_finder import FoundRoute, goal_names
from shipyard.maps.route_graph import SearchTooWide
from shipyard.maps.route_request import RouteGoal, RouteRequest, hop_noun
from shipyard.pausable_work import Work
from shipyard.travel.voyage import Voyage, Waypoint


class RouteChoices(Model):
    """RouteChoices hold what the GM has typed and chosen in the form that finds a route."""

    origin: Text = ""
    to: Text = ""
    via: Text = ""
    avoid: Text = ""
    goal: RouteGoal = RouteGoal.JUMPS


class RouteFinder(FormPanel):
    """The RouteFinder asks where to go and what to avoid, and gives the voyage the best route."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.voyage_editor.changed)
        self.editor = editor
        self.asked_of = editor.document
        self.asked = RouteChoices()
        self.answer = remark("answer", "")
        self._answered_for: object = None  # the voyage that the last route was found for

    def _ends(self) -> tuple[str, str]:
        """Return the names of the places to find a route from and to.

        Each is the one that the GM typed, or else the matching end of the current route.
        """
        here = (each for each in self.editor.waypoints if each.within == self.editor.within)
        names = [each.place for each in here if each.place]
        first = names[0] if names else ""
        last = names[-1] if len(names) > 1 else ""
        return self.asked.origin or first, self.asked.to or last

    def _ship_at(self) -> Waypoint | None:
        """Return a waypoint for where the ship is now, or None if the voyage has not set out."""
        if not self.editor.has_route:
            return None
        leaving = departure(self.editor.voyage_editor.voyage)
        return leaving.waypoint[-1] if leaving else None

    @property
    def _longest_label(self) -> str:
        return f"Longest {hop_noun(self.editor.chart.kind)}"

    def _change(self, change: Callable[[RouteChoices], RouteChoices]) -> None:
        self.asked = change(self.asked)
        self.refresh()

    def fields(self) -> Iterator[FormField]:
        is_another = self._answered_for not in (None, self.editor.voyage_editor.document)
        if self.asked_of is not self.editor.document or is_another:
            self.asked_of = self.editor.document
            self._answered_for = None
            self.asked = RouteChoices()
            self.answer = remark("answer", "")
        form = FormBinding(self.asked, self._change)
        start, end = (name or "type, or click it on the map" for name in self._ends())
        if here := self._ship_at():
            origin = text_field("origin", "From", here.place or "where the ship is", bool)
            yield origin.enabled_if(False)
        else:
            yield form.text(lambda asked: asked.origin, "From", start)
        yield form.text(lambda asked: asked.to, "To", end)
        yield form.text(lambda asked: asked.via, "Through", "names, with commas")
        yield form.text(lambda asked: asked.avoid, "Avoid", "place, zone, realm, red")
        editor = self.editor
        hint = f"any, in {self.editor.chart.unit.unit}"
        if limit := editor.drives_longest_jump:
            hint = f"{limit.rounded}, the ship's own"
        longest = editor.longest_jump
        set_longest = editor.set_longest_jump
        yield text_field("longest", self._longest_label, longest, set_longest, hint)
        yield form.choice(
            lambda asked: asked.goal, "Best is", goal_names(editor.chart.kind).items()
        )
        yield button_field("find", "Find a route", self._find)
        yield self.answer

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Pass the focus on to From, or in play, when the route starts at the ship, to To."""
        self.refresh()
        self.form.go_to("to" if self._ship_at() else "origin")

    def _finding(self, request: RouteRequest) -> Work[tuple[FoundRoute, Voyage]]:
        atlas = self.editor.atlas
        within = self.editor.within
        voyages = self.editor.voyage_editor
        voyage = self.editor.voyage_to_change()
        route = yield from rerouting(voyage, voyages.ship, atlas, request, within)
        yield
        if route.waypoints:
            voyage = rerouted(voyage, atlas, route, within)
            yield
        return route, voyage

    def _find(self) -> None:
        finish_typing()
        editor = self.editor
        asked = self.asked
        start, end = self._ends()
        is_in_play = self._ship_at() is not None
        if not end or not (start or is_in_play):
            raise RefusedError("name both ends, or click them on the map")
        stops = [*listed_in(asked.via), end]
        if not is_in_play:
            stops.insert(0, start)
        request = RouteRequest.named(editor.chart, stops, listed_in(asked.avoid), asked.goal, None)
        try:
            found = with_progress(self, "Finding a route…", self._finding(request))
        except SearchTooWide as error:
            raise RefusedError(error.advising(self._longest_label)) from None
        if found:
            route, voyage = found
            style = ControlKind.WARNING if route.gap else ControlKind.MUTED
            self.answer = remark("answer", route.summary, style)
            if route.waypoints:
                editor.voyage_editor.apply(voyage, "Find a route")
                editor.route_found.emit()
            self._answered_for = editor.voyage_editor.document
        self.refresh()
