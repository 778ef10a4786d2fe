"""These tests build ships from before TL7, where the tables start."""

import pytest

from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.reports.paste_report_and_text import ship_text
from shipyard.ships.checks import problems_of
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.enums import Severity
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from shipyard.travel.craft_from_design import craft_of
from shipyard.travel.voyage import Vehicle
from tests.strategies import CASES

POST = (CASES / "pasted" / "low-tl.txt").read_text("utf-8")


def cog(tl="4^"):
    return read_pasted(POST.replace("TL4^", f"TL{tl}")).design


def said(design, severity):
    return [each.message for each in problems_of(evaluate(design)) if each.severity == severity]


@pytest.mark.parametrize(("written", "tl"), [("1^", 1), ("3^", 3), ("4+1^", 5), ("6", 6)])
def test_an_ether_ship_is_legal_and_is_saved(written, tl, tmp_path):
    design = cog(written)
    assert (design.tl, said(design, Severity.ERROR)) == (tl, [])
    save(design, tmp_path / "cog.ship")
    assert open_ship(tmp_path / "cog.ship") == design
    assert read_pasted(ship_text(design)).design == design


def test_borrowed_figures_are_named_and_no_computer_is_invented():
    text = " ".join(ship_text(cog()).split())
    assert "not official here: Hull, Habitat, Control Room." in text
    assert "Complexity" not in text
    assert "comm/sensor" not in text
    at_seven = ship_text(cog("5+2^"))
    assert "official here" not in at_seven
    assert "Complexity 1" in at_seven


def test_a_later_machine_is_an_error_that_says_what_to_do():
    design = with_slot(cog(), Address.read("rear 2"), Slot(system="fuel_cell"))
    (error,) = said(design, Severity.ERROR)
    assert "Fuel Cell needs TL7. Raise the ship's TL, or give this an earlier TL" in error
    rules = Setting.model_validate({"name": "Steam", "system": {"fuel_cell": {"tl": 4}}})
    assert said(design.edit(setting="steam", house_rules=rules), Severity.ERROR) == []


def test_an_early_engine_is_of_the_lowest_class():
    classes = [craft_of(Vehicle(), cog(tl)).efficiency.value for tl in (3, 5, 6, 7)]
    assert classes == [5, 5, 5, 10]
