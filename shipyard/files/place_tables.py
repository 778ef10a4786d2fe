"""CSV tables of places, under whatever headings, or none."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.maps.chart import MOST_PLACES, Place
from shipyard.model import REFUSALS, explain, slug, unknown
from shipyard.travel.tables import REGIONS
from shipyard.units import ONE, Distance, exact

_PLACE = "(place|planet|(star|solar)?system|world|star|location|town|city|settlement|port|site)"
_AXIS = "(co?ord(inate)?s?|pos(ition)?|loc(ation)?|axis|galactic|map|grid|value)*"
_UNIT = "((in)?(pc|parsecs?|ly|lightyears?|au|km|mi|miles))?"
# For each column, the headings that mean it, the surest first, without their spaces or marks.
HEADINGS = {
    "name": ("name", "proper(name)?", f"{_PLACE}name|nameof(the)?{_PLACE}", f"{_PLACE}s?", "label"),
    **{axis: (axis, f"{_AXIS}{axis}{_AXIS}{_UNIT}") for axis in "xyz"},
    "region": ("region", "(galactic)?region(name)?"),
    "fuel": ("fuel", "(has|sells|can)?(re)?fuel(l?ing)?(available|sold|here|stop)?"),
}
PREAMBLE_ROWS = 500  # that may stand above the headings
MOST_ROWS = 500_000
TOO_MANY_PLACES = f"too many places; the limit is {MOST_PLACES:,}. Keep those within a radius."
TOTALS = ("total", "totals", "grand_total")
UNKNOWN_DISTANCE = 100_000  # the HYG catalogue's mark
YES, NO = ("yes", "y", "true", "1", "x", "t"), ("", "no", "n", "false", "0", "f", "none")


class PlaceTable(NamedTuple):
    head: list[str]  # empty if the table has none
    rows: list[tuple[int, list[str]]]
    columns: dict[str, int]  # as far as the headings tell
    decimal_comma: bool

    @property
    def unit(self) -> Distance:
        """What the heading of x names, as in 'X (ly)', or else a parsec."""
        words = slug(self.head[self.columns["x"]]).split("_") if self.head else []
        for first in range(len(words)):
            with suppress(*REFUSALS):
                unit = Distance.read(f"1 {' '.join(words[first:])}")
                if unit.unit != "coordinates":
                    return unit
        return Distance(ONE, "pc")

    def strange_regions(self, column: int) -> list[str]:
        labels = {row[column].strip() for _, row in self.rows if column < len(row)}
        return sorted(label for label in labels if label and not region_of(label))


def region_of(label: str) -> str:
    word = re.sub(r"^the_|_(regions?|territories|worlds|space)$", "", slug(label))
    return word if word in REGIONS else ""


def _columns_in(row: list[str]) -> dict[str, int]:
    """Of two headings that might each be an axis, neither is taken."""
    cells = [re.sub(r"\(.*\)|\[.*\]|[\W_]", "", cell[:100].casefold()) for cell in row[:200]]
    columns = {}
    for key, patterns in HEADINGS.items():
        matches = ([n for n, cell in enumerate(cells) if re.fullmatch(p, cell)] for p in patterns)
        found = next(filter(None, matches), [])
        if len(found) == 1 or (found and key not in ("x", "y", "z")):
            columns[key] = found[0]
    return columns


def _heading_row(rows: list[tuple[int, list[str]]]) -> int | None:
    for index, (_, row) in enumerate(rows[:PREAMBLE_ROWS]):
        if "x" in "".join(row).lower() and {"x", "y"} <= _columns_in(row).keys():
            return index
    return None


def read_table(text: str) -> PlaceTable:
    if text.count("\n") > MOST_ROWS:
        raise RefusedError(f"the table is too long; the limit is {MOST_ROWS:,} rows")

    def rows(source: str, separator: str) -> list[tuple[int, list[str]]]:
        reader = csv.reader(
            io.StringIO(source, newline=""), delimiter=separator, skipinitialspace=separator != "\t"
        )
        try:
            return [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
        except csv.Error as error:
            raise RefusedError(f"line {reader.line_num}: {error}") from None

    def fit(separator: str) -> tuple[bool, int]:
        sample = rows(text[:50_000], separator)
        return _heading_row(sample) is not None, sum(len(row) > 2 for _, row in sample)

    separator = max("\t;|,", key=fit)
    found = rows(text, separator)
    if (index := _heading_row(found)) is None:
        return PlaceTable([], found, {}, separator == ";")
    head = found[index][1]
    return PlaceTable(head, found[index + 1 :], _columns_in(head), separator == ";")


def columns_from(typed: str) -> dict[str, int]:
    """'name=4,x=8,y=9'."""
    columns = {}
    for key, _, number in (pair.partition("=") for pair in typed.split(",")):
        if slug(key) not in HEADINGS:
            raise RefusedError(f"--columns: {unknown('column', key, HEADINGS)}")
        if not re.fullmatch(r"\d{1,100}", number.strip()) or not int(number):
            raise RefusedError("--columns: count the columns from 1, as in name=4,x=8,y=9")
        columns[slug(key)] = int(number) - 1
    return columns


def _is_too_long(table: PlaceTable, x: int, y: int) -> bool:
    """Counted before any place is built, so that the refusal is quick."""
    whole = (row for _, row in table.rows if len(row) > max(x, y))
    placed = (row for row in whole if row[x][-1:].isdigit() and row[y][-1:].isdigit())
    return any(islice(placed, MOST_PLACES, None))


def table_rows(
    table: PlaceTable,
    columns: Mapping[str, int],
    radius: float | None = None,
    regions: Mapping[str, str] | None = None,
) -> Iterator[tuple[int, Place | str]]:
    """Each line's number, with its place or why it cannot be read."""
    if not {"x", "y"} <= columns.keys():
        raise RefusedError(
            "no columns are headed x and y; say which they are, as in --columns name=4,x=8,y=9"
        )
    if radius is None and _is_too_long(table, columns["x"], columns["y"]):
        raise RefusedError(TOO_MANY_PLACES)
    headings = [slug(cell) for cell in table.head]
    distance = headings.index("dist") if "dist" in headings else None

    def number(key: str, text: str) -> float:
        if table.decimal_comma and re.fullmatch(r"[^.,]*,[^.,]*", text):
            text = text.replace(",", ".")
        try:
            return float(text) if re.fullmatch(r"-?[0-9]+\.?[0-9]*", text) else float(exact(text))
        except REFUSALS as error:
            raise RefusedError(f"{key}: {error}") from None

    for line, row in table.rows:
        cells = {
            key: row[index].strip() if index < len(row) else "" for key, index in columns.items()
        }
        try:
            if line == table.rows[-1][0] and slug(cells.get("name", "")) in TOTALS:
                raise RefusedError("it is a total, not a place")
            x, y, z = (
                number("x", cells["x"]),
                number("y", cells["y"]),
                number("z", cells.get("z") or "0"),
            )
            if radius is not None and math.hypot(x, y, z) > radius:
                continue
            if (
                distance is not None
                and distance < len(row)
                and number("dist", row[distance] or "0") == UNKNOWN_DISTANCE
            ):
                raise RefusedError("its distance is unknown")
            fuel, label = slug(cells.get("fuel", "")), cells.get("region", "")
            if fuel not in (*YES, *NO):
                raise RefusedError(f"fuel: '{cells['fuel'][:20]}' is neither yes nor no")
            region = region_of(label) or (regions or {}).get(label, "")
            name, notes = cells.get("name") or f"Line {line}", "" if region_of(label) else label
            yield (
                line,
                Place(name=name, x=x, y=y, z=z, fuel=fuel in YES, region=region, notes=notes),
            )
        except REFUSALS as error:
            yield line, explain(error)
