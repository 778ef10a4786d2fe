"""From TOML text to a model."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

from shipyard.model import FORMAT, Model, slug
from shipyard.units import exact

M = TypeVar("M", bound=Model)
DEEPEST = 60
LONGEST_FILE_LINES = MOST_VALUES = 500_000
_TOO_DEEP = f"nested too deeply; the limit is {DEEPEST} levels"
# The TOML parser takes quadratic time over one very long dotted key.
_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?m)(?:^[ \t\[]*+|[{{,][ \t]*+)(?:{_KEY}[ \t]*+\.[ \t]*+){{{DEEPEST}}}")


def check_count(text: str, key: str, limit: int) -> None:
    """Counting the tables takes a hundredth of the time that parsing them does."""
    if text.count(f"\n[[{key}]]") > limit:
        raise ValueError(f"{key}: too long; the limit is {limit:,}")


def parse(text: str) -> dict[str, Any]:
    if text.count(",") > MOST_VALUES:
        raise ValueError(f"the file lists too many values; the limit is {MOST_VALUES:,}")
    if text.count("\n") > LONGEST_FILE_LINES:
        raise ValueError(f"the file is too long; the limit is {LONGEST_FILE_LINES:,} lines")
    if _LONG_KEY.search(text):
        raise ValueError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"the file is damaged: {error}") from None
    except ValueError:  # Python's own limit on digits
        raise ValueError("a number is too large; the limit is 1e24") from None
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def validated(kind: type[M], table: Mapping[str, Any]) -> M:
    key = next((key for key in table if slug(key) == "format"), None)
    if key is None:
        raise ValueError(f"format: this key is required; put 'format = {FORMAT}' on the first line")
    try:
        version = exact(table[key])
    except ValueError as error:
        raise ValueError(f"format: {error}") from None
    if version < 1 or version.denominator != 1:
        raise ValueError("format: should be a whole number from 1")
    if version > FORMAT:
        raise ValueError(
            f"format: a newer Shipyard saved this file (format {version}), and this one reads "
            f"up to format {FORMAT}. Update Shipyard to open it."
        )
    check_depth(table)
    return kind.model_validate({**table, key: FORMAT})


def check_depth(table: Mapping[str, Any]) -> None:
    level: list[Any] = [table]
    for _ in range(DEEPEST):
        held = (
            value for item in level for value in (item.values() if isinstance(item, dict) else item)
        )
        level = [value for value in held if isinstance(value, dict | list)]
    if level:
        raise ValueError(_TOO_DEEP)
