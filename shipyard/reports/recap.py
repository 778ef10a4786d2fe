"""This module recaps a game session: the route travelled, what happened, and how things stand."""

from shipyard.campaign.entries import EndEvening
from shipyard.campaign.journal_text import JournalLine, Recap, journal_line
from shipyard.campaign.ledger import VesselLine
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.state import CampaignState, party_waits
from shipyard.campaign.vessel_state import LineSource, PaymentCategory
from shipyard.reports.campaign_status_bar import campaign_status, deadline_text
from shipyard.reports.fuel_gauges import fuel_sentence
from shipyard.reports.journal import owed_text
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.reports.vessel_summary import summary_of
from shipyard.travel.gm_logged_events import sentences
from shipyard.units import ZERO, counted, in_currency

MOST_VESSELS = 4
MOST_JOBS = 4


def _last_evening(state: CampaignState) -> tuple[int, list[VesselLine]]:
    """Return the latest game session's number, counted from 1, and the party's events in it."""
    evenings: list[list[VesselLine]] = [[]]
    for record in state.all_lines:
        if record.line.is_planned:
            continue
        if type(record.line.entry) is EndEvening:
            evenings.append([])
        elif state.is_partys(record.vessel):
            evenings[-1].append(record)
    if len(evenings) > 1 and not evenings[-1]:
        evenings.pop()
    return len(evenings), evenings[-1]


def _purse(state: CampaignState, records: list[VesselLine]) -> Paragraph:
    """Say how much money the party has, and how much it gained or lost in the game session."""
    currency = state.campaign.currency
    lines = {id(each.line) for each in records}
    ledger = [each for each in state.ledger if id(each.line) in lines]
    strip = campaign_status(state, None)
    purse = strip.purse
    change = sum((each.payment.amount for each in ledger), ZERO)
    if change > 0:
        purse += f", up {in_currency(change, currency)}"
    elif change < 0:
        purse += f", down {in_currency(-change, currency)}"
    unlisted = []  # the costs that have no line in the log
    monthly = [each for each in ledger if each.line.charge]
    food = [each for each in ledger if each.payment.account == PaymentCategory.FOOD]
    for bills, words in ((monthly, "monthly costs"), (food, "food")):
        cost = -sum((each.payment.amount for each in bills), ZERO)
        if cost:
            unlisted.append(f"{in_currency(cost, currency)} of {words}")
    if unlisted:
        purse += f", after {' and '.join(unlisted)}"
    return Paragraph(sentences(purse, strip.payment, owed_text(state.owed, currency)), "The purse")


def _is_a_plain_wait(record: VesselLine) -> bool:
    line = record.line
    return record.vessel is None and bool(line.took) and not (line.text or line.notes)


def _leaving_last(records: list[VesselLine]) -> list[VesselLine]:
    """Put each departure after the legs, such as refuelling, that are done before it sets off."""
    ordered = list(records)
    for at in range(1, len(ordered)):
        (vessel, leaves), then = ordered[at - 1], ordered[at]
        if leaves.origin != LineSource.DEPARTURE or then.vessel != vessel:
            continue
        stays = then.line.leg is not None and not then.line.is_travel
        if stays and leaves.position.place and then.line.position == leaves.position:
            later = VesselLine(vessel, leaves._replace(state=then.line.state))
            ordered[at - 1 : at + 1] = then, later
    return ordered


def _told(state: CampaignState, records: list[VesselLine]) -> list[JournalLine]:
    """Turn a game session's events into journal entries, merging consecutive waits into one."""
    told: list[JournalLine] = []
    waited = 0.0  # hours, in the run of waits that `told` ends with
    for record in _leaving_last(records):
        line = journal_line(state, record)
        if not (line.text or line.notes):
            continue
        if _is_a_plain_wait(record):
            if waited:
                told.pop()
            waited += record.line.took
            line = line._replace(text=party_waits(waited))
        else:
            waited = 0.0
        told.append(line)
    return told


