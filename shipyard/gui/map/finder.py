"""Find a route for the voyage's ship."""

from collections.abc import Callable, Generator, Iterator

from shipyard.errors import RefusedError
from shipyard.fields import Binding, Control, FormField, button_field, listed_in, remark, text_field
from shipyard.gui.forms import FormPage
from shipyard.gui.jobs import with_progress
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.widgets import finish_typing
from shipyard.maps.graph import TooWide
from shipyard.maps.request import Goal, Request
from shipyard.maps.routing import GOALS, Route
from shipyard.maps.steering import departure, rerouted, rerouting
from shipyard.model import Model, Text
from shipyard.travel.voyage import Voyage, Waypoint


class Asked(Model):
    origin: Text = ""
    to: Text = ""
    via: Text = ""
    avoid: Text = ""
    goal: Goal = Goal.JUMPS


class RouteFinder(FormPage):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.voyage_editor.changed)
        self.editor, self.asked_of = editor, editor.document
        self.asked, self.answer = Asked(), remark("answer", "")
        self._answered_for: object = None  # the voyage that the last route was found for

    def _ends(self) -> tuple[str, str]:
        """Those of the route so far, unless others are typed."""
        here = (each for each in self.editor.waypoints if each.within == self.editor.within)
        names = [each.place for each in here if each.place] or [""]
        return self.asked.origin or names[0], self.asked.to or (names[-1] if names[1:] else "")

    def _ship_at(self) -> Waypoint | None:
        """In play, a route starts there."""
        leaving = departure(self.editor.voyage_editor.voyage) if self.editor.has_route else None
        return leaving.waypoint[-1] if leaving else None

    def _change(self, change: Callable[[Asked], Asked]) -> None:
        self.asked = change(self.asked)
        self.refresh()

    def fields(self) -> Iterator[FormField]:
        is_another = self._answered_for not in (None, self.editor.voyage_editor.document)
        if self.asked_of is not self.editor.document or is_another:
            self.asked_of, self._answered_for = self.editor.document, None
            self.asked, self.answer = Asked(), remark("answer", "")
        form = Binding(self.asked, self._change)
        start, end = (name or "type, or click it on the map" for name in self._ends())
        if here := self._ship_at():
            origin = text_field("origin", "From", here.place or "where the ship is", bool)
            yield origin.enabled_if(False)
        else:
            yield form.text(lambda asked: asked.origin, "From", start)
        yield form.text(lambda asked: asked.to, "To", end)
        yield form.text(lambda asked: asked.via, "Through", "names, with commas")
        yield form.text(lambda asked: asked.avoid, "Avoid", "places, zones, amber or red")
        editor, hint = self.editor, f"any, in {self.editor.chart.unit.unit}"
        longest, set_longest = editor.longest_jump, editor.set_longest_jump
        yield text_field("longest", "Longest jump", longest, set_longest, hint)
        yield form.choice(lambda asked: asked.goal, "Best is", GOALS.items())
        yield button_field("find", "Find a route", self._find)
        yield self.answer

    def _finding(self, request: Request) -> Generator[None, None, tuple[Route, Voyage]]:
        atlas, within, voyages = self.editor.atlas, self.editor.within, self.editor.voyage_editor
        voyage = self.editor.voyage_to_change()
        route = yield from rerouting(voyage, voyages.ship, atlas, request, within)
        yield
        if route.waypoints:
            voyage = rerouted(voyage, atlas, route, within)
            yield
        return route, voyage

    def _find(self) -> None:
        finish_typing()
        editor, asked, (start, end) = self.editor, self.asked, self._ends()
        start = "" if self._ship_at() else start
        if not end or not (start or self._ship_at()):
            raise RefusedError("name both ends, or click them on the map")
        chart = editor.chart
        stops = list(filter(None, [start, *listed_in(asked.via), end]))
        request = Request.named(chart, stops, listed_in(asked.avoid), asked.goal, None)
        try:
            found = with_progress(self, "Finding a route…", self._finding(request))
        except TooWide as error:
            raise RefusedError(error.advising("Longest jump")) from None
        if found:
            route, voyage = found
            style = Control.WARNING if route.gap else Control.MUTED
            self.answer = remark("answer", route.summary, style)
            if route.waypoints:
                editor.voyage_editor.apply(voyage, "Find a route")
                editor.route_found.emit()
            self._answered_for = editor.voyage_editor.document
        self.refresh()
