"""This module works out a ship's speed and handling in an atmosphere."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import slug
from shipyard.number_breakdowns import Figure
from shipyard.ships.engines_and_their_fuel import Drive, handling_modifier
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_context import HullContext
from shipyard.units import ZERO, number

HIGHEST_HANDLING = Fraction(5)


class AirPerformance(NamedTuple):
    """This is how a ship performs in an atmosphere, and which drives it uses there."""

    drives: tuple[Drive, ...]
    accel_g: Fraction
    mph: Figure
    hnd: Figure
    sr: Figure
    piloting: str


def air_speed(accel_g: Fraction, streamlined: bool) -> Figure:
    if accel_g == Fraction(1, 2):
        mph = 1750
    else:
        exact_floor = math.isqrt(math.floor(accel_g * 2500**2))
        step = 1000 if exact_floor >= 10_000 else 100
        mph = (exact_floor + step // 2) // step * step
    speed = Figure.given(f"2,500 × √{number(accel_g)}G, rounded", mph)
    if streamlined:
        return speed
    return speed.becomes("Unstreamlined: a tenth", speed.value / 10)


def air_drives(drives: Sequence[Drive], chosen: Sequence[str]) -> tuple[Drive, ...]:
    """Return the drives that a ship uses in air: the GM's choice, else jets, else the strongest."""
    picked = tuple(drive for drive in drives if {drive.id, slug(drive.name)} & {*chosen})
    return picked or tuple(drive for drive in drives if drive.is_jet) or tuple(drives[:1])


def within_power(drives: Sequence[Drive], made: Fraction) -> tuple[Drive, ...]:
    """Return those of a ship's drives that can run together on `made` Power Points.

    Each drive, in the order given, is included if enough power is left for it.
    """
    running = []
    for drive in drives:
        if drive.power_needed <= made:
            running.append(drive)
            made -= drive.power_needed
    return tuple(running)


def rotor_speed(frame: HullContext, parts: Sequence[InstalledSystem]) -> Figure | None:
    rotors = [part for part in parts if part.system.air_mph and part.running]
    count = math.floor(sum(part.share for part in rotors))
    if not count:
        return None
    system = rotors[0].system
    row = system.air_mph_streamlined if frame.streamlined else system.air_mph
    return Figure.given(f"{system.name} ×{count}", row.at(min(count, max(row, default=0))))


def _top_speed(frame: HullContext, drives: Sequence[Drive], accel: Fraction) -> Figure:
    speed = air_speed(accel, frame.streamlined)
    caps = [drive.engine.max_air_mph for drive in drives]
    if caps and all(caps):
        speed = speed.becomes(f"At most {number(max(caps))} mph", min(speed.value, max(caps)))
    return speed


def air_performance(
    frame: HullContext,
    parts: Sequence[InstalledSystem],
    drives: tuple[Drive, ...],
    hnd: Figure,
    sr: Figure,
) -> AirPerformance:
    """Work out a ship's speed, Handling, Stability Rating and piloting skill in an atmosphere.

    `hnd` and `sr` are the ship's in space, or the bare hull's if it has only jets or rotors.
    """
    accel = sum((drive.accel_g.value for drive in drives), ZERO)
    mph = _top_speed(frame, drives, accel)
    rotors = rotor_speed(frame, parts)
    lifter = next((part for part in parts if part.system.cancels_g and part.running), None)
    if drives and not any(p.engine and p.running and not p.engine.is_jet for p in parts):
        hnd = hnd.plus(f"Acceleration of {number(accel)}G", handling_modifier(accel))
    for part in parts:
        if part is lifter or (part.running and not part.system.cancels_g):
            hnd = hnd.plus(part.system.name, part.system.air_hnd_mod)
    skill = "Piloting (Contragravity)" if lifter else "Piloting (Aerospace)"
    if rotors and rotors.value > mph.value:
        mph = rotors
        drives = ()
        skill = "Piloting (Helicopter)"
    for feature in frame.features:
        hnd = hnd.plus(feature.name, feature.air_hnd_mod)
        sr = sr.plus(feature.name, feature.air_sr_mod)
        mph = mph.becomes(feature.name, mph.value * feature.air_speed_mult)
    hnd = hnd.becomes("At most +5", min(hnd.value, HIGHEST_HANDLING))
    return AirPerformance(drives, accel, mph, hnd, sr, skill)
