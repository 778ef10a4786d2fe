"""This module adds the armor, wings and nozzles that lie outside a deck's hull."""

from collections.abc import Iterable, Iterator

from shipyard.decks.geometry import Outline, extent
from shipyard.decks.hull_profile import HullProfile
from shipyard.decks.plan import OutsideKind, OutsidePart, PlanRoom, Plating
from shipyard.ships.appearance import HullFamily
from shipyard.ships.enums import HullSection
from shipyard.ships.statistics import Stats

# Each corner of a wing or fin is a share of the hull's length, and half-beams out from its side.
FIN = ((0.78, 0), (0.93, 0.55), (1.01, 0.68), (0.99, 0.3), (0.96, 0))
WINGS = {
    HullFamily.WINGED: ((0.36, 0), (0.6, 0.3), (0.86, 1.35), (0.94, 1.4), (0.95, 0)),
    HullFamily.ROCKET: FIN,
    HullFamily.NEEDLE: FIN,
    HullFamily.LINER: FIN,
    HullFamily.LIFTING_BODY: ((0.74, 0), (0.93, 0.3), (1.0, 0.34), (0.96, 0)),
    HullFamily.ETHER_SHIP: ((0.72, 0), (0.9, 0.8), (0.93, 0.45), (0.99, 0.5), (0.97, 0)),
    HullFamily.WARSHIP: (
        (0.8, 0),
        (0.83, 0.22),
        (0.76, 0.26),
        (0.74, 0.34),
        (0.76, 0.42),
        (0.97, 0.42),
        (0.97, 0.22),
        (0.93, 0.22),
        (0.92, 0),
    ),
}
SKIN = 0.1  # the yards of a hull with no armor
LAYER = 0.14  # and of each armor system at SM+8
THICKEST = 1.0


def plating(stats: Stats, section: HullSection, lines: Iterable[Outline]) -> Plating:
    """Return a section's armor, which is thicker for each system of it and on a larger ship."""
    layers = [part for part in stats.parts if part.system.ddr and part.address.section == section]
    scale = min(2, 1.3 ** (stats.design.sm - 8))
    thickness = (SKIN + LAYER * sum(float(part.share) for part in layers)) * scale
    slots = tuple(part.address for part in layers)
    return Plating(tuple(lines), min(THICKEST, thickness), slots)


def wings(hull: HullProfile, family: HullFamily) -> Iterator[OutsidePart]:
    corners = WINGS.get(family)
    if not corners:
        return
    half_beam = max(hull.widths)
    (front, _), *tips, (back, _) = corners
    root = max(hull.at(front * hull.length), hull.at(back * hull.length))
    for side in (-1, 1):
        outline = [(front * hull.length, 0.0), (front * hull.length, hull.at(front * hull.length))]
        outline += [(share * hull.length, root + out * half_beam) for share, out in tips]
        outline += [(back * hull.length, hull.at(back * hull.length)), (back * hull.length, 0.0)]
        yield OutsidePart(OutsideKind.WING, tuple((x, y * side) for x, y in outline))


def nozzle(hull: HullProfile, engine: PlanRoom) -> OutsidePart:
    """Return the bell behind an engine that is at the stern."""
    _, top, _, bottom = extent(point for point in engine.outline if point[0] >= hull.length - 1e-6)
    middle, radius = (top + bottom) / 2, min(7, (bottom - top) * 0.42)
    length = max(radius, 0.7)  # so that even a small one shows behind the armor
    bell = ((0, 0.5), (0.3, 0.5), (0.55, 0.74), (0.9, 0.92), (1.3, 1))
    half = [(hull.length + along * length, out * radius) for along, out in bell]
    outline = [(x, middle - y) for x, y in half] + [(x, middle + y) for x, y in half[::-1]]
    return OutsidePart(OutsideKind.NOZZLE, tuple(outline), engine.slot)


def struts(hull: HullProfile, start: int, end: int) -> Iterator[OutsidePart]:
    """Yield the girders that brace a neck between two sections."""
    out = min(hull.widths[start], hull.widths[end]) * 0.72
    half = max(0.12, out / 24)
    for side in (-1, 1):
        top, bottom = side * out - half, side * out + half
        yield OutsidePart(
            OutsideKind.STRUT, ((start, top), (end, top), (end, bottom), (start, bottom))
        )
