"""A ship's stat block, as a game book would print it."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Picture, Report
from shipyard.reports.ship_notes import notes_of
from shipyard.reports.stat_line import FIGURE_NAMES, stat_line, working_rows
from shipyard.ships.address import Address
from shipyard.ships.checks import problems_of
from shipyard.ships.describe import DECADE, Scale, details
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS, Location, Severity, Size
from shipyard.ships.shapes import span_of
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import DASH, number, signed


class SystemRun(NamedTuple):
    """A row of a section's table."""

    mark: str
    text: str
    addresses: list[Address]


def hull_line(stats: Stats, scale: Scale) -> str:
    design = stats.design
    shape = "streamlined" if design.streamlined else "unstreamlined"
    length = scale.length(stats.catalog.hull.length_yd.at(design.sm))
    line = f"TL{design.tl}{'^' if stats.superscience else ''}, SM+{design.sm} {shape} hull"
    line += f"; {scale.tons(stats.lwt.value)} loaded, about {length} long."
    return line + (f" Setting: {stats.catalog.name}." if stats.whole.setting else "")


def system_rows(stats: Stats, section: str, scale: Scale = DECADE) -> list[tuple[str, str]]:
    return [(run.mark, run.text) for run in system_runs(stats, section, scale)]


def system_runs(stats: Stats, section: str, scale: Scale) -> list[SystemRun]:
    """Like neighbours share a row."""
    fuels = {tank.address: fuel for tank, fuel in stats.tanks}

    def entry(address: Address) -> tuple[str, list[str], str, object]:
        part = stats.installed.get(address)
        alone = address if address.is_core or address.part is not None else None
        if part is None:
            return "Empty", [], "", alone
        if part.size == Size.LARGER:
            alone = first = span_of(stats.whole, address)[0]
            part, address = stats.installed[first], first
        facts = details(part, scale, fuels.get(address, ""))
        if part.system.location == Location.STAGE and stats.upper:
            facts = [stats.upper.design.name]
        elif part.exists and not part.counts:
            facts = ["continued"]
        facts += [f"carries {craft.count}× {craft.ship.name}" for craft in part.slot.craft]
        marks = ("!" if part.high_energy else "") + ("*" if part.counts and part.workspaces else "")
        return part.name, facts, marks, alone

    rows = []
    here = [a for a, s in stats.whole.slots(stats.stage) if a.section == section]
    used = (a for a in here if not (a.is_core and stats.whole.slot(a.whole).is_empty))
    for (name, facts, marks, _), run in groupby(used, entry):
        first, *rest = run
        mark = f"[{first.mark}{'-' + rest[-1].mark if rest else ''}{'!' if '!' in marks else ''}]"
        is_each = rest and facts and len(span_of(stats.whole, first)) == 1
        text = f"{name} ({'each: ' if is_each else ''}{', '.join(facts)})" if facts else name
        rows.append(SystemRun(mark, f"{text}.{'*' if '*' in marks else ''}", [first, *rest]))
    return rows


def stat_grid(stats: Stats, scale: Scale) -> Grid:
    cells = stat_line(stats, scale)
    return Grid([c.label for c in cells], [[c.text for c in cells]], "c" * len(cells))


def weapons_grid(stats: Stats, scale: Scale) -> Grid:
    head = ["Slot", "Weapon", "Mount", f"{scale.d}Dam", "sAcc", "Range", "RoF", "Rcl", "Shots"]
    rows = [
        [
            str(each.part.address),
            f"{each.weapon.count}× {each.name}",
            "fixed" if each.fixed else "turret",
            scale.damage(each.damage),
            signed(each.s_acc),
            each.range,
            number(each.rof),
            number(each.rcl),
            DASH if each.shots is None else number(each.shots) if each.shots else "?",
        ]
        for each in stats.weapons
    ]
    return Grid(head, rows, "llllccccc")


def _stage(stats: Stats, scale: Scale, explain: bool) -> Iterator[Block]:
    design = stats.design
    if stats.stage:
        yield Heading(f"Stage {stats.stage + 1}: {design.name}")
        yield Paragraph(hull_line(stats, scale))
    if design.picture:
        yield Picture(design.picture)
    if design.description:
        yield Paragraph(design.description)
    for section in SECTIONS:
        head = [f"{section.capitalize()} Hull", "System"]
        yield Grid(head, system_rows(stats, section, scale), is_list=True)
    yield stat_grid(stats, scale)
    if stats.weapons:
        yield weapons_grid(stats, scale)
    for lead, text in notes_of(stats, scale):
        yield Paragraph(text, lead)
    if design.notes:
        yield Paragraph(design.notes, "Notes")
    for key, figure in stats.figures.items() if explain else ():
        if figure and figure.steps:
            yield Grid(
                [FIGURE_NAMES[key], "Slot", "Amount"], working_rows(figure, key == "cost"), "llr"
            )


def problem_notes(stats: Stats) -> Iterator[Paragraph]:
    problems = problems_of(stats)
    for severity, lead in (
        (Severity.ERROR, "Breaks the rules"),
        (Severity.WARNING, "Warnings"),
        (Severity.NOTE, "Remarks"),
    ):
        if messages := [p.message for p in problems if p.severity == severity]:
            yield Paragraph(" ".join(messages), lead)


def stat_block(design: Design, scale: Scale = DECADE, explain: bool = False) -> Report:
    stats = evaluate(design)
    blocks = [block for stage in stats.stages() for block in _stage(stage, scale, explain)]
    return Report(design.name, hull_line(stats, scale), [*blocks, *problem_notes(stats)])
