"""The places of a campaign's maps, under the names that they have now."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import Entry, SetPlace, TakeJob
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.positions import Position
from shipyard.maps.chart import Chart, Place, Point
from shipyard.model import folded
from shipyard.stored import Link


class Places:
    """Turns a typed name into a place's identity, and an old name into the present one."""

    def __init__(
        self,
        campaign: Campaign,
        histories: Sequence[VesselHistory],
        chart: Callable[[Link], Chart | None],
    ) -> None:
        self.campaign, self.histories, self._chart = campaign, histories, chart
        self.links = list(dict.fromkeys([campaign.map, *(v.voyage.map for v in campaign.voyage)]))
        self.atlases = list(filter(None, map(chart, self.links)))

    @cached_property
    def all(self) -> list[Place]:
        return [p for atlas in self.atlases for _, chart in atlas.maps() for p in chart.place]

    @cached_property
    def _by_name(self) -> dict[str, Place]:
        return {folded(place.name): place for place in reversed(self.all)}

    @cached_property
    def _names(self) -> dict[str, str]:
        """Gives the name of each identity. A plan knows of a place renamed in a text editor."""
        trips = (each.trip for each in self.histories if each.trip)
        points = (point for trip in trips for point in trip.plan.voyage.waypoint if point.place_id)
        names = {point.place_id: point.place for point in points}
        return names | {place.identity: place.name for place in reversed(self.all)}

    def identified(self, typed: str) -> tuple[str, str]:
        """Gives the name as the map spells it, and the place's identity where that is another."""
        if (place := self._by_name.get(folded(typed))) is None:
            return typed, ""
        others = (key for key, name in self._names.items() if name == place.name and key != name)
        return place.name, place.id or next(others, "")

    def has(self, name: str, place_id: str = "") -> bool:
        return (place_id or name) in self._names or folded(name) in self._by_name

    def nearest(self, typed: str) -> str:
        """Gives the name that this is most likely a misspelling of, if any."""
        close = get_close_matches(folded(typed), self._by_name, n=1, cutoff=0.7)
        return self._by_name[close[0]].name if close else ""

    def name_of(self, name: str, place_id: str = "") -> str:
        return self._names.get(place_id or name) or self._old_names.get(name, name)

    def with_present_names(self, entry: Entry) -> Entry:
        return entry.with_places(self._at_present)

    def _at_present(self, name: str, place_id: str) -> tuple[str, str]:
        now = self.name_of(name, place_id)
        return now, place_id if now == name else place_id or name

    def _mentions(self) -> Iterator[tuple[str, str]]:
        for voyage in self.campaign.voyage:
            yield from ((point.place, point.identity) for point in voyage.voyage.waypoint)
        for entry in self.campaign.entry:
            if type(entry) is TakeJob:
                yield entry.job.to, entry.job.to_id
            elif type(entry) is SetPlace:
                yield entry.place, entry.place_id

    @cached_property
    def former_names(self) -> dict[str, str]:
        """Gives what each place that the campaign has called otherwise is called now."""
        renamed = {key: name for key, name in self._names.items() if key != name}
        if not renamed:
            return {}
        between = {name: renamed[key] for name, key in self._mentions() if key in renamed}
        return {old: new for old, new in (between | renamed).items() if old != new}

    @cached_property
    def _old_names(self) -> dict[str, str]:
        """Leaves out a name that something else has taken since."""
        old = {k: new for k, new in self.former_names.items() if folded(k) not in self._by_name}
        vessels = self.campaign.vessel
        taken = {vessel.name for vessel in vessels}
        return {v.id: v.name for v in vessels if v.id and v.id not in taken} | old

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = sorted({*self._old_names, *self._old_names.values()}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def renamed(self, text: str) -> str:
        """Gives Shipyard's own words with each place and vessel under its present name."""
        if not self._old_names:
            return text
        return self._pattern.sub(lambda found: self._old_names.get(found[0], found[0]), text)

    def on_the_map(self, position: Position, link: Link) -> Position | None:
        """Finds it by its place, which may have been moved or renamed."""
        atlas, within = self._chart(link), tuple(map(self.name_of, position.within))
        if atlas is None or (chart := dict(atlas.maps()).get(within)) is None:
            return None
        name = folded(self.name_of(position.place, position.place_id))
        known = [p for p in chart.place if p.identity == position.identity]
        known += [p for p in chart.place if position.place and folded(p.name) == name]
        if known:
            place = known[0]
            moved = position._replace(point=place.point, chart=link, within=within)
            return moved._replace(place=place.name, place_id=place.id)
        return position if position.chart == link and position.point else None

    def point_on(self, position: Position, link: Link) -> Point | None:
        """On the outermost map, a vessel on an inner one is at the place that holds that."""
        outer = Position(position.within[0]) if position.within else position
        here = self.on_the_map(outer, link)
        return here.point if here else None
