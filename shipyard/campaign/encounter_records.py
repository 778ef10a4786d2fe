"""This module defines what a campaign stores of its encounters, and of the GM's own tables."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from shipyard.base_model import FrozenMap, Id, Model, Name, Spelled, Text
from shipyard.campaign.crew import USUAL_QUALITY, CrewMember, SkillLevel
from shipyard.combat.roles_and_purposes import ShipPurpose, ShipRole
from shipyard.encounters.results import EncounterResult
from shipyard.encounters.tables import EncounterTables
from shipyard.ships.design import DesignCopy
from shipyard.travel.enums import LegKind
from shipyard.units import Count

MOST_ENCOUNTERS = 20_000


class EncounterOptions(Model):
    """These say whether a campaign with a seed rolls for encounters, and hold the GM's tables."""

    rolled: bool = True
    table: EncounterTables = Field(default_factory=FrozenMap)


class EncounterDecision(StrEnum):
    """An encounter waits for the GM, who keeps it or drops it."""

    WAITING = auto()
    KEPT = auto()
    DROPPED = auto()


class MetShip(Model):
    """A MetShip is the other ship in an encounter, with its people, its cargo and its aim."""

    name: Name
    role: Annotated[ShipRole, Spelled]
    purpose: Annotated[ShipPurpose, Spelled]
    crew_quality: SkillLevel = USUAL_QUALITY
    captain: CrewMember = CrewMember()
    manner: Name = ""  # the captain's
    cargo: Name = ""
    cargo_tons: Count = 0
    vessel: Name = ""  # of the GM's, once it is one
    is_back: bool = False  # it was that vessel before this encounter
    design: DesignCopy


class Encounter(Model):
    """An Encounter is a result that has come up for a vessel, with what the GM made of it.

    It holds the whole result, so that no later change to a table or a map reaches it.
    """

    key: Text  # of the roll that gave it, which is then never made again
    vessel: Name
    hours: Annotated[float, Field(ge=-1e12, le=1e12)] = 0  # since the campaign's start
    voyage: Count = 0  # the id of the voyage that it stopped, if it did
    legs: Count = 0  # how many of that voyage's had been played
    table: Id = ""
    among: Annotated[LegKind, Spelled] = LegKind.HYPERSPACE  # the kind of travel thereabouts
    asked_for: Annotated[ShipRole, Spelled] | None = None  # by the GM
    rerolls: Count = 0
    decision: Annotated[EncounterDecision, Spelled] = EncounterDecision.WAITING
    is_applied: bool = False  # its effect
    fight: Count | None = None  # which of the campaign's it led to, counted from 0
    result: EncounterResult
    ship: MetShip | None = None  # once it is kept

    @property
    def is_waiting(self) -> bool:
        return self.decision == EncounterDecision.WAITING
