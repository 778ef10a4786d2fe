"""The files in 1/ are frozen: every later Shipyard must open them, and lose nothing."""

import tomllib
from pathlib import Path

import pytest

import shipyard
from shipyard.files.maps import open_map
from shipyard.files.ships import open_setting, open_ship
from shipyard.files.voyages import read_voyage
from shipyard.files.writing import to_plain

FOLDER = Path(__file__).parent / "1"
OPENERS = {
    "ship": open_ship,
    "voyage": read_voyage,
    "setting": open_setting,
    "map": lambda path: open_map(path)[0],
}


@pytest.mark.parametrize("kind", OPENERS)
def test_every_key_is_read(kind):
    path = FOLDER / f"whole.{kind}"
    assert to_plain(OPENERS[kind](path)) == tomllib.loads(path.read_text("utf-8"))


def test_the_samples_still_mean_the_same():
    data = shipyard.stats(FOLDER / "whole.ship")
    assert (data["ht"], data["load"], data["occ"], data["power_made"]) == (14, 1008, "80ASV", 1)
    assert len(shipyard.plan(FOLDER / "whole.voyage")["legs"]) == 8
