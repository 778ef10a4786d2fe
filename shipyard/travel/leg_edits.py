"""These functions edit a voyage's legs. A leg that has been played cannot be changed."""

from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from shipyard.errors import RefusedError
from shipyard.nested_field_access import with_value
from shipyard.travel.enums import LAUNCH_OR_LANDING, LegKind, TankKind
from shipyard.travel.leg import Leg
from shipyard.travel.leg_grouping import movement_of, movements_of, shares_of
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.solar_system import crossing_of
from shipyard.travel.voyage import Voyage
from shipyard.units import PARSEC_KM, Distance, exact

USUAL_DISTANCE = {
    LegKind.LAND: "100 km",
    LegKind.SEA: "500 km",
    LegKind.AIR: "1,000 km",
    LegKind.ORBITAL: "20,000 km",
    LegKind.INTERPLANETARY: "1 AU",
    LegKind.HYPERSPACE: "2 pc",
}
N = TypeVar("N", bound=NavigationRule)


def new_leg(kind: LegKind, craft: str = "") -> Leg:
    distance = None
    if kind in USUAL_DISTANCE:
        distance = Distance.read(USUAL_DISTANCE[kind])
    rounds = 4 if kind == LegKind.COMBAT else 0
    return Leg(
        kind=kind, craft=craft, distance=distance, refuel=kind == LegKind.STOP, rounds=rounds
    )


def leg_to_insert(voyage: Voyage, index: int, kind: LegKind | None = None) -> Leg:
    """Return the leg that "Add a leg" puts at an index, ready to fly from where the ship then is.

    With no kind given, it is like the movement before it, or else suits the voyage's navigation.
    """
    last = voyage.leg[index - 1] if index else None
    if kind is None:
        if last and last.moves:
            kind = last.kind
        elif voyage.navigation:
            kind = voyage.navigation.kinds[0]
        else:
            kind = LegKind.INTERPLANETARY
    craft = last.craft if last and last.kind == kind else ""
    return with_usual_navigation(
        voyage, starting_at_last_world(voyage, index, new_leg(kind, craft))
    )


def starting_at_last_world(voyage: Voyage, index: int, leg: Leg) -> Leg:
    """Return a leg to be inserted at `index`, set to start at the world that the ship has reached.

    The leg is unchanged if no travel comes before it.
    """
    last = next((each for each in reversed(voyage.leg[:index]) if each.moves), None)
    if last is None:
        return leg
    world = last.destination or last.world
    if last.crossing:
        world = last.crossing.destination.world
    if leg.kind in (*LAUNCH_OR_LANDING, LegKind.AIR):
        return leg.edit(world=world)
    if leg.kind == LegKind.INTERPLANETARY:
        return leg.edit(origin=world)
    return leg


def with_legs(voyage: Voyage, legs: Sequence[Leg]) -> Voyage:
    """Return the voyage with a new list of legs, or refuse if that changes a played leg."""
    played = voyage.played
    if tuple(legs[:played]) != voyage.leg[:played]:
        raise RefusedError("That leg has been played. Undo its rolls to change it.")
    same_leg = tuple(legs[played : played + 1]) == voyage.leg[played : played + 1]
    return voyage.edit(leg=legs, rolls=voyage.rolls if same_leg else ())


def with_changed(voyage: Voyage, indexes: Collection[int], change: Callable[[Leg], Leg]) -> Voyage:
    legs = enumerate(voyage.leg)
    return with_legs(voyage, [change(leg) if index in indexes else leg for index, leg in legs])


def of_kind(leg: Leg, kind: LegKind) -> Leg:
    """Return the leg changed to another kind.

    It keeps a distance that the GM typed, if the new kind has a distance.
    """
    if kind == leg.kind:
        return leg
    fresh = new_leg(kind)
    is_typed = leg.distance not in (None, new_leg(leg.kind).distance)
    distance = leg.distance if is_typed and fresh.distance else fresh.distance
    return leg.edit(kind=kind, refuel=fresh.refuel, rounds=fresh.rounds, distance=distance)


