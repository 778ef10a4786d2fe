"""This module exports documents in the format that a file's suffix names."""

from collections.abc import Callable, Sequence
from pathlib import Path

from shipyard.errors import InputError
from shipyard.files.read_settings import setting_warning
from shipyard.files.safe_file_io import blaming, real_path
from shipyard.pausable_work import Work, finish
from shipyard.reports.exports.campaign_copies import CAMPAIGN_COPIES, copy_campaign
from shipyard.reports.exports.exportable_documents import (
    Exportable,
    ExportedCampaign,
    ExportOptions,
    open_exportable,
)
from shipyard.reports.exports.exported_ship import open_vessel
from shipyard.reports.exports.format_lookup import format_for
from shipyard.reports.exports.results_with_previews import ExportPreview, file_contents, notice_of
from shipyard.reports.exports.saving import (
    DOT_IN_NAME,
    contents_of,
    is_cut_short_by_foundry,
    paths_of,
    write_together,
)
from shipyard.reports.port_lookup import open_visit
from shipyard.ships.design import Design
from shipyard.ships.link_problems import link_problems


def exporting(items: Sequence[Exportable], suffix: str, options: ExportOptions) -> Work[bytes]:
    """Return the contents of a file of these documents, in the format that the suffix names.

    Raise RefusedError if no such format can hold them.
    """
    preview = yield from format_for(items, suffix, options).export(items, options)
    return (yield from file_contents(preview))


def _check_not_read(out: Path, files: Sequence[Path]) -> None:
    if any(real_path(file) == real_path(out) for file in files):
        raise InputError(f"{out}: this is one of the files being read; choose another name")


def _write(preview: ExportPreview, paths: Sequence[Path]) -> None:
    contents = finish(contents_of(preview))
    try:
        write_together(paths, contents)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None


def _opened(file: Path, options: ExportOptions, vessel: str | None) -> Exportable:
    if options.port:
        return ExportedCampaign.at(*open_visit(file, options.at, vessel, options.players))
    return open_exportable(file) if vessel is None else open_vessel(file, vessel)


def export_files(
    files: Sequence[Path],
    out: Path,
    options: ExportOptions,
    announce: Callable[[str], object] = lambda line: None,
    vessel: str | None = None,
) -> str:
    """Open the files and export them together to `out`. Raise InputError if that cannot be done.

    `announce` is given lines that tell how large the export will be, and which files other than
    `out` it wrote. Return a notice of anything that was left out or may be out of date, or "".
    With `vessel`, each file is a campaign, and that vessel or its port is exported.
    """
    _check_not_read(out, files)
    if options.at is not None and not options.port:
        raise InputError(f"{out}: --at names the place of a port sheet; add --port")
    copy = CAMPAIGN_COPIES.get(out.suffix.lower())
    if copy and vessel is None and not options.port:
        with blaming(out):
            return copy_campaign(files, out, copy, options)
    items = [_opened(file, options, vessel) for file in files]
    with blaming(out):
        preview = finish(format_for(items, out.suffix, options).export(items, options))
        if notice := notice_of(preview):
            announce(f"{out}: {notice}")
        paths = paths_of(preview, out)
        for path in paths:
            _check_not_read(path, files)
        verbs = {path: "Replaced" if path.exists() else "Wrote" for path in paths if path != out}
        _write(preview, paths)
    for path, verb in verbs.items():
        announce(f"{verb} {path}")
    ships = [
        (file, item) for file, item in zip(files, items, strict=True) if isinstance(item, Design)
    ]
    warnings = [DOT_IN_NAME] if is_cut_short_by_foundry(preview, out) else []
    for file, ship in ships:
        causes = filter(None, (setting_warning(ship, file.parent), *link_problems(ship)))
        warnings += [f"{file.name}: {cause}" for cause in causes]
    return "\n".join(warnings)
