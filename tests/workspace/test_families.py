"""Open variants and carriers follow their classes and craft through edits, saves and crashes."""

import zipfile
from io import BytesIO

import pytest

from shipyard.campaign.campaign import Campaign, Vessel
from shipyard.errors import RefusedError
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.ships.link_problems import link_problems
from shipyard.ships.variants import new_variant, tied
from shipyard.workspace.campaign_open_save import missing_files, new_vessels, packed
from tests.files.test_variant_files import ARMED, CARRIER, resaved
from tests.ships.test_followed_designs import FIGHTER, errors
from tests.ships.test_variants import HERON, changed, put, system_in
from tests.workspace.desk import Desk


@pytest.fixture
def desk(tmp_path, home):
    home.mkdir()
    (tmp_path / "craft").mkdir()
    save(HERON, tmp_path / "heron.ship")
    save(FIGHTER, tmp_path / "craft/shrike.ship")
    mk2 = 'format = 3\nname = "Mk 2"\nbased_on = "armed.ship"'
    for name, text in {"armed": ARMED, "mk2": mk2, "carrier": CARRIER}.items():
        (tmp_path / f"{name}.ship").write_text(text, "utf-8")
        resaved(tmp_path / f"{name}.ship")
    return Desk(tmp_path)


def load(desk, name):
    return desk.workspace.load(desk.folder / f"{name}.ship")


def install(desk, document, place, system):
    desk.history.edit(document, put(document.value, place, system), "Install")


def test_a_variant_opens_without_tabs_for_its_classes(desk):
    mk2 = load(desk, "mk2")
    assert desk.workspace.open == [mk2]
    assert not (mk2.modified or desk.workspace.notices)


def test_an_unsaved_edit_to_a_class_reaches_its_variants_variant_and_can_be_undone(desk):
    mk2, heron = load(desk, "mk2"), load(desk, "heron")
    before = mk2.value
    install(desk, heron, "front 5", "habitat")
    assert system_in(mk2.value, "front 5") == "habitat"
    assert not (mk2.modified or mk2.done)
    desk.history.undo(heron)
    assert mk2.value == before


def test_undoing_an_edit_to_a_variant_keeps_what_its_class_has_done_since(desk):
    armed, heron = load(desk, "armed"), load(desk, "heron")
    install(desk, armed, "front 2", "fuel_tank")
    install(desk, heron, "front 2", "habitat")
    desk.history.undo(armed)
    assert (system_in(armed.value, "front 2"), armed.modified) == ("habitat", False)


def test_discarding_a_crafts_edits_takes_them_out_of_its_carrier(desk):
    carrier, shrike = load(desk, "carrier"), load(desk, "craft/shrike")
    desk.edit(shrike, sm=6)
    assert errors(carrier.value)
    desk.workspace.close(shrike)
    assert not errors(carrier.value)


def test_saving_a_class_as_another_ship_leaves_its_variants_with_the_old_file(desk):
    armed, heron = load(desk, "armed"), load(desk, "heron")
    desk.edit(armed, name="Renamed")
    install(desk, heron, "front 5", "habitat")
    desk.workspace.save(heron, desk.folder / "egret.ship")
    desk.history.undo(armed)
    assert (system_in(armed.value, "front 5"), armed.modified) == ("", False)
    assert [each.path.name for each in desk.workspace.targets(armed)] == ["heron.ship"]


@pytest.mark.parametrize("is_missing", [False, True])
def test_variants_follow_whatever_is_saved_to_their_classs_file(desk, is_missing):
    if is_missing:
        (desk.folder / "heron.ship").unlink()
    armed = load(desk, "armed")
    assert bool(desk.workspace.notices) == is_missing
    desk.workspace.save(desk.workspace.add(HERON.edit(tl=12)), desk.folder / "heron.ship")
    assert (armed.value.tl, list(link_problems(armed.value))) == (12, [])


def test_a_variant_cannot_be_saved_over_its_class(desk):
    with pytest.raises(OSError, match="a ship of its own first"):
        desk.workspace.save(load(desk, "mk2"), desk.folder / "heron.ship", overwrite=True)
    assert open_ship(desk.folder / "heron.ship") == HERON


def test_a_missing_class_keeps_its_place_in_the_file(desk):
    (desk.folder / "heron.ship").unlink()
    armed = load(desk, "armed")
    desk.workspace.save(armed, desk.folder / "craft/armed.ship")
    assert 'based_on = "../heron.ship"' in armed.path.read_text("utf-8")


