"""This module adds house rules to a setting, and puts all that a setting changes in sentences."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.ships import house_rule_edits
from shipyard.ships.catalog import REFERENCES, Catalog, catalog_of
from shipyard.ships.catalog_items import HOUSE_RULE, VOLUMES, CatalogItem, Technology
from shipyard.ships.catalog_lookup_tables import CatalogRow
from shipyard.ships.enums import CatalogGroup, FigureChange, GroupLimit, SettingLimit
from shipyard.ships.figure_names import CHOICE_NAMES, FLAG_NAMES, figure_name, figure_text
from shipyard.ships.figure_rules import BONUS_NAMES
from shipyard.ships.group_rules import GroupRules, RulePlace, without_rules
from shipyard.ships.rule_groups import GroupFinder
from shipyard.ships.setting import KINDS, Setting
from shipyard.units import DASH, exact, number, signed

GROUP_NAMES = {
    CatalogGroup.DRIVES: "drives",
    CatalogGroup.WEAPONS: "weapons",
    CatalogGroup.ARMOR: "armor",
    CatalogGroup.POWER: "power plants",
}
NO_CHANGE = {FigureChange.TIMES: 1, FigureChange.PLUS: 0}
IN_THE_BOOK = {FigureChange.TIMES: "×1", FigureChange.PLUS: "+0", FigureChange.AT_MOST: "no limit"}
AMOUNT_WORDS = {"half": "1/2", "double": "2", "twice": "2", "triple": "3"}
MOST_CELLS_SPELLED_OUT = 3
UNSPOKEN = ("id", "copy_of", "weaker", "confidence", "group")


class HouseRuleSentence(NamedTuple):
    """This is one house rule as a sentence, with the book's value and a way to remove the rule."""

    sentence: str
    book: str  # what it is without the rule
    removed: Callable[[], Setting]  # makes the setting without it
    entry: tuple[str, str] | None = None  # the kind and id of the one entry that it changes


def items_in_group(catalog: Catalog, group: CatalogGroup) -> list[Technology]:
    """Return the catalog's systems or weapons that belong to a group, such as the drives."""
    entries = catalog.weapon if group == CatalogGroup.WEAPONS else catalog.system
    return [entry for entry in entries.values() if entry.catalog_group == group]


def with_figure_rule(
    setting: Setting, change: FigureChange, group: str, figure: str, typed: str
) -> Setting:
    """Return a setting that changes a figure of a group, in place of any such rule that it had.

    The amount may be typed as "×2", "half", "150%" or "$2M".
    """
    amount: object = AMOUNT_WORDS.get(typed.casefold(), typed.lstrip("×xX*"))
    if typed.endswith("%"):
        if change != FigureChange.TIMES:
            raise RefusedError("to change a figure by a percentage, multiply it")
        amount = exact(amount) / 100 + typed.startswith(("+", "-"))
    if isinstance(rules := catalog_of(setting).rules, GroupRules):
        same = (group, figure, change)
        earlier = [
            p for p, r in rules.figure_rules.items() if (r.group.key, r.figure, r.change) == same
        ]
        setting = without_rules(setting, earlier)
    table = setting.figure_rules(change)
    added = setting.with_keys({change: {**table, group: {**table.get(group, {}), figure: amount}}})
    if added.figure_rules(change)[group][figure] == NO_CHANGE.get(change):
        return setting
    return added


def with_group_limit(setting: Setting, limit: GroupLimit, group: str, typed: object) -> Setting:
    return setting.with_keys({limit: {**setting.group_limits(limit), group: typed}})


def with_limit(setting: Setting, limit: SettingLimit, most: str) -> Setting:
    amount = most.casefold().removeprefix(limit).lstrip("- ").removesuffix("g")
    if most.startswith("-"):
        amount = most
    return setting.with_keys({"limits": {**setting.limits, limit: amount}})


def with_requirement(setting: Setting, group: str) -> Setting:
    """Return a setting in which every ship has a feature, or must have one of a group."""
    if GroupFinder(catalog_of(setting).entries_by_kind).find(group).kinds == ("feature",):
        return setting.edit(always=(*setting.always, group))
    return setting.edit(must_have=(*setting.must_have, group))


def with_only(setting: Setting, group: CatalogGroup, ids: Sequence[str]) -> Setting:
    return setting.edit(only=setting.only.put(group, tuple(ids)))


def supplement_name(volume: int) -> str:
    if volume == HOUSE_RULE:
        return VOLUMES[volume]
    return f"Spaceships {VOLUMES.get(volume, volume)}"


def _listed(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]}"
    return names[0] if names else "none"


def _name(catalog: Catalog, word: str) -> str:
    """Return the name of the entry that a word names, or else the word as the GM wrote it."""
    for kind in KINDS:
        if word in catalog.entries(kind):
            return catalog.entries(kind)[word].name
    try:
        return GroupFinder(catalog.entries_by_kind).find(word).title
    except RefusedError:
        return word


def value_text(catalog: Catalog, key: str, value: object) -> str:
    """Write the value of one of a catalog entry's keys as a GM reads it."""
    if isinstance(value, Fraction | int):
        return figure_text(key, value)
    if isinstance(value, tuple):
        return _listed([value_text(catalog, key, each) for each in value])
    if isinstance(value, CatalogRow):
        return ", ".join(figure_text(key, cell) for cell in value.values()) or "none"
    if value is None:
        return DASH
    text = str(value)
    if text in CHOICE_NAMES.get(key, {}):
        return CHOICE_NAMES[key][text][0].lower() + CHOICE_NAMES[key][text][1:]
    if text and key in (*REFERENCES, "applies_to", "feeds"):
        return _name(catalog, text)
    return text or "none"


