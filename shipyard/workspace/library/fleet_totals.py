"""This module adds up a fleet: some of the library's ships, each with a count."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from shipyard.units import counted, money
from shipyard.workspace.library.ship_summary import Listing

MOST_OF_A_DESIGN = 1_000_000


class FleetLine(NamedTuple):
    """This holds the figures of some ships together, which are of one design or a whole fleet."""

    name: str
    ships: int
    cost: int
    crew: int
    tons: Fraction
    monthly: int


def _line_of(listing: Listing, count: int) -> FleetLine:
    def each(key: str) -> Fraction:
        return Fraction(repr(listing.figure(key) or 0))

    name = " ".join(listing.name.split())
    return FleetLine(
        f"{name}, with its craft" if listing.craft.cost else name,
        count,
        (round(each("cost")) + listing.craft.cost) * count,
        round(each("crew")) * count,
        each("lwt") * count,
        (round(each("monthly")) + listing.craft.monthly) * count,
    )


def fleet_lines(listings: Iterable[Listing], counts: Mapping[Path, int]) -> list[FleetLine]:
    """Return a line for each design. There is one ship of any that has no count."""
    return [_line_of(each, counts.get(each.path, 1)) for each in listings]


def total_of(lines: Sequence[FleetLine]) -> FleetLine:
    return FleetLine(
        "Total",
        sum(line.ships for line in lines),
        sum(line.cost for line in lines),
        sum(line.crew for line in lines),
        sum((line.tons for line in lines), Fraction()),
        sum(line.monthly for line in lines),
    )


def total_text(total: FleetLine, tons: str) -> str:
    figures = f"{money(total.cost)}, {total.crew:,} crew, {tons}, {money(total.monthly)} a month"
    return f"{counted(total.ships, 'ship')} in all: {figures}"
