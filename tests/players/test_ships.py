"""The players' copy of a ship has none of the GM's filing, in any format."""

import pytest

from shipyard.pausable_work import finish
from shipyard.players.ships import players_ship
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import exporting
from shipyard.ships.faction_looks import chosen_appearance
from tests.strategies import ship

FILING = {
    "tags": ["hush pirate"],
    "variant_of": "Hush class",
    "faction": "Hush League",
    "trips": ["Hush home: 12 pc"],
    "house_rules": {"factions": {"Hush League": {"family": "saucer", "hull_color": "red"}}},
}
BOAT = ship(["control_room"], sm=5).edit(**FILING)
HANGAR = {"system": "hangar_bay", "craft": [{"ship": BOAT}]}
RAIDER = ship(["control_room", HANGAR], ["stardrive"], sm=9).edit(**FILING)


def exported(suffix, **options):
    return finish(exporting([RAIDER], suffix, ExportOptions(**options)))


def test_no_stage_or_craft_keeps_its_filing():
    assert "hush" not in repr(players_ship(RAIDER.edit(upper_stage=RAIDER))).lower()


@pytest.mark.parametrize("suffix", [".txt", ".md", ".bbcode", ".html", ".csv", ".gcs"])
def test_no_export_for_the_players_has_the_filing(suffix):
    assert b"hush" in exported(suffix).lower()
    assert b"hush" not in exported(suffix, players=True).lower()


def test_the_card_keeps_the_trips():
    assert b"Hush home: 12 pc" in exported(".html", players=True, card=True)


def test_it_looks_like_its_faction(qapp):
    assert chosen_appearance(players_ship(RAIDER)).family == "saucer"
    assert exported(".png", players=True) == exported(".png")
