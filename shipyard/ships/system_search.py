"""This module finds the systems that a GM means by a few typed letters, the likeliest first."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

import tomli

from shipyard.base_model import slug
from shipyard.paths import RESOURCES
from shipyard.ships.catalog import Catalog
from shipyard.ships.catalog_items import CATEGORY_NAMES, VOLUMES, System, Technology
from shipyard.ships.catalog_search import SystemOffer, offers
from shipyard.ships.design_edits import new_slot
from shipyard.ships.enums import SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats
from shipyard.ships.supplements_in_play import book_name, volumes_offered

SHORTEST_WORD = 3  # letters of a query that also looks among ordinary words, weapons and rooms


class Closeness(IntEnum):
    """This enum says how a system answers a search, the closest first."""

    MEANT = auto()  # the search is an ordinary word for it
    NAME_STARTS = auto()
    WORDS_START = auto()
    PERHAPS_MEANT = auto()  # the search is the start of an ordinary word for it
    KIND = auto()  # the search starts a word of its id or category
    HOLDS = auto()  # a weapon or room that it can hold answers the search
    INSIDE_A_WORD = auto()


class SearchMatch(NamedTuple):
    """This says how closely an entry answers a search, and its place among a word's meanings."""

    closeness: Closeness
    place: int = 0


@cache
def ordinary_words() -> dict[str, list[str]]:
    """Read the words that a GM might type, each with the ids and categories that it can mean."""
    table = tomli.loads((RESOURCES / "search_words.toml").read_text("utf-8"))
    return {slug(word): meanings for key, meanings in table.items() for word in key.split(",")}


def _starts_words(wanted: str, text: str) -> bool:
    """Return whether each word of a query is the start of some word in the text."""
    return all(f"_{word}" in f"_{slug(text)}" for word in wanted.split("_"))


def _place_among(meanings: Sequence[str], entry: Technology) -> int | None:
    names = [entry.id, entry.copy_of]
    if isinstance(entry, System):
        names.append(entry.category)
    return next((place for place, meaning in enumerate(meanings) if meaning in names), None)


class _Query:
    """A query is the GM's typed text, with all that it may mean as an ordinary word."""

    def __init__(self, text: str) -> None:
        words = ordinary_words()
        self.wanted = slug(text)
        self.singular = self.wanted
        if len(self.wanted) > SHORTEST_WORD:
            self.singular = self.wanted.removesuffix("s")
        self.is_a_word = len(self.wanted) >= SHORTEST_WORD
        self.meant = words.get(self.wanted) or words.get(self.singular, [])
        self.perhaps_meant: list[str] = []
        if self.is_a_word:
            for word, meanings in words.items():
                if word.startswith(self.wanted):
                    self.perhaps_meant += meanings

    def match(self, entry: Technology) -> SearchMatch | None:
        """Say how an entry answers by its name, or by an ordinary word for it."""
        if (place := _place_among(self.meant, entry)) is not None:
            return SearchMatch(Closeness.MEANT, place)
        is_named = _starts_words(self.wanted, entry.name)
        if (place := _place_among(self.perhaps_meant, entry)) is not None:
            if is_named and not self.meant:  # so "chem" already gives what "chemical" will
                return SearchMatch(Closeness.MEANT, place)
            if not is_named:
                return SearchMatch(Closeness.PERHAPS_MEANT, place)
        if slug(entry.name).startswith(self.wanted):
            return SearchMatch(Closeness.NAME_STARTS)
        if is_named:
            return SearchMatch(Closeness.WORDS_START)
        if _starts_words(self.singular, entry.name):
            return SearchMatch(Closeness.KIND)
        return None

    def match_system(self, system: System) -> SearchMatch | None:
        if match := self.match(system):
            return match
        keywords = f"{system.name} {system.id} {CATEGORY_NAMES[system.category]}"
        if _starts_words(self.wanted, keywords):
            return SearchMatch(Closeness.KIND)
        if self.wanted in slug(system.name):
            return SearchMatch(Closeness.INSIDE_A_WORD)
        return None

    def match_contents(self, entry: Technology) -> SearchMatch | None:
        """Say how a weapon or room answers, on behalf of the system that would hold it."""
        match = self.match(entry) if self.is_a_word else None
        if match is None or _place_among(self.meant, entry) is not None:
            return match
        return SearchMatch(Closeness.HOLDS, match.closeness)


def _matches(
    query: _Query, candidates: list[SystemOffer], catalog: Catalog, volumes: frozenset[int]
) -> Iterator[tuple[SystemOffer, SearchMatch]]:
    """Yield each way in which a system answers: by itself, or by a room or weapon that it holds.

    A battery is yielded once for each matching weapon, already fitted with it.
    """
    rooms = [query.match_contents(room) for room in catalog.room.values() if room.is_in(volumes)]
    weapons = [(weapon, query.match_contents(weapon)) for weapon in catalog.weapon.values()]
    for offer in candidates:
        part = offer.part
        if match := query.match_system(part.system):
            yield offer, match
        if part.system.cabins:
            yield from ((offer, match) for match in rooms if match)
        for weapon, match in weapons:
            if match and part.system.mounts:
                slot = new_slot(part.system, catalog, part.frame.tl, weapon.id)
                armed = InstalledSystem(part.frame, part.address, slot, fit=part.fit)
                yield SystemOffer(armed, weapon), match


def find_systems(text: str, stats: Stats, address: Address, size: SystemSize) -> list[SystemOffer]:
    """Return the systems that answer a search for one slot of a ship, the likeliest first.

    Those from books that are off for this ship are found too. With no text, all that the ship is
    offered is listed.
    """
    volumes = volumes_offered(stats.whole)
    query = _Query(text)
    if not query.wanted:
        offered = offers(stats.frame, size, volumes)
        return sorted(offered, key=lambda offer: bool(offer.objection_at(address)))
    aboard = {part.system.id for part in stats.parts}

    def rank(found: tuple[SystemOffer, SearchMatch]) -> tuple[int, ...]:
        offer, match = found
        system = offer.part.system
        is_made_for_here = system.location.section == address.section and not address.is_core
        return (
            slug(offer.name) != query.wanted,
            match.closeness == Closeness.INSIDE_A_WORD,
            offer.volume_missing_from(volumes) is not None,
            bool(offer.objection_at(address)),
            match.closeness,
            not is_made_for_here,
            system.id not in aboard or bool(system.mounts),
            match.place,
        )

    candidates = offers(stats.frame, size, frozenset(VOLUMES))
    best: dict[tuple[str, str], SystemOffer] = {}
    for offer, _ in sorted(_matches(query, candidates, stats.catalog, volumes), key=rank):
        best.setdefault(offer.ids, offer)
    return list(best.values())


def advice_when_none_found(text: str, stats: Stats) -> str:
    """Say what to do when no system answers a search, which may name a feature or an option."""
    query = _Query(text)
    catalog = stats.catalog
    for entries, advice in (
        (catalog.feature, "takes no slot. Tick it on the Ship tab"),
        (catalog.option, "is an option. Select its system and tick it on the Slot tab"),
    ):
        for entry in entries.values():
            if query.match_contents(entry) and not catalog.refusal(entry):
                if entry.is_in(volumes_offered(stats.whole)):
                    return f"{entry.name} {advice}."
                return f"{entry.name} {advice}, once {book_name(entry.volume)} is on under Books."
    return "Try an ordinary word, such as engine, or Custom System for one of your own."
