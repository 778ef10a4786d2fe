"""This module saves each past event's date and outcome, so later edits cannot change them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.campaign import entries as kinds
from shipyard.campaign.base_entry import EntryResult
from shipyard.campaign.campaign import Campaign, CampaignVoyage, Vessel
from shipyard.campaign.campaign_setting import with_first_ship_frozen
from shipyard.campaign.entries import Entry
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LineSource, LogLine
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage, VoyageProgress
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design
from shipyard.units import ZERO


def _with_ids(vessel: Vessel) -> Vessel:
    """Give a vessel and each of its crew an id, where they have none."""
    if vessel.id and all(member.id for member in vessel.crew):
        return vessel
    taken = {member.id for member in vessel.crew}
    free = (str(number) for number in count(1) if str(number) not in taken)
    crew = [member if member.id else member.edit(id=next(free)) for member in vessel.crew]
    return vessel.edit(id=vessel.identity, crew=crew)


def _vessel_id(state: CampaignState, name: str) -> str:
    if not name:
        return ""
    return state.campaign.vessel[state.index_of(name)].identity


def _identified_vessels(state: CampaignState) -> list[Vessel]:
    vessels = []
    for vessel in state.campaign.vessel:
        if not vessel.id:
            place, place_id = state.places.identified(vessel.place)
            carrier = _vessel_id(state, vessel.aboard)
            vessel = vessel.edit(place=place, place_id=place_id, aboard=carrier)
        vessels.append(_with_ids(vessel))
    return vessels


def _identified_entries(state: CampaignState) -> list[Entry]:
    campaign = state.campaign
    identities = {"", *(vessel.identity for vessel in campaign.vessel)}
    jobs = (entry.job.id for entry in campaign.entry if type(entry) is kinds.TakeJob)
    job_ids = count(max(jobs, default=0) + 1)
    entries = []
    for entry in campaign.entry:
        if type(entry) is kinds.TakeJob and not entry.job.id:
            entry = entry.with_places(lambda name, _: state.places.identified(name))
            entry = entry.edit(job=entry.job.edit(id=next(job_ids)))
        elif type(entry) is kinds.Stow and entry.aboard != _vessel_id(state, entry.aboard):
            entry = entry.edit(aboard=_vessel_id(state, entry.aboard))
        if entry.vessel not in identities:
            entry = entry.edit(vessel=_vessel_id(state, entry.vessel))
        entries.append(entry)
    return entries


def _identified_voyages(state: CampaignState) -> list[CampaignVoyage]:
    voyage_ids = count(max((voyage.id for voyage in state.campaign.voyage), default=0) + 1)
    seen = {0}
    voyages = []
    for voyage in state.campaign.voyage:
        vessel = _vessel_id(state, voyage.vessel)
        if voyage.id in seen:
            voyage = voyage.edit(id=next(voyage_ids), vessel=vessel)
        elif voyage.vessel != vessel:
            voyage = voyage.edit(vessel=vessel)
        seen.add(voyage.id)
        voyages.append(voyage)
    return voyages


def identified(state: CampaignState) -> Campaign:
    """Give each vessel, job and voyage an id, and refer to vessels and places by their ids."""
    vessels = _identified_vessels(state)
    return _with(state.campaign, vessels, _identified_entries(state), _identified_voyages(state))


def _with(
    campaign: Campaign,
    vessels: Sequence[Vessel],
    entries: Sequence[Entry],
    voyages: Sequence[CampaignVoyage],
) -> Campaign:
    """Return the campaign with these vessels, entries and voyages, or itself if none differs."""
    had = campaign.vessel, campaign.entry, campaign.voyage
    if (tuple(vessels), tuple(entries), tuple(voyages)) == had:
        return campaign
    return campaign.edit(vessel=vessels, entry=entries, voyage=voyages)


def _results(history: VesselHistory) -> Iterator[tuple[LogLine, bool]]:
    """Yield (log line, whether its damage may still destroy cargo or craft) for a vessel's past.

    The latest line comes first. The flag is false once the vessel has flown or sold goods after
    that line, because a backdated loss must not contradict those later events.
    """
    is_latest = True
    for line in reversed(history.past):
        yield line, is_latest
        is_latest = is_latest and line.leg is None and type(line.entry) is not kinds.Sell


def _settled_entry(state: CampaignState, line: LogLine, may_lose: bool) -> Entry:
    """Return the entry behind a log line, with its date and outcome filled in for saving.

    If it has them already, the same object is returned.
    """
    entry = line.entry
    assert entry
    result = line.result
    begins = line.hours - line.took
    is_on_time = entry.on and abs(entry.on.since(state.campaign.start) - begins) <= MINUTE
    keeps_its_date = is_on_time or (entry.on and type(entry) is kinds.SetDate)
    if keeps_its_date and entry.result == result:
        return entry
    if isinstance(result, EntryResult) and not (may_lose or entry.result):
        result = result.edit(cargo_lost=ZERO, craft_lost=ZERO)
    on = entry.on if is_on_time else state.date(begins).to_the_minute
    after = line.stage if entry.vessel else None
    return entry.with_keys({"on": on, "date": None, "after": after, "result": result})


def _settled_voyage(
    state: CampaignState, trip: VesselVoyage, lines: Sequence[tuple[LogLine, bool]]
) -> CampaignVoyage:
    """Return a played voyage with its departure date and outcomes filled in for saving.

    If it has them already, the same object is returned.
    """
    stored = trip.stored
    voyage = trip.plan.voyage
    log = list(voyage.log)
    # Only a voyage that has just ended pays to dock, so that no fee reaches back.
    is_new = trip.progress == VoyageProgress.PLAYED and any(not each.result for each in log)
    docking = None
    if is_new:
        docking = state.docking_fee(state.index_of(stored.vessel), trip.lines[0].stage)
    for line, may_lose in lines:
        logged = log[line.line - 1]
        result = line.result
        if docking and result and line.leg == docking.leg and not logged.result:
            result = result.edit(docking=docking.amount)
        if result and not (may_lose or logged.result):
            result = result.edit(cargo_lost=ZERO, craft_lost=ZERO)
        if result != logged.result:
            log[line.line - 1] = logged.edit(result=result)
    left = stored.left
    if left is None or abs(left.since(state.campaign.start) - trip.start.hours) > MINUTE:
        left = state.date(trip.start.hours).to_the_minute
    began = voyage.began
    if (tuple(log), began, left) == (stored.voyage.log, stored.voyage.began, stored.left):
        return stored
    if began and began.design:
        began = began.edit(design=embedded(began.design))
    return stored.edit(left=left, voyage=voyage.edit(starting_state=None, log=log, began=began))


class _Changed(NamedTuple):
    """This holds one vessel's updated entries and voyages, before they go into the campaign."""

    entries: dict[int, Entry]  # by their indexes
    voyages: list[CampaignVoyage]
    follows: dict[int, tuple[int, int]]  # an entry's new place: after that one, in that order


