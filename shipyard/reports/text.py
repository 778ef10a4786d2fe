"""A report as plain text, Markdown or forum code."""

import re
import textwrap
from collections.abc import Iterator

from shipyard.reports.blocks import NOTICE, Grid, Heading, Paragraph, Report


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _printable(text: str) -> str:
    """A name from someone else's file must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def _run_in(paragraph: Paragraph) -> str:
    return f"{paragraph.lead}: {paragraph.text}" if paragraph.lead else paragraph.text


def _columns(grid: Grid) -> str:
    if grid.is_list:
        lines = (f"{mark:<9} {_one_line(text)}" for mark, text in grid.rows)
        return "\n".join([grid.head[0], *lines])
    rows = [[_one_line(cell) for cell in row] for row in (grid.head, *grid.rows) if row]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = grid.align.ljust(len(widths), "l").translate(str.maketrans("lcr", "<^>"))
    return "\n".join(
        "  ".join(f"{c:{s}{w}}" for c, s, w in zip(row, sides, widths, strict=True)).rstrip()
        for row in rows
    )


def _joined(parts: list[str]) -> str:
    return _printable("\n\n".join(filter(None, parts)) + "\n")


def as_text(report: Report) -> str:
    parts = [f"{_one_line(report.title)}\n{report.subtitle}".strip()]
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(_one_line(block.text))
        elif isinstance(block, Paragraph):
            parts.append(textwrap.fill(_run_in(block), 100) if block.lead else block.text)
        elif isinstance(block, Grid):
            parts.append(_columns(block))
    return _joined(parts)


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_<>|~&#\[\]$])", r"\\\1", text)
    text = re.sub(r"(?m)^[ \t]+", "", text)
    return re.sub(r"(?m)^(\d+(?=[.)])|)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def _cell(text: str) -> str:
    return re.sub(r"([\\`*_<>|~&\[\]])", r"\\\1", _one_line(text))


def _markdown_grid(grid: Grid) -> Iterator[str]:
    if grid.is_list:
        yield f"**{_cell(grid.head[0])}**\n"
        yield from (f"- {mark} {_cell(text)}" for mark, text in grid.rows)
        return
    head = grid.head or [""] * len(grid.rows[0])
    rules = [
        {"l": "---", "c": ":-:", "r": "--:"}[side] for side in grid.align.ljust(len(head), "l")
    ]
    for row in (map(_cell, head), rules, *(map(_cell, row) for row in grid.rows)):
        yield f"| {' | '.join(row)} |"


def as_markdown(report: Report) -> str:
    parts = [f"# {_escaped(_one_line(report.title))}", _escaped(report.subtitle)]
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(f"## {_escaped(_one_line(block.text))}")
        elif isinstance(block, Paragraph):
            parts.append(
                (f"**{_cell(block.lead)}:** " if block.lead else "") + _escaped(block.text)
            )
        elif isinstance(block, Grid):
            parts.append("\n".join(_markdown_grid(block)))
    return _joined(parts)


def _untagged(text: str) -> str:
    """Forum code has no escape, so a zero-width space keeps a typed tag from acting as one."""
    return re.sub(r"\[(?!core\b|\d)(?=[/*\w])", "[\u200b", text)


def as_forum_code(report: Report) -> str:
    parts = [f"[b]{_untagged(report.title)}[/b]\n{_untagged(report.subtitle)}"]
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(f"[b]{_untagged(block.text)}[/b]")
        elif isinstance(block, Paragraph):
            lead = f"[b]{_untagged(block.lead)}:[/b] " if block.lead else ""
            parts.append(lead + _untagged(block.text))
        elif isinstance(block, Grid):
            parts.append(f"[code]\n{_untagged(_columns(block))}\n[/code]")
    return _joined([*parts, f"[i]{NOTICE}[/i]"])
