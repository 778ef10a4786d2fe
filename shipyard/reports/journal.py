"""A campaign's log as a dated journal, and its ledger as a table."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from shipyard.campaign.chronicle import Chronicle, LedgerLine
from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Report
from shipyard.units import in_currency


def item_text(line: LedgerLine, currency: str) -> str:
    if line.profit is None:
        return line.text
    word = "loss" if line.profit < 0 else "profit"
    return f"{line.text}, at a {word} of {in_currency(abs(line.profit), currency)}"


def _ledger(lines: Sequence[LedgerLine], currency: str) -> list[list[str]]:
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


def ledger_blocks(chronicle: Chronicle) -> Iterator[Block]:
    head, currency = ["Date", "Vessel", "Item", "Amount", "Balance"], chronicle.currency
    settled = [line for line in chronicle.ledger if not line.is_planned]
    opening = [chronicle.start.text, "", "At the start", ""]
    opening.append(in_currency(chronicle.opening_balance, currency))
    yield Heading("Ledger")
    yield Grid(head, [opening, *_ledger(settled, currency)], "lllrr")
    if planned := chronicle.ledger[len(settled) :]:
        yield Heading("Planned")
        yield Grid(head, _ledger(planned, currency), "lllrr")


def _days(chronicle: Chronicle) -> Iterator[Block]:
    are_several = len({line.vessel for line in chronicle.log} - {""}) > 1
    for day, lines in groupby(chronicle.log, lambda line: line.date.text):
        yield Heading(day[:1].upper() + day[1:])
        for line in lines:
            if line.text:
                yield Paragraph(line.text, line.vessel if are_several else "")
            if line.notes:
                yield Paragraph(line.notes, "GM's note")


def period_text(chronicle: Chronicle) -> str:
    return f"From {chronicle.start.text} to {chronicle.today.text}."


def journal(chronicle: Chronicle) -> Report:
    blocks: list[Block] = [Paragraph(chronicle.notes, "GM's notes")] if chronicle.notes else []
    blocks += _days(chronicle) if chronicle.log else [Paragraph("Nothing has happened yet.")]
    return Report(chronicle.name, period_text(chronicle), [*blocks, *ledger_blocks(chronicle)])
