"""This module finds the vessels whose designs have changed since they flew, and updates them."""

from collections.abc import Iterable
from typing import NamedTuple

from shipyard.campaign.base_entry import EntryResult
from shipyard.campaign.basic_edits import with_entry
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import Refit
from shipyard.campaign.kept_hull import has_same_hull, in_shape
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import recorded
from shipyard.campaign.vessel_history_builder import linked_document
from shipyard.ships.appearance import HullFamily
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design
from shipyard.ships.design_edits import repaired
from shipyard.stored_document import Link


class DesignChange(NamedTuple):
    """This is the hull that a vessel has kept, and the different design that its link now gives."""

    kept: Design
    present: Design
    link: Link


def _change(state: CampaignState, kept: Design | None, link: Link) -> DesignChange | None:
    present = linked_document(link, Design, state.find)
    if kept is None or present is None or has_same_hull(kept, present):
        return None
    return DesignChange(kept, present, link)


def design_change(state: CampaignState, index: int) -> DesignChange | None:
    """Return how a vessel's design differs from the vessel, unless a planned refit sees to that."""
    history = state.histories[index]
    if history.now.is_gone:
        return None
    return _change(state, history.end.ship, history.stages[-1].design)


def older_hull_on(state: CampaignState, index: int, number: int) -> Design | None:
    """Return a vessel's ship once `number` of its voyages are over, if its design now differs."""
    stay, trip, link = state.histories[index].stages[number]
    change = _change(state, trip.plan.ship if trip else stay.end.ship, link)
    return repaired(change.kept) if change else None


def next_stay(state: CampaignState, index: int) -> int:
    """Return how many of a vessel's voyages are over when it is next in port, which may be now."""
    history = state.histories[index]
    return history.current + 1 if history.is_under_way else history.current


def refitted(state: CampaignState, index: int, refit: Refit, stay: int) -> Campaign:
    """Refit a vessel once `stay` of its voyages are over: today if they are, and else as a plan."""
    history = state.histories[index]
    if stay == history.current:
        return recorded(state, index, refit)
    planned = refit.edit(vessel=history.vessel.identity, after=stay)
    return with_entry(state.campaign, len(state.campaign.entry), planned)


def correction_to(
    design: Design, link: Link, vessel: str, shape: HullFamily | None = None
) -> Refit:
    """Make the entry that gives a vessel this design for nothing, whatever the link gives later."""
    if shape:
        design = in_shape(design, shape)
    result = EntryResult(design=embedded(repaired(design)))
    return Refit(vessel=vessel, refit=link, shape=shape, is_correction=True, result=result)


def corrected(
    state: CampaignState, indexes: Iterable[int], shape: HullFamily | None = None
) -> Campaign:
    """Give these vessels their present designs for nothing, each as soon as it is in port."""
    entries = list(state.campaign.entry)
    for index in indexes:
        if change := design_change(state, index):
            vessel = state.campaign.vessel[index].identity
            correction = correction_to(change.present, change.link, vessel, shape)
            entries.append(refitted(state, index, correction, next_stay(state, index)).entry[-1])
    return state.campaign.edit(entry=entries)


def sisters_behind(state: CampaignState, index: int) -> list[int]:
    """Return the other vessels that have the same hull as this one, and the same changed design."""
    own = design_change(state, index)
    if own is None:
        return []
    found = []
    for number in range(len(state.histories)):
        change = design_change(state, number) if number != index else None
        if change and change.link == own.link and has_same_hull(change.kept, own.kept):
            found.append(number)
    return found


def with_plans_on_present_designs(state: CampaignState, indexes: Iterable[int]) -> CampaignState:
    """Correct those of these vessels that plan to fly on with a design that has changed.

    Release 1.1 planned every voyage with the present design, so this keeps its plans as they were.
    """
    added = []
    for index in indexes:
        history = state.histories[index]
        stay = next_stay(state, index)
        _, trip, link = history.stages[stay]
        if trip and not history.now.is_gone and (change := _change(state, trip.plan.ship, link)):
            correction = correction_to(change.present, link, history.vessel.identity)
            added.append(correction.edit(after=stay))
    if not added:
        return state
    return state.after(state.campaign.edit(entry=[*state.campaign.entry, *added]))
