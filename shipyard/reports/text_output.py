"""This module writes a report as plain text, Markdown or forum code."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from shipyard.reports.report_model import NOTICE, Heading, Paragraph, Report, TableBlock

MARKDOWN_SIDES = {"l": "---", "c": ":-:", "r": "--:"}


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _printable(text: str) -> str:
    """Remove control characters, so that text from an untrusted file cannot drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.lead:
        return textwrap.fill(f"{paragraph.lead}: {paragraph.text}", 100)
    return paragraph.text


def _columns(grid: TableBlock) -> str:
    if grid.is_list:
        lines = (f"{mark:<9} {_one_line(text)}" for mark, text in grid.rows)
        return "\n".join([grid.head[0], *lines])
    rows = [[_one_line(cell) for cell in row] for row in (grid.head, *grid.rows) if row]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = grid.align.ljust(len(widths), "l").translate(str.maketrans("lcr", "<^>"))
    padded = []
    for row in rows:
        columns = zip(row, sides, widths, strict=True)
        padded.append("  ".join(f"{cell:{side}{width}}" for cell, side, width in columns).rstrip())
    return "\n".join(padded)


def _joined(parts: list[str]) -> str:
    return _printable("\n\n".join(filter(None, parts)) + "\n")


def as_text(report: Report) -> str:
    parts = [f"{_one_line(report.title)}\n{report.subtitle}".strip()]
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(_one_line(block.text))
        elif isinstance(block, Paragraph):
            parts.append(_paragraph(block))
        elif isinstance(block, TableBlock):
            parts.append(_columns(block))
    return _joined(parts)


def _escaped(text: str) -> str:
    """Escape whatever Markdown would read as formatting in a paragraph."""
    text = re.sub(r"([\\`*_<>|~&#\[\]$])", r"\\\1", text)
    text = re.sub(r"(?m)^[ \t]+", "", text)
    return re.sub(r"(?m)^(\d+(?=[.)])|)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def _cell(text: str) -> str:
    """Put text on one line, and escape it for a Markdown table's cell."""
    return re.sub(r"([\\`*_<>|~&\[\]])", r"\\\1", _one_line(text))


def _markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _markdown_grid(grid: TableBlock) -> Iterator[str]:
    if grid.is_list:
        yield f"**{_cell(grid.head[0])}**\n"
        yield from (f"- {mark} {_cell(text)}" for mark, text in grid.rows)
        return
    head = grid.head or [""] * len(grid.rows[0])
    yield _markdown_row(map(_cell, head))
    yield _markdown_row(MARKDOWN_SIDES[side] for side in grid.align.ljust(len(head), "l"))
    for row in grid.rows:
        yield _markdown_row(map(_cell, row))


def as_markdown(report: Report) -> str:
    parts = [f"# {_escaped(_one_line(report.title))}", _escaped(report.subtitle)]
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(f"## {_escaped(_one_line(block.text))}")
        elif isinstance(block, Paragraph):
            lead = f"**{_cell(block.lead)}:** " if block.lead else ""
            parts.append(lead + _escaped(block.text))
        elif isinstance(block, TableBlock):
            parts.append("\n".join(_markdown_grid(block)))
    return _joined(parts)


def _untagged(text: str) -> str:
    """Stop brackets in a user's text from being read as BBCode tags on a forum.

    BBCode has no escape, so a zero-width space is put after the opening bracket.
    """
    return re.sub(r"\[(?!core\b|\d)(?=[/*\w])", "[\u200b", text)


def as_forum_code(report: Report) -> str:
    parts = [f"[b]{_untagged(report.title)}[/b]\n{_untagged(report.subtitle)}"]
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(f"[b]{_untagged(block.text)}[/b]")
        elif isinstance(block, Paragraph):
            lead = f"[b]{_untagged(block.lead)}:[/b] " if block.lead else ""
            parts.append(lead + _untagged(block.text))
        elif isinstance(block, TableBlock):
            parts.append(f"[code]\n{_untagged(_columns(block))}\n[/code]")
    return _joined([*parts, f"[i]{NOTICE}[/i]"])
