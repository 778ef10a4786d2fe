"""This module words a port call for the Port section of a campaign's page."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.campaign import NO_MAP
from shipyard.campaign.journal_text import text_of
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.port_actions import held_of, plans_ahead
from shipyard.campaign.port_call import OpenOffer, PortCall
from shipyard.campaign.port_refuelling import cost_to_fill, has_fuel
from shipyard.campaign.port_visit import PortVisit
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE, LineSource, PaymentCategory
from shipyard.campaign.yard_quotes import ammunition_quote, repair_quote
from shipyard.number_breakdowns import Figure
from shipyard.ports.market import LocalDemand, Quote
from shipyard.ports.offers import Offer, OfferKind, rounded_off, week_ends
from shipyard.ports.port_rules import PortGrade
from shipyard.ports.where_next import NextTrip
from shipyard.ports.worlds import trait_name
from shipyard.reports.port_words import gain_text, load_text
from shipyard.ships.room_for_loads import room_in
from shipyard.ships.statistics import evaluate
from shipyard.units import ZERO, chance, counted, duration, first_few, in_currency, money, number

LARGE_NUMBERS = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))
SHORT_NUMBERS = ((10**9, "B"), (10**6, "M"), (10**3, "K"))
DEMANDS = {LocalDemand.MADE: "Made here", LocalDemand.WANTED: "Wanted", LocalDemand.USUAL: ""}
SET_PLACE = "use “Set the fuel, place, date or balance” under “Add an event”."
MOST_DELIVERIES = 3
MOST_REPAIRS = 3
MOST_STOPS = 2  # that are named
SAFE = 0.95  # a chance of arriving that needs no warning


class WorkingLine(NamedTuple):
    """A WorkingLine is one line of the sum behind a trip's profit or a fare."""

    text: str
    amount: str = ""
    is_total: bool = False
    is_warning: bool = False


class YardLine(NamedTuple):
    """A YardLine is one service of a port's yard, with its price and whether it can be had."""

    text: str
    is_on_offer: bool = False
    working: str = ""


def _people(population: int) -> str:
    for size, name in LARGE_NUMBERS:
        if population >= size:
            return f"{number(Fraction(population, size), 1)} {name} people"
    return counted(population, "person", "people") if population else "nobody lives here"


def port_facts(state: CampaignState, call: PortCall) -> str:
    """Give a port's grade, people, traits and fuel in one line."""
    world = call.world
    grade = "No port" if world.grade == PortGrade.X else f"Port {world.grade.upper()}"
    traits = ", ".join(trait_name(key, call.rules).lower() for key in world.traits)
    fuel = "no fuel"
    if has_fuel(state, call):
        fuel = "fuel by skimming" if world.place.skim else "has fuel"
    return " · ".join(filter(None, [grade, _people(world.population), traits, fuel]))


def why_trading_is_off(state: CampaignState, visit: PortVisit, is_ahead: bool) -> str:
    name = state.campaign.vessel[visit.vessel].name
    day = state.date(visit.hours).text
    if is_ahead:
        return f"{name} is due here on {day}. This is the port on that day, and trading is off."
    return f"{name} is not here, so trading is off. This is the port today, {day}."


def why_no_port(state: CampaignState, index: int) -> str:
    """Say why a vessel that is in service has no port to show, and what would give it one."""
    history = state.histories[state.carrier_of(index)]
    name = state.campaign.vessel[index].name
    if history.is_under_way or history.now.position.point or history.now.position.bound_for:
        return f"{name} is between places, and is bound for no port. Plan a voyage, or {SET_PLACE}"
    said = f"{name} is in port, but that port has no name."
    if map_of(state, index) == NO_MAP:
        return f"{said} The campaign has no map, either. Choose a map, and then {SET_PLACE}"
    return f"{said} To name it, {SET_PLACE}"


