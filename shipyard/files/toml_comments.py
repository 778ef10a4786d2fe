"""This module carries a file's comments and layout over to the text that replaces it."""

import re
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import suppress
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError

from shipyard.files.toml_writing import are_tables

# A top-level [[table]] with its own subtables: up to the next line that heads another.
_BLOCK = r"""(?m)^\[\[{0}\]\](?:"{{3}}(?:\\.|[^\\])*?"{{3}}|.|\n(?!\[(?!\[?{0}\.)))*+\n?"""


def with_comments(earlier: str, fresh: str) -> str:
    """Return fresh TOML with the comments of an earlier text, each beside its own key.

    If the two cannot be merged, return the fresh text as it is.
    """
    earlier = earlier.replace("\r\n", "\n").removesuffix("\n") + "\n"
    for merge in (_merged_by_blocks, _merged):
        with suppress(ValueError, TOMLKitError):
            merged = merge(earlier, fresh)
            if tomli.loads(merged) == tomli.loads(fresh):
                return merged
    return fresh


def _merged_by_blocks(earlier: str, fresh: str) -> str:
    """Copy an old TOML text's comments into a new one, merging each `[[table]]` separately.

    tomlkit takes seconds over a megabyte of tables, so it gets only those that need it.
    """
    lists = {}
    for key in set(re.findall(r"(?m)^\[\[(\w+)\]\]", fresh)):
        block = re.compile(_BLOCK.format(key))
        stub = f"[[{key}]]\nblocks_go_here = true\n"
        if old := block.findall(earlier):
            lists[stub] = "".join(_merged_blocks(old, block.findall(fresh)))
            earlier = _with_stub(earlier, block, stub)
            fresh = _with_stub(fresh, block, stub)
    merged = _merged(earlier, fresh)
    for stub, blocks in lists.items():
        merged = merged.replace(stub, blocks)
    return merged


def _with_stub(text: str, block: re.Pattern[str], stub: str) -> str:
    """Return TOML text with one placeholder, `stub`, in place of all the tables that match `block`.

    The placeholder stands where the first table was, so that the tables can be put back there
    later.
    """
    first, *rest = block.split(text)
    return first + stub + "".join(rest)


def _merged_blocks(old: list[str], new: list[str]) -> Iterator[str]:
    before = [_frozen(tomli.loads(block)) for block in old]
    after = [_frozen(tomli.loads(block)) for block in new]
    for index, origin in enumerate(_origins(before, after)):
        if origin is not None and before[origin] == after[index]:
            yield old[origin]
        elif origin is not None and "#" in old[origin]:
            yield _merged(old[origin], new[index])
        else:
            yield new[index]


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return frozenset((key, _frozen(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return value


def _origins(old: Sequence[object], new: Sequence[object]) -> list[int | None]:
    """Match each TOML table of a new list to the old table that it came from, by index.

    The match is an equal table, else the table that was in its place, else None.
    """
    places: dict[object, list[int]] = {}
    for index in reversed(range(len(old))):
        places.setdefault(old[index], []).append(index)
    origins = [places[table].pop() if places.get(table) else None for table in new]
    unclaimed = set(range(len(old))).difference(origins)
    last = -1
    for index, origin in enumerate(origins):
        if origin is None and last + 1 in unclaimed:
            origins[index] = origin = last + 1
            unclaimed.remove(origin)
        if origin is not None:
            last = origin
    return origins


def _merged(earlier: str, fresh: str) -> str:
    document = tomlkit.parse(earlier)
    _update(document, tomlkit.parse(fresh))
    return tomlkit.dumps(document)


def _update(old: MutableMapping[str, Any], new: MutableMapping[str, object]) -> None:
    for key in [key for key in old if key not in new]:
        del old[key]
    for key, value in new.items():
        held = old.get(key)
        if held == value:
            continue
        if isinstance(held, dict) and isinstance(value, dict):
            _update(held, value)
        elif are_tables(held) and are_tables(value):
            _update_tables(held, value)
        else:
            old[key] = value


def _update_tables(old: list[dict[str, object]], new: list[dict[str, object]]) -> None:
    origins = _origins(list(map(_frozen, old)), list(map(_frozen, new)))
    for index in sorted(set(range(len(old))).difference(origins), reverse=True):
        del old[index]
    for index, table in enumerate(new):
        if origins[index] is None:
            old.insert(index, table)
        else:
            _update(old[index], table)
