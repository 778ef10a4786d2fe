"""This module has the form for the tanks and the travel figures of a voyage's craft."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from shipyard.form_fields import (
    FormBinding,
    FormField,
    button_field,
    check_field,
    choice_field,
    heading,
    remark,
)
from shipyard.gui.legs.base_voyage_form import FUEL_CHOICES, RuleForm
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.ships.design import Design, TravelFigures
from shipyard.travel.craft import CraftKeys, FigureFields
from shipyard.travel.craft_edits import (
    under_rule,
    with_craft_added,
    with_delta_v,
    with_design,
    with_fuel_unit_pinned,
    with_vehicle,
    without_craft,
)
from shipyard.travel.craft_from_design import can_jump, fuel_rule_of, is_rocket
from shipyard.travel.enums import SURFACE, Chassis, LegKind
from shipyard.travel.fuel.delta_v_rule import margin_field
from shipyard.travel.fuel.no_fuel import NoFuel
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.game_presets import GAMES, game_of
from shipyard.travel.rule_tables import HOME_LEG_KINDS
from shipyard.travel.voyage import Vehicle
from shipyard.units import ZERO, counted, money

ABOUT_DELTA_V = (
    "Its rockets pay for launch, landing and every flight slower than light, from the delta-V on "
    "its stat block. Unticked, the voyage's fuel rule pays for the whole trip"
)
CHASSIS_NAMES = {
    Chassis.STARSHIP: "Starship",
    Chassis.SPACE: "Spacecraft",
    Chassis.AIR: "Aircraft",
    Chassis.LAND: "Land vehicle",
    Chassis.SKIMMER: "Skimmer",
    Chassis.SEA: "Boat or ship",
    Chassis.SUBMARINE: "Submarine",
}


class FuelPanel(RuleForm):
    """This form edits the fuel tanks and travel settings of one of the craft on a voyage.

    Those settings include its acceleration and how many hours a day it travels.
    """

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor)
        self.craft = 0

    def _change(self, change: Callable[[Vehicle], Vehicle]) -> None:
        def changed(old: Vehicle) -> Vehicle:
            new = change(old)
            return new if new.capacity == old.capacity else with_fuel_unit_pinned(new, rule.craft)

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
        rule = rules[self.craft]
        form = FormBinding(voyage.vehicles[self.craft], self._change)
        if voyage.craft:
            crafts = enumerate(each.craft.name for each in rules)
            yield choice_field("which", "Craft", self.craft, crafts, self._turn_to)
        if self.craft:
            yield form.text(lambda craft: craft.name, "Name")
        if self.shows_all or self.craft or game_of(voyage) not in GAMES:
            edit = partial(under_rule, craft=rule.craft)
            chosen = form.choice(lambda craft: craft.rule, "Fuel rule", FUEL_CHOICES, edit=edit)
            yield self.unless_paid_for(chosen)
        for field in _tank_fields(form, rules, self.craft, self.editor.voyage.currency):
            yield self.unless_paid_for(field) if field.key == "delta_v" else field
        if rules.has_two(self.craft):
            yield heading("The craft")
        place = self.editor.in_campaign
        follows_another = place is not None and place.number > 0
        if rules.counted(self.craft) and not follows_another:
            yield form.text(lambda craft: craft.start, "Starts, % full")
        yield from self._travel_fields(form, rule)
        if self.craft:
            yield from self._carried_craft_fields(form, rule)
        yield button_field("add", "Add a craft, such as a rover", self._add)
        yield self.other_rules.field()

    def _carried_craft_fields(
        self, form: FormBinding[Vehicle], rule: FuelRule
    ) -> Iterator[FormField]:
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

    def _travel_fields(self, form: FormBinding[Vehicle], rule: FuelRule) -> Iterator[FormField]:
        craft, typed, voyage = rule.craft, form.model, self.editor.voyage
        figures = FigureFields(form.as_a(TravelFigures), craft)
        legs = [row.step for row in self.editor.plan.rows if row.step.craft == self.craft]
        anything = self.shows_all or not craft.stats
        if anything or typed.chassis or self.craft:
            usual = None, "Starship" if craft.stats else "To suit each leg"
            use = "The kind of vehicle, which decides where it can go and what ground it finds hard"
            kinds = [usual, *CHASSIS_NAMES.items()]
            yield form.choice(lambda keys: keys.chassis, "Chassis", kinds, use)
        if anything or typed.speed or any(step.leg.kind in SURFACE for step in legs):
            yield replace(figures.speed, tip="In air, or over land or sea, such as 80 km/h")
        if anything or typed.hours_a_day or typed.chassis in HOME_LEG_KINDS:
            use = "Of travel over land or sea, after which the crew rests until the next day"
            yield form.text(lambda keys: keys.hours_a_day, "Hours a day", "24", use)
        thrust = f"{craft.stages[0].accel_g:g}" if craft.stages else ""
        yield form.text(lambda keys: keys.accel_g, "Acceleration, G", thrust)
        jumps = [step for step in legs if step.leg.kind == LegKind.HYPERSPACE]
        has_an_unruled_jump = any(not step.head.navigation for step in jumps)
        may_jump = not craft.stats or can_jump(craft)
        goes_by_speed = has_an_unruled_jump or (may_jump and not voyage.navigation)
        if self.shows_all or typed.parsecs_per_day or goes_by_speed:
            yield figures.parsecs_a_day
        for each in self.navigation_rules:
            yield from each.craft_fields(figures)
        if craft.stats:
            yield from (figures.people, replace(figures.food, hint="enough"))
            if names := craft.stats.whole.profiles:
                profiles = [("", "Everything on"), *((name, name) for name in names)]
                chosen = form.choice(lambda keys: keys.profile, "Power profile", profiles)
                yield replace(chosen, value=craft.stats.condition.profile)


def _tank_fields(
    form: FormBinding[Vehicle], rules: FuelRules, craft: int, currency: str
) -> Iterator[FormField]:
    vehicle, ship = form.model, rules[craft].craft
    named_rule = fuel_rule_of(vehicle, ship)
    if is_rocket(ship) and not (vehicle.rule and vehicle.rule.spends_delta_v):
        edit = form.does(partial(with_delta_v, craft=ship))
        yield check_field(
            "delta_v", "Spends its delta-V", vehicle.spends_delta_v, edit, ABOUT_DELTA_V
        )
    for tank in rules.of_craft(craft):
        rule = rules.tanks[tank]
        if rules.has_two(craft):
            yield heading(rules.label(tank))
        if type(rule) is not named_rule:
            yield from _designed_delta_v_fields(form, rule, currency)
            continue
        yield remark("about", rule.about)
        yield from rule.fields(form.as_a(CraftKeys))
        if not rule.uses_tanks:
            yield remark("tanks", "Fuel tanks change nothing under this rule.")
        if rule.unit:
            price = f"{float(rule.usual_price):,.0f}"
            yield form.text(lambda keys: keys.price, f"{currency} a {rule.price_unit}", price)
    if named_rule not in (type(rules[craft]), NoFuel):
        idle = f"It has no stardrive, so the rule “{named_rule.title}” has nothing to pay for."
        yield remark("idle", idle)


def _designed_delta_v_fields(
    form: FormBinding[Vehicle], rule: FuelRule, currency: str
) -> Iterator[FormField]:
    """Yield the form fields for a rocket's reaction mass, on a craft with another fuel rule too.

    The tank's size and price come from the ship's design, so they are only shown.
    """
    tons = rule.quantity(rule.full, ZERO)
    fill = (
        f"{counted(tons, 'ton')} of fuel, which costs {money(round(tons * rule.price()), currency)}"
    )
    yield remark("designed", f"{rule.amount(rule.full)} from {fill}." if rule.unit else "")
    yield margin_field(form.as_a(CraftKeys))
