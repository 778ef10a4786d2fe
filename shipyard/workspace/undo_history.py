"""This module makes, undoes and discards edits, and updates the documents that depend on them.

A document that links to another is its follower, and the other is the leader: a voyage follows its
map. A follower's update is part of the edit that caused it, and the two undo together from either
side. A follower that has been edited since keeps those edits, and is updated for the undo as a new
step. When a follower's own edit is undone, it is updated for whatever has changed in its leader in
the meantime.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress

from shipyard.base_model import REFUSALS
from shipyard.files.file_type_registry import kind_of
from shipyard.stored_document import StoredDocument
from shipyard.workspace.documents import AnyDocument, DocumentSnapshot, UndoStep

Related = Callable[[AnyDocument], Iterable[AnyDocument]]
Seen = Callable[
    [StoredDocument, AnyDocument, StoredDocument], StoredDocument
]  # a leader's value, as a follower needs it


class UndoHistory:
    """The undo history makes, undoes and redoes edits, and keeps linked documents in step."""

    def __init__(
        self,
        followers: Related,
        targets: Related,
        seen: Seen,
        announce: Callable[[AnyDocument], object],
    ) -> None:
        self._followers = followers
        self._targets = targets
        self._announce = announce
        self._seen = seen

    def edit(
        self, document: AnyDocument, value: StoredDocument, text: str, followed: bool = True
    ) -> None:
        self._edit(document, value, text, followed, undoes=())

    def edit_together(
        self,
        document: AnyDocument,
        value: StoredDocument,
        others: Mapping[AnyDocument, StoredDocument],
        text: str,
    ) -> None:
        """Edit several documents in one step, which can be undone from any of them."""
        change = UndoStep(
            document,
            DocumentSnapshot(document.value),
            DocumentSnapshot(value),
            text,
            None,
            [*others],
        )
        _record(change)
        for other, new in others.items():
            _record(
                UndoStep(other, DocumentSnapshot(other.value), DocumentSnapshot(new), text, change)
            )
        self._tell(document, others)

    def revert(self, document: AnyDocument, value: StoredDocument, text: str) -> None:
        """Return a document to an earlier value, as an edit that can be undone.

        The documents that link to it get back what they had at that time.
        """
        self._edit(document, value, text, True, undoes=_since(document, value))

    def _edit(
        self,
        document: AnyDocument,
        value: StoredDocument,
        text: str,
        followed: bool,
        undoes: Collection[UndoStep],
    ) -> None:
        if value == document.value:
            return
        old = document.value
        before = document.restored or self._version(document)
        document.value = value
        change = UndoStep(document, before, self._version(document), text)
        _record(change)
        moved = []
        if followed:
            for follower in self._followers(document):
                if self._follow(follower, document, old, change, undoes):
                    moved.append(follower)
        self._tell(document, moved)

    def _version(self, document: AnyDocument) -> DocumentSnapshot:
        return DocumentSnapshot(
            document.value, tuple((each, each.value) for each in self._targets(document))
        )

    def undo(self, document: AnyDocument) -> None:
        self._step(document, back=True)

    def redo(self, document: AnyDocument) -> None:
        self._step(document, back=False)

    def _step(self, document: AnyDocument, back: bool) -> None:
        change = next_change(document, back)
        if change is None:
            return
        if change.cause and next_change(change.cause.document, back) is change.cause:
            change = change.cause
        leader = change.document
        old = leader.value
        moved = []
        cause = None if back else change
        undoes = [change] if back else []
        self._take(leader, back)
        for other in change.companions:
            if _next_follows(other, change, back):
                self._take(other, back)
                moved.append(other)
        for follower in self._followers(leader):
            if _next_follows(follower, change, back):
                self._take(follower, back)
            elif not self._follow(follower, leader, old, cause, undoes):
                continue
            moved.append(follower)
        self._tell(leader, moved)

    def discard(self, document: AnyDocument, kept: StoredDocument) -> None:
        """Put a document back to an earlier value, and leave no way to redo what came after."""
        lost = {*document.undone, *_since(document, kept)}
        newest = document.value
        document.value = kept
        document.restored = None
        document.done = []
        document.undone = []
        followers = list(self._followers(document))
        for follower in followers:
            old = newest
            while (own := next_change(follower, back=True)) and own.cause and own.cause in lost:
                self._take(follower, back=True)
                old = own.cause.before.value
            if any(own.cause in lost for own in follower.undone):
                follower.undone.clear()
            self._follow(follower, document, old, None, lost)
        self._tell(document, followers)

    def _tell(self, leader: AnyDocument, followers: Iterable[AnyDocument]) -> None:
        """Announce that a document, and those that link to it, have changed.

        Call this only once all are updated, so that no view draws an old route on a new map.
        """
        for document in (leader, *followers):
            self._announce(document)

    def _take(self, document: AnyDocument, back: bool) -> None:
        """Undo or redo one edit to one document, without updating the documents that link to it."""
        if back:
            change = document.done.pop()
            document.undone.append(change)
            self._restore(document, change.before)
        else:
            change = document.undone.pop()
            document.done.append(change)
            self._restore(document, change.after)

    def _restore(self, document: AnyDocument, version: DocumentSnapshot) -> None:
        value = version.value
        for target, then in version.targets:
            value = self._followed(value, target, then)
        document.value = value
        document.restored = None if value is version.value else version

    def _followed(
        self, value: StoredDocument, leader: AnyDocument, old: StoredDocument
    ) -> StoredDocument:
        """Return a document's contents, updated to match an edit to another that it depends on.

        For example, a voyage is rerouted when its map is edited. The contents come back unchanged
        if the edit makes no difference to them, even if they were already out of date.
        """
        if old is leader.value:
            return value
        follow = kind_of(value.file_type).followed
        old = self._seen(value, leader, old)
        new = self._seen(value, leader, leader.value)
        with suppress(*REFUSALS):  # following would pass one of its limits
            after: StoredDocument = follow(value, new)
            if after != value:
                with suppress(*REFUSALS):  # it could not follow before, when a map was missing
                    if after == follow(value, old):
                        return value
                return after
        return value

    def _follow(
        self,
        follower: AnyDocument,
        leader: AnyDocument,
        old: StoredDocument,
        cause: UndoStep | None,
        undoes: Collection[UndoStep],
    ) -> bool:
        """Update a document to match an edit to one it depends on, such as a voyage to its map.

        Return whether the document changed. If the edit is an undo, the update that the undone edit
        had caused is reversed exactly.
        """
        value = had = follower.value
        if follower.restored:
            self._restore(follower, follower.restored)
            return follower.value != had
        unfollowed = kind_of(follower.kind).unfollowed
        for own in reversed(follower.done):
            if own.cause and own.cause in undoes:
                earlier = unfollowed(value, own.after.value, own.before.value)
                if earlier is None:
                    break
                value = earlier
                old = own.cause.before.value
        value = self._followed(value, leader, old)
        if value != had:
            text = cause.text if cause else f"Follow the {leader.kind}"
            _record(UndoStep(follower, DocumentSnapshot(had), DocumentSnapshot(value), text, cause))
        return value != had


def next_change(document: AnyDocument, back: bool) -> UndoStep | None:
    """Return a document's next edit to undo if `back` is true, else its next to redo, or None."""
    changes = document.done if back else document.undone
    return changes[-1] if changes else None


def _next_follows(document: AnyDocument, cause: UndoStep, back: bool) -> bool:
    """Say whether a document's next undo (or redo) is an automatic update caused by a given edit.

    An example is the rerouting of a voyage after `cause`, an edit to its map.
    """
    own = next_change(document, back)
    return own is not None and own.cause is cause


def _since(document: AnyDocument, earlier: StoredDocument) -> list[UndoStep]:
    """List a document's edits since its contents were last `earlier`, or all if they never were."""
    if earlier == document.value:
        return []
    starts = (index for index, change in enumerate(document.done) if change.before.value == earlier)
    return document.done[max(starts, default=0) :]


def _record(change: UndoStep) -> None:
    document = change.document
    document.done.append(change)
    document.value = change.after.value
    document.restored = None
    document.undone = []
