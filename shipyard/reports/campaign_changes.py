"""This module tells the GM what an edit changes in a campaign, and what has just happened."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.entries import TakeJob
from shipyard.campaign.journal_text import journal_payment, name_of, text_of
from shipyard.campaign.ledger import VesselLine
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import LineSource, LogLine
from shipyard.reports.vessel_summary import VesselSummary, summary_of
from shipyard.units import counted, in_currency

MOST_PAYMENTS = 6


class _Payment(NamedTuple):
    text: str
    amount: Fraction


class _Move(NamedTuple):
    text: str
    old_date: str
    new_date: str


def _payments(state: CampaignState) -> Counter[_Payment]:
    paid = (journal_payment(state, each) for each in state.ledger if not each.line.is_planned)
    return Counter(_Payment(each.text, each.amount) for each in paid)


def _same_item(payment: _Payment, others: list[_Payment]) -> _Payment | None:
    """Find the ledger payment in `others` that has the same description as `payment`, or None.

    A trailing ", late" is ignored, so a delivery's pay still matches if it becomes late.
    """
    item = payment.text.removesuffix(", late")
    for other in others:
        if other.text.removesuffix(", late") == item:
            return other
    return None


def _of_payments(before: CampaignState, after: CampaignState) -> Iterator[str]:
    def money(amount: Fraction) -> str:
        return in_currency(amount, after.campaign.currency, sign=True)

    had = _payments(before)
    has = _payments(after)
    gone = list((had - has).elements())
    for new in (has - had).elements():
        old = _same_item(new, gone)
        if old is None:
            yield f"New in the ledger: {new.text}, {money(new.amount)}."
            continue
        gone.remove(old)
        if new.amount == old.amount:
            yield f"{new.text}: {money(new.amount)}."
        else:
            yield f"{new.text}: {money(new.amount)}, and not {money(old.amount)}."
    for struck in gone:
        yield f"Struck from the ledger: {struck.text}, {money(struck.amount)}."


def _facts(summary: VesselSummary) -> dict[str, str]:
    return {
        "place": summary.where,
        "fuel": " and ".join(gauge.reading for gauge in summary.gauges),
        "state": summary.condition or "no damage",
        "cargo": summary.cargo,
    }


def _of_vessels(before: CampaignState, after: CampaignState) -> Iterator[str]:
    indexes = {vessel.identity: index for index, vessel in enumerate(after.campaign.vessel)}
    for index, vessel in enumerate(before.campaign.vessel):
        if vessel.identity not in indexes:
            yield f"{vessel.name} is removed, with its voyages and its entries."
            continue
        old = _facts(summary_of(before, index))
        now = summary_of(after, indexes[vessel.identity])
        for what, new in _facts(now).items():
            if old[what] != new:
                yield f"{now.name}'s {what} becomes: {new} (it was: {old[what]})."


def _days(state: CampaignState) -> dict[tuple[str, str], list[str]]:
    """Return the dates of a campaign's past events, for finding those that an edit would move.

    Each list of dates is keyed by the vessel's name and the event's text.
    """
    found: dict[tuple[str, str], list[str]] = {}
    for vessel, line in state.all_lines:
        said = line.text or line.story.partition(" after ")[0].partition(" Fuel left")[0]
        if said and not line.is_planned:
            found.setdefault((name_of(state, vessel), said), []).append(state.date(line.hours).text)
    return found


def _of_dates(before: CampaignState, after: CampaignState) -> Iterator[str]:
    old_days = _days(before)
    moves: list[_Move] = []
    for (vessel, text), days in _days(after).items():
        pairs = zip(reversed(old_days.get((vessel, text), ())), reversed(days), strict=False)
        moves += [_Move(text, old, new) for old, new in pairs if old != new]
    if not moves:
        return
    first = moves[0]
    sentence = f"“{first.text[:60].rstrip('.')}” moves from {first.old_date} to {first.new_date}"
    if len(moves) > 1:
        sentence += f", and {counted(len(moves) - 1, 'other line')} with it"
    yield f"{sentence}."


def changes_between(before: CampaignState, after: CampaignState) -> list[str]:
    """Describe how an edit would change a campaign's dates, money and vessels, in sentences."""
    found = list(_of_dates(before, after))
    old_today = before.date(before.today).text
    new_today = after.date(after.today).text
    if old_today != new_today:
        found.append(f"Today becomes {new_today}, and not {old_today}.")
    payments = list(_of_payments(before, after))
    found += payments[:MOST_PAYMENTS]
    if more := len(payments[MOST_PAYMENTS:]):
        found.append(f"The ledger changes in {counted(more, 'more line')}.")
    if before.balance_now != after.balance_now:
        old_purse = in_currency(before.balance_now, after.campaign.currency)
        new_purse = in_currency(after.balance_now, after.campaign.currency)
        found.append(f"The purse holds {new_purse}, and not {old_purse}.")
    return [*found, *_of_vessels(before, after)]


def _is_news(line: LogLine) -> bool:
    return (line.is_news or line.charge is not None) and not line.is_planned


def news_between(before: CampaignState, after: CampaignState) -> list[VesselLine]:
    """Return the deliveries, losses and monthly charges that a change has added to a campaign."""

    def key(record: VesselLine) -> object:
        line = record.line
        if type(line.entry) is TakeJob:
            return line.entry.job.id
        return record.vessel, line.charge or line.story

    def told(state: CampaignState) -> list[VesselLine]:
        return [each for each in state.all_lines if _is_news(each.line)]

    known = Counter(map(key, told(before)))
    news = []
    for each in told(after):
        known[key(each)] -= 1
        if known[key(each)] < 0:
            news.append(each)
    return news


def late_deliveries(state: CampaignState) -> dict[int, VesselLine]:
    """Return a campaign's late cargo deliveries whose pay the GM has yet to set, by job id."""
    unpriced = {
        contract.taken.entry_index
        for manifest in state.manifests
        for contract in manifest.contracts
        if contract.is_done and contract.is_late and contract.entry.pays is None
    }
    late = {}
    for record in state.all_lines:
        line = record.line
        is_unpriced_delivery = line.origin == LineSource.DELIVERY and line.entry_index in unpriced
        if is_unpriced_delivery and type(line.entry) is TakeJob:
            late[line.entry.job.id] = record
    return late


def newly_late(before: CampaignState, after: CampaignState) -> list[int]:
    """Return the ids of the party's cargo jobs that a change to the campaign has delivered late."""
    late = late_deliveries(after)
    if not late:
        return []
    known = late_deliveries(before)
    return [job for job, each in late.items() if job not in known and after.is_partys(each.vessel)]


def news_text(state: CampaignState, news: list[VesselLine]) -> str:
    """Describe a campaign's new deliveries and losses, with one total for its monthly charges."""
    charges = [each.line.payments[0].amount for each in news if each.line.charge]
    said = [
        f"{name_of(state, vessel)}: {text_of(state, line)}"
        for vessel, line in news
        if not line.charge
    ]
    if charges:
        total = in_currency(-sum(charges, Fraction()), state.campaign.currency)
        said.append(f"The monthly costs are paid: {total}.")
    return " ".join(said)


def arrival_text(state: CampaignState, vessel: int, voyage: int) -> str:
    """Describe the notable events of a vessel's voyage, such as cargo delivered and pay earned."""
    lines = (line for line in state.manifest(vessel).lines if line.voyage == voyage)
    return " ".join(text_of(state, line) for line in lines if _is_news(line))
