"""This module reads the house rules that are about groups of entries, and applies them on demand.

Nothing is worked out for an entry until a ship asks for it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar

from shipyard.errors import RefusedError
from shipyard.ships.catalog_items import KIND_OF_MODEL, CatalogItem, Technology
from shipyard.ships.enums import Category, FigureChange, GroupLimit
from shipyard.ships.figure_rules import FIGURE_SPELLINGS, FigureRule, no_such_figure, spared_by
from shipyard.ships.rule_groups import (
    GROUPS,
    HULL,
    EntriesByKind,
    GroupFinder,
    RuleGroup,
    entry_group,
)
from shipyard.ships.setting import Setting

E = TypeVar("E", bound=CatalogItem)
COST_TIMES = "cost_times"


class RulePlace(NamedTuple):
    """This says where a setting keeps one rule: under which key, group and figure."""

    key: str
    group: str
    figure: str = ""


def without_rules(setting: Setting, places: Iterable[RulePlace]) -> Setting:
    gone = set(places)
    changes: dict[str, object] = {}
    for key in {place.key for place in gone}:
        rules = setting.__dict__[key]
        words = [word for word in rules if RulePlace(key, word) not in gone]
        if isinstance(rules, tuple):
            changes[key] = words
        elif key in list(FigureChange):
            left = {
                word: {f: n for f, n in rules[word].items() if RulePlace(key, word, f) not in gone}
                for word in words
            }
            changes[key] = {word: amounts for word, amounts in left.items() if amounts}
        else:
            changes[key] = {word: rules[word] for word in words}
    return setting.with_keys(changes)


class LimitRule(NamedTuple):
    """A LimitRule keeps a group to ships of some size or TL, as "stardrives need SM+9" does."""

    group: RuleGroup
    limit: GroupLimit
    amount: int

    @property
    def needed(self) -> str:
        if self.limit == GroupLimit.MIN_TL:
            return f"TL{self.amount}"
        if self.limit == GroupLimit.MAX_SM:
            return f"SM+{self.amount} or smaller"
        return f"SM+{self.amount}"

    @property
    def sentence(self) -> str:
        return f"{self.group.verb('need')} {self.needed}"

    def is_broken(self, sm: int, tl: int) -> bool:
        if self.limit == GroupLimit.MIN_TL:
            return tl < self.amount
        if self.limit == GroupLimit.MAX_SM:
            return sm > self.amount
        return sm < self.amount


class GroupRules:
    """This holds a setting's rules about groups, each under its place in the setting.

    Making one raises RefusedError for a rule that names nothing, or a figure that its group lacks.
    """

    def __init__(
        self,
        setting: Setting,
        entries: EntriesByKind,
        book: EntriesByKind,
        find_system: Callable[[str], str],
    ) -> None:
        """Read the rules. `entries` have the setting's corrections, and those of `book` do not."""
        self.entries = entries
        self.book = book
        self._finder = GroupFinder(entries)
        self.figure_rules = dict(self._cost_rules(setting, find_system))
        for change in FigureChange:
            for word, amounts in setting.figure_rules(change).items():
                self.figure_rules.update(self._read(change, word, amounts))
        self.limits = {
            RulePlace(limit, word): LimitRule(self._aboard(limit, word), limit, amount)
            for limit in GroupLimit
            for word, amount in setting.group_limits(limit).items()
        }
        self.bans = {
            RulePlace("banned", word): self._group("banned", word) for word in setting.banned
        }
        self.required = {RulePlace("must_have", w): self._required(w) for w in setting.must_have}
        self._on_groups: list[FigureRule] = []
        self._on_entry: dict[str, list[FigureRule]] = {}
        for rule in self.figure_rules.values():
            if rule.group.is_one_entry:
                self._on_entry.setdefault(rule.group.key, []).append(rule)
            else:
                self._on_groups.append(rule)
        self._banned_groups = [group for group in self.bans.values() if not group.is_one_entry]
        self._histories: dict[tuple[str, str], list[tuple[str, CatalogItem]]] = {}

    def _group(self, key: str, word: str) -> RuleGroup:
        try:
            return self._finder.find(word)
        except RefusedError as error:
            raise RefusedError(f"{key}: {error}") from None

    def _aboard(self, key: str, word: str) -> RuleGroup:
        group = self._group(key, word)
        if set(group.kinds) <= {"fuel", HULL}:
            raise RefusedError(f"{key} {word}: name something that is fitted to a ship")
        return group

    def _required(self, word: str) -> RuleGroup:
        group = self._aboard("must_have", word)
        if group.kinds == ("feature",):
            raise RefusedError(f"must_have {word}: put a feature under 'always'")
        return group

    def _cost_rules(
        self, setting: Setting, find_system: Callable[[str], str]
    ) -> Iterator[tuple[RulePlace, FigureRule]]:
        for word, times in setting.cost_times.items():
            try:
                if word in list(Category):
                    group = replace(GROUPS[word], kinds=("system",))
                else:
                    group = entry_group(("system",), self.entries["system"][find_system(word)])
            except RefusedError as error:
                raise RefusedError(f"{COST_TIMES}: {error}") from None
            yield RulePlace(COST_TIMES, word), FigureRule(group, "cost", FigureChange.TIMES, times)

    def _read(
        self, change: FigureChange, word: str, amounts: Mapping[str, Fraction]
    ) -> Iterator[tuple[RulePlace, FigureRule]]:
        group = self._group(change, word)
        for typed, amount in amounts.items():
            figure = FIGURE_SPELLINGS.get(typed, typed)
            rule = FigureRule(group, figure, change, amount, spared_by(figure, amounts))
            if not (rule.is_sound(self.entries) or rule.is_sound(self.book)):
                cause = no_such_figure(group, typed, change, self.entries)
                raise RefusedError(f"{change} {word}: {cause}")
            yield RulePlace(change, word, typed), rule

    def _rules_for(self, entry_id: str) -> list[FigureRule]:
        order = list(FigureChange)
        rules = [*self._on_groups, *self._on_entry.get(entry_id, ())]
        return sorted(rules, key=lambda rule: order.index(rule.change))

    def history(self, entry: E) -> Sequence[tuple[str, E]]:
        """List a catalog entry before any rule, and then as each leaves it, with its sentence."""
        kind = KIND_OF_MODEL[type(entry)]
        if (kind, entry.id) not in self._histories:
            latest = self.entries[kind][entry.id]
            steps = [("", latest)]
            for rule in self._rules_for(entry.id):
                if (changed := rule.applied(kind, latest)) is not latest:
                    steps.append((rule.sentence, changed))
                    latest = changed
            self._histories[kind, entry.id] = steps
        return [(text, each.as_a(type(entry))) for text, each in self._histories[kind, entry.id]]

    def is_banned(self, entry: Technology) -> bool:
        return any(group.has(KIND_OF_MODEL[type(entry)], entry) for group in self._banned_groups)

    def unmet_limit(self, entry: Technology, sm: int, tl: int) -> str:
        """Return what a ship of this size and TL lacks to have an entry, such as "SM+9", if any."""
        kind = KIND_OF_MODEL[type(entry)]
        for rule in self.limits.values():
            if rule.is_broken(sm, tl) and rule.group.has(kind, entry):
                return rule.needed
        return ""

    def missing_from(self, aboard: Sequence[Technology]) -> list[str]:
        """Name each thing that every ship must have, and that is not among `aboard`."""
        return [
            group.as_requirement
            for group in self.required.values()
            if not any(group.has(KIND_OF_MODEL[type(entry)], entry) for entry in aboard)
        ]

    @cached_property
    def subjects(self) -> dict[RulePlace, RuleGroup]:
        """This is the group that each rule is about."""
        figures = {place: rule.group for place, rule in self.figure_rules.items()}
        limits = {place: rule.group for place, rule in self.limits.items()}
        return figures | limits | self.bans | self.required

    def places_idle_for(self, used: Sequence[Technology]) -> list[RulePlace]:
        """List the rules that make no difference to a ship that is built of these entries."""
        members = [(HULL, HULL), *((KIND_OF_MODEL[type(entry)], entry.id) for entry in used)]
        listed = [(kind, self.entries[kind][entry_id]) for kind, entry_id in members]
        idle = []
        for place, group in self.subjects.items():
            if rule := self.figure_rules.get(place):
                matters = any(rule.keys_in(kind, entry) for kind, entry in listed)
            else:
                matters = any(group.has(kind, entry) for kind, entry in listed)
            if not matters and place not in self.required:
                idle.append(place)
        return idle

    def needs_only_the_book(self, place: RulePlace) -> bool:
        """Say whether a rule would mean the same without the setting's corrections and entries."""
        group = self.subjects[place]
        is_in_book = all(place.group in self.book[kind] for kind in group.kinds)
        if group.is_one_entry and not is_in_book:
            return False
        return place not in self.figure_rules or self.figure_rules[place].is_sound(self.book)
