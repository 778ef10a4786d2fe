import csv
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import shipyard
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.gui.dialogs.compare import CompareDialog
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.library.totals_dialog import TotalsDialog
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design, Slot, StowedCraft
from shipyard.ships.design_edits import installed
from shipyard.ships.slot_address import Address
from shipyard.workspace.library.filters import LibraryFilter
from tests.fleets import random_ship
from tests.gui.driver import LEFT, PLAIN

CTRL = Qt.KeyboardModifier.ControlModifier


def names(page):
    return [each.name for each in page.listings.rows]


def place(page, name):
    index = page.listings.index(names(page).index(name), 0)
    page.view.scrollTo(index)
    return page.view.visualRect(index).center()


def choose(gm, page, name, modifier=PLAIN):
    gm.click(page.view.viewport(), place(page, name), modifier)


def in_folders_menu(gm, page, start):
    menu = page.controls.folder_menu
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith(start)).trigger()
    gm.scanned_library()


def restarted(gm, launch):
    assert gm.window.close()
    return launch()


def compared(gm):
    table = gm.dialog(CompareDialog).table
    return {
        table.verticalHeaderItem(n).text(): [
            table.item(n, c).text() for c in range(table.columnCount()) if table.item(n, c)
        ]
        for n in range(table.rowCount())
    }


@pytest.fixture
def fleet(tmp_path):
    (tmp_path / "fleet").mkdir()
    return tmp_path / "fleet"


def test_a_ship_is_found_by_its_weapon_previewed_and_opened_from_the_keys(gm):
    page = gm.library()
    assert page.preview.name.text() == "Bastion cruiser" and page.status.text().startswith(
        "15 ships"
    )
    gm.type("Laser military")
    assert names(page) == ["Bastion cruiser", "Shrike fighter"] and "2 of 15" in page.status.text()
    gm.keys("Down", "Right")
    text = page.preview.text.toPlainText()
    for fact in ("Found by: UV Laser", "One pilot", "$4.5M", "2d(2) burn", "Control Room"):
        assert fact in text
    gm.keys("Return")
    assert gm.session.front.title == "Shrike fighter"


def test_tab_goes_through_the_page_in_reading_order_and_typing_searches(gm):
    page, reached = gm.library(), []
    controls, commands = page.controls, page.commands
    expected = [
        *(controls.modes, controls.folders, *controls.filters.values()),
        *(controls.order, controls.turn, page.gallery, page.preview.text),
        *(commands.open_button, commands.variant_button, commands.totals_button),
        *(commands.compare_button, commands.export_button),
    ]
    for _ in expected:
        gm.keys("Tab")
        reached.append(QApplication.focusWidget())
    assert reached == expected
    choose(gm, page, "Merchant")
    gm.type("tug")
    assert names(page) == ["Dray ion tug"]


def test_a_double_click_opens_and_a_button_makes_a_variant(gm):
    page = gm.library()
    choose(gm, page, "Reliquary")
    QTest.mouseDClick(page.view.viewport(), LEFT, PLAIN, place(page, "Reliquary"))
    assert gm.session.front.title == "Reliquary"
    gm.click(gm.library().commands.variant_button)
    assert gm.session.front.value.variant_of == "Reliquary"


def test_an_empty_result_offers_a_way_out_and_keeps_its_preview(gm):
    page = gm.library()
    gm.type("lazer")
    assert page.nothing.isVisible() and page.preview.design
    gm.click(page.nothing.button)
    assert page.search.text() == "laser" and len(names(page)) == 5
    gm.pick(page.controls.filters[LibraryFilter.TL], "TL7")
    assert "finds 5 ships" in page.nothing.advice.text()
    gm.click(page.nothing.button)
    gm.pick(page.controls.filters[LibraryFilter.COST], "Up to $10M")
    assert names(page) == ["Shrike fighter"]
    page.search.setFocus()
    gm.type(" kost<5")
    assert "did you mean 'cost'" in page.status.text()
    gm.keys("Esc")
    assert len(names(page)) == 15 and page.gallery.isVisible()


def test_the_table_sorts_by_a_heading_and_both_are_remembered(gm, launch):
    page = gm.library()
    choose(gm, page, "Merchant")
    gm.click(page.controls.modes, page.controls.modes.tabRect(1).center())
    header = page.table.header()
    at = header.rect().center()
    at.setX(header.sectionViewportPosition(4) + 20)
    gm.click(header.viewport(), at)
    assert names(page)[0] == "Petrel shuttle" and page.controls.order.currentText() == "Cost"
    gm.click(page.controls.turn)
    assert [each.name for each in page.chosen()] == ["Merchant"]
    page = restarted(gm, launch).library()
    assert page.table.isVisible() and names(page)[0] == "Exodus ark"


