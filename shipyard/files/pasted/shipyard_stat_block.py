"""This module splits up a stat block that Shipyard itself wrote, when it is pasted back.

The name, description and notes are in known places, and are not searched for ship's systems.
"""

import json
import re
from itertools import islice
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.files.pasted.markup_removal import TracedText
from shipyard.files.toml_reading import check_depth
from shipyard.files.toml_writing import to_plain
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.enums import SECTIONS
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address, addresses

MADE_WITH = "Made with Shipyard."
FIRST_HEADING = "\nFront Hull\n"
MOST_STAGES = 11


class StatBlockParts(NamedTuple):
    """This class holds a stat block that Shipyard wrote, split up for reading it back.

    The parts are the hull, the slots, the features and the text that the GM typed. A multi-stage
    ship has one for each stage.
    """

    hull: str  # the line that gives the TL, the SM and the shape
    words: TracedText  # the slots and the stat line
    features: str
    keys: dict[str, object]  # what the GM wrote


def stages_in(source: TracedText) -> list[TracedText]:
    """Split a stat block that Shipyard wrote into one text for each stage of a multi-stage ship.

    An ordinary ship gives one text. Return an empty list if the text has any other layout.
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


def split_stage(stage: TracedText) -> StatBlockParts:
    """Split Shipyard's own stat block for a ship, or for one stage of it, into its parts.

    They are the hull's description, the slots, the design features and the text that the GM typed.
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
    # A carried craft's name is the GM's too, and so is a slot's.
    words = words.sub(r"(?m)\bcarries \d+× .*(?=\)\.\*?[ \t]*$)").sub(r"“.{0,1000}”(?:, )?")
    return StatBlockParts(hull, words, features, keys)


SIGNATURE = "Shipyard also reads:"
DAMAGED = f"the line '{SIGNATURE}' is damaged; delete it and try again"
LEFT_OUT = (*SECTIONS, "picture", "upper_stage", "moved_from")


def split_off_json(text: str) -> tuple[str, dict[str, object]]:
    """Split a pasted stat block into its readable text and any data in a last line of JSON."""
    # A description may quote such a line, so only one below Shipyard's last notice counts.
    start = max(0, text.rfind(f"\n{MADE_WITH}"))
    found = list(re.compile(rf"(?m)^(?:<!-- )?{SIGNATURE} (?=\{{)").finditer(text, start))
    if not found:
        return text, {}
    try:
        extra, _ = json.JSONDecoder(strict=False).raw_decode(text[found[-1].end() :])
        # JSON can spell half of a surrogate pair, which pydantic cannot put into a message.
        json.dumps(extra, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise RefusedError(DAMAGED) from None
    check_depth(extra)
    return text[: found[-1].start()], extra


def setting_in(extra: dict[str, object]) -> Setting | None:
    if not extra.get("house_rules"):
        return None
    return Setting.model_validate(extra["house_rules"])


def design_in(extra: dict[str, object]) -> Design | None:
    """Return the ship's design from the JSON that ends a pasted stat block, or None if it has none.

    Shipyard puts the whole design there when the GM's notes could be mistaken for the stat block
    itself.
    """
    if "design" not in extra:
        return None
    return Design.model_validate(extra["design"])


def with_corrections(design: Design, extra: dict[str, object]) -> Design:
    """Return a design that was parsed from a stat block, corrected by the JSON at the block's end.

    The JSON holds whatever the readable text does not convey.
    """
    keys = dict(extra)
    slots = keys.pop("slots", {})
    above = keys.pop("above", {})
    if not isinstance(slots, dict) or not isinstance(above, dict):
        raise RefusedError(DAMAGED)
    design = Design.model_validate({**design.__dict__, **keys})
    for place, slot in slots.items():
        design = with_slot(design, Address.read(place)._replace(stage=0), Slot.model_validate(slot))
    if above and design.upper_stage:
        design = design.edit(upper_stage=with_corrections(design.upper_stage, above))
    return design


def difference(wanted: Design, read: Design) -> dict[str, object]:
    """Return the fields and slots in which the `wanted` ship design differs from the `read` one.

    They are plain data, from which `with_corrections` can make the one out of the other.
    """
    extra = {}
    for key in Design.model_fields:
        if key not in LEFT_OUT and getattr(wanted, key) != getattr(read, key):
            extra[key] = to_plain(getattr(wanted, key))
    slots = {}
    for address in addresses():
        if wanted.slot(address) != read.slot(address):
            slots[address.key] = to_plain(wanted.slot(address))
    if slots:
        extra["slots"] = slots
    if wanted.upper_stage and read.upper_stage:
        if above := difference(wanted.upper_stage, read.upper_stage):
            extra["above"] = above
    elif wanted.upper_stage or read.upper_stage:
        extra["upper_stage"] = to_plain(wanted.upper_stage)
    return extra


def corrections_json(extra: dict[str, object]) -> str:
    """Return the data to append to a stat block as a line of JSON, safe in a Markdown comment."""
    return re.sub(r"[<>]", lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(extra))
