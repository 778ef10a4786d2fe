"""This module defines the base class of every navigation rule, and a navigator's skills."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, Self

from shipyard.dice import Chance
from shipyard.form_fields import FormBinding, FormField
from shipyard.model import KeyedRule, Model
from shipyard.travel.conventions import Conventions
from shipyard.travel.craft import Craft, FigureFields
from shipyard.travel.kinds import LegKind
from shipyard.travel.navigation.roll_results import Course
from shipyard.travel.value_types import Bonus, TraitDie


class Navigator(Model):
    """A Navigator holds a crew member's skills at plotting a course.

    Each skill that is given stands in for a leg's key of the same name.
    """

    bonus: Bonus | None = None
    skill: TraitDie | None = None
    spirit: TraitDie | None = None
    wild_card: bool | None = None

    @property
    def skills(self) -> dict[str, object]:
        return {key: value for key, value in self if key in SKILLS and value is not None}


SKILLS = frozenset(Navigator.model_fields)


class NavigationRule(Model, KeyedRule):
    """A navigation rule gives a leg its planned time, and the rolls that change that time.

    An instance holds the settings that one leg has for the rule.
    """

    title: ClassVar[str]
    about: ClassVar[str]  # a line for a GM who does not know its game
    kinds: ClassVar[tuple[LegKind, ...]]  # of the legs that get it as the voyage's rule
    has_mishaps: ClassVar[bool] = True  # whose conditions maintenance mends
    times_each_hop: ClassVar[bool] = False  # alike, whatever its length

    @classmethod
    def following(cls, last: Self | None) -> Self:
        """Return the settings for a leg that is newly given this rule.

        `last` is the voyage's last use of the rule, if it has one.
        """
        return last or cls()

    def plotted_by(self, navigator: Navigator | None) -> Self:
        """Return these settings with a crew member's skills in place of those typed on the leg."""
        if navigator is None:
            return self
        keys = type(self).model_fields
        own = {key: value for key, value in navigator.skills.items() if key in keys}
        return self.with_keys(own) if own else self

    def for_any_hop(self) -> Self | None:
        """Return the settings that a map can give to any hop of a route.

        Return None if the rule needs more than a distance.
        """
        return None

    def fields(self, form: FormBinding[Self]) -> Iterable[FormField]:
        raise NotImplementedError

    @classmethod
    def craft_fields(cls, figures: FigureFields) -> Iterable[FormField]:
        return ()

    @classmethod
    def convention_fields(cls, form: FormBinding[Conventions]) -> Iterable[FormField]:
        return ()

    def warnings(self, craft: Craft) -> Iterable[str]:
        return ()

    @classmethod
    def longest_km(cls, craft: Craft) -> Fraction | None:
        """Return the length of the longest movement that the rule allows a craft, if it sets a
        limit.
        """
        return None

    def implied_km(self, conventions: Conventions) -> Fraction | None:
        """Return the length that the rule gives a jump with no distance typed, if it gives one."""
        return None

    def planned(
        self, craft: Craft, conventions: Conventions, span: Fraction | None, scale: float
    ) -> tuple[float | None, str]:
        """Return a movement's hours before any roll, and the working behind them.

        `span` is its length in AU, or in hyperspace in coordinates.
        """
        raise NotImplementedError

    def swayed_by(self, conventions: Conventions) -> frozenset[str]:
        """Return the lasting conditions that change this rule's roll, which the odds must then
        track.
        """
        return frozenset()

    def course(self, conventions: Conventions, conditions: frozenset[str]) -> Chance[Course]:
        """Return the rolls that decide a movement's course, for a craft with these conditions."""
        raise NotImplementedError
