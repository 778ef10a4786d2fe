"""The prices that the party last paid, which the forms offer again."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import Buy, ChangeFuel, Lot, Sell, TakeJob
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.state import CampaignState
from shipyard.model import folded
from shipyard.travel.kinds import TankKind
from shipyard.travel.tanks import FuelOrder, FuelRules


def _bought(campaign: Campaign) -> Iterator[Lot]:
    return (entry.buy for entry in reversed(campaign.entry) if isinstance(entry, Buy))


def last_price(campaign: Campaign, goods: str, selling: bool) -> Fraction | None:
    """Gives that of a ton. Goods that have never been sold are offered at what they cost."""
    sales = [entry.sell for entry in reversed(campaign.entry) if isinstance(entry, Sell)]
    trades = [*(sales if selling else ()), *_bought(campaign)]
    return next((each.price for each in trades if folded(each.name) == folded(goods)), None)


def goods_traded(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(lot.name for lot in _bought(campaign)))


def last_fee(campaign: Campaign) -> Fraction | None:
    return next((e.job.fee for e in reversed(campaign.entry) if isinstance(e, TakeJob)), None)


def _orders(history: VesselHistory, stage: int) -> Iterator[FuelOrder]:
    """Gives its refuellings in port and by an event, from that stage back."""
    for stay, trip, _ in history.stages[stage::-1]:
        yield from reversed(trip.stored.voyage.events if trip else ())
        yield from (e for line in stay.lines[::-1] if isinstance(e := line.entry, ChangeFuel))


def last_fuel_price(history: VesselHistory, stage: int, rules: FuelRules, tank: int) -> Fraction:
    """Gives the last that was typed for this tank, or else its rule's."""
    typed = (each.price for each in _orders(history, stage) if rules.picked(0, each.tank) == tank)
    return rules.tanks[tank].price(next((each for each in typed if each is not None), None))


def fuel_price(state: CampaignState, index: int, kind: TankKind | None = None) -> Fraction:
    """Gives the place's own, if it has one. That is for jump fuel, and never for a rocket's."""
    history, position = state.histories[index], state.position_now(index)
    rules = history.now.rules
    tank = rules.picked(0, kind) or 0
    priced = (each for each in state.places.all if each.price is not None)
    here = next((each for each in priced if position.is_at(each.name, each.id)), None)
    if here and not rules.tanks[tank].spends_delta_v:
        return rules.tanks[tank].price(here.price)
    return last_fuel_price(history, history.current, rules, tank)