def with_distance(leg: Leg, typed: str | None) -> Leg:
    """Return the leg with the distance that the GM typed.

    A bare number is in the leg's own unit.
    """
    if typed and leg.distance and not typed[-1].isalpha():
        return leg.edit(distance=Distance.read(f"{exact(typed)} {leg.distance.unit}"))
    return with_value(leg, lambda each: each.distance, typed)


def between_worlds(leg: Leg) -> Leg:
    """Return the leg without its default or typed distance, if its two worlds give the real one.

    A distance from a map stays.
    """
    is_known = leg.km_between_worlds or crossing_of(leg, is_dated=False)
    if is_known and not leg.trace:
        return leg.edit(distance=None)
    return leg


def with_tank(stop: Leg, tank: TankKind | None) -> Leg:
    """Return a refuelling stop, set to fill the given tank, or both tanks for None.

    An amount or a price that was typed for one fuel means nothing for the other, and is cleared.
    """
    if (tank == TankKind.DELTA_V) == (stop.tank == TankKind.DELTA_V):
        return stop.edit(tank=tank)
    price = stop.price if stop.has_its_places_price else None
    return stop.edit(tank=tank, refuel=stop.refuels, add_fuel=None, price=price)


def with_fuel_added(stop: Leg, typed: str | None, has_two: bool) -> Leg:
    """Return a refuelling stop, set to take on the amount of fuel that the GM typed.

    If the craft has two tanks and neither is picked, the amount goes into the jump tank.
    """
    stop = with_value(stop, lambda each: each.add_fuel, typed)
    if has_two and stop.add_fuel and not stop.tank:
        return stop.edit(tank=TankKind.JUMP)
    return stop


def next_navigation(voyage: Voyage, rule: type[N]) -> N:
    """Return default settings for a leg's navigation rule, based on the last leg to use it."""
    for leg in reversed(voyage.leg):
        if isinstance(leg.navigation, rule):
            return rule.following(leg.navigation)
    return rule.following(None)


def with_navigation(voyage: Voyage, leg: Leg, rule: type[NavigationRule] | None) -> Leg:
    """Return the leg set to another rule for navigation rolls, or to none.

    If the rule has a standard length for a jump, that is used until the GM types a distance.
    """
    navigation = next_navigation(voyage, rule) if rule else None
    implied = navigation and navigation.implied_km(voyage.conventions) is not None
    if implied and leg.kind == LegKind.HYPERSPACE and not leg.trace:
        leg = leg.edit(distance=None)
    return leg.navigated_by(navigation)


def with_usual_navigation(voyage: Voyage, leg: Leg) -> Leg:
    """Give the voyage's navigation rule to a leg that is new, or of a new kind.

    A leg whose kind does not suit the rule loses it.
    """
    rule = voyage.navigation
    if rule and leg.kind in rule.kinds and not (leg.navigation or leg.hohmann):
        return with_navigation(voyage, leg, rule)
    if rule and leg.kind not in rule.kinds and isinstance(leg.navigation, rule):
        return leg.navigated_by(None)
    return leg


def with_navigation_rule(voyage: Voyage, rule: type[NavigationRule] | None) -> Voyage:
    """Give a navigation rule to the voyage, and to every movement that has not begun."""
    changed = voyage.edit(navigation=rule)

    def renavigated(leg: Leg) -> Leg:
        old = leg.navigation
        if leg.trace and leg.astrogation and not (rule or leg.distance):
            return leg  # between two regions of a map, it has no other measure
        if old and type(old) is not rule:
            leg = leg.navigated_by(None)
            km = old.implied_km(voyage.conventions)
            if km and not (leg.distance or leg.trace):
                leg = leg.edit(distance=Distance(round(km * leg.part / PARSEC_KM, 2), "pc"))
        if leg.trace and rule and not leg.navigation:
            if leg.kind in rule.kinds and not leg.trace.between_maps:
                return leg.navigated_by(next_navigation(voyage, rule).for_any_hop())
            return leg
        return with_usual_navigation(changed, leg).edit(distance=leg.distance)

    played = voyage.played
    heads = (movement.legs[0] for movement in movements_of(voyage))
    return with_changed(changed, {index for index in heads if index >= played}, renavigated)


def inserted(voyage: Voyage, index: int, legs: Iterable[Leg]) -> Voyage:
    return with_legs(voyage, [*voyage.leg[:index], *legs, *voyage.leg[index:]])


