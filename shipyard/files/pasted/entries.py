"""Cutting pasted text into one entry for each slot marker, or each line of a parts count."""

import re
from fractions import Fraction
from typing import NamedTuple

from shipyard.files.pasted.wording import stems, system_named
from shipyard.ships.address import CORE
from shipyard.ships.catalog import Catalog
from shipyard.ships.kinds import SECTIONS

MARKER = re.compile(
    r"\[\s?(?:(?P<first>[1-6]|core)\s?(?P<letter>[abc])?(?:\s?[-–—,]\s?(?P<last>[1-6]))?|(?P<sub>[abc]))"
    r"[!+*† ]{0,8}\]",
    re.IGNORECASE,
)
SECTION_WORDS = {
    **dict.fromkeys(("front", "forward", "fore", "upper"), "front"),
    **dict.fromkeys(("central", "center", "centre", "middle"), "central"),
    **dict.fromkeys(("rear", "aft", "lower"), "rear"),
}
SECTION = rf"\b({'|'.join(SECTION_WORDS)})\b(?! stage)"
HEADING = re.compile(
    rf"(?i)\W{{0,40}}{SECTION}(?:\W{{1,40}}(?:hull|section|systems?))*"
    r"(?: \([^)]{0,40}\))?\W{0,40}"
)
MOST_ENTRIES, LONGEST_ENTRY = 300, 2000
TOO_MANY = f"the text lists over {MOST_ENTRIES} systems; paste one ship at a time"
BULLET = " \t-*•|>"
COUNTED = re.compile(r"(\d{1,2}(?:\.\d{1,4})?)\s?([⅓⅔]?)\s?[x×]\s+(\S.*)", re.IGNORECASE)


class SlotText(NamedTuple):
    section: str
    numbers: tuple[int, ...]
    part: int | None
    name: str
    details: str
    source: str
    at_end: bool = False  # in prose, where the name is the last thing before the marker


class Cut(NamedTuple):
    entries: list[SlotText]
    rest: str  # the text that belongs to no entry


def _entry(marker: re.Match[str], section: str, name: str, details: str, source: str) -> SlotText:
    letter = (marker["letter"] or marker["sub"] or "").lower()
    numbers: tuple[int, ...] = ()
    if first := marker["first"]:
        start = int(first) if first.isdigit() else CORE
        end = int(marker["last"] or start)
        numbers = (start, end) if "," in marker[0] else tuple(range(start, max(start, end) + 1))
    return SlotText(
        section, numbers, "abc".index(letter) if letter else None, name, details, source.strip()
    )


def cut(text: str, catalog: Catalog) -> Cut:
    markers = list(MARKER.finditer(text))
    if len(markers) > MOST_ENTRIES:
        raise ValueError(TOO_MANY)
    leading = sum(bool(MARKER.match(line.lstrip(BULLET))) for line in text.split("\n"))
    if leading and leading * 3 >= len(markers):
        return _by_lines(text)
    return _run_together(text, markers, catalog) if markers else Cut([], text)


def _by_lines(text: str) -> Cut:
    entries: list[SlotText] = []
    rest, section, open_entry = [], "", False
    for line in text.split("\n"):
        bare = line.lstrip(BULLET)
        marker = MARKER.match(bare)
        if heading := HEADING.fullmatch(line.strip()):
            section, open_entry = SECTION_WORDS[heading[1].lower()], False
        elif marker:
            after = bare[marker.end() :].strip(BULLET + ":")
            entries.append(_entry(marker, section, after, after, line))
            open_entry = True
        elif open_entry and bare.strip() and _belongs(line, entries[-1]):
            last = entries[-1]
            entries[-1] = last._replace(
                details=f"{last.details}\n{bare}", source=f"{last.source}\n{line}"
            )
        else:
            open_entry = False
            rest.append(line)
    return Cut(entries, "\n".join(rest))


def _belongs(line: str, entry: SlotText) -> bool:
    """Details are indented, unless a web page has collapsed the spaces."""
    if len(entry.source) > LONGEST_ENTRY:
        return False
    if line[0] in " \t" or entry.source.endswith(":") or not entry.name:
        return True
    is_first = "\n" not in entry.source and not entry.source.endswith((".", ".*"))
    return is_first and ":" not in line and not re.search(r"(?i)hnd|feature", line)


def _run_together(text: str, markers: list[re.Match[str]], catalog: Catalog) -> Cut:
    """Prose names a system before its marker; a list that lost its line breaks, after."""
    edges = [0, *(edge for marker in markers for edge in marker.span()), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    tails = [stems(gap[-120:])[-6:] for gap in gaps[:-1]]
    before = [system_named(tail, catalog, at_end=True) for tail in tails]
    after = [system_named(stems(gap[:120])[:6], catalog) for gap in gaps[1:]]
    ends = sum(bool(n and n.last >= len(tail) - 2) for n, tail in zip(before, tails, strict=True))
    in_prose = ends > sum(bool(named and named.first <= 2) for named in after)
    # What comes before the first marker's own sentence, or section word, is not part of a list.
    opening = r"[^.:\n]{0,200}\Z" if in_prose else rf"(?i){SECTION}(?: hull)?\W{{0,3}}\Z"
    start = re.compile(opening).search(gaps[0], max(0, len(gaps[0]) - 200))
    entries, section, rest = [], "", [gaps[0][: start.start()] if start else gaps[0]]
    if in_prose and re.search(r"(?i)\b(?:TL|SM)|streamlined", start[0] if start else ""):
        rest = [gaps[0]]
    for marker, ahead, behind in zip(markers, gaps, gaps[1:], strict=False):
        if named := re.findall(SECTION, ahead if in_prose else ahead[-25:], re.IGNORECASE):
            section = SECTION_WORDS[named[-1].lower()]
        sentence, *later = re.split(r"(?<=\.)\s|\n\n" if in_prose else r"\n\n", behind, maxsplit=1)
        name = " ".join(ahead.split()[-6:]) if in_prose else sentence.strip()
        details = re.split(r", (?:and )?(?:an?|another) ", sentence)[0] if in_prose else name
        source = f"{name} {marker[0]}" if in_prose else f"{marker[0]} {name}"
        entries.append(_entry(marker, section, name, details, source)._replace(at_end=in_prose))
        rest += later if marker is markers[-1] or not in_prose else []
    return Cut(entries, "\n".join(rest))


def with_sections(entries: list[SlotText]) -> list[SlotText]:
    """With no headings, a slot number that starts again begins the next section."""
    index, highest, found = 0, 0, []
    for entry in entries:
        first = entry.numbers[0] if entry.numbers else CORE
        if first < highest and first != CORE:
            index = min(2, index + 1)
        highest = highest if first == CORE else first
        found.append(entry._replace(section=entry.section or SECTIONS[index]))
    return found


def counted_lines(text: str) -> tuple[list[tuple[Fraction, str]], str]:
    """The '15.67 x Fuel Tanks' lines of a parts count, and the rest of the text."""
    found, rest = [], []
    for line in text.split("\n"):
        if counted := COUNTED.fullmatch(line.strip().lstrip(BULLET)):
            count = Fraction(counted[1]) + Fraction(" ⅓⅔".index(counted[2] or " "), 3)
            third = Fraction(round(count * 3), 3)
            found.append((third if abs(third - count) < 0.07 else count, counted[3]))
        else:
            rest.append(line)
    return found, "\n".join(rest)
