"""This module groups a ship's engines into drives, and finds the fuel that each drive has."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import slug
from shipyard.number_breakdowns import Figure
from shipyard.ships.catalog_items import Option, System, at_tl
from shipyard.ships.enums import Category, EnergyPool
from shipyard.ships.installed_system import InstalledSystem, total
from shipyard.units import ONE, ZERO, counted, number

HANDLING_BY_ACCELERATION = tuple((Fraction(10) ** power, power) for power in range(3, -3, -1))


class Drive(NamedTuple):
    """A drive is all of a ship's engines of one type and one set of thrust options, added up."""

    id: str
    name: str
    engine: System
    parts: tuple[InstalledSystem, ...]
    accel_g: Figure
    tanks: tuple[InstalledSystem, ...] = ()
    delta_v_mps: Figure | None = None
    jet_hours: Fraction | None = None

    @property
    def is_jet(self) -> bool:
        return self.engine.is_jet

    @property
    def is_sail(self) -> bool:
        return self.engine.category == Category.SAIL

    @property
    def burns(self) -> str:
        return self.parts[0].burns

    @property
    def mps_per_tank(self) -> Fraction:
        first = self.parts[0]
        divisor = first.factor(lambda option: option.delta_v_divisor)
        return at_tl(self.engine.mps_per_tank, first.frame.tl) / divisor

    @property
    def air_breathing(self) -> bool:
        return all(any(option.air_breathing for option in part.options) for part in self.parts)

    @property
    def power_needed(self) -> Fraction:
        return sum((part.draw_at(1) for part in self.parts if part.pool == EnergyPool.POWER), ZERO)

    @property
    def in_economy_mode(self) -> "Drive | None":
        """This is the drive at lower thrust for more delta-V, or None if it has no such mode."""
        engine = self.engine
        usual = at_tl(engine.accel_g, self.parts[0].frame.tl)
        if not (engine.economy_accel_g and self.delta_v_mps and self.mps_per_tank):
            return None
        accel = self.accel_g.value * engine.economy_accel_g / usual
        delta_v = self.delta_v_mps.value * engine.economy_mps_per_tank / self.mps_per_tank
        label = "Economy mode"
        return self._replace(
            accel_g=Figure.given(label, accel), delta_v_mps=Figure.given(label, delta_v)
        )

    @property
    def move(self) -> str:
        thrust = f"{number(self.accel_g.value, 2)}G"
        if self.jet_hours is not None:
            return f"{thrust} in air for {counted(self.jet_hours, 'hour')}"
        if self.is_jet:
            return f"{thrust} in air"
        if self.delta_v_mps is not None:
            return f"{thrust}/{number(self.delta_v_mps.value, 2)} mps"
        return thrust if self.is_sail else f"{thrust}/c"


def _changes_performance(option: Option) -> bool:
    return option.accel_mult != 1 or option.delta_v_divisor != 1 or bool(option.fuel)


def drives_of(parts: Sequence[InstalledSystem]) -> list[Drive]:
    """Group the running engines into drives: space drives first, strongest first, and then jets."""
    groups: dict[tuple[str, ...], list[InstalledSystem]] = {}
    for part in parts:
        if part.engine and part.running and part.accel_g:
            options = sorted(option.id for option in part.options if _changes_performance(option))
            name = slug(part.name) if part.engine.is_one_off else part.engine.id
            groups.setdefault((name, *options), []).append(part)
    drives = [_unfuelled(key, group) for key, group in groups.items()]
    # Of two equally strong drives, the one that goes further gives Move.
    drives.sort(key=lambda d: (d.is_jet, -d.accel_g.value, bool(d.burns), -d.mps_per_tank))
    return [_fuelled(drive, parts) for drive in drives]


def _unfuelled(key: tuple[str, ...], parts: list[InstalledSystem]) -> Drive:
    catalog, engine = parts[0].frame.catalog, parts[0].engine
    assert engine
    options = ", ".join(catalog.option[option].name.lower() for option in key[1:])
    name = f"{engine.name} ({options})" if options else engine.name
    accel = total(parts, lambda part: part.accel_g)
    if most := engine.max_accel_g:
        accel = accel.becomes(f"At most {number(most)}G", min(most, accel.value))
    return Drive("_".join(key), name, engine, tuple(parts), accel)


