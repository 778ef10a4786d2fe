"""Carrying a file's comments and layout over to the text that replaces it."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from shipyard.files.writing import are_tables

# A top-level [[table]] with its own subtables: up to the next line that heads another.
_BLOCK = r"""(?m)^\[\[{0}\]\](?:"{{3}}(?:\\.|[^\\])*?"{{3}}|.|\n(?!\[(?!\[?{0}\.)))*+\n?"""


def with_comments(earlier: str, fresh: str) -> str:
    """Comments are kept where their keys are."""
    earlier = earlier.replace("\r\n", "\n").removesuffix("\n") + "\n"
    for merge in (_merged_by_blocks, _merged):
        with suppress(ValueError, TOMLKitError):
            merged = merge(earlier, fresh)
            if tomllib.loads(merged) == tomllib.loads(fresh):
                return merged
    return fresh


def _merged_by_blocks(earlier: str, fresh: str) -> str:
    """tomlkit takes seconds over a megabyte of tables, so it gets only those that need it."""
    lists = {}
    for key in set(re.findall(r"(?m)^\[\[(\w+)\]\]", fresh)):
        block, stub = re.compile(_BLOCK.format(key)), f"[[{key}]]\nblocks_go_here = true\n"
        if old := block.findall(earlier):
            lists[stub] = "".join(_merged_blocks(old, block.findall(fresh)))
            parted = (block.split(text) for text in (earlier, fresh))
            earlier, fresh = (f"{first}{stub}{''.join(rest)}" for first, *rest in parted)
    merged = _merged(earlier, fresh)
    for stub, blocks in lists.items():
        merged = merged.replace(stub, blocks)
    return merged


def _merged_blocks(old: list[str], new: list[str]) -> Iterator[str]:
    for how, was, now in _runs(map(tomllib.loads, old), map(tomllib.loads, new)):
        for before, after in zip_longest(old[was][: len(new[now])], new[now], fillvalue=""):
            yield before if how == "equal" else _merged(before, after) if "#" in before else after


def _runs(old: Iterable[object], new: Iterable[object]) -> list[tuple[str, slice, slice]]:
    """Which of the old tables became which of the new, so that an inserted one shifts nothing."""
    before, after = ([json.dumps(t, sort_keys=True, default=str) for t in ts] for ts in (old, new))
    runs = SequenceMatcher(None, before, after).get_opcodes()
    return [(how, slice(*ends[:2]), slice(*ends[2:])) for how, *ends in runs]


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
    for _, was, now in reversed(_runs(old, new)):
        shared = min(len(old[was]), len(new[now]))
        for pair in zip(old[was], new[now], strict=False):
            _update(*pair)
        for index in reversed(range(was.start + shared, was.stop)):
            del old[index]
        for table in reversed(new[now][shared:]):
            old.insert(was.start + shared, table)
