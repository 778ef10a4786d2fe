import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

import shipyard
from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.read_ships import open_ship
from shipyard.files.toml_reading import parse, validated
from shipyard.pausable_work import finish
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import exporting
from shipyard.reports.stat_block_notes import notes_of
from shipyard.ships import design_edits
from shipyard.ships.catalog import base_catalog, catalog_of
from shipyard.ships.catalog_items_in_design import with_ids
from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design, Slot
from shipyard.ships.enums import EnergyPool, SystemSize
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address, addresses
from shipyard.ships.slot_spans import span_of
from shipyard.ships.statistics import as_it_stands, evaluate
from shipyard.ships.system_descriptions import DECADE
from tests.files.texts import to_toml
from tests.travel.making import leg, plan, ship

CASES = Path(__file__).parents[1] / "cases/supplements"
CATALOG = base_catalog()
ENGINE = ["reactionless_standard", "reactor_fusion"]


def stats(*rear, **keys):
    return evaluate(ship(rear, **keys))


def errors(design, severity="error"):
    return " ".join(p.text for p in problems_of(evaluate(design)) if p.severity == severity)


def larger(system, **keys):
    return [{"larger": system, **keys}, {"larger": system}, {"larger": system}]


def notes(of):
    return " ".join(text for _, text in notes_of(of, DECADE))


@pytest.mark.parametrize(
    ("name", "wanted"), json.loads((CASES / "expected.json").read_text()).items()
)
def test_published_designs_have_their_printed_figures(name, wanted):
    found = shipyard.stats(CASES / name)
    assert {key: found[key] for key in wanted} == wanted
    assert not [each for each in found["problems"] if each["severity"] != "note"]


def test_sm4_has_its_own_row_and_opens_the_way_for_sm5():
    tiny = stats("chemical_rocket", "fuel_tank", "armor_nanocomposite", sm=4)
    assert (tiny.dst_hp.value, tiny.ht.value, tiny.ddr[2].value) == (15, 12, 5)
    assert tiny.cost.value == 20_000 + 3_000 + 50_000 + 20_000 and not errors(tiny.design)
    assert "needs SM+6" in errors(ship(["habitat"], sm=4))
    assert "no known figures at SM+4" in errors(ship(["gasbag"], sm=4))
    thirds = [{"smaller": ["cargo_hold"] * 3}]
    assert stats(*thirds, sm=5).cargo_tons == 1.5 and errors(ship(thirds, sm=4))
    gun = {"system": "battery_major", "weapons": [{"type": "conventional_gun"}]}
    assert "no number of shots" in errors(ship([gun], sm=4), "note")


def test_halves_have_half_of_all_but_workspaces_and_power_drawn():
    whole = stats("factory_fabricator", "reactor_fusion", sm=10)
    half = stats({"halves": ["factory_fabricator", "reactor_fusion"]}, sm=10)
    assert whole.cost.value - 20e6 == 2 * (half.cost.value - 20e6)
    assert (half.power_made.value, half.power_needed.value, half.ht.value) == (1, 1, 13)
    assert half.roster.crew == whole.roster.crew and whole.ht.value == 14
    assert stats({"halves": ["habitat", ""]}, sm=6).occupancy.berths.value == 0
    assert stats("chemical_rocket", {"halves": ["fuel_tank"]}).drive.delta_v_mps.value * 40 == 3
    assert "cannot be half-size" in errors(ship([{"halves": ["stardrive"]}]))


def test_a_larger_system_is_one_sm_up_with_thrust_and_power_thrice():
    big = stats(*larger("reactionless_standard"), *larger("reactor_fusion"))
    assert (big.drive.accel_g.value, big.power_needed.value, big.power_made.value) == (1.5, 3, 6)
    assert big.cost.value == 2e6 + 3e6 + 30e6 and not errors(big.design)
    walled = stats(*larger("armor_steel"), *larger("force_screen_light"), tl=11)
    assert walled.ddr[2].value == 2 * 5 and walled.parts[-1].screen_ddr == 2 * 70
    gun = stats(*larger("battery_major", weapons=[{"type": "laser"}]))
    assert [each.size_text for each in gun.weapons] == ["1GJ"]


@pytest.mark.parametrize(
    ("rear", "keys", "cause"),
    [
        (larger("cargo_hold")[:2], {}, "this has 2"),
        ([*larger("cargo_hold"), {"larger": "cargo_hold"}], {}, "this has 1"),
        (larger("cargo_hold"), {"sm": 15}, "needs SM+15 or smaller"),
        (larger("cargo_hold", options=["shielded"])[::-1], {}, "on its first slot"),
        (["extradimensional_interface"], {"tl": 12}, "must be a core system"),
        (["ornithopter_wings"], {}, "needs Winged"),
        ([], {"features": ["cheap", "very_cheap"]}, "cannot be combined"),
    ],
)
def test_what_the_supplements_forbid_is_an_error(rear, keys, cause):
    assert cause in errors(ship(rear, **keys))


