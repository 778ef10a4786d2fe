"""This module traces a campaign's planned voyages on their maps, in view or not."""

import hashlib
from contextlib import suppress

from shipyard.campaign.campaign import CampaignVoyage
from shipyard.maps.chart import Chart
from shipyard.maps.route_to_legs import retraced
from shipyard.model import REFUSALS
from shipyard.travel.voyage import Voyage


def _traced(voyage: Voyage, atlas: Chart | None) -> Voyage:
    with suppress(*REFUSALS):  # an inner map is missing
        if atlas and voyage.waypoint and not voyage.is_over:
            return retraced(voyage, atlas)
    return voyage


def _digest(voyage: Voyage) -> str:
    return hashlib.sha256(repr((voyage.leg, voyage.waypoint)).encode()).hexdigest()[:12]


def what_the_map_gave(voyage: Voyage, atlas: Chart | None) -> str:
    """Return a digest of the route that the map gives, or "" if the GM has not changed its legs."""
    traced = _traced(voyage, atlas)
    return "" if traced.leg == voyage.leg else _digest(traced)


def on_its_map(stored: CampaignVoyage, atlas: Chart | None) -> Voyage:
    """Return a voyage as its map now traces it.

    The GM's own changes to the legs stand until the map gives the voyage something new.
    """
    traced = _traced(stored.voyage, atlas)
    if stored.map_gave and stored.map_gave == _digest(traced):
        return stored.voyage.edit(hidden=traced.hidden)
    return traced
