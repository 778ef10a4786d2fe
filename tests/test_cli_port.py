"""`shipyard port`, and a campaign's ports in its exports and copies."""

import json
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from pypdf import PdfReader

import shipyard
from shipyard.campaign import port_actions
from shipyard.campaign.fight_actions import after_edit
from shipyard.campaign.port_call import calling_at
from shipyard.campaign.port_visit import present_port
from shipyard.cli import main
from shipyard.files.maps import open_map
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.travel.play import interrupted
from shipyard.travel.voyage import Leg
from shipyard.workspace.campaign_open_save import open_campaign, save_as, state_in
from shipyard.workspace.workspace import Workspace
from tests.ports.trading import TradingGame

MAP = """format = 3
name = "Reach"
kind = "hyperspace"
unit = "1 pc"
place = [
    { name = "Anvil", x = 0, y = 0, starport = "A", fuel = true },
    { name = "Harrow", x = 2, y = 0, starport = "B", fuel = true },
    { name = "Quill", x = 0, y = 3, starport = "C", fuel = true },
    { name = "Xanadu", x = 1, y = 1, starport = "A", fuel = true, hidden = true },
]
"""
HEAD = 'seed = 7\nmap = "reach.map"\n'
VESSEL = '[[vessel]]\nname = "Marigold"\ndesign = "tern.ship"\nplace = "Anvil"\n'
DATED = f"start = 2187-03-04\n{HEAD}{VESSEL}"
PREPARED = """
[[ports.prepared]]
place = "Anvil"
good = [{ name = "Zorkmids", tons = 3, buy = 10, hidden = true }]
offer = [
    { name = "Crates <b>&", to = "Harrow", tons = 2, fee = 5000, kind = "shady", notes = "Zguns" },
    { name = "Zspy", to = "Harrow", passengers = 1, fee = 9, hidden = true },
    { name = "Zrelics", to = "Xanadu", tons = 1, fee = 9 },
]
"""
SECRETS = ["Zorkmids", "Zguns", "Zspy", "Zrelics", "Xanadu", "shady"]


@pytest.fixture
def write(tmp_path):
    (tmp_path / "reach.map").write_text(MAP)
    shutil.copytree(EXAMPLES / "the-ember-run", tmp_path, dirs_exist_ok=True)
    shutil.copy(tmp_path / "tern-trader.ship", tmp_path / "tern.ship")

    def written(text):
        path = tmp_path / "game.campaign"
        path.write_text(f"format = 3\n{text}")
        return path

    return written


