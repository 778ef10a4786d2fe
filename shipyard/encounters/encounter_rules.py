"""This module holds the tables, chances and words from which encounters are made.

All of them are Shipyard's own. A setting can change any of them, and a campaign can add tables.
"""

from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Self

import tomli
from pydantic import Field, model_validator

from shipyard.base_model import (
    REFUSALS,
    FrozenMap,
    Model,
    Name,
    Spelled,
    explain,
    unknown,
    words,
)
from shipyard.combat.roles_and_purposes import ShipPurpose, ShipRole
from shipyard.encounters.results import EncounterResult
from shipyard.encounters.tables import EncounterTable, EncounterTables
from shipyard.errors import RefusedError
from shipyard.maps.map_model import NO_TABLE, RolledEach, TravelAlert
from shipyard.paths import RESOURCES
from shipyard.ports.port_rules import Phrases, Times, laid_over
from shipyard.ships.setting import Correction, Size
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.units import Share, whole

Levels = Annotated[tuple[Annotated[int, whole(1, 30)], ...], Field(min_length=1, max_length=100)]
Steps = Annotated[tuple[Annotated[int, whole(-10, 10)], ...], Field(min_length=1, max_length=100)]


class RoleHabits(Model):
    """This says how large the ships of one role are, who crews them and what they carry."""

    purpose: Annotated[ShipPurpose, Spelled]
    sizes: Steps  # its SM less the party's ship's, of which one is picked
    smallest: Size
    largest: Size
    crew_quality: Levels  # of which one is picked
    cargoes: Phrases


class EncounterRules(Model):
    """The encounter rules say how often things happen, and hold the tables of what does."""

    trip_chance: Share
    arrival_chance: Share
    day_chance: Share  # where a map asks for a roll each day and names no chance
    livelier: FrozenMap[Annotated[TravelAlert, Spelled], Times]
    comes_back: Share  # the chance that a ship is one of its role that the GM has kept
    manners: Phrases  # of captains
    first_names: Phrases
    surnames: Phrases
    purpose: FrozenMap[Annotated[ShipPurpose, Spelled], Name]
    role: FrozenMap[Annotated[ShipRole, Spelled], RoleHabits]
    table: EncounterTables

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if NO_TABLE in self.table:
            raise RefusedError(f"table {NO_TABLE}: that name means no table. Choose another")
        for key, table in self.table.items():
            if table.replaces and table.replaces not in self.table:
                cause = unknown("table", table.replaces, self.table)
                raise RefusedError(f"table {key} replaces: {cause}")
            for name, result in table.result.items():
                if result.roll_on and (cause := self._why_no_roll_on(result.roll_on)):
                    raise RefusedError(f"table {key} result {name} roll_on: {cause}")
        return self

    def _why_no_roll_on(self, key: str) -> str:
        if key not in self.table:
            return unknown("table", key, self.table)
        if any(result.roll_on for result in self.table[key].results):
            return f"'{key}' itself rolls on a table, and only one such step is allowed"
        return ""

    def name_of(self, key: str) -> str:
        return self.table[key].name or words(key)

    def usual_chance(self, each: RolledEach) -> Fraction:
        chances = {
            RolledEach.TRIP: self.trip_chance,
            RolledEach.DAY: self.day_chance,
            RolledEach.ARRIVAL: self.arrival_chance,
        }
        return chances[each]

    def in_place_of(self, key: str) -> str:
        """Return the table that has been put in the place of one of the usual, or else that one."""
        replacements = [other for other, table in self.table.items() if table.replaces == key]
        return replacements[-1] if replacements else key

    def usual_table(self, kind: LegKind, is_in_port: bool) -> str:
        """Return the table that suits a kind of travel, or the ports at which it ends."""
        if is_in_port:
            return self.in_place_of("town" if kind in SURFACE else "port")
        by_kind = {LegKind.LAND: "ground", LegKind.SEA: "sea", LegKind.AIR: "weather"}
        return self.in_place_of(by_kind.get(kind, "space"))

    def chances(self, key: str) -> list[tuple[EncounterResult, Fraction]]:
        """Return each result of a table with its chance, through any table that it rolls on."""
        found = []
        for result, chance in _shares(self.table[key]):
            if result.roll_on:
                other = self.table[self.in_place_of(result.roll_on)]
                found += [(each, chance * share) for each, share in _shares(other) if each.seen]
            else:
                found.append((result, chance))
        return found


def _shares(table: EncounterTable) -> list[tuple[EncounterResult, Fraction]]:
    results = table.results
    total = sum(result.weight for result in results)
    return [(result, result.weight / total) for result in results]


@cache
def _usual_rules() -> dict[str, object]:
    return tomli.loads((RESOURCES / "encounters.toml").read_text("utf-8"))


@lru_cache(maxsize=16)
def encounter_rules(
    changes: Correction | None = None, own: FrozenMap[str, EncounterTable] | None = None
) -> EncounterRules:
    """Return Shipyard's own rules with a setting's changes, and then a campaign's own tables."""
    try:
        rules = EncounterRules.model_validate(laid_over(_usual_rules(), changes or {}))
        return rules.edit(table={**rules.table, **own}) if own else rules
    except REFUSALS as error:
        raise RefusedError(f"encounters {explain(error)}") from None
