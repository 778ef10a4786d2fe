"""The words that people use for systems, and the markup around them."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from shipyard.ships.catalog import Catalog

NUMBER_WORDS = dict(
    enumerate(
        "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen "  # noqa: SIM905
        "fifteen sixteen seventeen eighteen nineteen twenty".split()
    )
) | {30: "thirty", 40: "forty", 50: "fifty", 60: "sixty"}
_NUMBERS = {word: str(value) for value, word in NUMBER_WORDS.items()}
SYNONYMS = {
    "armour": "armor",
    "stateroom": "cabin",
    "refining": "refinery",
    "hanger": "hangar",
    "luxurious": "luxury",
    "defence": "defense",
    "seat": "seating",
    "engineering": "engine",
}
# A name is recognised without these.
OPTIONAL = frozenset(
    "engine drive system array comm sensor device bay lifter panel force defensive "  # noqa: SIM905
    "turbine orion hull".split()
)
PARAPHRASES = {
    "cargo": "cargo_hold",
    "hold": "cargo_hold",
    "bridge": "control_room",
    "cockpit": "control_room",
    "tank": "fuel_tank",
    "seating": "passenger_seating",
    "quarter": "habitat",
    "refinery": "refinery",
    "clamp": "external_clamp",
    "orion": "external_pulsed_plasma",
    "hyperdrive": "stardrive",
    "jump drive": "stardrive",
    "star drive": "stardrive",
    "reactionless": "reactionless_standard",
    "fusion plant": "reactor_fusion",
    "fission plant": "reactor_fission",
    "factory": "factory_fabricator",
}


def cleaned(text: str) -> str:
    """Without forum tags and Markdown marks. What Markdown escaped stays as it was typed."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u200b", "").replace("\xa0", " ")
    text = re.sub(r"(?i)\[/?(?:code|quote)(?:=[^\]\n]{0,80})?\]", "\n", text)
    text = re.sub(
        r"(?i)\[/(?:\w{1,6})\]|\[(?:i|u|list|(?:size|color|font|url)=[^\]\n]{0,200})\]", "", text
    )
    text = re.sub(r"(?im)(?<=\S)(?<!\s)\[b\]|^\[b\](?=\S)", "", text)
    text = re.sub(r"(?im)^[ \t]*(?:quote:|code:|```\w*|[-=]{3,})[ \t]*$", "", text)
    text = re.sub(r"(?m)^#{1,6} |(?<!\\)\*\*|(?<!\\)__", "", text)
    text = re.sub(
        r"\\([\\`*_<>|~&#\[\]$+=.)-])", r"\1", html.unescape(text) if "&#" in text else text
    )
    return text.lstrip("\ufeff")


def with_digits(text: str) -> str:
    """Lower case, with 'four' as 4 and '1,200' as 1200."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text.lower()).replace("⅓", " 1/3").replace("⅔", " 2/3")
    return re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)


def stem(word: str) -> str:
    word = word.lower()
    word = (
        word[:-3] + "y"
        if word.endswith("ies")
        else word
        if word.endswith("ss")
        else word.removesuffix("s")
    )
    return SYNONYMS.get(word, word)


def stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"[^\W_]+", text)]


class Named(NamedTuple):
    system: str
    first: int  # its first and last word in the phrase
    last: int
    exact: bool
    size: int


@lru_cache(maxsize=8)
def _vocabulary(catalog: Catalog) -> list[tuple[frozenset[str], str, bool]]:
    known = []
    for system in catalog.system.values():
        name = frozenset(stems(system.name))
        known.append((name - OPTIONAL if name - OPTIONAL - {"room"} else name, system.id, True))
    known += [(frozenset(phrase.split()), system, False) for phrase, system in PARAPHRASES.items()]
    return [entry for entry in known if entry[0]]


def system_named(phrase: list[str], catalog: Catalog, at_end: bool = False) -> Named | None:
    """The system that the phrase starts with, or ends with. The fullest name wins."""
    present, found = set(phrase), []
    for needed, system, exact in _vocabulary(catalog):
        if needed <= present:
            places = [
                max(i for i, w in enumerate(phrase) if w == n) if at_end else phrase.index(n)
                for n in needed
            ]
            if max(places) - min(places) <= len(needed) + 1:
                found.append(Named(system, min(places), max(places), exact, len(needed)))
    if not found:
        return None
    nearest = max(found, key=lambda n: n.last) if at_end else min(found, key=lambda n: n.first)
    overlapping = (n for n in found if n.first <= nearest.last and n.last >= nearest.first)
    return max(overlapping, key=lambda named: (named.size, named.exact))
