"""This module reads and writes dates in a campaign's calendar.

How a date is written says which calendar it is in.
"""

import datetime
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from pydantic_core import CoreSchema, core_schema

from shipyard.base_model import REFUSALS
from shipyard.errors import RefusedError

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
CYCLE_YEARS, CYCLE_DAYS = 400, 146_097  # after which the Gregorian calendar repeats
TRAVELLER_YEAR = 365
SLACK = 1e-6  # hours, so that a sum of floats which should end at midnight does
EXAMPLES = "write one as 2187-03-04, 4 March 2187, 001-1105 or day 12"

_TIME = re.compile(r"(.*?)[\s,t]+(\d{1,2}):(\d\d)(?::\d\d)?")
_YEAR_FIRST = re.compile(r"(\d{3,6})[-/.](\d{1,2})[-/.](\d{1,2})")
_YEAR_LAST = re.compile(r"\d{1,2}[-/.]\d{1,2}[-/.]\d+")
_DAY, _MONTH, _YEAR = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,})", r"(\d{1,6})"
_IN_WORDS = [
    re.compile(r"[\s,.-]+".join(parts)) for parts in ((_DAY, _MONTH, _YEAR), (_MONTH, _DAY, _YEAR))
]
_NO_YEAR = re.compile(
    r"\d{1,2}(st|nd|rd|th)?[\s.-]+[a-z]{3,}|[a-z]{3,}[\s.-]+\d{1,2}(st|nd|rd|th)?"
)
_TRAVELLER = re.compile(r"(\d{1,3})\s?[-/]\s?(\d{1,6})")
_COUNT = re.compile(r"(?:day\s*)?(\d{1,9})")


class Calendar(StrEnum):
    """A calendar is a way to write dates: Gregorian, Traveller's day and year, or a day count."""

    GREGORIAN = auto()
    TRAVELLER = auto()
    DAYS = auto()


def _gregorian_day(year: int, month: int, day: int) -> int:
    cycles, year_in_cycle = divmod(year - 1, CYCLE_YEARS)
    try:
        return cycles * CYCLE_DAYS + datetime.date(year_in_cycle + 1, month, day).toordinal()
    except ValueError:
        raise RefusedError(f"there is no day {day} in month {month} of {year}") from None


def _day_in(text: str) -> tuple[Calendar, int]:
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, found.groups())
        return Calendar.GREGORIAN, _gregorian_day(year, month, day)
    if _YEAR_LAST.fullmatch(text):
        raise RefusedError(f"'{text}' could have the day or the month first; {EXAMPLES}")
    for found in filter(None, (pattern.fullmatch(text) for pattern in _IN_WORDS)):
        for month, name in enumerate(MONTHS, 1):
            if name.lower().startswith(found["month"]):
                return Calendar.GREGORIAN, _gregorian_day(int(found[3]), month, int(found["day"]))
    if found := _TRAVELLER.fullmatch(text):
        day, year = map(int, found.groups())
        if not 1 <= day <= TRAVELLER_YEAR:
            raise RefusedError(
                f"a Traveller year has days 001 to {TRAVELLER_YEAR}, and no {day:03}"
            )
        return Calendar.TRAVELLER, year * TRAVELLER_YEAR + day - 1
    if found := _COUNT.fullmatch(text.replace(",", "")):
        return Calendar.DAYS, int(found[1])
    raise RefusedError(f"'{text[:60]}' is not a date; {EXAMPLES}")


def whole_minutes(hours: float) -> int:
    """Convert hours to whole minutes, rounding up.

    Dates are rounded in the same way when saved, so that none falls before an event that it
    follows.
    """
    return math.ceil((hours - SLACK) * 60)


