from shipyard.campaign.crew import CrewMember, SkillAboard, best_at

CREW = [
    CrewMember(name="Ilse", skills={"Navigation": 14, "Merchant": 9}),
    CrewMember(name="Tam", skills={"navigation": 11}),
]


def test_the_best_of_the_named_crew_rolls():
    assert best_at("Navigation", CREW, 12) == SkillAboard(14, "Ilse")
    assert best_at("merchant", CREW, 12) == SkillAboard(9, "Ilse")


def test_a_skill_that_nobody_has_is_rolled_at_the_crews_quality():
    assert best_at("Piloting", CREW, 15) == SkillAboard(15)
