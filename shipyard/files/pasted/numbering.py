"""What a list's numbers mean, which only the whole list shows."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from shipyard.files.pasted.lines import IN_CORE
from shipyard.files.pasted.markers import Entry
from shipyard.files.pasted.markup import Span
from shipyard.ships.address import CORE
from shipyard.ships.kinds import SECTIONS


def settled(entries: list[Entry]) -> list[Entry]:
    """Numbers that climb through each section are slots. Any others are counts."""
    numbered = [e for e in entries if e.numbers and e.numbers != (CORE,)]
    steps = [
        abs(b.numbers[0]) > abs(a.numbers[-1]) or (b.numbers == a.numbers and b.numbers != (1,))
        for _, run in groupby(numbered, lambda entry: entry.section)
        for a, b in pairwise(run)
    ]
    restarts = 0 if any(entry.section for entry in entries) else 2 if len(steps) > 12 else 0
    plurals = [
        e for e in numbered if e.loose and re.match(r"[2-9]\W+[a-zA-Z ]+[^s]s\b(?! \w)", e.words)
    ]
    spans = any(len(entry.numbers) > 1 for entry in entries)
    are_slots = spans or (
        len(steps) > 1 and steps.count(False) <= restarts and not (plurals and len(steps) < 10)
    )
    # A list numbered straight through gives only the order.
    runs_on = sum(entry.numbers[0] < 0 for entry in numbered if are_slots or not entry.loose) > 2
    found = []
    for entry in entries:
        if entry.loose and not are_slots:
            in_core = IN_CORE.search(entry.words)
            entry = entry._replace(
                numbers=(CORE,) if in_core else (), words=IN_CORE.sub("", entry.words)
            )
        elif entry.loose:
            entry = entry._replace(words=re.sub(r"^\d+\W*|\(\d\)", "", entry.words, count=1))
        if runs_on and entry.numbers and entry.numbers != (CORE,):
            count = f"{len(entry.numbers)} x " if len(entry.numbers) > 1 else ""
            numbers = (CORE,) if IN_CORE.search(entry.words) else ()
            entry = entry._replace(numbers=numbers, words=count + IN_CORE.sub("", entry.words))
        found.append(entry)
    return found


def with_numbers(entries: list[Entry]) -> Iterator[Entry]:
    """An '[a]' belongs to the slot above it, and so does a 'ditto'. A lone '[c]' is the core."""
    last = Entry(Span(0, 0), "")
    for entry in entries:
        if entry.part == 2 and not entry.numbers and last.part is None:
            entry = entry._replace(numbers=(CORE,), part=None)
        elif entry.part is not None:
            entry = entry._replace(numbers=entry.numbers or last.numbers)
        if re.fullmatch(r"(?i)(?:ditto|same|(?:same )?as above)\.?", entry.words):
            entry = entry._replace(words=last.words)
        yield (last := entry)


def with_sections(entries: list[Entry]) -> list[Entry]:
    """Where a heading is missing, slot numbers that start again begin the next section."""
    named = {entry.section for entry in entries}
    found: list[Entry] = []
    index = next((n for n, section in enumerate(SECTIONS) if section not in named), 0)
    highest, heading = 0, None
    for entry in entries:
        first = entry.numbers[0] if entry.numbers else CORE
        if entry.section and entry.section != heading:
            index, heading = SECTIONS.index(entry.section), entry.section
        elif 0 < first < highest and (first == 1 or not heading) and index < 2:
            is_used = any(e.section == SECTIONS[index] and first in e.numbers for e in found)
            if is_used and SECTIONS[index + 1] not in named:
                index += 1
        highest = highest if first == CORE else first
        is_loose_core = heading and not entry.section
        found.append(entry if is_loose_core else entry._replace(section=SECTIONS[index]))
    return found