def copied(voyage: Voyage, indexes: Sequence[int]) -> list[Leg]:
    """Return copies of the chosen legs of a voyage, fit to be pasted anywhere.

    They are tied to no map. A leg that continued an uncopied one now starts a flight of its own.
    """
    legs = {index: voyage.leg[index].edit(trace=None) for index in indexes}
    for movement in movements_of(voyage):
        chosen = [index for index in movement.legs if index in legs]
        if chosen and legs[chosen[0]].continues:
            first = chosen[0]
            legs[first] = legs[first].setting_out_as(movement.head).edit(continues=False)
    return list(legs.values())


def pasted(voyage: Voyage, index: int, legs: Iterable[Leg]) -> Voyage:
    """Insert copied legs at the index. The ship flies any whose craft this voyage lacks."""
    flown = (leg if voyage.craft_index(leg) else leg.edit(craft="") for leg in legs)
    return inserted(voyage, index, flown)


def removed(voyage: Voyage, indexes: Iterable[int]) -> Voyage:
    gone = set(indexes)
    return with_legs(voyage, [leg for index, leg in enumerate(voyage.leg) if index not in gone])


def moved(voyage: Voyage, indexes: Sequence[int], before: int) -> Voyage:
    chosen = set(indexes)
    head = [leg for index, leg in enumerate(voyage.leg[:before]) if index not in chosen]
    tail = [leg for index, leg in enumerate(voyage.leg) if index >= before and index not in chosen]
    return with_legs(voyage, [*head, *(voyage.leg[index] for index in sorted(chosen)), *tail])


def split(voyage: Voyage, index: int, at: Fraction) -> Voyage:
    """Cut a leg in two, at the share `at` of its length. The parts together cost what it did."""
    leg = voyage.leg[index]
    if not leg.moves or not 0 < at < 1:
        return voyage
    first = portion(leg, 0, at)
    rest = portion(leg, at, 1)
    return voyage.edit(leg=[*voyage.leg[:index], first, rest, *voyage.leg[index + 1 :]])


def portion(leg: Leg, start: Fraction | int, end: Fraction | int) -> Leg:
    """Return the part of a leg that lies between two shares of its length."""
    share = Fraction(end - start)
    distance = leg.distance and leg.distance.times(share)
    trace = leg.trace
    if trace:
        x, y, x2, y2 = trace.line
        line = x + (x2 - x) * start, y + (y2 - y) * start, x + (x2 - x) * end, y + (y2 - y) * end
        gave = trace.gave
        if leg.distance and gave.get("distance") == str(leg.distance):
            gave = gave.put("distance", str(distance))  # still the map's, not typed
        trace = trace.edit(line=line, gave=gave)
    cut = leg.edit(
        part=leg.part * share,
        distance=distance,
        fuel=leg.fuel and leg.fuel * share,
        hours=leg.hours and leg.hours * share,
        trace=trace,
    )
    if end != 1:
        cut = cut.edit(money=0)
    if start:
        cut = cut.navigated_by(None).edit(continues=True)
    return cut


def with_new_course(voyage: Voyage, index: int, since: int = 0) -> Voyage:
    """Return the voyage with a flight split at leg `index`, so the rest rolls navigation afresh.

    The legs before `since` are left exactly as they are.
    """
    movement = movement_of(voyage, index)
    shares, scale = shares_of(voyage, movement)
    legs = list(voyage.leg)
    for place, share in zip(movement.legs, shares, strict=True):
        if place >= since:
            legs[place] = legs[place].edit(part=share * scale)
    allowed = movement.head.allow_anyway or legs[index].allow_anyway
    new_head = legs[index].setting_out_as(movement.head)
    legs[index] = new_head.edit(continues=False, allow_anyway=allowed)
    return voyage.edit(leg=legs)


def given_up(voyage: Voyage) -> Voyage:
    """Return the voyage without the legs that have not been played, or their waypoints."""
    legs = voyage.leg[: voyage.played]
    reached = {leg.trace.to for leg in legs if leg.trace}
    visited = [point for point in voyage.waypoint[1:] if point.id in reached]
    return voyage.edit(leg=legs, waypoint=[*voyage.waypoint[:1], *visited], rolls=())
