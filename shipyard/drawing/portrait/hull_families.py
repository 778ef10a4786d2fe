"""This module finds the function that draws each hull family.

A family's module is imported when a ship is first drawn in it, which keeps start-up short.
"""

from shipyard.drawing.portrait.shapes_and_pen import Pen
from shipyard.ships.appearance import HullFamily
from shipyard.ships.automatic_family import is_lander
from shipyard.ships.drawn_ship import DrawnShip


def draw_hull(pen: Pen, ship: DrawnShip, family: HullFamily) -> float:
    """Draw one stage of a ship with its nose at the origin, and return its length."""
    if family == HullFamily.TRUSS and is_lander(ship):
        from shipyard.drawing.portrait.lander import lander

        return lander(pen, ship)
    match family:
        case HullFamily.TRUSS:
            from shipyard.drawing.portrait.open_frame_hull import truss

            return truss(pen, ship)
        case HullFamily.ROCKET:
            from shipyard.drawing.portrait.streamlined_hulls import rocket

            return rocket(pen, ship)
        case HullFamily.NEEDLE:
            from shipyard.drawing.portrait.needle_and_wedge import needle

            return needle(pen, ship)
        case HullFamily.LIFTING_BODY:
            from shipyard.drawing.portrait.streamlined_hulls import lifting_body

            return lifting_body(pen, ship)
        case HullFamily.WINGED:
            from shipyard.drawing.portrait.streamlined_hulls import winged

            return winged(pen, ship)
        case HullFamily.WARSHIP:
            from shipyard.drawing.portrait.warship_and_liner import warship

            return warship(pen, ship)
        case HullFamily.WEDGE:
            from shipyard.drawing.portrait.needle_and_wedge import wedge

            return wedge(pen, ship)
        case HullFamily.LINER:
            from shipyard.drawing.portrait.warship_and_liner import liner

            return liner(pen, ship)
        case HullFamily.SAUCER:
            from shipyard.drawing.portrait.saucer_and_sphere import saucer

            return saucer(pen, ship)
        case HullFamily.SPHERE:
            from shipyard.drawing.portrait.saucer_and_sphere import sphere

            return sphere(pen, ship)
        case HullFamily.ARK:
            from shipyard.drawing.portrait.ark import ark

            return ark(pen, ship)
        case HullFamily.STATION:
            from shipyard.drawing.portrait.station import station

            return station(pen, ship)
        case HullFamily.SAILING_SHIP:
            from shipyard.drawing.portrait.sailing_ship import sailing_ship

            return sailing_ship(pen, ship)
        case HullFamily.ETHER_SHIP:
            from shipyard.drawing.portrait.ether_ship import ether_ship

            return ether_ship(pen, ship)
        case HullFamily.WALKER:
            from shipyard.drawing.portrait.walker import walker

            return walker(pen, ship)
