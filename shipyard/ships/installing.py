"""From a design's slots to its parts, and the sums that need all of them at once."""

import math
from collections.abc import Sequence
from fractions import Fraction

from shipyard.ships.address import Address
from shipyard.ships.design import Damage, Design
from shipyard.ships.entries import Feature
from shipyard.ships.kinds import FRONT, Harm, Location, Size
from shipyard.ships.parts import Fit, Frame, Part, part_at
from shipyard.ships.shapes import size_at, span_of
from shipyard.units import ZERO
from shipyard.working import Figure

WHOLE = Fit()
SPREAD_REMAINDER = (1, 3, 2)  # which point left over goes to the front, central and rear hull


def installed_parts(
    whole: Design, frame: Frame, stage: int, damage: Damage | None, profile: str
) -> dict[Address, Part]:
    found, has_leg = {}, False
    for address, slot in whole.slots(stage):
        if (system := frame.catalog.system.get(slot.system)) is None:
            continue
        is_long = slot.larger or system.location == Location.SPINAL
        span, fit = span_of(whole, address) if is_long else [address], WHOLE
        if slot.larger or system.leg or address.part is not None:
            size = size_at(whole, address)
            fit = Fit(size, size == Size.LARGER and address != span[0], system.leg and has_leg)
        if damage and address.key in damage.worn:
            fit = fit._replace(worn=damage.worn[address.key])
        harms = {damage.at(place) for place in span} if damage else ()
        harm = next((harm for harm in (Harm.DESTROYED, Harm.DISABLED) if harm in harms), None)
        part = found[address] = part_at(frame, address, slot, harm, profile, fit)
        has_leg = has_leg or (system.leg and part.on and part.counts)
    return found


def section_ddr(frame: Frame, armor: Sequence[Sequence[Part]]) -> list[Figure]:
    """From each section's layers."""
    sums = [Figure.of(part.step(part.ddr) for part in layers if part.ddr) for layers in armor]
    figures = [each.becomes("Rounded down", math.floor(each.value)) for each in sums]
    if spread := next((feature for feature in frame.features if feature.spreads_armor), None):
        third, left = divmod(math.floor(sum(each.value for each in sums)), len(sums))
        shares = (third + (left >= turn) for turn in SPREAD_REMAINDER)
        return [f.becomes(spread.name, share) for f, share in zip(figures, shares, strict=True)]
    return figures


def feature_cost(feature: Feature, frame: Frame, parts: Sequence[Part]) -> Fraction:
    cost = feature.cost.at(frame.sm) + feature.flat_cost
    if feature.cost_per_workspace:
        cost += feature.cost_per_workspace * sum(part.workspaces for part in parts)
    if feature.cost_per_hull_ton:
        cost += feature.cost_per_hull_ton * frame.catalog.hull.tons.at(frame.sm)
    if feature.front_armor_cost_share:
        prow = (part for part in parts if part.system.ddr and part.address.section == FRONT)
        cost += feature.front_armor_cost_share * sum((part.cost.value for part in prow), ZERO)
    return Fraction(round(cost))
