"""What every navigation rule offers. A rule is the table of keys that a leg holds for it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, Self

from shipyard.dice import Chance
from shipyard.fields import Binding, FormField
from shipyard.model import Keyed, Model
from shipyard.travel.conventions import Conventions
from shipyard.travel.craft import Craft, FigureFields
from shipyard.travel.kinds import LegKind
from shipyard.travel.navigation.course import Course
from shipyard.travel.values import Bonus, TraitDie


class Navigator(Model):
    """A crew member's skills. Each one that is given stands in for a leg's key of that name."""

    bonus: Bonus | None = None
    skill: TraitDie | None = None
    spirit: TraitDie | None = None
    wild_card: bool | None = None

    @property
    def skills(self) -> dict[str, object]:
        return {key: value for key, value in self if key in SKILLS and value is not None}


SKILLS = frozenset(Navigator.model_fields)


class Navigation(Model, Keyed):
    title: ClassVar[str]
    about: ClassVar[str]  # a line for a GM who does not know its game
    kinds: ClassVar[tuple[LegKind, ...]]  # of the legs that get it as the voyage's rule
    has_mishaps: ClassVar[bool] = True  # whose conditions maintenance mends
    times_each_hop: ClassVar[bool] = False  # alike, whatever its length

    @classmethod
    def following(cls, last: Self | None) -> Self:
        """For a leg that is newly given this rule. `last` is the voyage's last use of it."""
        return last or cls()

    def plotted_by(self, navigator: Navigator | None) -> Self:
        skills = navigator.skills if navigator else {}
        own = {key: value for key, value in skills.items() if key in type(self).model_fields}
        return self.with_keys(own) if own else self

    def for_any_hop(self) -> Self | None:
        """As a map gives it to a hop, if a distance is all that the rule needs."""
        return None

    def fields(self, form: Binding[Self]) -> Iterable[FormField]:
        raise NotImplementedError

    @classmethod
    def craft_fields(cls, figures: FigureFields) -> Iterable[FormField]:
        return ()

    @classmethod
    def convention_fields(cls, form: Binding[Conventions]) -> Iterable[FormField]:
        return ()

    def warnings(self, craft: Craft) -> Iterable[str]:
        return ()

    @classmethod
    def longest_km(cls, craft: Craft) -> Fraction | None:
        """Of one movement, if the rule sets a limit."""
        return None

    def implied_km(self, conventions: Conventions) -> Fraction | None:
        """Of a jump that has no distance typed."""
        return None

    def planned(
        self, craft: Craft, conventions: Conventions, span: Fraction | None, scale: float
    ) -> tuple[float | None, str]:
        """The hours and their working. `span` is in AU, or in coordinates in hyperspace."""
        raise NotImplementedError

    def swayed_by(self, conventions: Conventions) -> frozenset[str]:
        """The conditions that change its roll, which the odds then have to carry."""
        return frozenset()

    def course(self, conventions: Conventions, conditions: frozenset[str]) -> Chance[Course]:
        raise NotImplementedError
