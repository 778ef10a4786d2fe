"""This module has the rules for one hit on a ship, from its damage to the checks that follow."""

import math
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from shipyard.combat.armor_and_screens import DefenseLayer, Defenses, Penetration, in_action
from shipyard.combat.attack_damage_stats import BURNING, CORROSION, Attack
from shipyard.combat.hit_location import (
    addresses_harmed,
    harm_in,
    is_antimatter,
    is_volatile,
    slot_hit,
)
from shipyard.dice import Chance, Roll, RollPurpose, Then, six_sided
from shipyard.ships.design import Design
from shipyard.ships.design_edits import harmed
from shipyard.ships.enums import DamageRule, Harm, HullSection
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats

# The multiples of its dHP, below none, at which a ship is destroyed outright and blown up.
OUTRIGHT = 5
BLOWN_UP = 10
LEFT_TO_THE_GM = 0  # in place of a total, for a roll against HT that is not made


class SystemHit(NamedTuple):
    """A SystemHit is the harm that one roll for system damage does to the slot that it lands on."""

    roll: int
    slot: Address
    parts: tuple[InstalledSystem, ...]
    harm: Harm


class HealthCheck(NamedTuple):
    """A HealthCheck is a roll of 3d against a ship's HT, for a volatile system or for the hull."""

    target: int
    roll: int | None  # None if it is left to the GM
    part: InstalledSystem | None = None  # the volatile system; else it is the hull's
    times: int = 0  # the multiple of its dHP below none that the hull has reached

    @property
    def fails(self) -> bool:
        return self.roll is not None and self.roll > 4 and self.roll > min(16, self.target)

    @property
    def is_critical(self) -> bool:
        if self.roll is None or not self.fails:
            return False
        if self.roll == 18 or (self.roll == 17 and self.target <= 15):
            return True
        return self.roll >= self.target + 10


class HitTarget(NamedTuple):
    """A HitTarget is the ship and hull section that an attack hits, as they were before it."""

    ship: Design
    section: HullSection
    rule: DamageRule | None = None  # else its setting's
    screen_lost: int = 0
    profile: str = ""
    has_players: bool = False


class ArmorWear(NamedTuple):
    """ArmorWear is the dDR that one armor system loses to a hit, until it is repaired."""

    part: InstalledSystem
    lost: int


class Hit(NamedTuple):
    """A Hit records all that one attack did to a ship, with the rolls that decided it."""

    defenses: Defenses
    rule: DamageRule
    penetration: Penetration
    ship: Design  # afterwards
    screen_wear: int = 0
    wear: tuple[ArmorWear, ...] = ()
    strikes: tuple[SystemHit, ...] = ()
    checks: tuple[HealthCheck, ...] = ()
    will_explode: bool = False  # at the end of its next turn
    has_exploded: bool = False
    is_antimatter: bool = False  # what explodes

    @property
    def full_dhp(self) -> Fraction:
        return self.defenses.stats.dst_hp.value

    @property
    def dhp_left(self) -> Fraction:
        return self.full_dhp - self.ship.damage.dhp_lost


def wrecked(ship: Design) -> Design:
    return ship.edit(damage=ship.damage.edit(wrecked=True))


def exploded(ship: Design) -> Design:
    """Return the ship after it has blown up: wrecked, and at -10 times its dHP or worse."""
    lost = math.ceil((BLOWN_UP + 1) * in_action(ship).dst_hp.value)
    return wrecked(ship.edit(damage=ship.damage.edit(dhp_lost=max(lost, ship.damage.dhp_lost))))


def take_hit(target: HitTarget, attack: Attack) -> Chance[Hit]:
    """Work out what an attack does to a ship, asking for each roll as it is needed."""
    stats = in_action(target.ship, target.profile)
    defenses = Defenses(stats, target.section, attack, target.screen_lost)
    return Then(defenses.roll_penetration(), partial(_take_damage, target, defenses))


