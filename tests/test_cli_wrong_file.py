"""A command that is given another kind of file than it wants says which kind that is."""

import pytest

from shipyard.cli import main
from shipyard.paths import EXAMPLES

FILES = {
    "ship": "merchant.ship",
    "voyage": "salt-run.voyage",
    "map": "ember-reach.map",
    "campaign": "the-ember-run.campaign",
}
COMMANDS = {
    "stats FILE": "ship",
    "decks FILE": "ship",
    "hit FILE --section front --damage 3": "ship",
    "plan FILE": "voyage",
    "design --tl 10 --voyage FILE -o a.ship": "voyage",
    "campaign FILE": "campaign",
    "port FILE": "campaign",
    "decks FILE --vessel Pipit": "campaign",
    "route FILE --from A --to B": "map",
    "window --map FILE --from A --to B --after 2100-01-01 --before 2101-01-01": "map",
    "unpack FILE": "zip file",
}


@pytest.mark.parametrize(("command", "wanted"), COMMANDS.items())
def test_the_kind_that_was_given_is_named(capsys, monkeypatch, tmp_path, command, wanted):
    monkeypatch.chdir(tmp_path)
    for kind in FILES.keys() - {wanted}:
        path = str(EXAMPLES / FILES[kind])
        assert main([path if word == "FILE" else word for word in command.split()]) == 2
        assert f"{path}: this is a {kind}, not a {wanted}" in capsys.readouterr().err
    assert not list(tmp_path.glob("*.ship"))
