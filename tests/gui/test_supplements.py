from PySide6.QtCore import Qt

from shipyard.gui.dialogs.design_it_for_me import DesignDialog
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.dialogs.house_rule_sentences import HouseRuleKind
from shipyard.gui.dialogs.house_rules import HouseRulesDialog
from shipyard.gui.dialogs.optimizer_results import AllowedSystemsDialog
from shipyard.gui.ship.catalog_panel import CatalogPanel
from shipyard.gui.ship.editing_state import SystemChoice
from shipyard.ships.enums import CatalogGroup
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address


def book(gm, volume):
    menu = gm.ship_page.findChild(CatalogPanel).books.menu()
    menu.aboutToShow.emit()
    return next(each for each in menu.actions() if f" {volume}:" in each.text())


def tick(gm, *volumes):
    for volume in volumes:
        book(gm, volume).trigger()


def test_a_volume_is_in_the_catalog_only_while_it_is_ticked(gm):
    catalog, sizes = gm.ship_page.findChild(CatalogPanel), gm.ship_page.header.sm
    assert SystemChoice("robot_leg") not in catalog.items and sizes.choices[0][0] == 5
    tick(gm, 4)
    assert SystemChoice("robot_leg") in catalog.items and sizes.choices[0][0] == 4
    assert SystemChoice("gasbag") not in catalog.items
    tick(gm, 4)
    assert SystemChoice("robot_leg") not in catalog.items and sizes.choices[0][0] == 5


def test_a_tick_is_an_edit_of_one_ship(gm):
    catalog, first = gm.ship_page.findChild(CatalogPanel), gm.ship_editor.document
    tick(gm, 4)
    assert first.value.supplements == (4,)
    gm.session.undo()
    assert SystemChoice("robot_leg") not in catalog.items and not book(gm, 4).isChecked()
    gm.session.redo()
    gm.new("ship")
    assert SystemChoice("robot_leg") not in catalog.items and first.value.supplements == (4,)


def test_a_book_stays_ticked_and_says_why_if_the_setting_has_it_or_the_ship_uses_it(gm):
    editor = gm.ship_editor
    gm.session.adopt(editor.document, Setting(name="Aether", supplements=[7]))
    editor.change(lambda ship: ship.edit(sm=4))
    for volume, why in ((7, "in play in Aether"), (4, "this ship has an SM+4 hull")):
        choice = book(gm, volume)
        assert choice.isChecked() and not choice.isEnabled() and choice.text().endswith(why)
    offered = gm.ship_page.findChild(CatalogPanel).items
    assert SystemChoice("gasbag") in offered and SystemChoice("robot_leg") in offered


def test_slots_are_halved_and_enlarged_from_their_form(gm):
    tick(gm, 7, 8)
    editor = gm.ship_editor
    gm.install("cargo hold", "central 4")
    editor.select([Address("central", 4)])
    gm.fill(gm.details("Slot"), "enlarge")
    assert sum(slot.larger for slot in editor.design.central.systems) == 3
    gm.fill(gm.details("Slot"), "ordinary")
    gm.fill(gm.details("Slot"), "halve")
    halves = [address for address, _ in editor.design.slots() if address.part is not None]
    first, second = map(gm.hull.shape.slot, halves)
    assert second.right() == gm.hull.shape.slot(halves[0].whole).right() > first.right()


def test_a_one_off_system_is_typed_into_its_slot(gm):
    gm.install("one-off", "central 4")
    gm.ship_editor.select([Address("central", 4)])
    before = gm.ship_editor.stats
    for key, typed in (("name", "Lucky idol"), ("cost", "1.5M"), ("ht", "+2")):
        gm.fill(gm.details("Slot"), f"one_off.{key}", typed)
    now = gm.ship_editor.stats
    assert (now.cost.value, now.ht.value) == (before.cost.value + 1_500_000, before.ht.value + 2)
    assert gm.hull.cards[Address("central", 4)].name == "Lucky idol"


def test_a_rule_is_a_sentence_that_can_be_removed_and_printed(gm):
    cost = gm.ship_editor.stats.cost.value
    gm.menu("House rules…")
    dialog = gm.dialog(HouseRulesDialog)
    page = dialog.sentences
    for rule, subject, amount in (
        (HouseRuleKind.LIMIT, "ftl", "lots"),
        (HouseRuleKind.LIMIT, "ftl", "2"),
        (HouseRuleKind.TIMES, "ftl", "×4"),
    ):
        gm.pick(page.rule, rule)
        gm.pick(page.subject, subject)
        if rule == HouseRuleKind.TIMES:
            gm.pick(page.figure, "cost")
        page.amount.setText(amount)
        gm.click(page.add)
        assert bool(page.error.text()) == (amount == "lots")
    page.list.setCurrentItem(page.list.topLevelItem(0))
    gm.click(page.remove)
    assert [change.sentence for change in page.changes] == ["Stardrives cost ×4."]
    dialog._hand_out()
    export = gm.dialog(ExportDialog)
    assert export.formats[0].title == "Handout"
    export.reject()
    gm.click(dialog.go)
    assert gm.ship_editor.stats.cost.value == cost + 30_000_000


def test_a_surprise_uses_the_allowed_drive_and_opens_by_its_name(gm):
    gm.menu("Design it for me…")
    dialog = gm.dialog(DesignDialog)
    gm.fill(dialog.form, f"allowed {CatalogGroup.DRIVES}")
    allowed = gm.dialog(AllowedSystemsDialog)
    assert "subwarp" not in allowed.ticks.ticked
    for row, key in enumerate(allowed.ticks.ids):
        state = Qt.CheckState.Checked if key == "fusion_torch" else Qt.CheckState.Unchecked
        allowed.ticks.item(row).setCheckState(state)
    gm.click(allowed.go)
    dialog.seed.setText("7")
    gm.click(dialog.surprise)
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=30_000)
    (design,) = dialog.designs
    assert "seed 7" in dialog.status.text() and design.name in dialog.results.item(0).text()
    gm.click(dialog.go)
    assert gm.ship_editor.stats.drive.engine.id == "fusion_torch"


def test_an_early_ship_is_built_on_the_ship_page(gm):
    tick(gm, 7)
    gm.pick(gm.ship_page.header.tl, 3)
    gm.install("etherwood", "front 1")
    gm.install("habitat", "front 2")
    systems = [slot.system for slot in gm.ship_editor.design.front.systems[:2]]
    assert (gm.ship_editor.design.tl, systems) == (3, ["armor_etherwood", "habitat"])
    gm.menu("Design it for me…")
    assert gm.dialog(DesignDialog).wanted.tl == 7


def test_the_rest_of_an_early_ship_is_filled_around_its_own_sails(gm):
    gm.new("ship")
    tick(gm, 7)
    gm.pick(gm.ship_page.header.tl, 4)
    gm.install("etherwood", "front 1")
    gm.install("control room", "front core")
    gm.install("ether sail", "rear 6")
    gm.menu("Fill the rest…")
    dialog = gm.dialog(DesignDialog)
    gm.click(dialog.search)
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=30_000)
    gm.click(dialog.go)
    stats = gm.ship_editor.stats
    assert (stats.design.tl, stats.drive.engine.id, len(stats.installed)) == (4, "ether_sail", 20)


def test_a_feature_that_every_ship_has_is_ticked_and_fixed(gm):
    gm.session.adopt(gm.session.front, Setting(name="Hot", always=["exposed_radiators"]))
    box = gm.details("Ship").inputs["feature:exposed_radiators"]
    assert box.isChecked() and not box.isEnabled()
