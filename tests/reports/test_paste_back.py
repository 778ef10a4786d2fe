import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shipyard.base_model import REFUSALS
from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.pasted.shipyard_stat_block import SIGNATURE
from shipyard.files.read_ships import open_ship
from shipyard.reports.paste_report_and_text import pasted_report, ship_text
from shipyard.reports.stat_block import stat_block
from shipyard.reports.text_output import as_forum_code, as_text
from shipyard.ships.catalog_items_in_design import in_setting, with_own_rules_only
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.stored_document import FORMAT
from tests.files.posts import remarks
from tests.strategies import CASES, EXAMPLE_SHIPS, MIMICS, designs, example

FIRST_RELEASE = json.loads((CASES / "pasted" / "first-release.json").read_text("utf-8"))


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_examples_paste_back(path, markdown):
    design = open_ship(path)
    text = ship_text(design, markdown=markdown)
    pasted = read_pasted(text.replace("\n", "\r\n"))
    assert (pasted.design, remarks(pasted)) == (design.standalone(), [])
    assert "differs" not in as_text(pasted_report(pasted, design))


@pytest.mark.parametrize("markdown", [False, True])
def test_spaces_added_to_every_line_change_nothing(markdown):
    design = example("bastion-cruiser")
    assert read_pasted(ship_text(design, markdown=markdown).replace("\n", " \n")).design == design


@pytest.mark.parametrize("markdown", [False, True])
def test_ordinary_ships_need_no_extra_line(markdown):
    ships = [open_ship(CASES / "ships" / f"{name}.ship") for name in ("merchant", "station")]
    ships += map(example, ("merchant", "heron-launcher", "reliquary"))
    assert [s.name for s in ships if SIGNATURE in ship_text(s, markdown=markdown)] == []


@settings(max_examples=25)
@given(designs(), st.booleans(), st.builds(DisplayUnits, st.booleans(), st.booleans()))
def test_any_design_pastes_back(design, markdown, scale):
    assert read_pasted(ship_text(design, scale, markdown)).design == design


@pytest.mark.parametrize("words", MIMICS)
def test_a_description_may_mimic_the_layout(words):
    design = example("merchant").edit(description=f"a\n\n{words}\nb", notes=f"\n{words}\n")
    assert read_pasted(ship_text(design)).design == design


def test_house_rules_ride_along():
    rules = Setting(name="Ours", system={"big_hold": {"copy_of": "cargo_hold", "cargo_tons": 77}})
    design = in_setting(example("merchant"), rules)
    design = design.edit(central={"systems": ["big_hold"]})
    assert read_pasted(ship_text(design)).design == with_own_rules_only(design)


def test_forum_code_pastes_back():
    design = example("heron-launcher")
    assert read_pasted(as_forum_code(stat_block(design))).design == design


@pytest.mark.parametrize("export", FIRST_RELEASE, ids=range(len(FIRST_RELEASE)))
def test_the_first_releases_text_pastes_back(export):
    wanted = Design.model_validate(export["design"])
    assert read_pasted(export["text"]).design == wanted.edit(format=FORMAT)


def test_a_line_added_among_the_slots_is_reported():
    text = ship_text(example("merchant")).replace("\nRear Hull", "Add a gun: big.\n\nRear Hull")
    pasted = read_pasted(text)
    assert [text[slice(*doubt.span)] for doubt in pasted.doubts] == ["Add a gun: big."]
    assert pasted.design.notes.endswith("Add a gun: big.")


def test_two_ships_are_not_mixed_into_one():
    with pytest.raises(REFUSALS, match="one at a time"):
        read_pasted(ship_text(example("merchant")) * 2)
