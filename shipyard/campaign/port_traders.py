"""This module describes a campaign's ships to a port: the party's, and the usual carrier."""

from fractions import Fraction

from shipyard.base_model import FrozenMap, folded
from shipyard.campaign.campaign_setting import first_ship, first_ship_index, setting_of
from shipyard.campaign.docking_charges import fee_for_vessel
from shipyard.campaign.next_voyage import next_voyage
from shipyard.campaign.port_visit import PortVisit
from shipyard.campaign.roster import crew_skills
from shipyard.campaign.state import CampaignState
from shipyard.ports.port_rules import PortGrade, PortRules, port_rules
from shipyard.ports.trips import Departure
from shipyard.ports.where_next import Delivery, GoodsAboard, Trader
from shipyard.ships.design import Design
from shipyard.ships.room_for_loads import room_in
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.carryover_between_voyages import StartingState
from shipyard.travel.game_presets import game_of
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.units import ZERO


def rules_for_ports(state: CampaignState) -> PortRules:
    """Return Shipyard's port rules, as the campaign's setting and then the campaign change them."""
    setting = setting_of(state)
    return port_rules(setting.ports if setting else FrozenMap(), state.campaign.ports.rules)


def _at_the_port(visit: PortVisit) -> Waypoint:
    return Waypoint(id=1, place=visit.place.name, x=visit.place.x, y=visit.place.y)


def carriers_departure(
    state: CampaignState, visit: PortVisit, carrier: Design, hours: float
) -> Departure:
    """Return the usual carrier at a port with full tanks, under the rules of the first voyage."""
    index = first_ship_index(state)
    index = visit.vessel if index is None else index
    trips = filter(None, state.histories[index].trips)
    first = next((trip.stored.voyage for trip in trips), None) or next_voyage(state, index)
    blank = game_of(first).new_voyage()
    blank = blank.edit(
        conventions=first.conventions,
        era=first.era,
        longest_jump=first.longest_jump,
        starting_state=StartingState(carrier.name, state.date(hours)),
    )
    if carrier == first_ship(state):  # so the figures that were typed for it hold
        blank = blank.edit(fuel=first.fuel.edit(start=100))
    return Departure(carrier, blank, _at_the_port(visit))


def without_route(voyage: Voyage) -> Voyage:
    return voyage.edit(waypoint=(), leg=(), hidden=None)


def vessels_departure(state: CampaignState, visit: PortVisit) -> Departure:
    """Return a vessel as it would leave a port: as it is now, or with full tanks if not there."""
    history = state.histories[visit.vessel]
    vessel = history.vessel
    now = history.now
    starting_state = StartingState(
        vessel.name,
        state.date(visit.hours),
        now.stores if visit.is_here else None,
        navigator=vessel.navigator,
        currency=state.campaign.currency,
        crew=crew_skills(vessel),
    )
    blank = without_route(next_voyage(state, visit.vessel)).edit(starting_state=starting_state)
    start = _at_the_port(visit)
    here = visit.link and state.places.on_the_map(state.position_now(visit.vessel), visit.link)
    if visit.is_here and here and here.point:
        x, y = here.point
        within = here.within[len(visit.within) :]
        start = Waypoint(id=1, place=here.place, x=x, y=y, land=here.has_landed, within=within)
    return Departure(now.ship, blank, start)


def goods_aboard(state: CampaignState, index: int) -> list[GoodsAboard]:
    """Return the goods that a vessel holds, with all the lots of one name taken together."""
    found: dict[str, GoodsAboard] = {}
    for holding in state.manifest(index).holdings:
        if not holding.aboard:
            continue
        lot = holding.lot
        name, tons, paid = found.get(folded(lot.name), GoodsAboard(lot.name, ZERO, ZERO))
        total = tons + holding.aboard
        mean = (tons * paid + holding.aboard * lot.price) / total
        found[folded(name)] = GoodsAboard(name, total, mean)
    return list(found.values())


def _daily_costs(state: CampaignState, index: int) -> Fraction:
    """Return what a vessel and the craft in its hangars cost to run for a day."""
    aboard = (n for n in range(len(state.histories)) if index in (n, state.carrier_of(n)))
    monthly = sum((sum(state.next_costs(number).values(), ZERO) for number in aboard), ZERO)
    return monthly * 24 / Fraction(state.paydays.period_at(state.today))


def trader_at(state: CampaignState, visit: PortVisit, carrier: Design | None) -> Trader:
    """Return a vessel's room, costs and loads at a port. With no design, it has the carrier's room.

    When the GM looks ahead to a port, the jobs that end there count as delivered.
    """
    index = visit.vessel
    ship = state.histories[index].now.ship
    sized_by = ship or carrier
    tons, berths = room_in(sized_by) if sized_by else (ZERO, 0)
    goods = goods_aboard(state, index)
    tons -= sum(each.tons for each in goods)
    jobs = []
    for contract in state.manifest(index).open_jobs:
        job = contract.job
        goal = job.to_id or job.to
        if not contract.is_aboard or (goal == visit.place.identity and not visit.is_here):
            continue
        tons -= contract.tons
        berths -= job.passengers
        hours_left = None if contract.due is None else contract.due - visit.hours
        jobs.append(Delivery(job.title, goal, contract.pays, job.passengers, hours_left))
    stats = as_it_stands(ship) if ship else None
    purse = max(ZERO, state.balance_now)
    vessel = state.campaign.vessel[index]
    docking = {grade: fee_for_vessel(vessel, ship, grade) for grade in PortGrade}
    return Trader(stats, tons, berths, _daily_costs(state, index), docking, purse, jobs, goods)