@pytest.fixture
def run(capsys):
    def ran(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return ran


def call_in(state):
    return finish(calling_at(state, present_port(state, 0)))


def saved_after(path, act):
    """Makes an edit as the window does, and saves the campaign."""
    workspace = Workspace()
    document = open_campaign(workspace, path)
    state = workspace.campaigns.state(document)
    edited = after_edit(state, state.after(act(state, call_in(state))))
    workspace.history.edit(document, edited.campaign, "Edit")
    save_as(workspace, document, path)


def test_the_json_has_the_figures_of_the_port_call(write, run):
    path = write(DATED)
    status, out, err = run("port", path, "--json")
    data = json.loads(out)
    call = call_in(state_in(path)[0])
    assert (status, err) == (0, "") and data == shipyard.port(path)
    assert data["offers"] and data["goods"] and len(data["next"]) == 2
    assert [(e["to"], e["tons"], e["passengers"], e["fee"], e["by"]) for e in data["offers"]] == [
        (offer.to, offer.tons, offer.passengers, offer.fee, by.iso) for offer, by, *_ in call.offers
    ]
    assert [(e["name"], e["tons"], e["buy"], e["sell"]) for e in data["goods"]] == [
        (e.name, float(e.tons), e.buying_price(), e.selling_price()) for e in call.goods
    ]
    assert [(e["to"], e["days"], e["income"], e["costs"]) for e in data["next"]] == [
        (e.name, e.days, round(e.income.value), round(e.costs.value)) for e in call.next
    ]
    assert data["next"][0]["profit_a_day"] >= data["next"][1]["profit_a_day"]
    assert len(data["offers"][0]["by"]) == len("2187-03-04")


@pytest.mark.parametrize("vessel", [VESSEL, '[[vessel]]\nname = "Marigold"\nplace = "Anvil"\n'])
def test_a_seed_a_map_and_a_vessel_are_enough(write, run, vessel):
    status, out, _ = run("port", write(HEAD + vessel))
    assert status == 0 and out.startswith("Anvil\nPort A")
    assert all(words in out for words in ("Work", "Sell a ton", "Where next?", "Shipyard's own"))


def test_it_writes_nothing_and_loads_no_qt(write):
    path = write(DATED)
    before = {each: each.read_bytes() for each in path.parent.rglob("*.*")}
    script = (
        "import sys; from shipyard.cli import main; status = main(['port', sys.argv[1]]); "
        "sys.exit(status or 'PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, path], capture_output=True).returncode == 0
    assert {each: each.read_bytes() for each in path.parent.rglob("*.*")} == before


def test_another_currency_calendar_and_the_yards_quote(write, run):
    damage = "damage = { dhp_lost = 12 }\n"
    path = write(f'start = "001-1105"\ncurrency = "Cr"\n{HEAD}{VESSEL}{damage}')
    data = shipyard.port(path)
    assert data["offers"][0]["by"] is None and data["offers"][0]["by_day"].endswith("-1105")
    _, out, _ = run("port", path)
    assert "$" not in out and f"Yard: Cr{data['yard']['price']:,} and" in out


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_only_the_gm_is_told_the_secrets(write, run, flags):
    path = write(DATED + PREPARED)
    _, gms, _ = run("port", path, *flags)
    _, players, _ = run("port", path, "--players", *flags)
    assert all(word in gms for word in SECRETS)
    assert "Crates <b>&" in players and not any(word in players for word in SECRETS)


def test_a_deadline_that_is_far_off_has_its_year(write, run):
    offer = '{ name = "Slow", to = "Harrow", tons = 1, days = 380 }'
    _, out, _ = run(
        "port", write(f'{DATED}[[ports.prepared]]\nplace = "Anvil"\noffer = [{offer}]\n')
    )
    assert re.search(r"Slow, 1 t +Harrow +18 Mar 2188", out)


def test_another_place_or_vessel_can_be_named(write, run):
    others = VESSEL.replace("Marigold", "Wren").replace("Anvil", "Quill")
    path = write(
        f'{HEAD}[[vessel]]\nname = "Raider"\nside = "gm"\nplace = "Xanadu"\n{VESSEL}{others}'
    )
    assert shipyard.port(path)["place"] == "Anvil"
    assert shipyard.port(path, vessel="wren")["place"] == "Quill"
    assert shipyard.port(path, at="xanadu")["here"] is False
    status, out, err = run("port", path, "--players", "--vessel", "Raider")
    assert (status, out) == (2, "") and err.endswith("it has Marigold, Wren\n")


def test_for_the_players_a_hidden_place_is_an_unknown_one(write, run):
    path = write(DATED)
    hidden = run("port", path, "--players", "--at", "Xanadu")
    lines = [line for line in MAP.splitlines() if "Xanadu" not in line]
    (path.parent / "reach.map").write_text("\n".join(lines))
    assert "unknown place" in hidden[2] and hidden == run(
        "port", path, "--players", "--at", "Xanadu"
    )


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (f'map = "reach.map"\n{VESSEL}', 1, "seed = 7"),
        (HEAD, 2, "no vessel"),
        (f'{HEAD}[[vessel]]\nname = "Marigold"\n', 1, "--at PLACE"),
        ('seed = 7\n[[vessel]]\nname = "Marigold"\n', 2, "has no map"),
        (f"seed = 7\n{VESSEL}", 0, "has no map"),
        (DATED.replace("Anvil", "Anvl"), 0, "Anvl is not on the map"),
        (DATED.replace("reach.map", "lost.map"), 2, "lost.map"),
        (DATED.replace("tern.ship", "lost.ship"), 2, "lost.ship"),
        (f"{DATED}[ports.rules]\nluck = 5\n", 2, "luck: should be at most.*line 10"),
        (f"{DATED}[ports.rules.good.tea]\nprice = -3\n", 2, "tea price: should be.*line 10"),
        (f'{DATED}[[ports.prepared]]\nplace = "Anvil"\noffer = [{{ tons = 1 }}]\n', 2, "line 11"),
        (f"{DATED}[ports.rules]\nluck = 0.1\nlcuk = 2\n", 2, "'lcuk'.*line 11"),
        (DATED + PREPARED + PREPARED.replace("buy = 10", "buy = -1"), 2, "buy: .*line 21"),
    ],
)
def test_it_says_what_is_lacking(write, run, text, status, words):
    found, out, err = run("port", write(text))
    assert found == status and re.search(words, err) and bool(out) == (status == 0)


def test_with_a_map_missing_the_players_get_nothing(write, run):
    status, out, err = run("port", write(DATED.replace("reach", "lost")), "--players")
    assert (status, out) == (2, "") and "may hide something" in err


