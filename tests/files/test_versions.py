"""These tests check which earlier versions of a file are kept."""

import os
import time

from shipyard.files import earlier_versions
from shipyard.files.earlier_versions import DAY, files_with_versions, versions_of
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from tests.travel.making import example

SHIP = example("merchant")


def names(path):
    return [open_ship(each.copy).name for each in versions_of(path)]


def test_each_save_keeps_what_it_replaces_and_no_twin(tmp_path):
    path = tmp_path / "a.ship"
    for name in ("One", "Two", "Two", "Three"):
        save(SHIP.edit(name=name), path)
    assert names(path) == ["Two", "One"]
    path.unlink()
    assert files_with_versions() == [path] and names(path) == ["Two", "One"]


def test_older_versions_are_further_apart(tmp_path):
    path, now = tmp_path / "a.ship", time.time()
    ages = [*range(400 * DAY, 40 * DAY, -5 * DAY), *range(4 * DAY, 0, -DAY // 12), 3, 2, 1]
    for age in ages:
        save(SHIP.edit(name=str(age)), path)
        os.utime(path, (now - age, now - age))
    kept = list(map(int, names(path)))
    assert kept[:10] == ages[-2:-12:-1]
    assert 3 <= sum(DAY <= age <= 4 * DAY for age in kept) <= 4
    assert 45 <= sum(40 * DAY < age < 365 * DAY for age in kept) <= 48
    assert 1 <= sum(age >= 365 * DAY for age in kept) <= 3


def test_the_store_keeps_to_its_size_by_losing_the_oldest(tmp_path, monkeypatch):
    old, new = tmp_path / "old.ship", tmp_path / "new.ship"
    for number, path in enumerate([old, old, new, new, new, new]):
        save(SHIP.edit(name=str(number)), path)
        os.utime(path, (time.time() - 100 + number,) * 2)
        monkeypatch.setattr(earlier_versions, "LARGEST_STORE", path.stat().st_size * 2)
    assert (names(old), names(new)) == ([], ["4", "3"])


def test_a_store_that_cannot_be_written_stops_no_save(tmp_path, home):
    home.write_text("not a folder")
    for name in ("One", "Two"):
        save(SHIP.edit(name=name), tmp_path / "a.ship")
    assert open_ship(tmp_path / "a.ship").name == "Two"
