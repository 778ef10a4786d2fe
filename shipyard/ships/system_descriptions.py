"""This module describes an installed system in words."""

import re
from collections.abc import Iterator
from fractions import Fraction

from shipyard.ships.catalog_items import Room, at_tl
from shipyard.ships.catalog_lookup_tables import BySM
from shipyard.ships.enums import EnergyPool
from shipyard.ships.installed_system import HOURS_A_YEAR, InstalledSystem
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

# What each term in a system's figures means, by the letters that mark it there.
TERMS = {
    "dDR": "dDR is the damage that it stops from each hit, in tens: 1 dDR is DR 10.",
    " DR ": "DR (damage resistance) is the damage that it stops from each hit.",
    "G,": "G is acceleration, where 1G is the pull of Earth's gravity.",
    " a tank": "Each tank adds this much to delta-V, the speed that it can gain or lose.",
    " mps": "mps is miles per second.",
    "Power Point": "Each Power Point runs one system that needs power, which is marked with !.",
    "FTL-": "FTL is its rating as a faster-than-light drive. Those of several drives add up.",
    "workspace": "Each workspace needs one technician in the crew.",
    "control station": "Each control station seats one of the bridge crew.",
    "Complexity": "Complexity rates its computers. A higher one runs cleverer programs.",
    "comm/sensor level": "A higher comm/sensor level sees and signals farther.",
    "semi-ablative": "Semi-ablative armor wears away as it is hit.",
    "exposed": "An exposed system lies outside the armor.",
    "volatile": "A volatile system may blow up the ship when it is damaged.",
    "de-rated": "A de-rated plant makes less power, and costs less.",
    " Hnd": "Hnd (Handling) is added to the pilot's rolls.",
    " HT": "HT (Health) is what the ship rolls to survive damage.",
    " SM ": "SM (Size Modifier) is the ship's size. Each step up triples its weight.",
    "J ": "A beam's strength is its energy in joules, such as MJ or GJ.",
}


class DisplayUnits:
    """A DisplayUnits writes a ship's statistics in US or metric units, and in the chosen scale.

    Armor, hit points and damage are shown either in tens (decade scale) or as ordinary points.
    """

    def __init__(self, ordinary: bool = False, metric: bool = False) -> None:
        self.ordinary, self.metric = ordinary, metric
        self.d = "" if ordinary else "d"

    def points(self, decade: Fraction | int) -> str:
        """Write armor DR or hit points, given in tens (decade scale), in the scale the GM chose."""
        if self.ordinary:
            return number(decade * 10, 2)
        return number(decade, 2)

    def mass(self, tons: Fraction | int) -> str:
        if self.metric:
            return number(tons * TONNES_PER_TON, 1)
        return number(tons)

    def tons(self, tons: Fraction | int) -> str:
        if self.metric:
            return f"{self.mass(tons)} t"
        return counted(tons, "ton")

    def delta_v(self, mps: Fraction | int) -> str:
        if self.metric:
            return f"{number(mps * MILE_KM, 2)} km/s"
        return f"{number(mps, 2)} mps"

    def air_speed(self, mph: Fraction | int) -> str:
        if self.metric:
            return f"{number(mph * MILE_KM, 0)} km/h"
        return f"{number(mph)} mph"

    def length(self, yards: Fraction) -> str:
        if self.metric:
            return f"{number(yards * METRES_PER_YARD, 0)} m"
        return counted(yards, "yard")

    def damage(self, decade: str) -> str:
        if not self.ordinary:
            return decade

        def tenfold(found: re.Match[str]) -> str:
            dice, adds, times = found.groups()
            if adds:
                return f"({dice}{adds})×10"
            return f"{dice}×{int(times or 1) * 10}"

        return re.sub(r"(\d+d)([+-]\d+)?(?:×(\d+))?", tenfold, decade)


DECADE = DisplayUnits()


def terms_in(text: str) -> str:
    """Explain, a line each, the game's terms that appear in a system's figures."""
    return "\n".join(meaning for term, meaning in TERMS.items() if term in f"{text},")


def in_sentence(name: str) -> str:
    """Put a name in lower case for use within a sentence, unless it is all capitals."""
    return name if name.isupper() else name.lower()


def endurance(hours: Fraction) -> str:
    if hours >= HOURS_A_YEAR:
        return counted(hours / HOURS_A_YEAR, "year")
    return counted(hours, "hour")


def _plural(word: str) -> str:
    if word.endswith("y"):
        return word[:-1] + "ies"
    return word + "s"


def room_name(room: Room, count: int) -> str:
    name = room.name.lower()
    if count == 1 or room.cargo_tons:
        return name
    head, bracket, rest = name.partition(" (")
    return " or ".join(map(_plural, head.split(" or "))) + bracket + rest


