import random
from fractions import Fraction

import icepool

from shipyard.dice import Roll, Roller, Then, exact_outcomes, six_sided

D6 = six_sided(1)


def margin():
    """A 3d roll, less a d6 that is rolled after it."""

    def opposed(total):
        return Roll("Second", D6, lambda face: total - face)

    return Then(Roll("First", six_sided(3), lambda total: total), opposed)


def test_play_stops_at_the_first_roll_with_no_face_and_can_go_on_from_there():
    wanted = Roller().play(margin())
    assert (wanted.name, wanted.die.name) == ("First", "3d")
    assert Roller([11]).play(margin()).name == "Second"
    assert Roller([11, 4]).play(wanted) == Roller([11, 4]).play(margin()) == 7


def test_chance_answers_after_the_typed_faces_one_die_at_a_time():
    twin = random.Random(5)
    roller = Roller([11], random.Random(5))
    assert roller.play(margin()) == 11 - twin.randint(1, 6)
    assert [roll.name for roll, _ in roller.rolled] == ["First", "Second"]
    twin = random.Random(5)
    assert six_sided(3).roll(random.Random(5)) == sum(twin.randint(1, 6) for _ in range(3))


def test_a_face_that_the_die_lacks_is_asked_for_again():
    assert Roller([11, 7]).play(margin()).name == "Second"


def test_exact_outcomes_agree_with_icepool():
    reference = 3 @ icepool.d6 - icepool.d6
    for least in (-3, 7, 17):
        found = sum(odds for result, odds in exact_outcomes(margin()) if result >= least)
        assert found == reference.probability(">=", least)
    assert six_sided(100).exact_odds[600] == Fraction(1, 6**100)
