"""The pages for each craft's fuel rule, and for the voyage as a whole."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from shipyard.fields import FormField, heading, named, remark
from shipyard.gui.forms import Field, FormPage, hints_of
from shipyard.gui.voyage.editor import VoyageEditor
from shipyard.model import value_at, with_value
from shipyard.ships.references import with_own_rules_only
from shipyard.travel.craft import TRAVEL_FIGURES
from shipyard.travel.kinds import Chassis
from shipyard.travel.voyage import Vehicle

RULES = {"starflight": "Starflight", "usage_die": "Usage die", "delta_v": "Delta-V", "none": "None"}


class FuelPage(FormPage):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed)
        self.editor, self.craft = editor, 0

    def fields(self) -> Iterator[Field | FormField]:
        voyage, rules = self.editor.voyage, self.editor.plan.rules
        self.craft = min(self.craft, len(rules) - 1)
        rule = rules[self.craft]
        craft, typed, name = rule.craft, rule.craft.typed, rule.craft.figure("rule")

        def field(
            key: str, label: str = "", kind: str = "text", choices: Any = (), **more: Any
        ) -> Field:
            return Field(
                key,
                label or TRAVEL_FIGURES[key],
                getattr(typed, key),
                kind,
                choices,
                **{**hints_of(craft.derived, key), **more},
            )

        if voyage.craft:
            yield Field(
                "which",
                "Craft",
                self.craft,
                "choice",
                [(n, each.craft.name) for n, each in enumerate(rules)],
            )
        if self.craft:
            yield field("name", "Name")
        usual = craft.derived["rule"].value
        yield field(
            "rule", "Fuel rule", "choice", [(None, f"Usual: {RULES[usual]}"), *RULES.items()]
        )
        if name == "starflight":
            yield field("count", "Count", "choice", named(("real", "percentage", "simple")))
            yield from (field(key) for key in ("efficiency", "capacity"))
            racked = "yes" if craft.derived["hot_racked"].value else "no"
            yield field(
                "hot_racked",
                "Hot-racked",
                "choice",
                [(None, f"Usual: {racked}"), (True, "Yes"), (False, "No")],
            )
            yield field("reserve", "Reserve, %")
            yield field(
                "mineral", "Mineral", "choice", named(("endurium", "shyneum", "synthenium"))
            )
        elif name == "usage_die":
            yield field("unit", "Roll after each")
            yield field("reset_on_drop", "A drop resets the count", "check")
        elif name == "delta_v":
            yield field(
                "capacity",
                "Delta-V, mps",
                hint=f"{float(rule.capacity):.6g}" if rule.unit else "endless",
                tip="From the design",
            )
            yield field(
                "margin", "Margin, %", tip="Kept back when Shipyard chooses the cruise speed"
            )
        if rule.rolls_dice or rule.unit == "%":
            yield remark("tanks", "Fuel tanks change nothing under this rule.")
        if rule.unit:
            yield field("start", "Starts, % full")
            yield field("price", f"$ a {rule.price_unit}", hint=f"{float(rule.usual_price):,.0f}")
        yield field(
            "chassis",
            "Chassis",
            "choice",
            [(None, "Starship" if craft.stats else "To suit each leg"), *named(Chassis)],
        )
        yield field("speed", tip="In air, or over land or sea, such as 80 km/h")
        yield field(
            "accel_g",
            "Acceleration, G",
            hint=f"{craft.stages[0].accel_g:g}" if craft.stages else "",
        )
        yield from (field(key) for key in ("parsecs_per_day", "hyperdrive", "top_speed"))
        if craft.stats:
            yield field("people")
            yield field("food_tons", hint="enough")
            if profiles := craft.stats.whole.profiles:
                yield field(
                    "profile",
                    "Power profile",
                    "choice",
                    [("", "Everything on"), *((each, each) for each in profiles)],
                )
        if self.craft:
            yield field(
                "refill_cost",
                "Refill costs the ship",
                tip="In the ship's own unit, each time this craft comes aboard",
            )
            ships = [d.value for d in self.editor.session.workspace.open if d.kind == "ship"]
            own = [(typed.design, f"Its copy of {typed.design.name}")] if typed.design else []
            yield field(
                "design",
                "Design",
                "choice",
                [(None, "None"), *own, *((ship, ship.name) for ship in ships)],
            )
            yield Field("remove", "Remove this craft", kind="button")
        yield Field("add", "Add a craft, such as a rover", kind="button")

    def commit(self, key: str, value: Any) -> None:
        voyage = self.editor.voyage
        vehicles, legs, index = [voyage.fuel, *voyage.craft], list(voyage.leg), self.craft
        if key == "which":
            self.craft = value
            self.refresh()
            return
        if key == "add":
            name = next(
                n
                for n in ("Rover" if i == 1 else f"Craft {i}" for i in count(1))
                if n not in [v.name for v in vehicles]
            )
            vehicles.append(
                Vehicle.model_validate(
                    {
                        "name": name,
                        "chassis": "land",
                        "count": "percentage",
                        "efficiency": 20,
                        "speed": "60 km/h",
                    }
                )
            )
            self.craft = len(vehicles) - 1
        elif key == "remove":
            if any(voyage.craft_index(leg) == index for leg in legs) or voyage.log:
                raise ValueError("a leg uses it, or the voyage is in play")
            del vehicles[index]
        else:
            value = (
                with_own_rules_only(value.edit(picture="")) if key == "design" and value else value
            )
            vehicles[index] = with_value(vehicles[index], key, value)
            if key == "rule" and "delta_v" in (
                value,
                self.editor.plan.rules[index].craft.figure("rule"),
            ):
                vehicles[index] = vehicles[index].edit(capacity=None)  # m³ are not mps
            if key == "name":
                legs = [
                    leg.edit(craft=value or "") if voyage.craft_index(leg) == index else leg
                    for leg in legs
                ]
        self.editor.apply(
            voyage.edit(fuel=vehicles[0], craft=vehicles[1:], leg=legs), "Change a craft"
        )
        if key == "add":
            self.form.go_to("name")


class VoyagePage(FormPage):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor

    def fields(self) -> Iterator[Field | FormField]:
        def field(
            key: str, label: str, kind: str = "text", choices: Any = (), **more: Any
        ) -> Field:
            return Field(key, label, value_at(self.editor.voyage, key), kind, choices, **more)

        yield field("name", "Name")
        yield field("notes", "GM's notes", "notes")
        yield heading("Starflight era, to check the fuel")
        yield field("era.year", "Year", hint="such as 4620")
        yield field("era.sector", "Sector", "choice", named(("alpha", "delta")))
        yield field("era.species", "Species")
        yield heading("Shipyard's conventions")
        yield field("conventions.lane_au", "AU in a lane")
        yield field("conventions.coordinate_parsecs", "Parsecs in a coordinate")
        yield field(
            "conventions.hours_per_coordinate",
            "Table hours a coordinate",
            tip="For the fuel of an astrogation leg with no distance",
        )
        yield field(
            "conventions.verse_hours",
            "'Verse hours an AU",
            tip="At Speed Factor 1, when no base time is typed",
        )
        yield field(
            "conventions.overload_hinders_astrogation", "An overload hinders astrogation", "check"
        )

    def commit(self, key: str, value: Any) -> None:
        self.editor.apply(with_value(self.editor.voyage, key, value), "Edit the voyage")
