"""This module works out what a deal would come to, before the GM enters it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.entries import ChangeFuel, Sale
from shipyard.campaign.manifest import Manifest
from shipyard.ships.design import Design
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.room_for_loads import food_a_day, room_in
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.gm_logged_events import state_after
from shipyard.travel.state import VoyageState
from shipyard.units import ZERO


class FreeRoom(NamedTuple):
    """A vessel has this much room for more cargo and passengers."""

    tons: Fraction  # negative if the holds are overloaded already
    passengers: int

    def takes(self, tons: Fraction, passengers: int) -> bool:
        return tons <= self.tons and passengers <= self.passengers


class FuelQuote(NamedTuple):
    """A FuelQuote gives the level of each tank after a change of fuel, and the bill for it."""

    levels: Sequence[Fraction]
    cost: int


def free_room(ship: Design, manifest: Manifest) -> FreeRoom:
    tons, passengers = room_in(ship)
    return FreeRoom(tons - manifest.tons, max(0, passengers - manifest.passengers))


def fuel_quote(entry: ChangeFuel, rules: FuelRules, state: VoyageState) -> FuelQuote:
    event = entry.as_event()
    after = state_after(state, rules, event).levels
    purchases = rules.purchases(0, event, state.levels, after)
    return FuelQuote(after, sum(purchase.dollars for purchase in purchases))


def passenger_food(ship: Design) -> Fraction:
    """Return what it costs to feed one passenger for a day aboard this ship."""
    return food_a_day(as_it_stands(ship), 1)


def profit_on(sale: Sale) -> int:
    """Return what a sale brings in over the price that was paid for the goods."""
    return round(sale.tons * (sale.price - (sale.paid or 0)))


def replacement_cost(repaired: Iterable[InstalledSystem]) -> Fraction:
    """Return the cost of replacing the destroyed ship systems among those being repaired.

    A system that is only disabled costs nothing.
    """
    return sum((part.cost.value for part in repaired if not part.intact), ZERO)
