from fractions import Fraction

from pytest import approx

from shipyard.campaign import last_prices
from shipyard.reports.campaign_cli_output import campaign_data
from shipyard.reports.vessel_summary import summary_of
from tests.campaign.making import Game
from tests.travel.making import REFUEL, delta_v_left, left, leg, rocket, voyage

TRIP = voyage(leg("launch"), leg("hyperspace", "10 pc"))
LAUNCH_TONS = 100 * 5.56 / 30


def fuel_bills(game):
    return [(text, amount) for text, amount in game.ledger if text.startswith("Fuel")]


def test_both_tanks_go_on_from_one_voyage_to_the_next():
    game = Game(TRIP, TRIP, ship=rocket())
    for _ in range(2):
        assert (delta_v_left(game.plans[1])[-1], left(game.plans[1])[-1]) == approx((18.88, 26.8))
        game.play(0)
    (vessel,) = campaign_data(game.state)["vessels"]
    assert (vessel["delta_v_left"], vessel["fuel_left"]) == (18.88, 26.8)
    gauges = summary_of(game.state, 0).gauges
    assert [each[:2] for each in gauges] == [("Delta-V", "24.44 mps"), ("Jump fuel", "28.4 m³")]


def test_each_fuel_is_bought_at_its_own_price_at_a_stop_in_port_or_under_way():
    bills = [
        ("Fuel: 18.53 tons for the rocket", -round(LAUNCH_TONS * 800)),
        ("Fuel: 1.6 m³ for jumps", -160),
    ]
    at_a_stop = Game(TRIP.edit(leg=[*TRIP.leg, REFUEL | {"price": 100}]), ship=rocket())
    in_port = Game(TRIP, ship=rocket())
    in_port.play(0)
    in_port.enter(refuel=True, price=100)
    under_way = Game(TRIP.edit(leg=[*TRIP.leg, leg("stop")]), ship=rocket())
    under_way.roll(0, None, None)
    under_way.enter(refuel=True, price=100)
    assert fuel_bills(at_a_stop) == fuel_bills(in_port) == fuel_bills(under_way) == bills
    assert [last_prices.fuel_price(in_port.state, 0, tank) for tank in (None, "delta_v")] == [
        100,
        800,
    ]


def test_damage_in_port_costs_each_tank_its_share_and_a_dead_engine_costs_none():
    game = Game(TRIP, ship=rocket())
    game.play(0)
    game.enter(systems={"rear 1": "disabled"})
    game.enter(systems={"rear 1": "working", "rear 2": "destroyed"})
    assert game.history.now.state.levels == (Fraction("29.9") * 2 / 3, Fraction("12.22"))


def test_a_refit_that_adds_or_removes_a_stardrive_keeps_the_delta_v():
    for had in (True, False):
        game = Game(voyage(leg("launch")), ship=rocket(stardrive=had))
        game.play(0)
        game.enter(refit=game.workspace.add(rocket(stardrive=not had)).link)
        now = game.history.now
        assert now.state.levels[now.rules.sublight(0)] == Fraction("24.44")


def test_a_voyage_played_with_one_tank_keeps_its_figures():
    """That is how release 1.1 logged a rocket with a stardrive."""
    game = Game(voyage(leg("launch"), rule="starflight"), TRIP, ship=rocket(5.56))
    game.play(0)
    played = game.campaign.voyage[0].voyage
    game = Game(played.edit(fuel={}), TRIP, ship=rocket(5.56))
    assert game.plans[0].voyage.log == played.log and left(game.plans[0]) == [Fraction("29.95")]
    assert delta_v_left(game.plans[1]) == [0, 0]
