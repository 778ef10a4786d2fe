"""This module opens a map file with the maps inside it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from shipyard.errors import InputError
from shipyard.files.document_and_link_reading import (
    DocumentKind,
    check_file_type,
    check_nesting,
    read_linked,
)
from shipyard.files.safe_file_io import linked_path, real_path
from shipyard.maps.map_model import MOST_PLACES, Chart
from shipyard.stored_document import FileType, Link
from shipyard.travel.voyage import Voyage


def _trimmed(chart: Chart) -> Chart:
    """Return a map without its links to inner maps that were closed and never saved."""
    kept = {name: link for name, link in chart.inner.items() if link.file or link.document}
    if len(kept) == len(chart.inner):
        return chart
    return chart.edit(inner=kept)


MAP = DocumentKind(Chart, ("place", MOST_PLACES), trimmed=_trimmed, gathers=True)


def _atlas(path: Path, outer: Sequence[Path], read: dict[Path, Chart], notices: list[str]) -> Chart:
    """Read a map file, and give each of its links the inner map that the link names."""

    def bound(link: Link) -> Link:
        inner, notice = read_linked(link, FileType.MAP, path, opened)
        if notice:
            notices.append(notice)
        return replace(link, copy=inner)

    def opened(inner: Path) -> Chart:
        inner = real_path(inner)
        enclosing = [*outer, real_path(path)]
        check_nesting(inner, enclosing)
        if inner not in read:
            read[inner] = _atlas(inner, enclosing, read, notices)
        return read[inner]

    return MAP.read(path).with_links(bound)


def open_map(path: Path) -> tuple[Chart, list[str]]:
    """Open a .map file with the maps inside it, or import any other file as a map.

    Also return a message for each inner map or row that was left out.
    """
    check_file_type(path, FileType.MAP)
    if FileType.of(path) == FileType.MAP:
        notices: list[str] = []
        return _atlas(path, (), {}, notices), notices
    from shipyard.files.map_import.importer import imported_file

    return imported_file(path)


def open_voyage_map(voyage: Voyage, path: Path) -> Chart | None:
    """Open the map that a voyage file links to, or return None if it cannot be opened.

    A voyage can be planned without its map, so a missing one is no error.
    """
    with suppress(InputError):
        if voyage.map.file:
            chart, _ = open_map(linked_path(path, voyage.map.file))
            return chart
    return None
