import random

from pytest import approx

from shipyard.travel.delta_v_sharing import Demand, budgets


def crossing(miles, most=1e9):
    return Demand(0, 0, 1, most, miles=miles)


def test_flights_of_like_length_share_one_speed_after_fixed_costs_and_the_margin():
    assert budgets([crossing(1), Demand.fixed(20), crossing(3)], 100, 0.1) == approx([36, 20, 36])


def test_a_much_shorter_flight_goes_slower():
    assert budgets([crossing(1), crossing(12)], 30, 0) == approx([10, 20])


def test_what_full_thrust_does_not_need_goes_to_the_others():
    assert budgets([crossing(1, most=5), crossing(1)], 30, 0) == approx([5, 25])


def test_the_margin_gives_way_to_a_flight_that_needs_it():
    assert budgets([Demand(0, 0, 1, 1), Demand(9.5, 9.5, 9.5, 99)], 10, 0.1) == approx([0.25, 9.5])


def test_no_share_falls_as_the_level_rises_and_together_they_never_pass_it():
    dice = random.Random(23)
    for _ in range(300):
        sizes = [sorted(dice.uniform(0, 9) for _ in range(4)) for _ in range(dice.randint(1, 6))]
        demands = [Demand(*each, miles=10 ** dice.uniform(0, 4)) for each in sizes]
        level = sum(each.least for each in demands) + dice.uniform(0, 20)
        low, high = (budgets(demands, each, 0.1) for each in (level, level + dice.uniform(0, 5)))
        assert sum(low) <= level + 1e-9
        for demand, less, more in zip(demands, low, high, strict=True):
            assert demand.least <= less <= more + 1e-9 <= demand.most + 2e-9
