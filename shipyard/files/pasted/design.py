"""From pasted text to a design, with a remark on everything that had to be assumed."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from shipyard.files.pasted import header, own_text, supplement
from shipyard.files.pasted.entries import MOST_ENTRIES, TOO_MANY, counted_lines, cut
from shipyard.files.pasted.fittings import features_in
from shipyard.files.pasted.placing import Placer, with_usual_fuel
from shipyard.files.pasted.wording import cleaned
from shipyard.files.ships import find_setting
from shipyard.ships.catalog import base_catalog, built_in_settings, catalog_of
from shipyard.ships.design import Design
from shipyard.ships.references import in_setting, with_ids
from shipyard.ships.setting import Setting

LONGEST_PASTE, MOST_LINES = 1_000_000, 10_000
Given = int | str | None


@dataclass
class Pasted:
    design: Design | None = None  # None until the GM supplies what is missing
    missing: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    stat_line: dict[str, str] = field(default_factory=dict)
    ordinary: bool = False


def read_pasted(
    text: str, tl: Given = None, sm: Given = None, setting: str | None = None
) -> Pasted:
    """Raises ValueError if the text holds no design."""
    if len(text) > LONGEST_PASTE:
        raise ValueError(f"the text is too long; the limit is {LONGEST_PASTE:,} characters")
    text, extra = supplement.split_off(text)
    if whole := supplement.design_in(extra):
        return Pasted(with_ids(whole))
    chosen = supplement.setting_in(extra) or (find_setting(setting) if setting else None)
    pasted = read_words(text, tl, sm, chosen, setting is None)
    if pasted.design:
        pasted.design = with_ids(supplement.applied(pasted.design, extra))
    return pasted


def read_words(text: str, tl: Given, sm: Given, setting: Setting | None, infer: bool) -> Pasted:
    """Without the supplement. With `infer`, the text may choose a built-in setting."""
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise ValueError(f"the text is too long; the limit is {MOST_LINES:,} lines")
    text = cleaned(text)
    stages = own_text.stages(text)
    if setting is None and infer:
        searched = (own_text.parts(stages[0]).words if stages else text).lower()
        label = "setting: " if stages else ""
        known = built_in_settings().values()
        setting = next((s for s in known if label + s.name.lower() in searched), None)
    if not stages:
        return _stage(text, tl, sm, setting, infer=infer and setting is None)
    bottom = _stage(stages[0], tl, sm, setting, is_own=True)
    above = None
    for stage in reversed(stages[1:]):
        upper = _stage(stage, None, None, setting, is_own=True)
        if upper.design is None:
            raise ValueError(f"an upper stage gives no {' or '.join(upper.missing)}")
        above = upper.design.edit(upper_stage=above, setting="", house_rules=None)
        bottom.remarks += upper.remarks
    bottom.design = bottom.design and bottom.design.edit(upper_stage=above)
    return bottom


def _stage(
    text: str,
    tl: Given,
    sm: Given,
    setting: Setting | None,
    infer: bool = False,
    is_own: bool = False,
) -> Pasted:
    catalog, result = catalog_of(setting) if setting else base_catalog(), Pasted()
    own, placer = own_text.parts(text) if is_own else None, Placer(catalog)
    text = own.words if own else text
    result.ordinary = header.is_ordinary_scale(text)
    table, text = header.stat_table(text)
    entries, rest = cut(text, catalog)
    counts: list[tuple[Fraction, str]] = []
    if not any(placer.named(entry) for entry in entries):
        entries, (counts, rest) = [], counted_lines(text)
    result.stat_line = table or header.labelled_stats(rest) or header.labelled_stats(text)
    if not (entries or counts or result.stat_line):
        raise ValueError("no design was found: no slots such as [1], parts count or stat line")
    if len(counts) > MOST_ENTRIES:
        raise ValueError(TOO_MANY)
    tl = tl or header.tech_level(rest, result.stat_line)
    sm = sm or header.size(rest, result.stat_line)
    result.missing = [label for label, value in (("TL", tl), ("SM", sm)) if not value]
    if result.missing:
        return result
    streamlined = header.is_streamlined(rest)
    if streamlined is None:
        placer.remarks.append("The text does not say that the hull is streamlined, so it is not.")
    keys: dict[str, object] = {"tl": tl, "sm": sm, "streamlined": bool(streamlined)}
    if own:
        keys |= own.keys | {"features": [f.id for f in features_in(own.features, catalog)]}
    else:
        features = features_in(rest, catalog)
        keys |= {"name": header.name_in(text), "features": [f.id for f in features]}
        placer.remarks += (f"The text mentions {f.name}, so it is fitted." for f in features)
    design = in_setting(Design.model_validate(keys), setting)
    if entries:
        design = placer.placed(design, entries)
    else:
        design = placer.counted(design, counts, result.stat_line.get("ddr", "1"))
    if infer:
        design = placer.in_likely_setting(design, entries)
    kept = "" if own else re.sub(r"\n\s*\n", "\n", rest).strip()
    kept = re.sub(rf"(?i)\A{re.escape(design.name)}(?: \(TL[^)]*\))?(?:\n|\Z)", "", kept)
    if notes := [*placer.unplaced, *filter(None, [kept])]:
        design = design.edit(notes="\n".join([design.notes, *notes]).strip()[:100_000])
    result.design, result.remarks = with_usual_fuel(design), list(dict.fromkeys(placer.remarks))
    return result
