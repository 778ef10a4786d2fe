"""This module says which terrains and weathers suit a kind of map, and how hard each is there."""

import re

from shipyard.base_model import words
from shipyard.form_fields import Choice
from shipyard.maps.map_model import Chart, PaintPatch, Zone
from shipyard.travel.enums import SURFACE, Chassis, Difficulty, LegKind
from shipyard.travel.rule_tables import (
    DIFFICULTIES,
    NAMED_TERRAINS,
    OWN_TERRAINS,
    ROUGHNESSES,
    WEATHERS,
    difficulty_of,
    terrain_name,
    terrains_on,
    usual_terrain,
)

ABOUT_GRADES = (
    "How hard this ground is to cross, all over this map, which sets a leg's fuel and speed.\n"
    "Where the Starflight rules name no grade for it, the one offered is Shipyard's own."
)
# Each is in the order that it is offered, with what a GM draws most first.
_LAND = (
    "forest",
    "jungle",
    "hills",
    "mountains",
    "swamp",
    "river",
    "open_water",
    "desert",
    "sand",
    "plains",
    "bare_rock",
    "mud",
    "snow",
    "ice",
    "lava",
    "road",
)
_SEA = (
    "island",
    "shallows",
    "reefs",
    "shoals",
    "pack_ice",
    "calm_sea",
    "light_chop",
    "moderate_chop",
    "gale",
    "tropical_storm",
    "hurricane",
    "severe_hurricane",
    "worst_seas",
)
_AIR = tuple(terrains_on(LegKind.LAUNCH))
_RUBBLE = ("dust_cloud", "asteroid_field", "dense_asteroids", "debris_field")
_DEEP_SPACE = ("nebula", *_RUBBLE, "neutron_star", "black_hole")
_SUITING = {
    LegKind.LAND: _LAND,
    LegKind.SEA: _SEA,
    LegKind.AIR: (*_LAND, *_SEA, *_AIR),
    LegKind.ORBITAL: (*_RUBBLE, "very_low_orbit", "high_orbit"),
    LegKind.INTERPLANETARY: (*_DEEP_SPACE, "interplanetary_space"),
    LegKind.HYPERSPACE: (*_DEEP_SPACE, "interstellar_space"),
}


def terrains_for(chart: Chart, held: str = "") -> list[str]:
    """Return the named terrains that suit a map, and then the plain grades.

    `held` is one that is already in use, which is listed even if it does not suit.
    """
    return [each for each in dict.fromkeys((*_SUITING[chart.kind], *DIFFICULTIES, held)) if each]


def weathers_for(chart: Chart, held: str = "") -> list[str]:
    """Return the weathers that suit a map, with `held`, which is already in use."""
    if chart.kind == LegKind.LAND:
        suiting = list(WEATHERS)
    elif chart.kind in SURFACE:
        suiting = [each for each in WEATHERS if each != "earthquake"]
    else:
        suiting = [*ROUGHNESSES, "storm"]
    return [each for each in dict.fromkeys((*suiting, held)) if each]


def can_be_regraded(chart: Chart, terrain: str) -> bool:
    """Say whether a terrain has a grade of its own for the craft that usually crosses this map."""
    if terrain not in NAMED_TERRAINS or chart.is_system:
        return False
    home, _ = NAMED_TERRAINS[terrain]
    return home == (chart.kind if chart.kind in SURFACE else Chassis.SPACE)


def has_grade(chart: Chart, terrain: str) -> bool:
    """Say whether a named terrain changes a trip on this map. Ground is nothing to a flier."""
    is_underfoot = terrain in NAMED_TERRAINS and chart.kind in (LegKind.LAND, LegKind.SEA)
    return is_underfoot or can_be_regraded(chart, terrain)


def grade_on(chart: Chart, terrain: str) -> Difficulty:
    """Return how hard a terrain is for the craft that usually crosses this map."""
    chassis = Chassis.suiting(chart.kind)
    usual = usual_terrain(chart.kind, chassis)
    return difficulty_of(terrain, chassis, usual, chart.grades.get(terrain))


def grade_choices(terrain: str) -> list[Choice[Difficulty]]:
    """Return the grades that a named terrain can be given. Its usual one says where it is from."""
    _, usual = NAMED_TERRAINS[terrain]
    source = "Shipyard's" if terrain in OWN_TERRAINS else "Starflight's"
    return [
        (grade, f"{words(grade)} ({source})" if grade == usual else words(grade))
        for grade in DIFFICULTIES
    ]


def with_grade(chart: Chart, terrain: str, grade: Difficulty) -> Chart:
    """Return the map with a named terrain as hard as this, wherever it lies on the map."""
    _, usual = NAMED_TERRAINS[terrain]
    return chart.edit(grades=chart.grades.put(terrain, None if grade == usual else grade))


def with_terrain(zone: Zone, terrain: str) -> Zone:
    """Return a zone with this terrain, and named after it unless the GM has named the zone.

    A new zone starts as a storm, which the first terrain that is chosen for it replaces.
    """
    is_new = not zone.terrain and re.fullmatch(r"Zone( \d+)?", zone.name)
    if terrain and is_new and zone.weather == "storm":
        zone = zone.edit(weather="")
    if terrain and (is_new or zone.name == terrain_name(zone.terrain)):
        zone = zone.edit(name=terrain_name(terrain))
    return zone.edit(terrain=terrain)


def grounds_in_use(chart: Chart) -> list[tuple[str, str]]:
    """Return each pair of terrain and weather that a map's paint and zones have, once."""
    areas: list[PaintPatch | Zone] = [*chart.painted, *chart.zone]
    used = dict.fromkeys((area.terrain, area.weather) for area in areas)
    return [(terrain, weather) for terrain, weather in used if terrain or weather]
