"""An installed system in words."""

import re
from collections.abc import Iterator
from fractions import Fraction

from shipyard.ships.entries import Room, at_tl
from shipyard.ships.kinds import Pool
from shipyard.ships.parts import HOURS_A_YEAR, Part
from shipyard.ships.rows import BySM
from shipyard.ships.weapons import Armament, armaments
from shipyard.units import (
    METRES_PER_YARD,
    MILE_KM,
    TONNES_PER_TON,
    counted,
    money,
    number,
    signed,
)


class Scale:
    """How figures are shown: in decade or ordinary scale, and in which units."""

    def __init__(self, ordinary: bool = False, metric: bool = False) -> None:
        self.ordinary, self.metric = ordinary, metric
        self.d = "" if ordinary else "d"

    def points(self, decade: Fraction | int) -> str:
        return number(decade * 10 if self.ordinary else decade, 2)

    def mass(self, tons: Fraction | int) -> str:
        return number(tons * TONNES_PER_TON, 1) if self.metric else number(tons)

    def tons(self, tons: Fraction | int) -> str:
        return f"{self.mass(tons)} t" if self.metric else counted(tons, "ton")

    def delta_v(self, mps: Fraction | int) -> str:
        return f"{number(mps * MILE_KM, 2)} km/s" if self.metric else f"{number(mps)} mps"

    def air_speed(self, mph: Fraction | int) -> str:
        return f"{number(mph * MILE_KM, 0)} km/h" if self.metric else f"{number(mph)} mph"

    def length(self, yards: Fraction) -> str:
        return f"{number(yards * METRES_PER_YARD, 0)} m" if self.metric else counted(yards, "yard")

    def damage(self, decade: str) -> str:
        if not self.ordinary:
            return decade

        def tenfold(found: re.Match[str]) -> str:
            dice, adds, times = found.groups()
            return f"({dice}{adds})×10" if adds else f"{dice}×{int(times or 1) * 10}"

        return re.sub(r"(\d+d)([+-]\d+)?(?:×(\d+))?", tenfold, decade)


DECADE = Scale()


def in_sentence(name: str) -> str:
    return name if name.isupper() else name.lower()


def endurance(hours: Fraction) -> str:
    if hours >= HOURS_A_YEAR:
        return counted(hours / HOURS_A_YEAR, "year")
    return counted(hours, "hour")


def room_name(room: Room, count: int) -> str:
    name = room.name.lower()
    if count == 1 or room.cargo_tons:
        return name
    head, bracket, rest = name.partition(" (")
    plurals = (
        word[:-1] + "ies" if word.endswith("y") else word + "s" for word in head.split(" or ")
    )
    return " or ".join(plurals) + bracket + rest


def headline(part: Part, scale: Scale = DECADE) -> str:
    """The one figure that matters, short enough for a card."""
    if not part.counts:
        return ""
    if part.room_space and len(part.rooms) > 1:
        sleeps = part.in_rooms(lambda room: room.sleeps)
        return (
            f"sleeps {number(sleeps)}" if sleeps else counted(sum(n for _, n in part.rooms), "room")
        )
    if weapons := armaments(part):
        sizes = {weapon.size_text for weapon in weapons}
        return f"{part.mounts_fitted}× {sizes.pop() if len(sizes) == 1 else 'mixed'}"
    if part.power_made:
        return f"+{number(part.power_made, 2)} PP"
    if pool := next(filter(part.makes, Pool), None):
        return f"+{number(part.makes(pool), 2)} {pool}"
    if part.is_control_room:
        return counted(part.stations, "station")
    if part.sensor_level is not None:
        return f"level {number(part.sensor_level)}"
    if part.screen_ddr and not part.engine and not part.ftl:
        return f"{scale.d}DR {scale.points(part.screen_ddr)}"
    return next(_capabilities(part, scale), "")


def details(part: Part, scale: Scale = DECADE, fuel: str = "") -> list[str]:
    """Everything that a stat block says about it. `fuel` is what a tank holds."""
    if not part.counts:
        return []
    found = list(_capabilities(part, scale))
    if part.fuel_tons and fuel in part.frame.catalog.fuel:
        found[0] += f" of {in_sentence(part.frame.catalog.fuel[fuel].name)}"
    for option in part.options:
        found.append(option.name.lower() + (f": {option.remark}" if option.remark else ""))
    system = part.system
    flags = {
        "semi-ablative": system.semi_ablative,
        "exposed": system.exposed,
        "volatile": system.volatile or part.slot.volatile,
    }
    found += [text for text, applies in flags.items() if applies]
    return [*found, system.remark] if system.remark else found


def gunnery_facts(armament: Armament, scale: Scale = DECADE) -> list[str]:
    """What the weapons table has no column for."""
    bonus, velocity = armament.to_hit_bonus, armament.min_velocity_mps
    return [
        *([f"{signed(bonus)} to hit as a fixed mount"] if bonus else []),
        *([f"minimum velocity {scale.delta_v(velocity)}"] if velocity else []),
    ]


