"""These tests open and save ships, voyages, settings and maps."""

import errno
import os
import re
import shutil

import pytest
from hypothesis import given

from shipyard.errors import InputError
from shipyard.files import toml_reading
from shipyard.files.maps import open_map
from shipyard.files.read_ships import open_ship
from shipyard.files.safe_file_io import read_bytes
from shipyard.files.save_any_document import save
from shipyard.files.voyages import open_voyage, read_voyage
from shipyard.maps.map_model import MOST_PLACES, Chart, Place, PlaceLink
from shipyard.paths import EXAMPLES
from shipyard.stored_document import FileType, Link
from shipyard.travel.voyage import MOST_LEGS
from tests.files.texts import to_toml
from tests.formats.test_samples import OPENERS, SAMPLES
from tests.strategies import designs, example, ship

HEAD = "format = 1\ntl = 10\nsm = 8\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.ship"


@given(design=designs())
def test_save_then_open_gives_the_same_design(design, tmp_path):
    save(design, tmp_path / "a.ship")  # over the last example, whose '#' may look like a comment
    assert open_ship(tmp_path / "a.ship") == design


@pytest.mark.parametrize("kind", OPENERS)
def test_each_kind_with_a_byte_order_mark_and_crlf_and_saved_again(kind, path):
    original, path = SAMPLES / f"1/whole.{kind}", path.with_suffix(f".{kind}")
    path.write_bytes(b"\xef\xbb\xbf# mine\r\n" + original.read_bytes().replace(b"\n", b"\r\n"))
    document = OPENERS[kind](path)
    assert document == OPENERS[kind](original)
    save(document.edit(name="New"), path)
    assert OPENERS[kind](path) == document.edit(name="New")
    assert path.read_text("utf-8").startswith("# mine")


def test_any_case_names_for_ids_and_numbers_as_typed(path):
    path.write_text(
        'Format = "1"\nTL = "TL10^"\nSM = "SM+8"\nSetting = "Stellar Winds"\nproduction = "1,000"\n'
        'features = ["Artificial Gravity"]\n[FRONT]\nsystems = ["Steel Armour", "CARGO-HOLD", '
        '{ System = "Habitat", rooms = { "Sickbay Beds" = "2" } }]'
    )
    front = ["armor_steel", "cargo_hold", {"system": "habitat", "rooms": {"sickbay": 2}}]
    keys = {"setting": "stellar_winds", "production": 1000, "features": ["artificial_gravity"]}
    assert open_ship(path) == ship(front, **keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "format: this key is required"),
        ("format = 1\nsm = 8", "tl: this key is required"),
        ("format = 4\nwarp = 9", "a newer Shipyard"),
        (HEAD + 'name = "Her', "damaged"),
        (HEAD + "streamlind = true", "unknown key 'streamlind'; did you mean 'streamlined'"),
        (HEAD + "TL = 9", "given twice"),
        (HEAD + 'rear.systems = ["", "cargo_hod"]', r"Rear \[2\]: .*did you mean 'cargo_hold'"),
        (HEAD + 'rear.systems = [{ sistem = "" }]', "rear systems 1: unknown key 'sistem'"),
        (HEAD + "rear.systems = [" + '"",' * 7 + "]", "six systems"),
        (HEAD + 'setting = "stelar"', "did you mean 'stellar_winds'"),
        (HEAD.replace("8", "16"), "sm: should be from 4 to 15"),
        (HEAD + "production = nan", "production: nan is not a number"),
        (HEAD + "production = " + "9" * 5000, "too large"),
        (HEAD + "x = " + "[" * 5000, "nested too deeply"),
        (HEAD + "x = " + "[" * 70 + "]" * 70, "nested too deeply"),
        (HEAD + "a." * 99 + "a = !", "nested too deeply"),
        (HEAD + "x = { " + '"a b".' * 99 + "a = !", "nested too deeply"),
        ("\n" * 1_900_001, "too long"),
    ],
    ids=lambda value: value.removeprefix(HEAD)[:24],
)
def test_a_bad_file_gets_one_message_that_names_it(text, message, path):
    path.write_text(text)
    with pytest.raises(InputError, match=rf"a\.ship: .*{message}"):
        open_ship(path)


def test_files_that_cannot_be_read(path):
    with pytest.raises(InputError, match="No such file"):
        open_ship(path)
    path.write_text(HEAD, "utf-16")
    with pytest.raises(InputError, match="not UTF-8"):
        open_ship(path)
    with pytest.raises(InputError, match="too large"):
        read_bytes(path, limit=10)


@pytest.mark.parametrize(
    ("opener", "key", "limit", "name"),
    [(read_voyage, "leg", MOST_LEGS, "a.voyage"), (open_map, "place", MOST_PLACES, "a.map")],
)
def test_too_many_tables_are_refused_before_parsing(opener, key, limit, name, tmp_path):
    (tmp_path / name).write_text("not TOML" + f"\n[[{key}]]" * (limit + 1))
    with pytest.raises(InputError, match=f"the limit is {limit:,}"):
        opener(tmp_path / name)


def test_a_read_only_file_is_left_alone(path):
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        save(ship(), path)
    assert path.read_text() == "old"