def why_off_the_map(state: CampaignState, visit: PortVisit) -> str:
    """Say why a port has no work and no trips. The text is empty if it is on a map, or may be."""
    link = map_of(state, visit.vessel)
    if visit.chart or link.file:
        return ""
    lacks = "so there is no work and nowhere to go"
    if link == NO_MAP:
        return f"This campaign has no map, {lacks}. Choose a map for it."
    return f"{visit.place.name} is not on the map, {lacks}. Add it to the map, or {SET_PLACE}"


def stay_text(state: CampaignState, index: int) -> str:
    """Say when a vessel reached its port, what it delivered, and what docking cost."""
    travels = (line for line in reversed(state.histories[index].past) if line.is_travel)
    arrival = next(travels, None)
    here = state.position_now(index)
    if arrival is None or arrival.position.identity != here.identity:
        return ""
    since = arrival.hours - MINUTE
    said = [f"Arrived on {state.date(arrival.hours).text}."]
    delivered = [
        line
        for vessel, line in state.all_lines
        if vessel == index
        and line.origin == LineSource.DELIVERY
        and line.hours >= since
        and not line.is_planned
    ]
    said += (text_of(state, line) for line in delivered[:MOST_DELIVERIES])
    currency = state.campaign.currency
    if others := delivered[MOST_DELIVERIES:]:
        paid = sum(payment.amount for line in others for payment in line.payments)
        said.append(f"{counted(len(others), 'more job')} brought in {in_currency(paid, currency)}.")
    docking = -sum(
        row.payment.amount
        for row in state.ledger
        if row.payment.account == PaymentCategory.DOCKING
        and row.vessel == index
        and row.line.hours >= since
        and not row.line.is_planned
    )
    if docking:
        said.append(f"Docking cost {in_currency(docking, currency)}.")
    return " ".join(said)


def offer_load(offer: Offer) -> str:
    """Name an offer's load with its size, such as "Mail, 40 t"."""
    return ", ".join(filter(None, [offer.name or "Cargo", load_text(offer.tons, offer.passengers)]))


def offer_marks(offered: OpenOffer, for_players: bool) -> list[str]:
    """List what is special about an offer. The players learn only that it is urgent."""
    offer = offered.offer
    marks = []
    if offer.kind == OfferKind.URGENT:
        marks.append("Urgent")
    if for_players:
        return marks
    if offer.kind == OfferKind.SHADY:
        marks.append("Shady")
    if offer.hidden:
        marks.append("Hidden")
    elif offered.is_typed:
        marks.append("Yours")
    return marks


def offer_story(offer: Offer) -> str:
    client = f"For {offer.client}." if offer.client else ""
    split = "" if offer.can_be_split else "It is all or nothing."
    return " ".join(filter(None, [client, offer.color, split]))


def reach_warning(call: PortCall, offer: Offer) -> str:
    """Say why the vessel could not deliver an offer. The text is empty if it could."""
    whys = (why for name, why in call.out_of_reach if name == offer.to)
    return next((f"{offer.to} is out of reach. {why}" for why in whys), "")


def room_text(call: PortCall) -> str:
    trader = call.trader
    tons = counted(max(ZERO, trader.tons_free), "ton")
    return f"Room for {tons} and {counted(max(0, trader.berths_free), 'passenger')}"


def week_and_room_text(state: CampaignState, call: PortCall) -> str:
    """Say when a port's offers and prices change, and how much the vessel can take."""
    return f"Offers change on {state.date(week_ends(call.visit.hours)).short} · {room_text(call)}"


def good_remark(call: PortCall, quote: Quote, selling: Fraction, currency: str) -> str:
    """Say how a good's price stands, and what selling so many tons of it would make."""
    said = f"The usual price is {in_currency(quote.usual, currency)} a ton."
    held = held_of(call, quote)
    if held:
        said += f" You paid {in_currency(round(held.paid), currency)}."
    if not (held and selling):
        return f"{said} A large lot moves the price."
    gain = round(selling * (quote.selling_price(selling) - held.paid))
    fetches = in_currency(round(selling * quote.selling_price(selling)), currency)
    return f"{said} Selling {number(selling, 1)} t fetches {fetches}, {gain_text(gain, currency)}."


