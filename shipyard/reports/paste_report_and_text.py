"""This module reports how a ship pasted in as text was read, and writes ships as such text."""

from contextlib import suppress

from shipyard.base_model import REFUSALS
from shipyard.files.pasted.coverage import PasteOutcome
from shipyard.files.pasted.design_parser import PastedDesign, read_pasted, read_words
from shipyard.files.pasted.list_syntax import SLOTS_IN_A_SHIP
from shipyard.files.pasted.shipyard_stat_block import SIGNATURE, corrections_json, difference
from shipyard.files.pasted.stat_comparison import HULL_FIGURES, FigureAgreement, agreement
from shipyard.files.toml_writing import to_plain
from shipyard.reports.report_model import NOTICE, Block, Paragraph, Report, TableBlock
from shipyard.reports.stat_block import hull_line, stat_block, system_rows
from shipyard.reports.stat_line import book_line
from shipyard.reports.text_output import as_markdown, as_text
from shipyard.ships.catalog_items_in_design import with_own_rules_only
from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, Severity
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import DECADE, DisplayUnits

VERDICTS = {
    FigureAgreement.SAME: "",
    FigureAgreement.ROUNDED: "rounded",
    FigureAgreement.UNREAD: "not read",
    FigureAgreement.DIFFERS: "differs",
}
UNCHECKED = "unchecked"


def compared_figures(pasted: PastedDesign, design: Design) -> TableBlock:
    """Return a table that compares a pasted ship's stated stats with those the rules compute.

    If some of its systems could not be read, a stat that they could affect is marked as unchecked
    rather than different.
    """
    stats = evaluate(design)
    is_partial = not stats.parts or any(doubt.lost for doubt in pasted.doubts)
    rows = []
    scaled = book_line(stats, DisplayUnits(ordinary=pasted.ordinary))
    for decade, cell in zip(book_line(stats), scaled, strict=True):
        given = pasted.stat_line.get(cell.key)
        if not given:
            continue
        found = agreement(cell.key, given, stats, pasted.ordinary)
        verdict = VERDICTS[found]
        if is_partial and found == FigureAgreement.DIFFERS and cell.key not in HULL_FIGURES:
            verdict = UNCHECKED
        shown = decade if agreement(cell.key, given, stats) >= FigureAgreement.ROUNDED else cell
        rows.append([shown.label, given, shown.text, verdict])
    return TableBlock(["Figure", "Pasted", "Computed", ""], rows)


def pasted_findings(pasted: PastedDesign, design: Design) -> list[Block]:
    """Return report blocks that check a ship design which was pasted in as text.

    They compare its stats, and list its empty slots, design features, broken rules and notes.
    """
    stats = evaluate(design)
    blocks: list[Block] = []
    figures = compared_figures(pasted, design)
    if figures.rows:
        blocks.append(figures)
    empty = SLOTS_IN_A_SHIP - len({address.whole for address in stats.installed})
    if empty > 0:
        blocks.append(Paragraph(f"{empty} of the {SLOTS_IN_A_SHIP}.", "Empty slots"))
    if names := [feature.name for feature in stats.frame.features]:
        blocks.append(Paragraph(", ".join(names), "Design features"))
    errors = [each.message for each in problems_of(stats) if each.severity == Severity.ERROR]
    if errors:
        blocks.append(Paragraph(" ".join(errors), "Breaks the rules"))
    if design.notes:
        blocks.append(Paragraph(design.notes, "Kept as notes"))
    return blocks


def pasted_report(pasted: PastedDesign, design: Design) -> Report:
    stats = evaluate(design)
    blocks: list[Block] = []
    for fate, lead in ((PasteOutcome.UNREAD, "Not understood"), (PasteOutcome.GUESSED, "Guessed")):
        messages = dict.fromkeys(doubt.message for doubt in pasted.doubts if doubt.fate == fate)
        if messages:
            blocks.append(
                TableBlock([lead, ""], [("-", message) for message in messages], is_list=True)
            )
    for section in SECTIONS:
        head = [f"{section.capitalize()} Hull", "System"]
        blocks.append(TableBlock(head, system_rows(stats, section), is_list=True))
    return Report(design.name, hull_line(stats, DECADE), blocks + pasted_findings(pasted, design))


def ship_text(design: Design, scale: DisplayUnits = DECADE, markdown: bool = False) -> str:
    """Write a ship's stat block as text that can be pasted into Shipyard to recreate the ship.

    Any detail that the stat block cannot express follows as data on one last line.
    """
    report = stat_block(design, scale, with_remarks=False)
    body = as_markdown(report) if markdown else as_text(report)
    text = f"{body}\n{NOTICE}\n"
    design = with_own_rules_only(design.standalone())

    def with_line(extra: dict[str, object]) -> str:
        line = f"{SIGNATURE} {corrections_json(extra)}"
        if markdown:
            return f"{text}\n<!-- {line} -->\n"
        return f"{text}{line}\n"

    with suppress(*REFUSALS):
        if read := read_words(text, None, None, design.house_rules, infer=True).design:
            extra = difference(design, read.edit(house_rules=None))
            if not extra:
                return text
            back = read_pasted(with_line(extra)).design
            if back and not difference(design, back):
                return with_line(extra)
    return with_line({"design": to_plain(design.edit(picture=""))})
