"""This module writes a model as TOML that a GM can read, edit and diff."""

import datetime
import json
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeGuard

from shipyard.base_model import KeyedRule, Model
from shipyard.dates import Date
from shipyard.stored_document import Link
from shipyard.units import Quantity, plain

WIDTH = 100
ALWAYS_WRITTEN = ("format",)
INLINE = (
    "core",
    "job",
    "buy",
    "sell",
    "monthly",
    "rounds",
    "astrogation",
    "verse",
    "fixed_jump",
    "weather",
    "world",
    "origin",
    "destination",
    "trace",
    "orbit",
    "crossing",
    "result",
)


@cache
def _defaults(kind: type[Model]) -> list[tuple[str, str, object]]:
    """List each field of a model with its name, its key in a file and its default value."""
    return [
        (name, field.alias or name, field.get_default(call_default_factory=True))
        for name, field in kind.model_fields.items()
    ]


def to_table(model: Model) -> dict[str, object]:
    """Convert a model to dicts, lists and scalars, leaving out the fields that are at default."""
    table = {}
    for name, key, default in _defaults(type(model)):
        value = model.__dict__[name]
        if value != default or name in ALWAYS_WRITTEN:
            table[key] = to_plain(value)
    return table


def to_plain(value: object) -> object:
    """Convert any value that a model holds to the dicts, lists and scalars of a file."""
    if isinstance(value, Model):
        return value.shorthand(to_table(value))
    if isinstance(value, type) and issubclass(value, KeyedRule):
        return value.key
    if isinstance(value, Link):
        return value.file
    if isinstance(value, Date):
        return value.stored
    if isinstance(value, Mapping):
        return {str(key): to_plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain_item(item) if isinstance(item, Model) else to_plain(item) for item in value]
    if isinstance(value, Fraction):
        return plain(value)
    if isinstance(value, Quantity):
        return str(value)
    return value


@lru_cache(maxsize=2**17)
def _plain_item(item: Model) -> object:
    """Convert one item of a list, and cache the result.

    A long document is written after each edit, and few of its items have changed.
    """
    return to_plain(item)


def toml_of(table: Mapping[str, object]) -> str:
    return "\n".join(_section(table, "")).lstrip() + "\n"


def are_tables(value: object) -> TypeGuard[list[dict[str, object]]]:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _section(table: Mapping[str, object], path: str) -> Iterator[str]:
    """Yield the lines of a TOML table: its plain keys first, and then its subtables."""
    later: list[tuple[str, str, Mapping[str, object]]] = []
    for key, value in table.items():
        name = path + _key(key)
        is_inline = key in INLINE or path.count(".") >= 3 or path.endswith("changes.")
        if isinstance(value, dict) and not is_inline:
            later.append((f"[{name}]", name, value))
        elif not path and are_tables(value):
            later += [(f"[[{name}]]", name, item) for item in value]
        else:
            yield f"{_key(key)} = {_multiline(value)}"
    for header, name, item in later:
        yield f"\n{header}"
        yield from _section(item, f"{name}.")


def _multiline(value: object) -> str:
    """Write a value as TOML, over several lines if it is a long list or text with breaks."""
    if isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable():
        return '"""\n' + "\n".join(_inline(line)[1:-1] for line in value.split("\n")) + '"""'
    text = _inline(value)
    if isinstance(value, list) and len(text) > WIDTH:
        return "[\n" + "".join(f"    {_inline(item)},\n" for item in value) + "]"
    return text


def _key(key: str) -> str:
    return key if key.isascii() and key.replace("_", "").isalnum() else _inline(key)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, datetime.date):
        return value.isoformat()
    # JSON's scalars are TOML 1.0's. tomlkit would write escapes that only TOML 1.1 reads.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
