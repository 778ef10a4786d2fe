"""A campaign's log and ledger as plain lines, and the players' copy of them."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.reckoning import Reckoning
from shipyard.campaign.standing import Account
from shipyard.campaign.table import map_of
from shipyard.dates import Date
from shipyard.maps.players import hidden_in, masking
from shipyard.maps.tracing import secrets_of
from shipyard.stored import Link

Mask = Callable[[str], str]


class LogLine(NamedTuple):
    date: Date
    vessel: str
    text: str
    notes: str = ""  # the GM's own


class LedgerLine(NamedTuple):
    date: Date
    vessel: str
    account: Account
    text: str
    amount: Fraction
    balance: Fraction
    profit: Fraction | None
    is_planned: bool


class Chronicle(NamedTuple):
    name: str
    currency: str
    start: Date
    today: Date
    opening_balance: Fraction
    log: list[LogLine]  # of what has happened
    ledger: list[LedgerLine]  # and of what is planned
    notes: str = ""


def chronicle_of(reckoning: Reckoning) -> Chronicle:
    campaign, date = reckoning.campaign, reckoning.date
    log = [
        LogLine(date(each.hours), vessel, each.text, each.notes)
        for vessel, each in reckoning.records
        if not each.is_planned and (each.text or each.notes)
    ]
    ledger = [
        LedgerLine(date(h.hours), vessel, p.account, p.text, p.amount, left, p.profit, h.is_planned)
        for vessel, h, p, left in reckoning.ledger
    ]
    today = date(reckoning.today)
    return Chronicle(
        campaign.name,
        campaign.currency,
        campaign.start,
        today,
        campaign.balance,
        log,
        ledger,
        campaign.notes,
    )


def mask_of(reckoning: Reckoning) -> Mask:
    """For every name that any of its maps hides. Raises ValueError if that is not known."""
    hidden, links = set[str](), list[Link]([map_of(reckoning, None)])
    for sortie in filter(None, (each for c in reckoning.careers for each in c.sorties)):
        voyage, chart = sortie.stored, reckoning.chart(sortie.stored.map)
        links.append(voyage.map)
        # The map's own names are added below, so only one that it no longer has needs a search.
        named = {each.place for each in voyage.waypoint} - {""}
        named |= {leg.trace.zone for leg in voyage.leg if leg.trace}
        is_plain = chart and voyage.hidden and not named.intersection(voyage.hidden.names)
        hidden.update(() if is_plain else hidden_in(voyage, chart).names)
    known = set[str]()
    for secret, shown in map(secrets_of, filter(None, map(reckoning.chart, dict.fromkeys(links)))):
        hidden |= secret - {""}
        known |= shown
    return masking(sorted(hidden), sorted(known))


def for_players(chronicle: Chronicle, mask: Mask) -> Chronicle:
    """It has only what has happened, so no secret of a plan can show in its effects."""
    return chronicle._replace(
        name=mask(chronicle.name),
        notes="",
        log=[
            LogLine(each.date, each.vessel, mask(each.text)) for each in chronicle.log if each.text
        ],
        ledger=[
            each._replace(text=mask(each.text)) for each in chronicle.ledger if not each.is_planned
        ],
    )
