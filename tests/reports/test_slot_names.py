"""A slot's name prints for everyone, and its note for the GM alone."""

import pytest

import shipyard
from shipyard.cli import main
from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.save_any_document import save
from shipyard.reports.paste_report_and_text import ship_text
from shipyard.reports.stat_block import system_rows
from shipyard.ships.statistics import evaluate
from tests.strategies import ship

CELLAR = {"system": "cargo_hold", "name": "Laser <b> cellar", "note": "3 fuel tanks below"}
SHIP = ship(["cargo_hold", CELLAR, "cargo_hold"])


def test_a_named_slot_has_a_row_of_its_own():
    rows = dict(system_rows(evaluate(SHIP), "front"))
    assert rows["[2]"] == "Cargo Hold (“Laser <b> cellar”, 50 tons)."


@pytest.mark.parametrize("suffix", [".txt", ".html", ".gcs"])
def test_the_players_get_the_name_and_not_the_note(tmp_path, suffix):
    path, out = tmp_path / "a.ship", tmp_path / f"out{suffix}"
    save(SHIP, path)
    shipyard.export([path], out)
    assert "tanks below" in out.read_text("utf-8")
    main(["export", str(path), "--players", "-o", str(out)])
    text = out.read_text("utf-8")
    assert "cellar" in text and "tanks below" not in text


def test_a_name_and_a_note_paste_back_whatever_systems_they_mention():
    assert read_pasted(ship_text(SHIP)).design == SHIP
