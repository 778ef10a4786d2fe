"""This module has the form for a voyage's overall options, such as its name, rules and pace."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from operator import attrgetter

from shipyard.base_model import words
from shipyard.form_fields import (
    Choice,
    FormBinding,
    FormField,
    check_field,
    choice_field,
    heading,
    named,
    remark,
)
from shipyard.gui.legs.base_voyage_form import NAVIGATION_CHOICES, RuleForm
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.legs.pace_comparison import ABOUT_PACE, PacePrices
from shipyard.nested_field_access import with_value
from shipyard.ships.design import TravelFigures
from shipyard.stored_document import FileType, Link
from shipyard.travel.craft import FigureFields
from shipyard.travel.crew_rolls import who_rolls
from shipyard.travel.enums import SURFACE, Pace
from shipyard.travel.fuel.registry import FUEL_RULES
from shipyard.travel.fuel.starflight_rule import Starflight
from shipyard.travel.game_presets import GAMES, Game, game_of, under_game
from shipyard.travel.leg_edits import with_navigation_rule
from shipyard.travel.navigation.crew_skills import TravelSkill
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.navigation.skill_roll import SkillCheck
from shipyard.travel.plan import Plan
from shipyard.travel.rule_tables import DIFFICULTIES, ROUGHNESSES
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_wide_settings import Conventions
from shipyard.units import legs_named

Speeds = Callable[[Conventions], Sequence[Fraction]]
ABOUT_SKILL_ROLLS = (
    "A jump takes a Navigation roll, and hard terrain or weather takes Piloting or Driving. "
    "The penalties and the results are Shipyard's own"
)


class VoyagePanel(RuleForm):
    """This form edits the options for a whole voyage, such as its name, date and travel rules.

    It also sets how a rocket trades time against fuel, and the conventions that Shipyard adds to
    the published rules.
    """

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor)
        self.paces = PacePrices(self, self.outdated)

    def _change(self, change: Callable[[Voyage], Voyage]) -> None:
        self.editor.apply(change(self.editor.voyage), "Edit the voyage")

    def _play(self, game: Game) -> None:
        editor = self.editor
        editor.apply(under_game(editor.voyage, game, editor.ship), "Change the game")
        editor.session.preferences.keep_game(game)
        if game.navigation is Verse:
            self.form.go_to("fuel.top_speed")

    def fields(self) -> Iterator[FormField]:
        form = FormBinding(self.editor.voyage, self._change)
        plan = self.editor.plan
        yield form.text(lambda voyage: voyage.name, "Name", tip="Clear it to name it from its ends")
        if not form.model.starting_state:
            yield form.text(lambda voyage: voyage.date, "Sets out on", "no date")
        if not form.model.waypoint and (maps := self._maps()):
            use = "Its route can then be clicked out on that map"
            yield form.choice(lambda voyage: voyage.map, "Map", maps, use)
        yield from self._game_fields(form)
        yield from self._skill_fields(form)
        if form.model.pace or any(row.step.pace for row in plan.rows if not row.played):
            paces = [(None, "To suit each leg"), *named(Pace)]
            yield form.choice(lambda voyage: voyage.pace, "Pace", paces, ABOUT_PACE)
            yield self.paces.field(plan, None)
        yield form.notes(lambda voyage: voyage.notes, "GM's notes")
        used = set(map(type, plan.rules))
        era = form.within(lambda voyage: voyage.era, form.model.era)
        for rule in FUEL_RULES.values():
            if self.shows_all or rule in used:
                yield from rule.era_fields(era)
        yield heading("Shipyard's conventions")
        yield from self._convention_fields(
            form.within(lambda v: v.conventions, form.model.conventions)
        )
        yield self.other_rules.field()

    def _maps(self) -> list[Choice[Link]]:
        """Return the maps that the voyage may use: its campaign's, and those that are open."""
        session, place = self.editor.session, self.editor.in_campaign
        gathered = session.workspace.gathered_by(place.campaign) if place else []
        maps = [each for each in gathered if each.kind == FileType.MAP]
        maps += session.document_focus.recent(FileType.MAP)
        if self.editor.voyage.map.file or not maps:
            return []
        return [(Link(FileType.MAP), "No map"), *dict.fromkeys((m.link, m.title) for m in maps)]

    def _game_fields(self, form: FormBinding[Voyage]) -> Iterator[FormField]:
        voyage = form.model
        game = game_of(form.model)
        games = [(each, each.short_title or each.title) for each in dict.fromkeys([*GAMES, game])]
        yield self.unless_paid_for(choice_field("game", "Game", game, games, self._play))
        if self.shows_all or game not in GAMES:
            use = "It times every leg that has not been played"
            yield form.choice(
                lambda v: v.navigation, "Navigation", NAVIGATION_CHOICES, use, with_navigation_rule
            )
        yield remark("about", voyage.navigation.about if voyage.navigation else game.about)
        if voyage.navigation is Verse:
            ship = form.within(lambda v: v.fuel, voyage.fuel).as_a(TravelFigures)
            yield FigureFields(ship, self.editor.plan.rules[0].craft).top_speed
        for rule in voyage.navigation_rules:
            ahead = list(enumerate(voyage.leg, 1))[voyage.played :]
            own = [number for number, leg in ahead if isinstance(leg.navigation, rule)]
            if own and rule is not voyage.navigation:
                yield remark(
                    f"timed by {rule.key}", f"The rule for {legs_named(own)} is {rule.title}."
                )

    def _skill_fields(self, form: FormBinding[Voyage]) -> Iterator[FormField]:
        voyage = form.model
        if not (self.shows_all or voyage.skill_rolls or game_of(voyage).has_skill_rolls):
            return

        def switch(is_on: bool) -> None:
            form.apply(lambda voyage: voyage.edit(skill_rolls=is_on))

        is_on = bool(voyage.skill_rolls)
        yield check_field("skill_rolls", "GURPS skill rolls", is_on, switch, ABOUT_SKILL_ROLLS)
        if not is_on:
            return
        skills = list(TravelSkill)
        if not (self.shows_all or any(row.step.is_driven for row in self.editor.plan.rows)):
            skills.remove(TravelSkill.DRIVING)
        if voyage.starting_state:
            rolled = (SkillCheck(skill, who_rolls(voyage, skill)).title for skill in skills)
            yield remark("crew", f"{'. '.join(rolled)}. The roster is on the Vessel tab.")
            return
        typed = form.within(lambda voyage: voyage.skills, voyage.skills)
        use = "The crew's skill level, to roll on 3d"
        for skill in skills:
            yield typed.text(attrgetter(skill.lower()), skill, tip=use)

    def _convention_fields(self, form: FormBinding[Conventions]) -> Iterator[FormField]:
        plan = self.editor.plan
        has_starflight = self.shows_all or Starflight in map(type, plan.rules)
        units = {leg.distance.unit for leg in plan.voyage.leg if leg.distance}
        if has_starflight or "lanes" in units:
            use = "A lane is Starflight's unit of distance within a star system"
            yield form.text(lambda c: c.lane_au, "AU in a lane", tip=use)
        if has_starflight or "coordinates" in units:
            use = "A coordinate is Starflight's unit of distance between the stars"
            yield form.text(lambda c: c.coordinate_parsecs, "Parsecs in a coordinate", tip=use)
        for navigation in self.navigation_rules:
            yield from navigation.convention_fields(form)
        if self.shows_all or any(leg.skim for leg in plan.voyage.leg):
            yield form.text(lambda c: c.skim_hours, "Hours to skim")
        yield from _slow_going_fields(form, plan, self.shows_all)


