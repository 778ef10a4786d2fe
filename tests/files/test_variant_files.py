"""A variant's or a carrier's file names other files, and opens from its copies without them."""

import tomllib
from pathlib import Path

import pytest

import shipyard
from shipyard.errors import InputError
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.link_problems import link_problems
from tests.ships.test_followed_designs import FIGHTER, errors
from tests.ships.test_variants import HERON, changed, frontier, prices, put, system_in

ARMED = """format = 3
name = "Heron, armed"
based_on = "heron.ship"

[changes]
"front 4" = { system = "battery_medium", weapons = [{ type = "laser" }] }
"rear core" = "reactor_super_fusion"
"""
CARRIER = """format = 3
tl = 10
sm = 8
[front]
systems = [{ system = "hangar_bay", craft = [{ ship = "craft/shrike.ship" }] }]
"""


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    save(HERON, tmp_path / "heron.ship")
    (tmp_path / "craft").mkdir()
    save(FIGHTER, tmp_path / "craft/shrike.ship")
    return written


def resaved(path):
    save(open_ship(path), path)
    return path


def test_a_variant_has_the_figures_of_the_same_ship_written_out_in_full(write, tmp_path):
    battery = {"system": "battery_medium", "weapons": [{"type": "laser"}]}
    full = put(put(HERON, "front 4", battery), "rear core", "reactor_super_fusion")
    save(full.edit(name="Heron, armed"), tmp_path / "full.ship")
    assert shipyard.stats(write("armed.ship", ARMED)) == shipyard.stats(tmp_path / "full.ship")


def test_a_variant_saves_only_what_differs_and_a_copy_of_its_class(write):
    table = tomllib.loads(resaved(write("armed.ship", ARMED)).read_text("utf-8"))
    assert table.pop("class_copy")["name"] == "Heron"
    assert table == tomllib.loads(ARMED)


def test_a_variant_is_read_however_its_keys_and_names_are_spelled(write):
    typed = ARMED.replace("based_on", '"Based On"').replace("changes", "Changes")
    typed = typed.replace('"front 4"', '"Front [4]"').replace("battery_medium", "Medium Battery")
    assert open_ship(write("a.ship", typed)) == open_ship(write("b.ship", ARMED))


def test_a_saved_variant_and_its_own_variant_follow_the_classs_file(write, tmp_path):
    resaved(write("armed.ship", ARMED))
    path = resaved(write("craft/mk2.ship", 'format = 3\nbased_on = "../armed.ship"\ntl = 11'))
    save(put(put(HERON, "front 4", "habitat"), "front 5", "habitat"), tmp_path / "heron.ship")
    ship = open_ship(path)
    assert [system_in(ship, f"front {n}") for n in (4, 5)] == ["battery_medium", "habitat"]
    assert (ship.tl, changed(ship)) == (11, [])


def test_a_change_that_matches_the_class_is_still_a_change(write, tmp_path):
    typed = 'format = 3\nbased_on = "heron.ship"\nsm = 8\n[changes]\n"front 2" = "Cargo Hold"'
    path = resaved(write("same.ship", typed))
    save(put(HERON, "front 2", "habitat").edit(sm=9), tmp_path / "heron.ship")
    assert (open_ship(path).sm, system_in(open_ship(path), "front 2")) == (8, "cargo_hold")


@pytest.mark.parametrize(
    ("now", "cause"), [(None, "No such file"), ("format = 3\ntl = [", "the file is damaged")]
)
def test_a_variant_opens_from_its_copy_and_says_what_is_wrong_with_its_class(write, now, cause):
    path = resaved(write("armed.ship", ARMED))
    figures = open_ship(path).standalone()
    class_file = write("heron.ship", now or "")
    if now is None:
        class_file.unlink()
    (message,) = link_problems(open_ship(path))
    assert "heron.ship" in message and cause in message
    assert open_ship(resaved(path)).standalone() == figures
    assert 'based_on = "heron.ship"' in path.read_text("utf-8")


def test_a_circle_of_classes_is_refused_by_name(write):
    write("b.ship", 'format = 3\nbased_on = "a.ship"')
    with pytest.raises(InputError, match=r"a\.ship follows b\.ship, which follows a\.ship"):
        open_ship(write("a.ship", 'format = 3\nbased_on = "b.ship"'))


def test_a_ship_in_a_circle_opens_from_its_copy(write):
    path = resaved(write("armed.ship", ARMED))
    write("heron.ship", 'format = 3\nbased_on = "armed.ship"')
    (message,) = link_problems(open_ship(path))
    assert "armed.ship follows heron.ship, which follows armed.ship" in message
    assert system_in(open_ship(path), "front 1") == "armor_steel"


