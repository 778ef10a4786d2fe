"""The notes under a stat table."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from shipyard.reports.stat_line import FIGURE_NAMES, move_of, stat_line
from shipyard.ships.describe import Scale, endurance, gunnery_facts
from shipyard.ships.entries import Feature
from shipyard.ships.kinds import Pool
from shipyard.ships.statistics import Condition, Stats, as_it_stands
from shipyard.ships.supplies import full_load_cost, power_hours
from shipyard.ships.totals import force_screen
from shipyard.units import ZERO, counted, money, number, signed

Note = tuple[str, str]


def _sentence(parts: Iterable[str], separator: str = "; ") -> str:
    text = separator.join(filter(None, parts))
    return f"{text[0].upper()}{text[1:]}." if text else ""


def notes_of(stats: Stats, scale: Scale, in_editor: bool = False) -> list[Note]:
    """The editor leaves out what it has fields for."""
    marks = [
        "! needs a Power Point" if any(part.high_energy for part in stats.parts) else "",
        "* has workspaces" if any(part.workspaces for part in stats.parts) else "",
    ]
    printed = not in_editor
    features = (_feature(stats, each) for each in stats.frame.features)
    profiles = stats.whole.profiles if printed else ()
    notes = [
        ("Design features", _sentence(features) if printed else ""),
        ("Flight" if printed else "", _sentence(_piloting(stats, scale))),
        ("Ground", _walking(stats, scale)),
        ("Power", _sentence(_power(stats))),
        *((f"Profile, {name}", profile_summary(stats, name, scale)) for name in profiles),
        ("Crew", _crew(stats) if printed and not stats.stage else ""),
        ("Equipment", _sentence(_equipment(stats, scale))),
        ("Supplies", _supplies(stats)),
        ("Set by the GM", _sentence(_overrides(stats)) if printed else ""),
        ("Damage", "" if stats.stage else damage_summary(stats, scale)),
        ("Marks", _sentence(marks) if printed else ""),
        ("Variant of", stats.design.variant_of and f"{stats.design.variant_of}."),
        ("Tags", f"{', '.join(stats.design.tags)}." if stats.design.tags else ""),
    ]
    return [note for note in notes if note[1]]


def _feature(stats: Stats, feature: Feature) -> str:
    sm, tl = stats.design.sm, stats.design.tl
    facts = [
        f"up to {number(feature.max_g.at(sm))}G" if feature.max_g.at(sm) else "",
        f"{signed(feature.hnd_mod_spinning)} Hnd while spinning"
        if feature.hnd_mod_spinning
        else "",
        f"{signed(-abs(feature.detection_penalty.at(tl)))} to detect"
        if feature.detection_penalty.at(tl)
        else "",
        f"{signed(feature.psi_resistance.at(tl))} to resist psi" if feature.psi_resistance else "",
        stats.design.stardrive_fuel if feature.burns_fuel else "",
        feature.remark,
    ]
    text = ", ".join(filter(None, facts))
    return f"{feature.name} ({text})" if text else feature.name


def _piloting(stats: Stats, scale: Scale) -> Iterator[str]:
    yield stats.piloting
    for drive in stats.drives:
        if drive is not stats.drive:
            handling = "" if drive.is_jet else f", Hnd {signed(stats.handling_with(drive).value)}"
            yield f"{drive.name} gives {move_of(drive, scale)}{handling}"
        if thrifty := drive.in_economy_mode:
            yield f"{drive.name} in economy mode gives {move_of(thrifty, scale)}"
    if stats.armor_lift_g:
        yield f"its armor lifts it against {number(stats.armor_lift_g, 2)}G"
    if stats.gas_lift_tons:
        yield f"its gasbags lift {scale.tons(stats.gas_lift_tons)}"
    if (air := stats.air) and (stats.flight or air.mph.value):
        handling = f"{signed(air.hnd.value)}/{number(air.sr.value)}"
        speed = scale.air_speed(air.mph.value)
        top = number(air.mph.value / 2)
        move = f"air Move {number(air.accel_g * 10)}/{top}" if air.drives else f"top speed {top}"
        where = "" if stats.flight else f" (only where gravity is under {number(stats.lift_g)}G)"
        yield f"in air {speed}{where}, {move}, Hnd/SR {handling}, with {air.piloting}"


def _walking(stats: Stats, scale: Scale) -> str:
    if (ground := stats.ground) is None:
        return ""
    move = f"Move {number(ground.accel)}/{number(ground.speed)} ({scale.air_speed(ground.mph)})"
    handling = f"{signed(ground.hnd.value)}/{number(ground.sr.value)}"
    return f"On {counted(ground.legs, 'leg')}, {move}, Hnd/SR {handling}."


def _power(stats: Stats) -> Iterator[str]:
    made, needed = stats.power_made.value, stats.power_needed.value
    if made or needed:
        points = counted(made, "magic Power Point" if stats.frame.magic else "Power Point")
        yield f"makes {points} and needs {number(needed, 2)}"
    for pool in (Pool.MANA, Pool.PSI):
        if any(pooled := stats.points(pool)):
            yield f"makes {counted(pooled[0], pool.point)} and needs {number(pooled[1], 2)}"
    if hours := power_hours(stats, made):
        yield f"full output for {endurance(hours)}"


def profile_summary(stats: Stats, profile: str, scale: Scale) -> str:
    running = Stats(
        stats.whole, stats.catalog, Condition(stats.condition.damage, profile), stats.stage
    )
    cells = {cell.key: cell.text for cell in stat_line(running, scale)}
    made, needed = running.power_made.value, running.power_needed.value
    screen = sum(part.screen_ddr for part in running.running)
    points = f"{number(needed, 2)} of {counted(made, 'Power Point')}"
    off = dict.fromkeys(part.system.name for part in running.parts if not part.level)
    unpowered = dict.fromkeys(part.system.name for part in running.parts if part.unpowered)
    return _sentence(
        [
            f"needs {points} (too few)" if needed > made else f"uses {points}",
            f"Move {cells['move']}, Hnd/SR {cells['hnd_sr']}" if running.drive else "",
            cells["range"] if running.ftl else "",
            f"screen {scale.d}DR {scale.points(screen)}" if screen else "",
            f"off: {', '.join(off)}" if off else "",
            f"without power: {', '.join(unpowered)}" if unpowered else "",
        ]
    )


def _crew(stats: Stats) -> str:
    roster = stats.roster
    technicians, others = list[str](), list[str]()
    for role in (each for each in roster.roles if each.people):
        many = f" ×{role.people:,}" if role.people > 1 else ""
        (technicians if role.skill else others).append(f"{role.skill or role.name}{many}")
    if not technicians and not others:
        return ""
    text = f"{roster.crew:,}, with {counted(roster.officers.people, 'officer')}."
    text += f" {_sentence(others, ', ')}" if others else ""
    text += f" Technicians: {_sentence(technicians)}" if technicians else ""
    return text + (f" {counted(roster.passengers, 'passenger')}." if roster.passengers else "")


def _equipment(stats: Stats, scale: Scale) -> Iterator[str]:
    design, parts = stats.design, stats.parts
    if levels := [part.complexity for part in parts if part.complexity is not None]:
        yield f"Complexity {number(max(levels))} computers"
    if levels := [part.sensor_level for part in parts if part.sensor_level is not None]:
        yield f"comm/sensor level {number(max(levels))}"
    if design.sensor_range:
        yield f"sensor range {design.sensor_range}"
    if smaller := sum(part.system.outer_sm_mod for part in stats.running):
        yield f"SM{signed(design.sm + smaller)} from outside"
    yield from _fittings(stats)
    yield f"damage threshold {scale.points(stats.dst_hp.value / 10)} {scale.d}HP"
    if sleepers := sum(part.in_rooms(lambda room: room.hibernates) for part in parts):
        yield f"Occ leaves out {number(sleepers)} in hibernation"
    yield _screens(stats, scale)
    yield from _gunnery(stats, scale)
    spare = sum(
        (
            max(ZERO, 1 - p.filled) * p.system.mounts * p.system.spare_tons_per_mount.at(p.sm)
            for p in parts
        ),
        Fraction(0),
    )
    if spare:
        yield f"empty mounts leave room for {scale.tons(spare)} of cargo, not in Load"
    if design.production != 1:
        yield f"limited production, ×{number(design.production)} cost"


def _gunnery(stats: Stats, scale: Scale) -> Iterable[str]:
    return dict.fromkeys(
        f"the {weapon.name} has {' and '.join(facts)}"
        for weapon in stats.weapons
        if (facts := gunnery_facts(weapon, scale))
    )


def gunnery_notes(stats: Stats, scale: Scale) -> str:
    """What the weapons table has no column for."""
    return _sentence(_gunnery(stats, scale))


def screen_ddr(stats: Stats) -> Fraction:
    """Of the force screens that there is power for."""
    return force_screen(stats).value


def _screens(stats: Stats, scale: Scale) -> str:
    if not any(part.screen_ddr for part in stats.parts):
        return ""
    if screen := screen_ddr(stats):
        return f"force screens add {scale.d}DR {scale.points(screen)}"
    return "force screens add nothing"


def _fittings(stats: Stats) -> Iterator[str]:
    if (locks := stats.design.sm - 4) > 0:
        yield f"{counted(locks, 'airlock')} for {counted(locks, 'person', 'people')} at a time"
    if stats.winged:
        yield "retractable wheels"
    elif stats.design.streamlined or stats.lift_g >= Fraction(1, 10):
        yield "landing legs"
    if stats.design.sm >= 7:
        yield "ducts and corridors"
    if stats.design.sm >= 9:
        yield "elevators"


def _supplies(stats: Stats) -> str:
    cost = full_load_cost(stats)
    if stats.stage:
        return ""
    sentences = []
    if cost.value:
        lines = _sentence(f"{step.label}: {money(step.amount)}" for step in cost.steps)
        sentences.append(f"A full load costs {money(cost.value)}. {lines}")
    weapons = (weapon for stage in stats.stages() for weapon in stage.weapons)
    if unpriced := dict.fromkeys(each.name for each in weapons if each.ammunition_cost is None):
        sentences.append(
            f"Ammunition is left out for the {', '.join(unpriced)}: "
            "it needs the tons a shot, and the price of any warhead."
        )
    return " ".join(sentences)


def _overrides(stats: Stats) -> Iterator[str]:
    for key, figure in stats.figures.items():
        if figure and figure.computed is not None:
            value, computed = (
                money(n) if key == "cost" else number(n) for n in (figure.value, figure.computed)
            )
            yield f"{FIGURE_NAMES[key]} {value} (the rules give {computed})"


def damage_summary(stats: Stats, scale: Scale) -> str:
    return _sentence(_damage(stats, scale))


def _damage(stats: Stats, scale: Scale) -> Iterator[str]:
    damage, now = stats.design.damage, as_it_stands(stats.whole)
    if not now.condition.damage:
        return
    if damage.wrecked:
        yield "destroyed"
    if damage.dhp_lost:
        yield f"{scale.points(now.dhp_left)} of {scale.points(now.dst_hp.value)} {scale.d}HP left"
    yield from (f"{place} {harm}" for place, harm in damage.systems.items())
    for built, cell in zip(stat_line(stats, scale), stat_line(now, scale), strict=True):
        if built.text != cell.text:
            yield f"{cell.label} is now {cell.text}"
    if (screens := _screens(now, scale)) != _screens(stats, scale):
        yield f"{screens} now"
