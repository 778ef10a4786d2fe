"""The samples are frozen: every later Shipyard must open them, and lose nothing."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest

import shipyard
from shipyard.campaign.entries_from_toml import KINDS
from shipyard.files.file_type_registry import kind_of
from shipyard.files.maps import open_map
from shipyard.files.read_settings import open_setting
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import bytes_of, with_relative_links
from shipyard.files.toml_writing import to_plain
from shipyard.files.voyages import read_voyage
from shipyard.reports.campaign_cli_output import campaign_data
from shipyard.stored_document import FORMAT, FileType
from shipyard.workspace.campaign_open_save import state_in

SAMPLES = Path(__file__).parent
VERSIONS = range(1, FORMAT + 1)
OPENERS = {
    "ship": open_ship,
    "voyage": read_voyage,
    "setting": open_setting,
    "map": lambda path: open_map(path)[0],
}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("kind", OPENERS)
def test_every_key_is_read_and_written_in_the_current_format(kind, version):
    path = SAMPLES / f"{version}/whole.{kind}"
    text = path.read_text("utf-8")
    assert tomllib.loads(text)["format"] == version
    renumbered = re.sub(rf"\bformat = {version}\b", f"format = {FORMAT}", text)
    migrated = {"own_sm4": True} if (kind, version) == ("setting", 1) else {}
    assert to_plain(OPENERS[kind](path)) == tomllib.loads(renumbered) | migrated


@pytest.mark.parametrize("version", VERSIONS[1:])
@pytest.mark.parametrize("name", ["vessel.voyage", "system.map", "system.voyage", "whole.fight"])
def test_every_key_of_the_other_samples_is_read_and_written(name, version):
    path = SAMPLES / str(version) / name
    text = path.read_text("utf-8").replace(f"format = {version}", f"format = {FORMAT}")
    assert to_plain(kind_of(FileType.of(path)).read(path)) == tomllib.loads(text)


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_every_key_of_the_sample_campaign_is_kept_when_its_entries_are_split(version):
    path = SAMPLES / f"{version}/whole.campaign"
    table = tomllib.loads(
        path.read_text("utf-8").replace(f"format = {version}", f"format = {FORMAT}")
    )
    written = to_plain(kind_of(FileType.CAMPAIGN).read(path))
    assert {**written, "entry": ()} == {**table, "entry": ()}
    typed, kept = (
        {
            f"{key} = {json.dumps(value, default=str, sort_keys=True)}"
            for e in each["entry"]
            for key, value in e.items()
        }
        for each in (table, written)
    )
    assert typed - kept == {"sets_date = true", "retires = true", 'date = "2187-03-20 06:30"'}
    assert {'kind = "retire"', 'to = "2187-03-20 06:30"'} <= kept


def test_a_campaign_that_holds_everything_is_read_and_written_as_it_is():
    path = SAMPLES / "3/played.campaign"
    assert bytes_of(kind_of(FileType.CAMPAIGN).read(path)) == path.read_text("utf-8").encode()
    state = state_in(path)[0]
    assert {each.kind for each in state.campaign.entry} == set(KINDS)
    assert (state.balance_now, state.date(state.today).iso) == (8900, "2187-04-05")


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_the_sample_campaign_still_means_the_same(version):
    data = campaign_data(state_in(SAMPLES / f"{version}/whole.campaign")[0])
    assert (data["balance"], data["vessels"][0]["fuel_left"]) == (8900, 10)
    assert data["vessels"][0]["date"] == "2187-03-30"


@pytest.mark.parametrize("version", VERSIONS)
def test_the_samples_still_mean_the_same(version):
    data = shipyard.stats(SAMPLES / f"{version}/whole.ship")
    assert (data["ht"], data["load"], data["occ"], data["power_made"]) == (14, 1008, "80ASV", 1)
    assert len(shipyard.plan(SAMPLES / f"{version}/whole.voyage")["legs"]) == 8


def test_the_sample_system_still_means_the_same():
    legs = shipyard.plan(SAMPLES / "2/system.voyage")["legs"]
    assert [leg["kind"] for leg in legs[:4]] == [
        "launch",
        "stop",
        "interplanetary",
        "interplanetary",
    ]
    assert legs[2]["hours"] == 4872 and legs[2]["fuel_left"] == pytest.approx(12.0156, abs=1e-4)


def test_every_key_of_a_fleets_setting_is_read_and_written():
    path = SAMPLES / "3/fleet.setting"
    assert to_plain(open_setting(path)) == tomllib.loads(path.read_text("utf-8"))


@pytest.mark.parametrize("name", ["gig", "capsule", "class", "variant"])
def test_each_ship_of_a_family_is_read_and_written_as_it_is(name):
    path = SAMPLES / f"3/fleet/{name}.ship"
    written = bytes_of(with_relative_links(open_ship(path), path))
    assert tomllib.loads(written.decode()) == tomllib.loads(path.read_text("utf-8"))


def test_the_sample_variant_means_the_same_with_its_class_or_alone(tmp_path):
    path = SAMPLES / "3/fleet/variant.ship"
    alone = Path(shutil.copy(path, tmp_path))
    assert open_ship(alone).standalone() == open_ship(path).standalone()
    assert open_ship(alone).features == ("stealth",)


@pytest.mark.parametrize("kind", ["map", "voyage"])
def test_the_gms_grades_for_terrain_are_read_and_written(kind):
    path = SAMPLES / f"3/graded.{kind}"
    assert to_plain(OPENERS[kind](path)) == tomllib.loads(path.read_text("utf-8"))


def test_the_sample_ports_are_read_and_written_and_still_mean_the_same():
    path = SAMPLES / "3/ports.campaign"
    assert bytes_of(kind_of(FileType.CAMPAIGN).read(path)) == path.read_text("utf-8").encode()
    port = shipyard.port(path)
    assert [(each["to"], each["tons"], each["fee"]) for each in port["offers"]] == [
        ("Ash", 2, 9000),
        ("Harrow", 30, 4200),
    ]
    spice = next(each for each in port["goods"] if each["name"] == "Spice")
    assert (spice["tons"], spice["buy"], spice["sell"]) == (5, 70, 60)
