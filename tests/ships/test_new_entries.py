"""New and corrected entries: one typed figure gives a whole table, which the handout prints."""

import re

import pytest

from shipyard.base_model import REFUSALS
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.reports.catalog_entry_tables import entry_blocks, sample_lines
from shipyard.reports.house_rules_handout import handout
from shipyard.reports.report_model import Heading, Paragraph
from shipyard.ships.add_and_list_house_rules import changes_of
from shipyard.ships.catalog import catalog_of
from shipyard.ships.catalog_items import KIND_OF_MODEL
from shipyard.ships.checks import problems_of
from shipyard.ships.entry_table_edits import with_aim, with_damage, with_table
from shipyard.ships.figure_names import CHOICE_NAMES, FIGURE_NAMES, FLAG_NAMES
from shipyard.ships.house_rule_edits import (
    entries_of,
    with_copy,
    with_figure,
    with_name,
    without_item_rules,
)
from shipyard.ships.sample_ship import mounted
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from tests.strategies import CATALOG

OURS = Setting(name="Ours")


def test_every_key_has_a_name_in_a_gms_words():
    keys = {key for model in KIND_OF_MODEL for key in model.model_fields} - {"id", "copy_of"}
    assert keys == {*FIGURE_NAMES, *FLAG_NAMES}
    assert set(CATALOG.gunnery.beam_range) == set(CHOICE_NAMES["range_row"])


def test_a_figure_at_one_size_gives_every_size_and_the_streamlined_hull():
    setting = with_table(OURS, "system", "armor_steel", "ddr", 8, "1")
    setting = with_table(setting, "system", "armor_steel", "ddr", 8, "10")
    armor = catalog_of(setting).system["armor_steel"]
    assert [armor.ddr[sm] for sm in (5, 8, 15)] == [2, 10, 140]
    assert (armor.ddr_streamlined[8], 5 in armor.ddr_streamlined) == (6, False)
    for book in ("5", None):
        assert with_table(setting, "system", "armor_steel", "ddr", 8, book) == OURS


def test_levels_shift_and_a_figure_that_is_new_to_an_entry_grows_as_it_does_elsewhere():
    setting = with_table(OURS, "system", "control_room", "complexity", 8, "20")
    setting = with_table(setting, "system", "control_room", "cargo_tons", 8, "5")
    room, book = catalog_of(setting).system["control_room"], CATALOG.system["control_room"]
    assert len({room.complexity[sm] - book.complexity[sm] for sm in book.complexity}) == 1
    assert [room.cargo_tons[sm] for sm in (7, 8, 9)] == [1.5, 5, 15]


@pytest.mark.parametrize("source", ["laser", "tractor", "conventional_gun", "missile"])
def test_a_weapon_does_the_dice_and_has_the_accuracy_that_were_typed(source):
    setting, new = with_copy(OURS, "weapon", source)
    setting = with_aim(with_damage(setting, new, 8, 11, "3d"), new, "s_acc", 8, 11, "+2")
    weapon, larger = (mounted(catalog_of(setting), new, sm, 11) for sm in (8, 10))
    assert (weapon.dice, weapon.s_acc) == ("3d", 2)
    assert larger.dice not in ("", "3d")


@pytest.mark.parametrize("typed", ["lots", "12", "3d burn", "0d", "1d-9", "3d×0"])
def test_damage_takes_only_dice(typed):
    with pytest.raises(REFUSALS, match="is not dice"):
        with_damage(OURS, "laser", 8, 10, typed)


@pytest.mark.parametrize(
    ("rules", "weapon", "mistake"),
    [
        ("weapon.laser.damage_row = '3d'", "", "has no damage: its damage_row '3d' is not one of"),
        ("weapon.laser.range_row = 'far'", "", "has no range: its range_row 'far' is not one of"),
        ("warhead.nuclear_25kt.damage = 'big'", "nuclear_25kt", "'big' is not dice"),
    ],
)
@pytest.mark.parametrize("version", [2, 3])
def test_a_weapon_that_cannot_work_opens_whole_but_is_not_legal(
    version, rules, weapon, mistake, tmp_path
):
    fitted = f"{{ type = 'missile', warhead = '{weapon}' }}" if weapon else "{ type = 'laser' }"
    path = tmp_path / "a.ship"
    slot = f"{{ system = 'battery_major', weapons = [{fitted}] }}"
    path.write_text(
        f"format={version}\ntl=10\nsm=8\nfront.systems=[{slot}]\n[house_rules]\n{rules}"
    )
    design = open_ship(path)
    (error,) = (each for each in problems_of(evaluate(design)) if each.severity == "error")
    assert mistake in error.text and mistake in next(changes_of(design.house_rules)).sentence
    save(design, path)
    assert open_ship(path) == design


