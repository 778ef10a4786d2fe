"""Rolls as values. The odds enumerate them and play asks for them, so a rule is written once."""

import random
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from shipyard.errors import RefusedError
from shipyard.model import slug

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Die:
    name: str
    odds: Mapping[int, float]
    labels: Mapping[int, str] = field(default_factory=dict)
    aces_on: int = 0  # its last face then stands for that total or more

    def show(self, face: int) -> str:
        return self.labels.get(face, str(face))

    def has(self, face: int) -> bool:
        return face > 0 and face % self.aces_on > 0 if self.aces_on else face in self.odds

    def roll(self, generator: random.Random) -> int:
        if not self.aces_on:
            return generator.choices(list(self.odds), list(self.odds.values()))[0]
        total = 0
        while total % self.aces_on == 0:
            total += generator.randint(1, self.aces_on)
        return total

    def read(self, typed: str) -> int:
        """What a player's real die or card showed."""
        word = slug(typed)
        if self.labels:
            for face, label in self.labels.items():
                if word == slug(label) or (label != "Joker" and word == slug(label)[0] != "1"):
                    return face
            raise RefusedError(f"Type one of: {', '.join(self.labels.values())}.")
        if typed.strip().isdecimal() and len(word) < 5 and self.has(int(word)):
            return int(word)
        if self.aces_on:
            raise RefusedError(f"Type the total. On a {self.aces_on}, roll again and add it.")
        raise RefusedError(f"Type a number from {min(self.odds)} to {max(self.odds)}.")


@cache
def dice(sides: int, count: int = 1) -> Die:
    odds = {0: 1.0}
    for _ in range(count):
        totals = range(min(odds) + 1, max(odds) + sides + 1)
        odds = {t: sum(odds.get(t - f, 0) for f in range(1, sides + 1)) / sides for t in totals}
    return Die(f"{count if count > 1 else ''}d{sides}", odds)


@cache
def lower_of_two(sides: int) -> Die:
    odds = {face: (2 * (sides - face) + 1) / sides**2 for face in range(1, sides + 1)}
    return Die(f"lower of two d{sides}", odds)


@cache
def acing(sides: int, enough: int) -> Die:
    """No total above `enough` is any better than it."""
    last = max(2, enough)
    last += last % sides == 0
    odds = {t: float(sides) ** -(t // sides + 1) for t in range(1, last) if t % sides}
    odds[last] = (sides - last % sides + 1) * float(sides) ** -(last // sides + 1)
    return Die(f"d{sides}", odds, aces_on=sides)


class Purpose(Enum):
    """What a roll decides, so that play can say what is at stake."""

    OTHER = auto()
    FUEL = auto()
    WEATHER = auto()
    HAZARD = auto()
    ASTROGATION = auto()
    MISHAP = auto()
    HOURS = auto()
    VARIATION = auto()
    TRAIT = auto()
    WILD_DIE = auto()
    CARD = auto()


@dataclass(eq=False)
class Roll(Generic[T]):
    name: str
    die: Die
    follow: Callable[[int], "Chance[T]"]
    purpose: Purpose = Purpose.OTHER
    target: int = 0  # a check's DC, or the total that a trait's die must show
    known: dict[T, float] | None = None

    def branches(self) -> Iterator[tuple["Chance[T]", float]]:
        return ((self.follow(face), weight) for face, weight in self.die.odds.items())


@dataclass(eq=False)
class Then(Generic[T]):
    """Whatever `first` comes to decides what is rolled next."""

    first: "Chance[Any]"
    follow: Callable[[Any], "Chance[T]"]
    known: dict[T, float] | None = None

    def branches(self) -> Iterator[tuple["Chance[T]", float]]:
        return ((self.follow(first), weight) for first, weight in chances(self.first).items())


Chance: TypeAlias = T | Roll[T] | Then[T]


def chances(chance: Chance[T]) -> dict[T, float]:
    if not isinstance(chance, Roll | Then):
        return {chance: 1.0}
    if chance.known is None:
        # Most faces lead to the same next roll, which is then followed once.
        followed: dict[Chance[T], float] = {}
        for after, weight in chance.branches():
            followed[after] = followed.get(after, 0.0) + weight
        found: dict[T, float] = {}
        for after, weight in followed.items():
            for result, share in chances(after).items():
                found[result] = found.get(result, 0.0) + weight * share
        chance.known = found
    return chance.known


class Question(Protocol):
    """A roll, whatever it leads to."""

    name: str
    die: Die
    purpose: Purpose
    target: int

    @property
    def follow(self) -> Callable[[int], object]: ...


def resolve(chance: Chance[T], ask: Callable[[Question], int]) -> T:
    while isinstance(chance, Roll | Then):
        if isinstance(chance, Roll):
            chance = chance.follow(ask(chance))
        else:
            chance = chance.follow(resolve(chance.first, ask))
    return chance
