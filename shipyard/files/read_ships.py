"""This module describes how a ship's file is read and saved.

The code for variants and carriers loads when one is first met, so that other ships show sooner.
"""

import re
from pathlib import Path

from shipyard.files.document_and_link_reading import DocumentKind
from shipyard.files.read_settings import resolved
from shipyard.files.toml_reading import parse
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design

_KEYS_THAT_MAY_LINK = re.compile(r"(?i)based|changes|craft|upper")


def _from_text(text: str, path: Path) -> Design:
    if not _KEYS_THAT_MAY_LINK.search(text):
        return SHIP.from_table(parse(text), path.parent)
    from shipyard.files.linked_ships import ShipReader

    return ShipReader().from_text(text, path)


def _trimmed(design: Design) -> Design:
    from shipyard.files.variant_tables import trimmed

    return trimmed(design)


def _table_of(design: Design) -> dict[str, object]:
    from shipyard.files.variant_tables import ship_table

    return ship_table(design)


SHIP: DocumentKind[Design] = DocumentKind(
    Design,
    resolved=resolved,
    trimmed=_trimmed,
    copied=embedded,
    from_text=_from_text,
    table_of=_table_of,
)
open_ship = SHIP.read