def _take_damage(target: HitTarget, defenses: Defenses, penetration: Penetration) -> Chance[Hit]:
    """Apply the damage that got through to a ship, and return the record of the hit.

    It takes off dHP and wears down the screen and armor. Then it rolls for which systems are
    struck, whether any explodes, and whether the hull holds.
    """
    tables = defenses.stats.catalog.tables
    screen_wear = 0
    if screen := defenses.screen:
        screen_wear = min(math.ceil(screen.ddr), penetration.damage // tables.damage_per_wear)
    wear = _armor_wear(defenses, penetration)
    ship = _damaged(target.ship, penetration.lost, wear)
    hit = Hit(defenses, target.rule or tables.system_damage, penetration, ship, screen_wear, wear)
    if hit.dhp_left <= -OUTRIGHT * hit.full_dhp:
        return hit._replace(ship=wrecked(ship))
    if ship.damage.wrecked:
        return hit
    struck = _strike_systems(hit, _blows(hit))
    checked: Chance[Hit] = Then(struck, partial(_check_volatiles, has_players=target.has_players))
    return Then(checked, _check_hull)


def _damaged(ship: Design, dhp_lost: int, wear: tuple[ArmorWear, ...]) -> Design:
    worn = ship.damage.worn
    for part, lost in wear:
        worn = worn.put(part.address.key, worn.get(part.address.key, 0) + lost)
    return ship.edit(damage=ship.damage.edit(dhp_lost=ship.damage.dhp_lost + dhp_lost, worn=worn))


def _armor_wear(defenses: Defenses, penetration: Penetration) -> tuple[ArmorWear, ...]:
    """Return the dDR that a hit wears off each layer of armor, outermost first.

    Corrosion eats armor away, and ablative armor wears as it stops damage.
    """
    if defenses.is_indestructible:
        return ()
    attack = defenses.attack
    tables = defenses.stats.catalog.tables
    reaching = Fraction(penetration.past_screen)
    corrosion = 0
    if CORROSION in attack.types:
        corrosion = reaching // tables.damage_per_corrosion
    wear = []
    for layer in defenses.in_the_way(penetration.first_roll):
        if part := layer.part:
            ddr = math.ceil(part.ddr)
            lost = min(ddr, corrosion)
            corrosion -= lost
            if _ablates(part, layer, attack):
                lost = min(ddr, lost + reaching // tables.damage_per_wear)
            if lost:
                wear.append(ArmorWear(part, lost))
        reaching = max(Fraction(0), reaching - layer.stops)
    return tuple(wear)


def _ablates(armor: InstalledSystem, layer: DefenseLayer, attack: Attack) -> bool:
    if armor.system.wears_only_by_burning and not attack.types & {BURNING, CORROSION}:
        return False
    return armor.system.semi_ablative and layer.divisor != math.inf


def _blows(hit: Hit) -> list[Harm]:
    """Return a list of the harms, disabled or destroyed, that a hit deals to a ship's systems.

    The more dHP the ship loses, the longer the list. Each entry is what happens to one system, if
    that system was undamaged. Which systems are struck is rolled later.
    """
    full = hit.full_dhp or 1
    lost = hit.penetration.lost
    if hit.rule == DamageRule.PER_TENTH:
        lost_in_all = hit.ship.damage.dhp_lost
        new_tenths = 10 * lost_in_all // full - 10 * (lost_in_all - lost) // full
        return [Harm.DISABLED] * new_tenths
    if 2 * lost >= full:
        return [Harm.DESTROYED, Harm.DISABLED]
    if 10 * lost >= full:
        return [Harm.DISABLED]
    return []


def _strike_systems(hit: Hit, blows: list[Harm]) -> Chance[Hit]:
    """Roll which of the ship's systems takes each harm in `blows`, and return the updated hit.

    It stops early if every system is already destroyed.
    """
    landed = len(hit.strikes)
    if landed == len(blows):
        return hit

    def land(roll: int) -> Chance[Hit]:
        slot = slot_hit(hit.ship, hit.defenses.stats, hit.defenses.section, roll)
        if slot is None:
            return hit
        return _strike_systems(_with_strike(hit, roll, slot, blows[landed]), blows)

    if not landed and hit.penetration.first_roll:
        return land(hit.penetration.first_roll)
    name = f"The slot that is hit, {landed + 1} of {len(blows)}"
    return Roll(name, six_sided(1), land, RollPurpose.SLOT_HIT)


def _with_strike(hit: Hit, roll: int, slot: Address, harm: Harm) -> Hit:
    ship = hit.ship
    if harm_in(ship, slot):  # a second blow destroys what the first disabled
        harm = Harm.DESTROYED
    installed: dict[Address, InstalledSystem] = {}
    for stage in hit.defenses.stats.stages():
        installed.update(stage.installed)
    places = [
        place for place in addresses_harmed(ship, slot) if ship.damage.at(place) != Harm.DESTROYED
    ]
    struck = [installed[place] for place in places if place in installed]
    named = [part for part in struck if part.counts] or struck[:1]
    strike = SystemHit(roll, slot, tuple(named), harm)
    return hit._replace(ship=harmed(ship, places, harm), strikes=(*hit.strikes, strike))


class _Volatile(NamedTuple):
    part: InstalledSystem
    target: int  # for its check
    is_antimatter: bool


def _fuel_by_tank(stats: Stats) -> dict[Address, str]:
    return {tank.address: fuel for stage in stats.stages() for tank, fuel in stage.tanks}


def _volatiles_struck(hit: Hit) -> list[_Volatile]:
    stats = hit.defenses.stats
    fuels = _fuel_by_tank(stats)
    found = []
    for strike in hit.strikes:
        target = int(stats.ht.value)
        if strike.harm == Harm.DESTROYED:
            target -= stats.catalog.tables.volatile_penalty
        for part in strike.parts:
            fuel = fuels.get(part.address, "")
            if is_volatile(part, fuel):
                found.append(_Volatile(part, target, is_antimatter(part, fuel)))
    return found


def _check_volatiles(hit: Hit, has_players: bool) -> Chance[Hit]:
    """Roll against HT for each volatile system that was struck, until the ship explodes.

    A critical failure is an explosion at once, unless player characters are aboard.
    """
    unchecked = _volatiles_struck(hit)[len(hit.checks) :]
    if not unchecked:
        return hit
    volatile = unchecked[0]

    def checked(total: int) -> Chance[Hit]:
        check = HealthCheck(volatile.target, _total_rolled(total), volatile.part)
        after = hit._replace(checks=(*hit.checks, check))
        if check.fails:
            after = after._replace(is_antimatter=hit.is_antimatter or volatile.is_antimatter)
            if check.is_critical and not has_players:
                return after._replace(
                    ship=exploded(hit.ship), has_exploded=True, will_explode=False
                )
            after = after._replace(will_explode=True)
        return _check_volatiles(after, has_players)

    name = f"The volatile {volatile.part.full_name}, against {volatile.target}"
    return Roll(name, six_sided(3), checked, RollPurpose.HEALTH, volatile.target)


def _check_hull(hit: Hit, times: int = 1) -> Chance[Hit]:
    """Roll against HT to see whether a badly damaged ship is wrecked, and return the updated hit.

    It rolls once for each threshold that the hit has passed: -1 times full dHP, -2 times, and so
    on.
    """
    if times == OUTRIGHT or hit.ship.damage.wrecked:
        return hit
    before = hit.defenses.stats
    if not hit.dhp_left <= -times * hit.full_dhp < before.dhp_left:
        return _check_hull(hit, times + 1)
    target = int(before.ht.value)

    def checked(total: int) -> Chance[Hit]:
        check = HealthCheck(target, _total_rolled(total), None, times)
        after = hit._replace(checks=(*hit.checks, check))
        if check.fails:
            return after._replace(ship=wrecked(hit.ship))
        return _check_hull(after, times + 1)

    name = f"The hull at -{times} × dHP, against {target}"
    return Roll(name, six_sided(3), checked, RollPurpose.HEALTH, target)


def _total_rolled(total: int) -> int | None:
    return None if total == LEFT_TO_THE_GM else total
