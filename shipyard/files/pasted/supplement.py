"""The last line of Shipyard's own text, which holds what its words do not say exactly."""

import json
import re

from shipyard.errors import RefusedError
from shipyard.files.pasted.own_text import MADE_WITH
from shipyard.files.reading import check_depth
from shipyard.files.writing import to_plain
from shipyard.ships.address import Address, addresses
from shipyard.ships.design import Design, Slot
from shipyard.ships.edits import with_slot
from shipyard.ships.kinds import SECTIONS
from shipyard.ships.setting import Setting

SIGNATURE = "Shipyard also reads:"
LEFT_OUT = (*SECTIONS, "picture", "upper_stage")


def split_off(text: str) -> tuple[str, dict[str, object]]:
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
        raise RefusedError(f"the line '{SIGNATURE}' is damaged; delete it and try again") from None
    check_depth(extra)
    return text[: found[-1].start()], extra


def setting_in(extra: dict[str, object]) -> Setting | None:
    return Setting.model_validate(extra["house_rules"]) if extra.get("house_rules") else None


def design_in(extra: dict[str, object]) -> Design | None:
    """The line holds the whole design when the GM's words mimic the layout."""
    return Design.model_validate(extra["design"]) if "design" in extra else None


def applied(design: Design, extra: dict[str, object]) -> Design:
    keys = dict(extra)
    slots, above = keys.pop("slots", {}), keys.pop("above", {})
    if not isinstance(slots, dict) or not isinstance(above, dict):
        raise RefusedError(f"the line '{SIGNATURE}' is damaged; delete it and try again")
    design = Design.model_validate({**design.__dict__, **keys})
    for place, slot in slots.items():
        design = with_slot(design, Address.read(place)._replace(stage=0), Slot.model_validate(slot))
    if above and design.upper_stage:
        design = design.edit(upper_stage=applied(design.upper_stage, above))
    return design


def difference(wanted: Design, read: Design) -> dict[str, object]:
    keys = (key for key in Design.model_fields if key not in LEFT_OUT)
    extra = {
        k: to_plain(getattr(wanted, k)) for k in keys if getattr(wanted, k) != getattr(read, k)
    }
    if slots := {
        a.key: to_plain(wanted.slot(a)) for a in addresses() if wanted.slot(a) != read.slot(a)
    }:
        extra["slots"] = slots
    if wanted.upper_stage and read.upper_stage:
        if above := difference(wanted.upper_stage, read.upper_stage):
            extra["above"] = above
    elif wanted.upper_stage or read.upper_stage:
        extra["upper_stage"] = to_plain(wanted.upper_stage)
    return extra


def as_line(extra: dict[str, object]) -> str:
    """Safe inside a Markdown comment."""
    return re.sub(r"[<>]", lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(extra))
