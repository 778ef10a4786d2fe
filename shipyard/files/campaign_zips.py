"""This module packs a campaign and all the files that it uses into one zip file, and unpacks it."""

import io
import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from shipyard.errors import RefusedError
from shipyard.files.document_and_link_reading import check_file_type
from shipyard.files.safe_file_io import LARGEST_FILE, MEGABYTE, blaming, when_released
from shipyard.files.save_any_document import bytes_of
from shipyard.files.unpacked_names import UnpackedNames, is_document, links_in, with_links_changed
from shipyard.files.zip_entry_names import name_of, states_its_alphabet
from shipyard.stored_document import FileType, StoredDocument
from shipyard.units import first_few

PACK = ".zip"
LARGEST_UNPACKED = 500 * MEGABYTE
MOST_FILES = 20_000
DEEPEST_FOLDER = 50
UNKNOWN_ALPHABET = (
    "The zip file does not say which alphabet its names are in, and some files that the campaign "
    "needs were not found. Zip it again with Shipyard's own Pack."
)
_MOST_NAMED = 5  # files in one notice
_PIECE = 4096  # bytes; zipfile expands a whole piece before it compares that with the stated size
_LITTER = ("", ".ds_store", "desktop.ini", "thumbs.db")
_DRIVE = re.compile(r"[A-Za-z]:(?! )")
# What zipfile raises for a file that is damaged or locked.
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


def _is_litter(name: str) -> bool:
    """Say whether an entry is a folder, or a file that a desktop keeps for itself."""
    *folders, last = name.split("/")
    return "__MACOSX" in folders or last.startswith("._") or last.lower() in _LITTER


def _checked_path(name: str) -> str:
    """Tidy an entry's path, and refuse one that leads outside the folder or lies too deep."""
    path = PurePosixPath(name)
    is_on_a_drive = _DRIVE.match(name) and is_document(name)
    if path.is_absolute() or ".." in path.parts or is_on_a_drive:
        raise RefusedError(f"'{_shown(name)}' would not be inside the campaign's folder")
    if len(path.parts) > DEEPEST_FOLDER + 1:
        raise RefusedError(f"its folders lie too deep; the limit is {DEEPEST_FOLDER}")
    return str(path)


def _contents(pack: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type == zipfile.ZIP_BZIP2:  # one piece of it can swell to gigabytes
        raise NotImplementedError
    buffer = io.BytesIO()
    with pack.open(member) as packed:  # zipfile reads no further than the size that a member states
        shutil.copyfileobj(packed, buffer, _PIECE)
    return buffer.getvalue()


def _shown(name: str) -> str:
    return "".join(each if each.isprintable() else " " for each in name[:100])


def _notices(strays: Sequence[str], renamed: Mapping[str, str]) -> Iterator[str]:
    if strays:
        listed = first_few([f"'{_shown(name)}'" for name in strays], _MOST_NAMED)
        yield f"Only Shipyard's own kinds of file are unpacked, which leaves out {listed}."
    if renamed:
        changes = [f"'{_shown(old)}' is now '{new}'" for old, new in renamed.items()]
        listed = first_few(changes, _MOST_NAMED)
        yield f"So that every system can hold the files, {listed}. The links are changed to match."


def _new_folder(parent: Path, name: str) -> Path:
    folder = parent / name
    number = 1
    while folder.exists():
        number += 1
        folder = parent / f"{name} {number}"
    folder.mkdir(parents=True)
    return folder


def unpack(source: Path, parent: Path, notify: Callable[[str], object] = id) -> Path:
    """Unpack a zipped campaign into a new folder in `parent`, and return the campaign's file.

    `notify` is told what was left out and what was renamed. Nothing is replaced. On failure, raise
    InputError and leave nothing written.
    """
    check_file_type(source, "zip file")
    with blaming(source):
        try:
            with when_released(source, lambda: zipfile.ZipFile(source)) as pack:
                return _unpack(pack, parent, notify)
        except RefusedError:
            raise  # this says more exactly what is wrong
        except NotImplementedError:
            raise RefusedError(
                "it is damaged, or compressed in an unusual way. Zip it again with Deflate"
            ) from None
        except _DAMAGE:
            raise RefusedError("this is not a zip file, or it is damaged or locked") from None


def _unpack(pack: zipfile.ZipFile, parent: Path, notify: Callable[[str], object]) -> Path:
    entries = {member: name_of(member) for member in pack.infolist()}
    files = {member: name for member, name in entries.items() if not _is_litter(name)}
    documents = {member: name for member, name in files.items() if is_document(name)}
    _check_limits([member.file_size for member in documents])
    links: dict[zipfile.ZipInfo, list[str]] = {}
    for member, name in documents.items():
        can_link = not name.lower().endswith(FileType.SETTING.suffix)
        links[member] = links_in(_contents(pack, member)) if can_link else []
    members = {_checked_path(name): member for member, name in documents.items()}
    strays = [_checked_path(name) for member, name in files.items() if member not in documents]
    campaigns = [path for path in members if path.lower().endswith(FileType.CAMPAIGN.suffix)]
    if len(campaigns) != 1:
        raise RefusedError(f"a pack holds one campaign, and this holds {len(campaigns) or 'none'}")
    names = UnpackedNames({path: links[member] for path, member in members.items()})
    campaign = PurePosixPath(names.paths[campaigns[0]])
    with blaming(parent):
        folder = _new_folder(parent, campaign.stem)
    try:
        for path, member in members.items():
            data = _contents(pack, member)
            if changes := names.changed_links(path):
                data = with_links_changed(data, changes)
            target = folder / names.paths[path]
            with blaming(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("xb") as file:
                    file.write(data)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    for notice in _notices(strays, names.renamed):
        notify(notice)
    if names.has_loose_links and not all(map(states_its_alphabet, documents)):
        notify(UNKNOWN_ALPHABET)
    return folder / campaign
