"""Shipyard's public API is the names in `__all__`. Every module below this one is internal."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from shipyard.errors import InputError

__version__ = "1.1.0"
__all__ = ["InputError", "__version__", "export", "plan", "port", "stats"]

# Each function imports what it needs, so that `stats` loads neither Qt nor numpy.


def stats(ship: str | PathLike[str]) -> dict[str, Any]:
    """Return a ship file's figures, as `shipyard stats --json` prints them."""
    from shipyard.files.read_ships import open_ship
    from shipyard.reports.ship_json import ship_data

    return ship_data(open_ship(Path(ship)))


def plan(voyage: str | PathLike[str]) -> dict[str, Any]:
    """Return a voyage file's legs, fuel and odds, as `shipyard plan --json` prints them."""
    from shipyard.reports.voyage_json import open_plan, voyage_data
    from shipyard.travel.voyage_odds import forecast

    planned, _ = open_plan(Path(voyage))
    return voyage_data(planned, forecast(planned.prepared))


def port(
    campaign: str | PathLike[str],
    *,
    at: str | None = None,
    vessel: str | None = None,
    players: bool = False,
) -> dict[str, Any]:
    """Return a port's work, market and next trips, as `shipyard port --json` prints them."""
    from shipyard.reports.port_lookup import open_port
    from shipyard.reports.port_report import port_data

    listed, _ = open_port(Path(campaign), at, vessel, players)
    return port_data(listed)


def export(
    files: Iterable[str | PathLike[str]],
    out: str | PathLike[str],
    *,
    deck: int | None = None,
    decks: bool = False,
    grid: str | None = None,
    players: bool = False,
) -> None:
    """Export Shipyard files, such as ships, to `out` in the format that its extension names.

    Each keyword does what the flag of that name does for `shipyard export`.
    """
    from shipyard.files.safe_file_io import blaming
    from shipyard.reports.deck_sheets import grid_named
    from shipyard.reports.exports.exportable_documents import ExportOptions
    from shipyard.reports.exports.to_file import export_files

    with blaming("grid"):
        options = ExportOptions(players=players, deck=deck, all_decks=decks, grid=grid_named(grid))
    export_files([Path(file) for file in files], Path(out), options)
