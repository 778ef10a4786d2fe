"""The card's chances, against counts made here from the rules' own words."""

from fractions import Fraction
from itertools import product

import pytest

from shipyard.dice import RollPurpose
from shipyard.reports.roll_explanations import result_of, stakes_of
from shipyard.travel.play import advanced, attempt
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage import Voyage

JUMP = {"from": "core", "to": "mid_rim", "data": "week", "aid": "navcomputer"}


def wanted(legs, *faces, rule="none"):
    voyage = Voyage.model_validate({"fuel": {"rule": rule}, "leg": legs})
    for face in faces:
        voyage = advanced(voyage, None, face)
    return attempt(PreparedVoyage(voyage, None)).wanted


def jump(bonus):
    return [{"kind": "hyperspace", "astrogation": JUMP | {"bonus": bonus}}]


def trip(**verse):
    return [{"kind": "interplanetary", "distance": "1 AU", "verse": verse}]


def table(roll):
    return [(b.faces, b.result.text, pytest.approx(b.chance)) for b in stakes_of(roll).bands]


def reaches(sides, total):
    """The chance that a die which aces makes this total."""
    if total <= sides:
        return Fraction(min(sides, sides - total + 1), sides)
    return reaches(sides, total - sides) / sides


@pytest.mark.parametrize("bonus", [-30, -3, 0, 5, 30])
@pytest.mark.parametrize("hazard", [1, 6])
def test_an_astrogation_check_needs_the_dc_less_the_bonus(bonus, hazard):
    roll = wanted(jump(bonus), hazard)
    dc = int(roll.name.split()[-1])
    passing = [face for face in range(1, 21) if face + bonus >= dc]
    needs = {0: "Cannot succeed", 20: "Cannot fail"}.get(
        len(passing), f"Needs {dc - bonus} on a d20"
    )
    assert stakes_of(roll).takes == f"{needs} ({5 * len(passing)}%)"


def test_an_overload_makes_the_next_check_the_lower_of_two():
    roll = wanted(jump(-2) * 2, 6, 1, 7, 1)
    passing = [pair for pair in product(range(1, 21), repeat=2) if min(pair) - 2 >= roll.target]
    assert stakes_of(roll).success == pytest.approx(len(passing) / 400)
    assert "on the lower of two d20" in stakes_of(roll).takes


def test_the_hazard_the_mishap_and_the_hours_list_what_each_face_brings():
    dc = wanted(jump(0), 1).target
    assert table(wanted(jump(0))) == [
        ("1–3", f"The DC is {dc}", 0.5),
        ("4–6", f"The DC is {dc + 2}", 0.5),
    ]
    mishaps = table(wanted(jump(-20), 1, 1))
    assert [each[0] for each in mishaps] == ["1–6", "7–10", "11–13", "14–16", "17–18", "19", "20"]
    assert [each[2] for each in mishaps] == [0.3, 0.2, 0.15, 0.15, 0.1, 0.05, 0.05]
    assert "From 3 hours lost to 36 hours lost" in stakes_of(wanted(jump(0), 1, dc - 3)).why
    assert "From 2 hours saved to 24 hours saved" in stakes_of(wanted(jump(30), 1, 20)).why


@pytest.mark.parametrize("sides", [4, 8, 12])
@pytest.mark.parametrize("modifier", [-6, -2, 0, 2, 4])
@pytest.mark.parametrize("wild_card", [True, False])
def test_a_trait_roll_counts_aces_the_wild_die_and_two_ones(sides, modifier, wild_card):
    roll = wanted(trip(skill=f"d{sides}", modifier=modifier, wild_card=wild_card), 5)
    fails = 1 - reaches(sides, 4 - modifier)
    if wild_card:
        fails = max(fails * (1 - reaches(6, 4 - modifier)), Fraction(1, 6 * sides))
    assert stakes_of(roll).success == pytest.approx(float(1 - fails))
    assert sum(band.chance for band in stakes_of(roll).bands) == pytest.approx(1)


def test_each_roll_of_a_verse_trip_says_what_it_takes():
    legs = trip(skill="d8", spirit="d10")
    assert "From 4% shorter to 5% longer" in stakes_of(wanted(legs)).why
    assert stakes_of(wanted(legs, 5)).takes == "Needs 4 on either die (81.2%)"
    assert stakes_of(wanted(legs, 5, 2)).takes == "Needs 4 on a d6 (50%)"
    assert stakes_of(wanted(legs, 5, 7)).takes == "Cannot fail (100%)"
    assert result_of(wanted(legs, 5, 1), 1).text == "Critical failure"
    assert result_of(wanted(legs, 5, 1), 13).text == "2 raises: 20% shorter"
    cards = [(faces, share) for faces, _, share in table(wanted(legs, 5, 1, 1))]
    counts = {"2": 4, "3–10": 32, "Jack–King": 12, "Ace": 4, "Joker": 2}
    assert cards == [(faces, count / 54) for faces, count in counts.items()]
    spirit = stakes_of(wanted(legs, 5, 1, 1, 14))  # an Ace puts it at −2
    assert spirit.success == pytest.approx(1 - 5 / 10 * 5 / 6)


def test_the_usage_die_holds_above_its_count():
    legs = [
        {"kind": "interplanetary", "distance": "2 AU"},
        {"kind": "combat", "rounds": 3},
        {"kind": "hyperspace"},
    ]
    assert stakes_of(wanted(legs, rule="usage_die")).takes == "Needs 2 on a d12 (91.7%)"
    assert table(wanted(legs, 1, rule="usage_die")) == [
        ("1–2", "The fuel drops to d8", 0.2),
        ("3–10", "The fuel holds at d10", 0.8),
    ]
    warp = wanted(legs, 12, 12, None, rule="usage_die")  # 2 units, 2 for the fight, 3 for the warp
    assert stakes_of(warp).takes == "Needs 8 on a d12 (41.7%)"
    far = [{"kind": "interplanetary", "distance": "20 AU"}]
    assert table(wanted(far, 1, 1, 1, 1, rule="usage_die")) == [("1–4", "The fuel runs out", 1)]


def test_the_weather_has_the_gms_chances():
    roll = wanted([{"kind": "air", "distance": "9 km", "weather": "calm 3, storm 1"}])
    assert roll.purpose == RollPurpose.WEATHER
    assert table(roll) == [("", "Calm", 0.75), ("", "Storm", 0.25)]
