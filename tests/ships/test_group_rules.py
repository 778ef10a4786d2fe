"""House rules over a group: multiply, add, cap, limit, require and ban."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shipyard
from shipyard.base_model import REFUSALS, explain
from shipyard.combat.attack_damage_stats import Aim, attack_in, attack_of
from shipyard.errors import InputError
from shipyard.files.read_settings import open_setting
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.requirements import requirements_from
from shipyard.reports.ship_json import ship_data
from shipyard.reports.stat_block import stat_block
from shipyard.ships.add_and_list_house_rules import changes_of
from shipyard.ships.catalog import catalog_of
from shipyard.ships.catalog_items_in_design import has_outdated_rules, in_setting
from shipyard.ships.checks import problems_of
from shipyard.ships.damage_dice import multiplied, typed_dice
from shipyard.ships.enums import FigureChange
from shipyard.ships.figure_rules import USUAL_FIGURES, FigureRule, figures_for
from shipyard.ships.rule_groups import GROUPS
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from tests.strategies import CATALOG, ship


def battery(weapon, **keys):
    return {"system": "battery_major", "weapons": [{"type": weapon, **keys}]}


PLAIN = ship(
    ["armor_steel", "control_room", battery("laser"), battery("missile"), "habitat"],
    rear=["fusion_torch", "fuel_tank", "stardrive", "reactor_fusion", "solar_panel"],
)


def ruled(design=PLAIN, **rules):
    return evaluate(in_setting(design, Setting(name="Ours", **rules)))


def errors(stats):
    return [each.text for each in problems_of(stats) if each.severity == "error"]


def working(figure):
    return [(step.label, step.amount) for step in figure.steps]


@pytest.mark.parametrize(("streamlined", "book"), [(False, 5), (True, 3)])
def test_all_armor_is_doubled_with_its_working(streamlined, book):
    stats = ruled(PLAIN.edit(streamlined=streamlined), times={"armor": {"ddr": 2}})
    assert working(stats.ddr[0]) == [("Steel Armor", book), ("All armor has dDR ×2", book)]


def test_streamlined_ddr_may_have_a_multiplier_of_its_own():
    times = {"armor": {"ddr": 2, "ddr_streamlined": 3}}
    assert ruled(PLAIN.edit(streamlined=True), times=times).ddr[0].value == 9


def test_multipliers_stack_and_come_before_sums_and_caps():
    rules = {"plus": {"armor": {"ddr": 1}}, "times": {"Steel Armor": {"dDR": 3}, "all": {"ddr": 2}}}
    assert ruled(**rules).ddr[0].value == 31
    assert ruled(**rules, at_most={"armor": {"ddr": 12}}).ddr[0].value == 12


def test_reactors_make_more_and_other_plants_do_not():
    stats = ruled(plus={"reactors": {"power_points": 1}})
    assert working(stats.power_made) == [
        ("Fusion Reactor", 2),
        ("Reactors make 1 more Power Point", 1),
        ("Solar Panel Array", 1),
    ]


@pytest.mark.parametrize(("rating", "made"), [(1, 2), (2, 4)])
def test_a_reactors_stated_rating_follows_the_rule(rating, made):
    design = ship([{"system": "reactor_fusion", "power_points": rating}], tl=10)
    stats = ruled(design, times={"power": {"power_points": 2}})
    assert (stats.power_made.value, errors(stats)) == (made, [])


def test_a_hungrier_stardrive_still_doubles_its_rating():
    stats = ruled(ship(["super_stardrive"]), plus={"ftl": {"power_needed": 1}})
    assert (stats.ftl.value, stats.power_needed.value) == (2, 4)


def test_drives_hulls_and_features_show_the_rule_in_their_working():
    design = PLAIN.edit(features=["stealth"])
    times = {"rockets": {"accel_g": 2, "mps_per_tank": 3}, "hull": {"dst_hp": 2}}
    stats, book = ruled(design, times={**times, "stealth": {"cost": 2}}), evaluate(design)
    for key, rule, times_more in (
        ("accel_g", "Rockets have acceleration in G ×2", 1),
        ("delta_v_mps", "Rockets have delta-V a tank in mps ×3", 2),
        ("dst_hp", "Hulls have dST/HP ×2", 1),
    ):
        assert working(stats.figures[key])[-1] == (rule, book.figures[key].value * times_more)
    assert working(stats.cost)[-1][1] == stats.cost.value - book.cost.value > 0


def test_beams_do_half_damage_on_the_sheet_in_a_fight_and_in_gcs(tmp_path):
    stats, book = ruled(times={"beams": {"damage": 0.5}}), evaluate(PLAIN)
    (laser, missile), (book_laser, book_missile) = stats.weapons, book.weapons
    assert (book_laser.dice, laser.dice, missile.dice) == ("3d×5", "7d+2", book_missile.dice)
    assert "7d+2(2) burn" in str(stat_block(stats.whole).blocks)
    assert str(attack_of(laser, Aim())) == "7d+2(2)"
    save(stats.whole, tmp_path / "a.ship")
    shipyard.export([tmp_path / "a.ship"], tmp_path / "a.gcs")
    assert '"base": "7d+2"' in json.dumps(json.loads((tmp_path / "a.gcs").read_text("utf-8")))


def test_a_rule_about_weapons_reaches_warheads_and_prices_a_battery_once():
    design = ship([battery("missile", warhead="nuclear_25kt")])
    stats = ruled(design, times={"weapons": {"damage": 2, "cost": 3}})
    assert str(attack_of(stats.weapons[0], Aim(linked=True))) == "3d×2,000"
    assert stats.cost.value == 3 * evaluate(design).cost.value
    assert ruled(design, times={"missiles": {"cost": 3}}).cost.value == stats.cost.value


@pytest.mark.parametrize("factor", ["1/10", "1/3", "1/2", "3/2", "2", "10"])
def test_multiplied_dice_keep_their_average_and_can_be_rolled(factor):
    for dice in (*CATALOG.gunnery.beam_damage["standard"], *CATALOG.gunnery.shell_damage):
        result, wanted = (
            multiplied(dice, Fraction(factor)),
            typed_dice(dice).mean * Fraction(factor),
        )
        assert abs(typed_dice(result).mean - wanted) <= max(Fraction(1, 2), wanted / 20)
        assert attack_in(result).times.denominator == 1


@pytest.mark.parametrize(
    ("rules", "broken"),
    [
        ({"min_sm": {"stardrive": 9}}, "Stardrive Engine needs SM+9 in Ours."),
        ({"min_sm": {"ftl": "SM+9"}}, "Stardrive Engine needs SM+9 in Ours."),
        ({"max_sm": {"beams": 7}}, "Laser needs SM+7 or smaller in Ours."),
        ({"min_tl": {"reactors": 12}}, "Fusion Reactor needs TL12 in Ours."),
        ({"banned": ["missiles"]}, "Missile Launcher is banned in Ours."),
        ({"must_have": ["engine_room"]}, "Every ship in Ours must have: Engine Room."),
        ({"must_have": ["defense"]}, "Every ship in Ours must have: defenses."),
        ({"always": ["winged"]}, "Winged needs a hull that is streamlined."),
    ],
    ids=str,
)
def test_a_ship_that_breaks_a_rule_is_told_which(rules, broken):
    design = PLAIN.edit(tl=11)
    assert errors(evaluate(design)) == []
    assert errors(ruled(design, **rules)) == [broken]


def test_a_ship_at_the_limit_is_legal():
    rules = {"min_sm": {"ftl": 8}, "max_sm": {"ftl": 8}, "must_have": ["armor", "laser"]}
    assert errors(ruled(PLAIN.edit(tl=11), **rules, limits={"tl": 11})) == []


def test_nothing_above_a_tl_covers_superscience_that_is_fitted_early():
    design = ship([battery("graviton")], tl=10)
    assert errors(evaluate(design)) == []
    (error,) = errors(ruled(design, limits={"tl": 10}))
    assert error == "Graviton Beam is above TL10, the limit in Ours."


def test_every_ship_has_a_feature_once_and_pays_for_it():
    ticked = PLAIN.edit(features=["exposed_radiators", "stealth"])
    for design in (PLAIN, ticked):
        stats = ruled(design, always=["exposed_radiators", "stealth"])
        assert [each.id for each in stats.frame.features] == ["exposed_radiators", "stealth"]
        assert stats.cost.value == evaluate(ticked).cost.value


def test_the_optimizer_designs_by_the_rules():
    asked = {"tl": 11, "ftl": 1, "ddr": 20}
    rules = Setting(min_sm={"ftl": 9}, times={"armor": {"ddr": 2}}, always=["stealth"])
    design = design_ships(requirements_from(asked | {"setting": rules}), 0).designs[0]
    assert design.sm == 9 and errors(evaluate(design)) == []
    assert evaluate(design).ddr[0].value >= 20 > evaluate(in_setting(design, None)).ddr[0].value


OWN = {"system": {"warp": {"copy_of": "stardrive", "name": "Warp Core"}}}


@pytest.mark.parametrize(
    "rules",
    [
        {"times": {"armor": {"ddr": 2}}},
        {"times": {"Steel Armor": {"ddr": 2}, "warp": {"ftl": 2}}, **OWN},
        {"times": {"hull": {"dst_hp": 2}}},
        {"cost_times": {"stardrives": 2, "Warp Core": 3}, **OWN},
        {"plus": {"beams": {"s_acc": 1}}},
        {"min_sm": {"stardrive": 9, "warp_core": 9}, **OWN},
        {"banned": ["reactors", "warp"], **OWN},
        {"must_have": ["Warp Core"], **OWN},
        {"always": ["Fins"], "feature": {"f": {"copy_of": "stealth", "name": "Fins"}}},
    ],
    ids=str,
)
def test_a_ship_opens_alone_with_its_figures_and_knows_when_they_change(rules, tmp_path):
    design = in_setting(PLAIN, Setting(name="Ours", **rules))
    save(design, tmp_path / "a.ship")
    (tmp_path / "ours.setting").write_text("format = 3\nname = 'Ours'\ntimes.armr.ddr = 2")
    opened = open_ship(tmp_path / "a.ship")
    assert (
        stat_block(opened)
        == stat_block(design)
        != stat_block(in_setting(PLAIN, Setting(name="Ours")))
    )
    assert not has_outdated_rules(opened, design.house_rules)
    assert has_outdated_rules(opened, Setting(name="Ours"))


def test_a_rule_about_what_is_not_aboard_is_kept_but_does_not_date_the_ship(tmp_path):
    rules = Setting(name="Ours", min_sm={"sail": 9}, times={"guns": {"damage": 2}})
    save(in_setting(PLAIN, rules.edit(factions={"League": {}})), tmp_path / "a.ship")
    opened = open_ship(tmp_path / "a.ship")
    assert opened.house_rules == rules
    assert not has_outdated_rules(opened, Setting(name="Ours"))


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (
            "times.armr.ddr = 2",
            "times: unknown group or catalog entry 'armr'; did you mean 'armor'",
        ),
        ("times.armor.accel_g = 2", "All armor has no figure 'accel_g'; use one of: ddr, cost"),
        ("plus.laser.cabins = 2", "plus laser: Laser has no figure 'cabins'"),
        ("times.armor.colour = 2", "no figure 'colour'"),
        ("plus.beams.damage = 2", "the damage of beams can only be multiplied"),
        ("times.armor.ddr = -1", "times armor ddr: should be at least 0"),
        ("times.armor = 2", "times armor: should be a table"),
        ("min_sm.stardriv = 9", "min_sm: unknown group or catalog entry 'stardriv'"),
        ("min_sm.hydrogen = 9", "name something that is fitted"),
        ("min_sm.ftl = 99", "from 0 to 30"),
        ("always = ['radiatorz']", "always: unknown feature 'radiatorz'"),
        ("always = ['cheap', 'very_cheap']", "cannot be combined"),
        ("always = ['stealth']\nbanned = ['stealth']", "since it is banned"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused_with_its_cause(rule, message, tmp_path):
    (tmp_path / "a.setting").write_text(f"format = 3\n{rule}")
    with pytest.raises(InputError, match=message):
        open_setting(tmp_path / "a.setting")


def test_each_rule_is_one_sentence_that_can_be_removed():
    setting = Setting(
        supplements=[4],
        limits={"tl": 10},
        always=["exposed_radiators"],
        times={"armor": {"ddr": 2}, "beam": {"damage": 0.5}},
        plus={"reactor": {"power_points": 1}, "habitat": {"cost": "-$1M"}},
        min_sm={"ftl": 9},
        banned=["sail"],
        tables={"monthly_wage": 6000, "loan_interest": 0.08},
        factions={"League": {"family": "wedge"}},
    )
    assert [change.sentence for change in changes_of(setting)] == [
        "In play: Spaceships 4: SM+4 hulls and legs.",
        "Nothing is above TL10.",
        "Every ship has Exposed Radiators.",
        "All armor has dDR ×2.",
        "Beams do half damage.",
        "Reactors make 1 more Power Point.",
        "Habitat costs $1M less.",
        "Stardrives need SM+9.",
        "Sails are banned.",
        "The monthly wage is $6,000.",
        "The yearly interest is 8%.",
        "League is a faction, with a look of its own.",
    ]
    while changes := list(changes_of(setting)):
        setting = changes[0].removed()
    assert setting == Setting()


def test_what_is_taken_on_trust_of_a_category_is_true():
    entries = CATALOG.entries_by_kind
    for key, figures in USUAL_FIGURES.items():
        for change in FigureChange:
            assert set(figures) <= set(figures_for(GROUPS[key], change, entries))


def test_building_the_catalog_reads_almost_none_of_its_entries():
    script = """
