"""This module plates and fits out any hull that is one body, a section at a time."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody
from shipyard.drawing.portrait.shapes_and_pen import Edge, Pen, Tone, steps
from shipyard.drawing.portrait.spin_ring import spin_ring
from shipyard.drawing.portrait.system_placement import (
    TWO_DECKS,
    HullRail,
    Levels,
    fill_rails,
    fill_walls,
    plate,
    set_core,
)
from shipyard.drawing.portrait.turrets_and_dishes import HullFitting, exposed_radiator, mounts_for
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections
from shipyard.ships.enums import SECTIONS
from shipyard.ships.installed_system import InstalledSystem

LENGTH = 1000
RING_ROOM = 84  # of the central section, for a spin ring


class HullLayout(NamedTuple):
    """A layout says where the three sections lie on a hull, and where their systems may go."""

    body: HullBody
    start: float  # the x from which there is room for systems
    end: float
    cuts: tuple[float, float] = (410, 700)  # the x between one section and the next
    decks: Sequence[Levels] = TWO_DECKS
    fitting_size: float = 1
    has_ring: bool = False  # a spin ring, at the rear of the central section
    ring_radius: float = 190  # at the least
    radiators: Sequence[tuple[float, int]] | None = None  # each one's x and side, if not the usual

    def rails(self, start: float | None = None, end: float | None = None) -> list[HullRail]:
        """Return the stretch of each section that is free for systems, or within two other xs."""
        first, second = self.cuts
        return [
            HullRail(self.body, self.start if start is None else start, first - 3),
            HullRail(self.body, first + 3, second - (RING_ROOM if self.has_ring else 3)),
            HullRail(self.body, second + 3, self.end if end is None else end),
        ]


def panel_lines(pen: Pen, ship: DrawnShip, body: HullBody) -> None:
    """Draw the planks, rivets or panels that tell a hull's age."""
    left, right = body.left, body.right
    length = right - left
    if ship.era == Era.SAIL:
        pen.lines(body.along(left, right, level) for level in steps(-1, 1, 9))
    elif ship.era <= Era.ROCKET:
        seams = steps(left, right, max(2, round(length / 76)))
        pen.lines(body.across(x) for x in seams)
        if ship.era == Era.STEAM:
            rivets = ((x + 6, body.y(x + 6, level)) for x in seams for level in steps(-1, 1, 9))
            pen.boxes(rivets, 2.6, 2.6, Tone.DARK)
    elif ship.era == Era.FUSION:
        edges = steps(left + 30, right, max(2, round(length / 70)))
        rows = ((-0.74, -0.4), (0.1, 0.46), (-0.4, -0.08), (0.46, 0.76))
        patches = (
            body.patch(start, end, *rows[(n + ship.trim) % len(rows)])
            for n, (start, end) in enumerate(pairwise(edges))
        )
        pen.polygons(patches, Tone.SHADOW, Edge.NONE)
    else:
        roots = steps(left, right - 50, max(1, round(length / 150)))
        swept = ([(x + 44, -0.85), (x, -0.3), (x, 0.3), (x + 44, 0.85)] for x in roots)
        pen.lines([(x, body.y(x, level)) for x, level in seam] for seam in swept)


def stripe(pen: Pen, ship: DrawnShip, body: HullBody, left: float, right: float) -> None:
    """Draw a line of the trim colour along a hull's middle. At TL11 and up, it is lit."""
    half = 0.16 if ship.from_above else 0.07
    pen.polygon(body.patch(left, right, -half, half), Tone.PAINT, Edge.NONE)
    if ship.era == Era.GRAVITY:
        pen.polygon(body.patch(left + 30, right - 10, -0.02, 0.02), Tone.GLOW, Edge.NONE)


def skin_and_armor(pen: Pen, ship: DrawnShip, layout: HullLayout) -> None:
    """Draw the bare hull, and each section's armor on it."""
    body = layout.body
    body.skin(pen)
    panel_lines(pen, ship, body)
    edges = (body.left, *layout.cuts, body.right)
    for index, section in enumerate(SECTIONS):
        rail = HullRail(body, edges[index], edges[index + 1])
        plate(pen, ship, rail, in_sections(ship.parts, section))
    pen.lines(body.across(x) for x in layout.cuts)


def windows_and_cores(
    pen: Pen, ship: DrawnShip, layout: HullLayout, parts: Sequence[InstalledSystem]
) -> None:
    """Draw what shows on the side of each section, and its core."""
    for section, rail in zip(SECTIONS, layout.rails(), strict=True):
        rest = set_core(pen, ship, rail, in_sections(ship.cores, section))
        fill_walls(pen, ship, rest, in_sections(parts, section), layout.decks)


