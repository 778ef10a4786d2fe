"""This module has the form for what is selected on a map, or else for the map itself."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from shipyard.base_model import REFUSALS, words
from shipyard.errors import InputError, RefusedError
from shipyard.form_fields import (
    Choice,
    FormBinding,
    FormField,
    button_field,
    choice_field,
    heading,
    named,
    remark,
)
from shipyard.gui import prompts
from shipyard.gui.form_widgets import FormPanel, OtherRulesToggle
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.map.encounter_fields import AT_A_PLACE, IN_A_ZONE, ON_A_MAP, encounter_fields
from shipyard.gui.map.place_fields import number_field, of_place
from shipyard.gui.picture_import import ask_for_picture
from shipyard.maps import edits
from shipyard.maps.edits import MapItem, MapLayer
from shipyard.maps.map_model import (
    TRAVELLED_BY,
    Border,
    BorderStyle,
    Chart,
    GridKind,
    Place,
    PlaceLink,
    PlaceLinkKind,
    Zone,
)
from shipyard.maps.terrain_choices import (
    ABOUT_GRADES,
    can_be_regraded,
    grade_choices,
    grade_on,
    grounds_in_use,
    terrains_for,
    weathers_for,
    with_grade,
    with_terrain,
)
from shipyard.ports.port_rules import port_rules
from shipyard.ports.worlds import trait_name
from shipyard.stored_document import FileType
from shipyard.travel.enums import Difficulty, LegKind
from shipyard.travel.game_presets import game_of
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.rule_tables import terrain_name
from shipyard.workspace.documents import AnyDocument

InnerMap = AnyDocument | Path | LegKind | str | None  # a text stands for one that is missing


def _terrains(ids: Iterable[str]) -> list[Choice[str]]:
    return [(each, terrain_name(each)) for each in ids]


def _of_zone(
    form: FormBinding[Zone], chart: Chart, grade: Iterable[FormField]
) -> Iterator[FormField]:
    zone = form.model
    terrains = [("", "Unchanged"), *_terrains(terrains_for(chart, zone.terrain))]
    weathers = [("", "Unchanged"), *named(weathers_for(chart, zone.weather))]
    yield form.text(lambda zone: zone.name, "Name")
    yield form.choice(lambda zone: zone.terrain, "Terrain", terrains, edit=with_terrain)
    yield from grade
    yield form.choice(lambda zone: zone.weather, "Weather", weathers)
    yield form.check(lambda zone: zone.hidden, "Hidden from players")


def _of_passage(form: FormBinding[PlaceLink], chart: Chart) -> Iterator[FormField]:
    yield form.choice(lambda link: link.kind, "Kind", named(PlaceLinkKind))
    if form.model.kind == PlaceLinkKind.TRADE_ROUTE:
        yield remark("only drawn", "A trade route is only drawn. It changes no trip.")
        return
    terrains = [("", "Extremely easy"), *_terrains(terrains_for(chart, form.model.terrain))]
    yield form.choice(lambda link: link.terrain, "Terrain", terrains)
    yield form.text(lambda link: link.distance, "Distance", "as drawn; none for a flux")


def _of_border(form: FormBinding[Border]) -> Iterator[FormField]:
    yield form.text(lambda border: border.name, "Name")
    yield form.choice(lambda border: border.style, "Drawn", named(BorderStyle))
    yield form.check(lambda border: border.hidden, "Hidden from players")


class MapInspector(FormPanel):
    """The MapInspector edits whatever is selected on a map, or else the map's own settings."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self.other_rules = OtherRulesToggle(self.refresh)
        editor.placed.connect(self._go_to_name)

    def _go_to_name(self) -> None:
        if self.isVisible():
            self.form.go_to("name")

    def fields(self) -> Iterator[FormField]:
        editor = self.editor
        selection = self.editor.selection
        if selection is None:
            yield heading("Map", "title")
            yield from self._of_map(FormBinding(editor.chart, self._change_map))
            return
        yield heading(words(selection.layer), "title")
        form = FormBinding(edits.item_at(editor.chart, selection), self._change_item)
        if selection.layer == MapLayer.PLACE:
            yield from self._of_place(form.as_a(Place))
        elif selection.layer == MapLayer.ZONE:
            zone = form.as_a(Zone)
            yield from _of_zone(zone, editor.chart, self._grade(zone.model.terrain, "Counts as"))
            choice = zone.within(lambda zone: zone.encounters, zone.model.encounters)
            yield from encounter_fields(choice, editor.session, IN_A_ZONE)
        elif selection.layer == MapLayer.BORDER:
            yield from _of_border(form.as_a(Border))
        else:
            yield from _of_passage(form.as_a(PlaceLink), editor.chart)
        yield button_field("delete", f"Delete this {selection.layer}", editor.delete)
        yield button_field("map", "The map's own settings", partial(editor.select, None))

    def _of_place(self, form: FormBinding[Place]) -> Iterator[FormField]:
        editor = self.editor
        games = editor.session.preferences.game, game_of(editor.voyage_editor.voyage)
        rolls_astrogation = any(game.navigation is Astrogation for game in games)
        has_regions = editor.chart.has_regions or rolls_astrogation
        shows_regions = has_regions or self.other_rules.are_shown
        its_map = self._its_map(form.model)
        yield from of_place(form, editor.chart, its_map, shows_regions, self._known_traits())
        if editor.chart.kind == LegKind.HYPERSPACE and not has_regions:
            yield self.other_rules.field()
        choice = form.within(lambda place: place.encounters, form.model.encounters)
        yield from encounter_fields(choice, editor.session, AT_A_PLACE)

    def _known_traits(self) -> dict[str, str]:
        """Return the name of each trait that Shipyard or one of the settings has, by its key."""
        known: dict[str, str] = {}
        for changes in {each.ports for each in self.editor.session.settings.values()}:
            with suppress(*REFUSALS):
                rules = port_rules(changes)
                known |= {key: trait_name(key, rules) for key in rules.trait}
        return known

    def _its_map(self, place: Place) -> FormField:
        """Return the form field that chooses a place's own map, such as a planet's surface."""
        editor = self.editor
        offered: dict[InnerMap, str] = {None: "None"}
        chosen: InnerMap = None
        if link := editor.chart.inner.get(place.name):
            if held := editor.session.workspace.target(link, Chart):
                chosen = held
                offered[chosen] = held.title
            else:
                chosen = ""
                offered[chosen] = f"{Path(link.file).name} (missing)"
        for kind, what in editor.inner_kinds.items():
            offered[kind] = f"Start its {what}"
        for other, name in editor.session.on_offer(FileType.MAP):
            if other is not editor.document:
                offered[other] = name
        return choice_field("inner", "Its map", chosen, offered.items(), partial(self._hold, place))

    def _hold(self, place: Place, chosen: InnerMap) -> None:
        editor = self.editor
        if isinstance(chosen, LegKind):
            editor.start_map(place, chosen)
        elif isinstance(chosen, Path):
            try:
                editor.give_map(place, editor.session.workspace.load(chosen))
            except InputError as error:
                raise RefusedError(str(error)) from None
            finally:
                editor.session.catch_up()
        elif not isinstance(chosen, str):
            editor.give_map(place, chosen)

    def _of_map(self, form: FormBinding[Chart]) -> Iterator[FormField]:
        chart = form.model
        yield form.text(lambda chart: chart.name, "Name")
        yield form.choice(
            lambda chart: chart.kind, "Travel by", named(TRAVELLED_BY), edit=edits.travelled_by
        )
        yield form.text(lambda chart: chart.unit, "One unit is")
        if chart.kind == LegKind.INTERPLANETARY:
            use = "With a mass, the places orbit the star at the middle of the map"
            yield form.text(lambda chart: chart.star_mass, "Star's mass, Suns", "no orbits", use)
        if chart.is_system:
            use = "On this date each planet is where you put it"
            yield form.text(lambda chart: chart.date, "Drawn on", chart.drawn_on.text, use)
        terrains = [("", "As usual"), *_terrains(terrains_for(chart, chart.terrain))]
        yield form.choice(lambda chart: chart.terrain, "Usual terrain", terrains)
        yield form.choice(lambda chart: chart.grid, "Grid", named(GridKind))
        if chart.grid != GridKind.NONE:
            yield number_field(form, lambda chart: chart.cell, "Units in a cell")
        if chart.grid == GridKind.HEXES:
            yield form.check(lambda chart: chart.count_hexes, "Count distance in whole hexes")
        if chart.grid == GridKind.HEXES and chart.count_hexes:
            use = "As Sectors Without Number does. Traveller's first hex is 0101"
            yield form.check(lambda chart: chart.hexes_from_zero, "Number hexes from 0000", use)
        if chart.kind == LegKind.HYPERSPACE:
            use = "A new voyage on this map has fixed jumps and jump fuel"
            yield form.check(lambda chart: chart.fixed_jumps, "Traveller's jump rules", use)
        if chart.kind == LegKind.HYPERSPACE and chart.count_hexes and chart.fixed_jumps:
            yield button_field("xml", "Add routes and borders from XML…", self._add_sector_xml)
        if chart.picture:
            yield number_field(form, lambda chart: chart.picture_width, "Picture width, units")
        text = "Remove the picture" if chart.picture else "Add a background picture…"
        yield button_field("picture", text, self._change_picture)
        used = dict.fromkeys([chart.terrain] + [terrain for terrain, _ in grounds_in_use(chart)])
        grades = [
            field for terrain in used for field in self._grade(terrain, terrain_name(terrain))
        ]
        if grades:
            yield heading("How hard it is to cross")
            yield from grades
        choice = form.within(lambda chart: chart.encounters, chart.encounters)
        yield from encounter_fields(choice, self.editor.session, ON_A_MAP)

    def _grade(self, terrain: str, label: str) -> Iterator[FormField]:
        """Yield the field that says how hard a terrain is on this map, if that can be changed."""

        def regrade(grade: Difficulty) -> None:
            self.editor.apply(with_grade(self.editor.chart, terrain, grade), "Grade the ground")

        chart = self.editor.chart
        if can_be_regraded(chart, terrain):
            grade = grade_on(chart, terrain)
            field = choice_field(
                f"grade of {terrain}", label, grade, grade_choices(terrain), regrade
            )
            yield replace(field, tip=ABOUT_GRADES)

    def _change_map(self, change: Callable[[Chart], Chart]) -> None:
        self.editor.apply(change(self.editor.chart), "Edit the map")

    def _change_item(self, change: Callable[[MapItem], MapItem]) -> None:
        chart = self.editor.chart
        selection = self.editor.selection
        if selection:
            changed = edits.with_item(chart, selection, change(edits.item_at(chart, selection)))
            self.editor.apply(changed, f"Edit a {selection.layer}")

    def _change_picture(self) -> None:
        picture = ""
        if not self.editor.chart.picture:
            picture = ask_for_picture(self, 4096) or ""
        self._change_map(lambda chart: chart.edit(picture=picture))

    def _add_sector_xml(self) -> None:
        from shipyard.files.map_import.sector_metadata import with_chosen_metadata
        from shipyard.files.map_import.sector_xml import read_sector_xml
        from shipyard.gui.dialogs.import_map import report_import

        editor = self.editor
        folder = editor.session.preferences.folder
        for path in prompts.files_to_open(self, "Add a sector's XML", folder, "XML (*.xml)"):
            try:
                metadata = read_sector_xml(path, editor.chart.name)
            except InputError as error:
                raise RefusedError(str(error)) from None
            imported = with_chosen_metadata(editor.chart, metadata)
            editor.apply(imported.chart, "Add a sector's XML")
            report_import(self, editor.session, imported)
