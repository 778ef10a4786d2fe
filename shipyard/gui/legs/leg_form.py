"""This module has the selected leg's form, with only the fields that its kind and rules use."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter

from shipyard.base_model import words
from shipyard.form_fields import (
    Choice,
    ControlKind,
    FormBinding,
    FormField,
    button_field,
    choice_field,
    named,
    remark,
    text_field,
)
from shipyard.gui.legs.base_voyage_form import NAVIGATION_CHOICES, RuleForm
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.legs.pace_comparison import ABOUT_PACE, PacePrices
from shipyard.nested_field_access import with_value
from shipyard.reports.voyage_brief import leg_working
from shipyard.travel.crew_rolls import CrewRolls
from shipyard.travel.enums import LAUNCH_OR_LANDING, SPACE, LegKind, Pace, Roughness
from shipyard.travel.fuel_tanks_of_craft import TANK_NAMES
from shipyard.travel.leg import Leg, World
from shipyard.travel.leg_edits import (
    between_worlds,
    of_kind,
    with_changed,
    with_distance,
    with_fuel_added,
    with_navigation,
    with_tank,
    with_usual_navigation,
)
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.plan import PlannedLeg, flights_ahead
from shipyard.travel.prepared_voyage import HaltReason
from shipyard.travel.rule_tables import (
    DIFFICULTIES,
    NAMED_TERRAINS,
    OWN_TERRAINS,
    TABLES,
    WEATHERS,
    difficulty_of,
    roughness_of,
    terrain_name,
    terrains_on,
)
from shipyard.travel.state import Step
from shipyard.travel.voyage import Voyage
from shipyard.units import typed

FIRST_LEGS = {
    LegKind.HYPERSPACE: "Add a jump between stars",
    LegKind.INTERPLANETARY: "Add a flight between planets",
    LegKind.LAUNCH: "Add a launch to orbit",
    LegKind.LAND: "Add a drive over land",
}
SOME_CHANCES = "calm 70, severe 30"
OWN_WORLD = "another"


def _terrain_effect_text(terrain: str, step: Step) -> str:
    """Return how hard a terrain is for this leg's craft, or what weather it counts as, in words."""
    storm = roughness_of(Roughness.CALM, step.chassis, terrain)
    if storm != Roughness.CALM:
        return f"{storm} weather"
    regraded = step.leg.grades.get(terrain)
    grade = words(difficulty_of(terrain, step.chassis, step.usual_difficulty, regraded)).lower()
    if terrain in OWN_TERRAINS and not regraded:
        return f"{grade}, Shipyard's own"
    return grade


def _terrains(leg: Leg, step: Step) -> list[Choice[str]]:
    """Return the choices for a leg's terrain: the default, each difficulty, each named kind."""
    usual = "As usual" if leg.terrain else f"{words(step.difficulty)}, as usual"
    names = list(terrains_on(leg.kind))
    if leg.terrain in NAMED_TERRAINS:
        names.append(leg.terrain)
    described = [
        (name, f"{terrain_name(name)} ({_terrain_effect_text(name, step)})")
        for name in dict.fromkeys(names)
    ]
    return [("", usual), *named(DIFFICULTIES), *described]


def _chances_as_typed(leg: Leg) -> str:
    """Spell the chances of each weather as a GM types them, such as 'calm 70, severe 30'."""
    weights = (f"{name} {typed(weight).replace(',', '')}" for name, weight in leg.weather.items())
    return ", ".join(weights)


class MainLegFields:
    """These form fields edit a leg's main values, such as its name, distance and time.

    The leg's form and the table of legs both use them.
    """

    def __init__(self, form: FormBinding[Leg], row: PlannedLeg) -> None:
        leg, step = form.model, row.step
        self.name = form.text(lambda leg: leg.name, "Name", leg.title)
        example = "implied" if step.km else "such as 300 km"
        self.distance = form.text(lambda leg: leg.distance, "Distance", example, edit=with_distance)
        usual_hours = "computed" if leg.moves else f"{step.hours or 0:.4g}"
        self.hours = form.text(lambda leg: leg.hours, "Hours", usual_hours)
        self.terrain = form.choice(lambda leg: leg.terrain, "Terrain", _terrains(leg, step))
        if len(leg.weather) == 1:
            spelling = ", ".join(leg.weather)
            by_chance = SOME_CHANCES
        else:
            spelling = by_chance = _chances_as_typed(leg)
        weathers = [*named(WEATHERS), (by_chance, "By chance")]
        set_weather = form.text(lambda leg: leg.weather, "").edit
        self.weather = choice_field("weather", "Weather", spelling, weathers, set_weather)
        self.chances = text_field("chances", "Chances", spelling, set_weather)


