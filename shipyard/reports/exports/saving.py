"""This module saves a finished export, which may be several files, either whole or not at all."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from shipyard.files.safe_file_io import delete_file, real_path, write_bytes
from shipyard.pausable_work import Work
from shipyard.reports.deck_files import DeckFileKind
from shipyard.reports.exports.results_with_previews import (
    DeckFilesPreview,
    ExportPreview,
    file_contents,
)

DOT_IN_NAME = (
    "Foundry's importer cuts a file's name at its first dot, so it may give this deck the image "
    "of another."
)


def paths_of(preview: ExportPreview, out: Path) -> list[Path]:
    """Return every file that an export will write, given the one that the GM named."""
    if isinstance(preview, DeckFilesPreview):
        return preview.files.paths(out)
    return [out]


def is_cut_short_by_foundry(preview: ExportPreview, out: Path) -> bool:
    """Say whether the GM has put a dot in the stem of a file for a virtual tabletop."""
    if isinstance(preview, DeckFilesPreview) and preview.files.kind == DeckFileKind.TABLETOP:
        return "." in preview.files.paths(out)[0].stem
    return False


def contents_of(preview: ExportPreview) -> Work[list[bytes]]:
    """Return what each file of an export holds, in the order of `paths_of`."""
    if isinstance(preview, DeckFilesPreview):
        return (yield from preview.files.contents())
    return [(yield from file_contents(preview))]


def write_together(paths: Sequence[Path], contents: Sequence[bytes]) -> None:
    """Write files. If one fails, put the others back as they were and raise OSError for it."""
    replaced: list[tuple[Path, bytes | None]] = []
    for path, data in zip(paths, contents, strict=True):
        try:
            old = path.read_bytes() if len(paths) > 1 and path.is_file() else None
            write_bytes(path, data, one_of_many=bool(replaced))
        except OSError as error:
            _put_back(replaced)
            raise OSError(error.errno, error.strerror, str(path)) from None
        replaced.append((path, old))


def _put_back(replaced: Sequence[tuple[Path, bytes | None]]) -> None:
    # New files go first, which makes room on a full disk for the old ones.
    for path, old in sorted(replaced, key=lambda each: each[1] is not None):
        with suppress(OSError):  # the first failure is the one to tell
            if old is None:
                delete_file(real_path(path))
            else:
                write_bytes(path, old, one_of_many=True)
