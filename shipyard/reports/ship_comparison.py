"""This module compares ships side by side, with a row for each statistic, weapon or hull slot."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from shipyard.reports.stat_block_notes import screen_ddr
from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, WeaponKind
from shipyard.ships.slot_address import Address, addresses
from shipyard.ships.statistics import Stats, evaluate, stack_delta_v
from shipyard.ships.system_descriptions import DECADE, DisplayUnits, details
from shipyard.ships.weapons import Armament
from shipyard.units import DASH, MILE_KM, counted, money, number, signed

LESS_IS_BETTER = ("cost",)
NO_BEST = ("lwt", "occ_crew", "power_needed")
SCREEN = "ddr_screen"
STACK, GROUND_SPEED, GROUND_HND = "total_delta_v_mps", "ground_mph", "ground_hnd"
MOST_COMPARED = 6
RANGES = ("P", "P/C", "C", "C/S", "S", "S/L", "L", "L/X", "X")  # the shortest first
OURS = "†"  # marks a line that sums up the weapons, and is no figure of the rules
WEAPON_TERMS = {
    "Dam": "Damage dice, with any armor divisor in brackets. A leading d means in tens of points. "
    "A gun's or a missile's is multiplied by the speed at which it strikes",
    "Range": "From the shortest: Point-blank, Close, Short, Long and eXtreme",
    "RoF": "Rate of fire: each weapon's shots in a 20-second turn",
    "sAcc": "Space accuracy: added to the roll to hit",
}
KINDS = {WeaponKind.BEAM: "Beams", WeaponKind.GUN: "Guns", WeaponKind.LAUNCHER: "Missiles"}


class _Rating(NamedTuple):
    value: Fraction | float  # which is compared
    text: str  # which is shown


class LikeWeapons(NamedTuple):
    """This counts the identical weapons on one ship, and holds one of them as an example."""

    number: int
    weapon: Armament


NO_RATING = _Rating(-math.inf, DASH)


class ComparisonLine(NamedTuple):
    """This is one row of a table that compares ships: a label, and a cell for each ship."""

    label: str
    cells: list[str]
    marked: list[bool]  # the best figure, or a slot that differs from the first ship's
    meaning: str = ""


def parent_first(designs: Sequence[Design]) -> list[Design]:
    """Sort ships so that the design of which the others are variants comes first."""
    parents = {design.variant_of for design in designs}
    return sorted(designs, key=lambda design: (design.name not in parents, bool(design.variant_of)))


def _value(stats: Stats, key: str) -> Fraction | float | None:
    if key == SCREEN:
        return screen_ddr(stats) or None
    if key == STACK:
        return total.value if (total := stack_delta_v(stats)) else None
    if key == GROUND_SPEED:
        return stats.ground.mph if stats.ground else None
    if key == GROUND_HND:
        return stats.ground.hnd.value if stats.ground else None
    figure = next(figure for name, figure in stats.figures.items() if name == key)
    endless_fuel = key == "delta_v_mps" and stats.drive and not figure
    endless_armor = any(key == f"ddr_{each}" and stats.indestructible(each) for each in SECTIONS)
    if endless_fuel or endless_armor:
        return math.inf
    return figure.value if figure else None


def _shown(key: str, value: Fraction | float | None, scale: DisplayUnits) -> str:
    if value is None:
        return DASH
    if value == math.inf:
        return "∞"
    amount = Fraction(value)
    if key.startswith(("dst", "ddr")):
        return scale.points(amount)
    if scale.metric and key.endswith(("_mps", "_mph")):
        return number(amount * MILE_KM, 2)
    if key in ("lwt", "load"):
        return scale.mass(amount)
    if key == "cost":
        return money(amount)
    if key in ("hnd", GROUND_HND):
        return signed(amount)
    return number(amount)


def _in_scale(label: str, scale: DisplayUnits) -> str:
    if scale.metric:
        label = label.replace("mps", "km/s").replace("mph", "km/h").replace("tons", "t")
    return re.sub(r"\bd(?=DR|ST)", scale.d, label)


def figure_lines(designs: Sequence[Design], scale: DisplayUnits = DECADE) -> list[ComparisonLine]:
    """Return a row for each statistic of the ships compared, marking the best if they differ."""
    all_stats = [evaluate(design) for design in designs]
    hulls = [f"TL{design.tl} SM+{design.sm}" for design in designs]
    lines = [ComparisonLine("Hull", hulls, [False] * len(designs))]
    names = {}
    for key, label in FIGURE_NAMES.items():
        names[str(key)] = label
        if key == "delta_v_mps" and any(stats.upper for stats in all_stats):
            names[STACK] = "Total delta-V, mps"
        if key == "air_mph":
            names |= {GROUND_SPEED: "Ground speed, mph", GROUND_HND: "Ground Handling"}
        if key == "ddr_rear":
            names[SCREEN] = "Force screen dDR"
    for key, label in names.items():
        values = [_value(stats, key) for stats in all_stats]
        known = [value for value in values if value is not None]
        if not known:
            continue
        best = min(known) if key in LESS_IS_BETTER else max(known)
        cells = [_shown(key, value, scale) for value in values]
        contested = key not in NO_BEST and len(set(values)) > 1
        marked = [contested and value == best for value in values]
        lines.append(ComparisonLine(_in_scale(label, scale), cells, marked))
    return lines


def _heft(weapon: Armament) -> float:
    """Estimate a weapon's average damage roll, for sorting weapons with the heaviest first."""
    found = re.match(r"(\d+)d([+-]\d+)?(?:×([\d,]+))?", weapon.dice)
    if not found:
        return -math.inf
    dice, adds, multiplier = found.groups()
    return (int(dice) * 3.5 + int(adds or 0)) * int((multiplier or "1").replace(",", ""))


