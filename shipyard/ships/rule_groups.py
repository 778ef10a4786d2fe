"""This module defines the groups of catalog entries that a house rule can be about.

A group is everything, a category of systems, a kind of weapon, or one entry.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from shipyard.base_model import slug, unknown
from shipyard.errors import RefusedError
from shipyard.ships.catalog_items import CATEGORY_NAMES, CatalogItem, System, WeaponType
from shipyard.ships.enums import SPACE_DRIVES, Category, WeaponKind
from shipyard.ships.setting import KINDS

EntriesByKind = Mapping[str, Mapping[str, CatalogItem]]
HULL = "hull"


@dataclass(frozen=True)
class RuleGroup:
    """A RuleGroup is the subject of a house rule, such as all armor or the fusion torch."""

    key: str  # as a file has it
    title: str  # as a sentence starts with it
    kinds: tuple[str, ...]
    is_plural: bool = True
    is_one_entry: bool = False
    test: Callable[[CatalogItem], bool] = field(default=bool, compare=False)

    def has(self, kind: str, entry: CatalogItem) -> bool:
        if kind not in self.kinds or (isinstance(entry, System) and entry.is_one_off):
            return False
        return entry.id == self.key if self.is_one_entry else self.test(entry)

    def members(self, entries: EntriesByKind) -> Iterator[tuple[str, CatalogItem]]:
        """Yield each member with its kind, reading no more of the catalog than is asked for."""
        for kind in self.kinds:
            for entry_id in [self.key] if self.is_one_entry else entries[kind]:
                entry = entries[kind].get(entry_id)
                if entry and self.has(kind, entry):
                    yield kind, entry

    def verb(self, plural: str) -> str:
        """Return the title followed by a verb that agrees with it, as in "All armor has"."""
        singular = {"have": "has", "are": "is", "do": "does"}.get(plural, f"{plural}s")
        return f"{self.title} {plural if self.is_plural else singular}"

    @property
    def in_sentence(self) -> str:
        return self.title if self.is_one_entry else self.title.lower()

    @property
    def as_requirement(self) -> str:
        return self.in_sentence.removeprefix("all ")


def _systems(key: str, title: str, *categories: Category, is_plural: bool = True) -> RuleGroup:
    def test(entry: CatalogItem) -> bool:
        return isinstance(entry, System) and entry.category in categories

    return RuleGroup(key, title, ("system",), is_plural, test=test)


def _category(category: Category, title: str = "", is_plural: bool = True) -> RuleGroup:
    return _systems(category, title or CATEGORY_NAMES[category], category, is_plural=is_plural)


def _weapons(kind: WeaponKind, title: str) -> RuleGroup:
    def test(entry: CatalogItem) -> bool:
        return isinstance(entry, WeaponType) and entry.kind == kind

    return RuleGroup(kind, title, ("weapon",), test=test)


def _is_armament(entry: CatalogItem) -> bool:
    return not isinstance(entry, System) or entry.category == Category.WEAPON


def _is_reactor(entry: CatalogItem) -> bool:
    return (entry.copy_of or entry.id).startswith("reactor_")


GROUPS = {
    str(group.key): group
    for group in (
        _category(Category.ARMOR, "All armor", is_plural=False),
        RuleGroup(Category.WEAPON, "Weapons", ("weapon", "warhead", "system"), test=_is_armament),
        _weapons(WeaponKind.BEAM, "Beams"),
        _weapons(WeaponKind.GUN, "Guns"),
        _weapons(WeaponKind.LAUNCHER, "Missiles"),
        RuleGroup("warhead", "Warheads", ("warhead",)),
        _category(Category.DEFENSE),
        _category(Category.POWER),
        RuleGroup("reactor", "Reactors", ("system",), test=_is_reactor),
        _category(Category.FTL),
        _systems("drive", "Space drives", *SPACE_DRIVES),
        _category(Category.REACTION_ENGINE),
        _category(Category.REACTIONLESS_ENGINE),
        _category(Category.SAIL),
        _category(Category.AIR_ENGINE),
        _category(Category.FUEL, "Tanks and scoops"),
        RuleGroup("fuels", "Fuels", ("fuel",)),
        _category(Category.PAYLOAD, "Holds and hangars"),
        _category(Category.QUARTERS),
        RuleGroup("room", "Rooms", ("room",)),
        _category(Category.COMMAND, "Command and sensor systems"),
        _category(Category.INDUSTRY, "Industrial systems"),
        _category(Category.UTILITY, "Utility systems"),
        RuleGroup("feature", "Design features", ("feature",)),
        RuleGroup(HULL, "Hulls", (HULL,)),
        RuleGroup("system", "All systems", ("system",)),
        RuleGroup("all", "Everything", KINDS, is_plural=False),
    )
}
_SPELLINGS = {
    **{f"{key}s": group for key, group in GROUPS.items()},
    **{slug(name): GROUPS[category] for category, name in CATEGORY_NAMES.items()},
    **{slug(group.title): group for group in GROUPS.values()},
    "armour": GROUPS[Category.ARMOR],
    **GROUPS,
}


def entry_group(kinds: tuple[str, ...], entry: CatalogItem) -> RuleGroup:
    return RuleGroup(entry.id, entry.name, kinds, is_plural=False, is_one_entry=True)


class GroupFinder:
    """A GroupFinder turns the words of house rules into the groups that they name."""

    def __init__(self, entries: EntriesByKind) -> None:
        self.entries = entries

    @cached_property
    def _by_name(self) -> dict[str, RuleGroup]:
        named = {}
        for kind in reversed(KINDS):
            for entry in self.entries[kind].values():
                named[slug(entry.name)] = named[entry.id] = entry_group((kind,), entry)
        return named

    def find(self, word: str) -> RuleGroup:
        """Return the group that a word names, or raise RefusedError.

        An entry's id comes first, then a group's word, and then an entry's name.
        """
        if kinds := tuple(kind for kind in KINDS if word in self.entries[kind]):
            return entry_group(kinds, self.entries[kinds[0]][word])
        if word in _SPELLINGS:
            return _SPELLINGS[word]
        for spelling in (word, word.removesuffix("s"), word.replace("armour", "armor")):
            if spelling in self._by_name:
                return self._by_name[spelling]
        raise RefusedError(unknown("group or catalog entry", word, [*_SPELLINGS, *self._by_name]))
