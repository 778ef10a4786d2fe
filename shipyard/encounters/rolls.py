"""This module throws the seeded rolls for encounters, and gives their exact odds.

A roll falls at a random point of the legs that it covers, so cutting a leg in two changes nothing.
"""

from collections.abc import Iterable
from typing import NamedTuple

from shipyard.encounters.encounter_rules import EncounterRules
from shipyard.encounters.results import EncounterResult
from shipyard.ports.seeded_dice import SeededDice
from shipyard.travel.enums import LegKind


class TableInUse(NamedTuple):
    """This is a table, with the chance of rolling on it and the kind of travel that it is for."""

    table: str
    chance: float
    among: LegKind


class RollSpan(NamedTuple):
    """A RollSpan is a part of one leg on which a roll may fall, with the chance that it does."""

    leg: int
    start: float  # as a share of the leg
    end: float  # both are 1 for a roll at its very end
    weight: float
    uses: TableInUse

    def weight_before(self, legs: float) -> float:
        """Return the chance that the roll falls here, within so many of the voyage's legs."""
        share = legs - self.leg
        if share >= self.end:
            return self.weight
        if share <= self.start:
            return 0.0
        return self.weight * (share - self.start) / (self.end - self.start)


class EncounterRoll(NamedTuple):
    """An EncounterRoll is one chance of an encounter, such as that of a day or of an arrival."""

    key: str  # which tells it from all of a campaign's others
    spans: list[RollSpan]


class RollThatHit(NamedTuple):
    """This is a roll that has given an encounter, with where on a voyage that comes."""

    leg: int
    share: float
    key: str
    uses: TableInUse
    result: EncounterResult


class EncounterOdds(NamedTuple):
    """These are the chances of meeting anything at all, and of meeting each kind at least once."""

    anything: float
    by_kind: dict[str, float]


def kind_of(result: EncounterResult) -> str:
    return result.kind or result.title


def thrown(roll: EncounterRoll, seed: int, rules: EncounterRules) -> RollThatHit | None:
    """Return the encounter that a roll gives under a seed, or None if it gives none."""
    dice = SeededDice(seed, "encounter", roll.key)
    left = dice.between(0, 1)
    for span in roll.spans:
        if left >= span.weight:
            left -= span.weight
            continue
        if not dice.happens(span.uses.chance):
            return None
        chances = rules.chances(span.uses.table)
        result = dice.weighted([each for each, _ in chances], [float(p) for _, p in chances])
        if result.nothing:
            return None
        share = span.start + (span.end - span.start) * left / span.weight
        return RollThatHit(span.leg, share, roll.key, span.uses, result)
    return None


def odds_of(
    rolls: Iterable[EncounterRoll], rules: EncounterRules, played: int, reach: float
) -> EncounterOdds:
    """Return the odds of rolls that have given nothing in the played legs, up to leg `reach`."""
    kinds_by_table: dict[str, dict[str, float]] = {}

    def kinds_on(table: str) -> dict[str, float]:
        if table not in kinds_by_table:
            kinds = kinds_by_table[table] = {}
            for result, chance in rules.chances(table):
                if not result.nothing:
                    kinds[kind_of(result)] = kinds.get(kind_of(result), 0) + float(chance)
        return kinds_by_table[table]

    all_quiet = 1.0
    never: dict[str, float] = {}
    for roll in rolls:
        quiet_so_far = 1.0
        ahead: dict[str, float] = {}
        for span in roll.spans:
            behind = span.weight_before(played)
            to_come = span.weight_before(reach) - behind
            for kind, share in kinds_on(span.uses.table).items():
                quiet_so_far -= behind * span.uses.chance * share
                ahead[kind] = ahead.get(kind, 0) + to_come * span.uses.chance * share
        if quiet_so_far < 1e-9:  # the table was changed after the ship had passed
            continue
        all_quiet *= max(0, 1 - sum(ahead.values()) / quiet_so_far)
        for kind, chance_ahead in ahead.items():
            never[kind] = never.get(kind, 1) * max(0, 1 - chance_ahead / quiet_so_far)
    return EncounterOdds(1 - all_quiet, {kind: 1 - p for kind, p in never.items() if p < 1})
