"""This module lists the hulls that the optimizer tries, by size and design features."""

import math
from collections.abc import Iterator

from shipyard.optimizer.candidate_systems import HullChoices, is_available
from shipyard.optimizer.requirements import RequiredFigure, Requirements
from shipyard.optimizer.role_presets import presets
from shipyard.ships.catalog import SM4
from shipyard.ships.catalog_items import (
    Feature,
    System,
)
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.enums import (
    SettingLimit,
    SystemSize,
)
from shipyard.ships.item_restrictions import (
    feature_misfit,
    misfit,
    unavailable,
)
from shipyard.ships.slot_context import HullContext

GROW_WITH_SIZE = (
    RequiredFigure.CARGO,
    RequiredFigure.HANGAR,
    RequiredFigure.BERTHS,
    RequiredFigure.SEATS,
    RequiredFigure.DDR,
)


def _can_add(feature: Feature, frame: HullContext, wanted: Requirements) -> bool:
    is_allowed = feature.is_in(wanted.all_volumes) and is_available(feature, frame, wanted)
    return is_allowed and not feature_misfit(feature, frame)


def _with_features(design: Design, wanted: Requirements) -> Design:
    """Return a design with the design features that are usual for its role.

    From each of the role's lists it takes the first that it can have, unless the house rules have
    given it one of them already.
    """
    if not wanted.doctrine:
        return design
    frame = HullContext.of(design, design.catalog)
    given = {feature.id for feature in frame.features}
    added = []
    for preferences in wanted.doctrine.features:
        if given.isdisjoint(preferences):
            features = (frame.catalog.feature[each] for each in preferences)
            added += [each.id for each in features if _can_add(each, frame, wanted)][:1]
    return design.edit(features=added)


def _smaller_hold(frame: HullContext) -> System | None:
    for system in frame.catalog.systems_in(()):
        if system.cargo_tons and not (
            unavailable(system, frame) or misfit(system, frame, SystemSize.SMALLER)
        ):
            return system
    return None


def _with_thirds_filled(design: Design) -> Design:
    """Return the design with a small cargo hold in each empty part of a subdivided slot.

    The optimizer could not fill those, since it places only full-size systems.
    """
    hold = _smaller_hold(HullContext.of(design, design.catalog))
    if hold is None:
        return design
    for address, slot in list(design.slots()):
        if slot.is_empty and address.part is not None:
            design = with_slot(design, address, Slot(system=hold.id))
    return design


def _starting_designs(wanted: Requirements) -> list[Design]:
    """Return the designs that the optimizer starts from: the GM's pinned one, or empty hulls.

    There is an empty hull of each allowed size, smallest first.
    """
    if wanted.pinned:
        return [_with_thirds_filled(wanted.pinned)]
    blank = Design(
        tl=wanted.tl, sm=8, streamlined=wanted.streamlined, supplements=tuple(wanted.all_volumes)
    )
    if wanted.role:  # so that two roles of one size are not drawn as twins
        blank = blank.edit(look=list(presets()).index(wanted.role))
    blank = in_setting(blank, wanted.setting)
    low = wanted.smallest or 0
    high = float(blank.catalog.limits.get(SettingLimit.SM, math.inf))
    if wanted.largest is not None:
        high = min(high, wanted.largest)
    if wanted.smallest == SM4:
        sizes = blank.catalog.sizes
    else:
        sizes = blank.catalog.sizes_in(wanted.all_volumes)
    return [_with_features(blank.edit(sm=sm), wanted) for sm in sizes if low <= sm <= high]


def hulls(wanted: Requirements) -> Iterator[HullChoices]:
    """Yield each hull for the optimizer to try, smallest first unless bigger is likelier to win.

    A ship that must fly in air is tried with thrust alone, with contragravity and with wings.
    """
    bases = _starting_designs(wanted)
    if wanted.maximise in GROW_WITH_SIZE:
        bases.reverse()
    for base in bases:
        has_wings = any(feature.wings for feature in HullContext.of(base, base.catalog).features)
        if not wanted.air or has_wings:
            yield HullChoices(base, wanted)
            continue
        yield HullChoices(base, wanted, "thrust")
        yield HullChoices(base, wanted, "lifter")
        sleek = base if wanted.pinned else base.edit(streamlined=True)
        frame = HullContext.of(sleek, sleek.catalog)
        for feature in frame.catalog.feature.values():
            if feature.wings and _can_add(feature, frame, wanted):
                yield HullChoices(sleek.edit(features=[*sleek.features, feature.id]), wanted)
