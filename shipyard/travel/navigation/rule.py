"""This module defines the base class of every navigation rule, and a navigator's skills."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, Self

from shipyard.base_model import KeyedRule, Model
from shipyard.dice import Chance
from shipyard.form_fields import FormBinding, FormField
from shipyard.travel.bounded_field_types import Bonus, TraitDie
from shipyard.travel.craft import Craft, FigureFields
from shipyard.travel.enums import LegKind
from shipyard.travel.navigation.roll_results import Course
from shipyard.travel.voyage_wide_settings import Conventions


class Navigator(Model):
    """A Navigator holds a crew member's skills at plotting a course.

    Each skill that is given replaces the one typed on a leg of the voyage.
    """

    bonus: Bonus | None = None
    skill: TraitDie | None = None
    spirit: TraitDie | None = None
    wild_card: bool | None = None

    @property
    def given_skills(self) -> dict[str, object]:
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
        """Return the starting settings for a leg that is switched to this navigation rule.

        `last` has the settings of the voyage's last leg under the same rule, if there is one.
        """
        return last or cls()

    def plotted_by(self, navigator: Navigator | None) -> Self:
        """Return a leg's navigation settings, with a crew member's skills replacing its own."""
        if navigator is None:
            return self
        keys = type(self).model_fields
        own = {key: value for key, value in navigator.given_skills.items() if key in keys}
        return self.with_keys(own) if own else self

    def for_any_hop(self) -> Self | None:
        """Return these navigation settings in a form that suits every jump of a route on a map.

        Return None if the rule needs to know more about a jump than its distance.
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
        """Return the km of the longest jump that this navigation rule allows a craft, if any."""
        return None

    def implied_km(self, conventions: Conventions) -> Fraction | None:
        """Return the km that this navigation rule assumes for a jump of unstated length, if any."""
        return None

    def planned(
        self, craft: Craft, conventions: Conventions, span: Fraction | None, scale: float
    ) -> tuple[float | None, str]:
        """Return the hours that a flight or jump takes before any roll, and text explaining them.

        `span` is its length in AU, or in hyperspace in map coordinates.
        """
        raise NotImplementedError

    def swayed_by(self, conventions: Conventions) -> frozenset[str]:
        """Return the lasting mishaps, such as a warped hull, that modify this navigation roll.

        The voyage's odds must keep track of those.
        """
        return frozenset()

    def course(self, conventions: Conventions, conditions: frozenset[str]) -> Chance[Course]:
        """Return the navigation rolls for one flight or jump, given the craft's lasting mishaps."""
        raise NotImplementedError
