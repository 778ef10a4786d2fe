"""Each migration is tried on a file, through the reader that the window and the commands use."""

import shutil
from pathlib import Path

import pytest

from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.files.voyages import read_voyage
from shipyard.travel.enums import Pace
from shipyard.travel.play import attempt
from shipyard.travel.prepared_voyage import PreparedVoyage

# Release 1.0 wrote it. The ship fought for 4 rounds and warped, and its gig has just fought for 6.
FIGHTS = Path(__file__).parent / "1/played/fights.voyage"
OWN_SM4 = "{ tl = 9, sm = 4, house_rules = { hull = { tons = { 4 = 12 } } } }"


def roll_wanted(voyage):
    return attempt(PreparedVoyage(voyage, None)).wanted.name


@pytest.mark.parametrize("version", [1, 2])
def test_a_combat_that_release_1_0_logged_is_still_rolled_with_the_warp(version, tmp_path):
    path = tmp_path / "fights.voyage"
    path.write_text(FIGHTS.read_text("utf-8").replace("format = 1", f"format = {version}"))
    voyage = read_voyage(path)
    owed = [[tank.owed for tank in each.tanks] for each in voyage.log]
    assert owed == [[4, None], [None, None], [None, 6]]
    assert roll_wanted(voyage) == "Fuel after the warp, dropping on 7 or less"
    taken_back = voyage.edit(log=voyage.log[:1])
    assert roll_wanted(taken_back) == "Fuel after the warp, dropping on 6 or less"


def test_a_migrated_file_is_not_migrated_again_once_it_is_saved(tmp_path):
    path = Path(shutil.copy(FIGHTS, tmp_path))
    voyage = read_voyage(path)
    save(voyage, path)
    assert read_voyage(path) == voyage


@pytest.mark.parametrize(
    ("version", "own_sm4", "pace"),
    [(1, True, Pace.THRIFTIEST), (2, False, Pace.THRIFTIEST), (3, False, None)],
)
def test_a_file_passes_through_every_later_step_and_no_earlier_one(
    version, own_sm4, pace, tmp_path
):
    path = tmp_path / "trip.voyage"
    path.write_text(
        f'Format = {version}\n[[Craft]]\nname = "Gig"\ndesign = {OWN_SM4}\n'
        '[[Leg]]\nkind = "interplanetary"\nWay = "Orbit"\n'
    )
    voyage = read_voyage(path)
    assert (voyage.craft[0].design.house_rules.own_sm4, voyage.leg[0].pace) == (own_sm4, pace)


def test_the_setting_of_a_craft_in_a_hangar_is_migrated_with_its_carrier(tmp_path):
    path = tmp_path / "carrier.ship"
    hangar = f'{{ system = "hangar_bay", craft = [{{ ship = {OWN_SM4} }}] }}'
    path.write_text(f"format = 1\ntl = 9\nsm = 9\n[front]\nsystems = [{hangar}]\n")
    slot = open_ship(path).front.systems[0]
    assert slot.craft[0].ship.house_rules.own_sm4
