"""This module masks the names of hidden places in any text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

UNCHARTED = "an uncharted place"
Mask = Callable[[str], str]
_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    """Return what is left of a name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def renaming(shown: Mapping[str, str]) -> Mask:
    """Make a function that replaces each of some names, as whole words, with the one it maps to."""
    names = "|".join(map(re.escape, sorted(filter(None, shown), key=len, reverse=True)))
    if not names:
        return str
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
    return lambda text: pattern.sub(lambda found: shown[found[0]], text)


def masking(hidden: Iterable[str], others: Iterable[str]) -> Mask:
    """Make a function that replaces hidden names in text with "an uncharted place".

    A name is matched as whole words however it is punctuated, but not inside a known name.
    """
    hidden = set(hidden) - {""}
    known = set(others) - hidden
    if not hidden:
        return str
    known_letters = set(map(_letters, known))
    without_the = {_letters(name[4:]) for name in hidden if name.casefold().startswith("the ")}
    secrets = set(map(_letters, hidden)) | (without_the - known_letters)
    symbols = [name for name in hidden if name.strip() and not _letters(name)]
    longest = max(map(len, secrets | known_letters))

    def longest_name(words: list[re.Match[str]], first: int) -> tuple[int, str]:
        """Find the longest place name that begins at `words[first]`, to mask it if it is secret.

        Return the index of the name's last word, and the name without case, accents, spaces or
        punctuation. The name is "" if none begins there.
        """
        found = first, ""
        letters = ""
        for last in range(first, len(words)):
            letters += _letters(words[last][0])
            if len(letters) > longest:
                break
            if letters in secrets or letters in known_letters:
                found = last, letters
        return found

    def mask(text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        words = list(_WORD.finditer(text))
        pieces = []
        copied = 0  # the characters before this one are in `pieces`
        first = 0
        while first < len(words):
            last, letters = longest_name(words, first)
            start, end = words[first].start(), words[last].end()
            if letters and letters in secrets and text[start:end] not in known:
                pieces += [text[copied:start], UNCHARTED]
                copied = end
                if "(" in text[start:end] and text[end : end + 1] == ")":
                    copied += 1  # the bracket is part of the name
            first = last + 1
        masked = "".join([*pieces, text[copied:]])
        for name in symbols:
            masked = masked.replace(name, UNCHARTED)
        return masked[: max(1000, len(text))]

    return mask