class LegPanel(RuleForm):
    """This form edits a voyage's selected legs. With none selected, it offers a first leg."""

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor, editor.selected)
        self.paces = PacePrices(self, self.outdated)

    def _change(self, change: Callable[[Leg], Leg]) -> None:
        editor = self.editor
        editor.apply(with_changed(editor.voyage, editor.selection, change), "Edit a leg")

    def _show_windows(self) -> None:
        from shipyard.gui.legs.launch_windows import choose_launch_window

        choose_launch_window(self, self.editor, self.editor.session)

    def _pace_fields(self, form: FormBinding[Leg], row: PlannedLeg) -> Iterator[FormField]:
        step, plan = row.step, self.editor.plan
        if step.pace and not row.played:
            usual = plan.voyage.pace or step.usual_pace
            paces = [(None, f"{words(usual)}, as usual"), *named(Pace)]
            yield form.choice(lambda leg: leg.pace, "Pace", paces, ABOUT_PACE)
            yield self.paces.field(plan, step.index)

    def fields(self) -> Iterator[FormField]:
        rows, selection = self.editor.plan.rows, self.editor.selection
        if not selection:
            first = "Select a leg to edit it here" if rows else "A leg is one stretch of the trip"
            then = "Double-click a cell to type in it, and drag legs to reorder them."
            yield remark("advice", f"{first}. {then}")
            if not self.editor.chart:
                for kind, text in FIRST_LEGS.items():
                    yield button_field(f"add {kind}", text, partial(self.editor.add_leg, kind))
            return
        row = rows[selection[-1]]
        if len(selection) > 1:
            text = f"Changes go to all {len(selection)} selected legs."
            yield remark("several", text, ControlKind.WARNING)
        if row.played:
            yield remark("played", "This leg has been played.", ControlKind.WARNING)
        form = FormBinding(row.step.leg, self._change)
        fields = _leg_fields(
            form, row, self.editor.voyage, self.shows_all, self._pace_fields(form, row)
        )
        yield from (field.enabled_if(field.enabled and not row.played) for field in fields)
        if row.step.index in flights_ahead(self.editor.plan):
            yield button_field("windows", "Launch windows…", self._show_windows)
        yield self.other_rules.field()
        yield remark("working", "\n".join(leg_working(row)))


