"""Shipyard's own layout, which has known places for the GM's words. Those are not searched."""

import re
from itertools import islice
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.files.pasted.markup import Traced

MADE_WITH = "Made with Shipyard."
FIRST_HEADING = "\nFront Hull\n"
MOST_STAGES = 11


class OwnText(NamedTuple):
    hull: str
    words: Traced  # the slots and the stat line
    features: str
    keys: dict[str, object]  # what the GM wrote


def stages(source: Traced) -> list[Traced]:
    """Nothing, if the text has another layout."""
    if re.search(r"(?m)^Front Hull[ \t]+$", source.text):  # padded on its way, as by e-mail
        source = source.sub(r"(?m)(?<![ \t])[ \t]++$")
    body = source.text.rpartition(MADE_WITH)[0]
    if FIRST_HEADING not in body:
        return []
    if FIRST_HEADING in body.partition(f"\n{MADE_WITH}")[2]:
        raise RefusedError("the text holds several ships; paste one at a time")
    titles = islice(re.finditer(r"(?m)^Stage \d+: ", body), MOST_STAGES)
    edges = [0, *(edge for title in titles for edge in title.span()), len(body)]
    return [source.part(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _paragraph(lead: str, text: str) -> str:
    found = re.search(rf"(?m)^{lead}: (.+(?:\n.+)*)", text)
    return found[1].replace("\n", " ") if found else ""


def parts(stage: Traced) -> OwnText:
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
