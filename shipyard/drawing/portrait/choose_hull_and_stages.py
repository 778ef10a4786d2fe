"""This module chooses a style of hull for a design's picture, and puts its stages together."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from shipyard.drawing.portrait.open_frame_hull import open_frame
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Shape, Tone, mirrored, steps
from shipyard.drawing.portrait.station import station
from shipyard.drawing.portrait.streamlined_hulls import lifting_body, rocket, winged
from shipyard.drawing.portrait.system_appearance import DRIVES, DrawnAs
from shipyard.drawing.portrait.systems_to_draw import DrawnShip
from shipyard.drawing.portrait.warship_and_liner import liner, warship
from shipyard.ships.design import Design
from shipyard.ships.enums import Harm
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats, as_it_stands

Hull = Callable[[Pen, DrawnShip], float]  # draws a stage, nose at the origin, and gives its length
UPPER_STAGE = 0.68  # times the size of the stage behind it
INTERSTAGE = 84  # the gap between two stages


class Portrait(NamedTuple):
    """A portrait is a ship's picture as a list of shapes, ready to be painted at any size."""

    shapes: list[Shape]  # the farthest first
    bounds: QRectF
    length: float  # of the hull alone
    yards: float  # the same, as the rules give it
    livery: int
    harms: Mapping[Address, Harm]

    def shapes_of(self, slot: Address) -> list[Shape]:
        """Return the shapes that show a slot's system, without its exhaust.

        A divided slot has those of all its smaller systems.
        """
        own = {slot}
        if slot.part is None:
            own.update(slot._replace(part=part) for part in range(3))
        return [shape for shape in self.shapes if shape.slot in own and not shape.is_exhaust]


def hull_for(ship: DrawnShip) -> Hull:
    """Choose the function that draws a ship's hull, by what the ship mostly carries."""
    stats = ship.stats
    design = ship.stats.design
    fuel = ship.slots_of(DrawnAs.TANK)
    loads = ship.slots_of(DrawnAs.HOLD, DrawnAs.TANK)
    people = ship.slots_of(DrawnAs.CABINS, DrawnAs.SEATS, DrawnAs.GARDEN)
    weapons = ship.slots_of(DrawnAs.BATTERY, DrawnAs.SPINAL)
    if design.streamlined:
        if stats.upper:
            return rocket
        if stats.winged:
            return winged
        return rocket if fuel >= 7 else lifting_body
    # While a rear slot is empty, an engine may be yet to come.
    is_finished = not any(slot.is_empty for slot in design.rear.systems)
    if not ship.having(*DRIVES) and not stats.upper and (is_finished or ship.spins):
        return station
    if ship.spins or stats.upper or loads >= 9:
        return open_frame
    works = ship.slots_of(DrawnAs.FACTORY, DrawnAs.PLANT, DrawnAs.CRANE, DrawnAs.SOLAR)
    if weapons >= max(2, people, works) or ship.slots_of(DrawnAs.ARMOR) >= 5:
        return warship
    if people >= max(4, works):
        return liner
    if weapons and loads + works < 4:
        return warship
    return open_frame


def _stage(pen: Pen, stats: Stats) -> float:
    """Draw one stage of a ship and any upper stages ahead of it, and return their total length."""
    ship = DrawnShip(stats)
    length = hull_for(ship)(pen, ship)
    slots = ship.having(DrawnAs.STAGE)
    if not (slots or stats.upper):
        return length
    for part, y in zip(slots, steps(-1, 1, len(slots)), strict=True):
        strut = [
            (-INTERSTAGE, y * 44 - 2.5),
            (4, y * 62 - 2.5),
            (4, y * 62 + 2.5),
            (-INTERSTAGE, y * 44 + 2.5),
        ]
        pen.of(part).on(Depth.NEAR).polygon(strut, Tone.METAL)
    if stats.upper is None:
        nose = mirrored([(-420, 0), (-300, 48), (-INTERSTAGE, 48)])
        pen.polygon(nose, Tone.CLEAR, Edge.DASHED)
        return length + 420
    upper = Pen([])
    reach = _stage(upper, stats.upper) * UPPER_STAGE
    hull = (shape for shape in upper.shapes if shape.depth == Depth.HULL)
    stern = max(shape.path.boundingRect().right() for shape in hull)
    placed = pen.at(-INTERSTAGE - stern * UPPER_STAGE, 0, UPPER_STAGE)
    for shape in upper.shapes:
        if not shape.is_exhaust:
            own = placed._replace(slot=shape.slot, depth=shape.depth)
            own.path(shape.path, shape.tone, shape.edge)
    return length + INTERSTAGE + reach


@lru_cache(maxsize=16)
def portrait_of(design: Design) -> Portrait:
    pen = Pen([])
    stats = as_it_stands(design, "")
    length = _stage(pen, stats)
    bounds = QRectF()
    shapes = [shape for shape in pen.shapes if not shape.path.isEmpty()]
    shapes.sort(key=lambda shape: shape.depth)
    for shape in shapes:
        bounds = bounds.united(shape.path.controlPointRect())
    parts = (part for stage in stats.stages() for part in stage.installed.values())
    return Portrait(
        shapes,
        bounds,
        length,
        yards=float(stats.catalog.hull.length_yd.at(design.sm)),
        livery=design.look + design.sm + design.tl,
        harms={part.address: part.harm for part in parts if part.harm},
    )
