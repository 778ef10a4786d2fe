"""This module holds the figures of the crew's GURPS skill rolls, which a setting can change."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from shipyard.base_model import Model, Spelled
from shipyard.units import Share, between, whole

Penalty = Annotated[int, whole(0, 20)]


class MishapKind(StrEnum):
    """These are the results that the table for a critical failure can hold."""

    LOST_FUEL = auto()
    DISABLED_SYSTEM = auto()
    HIT = auto()


class SkillRollFigures(Model):
    """These figures, all Shipyard's own, say what a skill roll on a voyage needs and brings."""

    # One leg can save this twice, by Navigation and by Piloting, and must still take some time.
    time_saved: Annotated[Fraction, between(0, Fraction(2, 5))] = Fraction(1, 10)
    time_added: Annotated[Fraction, between(0, 10)] = Fraction(1, 4)
    terrain_penalty: Penalty = 1  # for each step past moderate
    heavy_weather_penalty: Penalty = 2
    severe_weather_penalty: Penalty = 4
    fuel_lost: Share = Fraction(1, 10)  # of a full tank
    dhp_lost: Share = Fraction(1, 10)
    # There is one for each face of a d6.
    mishaps: Annotated[
        tuple[Annotated[MishapKind, Spelled], ...], Field(min_length=6, max_length=6)
    ] = (
        MishapKind.LOST_FUEL,
        MishapKind.LOST_FUEL,
        MishapKind.DISABLED_SYSTEM,
        MishapKind.DISABLED_SYSTEM,
        MishapKind.HIT,
        MishapKind.HIT,
    )
