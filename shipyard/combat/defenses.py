"""How much of an attack a ship's screen and armor stop, and its exact odds against them."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.combat.attack import BURNING, CORROSION, Attack, Divisor, ways_to_roll
from shipyard.ships.design import Design
from shipyard.ships.kinds import FRONT, SECTIONS, Harm, HullSection
from shipyard.ships.parts import Part
from shipyard.ships.power import screens
from shipyard.ships.shapes import span_of
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.units import ONE, ZERO

LADDER = (100, 10, 5, 3, 2, 1)  # of armor divisors, below ∞
FACES = range(1, 7)
OPEN_FRAME_COLLISION = 4


class Layer(NamedTuple):
    name: str
    ddr: Fraction
    divisor: Divisor
    part: Part | None = None

    @property
    def stops(self) -> Fraction:
        return ZERO if self.divisor == math.inf else self.ddr / Fraction(self.divisor)


class Penetration(NamedTuple):
    """Of one attack's damage, through all that is in its way."""

    damage: int
    past_screen: int
    past_armor: int
    lost: int  # dHP


class Odds(NamedTuple):
    penetrates: Fraction
    cripples: Fraction


def in_action(ship: Design, profile: str = "") -> Stats:
    """With no profile, each of its drives, its screen and its weapons has the power in turn."""
    return as_it_stands(ship, profile, under_way=not profile)


def hardened(divisor: Divisor, steps: int) -> Divisor:
    for _ in range(steps):
        divisor = next((Fraction(lower) for lower in LADDER if lower < divisor), divisor)
    return divisor


def struck_stage(stats: Stats, section: HullSection) -> Stats:
    """A stack's front is its upper stage's front."""
    is_upper = section == FRONT and stats.wears_upper_stage
    return struck_stage(stats.upper, section) if stats.upper and is_upper else stats


def screen_of(stats: Stats) -> Part | None:
    """The strongest that is running."""
    return next(iter(screens(stats.running)), None)


def _bars(screen: Part, attack: Attack, section: HullSection) -> bool:
    is_partial = any(option.covers_one_section for option in screen.options)
    wrong = "kinetic" if attack.is_energy else "energy"
    is_elsewhere = is_partial and screen.address.section != section
    return not (is_elsewhere or any(option.stops_only == wrong for option in screen.options))


class Defenses:
    """Of one section, against one attack."""

    def __init__(
        self, stats: Stats, section: HullSection, attack: Attack, screen_lost: int = 0
    ) -> None:
        self.stats, self.section, self.attack = stats, section, attack
        self.stage = struck_stage(stats, section)
        self.screen: Layer | None = None
        part = screen_of(stats)
        if part and _bars(part, attack, section):
            divisor = hardened(attack.divisor, part.hardening)
            layer = Layer(part.name, max(ZERO, part.screen_ddr - screen_lost), divisor, part)
            self.screen = None if divisor == math.inf else layer
        self.layers = list(self._layers())
        self.is_indestructible = stats.indestructible(section)
        destroyed = (
            each.part for each in self.layers if each.part and each.part.harm == Harm.DESTROYED
        )
        # The rolls that name a slot of destroyed armor, which is then no help.
        self.holes = {
            a.number: part for part in destroyed for a in span_of(stats.whole, part.address)
        }
        self._divisor = self.stage.frame.factor(lambda feature: feature.damage_divisor)

    def _layers(self) -> Iterator[Layer]:
        stage, attack = self.stage, self.attack
        parts, whole = stage.armor(self.section), stage.ddr[SECTIONS.index(self.section)].value
        factor = ONE
        if any(feature.open_frame for feature in stage.frame.features):
            factor = Fraction(OPEN_FRAME_COLLISION * attack.is_collision)
        if whole != math.floor(sum(part.ddr for part in parts)):  # it is spread, or typed
            steps = min((part.hardening for part in parts), default=0)
            yield Layer("Armor", whole * factor, hardened(attack.divisor, steps))
            return
        for part in parts:
            is_soft = part.system.burns_through and attack.types & {BURNING, CORROSION}
            ddr = part.ddr * factor / (2 if is_soft else 1)
            yield Layer(part.name, ddr, hardened(attack.divisor, part.hardening), part)

    def in_the_way(self, first_roll: int | None) -> list[Layer]:
        hole = self.holes.get(first_roll or 0)
        return [layer for layer in self.layers if hole is None or layer.part is not hole]

    def penetration(self, total: int, first_roll: int | None = None) -> Penetration:
        damage = self.attack.damage(total)
        past_screen = max(0, damage - math.floor(self.screen.stops if self.screen else 0))
        stopped = math.floor(sum(layer.stops for layer in self.in_the_way(first_roll)))
        past_armor = 0 if self.is_indestructible else max(0, past_screen - stopped)
        return Penetration(damage, past_screen, past_armor, math.floor(past_armor / self._divisor))

    def odds(self) -> Odds:
        """Of losing a dHP, and of being left with none. Explosions are not counted."""
        rolls = list(FACES) if self.holes else [0]
        penetrates = cripples = 0
        left = self.stats.dhp_left
        for total, ways in ways_to_roll(self.attack.dice).items():
            for lost in (self.penetration(total, roll).lost for roll in rolls):
                penetrates += ways * (lost > 0)
                cripples += ways * (lost >= left)
        every = 6**self.attack.dice * len(rolls)
        return Odds(Fraction(penetrates, every), Fraction(cripples, every))
