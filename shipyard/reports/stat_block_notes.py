"""This module words the notes under a ship's stat table, such as its crew, power and damage."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.reports.stat_line import FIGURE_NAMES, move_of, stat_line
from shipyard.ships.catalog_items import Feature
from shipyard.ships.crew import Roster
from shipyard.ships.enums import EnergyPool
from shipyard.ships.statistics import ShipCondition, Stats, as_it_stands, force_screen
from shipyard.ships.supplements_in_play import book_name, volumes_used
from shipyard.ships.supplies_and_costs import full_load_cost, power_hours
from shipyard.ships.system_descriptions import DisplayUnits, endurance, gunnery_facts, in_sentence
from shipyard.units import DASH, ZERO, counted, money, number, signed

MOST_NAMED_POSTS = 4  # in the control room


class ShipNote(NamedTuple):
    """A note under the stat table has a few opening words in bold, and then its text."""

    lead: str
    text: str


def _sentence(parts: Iterable[str], separator: str = "; ") -> str:
    """Join the parts that are not empty into one sentence, with a capital and a full stop."""
    text = separator.join(filter(None, parts))
    return f"{text[0].upper()}{text[1:]}." if text else ""


def notes_of(stats: Stats, scale: DisplayUnits, in_editor: bool = False) -> list[ShipNote]:
    """Return the notes that go under a ship's stat table, such as on its crew and power.

    Empty notes are left out. With `in_editor`, so is whatever the ship editor already has a field
    for.
    """
    return [note for note in _every_note(stats, scale, printed=not in_editor) if note.text]


def _every_note(stats: Stats, scale: DisplayUnits, printed: bool) -> Iterator[ShipNote]:
    design = stats.design
    if printed:
        features = (_feature(stats, each) for each in stats.frame.features)
        yield ShipNote("Design features", _sentence(features))
    yield ShipNote("Flight" if printed else "", _sentence(_piloting(stats, scale)))
    yield ShipNote("Ground", _walking(stats, scale))
    yield ShipNote("Power", _sentence(_power(stats)))
    if printed:
        for name in stats.whole.profiles:
            yield ShipNote(f"Profile, {name}", profile_summary(stats, name, scale))
        if not stats.stage:
            yield ShipNote("Crew", _crew(stats))
    yield ShipNote("Equipment", _sentence(_equipment(stats, scale)))
    if not stats.stage:
        yield ShipNote("Supplies", _supplies(stats, printed))
    if printed:
        yield ShipNote("Set by the GM", _sentence(_overrides(stats)))
    if not stats.stage:
        yield ShipNote("Damage", damage_summary(stats, scale))
    if printed:
        yield from _slot_notes(stats)
        yield ShipNote("Marks", _sentence(_marks(stats)))
        if not stats.stage:
            books = map(book_name, sorted(volumes_used(stats.whole)))
            yield ShipNote("Supplements used", _sentence(books, ", "))
    if design.variant_of not in ("", design.name):  # as a stage that follows its own design is
        yield ShipNote("Variant of", f"{design.variant_of}.")
    if design.tags:
        yield ShipNote("Tags", f"{', '.join(design.tags)}.")


def _slot_notes(stats: Stats) -> Iterator[ShipNote]:
    for part in stats.installed.values():
        name = " ".join(part.slot.name.split()) or part.system.name
        yield ShipNote(f"{part.address._replace(stage=0)} {name}", part.slot.note.strip())


def _marks(stats: Stats) -> Iterator[str]:
    if any(part.high_energy for part in stats.parts):
        yield "! needs a Power Point"
    if any(part.workspaces for part in stats.parts):
        yield "* has workspaces"


def _feature(stats: Stats, feature: Feature) -> str:
    design = stats.design
    facts = []
    if gravity := feature.max_g.at(design.sm):
        facts.append(f"up to {number(gravity)}G")
    if feature.hnd_mod_spinning:
        facts.append(f"{signed(feature.hnd_mod_spinning)} Hnd while spinning")
    if penalty := feature.detection_penalty.at(design.tl):
        facts.append(f"{signed(-abs(penalty))} to detect")
    if resistance := feature.psi_resistance.at(design.tl):
        facts.append(f"{signed(resistance)} to resist psi")
    if feature.burns_fuel:
        facts.append(design.stardrive_fuel)
    facts.append(feature.remark)
    text = ", ".join(filter(None, facts))
    return f"{feature.name} ({text})" if text else feature.name


def _piloting(stats: Stats, scale: DisplayUnits) -> Iterator[str]:
    yield stats.piloting
    for drive in stats.drives:
        if drive is not stats.drive:
            text = f"{drive.name} gives {move_of(drive, scale)}"
            if not drive.is_jet:
                text += f", Hnd {signed(stats.handling_with(drive).value)}"
            yield text
        if thrifty := drive.in_economy_mode:
            yield f"{drive.name} in economy mode gives {move_of(thrifty, scale)}"
    if stats.armor_lift_g:
        yield f"its armor lifts it against {number(stats.armor_lift_g, 2)}G"
    if stats.gas_lift_tons:
        yield f"its gasbags lift {scale.tons(stats.gas_lift_tons)}"
    air = stats.air
    if air and (stats.flight or air.mph.value):
        handling = f"{signed(air.hnd.value)}/{number(air.sr.value)}"
        speed = scale.air_speed(air.mph.value)
        top = number(air.mph.value / 2)
        move = f"air Move {number(air.accel_g * 10, 2)}/{top}" if air.drives else f"top speed {top}"
        where = "" if stats.flight else f" (only where gravity is under {number(stats.lift_g)}G)"
        yield f"in air {speed}{where}, {move}, Hnd/SR {handling}, with {air.piloting}"


def _walking(stats: Stats, scale: DisplayUnits) -> str:
    ground = stats.ground
    if ground is None:
        return ""
    move = f"Move {number(ground.accel)}/{number(ground.speed)} ({scale.air_speed(ground.mph)})"
    handling = f"{signed(ground.hnd.value)}/{number(ground.sr.value)}"
    return f"On {counted(ground.legs, 'leg')}, {move}, Hnd/SR {handling}."


def _power(stats: Stats) -> Iterator[str]:
    made = stats.power_made.value
    needed = stats.power_needed.value
    if made or needed:
        points = counted(made, "magic Power Point" if stats.frame.magic else "Power Point")
        yield f"makes {points} and needs {number(needed, 2)}"
    for pool in (EnergyPool.MANA, EnergyPool.PSI):
        supply, demand = stats.points(pool)
        if supply or demand:
            yield f"makes {counted(supply, pool.point)} and needs {number(demand, 2)}"
    if hours := power_hours(stats, made):
        yield f"full output for {endurance(hours)}"


def profile_summary(stats: Stats, profile: str, scale: DisplayUnits) -> str:
    """Say how a ship performs, and what is off or unpowered, under one of its power profiles."""
    condition = ShipCondition(stats.condition.damage, profile)
    running = Stats(stats.whole, stats.catalog, condition, stats.stage)
    return _sentence(_profile_facts(running, scale))


def _profile_facts(stats: Stats, scale: DisplayUnits) -> Iterator[str]:
    made = stats.power_made.value
    needed = stats.power_needed.value
    points = f"{number(needed, 2)} of {counted(made, 'Power Point')}"
    yield f"needs {points} (too few)" if needed > made else f"uses {points}"
    cells = {cell.key: cell.text for cell in stat_line(stats, scale)}
    if stats.drive:
        yield f"Move {cells['move']}, Hnd/SR {cells['hnd_sr']}"
    if stats.ftl:
        yield cells["range"]
    if screen := sum(part.screen_ddr for part in stats.running):
        yield f"screen {scale.d}DR {scale.points(screen)}"
    if off := dict.fromkeys(part.system.name for part in stats.parts if not part.level):
        yield f"off: {', '.join(off)}"
    if unpowered := dict.fromkeys(part.system.name for part in stats.parts if part.unpowered):
        yield f"without power: {', '.join(unpowered)}"


def _posts(roster: Roster) -> Iterator[str]:
    """Yield a crew's posts in brief: technicians are one post, as is a large control room."""
    roles = [role for role in roster.roles if role.people]
    in_control_room = sum(role.people for role in roles if role.in_control_room)
    if in_control_room > MOST_NAMED_POSTS:
        yield f"{in_control_room:,} in the control room"
        roles = [role for role in roles if not role.in_control_room]
    technicians = sum(role.people for role in roles if role.skill)
    for role in roles:
        if role.skill:
            continue
        name = in_sentence(role.name)
        if role.people > 1:
            is_plural = name.endswith(("s", "crew"))
            yield f"{role.people:,} {name}" if is_plural else f"{name} ×{role.people:,}"
        else:
            yield name.removesuffix("s") if role.suggested else name
    if technicians:
        yield counted(technicians, "technician")


