"""The selected leg's fields: only those that apply to its kind and its rules."""

from collections.abc import Iterator
from typing import Any

from shipyard.fields import Choice, Control, FormField, named, remark
from shipyard.gui.forms import Field, FormPage
from shipyard.gui.voyage.editor import VoyageEditor
from shipyard.maps.tracing import jump_between
from shipyard.model import value_at, with_value, words
from shipyard.reports.brief import leg_working
from shipyard.travel.edits import with_leg
from shipyard.travel.engine import Halt
from shipyard.travel.kinds import SPACE, WELL, LegKind
from shipyard.travel.leg import Leg, Verse, World
from shipyard.travel.plan import PlannedLeg
from shipyard.travel.tables import (
    DIFFICULTIES,
    REGIONS,
    TABLES,
    WEATHERS,
    difficulty_of,
    terrains_on,
)
from shipyard.travel.voyage import Voyage
from shipyard.units import exact, typed

DICE = [(f"d{sides}", f"d{sides}") for sides in (4, 6, 8, 10, 12)]
DATA_AGES = {
    "day": "A day old",
    "week": "A week old",
    "month": "A month old",
    "quarter": "Three months old",
    "none": "None",
}
AIDS = {"none": "None", "navcomputer": "Nav computer", "astromech": "Astromech"}
SOME_CHANCES, OWN_WORLD = "calm 70, severe 30", "another"


def terrain_choices(row: PlannedLeg) -> list[Choice[Any]]:
    leg = row.step.leg
    own = [leg.terrain] if leg.terrain in TABLES["terrain"] else []
    examples = dict.fromkeys([*terrains_on(leg.kind), *own])
    described = (
        (name, f"{words(name)} ({words(difficulty_of(name, row.step.chassis)).lower()})")
        for name in examples
    )
    usual = "As usual" if leg.terrain else f"{words(row.step.difficulty)}, as usual"
    return [*[("", usual), *named(DIFFICULTIES)], *described]


def weather_typed(leg: Leg) -> str:
    weights = leg.weather
    return ", ".join(
        name if len(weights) == 1 else f"{name} {typed(weight).replace(',', '')}"
        for name, weight in weights.items()
    )


def weather_choices(leg: Leg) -> list[Choice[Any]]:
    return [
        *named(WEATHERS),
        (weather_typed(leg) if len(leg.weather) > 1 else SOME_CHANCES, "By chance"),
    ]


def leg_edited(voyage: Voyage, index: int, path: str, value: Any) -> Voyage:
    """Raises ValueError."""
    leg, key = voyage.leg[index], path.partition(".")[0]
    if path == "navigation":
        jump = jump_between(voyage, "core", "mid_rim") if value == "astrogation" else None
        last = next((each.verse for each in reversed(voyage.leg) if each.verse), Verse())
        # The table's hours stand in for an astrogation leg's distance, unless the GM types one.
        distance = (
            None if jump and not leg.trace and leg.kind == LegKind.HYPERSPACE else leg.distance
        )
        return with_leg(
            voyage,
            index,
            astrogation=jump,
            verse=last if value == "verse" else None,
            distance=distance,
        )
    if path == "distance" and value and not value[-1].isalpha() and leg.distance:
        exact(value)
        value = f"{value} {leg.distance.unit}"
    if path in ("world", "origin", "destination"):
        value = World() if value == OWN_WORLD else value or None
    changes = {key: getattr(with_value(leg, path, value), key)}
    if path in ("origin", "destination") and (
        leg.edit(**changes).origin and leg.edit(**changes).destination
    ):
        changes["distance"] = leg.distance if leg.trace else None
    return with_leg(voyage, index, **changes)