def test_a_chain_of_classes_has_a_limit(write):
    write("0.ship", ARMED)
    for number in range(1, 22):
        path = write(f"{number}.ship", f'format = 3\nbased_on = "{number - 1}.ship"')
    assert open_ship(path.with_name("15.ship")).name == "Heron, armed"
    with pytest.raises(InputError, match="at most 20 ships"):
        open_ship(path)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (ARMED.replace("heron.ship", "gone.ship"), r"based_on: .*gone\.ship: No such file"),
        (ARMED.replace("heron.ship", "a.map"), "this is not a ship"),
        (ARMED.replace('"heron.ship"', "7"), "based_on: should be a file's name"),
        (ARMED.replace("based_on", "description"), "changes: name the class first"),
        (ARMED.replace("front 4", "front 9"), "'front 9' is not a slot"),
        (ARMED.replace("front 4", "stage 2 front 4"), "has no stage 2"),
        (ARMED.replace("laser", "lazer"), "did you mean 'laser'"),
        (ARMED.replace("name", "nmae"), "did you mean 'name'"),
        (CARRIER.replace("shrike", "gone"), r"craft: .*gone\.ship: No such file"),
        (CARRIER.replace("craft/shrike", "bad"), "a ship cannot follow itself"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(write, typed, cause):
    with pytest.raises(InputError, match=cause):
        open_ship(write("bad.ship", typed))


def test_a_carrier_follows_its_crafts_file_and_opens_without_it(write, tmp_path):
    path = resaved(write("carrier.ship", CARRIER))
    assert 'ship = "craft/shrike.ship"' in path.read_text("utf-8")
    save(FIGHTER.edit(sm=6), tmp_path / "craft/shrike.ship")
    assert errors(open_ship(path))
    (tmp_path / "craft/shrike.ship").unlink()
    assert not errors(open_ship(path))
    (message,) = link_problems(open_ship(path))
    assert "its craft, Shrike" in message and "No such file" in message


def test_an_upper_stage_follows_its_file_and_keeps_its_own_changes(write, tmp_path):
    front = ", ".join(['"upper_stage"'] * 6)
    typed = f'format = 3\ntl = 10\nsm = 9\nupper_stage = "heron.ship"\nfront.systems = [{front}]'
    path = write("stack.ship", typed)
    save(put(open_ship(path), "stage 2 front 2", "habitat"), path)
    save(put(put(HERON, "front 2", "fuel_tank"), "front 3", "fuel_tank"), tmp_path / "heron.ship")
    stack = open_ship(path)
    assert [system_in(stack, f"stage 2 front {n}") for n in (2, 3)] == ["habitat", "fuel_tank"]


def test_a_typed_variant_gets_the_house_rules_that_its_class_had_no_use_for(write, tmp_path):
    save(frontier(100, 7), tmp_path / "frontier.setting")
    save(in_setting(HERON, frontier(100, 7)), tmp_path / "heron.ship")
    path = write("v.ship", 'format = 3\nbased_on = "heron.ship"\n[changes]\n"front 2" = "habitat"')
    assert prices(open_ship(path)) == [7, 100]
    resaved(path)
    (tmp_path / "frontier.setting").unlink()
    save(in_setting(HERON, frontier(200, 8)), tmp_path / "heron.ship")
    assert prices(open_ship(path)) == [7, 200]


def test_a_variant_follows_its_class_from_whatever_folder_it_is_opened(write, monkeypatch):
    path = resaved(write("craft/mk2.ship", 'format = 3\nbased_on = "../heron.ship"'))
    monkeypatch.chdir(path.parents[1])
    save(HERON.edit(tl=12), Path("heron.ship"))
    assert open_ship(resaved(Path("craft/mk2.ship"))).tl == 12
    assert 'based_on = "../heron.ship"' in path.read_text("utf-8")


@pytest.fixture
def house_ruled(write, tmp_path):
    """Give a variant with a habitat that its class has not, after both prices have changed."""
    save(frontier(100, 7), tmp_path / "frontier.setting")
    save(in_setting(HERON, frontier(100, 7)), tmp_path / "heron.ship")
    typed = 'format = 3\nbased_on = "heron.ship"\n[changes]\n"front 2" = "habitat"'
    path = resaved(write("v.ship", typed))
    save(frontier(200, 8), tmp_path / "frontier.setting")
    return path


def test_a_variant_has_all_the_old_figures_until_its_class_has_the_new(house_ruled, tmp_path):
    assert prices(open_ship(house_ruled)) == [7, 100]
    save(in_setting(HERON, frontier(200, 8)), tmp_path / "heron.ship")
    assert prices(open_ship(house_ruled)) == [8, 200]


def test_an_updated_variant_has_all_the_new_figures_and_later_follows_again(house_ruled, tmp_path):
    save(in_setting(open_ship(house_ruled), frontier(200, 8)), house_ruled)
    assert prices(open_ship(house_ruled)) == [8, 200]
    save(in_setting(HERON, frontier(200, 8)), tmp_path / "heron.ship")
    resaved(house_ruled)
    save(frontier(300, 9), tmp_path / "frontier.setting")
    save(in_setting(HERON, frontier(300, 9)), tmp_path / "heron.ship")
    assert prices(open_ship(house_ruled)) == [9, 300]


def test_an_unrelated_ship_with_the_classs_file_name_is_not_followed(write, tmp_path):
    path = resaved(write("armed.ship", ARMED))
    save(HERON.edit(name="Renamed", tl=11), tmp_path / "heron.ship")
    assert open_ship(path).tl == 11
    save(FIGHTER, tmp_path / "heron.ship")
    (message,) = link_problems(open_ship(path))
    assert "now holds another ship, Shrike" in message
    assert open_ship(path).sm == 8
