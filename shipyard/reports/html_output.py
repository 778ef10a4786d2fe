"""This module writes a report as HTML: a whole page, or the subset that Qt shows in a dialog."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import cycle

from shipyard.reports.report_model import (
    NOTICE,
    Heading,
    Paragraph,
    PictureBlock,
    Report,
    TableBlock,
)

SIDES = {"l": "left", "c": "center", "r": "right"}
PAGE_STYLE = """
body { font: 16px/1.45 "Noto Serif", Georgia, serif; color: #111; background: #fff;
       max-width: 54em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { margin: 0; border-bottom: 3px solid #111 }
table { border-collapse: collapse; margin: .8em 0; overflow-wrap: normal }
th { border-bottom: 1px solid #111; background: #dcdcdc }
.figures { border-top: 2px solid #111; border-bottom: 2px solid #111 }
td, th { padding: .15em .45em; vertical-align: top }
img { max-width: 100%; max-height: 20em }
footer { margin-top: 2em; font-size: .8em }
"""


def html_text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _row(grid: TableBlock, cells: Sequence[str], tag: str, attributes: str = "") -> str:
    sides = grid.align.ljust(len(cells), "l")
    html = []
    for column, (cell, side) in enumerate(zip(cells, sides, strict=True)):
        width = ' width="15%"' if grid.is_list and column == 0 else ""
        html.append(f'<{tag} align="{SIDES[side]}"{width}>{html_text(cell)}</{tag}>')
    return f"<tr{attributes}>{''.join(html)}</tr>"


def _grid(grid: TableBlock, shade: str) -> str:
    rows = []
    if grid.head:
        rows.append(f"<thead>{_row(grid, grid.head, 'th')}</thead>")
    for cells, background in zip(grid.rows, cycle(["", f' bgcolor="{shade}"'])):
        rows.append(_row(grid, cells, "td", background))
    kind = ' class="figures"' if set(grid.align) == {"c"} else ""
    return f'<table{kind} width="100%" cellspacing="0">{"".join(rows)}</table>'


def body_of(report: Report, art: Callable[[PictureBlock], str], shade: str = "#f0f0f0") -> str:
    """Return a report as a fragment of HTML.

    `art` gives the HTML for a picture, and `shade` is the colour of every other row in a table.
    """
    parts = [f"<h1>{html_text(report.title)}</h1>"]
    if report.subtitle:
        parts.append(f"<p><i>{html_text(report.subtitle)}</i></p>")
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(f"<h2>{html_text(block.text)}</h2>")
        elif isinstance(block, Paragraph):
            lead = f"<b>{html_text(block.lead)}:</b> " if block.lead else ""
            parts.append(f"<p>{lead}{html_text(block.text)}</p>")
        elif isinstance(block, TableBlock):
            parts.append(_grid(block, shade))
        else:
            parts.append(art(block))
    return "\n".join(parts)


def _embedded(block: PictureBlock) -> str:
    if not re.fullmatch(r"[A-Za-z0-9+/=\s]+", block.base64):
        return ""
    kind = "jpeg" if block.base64.startswith("/9j/") else "png"
    return f'<p><img alt="" src="data:image/{kind};base64,{block.base64}"></p>'


def as_html(reports: Sequence[Report]) -> str:
    title = escape(reports[0].title if len(reports) == 1 else "Fleet")
    articles = "\n".join(f"<article>{body_of(report, _embedded)}</article>" for report in reports)
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<style>{PAGE_STYLE}</style></head>\n<body>\n{articles}\n"
        f"<footer>{NOTICE}</footer>\n</body></html>\n"
    )
