"""What the GM is told before an amendment, and as things happen."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from shipyard.campaign.entries import TakeJob
from shipyard.campaign.journal import journal_payment, name_of, text_of
from shipyard.campaign.ledger import Record
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import LogLine, Origin
from shipyard.reports.vessels import summary_of
from shipyard.units import counted, in_currency

MOST_PAYMENTS = 6


def _payments(state: CampaignState) -> Counter[tuple[str, Fraction]]:
    paid = (journal_payment(state, each) for each in state.ledger if not each.line.is_planned)
    return Counter((each.text, each.amount) for each in paid)


def _in_time(text: str) -> str:
    return text.removesuffix(", late")


def _of_payments(before: CampaignState, after: CampaignState) -> Iterator[str]:
    def money(amount: Fraction) -> str:
        return in_currency(amount, after.campaign.currency, sign=True)

    had, has = _payments(before), _payments(after)
    gone = list((had - has).elements())
    for text, amount in (has - had).elements():
        if was := next((each for each in gone if _in_time(each[0]) == _in_time(text)), None):
            gone.remove(was)
            other = "" if amount == was[1] else f", and not {money(was[1])}"
            yield f"{text}: {money(amount)}{other}."
        else:
            yield f"New in the ledger: {text}, {money(amount)}."
    yield from (f"Struck from the ledger: {text}, {money(amount)}." for text, amount in gone)


def _of_vessels(before: CampaignState, after: CampaignState) -> Iterator[str]:
    indexes = {vessel.identity: n for n, vessel in enumerate(after.campaign.vessel)}
    for number, vessel in enumerate(before.campaign.vessel):
        if vessel.identity not in indexes:
            yield f"{vessel.name} is removed, with its voyages and its entries."
            continue
        was, now = summary_of(before, number), summary_of(after, indexes[vessel.identity])
        had, has = (" and ".join(g.reading for g in each.gauges) for each in (was, now))
        for what, old, new in (
            ("place", was.where, now.where),
            ("fuel", had, has),
            ("state", was.condition or "no damage", now.condition or "no damage"),
            ("cargo", was.cargo, now.cargo),
        ):
            if old != new:
                yield f"{now.name}'s {what} becomes: {new} (it was: {old})."


def _days(state: CampaignState) -> dict[tuple[str, str], list[str]]:
    found: dict[tuple[str, str], list[str]] = {}
    for vessel, line in state.records:
        said = line.text or line.story.partition(" after ")[0].partition(" Fuel left")[0]
        if said and not line.is_planned:
            found.setdefault((name_of(state, vessel), said), []).append(state.date(line.hours).text)
    return found


def _of_dates(before: CampaignState, after: CampaignState) -> Iterator[str]:
    had, moved = _days(before), list[tuple[str, str, str]]()
    for key, days in _days(after).items():
        pairs = zip(reversed(had.get(key, ())), reversed(days), strict=False)
        moved += [(key[1], old, new) for old, new in pairs if old != new]
    if moved:
        text, old, new = moved[0]
        others = f", and {counted(len(moved) - 1, 'other line')} with it" if moved[1:] else ""
        yield f"“{text[:60].rstrip('.')}” moves from {old} to {new}{others}."


def changes_between(before: CampaignState, after: CampaignState) -> list[str]:
    """Gives a sentence for each way in which the past, or how things now stand, would differ."""
    found, currency = list(_of_dates(before, after)), after.campaign.currency
    if (old := before.date(before.today).text) != (new := after.date(after.today).text):
        found.append(f"Today becomes {new}, and not {old}.")
    payments = list(_of_payments(before, after))
    found += payments[:MOST_PAYMENTS]
    if more := len(payments[MOST_PAYMENTS:]):
        found.append(f"The ledger changes in {counted(more, 'more line')}.")
    if before.balance_now != after.balance_now:
        old, new = (in_currency(each.balance_now, currency) for each in (before, after))
        found.append(f"The purse holds {new}, and not {old}.")
    return [*found, *_of_vessels(before, after)]


def _is_news(line: LogLine) -> bool:
    return (line.is_news or line.charge is not None) and not line.is_planned


def news_between(before: CampaignState, after: CampaignState) -> list[Record]:
    """Gives the deliveries, losses and monthly charges that have just happened."""

    def key(record: Record) -> object:
        line = record.line
        if type(line.entry) is TakeJob:
            return line.entry.job.id
        return record.vessel, line.charge or line.story

    def told(state: CampaignState) -> list[Record]:
        return [each for each in state.records if _is_news(each.line)]

    known, news = Counter(map(key, told(before))), []
    for each in told(after):
        known[key(each)] -= 1
        news += [each] if known[key(each)] < 0 else []
    return news


def late_deliveries(state: CampaignState) -> dict[int, Record]:
    """Gives those whose pay the GM has not named, by the ids of their jobs."""
    late = {}
    for record in state.records:
        line, entry = record.line, record.line.entry
        if line.origin == Origin.DELIVERY and type(entry) is TakeJob and not line.is_planned:
            by = entry.job.by
            if entry.pays is None and by and state.date(line.hours).day > by.day:
                late[entry.job.id] = record
    return late


def newly_late(before: CampaignState, after: CampaignState) -> list[int]:
    """Gives the ids of the party's jobs that an arrival or an amendment has made late."""
    if not (late := late_deliveries(after)):
        return []
    known = late_deliveries(before)
    return [job for job, each in late.items() if job not in known and after.is_partys(each.vessel)]


def news_text(state: CampaignState, news: list[Record]) -> str:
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
    """Tells what that voyage has delivered and been paid."""
    lines = (line for line in state.manifest(vessel).lines if line.voyage == voyage)
    return " ".join(text_of(state, line) for line in lines if _is_news(line))
