"""What a line of a campaign came to. It is stored, so that no later edit or rule reaches back."""

from typing import Annotated

from pydantic import Field

from shipyard.model import Model, Name
from shipyard.units import ZERO, Count, Money, Share, SignedMoney


class FuelBill(Model):
    """Fuel that was bought, as an amount in words and its cost."""

    amount: Name
    cost: Money = ZERO


class Result(Model):
    """What a line cost the party, and what was lost with a destroyed hold or hangar."""

    food: SignedMoney = ZERO  # less than nothing where the date was put back
    people: Count = 0  # who ate it
    # None after an amendment, until the fuel has been worked out again.
    fuel: Annotated[tuple[FuelBill, ...], Field(max_length=50)] | None = ()
    cargo_lost: Share = ZERO
    craft_lost: Share = ZERO
