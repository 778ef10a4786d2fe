"""Input on which the standard library raises a ValueError of its own gets a message too."""

import struct
import zipfile

import pytest

from shipyard.errors import InputError, RefusedError
from shipyard.files.campaign_zips import unpack
from shipyard.files.map_import.importer import ImportChoices, imported_map
from shipyard.files.maps import open_map
from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.files.voyages import open_voyage, read_voyage
from shipyard.travel.voyage import Voyage
from shipyard.workspace.workspace import Workspace
from tests.strategies import example

HUGE = "0x" + "f" * 5000  # Python reads this, and then refuses to print it
TABLE = "name,x,y\nAsh,0,0\n"


@pytest.mark.parametrize("name", ["a\0.ship", "a\0/b.ship", "a\ud800/b.ship"], ids=ascii)
@pytest.mark.parametrize("opener", [open_ship, lambda path: Workspace().load(path)])
def test_a_name_that_no_file_can_have(opener, name, tmp_path):
    with pytest.raises(InputError):
        opener(tmp_path / name)


@pytest.mark.parametrize("name", ["a\0.ship", "a\0/b.ship"], ids=ascii)
def test_the_stored_copy_stands_in_for_a_ship_with_a_nul_in_its_path(name, tmp_path):
    path, workspace = tmp_path / "a.voyage", Workspace()
    save(Voyage(name="Run", ship=name, ship_copy=example("merchant")), path)
    assert "stored copy" in open_voyage(path).notice
    voyage = workspace.load(path)
    assert "NUL" in workspace.notices[0]
    workspace.save(voyage, tmp_path / "b.voyage")
    assert open_voyage(tmp_path / "b.voyage").ship == example("merchant")


def test_a_voyage_opens_without_a_map_with_a_nul_in_its_path(tmp_path):
    path, workspace = tmp_path / "a.voyage", Workspace()
    save(Voyage(name="Run", map="a\0.map"), path)
    workspace.load(path)
    assert "map could not be opened" in workspace.notices[0]


def test_a_map_opens_without_an_inner_map_with_a_nul_in_its_path(tmp_path):
    path = tmp_path / "a.map"
    path.write_text(
        'format = 3\ninner = { Ash = "b\\u0000.map" }\n[[place]]\nname = "Ash"\nx = 0\ny = 0\n'
    )
    workspace = Workspace()
    workspace.load(path)
    (notice,) = open_map(path)[1]
    assert "inner map could not be opened" in notice
    assert workspace.notices == [notice]


@pytest.mark.parametrize(
    "text",
    [
        f"format = [{HUGE}]",
        f"format = 2\n[[leg]]\nway = {HUGE}",
        f"format = 3\nname = {HUGE}",
        f"format = 3\nname = 0o{'7' * 5000}",
        f"format = 3\nname = 0b{'1' * 15_000}",
    ],
    ids=lambda text: text[:26],
)
def test_a_huge_number_in_another_base(text, tmp_path):
    (tmp_path / "a.voyage").write_text(text)
    with pytest.raises(InputError, match=r"a\.voyage: a number is too large"):
        read_voyage(tmp_path / "a.voyage")


def test_a_huge_number_is_harmless_inside_a_note(tmp_path):
    (tmp_path / "a.voyage").write_text(f'format = 3\nnotes = "{HUGE}"')
    assert read_voyage(tmp_path / "a.voyage").notes == HUGE


@pytest.mark.parametrize("number", ["9" * 5000, "²", "0", "-1"], ids=lambda text: text[:3])
def test_a_column_number_that_counts_nothing(number):
    with pytest.raises(RefusedError, match="count the columns from 1"):
        imported_map(TABLE, "test", ImportChoices(f"x={number}"))


@pytest.mark.parametrize("cell", ["nan", "inf", "²", "1/0", "9" * 5000], ids=lambda text: text[:3])
def test_a_coordinate_that_is_no_number_loses_only_its_row(cell):
    chart, (_, message) = imported_map(f"{TABLE}Elm,{cell},0\n", "test")
    assert [place.name for place in chart.place] == ["Ash"]
    assert message.startswith("line 3: x: ")


def test_a_pack_whose_file_lies_beyond_any_disk(tmp_path):
    path, member = tmp_path / "a.zip", zipfile.ZipInfo("a.campaign")
    with zipfile.ZipFile(path, "w") as pack:
        pack.writestr(member, "format = 3")
        member.header_offset = 2**64 - 1
    assert struct.pack("<Q", 2**64 - 1) in path.read_bytes()
    with pytest.raises(InputError, match="damaged"):
        unpack(path, tmp_path / "out")
    assert list(tmp_path.iterdir()) == [path]


def test_a_pack_with_damaged_lzma_data(tmp_path):
    path = tmp_path / "a.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_LZMA) as pack:
        pack.writestr("a.campaign", "format = 3\n" * 9)
    data = path.read_bytes()
    path.write_bytes(data[:44] + b"\xff" * 12 + data[56:])
    with pytest.raises(InputError, match="damaged"):
        unpack(path, tmp_path / "out")


@pytest.mark.parametrize("line", [r'{"\ud800": 1}', r'{"slots": {"\ud800": ""}}'])
def test_half_a_surrogate_pair_in_the_last_line_of_a_pasted_ship(line):
    with pytest.raises(RefusedError, match="damaged; delete it"):
        read_pasted(f"TL10 SM+8\nFront\n[1] Habitat\nShipyard also reads: {line}")


def test_a_campaign_with_an_empty_key(tmp_path):
    (tmp_path / "a.campaign").write_text('format = 3\n"" = 1')
    with pytest.raises(InputError, match="unknown key ''"):
        Workspace().load(tmp_path / "a.campaign")
