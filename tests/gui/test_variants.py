"""A GM makes variants, sees what differs, puts it back, and hears what a save has changed."""

import pytest

from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.gui.dialogs.changed_ships import ChangedShipsDialog
from shipyard.ships.slot_address import Address
from tests.files.test_variant_files import ARMED, CARRIER, resaved
from tests.ships.test_followed_designs import FIGHTER
from tests.ships.test_variants import HERON, system_in


@pytest.fixture
def fleet(tmp_path):
    folder = tmp_path / "fleet"
    (folder / "craft").mkdir(parents=True)
    save(HERON, folder / "heron.ship")
    save(FIGHTER, folder / "craft/shrike.ship")
    for name, text in {"armed": ARMED, "carrier": f'name = "Ark"\n{CARRIER}'}.items():
        (folder / f"{name}.ship").write_text(text, "utf-8")
        resaved(folder / f"{name}.ship")
    return folder


def marked(gm):
    return [address.key for address, card in gm.hull.cards.items() if card.differs]


def test_a_variant_marks_what_differs_and_follows_its_class_in_the_rest(launch, fleet):
    gm = launch(fleet / "heron.ship")
    gm.menu("Duplicate as a variant")
    gm.install("habitat", "front 2")
    assert marked(gm) == ["front 2"]
    gm.turn_to("Heron")
    gm.install("fuel tank", "front 2", "front 3")
    gm.turn_to("Heron variant")
    design = gm.ship_editor.design
    assert [system_in(design, f"front {n}") for n in (2, 3)] == ["habitat", "fuel_tank"]
    assert marked(gm) == ["front 2"]


def test_one_click_or_one_key_puts_a_slot_back_and_undo_brings_the_change_again(launch, fleet):
    gm = launch(fleet / "armed.ship")
    gm.click(gm.hull, gm.hull.put_back_button(Address.read("front 4")).center())
    assert (marked(gm), system_in(gm.ship_editor.design, "front 4")) == (["rear core"], "")
    gm.click(gm.hull, gm.slot("rear core"))
    gm.keys("Ctrl+Del")
    assert not marked(gm)
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert marked(gm) == ["front 4", "rear core"]


def test_a_variants_secret_goes_with_a_drag_in_its_class_and_with_the_undoing(launch, fleet):
    gm = launch(fleet / "heron.ship")
    gm.install("cargo hold", "front 2")
    gm.menu("Duplicate as a variant")
    variant = gm.ship_editor.document
    hidden = variant.value.edit(decks={"rooms": {"front 2: cargo hold": {"secret": True}}})
    gm.ship_editor.apply(hidden, "Edit a room")
    gm.turn_to("Heron")
    gm.drag(gm.hull, gm.slot("front 2"), gm.slot("central 3"))
    assert list(variant.value.decks.rooms) == ["central 3: cargo hold"]
    gm.keys("Ctrl+Z")
    assert variant.value.decks == hidden.decks


def test_a_pasted_hangar_still_follows_its_craft(launch, fleet):
    gm = launch(fleet / "carrier.ship")
    gm.click(gm.hull, gm.slot("front 1"))
    gm.keys("Ctrl+C", "Down", "Ctrl+V")
    first, second = gm.ship_editor.design.links
    assert first == second


def notice_after_saving(gm):
    gm.keys("Ctrl+S")
    gm.qtbot.waitUntil(lambda: not gm.window.follower_updates.task.running, timeout=30_000)
    return gm.window.notices.text.text() if gm.window.notices.isVisible() else ""


def test_saving_a_craft_names_the_carrier_that_it_makes_overfull(launch, fleet):
    gm = launch(fleet / "carrier.ship", fleet / "craft/shrike.ship")
    gm.pick(gm.ship_page.header.sm, 6)
    assert notice_after_saving(gm) == (
        "1 other ship changed with shrike.ship: Ark. Ark now breaks a rule. "
        "Front [1]: the craft weigh 100 tons; the hangars hold 30."
    )
    gm.click(gm.window.notices.button)
    gm.click(gm.dialog(ChangedShipsDialog).open_button)
    assert (gm.session.front.title, gm.session.front.modified) == ("Ark", False)


def test_saving_a_ship_that_nothing_follows_says_nothing(launch, fleet):
    gm = launch(fleet / "armed.ship")
    gm.install("habitat", "front 5")
    assert not notice_after_saving(gm)


