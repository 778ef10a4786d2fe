"""This module has the choices that a refit shares with a change that is taken free."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from shipyard.base_model import Model
from shipyard.campaign.refits import craft_text
from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.form_fields import FormBinding, FormField
from shipyard.ships.appearance import FAMILY_NAMES, HullFamily
from shipyard.ships.design import Design, StowedCraft
from shipyard.ships.design_edits import repaired
from shipyard.ships.faction_looks import chosen_appearance

M = TypeVar("M", bound=Model)
CRAFT_COME_LATER = "Its card offers to add the new craft once the change is made."


def _shape_of(ship: Design) -> HullFamily:
    return portrait_of(repaired(ship)).family


def shape_at_risk(old: Design | None, new: Design) -> HullFamily | None:
    """Return a vessel's hull family, if a new design would change it though the GM chose none."""
    if old is None or chosen_appearance(new).family or _shape_of(old) == _shape_of(new):
        return None
    return _shape_of(old)


def shape_fields(
    form: FormBinding[M], keeps: Callable[[M], bool], old: Design | None, new: Design
) -> Iterator[FormField]:
    """Yield the choice between a vessel's own shape and that of its new design, if they differ."""
    if shape := shape_at_risk(old, new):
        text = f"Keep its shape: {FAMILY_NAMES[shape]}, not {FAMILY_NAMES[_shape_of(new)]}"
        yield form.check(keeps, text)


def craft_fields(
    form: FormBinding[M], adds: Callable[[M], bool], craft: Sequence[StowedCraft], price: str = ""
) -> Iterator[FormField]:
    """Yield the choice to add the craft that a vessel lacks, if there are any."""
    if craft:
        text = f"Add {craft_text(craft)[:40]} aboard"
        yield form.check(adds, f"{text}, for {price}" if price else text)
