"""This module edits the house rules that change, copy or ban items in the ship catalog.

Each function that makes an edit returns a new set of house rules.
"""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import count
from uuid import uuid4

from shipyard.base_model import FrozenMap, folded, slug
from shipyard.errors import RefusedError
from shipyard.ships.catalog import REFERENCES, Catalog, basis_of, catalog_of, corrected_catalog
from shipyard.ships.catalog_items import KIND_OF_MODEL, CatalogItem
from shipyard.ships.catalog_lookup_tables import GAP, CatalogRow
from shipyard.ships.figure_names import COUNTED, MONEY, PERCENTAGES, SIGNED
from shipyard.ships.figure_rules import RULED_FIGURES
from shipyard.ships.group_rules import GroupRules, without_rules
from shipyard.ships.setting import KINDS, Correction, Setting
from shipyard.units import dollars, exact, plain

NOT_FIGURES = (
    "id",
    "name",
    "copy_of",
    "confidence",
    "weaker",
    "group",
    "setting_only",
    "volume",
    "is_one_off",
    "derated_power",
)


def entries_of(catalog: Catalog, kind: str) -> Mapping[str, CatalogItem]:
    """Return a catalog's items of one kind, such as ship systems or weapons, by id.

    The kinds "hull" (values by hull size) and "tables" (shared values) each have a single item.
    """
    return catalog.entries_by_kind[kind]


def figures_of(entry: CatalogItem) -> list[str]:
    """List the keys of a catalog item that the form can change, the most telling first."""
    first = ("tl", "superscience", *RULED_FIGURES.get(KIND_OF_MODEL[type(entry)], ()), "fuel")
    keys = dict.fromkeys(key for key in (*first, *entry.__dict__) if key in entry.__dict__)
    return [
        key for key in keys if key not in NOT_FIGURES and not isinstance(entry.__dict__[key], tuple)
    ]


def has_figure(entry: CatalogItem, key: str) -> bool:
    """Say whether a catalog item has a value for a key, other than the one that means nothing."""
    is_default: bool = entry.__dict__[key] == type(entry).model_fields[key].default
    return not is_default


def _word_for(setting: Setting, kind: str, entry_id: str) -> str:
    """Return the key of an entry's corrections, since a hand-written file may use its name."""
    corrections = setting.corrections(kind)
    if entry_id in corrections:
        return entry_id
    book = basis_of(setting)
    for word, correction in corrections.items():
        if "copy_of" not in correction and book.find(kind, word) == entry_id:
            return word
    return entry_id


def correction_of(setting: Setting, kind: str, entry_id: str) -> Correction:
    if kind in KINDS:
        return setting.corrections(kind).get(_word_for(setting, kind, entry_id), FrozenMap())
    return {"hull": setting.hull, "tables": setting.tables}[kind]


def corrected(setting: Setting, kind: str, entry_id: str) -> CatalogItem:
    """Return a catalog item with the figures that the GM typed, before any rule about groups."""
    return entries_of(corrected_catalog(setting), kind)[entry_id]


def changed_entries(setting: Setting) -> Iterator[tuple[str, CatalogItem]]:
    """Yield each item that a setting corrects or adds, with its kind."""
    catalog = corrected_catalog(setting)
    for kind in KINDS:
        entries = catalog.entries(kind)
        for word in setting.corrections(kind):
            yield kind, entries.get(word) or entries[basis_of(setting).find(kind, word)]
    if setting.hull:
        yield "hull", catalog.hull
    if setting.tables:
        yield "tables", catalog.tables


def uncorrected(setting: Setting, kind: str, entry_id: str) -> CatalogItem:
    """Return a catalog item as it is before a set of house rules changes it.

    For an item that the house rules added as a copy, return the original.
    """
    source = corrected(setting, kind, entry_id).copy_of
    return entries_of(basis_of(setting), kind)[source or entry_id]


def _with_correction(
    setting: Setting, kind: str, entry_id: str, correction: Mapping[str, object]
) -> Setting:
    table = FrozenMap(correction)
    if kind not in KINDS:
        return setting.with_keys({kind: table})
    word = _word_for(setting, kind, entry_id)
    return setting.with_keys({kind: setting.corrections(kind).put(word, table or None)})


def with_stored(setting: Setting, kind: str, entry_id: str, key: str, value: object) -> Setting:
    """Return a setting with an item's key set as a file would have it, or unset for None."""
    correction = correction_of(setting, kind, entry_id).put(key, value)
    return _with_correction(setting, kind, entry_id, correction)


def typed_number(key: str, typed: object) -> Fraction:
    """Read what the GM typed for a figure, which may be money or a percentage."""
    if key in MONEY:
        return dollars(typed)
    if key in PERCENTAGES:
        return exact(typed) / 100
    value = exact(typed)
    if key in COUNTED and value.denominator != 1:
        raise RefusedError("should be a whole number")
    if key not in SIGNED and value < 0:
        raise RefusedError("should be at least 0")
    return value


