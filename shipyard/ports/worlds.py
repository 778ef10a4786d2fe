"""This module gives a place its port grade, its population and its traits.

Each is as typed, or read from an imported profile, or else drawn from the campaign's seed.
"""

import math
from typing import NamedTuple

from shipyard.base_model import slug, words
from shipyard.maps.map_model import Place
from shipyard.ports.port_rules import PortGrade, PortRules, Trait
from shipyard.ports.seeded_dice import SeededDice

# GURPS numbers its spaceport classes from 0 up to V.
GRADES = {grade.value: grade for grade in PortGrade} | {
    "v": PortGrade.A,
    "iv": PortGrade.B,
    "iii": PortGrade.C,
    "ii": PortGrade.D,
    "i": PortGrade.E,
    "0": PortGrade.X,
    "y": PortGrade.X,
    "none": PortGrade.X,
    "f": PortGrade.C,  # Traveller's three kinds of spaceport
    "g": PortGrade.D,
    "h": PortGrade.E,
}
WITH_FUEL = {PortGrade.A: 2, PortGrade.B: 3, PortGrade.C: 3, PortGrade.D: 1}
WITHOUT_FUEL = {PortGrade.A: 1, PortGrade.B: 2, PortGrade.C: 3, PortGrade.D: 3, PortGrade.E: 2}
# The zeros in the population of a world with such a port.
ZEROS = {
    PortGrade.A: (7, 10),
    PortGrade.B: (6, 9),
    PortGrade.C: (4, 8),
    PortGrade.D: (3.5, 6),
    PortGrade.E: (3, 5),
}
USUAL_ZEROS = 6
TRAFFIC_FOR_A_ZERO = 0.03
TRAITS_DRAWN = 2


class PortWorld(NamedTuple):
    """A PortWorld is a place as a trader sees it: its port, its people and its kind of economy."""

    place: Place
    grade: PortGrade
    population: int
    traits: tuple[str, ...]
    traffic: float  # how busy it is, where 1 is usual and 0 is no trade at all


def port_grade(place: Place, seed: int) -> PortGrade:
    """Return the grade of a place's port, as typed or else as the seed draws it."""
    typed = slug(place.starport).removeprefix("class_")
    if typed in GRADES:
        return GRADES[typed]
    if place.population == 0:
        return PortGrade.X
    weights = WITH_FUEL if place.fuel and not place.skim else WITHOUT_FUEL
    dice = SeededDice(seed, "grade", place.identity)
    return dice.weighted(list(weights), list(weights.values()))


def _population(place: Place, grade: PortGrade, seed: int) -> int:
    if place.population is not None:
        return place.population
    if grade == PortGrade.X:
        return 0
    zeros = SeededDice(seed, "people", place.identity).between(*ZEROS[grade])
    return int(round(10**zeros, 1 - int(zeros)))


def _suits(trait: Trait, place: Place, population: int) -> bool:
    if trait.needs_air is not None and trait.needs_air != place.atmosphere:
        return False
    if place.water is not None and not trait.least_water <= place.water <= trait.most_water:
        return False
    return bool(trait.how_common) and trait.least_people <= population <= trait.most_people


def _traits(place: Place, population: int, seed: int, rules: PortRules) -> tuple[str, ...]:
    if place.traits:
        return place.traits
    codes = set(place.trade_codes.casefold().replace(",", " ").split())
    found = [
        key
        for key, trait in rules.trait.items()
        if codes.intersection(code.casefold() for code in trait.codes)
    ]
    if found or not population:
        return tuple(found)
    dice = SeededDice(seed, "traits", place.identity)
    left = [key for key, trait in rules.trait.items() if _suits(trait, place, population)]
    while left and len(found) < TRAITS_DRAWN:
        drawn = dice.weighted(left, [float(rules.trait[key].how_common) for key in left])
        found.append(drawn)
        ruled_out = {drawn, *rules.trait[drawn].never_with}
        ruled_out.update(key for key in left if drawn in rules.trait[key].never_with)
        left = [key for key in left if key not in ruled_out]
    return tuple(found)


def port_world(place: Place, seed: int, rules: PortRules) -> PortWorld:
    """Return a place's port, people and traits, drawing from the seed whatever it does not say."""
    grade = port_grade(place, seed)
    population = _population(place, grade, seed)
    traffic = 0.0
    if population:
        by_people = 1 + TRAFFIC_FOR_A_ZERO * (math.log10(population) - USUAL_ZEROS)
        traffic = float(rules.traffic.get(grade, 0)) * by_people
    return PortWorld(place, grade, population, _traits(place, population, seed, rules), traffic)


def trait_name(key: str, rules: PortRules) -> str:
    """Return what a trait is called. One that the GM made up is called as it was typed."""
    trait = rules.trait.get(key)
    return trait.name if trait and trait.name else words(key)
