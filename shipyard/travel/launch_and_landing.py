"""This module works out what it takes to fly over a world, launch from it or land on it."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.travel.craft import Craft, RocketStage, glides
from shipyard.travel.enums import LegKind
from shipyard.travel.leg import Leg, World, earth
from shipyard.travel.rocket_physics import TO_ORBIT, Flight, Rocket
from shipyard.travel.rule_tables import TABLES
from shipyard.units import ONE, exact, number

ON_WINGS = 0.1  # of the gravity, which is the least thrust with which wings climb
BRAKED_BY_AIR = 0.25  # of a launch, which is what a streamlined hull then pays to land


def gravity_on(leg: Leg) -> Fraction:
    """Return the gravity on a leg, in G.

    That is its world's, else the least that its terrain implies, else 1.
    """
    if leg.world:
        return leg.world.gravity
    return exact(TABLES["least_gravity"].get(leg.terrain, ONE))


def why_not_in_air(craft: Craft, leg: Leg) -> str:
    """Say why a craft cannot stay aloft on a leg, or return "" if it can."""
    gravity = gravity_on(leg)
    has_air = leg.terrain != "no_air" and (leg.world is None or leg.world.atmosphere)
    if craft.lift_g is None or craft.lift_g > gravity or (has_air and craft.air_holds_it_up):
        return ""
    where = f"{leg.world.name}'s " if leg.world else ""
    thrust = number(craft.lift_g)
    return f"its {thrust}G of thrust is too little to fly in {where}{number(gravity)}G"


class LaunchOrLanding(NamedTuple):
    """This is the flight of a launch or a landing, with the reason if the craft cannot make it."""

    flight: Flight
    blocked: str = ""


def climb_of(craft: Craft, leg: Leg, level: float, scale: float = 1) -> LaunchOrLanding:
    """Work out the launch or the landing of a craft that has `level` mps of delta-V left."""
    rocket = Rocket(craft.stages)
    world = leg.world or earth()
    stage = rocket.stages[rocket.stage_index(level)] if rocket.stages else None
    is_landing = leg.kind == LegKind.LANDING
    if is_landing and _lands_without_a_burn(craft, stage, world):
        return LaunchOrLanding(Flight(0, 0, working="It lands without a burn"))
    delta_v = TO_ORBIT * float(world.escape.mps) * scale
    working = f"That is 80% of {world.name}'s escape velocity (unconfirmed)"
    if is_landing and stage and stage.streamlined and world.has_air:
        delta_v *= BRAKED_BY_AIR
        working = "The air brakes it, so that is a quarter of a launch (Shipyard's convention)"
    working = f"As long as its burn. {working}"
    if not (stage and stage.accel_g):
        return LaunchOrLanding(Flight(delta_v, None, working=working))
    seconds = rocket.burn_seconds(level, delta_v)
    flight = Flight(delta_v, seconds, first_burn=delta_v, working=working)
    flight = flight._replace(burns=rocket.burns_of(flight, level))
    last = rocket.stages[rocket.stage_index(level - delta_v)]
    return LaunchOrLanding(flight, _too_weak(stage, last, world))


def _lands_without_a_burn(craft: Craft, stage: RocketStage | None, world: World) -> bool:
    if stage:
        return stage.floats or (stage.glides and world.atmosphere)
    stats = craft.stats
    return bool(stats and (stats.cancels_g or (glides(stats) and world.atmosphere)))


def _too_weak(first: RocketStage, last: RocketStage, world: World) -> str:
    """Say why a rocket's thrust is too little to launch or land on a world, or return "".

    `first` is the stage that begins the burn, and `last` the one that ends it.
    """
    gravity = float(world.gravity)
    there = f"{world.name}'s {number(world.gravity)}G"
    if not gravity or (first.floats and first.lift_g > gravity):
        return ""
    if first.is_sail:
        return f"a sail cannot lift it against {there}"
    is_borne = world.atmosphere and (first.winged or first.lift_g > gravity)
    if first.accel_g <= gravity and not is_borne:
        return f"its {number(first.accel_g)}G of thrust is too little for {there}"
    weakest = min(first.accel_g, last.accel_g)
    if weakest < gravity * ON_WINGS - 1e-12:
        return f"its {number(weakest)}G of thrust is under a tenth of {there}"
    return ""