def _crew(stats: Stats) -> str:
    roster = stats.roster
    if not roster.crew:
        return ""
    posts = ", ".join(_posts(roster))
    text = _sentence([posts]) if roster.crew <= 2 else f"{roster.crew:,} ({posts})."
    if roster.passengers:
        text += f" {counted(roster.passengers, 'passenger')}."
    return text


def _equipment(stats: Stats, scale: DisplayUnits) -> Iterator[str]:
    design = stats.design
    parts = stats.parts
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
    spare = ZERO
    for part in parts:
        empty_mounts = max(ZERO, 1 - part.filled) * part.system.mounts
        spare += empty_mounts * part.system.spare_tons_per_mount.at(part.sm)
    if spare:
        yield f"empty mounts leave room for {scale.tons(spare)} of cargo, not in Load"
    if design.production != 1:
        yield f"limited production, ×{number(design.production)} cost"


def _gunnery(stats: Stats, scale: DisplayUnits) -> Iterable[str]:
    notes = []
    for weapon in stats.weapons:
        if facts := gunnery_facts(weapon, scale):
            notes.append(f"the {weapon.name} has {' and '.join(facts)}")
    return dict.fromkeys(notes)


def gunnery_notes(stats: Stats, scale: DisplayUnits) -> str:
    """Return a sentence of extra facts about a ship's weapons, to go under its table of weapons."""
    return _sentence(_gunnery(stats, scale))


