import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

import shipyard
from shipyard.cli import main
from shipyard.cli.commands import COMMANDS
from shipyard.files.save_any_document import save
from shipyard.paths import EXAMPLES
from tests.strategies import CASES, ship

EXPECTED = json.loads((CASES / "expected.json").read_text())
MERCHANT = CASES / "ships" / "merchant.ship"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*words):
        return main([str(word) for word in words]), *capsys.readouterr()

    return command


def picked(found, wanted):
    """What `found` has at the keys of `wanted`."""
    if isinstance(wanted, dict):
        return {key: picked(found[key], each) for key, each in wanted.items()}
    if isinstance(wanted, list):
        return [picked(*pair) for pair in zip(found, wanted, strict=False)]
    return pytest.approx(found, rel=1e-5) if isinstance(found, float) else found


@pytest.mark.parametrize("case", EXPECTED)
def test_the_cases(case, run):
    wanted = EXPECTED[case]
    status, out, err = run("stats" if case.endswith(".ship") else "plan", CASES / case, "--json")
    assert picked(json.loads(out), wanted) == wanted
    assert (status, err) == (1 if wanted.get("stranded_leg") else 0, "")


def test_a_hit_takes_the_tables_rolls_and_saves_the_damaged_ship(run):
    laser = ("--section", "Rear", "--divisor", 2, "--json", "-o", "hit.ship")
    status, out, _ = run("hit", MERCHANT, "--damage", 31, "--rolls", "5,6,6,6", *laser)
    harm = {"rear 5": "disabled", "rear 6": "destroyed", "rear core": "disabled"}
    assert (status, json.loads(out)["dhp_lost"], json.loads(out)["systems"]) == (0, 29, harm)
    assert json.loads(run("hit", "hit.ship", "--damage", 8, *laser)[1])["dhp_lost"] == 35


def test_dice_for_a_hit_give_its_odds(run):
    shrike = EXAMPLES / "shrike-fighter.ship"
    out = run("hit", shrike, "--section", "front", "--damage", "2dx5", "--divisor", 2, "--json")[1]
    assert json.loads(out) == {"penetrates": 35 / 36, "cripples": 26 / 36}


@pytest.mark.parametrize(
    ("flag", "typed", "cause"),
    [
        ("--damage", "plenty", "write it as 31"),
        ("--damage", "1000000d", "too many dice"),
        ("--section", "keel", "keel"),
        ("--rolls", "5,7", "from 1 to 6"),
        ("--divisor", "0", "armor divisor"),
    ],
)
def test_a_hit_that_cannot_be_read_names_its_flag(run, flag, typed, cause):
    status, out, err = run("hit", MERCHANT, "--section", "rear", "--damage", 9, flag, typed)
    assert (status, out) == (2, "") and err.startswith(flag) and cause in err


def test_the_api_gives_what_the_commands_print(run):
    voyage = CASES / "voyages" / "usage-die.voyage"
    data = json.loads(run("plan", voyage, "--json")[1])
    assert data == shipyard.plan(voyage)
    assert {"legs", "stranded_leg", "blocked_leg", "odds"} <= data.keys()
    assert json.loads(run("stats", MERCHANT, "--json")[1]) == shipyard.stats(MERCHANT)


def test_a_broken_rule_is_a_no_with_the_report(run):
    save(ship(["fusion_torch"]), Path("a.ship"))
    status, out, _ = run("stats", "a.ship", "--json")
    assert (status, json.loads(out)["problems"][0]["severity"]) == (1, "error")
    assert "Breaks the rules: Front [1]" in run("stats", "a.ship", "--explain")[1]


def test_a_leg_that_cannot_be_flown_is_a_no(run):
    station = (CASES / "ships" / "station.ship").as_posix()
    leg = 'leg = [{ kind = "hyperspace", distance = "1 pc" }]'
    Path("a.voyage").write_text(f'format = 1\nship = "{station}"\n{leg}')
    status, out, _ = run("plan", "a.voyage", "--json")
    assert (status, json.loads(out)["blocked_leg"]) == (1, 1)


def test_a_seed_repeats_the_dice(run):
    words = ("plan", EXAMPLES / "rim-gamble.voyage", "--roll", "--seed", 3)
    status, out, _ = run(*words)
    assert (status, "Log" in out, out) == (0, True, run(*words)[1])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["stats", "gone.ship"], "gone.ship: No such file"),
        (["plan", MERCHANT], "merchant.ship: this is a ship, not a voyage"),
        (["export", MERCHANT, "-o", "a.doc"], "a.doc: cannot write"),
        (["export", MERCHANT, "-o", "gone/a.txt"], "a.txt: No such file"),
        (["export", "post.txt", "-o", "post.txt"], "being read"),
        (["import", "post.txt", "-o", "post.txt"], "being read"),
        (["import", "post.txt", "-o", "a.ship"], "post.txt: the text gives no TL; add --tl"),
        (["import", "post.txt", "-o", "a.pdf", "--tl", "9"], "a.pdf: import writes"),
    ],
)
def test_unusable_input_gets_one_message_and_writes_nothing(words, message, run):
    Path("post.txt").write_text("SM+8\n[1] Habitat")
    status, out, err = run(*words)
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)
    assert [path.name for path in Path().iterdir()] == ["post.txt"]


