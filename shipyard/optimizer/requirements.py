"""This module holds what a GM asks of a generated ship, and checks whether a ship gives it."""

import math
import re
from collections.abc import Mapping
from enum import StrEnum, auto
from fractions import Fraction
from operator import attrgetter
from typing import Annotated, Self

from pydantic import model_validator

from shipyard.base_model import Id, Ids, Model, Name, Spelled, slug, unknown, words
from shipyard.errors import RefusedError
from shipyard.form_fields import listed_in
from shipyard.nested_field_access import with_value
from shipyard.optimizer.role_presets import SUPERSCIENCE_FROM_TL, Doctrine, RoleBuild, presets
from shipyard.ships.add_and_list_house_rules import items_in_group
from shipyard.ships.catalog import Catalog, base_catalog, catalog_of
from shipyard.ships.catalog_items import Technology
from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design
from shipyard.ships.enums import CatalogGroup, Severity
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.power_allocation import needed_by, screens
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import Stats
from shipyard.ships.supplies_and_costs import fuel_cost, power_hours
from shipyard.travel.enums import LegKind
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO, Amount, Count, Money, between, money, number, whole


class RequiredFigure(StrEnum):
    """This names a ship statistic, such as cargo, that a GM can set a minimum for or maximise."""

    CARGO = auto()
    HANGAR = auto()
    BERTHS = auto()
    SEATS = auto()
    ACCEL = auto()
    DELTA_V = auto()
    FTL = auto()
    DDR = auto()
    WEAPONS = auto()


class OtherRequirement(StrEnum):
    """This names a requirement for a generated ship that is simply met or not, such as a budget.

    Unlike a statistic such as cargo, it is not something that the GM can ask to maximise.
    """

    BUDGET = auto()
    VOYAGE = auto()
    AIR = auto()
    STREAMLINED = auto()
    ENDURANCE = auto()


ASKABLE = frozenset((*RequiredFigure, *OtherRequirement))
FIGURES = {
    RequiredFigure.CARGO: "{} tons of cargo",
    RequiredFigure.HANGAR: "{} tons of hangar",
    RequiredFigure.BERTHS: "{} berths",
    RequiredFigure.SEATS: "{} seats",
    RequiredFigure.ACCEL: "{}G",
    RequiredFigure.DELTA_V: "{} mps of delta-V",
    RequiredFigure.FTL: "FTL-{}",
    RequiredFigure.DDR: "dDR {}",
    RequiredFigure.WEAPONS: "{} weapon batteries",
}
# Shipyard's conventions for a ship that a GM would use.
LONG_TRIP_DAYS, SHORT_TRIP_DAYS = Fraction(30), Fraction(1, 2)
USEFUL_DELTA_V = (Fraction("5.6"), Fraction(1))  # to Earth orbit; failing that, to manoeuvre
# To land on Earth and launch again, with a hop in orbit. The air brakes a streamlined hull.
DOWN_AND_UP = {True: Fraction(8), False: Fraction("12.5")}
SizeModifier = Annotated[int, whole(0, 30, "sm")]