def test_a_full_disk_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save(ship(), path)
    files = [each for each in path.parent.rglob("*") if each.is_file()]
    assert (path.read_text(), files) == ("old", [path])


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_save_goes_through_a_link_and_keeps_the_mode(path):
    path.write_text("old")
    path.chmod(0o640)
    link = path.with_name("link.ship")
    link.symlink_to(path)
    save(ship(), link)
    assert (link.is_symlink(), open_ship(path), path.stat().st_mode & 0o777) == (
        True,
        ship(),
        0o640,
    )


def test_comments_stay_with_their_legs(tmp_path):
    path = tmp_path / "a.voyage"
    legs = '[[leg]]\nkind = "stop" # rest\n\n[[leg]]\nkind = "combat" # pirates\nrounds = 2\n'
    path.write_text(f'format = 1\nname = "Run" # for Sam\n\n{legs}')
    voyage = read_voyage(path)
    edited = voyage.edit(name="Dash", leg=[voyage.leg[0], {"kind": "launch"}, voyage.leg[1]])
    save(edited, path)
    assert read_voyage(path) == edited
    kept = ('"Dash" # for Sam', '"stop" # rest', '"combat" # pirates')
    assert [each for each in kept if each not in path.read_text()] == []


def test_a_voyage_outlives_its_ships_file(path):
    shutil.copy(EXAMPLES / "merchant.ship", path)
    trip = path.with_name("a.voyage")
    linked = Link(FileType.SHIP, path.name)
    save(
        read_voyage(EXAMPLES / "salt-run.voyage").edit(ship=linked, ship_copy=example("merchant")),
        trip,
    )
    assert not open_voyage(trip).notice
    path.unlink()
    opened = open_voyage(trip)
    assert opened.ship == example("merchant")
    assert "stored copy" in opened.notice


def test_comments_survive_in_a_file_of_over_a_megabyte(tmp_path):
    path = tmp_path / "a.map"
    places = [
        Place(name=f"P{n}", x=n, y=0, notes="[GM]\n[[place]]\n" + "x" * 3000) for n in range(400)
    ]
    save(Chart(place=places), path)
    text = path.read_text().replace('"P200"', '"P200" # haunted').replace('"P9"', '"P9" # safe')
    path.write_text(f"# mine\n{text}")
    assert path.stat().st_size > 1_000_000
    edited = Chart(place=[*places[1:200], places[200].edit(y=5), *places[201:-1]], name="New")
    save(edited, path)
    assert open_map(path)[0] == edited
    kept = ("# mine", '"P200" # haunted', '"P9" # safe')
    assert [each for each in kept if each not in path.read_text()] == []


@pytest.mark.parametrize("limit", ["LONGEST_FILE_LINES", "MOST_VALUES"])
def test_what_could_not_be_opened_again_is_not_written(path, monkeypatch, limit):
    save(ship(), path)
    monkeypatch.setattr(toml_reading, limit, 100)
    with pytest.raises(OSError, match=r"could not be opened again.* 100"):
        save(ship().edit(notes="a line,\n" * 101), path)
    assert open_ship(path) == ship()


def test_the_largest_map_is_within_the_line_limit():
    sample = open_map(SAMPLES / "2/whole.map")[0]
    lines = len(Place.model_fields) + 2 + len(PlaceLink.model_fields) + 2
    assert MOST_PLACES * lines + len(to_toml(sample).splitlines()) < toml_reading.LONGEST_FILE_LINES


def test_a_save_clears_away_what_an_interrupted_one_left(path):
    old, running = (path.with_name(f".shipyard-{digit * 32}.tmp") for digit in "ab")
    others = path.with_name(".shipyard-notes.tmp")
    for each in (old, running, others):
        each.write_text("half")
    for each in (old, others):
        os.utime(each, (0, 0))
    save(ship(), path)
    assert set(path.parent.iterdir()) == {path, running, others}


def test_a_ship_names_the_mistake_in_its_setting(path):
    path.with_name("first.setting").write_text("format = 9")
    path.with_name("ours.setting").write_text('format = 1\nname = "Ours"\nbaned = ["habitat"]')
    path.write_text(HEAD + 'setting = "ours"')
    with pytest.raises(
        InputError, match=r"ours\.setting: unknown key 'baned'; did you mean 'banned'"
    ):
        open_ship(path)


def test_comments_stay_in_a_list_of_inline_tables(tmp_path):
    path = tmp_path / "a.voyage"
    path.write_text('format = 1\nleg = [\n{ kind = "air" },\n{ kind = "stop" }, # rest\n]\n')
    voyage = read_voyage(path)
    save(voyage.edit(leg=voyage.leg[1:]), path)
    assert read_voyage(path).leg == voyage.leg[1:] and "# rest" in path.read_text()


def test_comments_move_with_their_legs(tmp_path):
    path = tmp_path / "a.voyage"
    path.write_text(
        'format = 1\n[[leg]]\nkind = "stop" # rest\n[[leg]]\nkind = "combat" # pirates\n'
    )
    voyage = read_voyage(path)
    save(voyage.edit(leg=voyage.leg[::-1]), path)
    assert re.findall(r'"(\w+)" # (\w+)', path.read_text()) == [
        ("combat", "pirates"),
        ("stop", "rest"),
    ]


def test_another_settings_mistake_does_not_hide_a_ships_own(path):
    path.with_name("mine.setting").write_text("format = 9")
    path.write_text(HEAD + 'setting = "stelar_winds"')
    with pytest.raises(InputError, match=r"did you mean 'stellar_winds'.*mine\.setting"):
        open_ship(path)
