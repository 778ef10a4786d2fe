"""The optimum against every ship that a small catalog allows, judged by the ordinary rules."""

from functools import cache
from itertools import product

import pytest

from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.requirements import Requirements, figure_of, shortfalls
from shipyard.ships.catalog import base_catalog
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from shipyard.ships.supplies_and_costs import fuel_cost

ENGINES = ("reactionless_standard", "chemical_rocket")
KEPT = {*ENGINES, "control_room", "cargo_hold", "fuel_tank", "fuel_cell", "habitat", "armor_steel"}
SMALL = Setting(
    name="Small",
    banned=[*(key for key in base_catalog().system if key not in KEPT), "steerage"],
)


# A rocket is then the cheaper to buy, and the dearer to buy and fill.
DEAR_FUEL = SMALL.edit(
    fuel={"rocket_fuel": {"cost_per_ton": 50_000}}, cost_times={"reactionless_standard": 5}
)


@cache
def every_ship(setting):
    """More than two engines, habitats or layers of armor is more than any request below needs."""
    ships = []
    drives = [(ENGINES[0], n, 0, plants) for n in (0, 1, 2) for plants in range(n + 1)]
    drives += [(ENGINES[1], n, tanks, 0) for n in (1, 2) for tanks in range(1, 9)]
    for sm, (engine, engines, tanks, plants), habitats, layers in product(
        (6, 7), drives, (0, 1, 2), (0, 1, 2)
    ):
        rooms = {"bunkroom": int(base_catalog().system["habitat"].cabins.at(sm))}
        loose = ["control_room", *["fuel_tank"] * tanks, *["fuel_cell"] * plants]
        loose += [{"system": "habitat", "rooms": rooms}] * habitats
        if len(loose) + engines + 3 * layers > 20:
            continue
        slots = iter(loose + ["cargo_hold"] * 20)
        sections = {}
        for name in ("front", "central", "rear"):
            fixed = ["armor_steel"] * layers + [engine] * engines * (name == "rear")
            sections[name] = {
                "core": "" if name == "central" else next(slots),
                "systems": fixed + [next(slots) for _ in range(6 - len(fixed))],
            }
        ships.append(evaluate(Design(tl=10, sm=sm, house_rules=setting, **sections)))
    return ships


def meeting(wanted):
    keys = "cargo", "berths", "accel", "delta_v", "ddr"
    near = (
        s
        for s in every_ship(wanted.setting)
        if all(figure_of(s, k) >= getattr(wanted, k) for k in keys)
    )
    return [stats for stats in near if not shortfalls(stats, wanted)]


@pytest.mark.parametrize(
    "keys",
    [
        {"cargo": 95},
        {"cargo": 96},
        {"cargo": 286},
        {"accel": 1, "delta_v": 1, "cargo": 60},
        {"accel": 3, "delta_v": 0.5, "ddr": 2},
        {"accel": 2, "delta_v": 1.2, "cargo": 50},
        {"berths": 5, "ddr": 4, "cargo": 20},
        {"berths": 9, "cargo": 100, "accel": 3, "delta_v": 0.3},
        {"accel": 0.5, "delta_v": 50, "cargo": 200, "ddr": 3},
    ],
)
def test_the_cheapest(keys):
    wanted = Requirements(tl=10, smallest=6, largest=7, setting=SMALL, **keys)
    found = [evaluate(design).cost.value for design in design_ships(wanted, 0).designs]
    assert found == sorted(stats.cost.value for stats in meeting(wanted))[:1]


@pytest.mark.parametrize("budget", [500_000, 1_000_000, 2_000_000])
def test_the_most_cargo_within_a_budget(budget):
    keys = {"accel": 1, "delta_v": 1, "ddr": 1, "budget": budget, "maximise": "cargo"}
    wanted = Requirements(tl=10, smallest=6, largest=7, setting=SMALL, **keys)
    found = [evaluate(design) for design in design_ships(wanted, 0).designs]
    ranks = [[(-s.cargo_tons, s.cost.value) for s in ships] for ships in (found, meeting(wanted))]
    assert ranks[0] == sorted(ranks[1])[:1]


def with_a_fill(stats):
    return stats.cost.value + fuel_cost(stats).value


@pytest.mark.parametrize(
    ("keys", "is_changed_by_fuel"),
    [
        ({"accel": 0.5, "delta_v": 0.6, "cargo": 50}, True),
        ({"accel": 0.5, "delta_v": 1, "cargo": 20, "ddr": 2}, True),
        ({"accel": 0.5, "delta_v": 0.15, "cargo": 50}, False),
        ({"accel": 3, "delta_v": 0.5, "ddr": 2}, False),
    ],
)
def test_the_cheapest_with_one_fill_of_fuel(keys, is_changed_by_fuel):
    to_buy = Requirements(tl=10, smallest=6, largest=7, setting=DEAR_FUEL, **keys)
    wanted = to_buy.edit(counts_fuel=True)
    found, bought = (evaluate(design_ships(each, 0).designs[0]) for each in (wanted, to_buy))
    assert with_a_fill(found) == min(map(with_a_fill, meeting(wanted)))
    assert bought.cost.value == min(stats.cost.value for stats in meeting(to_buy))
    assert (with_a_fill(found) < with_a_fill(bought)) == is_changed_by_fuel


@pytest.mark.parametrize("budget", [1_000_000, 1_500_000, 2_500_000])
def test_the_most_delta_v_when_the_budget_also_fills_the_tanks(budget):
    keys = {"accel": 3, "delta_v": 0.1, "budget": budget, "maximise": "delta_v"}
    wanted = Requirements(tl=10, smallest=6, largest=7, setting=DEAR_FUEL, counts_fuel=True, **keys)
    found = evaluate(design_ships(wanted, 0).designs[0])
    assert with_a_fill(found) <= budget
    assert figure_of(found, "delta_v") == max(figure_of(s, "delta_v") for s in meeting(wanted))
