"""This module suggests how a new campaign starts: its port, its purse and who pays for its ship."""

import heapq
import math
import statistics
from fractions import Fraction

from shipyard.campaign.running_costs import Financing
from shipyard.maps.map_model import Chart, Place, TravelAlert
from shipyard.maps.route_edits import jump_limit
from shipyard.ports.offers import rounded_off
from shipyard.ports.port_rules import port_rules
from shipyard.ports.usual_carrier import is_trader
from shipyard.ports.worlds import port_world
from shipyard.ships.design import Design
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import evaluate
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.game_presets import Game

MOST_CONSIDERED = 200  # places, from the middle of a large map
ENOUGH_NEIGHBORS = 3
MONTHS_IN_THE_PURSE = 3


def _middle_of(chart: Chart) -> list[Place]:
    """Return the places that are neither hidden nor closed, and of many, those in the middle."""
    secret = {place.name for place in chart.place if place.hidden}
    places = [
        place
        for place in chart.place
        if not (place.hidden or place.moon_of in secret or place.alert == TravelAlert.RED)
    ]
    if len(places) <= MOST_CONSIDERED:
        return places
    middle = [statistics.median(axis) for axis in zip(*(p.point for p in places), strict=True)]
    return heapq.nsmallest(MOST_CONSIDERED, places, key=lambda each: math.dist(each.point, middle))


def good_start(chart: Chart, seed: int, ship: Design | None, game: Game) -> str:
    """Name a busy port that has fuel, and others within one jump. A map with none gives ""."""
    rules = port_rules()
    worlds = [port_world(place, seed, rules) for place in _middle_of(chart)]
    spots = [(each.place.x, each.place.y, each.place.z) for each in worlds if each.traffic]
    longest = jump_limit(game.new_voyage(), ship, chart, ())
    reach = chart.length(longest) * 1.01 if longest else math.inf

    def merit(number: int) -> tuple[bool, int, bool, Fraction]:
        world = worlds[number]
        place = world.place
        near = sum(0 < math.dist((place.x, place.y, place.z), spot) <= reach for spot in spots)
        has_fuel = place.fuel and not place.skim
        by_grade = rules.traffic.get(world.grade, Fraction(0))
        return bool(world.traffic), min(near, ENOUGH_NEIGHBORS), has_fuel, by_grade

    return worlds[max(range(len(worlds)), key=merit)].place.name if worlds else ""


def can_travel_on(chart: Chart, ship: Design, game: Game) -> bool:
    return chart.kind not in rules_of(game.new_voyage(), ship)[0].craft.cannot


def usual_financing(ship: Design | None) -> Financing:
    """Return a loan for a ship that could earn its payments, and a patron for any other."""
    if ship is None:
        return Financing.OWNED
    return Financing.FINANCED if is_trader(ship, port_rules()) else Financing.PATRON


def starting_purse(ship: Design | None) -> Fraction:
    """Return what would run a financed ship until its first fees come in, and buy some goods."""
    if ship is None:
        return Fraction(0)
    monthly = monthly_costs(evaluate(ship)).total.value
    return Fraction(round(rounded_off(float(monthly * MONTHS_IN_THE_PURSE), 2)))
