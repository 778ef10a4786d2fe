"""Ships side by side."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from shipyard.reports.ship_notes import screen_ddr
from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.ships.address import Address, addresses
from shipyard.ships.describe import DECADE, Scale, details
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS, WeaponKind
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.weapons import Armament
from shipyard.units import DASH, MILE_KM, counted, money, number, signed

LESS_IS_BETTER = ("cost",)
NO_BEST = ("lwt", "occ_crew", "power_needed")
SCREEN = "ddr_screen"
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
Rated = tuple[Fraction | float, str] | None  # what is compared, and what is shown


class Line(NamedTuple):
    label: str
    cells: list[str]
    marked: list[bool]  # the best figure, or a slot that differs from the first ship's
    meaning: str = ""


def parent_first(designs: Sequence[Design]) -> list[Design]:
    parents = {design.variant_of for design in designs}
    return sorted(designs, key=lambda design: (design.name not in parents, bool(design.variant_of)))


def _value(stats: Stats, key: str) -> Fraction | float | None:
    if key == SCREEN:
        return screen_ddr(stats) or None
    figure = next(figure for name, figure in stats.figures.items() if name == key)
    endless_fuel = key == "delta_v_mps" and stats.drive and not figure
    endless_armor = any(key == f"ddr_{each}" and stats.indestructible(each) for each in SECTIONS)
    return math.inf if endless_fuel or endless_armor else figure.value if figure else None


def _shown(key: str, value: Fraction | float | None, scale: Scale) -> str:
    if value is None or value == math.inf:
        return DASH if value is None else "∞"
    amount = Fraction(value)
    if key.startswith(("dst", "ddr")):
        return scale.points(amount)
    if scale.metric and key in ("delta_v_mps", "air_mph"):
        return number(amount * MILE_KM, 2)
    if key in ("lwt", "load"):
        return scale.mass(amount)
    return money(amount) if key == "cost" else signed(amount) if key == "hnd" else number(amount)


def _in_scale(label: str, scale: Scale) -> str:
    if scale.metric:
        label = label.replace("mps", "km/s").replace("mph", "km/h").replace("tons", "t")
    return re.sub(r"\bd(?=DR|ST)", scale.d, label)


def figure_lines(designs: Sequence[Design], scale: Scale = DECADE) -> list[Line]:
    all_stats, unmarked = [evaluate(design) for design in designs], [False] * len(designs)
    lines = [Line("Hull", [f"TL{d.tl} SM+{d.sm}" for d in designs], unmarked)]
    names = {}
    for key, label in FIGURE_NAMES.items():
        names[str(key)] = label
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
        lines.append(Line(_in_scale(label, scale), cells, marked))
    return lines


def _heft(weapon: Armament) -> float:
    """About its average roll, which serves only to put the heavier weapon first."""
    found = re.match(r"(\d+)d([+-]\d+)?(?:×([\d,]+))?", weapon.dice)
    if not found:
        return -math.inf
    return (int(found[1]) * 3.5 + int(found[2] or 0)) * int((found[3] or "1").replace(",", ""))


def like_weapons(stages: Sequence[Stats]) -> list[tuple[int, Armament]]:
    """How many there are of each, whatever battery they are in. The heaviest come first."""
    groups: dict[object, list[Armament]] = {}
    for each in (weapon for stage in stages for weapon in stage.weapons):
        key = each.name, each.fixed, each.damage, each.shots, each.part.address.stage
        groups.setdefault(key, []).append(each)
    counts = [(sum(each.weapon.count for each in like), like[0]) for like in groups.values()]
    return sorted(counts, key=lambda pair: -_heft(pair[1]))


def _weapon_text(count: int, weapon: Armament, scale: Scale) -> str:
    stage = weapon.part.address.stage
    name = f"{count}× {weapon.name}, {'fixed' if weapon.fixed else 'turret'}"
    name += f" (stage {stage + 1})" if stage else ""
    shots = "" if weapon.shots is None else f"\n{counted(weapon.shots, 'shot')} each"
    return (
        f"{name}\n{scale.d}Dam {scale.damage(weapon.damage)}\n"
        f"Range {weapon.range} · RoF {number(weapon.rof)} · sAcc {signed(weapon.s_acc)}{shots}"
    )


def weapon_lines(designs: Sequence[Design], scale: Scale = DECADE) -> list[Line]:
    """Each ship's weapons as the rules give them: beams, guns, then missiles."""
    armed = [like_weapons(evaluate(design).stages()) for design in designs]
    meaning = "\n".join(f"{term}: {text}." for term, text in WEAPON_TERMS.items())
    lines = []
    for kind, label in KINDS.items():
        texts = [
            [_weapon_text(count, each, scale) for count, each in ship if each.type.kind == kind]
            for ship in armed
        ]
        for place, cells in enumerate(zip_longest(*texts, fillvalue=DASH)):
            lines.append(Line("" if place else label, list(cells), [False] * len(cells), meaning))
    return lines


def firepower_lines(designs: Sequence[Design], scale: Scale = DECADE) -> list[Line]:
    """Shipyard's own summary of the weapons, in all stages. Nothing if no ship is armed."""
    armed = [like_weapons(evaluate(design).stages()) for design in designs]

    def total(amounts: Iterable[Fraction | int]) -> Rated:
        return (amount, number(amount)) if (amount := Fraction(sum(amounts))) else None

    def strongest(ship: list[tuple[int, Armament]]) -> Rated:
        beams = (each for _, each in ship if each.type.kind == WeaponKind.BEAM and each.dice)
        return next(((_heft(each), scale.damage(each.damage)) for each in beams), None)

    def longest(ship: list[tuple[int, Armament]]) -> Rated:
        known = ((RANGES.index(each.range), each.range) for _, each in ship if each.range in RANGES)
        return max(known, default=None)

    def line(label: str, meaning: str, ratings: Iterable[Rated]) -> Line:
        rated = list(ratings)
        values = [each[0] if each else -math.inf for each in rated]
        marked = [len(set(values)) > 1 and value == max(values) for value in values]
        return Line(
            f"{label} {OURS}", [each[1] if each else DASH for each in rated], marked, meaning
        )

    lines = [
        line(
            "Weapons",
            "Every weapon that is fitted, in all stages.",
            (total(count for count, _ in ship) for ship in armed),
        ),
        line(
            "Shots a turn",
            "Each weapon's rate of fire, added up: a 20-second turn with power for everything.",
            (total(count * each.rof for count, each in ship) for ship in armed),
        ),
        line(
            "Strongest beam",
            "The beam whose dice roll the most on average, whatever its armor divisor.",
            map(strongest, armed),
        ),
        line("Longest range", f"{WEAPON_TERMS['Range']}.", map(longest, armed)),
    ]
    return [each for each in lines if set(each.cells) != {DASH}]


def slot_lines(designs: Sequence[Design], scale: Scale = DECADE) -> list[Line]:
    """Only the slots in which some ship differs from the first."""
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
                Line(str(address), [described(stats, address) for stats in all_stats], differs)
            )
    features = [", ".join(f.name for f in stats.frame.features) or DASH for stats in all_stats]
    if len(set(features)) > 1:
        lines.append(Line("Features", features, [each != features[0] for each in features]))
    return lines
