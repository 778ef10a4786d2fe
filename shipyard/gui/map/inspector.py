"""The fields of the selected place, zone or link, or else of the map."""

from collections.abc import Iterator
from typing import Any

from shipyard.fields import FormField, heading, named
from shipyard.gui.forms import Field, FormPage
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.pictures import ask_for_picture
from shipyard.maps import edits
from shipyard.maps.chart import TRAVELLED_BY
from shipyard.model import with_value
from shipyard.travel.tables import REGIONS, TERRAINS, WEATHERS
from shipyard.units import exact


class Inspector(FormPage):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        editor.placed.connect(lambda: self.form.go_to("name") if self.isVisible() else None)

    def fields(self) -> Iterator[Field | FormField]:
        chart, selection = self.editor.chart, self.editor.selection
        item, kind = (edits.item(chart, selection), selection[0]) if selection else (chart, "map")

        def field(
            key: str, label: str, form: str = "text", choices: Any = (), **more: Any
        ) -> Field:
            return Field(key, label, getattr(item, key), form, choices, **more)

        yield heading(kind.capitalize(), "title")
        if kind != "link":
            yield field("name", "Name")
        if kind == "place":
            yield field("fuel", "Fuel is sold here", "check")
            yield field(
                "price",
                "Its price, $",
                hint="the usual",
                tip="For a m³, a ton or a die step, as the fuel rule counts",
            )
            yield field("gravity", "Gravity, G", hint="1")
            yield field(
                "region",
                "Region",
                "choice",
                [("", "None"), *named(REGIONS)],
                tip="A jump between two places with regions rolls astrogation",
            )
            yield field("alert", "Travel zone", "choice", [("", "Safe"), *named(("amber", "red"))])
            yield from (field(axis, axis.upper()) for axis in "xyz")
        elif kind == "zone":
            yield field("terrain", "Terrain", "choice", [("", "Unchanged"), *named(TERRAINS)])
            yield field("weather", "Weather", "choice", [("", "Unchanged"), *named(WEATHERS)])
        elif kind == "link":
            yield field("kind", "Kind", "choice", named(("road", "hyperlane", "flux")))
            yield field("terrain", "Terrain", "choice", [("", "Extremely easy"), *named(TERRAINS)])
            yield field("distance", "Distance", hint="as drawn; none for a flux")
        else:
            yield field("kind", "Travel by", "choice", named(TRAVELLED_BY))
            yield field("unit", "One unit is")
            yield field("terrain", "Usual terrain", "choice", [("", "As usual"), *named(TERRAINS)])
            yield field("grid", "Grid", "choice", named(("none", "squares", "hexes")))
            if chart.grid != "none":
                yield field("cell", "Units in a cell")
            if chart.grid == "hexes":
                yield field("count_hexes", "Count distance in whole hexes", "check")
            if chart.picture:
                yield field("picture_width", "Picture width, units")
            yield Field(
                "picture",
                "Remove the picture" if chart.picture else "Add a background picture…",
                kind="button",
            )
        if kind in ("place", "zone"):
            yield field("hidden", "Hidden from players", "check")
        if kind == "place":
            yield field("notes", "GM's notes", "notes")
        if selection:
            yield Field("delete", f"Delete this {kind}", kind="button")
            yield Field("map", "The map's own settings", kind="button")

    def commit(self, key: str, value: Any) -> None:
        editor, chart, selection = self.editor, self.editor.chart, self.editor.selection
        if key in ("x", "y", "z", "cell", "picture_width") and value:
            value = float(exact(value))
        if key in ("delete", "map"):
            editor.select(None)
            if selection and key == "delete":
                editor.apply(edits.without_item(chart, selection), "Delete")
        elif selection:
            changed = with_value(edits.item(chart, selection), key, value)
            editor.apply(
                edits.with_item(chart, selection, **{key: getattr(changed, key)}),
                f"Edit a {selection[0]}",
            )
        else:
            if key == "picture":
                value = None if chart.picture else ask_for_picture(self, 4096)
            if key == "kind" and not chart.place:
                chart = chart.edit(
                    unit={"hyperspace": "1 pc", "interplanetary": "1 AU", "orbital": "5000 km"}.get(
                        value, "50 km"
                    )
                )
            editor.apply(with_value(chart, key, value), "Edit the map")
