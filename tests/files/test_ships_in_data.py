"""These tests import files that are data: each gives the right ship, or is refused by name."""

import csv
import io
import json
import re

import pytest
from hypothesis import given, settings

from shipyard.cli import main
from shipyard.errors import RefusedError
from shipyard.files.pasted.data_formats import LONGEST_DATA
from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.read_ships import open_ship
from shipyard.reports.gcs_sheet import as_gcs
from shipyard.reports.paste_report_and_text import ship_text
from shipyard.reports.ship_json import ship_data
from shipyard.ships.catalog_items_in_design import in_setting, with_own_rules_only
from shipyard.ships.design import Slot, StowedCraft
from shipyard.ships.design_edits import with_slot
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address
from shipyard.ships.system_descriptions import DECADE
from tests.files.texts import to_toml
from tests.strategies import CASES, EXAMPLE_SHIPS, designs, example

OTHER = (CASES / "pasted" / "other-builder.json").read_text("utf-8")
HULL = json.loads(OTHER)["hull"]
LISTED = {
    "design": {
        "name": "Glass Heron",
        "tl": "TL10",
        "sm": "+8",
        "streamlined": False,
        "features": {"spinGravity": False},
        "sections": {
            name: [{"sys": slots[str(n)].title(), "opts": {}} for n in range(1, 7)]
            for name, slots in HULL.items()
        },
        "cores": [
            {"section": "front", "sys": "controlRoom"},
            {"section": "rear", "sys": "fusionReactor"},
        ],
    }
}
AS_TOML = 'name = "Glass Heron"\ntl = 10\nsm = 8\n' + "".join(
    f"[{name}]\n" + "".join(f'{key} = "{system}"\n' for key, system in slots.items())
    for name, slots in HULL.items()
)
AS_YAML = "name: Glass Heron\ntl: 10\nsm: 8\n" + "".join(
    f"{name}:\n" + "".join(f"  - slot: {key}\n    system: {s}\n" for key, s in slots.items())
    for name, slots in HULL.items()
)


def changed(**keys):
    return json.dumps(json.loads(OTHER) | keys)


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_a_character_sheet_and_a_ship_file_paste_back(path):
    design = open_ship(path)
    assert read_pasted(as_gcs(design, DECADE)).design == design.standalone()
    assert read_pasted(path.read_text("utf-8")).design == design.standalone()


def test_a_pasted_variant_with_no_copy_of_its_class_is_refused():
    with pytest.raises(RefusedError, match=r"follows heron\.ship, and has no copy"):
        read_pasted('format = 3\nname = "Armed"\nbased_on = "heron.ship"')


@settings(max_examples=20)
@given(designs())
def test_any_design_comes_back_from_its_data(design):
    assert read_pasted(as_gcs(design, DECADE)).design == design
    assert read_pasted(to_toml(design)).design == design


def test_the_command_brings_back_house_rules_and_stowed_craft(tmp_path):
    rules = Setting.model_validate({"name": "Dear", "system": {"habitat": {"cost": 7}}})
    hangar = Slot(system="hangar_bay", craft=(StowedCraft(ship=example("shrike-fighter")),))
    design = with_slot(in_setting(example("merchant"), rules), Address.read("rear 4"), hangar)
    (tmp_path / "a.gcs").write_text(as_gcs(design, DECADE), "utf-8")
    assert main(["import", str(tmp_path / "a.gcs"), "-o", str(tmp_path / "a.ship")]) == 0
    assert open_ship(tmp_path / "a.ship") == with_own_rules_only(design)


@pytest.mark.parametrize(
    "text",
    [
        OTHER,
        changed(tl=10.0),
        f"[{OTHER}]",
        f"```json\n{OTHER}\n```",
        OTHER.replace("  ", "\xa0 ").replace("\n", "\r\n"),
        json.dumps(LISTED),
        AS_TOML,
    ],
    ids=range(7),
)
def test_another_builders_slots_give_the_ship(text):
    data = ship_data(read_pasted(text).design)
    assert (data["name"], data["cost"], data["load"]) == ("Glass Heron", 24_900_000, 551.2)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_saved_as_text(delimiter, quoting):
    rows = [("Name", 'KT-9 "Tern"'), ("TL", 10), ("SM", 8), (), ("Section", "Slot", "System")]
    rows += [(name, *slot) for name, slots in HULL.items() for slot in slots.items()]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    data = ship_data(read_pasted(file.getvalue()).design)
    assert (data["name"], data["cost"], data["load"]) == ('KT-9 "Tern"', 24_900_000, 551.2)


def test_a_spreadsheets_columns_are_known_by_their_headings():
    rows = [f"{system}, {key}, {name}" for name in HULL for key, system in HULL[name].items()]
    text = "\n".join(["TL, 10", "SM, 8", "System, Slot, Section", *rows])
    data = ship_data(read_pasted(text).design)
    assert (data["cost"], data["load"]) == (24_900_000, 551.2)


def test_data_that_gives_no_tl_asks_for_it():
    text = OTHER.replace('"tl": 10,', "")
    assert read_pasted(text).missing == ["TL"]
    assert read_pasted(text, tl=11).design.tl == 11


