"""These tests list and export deck plans from the command line."""

import base64
import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

import shipyard
from shipyard.cli import main
from shipyard.decks.lay_out import NO_ROOM, OUR_OWN, deck_plan
from shipyard.files.save_any_document import save
from tests.deck_ships import DRONE, SECRET_HOLD, SECRETS, SMUGGLER
from tests.strategies import example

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
    assert not any(word in theirs for word in (*SECRETS, "front ", "central ", "Slot"))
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


def written():
    return sorted(path.name for path in Path().iterdir() if path.suffix not in (".ship", ""))


@pytest.mark.parametrize("suffix", [".uvtt", ".dd2vtt"])
def test_a_tabletop_file_has_its_image_beside_it(run, suffix):
    assert run(f"export a.ship --deck 2 -o b{suffix}") == (0, "", "Wrote b.png\n")
    vtt = json.loads(Path(f"b{suffix}").read_text())
    assert base64.b64decode(vtt["image"]) == Path("b.png").read_bytes()
    assert tuple(vtt["resolution"]["map_size"].values()) == DECKS[1].size
    assert run(f"export a.ship --deck 1 -o b{suffix}")[2] == "Replaced b.png\n"


def test_every_deck_gets_a_file_with_no_dot_in_its_stem(run):
    status, _, err = run("export a.ship --decks -o mk.2.svg")
    assert status == 0
    assert written() == [f"mk-2-deck-{number}.svg" for number in range(1, len(DECKS) + 1)]
    assert err.splitlines() == [f"Wrote {name}" for name in written()]


def test_a_ship_of_one_deck_needs_no_number_and_a_dot_is_warned_of(run):
    save(example("shrike-fighter"), Path("b.ship"))
    status, _, err = run("export b.ship -o mk.2.uvtt")
    assert (status, written()) == (0, ["mk.2.png", "mk.2.uvtt"])
    assert "first dot" in err


def test_a_pdf_is_one_page_of_all_the_decks_or_says_how_many_tiles_it_has(run):
    assert run("export a.ship --decks -o all.pdf") == (0, "", "")
    assert len(PdfReader("all.pdf").pages) == 1
    for flags, marks in (("--deck 1 --grid hexes", 0), ("--decks --miniatures", len(DECKS))):
        status, _, err = run(f"export a.ship {flags} -o b.pdf")
        assert status == 0 and err.startswith(f"b.pdf: {len(PdfReader('b.pdf').pages)} pages")
        assert len(PdfReader("b.pdf").outline) == marks


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.ship -o b.uvtt", "add --deck N"),
        ("a.ship --deck 0 -o b.png", "no deck 0"),
        ("a.ship --deck -1 -o b.pdf", "no deck -1"),
        ("a.ship --deck 99 -o b.svg", f"has {len(DECKS)} decks"),
        ("a.ship --deck 1 --decks -o b.svg", "not both"),
        ("a.ship --deck 1 -o b.md", "use .pdf, .uvtt, .png, .svg"),
        ("a.ship --deck 1 -o b.jpg", "cannot write '.jpg'"),
        ("a.ship --deck 1 --play-sheet -o b.pdf", "either deck plans or"),
        ("a.ship --deck 1 --card -o b.pdf", "the card goes with"),
        ("a.ship --decks --miniatures -o b.png", "is a .pdf"),
        ("a.ship --with-decks -o b.txt", "only in a .pdf"),
        ("a.ship --grid hexes -o b.png", "add --deck N or --decks"),
        ("a.ship --decks --labels no -o b.pdf", "add --deck N"),
        ("a.ship drone.ship --decks -o b.pdf", "exactly one ship"),
        ("drone.ship --decks -o b.pdf", NO_ROOM),
        ("drone.ship -o b.uvtt", NO_ROOM),
        ("a.ship --deck 1 -o gone/b.svg", "b.svg: No such file"),
    ],
)
def test_an_export_that_cannot_be_made_says_why_and_writes_nothing(run, line, cause):
    status, _, err = run(f"export {line}")
    assert (status, written()) == (2, [])
    assert cause in err


def test_if_the_image_cannot_be_written_the_old_file_is_kept(run):
    Path("b.uvtt").write_text("old")
    Path("b.png").mkdir()
    status, _, err = run("export a.ship --deck 1 -o b.uvtt")
    assert status == 2 and err.startswith("b.png: ")
    assert Path("b.uvtt").read_text() == "old"


def test_a_disk_that_fills_between_decks_is_left_with_none_of_them(run, monkeypatch):
    def fills(_):
        if written() != [each for each in written() if each.endswith(".tmp")]:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fills)
    status, _, err = run("export a.ship --decks -o b.svg")
    assert (status, err, written()) == (2, "b-deck-2.svg: No space left on device\n", [])


def test_a_script_exports_the_same_deck_as_the_command(run):
    run("export a.ship --deck 2 --grid hexes --players -o b.svg")
    shipyard.export(["a.ship"], "c.svg", deck=2, grid="hexes", players=True)
    shipyard.export(["a.ship"], "d.svg", deck=2, players=True)
    assert Path("b.svg").read_bytes() == Path("c.svg").read_bytes() != Path("d.svg").read_bytes()
    with pytest.raises(shipyard.InputError, match="use squares, hexes, none"):
        shipyard.export(["a.ship"], "e.svg", deck=2, grid="dots")


def test_the_length_of_a_plan_is_said_to_be_as_drawn(run):
    length = round(deck_plan(SMUGGLER).length)
    assert f"drawn {length} yards long" in run("decks a.ship")[1]
