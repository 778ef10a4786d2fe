"""This module builds a ship's stat line, cell by cell, with the figures behind each cell."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.number_breakdowns import Figure
from shipyard.ships.engines_and_their_fuel import Drive
from shipyard.ships.enums import SECTIONS, HullSection
from shipyard.ships.statistics import Stats, stack_delta_v
from shipyard.ships.system_descriptions import DECADE, DisplayUnits
from shipyard.units import DASH, money, number, signed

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


class StatCell(NamedTuple):
    """This is one column in a ship's line of stats, such as Move, with its heading and text."""

    key: str
    label: str
    text: str
    figures: tuple[str, ...] = ()  # keys of Stats.figures
    topic: str = ""  # its entry in the glossary, if that is not its key

    @property
    def term(self) -> str:
        return self.topic or self.key


def tech_level(stats: Stats) -> str:
    """Return a ship's tech level as text, followed by ^ if it uses superscience."""
    return f"{stats.design.tl}^" if stats.superscience else str(stats.design.tl)


def move_of(drive: Drive, scale: DisplayUnits) -> str:
    """Return a drive's Move: its acceleration, and then its delta-V or top speed."""
    if drive.is_jet:
        return drive.move
    accel = drive.accel_g.value
    delta_v = drive.delta_v_mps
    if scale.ordinary:
        yards = number(accel * 10, 2)
        if delta_v:
            return f"{yards}/{number(delta_v.value * 1800, 2)}"
        return yards if drive.is_sail else f"{yards}/c"
    if delta_v:
        return f"{number(accel, 2)}G/{scale.delta_v(delta_v.value)}"
    return drive.move


def section_dr(stats: Stats, section: HullSection, scale: DisplayUnits) -> str:
    """Return the damage resistance (DR) of one section of a ship's hull, as text.

    In ordinary GURPS points, as opposed to tens of points, even an unarmored hull has a DR of 2 or
    3.
    """
    value = stats.ddr[SECTIONS.index(section)].value
    if stats.indestructible(section):
        return "∞"
    if scale.ordinary and not value:
        return "2" if stats.design.streamlined else "3"
    return scale.points(value)


def _handling(stats: Stats) -> str:
    if not (stats.hnd or stats.sr):
        return DASH
    hnd = signed(stats.hnd.value) if stats.hnd else DASH
    sr = number(stats.sr.value) if stats.sr else DASH
    return f"{hnd}/{sr}"


def _move(stats: Stats, scale: DisplayUnits) -> str:
    if not stats.drive:
        return DASH
    move = move_of(stats.drive, scale)
    return f"{move}+" if stats.stage else move


def _surface_cells(
    place: str, hnd: Figure, sr: Figure, accel: Fraction | None, speed: Fraction
) -> list[StatCell]:
    """Return Hnd/SR and Move on the ground or flying, in yards a second as for any vehicle."""
    handling = f"{signed(hnd.value)}/{number(sr.value)}"
    move = f"{number(accel) if accel else DASH}/{number(speed)}"
    return [
        StatCell(f"{place}_hnd_sr", f"Hnd/SR ({place})", handling, topic=f"{place}_hnd_sr"),
        StatCell(f"{place}_move", f"Move ({place})", move, topic=f"{place}_move"),
    ]


def _other_movement(stats: Stats) -> list[StatCell]:
    """Return Hnd/SR and Move on any legs, and then in air for a ship with no space drive."""
    cells = []
    if ground := stats.ground:
        cells += _surface_cells("ground", ground.hnd, ground.sr, ground.accel, ground.speed)
    if not stats.drive and (air := stats.flight) and air.mph.value:
        accel = air.accel_g * 10 if air.drives else None
        cells += _surface_cells("flying", air.hnd, air.sr, accel, air.mph.value / 2)
    return cells


def stack_cells(whole: Stats, scale: DisplayUnits) -> list[StatCell]:
    """Return the cell for a multistage rocket's total delta-V, or none for any other ship."""
    if whole.upper and (stack := stack_delta_v(whole)):
        return [StatCell("stack", "Total delta-V", scale.delta_v(stack.value))]
    return []


def book_line(stats: Stats, scale: DisplayUnits = DECADE) -> list[StatCell]:
    """Return the twelve columns of the book's table, whose Hnd/SR and Move are those in space."""
    sections = [section_dr(stats, section, scale) for section in SECTIONS]
    armor = "/".join(sections) if len(set(sections)) > 1 else sections[0]
    ftl = f"FTL-{number(stats.ftl.value, 2)}" if stats.ftl else DASH
    tonnes = ", t" if scale.metric else ""
    people = ("berths",) if stats.occupancy.berths.value else ("occ_crew", "occ_passengers")
    return [
        StatCell("tl", "TL", tech_level(stats)),
        StatCell("dst_hp", f"{scale.d}ST/HP", scale.points(stats.dst_hp.value), ("dst_hp",)),
        StatCell("hnd_sr", "Hnd/SR", _handling(stats), ("hnd", "sr")),
        StatCell("ht", "HT", number(stats.ht.value), ("ht",)),
        StatCell("move", "Move", _move(stats, scale), ("accel_g", "delta_v_mps")),
        StatCell("lwt", f"LWt.{tonnes}", scale.mass(stats.lwt.value), ("lwt",)),
        StatCell("load", f"Load{tonnes}", scale.mass(stats.load.value), ("load",)),
        StatCell("sm", "SM", f"+{stats.design.sm}"),
        StatCell("occ", "Occ", str(stats.occupancy), people),
        StatCell("ddr", f"{scale.d}DR", armor, tuple(f"ddr_{section}" for section in SECTIONS)),
        StatCell("range", "Range", ftl, ("ftl",)),
        StatCell("cost", "Cost", money(stats.cost.value), ("cost",)),
    ]


def stat_line(stats: Stats, scale: DisplayUnits = DECADE) -> list[StatCell]:
    """Return the book's columns, with each other way that the ship moves after its Move.

    Where Hnd/SR and Move in space would be blank, those on legs or in air take their places.
    """
    cells = book_line(stats, scale)
    keys = [cell.key for cell in cells]
    others = _other_movement(stats)
    if others and not (stats.drive or stats.hnd or stats.sr):
        for key in ("hnd_sr", "move"):
            cells[keys.index(key)] = others.pop(0)._replace(key=key)
    if not stats.stage:
        others = stack_cells(stats, scale) + others
    after = keys.index("move") + 1
    return [*cells[:after], *others, *cells[after:]]


def working_rows(figure: Figure, in_dollars: bool = False) -> list[tuple[str, str, str]]:
    """Return table rows that show how a ship's statistic adds up, ending with the total.

    Each row has a label, the hull slot that contributes, and the amount.
    """
    sign = "$" if in_dollars else ""
    rows: list[tuple[str, str, str]] = []
    for label, amount, slot in figure.steps:
        if amount < 0:
            operator = "-"
        elif rows:
            operator = "+"
        else:
            operator = ""
        rows.append((label, slot, f"{operator}{sign}{number(abs(Fraction(amount)))}"))
    return [*rows, ("Total", "", sign + number(figure.value))]