class Requirements(Model):
    """The requirements are all that a GM asks of a ship that the optimizer is to design."""

    name: Name = ""
    tl: Annotated[int, whole(7, 12, "tl")]
    smallest: SizeModifier | None = None
    largest: SizeModifier | None = None
    setting: Setting | None = None
    superscience: bool = True
    streamlined: bool = False
    air: bool = False
    cargo: Amount = ZERO
    hangar: Amount = ZERO
    berths: Count = 0
    seats: Count = 0
    accel: Amount = ZERO
    delta_v: Amount = ZERO
    ftl: Amount = ZERO
    ddr: Count = 0
    weapons: Count = 0
    endurance: Amount = ZERO  # days
    budget: Money | None = None
    counts_fuel: bool = False  # one fill is part of the cost, and of the budget
    maximise: Annotated[RequiredFigure, Spelled] | None = None
    role: Id = ""
    doctrine: Doctrine | None = None
    craft: Design | None = None  # as many as fit are stowed in each hangar
    volumes: frozenset[int] = frozenset()  # the supplements allowed, besides the setting's
    drives: Ids = ()  # the only ones allowed, if any are named
    arms: Ids = ()  # likewise the weapons
    armor: Id = ""  # and the one material
    pinned: Design | None = None  # a hull whose filled slots are kept
    voyage: Voyage | None = None
    deadline: Amount | None = None  # the most days that the voyage may take
    margin: Annotated[Fraction, between(0, 90)] = Fraction(10)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.smallest and self.largest is not None and self.smallest > self.largest:
            raise RefusedError("the smallest size is above the largest")
        return self

    @property
    def catalog(self) -> Catalog:
        if self.pinned:
            return self.pinned.catalog
        return catalog_of(self.setting) if self.setting else base_catalog()

    @property
    def all_volumes(self) -> frozenset[int]:
        """These are the supplements that the ship may use: its own, and those of its setting."""
        if self.pinned:
            return self.volumes | self.pinned.volumes
        return self.volumes | self.catalog.volumes

    @property
    def long_range(self) -> bool:
        return bool(
            self.ftl
            or self.berths
            or self.endurance > 1
            or self.maximise in (RequiredFigure.FTL, RequiredFigure.BERTHS)
        )

    @property
    def trip_hours(self) -> Fraction:
        """A generated ship's power plants must be able to run for this many hours."""
        if self.endurance:
            return 24 * self.endurance
        return 24 * (LONG_TRIP_DAYS if self.long_range else SHORT_TRIP_DAYS)

    def outlay(self, stats: Stats) -> Fraction:
        """Return the cost by which a ship is judged: its price, with one fill if that counts."""
        if self.counts_fuel:
            return stats.cost.value + fuel_cost(stats).value
        return stats.cost.value

    def least(self, need: RequiredFigure) -> Fraction:
        return Fraction(getattr(self, need))

    def without(self, key: RequiredFigure | OtherRequirement) -> Self:
        return with_value(self, attrgetter(key), None)

    def wording(self, key: RequiredFigure | OtherRequirement) -> str:
        if isinstance(key, RequiredFigure):
            return FIGURES[key].format(number(self.least(key)))
        return {
            OtherRequirement.BUDGET: f"a budget of {money(self.budget or 0)}",
            OtherRequirement.VOYAGE: "the voyage",
            OtherRequirement.AIR: "flight in air",
            OtherRequirement.STREAMLINED: "streamlining",
            OtherRequirement.ENDURANCE: f"{number(self.endurance)} days of power",
        }[key]

    def of_sizes(self, typed: str | None) -> Self:
        """Return these ship requirements limited to a typed hull size, or a range such as '7-9'."""
        ends = re.split(r"(?<=\d)\s*(?:-|–|\.\.|to)\s*", typed) if typed else [None]
        return self.model_validate({**dict(self), "smallest": ends[0], "largest": ends[-1]})

    def only(self, group: CatalogGroup | None) -> tuple[str, ...]:
        """Return the ids of the only drives, weapons or armor that a generated ship may have.

        The result is empty if the GM allows any.
        """
        if group == CatalogGroup.DRIVES:
            return self.drives
        if group == CatalogGroup.WEAPONS:
            return self.arms
        if group == CatalogGroup.ARMOR and self.armor:
            return (self.armor,)
        return ()

    @property
    def role_build(self) -> RoleBuild:
        """This is how the role is usually built, with the technology that is allowed."""
        if not self.role:
            return RoleBuild(about="", needs={}, doctrine=Doctrine())
        return presets()[self.role].build(self.tl, self.superscience and self.catalog.superscience)

    def _with_usual_figures(self) -> Self:
        kept = {key: value for key, value in self if key not in ASKABLE}
        build = self.role_build
        return self.model_validate({**kept, **build.needs, "doctrine": build.doctrine})

    def from_preset(self, preset: str) -> Self:
        """Return these requirements with the minimums and design habits of a preset ship role.

        At an early TL, the first role that is chosen also turns superscience off.
        """
        wanted = self.edit(role=preset, name=words(preset), counts_fuel=True)
        if preset and not self.role and self.tl < SUPERSCIENCE_FROM_TL:
            wanted = wanted.edit(superscience=False)
        return wanted._with_usual_figures()

    def following_role(self, before: Self) -> Self:
        """Return these requirements after a change of TL, setting or superscience from `before`.

        The figures that the GM left as the role had them become the role's for the new technology.
        """
        if not self.role or self.role != before.role:
            return self
        wanted, is_early = self, self.tl < SUPERSCIENCE_FROM_TL
        if is_early != (before.tl < SUPERSCIENCE_FROM_TL):
            wanted = self.edit(superscience=not is_early)
        if wanted.role_build == before.role_build:
            return wanted
        was_usual = dict(before._with_usual_figures())
        typed = {key: value for key, value in self if key in ASKABLE and value != was_usual[key]}
        return wanted._with_usual_figures().with_keys(typed)


def _member(catalog: Catalog, group: CatalogGroup, name: str) -> str:
    known = {entry.id: entry for entry in items_in_group(catalog, group)}
    for entry in known.values():
        if slug(name) in (entry.id, slug(entry.name)) or f"armor_{slug(name)}" == entry.id:
            return entry.id
    raise RefusedError(f"{group}: {unknown('name', name, known)}")


