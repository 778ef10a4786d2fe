"""This module words a port's offers, goods and trips alike for the screen, the page and text."""

from fractions import Fraction

from shipyard.campaign.listed_port import ListedGood, ListedOffer, ListedPort, ListedRepairs
from shipyard.ports.market import LocalDemand
from shipyard.ports.port_rules import PortGrade
from shipyard.travel.navigation.skill_roll import SkillResult
from shipyard.units import counted, first_few, in_currency, number

MOST_MENDED = 4  # that are named
NO_WORK = "No work is on offer this week."
NO_MARKET = "There is no market here."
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
    return number(days, 1 if days < 100 else 0)


def load_text(tons: Fraction, passengers: int) -> str:
    """Write a load as '120 t', '3 passengers' or both, and nothing at all as ''."""
    parts = [tons_text(tons)] if tons else []
    if passengers:
        parts.append(counted(passengers, "passenger"))
    return " and ".join(parts)


def offer_text(offer: ListedOffer) -> str:
    load = load_text(offer.tons, offer.passengers)
    if load and offer.name:
        return f"{offer.name}, {load}"
    return offer.name or load or "An errand"


def story_text(offer: ListedOffer) -> str:
    """Write who an offer's client is, and its line of colour."""
    if offer.client and offer.color:
        return f"{offer.client}. {offer.color}"
    return offer.client or offer.color


def good_remark(good: ListedGood, currency: str) -> str:
    if good.paid is not None:
        return f"{tons_text(good.aboard)} aboard at {in_currency(good.paid, currency)}"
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
    tons = tons_text(max(Fraction(0), port.tons_free))
    return f"{port.vessel} has {tons} and {counted(max(0, port.berths_free), 'berth')} free"


def repairs_text(repairs: ListedRepairs, currency: str) -> str:
    quote = []
    if repairs.mends:
        work = first_few(repairs.mends, MOST_MENDED)
        price = in_currency(repairs.price, currency)
        quote.append(f"{price} and {counted(repairs.days, 'day')} to mend: {work}.")
    return " ".join([*quote, *repairs.cannot])
