"""What the GM types to find a ship: words, and tests such as 'tl>=10 cost<50M'."""

import difflib
import operator
import re
from collections.abc import Callable, Iterable

from shipyard.errors import RefusedError
from shipyard.model import slug, unknown
from shipyard.units import dollars, exact
from shipyard.workspace.library.listing import COLUMNS, Listing, folded

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
TEST = re.compile(r"(?<![\w/-])([\w/-]+)\s*(<=|>=|<|>|=)\s*(\S*)")
SHORT = 3  # letters: "ion" should not find every fusion reactor


class _Word:
    def __init__(self, text: str) -> None:
        self.text = text
        stem = re.sub(r"(?<=\w{3})(ies|(?<!s)s)$", "", text)  # "lasers" finds a laser
        start = r"(?<![^\W\d])" if len(stem) <= SHORT else ""
        letters = ("[- ]" if letter == "-" else re.escape(letter) for letter in stem[:80])
        self._in_fitting = re.compile(start + "-?".join(letters))  # "xray" finds an X-ray laser
        self._stem = stem if len(stem) > SHORT else text
        self._hull = re.fullmatch(r"(tl|sm)\+?(\d{1,2})\^?", text)

    def names(self, listing: Listing) -> bool:
        if self._hull and listing.figure(self._hull[1]) == int(self._hull[2]):
            return True
        return self._stem in listing.title_text

    def is_in(self, fittings: str) -> bool:
        """A bare number is part of a name, not of a weapon's size."""
        return not self.text.isdigit() and bool(self._in_fitting.search(fittings))


class Query:
    """A ship must answer every word and test. A test that makes no sense is refused."""

    def __init__(self, text: str = "") -> None:
        self.text, self.tests = text, []
        for label, sign, amount in TEST.findall(text):
            names = (k for k, each in COLUMNS.items() if slug(label) in (k, slug(each.title)))
            if (key := next(names, None)) is None:
                raise RefusedError(unknown("figure", label, COLUMNS))
            if amount:
                limit = float(dollars(amount) if key == "cost" else exact(amount))
                self.tests.append((key, COMPARISONS[sign], limit))
        pieces = re.findall(r'["“]([^"”]*)["”]?|([^\s,"“]+)', folded(TEST.sub(" ", text)))
        phrases = (" ".join((quoted or word).split()) for quoted, word in pieces)
        self.words = [_Word(phrase) for phrase in phrases if phrase]

    def finds(self, listing: Listing) -> bool:
        return all(
            (value := listing.figure(key)) is not None and test(value, limit)
            for key, test, limit in self.tests
        ) and all(word.names(listing) or word.is_in(listing.fitting_text) for word in self.words)

    def reasons(self, listing: Listing) -> list[str]:
        """The fittings and tags that answer the words, with the best for each word first."""
        things = [*listing.fittings, *(f"Tag: {tag}" for tag in listing.tags)]
        answers = [
            *([w for w in self.words if w.is_in(folded(each))] for each in listing.fittings),
            *([w for w in self.words if w.is_in(folded(tag))] for tag in listing.tags),
        ]
        ranked = sorted(zip(things, answers, strict=True), key=lambda pair: -len(pair[1]))
        best = (next((t for t, words in ranked if word in words), "") for word in self.words)
        return list(filter(None, dict.fromkeys((*best, *(t for t, words in ranked if words)))))

    def respelled(self, listings: Iterable[Listing]) -> str:
        """The search with its likely slips mended, or nothing if that would find no more."""
        everything = list(listings)
        lines = {line for each in everything for line in (each.name, *each.tags, *each.fittings)}
        known = set(re.findall(r"[^\W\d]{3,}", folded("\n".join(lines))))

        def mended(word: re.Match[str]) -> str:
            return next(iter(difflib.get_close_matches(word[0], known, 1, 0.75)), word[0])

        tests = [found[0] for found in TEST.finditer(self.text)]
        words = re.sub(r"[^\W\d]{4,}", mended, folded(TEST.sub(" ", self.text)))
        text = " ".join([*words.split(), *tests])
        return text if any(map(Query(text).finds, everything)) else ""
