"""A trader who plays a real campaign, port after port, in one of three settings."""

import random
from fractions import Fraction
from functools import cache

from shipyard.campaign import port_actions
from shipyard.campaign.port_call import calling_at
from shipyard.campaign.port_visit import port_named, present_port
from shipyard.campaign.running_costs import Financing, with_running_costs
from shipyard.campaign.vessel_state import PaymentCategory
from shipyard.files.map_import.world_profile import with_profile
from shipyard.files.maps import open_map
from shipyard.files.read_ships import open_ship
from shipyard.maps.grid import hex_centre
from shipyard.maps.map_model import Chart, Place
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from tests.campaign.making import Game
from tests.unseeded_campaign import UNSEEDED

TRIPS = 20


def tern():
    return open_ship(EXAMPLES / "the-ember-run/tern-trader.ship").standalone()


def ember_reach():
    return open_map(UNSEEDED / "ember-reach.map")[0].edit(inner={})


@cache
def sector(columns=16, rows=20):
    """Has a world in every other hex, as an imported sector does."""
    dice = random.Random(4)
    places = []
    for column in range(columns):
        for row in range(rows):
            if dice.random() < 0.5:
                x, y = hex_centre(column, row)
                place = Place(name=f"World {column} {row}", x=x, y=y)
                digits = "".join(dice.choice("23456789") for _ in range(6))
                uwp = f"{dice.choice('AABBBCCCDEEX')}{digits}-9"
                places.append(with_profile(place, uwp, f"10{dice.choice('0122')}"))
    return Chart(name="Sector", grid="hexes", count_hexes=True, fixed_jumps=True, place=places)


def setting_up(setting):
    """Gives a map, a ship that trades on it, and where it starts."""
    if setting == "ember":
        return ember_reach(), tern(), "Anvil"
    if setting == "sector":
        chart = sector()
        middle = chart.place[len(chart.place) // 2 :]
        start = next(place for place in middle if place.starport == "A")
        return chart, far_trader(), start.name
    system = open_map(EXAMPLES / "solar-system.map")[0]
    return system, rocket_freighter(), "Earth"


def far_trader():
    ship = tern()
    systems = ["armor_steel", "engine_room", "reactionless_hot", "stardrive", "stardrive"]
    return ship.edit(rear=ship.rear.edit(systems=[*systems, "reactor_fusion"]))


def rocket_freighter():
    holds = ["cargo_hold"] * 3
    rear = ["armor_steel", "engine_room", *["fuel_tank"] * 3, "fusion_rocket"]
    return tern().edit(
        name="Mule",
        features=(),
        front={"systems": ["armor_steel", "habitat", "habitat", *holds], "core": "control_room"},
        central={"systems": [*holds, *holds], "core": "fuel_tank"},
        rear={"systems": rear},
    )


class TradingGame(Game):
    def __init__(self, setting="ember", seed=1, chart=None, ship=None, place=None, **keys):
        usual_chart, usual_ship, start = setting_up(setting)
        keys = {"balance": 1_000_000, "seed": seed, "encounters": {"rolled": False}, **keys}
        vessel = {"place": place or start, **keys.pop("vessel", {})}
        super().__init__(ship=ship or usual_ship, chart=chart or usual_chart, vessel=vessel, **keys)
        self.apply(with_running_costs(self.state, 0, Financing.FINANCED))

    def call(self, at=None, index=0, **keys):
        visit = port_named(self.state, index, at) if at else present_port(self.state, index)
        return finish(calling_at(self.state, visit, **keys))

    def do(self, action, *arguments, call=None):
        self.apply(action(self.state, call or self.call(), *arguments))

    def fly(self):
        """Flies the planned voyage as planned, with no skill rolls."""
        number = self.history.current
        self.change(number, lambda voyage, ship: voyage.edit(skill_rolls=False))
        self.play(number)

    def trip(self, choose):
        call = self.call()
        self.do(port_actions.with_trip_taken, choose(call.next), call=call)
        self.fly()
        self.wait(2)

    def takings_over_costs(self):
        """Counts the days since the last payday too, and the fuel that would fill the tanks."""
        state = self.state
        income = sum(row.payment.amount for row in state.ledger if row.payment.amount > 0)
        costs = -sum(row.payment.amount for row in state.ledger if row.payment.amount < 0)
        assert any(row.payment.account == PaymentCategory.MONTHLY for row in state.ledger)
        payday, due = state.next_payday
        return float(income / (costs + due * Fraction(1 - (payday - state.today) / 720)))


def best(trips):
    return trips[0]


def takings_over_costs(setting, seed, picks_at_random):
    game = TradingGame(setting, seed)
    choose = random.Random(seed).choice if picks_at_random else best
    for _ in range(TRIPS):
        game.trip(choose)
    game.enter(refuel=True)
    return game.takings_over_costs()


def _with_tips(trip):
    gains = sum(tip.gain for tip in trip.tips)
    return (trip.profit + gains) / Fraction(trip.days_with_port)


def years_to_pay_off(setting, seed):
    """Plays a rich Merchant-18 who hauls and speculates, and puts all gains into the loan."""
    crew = [{"name": "Ines", "player": True, "skills": {"Merchant": 18}}]
    purse = 20_000_000
    game = TradingGame(setting, seed, vessel={"crew": crew}, balance=purse)
    loan = game.state.loan_now(0)
    dice = random.Random(seed)
    for number in range(TRIPS + 1):
        call = game.call()
        if not call.haggle:
            game.do(port_actions.with_haggling, sum(dice.choices(range(1, 7), k=3)), call=call)
            call = game.call()
        for quote in call.goods:
            held = port_actions.held_of(call, quote)
            if held and (number == TRIPS or quote.selling_price(held.tons) > held.paid):
                game.do(port_actions.with_goods_sold, quote, held.tons, call=call)
        if number == TRIPS:
            break
        call = game.call()
        chosen = max(call.next, key=_with_tips)
        quotes = {quote.name: quote for quote in call.goods}
        for tip in chosen.tips:
            game.do(port_actions.with_goods_bought, quotes[tip.name], tip.tons, call=call)
        call = game.call()
        chosen = next(each for each in call.next if each.name == chosen.name)
        game.do(port_actions.with_trip_taken, chosen, call=call)
        game.fly()
        game.wait(2)
    spare = float(game.state.balance_now - purse) / (game.state.today / 720)
    owed = float(loan.owed)
    payment = float(game.state.loan(0).next_payment)
    months = 0
    while owed > 0 and months < 300:
        owed = owed * 1.005 - payment - max(0, spare)
        months += 1
    return months / 12