def test_a_class_that_is_saved_on_quitting_still_reaches_its_variants_copies(
    launch, fleet, answers
):
    gm = launch(fleet / "heron.ship")
    gm.install("habitat", "front 5")
    answers.choices = ["Save"]
    gm.window.close()
    (fleet / "heron.ship").unlink()
    assert system_in(open_ship(fleet / "armed.ship"), "front 5") == "habitat"


def test_saving_a_variant_of_a_new_ship_saves_that_ship_first(gm, answers, tmp_path):
    gm.new("ship")
    gm.menu("Duplicate as a variant")
    answers.paths = [tmp_path / "class.ship", tmp_path / "variant.ship"]
    gm.keys("Ctrl+S")
    assert 'based_on = "class.ship"' in (tmp_path / "variant.ship").read_text("utf-8")


def choose_in(gm, menu, text):
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith(text)).trigger()


def test_the_class_bar_lists_the_changes_puts_them_back_and_opens_the_class(launch, fleet):
    gm = launch(fleet / "armed.ship")
    bar = gm.ship_page.class_bar
    gm.pick(gm.ship_page.header.tl, 11)
    bar.changes.aboutToShow.emit()
    assert [each.text() for each in bar.changes.actions() if each.text()] == [
        "Front [4]: Medium Battery in place of nothing",
        "Rear [core]: Super Fusion Reactor in place of nothing",
        "TL11 in place of TL10",
        "Everything",
    ]
    choose_in(gm, bar.changes, "TL11 in place of TL10")
    assert gm.ship_editor.design.tl == 10
    choose_in(gm, bar.changes, "Everything")
    assert (marked(gm), gm.session.front.title) == ([], "Heron, armed")
    gm.click(bar.open)
    assert (gm.session.front.title, bar.isVisible()) == ("Heron", False)


def test_one_click_makes_a_variant_a_ship_of_its_own(launch, fleet):
    gm = launch(fleet / "armed.ship")
    figures = gm.shown
    gm.click(gm.ship_page.class_bar.untie)
    gm.keys("Ctrl+S")
    assert (gm.shown, marked(gm), gm.ship_page.class_bar.isVisible()) == (figures, [], False)
    assert "heron.ship" not in (fleet / "armed.ship").read_text("utf-8")


def test_a_ship_that_a_release_saved_is_its_own_until_it_is_tied(launch, fleet):
    text = 'format = 2\ntl = 10\nsm = 8\nvariant_of = "Heron"\nfront.systems = ["habitat"]'
    (fleet / "old.ship").write_text(text, "utf-8")
    gm = launch(fleet / "old.ship")
    figures = gm.shown
    assert not marked(gm)
    gm.click(gm.ship_page.class_bar.tie)
    assert (gm.shown, marked(gm)) == (figures, ["front 1", "front 2", "front 3", "rear 1"])


def test_a_class_cannot_be_made_a_variant_of_its_own_variant(launch, fleet, answers):
    gm = launch(fleet / "heron.ship")
    answers.paths = [fleet / "armed.ship"]
    gm.menu("Make it a variant of…")
    assert "Heron cannot follow Heron, armed, which follows it" in gm.window.notices.text.text()
    assert not gm.session.front.modified


def test_a_renamed_class_is_found_once_for_all_its_variants(launch, fleet, answers):
    (fleet / "other.ship").write_bytes((fleet / "armed.ship").read_bytes())
    (fleet / "heron.ship").rename(fleet / "egret.ship")
    gm = launch(fleet / "armed.ship")
    bar = gm.ship_page.class_bar
    assert "heron.ship: No such file" in bar.text.text()
    answers.paths = [fleet / "egret.ship"]
    gm.click(bar.find_file)
    gm.click(gm.window.notices.button)
    gm.qtbot.waitUntil(lambda: not gm.window.follower_updates.task.running, timeout=30_000)
    assert bar.text.text() == "Variant of Heron"
    for name in ("armed", "other"):
        assert 'based_on = "egret.ship"' in (fleet / f"{name}.ship").read_text("utf-8")
    assert not gm.session.front.modified


def test_a_hangar_shows_its_tons_opens_its_craft_and_can_stop_following_it(launch, fleet):
    gm = launch(fleet / "carrier.ship")
    form = gm.details("Slot")
    gauge = gm.ship_page.details.turn_to("Slot").space
    assert gauge.format() == "Hangar: 30 tons of 30 tons used"
    gm.fill(form, "craft.0.open")
    gm.pick(gm.ship_page.header.sm, 6)
    gm.turn_to("Ark")
    assert gauge.format() == "Hangar: 100 tons of 30 tons used"
    gm.choose(form, "craft.0.follow", "None")
    gm.turn_to("Shrike")
    gm.keys("Ctrl+Z")
    gm.turn_to("Ark")
    assert gauge.format() == "Hangar: 100 tons of 30 tons used"


