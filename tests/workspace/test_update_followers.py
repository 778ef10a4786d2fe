"""Saving a design updates the files that follow it, and says what it has done to them."""

import shutil

import pytest

from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.pausable_work import finish
from shipyard.ships.link_problems import link_problems
from shipyard.workspace.library.scanning import LibrarySources
from shipyard.workspace.library.update_followers import (
    SavedDesign,
    finding_effects,
    refreshing_copies,
)
from tests.files.test_variant_files import ARMED, resaved
from tests.ships.test_followed_designs import FIGHTER
from tests.ships.test_variants import HERON, put, system_in
from tests.workspace.test_families import desk, load  # noqa: F401


@pytest.fixture
def saving(desk):  # noqa: F811
    def saved(name, design, before=HERON, moved_from=None):
        path = desk.folder / f"{name}.ship"
        save(design, path)
        sources = LibrarySources(folders=[desk.folder])
        effects = finish(finding_effects(SavedDesign(path, before, moved_from), sources))
        saved.failures = finish(refreshing_copies(desk.workspace, effects.outdated))
        return {each.name: each for each in effects.changed}

    saved.desk = desk
    return saved


def test_each_variant_that_changes_is_named_and_then_opens_alone_as_it_now_is(saving, tmp_path):
    assert list(saving("heron", put(HERON, "front 5", "habitat"))) == ["Heron, armed", "Mk 2"]
    (tmp_path / "friend").mkdir()
    alone = open_ship(tmp_path / "friend" / shutil.copy(tmp_path / "mk2.ship", tmp_path / "friend"))
    assert system_in(alone, "front 5") == "habitat"


def test_a_variant_that_has_changed_that_slot_itself_is_not_named(saving):
    assert not saving("heron", put(HERON, "front 4", "habitat"))


def test_a_save_that_changes_nothing_writes_no_other_file(saving, tmp_path):
    before = (tmp_path / "armed.ship").stat().st_ino
    assert not saving("heron", HERON)
    assert (tmp_path / "armed.ship").stat().st_ino == before


def test_a_carrier_that_the_change_makes_overfull_is_named_with_the_cause(saving):
    (carrier,) = saving("craft/shrike", FIGHTER.edit(sm=6), FIGHTER).values()
    assert "the craft weigh 100 tons; the hangars hold 30" in carrier.new_errors[0]
    (carrier,) = saving("craft/shrike", FIGHTER.edit(sm=6, name="Renamed")).values()
    assert not carrier.new_errors


def test_a_typed_variant_with_no_copy_is_named_and_left_as_it_was_typed(saving, tmp_path):
    (tmp_path / "armed.ship").write_text(ARMED, "utf-8")
    assert saving("heron", HERON.edit(tl=9))["Heron, armed"].new_errors == ()
    assert (tmp_path / "armed.ship").read_text("utf-8") == ARMED


def test_comments_are_kept_and_an_open_variant_can_still_be_saved(saving, tmp_path):
    path = tmp_path / "armed.ship"
    path.write_text(f"# Mine\n{path.read_text('utf-8')}", "utf-8")
    armed = load(saving.desk, "armed")
    saving("heron", put(HERON, "front 5", "habitat"))
    assert path.read_text("utf-8").startswith("# Mine")
    assert not armed.is_stale


def test_a_file_that_cannot_be_written_is_named(saving, tmp_path):
    (tmp_path / "mk2.ship").chmod(0o444)
    saving("heron", HERON.edit(tl=11))
    assert saving.failures == ["mk2.ship: The file is read-only"]


@pytest.mark.parametrize("name", ["Smuggler's ÉTOILE", "two  words #2", "Ἀργώ"])
def test_a_class_is_found_whatever_its_file_is_called(saving, tmp_path, name):
    save(HERON, tmp_path / f"{name}.ship")
    (tmp_path / "armed.ship").write_text(ARMED.replace("heron", name), "utf-8")
    resaved(tmp_path / "armed.ship")
    assert "Heron, armed" in saving(name, HERON.edit(tl=11))


def test_another_class_with_the_same_file_name_is_not_mistaken_for_it(saving):
    assert not saving("craft/heron", HERON.edit(tl=11))


def test_variants_can_be_led_to_a_class_that_has_moved(saving, tmp_path):
    (tmp_path / "heron.ship").unlink()
    assert "Heron, armed" in saving("craft/egret", HERON, moved_from=tmp_path / "heron.ship")
    assert not list(link_problems(open_ship(tmp_path / "mk2.ship")))


def test_variants_follow_a_class_that_is_renamed_and_rebuilt_in_one_save(saving, tmp_path):
    saving("heron", FIGHTER)
    assert open_ship(tmp_path / "mk2.ship").sm == 5
