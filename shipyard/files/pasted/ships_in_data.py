"""This module finds a ship in parsed JSON or TOML: Shipyard's own, or another builder's slots."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shipyard.base_model import REFUSALS, explain, slug
from shipyard.errors import RefusedError
from shipyard.files.linked_ships import ship_from_copies
from shipyard.files.pasted.coverage import quoted
from shipyard.files.pasted.data_formats import ADVICE, ParsedData
from shipyard.files.pasted.list_syntax import SECTION_WORDS
from shipyard.files.pasted.word_matching import normalized, word_set
from shipyard.ships.design import Design
from shipyard.ships.slot_address import CORE

WRAPPERS = word_set("design ship hull section sections system systems slots")
SYSTEM_KEYS = ("system", "sys", "type", "id", "name")
SLOT_KEYS = ("slot", "number", "location")
NOTE_KEYS = word_set("role class description notes remarks comment comments author tags source url")
SHAPE_KEYS = word_set("streamlined isstreamlined streamlining")
SHAPES = {
    **dict.fromkeys(("true", "1", "yes", "streamlined"), "Streamlined"),
    **dict.fromkeys(("false", "0", "no", "unstreamlined"), "Unstreamlined"),
}
UNUSED_KEYS = word_set("id uuid version schema created modified updated")
LONGEST_SHIP = 100_000  # characters of another builder's data


class ForeignShip(NamedTuple):
    """This class holds another builder's ship, written out as the list that a person would post."""

    name: str
    notes: str
    post: str


def own_design_in(data: ParsedData) -> Design | None:
    """Return the design in a ship's file or in a character sheet that Shipyard wrote, or None.

    Raise RefusedError if that design is damaged, or if the sheet has none.
    """
    table = data.value
    if not isinstance(table, dict):
        return None
    if isinstance(table.get("profile"), dict) and "version" in table:
        extras = table.get("third_party")
        table = extras.get("shipyard") if isinstance(extras, dict) else None
        if not isinstance(table, dict):
            raise RefusedError(
                "this is a GURPS Character Sheet (.gcs, which is JSON) that Shipyard did not "
                f"write, so it holds no design. {ADVICE}"
            )
    elif not isinstance(table.get("format"), int):
        return None
    try:
        return ship_from_copies(table)
    except REFUSALS as error:
        cause = explain(error)
        raise RefusedError(
            f"this is {data.format}, but Shipyard cannot open a ship from it: {cause}"
        ) from None


def unsure(data: ParsedData, cause: str) -> RefusedError:
    """Return the refusal of another program's data, for a cause such as 'lists no slots'."""
    return RefusedError(f"this is {data.format} from another program, and {cause}. {ADVICE}")


def foreign_ship_in(data: ParsedData) -> ForeignShip:
    """Write out the ship in another builder's data, which has a system's name for each slot.

    Raise RefusedError if the data says anything more that could change the ship.
    """
    value = data.value
    if len(str(value)) > LONGEST_SHIP:
        raise unsure(data, f"is too long for a ship; the limit is {LONGEST_SHIP:,} characters")
    if isinstance(value, list) and len(value) == 1:
        [value] = value
    names = {}
    notes: list[str] = []
    hull = []
    slots: list[str] = []
    unknown = []
    try:
        for key, item in _fields(value):
            if key in SECTION_WORDS:
                slots += [SECTION_WORDS[key], *_section(item)]
            elif key in ("core", "cores") and isinstance(item, list):
                slots += (line for core in item for line in _core(core))
            elif key in ("name", "title") and isinstance(item, str):
                names[key] = item
            elif key in NOTE_KEYS:
                notes += _texts(item)
            elif key in ("tl", "tech_level", "techlevel"):
                hull.append(f"TL: {_words(item).removeprefix('tl')}")
            elif key in ("sm", "size", "size_modifier", "sizemodifier"):
                hull.append(f"SM: {_words(item).removeprefix('sm')}")
            elif key.replace("_", "") in SHAPE_KEYS and str(item).lower() in SHAPES:
                hull.append(SHAPES[str(item).lower()])
            elif str(item).lower() in ("streamlined", "unstreamlined"):  # such as a "hull type"
                hull.append(str(item))
            elif key == "features":
                hull.append(f"Features: {_words(item)}.")
            elif item and key not in UNUSED_KEYS:
                unknown.append(key)
    except RefusedError as error:
        raise unsure(data, str(error)) from None
    if not any(line.startswith("[") for line in slots):
        raise unsure(data, "Shipyard finds no ship's slots in it")
    if unknown:
        raise unsure(data, f"Shipyard cannot read its {quoted(unknown[0])}")
    name = names.pop("name", "") or names.pop("title", "")
    notes += names.values()
    post = "\n".join(["Name: Imported ship", *hull, "", *slots])
    return ForeignShip(name.strip()[:1000], "\n".join(notes), post)


def _fields(value: object) -> Iterator[tuple[str, object]]:
    """Yield the keys and values of a table, and of those in it that only wrap more of the same."""
    if not isinstance(value, dict):
        return
    for key, item in value.items():
        if slug(key) in WRAPPERS and isinstance(item, dict):
            yield from _fields(item)
        else:
            yield slug(key), item


def _texts(value: object) -> list[str]:
    """List the strings in a value that only describes the ship, such as its author's details."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return [value] if isinstance(value, str) else []


def _section(value: object) -> Iterator[str]:
    """Yield a line such as '[2] habitat' for each filled slot of a hull section."""
    if isinstance(value, list):
        items = [(str(number), item) for number, item in enumerate(value, 1)]
        if len(items) == CORE:
            items[-1] = ("core", value[-1])
    elif isinstance(value, dict):
        items = list(_fields(value))
    else:
        raise _cannot_read(value)
    for key, item in items:
        if key in WRAPPERS:
            yield from _section(item)
        else:
            yield from _slot(key, item)


def _core(value: object) -> Iterator[str]:
    if not isinstance(value, dict) or slug(str(value.get("section"))) not in SECTION_WORDS:
        raise _cannot_read(value)
    yield str(value["section"])
    yield from _slot("core", {key: item for key, item in value.items() if key != "section"})


def _slot(place: str, value: object) -> Iterator[str]:
    details: object = None
    if isinstance(value, dict):
        rest = dict(value)
        place = str(_taken(rest, SLOT_KEYS) or place).lower()
        value = _taken(rest, SYSTEM_KEYS)
        details = rest
    if place not in ("1", "2", "3", "4", "5", "6", "core"):
        raise RefusedError(f"it has a slot {quoted(place)}, but a section's are 1 to 6 and “core”")
    if isinstance(value, str) and value:
        yield f"[{place}] {_words(value)} ({_words(details)})."
    elif value or _words(details):
        raise _cannot_read(value or details)


def _taken(table: dict[str, object], keys: tuple[str, ...]) -> object:
    """Remove and return the value of the first of these keys that a table has, or None."""
    for key in keys:
        if key in table:
            return table.pop(key)
    return None


def _words(value: object) -> str:
    """Put a name, a list of names or a table of switches into words, such as 'spin gravity'."""
    if not value:
        return ""
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, str | int):
        return normalized(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", str(value)))
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(map(_words, value))
    if not isinstance(value, dict):
        raise _cannot_read(value)
    words = []
    for key, item in value.items():
        if item is True:
            words.append(_words(key))
        elif item and key in ("options", "opts"):
            words.append(_words(item))
        elif item:
            raise _cannot_read(key)
    return ", ".join(words)


def _cannot_read(value: object) -> RefusedError:
    return RefusedError(f"Shipyard cannot read its {quoted(str(value))}")