def screen_ddr(stats: Stats) -> Fraction:
    """Return the dDR of a ship's force screens, counting only those that have power."""
    return force_screen(stats).value


def _screens(stats: Stats, scale: DisplayUnits) -> str:
    if not any(part.screen_ddr for part in stats.parts):
        return ""
    if screen := screen_ddr(stats):
        return f"force screens add {scale.d}DR {scale.points(screen)}"
    return "force screens add nothing"


def _fittings(stats: Stats) -> Iterator[str]:
    locks = stats.frame.airlocks
    if locks > 0:
        yield f"{counted(locks, 'airlock')} for {counted(locks, 'person', 'people')} at a time"
    if stats.winged:
        yield "retractable wheels"
    elif stats.design.streamlined or stats.lift_g >= Fraction(1, 10):
        yield "landing legs"
    if stats.design.sm >= 7:
        yield "ducts and corridors"
    if stats.design.sm >= 9:
        yield "elevators"


def _supplies(stats: Stats, printed: bool) -> str:
    cost = full_load_cost(stats)
    weapons = (weapon for stage in stats.stages() for weapon in stage.weapons)
    unpriced = dict.fromkeys(each.name for each in weapons if each.ammunition_cost is None)
    lines = _sentence(f"{step.label}: {money(step.amount)}" for step in cost.steps)
    sentences = [lines] if lines else []
    if len(cost.steps) > 1:
        sentences.append(f"These come to {money(cost.value)}.")
    if unpriced and not printed:
        sentences.append(
            f"Ammunition is left out for the {', '.join(unpriced)}: "
            "it needs the tons a shot, and the price of any warhead."
        )
    return " ".join(sentences)


def _overrides(stats: Stats) -> Iterator[str]:
    for key, figure in stats.figures.items():
        if figure and figure.computed is not None:
            show = money if key == "cost" else number
            computed = show(figure.computed)
            yield f"{FIGURE_NAMES[key]} {show(figure.value)} (the rules give {computed})"


def damage_summary(stats: Stats, scale: DisplayUnits) -> str:
    """Say in a sentence what damage a ship has taken, and which of its stats the damage changes."""
    return _sentence(_damage(stats, scale))


def _damage(stats: Stats, scale: DisplayUnits) -> Iterator[str]:
    damage = stats.design.damage
    now = as_it_stands(stats.whole)
    if not now.condition.damage:
        return
    if damage.wrecked:
        yield "destroyed"
    if damage.dhp_lost:
        yield f"{scale.points(now.dhp_left)} of {scale.points(now.dst_hp.value)} {scale.d}HP left"
    yield from (f"{place} {harm}" for place, harm in damage.systems.items())
    texts_now = {cell.term: cell.text for cell in stat_line(now, scale)}
    for built in stat_line(stats, scale):
        text = texts_now.get(built.term, DASH)
        if text != built.text:
            yield f"{built.label} is now {text}"
    screens = _screens(now, scale)
    if screens != _screens(stats, scale):
        yield f"{screens} now"
