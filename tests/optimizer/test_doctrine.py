from functools import cache

import pytest

from shipyard.base_model import REFUSALS
from shipyard.cli import main
from shipyard.cli.arguments import ROLES
from shipyard.files.read_ships import open_ship
from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.random_ship import designing_at_random
from shipyard.optimizer.requirements import requirements_from, shortfalls
from shipyard.optimizer.role_presets import presets
from shipyard.optimizer.voyage_trials import ordinary_trips
from shipyard.pausable_work import finish
from shipyard.reports.voyage_verdict import warnings
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from shipyard.ships.supplies_and_costs import fuel_cost
from shipyard.travel.game_presets import USUAL_GAME
from shipyard.travel.plan import Plan
from shipyard.units import money
from tests.travel.making import leg, voyage


@cache
def answer_for(role, tl):
    return design_ships(requirements_from({"preset": role, "tl": tl}))


def best(**keys):
    return evaluate(design_ships(requirements_from(keys), 0).designs[0])


@pytest.mark.parametrize("tl", range(9, 13))
@pytest.mark.parametrize("role", presets())
def test_every_answer_to_a_preset_follows_the_doctrine(role, tl):
    wanted = requirements_from({"preset": role, "tl": tl})
    ships = list(map(evaluate, answer_for(role, tl).designs))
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
        most_crew = {"fighter": 2, "shuttle": 4}.get(role)
        assert 1 <= stats.roster.crew <= most_crew if most_crew else stats.ht.value >= 13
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
def test_every_answer_makes_its_roles_ordinary_trip(role, tl):
    trip = ordinary_trips(requirements_from({"preset": role, "tl": tl}))[0]
    assert answer_for(role, tl).designs and answer_for(role, tl).caveat == ""
    for design in answer_for(role, tl).designs:
        plan = Plan(USUAL_GAME.new_voyage().edit(leg=trip.legs), design)
        assert plan.last is None and plan.hours <= 24 * trip.days and warnings(plan) == []


def test_a_rocket_designed_for_a_voyage_with_jumps_has_enough_in_both_tanks():
    trip = voyage(leg("launch"), leg("hyperspace", "200 pc"), leg("landing"))
    stats = best(tl=10, sm=8, voyage=trip, drives="fusion torch", margin=20)
    plan = Plan(trip, stats.design)
    assert plan.last is None and plan.rows[-1].fuel_left >= plan.rules[0].capacity / 5
    assert stats.drive.delta_v_mps.value * 0.8 >= 2 * 5.56


def first(role, tl):
    return evaluate(answer_for(role, tl).designs[0])


def systems(stats):
    return [part.system.id for part in stats.parts]


@pytest.mark.parametrize("role", presets())
def test_the_cheapest_to_buy_and_fill_comes_first(role):
    ships = map(evaluate, answer_for(role, 10).designs)
    costs = [stats.cost.value + fuel_cost(stats).value for stats in ships]
    assert costs == sorted(costs)


@pytest.mark.parametrize("role", presets())
def test_a_role_at_tl8_is_hard_science(role):
    stats = first(role, 8)
    assert not stats.superscience and "external_pulsed_plasma" not in systems(stats)


@pytest.mark.parametrize("tl", [8, 10, 12])
def test_a_pirate_can_catch_board_and_rob_a_freighter_and_a_patrol_can_catch_it(tl):
    prey, pirate, patrol = (first(role, tl) for role in ("freighter", "pirate", "patrol"))
    assert prey.drive.accel_g.value < pirate.drive.accel_g.value <= patrol.drive.accel_g.value
    assert pirate.cargo_tons >= 50 and pirate.weapons
    assert tl == 8 or any("sur" in each.type.damage_type for each in pirate.weapons)
    for stats in (pirate, patrol):
        rooms = [(room, n) for part in stats.parts for room, n in part.rooms]
        boarders = sum(room.sleeps * n for room, n in rooms if not room.prison) - stats.roster.crew
        assert boarders > prey.roster.crew and "external_clamp" in systems(stats)
        assert any(room.prison for room, _ in rooms)


@pytest.mark.parametrize("tl", [8, 10, 12])
def test_a_carrier_is_full_of_the_designers_own_fighters_and_sleeps_their_pilots(tl):
    fighter = first("fighter", tl)
    for carrier in map(evaluate, answer_for("carrier", tl).designs):
        hangars = [part for part in carrier.parts if part.hangar_tons]
        for hangar in hangars:
            (stowed,) = hangar.slot.craft
            assert stowed.ship == fighter.design
            assert stowed.count == hangar.hangar_tons // fighter.lwt.value
        assert sum(count for count, _ in carrier.small_craft) >= 9
        assert carrier.occupancy.berths.value >= carrier.roster.crew


