"""This module makes the players' copy of a map."""

from shipyard.maps.map_model import AS_USUAL, Chart, Place
from shipyard.stored_document import FileType, Link


def players_map(atlas: Chart) -> Chart:
    """Return a map without its notes, its hidden items, or the moons and maps of hidden places."""
    return _seen(atlas, {})


def _seen(chart: Chart, done: dict[int, Chart]) -> Chart:
    """Return a map, and the maps nested in it, without notes, encounter tables or hidden items.

    Many places may share one nested map, so `done` caches each copy by its original's id.
    """
    if id(chart) in done:
        return done[id(chart)]
    secret = {place.name for place in chart.place if place.hidden}
    secret |= {place.name for place in chart.place if place.moon_of in secret}
    inner = {name: chart.inside(name) for name in chart.inner if name not in secret}
    # Or the worlds of a hidden realm would still be tinted, under its name.
    realms = {border.name for border in chart.border if border.hidden}
    done[id(chart)] = chart.edit(
        inner={
            name: Link(FileType.MAP, copy=_seen(each, done)) for name, each in inner.items() if each
        },
        place=[_known(place, realms) for place in chart.place if place.name not in secret],
        zone=[zone.edit(encounters=AS_USUAL) for zone in chart.zone if not zone.hidden],
        encounters=AS_USUAL,
        secret_names=(),
        border=[border for border in chart.border if not border.hidden],
        link=[link for link in chart.link if not secret & {link.origin, link.to}],
    )
    return done[id(chart)]


def _known(place: Place, hidden_realms: set[str]) -> Place:
    if place.allegiance and place.allegiance in hidden_realms:
        place = place.edit(allegiance="")
    if place.notes or place.id or place.encounters != AS_USUAL:
        return place.edit(notes="", id="", encounters=AS_USUAL)
    return place
