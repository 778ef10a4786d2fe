"""What a campaign's GM should be warned of."""

from collections.abc import Iterator
from pathlib import PurePath

from shipyard.campaign.history import VesselHistory
from shipyard.campaign.positions import start_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.voyages import Progress, VesselVoyage
from shipyard.ships.statistics import evaluate
from shipyard.stored import Link
from shipyard.units import counted, in_currency, listed


def file_of(link: Link) -> str:
    return PurePath(link.file).name


def missing_from(history: VesselHistory) -> Iterator[str]:
    """While anything is, the vessel's figures cannot be trusted."""
    name = history.vessel.name
    for link in dict.fromkeys(each for each in history.designs if each.file):
        yield f"{name}'s design {file_of(link)} cannot be opened."
    for link, trip in zip(history.vessel.voyages, history.trips, strict=True):
        if trip is None:
            yield (
                f"{name}'s voyage {file_of(link)} cannot be opened, so its time and money are "
                "left out."
            )


def _of_sortie(name: str, trip: VesselVoyage) -> Iterator[str]:
    voyage, here = trip.stored, trip.start.position
    if trip.progress == Progress.WAITING:
        yield f"{voyage.name} waits, because {trip.start.stranded}."
        return
    if trip.end.stranded:
        yield f"{trip.end.stranded}."
    if leg := trip.must_be_replayed_from:
        yield (
            f"What came before {voyage.name} has changed, and its log no longer fits from leg "
            f"{leg}. Undo that change, or play on from there."
        )
    elif voyage.log and trip.start.is_planned:
        yield f"{voyage.name} has been played, but the voyage before it is not finished."
    start = start_of(voyage) if voyage.waypoint and not voyage.log else None
    if start and start.place and here.place and not here.is_at(start.place):
        yield f"{voyage.name} starts at {start.place}, but {name} will be at {here.place}."
    if untimed := trip.plan.untimed:
        yield f"No time is known for {listed(untimed)} of {voyage.name}, so none passes."


def _of_hangar(state: CampaignState, history: VesselHistory) -> Iterator[str]:
    name, ship = history.vessel.name, history.now.ship
    aboard = [
        each.now.ship
        for each in state.histories
        if each.now.position.aboard and each.now.ship and not each.has_retired
        if state.campaign.index_of(each.now.position.aboard) == state.histories.index(history)
    ]
    if ship and aboard:
        tons, room = sum(evaluate(each).lwt.value for each in aboard), evaluate(ship).hangar_tons
        if tons > room:
            craft, takes = counted(tons, "ton"), counted(room, "ton")
            yield f"{name} carries {craft} of craft, and its hangars take {takes}."


def problems_of(state: CampaignState) -> list[str]:
    found = [text for history in state.histories for text in missing_from(history)]
    if (link := state.campaign.map).file:
        found.append(f"The map {file_of(link)} cannot be opened.")
    currency = state.campaign.currency
    ahead = (line for line in state.ledger if line.happening.is_planned and line.balance < 0)
    if state.balance_now < 0:
        found.append(f"The purse is {in_currency(-state.balance_now, currency)} below zero.")
    elif line := next(ahead, None):
        date = state.date(line.happening.hours).text
        found.append(
            f"The purse goes below zero on {date}, to {in_currency(line.balance, currency)}."
        )
    for history, manifest in zip(state.histories, state.manifests, strict=True):
        for trip in filter(None, history.trips):
            found += _of_sortie(history.vessel.name, trip)
        found += [*manifest.warnings, *_of_hangar(state, history)]
    return found
