"""This module describes how a ship's file is read and saved."""

from pathlib import Path

from shipyard.files.document_and_link_reading import DocumentKind
from shipyard.files.linked_ships import ShipReader
from shipyard.files.read_settings import resolved
from shipyard.files.variant_tables import ship_table, trimmed
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design


def _from_text(text: str, path: Path) -> Design:
    return ShipReader().from_text(text, path)


SHIP = DocumentKind(
    Design,
    resolved=resolved,
    trimmed=trimmed,
    copied=embedded,
    from_text=_from_text,
    table_of=ship_table,
)
open_ship = SHIP.read