def _overtaken(history: VesselHistory) -> dict[int, tuple[int, int]]:
    """Work out how to reorder a campaign's entries once scheduled ones have taken place.

    Such an entry must move if it happened after one that is listed later. The result maps its index
    to (index of the entry that it must now follow, its position in the vessel's past log).
    """
    follows = {}
    latest = -1
    for order, line in enumerate(history.past, 1):
        if line.origin == LineSource.ENTRY and line.entry:
            if line.entry.on is None and line.entry_index < latest:
                follows[line.entry_index] = latest, order
            latest = max(latest, line.entry_index)
    return follows


def _of_vessel(state: CampaignState, history: VesselHistory) -> _Changed:
    changed = _Changed({}, [], _overtaken(history))
    logs: dict[int, list[tuple[LogLine, bool]]] = {}
    for line, may_lose in _results(history):
        if line.origin == LineSource.VOYAGE:
            logs.setdefault(line.stage, []).append((line, may_lose))
        elif line.entry:
            entry = _settled_entry(state, line, may_lose)
            if entry is not line.entry:
                changed.entries[line.entry_index] = entry
    for number, lines in logs.items():
        trip = history.stages[number].trip
        assert trip
        voyage = _settled_voyage(state, trip, lines)
        if voyage is not trip.stored:
            changed.voyages.append(voyage)
    return changed


def with_first_design(vessel: Vessel, ship: Design | None) -> Vessel:
    """Store the design with which a vessel joined, unless it has no design or that is stored."""
    if vessel.first_design or ship is None or vessel.design == kinds.NO_SHIP:
        return vessel
    return vessel.edit(first_design=embedded(ship))


def _settled_vessels(state: CampaignState) -> list[Vessel]:
    """Store the first design of each vessel that has fought, or was refitted before it flew.

    Any other vessel's is in its first voyage, if it has flown one. The wages and upkeep of the
    paydays that have passed are stored too.
    """
    fights = (fight for fight in state.campaign.fight if fight.log)
    names = {folded(fighter.vessel) for fight in fights for fighter in fight.fighter}
    fought = {index for name, index in state.campaign.indexes().items() if name in names}
    vessels = []
    for index, history in enumerate(state.histories):
        vessel = history.vessel
        before_flying = (line for line in history.stages[0].stay.lines if not line.is_planned)
        if index in fought or any(type(line.entry) is kinds.Refit for line in before_flying):
            vessel = with_first_design(vessel, history.first.ship)
        elif vessel.first_design:
            vessel = vessel.edit(first_design=None)
        terms = state.design_costs(index).stored_by(state.today)
        if terms is not vessel.running_costs:
            vessel = vessel.edit(running_costs=terms)
        vessels.append(vessel)
    return vessels


def _with_results(state: CampaignState) -> Campaign:
    campaign = state.campaign
    entries = list(campaign.entry)
    voyages = {each.id: each for each in campaign.voyage}
    follows: dict[int, tuple[int, int]] = {}
    for line in state.party_lines:
        if not line.is_planned:
            entries[line.entry_index] = _settled_entry(state, line, may_lose=False)
    for history in state.histories:
        begun = history.current + 1 if history.is_under_way else history.current
        changed = state.cache.recall(
            (history.vessel.identity, "settled"),
            (history.past, history.trips[:begun]),
            partial(_of_vessel, state, history),
        )
        for index, entry in changed.entries.items():
            entries[index] = entry
        voyages |= {each.id: each for each in changed.voyages}
        follows |= changed.follows
    if follows:
        order = sorted(range(len(entries)), key=lambda index: follows.get(index, (index, 0)))
        entries = [entries[index] for index in order]
    return _with(campaign, _settled_vessels(state), entries, list(voyages.values()))


def settled(state: CampaignState) -> CampaignState:
    """Return the campaign's state with the date and outcome of every past event stored in it.

    This raises an error if the resulting campaign is not valid.
    """
    campaign = identified(state)
    if campaign is not state.campaign:
        state = state.after(campaign, state.amended)
    campaign = with_first_ship_frozen(state)
    if campaign is not state.campaign:
        state = state.after(campaign, state.amended)
    campaign = _with_results(state)
    if campaign is state.campaign and not state.amended:
        return state
    return state.after(campaign)
