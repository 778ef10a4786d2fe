"""Finding the systems in a text that lists them, with slots, with counts or with neither."""

import re
from itertools import pairwise

from shipyard.errors import RefusedError
from shipyard.files.pasted.ledger import Ledger
from shipyard.files.pasted.lines import (
    BULLET,
    COLUMN_TITLES,
    CORE_HEADING,
    DIVIDED,
    HEADING,
    IN_CORE,
    INITIAL,
    OWN_SECTION,
    PREFIX,
    TRAILING,
    TRAILING_HEADING,
)
from shipyard.files.pasted.markers import (
    BRACKETED,
    LEADING,
    MOST_ENTRIES,
    SECTION,
    SECTION_TITLE,
    TOO_MANY,
    WORDED,
    Entry,
    counted,
    items,
    section_in,
    slots_in,
)
from shipyard.files.pasted.markup import Span
from shipyard.files.pasted.names import Naming, Vocabulary
from shipyard.files.pasted.numbering import settled
from shipyard.files.pasted.phrases import LONGEST_PHRASE, spelled
from shipyard.files.pasted.prose import name_before
from shipyard.ships.address import CORE
from shipyard.ships.kinds import SECTIONS, HullSection


class Lister:
    def __init__(self, ledger: Ledger, words: Vocabulary) -> None:
        self.ledger, self.words, self.text = ledger, words, ledger.left
        self.entries: list[Entry] = []
        self.section: HullSection | None = None
        self.in_cores = self.in_footnotes = False
        self.open_indent: int | None = None  # of the entry that the next line may continue
        self.in_list = False
        self.columns: dict[int, HullSection] = {}
        self.listed: set[str] = set()

    def read(self) -> list[Entry]:
        for line in re.finditer(r"(?m)^.*$", self.text):
            if not line[0].strip():
                self.open_indent, self.in_list = None, self.in_list and self._just_after_heading()
            elif not self._side_by_side(Span(*line.span())):
                for span in self._rows(Span(*line.span())):
                    self._row(span)
        return settled(self.entries)

    def _just_after_heading(self) -> bool:
        return not self.entries or self.entries[-1].section != self.section

    def _named(self, words: str) -> Naming | None:
        text = counted(IN_CORE.sub("", words[:200]))[1]
        return self.words.naming(self.words.mended(text)[0] if self.in_list else text)

    def _is_system(self, words: str) -> bool:
        naming = self._named(words)
        return bool(naming and self.words.is_all_name(naming))

    def _side_by_side(self, span: Span) -> bool:
        """A table with a column for each section."""
        line = self.text[span.start : span.end]
        cells = list(
            re.finditer(r"(?:^|[|\t])([^|\t]*)", line[:1000].replace("|", " ", line[0] == "|"))
        )
        titles = {n: section_in(h) for n, c in enumerate(cells) if (h := HEADING.fullmatch(c[1]))}
        if len(set(titles.values())) == len(SECTIONS):
            self.columns = titles
        elif not self.columns or len(cells) <= max(self.columns):
            self.columns = {}
            return False
        elif re.search(r"\w", line):
            marker = (
                LEADING.match(f"{cells[0][1].strip(' []')}:") if 0 not in self.columns else None
            )
            for index, section in self.columns.items():
                self.section = section
                cell = Span(span.start + cells[index].start(1), span.start + cells[index].end(1))
                self.open_indent, self.in_list = None, True
                if marker:
                    self._add(cell, cells[index][1], *slots_in(marker))
                elif cells[index][1].strip():
                    self._row(cell)
            self.ledger.take(Span(span.start, span.start + cells[0].end()))
            return True
        self.ledger.take(span)
        return True

    def _rows(self, line: Span) -> list[Span]:
        """A line that has lost its breaks starts a new row at each slot."""
        text, cuts = self.text[line.start : line.end], [0]
        markers = list(BRACKETED.finditer(text))
        if not markers:
            markers = list(
                re.finditer(
                    r"(?i)(?<=[ ,;])(?:\(?[1-6](?:-[1-6])?!?[.):]|\(?core[:)])(?= [a-z])", text
                )
            )
            markers = markers if len(markers) > 2 and (self.section or PREFIX.search(text)) else []
        for marker in markers[:MOST_ENTRIES]:
            before, after = text[cuts[-1] : marker.start()], text[marker.end() : marker.end() + 80]
            is_next = before.strip(BULLET) and re.match(r"[ :-]*[^\W\d]|[ :-]*\d.*[a-z]{3}", after)
            if is_next and (len(markers) > 2 or self._named(after) or DIVIDED.match(after)):
                if heading := TRAILING_HEADING.search(before, max(0, len(before) - 40)):
                    cuts.append(cuts[-1] + heading.start())
                cuts.append(marker.start())
        return [
            Span(line.start + a, line.start + b) for a, b in pairwise([*cuts, len(text)]) if b > a
        ]

    def _row(self, span: Span) -> None:
        row = self.text[span.start : span.end]
        bare = row.lstrip(BULLET)
        indent = len(row) - len(row.lstrip())
        if heading := HEADING.fullmatch(row.strip()):
            self.section, self.in_cores, self.in_footnotes = section_in(heading), False, False
        elif CORE_HEADING.fullmatch(row[:100]) and "[" not in row:
            self.in_cores = True
        elif not (COLUMN_TITLES.fullmatch(row[:200]) or not re.search(r"\w", row)):
            if not self._entry(span, bare, indent):
                self.open_indent, self.in_list = None, False
            return
        self.open_indent, self.in_list = None, bool(self.section or self.in_cores)
        self.ledger.take(span)

    def _entry(self, span: Span, bare: str, indent: int) -> bool:
        section = self.section
        if prefix := PREFIX.match(bare):
            section, bare = section_in(prefix), bare[prefix.end() :].lstrip(BULLET)
        elif initial := INITIAL.match(bare):
            section = SECTIONS[{"F": 0, "R": 2}.get(initial["initial"].upper(), 1)]
            bare = re.sub(r"[FCMR](?=[1-6]\b)|$", "", bare[initial.end() :], count=1).replace(
                "]", ":", 1
            )
            bare = re.sub(r"^([\d!-]+|core) +(?=[A-Za-z])", r"\1: ", re.sub(r"^C\b", "core", bare))
        bare = re.sub(r"^C(?=[:.)] )", "core", bare) if section else bare
        is_titled = bool(prefix) or section != self.section
        bracketed = BRACKETED.match(bare)
        marker = bracketed or LEADING.match(bare)
        words = bare[marker.end() :] if marker else bare
        is_certain = bool(marker and (bracketed or marker["word"] or marker["stop"] or is_titled))
        if marker and not bracketed and not marker["stop"].strip() and prefix and ":" in prefix[0]:
            marker = None  # "Front: 2 habitats, …"
        if not bracketed and not is_titled and self._continues(span, bare, indent, is_certain):
            last = self.entries[-1]
            gap = " " if last.words.count("(") > last.words.count(")") else "\n"
            whole = Span(last.span.start, span.end)
            source = self.text[whole.start : whole.end].strip()
            self.entries[-1] = last._replace(
                span=whole, words=last.words + gap + bare, source=source
            )
            return True
        if bracketed and not is_titled and self._is_footnote(slots_in(bracketed)[0], words):
            self.in_footnotes = True
            return False
        fits_list = is_certain and (self.in_list or is_titled)
        if marker and (bracketed or fits_list or self._is_system(words) or DIVIDED.match(words)):
            numbers, part = slots_in(marker)
            is_number = not bracketed and marker["slots"].isdigit() and not marker["word"]
            loose = is_number and not is_titled and marker["stop"].strip() in ("", "|", "-")
            self.section = section
            self._add(span, bare if loose else words, numbers, part, loose)
        elif not (
            self._inline(span, bare, section, is_titled) or self._unmarked(span, bare, section)
        ):
            return False
        self.open_indent = indent if self.entries and self.entries[-1].span == span else None
        return True

    def _is_footnote(self, numbers: tuple[int, ...], words: str) -> bool:
        """A sentence apart from the list, under a number that the list has passed or not begun."""
        if self.in_list or len(words.partition("(")[0].split()) < 4 or self._is_system(words):
            return False
        passed = (
            n for entry in self.entries if entry.section == self.section for n in entry.numbers
        )
        if self.entries:
            return self.in_footnotes or max(numbers, default=0) <= max(passed, default=0)
        return any(HEADING.fullmatch(line.strip()) for line in self.text[:100_000].split("\n"))

    def _continues(self, span: Span, bare: str, indent: int, has_marker: bool) -> bool:
        """Details are indented, unless a web page has collapsed the spaces."""
        if self.open_indent is None or len((last := self.entries[-1]).source) > LONGEST_PHRASE:
            return False
        if has_marker and indent <= self.open_indent + 1:
            return False
        unfinished = last.words.count("(") > last.words.count(")") or last.source.endswith(":")
        if indent > self.open_indent or unfinished or not last.words.strip():
            return not (has_marker and self._is_system(bare.partition(" ")[2]) and not unfinished)
        if last.loose or not (last.numbers or last.part is not None):
            return False
        if DIVIDED.match(last.words) and self._is_system(bare):
            return True
        is_first = "\n" not in last.source and not last.source.endswith((".", ".*"))
        is_detail = re.match(r"[\d(a-z]|SM|DR|FTL", bare) or self._has_fittings(bare)
        naming = self._named(bare)
        is_system = naming and naming.exact and self.words.is_all_name(naming)
        return bool(is_first and is_detail and ":" not in bare and not is_system)

    def _has_fittings(self, words: str) -> bool:
        return not self.words.fitting_words.isdisjoint(spelled(words).split())

    def _inline(self, span: Span, bare: str, section: HullSection | None, is_titled: bool) -> bool:
        """'Front: steel armor, two habitats and a hold', or sentences that say the same."""
        found, start = False, span.end - len(bare)
        for sentence in items(bare[: 4 * LONGEST_PHRASE], r"\.(?= [A-Z])"):
            text = bare[sentence.start : sentence.end]
            parts = self._items(text)
            named = [p for p in parts[1:30] if self._is_system(text[p.start : p.end])]
            is_single = len(parts) == 1 and re.match(
                rf"(?i) *(?:\w+ ){{0,2}}{SECTION_TITLE} (?:has|have|is|are|holds?|contains?) ", text
            )
            if not parts or len(named) * 2 < len(parts) - 1 or not (named or is_single):
                continue
            opening = text[: parts[0].end]
            lead = (
                0
                if self._is_system(opening)
                else name_before(opening.partition("(")[0], self.words)
            )
            if is_single and (
                not self._is_system(text[lead:])
                or any(set(e.numbers) - {CORE} for e in self.entries)
            ):
                continue
            title = re.search(SECTION, text[:lead], re.I)
            is_new = not any(entry.numbers for entry in self.entries) or title or is_titled
            if not is_new or not (title or is_titled or self.in_list or len(named) > 2):
                continue
            self.section, found = section_in(title) if title else section, True
            offset = start + sentence.start
            if title or is_titled or COLUMN_TITLES.fullmatch(text[:lead]):
                self.ledger.take(Span(span.start if is_titled else offset, offset + lead))
            for part in (Span(lead, parts[0].end), *parts[1:]):
                if words := text[part.start : part.end].strip(" ."):
                    self._add(Span(offset + part.start, offset + part.end), words)
        return found

    def _items(self, text: str) -> list[Span]:
        """The comma in 'Armor, steel' or 'Habitat, 4 cabins' does not part two systems."""
        parts: list[Span] = []
        for part in items(text)[:MOST_ENTRIES]:
            this = self._named(text[part.start : part.end]) if parts else None
            both = self._named(text[parts[-1].start : part.end]) if this else None
            last = self._named(text[parts[-1].start : parts[-1].end]) if both else None
            completes = both and last and both.exact and not last.exact and len(last.systems) > 1
            is_rooms = this and last and last.systems[0].cabins and "cabin" in this.words
            if completes or is_rooms:
                parts[-1] = Span(parts[-1].start, part.end)
            else:
                parts.append(part)
        return parts

    def _unmarked(self, span: Span, bare: str, section: HullSection | None) -> bool:
        marker = TRAILING.search(bare[:300])
        if not marker and section and (worded := WORDED.search(bare[:300])):
            marker = worded if not IN_CORE.search(bare) and worded[0].endswith(")") else None
        naming = self._named(bare)
        count = counted(bare)[0]
        is_field = ":" in bare.partition("(")[0] and not DIVIDED.match(bare)
        is_sum = is_field and bool(naming and any(s.id in self.listed for s in naming.systems))
        has_slots = any(e.numbers and e.numbers != (CORE,) and not e.loose for e in self.entries)
        is_short = len(bare.partition("(")[0].split()) <= 5 and not is_field
        is_system = (
            naming
            and self.words.is_all_name(naming)
            and (naming.exact or count or self.in_list or "ton" in naming.head)
        )
        is_odd_one = (
            self.in_list
            and is_short
            and (count or section)
            and not re.search(r"\b(?:TL|SM)|[.!?]$", bare)
        )
        is_sentence = re.match(r"(?i)(?:all|its?|her|she|every)\b|total\W*\d|the .*\.$", bare)
        if (
            is_sum
            or is_sentence
            or (
                has_slots
                and not marker
                and (is_field or not (self.in_list and is_system and naming and naming.exact))
            )
        ):
            return False
        if not (is_system or is_odd_one or (self.in_list and DIVIDED.match(bare))):
            return False
        self.section = section
        if marker:
            words = bare[: marker.start()] + bare[marker.end() :]
            loose = marker[0].strip("()").isdigit()
            self._add(span, bare if loose else words, *slots_in(marker), loose)
        else:
            self._add(span, bare)
        return True

    def _add(
        self,
        span: Span,
        words: str,
        numbers: tuple[int, ...] = (),
        part: int | None = None,
        loose: bool = False,
    ) -> None:
        if len(self.entries) >= MOST_ENTRIES:
            raise RefusedError(TOO_MANY)
        section, words = self.section, words.strip(BULLET + ":,;")
        if not numbers and part is None and (self.in_cores or IN_CORE.search(words)):
            numbers, words = (CORE,), IN_CORE.sub("", words)
        own = OWN_SECTION.search(words)
        if own:
            section, words = section_in(own), words[: own.start()] + words[own.end() :]
            numbers = (CORE,) if own["core"] else numbers
        elif self.in_cores and not PREFIX.match(self.text[span.start : span.end].lstrip(BULLET)):
            taken = any(e.section == section and CORE in e.numbers for e in self.entries)
            is_last = section == SECTIONS[-1]
            section = None if taken or is_last else section
        source = self.text[span.start : span.end].strip()
        self.entries.append(Entry(span, words, section, numbers, part, loose, source))
        self.in_list = True
        if naming := self._named(words):
            self.listed.add(naming.systems[0].id)
