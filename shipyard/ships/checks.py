"""This module lists the rules that a design breaks, and whatever else its GM should know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from shipyard.base_model import slug, unknown
from shipyard.ships.catalog_items import Modifier, Technology
from shipyard.ships.catalog_lookup_tables import FIRST_LISTED_TL
from shipyard.ships.design import Slot
from shipyard.ships.enums import (
    CENTRAL,
    FRONT,
    LARGER_SLOTS,
    REAR,
    SECTIONS,
    EnergyPool,
    Location,
    SettingLimit,
    Severity,
    SystemSize,
)
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.item_restrictions import (
    against_house_rules,
    feature_misfit,
    misfit,
    misplacement,
    stands_in,
    unavailable,
    unmet_need,
)
from shipyard.ships.link_problems import link_problems
from shipyard.ships.power_allocation import needed_by, screens, stardrives
from shipyard.ships.slot_address import CORE, Address
from shipyard.ships.slot_context import HullContext
from shipyard.ships.slot_spans import span_of
from shipyard.ships.statistics import AS_BUILT, Stats
from shipyard.ships.system_descriptions import in_sentence
from shipyard.ships.weapons import armaments, technologies
from shipyard.units import counted, number

ERROR, WARNING, NOTE = SEVERITIES = tuple(Severity)


class Problem(NamedTuple):
    """A problem is an error, a warning or a note about a design, with the slot that it concerns."""

    severity: Severity
    text: str
    slot: Address | None = None
    is_empty_slot: bool = False

    @property
    def message(self) -> str:
        return f"{self.slot}: {self.text}" if self.slot else self.text


def _as_built(stats: Stats) -> Stats:
    if stats.condition == AS_BUILT:
        return stats
    return Stats(stats.whole, stats.catalog, AS_BUILT, stats.stage)


def _against_the_rules(stage: Stats) -> Iterator[Problem]:
    for check in (_slots, _spinal_battery, _upper_stage, _features, _drives, _hull, _limits):
        yield from check(stage)


def problems_of(stats: Stats) -> list[Problem]:
    """List the problems of a design as built, in this stage and those above it, worst first."""
    stats = _as_built(stats)
    found: list[Problem] = []
    for stage in stats.stages():
        found += [*_against_the_rules(stage), *_power(stage)]
    found += [*_demands(stats), *_whole_ship(stats)]
    found += [Problem(WARNING, text) for text in link_problems(stats.design)]
    return sorted(found, key=lambda problem: SEVERITIES.index(problem.severity))


def errors_of(stats: Stats) -> list[Problem]:
    """List only what makes a design illegal, which takes half the time of all its problems."""
    stats = _as_built(stats)
    found = [problem for stage in stats.stages() for problem in _against_the_rules(stage)]
    return [problem for problem in (*found, *_demands(stats)) if problem.severity == ERROR]


def _technology(entry: Technology, frame: HullContext, slot: Address | None) -> Iterator[Problem]:
    if reason := unavailable(entry, frame):
        is_only_early = not against_house_rules(entry, frame)
        severity = WARNING if is_only_early and entry.superscience else ERROR
        text = f"{entry.name} {reason}."
        if frame.tl < FIRST_LISTED_TL and is_only_early:
            text += " Raise the ship's TL, or give this an earlier TL in the house rules."
        yield Problem(severity, text, slot)


def _clashes(modifiers: tuple[Modifier, ...], slot: Address | None) -> Iterator[Problem]:
    for group, count in Counter(m.group for m in modifiers if m.group).items():
        if count > 1:
            names = " and ".join(m.name for m in modifiers if m.group == group)
            yield Problem(ERROR, f"{names} cannot be combined.", slot)


def _slots(stats: Stats) -> Iterator[Problem]:
    cores = [Address(section, CORE, None, stats.stage) for section in SECTIONS]
    free = [core for core in cores if stats.whole.slot(core).is_empty]
    if not free:
        yield Problem(ERROR, "a ship has two core systems, and this has three.", cores[1])
    for core in free[:-1]:
        yield Problem(WARNING, "empty. A ship has two core systems.", core, is_empty_slot=True)
    for address, slot in stats.whole.slots(stats.stage):
        if part := stats.installed.get(address):
            yield from _part(stats, part)
        elif slot.system:
            yield Problem(ERROR, f"{unknown('system', slot.system, ())}.", address)
        elif address not in free:
            yield Problem(WARNING, "empty.", address, is_empty_slot=True)


def _part(stats: Stats, part: InstalledSystem) -> Iterator[Problem]:
    yield from _fit(part)
    if part.size == SystemSize.LARGER:
        yield from _larger(stats, part)
    if part.counts:
        yield from _contents_once(part)


def _fit(part: InstalledSystem) -> Iterator[Problem]:
    system, address = part.system, part.address
    for reason in (misplacement(system, address, part.size), misfit(system, part.frame, part.size)):
        if reason:
            yield Problem(ERROR, f"{system.name} {reason}.", address)


@lru_cache(maxsize=256)  # an edit leaves most parts as they were
def _contents_once(part: InstalledSystem) -> tuple[Problem, ...]:
    return tuple(_contents(part))


def _contents(part: InstalledSystem) -> Iterator[Problem]:
    system, slot, address, frame = part.system, part.slot, part.address, part.frame
    for entry in technologies(part):
        yield from _technology(entry, frame, address)
    yield from _clashes(part.options, address)
    for option in part.options:
        if reason := unmet_need(option, frame):
            yield Problem(ERROR, f"{option.name} {reason}.", address)
        if option.suits_any == "hull" and address.is_core:
            yield Problem(ERROR, f"a core system cannot be {option.name.lower()}.", address)
    for what in _strays(part):
        yield Problem(ERROR, f"{system.name} cannot have {what}.", address)
    if part.space_used > part.room_space:
        used, space = counted(part.space_used, "cabin"), number(part.room_space)
        yield Problem(ERROR, f"the rooms take {used} of space, and it has {space}.", address)
    if system.priced_by_gm and slot.price is None:
        yield Problem(NOTE, f"no price is known for a {system.name}. Type one.", address)
    if system.mounts:
        yield from _battery(part)


def _strays(part: InstalledSystem) -> Iterator[str]:
    """Yield a name for each thing set in a ship's slot that the system there cannot have.

    An example is "weapons" in a system with no weapon mounts.
    """
    system, slot = part.system, part.slot
    fitted = {option.id for option in part.options}
    for option_id in slot.options:
        if option_id not in fitted:
            yield f"the option {option_id.replace('_', ' ')}"
    if slot.rooms and not part.room_space:
        yield "rooms"
    if slot.weapons and not system.mounts:
        yield "weapons"
    if slot.fuel and not system.fuel_tons:
        yield "fuel"
    if slot.one_off and not system.is_one_off:
        yield "figures of its own"
    if slot.craft and not part.hangar_tons:
        yield "craft"
    rating = slot.power_points
    if rating is not None and not part.derated_to and rating not in _full_ratings(part):
        yield f"a rating of {slot.power_points} Power Points"
    if slot.stations and slot.stations > part.stations:
        yield f"{slot.stations} control stations"
    if slot.stretchers > part.stretchers:
        yield f"{slot.stretchers} stretchers"


def _full_ratings(part: InstalledSystem) -> tuple[int, int]:
    return part.system.power_points, part.as_listed.system.power_points


def _larger(stats: Stats, part: InstalledSystem) -> Iterator[Problem]:
    span = span_of(stats.whole, part.address)
    if part.fit.continues and part.slot != Slot(system=part.system.id, larger=True):
        yield Problem(ERROR, "what a larger system holds belongs on its first slot.", part.address)
    if not part.fit.continues and len(span) != LARGER_SLOTS:
        text = f"a larger system takes three slots of one section, and this has {len(span)}."
        yield Problem(ERROR, text, part.address)


def _battery(part: InstalledSystem) -> Iterator[Problem]:
    address, frame, mounts = part.address, part.frame, part.system.mounts
    mixed = [weapon for weapon in part.slot.weapons if weapon.battery]
    is_spinal = part.system.location == Location.SPINAL
    if any(is_spinal or part.battery_of(weapon).id != weapon.battery for weapon in mixed):
        text = (
            "only medium, secondary and tertiary mounts can be mixed, and not in a spinal battery."
        )
        yield Problem(ERROR, text, address)
    if part.filled > 1:
        if mixed:
            text = f"the mounts take {number(part.filled, 2)} batteries."
        else:
            text = f"{part.mounts_fitted} weapons are fitted to {counted(mounts, 'mount')}."
        yield Problem(ERROR, text, address)
    elif not part.mounts_fitted:
        yield Problem(NOTE, f"{part.system.name} has no weapons, so it costs nothing.", address)
    for armament in armaments(part):
        name = armament.type.name
        yield from _clashes(armament.options, address)
        if armament.shots == 0:
            yield Problem(NOTE, f"no number of shots is known for the {name}. Type one.", address)
        for option in sorted({*armament.weapon.options} - {o.id for o in armament.options}):
            yield Problem(ERROR, f"{name} cannot be {option.replace('_', ' ')}.", address)
        for later in armament.options:
            tl = armament.type.tl + later.tl_above_weapon
            if later.tl_above_weapon and tl > frame.tl:
                severity = WARNING if armament.type.superscience else ERROR
                yield Problem(severity, f"{later.name} {name} needs TL{tl}.", address)
        warhead = frame.catalog.warhead.get(armament.weapon.warhead)
        if warhead and (armament.shots is None or armament.size < warhead.min_cm):
            text = f"a {warhead.name} needs a gun or launcher of {number(warhead.min_cm)}cm."
            yield Problem(ERROR, text, address)


def _placed(stats: Stats, location: Location) -> list[InstalledSystem]:
    return [part for part in stats.installed.values() if part.system.location == location]


def _spinal_battery(stats: Stats) -> Iterator[Problem]:
    spinal = _placed(stats, Location.SPINAL)
    if not spinal:
        return
    is_one_kind = len({part.system.id for part in spinal}) == 1
    if not is_one_kind or tuple(part.address.section for part in spinal) != SECTIONS:
        text = "a spinal battery takes one front slot, the central core and one rear slot."
        yield Problem(ERROR, text, spinal[0].address)
    for part in spinal:
        if part.slot.weapons and part.address.section != FRONT:
            yield Problem(ERROR, "a spinal weapon belongs on the front slot.", part.address)


def _upper_stage(stats: Stats) -> Iterator[Problem]:
    carriers = _placed(stats, Location.STAGE)
    if not (carriers or stats.upper):
        return
    nose = Address(FRONT, 1, None, stats.stage)
    slots = 6
    upper_sm = stats.design.sm - 1
    if carriers:
        slots = carriers[0].system.stage_slots
        upper_sm = stats.design.sm - carriers[0].system.stage_sizes_down
    if len(carriers) != slots or any(part.system.stage_slots != slots for part in carriers):
        if slots == 6:
            yield Problem(ERROR, "an upper stage takes all six front slots.", nose)
        else:
            yield Problem(ERROR, f"this upper stage takes {slots} front slots.", nose)
    if not stats.upper:
        yield Problem(ERROR, "the upper stage has no design.", nose)
    elif stats.upper.design.sm != upper_sm:
        yield Problem(ERROR, f"the upper stage must be SM+{upper_sm}.", nose)


def _features(stats: Stats) -> Iterator[Problem]:
    frame = stats.frame
    yield from _clashes(frame.features, None)
    chosen = stats.design.features
    for feature_id in dict.fromkeys((*chosen, *(feature.id for feature in frame.features))):
        feature = stats.catalog.feature.get(feature_id)
        if feature is None:
            yield Problem(ERROR, f"The design has an {unknown('feature', feature_id, ())}.")
            continue
        yield from _technology(feature, frame, None)
        if reason := feature_misfit(feature, frame):
            yield Problem(ERROR, f"{feature.name} {reason}.")
        rooms = [part for part in stats.parts if part.is_control_room]
        if feature.requires == "hull_control_room" and all(r.address.is_core for r in rooms):
            text = f"{feature.name} needs a control room outside the core."
            yield Problem(ERROR, text, rooms[0].address if rooms else None)
        is_idle = feature.applies_to and not any(feature in part.switches for part in stats.parts)
        if is_idle and feature_id in chosen:
            yield Problem(NOTE, f"{feature.name} has no system aboard to act on.")


def _drives(stats: Stats) -> Iterator[Problem]:
    for drive in stats.drives:
        first = drive.parts[0].address
        if drive.burns and not drive.tanks:
            fuel = in_sentence(stats.catalog.fuel[drive.burns].name)
            yield Problem(WARNING, f"{drive.name} has no tank of {fuel}.", first)
        needed = drive.engine.min_rear_ddr
        if needed and any(other.is_sail and other.engine.max_speed_mps for other in stats.drives):
            needed = drive.engine.min_rear_ddr_with_magsail
        if stats.ddr[SECTIONS.index(REAR)].value < needed:
            yield Problem(NOTE, f"{drive.name} needs rear dDR {needed} to fire safely.", first)
    aboard = [name for drive in stats.drives for name in (drive.id, slug(drive.name))]
    for name in stats.design.air_drives:
        # A choice may outlive its engine, so only what names no engine at all is a mistake.
        if name not in aboard and not name.startswith(tuple(stats.catalog.system)):
            ids = [drive.id for drive in stats.drives]
            yield Problem(NOTE, f"air_drives: {unknown('drive', name, ids)}")


def _unserved(parts: Sequence[InstalledSystem], system_id: str) -> bool:
    needed = sum(part.share for part in parts if part.system.needs_one == system_id)
    return needed > sum(part.share for part in parts if part.system.id == system_id)


def _limits(stats: Stats) -> Iterator[Problem]:
    for limit, most in stats.catalog.limits.items():
        figures = {
            SettingLimit.FTL: stats.ftl.value if stats.ftl else 0,
            SettingLimit.ACCEL: stats.drive.accel_g.value if stats.drive else 0,
            SettingLimit.TL: stats.design.tl,
            SettingLimit.SM: stats.design.sm,
        }
        if figures[limit] > most:
            yield Problem(ERROR, f"{stats.catalog.name} allows no {limit.above(number(most))}.")


def _hull(stats: Stats) -> Iterator[Problem]:
    design, nose = stats.design, Address(FRONT, 1, None, stats.stage)
    if design.sm not in stats.catalog.sizes:
        yield Problem(ERROR, f"{stats.catalog.name} has no SM+{design.sm} hull.")
    if not (stats.upper or stats.armor(FRONT) or stats.armor(CENTRAL)):
        if design.streamlined:
            yield Problem(ERROR, "a streamlined hull needs front or central armor.", nose)
        elif any(stage.streamlined for stage in stats.whole.stages()):
            text = "the uppermost stage of a streamlined stack needs front or central armor."
            yield Problem(ERROR, text, nose)
    for system_id, count in Counter(part.system.id for part in stats.parts).items():
        system = stats.catalog.system[system_id]
        last = [part for part in stats.parts if part.system.id == system_id][-1]
        if system.needs_one and _unserved(stats.parts, system.needs_one):
            other = stats.catalog.system[system.needs_one].name
            yield Problem(WARNING, f"each {system.name} needs a {other} of its own.", last.address)
        if 0 < system.max_installed < count:
            yield Problem(NOTE, f"only {system.max_installed} {system.name} count.", last.address)
    stowed = stats.stowed_tons
    if stowed > stats.hangar_tons:
        hangar = next(part for part in stats.parts if part.slot.craft)
        text = (
            f"the craft weigh {number(stowed)} tons; the hangars hold {number(stats.hangar_tons)}."
        )
        yield Problem(ERROR, text, hangar.address)
    for key in design.overrides:
        if stats.figures[key] is None:
            yield Problem(NOTE, f"The GM's figure for {key} is unused: no drive gives one.")


def _power(stats: Stats) -> Iterator[Problem]:
    for pool in EnergyPool:
        made, needed = stats.points(pool)
        if needed <= made:
            continue
        engines = stats.drive.parts if stats.drive else ()
        screen, stardrive = screens(stats.parts), stardrives(stats.parts)
        for what, parts, alone in (
            ("Move drive", engines, sum(p.draw_at(1) for p in engines if p.pool == pool)),
            ("stardrive", stardrive, needed_by(stardrive, pool)),
            ("screen", screen, needed_by(screen, pool)),
        ):
            if alone > made:
                text = f"the {what} alone needs {counted(alone, pool.point)}"
                yield Problem(
                    WARNING, f"{text}, and the plants make {number(made, 2)}.", parts[0].address
                )
        text = (
            f"needs {counted(needed, pool.point)} to run everything, and makes {number(made, 2)}."
        )
        subject = "An upper stage" if stats.stage else "The ship"
        yield Problem(NOTE, f"{subject} {text}")


def _demands(stats: Stats) -> Iterator[Problem]:
    if rules := stats.catalog.rules:
        aboard = [entry for part in stats.aboard for entry in technologies(part)]
        for name in rules.missing_from(aboard):
            yield Problem(ERROR, f"Every ship in {stats.catalog.name} must have: {name}.")


def _whole_ship(stats: Stats) -> Iterator[Problem]:
    if not any(part.is_control_room for part in stats.aboard):
        yield Problem(WARNING, "The ship has no control room.")
    berths, roster = stats.occupancy.berths.value, stats.roster
    if 0 < berths < roster.crew:
        text = f"a crew of {roster.crew:,} has only {counted(berths, 'berth')}."
        habitat = next((part.address for part in stats.aboard if part.rooms), None)
        if habitat is None:
            text = text.capitalize()
        yield Problem(WARNING, text, habitat)
    elif 0 < berths < roster.aboard:
        yield Problem(NOTE, f"{roster.aboard:,} people share {counted(berths, 'berth')}.")
    if stats.design.tl < FIRST_LISTED_TL:
        yield Problem(NOTE, _borrowed_figures(stats))
    if 0 < stats.catalog.lost_from_tl <= stats.design.tl:
        yield Problem(
            NOTE, f"A TL{stats.design.tl} ship is lost technology in {stats.catalog.name}."
        )


def _borrowed_figures(stats: Stats) -> str:
    """Say which figures of a ship from before the tables' first TL are not the books' own."""
    names = dict.fromkeys(
        part.system.name for part in stats.aboard if stands_in(part.system, part.frame)
    )
    borrowed = ", ".join(["Hull", *names])
    return (
        f"No figures were found below TL{FIRST_LISTED_TL} for these, so Shipyard uses those of "
        f"TL{FIRST_LISTED_TL}, which are not official here: {borrowed}."
    )
