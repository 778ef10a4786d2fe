"""A campaign whose design has lost its class says so, and can still be packed."""

import zipfile

import pytest

from shipyard.cli import main
from shipyard.reports.campaign_cli_output import campaign_data
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import export_files
from shipyard.ships.variants import new_variant
from shipyard.workspace.campaign_open_save import state_in
from shipyard.workspace.workspace import Workspace
from tests.campaign.test_histories import MERCHANT


@pytest.fixture
def path(tmp_path):
    workspace = Workspace()
    ship_class = workspace.add(MERCHANT)
    workspace.save(ship_class, tmp_path / "class.ship")
    variant = workspace.add(new_variant(ship_class.link, ship_class.value))
    workspace.save(variant, tmp_path / "variant.ship")
    vessels = (f'[[vessel]]\nname = "{name}"\ndesign = "variant.ship"\n' for name in "AB")
    (tmp_path / "t.campaign").write_text("format = 3\n" + "".join(vessels))
    return tmp_path / "t.campaign"


def test_the_warnings_name_the_class_once(path):
    assert campaign_data(state_in(path)[0])["warnings"] == []
    path.with_name("class.ship").unlink()
    (warning,) = campaign_data(state_in(path)[0])["warnings"]
    assert "uses its stored copy of its class" in warning and "class.ship" in warning


def test_the_pack_is_made_and_says_what_it_lacks(path):
    out = path.with_name("t.zip")
    assert export_files([path], out, ExportOptions()) == ""
    path.with_name("class.ship").unlink()
    assert export_files([path], out, ExportOptions()).startswith("The pack lacks class.ship")
    with zipfile.ZipFile(out) as pack:
        assert sorted(pack.namelist()) == ["t.campaign", "variant.ship"]


def test_the_command_says_what_the_pack_lacks(path, capsys):
    path.with_name("class.ship").unlink()
    assert main(["export", str(path), "-o", str(path.with_name("t.zip"))]) == 0
    assert "The pack lacks class.ship" in capsys.readouterr().err