def _standing(state: CampaignState) -> list[Paragraph]:
    """Return paragraphs on the place and condition of the party's vessels, and their open jobs."""
    party = [
        index
        for index, history in enumerate(state.histories)
        if history.vessel.is_partys and not history.now.has_retired
    ]
    paragraphs = []
    for index in party[:MOST_VESSELS]:
        now = summary_of(state, index)
        text = sentences(now.where, fuel_sentence(now.gauges), now.condition, now.cargo)
        paragraphs.append(Paragraph(text, now.name))
    jobs: list[str] = []
    for index in party:
        jobs += [deadline_text(state, index, job) for job in state.manifest(index).open_jobs]
    if len(jobs) > MOST_JOBS:
        jobs = [*jobs[:MOST_JOBS], f"And {len(jobs) - MOST_JOBS:,} more"]
    if jobs:
        paragraphs.append(Paragraph(sentences(*jobs), "Jobs"))
    return paragraphs


def _period(state: CampaignState, records: list[VesselLine]) -> str:
    today = state.date(state.today)
    first = today
    if records:
        first = state.date(records[0].line.hours - records[0].line.took)
    if first.day == today.day:
        return f"On {today.text}."
    return f"From {first.text} to {today.text}."


def recap_of(state: CampaignState) -> Recap:
    """Return a recap of a campaign's latest game session, whether or not the GM has ended it."""
    number, records = _last_evening(state)
    trips = []
    for vessel, voyage in dict.fromkeys((each.vessel, each.line.voyage) for each in records):
        if vessel is None or voyage is None:
            continue
        if trip := state.histories[vessel].stages[voyage].trip:
            trips.append(trip)
    maps = [each.stored.voyage.map for each in trips if each.stored.voyage.map.document]
    link = maps[-1] if maps else map_of(state, None)
    standing = [_purse(state, records), *_standing(state)]
    return Recap(
        f"{state.campaign.name}: evening {number:,}",
        _period(state, records),
        _told(state, records),
        [(each.lead, each.text) for each in standing],
        state.chart(link),
        [each.plan for each in trips if each.stored.voyage.map == link],
    )


def _rows_by_day(lines: list[JournalLine]) -> list[tuple[str, str]]:
    """Return a (date, text) row for each day of a campaign's log, joining that day's entries.

    If there are several vessels, each is named where a run of its entries starts.
    """
    are_several = len({line.vessel for line in lines} - {""}) > 1
    days: dict[str, list[str]] = {}
    previous = None
    for line in lines:
        text = line.text
        current = (line.vessel, line.date.day)
        if are_several and line.vessel and current != previous:
            text = f"{line.vessel}: {text}"
        if line.notes:
            text += f" (GM's note: {line.notes})"
        days.setdefault(line.date.short, []).append(text.strip())
        previous = current
    return [(day, " ".join(texts)) for day, texts in days.items()]


def log_blocks(recap: Recap, most: int | None = None) -> list[Block]:
    """Return the "What happened" part of a game session's recap: a table with a row per day.

    Only the last `most` log entries are shown, with a note that the journal has the rest.
    """
    lines = recap.lines if most is None else recap.lines[len(recap.lines) - most :]
    blocks: list[Block] = [Heading("What happened")]
    if left_out := len(recap.lines) - len(lines):
        blocks.append(Paragraph(f"The journal has the {counted(left_out, 'line')} before these."))
    if lines:
        blocks.append(TableBlock(["Date", "The ship's log"], _rows_by_day(lines), "ll"))
    if not recap.lines:
        blocks.append(Paragraph("Nothing has happened yet."))
    return blocks


def how_things_stand(recap: Recap) -> list[Block]:
    return [
        Heading("How things stand"),
        *(Paragraph(text, subject) for subject, text in recap.standing),
    ]


def recap_report(recap: Recap) -> Report:
    return Report(recap.title, recap.period, [*log_blocks(recap), *how_things_stand(recap)])
