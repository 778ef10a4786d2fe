"""This module prices a ship's design features, and the ship as a whole."""

from collections.abc import Sequence
from fractions import Fraction

from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.catalog_items import Feature
from shipyard.ships.enums import FRONT
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_context import HullContext
from shipyard.units import ZERO, number


def feature_cost(
    feature: Feature, frame: HullContext, parts: Sequence[InstalledSystem]
) -> Fraction:
    """Return the price of a design feature on this ship, in whole dollars."""
    cost = feature.cost.at(frame.sm) + feature.flat_cost
    if feature.cost_per_workspace:
        cost += feature.cost_per_workspace * sum(part.workspaces for part in parts)
    if feature.cost_per_hull_ton:
        cost += feature.cost_per_hull_ton * frame.catalog.hull.tons.at(frame.sm)
    if feature.front_armor_cost_share:
        prow = (part for part in parts if part.system.ddr and part.address.section == FRONT)
        cost += feature.front_armor_cost_share * sum((part.cost.value for part in prow), ZERO)
    return Fraction(round(cost))


def _with_working(
    feature_costs: Sequence[Term], frame: HullContext, parts: Sequence[InstalledSystem]
) -> Sequence[Term]:
    """Return the features' costs, with a step for each house rule that changes one."""
    if not frame.catalog.rules:
        return feature_costs
    steps: list[Term] = []
    for feature in frame.features:
        cost = Figure.of(())
        for rule, ruled in frame.catalog.history(feature):
            cost = cost.becomes(rule or feature.name, feature_cost(ruled, frame, parts))
        steps += cost.steps
    return steps


def ship_cost(
    frame: HullContext,
    parts: Sequence[InstalledSystem],
    feature_costs: Sequence[Term],
    production: Fraction,
) -> Figure:
    """Return the price of one stage of a ship, with its breakdown.

    The costs of its systems and design features are added up, and then multiplied for any feature
    that scales the whole price and for limited production.
    """
    system_costs = [step for part in parts for step in part.cost.steps]
    cost = Figure.of([*system_costs, *_with_working(feature_costs, frame, parts)])
    for feature in frame.features:
        label = f"{feature.name}, ×{number(feature.ship_cost_mult)}"
        cost = cost.becomes(label, round(cost.value * feature.ship_cost_mult))
    label = f"Limited production, ×{number(production)}"
    return cost.becomes(label, round(cost.value * production))
