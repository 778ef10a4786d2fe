"""This module keeps each computed figure together with the steps that add up to it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple


class Term(NamedTuple):
    """A term is one labelled step in a figure's working, with the slot that it comes from."""

    label: str
    amount: Fraction | int
    slot: str = ""


class Figure(NamedTuple):
    """A figure is a computed value with the steps that add up to it, so the GM can see why."""

    value: Fraction
    steps: tuple[Term, ...]
    computed: Fraction | None = None  # what the rules give, where the GM has typed over it

    @classmethod
    def of(cls, steps: Iterable[Term]) -> "Figure":
        kept = tuple(step for step in steps if step.amount)
        # Most amounts are whole, and adding them as Fractions is what an edit would wait for.
        whole = sum(step.amount.numerator for step in kept if step.amount.denominator == 1)
        parts = sum(step.amount for step in kept if step.amount.denominator != 1)
        return cls(Fraction(whole + parts), kept)

    @classmethod
    def given(cls, label: str, amount: Fraction | int) -> "Figure":
        return cls(Fraction(amount), (Term(label, amount),))

    def plus(self, label: str, amount: Fraction | int) -> "Figure":
        if not amount:
            return self
        return Figure(self.value + amount, (*self.steps, Term(label, amount)))

    def becomes(self, label: str, value: Fraction | int) -> "Figure":
        """Change the figure to a new value, and record the difference as a labelled step.

        This is how a multiplier, a cap or a rounding appears in the working.
        """
        return self.plus(label, value - self.value)

    def overridden(self, value: Fraction | None, label: str = "Set by the GM") -> "Figure":
        if value is None:
            return self
        return self.becomes(label, value)._replace(computed=self.value)
