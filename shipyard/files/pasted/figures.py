"""Whether the rules give a pasted figure, however it is written."""

import re
from enum import IntEnum, auto
from fractions import Fraction
from typing import NamedTuple

from shipyard.files.pasted.stat_text import FOOTNOTE, NOTHING, SHAPES, N
from shipyard.ships.kinds import SECTIONS
from shipyard.ships.statistics import Stats
from shipyard.units import MILE_KM, ONE, TONNES_PER_TON, ZERO

MAGNITUDES = {"k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12, "thousand": 10**3}
MAGNITUDES |= {"million": 10**6, "billion": 10**9}
HULL_FIGURES = ("tl", "sm", "dst_hp", "lwt")  # no system changes these
YARDS_A_SECOND = 1800  # for each mps, in ordinary scale
ROUNDING = Fraction(1, 20)


class Agreement(IntEnum):
    """Worst first."""

    DIFFERS = auto()
    UNREAD = auto()
    ROUNDED = auto()
    SAME = auto()


class Stated(NamedTuple):
    value: Fraction
    step: Fraction  # of its last digit

    @classmethod
    def of(cls, digits: str, magnitude: str = "") -> "Stated":
        scale = MAGNITUDES.get(magnitude.lower(), 1)
        step = Fraction(scale, 10 ** len(digits.partition(".")[2]))
        return cls(Fraction(digits.replace(",", "")) * scale, step)

    def against(self, *values: Fraction | int) -> Agreement:
        """With the nearest of them. Shipyard itself prints five digits."""
        gap = min(abs(self.value - value) for value in values)
        if gap <= abs(self.value) / 20_000:
            return Agreement.SAME
        is_near = gap <= self.step / 2 and gap <= abs(self.value) * ROUNDING
        return Agreement.ROUNDED if is_near else Agreement.DIFFERS


def agreement(key: str, given: str, stats: Stats, ordinary: bool = False) -> Agreement:
    """With `ordinary`, its heading had no "d", which people also leave off by mistake."""
    text = FOOTNOTE.sub("", given).strip().replace(" 000", ",000")
    text = re.sub(r",(?=\d\d?(?!\d))|(?<=\b0),", ".", text)  # a decimal comma
    if not re.fullmatch(f"{SHAPES[key]}|{NOTHING}", text, re.I):
        return Agreement.UNREAD
    text = text.lower().partition(" + ")[0] if key == "ddr" else text.lower()
    suffix = {"cost": "|".join(sorted(MAGNITUDES, reverse=True)), "lwt": "k|m", "load": "k|m"}
    sign = "-?" if key == "hnd_sr" else ""
    found = re.findall(rf"({sign}{N}) ?({suffix.get(key, '')})?", text.replace("∞", "0"))
    stated = [Stated.of(*each) for each in found] or [Stated(ZERO, ZERO)]
    if key == "tl":
        stated = [Stated(sum((each.value for each in stated), ZERO), ZERO)]
    if key == "ddr" and len(stated) == 1:
        stated *= len(SECTIONS)
    rows = _computed(key, text, stats, 10 if ordinary else 1) + _computed(key, text, stats, 1)
    return max(
        min(each.against(value) for each, value in zip(stated, row, strict=False))
        if len(row) >= len(stated)
        else Agreement.DIFFERS
        for row in rows
    )


def _computed(key: str, text: str, stats: Stats, scale: int) -> list[list[Fraction]]:
    """Each row of numbers that the figure could rightly be written as."""
    match key:
        case "tl" | "sm":
            return [[Fraction(stats.design.tl if key == "tl" else stats.design.sm)]]
        case "dst_hp":
            return [[stats.dst_hp.value * scale] * 2]
        case "hnd_sr":
            return [[figure.value for figure in (stats.hnd, stats.sr) if figure] or [ZERO]]
        case "lwt" | "load":
            tons = (stats.lwt if key == "lwt" else stats.load).value
            return [[tons], [tons * TONNES_PER_TON]]
        case "move":
            in_yards = "g" not in text
            speed = MILE_KM if "km" in text else YARDS_A_SECOND if in_yards else ONE
            return [
                [drive.accel_g.value * (10 if in_yards else 1)]
                + ([drive.delta_v_mps.value * speed] if drive.delta_v_mps else [])
                for drive in stats.drives
            ] + ([] if stats.drive else [[ZERO]])
        case "occ":
            berths, crew, passengers = (figure.value for figure in stats.occupancy)
            if berths or "+" not in text:
                return [[berths or crew + passengers]]
            return [[crew, passengers]]
        case "ddr":
            bare = Fraction(2 if stats.design.streamlined else 3) if scale > 1 else ZERO
            armor = [
                ZERO if stats.indestructible(section) else figure.value * scale or bare
                for section, figure in zip(SECTIONS, stats.ddr, strict=True)
            ]
            screen = sum(part.screen_ddr for part in stats.parts) * scale
            return [armor, [each + screen for each in armor]]
        case "range":
            return [[stats.ftl.value if stats.ftl else ZERO]]
    return [[(stats.ht if key == "ht" else stats.cost).value]]
