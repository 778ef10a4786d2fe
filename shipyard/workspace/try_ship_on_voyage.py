"""This module tries a ship on a voyage that another ship flies.

The trial is a copy, so the original voyage is safe.
"""

from pathlib import Path

from shipyard.files.voyages import read_voyage
from shipyard.ships.design import Design, TravelFigures
from shipyard.stored_document import FileType, Link
from shipyard.travel.play import restarted
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import Document
from shipyard.workspace.workspace import Workspace


def voyage_in(workspace: Workspace, path: Path) -> Voyage:
    """Read a voyage file and open its map, but leave out its ship.

    Raise InputError if the file cannot be read.
    """
    voyage = read_voyage(path).edit(ship=Link(FileType.SHIP), ship_copy=None)
    return workspace.linked(voyage, path)


def trial_of(voyage: Voyage, ship: Document[Design]) -> Voyage:
    """Return an unplayed copy of a voyage for another ship to fly.

    The fuel and drive numbers that the GM typed for the original ship are cleared.
    """
    fuel = voyage.fuel.with_keys(dict.fromkeys(TravelFigures.model_fields))
    fuel = fuel.edit(profile="", accel_g=None, design=None)
    name = f"{voyage.name[:200]} ({ship.title})"
    return restarted(voyage).edit(name=name, ship=ship.link, fuel=fuel)