def test_a_saved_ship_is_there_at_once_after_each_save_and_after_a_restart(
    gm, launch, answers, fleet
):
    gm.library()
    gm.turn_to("Merchant")
    answers.paths = [fleet / "mine.ship"]
    gm.menu("Duplicate as a variant")
    gm.keys("Ctrl+S", "Ctrl+L")
    page = gm.window.library.content
    assert (
        page.preview.name.text() == "Merchant variant" and "mine.ship" in page.preview.place.text()
    )
    gm.turn_to("Merchant variant")
    gm.install("steel", "central 1")
    gm.keys("Ctrl+S", "Ctrl+W", "Ctrl+L")
    assert "$29M" in page.preview.text.toPlainText()
    assert "Merchant variant" in names(restarted(gm, launch).library())


def test_a_ship_opened_by_a_voyage_is_listed(gm, fleet):
    for name in ("salt-run.voyage", "merchant.ship"):
        shutil.copy(EXAMPLES / name, fleet)
    gm.window.file_commands.open([fleet / "salt-run.voyage"])
    page = gm.library()
    gm.pick(page.controls.filters[LibraryFilter.SOURCE], "My ships")
    assert [each.path for each in page.listings.rows] == [fleet / "merchant.ship"]


def test_a_missing_ship_is_told_of_forgotten_and_listed_again_once_opened(gm, launch, fleet):
    save(random_ship(1), path := fleet / "one.ship")
    gm.window.file_commands.open([path])
    gm.keys("Ctrl+W")
    page = gm.library()
    path.unlink()
    gm.turn_to("Merchant")
    gm.library()
    assert page.preview.name.text() == "Ship 1" and "is missing" in page.preview.text.toPlainText()
    assert not page.commands.open_button.isEnabled() and not page.grab().isNull()
    gm.click(page.commands.forget_button)
    assert page.preview.design and not page.commands.forget_button.isEnabled()
    gm = restarted(gm, launch)
    assert "Ship 1" not in names(gm.library())
    save(random_ship(1), path)
    gm.window.file_commands.open([path])
    assert "Ship 1" in names(gm.library())


def test_a_folder_is_followed_and_its_damaged_file_forgotten_but_not_deleted(gm, answers, fleet):
    (torn := fleet / "torn.ship").write_text("format = 1\ntl = ")
    page, answers.paths = gm.library(), [fleet]
    in_folders_menu(gm, page, "Add a folder")
    choose(gm, page, "torn")
    assert "cannot be read" in page.preview.text.toPlainText()
    gm.keys("Del")
    assert "torn" not in names(gm.scanned_library()) and torn.exists()
    gm.click(gm.window.notices.button)
    choose(gm, gm.scanned_library(), "torn")
    gm.keys("Del")
    in_folders_menu(gm, page, "List 1 forgotten ship")
    shutil.copy(EXAMPLES / "merchant.ship", fleet)
    gm.qtbot.waitUntil(lambda: names(page).count("Merchant") == 2, timeout=20_000)
    assert "torn" in names(page)
    in_folders_menu(gm, page, "Stop listing")
    assert len(names(page)) == 15


def test_only_the_pictures_in_view_are_drawn_and_they_follow_the_theme(gm, fleet):
    for seed in range(60):
        save(random_ship(seed), fleet / f"{seed}.ship")
    page = gm.library()
    page.collection.use_folders([fleet])
    gallery = gm.scanned_library().gallery
    gallery.pictures.clear()  # any ship may have been in view while the list was still growing
    gallery.viewport().update()

    def drawn():
        gm.qtbot.waitUntil(lambda: all(map(gallery.picture, gallery.in_view())), timeout=20_000)
        return gallery.picture(gallery.in_view()[-1]).toImage()

    drawn()
    assert len(gallery.pictures) < 40 and page.listings.rows[-5].path not in gallery.pictures
    gm.keys("Down", "End")
    light = drawn()
    assert page.listings.rows[-1] in gallery.in_view()
    assert light.pixelColor(light.rect().center()).alpha() > 0
    gm.menu("Dark")
    assert drawn() != light


def test_the_gms_words_stay_text(gm, fleet):
    words = "<b>Bold</b> & <img src=x>"
    save(random_ship(2).edit(name=words, description=words, tags=[words]), fleet / "odd.ship")
    gm.window.file_commands.open([fleet / "odd.ship"])
    page = gm.library()
    gm.type("bold")
    assert page.preview.name.text() == words and page.preview.text.toPlainText().count(words) == 2


