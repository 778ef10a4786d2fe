"""This module builds the catalog of ship systems from the rulebooks and a GM's house rules."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, Protocol, TypeVar

import tomli

from shipyard.base_model import REFUSALS, explain, slug, unknown, words
from shipyard.errors import RefusedError
from shipyard.paths import RESOURCES
from shipyard.ships.appearance import Appearance
from shipyard.ships.catalog_items import (
    CORE_BOOK,
    SM4_VOLUME,
    CatalogItem,
    Feature,
    FuelType,
    Gunnery,
    HullSizes,
    Option,
    Room,
    SharedFigures,
    System,
    Technology,
    Warhead,
    WeaponType,
)
from shipyard.ships.catalog_lookup_tables import BySM, CatalogRow
from shipyard.ships.enums import CatalogGroup, SettingLimit, WeaponKind
from shipyard.ships.setting import KINDS, Correction, Setting
from shipyard.units import exact, number

SM4 = 4
E = TypeVar("E", bound=CatalogItem)
_MODELS: dict[str, type[Technology]] = dict(
    zip(KINDS, (System, Option, Room, Feature, FuelType, WeaponType, Warhead), strict=True)
)
REFERENCES = {
    "fuel": "fuel",
    "acts_as_engine": "system",
    "acts_as_screen": "system",
    "needs_feature": "feature",
    "needs_one": "system",
}


class UnusableReason(NamedTuple):
    """This says why a ship cannot use a catalog item, both as a phrase and as a short tag.

    The phrase follows the item's name, as in "goes only in the rear hull".
    """

    text: str
    tag: str = ""

    def __str__(self) -> str:
        return self.text


class LazyCatalogItems(Mapping[str, Technology]):
    """This mapping validates each catalog item only when it is first asked for.

    Showing one ship then waits only for the items that the ship uses.
    """

    def __init__(self, ids: Iterable[str], make: Callable[[str], Technology]) -> None:
        self._make = make
        self._made: dict[str, Technology | None] = dict.fromkeys(ids)

    def __getitem__(self, entry_id: str) -> Technology:
        entry = self._made[entry_id]
        if entry is None:
            entry = self._made[entry_id] = self._make(entry_id)
        return entry

    def __contains__(self, entry_id: object) -> bool:
        return entry_id in self._made

    def __iter__(self) -> Iterator[str]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)


class RulesOverGroups(Protocol):
    """This is what a catalog asks of the rules in `group_rules.py`, which load only if needed."""

    def history(self, entry: E) -> Sequence[tuple[str, E]]: ...

    def is_banned(self, entry: Technology) -> bool: ...

    def unmet_limit(self, entry: Technology, sm: int, tl: int) -> str: ...

    def missing_from(self, aboard: Sequence[Technology]) -> list[str]: ...


@dataclass(frozen=True, eq=False)
class Catalog:
    """A Catalog holds all that ships can be built from under one set of house rules.

    That is every system, option, room, design feature, fuel and weapon.
    """

    hull: HullSizes
    tables: SharedFigures
    gunnery: Gunnery
    system: Mapping[str, System]
    option: Mapping[str, Option]
    room: Mapping[str, Room]
    feature: Mapping[str, Feature]
    fuel: Mapping[str, FuelType]
    weapon: Mapping[str, WeaponType]
    warhead: Mapping[str, Warhead]
    name: str = "Core rules"
    superscience: bool = True
    banned: frozenset[str] = frozenset()
    offers: frozenset[str] = frozenset()
    lost_from_tl: int = 0
    limits: Mapping[SettingLimit, Fraction] = field(default_factory=dict)
    only: Mapping[CatalogGroup, frozenset[str]] = field(default_factory=dict)
    volumes: frozenset[int] = frozenset()  # the supplements that are in play
    factions: Mapping[str, Appearance] = field(default_factory=dict)
    always: tuple[str, ...] = ()  # the features that every ship is given
    rules: RulesOverGroups | None = None
    has_book_sm4: bool = True
    unknown_at_sm4: frozenset[str] = frozenset()
    supplementary: frozenset[str] = frozenset()  # the ids that the supplements brought
    own_names: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by kind and name

    @property
    def sizes(self) -> list[int]:
        return list(self.hull.tons)

    def sizes_in(self, volumes: Collection[int]) -> list[int]:
        """Return the hull sizes (SM) available to a GM who uses these supplement volumes."""
        hides_sm4 = self.has_book_sm4 and SM4_VOLUME not in volumes
        return [sm for sm in self.sizes if not (hides_sm4 and sm == SM4)]

    def systems_in(self, volumes: Collection[int]) -> Iterator[System]:
        """Yield the ship systems in the core rulebook and in the given supplement volumes.

        With no volume given, the supplements' systems are not even parsed.
        """
        own = set(self.own_names.values())
        for system_id in self.system:
            if volumes or system_id in own or system_id not in self.supplementary:
                system = self.system[system_id]
                if system.is_in(volumes):
                    yield system

    def entries(self, kind: str) -> Mapping[str, Technology]:
        found: Mapping[str, Technology] = getattr(self, kind)
        return found

    @property
    def entries_by_kind(self) -> Mapping[str, Mapping[str, CatalogItem]]:
        """These are all the entries. The hull sizes and the shared figures are a kind each."""
        singles = {each.id: {each.id: each} for each in (self.hull, self.tables)}
        return {**{kind: self.entries(kind) for kind in KINDS}, **singles}

    def history(self, entry: E) -> Sequence[tuple[str, E]]:
        """List an entry before the rules about groups, and then after each, with its sentence."""
        if self.rules is None:
            return [("", entry)]
        return self.rules.history(entry)

    def find(self, kind: str, word: str) -> str:
        """Return the id of the catalog item with this id or name, or raise RefusedError."""
        entries, wanted = self.entries(kind), slug(word)
        if wanted in entries:
            if wanted in self.supplementary:
                # A setting may have had an entry of this name before a supplement did.
                return self.own_names.get((kind, wanted), wanted)
            return wanted
        names = {slug(entry.name): entry.id for entry in entries.values()}
        for spelling in (wanted, wanted.removesuffix("s"), wanted.replace("armour", "armor")):
            if spelling in entries or spelling in names:
                return names.get(spelling, spelling)
        raise RefusedError(unknown(kind, word, [*entries, *names]))

    def refusal(self, entry: Technology) -> UnusableReason | None:
        """Say why the house rules forbid a catalog item, or return None if they allow it."""
        if entry.id in self.banned or (self.rules and self.rules.is_banned(entry)):
            return UnusableReason(f"is banned in {self.name}", "banned")
        if entry.superscience and not self.superscience:
            return UnusableReason(
                f"is superscience, which {self.name} does not have", "superscience"
            )
        if entry.setting_only and entry.id not in self.offers:
            return UnusableReason(f"is not offered in {self.name}", "not offered")
        group = entry.catalog_group if self.only else None
        if group and group in self.only and entry.id not in self.only[group]:
            return UnusableReason(f"is not allowed in {self.name}", "not allowed")
        latest = self.limits.get(SettingLimit.TL)
        if latest is not None and entry.tl > latest:
            above = f"above TL{number(latest)}"
            return UnusableReason(f"is {above}, the limit in {self.name}", above)
        if entry.weaker and (mistake := self.mistake_in(entry)):
            return UnusableReason(f"{mistake}. Mend it in the house rules", "has a mistake")
        return None

    def mistake_in(self, entry: CatalogItem) -> str:
        """Say what keeps a weapon that a setting has changed from working, if anything does.

        Such a setting is not refused, so that the ships that were saved with it still open.
        """
        if isinstance(entry, WeaponType) and entry.kind == WeaponKind.BEAM:
            for what, row, rows in (
                ("damage", entry.damage_row, self.gunnery.beam_damage),
                ("range", entry.range_row, self.gunnery.beam_range),
            ):
                if row and row not in rows:
                    return f"has no {what}: its {what}_row '{row}' is not one of {', '.join(rows)}"
        if isinstance(entry, Warhead):
            for damage in (entry.damage, entry.linked_damage):
                if not re.match(r"\s*(\d|[dD]\b|[dD][6x×+*-])", damage):
                    return f"has no damage: '{damage[:40]}' is not dice, such as 4d×1000"
        return ""


def read_book(name: str) -> dict[str, Any]:
    """Load a bundled TOML file of rulebook data, leaving each catalog item as unparsed text.

    Items are parsed on demand, since a ship can be shown before most of them are needed.
    """
    entries: dict[str, dict[str, str]] = {kind: {} for kind in KINDS}
    others = []
    for table in (RESOURCES / name).read_text("utf-8").split("\n["):
        header, _, keys = table.partition("]")
        kind, _, entry_id = header.partition(".")
        if kind in entries:
            entries[kind][entry_id] = keys
        else:
            others.append(table)
    return tomli.loads("\n[".join(others)) | entries


@cache
def base_catalog(with_sm4: bool = True) -> Catalog:
    core, more = read_book("catalog.toml"), read_book("supplements.toml")
    texts = {kind: core[kind] | more[kind] for kind in KINDS}
    sm4 = more["sm4"] if with_sm4 else {}

    def entry(kind: str, entry_id: str) -> Technology:
        keys = _with_sm4(tomli.loads(texts[kind][entry_id]), sm4.get(kind, {}).get(entry_id, {}))
        return _MODELS[kind].model_validate({"id": entry_id, **keys})

    entries: dict[str, Any] = {
        kind: LazyCatalogItems(texts[kind], partial(entry, kind)) for kind in KINDS
    }
    hull = _with_sm4(core["hull"], sm4.get("hull", {}))
    tables = core["tables"] | more["tables"]
    return Catalog(
        hull=HullSizes.model_validate({"id": "hull", "name": "Hull sizes", **hull}),
        tables=SharedFigures.model_validate({"id": "tables", "name": "Shared figures", **tables}),
        gunnery=Gunnery.model_validate(core["gunnery"]),
        unknown_at_sm4=frozenset(sm4.get("not_found", ())),
        has_book_sm4=with_sm4,
        supplementary=frozenset(each for kind in KINDS for each in more[kind]),
        **entries,
    )


def _with_sm4(keys: dict[str, Any], cells: Mapping[str, object]) -> dict[str, Any]:
    """Extend a catalog item's values by hull size down to SM+4, the size that a supplement adds.

    Return the item's data with those values merged in. They are stored apart because every list of
    values by hull size starts at SM+5.
    """
    return keys | {
        name: BySM({SM4: exact(cell), **BySM.read(keys[name])}) for name, cell in cells.items()
    }


@cache
def built_in_settings() -> Mapping[str, Setting]:
    files = sorted((RESOURCES / "settings").glob("*.setting"))
    settings = (Setting.model_validate(tomli.loads(file.read_text("utf-8"))) for file in files)
    return {setting.id: setting for setting in settings}


def built_in_catalog(setting_id: str) -> Catalog:
    if not setting_id:
        return base_catalog()
    if setting_id not in built_in_settings():
        raise RefusedError(unknown("setting", setting_id, built_in_settings()))
    return catalog_of(built_in_settings()[setting_id])


def basis_of(setting: Setting) -> Catalog:
    """Return the catalog of ship systems as it is before a set of house rules changes it."""
    usual = built_in_catalog(setting.based_on)
    if not setting.own_sm4:
        return usual
    if parent := built_in_settings().get(setting.based_on):
        return catalog_of(parent.edit(own_sm4=True))
    return base_catalog(with_sm4=False)


@lru_cache(maxsize=64)
def corrected_catalog(setting: Setting) -> Catalog:
    """Build the catalog with a setting's corrections and new entries, but none of its other rules.

    Raise RefusedError, naming the item, if one makes no sense.
    """
    base = basis_of(setting)
    changed = {kind: _changed_entries(base, setting, kind) for kind in KINDS}
    entries: dict[str, Any] = {
        kind: _laid_over(base.entries(kind), changed[kind]) for kind in KINDS
    }
    catalog = replace(
        base,
        name=setting.name,
        superscience=base.superscience and setting.superscience,
        lost_from_tl=setting.lost_from_tl or base.lost_from_tl,
        hull=_corrected(base.hull, setting.hull, "hull"),
        tables=_corrected(base.tables, setting.tables, "tables"),
        **entries,
    )
    _check_references(catalog, changed)
    own_names = {}
    for kind in KINDS:
        for entry in changed[kind].values():
            if entry.copy_of:
                own_names[kind, slug(entry.name)] = entry.id
    return replace(catalog, own_names=own_names)


@lru_cache(maxsize=64)
def catalog_of(setting: Setting) -> Catalog:
    """Build the catalog of ship systems with a set of house rules applied.

    Raise RefusedError, naming the item, if a house rule makes no sense.
    """
    base = corrected_catalog(setting)
    always = _features_named(base, setting.always)
    catalog = replace(
        base,
        volumes=base.volumes.union(setting.supplements),
        factions={**base.factions, **setting.factions},
        limits=setting.limits,
        only={group: _all_of(base, group, ids) for group, ids in setting.only.items()},
        offers=base.offers.union(always, (_find_anywhere(base, word) for word in setting.offers)),
        always=tuple(dict.fromkeys((*base.always, *always))),
    )
    if setting.has_group_rules:
        catalog = _with_group_rules(catalog, setting)
    _check_always(catalog)
    return catalog


def _with_group_rules(catalog: Catalog, setting: Setting) -> Catalog:
    from shipyard.ships.group_rules import GroupRules

    book = basis_of(setting).entries_by_kind
    rules = GroupRules(setting, catalog.entries_by_kind, book, partial(catalog.find, "system"))

    def ruled(kind: str, entry_id: str) -> Technology:
        _, entry = rules.history(catalog.entries(kind)[entry_id])[-1]
        return entry

    entries: dict[str, Any] = {
        kind: LazyCatalogItems(catalog.entries(kind), partial(ruled, kind)) for kind in KINDS
    }
    _, hull = rules.history(catalog.hull)[-1]
    banned = catalog.banned.union(group.key for group in rules.bans.values() if group.is_one_entry)
    return replace(catalog, rules=rules, hull=hull, banned=banned, **entries)


def _features_named(catalog: Catalog, words: Iterable[str]) -> list[str]:
    try:
        return [catalog.find("feature", word) for word in words]
    except REFUSALS as error:
        raise RefusedError(f"always: {error}") from None


def _check_always(catalog: Catalog) -> None:
    alternatives: dict[str, Feature] = {}
    for feature_id in catalog.always:
        feature = catalog.feature[feature_id]
        if refusal := catalog.refusal(feature):
            raise RefusedError(f"always: no ship can have {feature.name}, since it {refusal}")
        other = alternatives.setdefault(feature.group, feature)
        if feature.group and other is not feature:
            raise RefusedError(f"always: {other.name} and {feature.name} cannot be combined")


def _all_of(catalog: Catalog, group: CatalogGroup, names: Iterable[str]) -> frozenset[str]:
    try:
        kind = "weapon" if group == CatalogGroup.WEAPONS else "system"
        return frozenset(catalog.find(kind, name) for name in names)
    except REFUSALS as error:
        raise RefusedError(f"only {group}: {error}") from None


def _laid_over(
    base: Mapping[str, Technology], changed: Mapping[str, Technology]
) -> LazyCatalogItems:
    return LazyCatalogItems(
        [*base, *changed], lambda entry_id: changed.get(entry_id) or base[entry_id]
    )


def _changed_entries(base: Catalog, setting: Setting, kind: str) -> dict[str, Technology]:
    entries = {}
    for entry_id, correction in setting.corrections(kind).items():
        place = f"{kind} {entry_id}"
        source = str(correction.get("copy_of", ""))
        try:
            original = base.entries(kind)[base.find(kind, source or entry_id)]
        except REFUSALS as error:
            hint = "" if source else ' (a new entry needs copy_of = "an existing one")'
            raise RefusedError(f"{place}: {error}{hint}") from None
        if source:
            original = original.edit(
                id=entry_id, name=words(entry_id), copy_of=original.id, volume=CORE_BOOK
            )
        entries[original.id] = _corrected(original, correction.put("copy_of", None), place)
    return entries


def _corrected(entry: E, correction: Correction, place: str) -> E:
    changes = {}
    for key, value in correction.put("id", None).items():
        old = entry.__dict__.get(key)
        try:
            changes[key] = old.corrected(value) if isinstance(old, CatalogRow) else value
        except REFUSALS as error:
            raise RefusedError(f"{place} {key}: {error}") from None
    marks = {key: "house-rule" for key in changes if key != "name"}
    try:
        return entry.with_keys(changes | {"weaker": {**entry.weaker, **marks}})
    except REFUSALS as error:
        raise RefusedError(f"{place} {explain(error)}") from None


def _check_references(catalog: Catalog, changed: Mapping[str, Mapping[str, Technology]]) -> None:
    if not catalog.sizes or not all(catalog.hull.tons.values()):
        raise RefusedError("hull tons: every size needs a mass, and there must be one size")
    for kind in KINDS:
        for entry in changed[kind].values():
            for key, target in REFERENCES.items():
                named = entry.__dict__.get(key)
                if named and named not in catalog.entries(target):
                    cause = unknown(target, named, catalog.entries(target))
                    raise RefusedError(f"{kind} {entry.id} {key}: {cause}")


def _find_anywhere(catalog: Catalog, word: str) -> str:
    if any(word in catalog.entries(kind) for kind in KINDS):
        return word
    entries = [entry for kind in KINDS for entry in catalog.entries(kind).values()]
    ids = {slug(entry.name): entry.id for entry in entries} | {e.id: e.id for e in entries}
    if word not in ids:
        raise RefusedError(unknown("catalog entry", word, ids))
    return ids[word]
