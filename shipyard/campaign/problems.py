"""This module lists the problems in a campaign that the GM should be warned of."""

from collections.abc import Iterator
from pathlib import PurePath

from shipyard.campaign.positions import start_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import stowed_in
from shipyard.campaign.vessel_history_builder import linked_document
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage, VoyageProgress
from shipyard.ships.design import Design
from shipyard.ships.link_problems import link_problems
from shipyard.ships.statistics import evaluate
from shipyard.stored_document import Link
from shipyard.units import counted, in_currency, legs_named

MOST_JOBS = 20  # whose goals are checked


def file_of(link: Link) -> str:
    return PurePath(link.file).name


def missing_from(state: CampaignState, index: int) -> Iterator[str]:
    """Yield a warning for each of a vessel's design or voyage files that cannot be opened.

    While any is missing, the vessel's dates, fuel and money cannot be trusted.
    """
    history = state.histories[index]
    name = history.vessel.name
    for link in dict.fromkeys(stage.design for stage in history.stages if stage.design.file):
        yield f"{name}'s design {file_of(link)} cannot be opened."
    for voyage in (each for each in state.voyages[index] if each.is_missing):
        yield (
            f"{name}'s voyage {file_of(voyage.file)} cannot be opened, so its time and money are "
            "left out."
        )


def all_missing(state: CampaignState) -> list[str]:
    return [text for index in range(len(state.histories)) for text in missing_from(state, index)]


def _of_designs(state: CampaignState) -> Iterator[str]:
    """Yield a warning for each class or craft that a design in service cannot follow."""
    links = dict.fromkeys(each.design for each in state.histories if not each.now.is_gone)
    for link in links:
        if design := linked_document(link, Design, state.find):
            yield from link_problems(design)


def _of_trip(name: str, trip: VesselVoyage) -> Iterator[str]:
    voyage = trip.plan.voyage
    here = trip.start.position
    if trip.progress == VoyageProgress.WAITING:
        yield f"{voyage.name} waits, because {trip.start.stranded}."
        return
    if trip.end.stranded:
        yield f"{trip.end.stranded}."
    if voyage.log and trip.start.is_planned:
        yield f"{voyage.name} has been played, but the voyage before it is not finished."
    start = start_of(voyage) if voyage.waypoint and not voyage.log else None
    if start and start.place and here.place:
        is_there = start.is_at(here.place, here.place_id) or here.is_at(start.place, start.place_id)
        if not is_there:
            yield f"{voyage.name} starts at {start.place}, but {name} will be at {here.place}."
    if untimed := trip.plan.untimed:
        yield f"No time is known for {legs_named(untimed)} of {voyage.name}, so none passes."


def _of_hangar(state: CampaignState, index: int) -> Iterator[str]:
    history = state.histories[index]
    stowed = [state.histories[craft].now.ship for craft in stowed_in(state, index)]
    designs = [design for design in stowed if design]
    if not (history.now.ship and designs):
        return
    tons = sum(evaluate(design).lwt.value for design in designs)
    room = evaluate(history.now.ship).hangar_tons
    if tons > room:
        yield (
            f"{history.vessel.name} carries {counted(tons, 'ton')} of craft, and its hangars "
            f"take {counted(room, 'ton')}."
        )


def _of_goals(state: CampaignState, index: int) -> Iterator[str]:
    places = state.places
    if not places.atlases:
        return
    for contract in state.manifest(index).open_jobs[:MOST_JOBS]:
        job = contract.job
        is_unknown = not (contract.delivered or places.has(job.to, job.to_id))
        if is_unknown or (contract.delivered and places.is_off_the_map(job.to, job.to_id)):
            nearest = places.nearest(job.to)
            guess = f" Did you mean {nearest}? Amend the job to say so." if nearest else ""
            yield f"{job.title} goes to {job.to}, which is not on the map.{guess}"


def _of_purse(state: CampaignState) -> Iterator[str]:
    currency = state.campaign.currency
    if state.balance_now < 0:
        yield f"The purse is {in_currency(-state.balance_now, currency)} below zero."
        return
    for paid in state.planned_ledger:
        if paid.balance < 0:
            date = state.date(paid.line.hours).text
            yield f"The purse goes below zero on {date}, to {in_currency(paid.balance, currency)}."
            return


def problems_of(state: CampaignState) -> list[str]:
    """Return every warning about a campaign's files, purse, plans, cargo and hangars."""
    found = all_missing(state)
    for link in state.places.links:
        if link.file:
            found.append(f"The map {file_of(link)} cannot be opened.")
    found += dict.fromkeys(_of_designs(state))
    found += _of_purse(state)
    for index, history in enumerate(state.histories):
        if not history.now.is_gone:
            for trip in filter(None, history.trips[history.current :]):
                found += _of_trip(history.vessel.name, trip)
        found += state.manifest(index).warnings
        found += _of_goals(state, index)
        found += _of_hangar(state, index)
    return list(map(state.places.renamed, found))
