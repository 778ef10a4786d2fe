"""Ships whose setting loses an entry, or loses its file."""

import pytest

from shipyard.files.read_settings import open_setting, settings_folder
from shipyard.files.save_any_document import save
from shipyard.gui.dialogs.house_rules import HouseRulesDialog
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.setting import Setting
from shipyard.workspace.house_rules_store import SettingsStore
from tests.gui.test_house_rules_dialog import new_entry
from tests.gui.test_notices import notice
from tests.strategies import ship

GUN = "electromagnetic_gun_2"
REACH = Setting(
    name="Iron Reach",
    weapon={GUN: {"copy_of": "electromagnetic_gun", "name": "Spike Gun"}},
    system={"battery_major": {"cost": {"8": 1}}},
)


@pytest.fixture
def fleet(tmp_path):
    """Pike and Warden have the setting's own gun, and Mule has none."""
    SettingsStore().save(REACH)
    armed = ship([{"system": "battery_major", "weapons": [{"type": GUN}]}], house_rules=REACH)
    designs = {"Pike": armed, "Warden": armed, "Mule": ship(["cargo_hold"])}
    for name, design in designs.items():
        save(in_setting(design, REACH).edit(name=name), tmp_path / f"{name}.ship")
    return [tmp_path / f"{name}.ship" for name in designs]


def rules(gm):
    gm.menu("House rules…")
    return gm.dialog(HouseRulesDialog)


def test_deleting_a_gun_names_its_ships_and_a_new_gun_does_not_take_its_place(
    launch, answers, fleet
):
    gm = launch(*fleet)
    dialog = rules(gm)
    listed = dialog.sentences.list
    listed.setCurrentItem(listed.topLevelItem(listed.topLevelItemCount() - 1))
    answers.choices = ["Cancel", "Remove it"]
    gm.click(dialog.sentences.remove)
    assert dialog.setting == REACH
    dialog.tabs.setCurrentWidget(dialog.entries)
    dialog.entries.show_entry("weapon", GUN)
    gm.click(dialog.entries.reset)
    first, second = answers.asked
    assert first == second and "Remove Spike Gun" in first and "have it: Pike, Warden." in first
    new_entry(gm, dialog, "weapon", "electromagnetic", "Pop Gun")
    gm.click(dialog.go)
    assert not notice(gm)
    for name in ("Pike", "Warden"):
        gm.turn_to(name)
        assert notice(gm).startswith(name) and "no Spike Gun in Iron Reach" in notice(gm)
        assert gm.ship_editor.stats.catalog.weapon[GUN].name == "Spike Gun"


@pytest.mark.parametrize("is_spoiled", [False, True])
def test_a_lost_setting_comes_back_whole_from_its_last_save(launch, answers, fleet, is_spoiled):
    file = settings_folder() / "iron_reach.setting"
    file.unlink()
    if is_spoiled:
        file.write_text("format = 3\nname = ")
    gm = launch(fleet[-1])
    dialog = rules(gm)
    assert dialog.partial_bar.isVisible() and "partial copy" in dialog.partial_text.text()
    answers.choices = ["Cancel", "Replace"]
    gm.click(dialog.go)
    assert dialog.isVisible() and "partial copy" in answers.asked[0]
    gm.click(dialog.restore)
    assert not dialog.partial_bar.isVisible()
    gm.click(dialog.go)
    assert open_setting(file) == REACH == gm.ship_editor.design.house_rules


def test_saving_one_ships_copy_leaves_another_ships_rules_alone(
    launch, fleet, monkeypatch, tmp_path
):
    battery = in_setting(ship(["battery_major"]), REACH)
    save(battery, fleet[0])
    monkeypatch.setenv("SHIPYARD_HOME", str(tmp_path / "a friend"))
    gm = launch(fleet[0], fleet[-1])
    dialog = rules(gm)
    assert dialog.partial_bar.isVisible() and not dialog.restore.isVisible()
    gm.click(dialog.go)
    assert "iron_reach" in gm.session.settings
    assert gm.session.workspace.at(fleet[0]).value.house_rules.system == REACH.system
