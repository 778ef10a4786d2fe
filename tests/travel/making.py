"""These helpers are short ways to spell a voyage, and to play it."""

from functools import cache

from shipyard.files.read_ships import open_ship
from shipyard.paths import RESOURCES
from shipyard.ships.design import Design
from shipyard.travel.leg_edits import with_changed
from shipyard.travel.plan import Plan
from shipyard.travel.play import advanced, attempt
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import forecast

EXAMPLES = sorted(path.stem for path in (RESOURCES / "examples").glob("*.ship"))
REFUEL = {"kind": "stop", "refuel": True}


@cache
def example(name):
    return open_ship(RESOURCES / "examples" / f"{name}.ship")


def ship(rear, central=(), front=(), **keys):
    sections = {"front": {"systems": front, "core": "control_room"}, "rear": {"systems": rear}}
    return Design.model_validate(
        {"tl": 10, "sm": 8, "central": {"systems": central}, **sections, **keys}
    )


def leg(kind, distance=None, **keys):
    return {"kind": kind, "distance": distance, **keys}


def jump(origin="core", to="mid_rim", distance=None, **keys):
    return leg("hyperspace", distance, astrogation={"from": origin, "to": to, **keys})


def voyage(*legs, craft=(), **fuel):
    return Voyage.model_validate({"fuel": fuel, "leg": legs, "craft": craft})


def plan(*legs, ship=None, **keys):
    return Plan(voyage(*legs, **keys), ship)


def odds(*legs, ship=None, **keys):
    return forecast(PreparedVoyage(voyage(*legs, **keys), ship))


def left(planned):
    return [row.fuel_left for row in planned.rows]


def rolled(trip, *faces, ship=None):
    """Play a voyage with these die faces in turn. None takes a leg that needs no roll."""
    for face in faces:
        assert (face is None) == (attempt(PreparedVoyage(trip, ship)).wanted is None)
        trip = advanced(trip, ship, face)
    return trip


def with_leg(trip, index, **keys):
    return with_changed(trip, [index], lambda leg: leg.edit(**keys))


def rocket(delta_v=30, stardrive=True, engine="chemical_rocket", **keys):
    """Return a rocket with two fuel tanks, and so with 30 m³ for jumps."""
    rear = [engine, "fuel_tank", "fuel_tank", "reactor_fusion", "stardrive" if stardrive else ""]
    return ship(rear, overrides={"delta_v_mps": delta_v}, **keys)


def delta_v_left(planned):
    return [row.delta_v_left for row in planned.rows]


def carrier(boat, engine="fusion_rocket"):
    hangar = {"system": "hangar_bay", "craft": [{"ship": boat}]}
    return ship([engine, "fuel_tank", "reactor_fusion"], [hangar], sm=11)
