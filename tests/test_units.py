from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard.base_model import REFUSALS
from shipyard.units import (
    Distance,
    Speed,
    chance,
    dollars,
    duration,
    exact,
    money,
    number,
    plain,
    typed,
)


@pytest.mark.parametrize(
    "spelling", [1200, 1200.0, "1,200", "1 200", "1\xa0200", "1'200", "+1200", "1.2e3", "1.200,0"]
)
def test_number_spellings(spelling):
    assert exact(spelling) == 1200


def test_decimals_are_exact():
    assert [exact(x) for x in (2.88, "2,88", "72/25", "2.88%")] == [Fraction("2.88")] * 4
    assert exact("0,125") == Fraction(1, 8)


@pytest.mark.parametrize("value", ["", "1 1/2", "1/0", "1,2,3", True, float("nan"), "1e99", [1]])
def test_what_is_no_number(value):
    with pytest.raises(REFUSALS, match="number"):
        exact(value)


@given(st.fractions(0, 10**9, max_denominator=10**6))
def test_a_number_survives_a_file_and_a_field(value):
    assert exact(plain(value)) == exact(typed(value)) == value


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "$0"),
        (2078, "$2,078"),
        (5000, "$5,000"),
        (230_470, "$230,470"),
        (743_000, "$743K"),
        (999_999.6, "$1M"),
        (2_381_750_000, "$2.3818B"),
        (999_999_999, "$1B"),
    ],
)
def test_money(value, text):
    assert money(value) == text
    assert money(dollars(text)) == text


@pytest.mark.parametrize("text", ["1200km", "1,200 km", "1 200 Kilometers", " 1200  KM "])
def test_distance_spellings(text):
    assert str(Distance.read(text)) == "1,200 km"


@pytest.mark.parametrize(
    ("text", "message"),
    [(300, "needs a number and a unit"), ("3 ells", "unknown"), ("-1 km", "neg")],
)
def test_bad_distances(text, message):
    with pytest.raises(REFUSALS, match=message):
        Distance.read(text)


def test_wording():
    assert Speed.read("1.609344 km/s").mps == 1
    assert [number(x) for x in (Fraction(1, 3), 0.00003, 1234.5)] == [
        "0.3333",
        "0.00003",
        "1,234.5",
    ]
    assert [duration(h) for h in (148, 10 / 3, 23.999, None)] == [
        "6 d 4 h",
        "3 h 20 min",
        "1 d",
        "—",
    ]
    assert [chance(p) for p in (0, 1e-6, 0.9999, 1)] == ["0%", "under 0.1%", "over 99.9%", "100%"]


@pytest.mark.parametrize(
    ("typed", "km"),
    [("100 m", "0.1"), ("250 metres", "0.25"), ("1,760 yards", "1.609344"), ("5280ft", "1.609344")],
)
def test_short_distances(typed, km):
    assert Distance.read(typed).km == Fraction(km)


@pytest.mark.parametrize(
    ("spelling", "amount"),
    [
        *(("Cr25.000", 25_000), ("25.000", 25_000), ("25,000 cr.", 25_000), ("₹25 000", 25_000)),
        *(("MCr5", 5_000_000), ("5 MCr", 5_000_000), ("MCr1.250", 1_250_000), ("kCr2,5", 2500)),
        *(("$1.250M", 1_250_000), ("$2.50", 2.5), ("0.125", 0.125)),
    ],
)
def test_money_is_read_as_its_users_write_it(spelling, amount):
    assert dollars(spelling) == amount
