"""The kinds of value that legs, craft and maps share, each with its limits."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field

from shipyard.model import unknown
from shipyard.units import PARSEC_KM, Distance, Speed, between, whole

LONGEST_PARSECS = 10**9
Hours = Annotated[Fraction, between(0, 10**12)]
Bonus = Annotated[int, whole(-100, 100)]
Coordinate = Annotated[float, Field(ge=-1e12, le=1e12)]


def one_of(what: str, known: Sequence[str]) -> AfterValidator:
    def check(word: str) -> str:
        if word not in known:
            raise ValueError(unknown(what, word, filter(None, known)))
        return word

    return AfterValidator(check)


def _within_reach(distance: Distance) -> Distance:
    if distance.km > LONGEST_PARSECS * PARSEC_KM:
        raise ValueError(f"too far; the limit is {LONGEST_PARSECS:,} pc")
    return distance


def _moving(speed: Speed) -> Speed:
    if not speed.amount:
        raise ValueError("should be more than 0")
    return speed


Length = Annotated[Distance, AfterValidator(_within_reach)]
Pace = Annotated[Speed, AfterValidator(_moving)]
