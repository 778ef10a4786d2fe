"""A report as HTML: a page of its own, or the subset that Qt shows in a dialog."""

import re
from collections.abc import Callable, Sequence
from html import escape

from shipyard.reports.blocks import NOTICE, Grid, Heading, Paragraph, Picture, Report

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


def _grid(grid: Grid, shade: str) -> str:
    def row(cells: Sequence[str], tag: str, attributes: str = "") -> str:
        sides = grid.align.ljust(len(cells), "l")
        first = ' width="15%"' if grid.is_list else ""
        html = (
            f'<{tag} align="{SIDES[side]}"{"" if n else first}>{html_text(cell)}</{tag}>'
            for n, (cell, side) in enumerate(zip(cells, sides, strict=True))
        )
        return f"<tr{attributes}>{''.join(html)}</tr>"

    head = f"<thead>{row(grid.head, 'th')}</thead>" if grid.head else ""
    body = (
        row(cells, "td", f' bgcolor="{shade}"' if n % 2 else "")
        for n, cells in enumerate(grid.rows)
    )
    kind = ' class="figures"' if set(grid.align) == {"c"} else ""
    return f'<table{kind} width="100%" cellspacing="0">{head}{"".join(body)}</table>'


def body_of(report: Report, art: Callable[[Picture], str], shade: str = "#f0f0f0") -> str:
    parts = [f"<h1>{html_text(report.title)}</h1>"]
    if report.subtitle:
        parts.append(f"<p><i>{html_text(report.subtitle)}</i></p>")
    for block in report.blocks:
        if isinstance(block, Heading):
            parts.append(f"<h2>{html_text(block.text)}</h2>")
        elif isinstance(block, Paragraph):
            lead = f"<b>{html_text(block.lead)}:</b> " if block.lead else ""
            parts.append(f"<p>{lead}{html_text(block.text)}</p>")
        else:
            parts.append(_grid(block, shade) if isinstance(block, Grid) else art(block))
    return "\n".join(parts)


def _embedded(block: Picture) -> str:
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
