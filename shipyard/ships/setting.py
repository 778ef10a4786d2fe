"""This module defines a setting, which is a GM's set of house rules for building ships."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, PlainValidator

from shipyard.base_model import FrozenMap, Id, Ids, Name, Spelled, Text, slug
from shipyard.errors import RefusedError
from shipyard.ships.appearance import Appearance
from shipyard.ships.catalog_lookup_tables import LARGEST_SM, SMALLEST_SM, TECH_LEVELS
from shipyard.ships.enums import CatalogGroup, FigureChange, GroupLimit, SettingLimit
from shipyard.ships.skill_roll_figures import SkillRollFigures
from shipyard.stored_document import FileType, StoredDocument
from shipyard.units import Amount, Count, between, exact, signed_dollars, whole

KINDS = ("system", "option", "room", "feature", "fuel", "weapon", "warhead")


def _frozen(value: object) -> object:
    if isinstance(value, Mapping):
        return FrozenMap((key, _frozen(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    return value


def _number_or_money(value: object) -> Fraction:
    try:
        return exact(value)
    except RefusedError:
        return signed_dollars(value)


# The keys of one catalog entry. They are checked when the catalog is built from them.
Correction = FrozenMap[Id, Annotated[object, AfterValidator(_frozen)]]
Corrections = FrozenMap[Id, Correction]
# Supplements go by the number of their volume, and 0 is the common house rules.
Volumes = Annotated[
    tuple[Annotated[int, whole(0, 8)], ...],
    Field(max_length=20),
    AfterValidator(lambda volumes: tuple(sorted(set(volumes)))),
]
Multiplier = Annotated[Fraction, between(0, 10**6)]
Addend = Annotated[Fraction, PlainValidator(_number_or_money)]
Size = Annotated[int, whole(SMALLEST_SM, LARGEST_SM, "sm")]
TechLevel = Annotated[int, whole(TECH_LEVELS[0], TECH_LEVELS[-1], "tl")]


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
    # These three go by group, and then by figure.
    times: FrozenMap[Id, FrozenMap[Id, Multiplier]] = Field(default_factory=FrozenMap)
    plus: FrozenMap[Id, FrozenMap[Id, Addend]] = Field(default_factory=FrozenMap)
    at_most: FrozenMap[Id, FrozenMap[Id, Addend]] = Field(default_factory=FrozenMap)
    # These say, by group, which ships may have one.
    min_sm: FrozenMap[Id, Size] = Field(default_factory=FrozenMap)
    max_sm: FrozenMap[Id, Size] = Field(default_factory=FrozenMap)
    min_tl: FrozenMap[Id, TechLevel] = Field(default_factory=FrozenMap)
    always: Ids = ()  # features that every ship is given
    must_have: Ids = ()  # groups of which every ship needs one
    limits: FrozenMap[Annotated[SettingLimit, Spelled], Amount] = Field(default_factory=FrozenMap)
    only: FrozenMap[Annotated[CatalogGroup, Spelled], Ids] = Field(default_factory=FrozenMap)
    factions: FrozenMap[Name, Appearance] = Field(default_factory=FrozenMap)
    own_sm4: bool = False  # the supplement's SM+4 figures are left out
    hull: Correction = Field(default_factory=FrozenMap)
    tables: Correction = Field(default_factory=FrozenMap)
    # These two are for campaigns, and change no ship.
    ports: Correction = Field(default_factory=FrozenMap)
    encounters: Correction = Field(default_factory=FrozenMap)
    skill_rolls: SkillRollFigures = Field(default_factory=lambda: SkillRollFigures())  # on voyages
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

    def figure_rules(self, change: FigureChange) -> FrozenMap[str, FrozenMap[str, Fraction]]:
        tables = (self.times, self.plus, self.at_most)
        return dict(zip(FigureChange, tables, strict=True))[change]

    def group_limits(self, limit: GroupLimit) -> FrozenMap[str, int]:
        return dict(zip(GroupLimit, (self.min_sm, self.max_sm, self.min_tl), strict=True))[limit]

    @property
    def has_group_rules(self) -> bool:
        figures = (self.cost_times, self.times, self.plus, self.at_most)
        return any((*figures, self.min_sm, self.max_sm, self.min_tl, self.banned, self.must_have))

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
        """Return these house rules with only the corrections and offers of the ids in `used`.

        Those of any other item that the kept rules refer to are kept too.
        """
        used = set(used)
        for ids in self.only.values():
            used.update(ids)
        while more := self._named_by(used) - used:
            used |= more
        kept = {}
        for kind in KINDS:
            kept[kind] = {key: each for key, each in self.corrections(kind).items() if key in used}
        offers = [each for each in self.offers if each in used]
        return self.edit(description="", offers=offers).with_keys(kept)