@pytest.mark.parametrize(
    "shape", [{"streamlined": 1}, {"isStreamlined": "true"}, {"hullType": "Streamlined"}]
)
def test_other_spellings_of_a_ships_keys(shape):
    front = [*["cargo hold"] * 6, "control room"]
    ship = {"title": "Tern", "author": {"name": "A GM"}, "tl": 10, "sm": 8, "front": front}
    design = read_pasted(json.dumps(ship | shape)).design
    assert (design.name, design.notes, design.streamlined) == ("Tern", "A GM", True)
    assert design.front.core.system == "control_room"


def test_an_id_may_end_in_capitals():
    design = read_pasted(OTHER.replace("habitat", "defensiveECM")).design
    assert design.front.systems[1].system == "defensive_ecm"


def test_switches_in_data_are_fitted():
    armor = '{"system": "steel_armor", "options": {"hardened": true}}'
    text = changed(features=["Spin gravity"], role="Tramp").replace('"steel_armor"', armor, 1)
    design = read_pasted(text).design
    assert (design.features, design.notes) == (("spin_gravity",), "Tramp")
    assert [s.systems[0].options for s in (design.front, design.rear)] == [("hardened",), ()]


SHEET = json.loads(as_gcs(example("merchant"), DECADE))
REFUSED = [
    (changed(weapons=[{"type": "laser"}]), "JSON from another program.*its “weapons”"),
    (OTHER.replace("fusion_reactor", "pp_fusion"), "JSON from another program.*have to guess"),
    (OTHER.replace("engine_room", "warp_core"), "JSON from another program.*warp core"),
    (OTHER.replace("engine_room", "medium_battery"), "JSON from another.*No weapon"),
    (OTHER.replace('"habitat"', '{"sys": "habitat", "labs": 2}'), "JSON from another.*labs"),
    (OTHER.replace('"2": "habitat"', '"7": "habitat"'), "JSON from another program.*“7”"),
    (OTHER.replace('"2": "habitat"', '"1": "habitat"'), "JSON, but it gives the key '1' twice"),
    (changed(tl=40), "JSON from another program.*1 to 12"),
    (changed(notes="x" * 100_001), "JSON from another program.*limit"),
    (json.dumps(ship_data(example("merchant"))), "JSON from another program"),
    ("[]", "JSON from another program.*no ship's slots"),
    (OTHER[:200], "JSON, but it is damaged: Expecting property name.*at line 12, column 1"),
    (OTHER.replace('"sm": 8,', '"sm": 8'), "JSON, but it is damaged: Expecting ','.*line 5"),
    (OTHER.replace('"', "'"), "JSON, but it is damaged: Expecting property name.*line 2"),
    (OTHER[2:], "JSON, but it is damaged.*line 1"),
    (f"Here is mine:\n{OTHER}", "JSON, but it is damaged.*line 1"),
    (changed(name="\ud800"), "JSON holds.*half of a character"),
    (changed(tl=float("nan")), "JSON holds a number"),
    ("[" * 100_000, "JSON is nested too deeply"),
    (json.dumps(SHEET | {"third_party": {}}), r"Character Sheet \(.gcs, which is JSON\)"),
    (json.dumps(SHEET | {"third_party": {"shipyard": {"format": 1}}}), "JSON, but.*tl"),
    (AS_TOML.replace('"habitat"', '"habitat'), "TOML, but the file is damaged.*line 6"),
    ('format = 3\nname = "Run"\n[[leg]]\nkind = "wait"', "TOML, but.*cannot open a ship"),
    (f"const ship = {OTHER}", "this is JavaScript"),
    ("name,tl,slot,system\n" + "Tern,10,1,Habitat\n" * 6, r"spreadsheet \(CSV\)"),
    (AS_YAML, "this is YAML"),
    ('<ship tl="10" sm="8">\n<front>\n<slot>Habitat</slot>\n</front>\n</ship>', "this is XML"),
    ('<?xml version="1.0"?>\n<Workbook>TL10 SM+8 [1] Habitat', "this is XML"),
    ("{\\rtf1 TL10 SM+8 [1] Habitat}", "an RTF document"),
    (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
    (b"PK\x03\x04\x14\x00\xff", "xlsx or .ods spreadsheet"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "an .xls spreadsheet"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=range(len(REFUSED)))
def test_data_that_is_not_read_is_named_and_writes_nothing(content, message, tmp_path, capsys):
    source = tmp_path / "in.txt"
    source.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert main(["import", str(source), "-o", str(tmp_path / "a.ship")]) == 2
    assert re.search(message, capsys.readouterr().err)
    assert not (tmp_path / "a.ship").exists()


def test_data_has_a_limit():
    with pytest.raises(RefusedError, match="the limit is 30,000,000"):
        read_pasted("{" + " " * LONGEST_DATA + "}")


@pytest.mark.parametrize(
    "start",
    ["[ ] Streamlined", "[[Ships]]", "{{Infobox}}", "<p>Look</p>", "Name: Tern\nNotes: none"],
)
def test_a_post_that_starts_like_data_is_a_post(start):
    post = f"{start}\nTL: 10\nSM: 8\nFront:\n  1: Steel Armor\n  2: Habitat\n  core: Control Room"
    assert read_pasted(post).design.front.core.system == "control_room"


@pytest.mark.parametrize("name", ['{"a": 1', "%PDF-", "<?xml?><a>"])
def test_a_stat_block_may_start_like_data(name):
    design = example("merchant").edit(name=name, notes=OTHER * 9 + "format = 3")
    assert read_pasted(ship_text(design)).design == design
