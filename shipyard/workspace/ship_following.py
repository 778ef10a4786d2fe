"""This module keeps the ships in memory in step with the classes and craft that they follow.

Following is no edit. A ship depends only on its own changes and on what it follows, so it has no
undo step for it, and a ship that needed no saving still needs none.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from shipyard.errors import RefusedError
from shipyard.ships.design import Design
from shipyard.stored_document import FileType, Link, StoredDocument
from shipyard.workspace.documents import AnyDocument, UndoStep
from shipyard.workspace.house_rules_store import SettingsStore


class ShipFollowing:
    """This class brings each variant, carrier and stack up to date when another ship changes."""

    def __init__(self, known: Mapping[str, AnyDocument], store: SettingsStore) -> None:
        self._known = known
        self._store = store
        self._seen = WeakKeyDictionary[AnyDocument, list[StoredDocument | None]]()

    def _targets(self, document: AnyDocument) -> list[AnyDocument]:
        ids = (link.document for link in document.links if link.to == FileType.SHIP)
        return [self._known[each] for each in dict.fromkeys(ids) if each in self._known]

    def _in_order(self, documents: Iterable[AnyDocument]) -> list[AnyDocument]:
        """List the ships among or behind some documents, each after those that it follows."""
        found: list[AnyDocument] = []
        begun: set[AnyDocument] = set()

        def visit(document: AnyDocument) -> None:
            if document not in begun:
                begun.add(document)
                for target in self._targets(document):
                    visit(target)
                if document.kind == FileType.SHIP:
                    found.append(document)

        for document in documents:
            visit(document)
        return found

    def followed_by(self, document: AnyDocument) -> list[AnyDocument]:
        """List the ships that a document links to, and those that they follow in turn."""
        return self._in_order(self._targets(document))

    def followers_of(self, ship: AnyDocument) -> list[AnyDocument]:
        """List the ships in memory that follow one directly."""
        ships = (each for each in self._known.values() if each.kind == FileType.SHIP)
        return [each for each in ships if ship in self._targets(each)]

    def check_can_follow(self, ship: AnyDocument, target: AnyDocument) -> None:
        """Refuse a link from one ship to another that would make a circle."""
        if ship is target:
            raise RefusedError(f"{ship.title} cannot follow itself.")
        if ship in self.followed_by(target):
            raise RefusedError(f"{ship.title} cannot follow {target.title}, which follows it.")

    def _find(self, ship: AnyDocument, link: Link) -> Design | None:
        target = self._known.get(link.document)
        if target is None:
            return None
        self.check_can_follow(ship, target)
        return target.value.as_a(Design)

    def _inputs(self, ship: AnyDocument) -> list[StoredDocument | None]:
        return [ship.value, ship.saved, *(each.value for each in self._targets(ship))]

    def _follow(self, ship: AnyDocument) -> None:
        from shipyard.ships.followed_designs import up_to_date

        inputs = self._inputs(ship)
        seen = self._seen.get(ship, [])
        is_only_edited = len(seen) == len(inputs) and all(map(operator.is_, seen[1:], inputs[1:]))
        if is_only_edited and seen[0] is ship.value:
            return
        find = partial(self._find, ship)
        latest = self._store.settings.get
        was_saved = ship.saved is ship.value
        ship.value = up_to_date(ship.value.as_a(Design), find, latest)
        if was_saved:
            ship.saved = ship.value
        elif ship.saved and not is_only_edited:
            ship.saved = up_to_date(ship.saved.as_a(Design), find, latest)
        self._seen[ship] = self._inputs(ship)

    def as_its_files_have_it(self, ship: AnyDocument) -> StoredDocument:
        """Return a ship without the unsaved edits of the designs that it follows.

        Its file's copies must match those designs' files, since the edits may yet be discarded.
        """
        followed = self.followed_by(ship) if ship.kind == FileType.SHIP else []
        if not any(each.path and each.modified for each in followed):
            return ship.value
        from shipyard.ships.followed_designs import up_to_date

        in_files: dict[str, Design] = {}

        def on_files(value: StoredDocument) -> Design:
            return up_to_date(value.as_a(Design), lambda link: in_files.get(link.document))

        for each in followed:
            in_files[each.id] = on_files(each.saved if each.path and each.saved else each.value)
        design = on_files(ship.value)
        needs_the_edits = any(link.problem and link.document for link in design.links)
        return ship.value if needs_the_edits else design

    def catch_up(self, documents: Iterable[AnyDocument]) -> list[AnyDocument]:
        """Update the ships among or behind some documents, and list those that have changed."""
        if not any(each.kind == FileType.SHIP and each.links for each in self._known.values()):
            return []
        changed = []
        for ship in self._in_order(documents):
            before = ship.value
            if ship.links:
                self._follow(ship)
            if ship.value is not before:
                changed.append(ship)
        return changed

    def lead_from(self, path: Path, target: AnyDocument) -> None:
        """Lead the ships that follow a file, whether or not it exists, to another document."""
        at_path = {each.id for each in self._known.values() if each.path == path}
        self.redirect(lambda link: link.file == str(path) or link.document in at_path, target.link)

    def lose(self, ship: AnyDocument) -> None:
        """Leave the ships that follow one whose file has gone with their copies."""
        lost = Link(FileType.SHIP, str(ship.path), problem=f"{ship.path}: the file has gone")
        self.redirect(lambda link: link.document == ship.id, lost)

    def redirect(self, is_moved: Callable[[Link], bool], new: Link) -> None:
        """Replace some of the ships' links, in their undo history too."""

        def moved(value: StoredDocument) -> StoredDocument:
            return value.with_links(lambda link: new if is_moved(link) else link)

        def moved_step(step: UndoStep) -> UndoStep:
            before = step.before._replace(value=moved(step.before.value))
            after = step.after._replace(value=moved(step.after.value))
            if before.value is step.before.value and after.value is step.after.value:
                return step
            return replace(step, before=before, after=after)

        for ship in self._known.values():
            if ship.kind == FileType.SHIP and ship.id != new.document:
                ship.value = moved(ship.value)
                ship.saved = ship.saved and moved(ship.saved)
                ship.done = list(map(moved_step, ship.done))
                ship.undone = list(map(moved_step, ship.undone))