def test_a_craft_that_is_only_a_copy_becomes_a_design_when_it_is_opened(gm):
    gm.click(gm.hull, gm.slot("rear 4"))
    carrier = gm.session.front
    gm.choose(gm.details("Slot"), "stow", "Shrike")
    gm.fill(gm.details("Slot"), "craft.0.open")
    gm.pick(gm.ship_page.header.tl, 12)
    assert carrier.value.slot(Address.read("rear 4")).craft[0].ship.tl == 12


def test_an_open_ship_can_be_the_upper_stage_of_another(launch, fleet):
    gm = launch(fleet / "heron.ship")
    gm.new("ship")
    stack = gm.session.front
    gm.pick(gm.ship_page.header.sm, 9)
    gm.install("upper stage", "front 1")
    gm.click(gm.hull, gm.slot("front 1"))
    gm.choose(gm.details("Slot"), "upper", "Heron")
    gm.turn_to("Heron")
    gm.install("habitat", "front 5")
    assert system_in(stack.value, "stage 2 front 5") == "habitat"


def test_a_slot_can_be_given_a_name_and_a_note(launch, fleet):
    gm = launch(fleet / "heron.ship")
    gm.click(gm.hull, gm.slot("front 2"))
    gm.fill(gm.details("Slot"), "label")
    gm.fill(gm.details("Slot"), "name", "Wine cellar")
    gm.fill(gm.details("Slot"), "note", "False floor")
    card = gm.hull.cards[Address.read("front 2")]
    assert (card.name, card.contents) == ("Wine cellar", ("Cargo Hold",))
    assert gm.ship_editor.design.front.systems[1].note == "False floor"


def test_an_open_ship_whose_file_is_deleted_is_not_closed_without_asking(launch, fleet, answers):
    gm = launch(fleet / "heron.ship", fleet / "carrier.ship")
    (fleet / "heron.ship").rename(fleet / "away")
    (fleet / "carrier.ship").unlink()
    gm.window.file_commands.follow_disk()
    gm.turn_to("Heron")
    assert gm.window.notices.isVisible()
    assert "deleted while open: heron.ship, carrier.ship" in gm.window.notices.text.text()
    answers.choices = ["Cancel"]
    gm.keys("Ctrl+W")
    assert gm.session.front.title == "Heron"
    (fleet / "away").rename(fleet / "heron.ship")
    gm.window.file_commands.follow_disk()
    assert not gm.session.front.modified


def test_an_open_variant_says_when_its_classs_file_has_gone(launch, fleet):
    gm = launch(fleet / "armed.ship")
    (fleet / "heron.ship").unlink()
    gm.window.file_commands.follow_disk()
    bar = gm.ship_page.class_bar
    assert bar.text.text() == "Using its copy of Heron. heron.ship: the file has gone"
    assert bar.find_file.isVisible() and not gm.session.front.modified


def test_saving_a_class_as_another_ship_says_where_its_variants_stay(launch, fleet, answers):
    gm = launch(fleet / "armed.ship", fleet / "heron.ship")
    answers.paths = [fleet / "egret.ship"]
    gm.keys("Ctrl+Shift+S")
    assert "Those that followed heron.ship still do" in gm.window.notices.text.text()


def test_each_ships_tab_keeps_its_selected_slot_and_power_profile(launch, fleet):
    gm = launch(fleet / "heron.ship", fleet / "armed.ship")
    gm.fill(gm.details("Power"), "add")
    gm.click(gm.hull, gm.slot("rear 3"))
    gm.turn_to("Heron")
    assert gm.ship_editor.current.key == "front 1"
    gm.turn_to("Heron, armed")
    assert (gm.ship_editor.current.key, gm.ship_editor.profile) == ("rear 3", "Cruise")


def test_the_library_says_when_it_prints_a_ship_without_its_classs_unsaved_edits(launch, fleet):
    gm = launch(fleet / "armed.ship", fleet / "heron.ship")
    gm.install("habitat", "front 5")
    page = gm.library()
    gm.type("heron armed")
    gm.click(page.commands.export_button)
    assert "without your unsaved changes to Heron." in gm.window.notices.text.text()
