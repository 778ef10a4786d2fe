"""Map files, and making a map from a sector or a table."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from shipyard.errors import InputError, RefusedError
from shipyard.files.disk import beside, blaming, read_bytes, real
from shipyard.files.documents import DocumentKind, check_nesting, through
from shipyard.files.place_tables import TOO_MANY_PLACES, columns_from, read_table, table_rows
from shipyard.files.sectors import looks_like_sector, sector_notes, sector_rows
from shipyard.maps.chart import MOST_PLACES, Cells, Chart, Place
from shipyard.stored import FileType, Link
from shipyard.travel.voyage import Voyage

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is right
OTHER_FORMATS = {
    "JSON": r"""\s*(\{\s*["}]|\[\s*[\[{"\]])""",
    "XML or a web page": r"\s*<[?!a-zA-Z][^>]*>",
    "a PDF": "%PDF-",
}
WHAT_IMPORTS = "Shipyard imports a Traveller sector, or a table of places saved as CSV."
Imported = tuple[Chart, list[str]]  # with a message for each row that was left out


def _trimmed(chart: Chart) -> Chart:
    """An inner map that was never saved, and has been closed, is gone."""
    kept = {name: link for name, link in chart.inner.items() if link.file or link.document}
    return chart if len(kept) == len(chart.inner) else chart.edit(inner=kept)


MAP = DocumentKind(Chart, ("place", MOST_PLACES), trimmed=_trimmed, gathers=True)


def _atlas(path: Path, outer: Sequence[Path], read: dict[Path, Chart], notices: list[str]) -> Chart:
    def bound(link: Link) -> Link:
        inner, notice = through(link, FileType.MAP, path, opened)
        notices.extend(filter(None, [notice]))
        return replace(link, copy=inner)

    def opened(inner: Path) -> Chart:
        check_nesting(inner := real(inner), [*outer, real(path)])
        if inner not in read:
            read[inner] = _atlas(inner, [*outer, real(path)], read, notices)
        return read[inner]

    return MAP.read(path).with_links(bound)


def open_map(path: Path) -> Imported:
    """A .map file, as an atlas of the maps inside it. Any other is imported."""
    if FileType.of(path) == FileType.MAP:
        notices: list[str] = []
        return _atlas(path, (), {}, notices), notices
    with blaming(path):
        return imported_map(map_text(read_bytes(path)), path.stem)


def map_text(data: bytes) -> str:
    """Of a file that another program wrote. Raises RefusedError if it is no sector or table."""
    from charset_normalizer import from_bytes

    # Rows of codes are not prose, so no reading is turned down for looking untidy.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise RefusedError(f"this is not text in UTF-8, UTF-16 or Windows-1252. {WHAT_IMPORTS}")
    if not text.strip():
        raise RefusedError("the file is empty")
    for name, start in OTHER_FORMATS.items():
        if re.match(start, text[:2000]):
            raise RefusedError(f"this is {name}. {WHAT_IMPORTS}")
    return text


def chart_of(voyage: Voyage, path: Path) -> Chart | None:
    """A voyage plans without its map, so a missing one is no error."""
    with suppress(InputError):
        return open_map(beside(path, voyage.map.file))[0] if voyage.map.file else None
    return None


def imported_map(
    text: str, name: str, columns: str | None = None, radius: float | None = None
) -> Imported:
    if looks_like_sector(text) and not columns:
        chart, skipped = gathered(
            sector_rows(text), name=name, grid=Cells.HEXES, count_hexes=True, fixed_jumps=True
        )
        return chart, skipped + sector_notes(text)
    table = read_table(text)
    chosen = table.columns | (columns_from(columns) if columns else {})
    chart, skipped = gathered(table_rows(table, chosen, radius), name=name, unit=table.unit)
    if "name" not in chosen:
        skipped.append("No column gives names, so each place is called after its line.")
    strange = table.strange_regions(chosen["region"]) if "region" in chosen else []
    return chart, skipped + [
        f"The region '{label}' is none of the nine, so it is kept as a note."
        for label in strange[:50]
    ]


def gathered(rows: Iterable[tuple[int, Place | str]], **keys: object) -> Imported:
    """Places that share a name are told apart by their hex or their line."""
    found, skipped = list[tuple[int, Place]](), list[str]()
    for line, result in rows:
        if isinstance(result, str):
            skipped.append(f"line {line}: {result}")
        else:
            found.append((line, result))
        if len(found) > MOST_PLACES:
            raise RefusedError(TOO_MANY_PLACES)
    if not found:
        raise RefusedError("no places were found" + (f"; {skipped[0]}" if skipped else ""))
    uses = Counter(place.name for _, place in found)
    places: dict[str, Place] = {}
    for line, place in found:
        name = place.name
        if uses[name] > 1:
            name += f" ({place.notes[:4]})" if keys.get("count_hexes") else f" (line {line})"
        while name in places:
            name += f" (line {line})"
        places[name] = place if name == place.name else place.edit(name=name)
    return Chart.model_validate({**keys, "place": list(places.values())}), skipped
