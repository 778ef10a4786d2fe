"""This module stores a computed number, such as a ship's cost, with an itemized breakdown."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple


class Term(NamedTuple):
    """A Term is one labelled amount in the sum behind a ship statistic, with its slot, if any."""

    label: str
    amount: Fraction | int
    slot: str = ""


class Figure(NamedTuple):
    """A Figure is a computed number with the labelled amounts that add up to it, for the GM."""

    value: Fraction
    steps: tuple[Term, ...]
    computed: Fraction | None = None  # what the rules give, where the GM has typed over it

    @classmethod
    def of(cls, steps: Iterable[Term]) -> "Figure":
        kept = tuple(step for step in steps if step.amount)
        # Most amounts are whole, and adding them as Fractions is what an edit would wait for.
        whole = 0
        parts: Fraction | int = 0
        for step in kept:
            if step.amount.denominator == 1:
                whole += step.amount.numerator
            else:
                parts += step.amount
        return cls(Fraction(whole + parts), kept)

    @classmethod
    def given(cls, label: str, amount: Fraction | int) -> "Figure":
        return cls(Fraction(amount), (Term(label, amount),))

    def plus(self, label: str, amount: Fraction | int) -> "Figure":
        if not amount:
            return self
        return Figure(self.value + amount, (*self.steps, Term(label, amount)))

    def becomes(self, label: str, value: Fraction | int) -> "Figure":
        """Return this itemized total set to `value`, with a labelled line added for the difference.

        This is how a multiplier, a cap or a rounding is shown in what is otherwise a sum.
        """
        return self.plus(label, value - self.value)

    def overridden(self, value: Fraction | None, label: str = "Set by the GM") -> "Figure":
        if value is None:
            return self
        return self.becomes(label, value)._replace(computed=self.value)
