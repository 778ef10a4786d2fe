"""The command line prints a ship's card, and says when a ship cannot follow its class."""

import json

from shipyard.cli import main
from shipyard.files.save_any_document import save
from shipyard.paths import EXAMPLES
from tests.files.test_variant_files import ARMED, resaved
from tests.ships.test_variants import HERON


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
