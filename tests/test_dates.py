import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard.base_model import REFUSALS
from shipyard.dates import Calendar, Date


@pytest.mark.parametrize(
    "typed",
    [
        datetime.date(2187, 3, 4),
        "2187-03-04",
        "2187/3/4",
        "4 March 2187",
        "4th mar. 2187",
        "March 4, 2187",
        " 04-MAR-2187 ",
    ],
)
def test_a_gregorian_date_is_read_as_people_write_it(typed):
    assert Date.read(typed).iso == "2187-03-04"


@pytest.mark.parametrize(
    ("typed", "later", "text"),
    [
        ("001-1105", 0, "001-1105"),
        ("365-1105", 24, "001-1106"),
        ("Day 1,200", 47.9, "day 1,201"),
        (0, 0.1 * 7200, "day 30"),
        ("2100-02-28", 24, "1 Mar 2100"),
        ("40000-02-28", 24, "29 Feb 40000"),
    ],
)
def test_each_calendar_counts_on(typed, later, text):
    assert Date.read(typed).plus(later).text == text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2187", "the day or the month first"),
        ("2187-02-30", "no day 30 in month 2"),
        ("366-1105", "001 to 365"),
        ("2187-03-04 25:00", "no time 25:00"),
        ("soon", "is not a date"),
        (True, "is not a date"),
    ],
)
def test_a_date_that_cannot_be_read_says_why(typed, cause):
    with pytest.raises(REFUSALS, match=cause):
        Date.read(typed)


@given(st.dates(), st.integers(0, 3000))
def test_gregorian_days_are_those_of_the_standard_library(date, days):
    date = min(date, datetime.date(9990, 1, 1))
    assert Date.read(date).plus(days * 24 + 5).iso == str(date + datetime.timedelta(days))


@given(st.sampled_from(Calendar), st.floats(24, 3e8))
def test_a_date_reads_back_from_a_field_and_from_a_file(calendar, hours):
    date = Date(calendar, hours).to_the_minute
    assert Date.read(str(date)) == Date.read(date.stored) == date
    assert 0 <= date.hours - hours + 1e-5 <= 1 / 60 + 1e-5


@pytest.mark.parametrize(
    ("today", "typed", "meant"),
    [
        ("2187-03-04", "24 Mar", "24 Mar 2187"),
        ("2187-12-20", "January 5th", "5 Jan 2188"),
        ("2187-01-03", "28 dec", "28 Dec 2186"),
        ("2187-12-20", "29 Feb", "29 Feb 2188"),
        ("2187-03-04", "1 May 2200", "1 May 2200"),
        ("360-1105", "5", "005-1106"),
        ("day 40", "12", "day 12"),
    ],
)
def test_a_date_with_no_year_is_the_nearest_such_day(today, typed, meant):
    assert Date.read(today).near(typed).text == meant
