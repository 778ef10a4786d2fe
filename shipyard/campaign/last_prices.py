"""This module finds the prices that the party last paid, so that the forms can offer them again."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from shipyard.base_model import folded
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import Buy, ChangeFuel, Lot, Sell, TakeJob
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import LogLine
from shipyard.travel.enums import TankKind
from shipyard.travel.fuel_tanks_of_craft import FuelOrder, FuelRules


def _bought(campaign: Campaign) -> Iterator[Lot]:
    """Yield the party's purchases, the latest first. What the GM's vessels carry is no guide."""
    gms = {vessel.identity for vessel in campaign.vessel if not vessel.is_partys}
    entries = (entry for entry in reversed(campaign.entry) if entry.vessel not in gms)
    return (entry.buy for entry in entries if isinstance(entry, Buy))


def last_price(campaign: Campaign, goods: str, selling: bool) -> Fraction | None:
    """Return the price of a ton when these goods were last bought or, if `selling`, sold.

    Goods that have never been sold are offered at what they cost.
    """
    trades: list[Lot] = []
    if selling:
        trades += [entry.sell for entry in reversed(campaign.entry) if isinstance(entry, Sell)]
    trades += _bought(campaign)
    for trade in trades:
        if folded(trade.name) == folded(goods):
            return trade.price
    return None


def goods_traded(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(lot.name for lot in _bought(campaign)))


def last_fee(campaign: Campaign) -> Fraction | None:
    for entry in reversed(campaign.entry):
        if isinstance(entry, TakeJob):
            return entry.job.fee
    return None


def _fuel_orders(history: VesselHistory, stage: int) -> Iterator[FuelOrder]:
    """Yield the records in which to look for the last fuel price that a vessel paid.

    They are its fuel entries in port and the events of its voyages, latest first, going back from
    the voyage numbered `stage`.
    """
    for stay, trip, _ in history.stages[stage::-1]:
        if trip:
            yield from reversed(trip.stored.voyage.events)
        for line in reversed(stay.lines):
            if isinstance(line.entry, ChangeFuel):
                yield line.entry


def last_fuel_price(history: VesselHistory, stage: int, rules: FuelRules, tank: int) -> Fraction:
    """Return the last price that the GM typed for a tank's fuel, or else the rules' default."""
    rule = rules.tanks[tank]
    for order in _fuel_orders(history, stage):
        if order.price is not None and rules.picked(0, order.tank) == tank:
            return rule.price(order.price)
    return rule.price(None)


def _own_price(state: CampaignState, position: Position) -> Fraction | None:
    """Return the price of jump fuel that the map gives a place, if it gives one."""
    for place in state.places.all:
        if place.price is not None and position.is_at(place.name, place.id):
            return place.price
    return None


def _typed_fuel_price(state: CampaignState, history: VesselHistory, tank: int) -> Fraction | None:
    """Return the last price of a tank's fuel that was not merely that of the place it was at."""
    rules = history.now.rules
    for stay, trip, _ in history.stages[history.current :: -1]:
        orders: list[tuple[FuelOrder, Sequence[LogLine]]] = [
            (line.entry, [line]) for line in stay.lines if isinstance(line.entry, ChangeFuel)
        ]
        if trip:
            orders += ((event, trip.lines) for event in trip.stored.voyage.events)
        for order, lines in reversed(orders):
            if order.price is None or rules.picked(0, order.tank) != tank:
                continue
            if all(_own_price(state, line.position) != order.price for line in lines):
                return order.price
    return None


def fuel_price(state: CampaignState, index: int, kind: TankKind | None = None) -> Fraction:
    """Return the price of fuel where a vessel is: the place's own, or else the usual one.

    A place's own price is for jump fuel, and never for a rocket's. In a campaign with no ports,
    the last price that the GM typed stands in for the usual one.
    """
    history = state.histories[index]
    rules = history.now.rules
    tank = rules.picked(0, kind) or 0
    rule = rules.tanks[tank]
    price = None if rule.spends_delta_v else _own_price(state, state.position_now(index))
    if price is None and state.campaign.seed is None:
        price = _typed_fuel_price(state, history, tank)
    return rule.price(price)