from shipyard.ships import catalog, setting
read = []
validate = catalog.System.model_validate
catalog.System.model_validate = lambda keys: read.append(keys) or validate(keys)
catalog.catalog_of(setting.Setting(
    times={"armor": {"ddr": 2}, "beam": {"damage": 0.5}}, cost_times={"ftl": 4},
    plus={"reactor": {"power_points": 1}}, min_sm={"stardrive": 9}, always=["exposed_radiators"],
))
print([keys["id"] for keys in read])
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "['stardrive']"


@settings(max_examples=150, deadline=None)
@given(st.data())
def test_no_rule_that_is_accepted_breaks_a_ship(data):
    group = data.draw(st.sampled_from(list(GROUPS.values())))
    change = data.draw(st.sampled_from(list(FigureChange)))
    figure = data.draw(
        st.sampled_from(figures_for(group, change, CATALOG.entries_by_kind) or ["tl"])
    )
    amount = data.draw(st.sampled_from([0, "1/3", 1000, 10**6, -(10**6)]))
    try:
        setting = Setting(**{change: {group.key: {figure: amount}}})
        catalog = catalog_of(setting)
    except REFUSALS as error:
        assert str(change) in explain(error)
        return
    rule = FigureRule(group, figure, change, Fraction(amount))
    for _, entry in group.members(catalog.entries_by_kind):
        assert entry.with_keys({}) == entry
    design = in_setting(PLAIN, setting)
    assert ship_data(design) and stat_block(design)
    assert [each.sentence for each in changes_of(setting)] == [f"{rule.sentence}."]
