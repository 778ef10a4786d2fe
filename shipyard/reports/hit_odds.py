"""This module reports a hit's odds and result, and what a ship's weapons can do to another."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.combat.armor_and_screens import Defenses, HitOdds, in_action
from shipyard.combat.attack_damage_stats import Aim, attack_of, does_damage, least_velocity
from shipyard.combat.hit_text import story_of
from shipyard.combat.resolve_hit import Hit
from shipyard.reports.ship_comparison import like_weapons
from shipyard.ships.design import Design
from shipyard.ships.design_edits import repaired
from shipyard.ships.enums import SECTIONS, WeaponKind
from shipyard.ships.statistics import evaluate
from shipyard.units import chance, number


class WeaponOdds(NamedTuple):
    """This gives a weapon's damage, and its odds of harming each hull section of a target ship."""

    weapon: str
    damage: str
    odds: tuple[HitOdds, ...]  # by section


def odds_text(odds: HitOdds) -> str:
    if not odds.penetrates:
        return "It cannot penetrate."
    return f"Penetrates {chance(float(odds.penetrates))}; cripples {chance(float(odds.cripples))}."


def odds_data(odds: HitOdds) -> dict[str, object]:
    return {"penetrates": float(odds.penetrates), "cripples": float(odds.cripples)}


def hit_data(hit: Hit) -> dict[str, object]:
    damage = hit.ship.damage
    return {
        "dhp_lost": damage.dhp_lost,
        "systems": dict(damage.systems),
        "worn": dict(damage.worn),
        "destroyed": damage.wrecked,
        "rule": hit.rule,
        "story": story_of(hit, hit.ship.name),
    }


def shots_at(attacker: Design, target: Design, velocity: Fraction) -> Iterator[WeaponOdds]:
    """Yield the odds that each of a ship's weapons harms another ship, both being undamaged.

    Projectiles strike at `velocity`, or at their weapon's minimum velocity if that is higher.
    """
    stats = in_action(repaired(target))
    for count, weapon in like_weapons(evaluate(attacker).stages()):
        if does_damage(weapon):
            speed = max(velocity, least_velocity(weapon))
            attack = attack_of(weapon, Aim(speed))
            damage = str(attack)
            if weapon.type.kind != WeaponKind.BEAM and not weapon.warhead:
                damage += f" at {number(speed)} mps"
            odds = tuple(Defenses(stats, section, attack).odds() for section in SECTIONS)
            yield WeaponOdds(f"{count:,}× {weapon.name}", damage, odds)
