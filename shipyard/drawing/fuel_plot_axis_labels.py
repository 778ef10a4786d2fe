"""This module says what is written along a fuel plot: legs, terrain, weather, places and days."""

import math
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from shipyard.base_model import words
from shipyard.dates import Date
from shipyard.drawing.fuel_curves import FuelCurves
from shipyard.drawing.terrain_colors import WEATHER_ICONS
from shipyard.travel.enums import Difficulty, LegKind, Roughness
from shipyard.travel.leg import Leg
from shipyard.travel.places_along_voyage import Milestone, milestones, subject_of
from shipyard.travel.plan import PlannedLeg
from shipyard.travel.rule_tables import terrain_name
from shipyard.travel.voyage import Voyage
from shipyard.units import duration, number

SHORT_NAMES = {
    "Extremely easy": "Ex. easy",
    "Very easy": "V. easy",
    "Very difficult": "V. diff.",
    "Extremely difficult": "Ex. diff.",
    "Moderate": "Mod.",
    "Difficult": "Diff.",
}


class LegConditions(NamedTuple):
    """This holds the terrain and weather of one leg of a voyage, as shown under the fuel plot.

    Where neither adds to the leg's cost, the kind of leg is shown instead.
    """

    terrain: str
    difficulty: Difficulty | None
    weather: str
    roughness: Roughness
    icon: str
    is_reached: bool

    @classmethod
    def of(cls, row: PlannedLeg) -> "LegConditions":
        leg = row.step.leg
        is_reached = row.before is not None
        if not leg.moves:
            if leg.kind == LegKind.COMBAT:
                return cls("fight", None, "", Roughness.CALM, "swords", is_reached)
            return cls("stop", None, "", Roughness.CALM, "", is_reached)
        if not row.shows_going:
            return cls(leg.kind, None, "", Roughness.CALM, "", is_reached)
        difficulty = row.step.difficulty
        roughness = row.roughness
        icon = WEATHER_ICONS.get(roughness, "")
        if not icon and len(leg.weather) > 1:
            icon = "cloud-sun"
        weather = "" if row.weather in (Roughness.CALM, "clear") else row.weather
        return cls(leg.terrain or difficulty, difficulty, weather, roughness, icon, is_reached)

    def wordings(self) -> list[str]:
        """Return the ways to caption a leg's terrain and weather, from the longest."""
        terrain = terrain_name(self.terrain)
        short = SHORT_NAMES.get(terrain, terrain.split()[0])
        if not self.weather:
            return [terrain, short]
        weather = words(self.weather).lower()
        return [f"{terrain}, {weather}", f"{short}, {weather}", terrain, short]


def _titles_of(leg: Leg) -> tuple[str, str]:
    """Return the full and the short title with which to label a voyage's leg on the fuel plot.

    Both are empty for a leg that was made by tracing a route on a map.
    """
    if leg.trace:
        return "", ""
    return leg.title, subject_of(leg)


@lru_cache(maxsize=1)  # an edit to the ship leaves its voyage as it was
def _all_titles(legs: tuple[Leg, ...]) -> tuple[tuple[str, str], ...]:
    return tuple(_titles_of(leg) for leg in legs)


@lru_cache(maxsize=1)
def _places_of(voyage: Voyage) -> tuple[Milestone, ...]:
    return tuple(milestones(voyage))


class PlotAxis(NamedTuple):
    """This holds what a fuel plot's axis shows: the voyage's legs, terrain, places and times.

    It compares by value, so an edit that leaves it the same need not draw it again.
    """

    edges: tuple[float, ...]
    unit: str
    going: tuple[LegConditions, ...]
    places: tuple[Milestone, ...]
    titles: tuple[tuple[str, str], ...]  # of each leg, whole and short
    hours: tuple[float | None, ...]  # None for a leg that takes a time not known
    dates: tuple[Date, ...] = ()  # at each edge, for a vessel's voyage
    last_edge: int | None = None  # that it reaches, if it stops short

    @classmethod
    def of(cls, curves: FuelCurves) -> "PlotAxis":
        plan = curves.plan
        dates: tuple[Date, ...] = ()
        if start := plan.voyage.sets_out:
            dates = tuple(start.plus(hours) for hours in (0, *plan.elapsed))
        return cls(
            edges=tuple(curves.edges),
            unit=curves.unit,
            going=tuple(map(LegConditions.of, plan.rows)),
            places=_places_of(plan.voyage),
            titles=_all_titles(plan.voyage.leg),
            hours=tuple(plan.spans),
            dates=dates,
            last_edge=plan.last.step.index if plan.last else None,
        )

    def times(self, shown: float = 1) -> list[str]:
        """Return the date or elapsed time, as text, at a voyage's start and at the end of each leg.

        A "+" is added from the first leg of unknown length on, and the text is blank where the ship
        never arrives. `shown` is the fraction of the voyage that is in view.
        """
        elapsed = [0.0, *accumulate(hours or 0 for hours in self.hours)]
        if not elapsed[-1]:
            return [""] * len(elapsed)
        hours_in_view = elapsed[-1] * shown
        if self.dates:
            texts = [date_text(date, hours_in_view) for date in self.dates]
        else:
            texts = [time_text(hours, hours_in_view) for hours in elapsed]
        if None in self.hours:
            for edge in range(self.hours.index(None) + 1, len(texts)):
                texts[edge] += "+"
        if self.last_edge is not None:
            for edge in range(self.last_edge + 1, len(texts)):
                texts[edge] = ""
        return texts

    @property
    def total_hours(self) -> float:
        return sum(hours or 0 for hours in self.hours)

    def time_at(self, share: float, shown: float) -> str:
        """Return the date or the elapsed time, as text, at a fraction of the way through a voyage.

        `shown` is the fraction of the voyage that is in view, which sets the precision.
        """
        total = self.total_hours
        if self.dates:
            first, last = self.dates[0], self.dates[-1]
            return date_text(first.plus(last.since(first) * share), total * shown)
        return time_text(total * share, total * shown)


def date_text(date: Date, total: float) -> str:
    """Format a date for a plot's axis, as precisely as suits a voyage of `total` hours."""
    if total < 48:
        return f"{date.short} {date.time}".strip()
    if total < 365 * 24:
        return date.short
    return date.text


def time_text(hours: float, total: float) -> str:
    """Format a voyage's elapsed time for a plot, in units that suit a span of `total` hours."""
    if total < 48 <= hours:
        days, minutes = divmod(round(hours * 60), 24 * 60)
        return f"day {days}, {minutes // 60}:{minutes % 60:02}"
    if total < 48:
        return duration(hours)
    if 0 < hours < 24:
        return duration(round(hours) or hours)
    if total < 730 * 24:
        return f"day {math.floor(hours / 24 + 1e-9)}"
    return f"year {number(hours / 8766, 1)}"