def buying_warning(call: PortCall, quote: Quote, tons: Fraction) -> str:
    """Say why a lot is more than the party can take, or why it can take none of what is sold."""
    trader = call.trader
    if not quote.tons:
        return ""
    if tons > max(ZERO, trader.tons_free):
        return f"Buying that would overload the ship. {room_text(call)}."
    if tons * quote.buying_price(tons) > trader.purse:
        return "Buying that would put the party in debt."
    if not tons:
        return "The holds are full." if trader.tons_free <= 0 else "The purse cannot buy any."
    return ""


def haggling_text(call: PortCall) -> str:
    haggle = call.haggle
    if haggle is None:
        return ""
    change = call.rules.haggling.after(haggle.outcome)
    way = "better" if change >= 0 else "worse"
    percent = number(abs(change) * 100, 1)
    return f"Rolled {haggle.roll} against {haggle.skill}: prices {percent}% {way}"


def carrier_text(call: PortCall | None, currency: str) -> str:
    """Say which ship the fares are set by."""
    rule = "Each fare is what that ship must earn to cover the trip and its loan, times luck."
    if call is None or call.carrier is None:
        return f"The fares are set by the party's first ship, or a freighter like it. {rule}"
    carrier = call.carrier
    room = load_text(*room_in(carrier)) or "nothing"
    price = money(evaluate(carrier).cost.value, currency)
    name = carrier.name or "The first ship"
    return f"{name}: TL{carrier.tl}, {price}, with room for {room}. {rule}"


def short_profit(amount: int, currency: str) -> str:
    """Write a day's profit in a few characters for the map, such as "+$1.9K"."""
    rounded = rounded_off(amount, 2)
    for size, letter in SHORT_NUMBERS:
        if abs(rounded) >= size:
            return in_currency(rounded / size, currency, sign=True) + letter
    return in_currency(rounded, currency, sign=True)


def trip_way(trip: NextTrip) -> str:
    """Name a trip's goal, with the stops on the way."""
    points = trip.trip.plan.voyage.waypoint
    places = [each.place for each in points if each.place and not each.within]
    stops = list(dict.fromkeys(name for name in places[1:] if name != trip.name))
    if len(stops) > MOST_STOPS:
        return f"{trip.name}, with {len(stops)} stops"
    return f"{trip.name}, by {' and '.join(stops)}" if stops else trip.name


def trip_fuel(trip: NextTrip) -> str:
    return " + ".join(term.label for term in trip.trip.fuel) or "none"


def figure_lines(title: str, figure: Figure, currency: str) -> Iterator[WorkingLine]:
    yield WorkingLine(title, in_currency(round(figure.value), currency), is_total=True)
    for term in figure.steps:
        yield WorkingLine(term.label, in_currency(round(term.amount), currency))


def trip_working(trip: NextTrip, currency: str) -> Iterator[WorkingLine]:
    """Yield a trip's profit and its risks, and then the income and the costs behind it."""
    profit = in_currency(round(trip.profit), currency, sign=True)
    days = duration(trip.days_with_port * 24)
    yield WorkingLine(f"Profit over {days}", profit, is_total=True)
    if trip.left_late:
        yield WorkingLine(f"It makes these late: {first_few(trip.left_late, 4)}", is_warning=True)
    if trip.arrives < 1 - 1e-9:
        yield WorkingLine("Chance of arriving", chance(trip.arrives), False, trip.arrives < SAFE)
    if trip.trip.saves_fuel:
        yield WorkingLine(f"{trip.name} has no fuel, so the ship keeps some for going on")
    yield from figure_lines("Income", trip.income, currency)
    yield from figure_lines("Costs", trip.costs, currency)


