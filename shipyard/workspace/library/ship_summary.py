"""This module summarizes a ship for the library, so that the library need not hold its design."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from shipyard.files.safe_file_io import real_path
from shipyard.ships.design import Design
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import Stats, evaluate, stack_delta_v

Stamp = tuple[int, ...]  # differs when a file may read differently


class LibraryColumn(NamedTuple):
    """A column of the library's table has a short title and a longer explanation."""

    title: str
    meaning: str


COLUMNS = {
    "tl": LibraryColumn("TL", "Tech level"),
    "sm": LibraryColumn("SM", "Size Modifier: each step is about three times the mass"),
    "cost": LibraryColumn("Cost", "The price of the ship, empty"),
    "accel": LibraryColumn("Accel", "Acceleration, in G"),
    "delta_v": LibraryColumn(
        "Delta-V", "The change of speed that all its stages' tanks give, in miles a second"
    ),
    "ftl": LibraryColumn("FTL", "The stardrive's rating for travel faster than light"),
    "weapons": LibraryColumn("Weapons", "How many weapons are fitted, in all stages"),
    "ddr": LibraryColumn("dDR", "The thickest section's armor, in tens of Damage Resistance"),
    "occ": LibraryColumn("Occ", "Occupancy: the people that it has room for"),
    "cargo": LibraryColumn("Cargo", "Room for cargo, in tons"),
    "load": LibraryColumn("Load", "The weight of cargo, craft and people that it carries, in tons"),
    "hp": LibraryColumn("dST/HP", "Strength and Hit Points, in tens"),
    "hnd": LibraryColumn("Hnd", "Handling: added to Piloting rolls"),
    "sr": LibraryColumn("SR", "Stability Rating: how badly a Piloting roll can fail safely"),
    "ht": LibraryColumn("HT", "Health: how well the ship stands up to strain"),
    "lwt": LibraryColumn("LWt", "Loaded weight, in tons"),
    "air": LibraryColumn("Air", "Top speed in air, in miles an hour"),
    "ground": LibraryColumn("Ground", "Top speed on legs, in miles an hour"),
    "crew": LibraryColumn("Crew", "The people that it takes to run it, with those of its craft"),
    "monthly": LibraryColumn(
        "Monthly", "A month's loan, wages and upkeep, by Shipyard's own rates"
    ),
    "power": LibraryColumn("Power", "The Power Points that its plants make"),
}
MONEY_COLUMNS = ("cost", "monthly")
_PLACES = {key: place for place, key in enumerate(COLUMNS)}


class FileProblem(StrEnum):
    """This enum says why a ship file in the library cannot be read."""

    MISSING = auto()
    DAMAGED = auto()


def folded(text: str) -> str:
    """Return a text in lower case and without accents, for searching and sorting."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()


def _name_order(name: str) -> str:
    """Return a key that sorts ships by name, and puts "Mk 2" before "Mk 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), folded(name))


class CraftCosts(NamedTuple):
    """These are the dollars that a ship's stowed craft add to its own cost and to its month."""

    cost: int = 0
    monthly: int = 0  # without their wages, which the carrier pays


NO_CRAFT = CraftCosts()


def _craft_costs(stats: Stats) -> CraftCosts:
    cost = monthly = 0
    for stage in stats.stages():
        for count, craft in stage.small_craft:
            inside, month = _craft_costs(craft), monthly_costs(craft)
            cost += count * (round(craft.cost.value) + inside.cost)
            monthly += count * (round(month.loan.value + month.upkeep.value) + inside.monthly)
    return CraftCosts(cost, monthly)


class Ancestor(NamedTuple):
    """This names one of the ships in the line from a family's first class down to a variant."""

    name: str
    file: str


