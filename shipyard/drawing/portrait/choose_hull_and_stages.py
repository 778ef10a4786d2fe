"""This module draws each stage of a design in its hull family, and puts the stages together."""

from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import NamedTuple

from PySide6.QtCore import QRectF

from shipyard.drawing.portrait.choose_colors import livery_of
from shipyard.drawing.portrait.hull_families import draw_hull
from shipyard.drawing.portrait.palette import Livery
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Shape, Tone, mirrored, steps
from shipyard.ships.appearance import BOOSTERS, HullFamily
from shipyard.ships.automatic_family import automatic_family
from shipyard.ships.design import Design
from shipyard.ships.drawn_as import DrawnAs
from shipyard.ships.drawn_ship import DrawnShip
from shipyard.ships.enums import Harm
from shipyard.ships.faction_looks import chosen_appearance
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import as_it_stands

UPPER_STAGE = 0.68  # times the size of the stage behind it
INTERSTAGE = 84  # the gap between two stages


class Portrait(NamedTuple):
    """A portrait is a ship's picture as a list of shapes, ready to be painted at any size."""

    shapes: list[Shape]  # the farthest first
    boxes: list[QRectF]  # around each shape
    bounds: QRectF
    length: float  # of the hull alone
    yards: float  # the same, as the rules give it
    family: HullFamily
    livery: Livery
    harms: Mapping[Address, Harm]

    def shapes_of(self, slot: Address) -> list[Shape]:
        """Return the shapes that show a slot's system, without its exhaust.

        A divided slot has those of all its smaller systems.
        """
        own = {slot}
        if slot.part is None:
            own.update(slot._replace(part=part) for part in range(3))
        return [shape for shape in self.shapes if shape.slot in own and not shape.is_exhaust]


def _stage(pen: Pen, ship: DrawnShip, chosen: HullFamily | None) -> float:
    """Draw one stage of a ship and any upper stages ahead of it, and return their total length."""
    stats = ship.stats
    family = chosen
    if family is None or (stats.upper and family not in BOOSTERS):
        family = automatic_family(ship)
    length = draw_hull(pen, ship, family)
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
    chosen = stats.upper.design.appearance.family or chosen
    reach = _stage(upper, DrawnShip(stats.upper, ship.from_above), chosen) * UPPER_STAGE
    hull = (shape for shape in upper.shapes if shape.slot is None and not shape.is_exhaust)
    boxes = (shape.path.boundingRect() for shape in hull if shape.depth != Depth.FAR)
    stern = max(box.right() for box in boxes if box.top() <= 0 <= box.bottom())
    placed = pen.at(-INTERSTAGE - stern * UPPER_STAGE, 0, UPPER_STAGE)
    placed.stamp(shape for shape in upper.shapes if not shape.is_exhaust)
    return length + INTERSTAGE + reach


@lru_cache(maxsize=16)
def portrait_of(design: Design, from_above: bool = False) -> Portrait:
    """Draw a ship with its nose to the left. From above it has no exhaust, as suits a token."""
    ship = DrawnShip(as_it_stands(design, ""), from_above)
    chosen = chosen_appearance(design)
    livery = livery_of(ship, chosen.family or automatic_family(ship), chosen)
    return _portrait(ship, chosen.family, livery)


def portrait_of_stage(design: Design, stage: int) -> Portrait:
    """Draw an upper stage by itself, in the shape and the colours that it has on the whole ship."""
    stages = as_it_stands(design, "").stages()
    chosen = chosen_appearance(design).family
    for upper in stages[1 : stage + 1]:
        chosen = upper.design.appearance.family or chosen
    return _portrait(DrawnShip(stages[stage]), chosen, portrait_of(design).livery)


def _portrait(ship: DrawnShip, chosen: HullFamily | None, livery: Livery) -> Portrait:
    pen = Pen([])
    stats = ship.stats
    length = _stage(pen, ship, chosen)
    shapes = [shape for shape in pen.shapes if not shape.path.isEmpty()]
    if ship.from_above:
        shapes = [shape for shape in shapes if not shape.is_exhaust]
    shapes.sort(key=lambda shape: shape.depth)
    boxes = [shape.path.controlPointRect() for shape in shapes]
    bounds = reduce(QRectF.united, boxes, QRectF())
    if ship.from_above:  # so that a token turns about the ship's own axis
        bounds = bounds.united(
            QRectF(bounds.left(), -bounds.bottom(), bounds.width(), bounds.height())
        )
    parts = (part for stage in stats.stages() for part in stage.installed.values())
    return Portrait(
        shapes,
        boxes,
        bounds,
        length,
        yards=float(stats.catalog.hull.length_yd.at(ship.sm)),
        family=chosen or automatic_family(ship),
        livery=livery,
        harms={part.address: part.harm for part in parts if part.harm},
    )