@dataclass(frozen=True)
class Date:
    """A date is a moment in one calendar: a day, with a time of day where that matters."""

    calendar: Calendar
    hours: float  # since the calendar's first midnight

    @classmethod
    def read(cls, value: object) -> Self:
        if isinstance(value, cls):
            return value
        text = " ".join(str(value)[:100].casefold().replace("–", "-").split())
        hour = minute = 0
        if timed := _TIME.fullmatch(text):
            text, hour, minute = timed[1], int(timed[2]), int(timed[3])
        if hour > 23 or minute > 59:
            raise RefusedError(f"there is no time {hour}:{minute:02} in a day")
        calendar, day = _day_in(text)
        return cls(calendar, ((day * 24 + hour) * 60 + minute) / 60)

    def near(self, typed: str) -> Self:
        """Read a typed date. If its year is left out, take the year that is nearest this date."""
        text = " ".join(typed[:100].casefold().split())
        if self.calendar == Calendar.GREGORIAN and _NO_YEAR.fullmatch(text) and "day" not in text:
            year, _, _ = self._year_month_day()
            joint = " "
        elif self.calendar == Calendar.TRAVELLER and re.fullmatch(r"\d{1,3}", text):
            year = self.day // TRAVELLER_YEAR
            joint = "-"
        else:
            return self.read(typed)
        dates = []
        for each in (year + 1, year, year - 1):
            with suppress(*REFUSALS):  # not every year has 29 February
                dates.append(self.read(f"{text}{joint}{each}"))
        if not dates:
            return self.read(f"{text}{joint}{year}")
        return min(dates, key=lambda date: abs(date.since(self)))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(cls.read)

    def plus(self, hours: float) -> Self:
        return type(self)(self.calendar, self.hours + hours)

    def since(self, earlier: "Date") -> float:
        """Return the hours that have passed between an earlier date and this date."""
        return self.hours - earlier.hours

    @property
    def to_the_minute(self) -> Self:
        return type(self)(self.calendar, whole_minutes(self.hours) / 60)

    @property
    def day(self) -> int:
        return math.floor((self.hours + SLACK) / 24)

    @property
    def midnight(self) -> Self:
        """This is the date at which the same day began."""
        return type(self)(self.calendar, self.day * 24)

    def _year_month_day(self) -> tuple[int, int, int]:
        cycles, rest = divmod(self.day - 1, CYCLE_DAYS)
        date = datetime.date.fromordinal(rest + 1)
        return date.year + cycles * CYCLE_YEARS, date.month, date.day

    @property
    def iso(self) -> str | None:
        """This is the date as ISO text, such as '2187-03-04', or None if it is not Gregorian."""
        if self.calendar != Calendar.GREGORIAN:
            return None
        year, month, day = self._year_month_day()
        return f"{year:04}-{month:02}-{day:02}"

    @property
    def text(self) -> str:
        """This is the date as its calendar writes it, such as '4 Mar 2187', without the time."""
        if self.calendar == Calendar.GREGORIAN:
            year, month, day = self._year_month_day()
            return f"{day} {MONTHS[month - 1][:3]} {year}"
        if self.calendar == Calendar.TRAVELLER:
            year, day = divmod(self.day, TRAVELLER_YEAR)
            return f"{day + 1:03}-{year}"
        return f"day {self.day:,}"

    @property
    def short(self) -> str:
        """This is the date as short text, which leaves out the year if the date is Gregorian."""
        if self.calendar == Calendar.GREGORIAN:
            return self.text.rpartition(" ")[0]
        return self.text

    @property
    def time(self) -> str:
        """This is the time of day as text, such as '14:05', or "" at midnight."""
        minutes = max(0, math.floor((self.hours + SLACK - self.day * 24) * 60))
        if not minutes:
            return ""
        return f"{minutes // 60:02}:{minutes % 60:02}"

    def __str__(self) -> str:
        return f"{self.text} {self.time}".strip()

    @property
    def stored(self) -> datetime.date | str:
        """This is the date as a file saves it: a native TOML date if possible, or else text."""
        if self.iso and not self.time and 1 <= self._year_month_day()[0] <= datetime.MAXYEAR:
            return datetime.date.fromordinal(self.day)
        return f"{self.iso or self.text} {self.time}".strip()
