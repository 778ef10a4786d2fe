"""These tests open, save, pack and unpack campaigns."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from shipyard.cli import main
from shipyard.errors import InputError
from shipyard.files import campaign_zips
from shipyard.files.earlier_versions import versions_of
from shipyard.files.read_settings import open_setting
from shipyard.files.save_any_document import save
from shipyard.paths import EXAMPLES
from shipyard.reports.campaign_cli_output import campaign_data
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.setting import Setting
from shipyard.workspace.campaign_open_save import packed, state_in
from shipyard.workspace.open_earlier_version import last_good_version
from shipyard.workspace.workspace import Workspace
from tests.campaign.making import Game
from tests.travel.making import REFUEL, example, leg, voyage
from tests.unseeded_campaign import unseeded_copy

EXAMPLE = EXAMPLES / "the-ember-run.campaign"
TYPED = """format = 3
name = "The Ember run"
start = 2187-03-04
balance = 250000

[[vessel]]
name = "Marigold"  # the old girl
monthly = { mortgage = 80000, wages = 22000 }
voyages = ["out.voyage", "home.voyage", "out.voyage"]
"""


@pytest.fixture
def typed(tmp_path):
    out = leg("air", "100 km", fuel=3, hours=400, money=-1200)
    save(voyage(out, capacity=10), tmp_path / "out.voyage")
    save(voyage(REFUEL, leg("air", "1 km", fuel=1, hours=1), capacity=10), tmp_path / "home.voyage")
    (tmp_path / "a.campaign").write_text(TYPED, "utf-8")
    return tmp_path / "a.campaign"


@pytest.fixture
def released(tmp_path):
    """Provide a campaign with a fight, as release 1.1 saved it."""
    shutil.copytree(Path(__file__).parents[1] / "formats/2/evenings", tmp_path / "old")
    return tmp_path / "old" / EXAMPLE.name


@pytest.fixture
def copied(tmp_path):
    return unseeded_copy(tmp_path / "mine")


def run(capsys, *words):
    status = main(list(map(str, words)))
    return status, *capsys.readouterr()


def figures(path):
    return campaign_data(state_in(path)[0])


def test_the_command_gives_each_vessel_and_the_balance(typed, capsys):
    status, out, _ = run(capsys, "campaign", typed, "--json")
    data = json.loads(out)
    assert (status, data["balance"]) == (0, 250_000 - 2 * 1200 - 3000 - 102_000)
    wanted = {"name": "Marigold", "fuel_left": 6, "hours": 801, "date": "2187-04-06", "arrive": 1}
    assert data["vessels"][0].items() >= wanted.items()
    assert "Mortgage" in run(capsys, "campaign", typed)[1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2187-03-04", '"4 March 2187"'),
        ("2187-03-04", "2187-03-04T00:00:00"),
        ("250000", '"$250,000"'),
        ("80000", '"80K"'),
        ("voyages", "Voyages"),
        ("\n", "\r\n"),
    ],
)
def test_a_file_as_people_type_it_gives_the_same(typed, old, new):
    clean = figures(typed)
    typed.write_bytes(TYPED.replace(old, new).encode("utf-8-sig"))
    assert figures(typed) == clean


def test_a_certain_stranding_is_a_no(typed, capsys):
    typed.write_text(TYPED.replace('"home.voyage"', '"out.voyage", "out.voyage", "out.voyage"'))
    status, out, _ = run(capsys, "campaign", typed, "--json")
    assert (status, json.loads(out)["vessels"][0]["arrive"]) == (1, 0)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("monthly", "montly", "vessel 1: unknown key 'montly'; did you mean 'monthly'"),
        ("2187-03-04", '"03/04/2187"', "start: '03/04/2187' could have the day or the month"),
        ("format = 3", "format = 4", "a newer Shipyard"),
        ("home.voyage", "gone.voyage", "gone.voyage"),
    ],
)
def test_input_that_cannot_be_used_is_named(typed, capsys, old, new, cause):
    typed.write_text(TYPED.replace(old, new))
    status, _, error = run(capsys, "campaign", typed)
    assert status == 2 and cause in error and typed.name in error and error.count("\n") == 1


def saved(path, to=None):
    workspace = Workspace()
    workspace.save(workspace.load(path), to or path)
    return to or path


def test_a_released_campaign_opens_whole_with_the_figures_that_the_release_gave(released):
    state, notices = state_in(released)
    data, (fight,) = campaign_data(state), state.campaign.fight
    wanted = {
        "fuel_left": 10,
        "hours": pytest.approx(1948.8),
        "date": "2187-05-24",
        "place": "Harrow",
    }
    assert {key: data["vessels"][0][key] for key in wanted} == wanted
    assert (data["balance"], state.date(state.today).iso, notices) == (279_100, "2187-05-31", [])
    assert fight.is_over and [each.vessel for each in fight.fighter] == ["Marigold", ""]


def test_once_saved_it_is_one_file_and_the_old_ones_are_left_alone(released):
    before = {path: path.read_bytes() for path in released.parent.rglob("*.*") if path != released}
    whole = figures(released)
    text = saved(released).read_text("utf-8")
    assert all(path.read_bytes() == data for path, data in before.items())
    for path in (each for each in before if each.suffix != ".map"):
        path.unlink()
    assert figures(released) == whole and len(state_in(released)[0].campaign.fight) == 1
    assert text.count("[[flown_design]]") == 2 and ".voyage" not in text


def test_saving_again_changes_nothing(released):
    assert saved(released).read_text("utf-8") == saved(released).read_text("utf-8")


def test_a_voyage_that_is_missing_keeps_its_place_until_it_is_back(released):
    whole, lost = figures(released), released.with_suffix("") / "dunmarrow-to-ixworth.voyage"
    data = lost.read_bytes()
    lost.write_text("format = [")
    assert lost.name in " ".join(figures(saved(released))["warnings"])
    lost.write_bytes(data)
    again = figures(released)
    assert (again["vessels"], again["balance"]) == (whole["vessels"], whole["balance"])


def test_saving_keeps_the_comments_and_the_date(typed):
    text = saved(typed).read_text("utf-8")
    assert 'name = "Marigold"  # the old girl' in text and "start = 2187-03-04\n" in text


def test_the_command_writes_a_true_copy(released, tmp_path, capsys):
    before, copy = released.read_bytes(), tmp_path / "copy.campaign"
    assert run(capsys, "export", released, "-o", copy)[0] == 0
    assert figures(copy) == figures(released) and released.read_bytes() == before
    assert run(capsys, "export", released, "-o", copy, "--players")[0] == 2


@pytest.mark.parametrize("suffix", [".zip", ".campaign", ".md"])
def test_the_command_writes_nothing_while_a_voyage_is_missing(released, tmp_path, capsys, suffix):
    (released.with_suffix("") / "anvil-to-dunmarrow.voyage").unlink()
    status, _, error = run(capsys, "export", released, "-o", tmp_path / f"out{suffix}")
    assert status == 2 and "anvil-to-dunmarrow.voyage" in error
    assert not (tmp_path / f"out{suffix}").exists()


@pytest.mark.parametrize("lost", ["ember-reach.map", "ember-reach/gannet-system.map"])
def test_the_players_get_no_journal_while_a_map_is_missing(copied, tmp_path, capsys, lost):
    (copied.parent / lost).unlink()
    status, _, error = run(capsys, "export", copied, "-o", tmp_path / "out.md", "--players")
    assert status == 2 and "may hide something" in error and not (tmp_path / "out.md").exists()


def test_an_entry_that_is_typed_into_a_saved_past_amends_it(copied):
    with copied.open("a", encoding="utf-8") as file:
        file.write('\n[[entry]]\nvessel = "Marigold"\nafter = 2\nadd_fuel = -1\n')
    bills = [each["item"] for each in figures(copied)["ledger"] if each["account"] == "fuel"]
    assert bills == ["Fuel at Ixworth: 4.32 m³", "Fuel at Marrowgate: 4.37 m³"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("price = 455", 'price = "lots"'),
        ('text = "Docking fees"', 'text = "Docking fees'),
        ("balance = 150000", "balanse = 150000"),
        ("left = 2187-03-19", 'left = "soon"'),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(copied, old, new):
    text = copied.read_text("utf-8")
    copied.write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=r"line \d+") as refusal:
        state_in(copied)
    line = int(re.search(r"line (\d+)", str(refusal.value))[1])
    assert 0 <= text.count("\n", 0, text.index(old)) + 1 - line <= 6


def test_a_long_file_is_read_in_pieces_that_cut_no_text(copied):
    notes = "\n[[entry]]\n" * 4000
    text = copied.read_text("utf-8").replace('text = "Docking fees"', f"notes = '''{notes}'''")
    copied.write_text(text, "utf-8")
    assert notes[1:] in [each.notes for each in state_in(copied)[0].campaign.entry]


def test_a_campaign_with_no_seed_has_its_jobs_and_lots_as_typed(copied):
    state = state_in(copied)[0]
    trader, manifest = state.histories[0], state.manifests[0]
    assert trader.current == 3 and state.histories[1].now.position.aboard == "Marigold"
    assert [each.job.name for each in manifest.contracts if each.is_aboard] == ["Seed grain"]
    assert [each.aboard for each in manifest.holdings] == [0, 30]
    assert campaign_data(state)["warnings"] == []


def test_the_ledger_and_the_journal_are_exported(typed, tmp_path, capsys):
    typed.write_text(TYPED + '\n[[entry]]\ntext = "=cmd() <b>*x*"\nmoney = 7\n')
    for suffix in ("csv", "md", "pdf"):
        assert run(capsys, "export", typed, "-o", tmp_path / f"out.{suffix}")[0] == 0
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    assert (rows[1]["Date"], rows[1]["Item"]) == ("2187-03-04", "'=cmd() <b>*x*")
    assert 250_000 + sum(int(row["Amount"] or 0) for row in rows) == int(rows[-1]["Balance"])
    assert "## 4 Mar 2187\n\n\\=cmd() \\<b\\>\\*x\\*" in (tmp_path / "out.md").read_text("utf-8")
    text = PdfReader(tmp_path / "out.pdf").pages[0].extract_text()
    assert "=cmd() <b>*x*" in " ".join(text.split()) and "Mortgage" in text


def test_a_pack_opens_on_another_machine_and_replaces_nothing(copied, tmp_path, capsys):
    expected, pack = figures(copied), tmp_path / "pack.zip"
    assert run(capsys, "export", copied, "-o", pack)[0] == 0
    shutil.rmtree(copied.parent)
    first, second = (campaign_zips.unpack(pack, tmp_path / "there") for _ in range(2))
    assert first.parent != second.parent and figures(first) == figures(second) == expected
    assert state_in(first)[1] == [] and len(list(first.parent.iterdir())) == 7
    assert not any(str(tmp_path) in each.read_text("utf-8") for each in first.parent.iterdir())


def test_a_pack_holds_unsaved_work_namesakes_and_the_whole_setting(tmp_path):
    setting = Setting(name="My rules", description="All of them")
    ship = in_setting(example("stoat-smuggler"), setting)
    game = Game(voyage(leg("stop", hours=5)), ship=ship.edit(name="CON"))
    twin = {"name": "Twin", "design": game.workspace.add(ship.edit(name="con")).link}
    game.apply(game.campaign.edit(vessel=[*game.campaign.vessel, twin]))
    (tmp_path / "a.zip").write_bytes(packed(game.workspace, game.document))
    path = campaign_zips.unpack(tmp_path / "a.zip", tmp_path)
    assert figures(path) == campaign_data(game.state)
    assert open_setting(path.with_name("my_rules.setting")) == setting
    assert sorted(each.name for each in path.parent.glob("*.ship")) == ["_CON.ship", "_con 2.ship"]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as pack:
        for name, text in files.items():
            pack.writestr(name, text)
    return path


@pytest.mark.parametrize(
    "name", ["../x.ship", "a/../../x.ship", "..\\x.ship", "/x.ship", "C:x.ship"]
)
def test_unpacking_writes_nothing_outside_its_folder(tmp_path, name):
    pack = zipped(tmp_path / "a.zip", {"a.campaign": TYPED, name: ""})
    with pytest.raises(InputError, match="would not be inside"):
        campaign_zips.unpack(pack, tmp_path / "deep" / "down")
    assert [each.name for each in tmp_path.rglob("*")] == ["a.zip"]


def test_a_pack_that_a_gm_zipped_again_still_opens(tmp_path):
    files = {"run/a.campaign": "format = 2", "__MACOSX/run/._a.campaign": "", "run/a.exe": ""}
    path = campaign_zips.unpack(zipped(tmp_path / "a.zip", files), tmp_path)
    assert [each for each in (tmp_path / "a").rglob("*") if each.is_file()] == [path]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.campaign": "x" * 600, "b.ship": "x" * 600}, "too large"),
        ({"a.ship": ""}, "holds none"),
        (None, "not a zip file"),
    ],
)
def test_a_pack_that_cannot_be_used_leaves_nothing(tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr(campaign_zips, "LARGEST_UNPACKED", 1000)
    pack = tmp_path / "a.zip"
    zipped(pack, files) if files else pack.write_text("no")
    with pytest.raises(InputError, match=cause):
        campaign_zips.unpack(pack, tmp_path)
    assert list(tmp_path.iterdir()) == [pack]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks the processes that it kills")
def test_a_hundred_kills_during_saves_each_leave_the_old_campaign_or_the_new(copied):
    command = [sys.executable, "-m", "tests.files.killing", str(copied)]
    root = Path(__file__).parents[2]
    left = subprocess.run(
        command, cwd=root, capture_output=True, check=True, text=True
    ).stdout.split()
    assert len(left) == 100 and set(left) == {"old", "new"}
    assert figures(copied)["balance_now"] in (257_466, 257_465)
    assert last_good_version(copied) == versions_of(copied)[0]
