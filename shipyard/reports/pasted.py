"""What was understood of a pasted design, and text that pastes back as the same ship."""

import re
from contextlib import suppress

from shipyard.files.pasted.design import Pasted, read_pasted, read_words
from shipyard.files.pasted.supplement import SIGNATURE, as_line, difference
from shipyard.files.writing import to_plain
from shipyard.reports.blocks import NOTICE, Block, Grid, Paragraph, Report
from shipyard.reports.stat_block import hull_line, stat_block, system_rows
from shipyard.reports.stat_line import stat_line
from shipyard.reports.text import as_markdown, as_text
from shipyard.ships.checks import problems_of
from shipyard.ships.describe import DECADE, Scale
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS, Severity
from shipyard.ships.references import with_own_rules_only
from shipyard.ships.statistics import evaluate
from shipyard.units import DASH, dollars, money


def _comparable(key: str, text: str) -> str:
    text = re.sub(r"[\s,*†^]|\.0+(?!\d)", "", text.casefold()).replace("−", "-")
    if key == "cost":
        try:
            return money(dollars(text.replace("g", "b")))
        except ValueError:
            return text
    if key == "ddr" and "/" not in text:
        return "/".join([text] * 3)
    if key == "range":
        return re.sub(r"\D", "", text)
    return text.removeprefix("+").replace(DASH, "-")


def pasted_report(pasted: Pasted, design: Design) -> Report:
    stats = evaluate(design)
    blocks: list[Block] = []
    if pasted.remarks:
        blocks.append(Paragraph(" ".join(pasted.remarks), "Check"))
    rows = [
        [
            cell.label,
            given,
            cell.text,
            "differs" if _comparable(cell.key, given) != _comparable(cell.key, cell.text) else "",
        ]
        for cell in stat_line(stats, Scale(ordinary=pasted.ordinary))
        if (given := pasted.stat_line.get(cell.key))
    ]
    if rows:
        blocks.append(Grid(["Figure", "Pasted", "Computed", ""], rows))
    for section in SECTIONS:
        blocks.append(
            Grid(
                [f"{section.capitalize()} Hull", "System"],
                system_rows(stats, section),
                is_list=True,
            )
        )
    if names := [feature.name for feature in stats.frame.features]:
        blocks.append(Paragraph(", ".join(names), "Design features"))
    if errors := [p.message for p in problems_of(stats) if p.severity == Severity.ERROR]:
        blocks.append(Paragraph(" ".join(errors), "Breaks the rules"))
    if design.notes:
        blocks.append(Paragraph(design.notes, "Kept as notes"))
    return Report(design.name, hull_line(stats, DECADE), blocks)


def ship_text(design: Design, scale: Scale = DECADE, markdown: bool = False) -> str:
    """Whatever its words cannot say exactly follows on one last line, for pasting back."""
    report = stat_block(design, scale)
    text = f"{as_markdown(report) if markdown else as_text(report)}\n{NOTICE}\n"
    design = with_own_rules_only(design)

    def with_line(extra: dict[str, object]) -> str:
        line = f"{SIGNATURE} {as_line(extra)}"
        return text + (f"\n<!-- {line} -->\n" if markdown else f"{line}\n")

    with suppress(ValueError):
        if read := read_words(text, None, None, design.house_rules, infer=True).design:
            extra = difference(design, read.edit(house_rules=None))
            if not extra:
                return text
            back = read_pasted(with_line(extra)).design
            if back and not difference(design, back):
                return with_line(extra)
    return with_line({"design": to_plain(design.edit(picture=""))})
