"""Shipyard's own layout, which has known places for the GM's words. Those are not searched."""

import re
from typing import NamedTuple

MADE_WITH = "Made with Shipyard."
FIRST_HEADING = "\nFront Hull\n"
MOST_STAGES = 11


class OwnText(NamedTuple):
    words: str  # what Shipyard wrote
    features: str
    keys: dict[str, object]  # what the GM wrote


def stages(text: str) -> list[str]:
    """Nothing, if the text has another layout."""
    text = re.sub(r"(?m)^Front Hull[ \t]+$", "Front Hull", text)
    body = text.rpartition(MADE_WITH)[0]
    if FIRST_HEADING not in body:
        return []
    if FIRST_HEADING in body.partition(f"\n{MADE_WITH}")[2]:
        raise ValueError("the text holds several ships; paste one at a time")
    return re.split(r"(?m)^Stage \d+: ", body, maxsplit=MOST_STAGES)


def _paragraph(lead: str, text: str) -> str:
    found = re.search(rf"(?m)^{lead}: (.+(?:\n.+)*)", text)
    return found[1].replace("\n", " ") if found else ""


def parts(stage: str) -> OwnText:
    lead, heading, body = stage.rpartition(FIRST_HEADING)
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
    return OwnText(f"{hull}\n{heading}{body}", features, keys)