def like_weapons(stages: Sequence[Stats]) -> list[LikeWeapons]:
    """Count a ship's identical weapons, whatever battery they are in, the heaviest first."""
    groups: dict[object, list[Armament]] = {}
    for stage in stages:
        for each in stage.weapons:
            key = each.name, each.fixed, each.damage, each.shots, each.part.address.stage
            groups.setdefault(key, []).append(each)
    counts = [
        LikeWeapons(sum(each.weapon.count for each in like), like[0]) for like in groups.values()
    ]
    return sorted(counts, key=lambda group: -_heft(group.weapon))


def _weapon_text(count: int, weapon: Armament, scale: DisplayUnits) -> str:
    name = f"{count}× {weapon.name}, {'fixed' if weapon.fixed else 'turret'}"
    if stage := weapon.part.address.stage:
        name += f" (stage {stage + 1})"
    lines = [
        name,
        f"{scale.d}Dam {scale.damage(weapon.damage)}",
        f"Range {weapon.range} · RoF {number(weapon.rof)} · sAcc {signed(weapon.s_acc)}",
    ]
    if weapon.shots is not None:
        lines.append(f"{counted(weapon.shots, 'shot')} each")
    return "\n".join(lines)


def weapon_lines(designs: Sequence[Design], scale: DisplayUnits = DECADE) -> list[ComparisonLine]:
    """List each ship's weapons as the rules give them: beams, then guns, then missiles."""
    armed = [like_weapons(evaluate(design).stages()) for design in designs]
    meaning = "\n".join(f"{term}: {text}." for term, text in WEAPON_TERMS.items())
    lines = []
    for kind, label in KINDS.items():
        texts = [
            [_weapon_text(count, each, scale) for count, each in ship if each.type.kind == kind]
            for ship in armed
        ]
        for place, cells in enumerate(zip_longest(*texts, fillvalue=DASH)):
            lines.append(
                ComparisonLine("" if place else label, list(cells), [False] * len(cells), meaning)
            )
    return lines


def _total(amounts: Iterable[Fraction | int]) -> _Rating:
    amount = Fraction(sum(amounts))
    return _Rating(amount, number(amount)) if amount else NO_RATING


def _strongest_beam(weapons: list[LikeWeapons], scale: DisplayUnits) -> _Rating:
    for _, weapon in weapons:
        if weapon.type.kind == WeaponKind.BEAM and weapon.dice:
            return _Rating(_heft(weapon), scale.damage(weapon.damage))
    return NO_RATING


def _longest_range(weapons: list[LikeWeapons]) -> _Rating:
    ranges = [weapon.range for _, weapon in weapons if weapon.range in RANGES]
    return max((_Rating(RANGES.index(each), each) for each in ranges), default=NO_RATING)


def _rated_line(label: str, meaning: str, ratings: list[_Rating]) -> ComparisonLine:
    values = [rating.value for rating in ratings]
    marked = [len(set(values)) > 1 and value == max(values) for value in values]
    return ComparisonLine(f"{label} {OURS}", [rating.text for rating in ratings], marked, meaning)


def firepower_lines(
    designs: Sequence[Design], scale: DisplayUnits = DECADE
) -> list[ComparisonLine]:
    """Return rows that compare ships' weapon count, shots a turn, best beam and longest range.

    These are Shipyard's own measures, and cover every stage of a multistage ship. There are no rows
    if no ship is armed.
    """
    armed = [like_weapons(evaluate(design).stages()) for design in designs]
    lines = [
        _rated_line(
            "Weapons",
            "Every weapon that is fitted, in all stages.",
            [_total(count for count, _ in ship) for ship in armed],
        ),
        _rated_line(
            "Shots a turn",
            "Each weapon's rate of fire, added up: a 20-second turn with power for everything.",
            [_total(count * each.rof for count, each in ship) for ship in armed],
        ),
        _rated_line(
            "Strongest beam",
            "The beam whose dice roll the most on average, whatever its armor divisor.",
            [_strongest_beam(ship, scale) for ship in armed],
        ),
        _rated_line(
            "Longest range", f"{WEAPON_TERMS['Range']}.", [_longest_range(ship) for ship in armed]
        ),
    ]
    return [each for each in lines if set(each.cells) != {DASH}]


def slot_lines(designs: Sequence[Design], scale: DisplayUnits = DECADE) -> list[ComparisonLine]:
    """Return a row for each hull slot in which some compared ship differs from the first ship."""
    all_stats = [evaluate(design) for design in designs]

    def described(stats: Stats, address: Address) -> str:
        parts = [part for at, part in stats.installed.items() if at.whole == address]
        if len(parts) == 1 and (facts := details(parts[0], scale)):
            return f"{parts[0].system.name} ({', '.join(facts)})"
        return ", ".join(part.system.name for part in parts) or DASH

    lines = []
    for address in addresses():
        differs = [design.slot(address) != designs[0].slot(address) for design in designs]
        if any(differs):
            lines.append(
                ComparisonLine(
                    str(address), [described(stats, address) for stats in all_stats], differs
                )
            )
    features = [", ".join(f.name for f in stats.frame.features) or DASH for stats in all_stats]
    if len(set(features)) > 1:
        lines.append(
            ComparisonLine("Features", features, [each != features[0] for each in features])
        )
    return lines
