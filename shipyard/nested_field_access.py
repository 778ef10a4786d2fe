"""This module finds and replaces a nested field of a frozen record, named by a getter.

A getter is a function such as `lambda leg: leg.verse.skill`. Unlike a string, mypy can check it.
"""

from collections.abc import Callable
from typing import TypeVar, cast

from shipyard.base_model import FrozenMap, Model

M = TypeVar("M", bound=Model)
KeyPath = tuple[str | int, ...]


class _Recorder:
    """A _Recorder is a dummy object that notes which attributes and indexes are read from it."""

    def __init__(self, path: KeyPath = ()) -> None:
        self._path = path

    def get(self, key: str | int) -> "_Recorder":
        return _Recorder((*self._path, key))

    __getattr__ = __getitem__ = get


def path_of(getter: Callable[[M], object]) -> KeyPath:
    """Return the attribute names and indexes that a function like `lambda x: x.a[0]` reads."""
    return cast(_Recorder, getter(cast(M, _Recorder())))._path


def with_value(model: M, getter: Callable[[M], object], value: object) -> M:
    """Return a copy of a frozen record with a new value in the field that `getter` reads.

    The value is validated as a file's would be, and None puts the default back.
    """
    return cast(M, _with_value_at(model, path_of(getter), value))


def _with_value_at(held: object, path: KeyPath, value: object) -> object:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(held, FrozenMap):
        return held.put(key, _with_value_at(held.get(key), rest, value))
    if isinstance(held, tuple) and isinstance(key, int):
        item = _with_value_at(held[key], rest, value)
        if item is None:
            return held[:key] + held[key + 1 :]
        return (*held[:key], item, *held[key + 1 :])
    assert isinstance(held, Model)
    keys = dict(held.__dict__)
    value = _with_value_at(keys.pop(str(key)), rest, value)
    if value is not None:
        keys[str(key)] = value
    return held.model_validate(keys)
