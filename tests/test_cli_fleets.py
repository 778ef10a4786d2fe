"""The command line prints a ship's card, and says when a ship cannot follow its class."""

from shipyard.cli import main
from shipyard.paths import EXAMPLES


def test_the_card_is_added_only_when_it_is_asked_for(capsys, tmp_path):
    ship = str(EXAMPLES / "petrel-shuttle.ship")
    for flags, has_card in (([], False), (["--card"], True)):
        main(["stats", ship, *flags])
        main(["export", ship, "-o", str(tmp_path / "out.md"), *flags])
        assert ("Mars" in capsys.readouterr().out) == has_card
        assert ("Mars" in (tmp_path / "out.md").read_text("utf-8")) == has_card
