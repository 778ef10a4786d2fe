"""This module describes an attack on a ship: its dice, its armor divisor and its kind of damage."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.ships.enums import WeaponKind
from shipyard.ships.weapons import Armament
from shipyard.units import ONE, exact, number

MOST_DICE = 100
MOST_DAMAGE = 10**12
EXAMPLE = "write it as 31, 3d+2, 6dx2 or 2d×5(2) burn"
BURNING = "burn"
CRUSHING = "cr"
CORROSION = "cor"
TYPES = {
    **{each: each for each in (BURNING, CRUSHING, CORROSION, "exp", "sur", "rad", "cut", "imp")},
    "burning": BURNING,
    "crushing": CRUSHING,
    "corrosion": CORROSION,
    "ex": "exp",
    "explosive": "exp",
    "surge": "sur",
    "radiation": "rad",
}
ENDLESS = ("∞", "inf", "infinite", "infinity")
Divisor = Fraction | float  # the float is infinity

_AMOUNT = r"\d[\d,.]*"
_DAMAGE = re.compile(
    rf"(?:(?P<count>\d[\d,]*)?d6?(?P<adds>[+-]\d+)?(?:[x×*](?P<times>{_AMOUNT}))?|(?P<flat>{_AMOUNT}))"
    r"(?:\((?P<divisor>[^()]+)\))?(?P<types>[a-z,]*)"
)


class Attack(NamedTuple):
    """An Attack is the damage that something strikes with, such as 2d×5(2) burn."""

    dice: int
    adds: int = 0
    times: Fraction = ONE
    divisor: Divisor = ONE
    types: frozenset[str] = frozenset()
    is_energy: bool = True  # a beam or a nuclear blast
    is_collision: bool = False
    name: str = ""
    factors: tuple[tuple[str, Fraction], ...] = ()  # such as for velocity or range

    def __str__(self) -> str:
        if not self.dice:
            text = f"{self.adds:,}"
        elif self.adds:
            text = f"{self.dice}d{self.adds:+}"
        else:
            text = f"{self.dice}d"
        if self.times != 1:
            text += f"×{number(self.times)}"
        if self.divisor != 1:
            text += f"({divisor_text(self.divisor)})"
        return text

    @property
    def factors_text(self) -> str:
        """This follows the dice, to say what else multiplies them, such as ', × 2 mps'."""
        return "".join(f", × {number(factor)} {why}" for why, factor in self.factors)

    def damage(self, total: int) -> int:
        """Return the damage that the attack does when its dice show this total."""
        factor = math.prod((each for _, each in self.factors), start=self.times)
        least = 0 if CRUSHING in self.types or not self.dice else 1
        return max(least, math.floor((total + self.adds) * factor))


def divisor_text(divisor: Divisor) -> str:
    return "∞" if divisor == math.inf else number(Fraction(divisor))


def divisor_in(typed: str) -> Divisor:
    """Read a typed armor divisor, such as 2 or ∞, or raise RefusedError."""
    typed = typed.strip(" ()").casefold()
    if typed in ENDLESS:
        return math.inf
    divisor = exact(typed)
    if not Fraction(1, 100) <= divisor <= 10**6:
        raise RefusedError("an armor divisor is from 0.01 to 1,000,000, or ∞")
    return divisor


def attack_in(typed: str) -> Attack:
    """Read a typed damage, such as 31, 3d+2 or 2d×5(2) burn, or raise RefusedError."""
    unreadable = f"'{typed[:40]}' is not a damage; {EXAMPLE}"
    words = typed[:200].casefold().replace("−", "-").replace("–", "-")
    types = frozenset(TYPES[word] for word in re.findall(r"[a-z]{2,}", words) if word in TYPES)
    without_types = re.sub(rf"(?<![a-z])(?:{'|'.join(TYPES)})(?![a-z]),?", "", words)
    found = _DAMAGE.fullmatch("".join(without_types.split()))
    if not found or found["types"] or re.search(r"\d\s+\d", without_types):
        raise RefusedError(unreadable)
    dice = 0
    if not found["flat"]:
        dice = int((found["count"] or "1").replace(",", ""))
    adds = exact(found["flat"] or found["adds"] or 0)
    times = exact(found["times"] or 1)
    if dice > MOST_DICE:
        raise RefusedError(
            f"that is too many dice; the limit is {MOST_DICE}. Write 6d×1000 or the like"
        )
    if (6 * dice + abs(adds)) * times > MOST_DAMAGE:
        raise RefusedError(f"that is too much damage; the limit is {MOST_DAMAGE:,}")
    if not (dice or found["flat"]) or not times or adds % 1:
        raise RefusedError(unreadable)
    divisor = divisor_in(found["divisor"]) if found["divisor"] else ONE
    return Attack(dice, int(adds), times, divisor, types, is_energy=types != {CRUSHING})


class Aim(NamedTuple):
    """An Aim holds the circumstances of one shot, such as its range or its velocity."""

    velocity: Fraction | None = None  # relative, in mps
    half_range: bool = False
    proximity: bool = False
    linked: bool = False  # a nuclear warhead's second hit


def least_velocity(weapon: Armament) -> Fraction:
    """Return the slowest speed at which a shell or missile can strike, in miles per second.

    It is 1 for a weapon that has no such limit.
    """
    return weapon.min_velocity_mps or ONE


def does_damage(weapon: Armament) -> bool:
    return weapon.dice not in ("", "0")


def attack_of(weapon: Armament, aim: Aim) -> Attack:
    """Return the attack that one shot of a weapon makes.

    It raises RefusedError if a shell or a missile is slower than its least velocity.
    """
    tables = weapon.part.frame.catalog.tables
    if weapon.type.kind == WeaponKind.BEAM:
        attack = attack_in(f"{weapon.dice}({weapon.type.armor_divisor})")
        if aim.half_range:
            attack = attack._replace(factors=(("for half-damage range", Fraction(1, 2)),))
        return attack._replace(name=weapon.name, types=frozenset(weapon.type.damage_type.split()))
    if warhead := weapon.warhead:
        attack = attack_in(warhead.linked_damage if aim.linked else warhead.damage)
        if aim.proximity:
            factor = ("for proximity", 1 / tables.nuclear_proximity_divisor)
            attack = attack._replace(factors=(factor,))
        return attack._replace(name=warhead.name, types=frozenset({BURNING}))
    velocity = aim.velocity or least_velocity(weapon)
    if velocity < weapon.min_velocity_mps:
        raise RefusedError(
            f"the {weapon.name} strikes at {number(weapon.min_velocity_mps)} mps or more"
        )
    return attack_in(f"{weapon.dice} {CRUSHING}")._replace(
        name=weapon.name,
        divisor=ONE if aim.proximity else tables.shell_divisor,
        factors=(("mps", velocity),),
    )


def collision(lesser_dst: Fraction, velocity: Fraction) -> Attack:
    """Return a collision's attack, from the smaller ship's dST and the speed in mps."""
    factors = (("for the lesser dST", lesser_dst), ("mps", velocity))
    attack = attack_in(f"6d×3 {CRUSHING}")
    return attack._replace(name="collision", is_collision=True, factors=factors)