def requirements_from(typed: Mapping[str, object]) -> Requirements:
    """Return the requirements for a generated ship, read from typed names and values.

    These may include a role as `preset`, and hull sizes as `sm`.
    """
    keys = dict(typed)
    preset = slug(str(keys.pop("preset", "")))
    if preset and preset not in presets():
        raise RefusedError(unknown("preset", preset, presets()))
    sizes = str(keys.pop("sm", ""))
    named = {key: listed_in(str(keys.pop(key, ""))) for key in ("drives", "arms", "armor")}
    wanted = Requirements.model_validate(keys | {"maximise": keys.get("maximise") or None})
    drives = [_member(wanted.catalog, CatalogGroup.DRIVES, name) for name in named["drives"]]
    arms = [_member(wanted.catalog, CatalogGroup.WEAPONS, name) for name in named["arms"]]
    armor = [_member(wanted.catalog, CatalogGroup.ARMOR, name) for name in named["armor"]]
    wanted = wanted.edit(drives=drives, arms=arms, armor=armor[0] if armor else "")
    if preset:
        superscience = wanted.superscience
        if "superscience" not in keys and wanted.tl < SUPERSCIENCE_FROM_TL:
            superscience = _asks_for_superscience(wanted)
        given = {key: value for key, value in wanted if key in keys}
        usual = wanted.edit(role=preset, superscience=superscience).from_preset(preset)
        wanted = usual.with_keys(given)
    return wanted.of_sizes(sizes) if sizes else wanted


def _asks_for_superscience(wanted: Requirements) -> bool:
    catalog = wanted.catalog
    named: list[Technology] = [catalog.weapon[each] for each in wanted.arms]
    named += [catalog.system[each] for each in (*wanted.drives, wanted.armor) if each]
    legs = wanted.voyage.leg if wanted.voyage else ()
    return (
        bool(wanted.ftl)
        or wanted.maximise == RequiredFigure.FTL
        or any(leg.kind == LegKind.HYPERSPACE for leg in legs)
        or any(entry.superscience for entry in named)
    )


def figure_of(stats: Stats, key: RequiredFigure) -> Fraction | float:
    """Return a ship's value for a statistic that a GM can require, such as cargo or delta-V.

    A drive that needs no fuel has infinite delta-V.
    """
    drive = stats.drive
    if key == RequiredFigure.DELTA_V:
        if drive is None or drive.is_sail:
            return ZERO
        return drive.delta_v_mps.value if drive.delta_v_mps else math.inf
    return {
        RequiredFigure.CARGO: stats.cargo_tons,
        RequiredFigure.HANGAR: stats.hangar_tons,
        RequiredFigure.BERTHS: stats.occupancy.berths.value,
        RequiredFigure.SEATS: sum((part.seats for part in stats.parts), ZERO),
        RequiredFigure.ACCEL: drive.accel_g.value if drive else ZERO,
        RequiredFigure.FTL: stats.ftl.value if stats.ftl else ZERO,
        RequiredFigure.DDR: min(figure.value for figure in stats.ddr),
        RequiredFigure.WEAPONS: sum(
            (_filled(part) for part in stats.parts if part.system.mounts), ZERO
        ),
    }[key]


def _filled(battery: InstalledSystem) -> Fraction:
    return min(ONE, battery.filled) * battery.share


def _peak_draw(stats: Stats, wanted: Requirements) -> Fraction:
    """Return the most Power Points that a ship must be able to supply at one time."""
    drive = stats.drive.power_needed if stats.drive else ZERO
    stardrive = sum((part.power_needed for part in stats.parts if part.ftl), ZERO)
    weapons = sum((part.power_needed for part in stats.parts if part.system.mounts), ZERO)
    if wanted.doctrine and not wanted.pinned:
        return max(stardrive, drive + weapons + needed_by(screens(stats.parts)))
    return max(stardrive, drive, weapons)


def shortfalls(stats: Stats, wanted: Requirements) -> list[str]:
    """List each requirement that a generated ship misses and each design rule that it breaks.

    This uses the ordinary ship rules, to double-check every design that the optimizer finds.
    """
    found = [wanted.wording(key) for key in FIGURES if figure_of(stats, key) < wanted.least(key)]
    found += [
        problem.message for problem in problems_of(stats) if problem.severity != Severity.NOTE
    ]
    draw = _peak_draw(stats, wanted)
    if draw > stats.power_made.value:
        found.append("enough power")
    lasts = power_hours(stats, draw)
    if lasts is not None and lasts < wanted.trip_hours:
        found.append("power for the whole trip")
    if wanted.long_range and stats.occupancy.berths.value < stats.roster.crew:
        found.append("berths for the crew")
    most_crew = wanted.doctrine.most_crew if wanted.doctrine else None
    if most_crew is not None and stats.roster.crew > most_crew and not wanted.pinned:
        found.append("a small crew")
    if wanted.air and not stats.flight:
        found.append("flight in air")
    if wanted.streamlined and not stats.design.streamlined:
        found.append("streamlining")
    if wanted.budget is not None and wanted.outlay(stats) > wanted.budget:
        found.append("the budget")
    if not wanted.superscience and not wanted.pinned and stats.superscience:
        found.append("no superscience")
    return found