def _leg_fields(
    form: FormBinding[Leg],
    row: PlannedLeg,
    voyage: Voyage,
    all_rules: bool,
    pace: Iterable[FormField],
) -> Iterator[FormField]:
    def changed_to(leg: Leg, kind: LegKind) -> Leg:
        if kind == leg.kind:
            return leg
        return with_usual_navigation(voyage, of_kind(leg, kind))

    leg, step, rule = form.model, row.step, row.rule
    main = MainLegFields(form, row)
    yield form.choice(lambda leg: leg.kind, "Kind", named(LegKind), edit=changed_to)
    yield main.name
    if voyage.craft:
        crafts = [("", "The ship"), *((each.name, each.name) for each in voyage.craft)]
        name, _ = crafts[step.craft]
        yield replace(form.choice(lambda leg: leg.craft, "Craft", crafts), value=name)
    unit = rule.typed_unit
    if leg.moves:
        if step.starts and not leg.crosses:
            yield from _where_fields(form)
        yield main.distance
        if all_rules or row.shows_going or voyage.skill_rolls:
            yield from (main.terrain, main.weather)
        if len(leg.weather) > 1:
            yield main.chances
        if voyage.skill_rolls and not row.played:
            yield from _skill_roll_remarks(row, voyage)
        if step.starts:
            yield from pace
            yield from _flight_fields(form, step, all_rules)
            if all_rules or leg.navigation or voyage.navigation:
                yield from _navigation_fields(form, voyage)
    elif leg.kind == LegKind.COMBAT:
        if all_rules or row.rules[step.craft].rolls_dice:
            yield form.count(lambda leg: leg.rounds, "Rounds")
    else:
        yield from _refuelling_fields(form, row, voyage.currency)
        has_mishaps = voyage.skill_rolls or any(r.has_mishaps for r in voyage.navigation_rules)
        if all_rules or leg.maintenance or has_mishaps:
            yield form.check(lambda leg: leg.maintenance, "Maintenance cures conditions")
        if voyage.sets_out or leg.until:
            yield form.text(lambda leg: leg.until, "Wait until", "a date")
    yield main.hours
    if unit and leg.kind != LegKind.STOP:
        usual = "computed" if leg.moves or rule.rolls_dice else "not charged"
        yield form.text(lambda leg: leg.fuel, f"Fuel used, {unit}", usual)
    use = "Earned when the leg ends. Type a minus for money that is spent"
    yield form.text(lambda leg: leg.money, "Money", "such as -1,200", use).blank_at(0)
    if leg.moves and step.index:
        effect = "One burn, one warp roll and one navigation roll for the whole"
        yield form.check(lambda leg: leg.continues, "Carries on from the leg before", effect)
    if (
        leg.allow_anyway
        or (step.blocked and not step.incomplete)
        or row.ended == HaltReason.BLOCKED
    ):
        yield form.check(lambda leg: leg.allow_anyway, "Allow anyway")
    effect = "The players' brief and view are those of the voyage without it, until it is played"
    yield form.check(lambda leg: leg.secret, "Secret", effect)
    yield form.notes(lambda leg: leg.notes, "GM's notes")


def _skill_roll_remarks(row: PlannedLeg, voyage: Voyage) -> Iterator[FormField]:
    for check in CrewRolls(voyage, row.rules, [row.step]).checks(row.step):
        who = check.who.name or "The crew"
        skill = check.working or f"{check.skill} {check.level}"
        yield remark(f"rolls {check.skill}", f"{who} will roll {skill}.")


def _refuelling_fields(
    form: FormBinding[Leg], row: PlannedLeg, currency: str
) -> Iterator[FormField]:
    leg, rules, craft = form.model, row.rules, row.step.craft
    tank = rules.picked(craft, leg.tank)
    has_two = rules.has_two(craft)
    rule = rules.tanks[craft if tank is None else tank]
    if not (rules.counted(craft) or leg.refuels):
        return
    yield form.check(lambda leg: leg.refuel, "Fill up")
    if has_two or leg.tank:
        needs_one_tank = leg.add_fuel and leg.tank  # an amount cannot go into both
        tanks = [(kind, name) for kind, name in TANK_NAMES.items() if kind or not needs_one_tank]
        yield form.choice(lambda leg: leg.tank, "Tank", tanks, edit=with_tank)
    if not leg.refuel and rule.unit:
        add = partial(with_fuel_added, has_two=has_two)
        yield form.text(lambda leg: leg.add_fuel, f"Add, {rule.typed_unit}", edit=add)
    if leg.refuels and rule.unit:
        use = "A gas giant gives jump fuel and hydrogen, for hours instead of money"
        yield form.check(lambda leg: leg.skim, "Skim it from gas or water", use)
    if leg.refuels and rule.unit and not leg.skim:
        price = f"{float(rule.price()):,.0f}"
        use = ""
        if has_two and not leg.tank:
            use = "This is the jump fuel's. The rocket's fuel costs what the catalog says"
        field = form.text(lambda leg: leg.price, f"{currency} a {rule.price_unit}", price, use)
        if rule.spends_delta_v and leg.has_its_places_price:  # a place prices only jump fuel
            field = replace(field, value=None)
        yield field


