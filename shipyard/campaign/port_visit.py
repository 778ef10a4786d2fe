"""This module finds which port a vessel is at, and what the party has already done there."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.campaign import entries as kinds
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import LogLine
from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart, Place
from shipyard.ports.market import Traded
from shipyard.ports.offers import week_of
from shipyard.stored_document import Link
from shipyard.travel.enums import SURFACE
from shipyard.travel.voyage import Within
from shipyard.units import ZERO


class PortVisit(NamedTuple):
    """A PortVisit is one vessel at one port on one date, in fact or as the GM looks ahead."""

    vessel: int
    place: Place
    hours: float
    is_here: bool  # the vessel is there now, and so can trade
    chart: Chart | None = None  # the map that the place is on, if it is on one
    link: Link | None = None  # to the outermost map
    within: Within = ()  # the places that hold the port's map

    @property
    def week(self) -> int:
        return week_of(self.hours)


def _port_at(state: CampaignState, index: int, position: Position) -> PortVisit | None:
    """Return the port that a position belongs to, or None if it lies between places.

    A town or a planet on an inner map trades as the place that holds that map, unless the party's
    ship cannot travel on the outer one.
    """
    if not position.place:
        return None
    hours = state.hours_of(index)
    carrier = state.histories[state.carrier_of(index)]
    cannot = carrier.now.rules[0].craft.cannot
    for link in (position.chart, map_of(state, index)):
        chart = state.chart(link)
        here = state.places.on_the_map(position, link)
        if chart is None or here is None:
            continue
        path = (*here.within, here.place)
        depth = 0
        while depth < len(here.within) and chart.kind in cannot:
            inner = chart.inside(path[depth])
            if inner is None or inner.kind in SURFACE:
                break
            chart = inner
            depth += 1
        for place in chart.place:
            if place.name == path[depth]:
                return PortVisit(index, place, hours, True, chart, link, path[:depth])
    name = state.places.name_of(position.place, position.place_id)
    return PortVisit(index, Place(name=name, id=position.identity, x=0, y=0), hours, True)


def present_port(state: CampaignState, index: int) -> PortVisit | None:
    """Return the port where a vessel is now, or None if it is between places or gone."""
    if state.histories[index].now.is_gone:
        return None
    return _port_at(state, index, state.position_now(index))


def port_ahead(state: CampaignState, index: int) -> PortVisit | None:
    """Return the port where a vessel's present or next voyage ends, on the day that it will."""
    trip = state.histories[state.carrier_of(index)].trip
    visit = _port_at(state, index, trip.end.position) if trip and trip.lines else None
    if not (trip and visit):
        return None
    return visit._replace(hours=trip.end.hours, is_here=False)


def port_named(state: CampaignState, index: int, name: str) -> PortVisit:
    """Return today's visit to a named place on the vessel's map, or refuse an unknown name."""
    present = present_port(state, index)
    if present and folded(name) == folded(present.place.name):
        return present
    near = present or port_ahead(state, index)
    if not (near and near.chart):
        link = map_of(state, index)
        chart = state.chart(link)
        if chart is None:
            raise RefusedError(f"There is no map on which to find {name}.")
        place = chart.place[chart.find(name)]
        return PortVisit(index, place, state.hours_of(index), False, chart, link)
    place = near.chart.place[near.chart.find(name)]
    return near._replace(place=place, hours=state.hours_of(index), is_here=False)


def _lines_here(state: CampaignState, visit: PortVisit) -> Iterator[LogLine]:
    """Yield the entries that the party's vessels have made at a port in the visit's week."""
    place = visit.place
    for index, history in enumerate(state.histories):
        if not history.vessel.is_partys:
            continue
        for line in history.past:
            if line.entry is None or week_of(line.hours) != visit.week:
                continue
            position = line.position
            if position.aboard:
                position = state.position_of(index, line.hours)
            within = tuple(map(state.places.name_of, position.within))
            if position._replace(within=within).is_at(place.name, place.id):
                yield line


def trades_made(state: CampaignState, visit: PortVisit) -> dict[str, Traded]:
    """Return what the party has bought and sold at a port in that week, by each good's name."""
    traded: dict[str, Traded] = {}
    for line in _lines_here(state, visit):
        if isinstance(line.entry, kinds.Buy):
            key = folded(line.entry.buy.name)
            bought, sold = traded.get(key, Traded())
            traded[key] = Traded(bought + line.entry.buy.tons, sold)
        elif isinstance(line.entry, kinds.Sell):
            key = folded(line.entry.sell.name)
            bought, sold = traded.get(key, Traded())
            traded[key] = Traded(bought, sold + line.entry.sell.tons)
    return traded


def haggling_done(state: CampaignState, visit: PortVisit) -> kinds.Haggle | None:
    entries = (line.entry for line in _lines_here(state, visit))
    return next((each for each in entries if isinstance(each, kinds.Haggle)), None)


def sizes_taken(state: CampaignState) -> dict[str, Fraction]:
    """Return the tons, or else the passengers, that have been taken of each offer, by its id."""
    taken: dict[str, Fraction] = {}
    for entry in state.campaign.entry:
        if isinstance(entry, kinds.TakeJob) and entry.job.offer:
            job = entry.job
            taken[job.offer] = taken.get(job.offer, ZERO) + (job.tons or job.passengers)
    return taken
