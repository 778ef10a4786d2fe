"""This module defines the types of value that legs, craft and maps share, each with its limits."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator

from shipyard.base_model import unknown
from shipyard.errors import RefusedError
from shipyard.units import PARSEC_KM, Distance, Speed, between, whole

LONGEST_PARSECS = 10**9
Hours = Annotated[Fraction, between(0, 10**12)]
Bonus = Annotated[int, whole(-100, 100)]
Coordinate = Annotated[float, Field(ge=-1e12, le=1e12)]


def one_of(what: str, known: Sequence[str]) -> AfterValidator:
    """Return a validator that refuses any word but the known ones, calling it an unknown `what`."""

    def check(word: str) -> str:
        if word not in known:
            raise RefusedError(unknown(what, word, filter(None, known)))
        return word

    return AfterValidator(check)


def _within_reach(distance: Distance) -> Distance:
    if distance.km > LONGEST_PARSECS * PARSEC_KM:
        raise RefusedError(f"too far; the limit is {LONGEST_PARSECS:,} pc")
    return distance


def _moving(speed: Speed) -> Speed:
    if not speed.amount:
        raise RefusedError("should be more than 0")
    return speed


Length = Annotated[Distance, AfterValidator(_within_reach)]
MovingSpeed = Annotated[Speed, AfterValidator(_moving)]


def _trait_die(value: object) -> str:
    found = re.fullmatch(r"1?d?(4|6|8|10|12)", str(value).strip().casefold())
    if not found:
        raise RefusedError(f"'{str(value)[:60]}' is not a die; use d4, d6, d8, d10 or d12")
    return f"d{found[1]}"


TraitDie = Annotated[str, PlainValidator(_trait_die)]
