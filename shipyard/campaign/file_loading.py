"""This module makes one whole campaign from a newly read file and the files that it names."""

from collections.abc import Sequence

from shipyard.base_model import folded
from shipyard.campaign.base_entry import ShipChange
from shipyard.campaign.campaign import NO_FILE, Campaign, CampaignVoyage
from shipyard.campaign.changed_designs import with_plans_on_present_designs
from shipyard.campaign.entries import NO_SHIP, Refit
from shipyard.campaign.fight_actions import open_fight
from shipyard.campaign.freezing_past_results import settled
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_builder import FindDocument, linked_document
from shipyard.combat.fight import Fight
from shipyard.errors import RefusedError
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.stored_document import FileType, Link
from shipyard.travel.play import is_fighting
from shipyard.travel.replay_after_amendment import OriginalPlay, with_beginning
from shipyard.travel.voyage import Voyage


def for_a_vessel(voyage: Voyage, find: FindDocument, has_design: bool) -> Voyage:
    """Return a voyage from another file, made ready for one of a campaign's vessels to fly.

    A played voyage keeps the ship that flew it, but drops results saved by another campaign.
    """
    voyage = with_beginning(voyage, linked_document(voyage.ship, Design, find))
    voyage = voyage.edit(log=[each.edit(result=None) for each in voyage.log], starting_state=None)
    return voyage.edit(ship=NO_SHIP) if has_design else voyage


def _with_voyages(campaign: Campaign, find: FindDocument) -> Campaign:
    """Return the campaign with the voyage files that it names copied into it.

    A file that cannot be opened stays in the list as a placeholder.
    """
    indexes = campaign.indexes()
    voyages = list(campaign.voyage)
    for vessel in campaign.vessel:
        voyages += (CampaignVoyage(vessel=vessel.identity, file=link) for link in vessel.voyages)
    for number, each in enumerate(voyages):
        if voyage := linked_document(each.file, Voyage, find):
            has_design = campaign.vessel[indexes[folded(each.vessel)]].design != NO_SHIP
            voyages[number] = each.edit(file=NO_FILE, voyage=for_a_vessel(voyage, find, has_design))
    if tuple(voyages) == campaign.voyage:
        return campaign
    vessels = [vessel.edit(voyages=()) for vessel in campaign.vessel]
    return campaign.edit(vessel=vessels, voyage=voyages)


def _check_whole(state: CampaignState) -> None:
    """Refuse a truncated campaign file, which may be valid TOML but lacks its last voyages."""
    for number, entry in enumerate(state.campaign.entry, 1):
        if entry.on and entry.vessel and entry.after:
            index = state.index_of(entry.vessel)
            if entry.after > len(state.voyages[index]):
                name = state.campaign.vessel[index].name
                raise RefusedError(
                    f"the file is damaged or cut short: entry {number:,} follows voyage "
                    f"{entry.after:,} of {name}, which is not in it"
                )


def _first_stages_changed(state: CampaignState) -> dict[int, int]:
    """Find the voyages whose saved fuel levels may be stale when a campaign's file is loaded.

    Return the number of the first such voyage for each vessel, keyed by the vessel's index. They go
    stale when a past entry is added to the file by hand, or a played voyage's missing file is found
    again.
    """
    since: dict[int, int] = {}
    for index, voyages in enumerate(state.voyages):
        for number, stored in enumerate(voyages):
            if stored.voyage.log and not stored.left:
                since[index] = number + 1
                break
    for entry in state.campaign.entry:
        is_placed = entry.after is not None or entry.date is None
        if isinstance(entry, ShipChange) and entry.vessel and entry.on is None and is_placed:
            index = state.index_of(entry.vessel)
            stage = entry.after or 0
            since[index] = min(stage, since.get(index, stage))
    return since


def _with_outside_edits(state: CampaignState) -> CampaignState:
    """Return a loaded campaign's state, recomputed after any changes made to its past by hand.

    Such changes, made outside Shipyard, are treated like the GM's own amendments.
    """
    since = _first_stages_changed(state)
    if not since:
        return state
    amended: dict[int, OriginalPlay] = {}
    for index, stage in since.items():
        for stored in state.voyages[index][stage:]:
            if stored.left and stored.voyage.log:
                amended[stored.id] = OriginalPlay.whole(stored.voyage)
    entries = []
    refitted: set[int] = set()  # the ids of the voyages after a refit that was typed in
    for entry in state.campaign.entry:
        if isinstance(entry, Refit) and not (entry.on or entry.date):
            later = state.voyages[state.index_of(entry.vessel)][entry.after or 0 :]
            refitted.update(each.id for each in later if each.left and each.voyage.log)
        if entry.result and entry.vessel:
            first = since.get(state.index_of(entry.vessel))
            if first is not None and (entry.after or 0) >= first:
                entry = entry.edit(result=entry.result.edit(fuel=None))
        entries.append(entry)
    voyages = [
        each.on_the_vessels_hull() if each.id in refitted else each
        for each in state.campaign.voyage
    ]
    return state.after(state.campaign.edit(entry=entries, voyage=voyages), amended)


def with_fight(state: CampaignState, fight: Fight) -> Campaign:
    """Return the campaign with a fight from a separate file copied in, unless already there.

    No damage is applied, as the log has it already. The fight counts as ended unless a voyage is
    still at its combat leg.
    """
    campaign = state.campaign
    if any((each.name, each.log) == (fight.name, fight.log) for each in campaign.fight):
        return campaign
    indexes = campaign.indexes()
    goes_on = False
    fighters = []
    for fighter in fight.fighter:
        name = fighter.name if fighter.flies_the_voyage else fighter.vessel
        index = indexes.get(folded(name))
        identity = ""
        if index is not None:
            identity = campaign.vessel[index].identity
            trip = state.histories[index].trip
            if fighter.flies_the_voyage and trip and is_fighting(trip.plan.voyage):
                goes_on = True
        fighters.append(fighter.edit(flies_the_voyage=False, vessel=identity))
    fight = fight.edit(fighter=fighters)
    fight = fight.edit(voyage=Link(FileType.VOYAGE), campaign=Link(FileType.CAMPAIGN))
    is_over = not goes_on or open_fight(campaign) is not None
    return campaign.edit(fight=[*campaign.fight, fight.edit(is_over=is_over)])


def assembling(
    campaign: Campaign, find: FindDocument, fights: Sequence[Fight] = ()
) -> Work[CampaignState]:
    """Load a newly read campaign's voyages and fights, and work out its history in small steps.

    Return the campaign's state with all past results stored, or raise RefusedError.
    """
    state = CampaignState(_with_voyages(campaign, find), find)
    _check_whole(state)
    state = _with_outside_edits(state)
    yield from state.working()
    never_saved = [index for index, vessel in enumerate(campaign.vessel) if not vessel.id]
    state = settled(state)
    yield
    state = with_plans_on_present_designs(state, never_saved)
    for fight in fights:
        state = state.after(with_fight(state, fight))
    if never_saved:
        yield from state.working()
        state = settled(state)
    yield from state.working()
    for index in range(len(state.histories)):
        state.manifest(index)
        yield
    _ = state.all_lines  # the first page needs these and the purse, and each is a step of its own
    yield
    _ = state.balance_now
    yield
    return state
