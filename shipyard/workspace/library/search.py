"""This module searches the library by words, and by tests such as 'tl>=10 cost<50M'."""

import difflib
import operator
import re
from collections.abc import Callable, Iterable

from shipyard.base_model import slug, unknown
from shipyard.errors import RefusedError
from shipyard.units import dollars, exact
from shipyard.workspace.library.ship_summary import COLUMNS, MONEY_COLUMNS, Listing, folded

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
        """Say whether this search word occurs in the description of a ship's equipment.

        A bare number never does, because it is taken for part of a name and not for a weapon's
        size.
        """
        return not self.text.isdigit() and bool(self._in_fitting.search(fittings))


def _column_named(label: str) -> str:
    for key, column in COLUMNS.items():
        if slug(label) in (key, slug(column.title)):
            return key
    raise RefusedError(unknown("figure", label, COLUMNS))


class LibraryQuery:
    """A LibraryQuery is a search for the ships that match some words and tests, such as 'tl>=10'.

    A test that makes no sense is refused.
    """

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.tests = []
        for label, sign, amount in TEST.findall(text):
            key = _column_named(label)
            if amount:
                limit = float(dollars(amount) if key in MONEY_COLUMNS else exact(amount))
                self.tests.append((key, COMPARISONS[sign], limit))
        pieces = re.findall(r'["“]([^"”]*)["”]?|([^\s,"“]+)', folded(TEST.sub(" ", text)))
        phrases = (" ".join((quoted or word).split()) for quoted, word in pieces)
        self.words = [_Word(phrase) for phrase in phrases if phrase]

    def finds(self, listing: Listing) -> bool:
        for key, compare, limit in self.tests:
            value = listing.figure(key)
            if value is None or not compare(value, limit):
                return False
        return all(word.names(listing) or word.is_in(listing.fitting_text) for word in self.words)

    def reasons(self, listing: Listing) -> list[str]:
        """List a ship's equipment and tags that match the search, to show why the ship was found.

        The best match for each search word comes first.
        """
        matches = [(fitting, self._words_in(fitting)) for fitting in listing.fittings]
        matches += [(f"Tag: {tag}", self._words_in(tag)) for tag in listing.tags]
        matches.sort(key=lambda match: -len(match[1]))
        reasons = []
        for word in self.words:
            matching = [text for text, words in matches if word in words]
            reasons += matching[:1]
        reasons += [text for text, words in matches if words]
        return [text for text in dict.fromkeys(reasons) if text]

    def _words_in(self, text: str) -> list[_Word]:
        return [word for word in self.words if word.is_in(folded(text))]

    def respelled(self, listings: Iterable[Listing]) -> str:
        """Return the search with its likely typos corrected, or "" if that would find no ship."""
        everything = list(listings)
        lines = {line for each in everything for line in (each.name, *each.tags, *each.fittings)}
        known = set(re.findall(r"[^\W\d]{3,}", folded("\n".join(lines))))

        def mended(word: re.Match[str]) -> str:
            nearest = difflib.get_close_matches(word[0], known, n=1, cutoff=0.75)
            return nearest[0] if nearest else word[0]

        tests = [found[0] for found in TEST.finditer(self.text)]
        words = re.sub(r"[^\W\d]{4,}", mended, folded(TEST.sub(" ", self.text)))
        text = " ".join([*words.split(), *tests])
        return text if any(map(LibraryQuery(text).finds, everything)) else ""
