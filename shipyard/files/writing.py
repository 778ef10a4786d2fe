"""From a model to TOML that a GM can read, edit and diff."""

import json
import tomllib
from collections.abc import Iterator, Mapping, MutableMapping
from fractions import Fraction
from functools import cache
from typing import Any

from shipyard.model import Model
from shipyard.units import Measure, plain

WIDTH = 100
ALWAYS_WRITTEN = ("format",)
INLINE = ("core", "astrogation", "verse", "weather", "world", "origin", "destination", "trace")


@cache
def _defaults(kind: type[Model]) -> list[tuple[str, str, Any]]:
    fields = kind.model_fields.items()
    return [(n, f.alias or n, f.get_default(call_default_factory=True)) for n, f in fields]


def to_plain(value: Any) -> Any:
    """As lists, dicts and scalars, with defaults left out."""
    if isinstance(value, Model):
        table = {
            key: to_plain(held)
            for name, key, default in _defaults(type(value))
            if (held := getattr(value, name)) != default or name in ALWAYS_WRITTEN
        }
        return value.shorthand(table)
    if isinstance(value, Mapping):
        return {str(key): to_plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, Fraction):
        return plain(value)
    return str(value) if isinstance(value, Measure) else value


def to_toml(model: Model, earlier: str = "") -> str:
    """`earlier` is the file being replaced, whose comments are kept where their keys are."""
    table = to_plain(model)
    fresh = "\n".join(_section(table, "")).lstrip() + "\n"
    if "#" not in earlier:
        return fresh
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(earlier.replace("\r\n", "\n"))
        _update(document, tomlkit.parse(fresh))
        merged = tomlkit.dumps(document)
        return merged if tomllib.loads(merged) == table else fresh
    except (TOMLKitError, ValueError):
        return fresh


def _update(old: MutableMapping[str, Any], new: Mapping[str, Any]) -> None:
    for key in [key for key in old if key not in new]:
        del old[key]
    for key, value in new.items():
        held = old.get(key)
        if held == value:
            continue
        if isinstance(held, dict) and isinstance(value, dict):
            _update(held, value)
        elif isinstance(held, list) and _are_tables(held) and _are_tables(value):
            _update_tables(held, value)
        else:
            old[key] = value


def _update_tables(old: list[Any], new: list[Any]) -> None:
    """Match from both ends, so that an inserted leg leaves the others' comments in place."""
    start, tail, shared = 0, 0, min(len(old), len(new))
    while start < shared and old[start] == new[start]:
        start += 1
    while start + tail < shared and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    for index in range(start, shared - tail):
        _update(old[index], new[index])
    for _ in range(len(old) - shared):
        del old[shared - tail]
    for index in range(shared - tail, len(new) - tail):
        old.insert(index, new[index])


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _section(table: Mapping[str, Any], path: str) -> Iterator[str]:
    later = {}
    for key, value in table.items():
        is_section = isinstance(value, dict) and key not in INLINE and path.count(".") < 3
        if is_section or (not path and _are_tables(value)):
            later[key] = value
        else:
            yield f"{_key(key)} = {_spread(value)}"
    for key, value in later.items():
        name = path + _key(key)
        for item in value if isinstance(value, list) else [value]:
            yield f"\n[[{name}]]" if isinstance(value, list) else f"\n[{name}]"
            yield from _section(item, f"{name}.")


def _spread(value: Any) -> str:
    if isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable():
        return '"""\n' + "\n".join(_inline(line)[1:-1] for line in value.split("\n")) + '"""'
    text = _inline(value)
    if isinstance(value, list) and len(text) > WIDTH:
        return "[\n" + "".join(f"    {_inline(item)},\n" for item in value) + "]"
    return text


def _key(key: str) -> str:
    return key if key.isascii() and key.replace("_", "").isalnum() else _inline(key)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    # JSON's scalars are TOML 1.0's. tomlkit would write escapes that only TOML 1.1 reads.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
