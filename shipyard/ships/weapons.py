"""This module works out the damage, range and other statistics of a ship's weapons."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from shipyard.ships.catalog_items import Option, Technology, Warhead, WeaponType, at_tl
from shipyard.ships.design import Weapon
from shipyard.ships.enums import Harm, Location, Mount, WeaponKind
from shipyard.ships.installed_system import InstalledSystem
from shipyard.units import DASH, ONE, ZERO, number

T = TypeVar("T")


class Armament(NamedTuple):
    """An Armament is a group of identical weapons in one ship's battery, with their statistics."""

    part: InstalledSystem
    weapon: Weapon
    type: WeaponType
    options: tuple[Option, ...]
    fixed: bool
    size: Fraction  # kilojoules for a beam, else centimetres
    dice: str  # empty if it does no damage
    warhead: Warhead | None
    s_acc: Fraction
    range: str
    rof: Fraction  # in a 20-second turn
    rcl: Fraction
    shots: Fraction | None  # for each mount; 0 if no figure is known
    min_velocity_mps: Fraction

    @property
    def size_text(self) -> str:
        if self.type.kind != WeaponKind.BEAM:
            return f"{number(self.size)}cm"
        units = ("kJ", "MJ", "GJ", "TJ", "PJ")
        power = sum(self.size >= 1000**n for n in range(1, len(units)))
        return f"{number(self.size / 1000**power)}{units[power]}"

    @property
    def name(self) -> str:
        return " ".join((self.size_text, *(option.name for option in self.options), self.type.name))

    @property
    def damage(self) -> str:
        if self.warhead:
            return f"{self.dice}, linked {self.warhead.linked_damage}"
        if not self.dice or self.type.kind != WeaponKind.BEAM:
            return self.dice or DASH
        divisor = "" if self.type.armor_divisor == "1" else f"({self.type.armor_divisor})"
        return f"{self.dice}{divisor} {self.type.damage_type}"

    @property
    def working(self) -> int:
        """This many of the weapons of this type in a ship's battery can still fire.

        A disabled battery keeps half its weapons, so one with a single mount keeps none.
        """
        if self.part.harm == Harm.DISABLED and self.part.system.mounts > 1:
            return self.weapon.count // 2
        return self.weapon.count if self.part.running else 0

    @property
    def to_hit_bonus(self) -> int:
        """A fixed mount gives this bonus to hit, which is not part of sAcc."""
        return self.part.frame.catalog.gunnery.fixed_mount_bonus if self.fixed else 0

    @property
    def ammunition_cost(self) -> Fraction | None:
        """A full load of ammunition costs this, or None until the GM types the figures needed."""
        weapon, tables = self.weapon, self.part.frame.catalog.tables
        if self.shots is None:
            return ZERO
        if weapon.tons_per_shot is None or (weapon.warhead and weapon.warhead_price is None):
            return None
        if self.type.kind == WeaponKind.GUN:
            per_shot = weapon.tons_per_shot * tables.gun_ammunition_cost_per_ton
        else:
            per_shot = weapon.tons_per_shot * tables.missile_cost_per_ton
        if weapon.warhead and weapon.warhead_price:
            per_shot += weapon.warhead_price
        return per_shot * self.shots * weapon.count


def armaments(part: InstalledSystem) -> list[Armament]:
    if not part.system.mounts:
        return []
    known = part.frame.catalog.weapon
    weapons = part.slot.weapons
    return [
        _armament(part, weapon, known[weapon.type]) for weapon in weapons if weapon.type in known
    ]


def _armament(part: InstalledSystem, weapon: Weapon, kind: WeaponType) -> Armament:
    frame, battery = part.frame, part.battery_of(weapon)
    gunnery = frame.catalog.gunnery
    named = (frame.catalog.option.get(option) for option in weapon.options)
    options = tuple(option for option in named if option and option.suits(kind))

    def factor(effect: Callable[[Option], Fraction]) -> Fraction:
        return math.prod(map(effect, options), start=ONE)

    shots = None
    warhead = None
    band = 0  # of calibres, by which sAcc, Rcl and range are listed
    bonus = ZERO  # to sAcc
    velocity = kind.min_velocity_mps or at_tl(kind.min_velocity_by_tl, frame.tl)
    if kind.kind == WeaponKind.BEAM:
        size = (
            battery.beam_mj.at(part.sm) * 1000 / factor(lambda option: option.beam_output_divisor)
        )
        size *= frame.factor(lambda feature: feature.beam_output_mult)
        row = bisect_right(gunnery.output_kj, size) - 1
        dice = _cell(gunnery.beam_damage.get(kind.damage_row, ()), row)
        reach = _cell(gunnery.beam_range.get(kind.range_row, ()), row)
    else:
        is_gun = kind.kind == WeaponKind.GUN
        if is_gun:
            size = battery.gun_cm.at(part.sm)
            shots = battery.gun_shots.at(part.sm)
        else:
            size = battery.launcher_cm.at(part.sm)
            shots = battery.launcher_shots.at(part.sm)
        size /= factor(lambda option: option.gun_calibre_divisor)
        shots *= factor(lambda option: option.gun_shots_mult)
        if weapon.shots is not None:
            shots = Fraction(weapon.shots)
        band = bisect_left(kind.calibre_up_to_cm, size)
        dice = _cell(gunnery.shell_damage, bisect_right(gunnery.calibre_cm, size) - 1)
        if warhead := frame.catalog.warhead.get(weapon.warhead):
            dice = warhead.damage
        reach = _cell(kind.range, band)
        if is_gun and kind.high_energy:
            bonus = sum((feature.gun_s_acc_mod for feature in frame.features), ZERO)
            velocity *= frame.factor(lambda feature: feature.gun_min_velocity_mult)
    if dice and kind.damage_mult != 1 and not warhead:
        from shipyard.ships.damage_dice import multiplied

        dice = multiplied(dice, kind.damage_mult)
    if kind.s_acc_adds_tl:
        bonus += frame.tl
    s_acc = (_cell(kind.s_acc, band) or ZERO) + bonus
    return Armament(
        part,
        weapon,
        kind,
        options,
        fixed=weapon.mount == Mount.FIXED or battery.location == Location.SPINAL,
        size=size,
        dice=dice or "",
        warhead=warhead,
        s_acc=s_acc,
        range=reach or DASH,
        rof=gunnery.shots_per_turn[0] * factor(lambda option: option.rof_mult),
        rcl=_cell(kind.rcl, band) or ZERO,
        shots=shots,
        min_velocity_mps=velocity,
    )


def _cell(row: Sequence[T], index: int) -> T | None:
    """Return the value at an index in a row of weapon data, or the last if the index is past it.

    A negative index or an empty row gives None.
    """
    if not row or index < 0:
        return None
    return row[min(index, len(row) - 1)]


def technologies(part: InstalledSystem) -> list[Technology]:
    """List the catalog items in an installed system: the system and everything fitted to it."""
    found: list[Technology] = [part.system, *part.options, *(room for room, _ in part.rooms)]
    if part.engine and part.engine is not part.system:
        found.append(part.engine)
    for armament in armaments(part):
        found += [armament.type, *armament.options]
        if warhead := part.frame.catalog.warhead.get(armament.weapon.warhead):
            found.append(warhead)
    return found
