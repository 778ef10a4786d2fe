"""These tests list and export deck plans from the command line."""

import json
import subprocess
import sys

import pytest

from shipyard.cli import main
from shipyard.decks.lay_out import NO_ROOM, OUR_OWN, deck_plan
from shipyard.files.save_any_document import save
from tests.deck_ships import DRONE, SECRET_HOLD, SECRETS, SMUGGLER

DECKS = deck_plan(SMUGGLER).decks


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(SMUGGLER, tmp_path / "a.ship")
    save(DRONE, tmp_path / "drone.ship")

    def command(line):
        return main(line.split()), *capsys.readouterr()

    return command


def test_decks_lists_each_room_with_its_outline(run):
    status, out, err = run("decks a.ship --json")
    assert (status, err) == (0, "")
    decks = json.loads(out)["decks"]
    assert [deck["name"] for deck in decks] == [deck.name for deck in DECKS]
    rooms = [room for deck in decks for room in deck["rooms"]]
    assert {"corridor", "airlock", "cabin"} <= {room["kind"] for room in rooms}
    hold = next(room for room in rooms if room["key"] == SECRET_HOLD)
    assert (hold["name"], hold["slot"], hold["enterable"]) == ("Contraband", "front 4", True)
    assert all(room["slot"] is None for room in rooms if room["kind"] == "corridor")
    for listed, room in zip(decks[0]["rooms"], DECKS[0].rooms, strict=True):
        assert listed["outline"] == [pytest.approx(point, abs=1e-4) for point in room.outline]


@pytest.mark.parametrize("flag", ["", "--json"])
def test_the_players_list_has_no_secrets(run, flag):
    whole, theirs = run(f"decks a.ship {flag}")[1], run(f"decks a.ship --players {flag}")[1]
    assert all(word in whole for word in (*SECRETS, "Purser", OUR_OWN))
    assert not any(word in theirs for word in (*SECRETS, "front 4"))
    assert "Purser" in theirs


def test_a_hull_with_no_room_lists_no_decks_and_says_so(run):
    status, out, _ = run("decks drone.ship")
    assert status == 0 and NO_ROOM in out
    listed = json.loads(run("decks drone.ship --json")[1])
    assert (listed["decks"], listed["remark"]) == ([], NO_ROOM)


def test_listing_decks_loads_no_qt(run):
    script = (
        "import sys; from shipyard.cli import main; main(['decks', 'a.ship', '--players']);"
        "sys.exit('PySide6' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert done.returncode == 0 and b"Purser" in done.stdout