@pytest.mark.parametrize("tl", [8, 10, 12])
def test_a_miner_can_mine_and_refine_at_once_and_has_tanks_for_the_fuel(tl):
    stats = first("miner", tl)
    works = [part for part in stats.parts if part.system.id in ("mining", "refinery")]
    assert len(works) == 2 and len(stats.tanks) >= 2
    assert stats.power_made.value >= sum(part.power_needed for part in works)


@pytest.mark.parametrize(("tl", "world"), [(8, "moon"), (9, "earth"), (12, "earth")])
def test_a_shuttle_lands_and_launches_on_one_fill(tl, world):
    legs = [leg("landing", world=world), leg("launch", world=world)]
    stats = first("shuttle", tl)
    assert Plan(USUAL_GAME.new_voyage().edit(leg=legs), stats.design).last is None
    assert "passenger_seating" in systems(stats)
    assert "nuclear_saltwater_rocket" not in systems(stats)


def test_a_carrier_with_the_most_hangar_for_its_budget_has_fighters_too():
    assert best(preset="carrier", tl=10, sm=9, hangar=0, maximise="hangar").small_craft


def test_a_role_whose_own_system_is_banned_says_so():
    setting = Setting(name="Parkland", banned=["mining"])
    answer = design_ships(requirements_from({"preset": "miner", "tl": 10, "setting": setting}))
    assert answer.conflict == (
        "No miner can be built without Mining System, which is banned in Parkland."
    )


def test_a_carrier_whose_fighter_cannot_be_built_says_that_its_hangars_are_empty():
    slow = Setting(name="Slow", limits={"accel": 2})
    answer = design_ships(requirements_from({"preset": "carrier", "tl": 10, "setting": slow}), 0)
    assert answer.caveat.startswith("Its hangars are empty. No TL10 fighter has 4G")
    assert not evaluate(answer.designs[0]).small_craft


def test_a_ship_that_cannot_make_its_trip_says_what_it_can_do():
    keys = {"preset": "courier", "tl": 8, "drives": "nuclear thermal rocket"}
    answer = design_ships(requirements_from(keys), 0)
    assert answer.caveat == (
        "No such courier can fly from Earth orbit to Mars within five months. "
        "This one can fly from Earth orbit to Mars within nine months."
    )


def test_the_trip_adds_to_a_delta_v_that_is_too_little_for_it():
    stats = best(preset="freighter", tl=8, delta_v=1)
    assert stats.drive.delta_v_mps.value > 3.6  # the cheapest way to Mars


@pytest.mark.parametrize(
    "keys", [{"superscience": False}, {"setting": Setting(superscience=False)}]
)
def test_without_superscience_a_role_needs_no_stardrive(keys):
    stats = best(preset="freighter", tl=11, **keys)
    assert stats.cargo_tons >= 500 and not stats.superscience


@pytest.mark.parametrize("keys", [{"superscience": True}, {"ftl": 1}])
def test_an_early_role_has_superscience_if_the_gm_asks(keys):
    assert best(preset="freighter", tl=8, **keys).ftl.value == 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "keys",
    [
        {"preset": "warship", "ftl": 2, "ddr": 40},
        {"preset": "scout", "ftl": 3, "cargo": 25, "berths": 7, "accel": 3, "sm": 7},
        {"preset": "shuttle", "seats": 30, "budget": "6M"},
    ],
)
def test_a_surprise_has_all_that_was_asked_for(keys, seed):
    wanted = requirements_from({"tl": 10, **keys})
    answer = finish(designing_at_random(wanted, wanted.role, seed))
    assert shortfalls(evaluate(answer.designs[0]), wanted) == [] and answer.caveat == ""


def test_a_surprise_that_cannot_be_had_names_the_figure():
    wanted = requirements_from({"tl": 10, "preset": "fighter", "sm": 5, "ddr": 400})
    answer = finish(designing_at_random(wanted, "fighter", 1))
    assert not answer.designs and "dDR 400" in answer.conflict and "the most is" in answer.conflict


def test_the_command_gives_the_windows_first_ship_and_prints_its_fill(tmp_path, capsys):
    out = tmp_path / "new.ship"
    assert main(["design", "--tl", "10", "--preset", "warship", "-o", str(out)]) == 0
    stats = first("warship", 10)
    assert open_ship(out) == stats.design
    line = f"{money(stats.cost.value)} to buy, {money(fuel_cost(stats).value)} to fill."
    assert capsys.readouterr().out.splitlines()[-1] == line


def test_the_commands_help_names_every_role():
    assert ROLES.replace(" or", ",").split(", ") == list(presets())
