"""This module defines a setting, which is a GM's set of house rules for building ships."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from shipyard.base_model import FrozenMap, Id, Ids, Name, Spelled, Text, slug
from shipyard.ships.appearance import Appearance
from shipyard.ships.enums import CatalogGroup, SettingLimit
from shipyard.stored_document import FileType, StoredDocument
from shipyard.units import Amount, Count, whole

KINDS = ("system", "option", "room", "feature", "fuel", "weapon", "warhead")


def _frozen(value: object) -> object:
    if isinstance(value, Mapping):
        return FrozenMap((key, _frozen(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    return value


# The keys of one catalog entry. They are checked when the catalog is built from them.
Correction = FrozenMap[Id, Annotated[object, AfterValidator(_frozen)]]
Corrections = FrozenMap[Id, Correction]
# Supplements go by the number of their volume, and 0 is the common house rules.
Volumes = Annotated[
    tuple[Annotated[int, whole(0, 8)], ...],
    Field(max_length=20),
    AfterValidator(lambda volumes: tuple(sorted(set(volumes)))),
]


class Setting(StoredDocument):
    """A setting is a GM's house rules for ships: changed figures, new items, bans and limits."""

    file_type: ClassVar = FileType.SETTING
    name: Name = "House rules"
    description: Text = ""
    based_on: Id = ""  # a built-in setting
    supplements: Volumes = ()
    superscience: bool = True
    banned: Ids = ()
    offers: Ids = ()
    lost_from_tl: Count = 0
    cost_times: FrozenMap[Id, Amount] = Field(default_factory=FrozenMap)  # by category or system
    limits: FrozenMap[Annotated[SettingLimit, Spelled], Amount] = Field(default_factory=FrozenMap)
    only: FrozenMap[Annotated[CatalogGroup, Spelled], Ids] = Field(default_factory=FrozenMap)
    factions: FrozenMap[Name, Appearance] = Field(default_factory=FrozenMap)
    own_sm4: bool = False  # the supplement's SM+4 figures are left out
    hull: Correction = Field(default_factory=FrozenMap)
    tables: Correction = Field(default_factory=FrozenMap)
    system: Corrections = Field(default_factory=FrozenMap)
    option: Corrections = Field(default_factory=FrozenMap)
    room: Corrections = Field(default_factory=FrozenMap)
    feature: Corrections = Field(default_factory=FrozenMap)
    fuel: Corrections = Field(default_factory=FrozenMap)
    weapon: Corrections = Field(default_factory=FrozenMap)
    warhead: Corrections = Field(default_factory=FrozenMap)

    @property
    def id(self) -> str:
        return slug(self.name)[:200] or "house_rules"

    def corrections(self, kind: str) -> Corrections:
        found: Corrections = getattr(self, kind)
        return found

    def _named_by(self, ids: set[str]) -> set[str]:
        """Return the ids of the catalog items that the house rules for `ids` might refer to.

        Every text value in those rules is taken as a possible id. When house rules are trimmed to
        what a ship uses, the rules for these items must be kept too.
        """
        named = set()
        for kind in KINDS:
            for entry_id, correction in self.corrections(kind).items():
                if entry_id in ids:
                    named |= {slug(each) for each in correction.values() if isinstance(each, str)}
        return named

    def limited_to(self, used: set[str]) -> "Setting":
        """Return these house rules cut down to those that affect the catalog ids in `used`.

        Rules for any other item that the kept rules refer to are kept too.
        """
        used = used.union(self.cost_times)
        for ids in self.only.values():
            used.update(ids)
        while more := self._named_by(used) - used:
            used |= more
        kept = {}
        for kind in KINDS:
            kept[kind] = {key: each for key, each in self.corrections(kind).items() if key in used}
        banned = [each for each in self.banned if each in used]
        offers = [each for each in self.offers if each in used]
        return self.edit(description="", banned=banned, offers=offers).with_keys(kept)