def with_figure(
    setting: Setting, kind: str, entry_id: str, key: str, cell: str, typed: object
) -> Setting:
    """Return a set of house rules that changes one value of a catalog item to what the GM typed.

    `cell` picks the hull size or tech level, for a value that varies by one. A `typed` of None
    restores the book's value.
    """
    usual = getattr(uncorrected(setting, kind, entry_id), key)
    value = typed
    if typed is not None and typed != GAP and not isinstance(usual, str | bool):
        value = plain(typed_number(key, typed))
    if isinstance(usual, Fraction):
        usual = plain(usual)
    if isinstance(usual, CatalogRow):
        row: CatalogRow = getattr(corrected(setting, kind, entry_id), key)
        if value is None:
            value = usual.get(int(cell), GAP)
        value = row.corrected({cell: value}).changes_from(usual) or None
    elif value == usual:
        value = None
    return with_stored(setting, kind, entry_id, key, value)


def with_name(setting: Setting, kind: str, entry_id: str, typed: str | None) -> Setting:
    """Return a setting in which an item has a new name, or the book's again for None."""
    entries = entries_of(corrected_catalog(setting), kind)
    is_new = bool(entries[entry_id].copy_of)
    if is_new and not typed:
        raise RefusedError("a new entry needs a name")
    for other in entries.values():
        if typed and other.id != entry_id and folded(other.name) == folded(typed):
            raise RefusedError(f"there is already a {other.name}")
    if is_new:
        return with_stored(setting, kind, entry_id, "name", typed)
    return with_figure(setting, kind, entry_id, "name", "", typed)


def with_copy(setting: Setting, kind: str, entry_id: str) -> tuple[Setting, str]:
    """Add a copy of a catalog item to a set of house rules, for the GM to alter.

    Return the new house rules and the copy's id. The id has a random ending, because a ship that
    is not at hand may still hold the id of an entry that this setting no longer has.
    """
    entries = entries_of(corrected_catalog(setting), kind)
    source = entries[entry_id].copy_of or entry_id
    original = uncorrected(setting, kind, entry_id).name
    taken = {folded(entry.name) for entry in entries.values()}
    names = (f"{original} Mk {number}" for number in count(2))
    name = next(name for name in names if folded(name) not in taken)
    correction = {**correction_of(setting, kind, entry_id), "copy_of": source, "name": name}
    new_id = f"{source}_{uuid4().hex[:8]}"
    return _with_correction(setting, kind, new_id, correction), new_id


def with_ban(entry_id: str, setting: Setting, banned: bool) -> Setting:
    ids = [each for each in setting.banned if each != entry_id]
    if banned:
        ids.append(entry_id)
    return setting.edit(banned=ids)


def without_item_rules(setting: Setting, kind: str, entry_id: str) -> Setting:
    """Return a set of house rules without its changes to one catalog item, or any ban on the item.

    If the house rules added the item, every rule that names it goes too. That is refused while
    another entry depends on it.
    """
    if "copy_of" in correction_of(setting, kind, entry_id):
        setting = _without_mentions(setting, kind, entry_id)
    return _with_correction(with_ban(entry_id, setting, False), kind, entry_id, {})


def _without_mentions(setting: Setting, kind: str, entry_id: str) -> Setting:
    name = corrected(setting, kind, entry_id).name
    keys = [key for key, target in REFERENCES.items() if target == kind]
    for _, other in changed_entries(setting):
        if other.id != entry_id and any(other.__dict__.get(key) == entry_id for key in keys):
            raise RefusedError(f"{other.name} uses {name}. Change that first")
    words = (entry_id, slug(name))

    def others(ids: Iterable[str]) -> list[str]:
        return [each for each in ids if each not in words]

    if isinstance(rules := catalog_of(setting).rules, GroupRules):
        about = [place for place, group in rules.subjects.items() if group.key == entry_id]
        setting = without_rules(setting, about)
    only = {group: tuple(others(ids)) for group, ids in setting.only.items()}
    return setting.edit(only=only, always=others(setting.always), offers=others(setting.offers))


def as_in_the_book(setting: Setting, kind: str, entry_id: str) -> Setting:
    """Return a setting in which an item has the figures of the book, or of its original."""
    correction = correction_of(setting, kind, entry_id)
    kept = {key: correction[key] for key in ("copy_of", "name") if key in correction}
    return _with_correction(setting, kind, entry_id, kept)


def book_only(setting: Setting) -> Setting:
    """Return a setting with no house rules left. Its new entries stay, as plain copies."""
    copies = {
        kind: {
            entry_id: {"copy_of": correction["copy_of"]}
            for entry_id, correction in setting.corrections(kind).items()
            if "copy_of" in correction
        }
        for kind in KINDS
    }
    return Setting(based_on=setting.based_on).with_keys(copies)
