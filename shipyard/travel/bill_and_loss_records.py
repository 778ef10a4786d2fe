"""This module defines the records of what a leg or an event cost in fuel, food and cargo.

A campaign stores them, so that no later edit or rule reaches back to change them.
"""

from typing import Annotated

from pydantic import Field

from shipyard.base_model import Model, Name
from shipyard.units import ZERO, Count, Money, Share, SignedMoney


class FuelBill(Model):
    """A FuelBill is one purchase of fuel, as an amount in words and its cost."""

    amount: Name
    cost: Money = ZERO


class BillsAndLosses(Model):
    """This record holds what a leg or an event cost the party in food and in fuel.

    It also has the shares of cargo and of craft that were lost with a destroyed hold or hangar.
    """

    food: SignedMoney = ZERO  # less than nothing where the date was put back
    people: Count = 0  # who ate it
    # None after an amendment, until the fuel has been worked out again.
    fuel: Annotated[tuple[FuelBill, ...], Field(max_length=50)] | None = ()
    docking: Money = ZERO  # paid where the leg ended
    cargo_lost: Share = ZERO
    craft_lost: Share = ZERO
