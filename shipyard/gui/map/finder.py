"""Find a route for the voyage's ship."""

from collections.abc import Iterator
from typing import Any

from shipyard.fields import Control, FormField, remark
from shipyard.gui.forms import Field, FormPage
from shipyard.gui.jobs import with_progress
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.widgets import finish_typing
from shipyard.maps.costing import VoyageCosting
from shipyard.maps.graph import Request
from shipyard.maps.routing import GOALS, routing
from shipyard.travel.play import restarted


class RouteFinder(FormPage):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.voyage_editor.changed)
        self.editor, self.answer = editor, ("", Control.MUTED)
        self.typed: dict[str, Any] = {"goal": "jumps"}
        self.typed_for = editor.document

    def _ends(self) -> list[str]:
        """Those of the route so far, unless others are typed."""
        names = [each.place for each in self.editor.waypoints if each.place] or [""]
        return [
            self.typed.get("from") or names[0],
            self.typed.get("to") or (names[-1] if names[1:] else ""),
        ]

    def fields(self) -> Iterator[Field | FormField]:
        if self.typed_for is not self.editor.document:
            self.typed_for, self.typed, self.answer = (
                self.editor.document,
                {"goal": "jumps"},
                ("", Control.MUTED),
            )
        typed, chart = self.typed, self.editor.chart
        for key, usual in zip(("from", "to"), self._ends(), strict=True):
            yield Field(
                key, key.capitalize(), typed.get(key), hint=usual or "type, or click it on the map"
            )
        yield Field("via", "Through", typed.get("via"), hint="names, with commas")
        yield Field("avoid", "Avoid", typed.get("avoid"), hint="names, amber or red")
        yield Field(
            "longest", "Longest jump", typed.get("longest"), hint=f"any, in {chart.unit.unit}"
        )
        yield Field("goal", "Best is", typed["goal"], "choice", list(GOALS.items()))
        yield Field("find", "Find a route", kind="button")
        yield remark("answer", *self.answer)

    def commit(self, key: str, value: Any) -> None:
        if key == "find":
            finish_typing()
            self._find()
        else:
            self.typed[key] = value
        self.refresh()

    def _find(self) -> None:
        editor, typed, (start, end) = self.editor, self.typed, self._ends()
        if not (start and end):
            raise ValueError("name both ends, or click them on the map")
        via, avoid = (
            [name.strip() for name in (typed.get(key) or "").split(",") if name.strip()]
            for key in ("via", "avoid")
        )
        longest = editor.chart.length_of(typed.get("longest"), "Longest jump")
        request = Request.named(editor.chart, [start, *via, end], avoid, typed["goal"], longest)
        voyage_editor = editor.voyage_editor
        if (
            voyage_editor.document is None
            or voyage_editor.voyage.log
            or (voyage_editor.voyage.leg and not editor.has_route)
        ):
            editor.new_voyage()
        costing = VoyageCosting(editor.chart, restarted(voyage_editor.voyage), voyage_editor.ship)
        if route := with_progress(self, "Finding a route…", routing(costing, request)):
            self.answer = route.summary, Control.WARNING if route.gap else Control.MUTED
            if route.waypoints:
                editor.route(route.waypoints, "Find a route", afresh=True)
