"""This module has dice, and describes game rules as chains of rolls that can be played or analysed.

A rule returns a `Chance`: either its result, or the `Roll` that it needs next. In play a `Roller`
answers each roll from typed numbers or at random. For the odds, `chances` follows every face. Each
rule with dice is thus written only once.
"""

import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cache, cached_property
from typing import Generic, Protocol, TypeAlias, TypeVar, cast, overload

from shipyard.base_model import slug
from shipyard.errors import RefusedError

T = TypeVar("T", bound=Hashable)
First = TypeVar("First", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Die:
    """A Die is anything that is rolled or drawn for one number: a die, several dice or a deck."""

    name: str
    odds: Mapping[int, float]  # of each face
    labels: Mapping[int, str] = field(default_factory=dict)
    aces_on: int = 0  # its last face then stands for that total or more

    @cached_property
    def exact_odds(self) -> Mapping[int, Fraction]:
        """These are the odds of each face of the die, converted from floats to fractions.

        They keep any rounding error that the floats had.
        """
        return {face: Fraction(odds) for face, odds in self.odds.items()}

    def show(self, face: int) -> str:
        return self.labels.get(face, str(face))

    def has(self, face: int) -> bool:
        """Return whether a roll of this die can give this number."""
        if self.aces_on:
            return face > 0 and face % self.aces_on > 0
        return face in self.odds

    def roll(self, generator: random.Random) -> int:
        if not self.aces_on:
            return generator.choices(list(self.odds), list(self.odds.values()))[0]
        total = 0
        while total % self.aces_on == 0:
            total += generator.randint(1, self.aces_on)
        return total

    def read(self, typed: str) -> int:
        """Parse the result that a player typed after rolling a real die or drawing a card.

        Return it as a number, or raise RefusedError if it is not a possible result.
        """
        word = slug(typed)
        if self.labels:
            return self._face_labelled(word)
        if typed.strip().isdecimal() and len(word) < 5 and self.has(int(word)):
            return int(word)
        if self.aces_on:
            raise RefusedError(f"Type the total. On a {self.aces_on}, roll again and add it.")
        raise RefusedError(f"Type a number from {min(self.odds)} to {max(self.odds)}.")

    def _face_labelled(self, word: str) -> int:
        for face, label in self.labels.items():
            # A first letter will do, but J is the jack and 1 is not the 10.
            may_be_initial = label != "Joker" and word != "1"
            if word == slug(label) or (may_be_initial and word == slug(label)[0]):
                return face
        raise RefusedError(f"Type one of: {', '.join(self.labels.values())}.")


@dataclass(frozen=True, eq=False)
class SixSidedDice(Die):
    """These are six-sided dice that are rolled one by one and added up, such as GURPS's 3d."""

    count: int = 1

    @cached_property
    def exact_odds(self) -> Mapping[int, Fraction]:
        outcomes = 6**self.count
        return {total: Fraction(ways, outcomes) for total, ways in _ways(self.count).items()}

    def roll(self, generator: random.Random) -> int:
        return sum(generator.randint(1, 6) for _ in range(self.count))

    def read(self, typed: str) -> int:
        text = typed.strip()
        if text.isdecimal() and len(text) < 9 and self.has(int(text)):
            return int(text)
        raise RefusedError(
            f"{self.name} shows from {self.count} to {6 * self.count}, not '{text[:20]}'"
        )


@cache
def _ways(count: int) -> dict[int, int]:
    """Return the number of ways in which `count` six-sided dice can come to each total."""
    ways = {0: 1}
    for rolled in range(1, count + 1):
        totals = range(rolled, 6 * rolled + 1)
        ways = {total: sum(ways.get(total - face, 0) for face in range(1, 7)) for total in totals}
    return ways


@cache
def six_sided(count: int) -> SixSidedDice:
    """Return a set of `count` six-sided dice, such as GURPS's 3d, with the odds of each total."""
    outcomes = 6**count
    odds = {total: ways / outcomes for total, ways in _ways(count).items()}
    return SixSidedDice(f"{count}d", odds, count=count)


@cache
def dice(sides: int, count: int = 1) -> Die:
    """Return a die of this many sides, or `count` of them added together, such as d20 or 2d6."""
    odds = {0: 1.0}
    faces = range(1, sides + 1)
    for _ in range(count):
        totals = range(min(odds) + 1, max(odds) + sides + 1)
        odds = {total: sum(odds.get(total - face, 0) for face in faces) / sides for total in totals}
    if count > 1:
        return Die(f"{count}d{sides}", odds)
    return Die(f"d{sides}", odds)


@cache
def lower_of_two(sides: int) -> Die:
    odds = {face: (2 * (sides - face) + 1) / sides**2 for face in range(1, sides + 1)}
    return Die(f"lower of two d{sides}", odds)


@cache
def acing(sides: int, enough: int) -> Die:
    """Return an exploding die, which is rolled again and added whenever it shows its highest face.

    Its odds lump together all totals from `enough` up, so these must all have the same effect.
    """
    last = max(2, enough)
    if last % sides == 0:  # a roll never stops on such a total
        last += 1
    totals = [total for total in range(1, last) if total % sides]
    odds = {total: float(sides) ** -(total // sides + 1) for total in totals}
    odds[last] = (sides - last % sides + 1) * float(sides) ** -(last // sides + 1)
    return Die(f"d{sides}", odds, aces_on=sides)


class RollPurpose(Enum):
    """A RollPurpose is what a die roll decides, such as weather or damage, to tell the players."""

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
    SKILL = auto()
    SKILL_MISHAP = auto()
    DAMAGE = auto()
    SLOT_HIT = auto()
    HEALTH = auto()


@dataclass(eq=False)
class Roll(Generic[T]):
    """A Roll is a point at which a game rule waits for a die roll: which die, and how to go on.

    Its `follow` function takes the number rolled, and returns the rule's result or the next roll
    that the rule needs.
    """

    name: str
    die: Die
    follow: Callable[[int], "Chance[T]"]
    purpose: RollPurpose = RollPurpose.OTHER
    target: int = 0  # a check's DC or HT, or the total that a trait's die must show
    known: dict[T, float] | None = None  # its odds, once `chances` has worked them out

    def branches(self) -> Iterator[tuple["Chance[T]", float]]:
        """Yield what happens for each number that this die roll can show, with its probability.

        What happens is either the game rule's final result or another roll to make.
        """
        return ((self.follow(face), weight) for face, weight in self.die.odds.items())


class Then(Generic[T]):
    """A Then chains two sets of dice rolls: the result of the first decides what is rolled next."""

    # These check that the two rules fit. With only the second, mypy takes a Roll for a result.
    @overload
    def __init__(
        self, first: "Roll[First] | Then[First]", follow: Callable[[First], "Chance[T]"]
    ) -> None: ...
    @overload
    def __init__(self, first: "Chance[First]", follow: Callable[[First], "Chance[T]"]) -> None: ...
    def __init__(self, first: Hashable, follow: object) -> None:
        self.first: Chance[Hashable] = first
        self.follow = cast("Callable[[Hashable], Chance[T]]", follow)
        self.known: dict[T, float] | None = None  # its odds, once `chances` has worked them out

    def branches(self) -> Iterator[tuple["Chance[T]", float]]:
        """Yield each way that a two-step dice rule can go on after step one, with its odds.

        Each way is either a final result or another roll to make.
        """
        return ((self.follow(first), weight) for first, weight in chances(self.first).items())


Chance: TypeAlias = T | Roll[T] | Then[T]


def chances(chance: Chance[T]) -> dict[T, float]:
    """Return the probability of each result that a chain of dice rolls can lead to."""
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


def exact_outcomes(chance: Chance[T]) -> Iterator[tuple[T, Fraction]]:
    """Yield the result and the exact probability of each way that a chain of dice rolls can fall.

    The same result may come many times, so this suits only a chain of a few rolls.
    """
    branches: list[tuple[Chance[T], Fraction]]
    if isinstance(chance, Roll):
        branches = [(chance.follow(face), odds) for face, odds in chance.die.exact_odds.items()]
    elif isinstance(chance, Then):
        branches = [(chance.follow(first), odds) for first, odds in exact_outcomes(chance.first)]
    else:
        branches = [(chance, Fraction(1))]
    for after, odds in branches:
        if not isinstance(after, Roll | Then):
            yield after, odds
            continue
        onward: Iterator[tuple[T, Fraction]] = exact_outcomes(after)
        for result, share in onward:
            yield result, odds * share


class RollRequest(Protocol):
    """A RollRequest is a die roll that the players are asked for: its name, die and purpose."""

    name: str
    die: Die
    purpose: RollPurpose
    target: int

    @property
    def follow(self) -> Callable[[int], object]: ...


def resolve(chance: Chance[T], ask: Callable[[RollRequest], int]) -> T:
    """Play out a chain of dice rolls and return its result, getting each number from `ask`."""
    result = _advance(chance, ask)
    assert not isinstance(result, Roll)
    return result


def _advance(chance: Chance[T], ask: Callable[[RollRequest], int | None]) -> T | Roll[T]:
    """Play out a chain of dice rolls, calling `ask` for each number rolled.

    Return the final result, or else the first roll for which `ask` returns None.
    """
    while isinstance(chance, Roll | Then):
        if isinstance(chance, Roll):
            face = ask(chance)
            if face is None:
                return chance
            chance = chance.follow(face)
        else:
            first = _advance(chance.first, ask)
            if isinstance(first, Roll):
                return _followed_by(first, chance.follow)
            chance = chance.follow(first)
    return chance


def _followed_by(roll: Roll[First], rest: Callable[[First], Chance[T]]) -> Roll[T]:
    def follow(face: int) -> Chance[T]:
        return Then(roll.follow(face), rest)

    return Roll(roll.name, roll.die, follow, roll.purpose, roll.target)


class Roller:
    """A Roller supplies dice results: first those that the players typed, then random ones.

    Without a random generator it stops when the typed ones run out. A number that the die cannot
    show counts as not typed.
    """

    def __init__(self, faces: Iterable[int] = (), generator: random.Random | None = None) -> None:
        self._faces = iter(faces)
        self._generator = generator
        self.rolled: list[tuple[RollRequest, int]] = []  # each roll that it answered, with the face
        self.unanswered: RollRequest | None = (
            None  # the roll at which it stopped, as its rule made it
        )

    def answer(self, roll: RollRequest) -> int | None:
        """Return the result of a die roll: the next number typed in, or else a random one.

        Return None if random rolls are off and the players have yet to type a valid number.
        """
        face = next(self._faces, None)
        if face is None or not roll.die.has(face):
            if self._generator is None:
                self.unanswered = roll
                return None
            face = roll.die.roll(self._generator)
        self.rolled.append((roll, face))
        return face

    def play(self, chance: Chance[T]) -> T | Roll[T]:
        """Make a chain of dice rolls, and return its result or the roll that awaits the players."""
        return _advance(chance, self.answer)
