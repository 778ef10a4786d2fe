"""This module splits up a stat block that Shipyard itself wrote, when it is pasted back.

Its layout has known places for the GM's own words, and those are not searched for systems.
"""

import re
from itertools import islice
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.files.pasted.markup import TracedText

MADE_WITH = "Made with Shipyard."
FIRST_HEADING = "\nFront Hull\n"
MOST_STAGES = 11


class OwnText(NamedTuple):
    """An OwnText is one stage of a stat block that Shipyard wrote, split into its parts."""

    hull: str  # the line that gives the TL, the SM and the shape
    words: TracedText  # the slots and the stat line
    features: str
    keys: dict[str, object]  # what the GM wrote


def stages_in(source: TracedText) -> list[TracedText]:
    """Split a stat block that Shipyard wrote into the text of each of the ship's stages.

    Return an empty list if the text has any other layout.
    """
    if re.search(r"(?m)^Front Hull[ \t]+$", source.text):  # padded on its way, as by e-mail
        source = source.sub(r"(?m)(?<![ \t])[ \t]++$")
    body = source.text.rpartition(MADE_WITH)[0]
    if FIRST_HEADING not in body:
        return []
    if FIRST_HEADING in body.partition(f"\n{MADE_WITH}")[2]:
        raise RefusedError("the text holds several ships; paste one at a time")
    titles = islice(re.finditer(r"(?m)^Stage \d+: ", body), MOST_STAGES)
    found = []
    start = 0
    for title in titles:
        found.append(source.part(start, title.start()))
        start = title.end()
    return [*found, source.part(start, len(body))]


def _paragraph(lead: str, text: str) -> str:
    found = re.search(rf"(?m)^{lead}: (.+(?:\n.+)*)", text)
    if not found:
        return ""
    return found[1].replace("\n", " ")


def split_stage(stage: TracedText) -> OwnText:
    """Split the text of one stage into its hull line, its slots, its features and the GM's
    words.
    """
    lead, heading, body = stage.text.rpartition(FIRST_HEADING)
    start = len(lead)
    name, _, lead = lead.strip("\n").partition("\n")
    hull, _, description = lead.strip("\n").partition("\n")
    body, _, notes = body.partition("\nNotes: ")
    notes = re.split(r"\n\n(?:Breaks the rules|Warnings|Remarks): ", notes)[0]
    tags = _paragraph("Tags", body).removesuffix(".").split(", ")
    keys = {
        "name": name.strip()[:1000],
        "description": description.strip("\n")[:100_000],
        "notes": notes.strip("\n")[:100_000],
        "tags": [tag[:1000] for tag in tags[:100] if tag],
        "variant_of": _paragraph("Variant of", body).removesuffix(".")[:1000],
    }
    features = re.sub(r"\([^()]*\)", "", _paragraph("Design features", body))
    table = re.search(r"(?m)^\W{0,4}TL\W+d?ST/HP.*(?:\n.+)*", body)
    words = stage.part(start, start + len(heading) + (table.end() if table else len(body)))
    # A carried craft's name is the GM's too.
    return OwnText(hull, words.sub(r"(?m)\bcarries \d+× .*(?=\)\.\*?[ \t]*$)"), features, keys)
