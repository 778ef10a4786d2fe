"""What a campaign's GM should be warned of."""

from collections.abc import Iterator
from pathlib import PurePath

from shipyard.campaign.careers import Career
from shipyard.campaign.positions import start_of
from shipyard.campaign.reckoning import Reckoning
from shipyard.campaign.sorties import Progress, Sortie
from shipyard.ships.statistics import evaluate
from shipyard.stored import Link
from shipyard.units import counted, in_currency, listed


def file_of(link: Link) -> str:
    return PurePath(link.file).name


def missing_from(career: Career) -> Iterator[str]:
    """While anything is, the vessel's figures cannot be trusted."""
    name = career.vessel.name
    for link in dict.fromkeys(each for each in career.designs if each.file):
        yield f"{name}'s design {file_of(link)} cannot be opened."
    for link, sortie in zip(career.vessel.voyages, career.sorties, strict=True):
        if sortie is None:
            yield (
                f"{name}'s voyage {file_of(link)} cannot be opened, so its time and money are "
                "left out."
            )


def _of_sortie(name: str, sortie: Sortie) -> Iterator[str]:
    voyage, here = sortie.stored, sortie.start.position
    if sortie.progress == Progress.WAITING:
        yield f"{voyage.name} waits, because {sortie.start.stranded}."
        return
    if sortie.end.stranded:
        yield f"{sortie.end.stranded}."
    if leg := sortie.must_be_replayed_from:
        yield (
            f"What came before {voyage.name} has changed, and its log no longer fits from leg "
            f"{leg}. Undo that change, or play on from there."
        )
    elif voyage.log and sortie.start.is_planned:
        yield f"{voyage.name} has been played, but the voyage before it is not finished."
    start = start_of(voyage) if voyage.waypoint and not voyage.log else None
    if start and start.place and here.place and not here.is_at(start.place):
        yield f"{voyage.name} starts at {start.place}, but {name} will be at {here.place}."
    if untimed := sortie.plan.untimed:
        yield f"No time is known for {listed(untimed)} of {voyage.name}, so none passes."


def _of_hangar(reckoning: Reckoning, career: Career) -> Iterator[str]:
    name, ship = career.vessel.name, career.now.ship
    aboard = [
        each.now.ship
        for each in reckoning.careers
        if each.now.position.aboard and each.now.ship and not each.has_retired
        if reckoning.campaign.index_of(each.now.position.aboard) == reckoning.careers.index(career)
    ]
    if ship and aboard:
        tons, room = sum(evaluate(each).lwt.value for each in aboard), evaluate(ship).hangar_tons
        if tons > room:
            craft, takes = counted(tons, "ton"), counted(room, "ton")
            yield f"{name} carries {craft} of craft, and its hangars take {takes}."


def problems_of(reckoning: Reckoning) -> list[str]:
    found = [text for career in reckoning.careers for text in missing_from(career)]
    if (link := reckoning.campaign.map).file:
        found.append(f"The map {file_of(link)} cannot be opened.")
    currency = reckoning.campaign.currency
    ahead = (line for line in reckoning.ledger if line.happening.is_planned and line.balance < 0)
    if reckoning.balance_now < 0:
        found.append(f"The purse is {in_currency(-reckoning.balance_now, currency)} below zero.")
    elif line := next(ahead, None):
        date = reckoning.date(line.happening.hours).text
        found.append(
            f"The purse goes below zero on {date}, to {in_currency(line.balance, currency)}."
        )
    for career, manifest in zip(reckoning.careers, reckoning.manifests, strict=True):
        for sortie in filter(None, career.sorties):
            found += _of_sortie(career.vessel.name, sortie)
        found += [*manifest.warnings, *_of_hangar(reckoning, career)]
    return found