def replacing_question(state: CampaignState, index: int, trip: NextTrip) -> str:
    """Ask whether a trip should replace a vessel's plans. The text is empty if it has none."""
    history = state.histories[index]
    name = history.vessel.name
    plans = plans_ahead(state, index)
    jobs = "Jobs that it has taken stay aboard."
    if history.trip and history.is_under_way:
        later = f", and {counted(plans, 'later voyage')}," if plans else ""
        return (
            f"{name} is flying {state.places.renamed(history.trip.name)}. End that voyage here, "
            f"and replace the rest of it{later} with the trip to {trip.name}? {jobs}"
        )
    if not plans:
        return ""
    return (
        f"{name} has {counted(plans, 'voyage')} planned. Replace that with the trip "
        f"to {trip.name}? {jobs}"
    )


def trip_title(call: PortCall, trip: NextTrip) -> str:
    return f"To {trip.name}, arriving {call.date.plus(trip.trip.hours).short}"


def fare_working(call: PortCall, goal: str, currency: str) -> Iterator[WorkingLine]:
    """Yield how the fare to a port is made up, or that to the nearest if that has none."""
    fare = call.fares.get(goal) or next(iter(call.fares.values()), None)
    if fare is None:
        return
    title = f"Its costs from {call.visit.place.name} to {fare.trip.goal.name}"
    yield from figure_lines(title, fare.costs, currency)
    full = chance(float(call.rules.usual_load))
    a_ton = in_currency(round(fare.a_ton), currency)
    yield WorkingLine(f"The fare for a ton, which covers that when {full} full", a_ton, True)
    a_passenger = in_currency(round(fare.a_passenger), currency)
    yield WorkingLine("The fare for a passenger, with food", a_passenger, True)


def _steps(figure: Figure, currency: str) -> str:
    return "\n".join(f"{term.label}: {in_currency(term.amount, currency)}" for term in figure.steps)


def repair_line(state: CampaignState, index: int) -> YardLine:
    quote = repair_quote(state, index)
    currency = state.campaign.currency
    cannot = " ".join(quote.cannot)
    if not quote.mends:
        return YardLine(cannot or "Nothing needs repair.")
    price = in_currency(quote.price.value, currency)
    text = f"{first_few(quote.mends, MOST_REPAIRS)}: {counted(quote.days, 'day')}, {price}."
    text = f"{text[:1].upper()}{text[1:]} {cannot}"
    return YardLine(text.strip(), True, _steps(quote.price, currency))


def ammunition_line(state: CampaignState, index: int) -> YardLine:
    """Quote for the rounds that a vessel has fired. The text is empty if there are none."""
    quote = ammunition_quote(state, index)
    currency = state.campaign.currency
    cannot = " ".join(quote.cannot)
    if not quote.rounds:
        return YardLine(cannot)
    rounds = counted(sum(quote.rounds.values()), "round")
    text = f"Ammunition: {rounds}, {in_currency(quote.price.value, currency)}. {cannot}"
    return YardLine(text.strip(), True, _steps(quote.price, currency))


def fuel_line(state: CampaignState, call: PortCall) -> YardLine:
    """Quote for filling a vessel's tanks. The text is empty if its game counts no fuel."""
    index = call.visit.vessel
    now = state.histories[index].now
    if not now.rules.counted(0):
        return YardLine("")
    cost = cost_to_fill(state, index)
    if cost is None:
        return YardLine("The tanks are full.")
    left = f"Fuel is down to {now.rules.reading(0, now.state.levels)}"
    if not has_fuel(state, call):
        return YardLine(f"{left}, and there is none here.")
    if call.visit.place.skim:
        return YardLine(f"{left}. None is sold here, so a trip begins by skimming it.")
    price = in_currency(cost, state.campaign.currency) if cost else "nothing"
    return YardLine(f"{left}. Filling up costs {price}.", True)
