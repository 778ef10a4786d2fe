"""The players' copy of a ship has no room's note and no secret room. The GM's text has all."""

import pytest

from shipyard.files.pasted.design_parser import read_pasted
from shipyard.pausable_work import finish
from shipyard.players.ships import players_ship
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import exporting
from shipyard.reports.paste_report_and_text import ship_text
from tests.strategies import ship

DECKS = {
    "layout": 2,
    "rooms": {
        "central 1: cabin 1": {"name": "Suite -->", "occupant": "Ada", "note": "Hush,\na spy"},
        "central 1: cabin 2": {"name": "Hush den", "occupant": "Hush", "secret": True},
        "central 1: cabin 3": {"note": "Hush"},
    },
    "swaps": [
        ["central 1: cabin 2", "central 1: cabin 4"],
        ["central 1: cabin 1", "central 1: cabin 5"],
    ],
}
BOAT = ship(["control_room"], ["habitat"], sm=6, decks=DECKS)
HANGAR = {"smaller": [{"system": "hangar_bay", "craft": [{"ship": BOAT}]}]}
TOP = ship([HANGAR], ["habitat"], sm=10, decks=DECKS)
STACK = ship(["upper_stage"] * 6, ["habitat"], sm=11, decks=DECKS, upper_stage=TOP)


def test_only_the_open_names_are_left_in_the_ship_its_stages_and_its_craft():
    seen = players_ship(STACK)
    for design in (seen, seen.upper_stage, seen.stowed_craft[0].ship):
        assert list(design.decks.rooms) == ["central 1: cabin 1"]
        assert design.decks.swaps == (("central 1: cabin 1", "central 1: cabin 5"),)
    assert "hush" not in repr(seen).lower()


@pytest.mark.parametrize("suffix", [".txt", ".md", ".bbcode", ".html", ".csv", ".gcs"])
def test_no_export_for_the_players_has_a_trace_of_a_secret(suffix):
    written = finish(exporting([STACK], suffix, ExportOptions(players=True))).lower()
    assert not any(trace in written for trace in (b"hush", b"cabin 2", b'"secret"'))


@pytest.mark.parametrize("markdown", [False, True])
def test_the_gms_text_pastes_back_with_every_room(markdown):
    assert read_pasted(ship_text(STACK, markdown=markdown)).design == STACK
