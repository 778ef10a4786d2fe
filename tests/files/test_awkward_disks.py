"""These tests save on disks that lack something, and while another program holds a file."""

import errno
import os
import threading
import time
from pathlib import Path

import pytest

from shipyard.cli import main
from shipyard.errors import InputError
from shipyard.files.earlier_versions import versions_of
from shipyard.files.read_ships import open_ship
from shipyard.files.safe_file_io import read_bytes, remove_leftovers
from shipyard.files.save_any_document import save
from shipyard.paths import EXAMPLES
from tests.strategies import ship

FOREVER = 10**9


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "share" / "a.ship"
    path.parent.mkdir()
    save(ship().edit(name="Old"), path)
    return path


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(time, "sleep", taken.append)
    return taken


def refuse(monkeypatch, owner, name, code, times=FOREVER):
    """Make a function fail with this error the first so many times that it is called."""
    real = getattr(owner, name, None)
    calls = []

    def refusing(*arguments, **options):
        calls.append(arguments)
        if len(calls) <= times:
            raise OSError(code, os.strerror(code))
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, refusing, raising=False)


@pytest.mark.parametrize("code", [errno.EPERM, errno.EACCES, errno.ENOTSUP, errno.ENOSYS])
def test_saving_exporting_and_unpacking_need_only_plain_files(path, monkeypatch, code):
    for name in ("chmod", "fchmod", "chown", "utime", "link", "symlink"):
        refuse(monkeypatch, os, name, code)
    refuse(monkeypatch, os, "fsync", errno.EINVAL)
    save(ship().edit(name="New"), path)
    assert open_ship(path).name == "New"
    assert [open_ship(each.copy).name for each in versions_of(path)] == ["Old"]
    pack = str(path.with_name("run.zip"))
    for _ in range(2):
        assert main(["export", str(EXAMPLES / "the-ember-run.campaign"), "-o", pack]) == 0
    assert main(["unpack", pack, "-o", str(path.parent)]) == 0
    assert {each.name for each in path.parent.iterdir()} == {"a.ship", "run.zip", "The Ember run"}


def test_a_disk_that_fails_to_store_the_data_fails_the_save(path, monkeypatch):
    refuse(monkeypatch, os, "fsync", errno.EIO)
    with pytest.raises(OSError, match=os.strerror(errno.EIO)):
        save(ship(), path)
    assert open_ship(path).name == "Old"


@pytest.mark.parametrize("code", [errno.EACCES, errno.EBUSY])
@pytest.mark.parametrize("step", ["open", "replace"])
def test_a_save_waits_for_a_file_that_is_held_for_a_moment(path, monkeypatch, pauses, step, code):
    path.write_text("# Mine\n" + path.read_text("utf-8"), "utf-8")
    refuse(monkeypatch, Path, step, code, times=3)
    save(ship().edit(name="New"), path)
    assert len(pauses) == 3
    assert open_ship(path).name == "New" and "# Mine" in path.read_text("utf-8")
    assert [open_ship(each.copy).name for each in versions_of(path)] == ["Old"]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
def test_a_save_waits_for_a_real_reader(path):
    reader = path.open("rb")
    threading.Timer(0.2, reader.close).start()
    save(ship().edit(name="New"), path)
    assert open_ship(path).name == "New"


def test_a_file_that_stays_held_is_left_whole_and_the_cause_is_given(path, monkeypatch, pauses):
    refuse(monkeypatch, Path, "replace", errno.EACCES)
    with pytest.raises(OSError, match="Another program"):
        save(ship(), path)
    assert open_ship(path).name == "Old" and list(path.parent.iterdir()) == [path]


def test_a_failure_to_tidy_up_does_not_hide_why_the_save_failed(path, monkeypatch, pauses):
    refuse(monkeypatch, os, "fsync", errno.ENOSPC)
    refuse(monkeypatch, Path, "unlink", errno.EACCES)
    with pytest.raises(OSError, match="No space"):
        save(ship(), path)


def test_one_held_leftover_does_not_keep_the_others(path, monkeypatch):
    for digit in "012":
        path.with_name(f".shipyard-{digit * 32}.tmp").touch()
    refuse(monkeypatch, Path, "unlink", errno.EACCES, times=1)
    remove_leftovers(path.parent, older_than=-60)
    assert len(list(path.parent.glob(".shipyard-*"))) == 1


def test_nothing_waits_for_a_file_that_may_not_be_read(path, monkeypatch, pauses):
    refuse(monkeypatch, Path, "open", errno.EACCES)
    monkeypatch.setattr(os, "access", lambda *arguments: False)
    with pytest.raises(InputError, match="denied"):
        read_bytes(path)
    assert pauses == []
