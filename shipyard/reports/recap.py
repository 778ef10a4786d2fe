"""The recap of an evening: the route, what happened, and how things stand."""

from collections.abc import Iterator
from itertools import groupby

from shipyard.campaign.entries import EndEvening
from shipyard.campaign.journal import JournalLine, Recap, journal_line, text_of
from shipyard.campaign.ledger import Record
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.state import CampaignState, party_waits
from shipyard.campaign.vessel_state import Account
from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Report
from shipyard.reports.strip import deadline_text, strip_of
from shipyard.reports.vessels import summary_of
from shipyard.travel.events import sentences
from shipyard.units import ZERO, counted, in_currency

MOST_VESSELS, MOST_JOBS = 4, 4


def _last_evening(state: CampaignState) -> tuple[int, list[Record]]:
    """Gives its number, counted from 1, and the party's lines in it."""
    evenings: list[list[Record]] = [[]]
    for record in state.records:
        if type(record.line.entry) is EndEvening and not record.line.is_planned:
            evenings.append([])
        elif state.is_partys(record.vessel) and not record.line.is_planned:
            evenings[-1].append(record)
    if len(evenings) > 1 and not evenings[-1]:
        evenings.pop()
    return len(evenings), evenings[-1]


def _purse(state: CampaignState, records: list[Record]) -> Paragraph:
    lines, currency = {id(each.line) for each in records}, state.campaign.currency
    paid = [each.payment for each in state.ledger if id(each.line) in lines]
    change, unlisted = sum((each.amount for each in paid), ZERO), []
    for account, words in ((Account.MONTHLY, "monthly costs"), (Account.FOOD, "food")):
        if cost := -sum((each.amount for each in paid if each.account == account), ZERO):
            unlisted.append(f"{in_currency(cost, currency)} of {words}")
    strip = strip_of(state, None)
    way = f", {'up' if change > 0 else 'down'} {in_currency(abs(change), currency)}"
    costs = f", after {' and '.join(unlisted)}" if unlisted else ""
    purse = strip.purse + (way if change else "") + costs
    return Paragraph(sentences(purse, strip.payment), "The purse")


def _is_a_plain_wait(record: Record) -> bool:
    line = record.line
    return record.vessel is None and bool(line.took) and not (line.text or line.notes)


def _told(state: CampaignState, records: list[Record]) -> Iterator[JournalLine]:
    """Several waits in a row are told as one."""
    told = (each for each in records if each.line.notes or text_of(state, each.line))
    for are_waits, run in groupby(told, _is_a_plain_wait):
        alike = list(run)
        if are_waits:
            hours = sum(each.line.took for each in alike)
            yield journal_line(state, alike[-1])._replace(text=party_waits(hours))
        else:
            yield from (journal_line(state, each) for each in alike)


def _standing(state: CampaignState) -> list[Paragraph]:
    party = [n for n, each in enumerate(state.histories) if each.vessel.is_partys]
    party = [n for n in party if not state.histories[n].now.has_retired]
    found, jobs = [], list[str]()
    for index in party[:MOST_VESSELS]:
        now = summary_of(state, index)
        tanks = [f"{each.reading} {each.scale}" for each in now.gauges if each.share is not None]
        fuel = f"Fuel: {', and '.join(tanks)}" if tanks else ""
        found.append(Paragraph(sentences(now.where, fuel, now.condition, now.cargo), now.name))
    for index in party:
        jobs += (deadline_text(state, index, job) for job in state.manifest(index).open_jobs)
    more = [f"And {len(jobs) - MOST_JOBS:,} more"] if len(jobs) > MOST_JOBS else []
    return [*found, Paragraph(sentences(*jobs[:MOST_JOBS], *more), "Jobs")] if jobs else found


def recap_of(state: CampaignState) -> Recap:
    number, records = _last_evening(state)
    flown = dict.fromkeys((vessel, line.voyage) for vessel, line in records)
    trips = [
        trip
        for vessel, voyage in flown
        if vessel is not None and voyage is not None
        if (trip := state.histories[vessel].stages[voyage].trip)
    ]
    maps = [each.stored.voyage.map for each in trips if each.stored.voyage.map.document]
    link = maps[-1] if maps else map_of(state, None)
    first = state.date(records[0].line.hours - records[0].line.took if records else state.today)
    today = state.date(state.today)
    return Recap(
        f"{state.campaign.name}: evening {number:,}",
        f"On {today.text}." if first.day == today.day else f"From {first.text} to {today.text}.",
        list(_told(state, records)),
        [(each.lead, each.text) for each in (_purse(state, records), *_standing(state))],
        state.chart(link),
        [each.plan for each in trips if each.stored.voyage.map == link],
    )


def happenings(recap: Recap, most: int | None = None) -> list[Block]:
    """A day is one row. Past the most lines that fit, the earliest are left to the journal."""
    lines = recap.lines if most is None else recap.lines[len(recap.lines) - most :]
    are_several, days = len({line.vessel for line in lines} - {""}) > 1, dict[str, list[str]]()
    for before, line in zip([None, *lines], lines, strict=False):
        goes_on = before and (before.vessel, before.date.day) == (line.vessel, line.date.day)
        whose = f"{line.vessel}: " if are_several and line.vessel and not goes_on else ""
        note = f"(GM's note: {line.notes})" if line.notes else ""
        days.setdefault(line.date.short, []).append(f"{whose}{line.text} {note}".strip())
    blocks: list[Block] = [Heading("What happened")]
    if left_out := len(recap.lines) - len(lines):
        blocks.append(Paragraph(f"The journal has the {counted(left_out, 'line')} before these."))
    rows = [(day, " ".join(texts)) for day, texts in days.items()]
    if rows:
        return [*blocks, Grid(["Date", "The ship's log"], rows, "ll")]
    return blocks if left_out else [*blocks, Paragraph("Nothing has happened yet.")]


def how_things_stand(recap: Recap) -> list[Block]:
    return [
        Heading("How things stand"),
        *(Paragraph(text, subject) for subject, text in recap.standing),
    ]


def recap_report(recap: Recap) -> Report:
    return Report(recap.title, recap.period, [*happenings(recap), *how_things_stand(recap)])
