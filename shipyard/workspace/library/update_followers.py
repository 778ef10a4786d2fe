"""This module brings the files that follow a design up to date, after that design is saved.

They would have its new figures anyway, since reading one reads the design too. This refreshes the
copies from which they open alone, and finds out what the change has done to each.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from shipyard.base_model import REFUSALS
from shipyard.errors import InputError
from shipyard.files.linked_ships import ShipReader
from shipyard.files.safe_file_io import LARGEST_FILE, blaming, read_text, write_bytes
from shipyard.files.save_any_document import bytes_of, with_relative_links
from shipyard.files.variant_tables import trimmed
from shipyard.pausable_work import Work
from shipyard.ships.catalog_items_in_design import with_own_rules_only
from shipyard.ships.checks import errors_of
from shipyard.ships.design import Design
from shipyard.ships.link_problems import link_problems
from shipyard.ships.statistics import evaluate
from shipyard.stored_document import Link
from shipyard.workspace.documents import fingerprint
from shipyard.workspace.library.scanning import LibrarySources, ship_files, with_ships_beside
from shipyard.workspace.workspace import Workspace, is_example


class SavedDesign(NamedTuple):
    """This says which design has been saved, and what the files that follow it knew it as."""

    path: Path
    before: Design  # for the files that keep no copy of it
    moved_from: Path | None = None  # the path that those files still name


class ChangedShip(NamedTuple):
    """This says what a change to a design has done to a ship that follows it."""

    path: Path
    name: str
    new_errors: tuple[str, ...] = ()


class OutdatedFile(NamedTuple):
    """This is a file whose copy of a design may be old, with the ship as it was and is."""

    path: Path
    text: str
    before: Design | None  # None if a link in it must change
    after: Design


class SaveEffects(NamedTuple):
    """These are the ships that a saved design changes, and the files that hold a copy of it."""

    changed: list[ChangedShip]
    outdated: list[OutdatedFile]


def _ending(name: str) -> str:
    """Return as much of the end of a file's name as every way of writing it in TOML has."""
    return re.split(r"[^\w .,()+-]", name.casefold())[-1]


def _endings_in(path: Path) -> set[str]:
    """List the endings of the ships' file names that a file mentions, without parsing it."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= LARGEST_FILE:
            *pieces, _ = path.read_bytes().lower().split(b".ship")
            return {_ending(piece[-1000:].decode(errors="replace") + ".ship") for piece in pieces}
    return set()


def _candidates(design: Path, sources: LibrarySources) -> Work[list[Path]]:
    """Find the files that may follow a design, directly or through others, nearest first."""
    mentioning: dict[str, list[Path]] = defaultdict(list)
    seen = {design}
    for path in ship_files(with_ships_beside(design, sources), []):
        if path and path not in seen:
            seen.add(path)
            for ending in _endings_in(path):
                mentioning[ending].append(path)
        yield
    found = [design]
    for path in found:
        found += mentioning.pop(_ending(path.name), [])
    return [path for path in dict.fromkeys(found[1:]) if not is_example(path)]


def _errors(design: Design) -> Iterator[str]:
    for problem in errors_of(evaluate(design)):
        yield problem.message
    yield from link_problems(design)


def _new_errors(before: Design, after: Design) -> tuple[str, ...]:
    errors = list(_errors(after))
    old = set(_errors(before)) if errors else set()
    return tuple(each for each in errors if each not in old)


def _is_same_ship(before: Design, after: Design) -> bool:
    """Say whether two designs differ only in their record of what they follow."""
    if [slot.system for slot in before.whole_slots] != [slot.system for slot in after.whole_slots]:
        return False
    one = before.standalone().edit(variant_of="")
    other = after.standalone().edit(variant_of="")
    if one.house_rules == other.house_rules:
        return one == other
    return with_own_rules_only(one) == with_own_rules_only(other)


def finding_effects(saved: SavedDesign, sources: LibrarySources) -> Work[SaveEffects]:
    """Work out anew each ship that follows a design, in the library or beside that design."""
    named = saved.moved_from or saved.path
    old = ShipReader({named: saved.before})
    new = ShipReader(chosen=saved.path)

    def moved(link: Link) -> Link:
        return Link(link.to, str(saved.path)) if link.file == str(named) else link

    effects = SaveEffects([], [])
    for path in (yield from _candidates(named, sources)):
        yield
        try:
            text = read_text(path)
            before = old.as_stored(text, path)
            relinked = before.with_links(moved) if saved.moved_from else before
            after = new.followed(relinked, path)
        except (InputError, *REFUSALS):  # the library says what is wrong with it
            continue
        if saved.path not in new.files_behind(after):
            continue
        is_moved = relinked is not before
        if is_moved or "_copy" in text:  # a file with no copy is as the GM typed it
            effects.outdated.append(OutdatedFile(path, text, None if is_moved else before, after))
        errors = _new_errors(before, after)
        if is_moved or errors or not _is_same_ship(before, after):
            effects.changed.append(ChangedShip(path, after.name, errors))
    return effects


def _rewrite(workspace: Workspace, file: OutdatedFile) -> None:
    path = file.path
    if file.before and trimmed(file.before) == trimmed(file.after):
        return
    if read_text(path) != file.text:  # it has been saved since
        return
    documents = [each for each in workspace.known.values() if each.path == path]
    in_step = [each for each in documents if not each.is_stale]
    with blaming(path.name):
        data = bytes_of(with_relative_links(file.after, path), file.text)
        write_bytes(path, data, one_of_many=True)
    for document in in_step:
        document.on_disk = fingerprint(path)


def refreshing_copies(workspace: Workspace, files: Iterable[OutdatedFile]) -> Work[list[str]]:
    """Write each file with its new copies, and return a message for each that cannot be."""
    failures = []
    for file in files:
        try:
            _rewrite(workspace, file)
        except InputError as error:
            failures.append(str(error))
        yield
    return failures
