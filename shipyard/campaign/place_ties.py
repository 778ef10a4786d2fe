"""This module finds what a campaign has at places, so that the GM is told when they are deleted."""

from collections.abc import Iterator, Sequence

from shipyard.base_model import folded
from shipyard.campaign.state import CampaignState
from shipyard.maps.map_model import Place
from shipyard.units import counted


def ties_to(state: CampaignState, places: Sequence[Place]) -> Iterator[str]:
    """Yield a phrase for each kind of thing that is at any of these places, or bound there."""
    keys = {folded(key) for place in places for key in (place.identity, place.name)}

    def is_there(name: str, place_id: str = "") -> bool:
        return folded(place_id or name) in keys

    jobs = voyages = 0
    for index, history in enumerate(state.histories):
        if history.now.is_gone:
            continue
        if is_there(history.now.position.identity):
            yield history.vessel.name
        for contract in state.manifest(index).open_jobs:
            job = contract.job
            is_waiting = not contract.is_aboard and is_there(job.origin, job.origin_id)
            jobs += is_waiting or is_there(job.to, job.to_id)
        for trip in filter(None, history.trips[history.current :]):
            voyages += any(is_there(each.identity) for each in trip.plan.voyage.waypoint[1:])
    prepared = 0
    for port in state.campaign.ports.prepared:
        if is_there(port.place):
            prepared += len(port.offer) + len(port.good)
        else:
            prepared += sum(is_there(offer.to, offer.to_id) for offer in port.offer)
    if jobs:
        yield counted(jobs, "open job")
    if voyages:
        yield counted(voyages, "planned voyage")
    if prepared:
        yield counted(prepared, "prepared offer or price", "prepared offers or prices")
