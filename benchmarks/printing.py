"""This row times a fleet book."""

from collections.abc import Iterator

from benchmarks.timing import Measurement, in_turn, timed
from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import exporting


def _fleet_book(count: int) -> float:
    examples = [open_ship(path) for path in sorted(EXAMPLES.glob("*.ship"))[:10]]
    ships = [examples[n % 10].edit(name=f"Ship {n}") for n in range(count)]
    return timed(lambda: finish(exporting(ships, ".pdf", ExportOptions())))


def measurements() -> Iterator[Measurement]:
    growth = in_turn(lambda: _fleet_book(200), lambda: _fleet_book(20), 5)
    yield Measurement("A fleet book of 200 ships; of 20", growth, 12)