def _capabilities(part: Part, scale: Scale) -> Iterator[str]:
    system, sm = part.system, part.sm
    if system.ddr:
        infinite = any(option.ddr_infinite for option in part.options)
        yield f"{scale.d}DR {'∞' if infinite else scale.points(part.ddr)}"
    for tons in filter(None, (part.hold_tons, part.hangar_tons, part.fuel_tons)):
        yield scale.tons(tons)
    if rate := system.launch_tons_per_min.at(sm):
        yield f"launches {scale.tons(rate)} a minute"
    yield from _quarters(part, scale)
    if part.is_control_room:
        yield counted(part.stations, "control station")
    if part.complexity is not None:
        yield f"Complexity {number(part.complexity)}"
    if part.sensor_level is not None:
        yield f"comm/sensor level {number(part.sensor_level)}"
    if system.engine_room:
        yield counted(part.workspaces, "workspace")
    if part.power_made:
        yield counted(part.power_made, "Power Point")
        if part.derated_to:
            yield "de-rated"
        if part.endurance_hours:
            yield f"runs {endurance(part.endurance_hours)}"
    for pool in (Pool.MANA, Pool.PSI):
        yield from [counted(part.makes(pool), pool.point)] if part.makes(pool) else ()
    yield from _propulsion(part, scale)
    if part.screen_ddr:
        yield f"screen {scale.d}DR {scale.points(part.screen_ddr)}"
    if system.to_hit_mod:
        yield f"{signed(system.to_hit_mod)} to be hit"
    if system.detection_mod:
        yield f"{signed(system.detection_mod)} to detect"
    if output := part.capacity(system.dollars_per_hour):
        yield f"{money(output)}/hour"
    if output := part.capacity(system.lbs_per_hour):
        yield (
            f"{number(output * TONNES_PER_TON / 2, 2)} kg/hour"
            if scale.metric
            else f"{number(output)} lbs/hour"
        )
    if output := part.capacity(system.tons_per_hour):
        yield f"{scale.tons(output)}/hour"
    yield from _oddities(part, scale)
    for armament in armaments(part):
        yield f"{armament.weapon.count}× {armament.name} {'fixed' if armament.fixed else 'turret'}"
    if system.mounts and not part.mounts_fitted:
        yield counted(system.mounts, "empty mount")


def _oddities(part: Part, scale: Scale) -> Iterator[str]:
    """What only the supplements' systems and a GM's own do."""
    system = part.system
    if system.leg:
        yield "one leg" if part.share == 1 else f"counts as {counted(part.share, 'leg')}"
    if system.systems_per_g_of_lift:
        yield f"lifts against {number(part.share / system.systems_per_g_of_lift, 2)}G"
    if part.lift_tons:
        yield f"lifts {scale.tons(part.lift_tons)}"
    air_hnd = 0 if system.cancels_g else system.air_hnd_mod
    modifiers = {"Hnd": system.hnd_mod, "HT": system.ht_mod, "air Hnd": air_hnd}
    modifiers["SM from outside"] = system.outer_sm_mod
    yield from (f"{signed(amount)} {what}" for what, amount in modifiers.items() if amount)
    if system.operators and system.operators_are:
        known = part.sm in system.operators
        count = number(system.operators.at(part.sm)) if known else "an unknown number of"
        yield f"needs {count} {system.operators_are}"
    if 0 <= (index := part.sm - BySM.KEYS.start) < len(system.damage):
        yield f"{scale.damage(system.damage[index])} damage"


def _quarters(part: Part, scale: Scale) -> Iterator[str]:
    for room, count in part.rooms:
        amount = scale.tons(room.cargo_tons * count) if room.cargo_tons else f"{count:,}"
        yield f"{amount} {room_name(room, count)}"
    if part.seats:
        yield counted(part.seats, "seat")
    if part.stretchers:
        yield counted(part.stretchers, "stretcher")
    if areas := part.areas:
        yield counted(areas, "area")


def _propulsion(part: Part, scale: Scale) -> Iterator[str]:
    system = part.system
    if part.ftl:
        yield f"FTL-{number(part.ftl, 2)}"
    if part.engine:
        acting = "" if part.engine is system else f" as a {part.engine.name.lower()}"
        yield f"{number(part.accel_g)}G{acting}"
    if per_tank := at_tl(system.mps_per_tank, part.frame.tl):
        divisor = part.factor(lambda option: option.delta_v_divisor)
        yield f"{scale.delta_v(per_tank / divisor)} a tank"
    if system.max_air_mph:
        yield f"up to {scale.air_speed(system.max_air_mph)}"
    if system.air_only and part.endurance_hours:
        yield f"runs {endurance(part.endurance_hours)}"
    if system.cancels_g:
        yield f"cancels {number(system.cancels_g * part.share, 2)}G"
    if system.min_speed_mps:
        yield f"from {scale.delta_v(system.min_speed_mps)}"
    if system.max_speed_mps:
        yield f"up to {scale.delta_v(system.max_speed_mps)}"
    if system.power_to_start:
        yield f"{counted(system.power_to_start, 'Power Point')} to start"
    if tons := system.gate_tons.at(part.sm):
        yield scale.tons(tons)
