"""This module writes a statistic's tooltip: what it means, and the steps that add up to it."""

from collections.abc import Iterator
from html import escape

from shipyard.number_breakdowns import Figure
from shipyard.reports.stat_glossary import meaning_of
from shipyard.reports.stat_line import FIGURE_NAMES, StatCell, working_rows
from shipyard.ships.statistics import Stats, as_it_stands, force_screen, stack_delta_v
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.units import counted


def _figures(stats: Stats, cell: StatCell) -> Iterator[tuple[str, Figure | None]]:
    if cell.key == "screen":
        yield "Screen dDR", force_screen(stats)
    if cell.key == "stack":
        yield "Delta-V, mps", stack_delta_v(as_it_stands(stats.whole, stats.condition.profile))
    if cell.term == "ground_hnd_sr" and stats.ground:
        yield from (("Handling", stats.ground.hnd), ("Stability Rating", stats.ground.sr))
    if cell.term == "ground_move" and stats.ground:
        yield "Top speed", Figure.given(counted(stats.ground.legs, "leg"), stats.ground.speed)
    if cell.term == "flying_hnd_sr" and stats.air:
        yield from (("Handling", stats.air.hnd), ("Stability Rating", stats.air.sr))
    if cell.term == "flying_move" and stats.air:
        yield FIGURE_NAMES["air_mph"], stats.air.mph
    for key, figure in stats.figures.items():
        if key in cell.figures:
            yield FIGURE_NAMES[key], figure


def explanation(stats: Stats, cell: StatCell, scale: DisplayUnits, width: int) -> str:
    """Return a statistic's tooltip as HTML that is `width` pixels wide."""
    name, meaning = meaning_of(cell.term, scale)
    rows = []
    for title, figure in _figures(stats, cell):
        if not figure:
            continue
        rows.append(f"<tr><td colspan=3><b>{title}</b></td></tr>")
        for text, slot, amount in working_rows(figure, cell.key == "cost"):
            rows.append(
                f"<tr><td>{escape(text)}  </td><td>{slot}  </td><td align=right>{amount}</td></tr>"
            )
    words = f"<table width={width}><tr><td><b>{name}</b><br>{escape(meaning)}</td></tr></table>"
    if not rows:
        return words
    return f"{words}<hr><table width={width} style='white-space:pre'>{''.join(rows)}</table>"