def headline(part: InstalledSystem, scale: DisplayUnits = DECADE) -> str:
    """Return a ship system's most important statistic as a few words, such as 'sleeps 12'."""
    if not part.counts:
        return ""
    if part.room_space and len(part.rooms) > 1:
        sleeps = part.in_rooms(lambda room: room.sleeps)
        if sleeps:
            return f"sleeps {number(sleeps)}"
        return counted(sum(count for _, count in part.rooms), "room")
    if weapons := armaments(part):
        sizes = {weapon.size_text for weapon in weapons}
        size = sizes.pop() if len(sizes) == 1 else "mixed"
        return f"{part.mounts_fitted}× {size}"
    if part.power_made:
        return f"+{number(part.power_made, 2)} PP"
    for pool in EnergyPool:
        if points := part.makes(pool):
            return f"+{number(points, 2)} {pool}"
    if part.is_control_room:
        return counted(part.stations, "station")
    if part.sensor_level is not None:
        return f"level {number(part.sensor_level)}"
    if part.screen_ddr and not part.engine and not part.ftl:
        return f"{scale.d}DR {scale.points(part.screen_ddr)}"
    return next(_capabilities(part, scale), "")


def details(part: InstalledSystem, scale: DisplayUnits = DECADE, fuel: str = "") -> list[str]:
    """List the phrases that describe one system in a ship's stat block.

    `fuel` is the id of what the system holds, if it is a tank.
    """
    if not part.counts:
        return []
    found = list(_capabilities(part, scale))
    if part.fuel_tons and fuel in part.frame.catalog.fuel:
        found[0] += f" of {in_sentence(part.frame.catalog.fuel[fuel].name)}"
    for option in part.options:
        text = option.name.lower()
        if option.remark:
            text += f": {option.remark}"
        found.append(text)
    system = part.system
    flags = {
        "semi-ablative": system.semi_ablative,
        "exposed": system.exposed,
        "volatile": system.volatile or part.slot.volatile,
    }
    found += [text for text, applies in flags.items() if applies]
    if system.remark:
        found.append(system.remark)
    return found


def gunnery_facts(armament: Armament, scale: DisplayUnits = DECADE) -> list[str]:
    """List extra notes on a ship's weapon: any fixed-mount bonus to hit and minimum velocity."""
    facts = []
    if armament.to_hit_bonus:
        facts.append(f"{signed(armament.to_hit_bonus)} to hit as a fixed mount")
    if armament.min_velocity_mps:
        facts.append(f"minimum velocity {scale.delta_v(armament.min_velocity_mps)}")
    return facts


def _capabilities(part: InstalledSystem, scale: DisplayUnits) -> Iterator[str]:
    system, sm = part.system, part.sm
    if system.ddr:
        if any(option.ddr_infinite for option in part.options):
            yield f"{scale.d}DR ∞"
        else:
            yield f"{scale.d}DR {scale.points(part.ddr)}"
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
    for pool in (EnergyPool.MANA, EnergyPool.PSI):
        if points := part.makes(pool):
            yield counted(points, pool.point)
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
        if scale.metric:
            yield f"{number(output * TONNES_PER_TON / 2, 2)} kg/hour"
        else:
            yield f"{number(output)} lbs/hour"
    if output := part.capacity(system.tons_per_hour):
        yield f"{scale.tons(output)}/hour"
    yield from _oddities(part, scale)
    for armament in armaments(part):
        mount = "fixed" if armament.fixed else "turret"
        yield f"{armament.weapon.count}× {armament.name} {mount}"
    if system.mounts and not part.mounts_fitted:
        yield counted(system.mounts, "empty mount")


def _oddities(part: InstalledSystem, scale: DisplayUnits) -> Iterator[str]:
    """Yield a phrase for each unusual effect of a ship system, such as lift or a Handling bonus.

    Only the supplements' systems and a GM's own have these effects.
    """
    system = part.system
    if system.leg and part.share == 1:
        yield "one leg"
    elif system.leg:
        yield f"counts as {counted(part.share, 'leg')}"
    if system.systems_per_g_of_lift:
        yield f"lifts against {number(part.share / system.systems_per_g_of_lift, 2)}G"
    if part.lift_tons:
        yield f"lifts {scale.tons(part.lift_tons)}"
    if system.hnd_mod:
        yield f"{signed(system.hnd_mod)} Hnd"
    if system.ht_mod:
        yield f"{signed(system.ht_mod)} HT"
    if system.air_hnd_mod and not system.cancels_g:
        yield f"{signed(system.air_hnd_mod)} air Hnd"
    if system.outer_sm_mod:
        yield f"{signed(system.outer_sm_mod)} SM from outside"
    if system.operators and system.operators_are:
        count = "an unknown number of"
        if part.sm in system.operators:
            count = number(system.operators.at(part.sm))
        yield f"needs {count} {system.operators_are}"
    index = part.sm - BySM.KEYS.start
    if 0 <= index < len(system.damage):
        yield f"{scale.damage(system.damage[index])} damage"


def _quarters(part: InstalledSystem, scale: DisplayUnits) -> Iterator[str]:
    for room, count in part.rooms:
        amount = scale.tons(room.cargo_tons * count) if room.cargo_tons else f"{count:,}"
        yield f"{amount} {room_name(room, count)}"
    if part.seats:
        yield counted(part.seats, "seat")
    if part.stretchers:
        yield counted(part.stretchers, "stretcher")
    if areas := part.areas:
        yield counted(areas, "area")


def _propulsion(part: InstalledSystem, scale: DisplayUnits) -> Iterator[str]:
    system = part.system
    if part.ftl:
        yield f"FTL-{number(part.ftl, 2)}"
    if part.engine is system:
        yield f"{number(part.accel_g)}G"
    elif part.engine:
        yield f"{number(part.accel_g)}G as a {part.engine.name.lower()}"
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