def changed_cells(new: CatalogRow, old: CatalogRow) -> list[int]:
    return [cell for cell in sorted({*new, *old}) if new.get(cell) != old.get(cell)]


def _figure(catalog: Catalog, entry: CatalogItem, usual: CatalogItem, key: str) -> tuple[str, str]:
    new, old = entry.__dict__[key], usual.__dict__[key]
    text = partial(value_text, catalog, key)
    if key in BONUS_NAMES:
        book = signed(old) if old else "none"
        return f"{entry.name} gives {signed(new)} {BONUS_NAMES[key]}.", book
    if key == "name":
        return f"{usual.name} is called {entry.name}.", usual.name
    if key in FLAG_NAMES:
        answers = ("no", "yes")
        return f"{entry.name}. {FLAG_NAMES[key]}: {answers[new]}.", answers[old]
    lead = f"{entry.name}: {figure_name(key, entry)} is"
    if entry is catalog.tables:
        lead = f"The {figure_name(key)} is"
    if not (isinstance(new, CatalogRow) and isinstance(old, CatalogRow)):
        return f"{lead} {text(new).removesuffix('.')}.", text(old)
    cells = changed_cells(new, old)
    more = ""
    if len(cells) > MOST_CELLS_SPELLED_OUT and entry is not catalog.tables:
        cells = [min(cells, key=lambda cell: abs(cell - 8))]
        more = ", and the rest of its table changes too"
    mine = [f"{text(new.get(cell))} at {new.LABEL.format(cell)}" for cell in cells]
    book = "; ".join(text(old.get(cell)) for cell in cells)
    return f"{lead} {'; '.join(mine) or 'as in the book'}{more}.", book


def _of_entries(setting: Setting, catalog: Catalog) -> Iterator[HouseRuleSentence]:
    for kind, entry in house_rule_edits.changed_entries(setting):
        usual = house_rule_edits.uncorrected(setting, kind, entry.id)
        which = (kind, entry.id)
        warning = ""
        if mistake := catalog.mistake_in(entry):
            warning = f" Mend this: it {mistake}."
        if entry.copy_of:
            text = f"{entry.name} is added, based on {usual.name}.{warning}"
            remove = partial(house_rule_edits.without_item_rules, setting, *which)
            yield HouseRuleSentence(text, "not there", remove, which)
            continue
        for key in house_rule_edits.correction_of(setting, *which):
            if key not in UNSPOKEN:
                text, book = _figure(catalog, entry, usual, key)
                remove = partial(house_rule_edits.with_stored, setting, kind, entry.id, key, None)
                yield HouseRuleSentence(text + warning, book, remove, which)
                warning = ""


def _of_groups(setting: Setting, rules: GroupRules) -> Iterator[HouseRuleSentence]:
    def said(place: RulePlace, text: str, book: str) -> HouseRuleSentence:
        return HouseRuleSentence(text, book, partial(without_rules, setting, [place]))

    for place, rule in rules.figure_rules.items():
        yield said(place, f"{rule.sentence}.", IN_THE_BOOK[rule.change])
    for place, limit in rules.limits.items():
        yield said(place, f"{limit.sentence}.", "no such limit")
    for place, group in rules.required.items():
        yield said(place, f"Every ship must have: {group.as_requirement}.", "optional")
    for place, group in rules.bans.items():
        yield said(place, f"{group.verb('are')} banned.", "allowed")


def _of_the_setting(setting: Setting, catalog: Catalog) -> Iterator[HouseRuleSentence]:
    def said(text: str, book: str, key: str, without: object) -> HouseRuleSentence:
        return HouseRuleSentence(text, book, partial(setting.with_keys, {key: without}))

    def others(listed: Sequence[object], one: object) -> list[object]:
        return [each for each in listed if each != one]

    for volume in setting.supplements:
        rest = others(setting.supplements, volume)
        yield said(f"In play: {supplement_name(volume)}.", "core rules only", "supplements", rest)
    if not setting.superscience:
        yield said("There is no superscience.", "allowed", "superscience", True)
    if setting.lost_from_tl:
        text = f"Ships of TL{setting.lost_from_tl} and up are lost technology."
        yield said(text, "none is", "lost_from_tl", 0)
    for limit, most in setting.limits.items():
        text = f"No {limit.above(number(most))}."
        if limit == SettingLimit.TL:
            text = f"Nothing is above TL{number(most)}."
        yield said(text, "no limit", "limits", setting.limits.put(limit, None))
    for group, ids in setting.only.items():
        names = _listed([_name(catalog, word) for word in ids])
        text = f"The only {GROUP_NAMES[group]} allowed: {names}."
        yield said(text, "all", "only", setting.only.put(group, None))
    for word in setting.always:
        text = f"Every ship has {catalog.feature[catalog.find('feature', word)].name}."
        yield said(text, "optional", "always", others(setting.always, word))
    for word in setting.offers:
        text = f"{_name(catalog, word)} is offered."
        yield said(text, "not offered", "offers", others(setting.offers, word))
    if setting.own_sm4:
        text = "SM+4 has only this setting's own figures."
        yield said(text, "those of volume 4", "own_sm4", False)


def changes_of(setting: Setting) -> Iterator[HouseRuleSentence]:
    catalog = catalog_of(setting)
    yield from _of_the_setting(setting, catalog)
    if isinstance(catalog.rules, GroupRules):
        yield from _of_groups(setting, catalog.rules)
    yield from _of_entries(setting, catalog)
    for name in setting.factions:
        remove = partial(setting.with_keys, {"factions": setting.factions.put(name, None)})
        yield HouseRuleSentence(f"{name} is a faction, with a look of its own.", "none", remove)