def test_export_a_fight_sheet(run):
    assert run("export", MERCHANT, "--copies", "30", "-o", "a.pdf") == (0, "", "")
    text = " ".join(page.extract_text() for page in PdfReader("a.pdf").pages)
    assert " ".join(text.split()).count("dHP 70") == 30


def test_export_then_import(run, monkeypatch):
    assert run("export", MERCHANT, "-o", "a.MD") == (0, "", "")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("a.MD").read_bytes())))
    assert run("import", "-", "-o", "a.ship")[0] == 0
    assert shipyard.stats("a.ship") == shipyard.stats(MERCHANT)


def test_an_illegal_import_is_saved_and_is_a_no(run):
    Path("post.txt").write_text("Front\n[1] Fusion torch", "utf-8-sig")
    status, out, _ = run("import", "post.txt", "-o", "a.ship", "--tl", "10", "--sm", "+8")
    assert (status, "Breaks the rules" in out, shipyard.stats("a.ship")["sm"]) == (1, True, 8)


def test_import_a_table_and_route_over_it(run):
    report = (
        "3 places. One unit is 1 pc.\n"
        "The file names no unit, so parsecs are taken. For another, import it with --unit ly.\n"
    )
    Path("stars.csv").write_text("name,x,y\nA,0,0\nB,2,0\nC,4,0\n")
    assert run("import", "stars.csv", "-o", "a.map")[:2] == (0, report)
    for jump, answer in ((2, (0, ["A", "B", "C"])), (1, (1, None))):
        status, out, _ = run("route", "a.map", "--from=A", "--to=C", f"--max-jump={jump}", "--json")
        assert (status, json.loads(out)["path"]) == answer


def test_a_missing_qt_library_gets_advice(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "shipyard.reports.paper.book_binding", None)
    status, _, err = run("export", MERCHANT, "-o", "a.pdf")
    assert (status, "system library" in err) == (2, True)


def test_stats_loads_neither_qt_nor_numpy():
    script = (
        "import sys; from shipyard.cli import main; main(['stats', sys.argv[1]]);"
        "print({'PySide6', 'numpy', 'tomlkit'} & sys.modules.keys())"
    )
    command = [sys.executable, "-c", script, MERCHANT]
    done = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[1], check=True)
    assert done.stdout.split()[-1] == b"set()"


def test_window_finds_the_cheapest_transfer(run):
    dates = "--after", "2020-01-01", "--before", "1 June 2021"
    status, out, _ = run("window", "--from", "earth", "--to", "MARS", *dates, "--json")
    found = json.loads(out)
    assert status == 0 and found["depart"].startswith("2020-07") and 190 < found["days"] < 220
    assert found["delta_v_mps"] == pytest.approx(3.72, abs=0.01)
    out = run("window", "--from", "Earth", "--to", "Mars", *dates, "--max-days", 120, "--json")[1]
    assert json.loads(out)["days"] == 120 and json.loads(out)["delta_v_mps"] > 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--before", "2019-01-01"], "wrong order"),
        (["--before", "soon"], "--before: 'soon' is not a date"),
        (["--before", "9999-01-01"], "too far apart"),
        (["--to", "Marz"], "did you mean"),
        (["--to", "Earth"], "both ends are Earth"),
        (["--max-days", "0"], "the longest flight"),
        (["--map", EXAMPLES / "ember-reach.map"], "no orbits"),
    ],
)
def test_window_names_what_is_wrong(run, words, cause):
    usual = "--from", "Earth", "--to", "Mars", "--after", "2020-01-01", "--before", "2021-01-01"
    status, _, error = run("window", *usual, *words)
    assert status == 2 and cause in error


def test_a_pattern_is_filled_in_where_the_shell_has_not(run, tmp_path):
    (folder := tmp_path / "[old]").mkdir()
    for name in ("merchant", "sandpiper-scout"):
        shutil.copy(EXAMPLES / f"{name}.ship", folder)
    assert run("export", "[old]/*.ship", "-o", "fleet.csv")[0] == 0
    assert len((tmp_path / "fleet.csv").read_text("utf-8-sig").splitlines()) == 3
    status, _, err = run("export", "*.voyage", "-o", "none.csv")
    assert status == 2 and "*.voyage" in err


def test_a_reader_that_stops_early_gets_no_traceback():
    words = [sys.executable, "-m", "shipyard", "stats", EXAMPLES / "merchant.ship"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 0)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_that_lists_its_arguments(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert re.search(rf"usage: shipyard {command} \[-h\] \S", capsys.readouterr().out)


def test_the_help_of_export_lists_the_formats(capsys):
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    assert "csv or gcs; a picture is svg (a ship) or png; zip packs a campaign" in " ".join(
        capsys.readouterr().out.split()
    )
