"""This module imports maps in the window: a sector at once, or a table with the GM's help."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from shipyard.files.map_import.importer import ImportChoices, is_xml, map_text, sector_or_table
from shipyard.files.map_import.results import ImportedMap
from shipyard.files.map_import.sector_xml import worlds_beside
from shipyard.files.safe_file_io import blaming, read_bytes
from shipyard.gui import prompts
from shipyard.gui.dialogs.place_table import PlaceTableDialog
from shipyard.gui.session import Session

MOST_SHOWN = 10


def report_import(parent: QWidget, session: Session, imported: ImportedMap) -> None:
    """Say what an imported map has on it, and show whatever was left out or assumed."""
    summary = f"The map has {imported.summary}"
    doubts = imported.doubts
    if not doubts:
        session.notice(summary)
        return
    text = "\n\n".join([summary, *doubts[:MOST_SHOWN]])
    details = ""
    if len(doubts) > MOST_SHOWN:
        text += f"\n\nThere are {len(doubts) - MOST_SHOWN:,} more."
        details = "\n".join(doubts[:5000])
    prompts.tell(parent, text, details)


def _open(parent: QWidget, session: Session, imported: ImportedMap) -> None:
    session.add(session.workspace.with_inner_maps_added(imported.chart))
    report_import(parent, session, imported)


def import_map(parent: QWidget, session: Session, path: Path, chosen: Sequence[Path]) -> None:
    """Import one of the files that the GM chose together. Raise InputError for a bad file.

    A sector takes the XML that was chosen with it, which is then not imported by itself.
    """
    xmls = [each for each in chosen if is_xml(each)]
    is_pair = len(chosen) == 2 and len(xmls) == 1
    xml = xmls[0] if is_pair else None
    if is_xml(path):
        if is_pair or worlds_beside(path) in chosen:
            return
        xml = path
        path = worlds_beside(xml)
    with blaming(path):
        text = map_text(read_bytes(path))
        found = sector_or_table(text, path.stem, ImportChoices(xml=xml), path)
    if isinstance(found, ImportedMap):
        _open(parent, session, found)
    else:
        PlaceTableDialog(parent, found, path.stem, partial(_open, parent, session)).open()
