"""This module defines an encounter table, as Shipyard, a setting or a campaign holds it."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from shipyard.base_model import FrozenMap, Id, Model, Name, Text
from shipyard.encounters.results import EncounterResult
from shipyard.encounters.typed_tables import typed_table
from shipyard.errors import RefusedError

MOST_TABLES = 500


class EncounterTable(Model):
    """An EncounterTable lists what can happen, as results with keys, as typed lines, or both."""

    name: Name = ""
    replaces: Id = ""  # a table in whose place it is used, where no map names one
    result: FrozenMap[Id, EncounterResult] = Field(default_factory=FrozenMap)
    lines: Text = ""

    @property
    def results(self) -> list[EncounterResult]:
        typed = typed_table(self.lines).results if self.lines else ()
        return [each for each in (*self.result.values(), *typed) if each.weight]

    @model_validator(mode="after")
    def _usable(self) -> Self:
        for key, result in self.result.items():
            if not (result.seen or result.roll_on or result.nothing):
                raise RefusedError(f"result {key}: give it `seen`, which is what the crew sees")
        if all(result.nothing for result in self.results):
            raise RefusedError("nothing can ever happen on this table. Give it a result")
        return self


EncounterTables = Annotated[FrozenMap[Id, EncounterTable], Field(max_length=MOST_TABLES)]
