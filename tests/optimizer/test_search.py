import math

import pytest

from shipyard.cli import main
from shipyard.files.read_ships import open_ship
from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.requirements import (
    FIGURES,
    Requirements,
    figure_of,
    presets,
    requirements_from,
    shortfalls,
)
from shipyard.reports.voyage_verdict import warnings
from shipyard.ships.catalog import base_catalog, built_in_settings
from shipyard.ships.design import Design, Section
from shipyard.ships.enums import SECTIONS
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from shipyard.travel.plan import Plan
from tests.travel.making import EXAMPLES, example, leg, ship, voyage

TYPICAL = {"tl": 10, "cargo": 200, "accel": 2, "ftl": 1, "berths": 8}
LONE_PILOT = {"system": "control_room", "stations": 1}


def best(**keys):
    wanted = requirements_from(keys)
    answer = design_ships(wanted, alternatives=0)
    assert answer.conflict == ""
    stats = evaluate(answer.designs[0])
    assert shortfalls(stats, wanted) == []
    return stats


def conflict(**keys):
    answer = design_ships(requirements_from(keys))
    assert answer.designs == []
    return answer.conflict


def systems(stats):
    return {part.system.id for part in stats.parts}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_examples_figures_never_give_a_dearer_ship(name):
    design = example(name)
    stats = evaluate(design)
    keys = {key: value for key in FIGURES if (value := figure_of(stats, key)) != math.inf}
    keys |= {"weapons": int(keys["weapons"]), "tl": design.tl, "streamlined": design.streamlined}
    keys["setting"] = built_in_settings().get(design.setting)
    # Switches are the GM's to throw, so an example that has one is asked for on a hull with it.
    if switches := [feature.id for feature in stats.frame.features if feature.switch]:
        keys["pinned"] = design.edit(front={}, central={}, rear={}, features=switches)
    assert shortfalls(stats, Requirements(**keys)) == []
    assert best(**keys).cost.value <= stats.cost.value


@pytest.mark.parametrize("tl", range(7, 13))
@pytest.mark.parametrize("preset", presets())
def test_every_preset_gives_a_ship_with_its_armor_outermost(preset, tl):
    stats = best(tl=tl, preset=preset)
    for section in ("front", "central", "rear"):
        numbers = [part.address.number for part in stats.armor(section)]
        assert numbers == list(range(1, len(numbers) + 1))


def test_the_alternatives_are_really_different():
    designs = [evaluate(each) for each in design_ships(Requirements(**TYPICAL)).designs]
    assert len({(each.design.sm, each.drive.engine.id) for each in designs}) == len(designs) == 4
    assert designs[0].cost.value == min(each.cost.value for each in designs) == 7_900_000


def test_a_rocket_asked_only_for_thrust_gets_a_useful_delta_v():
    stats = best(tl=10, accel=1, superscience=False)
    assert not stats.superscience and figure_of(stats, "delta_v") >= 5.6


def test_a_hair_over_a_whole_number_of_holds_takes_another():
    assert best(tl=10, sm=15, cargo="150000.01", maximise="ddr").cargo_tons == 300_000


def test_fill_the_rest_keeps_the_pins():
    pinned = ship(["", "fusion_torch"], ["", "", "array_science"], name="Mine")
    filled = best(tl=10, pinned=pinned, cargo=100, delta_v=40, berths=6).design
    assert filled.name == "Mine"
    assert all(filled.slot(address) == slot for address, slot in pinned.slots() if slot.system)


def test_fill_the_rest_fills_a_divided_slot_and_fuels_a_pinned_rocket():
    pinned = ship(["fusion_rocket"], [{"smaller": ["engine_room"]}])
    stats = best(tl=10, pinned=pinned, accel=1)
    assert {"fusion_rocket", "fuel_tank", "engine_room"} <= systems(stats)


def test_a_pin_that_breaks_a_rule_is_named():
    assert "only in the rear" in conflict(tl=10, pinned=ship([], ["chemical_rocket"]))


@pytest.mark.parametrize("goal", ["hangar", "berths", "ftl", "delta_v", "accel"])
def test_anything_more_than_the_maximum_is_over_the_budget(goal):
    keys = {"tl": 9, "sm": "7-9", "cargo": 30, "superscience": goal != "delta_v"}
    most = figure_of(best(**keys, budget="9M", maximise=goal), goal)
    assert most > 0
    assert best(**keys, **{goal: most + 1}).cost.value > 9_000_000


