import random

import pytest

from shipyard.campaign.campaign import Vessel
from shipyard.campaign.crew import CrewMember, best_at
from shipyard.campaign.roster import (
    crew_skills,
    open_positions,
    read_skills,
    skills_text,
    with_roster_filled,
)
from shipyard.errors import RefusedError
from shipyard.ships.statistics import evaluate
from shipyard.travel.navigation.crew_skills import SkillAboard
from tests.travel.making import EXAMPLES, example

CREW = [
    CrewMember(name="Ilse", skills={"Navigation": 14, "Merchant": 9}),
    CrewMember(name="Tam", skills={"navigation": 11}),
]


def test_the_best_of_the_named_crew_rolls():
    assert best_at("Navigation", CREW, 12) == SkillAboard(14, "Ilse")
    assert best_at("merchant", CREW, 12) == SkillAboard(9, "Ilse")


def test_a_skill_that_nobody_has_is_rolled_at_the_crews_quality():
    assert best_at("Piloting", CREW, 15) == SkillAboard(15)


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        (None, {}),
        ("Navigation 14, Piloting-13", {"Navigation": 14, "Piloting": 13}),
        ("navigation (hyperspace)-14;MERCHANT: 9.", {"Navigation (Hyperspace)": 14, "Merchant": 9}),
        (
            "Guns/TL10 (Pistol, 9mm)–12,, Fast-Talk 11",
            {"Guns/TL10 (Pistol, 9mm)": 12, "Fast-Talk": 11},
        ),
    ],
)
def test_skills_are_read_as_a_gm_types_them(typed, skills):
    assert dict(read_skills(typed)) == skills
    assert read_skills(skills_text(skills)) == read_skills(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Navigation", "Give 'Navigation' as a skill and its level"),
        ("14", "as a skill and its level"),
        ("Piloting DX+2", "as a skill and its level"),
        ("Piloting/TL10", "as a skill and its level"),
        ("Navigation 14 Piloting 13", "Put a comma"),
        ("Navigation 31", "from 1 to 30"),
        ("Navigation (Space 14", "Close each bracket"),
        ("Navigation 14, navigation 9", "Navigation is there twice"),
        ("a" * 5000, "the limit is 2,000"),
    ],
)
def test_skills_that_cannot_be_read_are_refused_with_the_cause(typed, why):
    with pytest.raises(RefusedError, match=why):
        read_skills(typed)


def test_a_specialty_counts_for_its_skill():
    crew = [
        CrewMember(name="Ilse", skills=read_skills("navigation/TL10 (hyperspace)-14, Pilotage 9"))
    ]
    assert dict(crew_skills(Vessel(name="Marigold", crew=crew, crew_quality=10))) == {
        "Navigation": (14, "Ilse"),
        "Piloting": (10, ""),
        "Driving": (10, ""),
    }


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_roster_is_filled_once_with_someone_for_each_roll(name):
    ship = example(name)
    filled = with_roster_filled(Vessel(name="Marigold"), ship, random.Random(1))
    assert len({member.name for member in filled.crew}) == len(filled.crew)
    assert min(1, evaluate(ship).roster.crew) <= len(filled.crew) <= evaluate(ship).roster.crew
    assert not open_positions(filled, ship)
    for skill in ("Navigation", "Piloting", "Merchant"):
        level, who = best_at(skill, filled.crew, 12)
        assert 12 <= level <= 14 and bool(who) == bool(filled.crew)


def test_filling_a_roster_keeps_those_who_are_on_it():
    own = CrewMember(name="Ilse", role="pilot", player=True, skills={"Piloting": 11})
    filled = with_roster_filled(Vessel(name="M", crew=[own]), example("merchant"), random.Random(1))
    assert filled.crew[0] == own
    assert best_at("Piloting", filled.crew, 12) == SkillAboard(11, "Ilse")
