"""This module works out the routes of a campaign's planned voyages from their maps.

It does so whether or not a voyage is on screen.
"""

import hashlib
from contextlib import suppress

from shipyard.base_model import REFUSALS
from shipyard.campaign.campaign import CampaignVoyage
from shipyard.maps.map_model import Chart
from shipyard.maps.route_to_legs import retraced
from shipyard.travel.voyage import Voyage


def _traced(voyage: Voyage, atlas: Chart | None) -> Voyage:
    with suppress(*REFUSALS):  # an inner map is missing
        if atlas and voyage.waypoint and not voyage.is_over:
            return retraced(voyage, atlas)
    return voyage


def _digest(voyage: Voyage) -> str:
    return hashlib.sha256(repr((voyage.leg, voyage.waypoint)).encode()).hexdigest()[:12]


def map_route_digest(voyage: Voyage, atlas: Chart | None) -> str:
    """Return a hash of a voyage's route on its map, kept to notice when that route changes.

    Return "" if the GM has not edited the voyage's legs, as there are then no edits to protect.
    """
    traced = _traced(voyage, atlas)
    return "" if traced.leg == voyage.leg else _digest(traced)


def on_its_map(stored: CampaignVoyage, atlas: Chart | None) -> Voyage:
    """Return a voyage with its legs worked out afresh from its map.

    Changes that the GM made to the legs are kept until the map gives a different route.
    """
    traced = _traced(stored.voyage, atlas)
    if stored.map_gave and stored.map_gave == _digest(traced):
        return stored.voyage.edit(hidden=traced.hidden)
    return traced
