"""A setting's port rules and encounter tables are checked as it is read, and kept from players."""

import subprocess
import sys
from pathlib import Path

import pytest

from shipyard.encounters.encounter_rules import encounter_rules
from shipyard.errors import InputError
from shipyard.files.read_settings import open_setting
from shipyard.files.save_any_document import bytes_of
from shipyard.players.ships import players_ship
from shipyard.ships.catalog_items_in_design import in_setting
from tests.travel.making import example

TOP = 'format = 3\nname = "Ours"\n# price = of ports and encounters.\n'


def written(folder, text):
    path = folder / "ours.setting"
    path.write_text(TOP + text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("[ports]\ndrift = 0.1\nluck = 7", "ports luck: ", 6),
        ("[ports.good.tea]\nprice = 5\n[ports.good.grain]\n\nprice = 'dear'", "grain price: ", 8),
        ("[ports]\nluck = 0.1\nlack = 1", "unknown key 'lack'", 6),
        ("[ports.good.tea]\nprice = 5\nmade_by = ['elves']", "unknown trait 'elves'", 6),
        ("[encounters]\n\ntrip_chance = 25", "encounters trip_chance: ", 6),
        ("[encounters.table.a.result.b]\nseen = 'x'\nship = 'barge'", "unknown value 'barge'", 6),
        ("[encounters.table.a.result.b]\nroll_on = 'wether'", "did you mean 'weather'", 5),
        ("[encounters.table.a.result.b]\nroll_on = 'a'", "itself rolls on a table", 5),
        ("[encounters.table.a]\nname = 'A'\nlines = '''\n1-3 A\n3 B'''", "roll of 3 is already", 8),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_line(tmp_path, text, cause, line):
    with pytest.raises(InputError, match=rf"{cause}.*\(at line {line}\)"):
        open_setting(written(tmp_path, text))


def test_a_setting_changes_and_adds_tables_and_no_players_ship_carries_them(tmp_path):
    text = "[ports.words]\nfirms = ['Secret Ltd']\n[encounters.table.space.result]\n"
    text += "toll.weight = 0\neels = { seen = 'Lights', truth = 'Secret eels' }"
    setting = open_setting(written(tmp_path, text))
    titles = [result.title for result, _ in encounter_rules(setting.encounters).chances("space")]
    assert "Lights" in titles and "Stowaway" in titles and "A pirate's toll" not in titles
    ship = in_setting(example("merchant"), setting)
    assert b"Secret" in bytes_of(ship) and b"Secret" not in bytes_of(players_ship(ship))


def test_the_manuals_setting_can_be_used(tmp_path):
    page = (Path(__file__).parents[2] / "docs/encounters.md").read_text("utf-8")
    text = page.partition("```toml\n")[2].partition("```")[0]
    rules = encounter_rules(open_setting(written(tmp_path, text)).encounters)
    assert (rules.in_place_of("port"), rules.role["pirate"].sizes) == ("docks", (0, 1))


def test_an_ordinary_setting_loads_neither(tmp_path):
    code = "import sys, pathlib; from shipyard.files.read_settings import open_setting;"
    code += "open_setting(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    command = [sys.executable, "-c", code, str(written(tmp_path, ""))]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "shipyard.ports" not in loaded and "shipyard.encounters" not in loaded