class LegPage(FormPage):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor

    def commit(self, key: str, value: Any) -> None:
        voyage = self.editor.voyage
        for index in self.editor.selection:
            if "." not in key or getattr(voyage.leg[index], key.partition(".")[0]):
                voyage = leg_edited(voyage, index, "weather" if key == "chances" else key, value)
        self.editor.apply(voyage, "Edit a leg")

    def fields(self) -> Iterator[Field | FormField]:
        editor = self.editor
        if not editor.selection:
            first = "Select a leg to edit it here" if editor.plan.rows else "Add a leg to begin"
            yield remark(
                "advice",
                f"{first}. Double-click a cell to type in it, and drag legs to reorder them.",
            )
            return
        self.row = editor.plan.rows[editor.selection[-1]]
        count = len(editor.selection)
        yield remark(
            "several",
            f"Changes go to all {count} selected legs." if count > 1 else "",
            Control.WARNING,
        )
        yield remark(
            "played", "This leg has been played." if self.row.played else "", Control.WARNING
        )
        yield from (field._replace(enabled=not self.row.played) for field in self._fields(self.row))
        yield remark("working", "\n".join(leg_working(self.row)))

    def _field(
        self, key: str, label: str, kind: str = "text", choices: Any = (), **more: Any
    ) -> Field:
        return Field(key, label, value_at(self.row.step.leg, key), kind, choices, **more)

    def _fields(self, row: PlannedLeg) -> Iterator[Field]:
        field, leg, rule, voyage = self._field, row.step.leg, row.rule, self.editor.voyage
        yield field("kind", "Kind", "choice", named(LegKind))
        yield field("name", "Name", hint=leg.title)
        if voyage.craft:
            crafts = [("", "The ship"), *((each.name, each.name) for each in voyage.craft)]
            yield Field("craft", "Craft", crafts[row.step.craft][0], "choice", crafts)
        unit = "steps" if rule.rolls_dice else rule.unit
        if leg.moves:
            yield field("distance", "Distance", hint="implied" if row.step.km else "such as 300 km")
            yield field("terrain", "Terrain", "choice", terrain_choices(row))
            yield Field("weather", "Weather", weather_typed(leg), "choice", weather_choices(leg))
            if len(leg.weather) > 1:
                yield Field("chances", "Chances", weather_typed(leg))
            if row.step.starts:
                yield from self._flight(leg)
                yield from self._navigation(leg)
        elif leg.kind == LegKind.COMBAT:
            yield field("rounds", "Rounds", "count")
        else:
            yield field("refuel", "Fill the tank and the reserve", "check")
            if not leg.refuel and unit:
                yield field("add_fuel", f"Add, {unit}")
            if leg.refuels and unit:
                yield field("price", f"$ a {rule.price_unit}", hint=f"{float(rule.price()):,.0f}")
            yield field("maintenance", "Maintenance cures conditions", "check")
        yield field("hours", "Hours", hint="computed" if leg.moves else "0")
        if unit and leg.kind != LegKind.STOP:
            yield field(
                "fuel",
                f"Fuel used, {unit}",
                hint="computed" if leg.moves or rule.rolls_dice else "not charged",
            )
        if leg.moves and row.step.index:
            yield field(
                "continues",
                "Continues the last movement",
                "check",
                tip="One burn, one warp roll and one navigation roll for the whole",
            )
        if (
            leg.allow_anyway
            or (row.step.blocked and not row.step.incomplete)
            or row.ended == Halt.BLOCKED
        ):
            yield field("allow_anyway", "Allow anyway", "check")
        yield field("notes", "GM's notes", "notes")

    def _flight(self, leg: Leg) -> Iterator[Field]:
        if leg.kind in WELL:
            yield from self._world("world", "World", leg.world, "Earth")
        if leg.kind in SPACE and not (leg.astrogation or leg.verse or leg.hohmann):
            yield self._field(
                "cruise",
                "Cruise at",
                hint="full thrust",
                tip="Burn, coast and brake at this speed, such as 50 mps",
            )
        if leg.kind == LegKind.INTERPLANETARY:
            yield from self._world("origin", "From", leg.origin, "Anywhere")
            yield from self._world("destination", "To", leg.destination, "Anywhere")
            if (leg.origin and leg.destination) or leg.hohmann:
                yield self._field("hohmann", "Hohmann transfer", "check")

    def _world(self, key: str, label: str, world: World | None, usual: str) -> Iterator[Field]:
        preset = world.shorthand({}) or OWN_WORLD if world else ""
        yield Field(
            key,
            label,
            preset,
            "choice",
            [*[("", usual), *named(list(TABLES["world"]))], (OWN_WORLD, "Another world")],
        )
        if preset == OWN_WORLD:
            yield self._field(f"{key}.name", "  Its name")
            yield self._field(f"{key}.escape", "  Escape velocity", tip="0 mps gives a bare orbit")
            if key == "world":
                yield self._field("world.gravity", "  Gravity, G")
                yield self._field("world.atmosphere", "Very thin or denser atmosphere", "check")
            else:
                yield self._field(f"{key}.orbit", "  Orbit radius", hint="such as 1.5 AU")

    def _navigation(self, leg: Leg) -> Iterator[Field]:
        field = self._field
        rule = "astrogation" if leg.astrogation else "verse" if leg.verse else ""
        if rule or leg.kind in (*SPACE, LegKind.HYPERSPACE):
            yield Field(
                "navigation",
                "Navigation",
                rule,
                "choice",
                [("", "No roll"), ("astrogation", "Astrogation"), ("verse", "'Verse")],
            )
        if leg.astrogation:
            yield field("astrogation.origin", "From", "choice", named(REGIONS))
            yield field("astrogation.to", "To", "choice", named(REGIONS))
            yield field("astrogation.data", "Data", "choice", list(DATA_AGES.items()))
            yield field("astrogation.aid", "Aid", "choice", list(AIDS.items()))
            yield field("astrogation.bonus", "Check bonus")
            yield field("astrogation.hyperdrive", "Hyperdrive ×", hint="the ship's")
            yield field("astrogation.same_quadrant", "Within one quadrant", "check")
            yield field("astrogation.rush_rounds", "Rounds rushed", "count")
            yield field("astrogation.extra_minutes", "Extra minutes", "count")
        if leg.verse:
            yield field("verse.base_hours", "Base hours", hint="house formula")
            yield field("verse.skill", "Skill die", "choice", DICE)
            yield field("verse.modifier", "Modifier")
            yield field("verse.spirit", "Spirit die", "choice", DICE)
            yield field("verse.wild_card", "A Wild Card navigator", "check")
