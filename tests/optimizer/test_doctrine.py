import pytest

from shipyard.base_model import REFUSALS
from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.random_ship import designing_at_random
from shipyard.optimizer.requirements import requirements_from, shortfalls
from shipyard.optimizer.role_presets import presets
from shipyard.pausable_work import finish
from shipyard.ships.statistics import evaluate
from shipyard.ships.supplies_and_costs import fuel_cost
from shipyard.travel.game_presets import USUAL_GAME
from shipyard.travel.plan import Plan
from tests.travel.making import leg, voyage


def best(**keys):
    return evaluate(design_ships(requirements_from(keys), 0).designs[0])


@pytest.mark.parametrize("tl", range(9, 13))
@pytest.mark.parametrize("role", presets())
def test_every_answer_to_a_preset_follows_the_doctrine(role, tl):
    wanted = requirements_from({"preset": role, "tl": tl})
    ships = list(map(evaluate, design_ships(wanted).designs))
    assert len({(each.design.sm, each.drive and each.drive.engine.id) for each in ships}) > 1
    for stats in ships:
        systems = [part.system for part in stats.parts]
        (armor,) = {system.id for system in systems if system.ddr}
        assert role == "station" or armor not in ("armor_stone", "armor_ice", "armor_organic")
        assert all(system.volume == 1 and system.id != "subwarp" for system in systems)
        assert not shortfalls(stats, wanted)
        fighting = [p for p in stats.parts if p.engine or p.system.mounts or p.screen_ddr]
        assert stats.power_made.value >= max(
            role == "station", sum(p.power_needed for p in fighting)
        )
        assert stats.roster.crew in (1, 2) if role == "fighter" else stats.ht.value >= 13
        bunks = sum(4 * n for p in stats.parts for room, n in p.rooms if room.id == "bunkroom")
        assert role != "liner" or 3 * bunks <= stats.occupancy.berths.value
        assert not (wanted.air and stats.drive.burns and stats.drive.delta_v_mps.value < 5.6)


def test_a_bare_request_is_still_the_cheapest_core_book_ship():
    stats = best(tl=12, cargo=100, accel=10, ddr=1)
    assert all(part.system.volume == 1 for part in stats.parts) and stats.design.sm > 4
    assert not stats.design.features and not any(p.system.engine_room for p in stats.parts)


def test_a_role_is_not_given_a_cheap_drive_that_costs_a_fortune_to_fill():
    for design in design_ships(requirements_from({"preset": "warship", "tl": 10})).designs:
        stats = evaluate(design)
        assert stats.cost.value + fuel_cost(stats).value < 7_000_000_000
    stats = best(tl=10, preset="warship")
    assert fuel_cost(stats).value < stats.cost.value / 100


def test_what_the_gm_names_is_used():
    stats = best(
        tl=11, preset="warship", drives="Subwarp", arms="particle, missile", armor="organic", ddr=5
    )
    assert stats.drive.engine.id == "subwarp"
    assert {each.type.id for each in stats.weapons} == {"particle", "missile"}
    assert {part.system.id for part in stats.parts if part.system.ddr} == {"armor_organic"}
    assert best(tl=10, preset="fighter", volumes=[4], ddr=2).design.sm == 4
    with pytest.raises(REFUSALS, match="did you mean 'fusion_torch'"):
        requirements_from({"tl": 10, "drives": "fusion torc"})


def test_a_seed_gives_one_named_ship_and_other_seeds_others():
    wanted = requirements_from({"preset": "freighter", "tl": 10})
    ships = [
        finish(designing_at_random(wanted, "freighter", seed)).designs[0]
        for seed in (1, 1, 2, 3, 4, 5)
    ]
    assert ships[0] == ships[1] and ships[0].name in presets()["freighter"].names
    assert len({evaluate(each).cost.value for each in ships}) >= 3


@pytest.mark.parametrize("tl", range(8, 13))
@pytest.mark.parametrize("role", [role for role in presets() if role != "station"])
def test_a_designed_ship_makes_its_ordinary_trip(role, tl):
    wanted = requirements_from({"preset": role, "tl": tl})
    run = leg("interplanetary", "1,275,600 km")
    legs = [run, leg("hyperspace", "2 pc"), run] if wanted.ftl else [leg("orbital", "2000 km")]
    legs = [leg("launch"), *legs, leg("landing")] if wanted.air else legs
    plan = Plan(USUAL_GAME.new_voyage().edit(leg=legs), design_ships(wanted, 0).designs[0])
    assert plan.last is None and plan.hours < (60 * 24 if wanted.ftl else 6)


def test_a_rocket_designed_for_a_voyage_with_jumps_has_enough_in_both_tanks():
    trip = voyage(leg("launch"), leg("hyperspace", "200 pc"), leg("landing"))
    stats = best(tl=10, sm=8, voyage=trip, drives="fusion torch", margin=20)
    plan = Plan(trip, stats.design)
    assert plan.last is None and plan.rows[-1].fuel_left >= plan.rules[0].capacity / 5
    assert stats.drive.delta_v_mps.value * 0.8 >= 2 * 5.56
