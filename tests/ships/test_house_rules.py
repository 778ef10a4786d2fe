import pytest

from shipyard.base_model import REFUSALS
from shipyard.files.read_settings import open_setting, settings_folder, settings_in
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.reports.ship_json import ship_data
from shipyard.reports.stat_block import stat_block
from shipyard.ships.catalog import REFERENCES, base_catalog, catalog_of
from shipyard.ships.catalog_items_in_design import (
    has_outdated_rules,
    in_setting,
    with_own_rules_only,
)
from shipyard.ships.house_rule_edits import (
    entries_of,
    figures_of,
    with_copy,
    with_figure,
    without_item_rules,
)
from shipyard.ships.setting import KINDS, Setting
from tests.strategies import CATALOG, ship

OURS = Setting(name="Ours")
ROOMY = with_figure(OURS, "system", "cargo_hold", "cargo_tons", "8", "60")


def test_a_corrected_cell_leaves_the_rest_and_is_marked():
    hold = catalog_of(ROOMY).system["cargo_hold"]
    assert (hold.cargo_tons[8], hold.cargo_tons[9]) == (60, 150)
    assert hold.doubts()["cargo_tons"] == "house-rule"
    assert with_figure(ROOMY, "system", "cargo_hold", "cargo_tons", "8", None) == OURS
    assert with_figure(ROOMY, "system", "cargo_hold", "cargo_tons", "8", "50") == OURS


def test_money_may_be_typed_short():
    setting = with_figure(OURS, "room", "lab", "cost", "", "$2.5M")
    assert catalog_of(setting).room["lab"].cost == 2_500_000


def test_a_copy_takes_its_originals_corrections_and_options():
    setting, copy = with_copy(ROOMY, "system", "cargo_hold")
    slot = {"system": copy, "options": ["shielded"]}
    assert ship_data(ship([slot], house_rules=setting))["load"] == 30
    assert without_item_rules(setting, "system", copy) == ROOMY


@pytest.mark.parametrize("kind", [*KINDS, "hull", "tables"])
def test_typing_nothing_changes_no_figure(kind):
    entry = next(iter(entries_of(CATALOG, kind).values()))
    assert {with_figure(OURS, kind, entry.id, key, "8", None) for key in figures_of(entry)} == {
        OURS
    }


@pytest.mark.parametrize(
    "rules",
    [
        {"system": {"armor_steel": {"ddr": 9}}},
        {"system": {"Steel Armor": {"ddr": 9}}},
        {"system": {"Steel Armour": {"ddr": 9}}},
        {"system": {"fusion_torch": {"fuel": "goo"}}, "fuel": {"goo": {"copy_of": "water"}}},
        {"fuel": {"hydrogen": {"cost_per_ton": 1}}},
        {"fuel": {"coolant": {"cost_per_ton": 1}}},
        {"room": {"cabin": {"sleeps": 3}}},
        {"hull": {"dst_hp": {"SM+8": 75}}},
        {"banned": ["Steel Armor"]},
        {"superscience": False},
    ],
    ids=str,
)
def test_a_ship_opens_the_same_without_its_setting(rules, tmp_path):
    plain = ship(["armor_steel", "habitat"], rear=["fusion_torch", "fuel_tank"], coolant_tons=2)
    design = in_setting(plain, Setting(name="Ours", **rules))
    save(design, tmp_path / "a.ship")
    opened = open_ship(tmp_path / "a.ship")
    assert stat_block(opened) == stat_block(design)
    assert stat_block(opened).blocks != stat_block(plain).blocks
    assert not has_outdated_rules(opened, design.house_rules)
    assert has_outdated_rules(opened, OURS)


def test_only_changes_that_touch_a_ship_are_kept_or_noticed():
    design = in_setting(ship(["habitat"]), ROOMY)
    assert with_own_rules_only(design).house_rules == OURS
    assert not has_outdated_rules(design, OURS)
    assert has_outdated_rules(design, OURS.edit(banned=["habitat"]))


def test_a_ship_finds_the_gms_setting_and_a_bad_one_is_only_reported(tmp_path):
    settings_folder().mkdir(parents=True)
    save(ROOMY, settings_folder() / "ours.setting")
    (settings_folder() / "bad.setting").write_text("format = 1\n[system.warp_core]\ntl = 9")
    path = tmp_path / "a.ship"
    path.write_text('format=1\ntl=9\nsm=8\nsetting="Ours"\nfront.systems=["cargo_hold"]')
    assert ship_data(open_ship(path))["load"] == 60
    assert open_setting(settings_folder() / "ours.setting") == ROOMY
    (failure,) = settings_in(settings_folder())[1]
    assert "bad.setting: system warp_core" in failure


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"system": {"habitat": {"cabinz": 1}}}, "did you mean 'cabins'"),
        ({"system": {"habitat": {"cost": -1}}}, "negative"),
        ({"system": {"habitat": {"cost": {"99": 1}}}}, "is not from SM"),
        ({"system": {"ion_drive": {"fuel": "mud"}}}, "unknown fuel"),
        ({"banned": ["habitatt"]}, "did you mean 'habitat'"),
    ],
)
def test_nonsense_is_refused(rules, message):
    with pytest.raises(REFUSALS, match=message):
        catalog_of(Setting(**rules))


def test_every_entry_that_the_base_catalog_names_exists():
    catalog = base_catalog()
    entries = [entry for kind in KINDS for entry in catalog.entries(kind).values()]
    named = [(kind, e.__dict__.get(key)) for e in entries for key, kind in REFERENCES.items()]
    assert all(name in catalog.entries(kind) for kind, name in named if name)
