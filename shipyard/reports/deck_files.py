"""This module names and makes the files of decks that are exported as images or for tabletops."""

import base64
import json
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from shipyard.pausable_work import Work
from shipyard.reports.deck_sheets import DeckSheet, pixels_per_yard
from shipyard.reports.universal_vtt import vtt_geometry
from shipyard.units import counted


class DeckFileKind(Enum):
    """A deck becomes a PNG, an SVG, or a Universal VTT file with a PNG beside it."""

    PICTURE = auto()
    DRAWING = auto()
    TABLETOP = auto()


def without_dots(stem: str) -> str:
    """Return a stem that Foundry's importer will not cut short, as it does at the first dot."""
    return "-".join(filter(None, stem.replace(". ", " ").split(".")))


class DeckFiles(NamedTuple):
    """These are decks that are ready to be saved, each by itself. Nothing is painted until then."""

    sheets: Sequence[DeckSheet]
    kind: DeckFileKind
    are_numbered: bool  # in their files' names
    notice: str  # of any image that has fewer pixels to the yard than usual

    def paths(self, out: Path) -> list[Path]:
        """Return the path of each file, given the one that the GM named."""
        paths = []
        for sheet in self.sheets:
            path = out
            if self.are_numbered:
                path = out.with_stem(f"{without_dots(out.stem)}-deck-{sheet.number}")
            paths.append(path)
            if self.kind == DeckFileKind.TABLETOP:
                paths.append(path.with_suffix(".png"))
        return paths

    def contents(self) -> Work[list[bytes]]:
        """Return what each file holds, in the order of `paths`."""
        from shipyard.reports.deck_images import deck_png, deck_svg

        contents = []
        for sheet in self.sheets:
            yield
            match self.kind:
                case DeckFileKind.PICTURE:
                    contents.append((yield from deck_png(sheet)))
                case DeckFileKind.DRAWING:
                    contents.append(deck_svg(sheet))
                case DeckFileKind.TABLETOP:
                    # A painted door would still look shut after a player had opened it.
                    png = yield from deck_png(sheet, has_doors=False)
                    contents += [_tabletop_file(sheet, png), png]
        return contents


def description_of(sheet: DeckSheet, kind: DeckFileKind) -> str:
    """Say how large a deck's file is, and what a tabletop will make of it."""
    width, height = sheet.deck.size
    yards = f"{width:,} × {height:,} yards"
    if kind == DeckFileKind.DRAWING:
        return yards
    scale = pixels_per_yard(sheet.deck)
    if kind == DeckFileKind.PICTURE:
        return f"{yards}, {width * scale:,} × {height * scale:,} pixels"
    geometry = vtt_geometry(sheet.deck)
    doors, lights = len(geometry["portals"]), len(geometry["lights"])
    return f"{yards}, {counted(doors, 'door')}, {counted(lights, 'light')}"


def _tabletop_file(sheet: DeckSheet, png: bytes) -> bytes:
    geometry = vtt_geometry(sheet.deck, pixels_per_yard(sheet.deck))
    return json.dumps({**geometry, "image": base64.b64encode(png).decode()}).encode()
