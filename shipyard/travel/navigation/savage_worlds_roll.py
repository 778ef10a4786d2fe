"""This module has the 'Verse navigation rule, which times a trip by a Savage Worlds roll."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import ClassVar, Self

from shipyard.dice import Chance, Die, Roll, RollPurpose, T, Then, acing, dice
from shipyard.form_fields import FormBinding, FormField
from shipyard.travel.bounded_field_types import Bonus, Hours, TraitDie
from shipyard.travel.craft import Craft, FigureFields
from shipyard.travel.enums import SPACE, LegKind
from shipyard.travel.navigation.roll_results import Course, Mishap, NavigatorCondition
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.voyage_wide_settings import Conventions
from shipyard.units import number

TARGET = 4
RAISE = 4
MOST_RAISES = 5
JACK, ACE, JOKER = 11, 14, 15
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace", "Joker")
DECK = Die(
    "a card",
    odds=dict.fromkeys(range(2, JOKER), 4 / 54) | {JOKER: 2 / 54},
    labels=dict(enumerate(RANKS, 2)),
)

DICE = [(f"d{sides}", f"d{sides}") for sides in (4, 6, 8, 10, 12)]


class Verse(NavigationRule):
    """Under this navigation rule, a Savage Worlds skill roll makes a trip faster or slower.

    A critical failure draws a playing card.
    """

    key: ClassVar = "verse"
    title: ClassVar = "'Verse"
    about: ClassVar = (
        "A Savage Worlds roll makes each trip faster or slower, and a fumble draws a playing card."
    )
    kinds: ClassVar = (*reversed(SPACE), LegKind.HYPERSPACE)
    base_hours: Hours | None = None
    skill: TraitDie = "d4"
    modifier: Bonus = 0
    wild_card: bool = True
    spirit: TraitDie = "d6"

    def for_any_hop(self) -> Self:
        return self.edit(base_hours=None)

    def fields(self, form: FormBinding[Self]) -> Iterator[FormField]:
        use = "How long the trip takes before the roll"
        yield form.text(lambda trip: trip.base_hours, "Base hours", "house formula", use)
        use = f"The navigator's skill. A roll of {TARGET} or more succeeds"
        yield form.choice(lambda trip: trip.skill, "Skill die", DICE, use)
        yield form.text(lambda trip: trip.modifier, "Modifier", tip="Added to the skill roll")
        use = "The navigator's nerve, rolled after a critical failure"
        yield form.choice(lambda trip: trip.spirit, "Spirit die", DICE, use)
        use = "A hero, who also rolls a d6 and keeps the higher die"
        yield form.check(lambda trip: trip.wild_card, "A Wild Card navigator", use)

    @classmethod
    def craft_fields(cls, figures: FigureFields) -> Iterator[FormField]:
        yield figures.top_speed

    def warnings(self, craft: Craft) -> Iterator[str]:
        own = craft.stats and craft.stats.design.travel.top_speed
        if self.base_hours is None and not (craft.top_speed.typed or own):
            yield f"{craft.name} has no 'Verse Top Speed typed; {craft.top_speed.value} is assumed."

    @classmethod
    def convention_fields(cls, form: FormBinding[Conventions]) -> Iterator[FormField]:
        use = "At Speed Factor 1, when no base time is typed"
        yield form.text(lambda c: c.verse_hours, "'Verse hours an AU", tip=use)

    def planned(
        self, craft: Craft, conventions: Conventions, span: Fraction | None, scale: float
    ) -> tuple[float | None, str]:
        if self.base_hours is not None:
            return float(self.base_hours) * scale, "Base time as typed"
        if span is None:
            return None, ""
        hours = conventions.verse_hours
        factor = craft.top_speed.value / 100
        formula = f"{number(span)} × {number(hours)} ÷ Speed Factor {number(factor)}"
        return float(span * hours / factor), f"{formula} (Shipyard's house formula)"

    def swayed_by(self, conventions: Conventions) -> frozenset[str]:
        return frozenset((NavigatorCondition.SHAKEN, NavigatorCondition.RATTLED))

    def course(self, conventions: Conventions, conditions: frozenset[str]) -> Chance[Course]:
        modifier = self.modifier
        if conditions & self.swayed_by(conventions):
            modifier -= 2
        return _varied(_sides(self.skill), modifier, self.wild_card, _sides(self.spirit))


def _sides(die: str) -> int:
    return int(die.removeprefix("d"))


@cache
def _varied(skill: int, modifier: int, wild_card: bool, spirit: int) -> Roll[Course]:
    """Return the rolls that time a flight: a d10 for random variation, then a navigation roll."""

    def result(total: int | None) -> Chance[Course]:
        if total is None:
            return Roll(
                "Critical failure", DECK, lambda card: _card(card, spirit), RollPurpose.CARD
            )
        if total < TARGET:
            return Course("A failure", 1.5)
        raises = min(MOST_RAISES, (total - TARGET) // RAISE)
        if not raises:
            return Course(
                "A success",
                cures=frozenset((NavigatorCondition.RESENTED, NavigatorCondition.SHAKEN)),
            )
        verdict = "One raise" if raises == 1 else f"{raises} raises"
        return Course(verdict, 1 - raises / 10, cures=frozenset(NavigatorCondition))

    best = TARGET + RAISE * MOST_RAISES
    check = _trait("Navigation", skill, modifier, wild_card, best, cache(result))

    def varied(face: int) -> Chance[Course]:
        return Then(check, lambda found: found._replace(factor=found.factor * (95 + face) / 100))

    return Roll("Variation", dice(10), varied, RollPurpose.VARIATION)


def _trait(
    name: str,
    sides: int,
    modifier: int,
    wild_card: bool,
    best: int,
    result: Callable[[int | None], Chance[T]],
) -> Roll[T]:
    """Return a Savage Worlds trait roll, with a wild die for a Wild Card.

    `result` is given the total, or None for two 1s.
    """
    target = TARGET - modifier

    def with_wild_die(first: int) -> Chance[T]:
        if not wild_card:
            return result(first + modifier)

        def with_both(wild: int) -> Chance[T]:
            if first == wild == 1:
                return result(None)
            return result(max(first, wild) + modifier)

        return Roll("Wild die", acing(6, best - modifier), with_both, RollPurpose.WILD_DIE, target)

    label = f"{name} at {modifier:+}" if modifier else name
    return Roll(label, acing(sides, best - modifier), with_wild_die, RollPurpose.TRAIT, target)


@cache
def _card(card: int, spirit: int) -> Chance[Course]:
    """Return the mishap for the playing card that a navigator draws on a critical failure.

    Except on a joker, a Savage Worlds Spirit roll comes first, to see whether the navigator suffers
    a lasting condition such as being Shaken.
    """
    if card == JOKER:
        return Course(mishap=Mishap.JOKER, gains=Mishap.JOKER)
    if card == ACE:
        failed = Course(factor=3, mishap=Mishap.ACE, gains=NavigatorCondition.RATTLED)
    elif card >= JACK:
        failed = Course(factor=2, mishap=Mishap.FACE_CARD, gains=NavigatorCondition.RATTLED)
    elif card == 2:
        failed = Course(factor=2, mishap=Mishap.DEUCE, gains=NavigatorCondition.RESENTED)
    else:
        failed = Course(factor=2, mishap=Mishap.NUMBER_CARD, gains=NavigatorCondition.SHAKEN)
    modifier = 0
    mutiny = ""
    if card == ACE:
        modifier = -2
        mutiny = ". Mean or claustrophobic crewmates roll Spirit or attack the navigator"

    def result(total: int | None) -> Course:
        if total is not None and total >= TARGET:
            return failed._replace(verdict=f"The Spirit roll succeeds{mutiny}", gains=None)
        return failed._replace(verdict=f"The Spirit roll fails{mutiny}")

    return _trait("Spirit", spirit, modifier, wild_card=True, best=TARGET, result=result)
