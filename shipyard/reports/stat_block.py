"""This module sets out a ship's stat block as a game book would print it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from shipyard.reports.report_model import (
    Block,
    Heading,
    Paragraph,
    PictureBlock,
    Report,
    TableBlock,
)
from shipyard.reports.stat_block_notes import notes_of
from shipyard.reports.stat_line import FIGURE_NAMES, stat_line, tech_level, working_rows
from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, Location, Severity, SystemSize
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_spans import span_of
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.system_descriptions import DECADE, DisplayUnits, details
from shipyard.units import DASH, number, signed

UNOFFICIAL = "not official"


class SystemRun(NamedTuple):
    """This is one row of a ship's stat block: a system, or identical ones in neighbouring slots."""

    mark: str
    text: str
    addresses: list[Address]


class _SlotText(NamedTuple):
    """This holds the name and details that a ship's stat block prints for one hull slot.

    Neighbouring slots with the same text are merged into one row.
    """

    name: str
    facts: list[str]
    needs_power: bool
    has_workspaces: bool
    own_row: Address | None  # keeps a core, a part of a slot or a larger system apart


def hull_line(stats: Stats, scale: DisplayUnits) -> str:
    """Return a ship's subtitle: its tech level, size, shape, weight, length and game setting."""
    design = stats.design
    shape = "streamlined" if design.streamlined else "unstreamlined"
    length = scale.length(stats.catalog.hull.length_yd.at(design.sm))
    line = f"TL{tech_level(stats)}, SM+{design.sm} {shape} hull"
    line += f"; {scale.tons(stats.lwt.value)} loaded, about {length} long."
    if stats.whole.setting:
        line += f" Setting: {stats.catalog.name}."
    return line


def system_rows(stats: Stats, section: str, scale: DisplayUnits = DECADE) -> list[tuple[str, str]]:
    return [(run.mark, run.text) for run in system_runs(stats, section, scale)]


def _slot_text(
    stats: Stats, address: Address, fuels: dict[Address, str], scale: DisplayUnits
) -> _SlotText:
    part = stats.installed.get(address)
    own_row = address if address.is_core or address.part is not None else None
    if part is None:
        return _SlotText("Empty", [], needs_power=False, has_workspaces=False, own_row=own_row)
    if part.size == SystemSize.LARGER:  # all of its slots read as its first does
        address = span_of(stats.whole, address)[0]
        own_row = address
        part = stats.installed[address]
    facts = details(part, scale, fuels.get(address, ""))
    if part.system.location == Location.STAGE and stats.upper:
        facts = [stats.upper.design.name]
    elif part.exists and not part.counts:
        facts = ["continued"]
    facts += [f"carries {craft.count}× {craft.ship.name}" for craft in part.slot.craft]
    if own_name := " ".join(part.slot.name.split()):
        facts = [f"“{own_name}”", *facts]
    has_workspaces = bool(part.counts and part.workspaces)
    return _SlotText(part.name, facts, bool(part.high_energy), has_workspaces, own_row)


def _system_run(stats: Stats, slot: _SlotText, addresses: list[Address]) -> SystemRun:
    first = addresses[0]
    mark = first.mark
    if len(addresses) > 1:
        mark += f"-{addresses[-1].mark}"
    if slot.needs_power:
        mark += "!"
    text = slot.name
    if slot.facts:
        are_several = len(addresses) > 1 and len(span_of(stats.whole, first)) == 1
        each = "each: " if are_several else ""
        text += f" ({each}{', '.join(slot.facts)})"
    text += ".*" if slot.has_workspaces else "."
    return SystemRun(f"[{mark}]", text, addresses)


def system_runs(stats: Stats, section: str, scale: DisplayUnits) -> list[SystemRun]:
    """Return the stat block's rows for the systems in one section of a ship's hull.

    Identical systems in neighbouring slots share a row.
    """
    fuels = {tank.address: fuel for tank, fuel in stats.tanks}
    here = [at for at, _ in stats.whole.slots(stats.stage) if at.section == section]
    shown = [at for at in here if not (at.is_core and stats.whole.slot(at.whole).is_empty)]
    runs = groupby(shown, lambda at: _slot_text(stats, at, fuels, scale))
    return [_system_run(stats, slot, list(addresses)) for slot, addresses in runs]


def stat_grid(stats: Stats, scale: DisplayUnits) -> TableBlock:
    cells = stat_line(stats, scale)
    return TableBlock(
        [cell.label for cell in cells], [[cell.text for cell in cells]], "c" * len(cells)
    )


def _shots_text(shots: Fraction | None) -> str:
    if shots is None:
        return DASH
    return number(shots) if shots else ""  # for the GM to fill in


def weapons_grid(stats: Stats, scale: DisplayUnits) -> TableBlock:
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
            _shots_text(each.shots),
        ]
        for each in stats.weapons
    ]
    return TableBlock(head, rows, "llllccccc")


def _stage(stats: Stats, scale: DisplayUnits, explain: bool) -> Iterator[Block]:
    design = stats.design
    if stats.stage:
        yield Heading(f"Stage {stats.stage + 1}: {design.name}")
        yield Paragraph(hull_line(stats, scale))
    if design.picture:
        yield PictureBlock(design.picture)
    if design.description:
        yield Paragraph(design.description)
    for section in SECTIONS:
        head = [f"{section.capitalize()} Hull", "System"]
        yield TableBlock(head, system_rows(stats, section, scale), is_list=True)
    yield stat_grid(stats, scale)
    if stats.weapons:
        yield weapons_grid(stats, scale)
    for lead, text in notes_of(stats, scale):
        yield Paragraph(text, lead)
    if design.notes:
        yield Paragraph(design.notes, "Notes")
    if explain:
        yield from _working(stats)


def _working(stats: Stats) -> Iterator[TableBlock]:
    for key, figure in stats.figures.items():
        if figure and figure.steps:
            rows = working_rows(figure, in_dollars=key == "cost")
            yield TableBlock([FIGURE_NAMES[key], "Slot", "Amount"], rows, "llr")


def problem_notes(stats: Stats, with_remarks: bool = False) -> Iterator[Paragraph]:
    """Yield the rules that a design breaks, and its warnings.

    Remarks are advice to the designer. A page has only one, which says what figures are unofficial.
    """
    problems = [
        each
        for each in problems_of(stats)
        if with_remarks or each.severity != Severity.NOTE or UNOFFICIAL in each.text
    ]
    for severity, lead in (
        (Severity.ERROR, "Breaks the rules"),
        (Severity.WARNING, "Warnings"),
        (Severity.NOTE, "Remarks"),
    ):
        if messages := [each.message for each in problems if each.severity == severity]:
            yield Paragraph(" ".join(messages), lead)


def stat_block(
    design: Design, scale: DisplayUnits = DECADE, explain: bool = False, with_remarks: bool = True
) -> Report:
    stats = evaluate(design)
    blocks = [block for stage in stats.stages() for block in _stage(stage, scale, explain)]
    return Report(
        design.name, hull_line(stats, scale), [*blocks, *problem_notes(stats, with_remarks)]
    )
