"""What a campaign's GM should be warned of."""

from collections.abc import Iterator
from pathlib import PurePath

from shipyard.campaign.actions import stowed_in
from shipyard.campaign.positions import start_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.voyages import Progress, VesselVoyage
from shipyard.ships.statistics import evaluate
from shipyard.stored import Link
from shipyard.units import counted, in_currency, listed

MOST_JOBS = 20  # whose goals are checked


def file_of(link: Link) -> str:
    return PurePath(link.file).name


def missing_from(state: CampaignState, index: int) -> Iterator[str]:
    """While anything is, the vessel's figures cannot be trusted."""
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


def _of_trip(name: str, trip: VesselVoyage) -> Iterator[str]:
    voyage, here = trip.plan.voyage, trip.start.position
    if trip.progress == Progress.WAITING:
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
        yield f"No time is known for {listed(untimed)} of {voyage.name}, so none passes."


def _of_hangar(state: CampaignState, index: int) -> Iterator[str]:
    history = state.histories[index]
    aboard = list(filter(None, (state.histories[n].now.ship for n in stowed_in(state, index))))
    if (ship := history.now.ship) and aboard:
        tons, room = sum(evaluate(each).lwt.value for each in aboard), evaluate(ship).hangar_tons
        if tons > room:
            craft, takes = counted(tons, "ton"), counted(room, "ton")
            yield f"{history.vessel.name} carries {craft} of craft, and its hangars take {takes}."


def _of_goals(state: CampaignState, index: int) -> Iterator[str]:
    places = state.places
    for contract in state.manifest(index).open_jobs[:MOST_JOBS] if places.atlases else ():
        job = contract.job
        if not (contract.delivered or places.has(job.to, job.to_id)):
            nearest = places.nearest(job.to)
            guess = f" Did you mean {nearest}? Amend the job to say so." if nearest else ""
            yield f"{job.title} goes to {job.to}, which is not on the map.{guess}"


def problems_of(state: CampaignState) -> list[str]:
    found = all_missing(state)
    found += [f"The map {file_of(x)} cannot be opened." for x in state.places.links if x.file]
    currency = state.campaign.currency
    ahead = (each for each in state.planned_ledger if each.balance < 0)
    if state.balance_now < 0:
        found.append(f"The purse is {in_currency(-state.balance_now, currency)} below zero.")
    elif paid := next(ahead, None):
        date = state.date(paid.line.hours).text
        found.append(
            f"The purse goes below zero on {date}, to {in_currency(paid.balance, currency)}."
        )
    for index, history in enumerate(state.histories):
        for trip in filter(None, () if history.now.is_gone else history.trips[history.current :]):
            found += _of_trip(history.vessel.name, trip)
        found += state.manifest(index).warnings
        found += [*_of_goals(state, index), *_of_hangar(state, index)]
    return list(map(state.places.renamed, found))
