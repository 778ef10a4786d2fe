"""Traveller sectors, in the T5 tab, T5 column and legacy layouts."""

import re
from collections.abc import Iterator

from shipyard.maps.chart import Alert, Place
from shipyard.maps.geometry import hex_centre

UWP = r"[A-HXY?][0-9A-Z?]{6}-[0-9A-Z?]"
LEGACY = re.compile(
    rf"(?P<name>.*?)\s*(?P<hex>\d{{4}})\s+(?P<uwp>{UWP})(?P<rest>.*)", re.IGNORECASE
)
LEGEND = re.compile(r"\s*\d+(?:\s?-\s?\d+)?:\s|[\s.+\d-]*$")
ALERTS = {"A": Alert.AMBER, "R": Alert.RED}
NumberedLine = tuple[int, str]
Fields = dict[str, str]


def looks_like_sector(text: str) -> bool:
    start = text[:20_000]
    return bool(
        re.search(rf"\b{UWP}\b", start, re.IGNORECASE)
        or re.search(r"(?i)\bhex\b.{0,80}\buwp\b", start)
    )


def lacks_gas_giants(text: str) -> bool:
    headings = (set(line.split()) for line in text[:20_000].lower().splitlines() if line[:1] != "#")
    return any({"hex", "name", "uwp"} <= words and "pbg" not in words for words in headings)


def sector_rows(text: str) -> Iterator[tuple[int, Place | str]]:
    """Each line's number, with its world or why it cannot be read."""
    numbered = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    lines = [
        (n, line[:2000]) for n, line in numbered if line.strip() and line.lstrip()[0] not in "#$@"
    ]
    for number, fields in _fields(lines):
        yield number, _world(fields) if fields else "it has no hex number followed by a UWP"


def _fields(lines: list[NumberedLine]) -> Iterator[tuple[int, Fields | None]]:
    for index, (_, line) in enumerate(lines[:50]):
        if {"hex", "name", "uwp"} <= set(line.lower().split()):
            body = lines[index + 1 :]
            if "\t" in line:
                head = [cell.strip().lower() for cell in line.split("\t")]
                yield from (
                    (n, dict(zip(head, map(str.strip, row.split("\t")), strict=False)))
                    for n, row in body
                )
                return
            if body and re.fullmatch(r"[- ]+", body[0][1]):
                starts = [dashes.start() for dashes in re.finditer("-+", body[0][1])]
                spans = [slice(a, b) for a, b in zip(starts, [*starts[1:], None], strict=True)]
                yield from (
                    (n, {line[s].strip().lower(): row[s].strip() for s in spans})
                    for n, row in body[1:]
                )
                return
    for number, line in lines:
        if found := LEGACY.fullmatch(line[:200]):
            # A and R are base codes too, but only the zone stands just before the PBG.
            ending = re.search(
                r"(?:\s([ARar])\s{1,4}|\s)([\dX?][\dA-FX?]{2})(?=\s+\S{2,4}(?:\s|$)|\s*$)",
                found["rest"],
            )
            zone, pbg = (ending[1] or "", ending[2]) if ending else ("", "")
            yield number, {**found.groupdict(), "zone": zone, "pbg": pbg}
        elif not LEGEND.match(line):
            yield number, None


def _world(fields: Fields) -> Place | str:
    fields = {key: "" if value == "-" else value for key, value in fields.items()}
    number, uwp = fields.get("hex", ""), fields.get("uwp", "").upper()
    if not re.fullmatch(r"[0-9]{3,4}", number):  # a spreadsheet drops the leading zero
        return f"'{number[:20]}' is not a hex number"
    if not re.fullmatch(UWP, uwp):
        return f"'{uwp[:20]}' is not a UWP"
    number = number.zfill(4)
    x, y = hex_centre(int(number[:2]), int(number[2:]))
    return Place.model_validate(
        {
            "name": fields.get("name", "").strip()[:200] or number,
            "x": x,
            "y": y,
            "fuel": uwp[0] in "ABCD"
            or fields.get("pbg", "")[-1:].upper() in list("123456789ABCDEF"),
            "alert": ALERTS.get((fields.get("zone") or fields.get("z", "")).upper(), ""),
            "notes": f"{number} {uwp}",
        }
    )
