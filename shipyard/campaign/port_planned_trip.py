"""This module brings a vessel's own plans into a port call, so that a trip has one set of figures.

The row of Where next for the port that a vessel is bound for is the rest of its own voyage.
"""

from collections.abc import Callable, Sequence

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.port_actions import with_offer_taken
from shipyard.campaign.port_call import PortCall, calling_at
from shipyard.campaign.port_traders import vessels_departure
from shipyard.campaign.port_visit import PortVisit, port_ahead
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE
from shipyard.maps.route_to_legs import waypoints_begun
from shipyard.pausable_work import Work
from shipyard.ports.trips import Trip, fuel_costs
from shipyard.ports.where_next import NextTrip
from shipyard.ports.worlds import port_world
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Within

PlanAsSeen = Callable[[Plan], Plan | None]  # gives the players' copy, if they may have one


class OwnTrip(Trip):
    """An OwnTrip is what is left of the voyage that a vessel has planned or is flying."""

    __slots__ = ()


def is_planned(row: NextTrip) -> bool:
    return isinstance(row.trip, OwnTrip)


def _rest_of_voyage(state: CampaignState, visit: PortVisit) -> Plan | None:
    """Return the plan of the legs ahead of a vessel, if it is to set out on them from here now."""
    history = state.histories[visit.vessel]
    trip = history.trip
    if not (visit.is_here and trip) or trip.start.stranded or trip.plan.last or trip.plan.untimed:
        return None
    voyage = trip.plan.voyage
    if voyage.map != visit.link:
        return None
    if not history.is_under_way:
        return trip.plan if trip.start.hours <= visit.hours + MINUTE else None
    rest = voyage.edit(
        leg=voyage.leg[voyage.played :],
        waypoint=voyage.waypoint[max(0, waypoints_begun(voyage) - 1) :],
        log=(),
        rolls=(),
        began=None,
        starting_state=vessels_departure(state, visit).blank.starting_state,
    )
    return Plan(rest, history.now.ship)


def _on_the_ports_map(plan: Plan, within: Within) -> Plan | None:
    """Return a plan with its route as seen from an inner map, or None if it leaves that map."""
    points = plan.voyage.waypoint
    if not within:
        return plan
    if any(each.within[: len(within)] != within for each in points):
        return None
    route = [each.edit(within=each.within[len(within) :]) for each in points]
    return Plan(plan.voyage.edit(waypoint=route), plan.ship)


def _own_trip(state: CampaignState, visit: PortVisit, seen: PlanAsSeen | None) -> OwnTrip | None:
    plan = _rest_of_voyage(state, visit)
    if plan and seen:
        plan = seen(plan)
    plan = plan and _on_the_ports_map(plan, visit.within)
    ahead = plan and port_ahead(state, visit.vessel)
    if not (plan and ahead) or ahead.within != visit.within:
        return None
    goal = ahead.place
    trip = OwnTrip(goal, plan, tuple(fuel_costs(plan, visit.place)))
    return trip if goal.identity in trip.stops.keys() - {visit.place.identity} else None


def calling_with_plan(
    state: CampaignState, visit: PortVisit, seen: PlanAsSeen | None = None, also: Sequence[str] = ()
) -> Work[PortCall]:
    """Work out a port call in which the vessel's own voyage stands for the trip to its goal.

    With `seen`, the call is the players'.
    """
    for_players = seen is not None
    call = yield from calling_at(state, visit, for_players, also)
    trip = _own_trip(state, visit, seen)
    if trip is None:
        return call
    yield
    world = port_world(trip.goal, state.campaign.seed or 0, call.rules)
    own = yield from call.where_next.weighing(world, trip)
    rows = [own, *(each for each in call.next if each.name != own.name)]
    rows.sort(key=lambda each: each.profit_a_day, reverse=True)
    lacking = [each for each in call.out_of_reach if each.name != own.name]
    return call._replace(next=rows, out_of_reach=lacking)


def on_arrival(state: CampaignState, visit: PortVisit) -> PortVisit | None:
    """Return a visit on the day that the vessel's plans first reach its port, if they do."""
    place = visit.place
    for line in state.histories[state.carrier_of(visit.vessel)].lines:
        if line.is_planned and line.is_travel and line.position.is_at(place.name, place.id):
            return visit._replace(hours=line.hours)
    return None


def with_load_taken(state: CampaignState, call: PortCall, trip: NextTrip) -> Campaign:
    by_id = {each.offer.id: each for each in call.offers}
    for part in trip.load:
        state = state.after(with_offer_taken(state, call, by_id[part.id], part.size))
    return state.campaign
