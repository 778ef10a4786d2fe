"""This module packs a campaign and all the files that it uses into one zip file, and unpacks it."""

import io
import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from shipyard.errors import RefusedError
from shipyard.files.safe_file_io import LARGEST_FILE, MEGABYTE, blaming, file_stem
from shipyard.files.save_any_document import bytes_of
from shipyard.stored_document import FileType, StoredDocument

PACK = ".zip"
LARGEST_UNPACKED = 500 * MEGABYTE
MOST_FILES = 20_000
_KEPT = {each.suffix for each in FileType}
_UNSAFE = re.compile(r'[:*?"<>|\x00-\x1f]')
# What zipfile raises for a file that is damaged, locked, or packed in a way that it does not know.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def pack_of(documents: Mapping[PurePosixPath, StoredDocument]) -> bytes:
    """Return a zip file of the documents. Raise RefusedError if it could not be unpacked again."""
    files = {str(name): bytes_of(document) for name, document in documents.items()}
    _check_limits([len(data) for data in files.values()])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as pack:
        for name, data in files.items():
            pack.writestr(name, data)
    return buffer.getvalue()


def _check_limits(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES:
        raise RefusedError(f"it holds too many files; the limit is {MOST_FILES:,}")
    if sum(sizes) > LARGEST_UNPACKED or max(sizes, default=0) > LARGEST_FILE:
        raise RefusedError(
            f"it is too large; the limit is {LARGEST_UNPACKED // MEGABYTE} MB unpacked, "
            f"and {LARGEST_FILE // MEGABYTE} MB for one file"
        )


def _members(pack: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Return the entries of a zip file that are Shipyard's own kinds of file, by their paths.

    Refuse an entry whose path would lead outside the folder that it is unpacked into.
    """
    found: dict[PurePosixPath, zipfile.ZipInfo] = {}
    for member in pack.infolist():
        name = PurePosixPath(member.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts or _UNSAFE.search(str(name)):
            raise RefusedError(
                f"'{member.filename[:100]}' would not be inside the campaign's folder"
            )
        if name.suffix.lower() in _KEPT and not member.is_dir() and not name.name.startswith("._"):
            found[name] = member
    return found


def _new_folder(parent: Path, name: str) -> Path:
    folder = parent / name
    number = 1
    while folder.exists():
        number += 1
        folder = parent / f"{name} {number}"
    folder.mkdir(parents=True)
    return folder


def unpack(source: Path, parent: Path) -> Path:
    """Unpack a zipped campaign into a new folder in `parent`, and return the campaign's file.

    Nothing is replaced. On failure, raise InputError and leave nothing written.
    """
    with blaming(source):
        try:
            with zipfile.ZipFile(source) as pack:
                return _unpack(pack, parent)
        except (RefusedError, UnicodeError):
            raise  # these say more exactly what is wrong
        except _DAMAGE:
            raise RefusedError("this is not a zip file, or it is damaged or locked") from None


def _unpack(pack: zipfile.ZipFile, parent: Path) -> Path:
    members = _members(pack)
    _check_limits([member.file_size for member in members.values()])
    campaigns = [name for name in members if name.suffix.lower() == FileType.CAMPAIGN.suffix]
    if len(campaigns) != 1:
        raise RefusedError(f"a pack holds one campaign, and this holds {len(campaigns) or 'none'}")
    with blaming(parent):
        folder = _new_folder(parent, file_stem(campaigns[0].stem) or "Campaign")
    try:
        for name, member in members.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # zipfile reads no further than the size that a member states.
            with pack.open(member) as packed, (folder / name).open("xb") as file:
                shutil.copyfileobj(packed, file)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder / campaigns[0]
