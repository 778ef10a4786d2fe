"""Masking the names of hidden places in any text."""

import re
from collections.abc import Callable, Sequence

UNCHARTED = "an uncharted place"
Mask = Callable[[str], str]


def masking(hidden: Sequence[str], others: Sequence[str]) -> Callable[[str], str]:
    """A name is masked as a whole word, and not inside a longer name that the players know."""
    secrets = {name.casefold() for name in hidden}

    def mask(text: str) -> str:
        folded = text.casefold()
        found = [name for name in hidden if name.casefold() in folded]
        if not found:
            return text
        found += [name for name in others if name and name.casefold() in folded]
        names = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
        masked = re.sub(rf"(?i)(?<!\w)(?:{names})(?!\w)", replaced, text)
        return masked[: max(1000, len(text))]

    def replaced(match: re.Match[str]) -> str:
        return UNCHARTED if match[0].casefold() in secrets else match[0]

    return mask
