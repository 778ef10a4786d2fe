"""The stat line, cell by cell, with the figures behind each."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.ships.describe import DECADE, Scale
from shipyard.ships.drives import Drive
from shipyard.ships.kinds import SECTIONS, HullSection
from shipyard.ships.statistics import Stats
from shipyard.units import DASH, money, number, signed
from shipyard.working import Figure

FIGURE_NAMES = {
    "dst_hp": "dST/HP",
    "hnd": "Handling",
    "sr": "Stability Rating",
    "ht": "HT",
    "accel_g": "Acceleration, G",
    "delta_v_mps": "Delta-V, mps",
    "lwt": "Loaded weight, tons",
    "load": "Load, tons",
    "berths": "Berths",
    "occ_crew": "Crew places",
    "occ_passengers": "Passenger places",
    "ddr_front": "Front dDR",
    "ddr_central": "Central dDR",
    "ddr_rear": "Rear dDR",
    "ftl": "FTL rating",
    "cost": "Cost",
    "air_mph": "Air speed, mph",
    "power_made": "Power made",
    "power_needed": "Power needed",
}


class Cell(NamedTuple):
    key: str
    label: str
    text: str
    figures: tuple[str, ...] = ()  # keys of Stats.figures


def move_of(drive: Drive, scale: Scale) -> str:
    accel, delta_v = drive.accel_g.value, drive.delta_v_mps
    if drive.is_jet:
        return drive.move
    if scale.ordinary:
        top = f"/{number(delta_v.value * 1800)}" if delta_v else "" if drive.is_sail else "/c"
        return number(accel * 10) + top
    return f"{number(accel)}G/{scale.delta_v(delta_v.value)}" if delta_v else drive.move


def section_dr(stats: Stats, section: HullSection, scale: Scale) -> str:
    value = stats.ddr[SECTIONS.index(section)].value
    if stats.indestructible(section):
        return "∞"
    if scale.ordinary and not value:
        return "2" if stats.design.streamlined else "3"
    return scale.points(value)


def stat_line(stats: Stats, scale: Scale = DECADE) -> list[Cell]:
    handling = DASH
    if stats.hnd or stats.sr:
        hnd, sr = stats.hnd and signed(stats.hnd.value), stats.sr and number(stats.sr.value)
        handling = f"{hnd or DASH}/{sr or DASH}"
    move = move_of(stats.drive, scale) + ("+" if stats.stage else "") if stats.drive else DASH
    sections = [section_dr(stats, section, scale) for section in SECTIONS]
    armor = "/".join(sections) if len(set(sections)) > 1 else sections[0]
    ftl = f"FTL-{number(stats.ftl.value, 2)}" if stats.ftl else DASH
    tonnes = ", t" if scale.metric else ""
    people = ("berths",) if stats.occupancy.berths.value else ("occ_crew", "occ_passengers")
    return [
        Cell("tl", "TL", f"{stats.design.tl}{'^' if stats.superscience else ''}"),
        Cell("dst_hp", f"{scale.d}ST/HP", scale.points(stats.dst_hp.value), ("dst_hp",)),
        Cell("hnd_sr", "Hnd/SR", handling, ("hnd", "sr")),
        Cell("ht", "HT", number(stats.ht.value), ("ht",)),
        Cell("move", "Move", move, ("accel_g", "delta_v_mps")),
        Cell("lwt", f"LWt.{tonnes}", scale.mass(stats.lwt.value), ("lwt",)),
        Cell("load", f"Load{tonnes}", scale.mass(stats.load.value), ("load",)),
        Cell("sm", "SM", f"+{stats.design.sm}"),
        Cell("occ", "Occ", str(stats.occupancy), people),
        Cell("ddr", f"{scale.d}DR", armor, tuple(f"ddr_{section}" for section in SECTIONS)),
        Cell("range", "Range", ftl, ("ftl",)),
        Cell("cost", "Cost", money(stats.cost.value), ("cost",)),
    ]


def working_rows(figure: Figure, in_dollars: bool = False) -> list[tuple[str, str, str]]:
    """Label, slot and amount for each step, then the total."""
    sign = "$" if in_dollars else ""
    rows: list[tuple[str, str, str]] = []
    for label, amount, slot in figure.steps:
        operator = "-" if amount < 0 else "+" if rows else ""
        rows.append((label, slot, f"{operator}{sign}{number(abs(Fraction(amount)))}"))
    return [*rows, ("Total", "", sign + number(figure.value))]
