"""This module finds the places of a campaign's maps, under the names that they have now."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

from shipyard.base_model import folded
from shipyard.campaign.base_entry import PlaceName
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import Entry, Job, SetPlace, TakeJob
from shipyard.campaign.positions import Position
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart, Place, Point
from shipyard.stored_document import Link


class PlaceIndex:
    """This index looks up a campaign's places, to find a typed name's id or a place's new name."""

    def __init__(
        self,
        campaign: Campaign,
        histories: Sequence[VesselHistory],
        chart: Callable[[Link], Chart | None],
    ) -> None:
        self.campaign = campaign
        self.histories = histories
        self._chart = chart
        of_voyages = [stored.voyage.map for stored in campaign.voyage]
        self.links = list(dict.fromkeys([campaign.map, *of_voyages]))
        self.atlases = list(filter(None, map(chart, self.links)))

    @cached_property
    def all(self) -> list[Place]:
        places: list[Place] = []
        for atlas in self.atlases:
            for _, chart in atlas.maps():
                places += chart.place
        return places

    @cached_property
    def _by_name(self) -> dict[str, Place]:
        return {folded(place.name): place for place in reversed(self.all)}

    @cached_property
    def _by_identity(self) -> dict[str, Place]:
        return {place.identity: place for place in reversed(self.all)}

    def place_at(self, position: Position) -> Place | None:
        """Return the place on the campaign's maps that a position is at, if there is one."""
        if not position.place:
            return None
        name = self.name_of(position.place, position.place_id)
        return self._by_identity.get(position.identity) or self._by_name.get(folded(name))

    @cached_property
    def _names(self) -> dict[str, str]:
        """This maps each place's id to its present name.

        Planned voyages' waypoints are read too, as they know of a place renamed in a text editor.
        """
        trips = (each.trip for each in self.histories if each.trip)
        points = (point for trip in trips for point in trip.plan.voyage.waypoint if point.place_id)
        names = {point.place_id: point.place for point in points}
        return names | {place.identity: place.name for place in reversed(self.all)}

    def identified(self, typed: str) -> PlaceName:
        """Return a typed place name as the map spells it, with the place's id if that differs."""
        place = self._by_name.get(folded(typed))
        if place is None:
            return typed, ""
        if place.id:
            return place.name, place.id
        for identity, name in self._names.items():
            if name == place.name and identity != name:
                return place.name, identity
        return place.name, ""

    def has(self, name: str, place_id: str = "") -> bool:
        return (place_id or name) in self._names or folded(name) in self._by_name

    def is_off_the_map(self, name: str, place_id: str = "") -> bool:
        """Say whether the campaign has maps, none is missing, and none has this place."""
        is_missing = any(link.file for link in self.links)
        if not self.atlases or is_missing or any(atlas.missing_maps for atlas in self.atlases):
            return False
        return self.place_at(Position(name, place_id=place_id)) is None

    def nearest(self, typed: str) -> str:
        """Return the place name that the text most likely misspells, or "" if none is close."""
        close = get_close_matches(folded(typed), self._by_name, n=1, cutoff=0.7)
        return self._by_name[close[0]].name if close else ""

    def name_of(self, name: str, place_id: str = "") -> str:
        """Return the present name of a place, given the name and id under which it was saved."""
        return self._names.get(place_id or name) or self._old_names.get(name, name)

    def with_present_names(self, entry: Entry) -> Entry:
        return entry.with_places(self._at_present)

    def _at_present(self, name: str, place_id: str) -> PlaceName:
        now = self.name_of(name, place_id)
        if now == name:
            return name, place_id
        return now, place_id or name

    def mentions(self) -> Iterator[tuple[str, str]]:
        """Yield each name that the campaign has stored for a place, with its id if it has one."""
        for voyage in self.campaign.voyage:
            yield from ((point.place, point.identity) for point in voyage.voyage.waypoint)
        for entry in self.campaign.entry:
            if type(entry) is TakeJob:
                yield entry.job.to, entry.job.to_id
            elif type(entry) is SetPlace:
                yield entry.place, entry.place_id

    @cached_property
    def former_names(self) -> dict[str, str]:
        """This maps each name that the campaign once used for a place to its present name."""
        renamed = {key: name for key, name in self._names.items() if key != name}
        if not renamed:
            return {}
        between = {name: renamed[key] for name, key in self.mentions() if key in renamed}
        return {old: new for old, new in (between | renamed).items() if old != new}

    @cached_property
    def _old_names(self) -> dict[str, str]:
        """This maps old names of places and vessels to new ones, unless they are in use again."""
        taken = {vessel.name for vessel in self.campaign.vessel}
        names = {}
        for vessel in self.campaign.vessel:
            if vessel.id and vessel.id not in taken:
                names[vessel.id] = vessel.name
        for old, new in self.former_names.items():
            if folded(old) not in self._by_name:
                names[old] = new
        return names

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = sorted({*self._old_names, *self._old_names.values()}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def renamed(self, text: str) -> str:
        """Replace the old names of places and vessels in generated text with their new ones."""
        if not self._old_names:
            return text
        return self._pattern.sub(lambda found: self._old_names.get(found[0], found[0]), text)

    def on_the_map(self, position: Position, link: Link) -> Position | None:
        """Return a vessel's position updated to the linked map as it is now, or None if not on it.

        The position is looked up by its named place, which may have been moved or renamed.
        """
        atlas = self._chart(link)
        if atlas is None:
            return None
        within = tuple(map(self.name_of, position.within))
        chart = dict(atlas.maps()).get(within)
        if chart is None:
            return None
        known = [place for place in chart.place if place.identity == position.identity]
        if position.place and not known:
            name = folded(self.name_of(position.place, position.place_id))
            known = [place for place in chart.place if folded(place.name) == name]
        if known:
            place = known[0]
            return position._replace(
                place=place.name, place_id=place.id, point=place.point, chart=link, within=within
            )
        return position if position.chart == link and position.point else None

    def point_on(self, position: Position, link: Link) -> Point | None:
        """Return the point on the linked map at which to show a position, if it has one.

        A vessel on an inner map is shown at the place that holds that map.
        """
        outer = Position(position.within[0]) if position.within else position
        here = self.on_the_map(outer, link)
        return here.point if here else None


def with_ends_on_map(job: Job, places: PlaceIndex) -> Job:
    """Tie a job's two ends to places on the map, refusing a name that looks like a misspelling."""
    for name in (job.origin, job.to):
        if name and not places.has(name):
            nearest = places.nearest(name)
            if nearest:
                raise RefusedError(f"there is no {name} on the map; did you mean {nearest}?")
    origin, origin_id = places.identified(job.origin)
    to, to_id = places.identified(job.to)
    return job.edit(origin=origin, origin_id=origin_id, to=to, to_id=to_id)
