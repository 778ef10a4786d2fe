"""This module has the part of a vessel's form that lists its crew and their skills."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from textwrap import shorten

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

NavigationRules = set[type[NavigationRule] | None]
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


def _summary(member: CrewMember) -> str:
    """Return a person's name, role and skills, cut to what a button in the side panel can show."""
    who = ", ".join(filter(None, [member.name or "No name", member.role]))
    if member.player:
        who += " (PC)"
    return shorten(": ".join(filter(None, [who, skills_text(member.skills)])), 56, placeholder="…")


class CrewFields:
    """These form fields edit a vessel's crew quality, and the people on its roster.

    One person is open for editing, and each of the others is a line that opens them.
    """

    def __init__(self, refresh: Callable[[], None], go_to: Callable[[str], None]) -> None:
        self.refresh = refresh
        self.go_to = go_to
        self.opened = 0

    def fields(
        self, form: FormBinding[Vessel], ship: Design | None, rules: NavigationRules
    ) -> Iterator[FormField]:
        """Yield the fields. `rules` are those of other games, whose navigators have own skills."""
        vessel = form.model

        def fill() -> None:
            assert ship
            form.apply(lambda vessel: with_roster_filled(vessel, ship, random.Random()))

        def enlist() -> None:
            member = CrewMember(navigator=not vessel.crew)
            form.apply(lambda vessel: vessel.edit(crew=[*vessel.crew, member]))
            self._open(len(vessel.crew))

        yield heading("Crew")
        qualities = {vessel.crew_quality: f"Skill {vessel.crew_quality}"} | QUALITIES
        yield form.choice(
            lambda vessel: vessel.crew_quality, "Quality", sorted(qualities.items()), ABOUT_QUALITY
        )
        yield remark("crew rolls", rolls_text(vessel))
        if ship and open_positions(vessel, ship):
            button = button_field("fill", "Fill the roster from the design", fill)
            yield replace(button, tip=ABOUT_FILLING)
        yield button_field("enlist", "Add a crew member", enlist)
        if vessel.crew:
            yield heading("Roster")
        for number, member in enumerate(vessel.crew):
            if number == min(self.opened, len(vessel.crew) - 1):
                yield from self._member_fields(form, number, rules)
                if number + 1 < len(vessel.crew):  # it also keeps the next line clear of Remove
                    yield remark("others aboard", "Press a name to edit that person.")
            else:
                line = button_field(f"crew {number}", _summary(member), partial(self._open, number))
                yield replace(line, tip=skills_text(member.skills))

    def _open(self, number: int) -> None:
        self.opened = number
        self.refresh()
        self.go_to(f"crew {number} name")

    def _member_fields(
        self, aboard: FormBinding[Vessel], number: int, rules: NavigationRules
    ) -> Iterator[FormField]:
        def change(change: Callable[[CrewMember], CrewMember]) -> None:
            aboard.apply(lambda vessel: basic_edits.with_crew(vessel, number, change))

        def skilled(member: CrewMember, typed: str | None) -> CrewMember:
            return member.edit(skills=read_skills(typed))

        def dismiss() -> None:
            aboard.apply(lambda v: v.edit(crew=[*v.crew[:number], *v.crew[number + 1 :]]))

        member = aboard.model.crew[number]
        form = FormBinding(member, change, f"crew {number} ")
        yield form.text(lambda member: member.name, "Name")
        yield form.text(lambda member: member.role, "Role", "such as Pilot")
        example = "such as Navigation 14, Piloting 13"
        skills = form.text(lambda member: member.skills, "Skills", example, ABOUT_SKILLS, skilled)
        yield replace(skills, value=skills_text(member.skills))
        yield form.check(lambda member: member.player, "Player character", "Draws no wage")
        yield from self._navigator_fields(form, rules)
        yield button_field(
            f"dismiss {number}", f"Remove {member.name[:40] or 'this member'}", dismiss
        )

    def _navigator_fields(
        self, form: FormBinding[CrewMember], rules: NavigationRules
    ) -> Iterator[FormField]:
        member = form.model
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
