"""This module makes the one-leg voyages that show what a ship can do on full tanks."""

import math
from fractions import Fraction

from shipyard.errors import RefusedError
from shipyard.ships.design import Damage, Design
from shipyard.ships.usual_trips import MOST_TRIPS, TripMedium, UsualTrip
from shipyard.travel.craft import Craft
from shipyard.travel.craft_from_design import can_jump, craft_of
from shipyard.travel.enums import LegKind, Pace
from shipyard.travel.game_presets import Game
from shipyard.travel.leg import Leg, world
from shipyard.travel.leg_edits import with_usual_navigation
from shipyard.travel.voyage import Vehicle, Voyage
from shipyard.units import ONE, PARSEC_KM, number

SPACE_TRIPS = ("Earth to the Moon", "Earth to Mars", "Earth to Jupiter")
AIR_TRIPS = ("100 mi by air", "1,000 mi by air")
LAND_TRIPS = ("10 mi on land", "100 mi on land")
LONG_JUMP_PARSECS = 10
FARTHEST_ORBIT_KM = 410_000  # takes in the Moon at its farthest
STAR_UNITS = ("pc", "ly", "coordinates")
LEG_KINDS = {
    TripMedium.JUMP: LegKind.HYPERSPACE,
    TripMedium.ORBIT: LegKind.ORBITAL,
    TripMedium.PLANETS: LegKind.INTERPLANETARY,
    TripMedium.AIR: LegKind.AIR,
    TripMedium.LAND: LegKind.LAND,
}


def craft_as_built(design: Design) -> Craft:
    if design.damage.is_any:
        design = design.edit(damage=Damage())
    return craft_of(Vehicle(), design)


def _has_space_drive(craft: Craft) -> bool:
    return bool(craft.stats and any(stage.drive for stage in craft.stats.stages()))


def _jump_trips(craft: Craft, game: Game) -> list[str]:
    far = Fraction(LONG_JUMP_PARSECS)
    if game.navigation and game.navigation.times_each_hop:
        longest = game.navigation.longest_km(craft) or PARSEC_KM
        far = Fraction(math.floor(longest / PARSEC_KM * 100), 100) or ONE
    return [f"{number(each)} pc by jump" for each in sorted({min(ONE, far), far})]


def trips_of(design: Design, game: Game) -> tuple[UsualTrip, ...]:
    """Return the trips that the GM has chosen for a ship's card, or else some that suit it."""
    if design.trips:
        return design.trips
    craft = craft_as_built(design)
    texts: list[str] = []
    if _has_space_drive(craft):
        texts += SPACE_TRIPS
    elif craft.speed.value:
        texts += AIR_TRIPS
    if can_jump(craft):
        texts += _jump_trips(craft, game)
    if craft.walks:
        texts += LAND_TRIPS
    return tuple(map(UsualTrip.model_validate, texts))


def _medium(trip: UsualTrip, craft: Craft) -> TripMedium:
    if trip.medium:
        return trip.medium
    if trip.distance and trip.distance.unit in STAR_UNITS and can_jump(craft):
        return TripMedium.JUMP
    if _has_space_drive(craft):
        return TripMedium.SPACE
    if craft.walks:
        return TripMedium.LAND
    return TripMedium.AIR if craft.speed.value else TripMedium.SPACE


def as_travelled(trip: UsualTrip, design: Design) -> UsualTrip:
    """Return a trip that says just how a ship covers its distance, such as "between planets"."""
    if trip.distance is None:
        return trip
    medium = _medium(trip, craft_as_built(design))
    if medium == TripMedium.SPACE:
        is_near = trip.distance.km <= FARTHEST_ORBIT_KM
        medium = TripMedium.ORBIT if is_near else TripMedium.PLANETS
    return UsualTrip.model_validate(f"{trip.name}: {trip.distance} {medium}")


def leg_of(trip: UsualTrip, design: Design) -> Leg:
    """Return the leg that makes a trip. An unknown world, or too long a way, is refused."""
    medium = as_travelled(trip, design).medium
    if medium is None:
        return Leg(
            kind=LegKind.INTERPLANETARY,
            origin=world(trip.origin),
            destination=world(trip.destination),
        )
    return Leg(kind=LEG_KINDS[medium], distance=trip.distance)


def trial_voyage(leg: Leg, game: Game, pace: Pace | None = None) -> Voyage:
    """Return a new, undated voyage of one leg under a game's rules."""
    voyage = game.new_voyage()
    flown = with_usual_navigation(voyage, leg).edit(distance=leg.distance)
    return voyage.edit(leg=[flown], pace=pace)


def with_trip(design: Design, game: Game, index: int, text: str | None) -> Design:
    """Return a ship with one trip of its card retyped, added at the end, or for no text removed."""
    trips = list(trips_of(design, game))
    typed = []
    if text:
        typed.append(UsualTrip.model_validate(text))
        leg_of(typed[0], design)  # so that what cannot be a leg is refused as it is typed
    trips[index : index + 1] = typed
    if len(trips) > MOST_TRIPS:
        raise RefusedError(f"a card holds {MOST_TRIPS} trips; remove one first")
    return design.edit(trips=trips)
