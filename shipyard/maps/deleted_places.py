"""This module says what a map loses with a deleted place, and keeps a hidden one's name secret."""

from shipyard.maps.map_model import MOST_PLACES, Chart, Place
from shipyard.maps.route_to_legs import secrets_of


def lost_with(chart: Chart, place: Place) -> list[Place]:
    """Return a place of an atlas's map, and those on the maps that it holds."""
    lost = [place]
    if inner := chart.inside(place.name):
        for _, each in inner.maps():
            lost += each.place
    return lost


def with_secrets_kept(chart: Chart, atlas: Chart, lost: list[Place]) -> Chart:
    """Have a map remember the names of the `lost` places that were hidden in `atlas`."""
    hidden, _ = secrets_of(atlas)
    names = (name for place in lost if place.name in hidden for name in (place.name, place.id))
    kept = list(dict.fromkeys(filter(None, [*chart.secret_names, *names])))
    return chart.edit(secret_names=kept[-MOST_PLACES:])
