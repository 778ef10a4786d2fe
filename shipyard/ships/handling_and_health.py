"""This module works out a ship's Handling, Stability Rating and Health from its hull."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.catalog_items import Feature, System
from shipyard.ships.catalog_lookup_tables import CatalogRow
from shipyard.ships.installed_system import InstalledSystem, total
from shipyard.ships.slot_context import HullContext


def hull_figure(frame: HullContext, row: CatalogRow) -> Figure:
    """Look up a base statistic, such as mass or Handling, for a ship's hull size.

    `row` gives that statistic for each size. The result is labelled, as in "SM+8 hull", for the
    breakdown that the GM sees.
    """
    label, catalog = f"SM+{frame.sm} hull", frame.catalog
    (_, listed), *ruled = catalog.history(catalog.hull)
    if not ruled:
        return Figure.given(label, row.at(frame.sm))
    key = next(key for key, each in catalog.hull if each is row)
    figure = Figure.given(label, listed.__dict__[key].at(frame.sm))
    for rule, hull in ruled:
        figure = figure.becomes(rule, hull.__dict__[key].at(frame.sm))
    return figure


def hull_handling(frame: HullContext, parts: Sequence[InstalledSystem], row: CatalogRow) -> Figure:
    """Return a hull's Handling or Stability Rating, whichever `row` gives by hull size.

    It is 1 less at TL8 or below, and 1 less if every control room is a smaller system.
    """
    figure = hull_figure(frame, row)
    if frame.tl <= 8:
        figure = figure.plus("TL8 or earlier", -1)
    rooms = [part for part in parts if part.is_control_room]
    if rooms and all(room.smaller for room in rooms):
        figure = figure.plus("Smaller control room", -1)
    return figure


def hull_health(frame: HullContext, parts: Sequence[InstalledSystem]) -> Figure:
    """Return a ship's HT as its engine room, its automation and its best factory leave it."""
    ht = Figure.given("Every hull", 13)
    if frame.sm <= 9 and not any(part.system.engine_room and part.intact for part in parts):
        ht = ht.plus("No engine room", -1)
    if frame.tl <= 9 and frame.factor(lambda feature: feature.workspace_mult) < 1:
        ht = ht.plus("Automation at TL9 or earlier", -1)
    factories = [part for part in parts if part.system.ht_bonus and part.intact and part.share >= 1]
    if factories:
        best = max(factories, key=lambda part: part.system.ht_bonus)
        ht = Figure.of((*ht.steps, best.step(best.system.ht_bonus)))
    return ht


def with_modifiers(
    figure: Figure,
    frame: HullContext,
    running: Sequence[InstalledSystem],
    modifier: Callable[[System | Feature], Fraction],
) -> Figure:
    """Return a ship statistic plus the modifiers from its running systems and design features."""
    steps = list(total(running, lambda part: modifier(part.system)).steps)
    steps += [Term(each.name, modifier(each)) for each in frame.features if modifier(each)]
    if not steps:
        return figure
    return Figure.of((*figure.steps, *steps))
