"""A table reads the same however a GM has it, or is refused with its line and cause."""

from fractions import Fraction

import pytest

from shipyard.encounters.typed_tables import MOST_LINES, typed_table
from shipyard.errors import RefusedError


def chances(text):
    results = typed_table(text).results
    total = sum(each.weight for each in results)
    return {each.seen: each.weight / total for each in results}


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Pirates\n4-5 Patrol\n6 Old wreck",
        "\ufeffSpace encounters (d6)\r\n\r\n1–3 Pirates\r\n4—5 Patrol\r\n6 Old wreck\r\n\r\n",
        "The Shoals\n==========\nRoll\tResult\n1 - 3\tPirates\n4 to 5\tPatrol\n6\tOld wreck",
        "# Shoals\n| 1d6 | Result |\n|---|---|\n| 1-3 | Pirates |\n| 4-5 | Patrol |\n|6|Old wreck|",
        "1\u20113. Pirates\n4,5: Patrol\n6) Old\u00a0wreck",
        "1..3 - Pirates\n(4-5) Patrol\n6+ Old\n   wreck",
        "3 or less Pirates\n4−5 Patrol\n6 Old wreck".replace("3 or", "d6\n3 or"),
        'Roll;Result\n"1-3";"Pirates"\n"4-5";"Patrol"\n"6";"Old wreck"\n;',
        "1-3,Pirates,\n4-5,Patrol,\n6,Old wreck,",
        "Result,Roll\nPirates,1-3\nPatrol,4-5\nOld wreck,6",
        "Pirates\t3\nPatrol\t2\nOld wreck\t1",
        "6 Old wreck\n4-5 Patrol\n1-3 Pirates",
        "3 Pirates\n2 Patrol\n1 Old wreck",
        "Weight\tResult\n1 Old wreck\n2 Patrol\n3 Pirates",
        "3x Pirates\n2× Patrol\nOld wreck",
        "Shoals\n- Pirates x3\n- Patrol (2)\n- Old wreck x1",
        "• 30% Pirates\n• 20% Patrol\n• 10% Old wreck",
        "1.5x Pirates\n1x Patrol\n0.5x Old wreck",
    ],
)
def test_the_ways_of_writing_one_table_agree(text):
    assert chances(text) == {
        "Pirates": Fraction(1, 2),
        "Patrol": Fraction(1, 3),
        "Old wreck": Fraction(1, 6),
    }


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("2-6 Rocks\n7-12 Ice", Fraction(15, 36)),
        ("Roll 3d\n3-4 Rocks\n5-18 Ice", Fraction(4, 216)),
        ("11-16 Rocks\n21-66 Ice", Fraction(1, 6)),
        ("01-15 Rocks\n16-00 Ice", Fraction(15, 100)),
        ("1. Rocks\n2. 2d6 rats\n3. Ice", Fraction(1, 3)),
        ("Shoals:\nRocks\nIce", Fraction(1, 2)),
        ("Shoals\n\nRocks\nIce", Fraction(1, 2)),
        ("Rocks\n\nIce\n\nDust", Fraction(1, 3)),
        ("Rocks\n3 ships in a line\nIce\nDust", Fraction(1, 4)),
    ],
)
def test_the_dice_are_those_that_the_table_means(text, first):
    assert chances(text)["Rocks"] == first


def test_a_line_has_its_truth_its_ship_and_its_effects():
    text = "Shoals (d2)\n1 A trader | really pirates [hunt] [2 days] [fuel –10%] [-$1,500]\n2 None"
    title, (result, quiet), _ = typed_table(text)
    assert (title, result.seen, result.truth) == ("Shoals (d2)", "A trader", "really pirates")
    assert (result.ship, result.purpose, quiet.nothing) == ("pirate", "hunt", True)
    assert (result.effect.hours, result.effect.fuel, result.effect.money) == (48, -10, -1500)
    (result,) = typed_table("Pirate radio [no ship] [Heavy rain] [damage 5%]").results
    assert (result.ship, result.effect.weather, result.effect.damage) == (None, "heavy_rain", 5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Title\n1-3 A\n3-6 B", "line 3: a roll of 3 is already on line 2"),
        ("1-2 A\n\n4-6 B", "line 3: no line has a roll of 3 on d6"),
        ("d8\n1-6 A", "line 2: no line has a roll of 7 on d8"),
        ("d6\n1-7 A", "line 2: d6 cannot roll 7"),
        ("1 A\n2 B\n2 C\n4 D\n5 E", "line 3: a roll of 2 is already on line 2"),
        ("1 A\n2 B\n5 C", "line 3: no line has a roll of 3"),
        ("3-1 A", "line 1: 3-1 runs backwards"),
        ("1-3 A\nB\n4-6 C", "line 2: it has no roll"),
        ("1-3 A\n4-6", "line 2: it says nothing"),
        ("3-Jan\tA\n6-Apr\tB", "line 1: a spreadsheet has made a date"),
        ("A\nB [p. 12]", r"line 2: \[p. 12\] is no ship or effect"),
        ("A [damage 150%]", "line 1: damage: .*100"),
        ("1-6 Nothing", "line 1: nothing can ever happen"),
        ("1-99999 A", "line 1: 99999 is too high"),
        ("9d100\n9 A", "line 1: 9d100 is no roll"),
        (" \n", "empty"),
        ("A\n" * (MOST_LINES + 1), "the limit is 2,000 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_table_that_cannot_be_used_is_refused(text, said):
    with pytest.raises(RefusedError, match=said):
        typed_table(text)
