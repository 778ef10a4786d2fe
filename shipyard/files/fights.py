"""This module reads fight files."""

from contextlib import suppress
from pathlib import Path

from shipyard.combat.fight import Fight
from shipyard.errors import InputError
from shipyard.files.document_and_link_reading import DocumentKind
from shipyard.files.read_settings import resolved
from shipyard.files.safe_file_io import linked_path, real_path
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.stored_document import FileType


def _resolved(fight: Fight, folder: Path) -> Fight:
    return fight.edit(
        fighter=[each.edit(ship=resolved(each.ship, folder)) for each in fight.fighter]
    )


def _trimmed(fight: Fight) -> Fight:
    return fight.edit(fighter=[each.edit(ship=embedded(each.ship)) for each in fight.fighter])


FIGHT = DocumentKind(Fight, resolved=_resolved, trimmed=_trimmed)


def fights_of(campaign: Path) -> list[Fight]:
    """Read the fight files that name a campaign, from beside it or from its folder of files."""
    found = []
    for folder in (campaign.parent, campaign.with_name(f"{campaign.stem} files")):
        for path in sorted(folder.glob(f"*{FileType.FIGHT.suffix}")):
            with suppress(InputError):  # it says what is wrong when it is opened itself
                fight = FIGHT.read(path)
                if (
                    fight.campaign.file
                    and real_path(linked_path(path, fight.campaign.file)) == campaign
                ):
                    found.append(fight)
    return found
