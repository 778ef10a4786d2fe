"""This module works out how much of an attack a ship's screen and armor stop, and the odds."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from shipyard.combat.attack_damage_stats import BURNING, CORROSION, Attack, Divisor
from shipyard.dice import Chance, Roll, RollPurpose, exact_outcomes, six_sided
from shipyard.ships.design import Design
from shipyard.ships.enums import FRONT, SECTIONS, Harm, HullSection
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.power_allocation import screens
from shipyard.ships.slot_spans import span_of
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.units import ONE, ZERO

LADDER = (100, 10, 5, 3, 2, 1)  # of armor divisors, below ∞
OPEN_FRAME_COLLISION = 4  # times an open frame's dDR counts in a collision


class DefenseLayer(NamedTuple):
    """A DefenseLayer is a force screen or an armor system that an attack must get through.

    It holds the layer's dDR, and the attack's armor divisor against that layer.
    """

    name: str
    ddr: Fraction
    divisor: Divisor
    part: InstalledSystem | None = None

    @property
    def stops(self) -> Fraction:
        """This is how much damage this armor or force screen stops: its dDR over the armor
        divisor.
        """
        if self.divisor == math.inf:
            return ZERO
        return self.ddr / Fraction(self.divisor)


class Penetration(NamedTuple):
    """A Penetration says how much of one attack's damage gets past the screen and the armor."""

    total: int  # that the damage dice showed
    first_roll: int | None  # for the slot that is hit, if that came before the armor was counted
    damage: int
    past_screen: int
    past_armor: int
    lost: int  # dHP


class HitOdds(NamedTuple):
    """HitOdds are the exact chances that a hit takes some of a ship's dHP, and all that is left."""

    penetrates: Fraction
    cripples: Fraction


def in_action(ship: Design, profile: str = "") -> Stats:
    """Return a ship's statistics as it fights, counting the damage that it has taken.

    `profile` names a plan for sharing out its power. With none, its drives, its force screen and
    its weapons are each taken to have the power in turn.
    """
    return as_it_stands(ship, profile, under_way=not profile)


def hardened(divisor: Divisor, steps: int) -> Divisor:
    """Return an armor divisor after hardened armor has lowered it by this many steps."""
    for _ in range(steps):
        lower = [rung for rung in LADDER if rung < divisor]
        if lower:
            divisor = Fraction(lower[0])
    return divisor


def struck_stage(stats: Stats, section: HullSection) -> Stats:
    """Return the statistics of the stage of a rocket that is struck by a hit on a hull section.

    While a ship carries an upper stage, a hit on its front strikes that stage.
    """
    if section == FRONT and stats.wears_upper_stage and stats.upper:
        return struck_stage(stats.upper, section)
    return stats


def screen_of(stats: Stats) -> InstalledSystem | None:
    """Return the strongest force screen that the ship has running, if it has any."""
    return next(iter(screens(stats.running)), None)


def _screen_applies(screen: InstalledSystem, attack: Attack, section: HullSection) -> bool:
    is_partial = any(option.covers_one_section for option in screen.options)
    if is_partial and screen.address.section != section:
        return False
    other_kind = "kinetic" if attack.is_energy else "energy"
    return not any(option.stops_only == other_kind for option in screen.options)


