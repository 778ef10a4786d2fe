"""Campaign files, which hold their voyages and fights, and each design that has flown once."""

import re
from collections.abc import Callable, Generator, Iterator, Mapping
from pathlib import Path

from shipyard.campaign.campaign import MOST_ENTRIES, Campaign, CampaignVoyage, Vessel
from shipyard.campaign.entries import Entry, Refit
from shipyard.campaign.reading_entries import entries_in
from shipyard.combat.fight import Fight
from shipyard.errors import RefusedError
from shipyard.files.documents import DocumentKind
from shipyard.files.fights import FIGHT
from shipyard.files.migrations import Keys, migrated
from shipyard.files.reading import check_depth, parsing
from shipyard.files.ships import resolved_copy
from shipyard.files.voyages import VOYAGE
from shipyard.model import REFUSALS, explain, slug
from shipyard.ships.design import Design
from shipyard.stored import FileType

FLOWN = "flown_design"
_HOLDERS = (("voyage", "began"), ("entry", "result"))  # each list, and its key that has a design
_READERS: dict[str, Callable[[object], list[object]]] = {
    "vessel": lambda table: [Vessel.model_validate(table)],
    "entry": lambda table: list(entries_in(table)),
    "voyage": lambda table: [CampaignVoyage.model_validate(table)],
    "fight": lambda table: [Fight.model_validate(table)],
}


def _entry_resolved(entry: Entry, folder: Path) -> Entry:
    if isinstance(entry, Refit):
        result = entry.result and entry.result.edit(
            design=resolved_copy(entry.result.design, folder)
        )
        return entry.edit(refit_copy=resolved_copy(entry.refit_copy, folder), result=result)
    return entry


def _resolved(campaign: Campaign, folder: Path) -> Campaign:
    return campaign.edit(
        vessel=[v.edit(design_copy=resolved_copy(v.design_copy, folder)) for v in campaign.vessel],
        entry=[_entry_resolved(each, folder) for each in campaign.entry],
        voyage=[each.edit(voyage=VOYAGE.resolved(each.voyage, folder)) for each in campaign.voyage],
        fight=[FIGHT.resolved(each, folder) for each in campaign.fight],
    )


def _trimmed(campaign: Campaign) -> Campaign:
    fights = tuple(map(FIGHT.trimmed, campaign.fight))
    return campaign if fights == campaign.fight else campaign.edit(fight=fights)


def _with_designs_listed(table: dict[str, object]) -> dict[str, object]:
    """Each design that has flown is written once, and is known elsewhere by its number."""
    designs: dict[str, object] = {}
    numbers: dict[str, int] = {}

    def listed(item: object, key: str) -> object:
        holder = item.get(key) if isinstance(item, dict) else None
        if not (isinstance(item, dict) and holder and "design" in holder):
            return item
        designs.setdefault(spelling := repr(holder["design"]), holder["design"])
        return item | {key: holder | {"design": numbers.setdefault(spelling, len(numbers) + 1)}}

    for name, key in _HOLDERS:
        if isinstance(items := table.get(name), list):
            table = table | {name: [listed(item, key) for item in items]}
    return table | {FLOWN: list(designs.values())} if designs else table


def _with_designs_put_back(table: Keys) -> Keys:
    """Raises RefusedError."""
    listed, designs = table.get(FLOWN, []), []
    for number, design in enumerate(listed if isinstance(listed, list) else [listed], 1):
        try:
            designs.append(Design.model_validate(design))
        except REFUSALS as error:
            raise RefusedError(f"{FLOWN} {number}: {explain(error)}") from None

    def put_back(item: object, key: str) -> object:
        holder = item.get(key) if isinstance(item, dict) else None
        number = holder.get("design") if isinstance(holder, dict) else None
        if not (isinstance(item, dict) and holder and type(number) is int):
            return item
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
    """Adds the line at which the table that the message names begins."""
    if found := re.match(r"(\w+) (\d+)\b", message):
        lines = list(_line_numbers(text, found[1]))[int(found[2]) - 1 :]
        return f"{message} (in the table at line {lines[0]})" if lines else message
    key = re.match(r"unknown key '([^']*)'|(\w+)", message)
    named = key and re.search(rf"(?im)^\s*\[*{re.escape(key[1] or key[2])}\b", text)
    return f"{message} (at line {text.count(chr(10), 0, named.end()) + 1})" if named else message


def _validating(table: Keys) -> Generator[None, None, Campaign]:
    whole = dict(_with_designs_put_back(migrated(FileType.CAMPAIGN, table)))
    for key, items in whole.items():
        if (read := _READERS.get(slug(key))) and isinstance(items, list):
            whole[key] = values = list[object]()
            for number, item in enumerate(items, 1):
                try:
                    check_depth(item if isinstance(item, Mapping) else {})
                    values += read(item)
                except REFUSALS as error:
                    raise RefusedError(f"{slug(key)} {number}: {explain(error)}") from None
                yield
    check_depth(whole)
    return Campaign.model_validate(whole)


def _reading(text: str) -> Generator[None, None, Campaign]:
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
    arranged=_with_designs_listed,
)