@dataclass(frozen=True)
class Listing:
    """A Listing is the library's summary of one ship file: its name, statistics and equipment."""

    path: Path
    stamp: Stamp
    name: str
    saved: float = 0  # when, in seconds since 1970
    is_example: bool = False
    setting: str = ""
    tags: tuple[str, ...] = ()
    fittings: tuple[str, ...] = ()  # all that is aboard, each in a few words
    figures: tuple[float | None, ...] = (None,) * len(COLUMNS)
    follows: tuple[Path, ...] = ()  # every file that its figures depend on, besides its own
    classes: tuple[Ancestor, ...] = ()  # its class, and that one's, the eldest first
    craft: CraftCosts = NO_CRAFT
    trouble: FileProblem | None = None
    error: str = ""

    def figure(self, key: str) -> float | None:
        return self.figures[_PLACES[key]]

    @cached_property
    def title_text(self) -> str:
        return folded("\n".join((*(each.name for each in self.line), *self.tags)))

    @cached_property
    def fitting_text(self) -> str:
        return folded("\n".join(self.fittings))

    @cached_property
    def name_order(self) -> str:
        return _name_order(self.name)

    @property
    def line(self) -> tuple[Ancestor, ...]:
        """This is the ship's line of descent, from the first class of its family down to itself."""
        return (*self.classes, Ancestor(self.name, str(self.path)))

    @cached_property
    def family_order(self) -> list[tuple[str, str]]:
        """This key sorts each variant under its class."""
        return [(_name_order(each.name), each.file) for each in self.line]


def _classes(design: Design) -> tuple[Ancestor, ...]:
    if design.based_on is None:
        return ()
    ship_class, file = design.based_on.design, design.based_on.link.file
    return (*_classes(ship_class), Ancestor(ship_class.name, file and str(real_path(Path(file)))))


def listing_of(design: Design, file: Listing) -> Listing:
    stats = evaluate(design)
    return Listing(
        file.path,
        file.stamp,
        design.name,
        file.saved,
        file.is_example,
        stats.catalog.name if design.setting else "",
        design.tags,
        _fittings(stats),
        _figures(stats),
        file.follows,
        _classes(design),
        _craft_costs(stats),
    )


def _figures(stats: Stats) -> tuple[float | None, ...]:
    named = {key: figure.value if figure else None for key, figure in stats.figures.items()}
    delta_v = stack_delta_v(stats)
    ground = stats.ground
    if ground and not stats.drive:
        named |= {"hnd": ground.hnd.value, "sr": ground.sr.value}
    values = {
        "tl": stats.design.tl,
        "sm": stats.design.sm,
        "cost": named["cost"],
        "accel": named["accel_g"],
        "delta_v": delta_v.value if delta_v else None,
        "ftl": named["ftl"],
        "weapons": sum(each.weapon.count for stage in stats.stages() for each in stage.weapons),
        "ddr": max(figure.value for figure in stats.ddr),
        "occ": stats.occupancy.people,
        "cargo": stats.cargo_tons,
        "load": named["load"],
        "hp": named["dst_hp"],
        "hnd": named["hnd"],
        "sr": named["sr"],
        "ht": named["ht"],
        "lwt": named["lwt"],
        "air": named["air_mph"],
        "ground": ground.mph if ground else None,
        "crew": stats.roster.crew,
        "monthly": monthly_costs(stats).total.value,
        "power": named["power_made"],
    }
    in_order = (values[key] for key in COLUMNS)
    return tuple(None if value is None else float(value) for value in in_order)


def _fittings(stats: Stats) -> tuple[str, ...]:
    found = []
    for stage in stats.stages():
        suffix = f" (stage {stage.stage + 1})" if stage.stage else ""
        found += [" ".join(text.split()) + suffix for text in _aboard(stage)]
    return tuple(dict.fromkeys(found))


def _aboard(stats: Stats) -> Iterator[str]:
    """Yield a short name for each weapon, system, room, craft and feature aboard a ship.

    Of a multi-stage ship, only the given stage is covered.
    """
    for each in stats.weapons:
        names = [each.type.name, each.size_text]
        names += [option.name for option in each.options]
        if each.warhead:
            names.append(each.warhead.name)
        yield ", ".join(names)
    for part in stats.installed.values():
        yield ", ".join((part.system.name, *(option.name for option in part.options)))
        yield from (room.name for room, _ in part.rooms)
        if part.engine:
            yield part.engine.name
        for craft in part.slot.craft:
            labels = ", ".join(("stowed", *craft.ship.tags))
            yield f"{craft.ship.name} ({labels})"
    yield from (feature.name for feature in stats.frame.features)
    if stats.stage:
        yield stats.design.name