class Defenses:
    """Defenses are the screen and the armor that one hull section puts in one attack's way."""

    def __init__(
        self, stats: Stats, section: HullSection, attack: Attack, screen_lost: int = 0
    ) -> None:
        self.stats = stats
        self.section = section
        self.attack = attack
        self.stage = struck_stage(stats, section)
        self.screen = self._screen(screen_lost)
        self.layers = list(self._layers())
        self.is_indestructible = stats.indestructible(section)
        self.holes = self._holes()
        # The odds ask for these thousands of times.
        self._damage = cache(attack.damage)
        self._divisor = self.stage.frame.factor(lambda feature: feature.damage_divisor)
        self._screen_stops = math.floor(self.screen.stops) if self.screen else 0
        self._armor_stops: dict[int | None, int] = {}

    def _screen(self, screen_lost: int) -> DefenseLayer | None:
        part = screen_of(self.stats)
        if not part or not _screen_applies(part, self.attack, self.section):
            return None
        divisor = hardened(self.attack.divisor, part.hardening)
        if divisor == math.inf:
            return None
        return DefenseLayer(part.name, max(ZERO, part.screen_ddr - screen_lost), divisor, part)

    def _layers(self) -> Iterator[DefenseLayer]:
        attack = self.attack
        parts = self.stage.armor(self.section)
        whole = self.stage.ddr[SECTIONS.index(self.section)].value
        factor = ONE
        if any(feature.open_frame for feature in self.stage.frame.features):
            factor = Fraction(OPEN_FRAME_COLLISION) if attack.is_collision else ZERO
        if whole != math.floor(sum(part.ddr for part in parts)):  # it is spread, or typed
            steps = min((part.hardening for part in parts), default=0)
            yield DefenseLayer("Armor", whole * factor, hardened(attack.divisor, steps))
            return
        for part in parts:
            ddr = part.ddr * factor
            if part.system.burns_through and attack.types & {BURNING, CORROSION}:
                ddr /= 2
            yield DefenseLayer(part.name, ddr, hardened(attack.divisor, part.hardening), part)

    def _holes(self) -> dict[int, InstalledSystem]:
        """Return the destroyed armor in this hull section, keyed by the numbers of its slots.

        A hit whose location roll is one of those numbers goes through the hole, and ignores that
        armor.
        """
        holes = {}
        for layer in self.layers:
            if layer.part and layer.part.harm == Harm.DESTROYED:
                for address in span_of(self.stats.whole, layer.part.address):
                    holes[address.number] = layer.part
        return holes

    def in_the_way(self, first_roll: int | None) -> list[DefenseLayer]:
        """Return the layers of armor that an attack must get through, given its hit location roll.

        A destroyed layer is left out if the roll lands on its slot.
        """
        hole = self.holes.get(first_roll or 0)
        return [layer for layer in self.layers if hole is None or layer.part is not hole]

    def armor_stops(self, first_roll: int | None) -> int:
        """Return how much damage the armor stops, given the attack's first hit location roll."""
        if first_roll not in self._armor_stops:
            layers = self.in_the_way(first_roll)
            self._armor_stops[first_roll] = math.floor(sum(layer.stops for layer in layers))
        return self._armor_stops[first_roll]

    def penetration(self, total: int, first_roll: int | None = None) -> Penetration:
        """Return how much damage gets past the screen and the armor, for this damage roll."""
        damage = self._damage(total)
        past_screen = max(0, damage - self._screen_stops)
        past_armor = 0
        if not self.is_indestructible:
            past_armor = max(0, past_screen - self.armor_stops(first_roll))
        lost = past_armor // self._divisor
        return Penetration(total, first_roll, damage, past_screen, past_armor, lost)

    def roll_penetration(self) -> Chance[Penetration]:
        """Ask for an attack's dice rolls, and return how much damage gets past screen and armor.

        Both playing out a hit and working out its odds use this.
        """
        if not self.attack.dice:
            return self._roll_for_hole(0)
        return Roll("Damage", six_sided(self.attack.dice), self._roll_for_hole, RollPurpose.DAMAGE)

    def _roll_for_hole(self, total: int) -> Chance[Penetration]:
        """Return how much damage gets through, first rolling the hit location if armor has a hole.

        A hole is a destroyed armor system, which stops nothing if the hit lands on its slot.
        """
        with_no_hole = self.penetration(total)
        if not (self.holes and with_no_hole.past_screen):
            return with_no_hole
        follow = partial(self.penetration, total)
        return Roll("The slot that is hit", six_sided(1), follow, RollPurpose.SLOT_HIT)

    def odds(self) -> HitOdds:
        """Return the odds that the ship loses any dHP, and that it is left with none.

        Explosions are not counted.
        """
        penetrates = cripples = ZERO
        enough_to_cripple = math.ceil(self.stats.dhp_left)
        for penetration, odds in exact_outcomes(self.roll_penetration()):
            if penetration.lost > 0:
                penetrates += odds
            if penetration.lost >= enough_to_cripple:
                cripples += odds
        return HitOdds(penetrates, cripples)