def test_the_preview_adds_up_the_systems_rooms_and_craft_of_every_slot(gm, fleet):
    fighter = open_ship(EXAMPLES / "shrike-fighter.ship")
    ship = Design(name="Carrier", tl=10, sm=10)
    for place, slot in (
        ("front 1", Slot(system="hangar_bay", craft=[StowedCraft(ship=fighter, count=3)])),
        ("front 2", Slot(system="hangar_bay", craft=[StowedCraft(ship=fighter, count=2)])),
        ("rear 1", Slot(system="habitat", rooms={"cabin": 50, "bunkroom": 10})),
        ("rear 2", Slot(system="habitat", rooms={"cabin": 56, "bunkroom": 4})),
    ):
        ship = installed(ship, [Address.read(place)], slot)
    save(ship, fleet / "carrier.ship")
    gm.window.file_commands.open([fleet / "carrier.ship"])
    lines = gm.library().preview.text.toPlainText().splitlines()
    for line in ("2× Hangar Bay", "Empty", "2× Habitat", "5× Shrike fighter"):
        assert line in lines
    assert "106 cabins, 14 bunkrooms" in lines


def test_selected_ships_are_compared_with_their_firepower_and_printed(gm):
    page = gm.library()
    choose(gm, page, "Bastion cruiser")
    choose(gm, page, "Shrike fighter", CTRL)
    assert page.commands.compare_button.text() == "Compare 2 ships"
    gm.click(page.commands.compare_button)
    rows, dialog = compared(gm), gm.dialog(CompareDialog)
    assert rows["Weapons †"] == ["★ 41", "4"] and "6d×4\nRange L · RoF 1" in rows["Missiles"][1]
    dialog.grab()
    assert len(dialog.table.horizontalHeader().pictures) == 2
    dialog.close()
    gm.refocus()
    gm.keys("Ctrl+P")
    assert [each.name for each in gm.dialog(ExportDialog).ships] == [
        "Bastion cruiser",
        "Shrike fighter",
    ]


def test_ships_from_different_searches_are_set_aside_to_compare(gm):
    page = gm.library()
    for word in ("tug", "liner", "merchant"):
        page.search.setText(word)
        gm.click(page.commands.compare_button)
    gm.click(page.commands.compare_button)
    assert page.commands.tray_names.text() == "Dray ion tug, Halcyon liner"
    gm.click(page.commands.tray_button)
    assert compared(gm)["Firepower"] == ["None of these ships is armed."]


def test_a_variant_is_compared_with_its_parent(gm):
    gm.menu("Duplicate as a variant")
    gm.install("steel", "central 1")
    gm.menu("Compare the open ships…")
    rows = compared(gm)
    assert rows["Cost"] == ["★ $28.8M", "$29M"] and rows["Central dDR"] == ["0", "★ 5"]
    assert rows["Central [1]"][1] == "≠ Steel Armor (dDR 5)" and "Central [2]" not in rows


def test_a_selection_is_added_up_with_counts_that_are_remembered(gm, answers, tmp_path):
    page = gm.library()
    choose(gm, page, "Reliquary")
    gm.click(page.view.viewport(), place(page, "Dray ion tug"), Qt.KeyboardModifier.ControlModifier)
    assert "2 ships in all" in page.status.text()
    gm.click(page.commands.totals_button)
    dialog = gm.dialog(TotalsDialog)
    count = dialog.fleet.index(1, 1)
    for typed in ("2.5", "12"):
        assert dialog.message.isHidden() == (typed == "2.5")
        dialog.table.edit(count)
        QTest.keyClicks(dialog.table.indexWidget(count), typed)
        QTest.keyClick(dialog.table.indexWidget(count), Qt.Key.Key_Return)
        QTest.qWait(10)
    answers.paths = [tmp_path / "fleet.csv"]
    gm.click(dialog.save_button)
    *_, total = csv.DictReader((tmp_path / "fleet.csv").read_text("utf-8-sig").splitlines())
    tug, relic = (shipyard.stats(EXAMPLES / f"{name}.ship") for name in ("dray-tug", "reliquary"))
    for title, key in (("Cost", "cost"), ("Tons", "lwt"), ("Monthly cost", "monthly_cost")):
        assert float(total[title]) == 12 * tug[key] + relic[key]
    dialog.reject()
    assert "13 ships in all" in page.status.text()
