"""This module has the form fields for a place: as a port, as a world, and as a body in orbit."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from shipyard.base_model import Model, slug, words
from shipyard.form_fields import (
    FormBinding,
    FormField,
    choice_field,
    heading,
    listed_in,
    named,
    remark,
    text_field,
)
from shipyard.maps import edits
from shipyard.maps.map_model import Chart, Place, TravelAlert
from shipyard.maps.star_systems import StarSystem, jump_distance, world_of
from shipyard.maps.trade_codes import trade_codes_in_words
from shipyard.nested_field_access import with_value
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.travel.rule_tables import REGION_NAMES
from shipyard.units import duration, exact

M = TypeVar("M", bound=Model)


def number_field(form: FormBinding[M], getter: Callable[[M], float], label: str) -> FormField:
    """Return a text field for a float, which also takes spellings such as 1/3 or 1,200."""

    def edit(model: M, typed: str | None) -> M:
        return with_value(model, getter, typed and float(exact(typed)))

    return form.text(getter, label, edit=edit)


def of_place(
    form: FormBinding[Place],
    chart: Chart,
    its_map: FormField,
    has_regions: bool,
    traits: Mapping[str, str],
) -> Iterator[FormField]:
    """Yield the form fields that edit a place on a map, such as its name and its fuel.

    `its_map` is the ready-made field that chooses the place's own, nested map, and `traits`
    names the known traits.
    """
    yield form.text(lambda place: place.name, "Name")
    yield its_map
    yield form.check(lambda place: place.fuel, "There is fuel here")
    if form.model.fuel:
        use = "Refuelling here costs hours instead of money"
        yield form.check(lambda place: place.skim, "It is skimmed from gas or water", use)
    unit = "For a m³, a parsec or a die step. A rocket's fuel costs what the catalog says"
    yield form.text(lambda place: place.price, "Its price", "the usual", unit)
    if (chart.kind == LegKind.HYPERSPACE and has_regions) or form.model.region:
        effect = "A jump between two places with regions rolls astrogation"
        regions = [("", "None"), *REGION_NAMES.items()]
        yield form.choice(lambda place: place.region, "Region", regions, effect)
    alerts = [(TravelAlert.NONE, "Safe"), *named((TravelAlert.AMBER, TravelAlert.RED))]
    yield form.choice(lambda place: place.alert, "Travel zone", alerts)
    graded = "Traveller's grade of a port, from A for the best to X for none. Ships land at one."
    yield form.text(lambda place: place.starport, "Starport", "such as A", graded)
    people = form.text(lambda place: place.population, "Population", "unknown")
    population = form.model.population
    yield people if population is None else replace(people, value=f"{population:,}")
    yield from _of_traits(form, traits)
    tinted = "The map tints the ground of the places that share one"
    yield form.text(lambda place: place.allegiance, "Allegiance", "no one's", tinted)
    if not chart.is_system:
        yield number_field(form, lambda place: place.x, "X")
        yield number_field(form, lambda place: place.y, "Y")
        yield number_field(form, lambda place: place.z, "Z")
    yield form.check(lambda place: place.hidden, "Hidden from players")
    yield form.notes(lambda place: place.notes, "GM's notes")
    if chart.is_system:
        yield from _of_orbit(form, chart)
    if chart.kind not in SURFACE or form.model.gravity is not None:
        yield from _of_world(form)


def _of_traits(form: FormBinding[Place], known: Mapping[str, str]) -> Iterator[FormField]:
    """Yield the field in which a place's traits are typed, and the list that adds a known one."""
    keys = {slug(name): key for key, name in known.items()}

    def typed_in(place: Place, typed: str | None) -> Place:
        said = filter(None, map(slug, listed_in(typed and typed.replace(";", ","))))
        return place.edit(traits=[keys.get(each, each) for each in said])

    def added(place: Place, key: str) -> Place:
        return place.edit(traits=[*place.traits, key]) if key else place

    has = form.model.traits
    use = "They say what its market makes and wants. Left empty, a campaign draws them"
    field = form.text(lambda place: place.traits, "Traits", "such as farming, rich", use, typed_in)
    yield replace(field, value=", ".join(known.get(key, words(key)).lower() for key in has))
    others = [(key, name.capitalize()) for key, name in known.items() if key not in has]
    yield choice_field("add trait", "", "", [("", "Add a trait"), *others], form.does(added))


def _of_world(form: FormBinding[Place]) -> Iterator[FormField]:
    place = form.model
    yield heading("As a world")
    yield form.text(lambda place: place.gravity, "Gravity, G", "1")
    yield form.text(lambda place: place.diameter, "Diameter", "Earth's")
    usual = world_of(place).escape.rounded
    use = "Type 0 mps for a station"
    yield form.text(lambda place: place.escape, "Escape velocity", usual, use)
    yield form.check(lambda place: place.atmosphere, "Very thin or denser atmosphere")
    if not place.atmosphere:
        yield form.check(lambda place: place.trace_air, "Air enough to aerobrake, as on Mars")
    usual = jump_distance(place).rounded
    use = "100 diameters out, unless typed"
    yield form.text(lambda place: place.jump_point, "Jump point", usual, use)
    yield form.text(lambda place: place.water, "Water, %", "unknown", "Of its surface")
    use = "Traveller's marks of what a world is like"
    yield form.text(lambda place: place.trade_codes, "Trade codes", "such as Ag Ri", use)
    if meanings := trade_codes_in_words(place.trade_codes):
        yield remark("trade codes in words", meanings)


def _of_orbit(form: FormBinding[Place], chart: Chart) -> Iterator[FormField]:
    def at_radius(place: Place, typed: str | None) -> Place:
        if not typed:
            return place
        return edits.at_radius(chart, place, typed)

    place = form.model
    system = StarSystem(chart)
    planets = [each.name for each in chart.place if not each.moon_of and each.name != place.name]
    yield heading("Its orbit")
    choices = [("", "The star"), *((name, name) for name in planets)]
    edit = partial(edits.as_moon_of, chart)
    yield form.choice(lambda place: place.moon_of, "Goes round", choices, edit=edit)
    if place.moon_of:
        yield form.text(lambda place: place.moon_radius, "Radius")
        return
    orbit = system.orbit_of(place)
    year = f"Its year is {duration(orbit.period(system.mass) * 24)}."
    yield text_field("radius", "Radius", f"{orbit.radius:.6g} AU", form.does(at_radius))
    yield remark("year", year)
    if place.orbit:
        own = form.within(lambda place: place.orbit, place.orbit)
        yield own.text(lambda orbit: orbit.eccentricity, "Eccentricity")
        yield own.text(lambda orbit: orbit.inclination, "Inclination, °")
