from pathlib import Path

import pytest

import shipyard
from shipyard.base_model import REFUSALS
from shipyard.files.read_settings import open_setting
from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.requirements import requirements_from
from shipyard.ships import add_and_list_house_rules, house_rule_edits
from shipyard.ships.catalog import catalog_of
from shipyard.ships.catalog_items_in_design import embedded, in_setting
from shipyard.ships.checks import problems_of
from shipyard.ships.enums import CatalogGroup, FigureChange, SettingLimit
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from tests.files.texts import to_toml
from tests.travel.making import example, ship


def four_rules():
    setting = add_and_list_house_rules.with_figure_rule(
        Setting(), FigureChange.TIMES, "reactionless_engine", "cost", "4"
    )
    setting = add_and_list_house_rules.with_limit(setting, SettingLimit.FTL, "2")
    setting = add_and_list_house_rules.with_figure_rule(
        setting, FigureChange.PLUS, "control_room", "hnd_mod", "+1"
    )
    return add_and_list_house_rules.with_only(
        setting, CatalogGroup.DRIVES, ["fusion_torch", "reactionless_hot"]
    )


def test_each_rule_reads_as_a_sentence_beside_the_book():
    setting = house_rule_edits.with_figure(four_rules(), "system", "stardrive", "cost", "8", "5M")
    assert [change[:2] for change in add_and_list_house_rules.changes_of(setting)] == [
        ("No FTL above 2.", "no limit"),
        ("The only drives allowed: Fusion Torch and Hot Reactionless Engine.", "all"),
        ("Reactionless engines cost ×4.", "×1"),
        ("Control Room gives +1 Hnd.", "+0"),
        ("Stardrive Engine: cost is $5M at SM+8.", "$10M"),
    ]


def test_the_rules_change_the_ship_and_travel_with_its_file():
    plain = ship(["reactionless_hot", "reactionless_standard", *["stardrive"] * 3])
    ruled = evaluate(embedded(in_setting(plain, four_rules())))
    assert ruled.cost.value == evaluate(plain).cost.value + 3 * (3e6 + 1e6)
    assert ruled.hnd.value == evaluate(plain).hnd.value + 1
    broken = [each.text for each in problems_of(ruled) if each.severity == "error"]
    assert broken == [
        "Standard Reactionless Engine is not allowed in House rules.",
        "House rules allows no FTL above 2.",
    ]


def test_the_optimizer_keeps_to_them():
    asked = {"tl": 11, "sm": 8, "accel": 1, "maximise": "ftl", "setting": four_rules()}
    best = evaluate(design_ships(requirements_from(asked), 0).designs[0])
    assert best.ftl.value == 2 and best.drive.engine.id in ("fusion_torch", "reactionless_hot")


@pytest.mark.parametrize("version", [1, 2])
def test_removing_every_change_leaves_the_book(version):
    setting = open_setting(Path(__file__).parents[1] / f"formats/{version}/whole.setting")
    setting = setting.edit(limits={"sm": 9}, based_on="")
    while changes := list(add_and_list_house_rules.changes_of(setting)):
        setting = changes[-1].removed()
    merchant = example("merchant")
    assert evaluate(in_setting(merchant, setting)).cost == evaluate(in_setting(merchant, None)).cost


def test_a_rule_about_nothing_is_refused_by_name():
    with pytest.raises(REFUSALS, match="cost_times: unknown system 'stardriv'"):
        catalog_of(Setting(cost_times={"stardriv": 2}))


def test_the_handout_lists_the_rules(tmp_path):
    (tmp_path / "a.setting").write_text(to_toml(four_rules().edit(based_on="stellar_winds")))
    for name in ("a.txt", "a.pdf"):
        shipyard.export([tmp_path / "a.setting"], tmp_path / name)
    text = (tmp_path / "a.txt").read_text("utf-8")
    assert "Reactionless engines cost ×4." in text and "From Stellar Winds" in text
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