def fittings(
    pen: Pen,
    ship: DrawnShip,
    layout: HullLayout,
    mounts: Sequence[HullFitting],
    top: Sequence[HullRail] = (),
    bottom: Sequence[HullRail] = (),
) -> None:
    """Draw what stands out from each section, on the hull's own edges or on the rails given."""
    for section, over, under in zip(
        SECTIONS, top or layout.rails(), bottom or layout.rails(), strict=True
    ):
        own = [
            mount._replace(size=mount.size * layout.fitting_size)
            for mount in mounts
            if mount.part.address.section == section
        ]
        fill_rails(pen, ship, over, under, own)


def _radiators(pen: Pen, layout: HullLayout) -> None:
    places = layout.radiators
    if places is None:
        places = [(layout.cuts[1] + 40, side) for side in (-1, 1)]
    for x, side in places:
        exposed_radiator(pen.at(x, layout.body.y(x, side), flip=-side))


def both_ends(pen: Pen, ship: DrawnShip, layout: HullLayout, stern: HullBody | None = None) -> None:
    """Draw a hull's engines, what goes ahead of it, and any spinal weapon, radiators or ring."""
    body = layout.body
    engines(pen, ship, stern or body)
    prow(pen.at(body.left, body.y(body.left, 0)), ship)
    spinal_mount(pen, ship, body, (body.left, *layout.cuts, layout.end - 40))
    if ship.has_radiators:
        _radiators(pen, layout)
    if layout.has_ring:
        x = layout.cuts[1] - RING_ROOM + 20
        radius = max(layout.ring_radius, body.height(x) / 2 + 80)
        spin_ring(pen.at(x, body.y(x, 0), angle=-90), ship, radius, 40)


def fit_out(
    pen: Pen,
    ship: DrawnShip,
    layout: HullLayout,
    top: Sequence[HullRail] = (),
    bottom: Sequence[HullRail] = (),
) -> None:
    """Draw all of a ship's systems but its armor and its cockpit, and shade the hull."""
    parts = ship.without_cockpit
    windows_and_cores(pen, ship, layout, parts)
    layout.body.finish(pen)
    fittings(pen, ship, layout, mounts_for(ship, parts), top, bottom)
    both_ends(pen, ship, layout)


def windscreen(pen: Pen, ship: DrawnShip, body: HullBody, left: float, width: float = 72) -> None:
    """Draw the windows in a ship's nose, if it has a control room."""
    if not ship.is_piloted:
        return
    levels = (-0.5, 0.5) if ship.from_above else (-0.72, -0.24)
    glass = HullBay(body, left, left + width, *levels)
    own = pen.of_cockpit(ship)
    own.polygon(glass.patch(), Tone.GLASS)
    own.lines((glass.across(x) for x in (0.33, 0.66)), Edge.BOLD)


def canopy(pen: Pen, ship: DrawnShip, body: HullBody, x: float, length: float) -> None:
    """Draw a glass cockpit on top of the hull, starting at x, if the ship has a control room."""
    if not ship.is_piloted:
        return
    own = pen.of_cockpit(ship)
    if ship.from_above:
        bubble(own.at(x, 0), length, min(30, body.height(x + length / 2) * 0.3))
        return
    arch = HullBody.lens(length, length * 0.17, 1.15)
    top = [(x + along, body.y(x + along, -1) + rise) for along, rise, _ in arch.ribs]
    own.polygon(top + body.along(x, x + length, -0.88)[::-1], Tone.GLASS, Edge.BOLD)
    own.lines(([(px, py), (px + 5, body.y(px + 5, -0.88))] for px, py in top[6:13:5]), Edge.FINE)
    own.polygon(top[2:8] + [(px + 3, py + 7) for px, py in top[7:2:-1]], Tone.SHEEN, Edge.NONE)


def bubble(pen: Pen, length: float, radius: float) -> None:
    """Draw a glass cockpit from above, with its nose at the origin."""
    glass = HullBody.lens(length, radius, 0.6)
    pen.polygon(glass.patch(0, length), Tone.GLASS, Edge.BOLD)
    pen.polygon(glass.patch(length * 0.1, length * 0.8, -0.7, -0.3), Tone.SHEEN, Edge.NONE)
    pen.lines((glass.across(length * share) for share in (0.3, 0.75)), Edge.BOLD)
