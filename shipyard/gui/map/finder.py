"""Find a route for the voyage's ship."""

from collections.abc import Callable, Iterator

from shipyard.fields import Binding, Control, FormField, button_field, listed_in, remark
from shipyard.gui.forms import FormPage
from shipyard.gui.jobs import with_progress
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.widgets import finish_typing
from shipyard.maps.costing import VoyageCosting
from shipyard.maps.request import Goal, Request
from shipyard.maps.routing import GOALS, routing
from shipyard.model import Model, Text
from shipyard.travel.play import restarted


class Asked(Model):
    origin: Text = ""
    to: Text = ""
    via: Text = ""
    avoid: Text = ""
    longest: Text = ""
    goal: Goal = Goal.JUMPS


class RouteFinder(FormPage):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.voyage_editor.changed)
        self.editor, self.asked_of = editor, editor.document
        self.asked, self.answer = Asked(), remark("answer", "")

    def _ends(self) -> tuple[str, str]:
        """Those of the route so far, unless others are typed."""
        names = [each.place for each in self.editor.waypoints if each.place] or [""]
        return self.asked.origin or names[0], self.asked.to or (names[-1] if names[1:] else "")

    def _change(self, change: Callable[[Asked], Asked]) -> None:
        self.asked = change(self.asked)
        self.refresh()

    def fields(self) -> Iterator[FormField]:
        if self.asked_of is not self.editor.document:
            self.asked_of = self.editor.document
            self.asked, self.answer = Asked(), remark("answer", "")
        form = Binding(self.asked, self._change)
        start, end = (name or "type, or click it on the map" for name in self._ends())
        yield form.text(lambda asked: asked.origin, "From", start)
        yield form.text(lambda asked: asked.to, "To", end)
        yield form.text(lambda asked: asked.via, "Through", "names, with commas")
        yield form.text(lambda asked: asked.avoid, "Avoid", "names, amber or red")
        unit = self.editor.chart.unit.unit
        yield form.text(lambda asked: asked.longest, "Longest jump", f"any, in {unit}")
        yield form.choice(lambda asked: asked.goal, "Best is", GOALS.items())
        yield button_field("find", "Find a route", self._find)
        yield self.answer

    def _find(self) -> None:
        finish_typing()
        editor, asked, (start, end) = self.editor, self.asked, self._ends()
        if not (start and end):
            raise ValueError("name both ends, or click them on the map")
        stops, avoid = [start, *listed_in(asked.via), end], listed_in(asked.avoid)
        longest = editor.chart.length_of(asked.longest, "Longest jump")
        request = Request.named(editor.chart, stops, avoid, asked.goal, longest)
        voyages, voyage = editor.voyage_editor, editor.voyage_editor.voyage
        if voyages.document is None or voyage.log or (voyage.leg and not editor.has_route):
            editor.new_voyage()
        costing = VoyageCosting(editor.chart, restarted(voyages.voyage), voyages.ship)
        if route := with_progress(self, "Finding a route…", routing(costing, request)):
            style = Control.WARNING if route.gap else Control.MUTED
            self.answer = remark("answer", route.summary, style)
            if route.waypoints:
                editor.route(route.waypoints, "Find a route", afresh=True)
        self.refresh()