def test_an_entry_that_a_file_calls_by_name_keeps_its_other_corrections():
    setting = Setting(system={"Steel Armor": {"ddr": 9}})
    setting = with_figure(setting, "system", "armor_steel", "cost", "8", "1K")
    armor = catalog_of(setting).system["armor_steel"]
    assert (armor.ddr[8], armor.cost[8]) == (9, 1000)


def test_deleting_an_entry_takes_its_rules_and_waits_for_what_depends_on_it():
    setting, fuel = with_copy(OURS, "fuel", "water")
    setting, drive = with_copy(setting, "system", "fusion_torch")
    setting = with_figure(setting, "system", drive, "fuel", "", fuel)
    setting = setting.edit(min_sm={drive: 9}, times={drive: {"cost": 2}}, must_have=[drive])
    with pytest.raises(REFUSALS, match="Fusion Torch Mk 2 uses Water Mk 2"):
        without_item_rules(setting, "fuel", fuel)
    assert without_item_rules(without_item_rules(setting, "system", drive), "fuel", fuel) == OURS


def test_a_new_entry_never_takes_the_id_of_a_deleted_one():
    setting, old = with_copy(OURS, "weapon", "laser")
    setting, new = with_copy(without_item_rules(setting, "weapon", old), "weapon", "laser")
    setting, third = with_copy(setting, "weapon", new)
    weapons = catalog_of(setting).weapon
    assert old not in weapons
    assert (weapons[new].name, weapons[third].name) == ("Laser Mk 2", "Laser Mk 3")


def test_a_new_entry_needs_a_name_of_its_own():
    setting, new = with_copy(OURS, "weapon", "laser")
    for typed, cause in ((None, "needs a name"), ("graser", "already a Graser")):
        with pytest.raises(REFUSALS, match=cause):
            with_name(setting, "weapon", new, typed)


def test_the_handout_prints_each_new_entrys_table():
    setting, drive = with_copy(OURS.edit(times={"drives": {"cost": 2}}), "system", "fusion_torch")
    setting = with_figure(setting, "system", drive, "purpose", "", "It outruns the law.")
    setting = with_table(setting, "system", drive, "mps_per_tank", 10, "30")
    setting, _ = with_copy(setting, "weapon", "missile")
    blocks = handout(setting).blocks
    assert Heading("Fusion Torch Mk 2") in blocks and Paragraph("It outruns the law.") in blocks
    rows = [tuple(row) for block in blocks for row in getattr(block, "rows", ())]
    assert {("11", "0.5", "90"), ("+8", "$40M", "0"), ("+8", "32cm", "6d×8", "0", "X", "1")} <= set(
        rows
    )


@pytest.mark.parametrize("kind", KIND_OF_MODEL.values())
def test_every_entry_has_a_table_and_a_sample_ship_with_no_id_in_them(kind):
    setting = OURS.edit(times={"all": {"cost": 2}})
    for entry_id in entries_of(CATALOG, kind):
        before, after = sample_lines(OURS, kind, entry_id, 8, 11).rows
        assert before[1:] == after[1:]
        book, doubled = sample_lines(setting, kind, entry_id, 8, 11).rows
        assert book == before and doubled != after
        for block in entry_blocks(setting, kind, entry_id):
            texts = [block.text] if isinstance(block, Paragraph) else block.head
            assert not re.search(r"[a-z]_[a-z]", " ".join(texts))


def test_the_books_row_has_no_house_rule_of_any_kind():
    setting = OURS.edit(
        times={"beam": {"damage": 0.5}},
        always=["exposed_radiators"],
        system={"armor_steel": {"ddr": 99}},
    )
    book, mine = sample_lines(setting, "weapon", "heat_ray", 9, 7).rows
    assert book == sample_lines(OURS, "weapon", "heat_ray", 9, 7).rows[0]
    assert (book[-1], mine[-1]) == ("4d×5 burn, sAcc 0", "10d burn, sAcc 0")


def test_the_handout_stops_at_the_settings_ceilings():
    setting, _ = with_copy(OURS.edit(limits={"tl": 10, "sm": 6}), "system", "fusion_torch")
    setting, _ = with_copy(setting, "weapon", "laser")
    _, *tables = (block for block in handout(setting).blocks if hasattr(block, "rows"))
    assert {row[0] for table in tables for row in table.rows} == {"10", "+4", "+5", "+6"}
