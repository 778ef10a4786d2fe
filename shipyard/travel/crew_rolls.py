"""This module says which GURPS skill rolls a voyage's legs take, and what their mishaps cost."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from shipyard.base_model import FrozenMap, words
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.enums import Category
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.skill_roll_figures import SkillRollFigures
from shipyard.ships.statistics import Stats
from shipyard.travel.craft import Craft
from shipyard.travel.enums import SURFACE, Chassis, Difficulty, LegKind, Roughness
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.gm_logged_events import Event, SystemStatus
from shipyard.travel.navigation.crew_skills import SkillAboard, TravelSkill
from shipyard.travel.navigation.roll_results import Course, Mishap
from shipyard.travel.navigation.skill_roll import AtStake, SkillCheck, SkillRoll, skill_roll
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.rule_tables import DIFFICULTIES
from shipyard.travel.state import Step, VoyageState
from shipyard.travel.terrain_delays import likeliest_weather
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO

MAY_BREAK = (
    Category.PAYLOAD,
    Category.QUARTERS,
    Category.COMMAND,
    Category.WEAPON,
    Category.DEFENSE,
    Category.INDUSTRY,
)


def who_rolls(voyage: Voyage, skill: TravelSkill) -> SkillAboard:
    """Return who rolls a skill: one of the vessel's crew, or else someone at the typed level."""
    if voyage.starting_state and skill in voyage.starting_state.crew:
        return voyage.starting_state.crew[skill]
    return voyage.skills.at(skill)


def figures_for(ship: Craft) -> SkillRollFigures:
    """Return the figures of skill rolls under a ship's house rules."""
    if ship.stats:
        design = ship.stats.whole
        if setting := design.house_rules or built_in_settings().get(design.setting):
            return setting.skill_rolls
    return SkillRollFigures()


def _handling(craft: Craft, step: Step) -> int:
    """Return the Hnd that a craft has on a leg, which is 0 for one with no design."""
    stats = craft.stats
    if stats is None:
        return 0
    if step.chassis == Chassis.LAND and stats.ground:
        return int(stats.ground.hnd.value)
    if step.leg.kind in SURFACE and stats.air:
        return int(stats.air.hnd.value)
    return int(stats.hnd.value) if stats.hnd else 0


def _may_break(part: InstalledSystem) -> bool:
    """Say whether a mishap can disable a system. None that the ship travels by is at risk."""
    system = part.system
    is_needed = part.is_control_room or part.engine or part.power_made or part.fuel_tons
    is_needed = is_needed or system.ftl or system.hnd_mod or system.air_hnd_mod
    return system.category in MAY_BREAK and not (part.harm or is_needed)


def _hit(stats: Stats, share: Fraction) -> int:
    """Return the dHP that a hit takes, which never include a ship's last."""
    dhp = math.ceil(stats.dst_hp.value * share)
    if stats.dhp_left > 0:
        return min(dhp, math.ceil(stats.dhp_left) - 1)
    return dhp


class CrewRolls:
    """This gives the skill rolls of each leg of a voyage whose crew makes them.

    No mishap changes a later roll or stops a drive, so the odds need follow only the lost fuel.
    """

    def __init__(self, voyage: Voyage, rules: FuelRules, steps: Sequence[Step]) -> None:
        self.voyage = voyage
        self.rules = rules
        self.steps = steps
        self.figures = figures_for(rules[0].craft)

    def navigation_check(self, step: Step) -> SkillCheck | None:
        """Return the check that begins a jump, unless another game's navigator rolls for it."""
        own = step.head.navigation
        if step.leg.kind != LegKind.HYPERSPACE or not step.starts or (own and own.has_mishaps):
            return None
        return SkillCheck(TravelSkill.NAVIGATION, who_rolls(self.voyage, TravelSkill.NAVIGATION))

    def piloting_check(self, step: Step, weather: str) -> SkillCheck | None:
        """Return the check that a leg's terrain or weather calls for, or None if it is easy."""
        if not step.leg.moves:
            return None
        figures = self.figures
        past = DIFFICULTIES.index(step.difficulty) - DIFFICULTIES.index(Difficulty.MODERATE)
        roughness = step.roughness_in(weather)
        by_weather = {
            Roughness.HEAVY: figures.heavy_weather_penalty,
            Roughness.SEVERE: figures.severe_weather_penalty,
        }
        if past < 0 and roughness not in by_weather:
            return None
        modifiers = (
            (_handling(self.rules[step.craft].craft, step), "Hnd"),
            (-max(0, past) * figures.terrain_penalty, f"{words(step.difficulty).lower()} terrain"),
            (-by_weather.get(roughness, 0), f"{roughness} weather"),
        )
        skill = TravelSkill.DRIVING if step.is_driven else TravelSkill.PILOTING
        felt = tuple((amount, cause) for amount, cause in modifiers if amount)
        return SkillCheck(skill, who_rolls(self.voyage, skill), felt)

    def checks(self, step: Step) -> Iterator[SkillCheck]:
        """Yield the checks that a leg takes in its likeliest weather."""
        found = self.navigation_check(step), self.piloting_check(step, likeliest_weather(step))
        return filter(None, found)

    def roll(self, check: SkillCheck, step: Step, state: VoyageState) -> SkillRoll:
        """Return the roll for a check, given the fuel with which the leg begins."""
        leak = self.leak(step)
        spare = state.tanks[step.tank].fuel - self._fuel_to_finish[step.index]
        stake = AtStake(
            has_fuel_to_lose=0 < leak <= spare,
            systems=None if step.craft else self._systems,
            is_timed=not (step.head.hohmann or step.flight.way == FlightPath.ORBIT),
        )
        return skill_roll(check, self.figures, stake)

    def leak(self, step: Step) -> Fraction:
        """Return the fuel that one mishap takes from the tank that pays for a leg."""
        rule = self.rules.tanks[step.tank]
        if not (rule.unit and self.figures.fuel_lost):
            return ZERO
        return ONE if rule.rolls_dice else rule.capacity * self.figures.fuel_lost

    @cached_property
    def _fuel_to_finish(self) -> list[Fraction]:
        """This lists the fuel that each leg needs, together with the rest of its movement."""
        needed = []
        rest = ZERO
        for step in reversed(self.steps):
            if step.leg.moves:
                cost = step.leg.fuel
                if cost is None:
                    roughness = step.roughness_in(likeliest_weather(step))
                    cost = self.rules.tanks[step.tank].cost(step, roughness)
                rest = cost if step.ends else rest + cost
            needed.append(rest)
        return needed[::-1]

    @cached_property
    def _systems(self) -> tuple[tuple[str, str], ...] | None:
        """These are the slot and name of each of the ship's systems that a mishap may disable."""
        stats = self.rules[0].craft.stats
        if stats is None:
            return None
        return tuple(
            (part.address.key, f"{part.address} {part.name}")
            for part in stats.aboard
            if _may_break(part)
        )

    def damage(self, courses: Sequence[Course]) -> Event | None:
        """Return the event that gives the ship the damage of a leg's mishaps, if they did any."""
        stats = self.rules[0].craft.stats
        if stats is None:
            return None
        # A craft that keeps no damage has gained a condition instead.
        hits = sum(course.mishap == Mishap.HIT and not course.gains for course in courses)
        slots = (course.system[0] for course in courses if course.system)
        event = Event(
            dhp_lost=_hit(stats, hits * self.figures.dhp_lost),
            systems=FrozenMap(dict.fromkeys(slots, SystemStatus.DISABLED)),
        )
        return event if event.changes_damage else None
