"""These tests open and save documents that link to each other."""

import os

import pytest

from shipyard.errors import InputError
from shipyard.files.read_settings import open_setting
from shipyard.files.voyages import read_voyage
from shipyard.ships.setting import Setting
from shipyard.workspace.documents import ChangedOnDisk
from shipyard.workspace.workspace import Workspace
from tests.travel.making import example

needs_links = pytest.mark.skipif(os.name == "nt", reason="needs links")


@needs_links
def test_a_file_has_one_document_by_whatever_path(desk, tmp_path):
    (tmp_path / "soft.ship").symlink_to(tmp_path / "a.ship")
    (tmp_path / "hard.ship").hardlink_to(tmp_path / "a.ship")
    (tmp_path / "here").symlink_to(tmp_path)
    for name in ("soft.ship", "hard.ship", "here/a.ship", "home/../a.ship"):
        assert desk.workspace.load(tmp_path / name) is desk.ship


@needs_links
def test_a_looping_link_is_an_ordinary_error(desk, tmp_path):
    (tmp_path / "a.ship").unlink()
    (tmp_path / "a.ship").symlink_to(tmp_path / "a.ship")
    for name in ("a.ship", "a.voyage"):
        with pytest.raises(InputError, match=r"a\.ship"):
            Workspace().load(tmp_path / name)


@pytest.mark.parametrize("kind", ["ship", "map"])
def test_save_as_marks_the_voyages_whose_files_name_the_old_place(desk, tmp_path, kind):
    desk.workspace.save(getattr(desk, kind), tmp_path / f"b.{kind}")
    assert desk.voyage.modified
    desk.workspace.save(desk.voyage, desk.voyage.path)
    assert not desk.voyage.modified
    assert f'{kind} = "b.{kind}"' in desk.voyage.path.read_text()


def test_saving_over_another_open_file_leaves_that_one_unsaved(desk):
    path, other = desk.ship.path, desk.workspace.add(example("shrike-fighter"))
    desk.workspace.save(other, path, overwrite=True)
    assert (desk.ship.path, desk.ship.modified, desk.voyage.modified) == (None, True, True)
    assert desk.workspace.load(path) is other


def test_a_missing_map_keeps_its_place_in_the_file(desk, tmp_path):
    (tmp_path / "a.map").unlink()
    (tmp_path / "moved").mkdir()
    workspace = Workspace()
    workspace.save(workspace.load(tmp_path / "a.voyage"), tmp_path / "moved/a.voyage")
    assert "map could not be opened" in workspace.notices[0]
    assert read_voyage(tmp_path / "moved/a.voyage").map.file == "../a.map"


def test_a_link_to_the_wrong_kind_of_file_is_named(desk, tmp_path):
    (tmp_path / "b.voyage").write_text('format = 2\nship = "b.voyage"')
    with pytest.raises(InputError, match="this is not a ship"):
        desk.workspace.load(tmp_path / "b.voyage")


def test_a_setting_changed_by_hand_is_not_overwritten_unasked(desk):
    settings_store, ours = desk.workspace.settings_store, Setting(name="Ours")
    settings_store.save(ours)
    path = settings_store.path_for(ours)
    path.write_text(path.read_text() + "superscience = false\n")
    with pytest.raises(ChangedOnDisk):
        settings_store.save(ours.edit(banned=["habitat"]))
    assert not open_setting(path).superscience
    settings_store.load()
    settings_store.save(settings_store.settings["ours"].edit(banned=["habitat"]))
    assert open_setting(path) == ours.edit(superscience=False, banned=["habitat"])
