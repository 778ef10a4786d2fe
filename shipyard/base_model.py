"""This module has the base class of every record that is saved in a file, and its helpers.

Records are frozen, revalidated on every edit, and lenient about spelling.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, ClassVar, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from shipyard.errors import RefusedError

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", bound="Model")

# A rule refuses with the first, and a model with the second. Any other exception is a bug.
REFUSALS = (RefusedError, ValidationError)


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Turn a name into an id, so that 'Cargo Hold' and 'cargo-hold' both give cargo_hold."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def folded(name: str) -> str:
    """Reduce a name to a form in which two spellings of it compare equal.

    A name with no letters or digits is kept as it is.
    """
    return slug(name) or name.strip()


def words(identifier: str) -> str:
    """Turn an id such as cargo_hold into readable words, 'Cargo hold'."""
    return identifier.replace("_", " ").capitalize()


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Write the message for a word that is not among those known, suggesting the nearest."""
    import difflib

    choices = list(known)
    message = f"unknown {what} '{word[:60]}'"
    if nearest := difflib.get_close_matches(slug(word[:60]), choices, n=1, cutoff=0.5):
        return f"{message}; did you mean '{nearest[0]}'?"
    if 0 < len(choices) <= 20:
        return f"{message}; use one of: {', '.join(choices)}"
    return message


def _slugged(value: object) -> object:
    return slug(value) if isinstance(value, str) else value


Spelled = BeforeValidator(_slugged)
Id = Annotated[str, Field(max_length=200), Spelled]
Ids = Annotated[
    tuple[Id, ...], Field(max_length=1000), AfterValidator(lambda ids: tuple(dict.fromkeys(ids)))
]
Name = Annotated[str, Field(max_length=1000)]
Text = Annotated[str, Field(max_length=200_000)]


class FrozenMap(Mapping[K, V]):
    """This mapping cannot change, so the models that hold one can be shared and hashed."""

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._items: dict[K, V] = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, FrozenMap) else other)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return f"Table({self._items})"

    def put(self, key: K, value: V | None) -> "FrozenMap[K, V]":
        """Return a copy of the mapping with the key set, or without it if the value is None."""
        if value is None:
            return FrozenMap((k, v) for k, v in self._items.items() if k != key)
        return FrozenMap({**self._items, key: value})

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        key, value = (handler.generate_schema(part) for part in get_args(source))
        items = core_schema.dict_schema(key, value, max_length=20_000)
        return core_schema.no_info_after_validator_function(cls, items)


class KeyedRule:
    """This is the base class for alternative game rules, such as ways of counting fuel.

    A saved file names the chosen rule by its short `key`. In memory the choice is the subclass
    itself.
    """

    key: ClassVar[str]  # as files spell it


class Model(BaseModel):
    """A model is a frozen, hashable record that is validated when it is read and when edited."""

    model_config = ConfigDict(frozen=True, defer_build=True, validate_by_name=True)
    __slots__ = ("_hash",)

    # A design is the key of several caches, and these two would go through all its slots each time.
    def __eq__(self, other: object) -> bool:
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        try:
            known: int = object.__getattribute__(self, "_hash")
        except AttributeError:
            known = hash(tuple(self.__dict__.values()))
            object.__setattr__(self, "_hash", known)
        return known

    @model_validator(mode="before")
    @classmethod
    def _read(cls, data: object) -> object:
        data = cls.expand(data)
        if not isinstance(data, Mapping):
            return data
        keys = _keys(cls)
        known = {}
        for key, value in data.items():
            name = keys.get(key) or keys.get(slug(str(key)))
            if name is None:
                raise RefusedError(unknown("key", str(key), keys))
            if name in known:
                raise RefusedError(f"the key '{key}' is given twice")
            known[name] = value
        return known

    @classmethod
    def expand(cls, data: object) -> object:
        """Turn a file's short form of a record, such as a bare id, into a dict of its fields."""
        return data

    def shorthand(self, table: dict[str, object]) -> object:
        """Return the short form, such as a bare id, in which a file saves this record's fields.

        This is the reverse of `expand`.
        """
        return table

    def as_a(self, kind: type[M]) -> M:
        assert isinstance(self, kind)
        return self

    def edit(self, **changes: object) -> Self:
        """Return a validated copy of this frozen record with the given fields changed.

        mypy checks the keyword arguments against the record's fields.
        """
        return self.with_keys(changes)

    def with_keys(self, changes: Mapping[str, object]) -> Self:
        """Return a validated copy of this record with the fields named in `changes` replaced.

        Use this when field names are known only at run time, as mypy cannot check them.
        """
        return self.model_validate({**self.__dict__, **changes})


@cache
def _keys(model: type[Model]) -> dict[str, str]:
    fields = model.model_fields
    return {name: name for name in fields} | {f.alias: n for n, f in fields.items() if f.alias}


def explain(error: ValueError, placed: bool = True) -> str:
    """Describe a validation error in one line: which key is wrong, and why.

    Positions in a list are counted from 1.
    """
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_url=False)[0]
    place = " ".join(str(p + 1) if isinstance(p, int) else p for p in first["loc"] if p != "[key]")
    context = first.get("ctx", {})
    match first["type"]:
        case "value_error":
            cause = str(context["error"])
        case "missing":
            cause = "this key is required"
        case "literal_error" | "enum":
            choices = re.findall(r"'([^']*)'", context["expected"])
            cause = unknown("value", str(first["input"]), choices)
        case "too_long" | "string_too_long":
            cause = f"too long; the limit is {context['max_length']:,}"
        case "model_type" | "dict_type":
            cause = "should be a table of keys"
        case "tuple_type":
            cause = "should be a list"
        case _:
            cause = f"{first['msg'].removeprefix('Input ')}, not {str(first['input'])[:60]!r}"
    if place and placed:
        return f"{place}: {cause}"
    return cause