def _slow_going_fields(
    form: FormBinding[Conventions], plan: Plan, all_rules: bool
) -> Iterator[FormField]:
    use = "Hard terrain and bad weather slow a craft on a surface, and cost a rocket delta-V"
    yield form.check(lambda c: c.slow_going, "Slow going", use)
    if form.model.slow_going and (all_rules or any(r.spends_delta_v for r in plan.rules.tanks)):
        use = "What each step of terrain above a leg's usual, or of weather, adds to its delta-V"
        yield form.text(lambda c: c.rough_percent, "Delta-V a step, %", tip=use)
    if form.model.slow_going and (all_rules or any(leg.kind in SURFACE for leg in plan.voyage.leg)):
        yield heading("Share of the speed, by terrain")
        yield from _speed_fields(form, lambda c: c.terrain_speeds, DIFFICULTIES)
        yield heading("Share of the speed, by weather")
        yield from _speed_fields(form, lambda c: c.weather_speeds, ROUGHNESSES)


def _speed_fields(
    form: FormBinding[Conventions], speeds: Speeds, scale: Sequence[str]
) -> Iterator[FormField]:
    for index, going in enumerate(scale):
        yield _speed_field(form, speeds, index, words(going))


def _speed_field(
    form: FormBinding[Conventions], speeds: Speeds, index: int, label: str
) -> FormField:
    def share(conventions: Conventions) -> Fraction:
        return speeds(conventions)[index]

    def with_share(conventions: Conventions, text: str | None) -> Conventions:
        return with_value(conventions, share, text or share(Conventions()))

    use = "This share is Shipyard's convention. At 1 a craft keeps its whole speed"
    return form.text(share, label, tip=use, edit=with_share)
