"""This module writes a deck as a Universal VTT object: its walls, doors and lights.

A cell is a yard, and the origin is that of the deck's own outlines.
"""

import math
from collections.abc import Iterator
from typing import TypedDict

from shipyard.decks.geometry import Outline, Point, edges, extent, floor_area
from shipyard.decks.plan import PASSAGES, Deck, Door, DoorKind, PlanRoom
from shipyard.reports.tabletop_walls import PLACES, walls_and_doors

PIXELS_PER_YARD = 100  # Foundry assumes it
LIGHT_SPACING = 8  # door widths, at most
MOST_LIGHTS = 500  # on one deck, since each slows a tabletop down
LAMP, EMERGENCY_LAMP = "fffff1dc", "ffff5a46"


class VttPoint(TypedDict):
    """This is a point, or a size, in cells."""

    x: float
    y: float


class VttResolution(TypedDict):
    """This says how the image lies under the cells."""

    map_origin: VttPoint
    map_size: VttPoint
    pixels_per_grid: int


class VttPortal(TypedDict):
    """This is a door. One that is not `closed` would be read as a window."""

    position: VttPoint
    bounds: list[VttPoint]
    rotation: float
    closed: bool
    freestanding: bool


class VttLight(TypedDict):
    """This is a lamp, whose colour is written AARRGGBB."""

    position: VttPoint
    range: float
    intensity: float
    color: str
    shadows: bool


class VttEnvironment(TypedDict):
    """This says that the image has no shadows painted into it."""

    baked_lighting: bool
    ambient_light: str


class VttGeometry(TypedDict):
    """This is every key of a Universal VTT file but its image."""

    format: float
    resolution: VttResolution
    line_of_sight: list[list[VttPoint]]
    objects_line_of_sight: list[list[VttPoint]]
    portals: list[VttPortal]
    environment: VttEnvironment
    lights: list[VttLight]


def _point(point: Point) -> VttPoint:
    return {"x": point[0], "y": point[1]}


def _portal(door: Door) -> VttPortal:
    (x0, y0), (x1, y1) = sorted((door.start, door.end))
    return {
        "position": _point((round((x0 + x1) / 2, PLACES + 1), round((y0 + y1) / 2, PLACES + 1))),
        "bounds": [_point((x0, y0)), _point((x1, y1))],
        "rotation": round(math.atan2(y1 - y0, x1 - x0), 6),
        "closed": True,
        "freestanding": False,
    }


def _spread(start: float, end: float, spacing: float) -> list[float]:
    """Return the middles of the fewest equal parts of a span that are no longer than `spacing`."""
    count = math.ceil((end - start) / spacing)
    return [start + (end - start) * (part + 0.5) / count for part in range(count)]


def _lamp_places(outline: Outline, spacing: float) -> Iterator[Point]:
    """Yield points in rows across a room of any shape, well inside its walls."""
    _, top, _, bottom = extent(outline)
    for row in _spread(top, bottom, spacing):
        y = row + spacing / 4000  # so that it does not run along a wall
        crossings = sorted(
            x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in edges(outline)
            if (y0 > y) != (y1 > y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            for x in _spread(left, right, spacing):
                yield round(x, 3), round(y, 3)


def _lights_in(room: PlanRoom, spacing: float) -> list[VttLight]:
    left, top, right, bottom = extent(room.outline)
    # A light is bright to half of its range, which should be about as far as the next one's.
    reach = min(1.25 * spacing, math.hypot(right - left, bottom - top))
    return [
        {
            "position": _point(place),
            "range": math.ceil(reach),
            "intensity": 1,
            "color": EMERGENCY_LAMP if room.harm else LAMP,
            "shadows": True,
        }
        for place in _lamp_places(room.outline, spacing)
    ]


def _lights(deck: Deck) -> list[VttLight]:
    """Light the passages, and then the other rooms from the largest, while lights are left."""
    rooms = [room for room in deck.rooms if room.enterable]
    rooms.sort(key=lambda room: (room.use not in PASSAGES, -floor_area(room.outline)))
    lights = [light for room in rooms for light in _lights_in(room, LIGHT_SPACING * deck.unit)]
    return lights[:MOST_LIGHTS]


def vtt_geometry(deck: Deck, pixels_per_yard: int = PIXELS_PER_YARD) -> VttGeometry:
    """Return a deck as a Universal VTT object that lacks only its image."""
    walls, doors = walls_and_doors(deck)
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point(deck.size),
            "pixels_per_grid": pixels_per_yard,
        },
        "line_of_sight": [[_point(corner) for corner in line] for line in walls],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in doors if door.kind != DoorKind.OPENING],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": _lights(deck),
    }
