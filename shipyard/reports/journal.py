"""This module sets out a campaign's log as a dated journal, and its ledger as a table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from shipyard.campaign.journal_text import Journal, JournalPayment
from shipyard.dates import Date
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.units import in_currency


def item_text(line: JournalPayment, currency: str) -> str:
    """Describe a payment for the ledger, with its profit or loss if it is a sale."""
    if line.profit is None:
        return line.text
    word = "loss" if line.profit < 0 else "profit"
    return f"{line.text}, at a {word} of {in_currency(abs(line.profit), currency)}"


def owed_text(owed: Fraction, currency: str, today: Date | None = None) -> str:
    """Say what would pay off the party's loans. With a date, say why that grows between paydays."""
    if not owed:
        return ""
    text = f"The party still owes {in_currency(owed, currency)} in loans"
    return f"{text}, with interest up to {today.text}." if today else f"{text}."


def _ledger(lines: Sequence[JournalPayment], currency: str) -> list[list[str]]:
    return [
        [
            line.date.text,
            line.vessel,
            item_text(line, currency),
            in_currency(line.amount, currency, sign=True),
            in_currency(line.balance, currency),
        ]
        for line in lines
    ]


def ledger_blocks(journal: Journal) -> Iterator[Block]:
    head = ["Date", "Vessel", "Item", "Amount", "Balance"]
    currency = journal.currency
    settled = [line for line in journal.ledger if not line.is_planned]
    opening = [journal.start.text, "", "At the start", ""]
    opening.append(in_currency(journal.opening_balance, currency))
    yield Heading("Ledger")
    yield TableBlock(head, [opening, *_ledger(settled, currency)], "lllrr")
    if journal.owed:
        yield Paragraph(owed_text(journal.owed, currency))
    if planned := journal.ledger[len(settled) :]:
        yield Heading("Planned")
        yield TableBlock(head, _ledger(planned, currency), "lllrr")


def _days(journal: Journal) -> Iterator[Block]:
    are_several = len({line.vessel for line in journal.log} - {""}) > 1
    for day, lines in groupby(journal.log, lambda line: line.date.text):
        yield Heading(day[:1].upper() + day[1:])
        for line in lines:
            whose = ""
            if are_several and not line.ends_evening:
                whose = f"{line.vessel} (the GM's)" if line.is_gms else line.vessel
            if line.text:
                yield Paragraph(line.text, whose)
            if line.notes:
                yield Paragraph(line.notes, "GM's note")


def period_text(journal: Journal) -> str:
    return f"From {journal.start.text} to {journal.today.text}."


def journal_report(journal: Journal) -> Report:
    blocks: list[Block] = []
    if journal.notes:
        blocks.append(Paragraph(journal.notes, "GM's notes"))
    if journal.log:
        blocks += _days(journal)
    else:
        blocks.append(Paragraph("Nothing has happened yet."))
    return Report(journal.name, period_text(journal), [*blocks, *ledger_blocks(journal)])
