"""The fields of the selected place, zone or link, or else of the map."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from shipyard.fields import Binding, FormField, button_field, heading, named
from shipyard.gui.forms import FormPage
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.pictures import ask_for_picture
from shipyard.keys import with_value
from shipyard.maps import edits
from shipyard.maps.chart import TRAVELLED_BY, Alert, Cells, Chart, Passage, PassageKind, Place, Zone
from shipyard.maps.edits import Layer, MapItem
from shipyard.model import Model, words
from shipyard.travel.kinds import LegKind
from shipyard.travel.tables import REGIONS, TERRAINS, WEATHERS
from shipyard.units import exact

M = TypeVar("M", bound=Model)


def _number(form: Binding[M], getter: Callable[[M], float], label: str) -> FormField:
    def edit(model: M, typed: str | None) -> M:
        return with_value(model, getter, typed and float(exact(typed)))

    return form.text(getter, label, edit=edit)


def _of_place(form: Binding[Place]) -> Iterator[FormField]:
    yield form.text(lambda place: place.name, "Name")
    yield form.check(lambda place: place.fuel, "Fuel is sold here")
    if form.model.fuel:
        use = "Refuelling here costs hours instead of money"
        yield form.check(lambda place: place.skim, "It is skimmed from a gas giant", use)
    unit = "For a m³, a ton or a die step, as the fuel rule counts"
    yield form.text(lambda place: place.price, "Its price, $", "the usual", unit)
    yield form.text(lambda place: place.gravity, "Gravity, G", "1")
    effect = "A jump between two places with regions rolls astrogation"
    yield form.choice(lambda place: place.region, "Region", [("", "None"), *named(REGIONS)], effect)
    alerts = [(Alert.NONE, "Safe"), *named((Alert.AMBER, Alert.RED))]
    yield form.choice(lambda place: place.alert, "Travel zone", alerts)
    graded = "Traveller's grade of a port, from A for the best to X for none. It is only a label."
    yield form.text(lambda place: place.starport, "Starport", "such as A", graded)
    tinted = "The map tints the ground of the places that share one"
    yield form.text(lambda place: place.allegiance, "Allegiance", "no one's", tinted)
    yield _number(form, lambda place: place.x, "X")
    yield _number(form, lambda place: place.y, "Y")
    yield _number(form, lambda place: place.z, "Z")
    yield form.check(lambda place: place.hidden, "Hidden from players")
    yield form.notes(lambda place: place.notes, "GM's notes")


def _of_zone(form: Binding[Zone]) -> Iterator[FormField]:
    yield form.text(lambda zone: zone.name, "Name")
    yield form.choice(lambda zone: zone.terrain, "Terrain", [("", "Unchanged"), *named(TERRAINS)])
    yield form.choice(lambda zone: zone.weather, "Weather", [("", "Unchanged"), *named(WEATHERS)])
    yield form.check(lambda zone: zone.hidden, "Hidden from players")


def _of_passage(form: Binding[Passage]) -> Iterator[FormField]:
    yield form.choice(lambda link: link.kind, "Kind", named(PassageKind))
    terrains = [("", "Extremely easy"), *named(TERRAINS)]
    yield form.choice(lambda link: link.terrain, "Terrain", terrains)
    yield form.text(lambda link: link.distance, "Distance", "as drawn; none for a flux")


class Inspector(FormPage):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        editor.placed.connect(lambda: self.form.go_to("name") if self.isVisible() else None)

    def fields(self) -> Iterator[FormField]:
        editor, selection = self.editor, self.editor.selection
        yield heading(words(selection.layer) if selection else "Map", "title")
        if selection is None:
            yield from self._of_map(Binding(editor.chart, self._change_map))
            return
        form = Binding(edits.item_at(editor.chart, selection), self._change_item)
        if selection.layer == Layer.PLACE:
            yield from _of_place(form.as_a(Place))
        elif selection.layer == Layer.ZONE:
            yield from _of_zone(form.as_a(Zone))
        else:
            yield from _of_passage(form.as_a(Passage))
        yield button_field("delete", f"Delete this {selection.layer}", editor.delete)
        yield button_field("map", "The map's own settings", partial(editor.select, None))

    def _of_map(self, form: Binding[Chart]) -> Iterator[FormField]:
        chart = form.model
        yield form.text(lambda chart: chart.name, "Name")
        yield form.choice(
            lambda c: c.kind, "Travel by", named(TRAVELLED_BY), edit=edits.travelled_by
        )
        yield form.text(lambda chart: chart.unit, "One unit is")
        terrains = [("", "As usual"), *named(TERRAINS)]
        yield form.choice(lambda chart: chart.terrain, "Usual terrain", terrains)
        yield form.choice(lambda chart: chart.grid, "Grid", named(Cells))
        if chart.grid != Cells.NONE:
            yield _number(form, lambda chart: chart.cell, "Units in a cell")
        if chart.grid == Cells.HEXES:
            yield form.check(lambda chart: chart.count_hexes, "Count distance in whole hexes")
        if chart.kind == LegKind.HYPERSPACE:
            use = "A new voyage on this map has fixed jumps and jump fuel"
            yield form.check(lambda chart: chart.fixed_jumps, "Traveller's jump rules", use)
        if chart.picture:
            yield _number(form, lambda chart: chart.picture_width, "Picture width, units")
        text = "Remove the picture" if chart.picture else "Add a background picture…"
        yield button_field("picture", text, self._change_picture)

    def _change_map(self, change: Callable[[Chart], Chart]) -> None:
        self.editor.apply(change(self.editor.chart), "Edit the map")

    def _change_item(self, change: Callable[[MapItem], MapItem]) -> None:
        chart, selection = self.editor.chart, self.editor.selection
        if selection:
            changed = edits.with_item(chart, selection, change(edits.item_at(chart, selection)))
            self.editor.apply(changed, f"Edit a {selection.layer}")

    def _change_picture(self) -> None:
        picture = "" if self.editor.chart.picture else ask_for_picture(self, 4096) or ""
        self._change_map(lambda chart: chart.edit(picture=picture))
