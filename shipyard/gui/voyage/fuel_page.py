"""The pages for each craft's fuel rule, and for the voyage as a whole."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from shipyard.fields import Binding, FormField, button_field, choice_field, heading, named, remark
from shipyard.gui.forms import FormPage
from shipyard.gui.route.editor import VoyageEditor
from shipyard.ships.design import Design, TravelFigures
from shipyard.travel.conventions import Sector
from shipyard.travel.conversion import usual_rule
from shipyard.travel.craft import Craft, CraftKeys, FigureFields
from shipyard.travel.craft_edits import (
    keeping_unit,
    under_rule,
    with_craft_added,
    with_design,
    with_vehicle,
    without_craft,
)
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel.table import FUEL_RULES
from shipyard.travel.kinds import Chassis
from shipyard.travel.voyage import Vehicle, Voyage

USUAL_RULE = (
    "By Shipyard's convention, Delta-V for a rocket with no stardrive, and else Starflight."
)


class FuelPage(FormPage):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed)
        self.editor, self.craft = editor, 0

    def _change(self, change: Callable[[Vehicle], Vehicle]) -> None:
        def changed(old: Vehicle) -> Vehicle:
            new = change(old)
            return new if new.capacity == old.capacity else keeping_unit(new, rule)

        rule = self.editor.plan.rules[self.craft]
        self.editor.apply(with_vehicle(self.editor.voyage, self.craft, changed), "Change a craft")

    def _turn_to(self, craft: int) -> None:
        self.craft = craft
        self.refresh()

    def _add(self) -> None:
        self.editor.apply(with_craft_added(self.editor.voyage), "Change a craft")
        self._turn_to(len(self.editor.voyage.craft))
        self.form.go_to("name")

    def _remove(self) -> None:
        self.editor.apply(without_craft(self.editor.voyage, self.craft), "Change a craft")

    def fields(self) -> Iterator[FormField]:
        voyage, rules = self.editor.voyage, self.editor.plan.rules
        self.craft = min(self.craft, len(rules) - 1)
        rule, form = rules[self.craft], Binding(voyage.vehicles[self.craft], self._change)
        if voyage.craft:
            crafts = enumerate(each.craft.name for each in rules)
            yield choice_field("which", "Craft", self.craft, crafts, self._turn_to)
        if self.craft:
            yield form.text(lambda craft: craft.name, "Name")
        yield from _of_fuel(form, rule)
        yield from _of_travel(form, rule.craft)
        if self.craft:
            unit = "In the ship's own unit, each time this craft comes aboard"
            yield form.text(lambda craft: craft.refill_cost, "Refill costs the ship", tip=unit)
            ships = [each.value for each in self.editor.session.workspace.all(Design)]
            copy = form.model.design
            own = [(copy, f"Its copy of {copy.name}")] if copy else []
            designs = [(None, "None"), *own, *((ship, ship.name) for ship in ships)]
            yield form.choice(
                lambda craft: craft.design, "Design", designs, edit=partial(with_design, rule=rule)
            )
            yield button_field("remove", "Remove this craft", self._remove)
        yield button_field("add", "Add a craft, such as a rover", self._add)


def _of_fuel(form: Binding[Vehicle], rule: FuelRule) -> Iterator[FormField]:
    usual = None, f"Usual: {usual_rule(rule.craft).title}"
    rules = [usual, *((each, each.title) for each in FUEL_RULES.values())]
    yield form.choice(
        lambda c: c.rule, "Fuel rule", rules, USUAL_RULE, edit=partial(under_rule, was=rule)
    )
    yield from rule.fields(form.as_a(CraftKeys))
    if not rule.uses_tanks:
        yield remark("tanks", "Fuel tanks change nothing under this rule.")
    if rule.unit:
        yield form.text(lambda craft: craft.start, "Starts, % full")
        price = f"{float(rule.usual_price):,.0f}"
        yield form.text(lambda craft: craft.price, f"$ a {rule.price_unit}", price)


def _of_travel(form: Binding[Vehicle], craft: Craft) -> Iterator[FormField]:
    figures = FigureFields(form.as_a(TravelFigures), craft)
    usual = None, "Starship" if craft.stats else "To suit each leg"
    yield form.choice(lambda keys: keys.chassis, "Chassis", [usual, *named(Chassis)])
    yield replace(figures.speed, tip="In air, or over land or sea, such as 80 km/h")
    thrust = f"{craft.stages[0].accel_g:g}" if craft.stages else ""
    yield form.text(lambda keys: keys.accel_g, "Acceleration, G", thrust)
    yield from figures.of_jumps
    if craft.stats:
        yield from (figures.people, replace(figures.food, hint="enough"))
        if names := craft.stats.whole.profiles:
            profiles = [("", "Everything on"), *((name, name) for name in names)]
            chosen = form.choice(lambda keys: keys.profile, "Power profile", profiles)
            yield replace(chosen, value=craft.stats.condition.profile)


class AboutPage(FormPage):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor

    def _change(self, change: Callable[[Voyage], Voyage]) -> None:
        self.editor.apply(change(self.editor.voyage), "Edit the voyage")

    def fields(self) -> Iterator[FormField]:
        form = Binding(self.editor.voyage, self._change)
        yield form.text(lambda voyage: voyage.name, "Name")
        yield form.notes(lambda voyage: voyage.notes, "GM's notes")
        yield heading("Starflight era, to check the fuel")
        yield form.text(lambda voyage: voyage.era.year, "Year", "such as 4620")
        yield form.choice(lambda voyage: voyage.era.sector, "Sector", named(Sector))
        yield form.text(lambda voyage: voyage.era.species, "Species")
        yield heading("Shipyard's conventions")
        own = form.within(lambda voyage: voyage.conventions, form.model.conventions)
        yield own.text(lambda c: c.lane_au, "AU in a lane")
        yield own.text(lambda c: c.coordinate_parsecs, "Parsecs in a coordinate")
        use = "For the fuel of an astrogation leg with no distance"
        yield own.text(lambda c: c.hours_per_coordinate, "Table hours a coordinate", tip=use)
        use = "At Speed Factor 1, when no base time is typed"
        yield own.text(lambda c: c.verse_hours, "'Verse hours an AU", tip=use)
        yield own.check(lambda c: c.overload_hinders_astrogation, "An overload hinders astrogation")
