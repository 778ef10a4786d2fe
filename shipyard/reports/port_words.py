"""This module words a port's offers, goods and trips alike for the screen, the page and text."""

from fractions import Fraction

from shipyard.campaign.listed_port import (
    ListedGood,
    ListedOffer,
    ListedPort,
    ListedRepairs,
    ListedTrip,
)
from shipyard.ports.market import LocalDemand
from shipyard.ports.offers import OfferKind
from shipyard.ports.port_rules import PortGrade
from shipyard.ports.where_next import NextTrip
from shipyard.travel.navigation.skill_roll import SkillResult
from shipyard.units import chance, counted, first_few, in_currency, number

MOST_MENDED = 4  # that are named
MOST_LATE = 8
MOST_GOALS = 4
DAYS_WITHOUT_A_YEAR = 240  # a deadline that is further off is written in full
NO_WORK = "No work is on offer this week."
NO_MARKET = "There is no market here."
NONE_FOR_SALE = "Nothing is for sale this week."
OUR_OWN = "Fares, prices and quotes are Shipyard's own. A large lot moves a price."
NO_TRIPS = "No other port is in reach."
AFTER_HAGGLING = {
    None: "",
    SkillResult.CRITICAL_SUCCESS: "Haggling went very well",
    SkillResult.SUCCESS: "Haggling went well",
    SkillResult.FAILURE: "Haggling went badly",
    SkillResult.CRITICAL_FAILURE: "Haggling went very badly",
}


def tons_text(tons: Fraction) -> str:
    return f"{number(tons, 1)} t"


def days_text(days: float) -> str:
    return number(round(days, 1) or days, 1 if days < 10 else 0)


def load_text(tons: Fraction, passengers: int) -> str:
    """Write a load as '120 t', '3 passengers' or both, and nothing at all as ''."""
    parts = [tons_text(tons)] if tons else []
    if passengers:
        parts.append(counted(passengers, "passenger"))
    return " and ".join(parts)


def on_time_text(trip: ListedTrip | NextTrip) -> str:
    """Write a trip's chance of being on time, unless it leaves jobs for other ports overdue."""
    if trip.left_late:
        return f"{counted(len(trip.left_late), 'job')} late"
    return chance(trip.on_time)


def late_jobs_text(port: ListedPort) -> str:
    """Name the jobs aboard that the trips would make late, each with the trips that would."""
    goals: dict[str, list[str]] = {}
    for trip in port.next:
        for job in dict.fromkeys(trip.left_late):
            goals.setdefault(job, []).append(trip.to)
    jobs: dict[tuple[str, ...], list[str]] = {}
    for job, names in goals.items():
        jobs.setdefault(tuple(names), []).append(job)
    said = []
    for late, titles in jobs.items():
        others = [trip.to for trip in port.next if trip.to not in late]
        trips = f"a trip to {first_few(late, MOST_GOALS)}"
        if len(others) < len(late):
            trips = f"any trip but to {first_few(others, MOST_GOALS)}" if others else "any trip"
        said.append(f"{first_few(titles, MOST_LATE)}, by {trips}.")
    return " ".join(said)


def trip_name(trip: ListedTrip) -> str:
    return f"{trip.to} (planned)" if trip.is_planned else trip.to


def offer_text(offer: ListedOffer) -> str:
    load = load_text(offer.tons, offer.passengers)
    if load and offer.name:
        return f"{offer.name}, {load}"
    return offer.name or load or "An errand"


def offer_cells(offer: ListedOffer, port: ListedPort) -> tuple[str, ...]:
    """Write an offer's load, goal, deadline and fee."""
    by = ""
    if offer.by:
        by = offer.by.text if offer.by.day - port.date.day > DAYS_WITHOUT_A_YEAR else offer.by.short
    return offer_text(offer), offer.to, by, in_currency(offer.fee, port.currency)


def secrets_text(offer: ListedOffer) -> str:
    """Write what only the GM knows of an offer, which in the players' copy is nothing."""
    if offer.secrets is None:
        return ""
    kind, notes, is_hidden = offer.secrets
    marks = ["hidden"] if is_hidden else []
    if kind != OfferKind.ORDINARY:
        marks.append(kind)
    lead = f"GM ({', '.join(marks)})" if marks else "GM"
    if notes:
        return f"{lead}: {notes}"
    return lead if marks else ""


def story_text(offer: ListedOffer) -> str:
    """Write who an offer's client is, and its line of colour."""
    if offer.client and offer.color:
        return f"{offer.client}. {offer.color}"
    return offer.client or offer.color


def good_title(good: ListedGood) -> str:
    """Write a good's name, with how much of it is aboard and whether it is hidden."""
    marks = [f"{tons_text(good.aboard)} aboard"] if good.aboard else []
    if good.is_hidden:
        marks.append("hidden")
    return f"{good.name} ({', '.join(marks)})" if marks else good.name


def good_cells(good: ListedGood, currency: str) -> tuple[str, ...]:
    """Write a good's title, the tons for sale, and its prices to buy and to sell.

    The selling price of goods aboard is that for a ton when all are sold.
    """
    sell = in_currency(good.sale.price if good.sale else good.sell, currency)
    if not good.tons:
        return good_title(good), "", "", sell
    return good_title(good), tons_text(good.tons), in_currency(good.buy, currency), sell


def gain_text(gain: int, currency: str) -> str:
    return f"a {'gain' if gain >= 0 else 'loss'} of {in_currency(abs(gain), currency)}"


def good_remark(good: ListedGood, currency: str) -> str:
    if good.sale and good.paid is not None:
        paid, fetches = (in_currency(each, currency) for each in (good.paid, good.sale.fetches))
        return f"bought at {paid}; all sells for {fetches}, {gain_text(good.sale.gain, currency)}"
    return {LocalDemand.MADE: "made here", LocalDemand.WANTED: "wanted"}.get(good.demand, "")


def goods_in_order(port: ListedPort) -> list[ListedGood]:
    """Return the goods that are aboard, then those for sale, those wanted and the rest."""

    def order(good: ListedGood) -> tuple[bool, bool, bool, str]:
        return not good.aboard, not good.tons, good.demand != LocalDemand.WANTED, good.name

    return sorted(port.goods, key=order)


def world_text(port: ListedPort) -> str:
    """Write a port's grade and its world's traits, as in 'Port A · industrial, rich'."""
    grade = "No port" if port.grade == PortGrade.X else f"Port {port.grade.upper()}"
    return " · ".join(filter(None, [grade, ", ".join(port.traits)]))


def room_text(port: ListedPort) -> str:
    if not port.is_here:
        return f"{port.vessel} is not there"
    tons = tons_text(max(Fraction(0), port.tons_free))
    return f"{port.vessel} has {tons} and {counted(max(0, port.berths_free), 'berth')} free"


def standing_text(port: ListedPort) -> str:
    """Write the line under a port's name: its grade and traits, the date and the vessel's room."""
    parts = [world_text(port), port.date.text, room_text(port), AFTER_HAGGLING[port.haggling]]
    return " · ".join(filter(None, parts))


def repairs_text(repairs: ListedRepairs, currency: str) -> str:
    quote = []
    if repairs.mends:
        work = first_few(repairs.mends, MOST_MENDED)
        price = in_currency(repairs.price, currency)
        quote.append(f"{price} and {counted(repairs.days, 'day')} to mend: {work}.")
    if repairs.to_pay != repairs.price:
        quote.append(f"After insurance, the party pays {in_currency(repairs.to_pay, currency)}.")
    return " ".join([*quote, *repairs.cannot])