def test_any_slot_of_a_larger_system_stands_for_it_all():
    design = ship([*larger("reactionless_standard"), *larger("reactor_fusion")])
    assert as_it_stands(design.edit(damage={"systems": {"rear 3": "disabled"}})).drive is None


def test_a_small_upper_stage_takes_two_slots_and_keeps_two_sizes_down():
    design = design_edits.installed(
        ship(ENGINE), [Address("front", 1)], Slot(system="small_upper_stage")
    )
    assert design.upper_stage.sm == 6 and len(span_of(design, Address("front", 1))) == 2
    assert [each.sm for each in design_edits.resized(design, 1, 8).stages()] == [10, 8]
    assert "SM+6" in errors(design.edit(upper_stage=design.upper_stage.edit(sm=7)))


@pytest.mark.parametrize(
    ("legs", "sm", "figures"),
    [(2, 5, (10, 10, 3, 3)), (1, 4, (5, 5, 4, 1)), (4, 7, (10, 20, 0, 5)), (6, 5, (10, 30, 2, 5))],
)
def test_legs_share_one_power_point(legs, sm, figures):
    walker = stats(*["robot_leg"] * legs, central=["fuel_cell"], sm=sm)
    ground = walker.ground
    assert (ground.accel, ground.speed, ground.hnd.value, ground.sr.value) == figures
    assert walker.power_needed.value == 1


def test_a_walker_crosses_land_at_its_own_speed_until_it_loses_its_legs():
    walker, march = open_ship(CASES / "walker.ship"), leg("land", "100 mi")
    assert plan(march, ship=walker).hours == 5
    limping = walker.edit(damage={"systems": {"rear 4": "destroyed"}})
    assert plan(march, ship=limping).hours == 10
    assert as_it_stands(walker.edit(damage={"systems": {"rear core": "disabled"}})).ground is None


def test_mana_and_psi_are_pools_of_their_own():
    engine = {"system": "reactionless_standard", "options": ["mana_powered"]}
    fed, starved = ship([engine, "mana_engine"]), ship([engine, "reactor_fusion"])
    assert evaluate(fed).points(EnergyPool.MANA) == (1, 1) and evaluate(fed).power_needed.value == 0
    assert evaluate(fed).parts[1].cost.value == 500_000
    assert "needs 1 Mana Point" in errors(starved, "warning")
    flight = leg("interplanetary", "1 AU")
    assert not plan(flight, ship=fed).last and "Mana Point" in plan(flight, ship=starved).obstacle
    assert stats("psychotronic_plant", sm=5).points(EnergyPool.PSI) == (4, 0)


@pytest.mark.parametrize(
    ("rear", "keys", "mph"),
    [
        ([*ENGINE, *["armor_etherwood"] * 3], {}, 175),
        ([*ENGINE, *["armor_etherwood"] * 2], {}, None),
        ([*ENGINE, *["gasbag"] * 4], {}, 175),
        ([*ENGINE, *["gasbag"] * 3], {}, None),
        (["helicopter_rotor", "fuel_cell"], {}, 80),
        (["helicopter_rotor"] * 3, {"streamlined": True}, 250),
        (["turbofan"] * 3, {"streamlined": True}, 2000),
        (["fission_air_ram"] * 2, {"streamlined": True}, 2700),
        (["fission_air_ram"] * 2, {"streamlined": True, "features": ["nautical_lines"]}, 540),
    ],
)
def test_what_flies_and_how_fast(rear, keys, mph):
    flight = stats(*rear, **keys).flight
    assert (flight and flight.mph.value) == mph


def test_odd_engines():
    torch = stats("plasma_torch", "fuel_tank", "fuel_tank", "reactor_fusion")
    assert torch.drive.move == "5G/5 mps" and "economy mode gives 1G/25 mps" in notes(torch)
    rock = {"system": "cargo_hold", "options": ["reaction_mass"]}
    thrower = stats("mass_driver", *[rock] * 5, central=["fuel_tank"])
    assert thrower.drive.delta_v_mps.value == Fraction("2.16") and thrower.cargo_tons == 250
    assert stats(*["solar_thermal_rocket"] * 5).drive.accel_g.value * 5 == 1
    assert "needs a Solar Mirror" in errors(ship(["solar_boiler"]), "warning")


def test_features_and_their_prices():
    def built(*features):
        return stats(*ENGINE, front=["armor_steel"], features=features)

    plain = built()
    assert built("very_cheap", "self_healing").cost.value * 5 == plain.cost.value + 20_000 * 1000
    assert built("cheap").ht.value == plain.ht.value - 2
    assert built("ram").cost.value == plain.cost.value + 100_000
    assert [each.value for each in built("spread_armor").ddr] == [2, 1, 2]
    assert built("light_fighter").hnd.value == plain.hnd.value + 1
    assert built("advanced_computers").parts[1].complexity == plain.parts[1].complexity + 1


