"""This module turns pasted text into a ship's design, and reports what it did not understand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
from shipyard.files.pasted.best_fit_ship import CandidateShip, PastedStatLine
from shipyard.files.pasted.coverage import (
    PasteDoubt,
    PastedPiece,
    PasteOutcome,
    TextCoverage,
    quoted,
)
from shipyard.files.pasted.data_formats import ParsedData, data_in
from shipyard.files.pasted.hull_features import SharedOption, hull_in
from shipyard.files.pasted.import_warnings import account_for_entries, account_for_sentences
from shipyard.files.pasted.list_syntax import BRACKETED, MOST_ENTRIES, TOO_MANY, ListedSystem
from shipyard.files.pasted.main_list import main_list
from shipyard.files.pasted.markup_removal import (
    cleaned,
    without_html,
)
from shipyard.files.pasted.name_tl_and_size import SM, name_in, size_in, tech_level_in
from shipyard.files.pasted.ship_assembly import with_usual_fuel
from shipyard.files.pasted.ships_in_data import foreign_ship_in, own_design_in, unsure
from shipyard.files.pasted.shipyard_stat_block import (
    MADE_WITH,
    StatBlockParts,
    design_in,
    setting_in,
    split_off_json,
    split_stage,
    stages_in,
    with_corrections,
)
from shipyard.files.pasted.slot_assignment import RequestedSystem, SlotAssigner
from shipyard.files.pasted.slots_or_counts import with_slots_or_counts
from shipyard.files.pasted.spreadsheets import as_pasted_table, delimiter_in
from shipyard.files.pasted.stat_line import (
    hinted_stats,
    labelled_stats,
    stat_table,
)
from shipyard.files.pasted.surroundings import keep_surroundings, keep_weapon_tables
from shipyard.files.pasted.system_lists import ListReader
from shipyard.files.pasted.system_names import vocabulary
from shipyard.files.pasted.systems_in_prose import in_prose, prose_markers
from shipyard.files.pasted.word_matching import Phrase, mentions, normalized
from shipyard.files.read_settings import find_setting
from shipyard.ships.catalog import Catalog, base_catalog, built_in_settings, catalog_of
from shipyard.ships.catalog_items_in_design import in_setting, with_ids
from shipyard.ships.catalog_lookup_tables import TECH_LEVELS
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.ships.slot_context import HullContext

LONGEST_PASTE = 1_000_000
MOST_LINES = 10_000
LONGEST_POST = 100_000  # of a text that Shipyard did not write; a ship's notes hold no more
NO_DESIGN = "no design was found: no list of systems and no stat line"
NO_COLUMNS = (
    "no design was found in this spreadsheet (CSV); give it columns that are headed Section, "
    "Slot and System"
)
Given = int | str | None
Picks = Mapping[str, str]  # a system's id, or "" for none, by the key of a doubtful entry


@dataclass
class PastedDesign:
    """This class holds the design that was read from a pasted text, with any doubts about it."""

    design: Design | None = None  # None until the GM supplies what is missing
    missing: list[str] = field(default_factory=list)
    doubts: list[PasteDoubt] = field(default_factory=list)
    pieces: list[PastedPiece] = field(default_factory=list)
    stat_line: dict[str, str] = field(default_factory=dict)
    ordinary: bool = False  # the stat line has ST/HP and DR, which are ten times dST/HP and dDR
    is_whole: bool = False  # Shipyard itself stored the design, so there is nothing to check


def read_pasted(
    text: str,
    tl: Given = None,
    sm: Given = None,
    setting: str | None = None,
    picks: Picks | None = None,
) -> PastedDesign:
    """Read a ship's design from pasted text, or from the text of a file.

    `tl`, `sm`, `setting` (the house rules) and `picks` (which system a line means) are the GM's
    choices, and override the text. Raise RefusedError if the text holds no design.
    """
    if data := data_in(text):
        return _read_data(data, tl, sm, setting)
    if len(text) > LONGEST_PASTE:
        raise RefusedError(f"the text is too long; the limit is {LONGEST_PASTE:,} characters")
    text, extra = split_off_json(text)
    if whole := design_in(extra):
        return PastedDesign(with_ids(whole), is_whole=True)
    chosen = setting_in(extra)
    if chosen is None and setting:
        chosen = find_setting(setting)
    pasted = read_words(text, tl, sm, chosen, infer=setting is None, picks=picks)
    if pasted.design:
        pasted.design = with_ids(with_corrections(pasted.design, extra))
    return pasted


def _read_data(data: ParsedData, tl: Given, sm: Given, setting: str | None) -> PastedDesign:
    """Read a ship from JSON or TOML. Data is read with no guessing, or else is refused."""
    if own := own_design_in(data):
        return PastedDesign(own, is_whole=True)
    ship = foreign_ship_in(data)
    try:
        pasted = read_words(ship.post, tl, sm, find_setting(setting or ""), infer=False)
    except REFUSALS as error:
        raise unsure(data, explain(error)) from None
    if pasted.design is None:
        return PastedDesign(missing=pasted.missing)
    doubts = [doubt for doubt in pasted.doubts if doubt.message != _shape_guess(pasted.design)]
    if doubts:
        raise unsure(data, f"Shipyard would have to guess: {doubts[0].message.rstrip('.')}")
    if pasted.design.notes:
        raise unsure(data, f"Shipyard cannot read its {quoted(pasted.design.notes)}")
    design = pasted.design.edit(name=ship.name or pasted.design.name, notes=ship.notes)
    return PastedDesign(with_ids(design), doubts=pasted.doubts)


def read_words(
    text: str,
    tl: Given,
    sm: Given,
    setting: Setting | None,
    infer: bool,
    picks: Picks | None = None,
) -> PastedDesign:
    """Read a ship's design from pasted text, after any closing line of JSON has been removed.

    With `infer`, the text may decide which built-in set of house rules applies.
    """
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise RefusedError(f"the text is too long; the limit is {MOST_LINES:,} lines")
    if MADE_WITH not in text:
        _check_length(text)
    source = cleaned(text)
    picks = picks or {}
    stages = [split_stage(stage) for stage in stages_in(source)]
    if setting is None and infer:
        if stages:
            setting = _setting_named_in(stages[0].hull, label="setting: ")
        else:
            setting = _setting_named_in(source.text)
    _check_length("".join(stage.words.text for stage in stages) or source.text)
    if not stages:
        coverage = TextCoverage(as_pasted_table(without_html(source)))
        keep_surroundings(coverage, text)
        return _read_post(coverage, tl, sm, setting, infer and setting is None, picks)
    bottom = _read_own_text(stages[0], tl, sm, setting, picks)
    above = None
    for stage in reversed(stages[1:]):
        upper = _read_own_text(stage, None, None, setting, picks)
        if upper.design is None:
            raise RefusedError(f"an upper stage gives no {' or '.join(upper.missing)}")
        above = upper.design.edit(upper_stage=above, setting="", house_rules=None)
        bottom.doubts += (doubt._replace(places=()) for doubt in upper.doubts)
        bottom.pieces += upper.pieces
    if bottom.design:
        bottom.design = bottom.design.edit(upper_stage=above)
    return bottom


def _setting_named_in(text: str, label: str = "") -> Setting | None:
    text = text.lower()
    for setting in built_in_settings().values():
        if label + setting.name.lower() in text:
            return setting
    return None


def _catalog_for(setting: Setting | None) -> Catalog:
    return catalog_of(setting) if setting else base_catalog()


def _check_length(post: str) -> None:
    if len(post) > LONGEST_POST:
        raise RefusedError(f"the text is too long; a post can have {LONGEST_POST:,} characters")


def _entries(coverage: TextCoverage, catalog: Catalog) -> tuple[list[ListedSystem], PastedDesign]:
    """Parse a pasted ship into its list of systems and a PastedDesign holding its stated stats.

    The table of statistics is parsed first, because its numbers look like hull slot numbers.
    """
    if len(BRACKETED.findall(coverage.left)) > MOST_ENTRIES:
        raise RefusedError(TOO_MANY)
    result = PastedDesign(
        doubts=coverage.doubts, pieces=coverage.pieces, stat_line=stat_table(coverage)
    )
    result.ordinary = bool(re.search(r"(?<!\w)(?:ST ?/ ?HP|DR)\b", coverage.text))
    keep_weapon_tables(coverage)
    words = vocabulary(catalog)
    if markers := prose_markers(coverage.left, words):
        entries = in_prose(coverage, markers, words)
    else:
        lines = ListReader(coverage, words).read()
        entries = with_slots_or_counts(main_list(coverage, lines, words))
    for entry in entries:
        coverage.set_aside(entry.span)
    return entries, result


def _read_own_text(
    own: StatBlockParts, tl: Given, sm: Given, setting: Setting | None, picks: Picks
) -> PastedDesign:
    """Read a ship, or one stage of it, from a stat block that Shipyard wrote, with no guessing."""
    catalog = _catalog_for(setting)
    words = own.words
    for option in catalog.option.values():
        if option.remark:
            words = words.sub(re.escape(f": {option.remark}"))
    coverage = TextCoverage(words)
    entries, result = _entries(coverage, catalog)
    entries = [entry for entry in entries if entry.numbers]
    keys = {
        "tl": tl or tech_level_in(coverage, own.hull, result.stat_line, ""),
        "sm": sm or size_in(coverage, own.hull, result.stat_line, "", [], catalog),
    }
    result.missing = [key.upper() for key, value in keys.items() if not value]
    if result.missing:
        return result
    allowed = (feature for feature in catalog.feature.values() if not catalog.refusal(feature))
    features = dict.fromkeys(
        found.entry.id for found in mentions(allowed, normalized(own.features))
    )
    shape = {"streamlined": " streamlined" in own.hull, "features": list(features)}
    hull = in_setting(Design.model_validate(keys | shape | own.keys), setting)
    wanted = SlotAssigner(coverage, HullContext.of(hull, catalog), picks).slotted(entries)
    attempt = CandidateShip(hull, wanted, (), PastedStatLine({}, ordinary=False), literal=True)
    account_for_entries(coverage, wanted, attempt, literal=True)
    for span, line in list(coverage.lines_left()):  # added by hand among the slots
        coverage.keep(span)
        message = f"Did not understand {quoted(line)}; it is in the notes."
        coverage.doubt(PasteDoubt(message, PasteOutcome.UNREAD), span)
    result.design = _finished(attempt.design, coverage)
    return result


def _read_post(
    coverage: TextCoverage, tl: Given, sm: Given, setting: Setting | None, infer: bool, picks: Picks
) -> PastedDesign:
    """Read a design from a text that a person or another program wrote, guessing if need be."""
    catalog = _catalog_for(setting)
    entries, result = _entries(coverage, catalog)
    rest = coverage.left
    cells = result.stat_line
    systems_start = entries[0].span.start if entries else len(rest)
    name = name_in(coverage, cells.pop("name", ""), systems_start)
    cells |= labelled_stats(coverage, rest, cells)
    has_slots = any(entry.numbers or entry.section for entry in entries)
    if not (has_slots or len(entries) > 2 or len(cells) > 3 or (entries and re.search(SM, rest))):
        raise RefusedError(NO_COLUMNS if delimiter_in(coverage.text) else NO_DESIGN)
    keys = {
        "tl": tl or _within(tech_level_in(coverage, rest, cells, name), TECH_LEVELS, "TL"),
        "sm": sm
        or _within(size_in(coverage, rest, cells, name, entries, catalog), catalog.sizes, "SM"),
    }
    result.missing = [key.upper() for key, value in keys.items() if not value]
    if result.missing:
        return result
    said = hull_in(coverage, catalog, name)
    shape = {"name": name, "streamlined": bool(said.streamlined), "features": said.features}
    hull = in_setting(Design.model_validate(keys | shape), setting)
    wanted = SlotAssigner(coverage, HullContext.of(hull, catalog), picks).slotted(entries)
    hull = _with_features_of(wanted, hull, coverage)
    line = PastedStatLine(hinted_stats(rest) | cells, result.ordinary)
    attempt = _best_attempt(hull, wanted, said.general, line, said.streamlined is None, infer)
    if said.streamlined is None:
        coverage.doubts.insert(0, PasteDoubt(_shape_guess(attempt.hull)))
    if attempt.hull.setting != hull.setting:
        coverage.guess(
            f"A stated figure suits {attempt.hull.catalog.name}, so the ship is in that setting."
        )
    if any(each.floats for each in wanted):
        coverage.guess("The text gives no slots, so Shipyard placed the systems.")
    if not wanted:
        coverage.doubt(
            PasteDoubt("The text lists no systems, so the hull is empty.", PasteOutcome.UNREAD)
        )
    account_for_entries(coverage, wanted, attempt, literal=False)
    account_for_sentences(coverage, said, attempt.design)
    result.design = _finished(attempt.design, coverage)
    return result


def _within(stated: int | None, possible: Sequence[int], label: str) -> int | None:
    """Return the TL or SM that a text states, or refuse one for which no ship can be built."""
    if stated is None or stated in possible:
        return stated
    raise RefusedError(
        f"the text gives {label} {stated}, but a ship's {label} is from {possible[0]} to "
        f"{possible[-1]}; choose another in the dialog, or add --{label.lower()}"
    )


def _with_features_of(
    wanted: list[RequestedSystem], hull: Design, coverage: TextCoverage
) -> Design:
    """Return the hull with the design features that a pasted list of systems mentions in passing.

    An example is the spin gravity in 'Habitat (with spin gravity)'.
    """
    catalog = hull.catalog
    features = list(hull.features)
    for each in wanted:
        if each.naming is None:
            continue
        phrase = Phrase(each.text)
        options = mentions(catalog.option.values(), each.text)  # a ram-rocket is no Ram
        named = each.naming.words.union(*(each.text[a:b].split() for a, b, _ in options))
        allowed = (
            feature
            for feature in catalog.feature.values()
            if not catalog.refusal(feature)
            and named.isdisjoint(normalized(feature.name).split()[:1])
        )
        for feature in phrase.take_named(allowed):
            each.text = phrase.text
            if feature.id not in features:
                features.append(feature.id)
                coverage.guess(
                    f"The text mentions {feature.name}, so it is fitted.", each.entry.span
                )
    return hull.edit(features=features)


def _best_attempt(
    hull: Design,
    wanted: list[RequestedSystem],
    general: list[SharedOption],
    line: PastedStatLine,
    any_shape: bool,
    infer: bool,
) -> CandidateShip:
    """Build a pasted ship on each plausible hull, and return the best fit to its statistics.

    Other streamlining or house rules are chosen only if the stated statistics suit them better.
    """
    hulls = [hull]
    if any_shape:
        needs = {hull.catalog.feature[feature].requires for feature in hull.features}
        hulls = [hull.edit(streamlined=True)]
        if "streamlined" not in needs:
            hulls.insert(0, hull.edit(streamlined=False))
    if infer:
        hulls += [
            in_setting(each, setting) for setting in built_in_settings().values() for each in hulls
        ]
    attempts = []
    for each in hulls:
        attempt = CandidateShip(each, wanted, general, line, literal=False)
        attempts.append(attempt)
        if attempt.strain == (0, 0):
            break
    best = min(attempts, key=lambda attempt: attempt.strain)
    best.improve()
    return best


def _shape_guess(hull: Design) -> str:
    if hull.streamlined:
        return "The text does not say that the hull is streamlined, but its figures or wings do."
    return "The text does not say that the hull is streamlined, so it is not."


def _finished(design: Design, coverage: TextCoverage) -> Design:
    if coverage.notes:
        design = design.edit(notes="\n".join([design.notes, *coverage.notes]).strip()[:100_000])
    return with_usual_fuel(design)
