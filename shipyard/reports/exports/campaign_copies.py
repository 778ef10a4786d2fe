"""This module exports a whole campaign so that it can be opened again: packed, or as a file."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.problems import all_missing
from shipyard.errors import InputError, RefusedError
from shipyard.files.campaign_zips import PACK
from shipyard.files.safe_file_io import write_bytes
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.stored_document import FileType
from shipyard.workspace.campaign_open_save import (
    left_out_text,
    missing_files,
    open_campaign,
    packed,
    save_as,
)
from shipyard.workspace.documents import Document
from shipyard.workspace.workspace import Workspace


def _campaign_pack(
    workspace: Workspace, campaign: Document[Campaign], source: Path, out: Path
) -> str:
    """Write a campaign and every file that it uses into one zip file, and say what is left out."""
    if lacking := missing_files(workspace, campaign):
        raise InputError(f"{source}: {lacking[0]} cannot be opened, so it cannot be packed")
    write_bytes(out, packed(workspace, campaign))
    return left_out_text(workspace, campaign)


def _campaign_file(
    workspace: Workspace, campaign: Document[Campaign], source: Path, out: Path
) -> str:
    """Save a campaign under a new name, as the window's Save As does."""
    save_as(workspace, campaign, out)
    return ""


class CampaignCopy(NamedTuple):
    """This describes a file format that saves a whole campaign so that it can be opened again."""

    noun: str  # for a message
    writer: Callable[[Workspace, Document[Campaign], Path, Path], str]
    hint: str = ""  # follows the suffix in the command line's help, which lists none without one


# These copy a campaign's own files, so they have no preview and the dialog does not offer them.
CAMPAIGN_COPIES = {
    PACK: CampaignCopy("pack", _campaign_pack, hint="packs a campaign"),
    FileType.CAMPAIGN.suffix: CampaignCopy("campaign's file", _campaign_file),
}


def copy_campaign(
    files: Sequence[Path], out: Path, copy: CampaignCopy, options: ExportOptions
) -> str:
    """Write the copy of the one campaign in `files`, and say what was left out of it."""
    if len(files) != 1 or FileType.of(files[0]) != FileType.CAMPAIGN:
        raise RefusedError(f"a {out.suffix.lower()} holds exactly one campaign")
    if options.players:
        raise RefusedError(
            f"a {copy.noun} holds all of the GM's secrets, and has no players' version"
        )
    source = files[0]
    workspace = Workspace()
    workspace.settings_store.load()
    campaign = open_campaign(workspace, source)
    if all_missing(workspace.campaigns.state(campaign)):
        raise InputError(f"{source}: {' '.join(workspace.notices)}")
    return copy.writer(workspace, campaign, source, out)
