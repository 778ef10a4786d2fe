"""This module holds the catalog figures that change with hull size, tech level or a count."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Self

from pydantic_core import CoreSchema, core_schema

from shipyard.errors import RefusedError
from shipyard.model import FrozenMap
from shipyard.units import DASH, ZERO, exact, plain

GAP = "-"
SMALLEST_SM, LARGEST_SM = 0, 30


class CatalogRow(FrozenMap[int, Fraction]):
    """A row gives one catalog figure for each SM, TL or count.

    A file writes it as a list from the first key, one number for all, or a table of single cells.
    """

    KEYS: ClassVar[range]
    LIMITS: ClassVar[range]
    LABEL: ClassVar[str]

    @classmethod
    def read(cls, value: object) -> Self:
        return value if isinstance(value, cls) else cls().corrected(value)

    def corrected(self, value: object) -> Self:
        """Apply a setting's correction to a row of figures.

        A table changes the cells that it names, and any other form replaces the row. A list cannot
        reach SM+4, so that cell stays, unless SM+5 is gone too.
        """
        cells: dict[int, object]
        if isinstance(value, Mapping):
            cells = {**self, **{self._key(key): cell for key, cell in value.items()}}
        elif isinstance(value, list | tuple):
            if len(value) > len(self.KEYS):
                raise RefusedError(f"a list here has at most {len(self.KEYS)} figures")
            cells = {}
            if value and value[0] not in (GAP, DASH):
                cells = {key: cell for key, cell in self.items() if key < self.KEYS.start}
            cells |= enumerate(value, self.KEYS.start)
        else:
            cells = dict.fromkeys(self or self.KEYS, value)
        return type(self)({k: _cell(v) for k, v in sorted(cells.items()) if v not in (GAP, DASH)})

    def _key(self, key: object) -> int:
        number = exact(str(key).casefold().removeprefix("sm").removeprefix("tl"))
        if number not in self.LIMITS:
            first, last = (self.LABEL.format(k) for k in (self.LIMITS[0], self.LIMITS[-1]))
            raise RefusedError(f"'{key}' is not from {first} to {last}")
        return int(number)

    def at(self, key: int) -> Fraction:
        return self._items.get(key, ZERO)

    @property
    def has_negative(self) -> bool:
        return any(cell.numerator < 0 for cell in self._items.values())

    def changes_from(self, original: "CatalogRow") -> FrozenMap[str, object]:
        """Return the cells that a setting must correct to turn the original row into this row."""
        keys = sorted(key for key in {*self, *original} if self.get(key) != original.get(key))
        return FrozenMap((str(key), plain(self[key]) if key in self else GAP) for key in keys)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(cls.read)


_number = lru_cache(maxsize=None, typed=True)(exact)  # a catalog repeats a few hundred numbers


def _cell(value: object) -> Fraction:
    return _number(value) if isinstance(value, int | float) else exact(value)


class BySM(CatalogRow):
    """This row gives a catalog figure for each size modifier of hull."""

    KEYS = range(5, 16)
    LIMITS = range(SMALLEST_SM, LARGEST_SM + 1)
    LABEL = "SM+{}"


class ByTL(CatalogRow):
    """This row gives a catalog figure for each tech level."""

    KEYS = LIMITS = range(7, 13)
    LABEL = "TL{}"


class ByCount(CatalogRow):
    """This row gives a catalog figure for each number of something, such as tanks or legs."""

    KEYS = LIMITS = range(1, 21)
    LABEL = "{}"