def test_a_mixed_battery_costs_pro_rata_and_each_mount_has_its_own_size():
    def battery(secondary, tertiary):
        small = {"type": "laser", "count": tertiary, "battery": "battery_tertiary"}
        return {
            "system": "battery_secondary",
            "weapons": [{"type": "laser", "count": secondary}, small],
        }

    mixed = stats(battery(5, 15))
    assert [each.size_text for each in mixed.weapons] == ["30MJ", "10MJ"]
    assert mixed.parts[1].cost.value == 6e6 and stats(battery(2, 9)).parts[1].cost.value == 3e6
    assert "the mounts take 1.03 batteries" in errors(ship([battery(5, 16)]))


def test_a_one_off_system_needs_no_setting():
    crystal = {"name": "Void crystal", "cost": "2.5M", "hnd": 1, "power_points": 2, "accel_g": 3}
    own = stats({"system": "one_off", "one_off": crystal})
    assert (own.cost.value, own.hnd.value, own.power_made.value) == (4.5e6, 0, 2)
    assert (own.drive.name, own.drive.move) == ("Void crystal", "3G/c") and not errors(own.design)


OLD_SETTING = 'hull.tons.4 = 12\nsystem.balloon = { copy_of = "cargo_hold", name = "Gasbag" }\n'


@pytest.mark.parametrize("is_a_copy", [False, True])
def test_a_setting_of_format_1_keeps_its_own_sm4_and_its_own_names(is_a_copy):
    if is_a_copy:
        ship = validated(Design, parse(f"format = 1\ntl = 9\nsm = 4\n[house_rules]\n{OLD_SETTING}"))
        read = ship.house_rules
    else:
        read = validated(Setting, parse(f"format = 1\n{OLD_SETTING}"))
    setting = validated(Setting, parse(to_toml(read)))
    catalog = catalog_of(setting)
    assert 4 in catalog.sizes_in(()) and 4 not in catalog.system["control_room"].cost
    assert catalog.find("system", "Gasbag") == "balloon" and 4 not in CATALOG.sizes_in(())


def shaped(seed):
    dice = random.Random(seed)
    design = Design(tl=dice.randint(7, 12), sm=dice.randint(4, 15), streamlined=seed % 3 == 0)
    systems = [each for each in CATALOG.system.values() if each.location != "stage"]
    for _ in range(25):
        address, system = dice.choice(addresses()), dice.choice(systems)
        if dice.random() < 0.3:
            design = design_edits.divided(
                design, address, dice.choice([SystemSize.HALF, SystemSize.SMALLER])
            )
        if parts := design.slot(address).parts:
            address = address._replace(part=dice.randrange(len(parts)))
        design = design_edits.installed(
            design, [address], design_edits.new_slot(system, CATALOG, design.tl)
        )
        if dice.random() < 0.15 and address.part is None and len(span_of(design, address)) == 1:
            design = design_edits.enlarged(design, address)
    return design


@pytest.mark.parametrize("seed", range(40))
def test_any_shapes_are_saved_worked_out_drawn_and_pasted_back(seed):
    design = shaped(seed)
    assert with_ids(validated(Design, parse(to_toml(design)))) == design
    assert "takes three slots" not in errors(design)  # no edit leaves part of a larger system
    built = evaluate(design)
    assert built.cost.value == sum(part.cost.value for part in built.parts)
    pasted = read_pasted(finish(exporting([design], ".txt", ExportOptions())).decode()).design
    assert pasted == design.edit(moved_from={})  # a stat block tells the ship, not its past drags


@pytest.mark.parametrize("system", [s.id for s in CATALOG.system.values() if s.can_be_halved])
def test_two_halves_of_one_system_hold_what_a_whole_one_does(system):
    whole, halves = stats(system, sm=12, tl=12), stats({"halves": [system] * 2}, sm=12, tl=12)
    for figure in ("cost", "power_made"):
        assert getattr(whole, figure).value == getattr(halves, figure).value
    assert whole.cargo_tons == halves.cargo_tons


def test_someone_elses_text_may_have_the_new_shapes():
    text = """Mule TL10 SM+8
    Front Hull
    [1-3] Larger Cargo Hold
    [4] Half-size Fuel Tank
    [4] Half-size Habitat
    [5-6] Robot Leg
    """
    front = read_pasted(text).design.front.systems
    assert [slot.larger for slot in front[:3]] == [True] * 3 and front[4].system == "robot_leg"
    assert [part.system for part in front[3].halves] == ["fuel_tank", "habitat"]