def test_house_rules_change_the_answer():
    strong = Setting(name="Strong", system={"reactionless_rotary": {"accel_g": 2}})
    assert "reactionless_rotary" not in systems(best(**TYPICAL))
    assert "reactionless_rotary" in systems(best(**TYPICAL, setting=strong))


def test_a_starway_drive_does_two_jobs():
    stats = best(tl=10, accel=0.5, ftl=1, setting=built_in_settings()["stellar_winds"])
    assert stats.drive.parts[0].ftl


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"sm": 6, "cargo": 500}, ["has 500 tons of cargo.", "the most is 95 tons"]),
        ({"cargo": 1e24}, ["the most is"]),
        ({"ftl": 1, "superscience": False, "sm": 8}, ["without superscience has FTL-1."]),
        (
            {"cargo": 500, "ddr": 1, "budget": "1M"},
            ["together with a budget of $1M", "the cheapest is"],
        ),
        (
            {"preset": "freighter", "cargo": 200, "budget": "1M"},
            ["Without FTL-1 and the requirements not named here", "$1M, the cheapest is"],
        ),
        ({"sm": 2}, ["no legal"]),
    ],
)
def test_a_conflict_names_what_clashes_and_how_near_it_gets(keys, words):
    message = conflict(tl=10, **keys)
    assert [word for word in words if word not in message] == []


TO_MARS = leg("interplanetary", origin="earth", destination="mars")


@pytest.mark.parametrize(
    ("trip", "superscience"),
    [
        (voyage(leg("launch"), leg("hyperspace", "150 pc"), leg("landing")), True),
        (voyage(leg("launch", world="moon"), leg("interplanetary", "1 AU"), rule="delta_v"), False),
        (voyage(TO_MARS | {"cruise": "40 mps"}, rule="delta_v"), False),
        (voyage(leg("air", "3000 km"), rule="starflight"), True),
    ],
)
def test_a_ship_designed_for_a_voyage_flies_it_with_its_margin(trip, superscience):
    stats = best(tl=10, sm="5-7", voyage=trip, superscience=superscience, margin=20)
    planned = Plan(trip, stats.design)
    assert planned.last is None and warnings(planned) == []
    step, full = planned.rows[-1].step, planned.rules[0].capacity
    if step.leg.kind == "interplanetary" and not step.leg.cruise:
        assert (
            Plan(trip.edit(fuel=trip.fuel.edit(capacity=full * 4 / 5)), stats.design).last is None
        )
    else:
        assert planned.rows[-1].fuel_left >= full / 5


def test_a_voyage_that_no_ship_flies():
    assert "flies the voyage" in conflict(tl=10, sm=6, voyage=voyage(leg("hyperspace", "9000 pc")))


def test_the_command(tmp_path, capsys):
    out = tmp_path / "new.ship"
    words = "design --tl 10 --cargo 200 --accel 2 --ftl 1 --berths 8 --ddr 1 --streamlined -o"
    assert main([*words.split(), str(out), "--no-superscience", "--sm", "8"]) == 1
    assert "FTL-1" in capsys.readouterr().out and not out.exists()
    assert main([*words.split(), str(out)]) == 0
    assert (
        shortfalls(evaluate(open_ship(out)), Requirements(**TYPICAL, ddr=1, streamlined=True)) == []
    )
    assert main(["design", "--tl", "99", "-o", str(out)]) == 2


def armored(stats):
    return [bool(stats.armor(section)) for section in SECTIONS]


@pytest.mark.parametrize("done", range(3))
def test_armor_goes_to_the_sections_that_lack_it(done):
    hull = Design(tl=10, sm=8).with_section(
        SECTIONS[done], Section(systems=["armor_nanocomposite"])
    )
    stats = best(tl=10, pinned=hull, ddr=5)
    assert [len(stats.armor(section)) for section in SECTIONS][done] == 1
    assert all(armored(stats)) and min(figure.value for figure in stats.ddr) >= 5


def test_an_engine_that_needs_a_thick_stern_gets_it_there():
    engine = next(each for each in base_catalog().system.values() if each.min_rear_ddr)
    hull = Design(tl=10, sm=12, rear=Section(systems=["", "", "", "", "", engine.id]))
    stats = best(tl=10, pinned=hull, accel=1)
    assert stats.drive.engine == engine and stats.ddr[2].value >= engine.min_rear_ddr