def _where_fields(form: FormBinding[Leg]) -> Iterator[FormField]:
    leg = form.model
    if leg.kind in (*LAUNCH_OR_LANDING, LegKind.AIR) or leg.world:
        yield from _world_fields(form, lambda leg: leg.world, "World", is_end=False)
    if leg.kind == LegKind.INTERPLANETARY or (leg.kind in SPACE and leg.origin):
        yield from _world_fields(form, lambda leg: leg.origin, "From", is_end=True)
        yield from _world_fields(form, lambda leg: leg.destination, "To", is_end=True)


def _flight_fields(form: FormBinding[Leg], step: Step, all_rules: bool) -> Iterator[FormField]:
    leg, crossing, way = form.model, step.crossing, step.flight.way
    if leg.kind not in SPACE:
        return
    if crossing or leg.way:
        ways = {
            None: "As suits the craft",
            FlightPath.STRAIGHT: "Straight",
            FlightPath.ORBIT: "On an orbit",
        }
        use = "A straight flight ignores the star's pull, so it suits only a fast ship"
        yield form.choice(lambda leg: leg.way, "Flies", ways.items(), use)
    can_cruise = (
        (all_rules or step.pace or crossing) and way != FlightPath.ORBIT and not leg.navigation
    )
    if leg.cruise or can_cruise:
        effect = "Burn, coast and brake at this speed, such as 50 mps"
        usual = "by its pace" if step.pace else "full thrust"
        yield form.text(lambda leg: leg.cruise, "Cruise at", usual, effect)
    if leg.hohmann or (all_rules and leg.origin and leg.destination and not leg.crosses):
        effect = "The slow, thrifty way between two orbits: one burn to leave and one to arrive"
        yield form.check(lambda leg: leg.hohmann, "Hohmann transfer", effect)
    destination = crossing.destination if crossing else leg.destination
    has_air = destination is not None and destination.has_air
    if leg.aerobrake or (way == FlightPath.ORBIT and has_air):
        yield form.check(lambda leg: leg.aerobrake, "Aerobrake", "Arriving then costs nothing")


def _world_fields(
    form: FormBinding[Leg], getter: Callable[[Leg], World | None], label: str, is_end: bool
) -> Iterator[FormField]:
    def chosen(leg: Leg, name: str) -> Leg:
        if name == OWN_WORLD:
            leg = with_value(leg, getter, World())
        else:
            leg = with_value(leg, getter, name or None)
        return between_worlds(leg) if is_end else leg

    world = getter(form.model)
    usual = "Anywhere" if is_end else "As on Earth"
    worlds = [("", usual), *named(TABLES["world"]), (OWN_WORLD, "Another world")]
    name = ""
    if world:
        name = world.preset or OWN_WORLD
    yield choice_field(form.key(getter), label, name, worlds, form.does(chosen))
    if world and not world.preset:
        own = form.within(getter, world)
        yield own.text(lambda world: world.name, "  Its name")
        yield own.text(lambda w: w.escape, "  Escape velocity", tip="0 mps gives a bare orbit")
        if is_end:
            yield own.text(lambda world: world.orbit, "  Orbit radius", "such as 1.5 AU")
        else:
            yield own.text(lambda world: world.gravity, "  Gravity, G")
            yield own.check(lambda world: world.atmosphere, "Very thin or denser atmosphere")
            if not world.atmosphere:
                yield own.check(lambda world: world.trace_air, "Air enough to brake in, as on Mars")


def _navigation_fields(form: FormBinding[Leg], voyage: Voyage) -> Iterator[FormField]:
    navigation = form.model.navigation
    if navigation or form.model.kind in (*SPACE, LegKind.HYPERSPACE):
        edit = form.does(partial(with_navigation, voyage))
        chosen = navigation and type(navigation)
        yield choice_field("navigation", "Navigation", chosen, NAVIGATION_CHOICES, edit)
    if navigation is None:
        return
    navigator = voyage.starting_state.navigator if voyage.starting_state else None
    navigators_keys = set()
    if navigator:
        navigators_keys = {f"{navigation.key}.{skill}" for skill in navigator.given_skills}
    own = form.within(attrgetter(navigation.key), navigation.plotted_by(navigator))
    for field in navigation.fields(own):
        if field.key in navigators_keys:
            why = "This is the skill of the vessel's navigator, typed on the campaign's page"
            field = replace(field, enabled=False, tip=why)
        yield field
