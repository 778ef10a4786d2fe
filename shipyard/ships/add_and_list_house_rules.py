"""This module adds common house rules, such as price changes, and puts each in a sentence."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import words
from shipyard.ships import house_rule_edits
from shipyard.ships.catalog import Catalog, basis_of, catalog_of
from shipyard.ships.catalog_items import CATEGORY_NAMES, CatalogItem, Technology
from shipyard.ships.catalog_lookup_tables import CatalogRow
from shipyard.ships.enums import CatalogGroup, Category, SettingLimit
from shipyard.ships.setting import KINDS, Setting
from shipyard.units import money, number, signed

MODIFIERS = {"hnd_mod": "Hnd", "ht_mod": "HT", "air_hnd_mod": "air Hnd"}
GROUP_NAMES = {
    CatalogGroup.DRIVES: "drives",
    CatalogGroup.WEAPONS: "weapons",
    CatalogGroup.ARMOR: "armor",
    CatalogGroup.POWER: "power plants",
}
FIGURE_WORDS = {
    "ddr": "dDR",
    "ddr_streamlined": "streamlined dDR",
    "accel_g": "acceleration in G",
    "mps_per_tank": "mps a tank",
    "ftl": "FTL rating",
    "tl": "TL",
    "dst_hp": "dST/HP",
    "hnd": "Hnd",
    "sr": "SR",
    "screen_ddr": "screen dDR",
    "beam_mj": "beam output in MJ",
}


class HouseRuleSentence(NamedTuple):
    """This is one house rule as a sentence, with the book's value and a way to remove the rule."""

    sentence: str
    book: str  # what it is without the rule
    removed: Setting  # the setting without it


def items_in_group(catalog: Catalog, group: CatalogGroup) -> list[Technology]:
    """Return the catalog's systems or weapons that belong to a group, such as the drives."""
    entries = catalog.weapon if group == CatalogGroup.WEAPONS else catalog.system
    return [entry for entry in entries.values() if entry.catalog_group == group]


def with_cost(setting: Setting, subject: str, times: object) -> Setting:
    """Return a set of house rules that multiplies the cost of a ship system or a category of them.

    Raise RefusedError if the multiplier is not a number of at least 0.
    """
    changed = setting.with_keys({"cost_times": {**setting.cost_times, subject: times}})
    return changed.edit(cost_times={key: n for key, n in changed.cost_times.items() if n != 1})


def with_limit(setting: Setting, limit: SettingLimit, most: object) -> Setting:
    return setting.with_keys({"limits": {**setting.limits, limit: most}})


def with_modifier(setting: Setting, system: str, figure: str, amount: object) -> Setting:
    return house_rule_edits.with_figure(setting, "system", system, figure, "", amount)


def with_only(setting: Setting, group: CatalogGroup, ids: Sequence[str]) -> Setting:
    return setting.edit(only=setting.only.put(group, tuple(ids)))


def _listed(names: Sequence[str]) -> str:
    head, comma, last = ", ".join(names).rpartition(", ")
    if comma:
        return f"{head} and {last}"
    return last or "none"


def _shown(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction | int):
        if "cost" in key and "mult" not in key:
            return money(value)
        return number(value)
    if isinstance(value, tuple):
        return _listed([_shown(key, each) for each in value])
    return str(value or "none")


def _figure(entry: CatalogItem, usual: CatalogItem, key: str) -> tuple[str, str]:
    new, old = entry.__dict__[key], usual.__dict__[key]
    if key in MODIFIERS:
        book = signed(old) if old else "none"
        return f"{entry.name} gives {signed(new)} {MODIFIERS[key]}.", book
    if key == "name":
        return f"{usual.name} is called {entry.name}.", usual.name
    lead = f"{entry.name}: {FIGURE_WORDS.get(key, words(key).lower())} is"
    if not (isinstance(new, CatalogRow) and isinstance(old, CatalogRow)):
        return f"{lead} {_shown(key, new)}.", _shown(key, old)
    cells = [cell for cell in sorted({*new, *old}) if new.get(cell) != old.get(cell)]
    mine = [f"{_shown(key, new.get(cell))} at {new.LABEL.format(cell)}" for cell in cells]
    book = "; ".join(_shown(key, old.get(cell)) for cell in cells)
    return f"{lead} {'; '.join(mine) or 'as in the book'}.", book


def _of_entries(setting: Setting) -> Iterator[HouseRuleSentence]:
    before_repricing = setting.edit(cost_times={})
    corrected = [(kind, word) for kind in KINDS for word in setting.corrections(kind)]
    for kind, word in [*corrected, ("hull", "hull"), ("tables", "tables")]:
        entries = house_rule_edits.entries_of(catalog_of(before_repricing), kind)
        entry = entries.get(word) or entries[basis_of(setting).find(kind, word)]
        usual = house_rule_edits.uncorrected(before_repricing, kind, entry.id)
        if entry.copy_of:
            gone = house_rule_edits.without_item_rules(setting, kind, word)
            yield HouseRuleSentence(
                f"{entry.name} is added, based on {usual.name}.", "not there", gone
            )
        for key in house_rule_edits.correction_of(setting, kind, word):
            if key in ("id", "copy_of") or (key == "name" and entry.copy_of):
                continue
            sentence, book = _figure(entry, usual, key)
            yield HouseRuleSentence(
                sentence, book, house_rule_edits.without_figure(setting, kind, word, key)
            )


def changes_of(setting: Setting) -> Iterator[HouseRuleSentence]:
    catalog = catalog_of(setting)
    names = {e.id: e.name for kind in KINDS for e in catalog.entries(kind).values()}

    def name(word: str) -> str:
        return names.get(word, words(word))

    if not setting.superscience:
        yield HouseRuleSentence(
            "There is no superscience.", "allowed", setting.edit(superscience=True)
        )
    if setting.lost_from_tl:
        text = f"Ships of TL{setting.lost_from_tl} and up are lost technology."
        yield HouseRuleSentence(text, "none is", setting.edit(lost_from_tl=0))
    for limit, most in setting.limits.items():
        gone = setting.edit(limits=setting.limits.put(limit, None))
        yield HouseRuleSentence(f"No {limit.above(number(most))}.", "no limit", gone)
    for group, ids in setting.only.items():
        text = f"The only {GROUP_NAMES[group]} allowed: {_listed(list(map(name, ids)))}."
        yield HouseRuleSentence(text, "all", setting.edit(only=setting.only.put(group, None)))
    for subject, times in setting.cost_times.items():
        if subject in (Category.ARMOR, Category.FUEL, Category.PAYLOAD):
            lead = f"{CATEGORY_NAMES[Category(subject)]} costs"
        elif subject in list(Category):
            lead = f"{CATEGORY_NAMES[Category(subject)]} cost"
        else:
            lead = f"{name(subject)} costs"
        yield HouseRuleSentence(f"{lead} ×{number(times)}.", "×1", with_cost(setting, subject, 1))
    for word in setting.banned:
        yield HouseRuleSentence(
            f"{name(word)} is banned.", "allowed", house_rule_edits.with_ban(word, setting, False)
        )
    for word in setting.offers:
        gone = setting.edit(offers=[each for each in setting.offers if each != word])
        yield HouseRuleSentence(f"{name(word)} is offered.", "not offered", gone)
    if setting.own_sm4:
        text = "SM+4 has only this setting's own figures."
        yield HouseRuleSentence(text, "those of volume 4", setting.edit(own_sm4=False))
    yield from _of_entries(setting)
