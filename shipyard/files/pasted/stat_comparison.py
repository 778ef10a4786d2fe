"""This module compares a statistic in a pasted ship's text with the value that the rules give."""

import re
from enum import IntEnum, auto
from fractions import Fraction
from typing import NamedTuple

from shipyard.files.pasted.stat_line import FOOTNOTE, NOTHING, SHAPES, N
from shipyard.ships.enums import SECTIONS
from shipyard.ships.statistics import Stats
from shipyard.units import MILE_KM, TONNES_PER_TON, ZERO

MAGNITUDES = {"k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12, "thousand": 10**3}
MAGNITUDES |= {"million": 10**6, "billion": 10**9}
HULL_FIGURES = ("tl", "sm", "dst_hp", "lwt")  # no system changes these
YARDS_A_SECOND = 1800  # for each mps, in ordinary scale
ROUNDING = Fraction(1, 20)


class FigureAgreement(IntEnum):
    """This enum says how well a pasted ship's statistic matches the computed one, worst first."""

    DIFFERS = auto()
    UNREAD = auto()
    ROUNDED = auto()
    SAME = auto()


class StatedNumber(NamedTuple):
    """This class holds a number from a pasted text, with the precision to which it was written."""

    value: Fraction
    step: Fraction  # of its last digit

    @classmethod
    def of(cls, digits: str, magnitude: str = "") -> "StatedNumber":
        scale = MAGNITUDES.get(magnitude.lower(), 1)
        step = Fraction(scale, 10 ** len(digits.partition(".")[2]))
        return cls(Fraction(digits.replace(",", "")) * scale, step)

    def against(self, *values: Fraction | int) -> FigureAgreement:
        """Say how well this pasted number matches the nearest of some computed values.

        Agreement to five significant digits counts as exact, since Shipyard itself prints five.
        """
        gap = min(abs(self.value - value) for value in values)
        if gap <= abs(self.value) / 20_000:
            return FigureAgreement.SAME
        is_near = gap <= self.step / 2 and gap <= abs(self.value) * ROUNDING
        return FigureAgreement.ROUNDED if is_near else FigureAgreement.DIFFERS


def agreement(key: str, given: str, stats: Stats, ordinary: bool = False) -> FigureAgreement:
    """Say how well one statistic of a pasted ship matches the value that the rules give.

    `ordinary` means that the headings said DR and HP, not the tenfold units dDR and dHP. People
    also drop the "d" by mistake, so both scales are then tried.
    """
    text = FOOTNOTE.sub("", given).strip().replace(" 000", ",000")
    text = re.sub(r",(?=\d\d?(?!\d))|(?<=\b0),", ".", text)  # a decimal comma
    if not re.fullmatch(f"{SHAPES[key]}|{NOTHING}", text, re.I):
        return FigureAgreement.UNREAD
    text = text.lower()
    if key == "ddr":
        text = text.partition(" + ")[0]
    suffix = {"cost": "|".join(sorted(MAGNITUDES, reverse=True)), "lwt": "k|m", "load": "k|m"}
    sign = "-?" if key == "hnd_sr" else ""
    found = re.findall(rf"({sign}{N}) ?({suffix.get(key, '')})?", text.replace("∞", "0"))
    stated = [StatedNumber.of(digits, magnitude) for digits, magnitude in found]
    if not stated:
        stated = [StatedNumber(ZERO, ZERO)]
    if key == "tl":
        stated = [StatedNumber(sum((each.value for each in stated), ZERO), ZERO)]
    if key == "ddr" and len(stated) == 1:
        stated *= len(SECTIONS)
    rows = _computed(key, text, stats, 10 if ordinary else 1) + _computed(key, text, stats, 1)
    return max(_worst_agreement(stated, row) for row in rows)


def _worst_agreement(stated: list[StatedNumber], row: list[Fraction]) -> FigureAgreement:
    if len(row) < len(stated):
        return FigureAgreement.DIFFERS
    return min(each.against(value) for each, value in zip(stated, row, strict=False))


def _computed(key: str, text: str, stats: Stats, scale: int) -> list[list[Fraction]]:
    """List the correct ways to write one of a ship's statistics, each as a list of numbers.

    A mass, for example, may be in tons or in tonnes.
    """
    match key:
        case "tl":
            return [[Fraction(stats.design.tl)]]
        case "sm":
            return [[Fraction(stats.design.sm)]]
        case "ht":
            return [[stats.ht.value]]
        case "dst_hp":
            return [[stats.dst_hp.value * scale] * 2]
        case "hnd_sr":
            return [[figure.value for figure in (stats.hnd, stats.sr) if figure] or [ZERO]]
        case "lwt" | "load":
            tons = (stats.lwt if key == "lwt" else stats.load).value
            return [[tons], [tons * TONNES_PER_TON]]
        case "move":
            return _moves(text, stats)
        case "occ":
            berths, crew, passengers = (figure.value for figure in stats.occupancy)
            if berths or "+" not in text:
                return [[berths or crew + passengers]]
            return [[crew, passengers]]
        case "ddr":
            return _armor(stats, scale)
        case "range":
            return [[stats.ftl.value if stats.ftl else ZERO]]
    return [[stats.cost.value]]


def _moves(text: str, stats: Stats) -> list[list[Fraction]]:
    """List each drive's acceleration and delta-V, in the units of a pasted Move statistic."""
    per_g = 1
    per_mps: Fraction | int = 1
    if "g" not in text:
        per_g = 10  # yards a second, each second
        per_mps = YARDS_A_SECOND
    if "km" in text:
        per_mps = MILE_KM
    rows = []
    for drive in stats.drives:
        row = [drive.accel_g.value * per_g]
        if drive.delta_v_mps:
            row.append(drive.delta_v_mps.value * per_mps)
        rows.append(row)
    if not stats.drive:
        rows.append([ZERO])
    return rows


def _armor(stats: Stats, scale: int) -> list[list[Fraction]]:
    """List the armor of the three hull sections, first without force screens and then with them."""
    bare_hull = ZERO
    if scale > 1:
        bare_hull = Fraction(2 if stats.design.streamlined else 3)
    armor = []
    for section, figure in zip(SECTIONS, stats.ddr, strict=True):
        if stats.indestructible(section):
            armor.append(ZERO)  # a pasted "∞" is read as 0
        else:
            armor.append(figure.value * scale or bare_hull)
    screen = sum(part.screen_ddr for part in stats.parts) * scale
    return [armor, [each + screen for each in armor]]
