"""This module looks up how each type of file is read and saved.

The code for a type loads when it is first wanted, so that a ship is shown sooner.
"""

from typing import Any

from shipyard.files.document_and_link_reading import DocumentKind
from shipyard.files.read_settings import SETTING
from shipyard.files.read_ships import SHIP
from shipyard.stored_document import FileType


def kind_of(file_type: FileType) -> DocumentKind[Any]:
    match file_type:
        case FileType.SHIP:
            return SHIP
        case FileType.SETTING:
            return SETTING
        case FileType.VOYAGE:
            from shipyard.files.voyages import VOYAGE

            return VOYAGE
        case FileType.MAP:
            from shipyard.files.maps import MAP

            return MAP
        case FileType.CAMPAIGN:
            from shipyard.files.campaigns import CAMPAIGN

            return CAMPAIGN
        case FileType.FIGHT:
            from shipyard.files.fights import FIGHT

            return FIGHT
