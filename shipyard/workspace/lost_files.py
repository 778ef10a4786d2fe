"""This module notices that the file of a document in use has been moved or deleted."""

import os

from shipyard.stored_document import FileType
from shipyard.units import first_few
from shipyard.workspace.workspace import Workspace


def notice_lost_files(workspace: Workspace) -> str:
    """Mark each open document whose file has gone as unsaved, and return a warning of new ones.

    A ship with no tab has nothing to save, so the ships that follow it fall back on their copies.
    """
    lost = []
    for document in workspace.in_use:
        is_gone = bool(document.path and not os.path.lexists(document.path))
        if document not in workspace.open:
            if is_gone and document.kind == FileType.SHIP:
                followers = workspace.ships.followers_of(document)
                workspace.ships.lose(document)
                workspace.changed(*followers)
        elif is_gone != document.is_gone:
            document.is_gone = is_gone
            if is_gone and document.path:
                lost.append(document.path.name)
            workspace.changed(document)
    if not lost:
        return ""
    return (
        f"Moved or deleted while open: {first_few(lost, 8)}. "
        "What is in each tab is lost unless you save it, or have its file elsewhere."
    )
