"""One hit, from its dice to the checks that follow it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from shipyard.combat.attack import BURNING, CORROSION, Attack
from shipyard.combat.defenses import Defenses, Layer, Penetration, in_action
from shipyard.combat.systems import harm_in, is_antimatter, is_volatile, places_in, slot_hit
from shipyard.ships.address import Address
from shipyard.ships.design import Design
from shipyard.ships.edits import harmed
from shipyard.ships.kinds import DamageRule, Harm, HullSection
from shipyard.ships.parts import Part

OUTRIGHT, BLOWN_UP = 5, 10  # times its dHP, below none


class Stake(Enum):
    DAMAGE = auto()
    SYSTEM = auto()
    HEALTH = auto()


class Throw(NamedTuple):
    """Some dice that are wanted."""

    stake: Stake
    dice: int
    name: str


Thrower = Callable[[Throw], int | None]  # it may leave a roll against HT to the GM


class Strike(NamedTuple):
    roll: int
    slot: Address
    parts: tuple[Part, ...]
    harm: Harm


class Check(NamedTuple):
    target: int
    roll: int | None
    part: Part | None = None  # the volatile system; else it is the hull's
    times: int = 0  # the multiple of its dHP below none that the hull has reached

    @property
    def fails(self) -> bool:
        return self.roll is not None and self.roll > 4 and self.roll > min(16, self.target)

    @property
    def is_critical(self) -> bool:
        roll = self.roll or 0
        return self.fails and (
            roll == 18 or (roll == 17 and self.target <= 15) or roll >= self.target + 10
        )


class Target(NamedTuple):
    ship: Design
    section: HullSection
    rule: DamageRule | None = None  # else its setting's
    screen_lost: int = 0
    profile: str = ""
    has_players: bool = False


@dataclass
class Hit:
    defenses: Defenses
    rule: DamageRule
    total: int
    first_roll: int | None  # if it had to be made before the armor was counted
    penetration: Penetration
    ship: Design  # afterwards
    screen_wear: int = 0
    wear: list[tuple[Part, int]] = field(default_factory=list)
    strikes: list[Strike] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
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
    lost = math.ceil((BLOWN_UP + 1) * in_action(ship).dst_hp.value)
    return wrecked(ship.edit(damage=ship.damage.edit(dhp_lost=max(lost, ship.damage.dhp_lost))))


def _thrown(throw: Thrower, stake: Stake, dice: int, name: str) -> int:
    total = throw(Throw(stake, dice, name))
    assert total is not None
    return total


def take_hit(target: Target, attack: Attack, throw: Thrower) -> Hit:
    ship, stats = target.ship, in_action(target.ship, target.profile)
    defenses, tables = (
        Defenses(stats, target.section, attack, target.screen_lost),
        stats.catalog.tables,
    )
    total = _thrown(throw, Stake.DAMAGE, attack.dice, "Damage") if attack.dice else 0
    first = None
    if defenses.holes and defenses.penetration(total).past_screen:
        first = _thrown(throw, Stake.SYSTEM, 1, "The slot that is hit")
    penetration = defenses.penetration(total, first)
    ship = ship.edit(damage=ship.damage.edit(dhp_lost=ship.damage.dhp_lost + penetration.lost))
    hit = Hit(defenses, target.rule or tables.system_damage, total, first, penetration, ship)
    if screen := defenses.screen:
        hit.screen_wear = min(math.ceil(screen.ddr), penetration.damage // tables.damage_per_wear)
    _wear_armor(hit, defenses.in_the_way(first))
    if hit.dhp_left <= -OUTRIGHT * hit.full_dhp:
        hit.ship = wrecked(hit.ship)
    elif not ship.damage.wrecked:
        _strike_systems(hit, throw)
        _check_volatiles(hit, throw, target.has_players)
        _check_hull(hit, throw)
    return hit


def _wear_armor(hit: Hit, layers: list[Layer]) -> None:
    attack, tables = hit.defenses.attack, hit.defenses.stats.catalog.tables
    reaching = Fraction(hit.penetration.past_screen)
    corrosion = reaching // tables.damage_per_corrosion if CORROSION in attack.types else 0
    worn = hit.ship.damage.worn
    for layer in () if hit.defenses.is_indestructible else layers:
        if part := layer.part:
            system, left = part.system, math.ceil(part.ddr)
            is_spared = system.wears_only_by_burning and not attack.types & {BURNING, CORROSION}
            wears = system.semi_ablative and not is_spared and layer.divisor != math.inf
            eaten = min(left, corrosion)
            lost = min(left, eaten + (reaching // tables.damage_per_wear if wears else 0))
            corrosion -= eaten
            if lost:
                hit.wear.append((part, lost))
                worn = worn.put(part.address.key, worn.get(part.address.key, 0) + lost)
        reaching = max(Fraction(0), reaching - layer.stops)
    hit.ship = hit.ship.edit(damage=hit.ship.damage.edit(worn=worn))


def _blows(hit: Hit) -> list[bool]:
    """For each roll that is due, whether it destroys outright."""
    full, lost, after = hit.full_dhp or 1, hit.penetration.lost, hit.ship.damage.dhp_lost
    if hit.rule == DamageRule.PER_TENTH:
        return [False] * (10 * after // full - 10 * (after - lost) // full)
    return [True, False] if 2 * lost >= full else [False] if 10 * lost >= full else []


def _strike_systems(hit: Hit, throw: Thrower) -> None:
    stats, blows = hit.defenses.stats, _blows(hit)
    parts = {address: part for stage in stats.stages() for address, part in stage.installed.items()}
    for number, is_outright in enumerate(blows, 1):
        name = f"The slot that is hit, {number} of {len(blows)}"
        is_made = number == 1 and hit.first_roll
        roll = hit.first_roll or 0 if is_made else _thrown(throw, Stake.SYSTEM, 1, name)
        if (slot := slot_hit(hit.ship, stats, hit.defenses.section, roll)) is None:
            return
        harm = Harm.DESTROYED if is_outright or harm_in(hit.ship, slot) else Harm.DISABLED
        places = [p for p in places_in(hit.ship, slot) if hit.ship.damage.at(p) != Harm.DESTROYED]
        struck = [parts[place] for place in places if place in parts]
        hit.ship = harmed(hit.ship, places, harm)
        named = [part for part in struck if part.counts] or struck[:1]
        hit.strikes.append(Strike(roll, slot, tuple(named), harm))


def _check_volatiles(hit: Hit, throw: Thrower, has_players: bool) -> None:
    stats = hit.defenses.stats
    fuels = {tank.address: fuel for stage in stats.stages() for tank, fuel in stage.tanks}
    for strike in hit.strikes:
        for part in (p for p in strike.parts if is_volatile(p, fuels.get(p.address, ""))):
            penalty = stats.catalog.tables.volatile_penalty if strike.harm == Harm.DESTROYED else 0
            target = int(stats.ht.value) - penalty
            roll = throw(Throw(Stake.HEALTH, 3, f"The volatile {part.name}, against {target}"))
            hit.checks.append(check := Check(target, roll, part))
            if check.fails:
                hit.is_antimatter |= is_antimatter(part, fuels.get(part.address, ""))
                hit.has_exploded = check.is_critical and not has_players
                hit.will_explode = not hit.has_exploded
            if hit.has_exploded:
                hit.ship = exploded(hit.ship)
                return


def _check_hull(hit: Hit, throw: Thrower) -> None:
    stats = hit.defenses.stats
    for times in range(1, OUTRIGHT):
        if not hit.ship.damage.wrecked and hit.dhp_left <= -times * hit.full_dhp < stats.dhp_left:
            target = int(stats.ht.value)
            roll = throw(Throw(Stake.HEALTH, 3, f"The hull at -{times} × dHP, against {target}"))
            hit.checks.append(check := Check(target, roll, None, times))
            hit.ship = wrecked(hit.ship) if check.fails else hit.ship
