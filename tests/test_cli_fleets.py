"""The command line prints a ship's card, and says when a ship cannot follow its class."""

import json

from shipyard.cli import main
from shipyard.files.read_settings import settings_folder
from shipyard.files.save_any_document import save
from shipyard.paths import EXAMPLES
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.setting import Setting
from tests.files.test_variant_files import ARMED, resaved
from tests.ships.test_variants import HERON, frontier


def test_the_card_is_added_only_when_it_is_asked_for(capsys, tmp_path):
    ship = str(EXAMPLES / "petrel-shuttle.ship")
    for flags, has_card in (([], False), (["--card"], True)):
        main(["stats", ship, *flags])
        main(["export", ship, "-o", str(tmp_path / "out.md"), *flags])
        assert ("Mars" in capsys.readouterr().out) == has_card
        assert ("Mars" in (tmp_path / "out.md").read_text("utf-8")) == has_card


def test_a_missing_class_is_a_warning_and_the_figures_come_from_the_copy(capsys, tmp_path):
    save(HERON, tmp_path / "heron.ship")
    path = tmp_path / "armed.ship"
    path.write_text(ARMED.replace("reactor_super_fusion", "cargo_hold"), "utf-8")
    resaved(path)
    main(["stats", str(path), "--json"])
    before = json.loads(capsys.readouterr().out)
    (tmp_path / "heron.ship").unlink()
    assert main(["stats", str(path), "--json"]) == 0
    after = json.loads(capsys.readouterr().out)
    (new,) = [each for each in after.pop("problems") if each not in before["problems"]]
    assert new["severity"] == "warning" and "heron.ship: No such file" in str(new)
    assert after.items() <= before.items()
    main(["stats", str(path)])
    assert "heron.ship" in capsys.readouterr().out


def test_stats_warns_of_a_changed_or_damaged_setting_and_keeps_its_figures(capsys, tmp_path):
    setting = Setting(name="Iron Reach", times={"all": {"cost": 2}})
    save(in_setting(HERON, setting), tmp_path / "a.ship")

    def warning():
        assert main(["stats", str(tmp_path / "a.ship"), "--json"]) == 0
        out, err = capsys.readouterr()
        figures.add(out)
        return err

    figures, file = set(), settings_folder() / "iron_reach.setting"
    assert warning() == ""
    file.parent.mkdir(parents=True)
    save(setting.edit(banned=["sail"]), file)
    assert warning() == ""
    save(setting, tmp_path / "an old copy.setting")
    save(setting.edit(times={"all": {"cost": 3}}), file)
    (line,) = warning().splitlines()
    assert "Iron Reach has changed since" in line
    file.write_text("format = 3\nname = ")
    (line,) = warning().splitlines()
    assert "has a mistake" in line and "iron_reach.setting" in line
    assert len(figures) == 1


def test_a_book_says_which_of_its_ships_has_an_older_version_of_its_setting(capsys, tmp_path):
    for name, hold in (("old", 100), ("new", 200)):
        save(in_setting(HERON, frontier(hold, 7)), tmp_path / f"{name}.ship")
    save(frontier(200, 7), tmp_path / "frontier.setting")
    assert main(["export", str(tmp_path / "*.ship"), "-o", str(tmp_path / "book.txt")]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "old.ship" in line and "Frontier has changed" in line
