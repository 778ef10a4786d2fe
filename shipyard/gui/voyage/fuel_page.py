"""The pages for each craft's fuel rule, and for the voyage as a whole."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter

from shipyard.fields import Binding, FormField, button_field, choice_field, heading, named, remark
from shipyard.gui.route.editor import VoyageEditor
from shipyard.gui.route.paces import ABOUT_PACE, PacePrices
from shipyard.gui.route.rule_forms import NAVIGATION_CHOICES, RuleForm
from shipyard.keys import with_value
from shipyard.model import words
from shipyard.ships.design import Design, TravelFigures
from shipyard.travel.conventions import Conventions
from shipyard.travel.conversion import voyage_rule
from shipyard.travel.craft import CraftKeys, FigureFields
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
from shipyard.travel.kinds import Chassis, Pace
from shipyard.travel.navigation.rule import Navigation
from shipyard.travel.tables import DIFFICULTIES, ELEMENTS, ROUGHNESSES
from shipyard.travel.voyage import Vehicle, Voyage
from shipyard.units import typed

USUAL_RULE = (
    "By Shipyard's convention, Delta-V for a rocket with no stardrive, and else Starflight."
)


class FuelPage(RuleForm):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor)
        self.craft = 0

    def _change(self, change: Callable[[Vehicle], Vehicle]) -> None:
        def changed(old: Vehicle) -> Vehicle:
            new = change(old)
            return new if new.capacity == old.capacity else keeping_unit(new, rule.craft)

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
        is_handed_on = bool(self.editor.posting and self.editor.posting.number)
        yield from (f for f in _of_fuel(form, rule) if not (is_handed_on and f.key == "start"))
        yield from _of_travel(form, rule, self.navigation_rules, self.shows_all)
        if self.craft:
            unit = "In the ship's own unit, each time this craft comes aboard"
            yield form.text(lambda craft: craft.refill_cost, "Refill costs the ship", tip=unit)
            ships = [each.value for each in self.editor.session.workspace.all(Design)]
            copy = form.model.design
            own = [(copy, f"Its copy of {copy.name}")] if copy else []
            designs = [(None, "None"), *own, *((ship, ship.name) for ship in ships)]
            yield form.choice(
                lambda craft: craft.design,
                "Design",
                designs,
                edit=partial(with_design, craft=rule.craft),
            )
            yield button_field("remove", "Remove this craft", self._remove)
        yield button_field("add", "Add a craft, such as a rover", self._add)
        yield from self.other_rules()


def _of_fuel(form: Binding[Vehicle], rule: FuelRule) -> Iterator[FormField]:
    usual = None, f"Usual: {voyage_rule(form.model.edit(rule=None), rule.craft).title}"
    rules = [usual, *((each, each.title) for each in FUEL_RULES.values())]
    yield form.choice(
        lambda c: c.rule, "Fuel rule", rules, USUAL_RULE, edit=partial(under_rule, craft=rule.craft)
    )
    yield remark("about", rule.about)
    yield from rule.fields(form.as_a(CraftKeys))
    if not rule.uses_tanks:
        yield remark("tanks", "Fuel tanks change nothing under this rule.")
    if rule.unit:
        yield form.text(lambda craft: craft.start, "Starts, % full")
        price = f"{float(rule.usual_price):,.0f}"
        yield form.text(lambda craft: craft.price, f"$ a {rule.price_unit}", price)


def _of_travel(
    form: Binding[Vehicle], rule: FuelRule, navigation: list[type[Navigation]], all_rules: bool
) -> Iterator[FormField]:
    craft = rule.craft
    figures = FigureFields(form.as_a(TravelFigures), craft)
    usual = None, "Starship" if craft.stats else "To suit each leg"
    if all_rules or rule.feels_terrain or form.model.chassis or not craft.stats:
        use = "The kind of vehicle, which decides where it can go and what terrain it finds hard"
        yield form.choice(lambda keys: keys.chassis, "Chassis", [usual, *named(Chassis)], use)
    yield replace(figures.speed, tip="In air, or over land or sea, such as 80 km/h")
    if all_rules or form.model.hours_a_day or form.model.chassis in ELEMENTS or not craft.stats:
        use = "Of travel over land or sea, after which the crew rests until the next day"
        yield form.text(lambda keys: keys.hours_a_day, "Hours a day", "24", use)
    thrust = f"{craft.stages[0].accel_g:g}" if craft.stages else ""
    yield form.text(lambda keys: keys.accel_g, "Acceleration, G", thrust)
    yield figures.parsecs_a_day
    for each in navigation:
        yield from each.craft_fields(figures)
    if craft.stats:
        yield from (figures.people, replace(figures.food, hint="enough"))
        if names := craft.stats.whole.profiles:
            profiles = [("", "Everything on"), *((name, name) for name in names)]
            chosen = form.choice(lambda keys: keys.profile, "Power profile", profiles)
            yield replace(chosen, value=craft.stats.condition.profile)


def _of_slow_going(form: Binding[Conventions]) -> Iterator[FormField]:
    use = "Hard terrain and bad weather slow a craft on land, at sea and in the air"
    yield form.check(lambda c: c.slow_going, "Terrain and weather cost time", use)
    if form.model.slow_going:
        for getter, label, scale in (
            (attrgetter("terrain_speeds"), "Speed × by terrain", DIFFICULTIES),
            (attrgetter("weather_speeds"), "Speed × by weather", ROUGHNESSES),
        ):
            use = f"A figure for each of: {', '.join(words(each).lower() for each in scale)}"
            field = form.text(
                getter, label, tip=use, edit=partial(_with_speeds, getter, len(scale))
            )
            yield replace(field, value=" ".join(map(typed, getter(form.model))))


def _with_speeds(
    getter: Callable[[Conventions], object], count: int, conventions: Conventions, text: str | None
) -> Conventions:
    figures = [each.rstrip(",;") for each in text.split()] if text else None
    if figures and len(figures) != count:
        raise ValueError(f"type {count} figures, with spaces between them")
    return with_value(conventions, getter, figures)


class AboutPage(RuleForm):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor)
        self.paces = PacePrices(self, self.outdated)

    def _change(self, change: Callable[[Voyage], Voyage]) -> None:
        self.editor.apply(change(self.editor.voyage), "Edit the voyage")

    def fields(self) -> Iterator[FormField]:
        form = Binding(self.editor.voyage, self._change)
        yield form.text(lambda voyage: voyage.name, "Name", tip="Clear it to name it from its ends")
        if not form.model.outset:
            yield form.text(lambda voyage: voyage.date, "Sets out on", "no date")
        plan = self.editor.plan
        if form.model.pace or any(row.step.pace for row in plan.rows if not row.played):
            paces = [(None, "To suit each leg"), *named(Pace)]
            yield form.choice(lambda voyage: voyage.pace, "Pace", paces, ABOUT_PACE)
            yield self.paces.field(plan, None)
        use = "The roll that new legs get. The legs already there keep theirs"
        yield form.choice(lambda voyage: voyage.navigation, "Navigation", NAVIGATION_CHOICES, use)
        yield remark("about", form.model.navigation.about if form.model.navigation else "")
        yield form.notes(lambda voyage: voyage.notes, "GM's notes")
        used = set(map(type, self.editor.plan.rules))
        for rule in (each for each in FUEL_RULES.values() if self.shows_all or each in used):
            yield from rule.era_fields(form.within(lambda voyage: voyage.era, form.model.era))
        yield heading("Shipyard's conventions")
        own = form.within(lambda voyage: voyage.conventions, form.model.conventions)
        use = "A lane is Starflight's unit of distance within a star system"
        yield own.text(lambda c: c.lane_au, "AU in a lane", tip=use)
        use = "A coordinate is Starflight's unit of distance between the stars"
        yield own.text(lambda c: c.coordinate_parsecs, "Parsecs in a coordinate", tip=use)
        for navigation in self.navigation_rules:
            yield from navigation.convention_fields(own)
        if self.shows_all or any(leg.skim for leg in form.model.leg):
            yield own.text(lambda c: c.skim_hours, "Hours to skim")
        yield from _of_slow_going(own)
        yield from self.other_rules()
