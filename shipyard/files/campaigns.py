"""This module reads campaign files, and arranges a campaign's data for saving.

Such a file holds its own voyages and fights, and one copy of each design that has flown.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from shipyard.base_model import REFUSALS, explain, slug
from shipyard.campaign.campaign import MOST_ENTRIES, Campaign, CampaignVoyage, Vessel
from shipyard.campaign.encounter_records import Encounter
from shipyard.campaign.entries import Entry, Refit
from shipyard.campaign.entries_from_toml import entries_in
from shipyard.combat.fight import Fight
from shipyard.errors import RefusedError
from shipyard.files.document_and_link_reading import DocumentKind
from shipyard.files.fights import FIGHT
from shipyard.files.line_of_key import with_line_of_key
from shipyard.files.migrations import Keys, migrated
from shipyard.files.read_settings import resolved_copy
from shipyard.files.toml_reading import check_depth, parsing
from shipyard.files.toml_writing import to_table
from shipyard.files.voyages import VOYAGE
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.stored_document import FileType

FLOWN = "flown_design"
# Each of these is a list, and its key that has a design.
_HOLDERS = (("voyage", "began"), ("entry", "result"), ("encounter", "ship"))
_READERS: dict[str, Callable[[object], list[object]]] = {
    "vessel": lambda table: [Vessel.model_validate(table)],
    "entry": lambda table: list(entries_in(table)),
    "voyage": lambda table: [CampaignVoyage.model_validate(table)],
    "fight": lambda table: [Fight.model_validate(table)],
    "encounter": lambda table: [Encounter.model_validate(table)],
}


def _entry_resolved(entry: Entry, folder: Path) -> Entry:
    if not isinstance(entry, Refit):
        return entry
    result = entry.result
    if result:
        result = result.edit(design=resolved_copy(result.design, folder))
    return entry.edit(
        refit_copy=resolved_copy(entry.refit_copy, folder),
        refit_class_copy=resolved_copy(entry.refit_class_copy, folder),
        result=result,
    )


def _vessel_resolved(vessel: Vessel, folder: Path) -> Vessel:
    return vessel.edit(
        design_copy=resolved_copy(vessel.design_copy, folder),
        first_design=resolved_copy(vessel.first_design, folder),
    )


def _encounter_resolved(encounter: Encounter, folder: Path) -> Encounter:
    ship = encounter.ship
    if ship is None:
        return encounter
    return encounter.edit(ship=ship.edit(design=resolved_copy(ship.design, folder) or ship.design))


def _resolved(campaign: Campaign, folder: Path) -> Campaign:
    return campaign.edit(
        vessel=[_vessel_resolved(each, folder) for each in campaign.vessel],
        entry=[_entry_resolved(each, folder) for each in campaign.entry],
        voyage=[each.edit(voyage=VOYAGE.resolved(each.voyage, folder)) for each in campaign.voyage],
        ports=campaign.ports.edit(first_ship=resolved_copy(campaign.ports.first_ship, folder)),
        fight=[FIGHT.resolved(each, folder) for each in campaign.fight],
        encounter=[_encounter_resolved(each, folder) for each in campaign.encounter],
    )


def _trimmed(campaign: Campaign) -> Campaign:
    fights = tuple(map(FIGHT.trimmed, campaign.fight))
    if fights == campaign.fight:
        return campaign
    return campaign.edit(fight=fights)


def _with_designs_listed(table: dict[str, object]) -> dict[str, object]:
    """Move the designs that have flown to one list, so that a campaign's file holds each once.

    Voyages and entries then refer to a design by its number in that list.
    """
    designs: list[object] = []
    numbers: dict[str, int] = {}

    def listed(item: object, key: str) -> object:
        if not isinstance(item, dict):
            return item
        holder = item.get(key)
        if not holder or "design" not in holder:
            return item
        spelling = repr(holder["design"])
        if spelling not in numbers:
            designs.append(holder["design"])
            numbers[spelling] = len(designs)
        return item | {key: holder | {"design": numbers[spelling]}}

    for name, key in _HOLDERS:
        if isinstance(items := table.get(name), list):
            table = table | {name: [listed(item, key) for item in items]}
    if designs:
        return table | {FLOWN: designs}
    return table


def _with_designs_put_back(table: Keys) -> Keys:
    """Replace each design number in a parsed campaign file with the design itself.

    Raise RefusedError if a design is invalid or missing.
    """
    listed = table.get(FLOWN, [])
    if not isinstance(listed, list):
        listed = [listed]
    designs = []
    for number, design in enumerate(listed, 1):
        try:
            designs.append(Design.model_validate(design))
        except REFUSALS as error:
            raise RefusedError(f"{FLOWN} {number}: {explain(error)}") from None

    def put_back(item: object, key: str) -> object:
        if not isinstance(item, dict):
            return item
        holder = item.get(key)
        if not isinstance(holder, dict) or type(holder.get("design")) is not int:
            return item
        number = holder["design"]
        if not 1 <= number <= len(designs):
            raise RefusedError(f"{FLOWN}: there is no number {number}; is the file cut short?")
        return item | {key: holder | {"design": designs[number - 1]}}

    whole = {key: value for key, value in table.items() if key != FLOWN}
    for name, key in _HOLDERS:
        if isinstance(items := table.get(name), list):
            whole[name] = [put_back(item, key) for item in items]
    return whole


def _line_numbers(text: str, key: str) -> Iterator[int]:
    header = re.compile(rf"(?i)\s*\[\[\s*{re.escape(key)}\s*\]\]")
    return (number for number, line in enumerate(text.split("\n"), 1) if header.match(line))


def _with_line(message: str, text: str) -> str:
    """Add to an error message the line of the file at which the table or key that it names is."""
    if message.startswith("ports "):
        return with_line_of_key(message, text)
    if table := re.match(r"(\w+) (\d+)\b", message):
        lines = list(_line_numbers(text, table[1]))[int(table[2]) - 1 :]
        if lines:
            return f"{message} (in the table at line {lines[0]})"
    elif key := re.match(r"unknown key '([^']+)'|(\w+)", message):
        name = key[1] or key[2]
        if found := re.search(rf"(?im)^\s*\[*{re.escape(name)}\b", text):
            line = text.count("\n", 0, found.end()) + 1
            return f"{message} (at line {line})"
    return message


def _validating(table: Keys) -> Work[Campaign]:
    """Build a campaign from its parsed file, and yield after each item of its long lists."""
    whole = dict(_with_designs_put_back(migrated(FileType.CAMPAIGN, table)))
    for key, items in whole.items():
        read = _READERS.get(slug(key))
        if read and isinstance(items, list):
            values: list[object] = []
            whole[key] = values
            for number, item in enumerate(items, 1):
                try:
                    if isinstance(item, Mapping):
                        check_depth(item)
                    values += read(item)
                except REFUSALS as error:
                    raise RefusedError(f"{slug(key)} {number}: {explain(error)}") from None
                yield
    check_depth(whole)
    return Campaign.model_validate(whole)


def _reading(text: str) -> Work[Campaign]:
    table = yield from parsing(text)
    try:
        return (yield from _validating(table))
    except REFUSALS as error:
        raise RefusedError(_with_line(explain(error), text)) from None


CAMPAIGN = DocumentKind(
    Campaign,
    ("entry", MOST_ENTRIES),
    resolved=_resolved,
    trimmed=_trimmed,
    gathers=True,
    in_steps=_reading,
    table_of=lambda campaign: _with_designs_listed(to_table(campaign)),
)
