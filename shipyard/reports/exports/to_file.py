"""This module exports documents in the format that a file's suffix names."""

from collections.abc import Sequence
from pathlib import Path

from shipyard.campaign.problems import all_missing
from shipyard.errors import InputError, RefusedError
from shipyard.files.read_settings import setting_warning
from shipyard.files.safe_file_io import blaming, real_path, write_bytes
from shipyard.pausable_work import Work, finish
from shipyard.reports.exports.exportable_documents import Exportable, ExportOptions, open_exportable
from shipyard.reports.exports.format_lookup import format_for
from shipyard.reports.exports.format_registry import CAMPAIGN_COPIES, CampaignCopy
from shipyard.reports.exports.results_with_previews import file_contents
from shipyard.ships.design import Design
from shipyard.ships.link_problems import link_problems
from shipyard.stored_document import FileType
from shipyard.workspace.campaign_open_save import open_campaign
from shipyard.workspace.workspace import Workspace


def exporting(items: Sequence[Exportable], suffix: str, options: ExportOptions) -> Work[bytes]:
    """Return the contents of a file of these documents, in the format that the suffix names.

    Raise RefusedError if no such format can hold them.
    """
    preview = yield from format_for(items, suffix, options).export(items, options)
    return (yield from file_contents(preview))


def export_files(files: Sequence[Path], out: Path, options: ExportOptions) -> str:
    """Open the files and export them together to `out`. Raise InputError if that cannot be done.

    Return a notice of anything that had to be left out or may be out of date, or "".
    """
    if any(real_path(file) == real_path(out) for file in files):
        raise InputError(f"{out}: this is one of the files being read; choose another name")
    if copy := CAMPAIGN_COPIES.get(out.suffix.lower()):
        with blaming(out):
            return _copy_campaign(files, out, copy, options)
    items = [open_exportable(file) for file in files]
    with blaming(out):
        write_bytes(out, finish(exporting(items, out.suffix, options)))
    ships = [
        (file, item) for file, item in zip(files, items, strict=True) if isinstance(item, Design)
    ]
    warnings = []
    for file, ship in ships:
        causes = filter(None, (setting_warning(ship, file.parent), *link_problems(ship)))
        warnings += [f"{file.name}: {cause}" for cause in causes]
    return "\n".join(warnings)


def _copy_campaign(
    files: Sequence[Path], out: Path, copy: CampaignCopy, options: ExportOptions
) -> str:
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
