"""What a ship's pages say of its craft and its defenses, and what they leave unsaid."""

import re

import pytest

from shipyard.pausable_work import finish
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import exporting
from shipyard.reports.hard_to_hit import defense_notes
from shipyard.reports.stat_block import stat_block
from shipyard.reports.text_output import as_text
from shipyard.ships.statistics import evaluate
from tests.reports.test_paper import texts
from tests.strategies import example, ship

pytestmark = pytest.mark.usefixtures("qapp")
MISSILES = {"system": "battery_major", "weapons": [{"type": "missile"}]}
DOUBTS = r"\?|unconfirmed|known|left out|Type one|Remarks"


def defenses(design):
    return dict(defense_notes(evaluate(design)))


def test_the_play_sheet_lists_stowed_craft():
    craft = [{"count": 3, "ship": example("shrike-fighter")}]
    (page,) = texts(ship([{"system": "hangar_bay", "craft": craft}], sm=9), play_sheet=True)
    assert "3× Shrike fighter 20 0/4 4G/54 mps 30 1SV 10/5/5" in page.partition("Stowed craft")[2]
    assert "Stowed craft" not in texts(example("merchant"), play_sheet=True)[0]


def test_the_play_sheet_lists_a_stowed_crafts_weapons():
    guns = {"system": "battery_major", "weapons": [{"type": "laser", "mount": "fixed"}]}
    craft = [{"ship": ship([guns, guns], sm=5)}]
    (page,) = texts(ship([{"system": "hangar_bay", "craft": craft}] * 2, sm=9), play_sheet=True)
    assert "2× Unnamed ship" in page and page.count("Weapons of each") == 1
    assert re.search(r"1× \w+ Laser, fixed: dDam .*sAcc .*each of 2 batteries", page)


def test_the_play_sheet_says_what_a_tank_that_nothing_burns_is_for():
    idle = ship(["fuel_tank"], rear=["standard_reactionless_engine"])
    assert "count it as 20 m³" in texts(idle, play_sheet=True)[0]
    assert "Starflight" not in texts(ship(["fuel_tank", "jet_engine"]), play_sheet=True)[0]


def test_a_stat_block_rounds_delta_v_and_names_its_supplements():
    text = as_text(stat_block(ship(["robot_leg"])))
    assert "Supplements used: Spaceships 4." in text
    assert "Supplements" not in as_text(stat_block(ship(["cargo_hold"]).edit(supplements=[4])))
    rocket = ship(rear=["fusion_torch", "fuel_tank"], overrides={"delta_v_mps": "10/3"})
    assert "G/3.33 mps" in as_text(stat_block(rocket))


def test_three_jammers_count_at_most():
    notes = defenses(ship(["defensive_ecm"] * 4, rear=["fusion_torch", "fuel_tank"]))
    assert notes["To hit it"].startswith("+8 for its size; -6 for 3× Defensive ECM, or half")
    assert "-2 for Hnd; +3 for ECM" in notes["Dodge"]
    assert "To detect it" not in notes


def test_a_hidden_ship_with_no_drive():
    features = ["stealth", "dynamic_chameleon"]
    design = ship(["cloaking_device", "reactor_fusion"], features=features, streamlined=True)
    assert defenses(design) == {
        "To hit it": "+8 for its size; -10 while cloaked, or -4 once found; "
        "-1 at the front or rear of its streamlined hull.",
        "Dodge": "None in space, since it has no drive.",
        "To detect it": "-10 for its Cloaking Device; -8 for its Stealth Hull; "
        "-4 to be seen for its Dynamic Chameleon.",
    }
    assert "To detect it: -10 for its Cloaking Device" in texts(design, copies=2)[0]


@pytest.mark.parametrize(
    "design", [example("shrike-fighter"), ship([MISSILES], sm=4), example("bastion-cruiser")]
)
def test_no_page_says_what_shipyard_does_not_know(design):
    pages = [*texts(design, card=True), *texts(design, play_sheet=True), *texts(design, copies=1)]
    pages.append(finish(exporting([design], ".md", ExportOptions())).decode())
    assert [found for page in pages for found in re.findall(DOUBTS, page)] == []


def test_stats_still_gives_the_designer_its_remarks():
    assert "Remarks: The ship needs 9" in as_text(stat_block(example("bastion-cruiser")))
