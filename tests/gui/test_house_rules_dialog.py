"""Making house rules and new entries in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shipyard.gui.dialogs.house_rule_entries import KIND_NAMES
from shipyard.gui.dialogs.house_rule_sentences import HouseRuleKind
from shipyard.gui.dialogs.house_rules import HouseRulesDialog
from shipyard.ships.catalog import catalog_of


@pytest.fixture
def dialog(gm):
    gm.menu("House rules…")
    return gm.dialog(HouseRulesDialog)


def new_entry(gm, dialog, kind, nearest, name):
    page = dialog.entries
    dialog.tabs.setCurrentWidget(page)
    gm.pick(page.kind, kind)
    QTest.keyClicks(page.search, nearest)
    gm.click(page.copy)
    QTest.keyClicks(dialog.focusWidget(), name)
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    return page


def test_each_rule_takes_one_sentence(gm, dialog):
    page, front_ddr = dialog.sentences, gm.ship_editor.stats.ddr[0].value
    for rule, subject, amount in (
        (HouseRuleKind.LIMIT, "tl", "TL10"),
        (HouseRuleKind.REQUIRE, "exposed_radiators", ""),
        (HouseRuleKind.TIMES, "armor", "×2"),
        (HouseRuleKind.TIMES, "beam", "half"),
        (HouseRuleKind.PLUS, "reactor", "1"),
        (HouseRuleKind.NEEDS, "ftl", "+9"),
        (HouseRuleKind.BAN, "sail", ""),
    ):
        gm.pick(page.rule, rule)
        gm.pick(page.subject, subject)
        page.amount.setText(amount)
        gm.click(page.add)
    gm.pick(page.rule, HouseRuleKind.SUPPLEMENTS)
    page.ticks.item(page.ticks.ids.index("4")).setCheckState(Qt.CheckState.Checked)
    gm.click(page.add)
    assert [change.sentence for change in page.changes][1:] == [
        "Nothing is above TL10.",
        "Every ship has Exposed Radiators.",
        "All armor has dDR ×2.",
        "Beams do half damage.",
        "Reactors make 1 more Power Point.",
        "Stardrives need SM+9.",
        "Sails are banned.",
    ]
    gm.click(dialog.go)
    assert gm.ship_editor.stats.ddr[0].value == 2 * front_ddr
    assert gm.ship_editor.design.volumes == {4}


def test_another_kind_of_rule_keeps_the_subject_only_if_it_means_the_same(gm, dialog):
    page = dialog.sentences
    gm.pick(page.subject, "ftl")
    gm.pick(page.rule, HouseRuleKind.NEEDS)
    assert page.subject.currentText() == "Stardrives"
    page.amount.setText("9")
    gm.pick(page.rule, HouseRuleKind.LIMIT)
    assert page.amount.placeholderText() == "e.g. 10"
    QTest.keyClicks(page.amount, "10")
    gm.click(page.add)
    assert [change.sentence for change in page.changes] == ["Nothing is above TL10."]


def test_a_new_drive_shows_its_table_and_a_ship_as_it_is_typed(gm, dialog):
    page = new_entry(gm, dialog, "system", "fusion torch", "Sunfire")
    gm.fill(page.form, "purpose", "It outruns the law.")
    field = page.form.inputs["mps_per_tank"]
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "100")
    assert "0.5G/400 mps" in page.sample.toPlainText() and "1,000" in page.tables.toPlainText()
    gm.fill(page.form, "cost", "$10M")
    (new_id,) = dialog.setting.system
    gm.click(dialog.go)
    systems = gm.ship_editor.stats.catalog.system
    new = systems[new_id]
    assert (new.name, new.purpose, new.cost[9]) == ("Sunfire", "It outruns the law.", 30_000_000)
    assert (new.mps_per_tank[10], systems["fusion_torch"].mps_per_tank[10]) == (100, 15)


def test_a_copy_that_is_renamed_out_of_the_search_stays_in_the_form(gm, dialog):
    page = new_entry(gm, dialog, "weapon", "laser", "Blaster")
    gm.fill(page.form, "damage", "3d")
    gm.fill(page.form, "armor_divisor", "5")
    assert [each["copy_of"] for each in dialog.setting.weapon.values()] == ["laser"]
    assert "3d(5) burn" in page.sample.toPlainText()
    assert page.entries.currentItem().text().startswith("Blaster")


def test_a_field_refuses_what_it_cannot_use_and_holds_the_save(gm, dialog):
    page = new_entry(gm, dialog, "weapon", "conventional", "Railgun")
    gm.fill(page.form, "damage", "lots")
    assert page.form.error.text().startswith("dDamage: 'lots' is not dice")
    gm.click(dialog.go)
    assert dialog.isVisible()
    gm.fill(page.form, "damage", "6dx10")
    gm.fill(page.form, "range", "L")
    (new_id,) = dialog.setting.weapon
    gm.click(dialog.go)
    assert gm.ship_editor.stats.catalog.weapon[new_id].range == ("L",)


def test_the_book_is_corrected_at_one_size_unless_the_others_are_to_follow(gm, dialog):
    page = dialog.entries
    dialog.tabs.setCurrentWidget(page)
    page.search.setText("cargo hold")
    for expected in (150, 300):
        gm.fill(page.form, "cargo_tons", "100")
        assert catalog_of(dialog.setting).system["cargo_hold"].cargo_tons[9] == expected
        gm.fill(page.form, "spreads")
    gm.click(page.reset)
    assert dialog.setting == dialog.fresh


def test_running_costs_are_typed_as_money_and_percentages(gm, dialog):
    page = dialog.entries
    dialog.tabs.setCurrentWidget(page)
    gm.pick(page.kind, "tables")
    assert page.form.inputs["loan_interest"].text() == "6%"
    gm.fill(page.form, "loan_interest", "8%")
    gm.fill(page.form, "monthly_wage", "$6K")
    gm.click(dialog.go)
    tables = gm.ship_editor.stats.catalog.tables
    assert (tables.loan_interest * 100, tables.monthly_wage) == (8, 6000)


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_every_field_has_a_label_that_fits_and_takes_back_what_it_shows(gm, dialog, kind):
    page = dialog.entries
    dialog.tabs.setCurrentWidget(page)
    gm.pick(page.kind, kind)
    more = page.form.fields.get("more")
    for key, _ in more.choices[1:] if more else ():
        page.view.added.add(key)
    page.show_setting(dialog.setting)
    for field in list(page.form.fields.values()):
        if field.control in ("text", "choice"):
            assert page.form.rows.labelForField(page.form.inputs[field.key]).text() == field.label
        field.edit(field.value or None if field.control == "text" else field.value)
    assert dialog.setting == dialog.fresh
