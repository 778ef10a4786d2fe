"""Storing what has happened, with its date and its result, so that nothing later changes it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from shipyard.campaign import entries as kinds
from shipyard.campaign.campaign import Campaign, CampaignVoyage, Vessel
from shipyard.campaign.entries import Entry, EntryResult
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE, LogLine, Origin
from shipyard.campaign.voyages import VesselVoyage
from shipyard.ships.references import embedded
from shipyard.units import ZERO


def _with_ids(vessel: Vessel) -> Vessel:
    if vessel.id and all(member.id for member in vessel.crew):
        return vessel
    taken = {member.id for member in vessel.crew}
    free = (str(number) for number in count(1) if str(number) not in taken)
    crew = [member if member.id else member.edit(id=next(free)) for member in vessel.crew]
    return vessel.edit(id=vessel.identity, crew=crew)


def identified(state: CampaignState) -> Campaign:
    """Gives everything an identity, and has each mention of a vessel or a place use that."""
    campaign = state.campaign
    vessels = list(map(_with_ids, campaign.vessel))

    def vessel_id(name: str) -> str:
        return name and vessels[state.index_of(name)].id

    for number, (old, new) in enumerate(zip(campaign.vessel, vessels, strict=True)):
        if not old.id:
            place, place_id = state.places.identified(new.place)
            vessels[number] = new.edit(place=place, place_id=place_id, aboard=vessel_id(new.aboard))
    identities = {"", *(vessel.id for vessel in vessels)}
    jobs = (entry.job.id for entry in campaign.entry if type(entry) is kinds.TakeJob)
    job_ids, entries = count(max(jobs, default=0) + 1), list(campaign.entry)
    for number, entry in enumerate(entries):
        if type(entry) is kinds.TakeJob and not entry.job.id:
            to, to_id = state.places.identified(entry.job.to)
            origin, origin_id = state.places.identified(entry.job.origin)
            job = entry.job.edit(id=next(job_ids), to=to, to_id=to_id)
            entry = entry.edit(job=job.edit(origin=origin, origin_id=origin_id))
        elif type(entry) is kinds.Stow and entry.aboard != vessel_id(entry.aboard):
            entry = entry.edit(aboard=vessel_id(entry.aboard))
        is_known = entry.vessel in identities
        entries[number] = entry if is_known else entry.edit(vessel=vessel_id(entry.vessel))
    voyage_ids, seen = count(max((v.id for v in campaign.voyage), default=0) + 1), {0}
    voyages = []
    for each in campaign.voyage:
        if each.id in seen or each.vessel != vessel_id(each.vessel):
            number = next(voyage_ids) if each.id in seen else each.id
            each = each.edit(id=number, vessel=vessel_id(each.vessel))
        seen.add(each.id)
        voyages.append(each)
    return _with(campaign, vessels, entries, voyages)


def _with(
    campaign: Campaign,
    vessels: Sequence[Vessel],
    entries: Sequence[Entry],
    voyages: Sequence[CampaignVoyage],
) -> Campaign:
    had = campaign.vessel, campaign.entry, campaign.voyage
    if (tuple(vessels), tuple(entries), tuple(voyages)) == had:
        return campaign
    return campaign.edit(vessel=vessels, entry=entries, voyage=voyages)


def _results(history: VesselHistory) -> Iterator[tuple[LogLine, bool]]:
    """Gives each line, and whether a destroyed hold may take cargo there.

    It may not once the vessel has flown or sold since, because all that came after is kept.
    """
    is_latest = True
    for line in reversed(history.past):
        yield line, is_latest
        is_latest = is_latest and line.leg is None and type(line.entry) is not kinds.Sell


def _settled_entry(state: CampaignState, line: LogLine, may_lose: bool) -> Entry:
    entry, result = line.entry, line.result
    assert entry
    begins = line.hours - line.took
    is_on_time = entry.on and abs(entry.on.since(state.campaign.start) - begins) <= MINUTE
    if (is_on_time or (entry.on and type(entry) is kinds.SetDate)) and entry.result == result:
        return entry
    if isinstance(result, EntryResult) and not (may_lose or entry.result):
        result = result.edit(cargo_lost=ZERO, craft_lost=ZERO)
    on = entry.on if is_on_time else state.date(begins).to_the_minute
    after = line.stage if entry.vessel else None
    return entry.with_keys({"on": on, "date": None, "after": after, "result": result})


def _settled_voyage(
    state: CampaignState, trip: VesselVoyage, lines: Sequence[tuple[LogLine, bool]]
) -> CampaignVoyage:
    stored, voyage = trip.stored, trip.plan.voyage
    log, left = list(voyage.log), stored.left
    for line, may_lose in lines:
        entry, result = log[line.line - 1], line.result
        if result and not (may_lose or entry.result):
            result = result.edit(cargo_lost=ZERO, craft_lost=ZERO)
        if result != entry.result:
            log[line.line - 1] = entry.edit(result=result)
    if left is None or abs(left.since(state.campaign.start) - trip.start.hours) > MINUTE:
        left = state.date(trip.start.hours).to_the_minute
    began = voyage.began
    if (tuple(log), began, left) == (stored.voyage.log, stored.voyage.began, stored.left):
        return stored
    if began and began.design:
        began = began.edit(design=embedded(began.design))
    return stored.edit(left=left, voyage=voyage.edit(outset=None, log=log, began=began))


class _Changed(NamedTuple):
    """What has yet to be stored for one vessel."""

    entries: dict[int, Entry]  # by their indexes
    voyages: list[CampaignVoyage]
    follows: dict[int, tuple[int, int]]  # an entry's new place: after that one, in that order


def _overtaken(history: VesselHistory) -> dict[int, tuple[int, int]]:
    """A plan whose day has come goes after all that was entered while it waited."""
    follows, latest = {}, -1
    for order, line in enumerate(history.past, 1):
        if line.origin == Origin.ENTRY and line.entry:
            if line.entry.on is None and line.entry_index < latest:
                follows[line.entry_index] = latest, order
            latest = max(latest, line.entry_index)
    return follows


def _of_vessel(state: CampaignState, history: VesselHistory) -> _Changed:
    changed, logs = _Changed({}, [], _overtaken(history)), dict[int, list[tuple[LogLine, bool]]]()
    for line, may_lose in _results(history):
        if line.origin == Origin.VOYAGE:
            logs.setdefault(line.stage, []).append((line, may_lose))
        elif line.entry and (entry := _settled_entry(state, line, may_lose)) is not line.entry:
            changed.entries[line.entry_index] = entry
    for number, lines in logs.items():
        trip = history.stages[number].trip
        assert trip
        if (voyage := _settled_voyage(state, trip, lines)) is not trip.stored:
            changed.voyages.append(voyage)
    return changed


def _with_results(state: CampaignState) -> Campaign:
    campaign = state.campaign
    entries, voyages = list(campaign.entry), {each.id: each for each in campaign.voyage}
    follows: dict[int, tuple[int, int]] = {}
    for line in state.party_lines:
        if not line.is_planned:
            entries[line.entry_index] = _settled_entry(state, line, may_lose=False)
    for history in state.histories:
        purpose, inputs = (
            (history.vessel.identity, "settled"),
            (history.past, history.trips[: history.current + history.is_under_way]),
        )
        changed = state.memory.recall(purpose, inputs, partial(_of_vessel, state, history))
        for index, entry in changed.entries.items():
            entries[index] = entry
        voyages |= {each.id: each for each in changed.voyages}
        follows |= changed.follows
    if follows:
        order = sorted(range(len(entries)), key=lambda index: follows.get(index, (index, 0)))
        entries = [entries[index] for index in order]
    return _with(campaign, campaign.vessel, entries, list(voyages.values()))


def settled(state: CampaignState) -> CampaignState:
    """Gives the same campaign with every line that has happened stored. Raises RefusedError."""
    if (campaign := identified(state)) is not state.campaign:
        state = state.after(campaign, state.amended)
    campaign = _with_results(state)
    return state if campaign is state.campaign and not state.amended else state.after(campaign)