def test_a_circle_of_open_ships_is_refused_by_name(desk):
    mk2, heron = load(desk, "mk2"), load(desk, "heron")
    with pytest.raises(RefusedError, match="Heron cannot follow Mk 2, which follows it"):
        desk.workspace.ships.check_can_follow(heron, mk2)
    desk.history.edit(heron, tied(heron.value, mk2.link, mk2.value), "Tie")
    assert "cannot follow" in heron.value.based_on.link.problem
    desk.history.undo(heron)
    assert not list(link_problems(mk2.value))


def test_an_unsaved_class_and_its_unsaved_variant_are_still_tied_after_a_crash(desk):
    base = desk.workspace.add(load(desk, "carrier").value.edit(name="New class"))
    variant = desk.workspace.add(new_variant(base.link, base.value))
    install(desk, variant, "front 2", "habitat")
    desk.recovery.keep()
    later = desk.crashed()
    base, variant = sorted(later.restored, key=lambda each: each.title)
    later.edit(base, tl=12)
    later.edit(load(later, "craft/shrike"), sm=6)
    assert (variant.value.tl, changed(variant.value)) == (12, ["front 2"])
    assert errors(variant.value)


def test_a_packed_campaign_holds_the_classes_of_its_designs(desk):
    vessel = Vessel(name="Marigold", design=load(desk, "mk2").link)
    campaign = desk.workspace.add(Campaign(vessel=[vessel]))
    with zipfile.ZipFile(BytesIO(packed(desk.workspace, campaign))) as pack:
        pack.extractall(desk.folder / "friend")
    assert not list(link_problems(open_ship(desk.folder / "friend/mk2.ship")))
    assert not missing_files(desk.workspace, campaign)


def test_a_slot_that_is_set_back_to_the_classs_by_hand_follows_again(desk):
    armed, heron = load(desk, "armed"), load(desk, "heron")
    install(desk, heron, "rear core", "reactor_super_fusion")
    assert "rear core" in changed(armed.value)
    install(desk, armed, "rear core", "cargo_hold")
    install(desk, armed, "rear core", "reactor_super_fusion")
    assert "rear core" not in changed(armed.value)


def test_a_carriers_craft_join_a_campaign_as_vessels_of_their_own_design(desk):
    campaign = desk.workspace.add(Campaign())
    like = Vessel(name="Ark", design=load(desk, "carrier").link)
    _, fighter = new_vessels(desk.workspace, desk.workspace.campaigns.state(campaign), like)
    assert fighter.design == load(desk, "craft/shrike").link


def test_a_variants_copy_has_none_of_its_classs_unsaved_edits(desk):
    mk2, heron = load(desk, "mk2"), load(desk, "heron")
    install(desk, heron, "front 5", "habitat")
    install(desk, mk2, "front 6", "habitat")
    desk.workspace.save(mk2, desk.folder / "craft/mailed.ship")
    (desk.folder / "armed.ship").unlink()
    mailed = open_ship(mk2.path)
    assert [system_in(mailed, f"front {n}") for n in (5, 6)] == ["", "habitat"]
    assert (system_in(mk2.value, "front 5"), mk2.modified) == ("habitat", False)


def test_after_a_crash_every_variant_follows_a_restored_class_whose_file_has_gone(desk):
    install(desk, load(desk, "heron"), "front 5", "habitat")
    desk.recovery.keep()
    (desk.folder / "heron.ship").rename(desk.folder / "egret.ship")
    later = desk.crashed()
    armed = load(later, "armed")
    assert (system_in(armed.value, "front 5"), later.workspace.notices) == ("habitat", [])
    later.workspace.ships.lead_from(desk.folder / "heron.ship", load(later, "egret"))
    later.workspace.changed()
    assert system_in(armed.value, "front 5") == ""


def test_open_variants_go_with_a_class_that_is_saved_anew_after_its_file_has_gone(desk):
    armed, heron = load(desk, "armed"), load(desk, "heron")
    heron.path.unlink()
    desk.workspace.save(heron, desk.folder / "egret.ship")
    assert (desk.workspace.targets(armed), armed.modified) == ([heron], True)
    assert "now follow egret.ship. Save them too" in desk.workspace.notices[-1]