def test_a_vessel_between_places_is_at_no_port(write, run):
    path = write(DATED)
    game = TradingGame(chart=open_map(path.parent / "reach.map")[0], place="Anvil")
    game.do(port_actions.with_trip_taken, game.call().next[0])
    game.change(0, lambda voyage, ship: voyage.edit(skill_rolls=False))
    stop = Leg(kind="combat")
    game.change(0, lambda voyage, ship: interrupted(voyage, stop, Fraction(1, 2)))
    game.roll(0, None)
    save_as(game.workspace, game.document, path)
    status, out, err = run("port", path, "--json")
    assert status == 1 and "between places" in err and json.loads(out)["offers"] == []
    assert run("port", path, "--at", "Quill")[0] == 0
    with pytest.raises(shipyard.InputError, match="between places"):
        shipyard.port(path)


@pytest.fixture
def played(write):
    """The party has taken the shady job."""
    path = write(DATED + PREPARED)

    def take(state, call):
        offered = next(each for each in call.offers if each.offer.notes == "Zguns")
        return port_actions.with_offer_taken(state, call, offered)

    saved_after(path, take)
    return path


def text_of(path):
    if path.suffix == ".pdf":
        pages = (page.extract_text() for page in PdfReader(path).pages)
        return " ".join(" ".join(pages).split())
    return path.read_text("utf-8")


@pytest.mark.parametrize(
    "how",
    [
        *(f"a.{suffix}" for suffix in ("pdf", "txt", "md", "bbcode", "html", "csv")),
        *(f"a.{suffix} --recap" for suffix in ("pdf", "txt", "html")),
        "a.pdf --port",
        "a.pdf --vessel Marigold",
        "a.gcs --vessel Marigold",
    ],
)
def test_no_players_export_has_a_jobs_note_or_anything_prepared(played, run, qapp, how):
    name, *flags = how.split()
    out = played.parent / name
    assert run("export", played, "--players", *flags, "-o", out)[0] == 0
    assert text_of(out) and not any(word in text_of(out) for word in SECRETS)


def test_the_gms_journal_has_the_jobs_note(played, run):
    run("export", played, "-o", played.parent / "a.txt")
    assert "Zguns" in text_of(played.parent / "a.txt")


def test_a_copy_and_a_pack_keep_what_is_prepared_and_the_first_ship(played, run, tmp_path):
    ports = state_in(played)[0].campaign.ports
    assert ports.prepared and ports.first_ship
    (tmp_path / "elsewhere").mkdir()
    copy = tmp_path / "elsewhere/copy.campaign"
    run("export", played, "-o", copy)
    run("export", played, "-o", tmp_path / "a.zip")
    _, unpacked, _ = run("unpack", tmp_path / "a.zip", "-o", tmp_path / "elsewhere")
    for path in (copy, Path(unpacked.strip())):
        assert state_in(path)[0].campaign.ports == ports
        assert shipyard.port(path) == shipyard.port(played)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_port_sheet_is_one_page_and_text_stays_text(write, run, qapp, paper):
    path = write(DATED + PREPARED)
    out = path.parent / "a.pdf"
    assert run("export", path, "--port", "--paper", paper, "-o", out)[0] == 0
    assert len(PdfReader(out).pages) == 1
    assert all(word in text_of(out) for word in ["Crates <b>&", *SECRETS])


def test_a_port_with_more_work_than_a_page_holds_runs_on(write, run, qapp):
    offers = ", ".join(f'{{ name = "Lot{n}x", to = "Harrow", tons = 1 }}' for n in range(90))
    path = write(f'{DATED}[[ports.prepared]]\nplace = "Anvil"\noffer = [{offers}]\n')
    out = path.parent / "a.pdf"
    run("export", path, "--port", "-o", out)
    assert all(f"Lot{n}x" in text_of(out) for n in (0, 45, 89)) and "Where next?" in text_of(out)


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ("a.txt --port", "is a .pdf"),
        ("a.zip --port", "cannot write"),
        ("a.pdf --port --recap", "choose either"),
        ("a.pdf --at Harrow", "add --port"),
        ("a.pdf --port --at Xanadu --players", "unknown place"),
    ],
)
def test_a_port_sheet_that_cannot_be_made_writes_nothing(write, run, how, words):
    path = write(DATED)
    name, *flags = how.split()
    status, _, err = run("export", path, *flags, "-o", path.parent / name)
    assert status == 2 and words in err and not (path.parent / name).exists()
