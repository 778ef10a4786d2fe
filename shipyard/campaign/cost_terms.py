"""This module defines how a vessel's costs follow its design, as a campaign's file holds it."""

from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from shipyard.base_model import Model
from shipyard.errors import RefusedError
from shipyard.units import ZERO, Money, whole

MOST_BILLS = 50_000


class PastBills(Model):
    """These are a vessel's wages and upkeep on each of a run of paydays that have passed."""

    through: Annotated[int, whole(1, 10**18)]  # the last of them; the first follows the run before
    wages: Money = ZERO
    upkeep: Money = ZERO


class CostTerms(Model):
    """These terms say who pays a vessel's costs, what the GM typed over, and what was charged.

    A figure that is left out follows the vessel's design and crew.
    """

    patron: bool = False
    wages: Money | None = None
    upkeep: Money | None = None
    insured: bool = True  # against the cost of repairs, while its upkeep is paid
    docking: Money | None = None  # at each port that charges any
    paid: Annotated[tuple[PastBills, ...], Field(max_length=MOST_BILLS)] = ()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if any(one.through >= later.through for one, later in pairwise(self.paid)):
            raise RefusedError("paid: each `through` should be later than the one before")
        return self

    @property
    def paid_through(self) -> int:
        """The wages and upkeep are stored for the paydays up to this one."""
        return self.paid[-1].through if self.paid else 0
