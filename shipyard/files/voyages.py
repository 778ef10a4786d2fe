"""Voyage files."""

from pathlib import Path
from typing import NamedTuple

from shipyard.errors import InputError
from shipyard.files.disk import beside, blaming, read_text, relative
from shipyard.files.reading import check_count, parse, validated
from shipyard.files.ships import open_ship, resolved
from shipyard.ships.design import Design
from shipyard.ships.references import embedded
from shipyard.travel.voyage import MOST_LEGS, Voyage


class OpenedVoyage(NamedTuple):
    voyage: Voyage
    ship: Design | None
    ship_path: Path | None  # None when the stored copy stands in for the file
    notice: str = ""


def read_voyage(path: Path) -> Voyage:
    """The file alone, without looking for its ship."""
    with blaming(path):
        text = read_text(path)
        check_count(text, "leg", MOST_LEGS)
        voyage = validated(Voyage, parse(text))
        craft = [c.edit(design=c.design and resolved(c.design, path.parent)) for c in voyage.craft]
        copy = voyage.ship_copy and resolved(voyage.ship_copy, path.parent)
        return voyage.edit(craft=craft, ship_copy=copy)


def open_voyage(path: Path) -> OpenedVoyage:
    voyage = read_voyage(path)
    if not voyage.ship:
        return OpenedVoyage(voyage, voyage.ship_copy, None)
    ship_path = beside(path, voyage.ship)
    try:
        return OpenedVoyage(voyage, open_ship(ship_path), ship_path)
    except InputError as error:
        if voyage.ship_copy is None:
            raise InputError(f"{path}: ship: {error}") from None
        notice = f"The voyage's stored copy of {voyage.ship_copy.name} is in use. {error}"
        return OpenedVoyage(voyage, voyage.ship_copy, None, notice)


def packed(voyage: Voyage, path: Path, ship: Design | None, ship_path: Path | None) -> Voyage:
    """As it is saved at `path`: naming its ship's file, and with a fresh copy of the ship."""
    copy = ship and embedded(ship)
    return voyage.edit(ship=relative(ship_path, path) if ship_path else "", ship_copy=copy)
