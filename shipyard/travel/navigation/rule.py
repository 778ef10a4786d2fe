"""What every navigation rule offers. A rule is the table of keys that a leg holds for it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, Self

from shipyard.fields import Binding, FormField
from shipyard.model import Model
from shipyard.travel.conventions import Conventions
from shipyard.travel.craft import Craft
from shipyard.travel.dice import Chance
from shipyard.travel.navigation.course import Course


class Navigation(Model):
    title: ClassVar[str]

    @classmethod
    def following(cls, last: Self | None) -> Self:
        """For a leg that is newly given this rule. `last` is the voyage's last use of it."""
        return last or cls()

    def fields(self, form: Binding[Self]) -> Iterable[FormField]:
        raise NotImplementedError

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