class _Burner(NamedTuple):
    """A _Burner identifies a kind of engine or power plant that burns fuel from a ship's tanks."""

    is_rocket: bool
    fuel: str
    system_id: str
    accel_mult: Fraction


def usual_fuel(parts: Sequence[InstalledSystem]) -> str:
    """Return the id of the fuel that a ship's tanks hold by default.

    It is the main rocket's, or else a jet's or a power plant's, whether or not that is damaged or
    switched off.
    """
    thrust: dict[_Burner, Fraction] = {}
    for part in parts:
        if part.burns:
            accel_mult = part.factor(lambda option: option.accel_mult)
            burner = _Burner(bool(part.system.mps_per_tank), part.burns, part.system.id, accel_mult)
            thrust[burner] = thrust.get(burner, ZERO) + part.accel_g
    if not thrust:
        return ""
    frame = parts[0].frame

    def rank(burner: _Burner) -> tuple[bool, Fraction, Fraction]:
        mps_per_tank = at_tl(frame.catalog.system[burner.system_id].mps_per_tank, frame.tl)
        return burner.is_rocket, thrust[burner], mps_per_tank / burner.accel_mult

    return max(thrust, key=rank).fuel


def tanks_of(parts: Sequence[InstalledSystem]) -> list[tuple[InstalledSystem, str]]:
    """Return each fuel tank that is not destroyed, with the id of the fuel that it holds."""
    tanks = [part for part in parts if part.system.fuel_tons and part.intact]
    if not tanks:
        return []
    usual = usual_fuel(parts)
    return [(tank, tank.slot.fuel or usual) for tank in tanks]


def _fuelled(drive: Drive, parts: Sequence[InstalledSystem]) -> Drive:
    if not drive.burns:
        return drive
    spoken_for = {part.burns for part in parts}
    tanks = tuple(
        tank
        for tank, fuel in tanks_of(parts)
        if fuel == drive.burns or (drive.engine.any_fuel and fuel not in spoken_for)
    )
    holds = (part for part in parts if part.hold_tons and part.intact)
    tanks += tuple(hold for hold in holds if any(drive.engine.id in o.feeds for o in hold.options))
    frame = drive.parts[0].frame
    count = sum((tank.share for tank in tanks), ZERO)
    if drive.is_jet:
        engines = sum(part.share for part in drive.parts)
        hours = at_tl(drive.engine.hours_per_tank, frame.tl) * count / engines
        return drive._replace(tanks=tanks, jet_hours=hours)
    (_, listed), *ruled = frame.catalog.history(drive.engine)
    mps_each = drive._replace(engine=listed).mps_per_tank
    delta_v = Figure.of(tank.step(tank.share * mps_each) for tank in tanks)
    for rule, engine in ruled:
        delta_v = delta_v.becomes(rule, count * drive._replace(engine=engine).mps_per_tank)
    multiplier = frame.catalog.tables.tank_multiplier.get(math.floor(count), ONE)
    label = f"×{number(multiplier)} for {math.floor(count)} tanks"
    return drive._replace(
        tanks=tanks, delta_v_mps=delta_v.becomes(label, delta_v.value * multiplier)
    )


def handling_modifier(accel_g: Fraction) -> int:
    for least_g, modifier in HANDLING_BY_ACCELERATION:
        if accel_g >= least_g:
            return modifier
    return -3


def piloting_skill(drive: Drive) -> str:
    if drive.is_sail and not drive.engine.max_speed_mps:
        return "Piloting (Lightsail)"
    if drive.engine.starship_piloting:
        return "Piloting (Starship)"
    performance = "High" if drive.accel_g.value >= Fraction(1, 10) else "Low"
    return f"Piloting ({performance}-Performance Spacecraft)"
