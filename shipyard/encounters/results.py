"""This module defines one result of an encounter table, and what it does to the party's ship."""

from fractions import Fraction
from typing import Annotated

from shipyard.base_model import Id, Model, Name, Spelled, Text
from shipyard.combat.roles_and_purposes import ShipPurpose, ShipRole
from shipyard.travel.bounded_field_types import one_of
from shipyard.travel.rule_tables import WEATHERS
from shipyard.units import ONE, ZERO, Percent, SignedMoney, between

LONGEST_TITLE = 60


class EncounterEffect(Model):
    """An EncounterEffect is the time, fuel, damage, money and weather that a result may bring."""

    hours: Annotated[Fraction, between(0, 10**6)] = ZERO  # lost
    fuel: Annotated[Fraction, between(-100, 100)] = ZERO  # percent of a full tank; lost if negative
    damage: Percent = ZERO  # of the ship's dHP
    money: SignedMoney = ZERO
    weather: Annotated[Id, one_of("weather", ("", *WEATHERS))] = ""  # for the next day's travel


class EncounterResult(Model):
    """An EncounterResult is one thing that can happen, told both as it seems and as it is."""

    name: Name = ""
    kind: Name = ""  # under which a plan gives its chance; left out, its name
    weight: Annotated[Fraction, between(0, 10**9)] = ONE
    seen: Text = ""  # by the crew, and so by the players
    truth: Text = ""
    when: Name = ""  # the effect applies, such as "If they pay"
    effect: EncounterEffect = EncounterEffect()
    ship: Annotated[ShipRole, Spelled] | None = None
    purpose: Annotated[ShipPurpose, Spelled] | None = None  # left out, that of its role
    roll_on: Id = ""  # another table, whose result it stands for
    nothing: bool = False  # nothing happens after all

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        if len(self.seen) > LONGEST_TITLE:
            return f"{self.seen[:LONGEST_TITLE].rstrip()}…"
        return self.seen
