import json

import pytest

from shipyard.reports.gcs_sheet import as_gcs
from shipyard.ships.system_descriptions import DECADE, DisplayUnits
from tests.strategies import CATALOG, example, ship


def sheet(*front, scale=DECADE):
    return json.loads(as_gcs(ship(front, tl=12), scale))


def items(*front, **keys):
    return sheet(*front, **keys)["equipment"][0]["children"]


def battery(weapon, **keys):
    return {"system": "battery_major", "weapons": [{"type": weapon, **keys}]}


def weapon(kind, scale=DECADE, **keys):
    return items(battery(kind, **keys), scale=scale)[0]["weapons"][0]


def test_settings_that_gcs_and_foundry_need():
    settings = sheet()["settings"]
    assert (settings["body_type"]["name"], settings["notes_display"]) == ("Humanoid", "inline")


def test_an_id_changes_with_the_slots_system_and_no_other():
    before, after = items("habitat", "cargo_hold"), items("fuel_tank", "cargo_hold")
    assert [a["id"] == b["id"] for a, b in zip(before, after, strict=True)] == [False, True]
    assert weapon("laser")["id"] == weapon("laser")["id"] != weapon("graser")["id"]


@pytest.mark.parametrize(
    ("kind", "keys", "damage", "shown"),
    [
        ("laser", {}, {"type": "burn", "base": "3dx5", "armor_divisor": 2}, "3dx5(2) burn"),
        ("graviton", {}, {"type": "cr", "base": "6d", "armor_divisor": -1}, "6d(∞) cr"),
        ("conventional_gun", {}, {"type": "cr", "base": "6dx4"}, "6dx4 cr"),
        ("missile", {}, {"type": "cr", "base": "6dx8"}, "6dx8 cr"),
        (
            "missile",
            {"warhead": "nuclear_25kt"},
            {"type": "burn ex", "base": "4dx1000"},
            "4dx1000 burn ex",
        ),
        ("tractor", {}, {"type": "special", "base": ""}, "special"),
    ],
)
def test_damage(kind, keys, damage, shown):
    found = weapon(kind, **keys)
    assert (found["damage"], found["calc"]["damage"]) == (damage, shown)


def test_every_weapon_has_a_damage_type_in_ordinary_scale_too():
    for kind in CATALOG.weapon:
        damage = weapon(kind, DisplayUnits(ordinary=True))["damage"]
        assert damage["type"].strip("—") and "(" not in damage["base"], kind


def test_a_weapons_notes_repeat_its_accuracy():
    notes = weapon("conventional_gun", mount="fixed")["usage_notes"]
    assert "sAcc -8; +2 to hit" in notes


@pytest.mark.parametrize("times", [1, 10])
def test_damage_comes_off_the_hit_points_and_not_off_the_strength(times):
    damaged = example("merchant").edit(damage={"dhp_lost": 29})  # of 70
    written = json.loads(as_gcs(damaged, DisplayUnits(ordinary=times == 10)))
    found = {each["attr_id"]: each for each in written["attributes"]}
    assert found["hp"]["damage"] == 29 * times
    assert found["hp"]["calc"] == {"value": 70 * times, "points": 0, "current": 41 * times}
    assert found["st"] == {"attr_id": "st", "adj": 0, "calc": {"value": 70 * times, "points": 0}}
