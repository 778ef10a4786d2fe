"""This module has the house rules that multiply, add to or cap one figure of a group of entries."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from shipyard.base_model import slug
from shipyard.errors import RefusedError
from shipyard.ships.catalog_items import CatalogItem, System
from shipyard.ships.catalog_lookup_tables import ByCount, CatalogRow
from shipyard.ships.damage_dice import multiplied
from shipyard.ships.enums import Category, FigureChange
from shipyard.ships.figure_names import COUNTED, FIGURE_NAMES, SIGNED, figure_text
from shipyard.ships.rule_groups import HULL, EntriesByKind, RuleGroup
from shipyard.units import ZERO, counted, number, signed

E = TypeVar("E", bound=CatalogItem)
BONUSES = ("hnd_mod", "ht_mod", "air_hnd_mod")  # anything can be given one
# The figures that a rule can change, with those that say most about an entry first.
RULED_FIGURES = {
    "system": (
        *("ddr", "screen_ddr", "power_points", "accel_g", "mps_per_tank", "ftl", "cargo_tons"),
        *("hangar_tons", "cabins", "seats", "areas", "fuel_tons", "cost", "power_needed"),
        *("workspaces", "tl", "endurance_years", "endurance_hours", "hours_per_tank"),
        *("beam_mj", "gun_cm", "launcher_cm", "gun_shots", "launcher_shots"),
        *("control_stations", "complexity", "comm_sensor_offset", "sensor_level"),
        *("to_hit_mod", "detection_mod", "mana_points", "psi_points", "operators"),
        *("launch_tons_per_min", "people_per_area", "gate_tons", "lift_tons", "cancels_g"),
        *("dollars_per_hour", "lbs_per_hour", "tons_per_hour", "max_air_mph", "max_speed_mps"),
        *("min_speed_mps", "max_accel_g", "economy_accel_g", "economy_mps_per_tank"),
        *("ddr_streamlined", "screen_ddr_tl12", "min_rear_ddr", "power_to_start", *BONUSES),
    ),
    "weapon": ("damage", "s_acc", "rcl", "cost", "min_velocity_mps", "tl"),
    "warhead": ("damage", "min_cm", "tl"),
    "room": ("sleeps", "cost", "cargo_tons", "short_term_crew", "short_term_passengers", "tl"),
    "feature": ("cost", "tl", "max_g", "detection_penalty", *BONUSES),
    "option": ("cost", "tl"),
    "fuel": ("cost",),
    HULL: ("dst_hp", "hnd", "sr", "length_yd"),
}
# A rule about one figure reaches every key in which some kind of entry holds that figure.
KEYS_OF_FIGURE = {
    "ddr": ("ddr", "ddr_streamlined"),
    "screen_ddr": ("screen_ddr", "screen_ddr_tl12"),
    "cost": ("cost", "flat_cost", "cost_per_ton"),
    "damage": ("damage", "linked_damage", "damage_mult"),
    "min_velocity_mps": ("min_velocity_mps", "min_velocity_by_tl"),
}
# These keep in proportion when it is multiplied.
ALSO_MULTIPLIED = {
    "cost": ("cost_per_hull_ton", "cost_per_workspace"),
    "accel_g": ("economy_accel_g", "max_accel_g"),
    "mps_per_tank": ("economy_mps_per_tank",),
}
# A rule about what most of a category has is known to be sound without reading the catalog.
USUAL_FIGURES: dict[str, tuple[str, ...]] = {
    Category.ARMOR: ("ddr", "ddr_streamlined"),
    Category.POWER: ("power_points",),
    "reactor": ("power_points",),
    Category.FTL: ("ftl", "power_needed"),
    Category.REACTION_ENGINE: ("accel_g", "mps_per_tank"),
    Category.REACTIONLESS_ENGINE: ("accel_g", "power_needed"),
    "drive": ("accel_g", "mps_per_tank"),
}
AT_LEAST_ONE = ("dst_hp", "rcl", "tl")
FIGURE_SPELLINGS = {
    **{slug(FIGURE_NAMES[key]): key for keys in RULED_FIGURES.values() for key in keys},
    "dr": "ddr",
    "price": "cost",
    "cost_per_ton": "cost",
    "acceleration": "accel_g",
    "accel": "accel_g",
    "delta_v": "mps_per_tank",
    **{key: key for keys in RULED_FIGURES.values() for key in keys},
}
POINTS = {
    "power_points": ("make", "Power Point"),
    "power_needed": ("need", "Power Point"),
    "mana_points": ("make", "Mana Point"),
    "psi_points": ("make", "Psi Point"),
}
BONUS_NAMES = {"hnd_mod": "Hnd", "ht_mod": "HT", "air_hnd_mod": "air Hnd"}
MULTIPLES = {Fraction(1, 2): "half", Fraction(2): "double", Fraction(3): "triple"}


@dataclass(frozen=True)
class FigureRule:
    """A FigureRule changes one figure of every member of a group, as "all armor has dDR ×2"."""

    group: RuleGroup
    figure: str
    change: FigureChange
    amount: Fraction
    spared: frozenset[str] = frozenset()  # keys that have a rule of their own beside it

    def keys_in(self, kind: str, entry: CatalogItem) -> list[str]:
        """List the keys of a catalog entry that this rule changes."""
        if not self.group.has(kind, entry) or self.figure not in RULED_FIGURES[kind]:
            return []
        is_times = self.change == FigureChange.TIMES
        if self.figure == "damage" and not is_times:
            return []
        if kind == "weapon" and self.figure == "cost":
            # A battery holds the price, so a rule that reaches batteries has counted it already.
            return ["cost_mult"] if is_times and "system" not in self.group.kinds else []
        keys = KEYS_OF_FIGURE.get(self.figure, (self.figure,))
        if is_times:
            keys += ALSO_MULTIPLIED.get(self.figure, ())
        if self.change == FigureChange.PLUS and self.figure in BONUSES:
            return list(keys)
        return [key for key in keys if entry.__dict__.get(key) and key not in self.spared]

    def changed(self, value: Fraction | int, key: str) -> Fraction:
        """Return one number as this rule leaves it, within what that key can hold."""
        if self.change == FigureChange.TIMES:
            result = value * self.amount
        elif self.change == FigureChange.PLUS:
            result = value + self.amount
        else:
            result = min(Fraction(value), self.amount)
        if isinstance(value, int) or key in COUNTED:
            result = Fraction(math.floor(result + Fraction(1, 2)))
        if key in SIGNED:
            return result
        return max(result, Fraction(key in AT_LEAST_ONE))

    def _new_value(self, old: object, key: str) -> object:
        if isinstance(old, CatalogRow):
            return type(old)((at, self.changed(cell, key)) for at, cell in old.items())
        if isinstance(old, tuple):
            return tuple(self.changed(cell, key) for cell in old)
        if isinstance(old, str):
            return multiplied(old, self.amount)
        if isinstance(old, int):
            return int(self.changed(old, key))
        assert isinstance(old, Fraction)
        return self.changed(old, key)

    def applied(self, kind: str, entry: E) -> E:
        """Return a catalog entry as this rule leaves it, which is the same object if untouched."""
        new = {key: self._new_value(entry.__dict__[key], key) for key in self.keys_in(kind, entry)}
        if not new:
            return entry
        weaker = entry.weaker
        for key in new:
            weaker = weaker.put(key, "house-rule")
        if "power_needed" in new and isinstance(entry, System) and entry.power_max:
            needed = self.changed(entry.power_needed, "power_needed")
            new["power_max"] = int(needed * entry.power_max / entry.power_needed)
        if "power_points" in new and isinstance(entry, System):
            made = {n: int(entry.derated_power.get(n, n)) for n in entry.derated_cost}
            new["derated_power"] = ByCount((n, self.changed(made[n], "power_points")) for n in made)
        # Every number was kept in range above, and an entry made on demand must not be refused.
        return entry.model_copy(update=new | {"weaker": weaker})

    def is_sound(self, entries: EntriesByKind) -> bool:
        """Say whether some member of the group has the figure."""
        if not self.group.is_one_entry and self.figure in USUAL_FIGURES.get(self.group.key, ()):
            return True
        if self.figure == "cost" and "system" in self.group.kinds:
            return True
        return any(self.keys_in(kind, entry) for kind, entry in self.group.members(entries))

    @property
    def sentence(self) -> str:
        """This is the rule as a GM would say it, without a full stop."""
        group, figure, amount = self.group, self.figure, self.amount
        name = FIGURE_NAMES[figure]
        if self.change == FigureChange.AT_MOST:
            return f"{group.verb('have')} {name} of at most {figure_text(figure, amount)}"
        if self.change == FigureChange.TIMES:
            times = f"×{number(amount)}"
            if figure == "damage":
                return f"{group.verb('do')} {MULTIPLES.get(amount, times)} damage"
            if figure == "cost":
                return f"{group.verb('cost')} {times}"
            return f"{group.verb('have')} {name} {times}"
        if figure in POINTS:
            verb, noun = POINTS[figure]
            more = "more" if amount > 0 else "fewer"
            return f"{group.verb(verb)} {counted(abs(amount), f'{more} {noun}')}"
        if figure in BONUS_NAMES:
            return f"{group.verb('give')} {signed(amount)} {BONUS_NAMES[figure]}"
        if figure == "cost":
            more = "more" if amount > 0 else "less"
            return f"{group.verb('cost')} {figure_text(figure, abs(amount))} {more}"
        return f"{group.verb('have')} {name} {signed(amount)}"


def figures_for(group: RuleGroup, change: FigureChange, entries: EntriesByKind) -> list[str]:
    """List the figures of a group that a rule can change in this way."""
    members = list(group.members(entries))
    figures = dict.fromkeys(key for kind in group.kinds for key in RULED_FIGURES[kind])
    rules = [FigureRule(group, figure, change, ZERO) for figure in figures]
    return [rule.figure for rule in rules if any(rule.keys_in(*member) for member in members)]


def no_such_figure(
    group: RuleGroup, word: str, change: FigureChange, entries: EntriesByKind
) -> RefusedError:
    """Return the refusal of a rule about a figure that its group lacks."""
    figures = figures_for(group, change, entries)
    if FIGURE_SPELLINGS.get(word) in figures_for(group, FigureChange.TIMES, entries):
        return RefusedError(f"the {word} of {group.in_sentence} can only be multiplied")
    cause = f"{group.verb('have')} no figure '{word}'"
    if figures:
        cause += f"; use one of: {', '.join(figures)}"
    return RefusedError(cause)


def spared_by(figure: str, words: Iterable[str]) -> frozenset[str]:
    """Return the figures that have rules beside the one for `figure`, which it leaves alone."""
    return frozenset(FIGURE_SPELLINGS.get(word, word) for word in words) - {figure}
