"""This module names the slots of a hull, such as 'rear 5' or 'front core'."""

import re
from functools import cache
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.ships.enums import SECTIONS, HullSection

CORE = 7
PART_LETTERS = "abc"


class Address(NamedTuple):
    """An Address locates a ship's slot by stage, hull section, number and any subdivision."""

    section: HullSection
    number: int  # 1 to 6, or CORE
    part: int | None = None  # one of three smaller systems, or of two halves
    stage: int = 0  # how many upper stages up

    @property
    def is_core(self) -> bool:
        return self.number == CORE

    @property
    def whole(self) -> "Address":
        return self._replace(part=None)

    @property
    def mark(self) -> str:
        """This is the slot's short label in a ship's stat block, such as '5', '5b' or 'core b'."""
        letter = "" if self.part is None else PART_LETTERS[self.part]
        if self.is_core:
            return f"core {letter}".strip()
        return f"{self.number}{letter}"

    @property
    def key(self) -> str:
        """A file spells the slot's address like this: 'rear 5', 'stage 2 front core b'."""
        return str(self).lower().translate(str.maketrans("", "", "[]"))

    def __str__(self) -> str:
        place = f"{self.section} [{self.mark}]"
        if self.stage:
            return f"Stage {self.stage + 1} {place}"
        return place.capitalize()

    @classmethod
    def read(cls, value: object) -> "Address":
        text = re.sub(r"[\W_]", "", str(value).lower())
        found = re.fullmatch(r"(?:stage([1-9]\d?))?(front|central|rear)([1-6]|core)([abc])?", text)
        if not found:
            raise RefusedError(f"'{str(value)[:60]}' is not a slot; write one as 'rear 5'")
        stage, section, number, letter = found.groups()
        return cls(
            HullSection(section),
            CORE if number == "core" else int(number),
            PART_LETTERS.index(letter) if letter else None,
            int(stage or 1) - 1,
        )


@cache
def addresses(stage: int = 0) -> tuple[Address, ...]:
    """Return the address of each slot in one stage of a ship, from nose to tail.

    Each of the three hull sections has six slots and one place for a core system.
    """
    return tuple(Address(s, n, None, stage) for s in SECTIONS for n in range(1, CORE + 1))
