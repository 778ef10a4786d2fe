"""These tests list and export a campaign's vessel, as it is today, from the command line."""

from pypdf import PdfReader

from shipyard.cli import main
from shipyard.paths import EXAMPLES

CAMPAIGN = str(EXAMPLES / "the-ember-run.campaign")


def test_a_vessels_decks_are_listed_with_its_damage(capsys):
    assert main(["decks", CAMPAIGN, "--vessel", "marigold"]) == 0
    listed = capsys.readouterr().out
    assert listed.lower().startswith("marigold") and "disabled" in listed
    assert main(["decks", CAMPAIGN, "--vessel", "Rue"]) == 2
    assert "no vessel called 'Rue'; it has Marigold, Pipit" in capsys.readouterr().err


def test_a_vessels_decks_are_exported_with_its_damage(qapp, capsys, tmp_path):
    command = ["export", CAMPAIGN, "--decks", "-o", str(tmp_path / "a.pdf")]
    assert main(command) == 2
    assert "this is a campaign; add --vessel NAME" in capsys.readouterr().err
    assert main([*command, "--vessel", "Marigold"]) == 0
    text = PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert text.startswith("Marigold") and "disabled" in text
