"""This module has the part of a vessel's form that lists its crew and their skills."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace

from shipyard.campaign import basic_edits
from shipyard.campaign.campaign import Vessel
from shipyard.campaign.crew import CrewMember, best_at
from shipyard.campaign.roster import open_positions, read_skills, skills_text, with_roster_filled
from shipyard.form_fields import FormBinding, FormField, button_field, heading, remark
from shipyard.ships.design import Design
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.crew_skills import TravelSkill
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.navigation.savage_worlds_roll import DICE, Verse

BY_LEG = (None, "As each leg says")
QUALITIES = {10: "Green, skill 10", 12: "Trained, skill 12", 15: "Crack, skill 15"}
ABOUT_QUALITY = "The crew roll this for any skill that nobody named below has"
ABOUT_SKILLS = (
    "GURPS skills and levels, such as Navigation (Hyperspace)-14, Piloting 13. "
    "The best aboard rolls"
)
ABOUT_FILLING = (
    "Name someone for each of the design's chief positions, with skills near the crew's quality"
)


def rolls_text(vessel: Vessel) -> str:
    """Say what a vessel rolls for each skill that Shipyard asks for, and who rolls it."""
    lines = []
    for skill in (*TravelSkill, "Merchant"):
        level, name = best_at(skill, vessel.crew, vessel.crew_quality)
        if name or skill != TravelSkill.DRIVING:
            lines.append(f"{skill} {level}, by {name[:60] or 'one of the crew'}")
    return "\n".join(lines)


class CrewFields:
    """These form fields edit a vessel's crew quality, and the people on its roster."""

    def __init__(
        self,
        form: FormBinding[Vessel],
        rules: set[type[NavigationRule] | None],
        go_to: Callable[[str], None],
    ) -> None:
        self.form = form
        self.vessel = form.model
        self.rules = rules  # of other games, whose navigators have skills of their own
        self.go_to = go_to

    def fields(self, ship: Design | None) -> Iterator[FormField]:
        """Yield the fields, with a button that fills the roster while `ship` has open positions."""
        vessel = self.vessel
        yield heading("Crew")
        qualities = {vessel.crew_quality: f"Skill {vessel.crew_quality}"} | QUALITIES
        yield self.form.choice(
            lambda vessel: vessel.crew_quality, "Quality", sorted(qualities.items()), ABOUT_QUALITY
        )
        yield remark("crew rolls", rolls_text(vessel))
        if ship and open_positions(vessel, ship):
            fill = button_field("fill", "Fill the roster from the design", lambda: self._fill(ship))
            yield replace(fill, tip=ABOUT_FILLING)
        for number, member in enumerate(vessel.crew):
            yield from self._member_fields(number, member)
        yield button_field("enlist", "Add a crew member", self._enlist)

    def _fill(self, ship: Design) -> None:
        self.form.apply(lambda vessel: with_roster_filled(vessel, ship, random.Random()))

    def _enlist(self) -> None:
        def enlisted(vessel: Vessel) -> Vessel:
            return vessel.edit(crew=[*vessel.crew, CrewMember(navigator=not vessel.crew)])

        self.form.apply(enlisted)
        self.go_to(f"crew {len(self.vessel.crew)} name")

    def _member_fields(self, number: int, member: CrewMember) -> Iterator[FormField]:
        def change(change: Callable[[CrewMember], CrewMember]) -> None:
            self.form.apply(lambda vessel: basic_edits.with_crew(vessel, number, change))

        def skilled(member: CrewMember, typed: str | None) -> CrewMember:
            return member.edit(skills=read_skills(typed))

        def dismiss() -> None:
            self.form.apply(lambda v: v.edit(crew=[*v.crew[:number], *v.crew[number + 1 :]]))

        form = FormBinding(member, change, f"crew {number} ")
        yield form.text(lambda member: member.name, "Name")
        yield form.text(lambda member: member.role, "Role", "such as Pilot")
        example = "Navigation 14, Piloting 13"
        skills = form.text(lambda member: member.skills, "Skills", example, ABOUT_SKILLS, skilled)
        yield replace(skills, value=skills_text(member.skills))
        yield form.check(lambda member: member.player, "Player character", "Draws no wage")
        yield from self._navigator_fields(form)
        yield button_field(
            f"dismiss {number}", f"Remove {member.name[:40] or 'this member'}", dismiss
        )

    def _navigator_fields(self, form: FormBinding[CrewMember]) -> Iterator[FormField]:
        member, rules = form.model, self.rules
        use = "Every navigation roll of this vessel then uses these skills"
        if rules & {Astrogation, Verse}:
            yield form.check(lambda member: member.navigator, "Is the navigator", use)
        if member.navigator and Astrogation in rules:
            use = "What the navigator adds to the d20 of an astrogation check"
            yield form.text(
                lambda member: member.bonus, "Astrogation bonus", "as each leg says", use
            )
        if member.navigator and Verse in rules:
            yield form.choice(lambda member: member.skill, "'Verse skill die", [BY_LEG, *DICE])
            yield form.choice(lambda member: member.spirit, "'Verse Spirit die", [BY_LEG, *DICE])
            ranks = [BY_LEG, (True, "A Wild Card"), (False, "An Extra")]
            yield form.choice(lambda member: member.wild_card, "'Verse rank", ranks)