def test_a_streamlined_hull_with_only_rear_armor_gets_more_forward():
    hull = Design(tl=10, sm=8, streamlined=True, rear=Section(systems=["armor_steel"]))
    assert any(armored(best(tl=10, pinned=hull, streamlined=True))[:2])


@pytest.mark.parametrize(
    "keys",
    [
        {"weapons": 2},
        {"sm": 5, "maximise": "weapons", "budget": "1M"},
        {"preset": "freighter", "sm": 5, "cargo": 1, "berths": 0, "ftl": 0, "ddr": 0, "weapons": 1},
        {"weapons": 1, "pinned": ship([], [], sm=7).edit(front={"core": LONE_PILOT})},
    ],
)
def test_a_lone_pilots_weapons_are_fixed_mounts(keys):
    stats = best(tl=10, **{"accel": 1} | keys)
    assert stats.weapons and all(each.fixed for each in stats.weapons)
    assert "turret_gunners" not in [role.id for role in stats.roster.roles]


def test_a_ship_with_a_bridge_crew_has_turrets():
    assert [each.fixed for each in best(tl=10, sm=8, weapons=1).weapons] == [False]


def test_the_settings_supplements_are_used_and_the_ship_records_them():
    keys = {"tl": 10, "preset": "fighter", "ddr": 2}
    plain = best(**keys).design
    assert (plain.sm, plain.supplements) == (5, ())
    small = best(**keys, setting=Setting(name="Small craft", supplements=[4]), volumes=[2]).design
    assert (small.sm, small.supplements) == (4, (2, 4))


def test_fill_the_rest_uses_the_ships_own_supplements():
    hull = Design(tl=10, sm=8)
    usual, wider = (
        best(tl=10, pinned=hull.edit(supplements=volumes), accel=1, ddr=10).parts
        for volumes in ((), range(2, 9))
    )
    assert {part.system.volume for part in usual} == {1}
    assert {part.system.volume for part in wider} > {1}


def test_fill_the_rest_changes_nothing_but_the_slots():
    pinned = example("stoat-smuggler").edit(
        central={}, supplements=[3], faction="Reds", look=7, notes="Mine", variant_of="Weasel"
    )
    filled = best(tl=10, pinned=pinned, preset="freighter", cargo=100, volumes=[4]).design
    assert filled != pinned == filled.edit(central={})


def test_a_feature_that_lowers_the_whole_price_lets_a_smaller_budget_do():
    sale = Setting(name="Sale", feature={"exposed_radiators": {"ship_cost_mult": 0.5}})
    hull = Design(tl=10, sm=8, house_rules=sale)
    full_price = best(**TYPICAL, pinned=hull).cost.value
    cheap = hull.edit(features=["exposed_radiators"])
    assert best(**TYPICAL, pinned=cheap, budget=full_price / 2).cost.value == full_price / 2


def test_a_hull_whose_control_room_must_eject_gets_it_outside_the_core():
    stats = best(tl=10, pinned=Design(tl=10, sm=6, features=["emergency_ejection"]), accel=1)
    assert [part.address.is_core for part in stats.parts if part.is_control_room] == [False]


@pytest.mark.parametrize("preset", ["", "freighter"])
@pytest.mark.parametrize(
    "rules",
    [
        {"must_have": ["soft_landing"]},
        {"must_have": ["sickbay"]},
        {"must_have": ["laser"]},
        {"always": ["exposed_radiators"]},
        {"always": ["emergency_ejection"]},
        {"min_sm": {"ftl": 10}},
        {"times": {"armor": {"ddr": 1.5}}},
    ],
)
def test_a_designed_ship_obeys_each_kind_of_house_rule(rules, preset):
    stats = best(**TYPICAL, ddr=6, preset=preset, setting=Setting(**rules))
    assert stats.design.sm >= rules.get("min_sm", {}).get("ftl", 0)


def test_fill_the_rest_keeps_the_name_of_an_empty_slot():
    hull = Design(tl=10, sm=8, central=Section(systems=[{"name": "Captain's garden"}]))
    slot = best(tl=10, pinned=hull, cargo=100).design.central.systems[0]
    assert slot.system and slot.name == "Captain's garden"
