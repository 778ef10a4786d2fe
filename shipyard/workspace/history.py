"""What an edit, an undo and a discard do, to a document and to those that link to it.

Following a link is part of the edit that caused it, and the two undo together from either side.
A follower that has been edited since keeps those edits, and follows the undo as a new step.
When a follower's own edit is undone, it follows whatever has changed under it in the meantime.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress

from shipyard.files.kinds import kind_of
from shipyard.model import REFUSALS
from shipyard.stored import Stored
from shipyard.workspace.documents import AnyDocument, Change, Version

Related = Callable[[AnyDocument], Iterable[AnyDocument]]
Seen = Callable[[Stored, AnyDocument, Stored], Stored]  # a leader's value, as a follower needs it


class History:
    def __init__(
        self,
        followers: Related,
        targets: Related,
        seen: Seen,
        announce: Callable[[AnyDocument], object],
    ) -> None:
        self._followers, self._targets, self._announce = followers, targets, announce
        self._seen = seen

    def edit(self, document: AnyDocument, value: Stored, text: str, followed: bool = True) -> None:
        self._edit(document, value, text, followed, undoes=())

    def edit_together(
        self, document: AnyDocument, value: Stored, others: Mapping[AnyDocument, Stored], text: str
    ) -> None:
        """One step, which undoes as one from any of them."""
        change = Change(document, Version(document.value), Version(value), text, None, [*others])
        _record(change)
        for other, new in others.items():
            _record(Change(other, Version(other.value), Version(new), text, change))
        self._tell(document, others)

    def revert(self, document: AnyDocument, value: Stored, text: str) -> None:
        """An edit back to an earlier value, which gives followers back what they had then."""
        self._edit(document, value, text, True, undoes=_since(document, value))

    def _edit(
        self,
        document: AnyDocument,
        value: Stored,
        text: str,
        followed: bool,
        undoes: Collection[Change],
    ) -> None:
        if value == document.value:
            return
        old, before = document.value, document.restored or self._version(document)
        document.value = value
        change = Change(document, before, self._version(document), text)
        _record(change)
        followers = self._followers(document) if followed else ()
        self._tell(
            document, [f for f in followers if self._follow(f, document, old, change, undoes)]
        )

    def _version(self, document: AnyDocument) -> Version:
        return Version(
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
        leader, old, moved = change.document, change.document.value, []
        cause, undoes = (None, [change]) if back else (change, [])
        self._take(leader, back)
        for other in change.companions:
            if (own := next_change(other, back)) and own.cause is change:
                self._take(other, back)
                moved.append(other)
        for follower in self._followers(leader):
            if (own := next_change(follower, back)) and own.cause is change:
                self._take(follower, back)
            elif not self._follow(follower, leader, old, cause, undoes):
                continue
            moved.append(follower)
        self._tell(leader, moved)

    def discard(self, document: AnyDocument, kept: Stored) -> None:
        """Go back to an earlier value, and leave no way to redo what came after it."""
        lost, newest = {*document.undone, *_since(document, kept)}, document.value
        document.value, document.restored, document.done, document.undone = kept, None, [], []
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
        """Only once all have changed, so that no view sees a route apart from its map."""
        for document in (leader, *followers):
            self._announce(document)

    def _take(self, document: AnyDocument, back: bool) -> None:
        source, target = (
            (document.done, document.undone) if back else (document.undone, document.done)
        )
        target.append(change := source.pop())
        self._restore(document, change.before if back else change.after)

    def _restore(self, document: AnyDocument, version: Version) -> None:
        value = version.value
        for target, then in version.targets:
            value = self._followed(value, target, then)
        document.value, document.restored = value, None if value is version.value else version

    def _followed(self, value: Stored, leader: AnyDocument, old: Stored) -> Stored:
        """What it stores stays the authority, unless this very change touches it."""
        if old is leader.value:
            return value
        follow = kind_of(value.file_type).followed
        old, new = (self._seen(value, leader, each) for each in (old, leader.value))
        with suppress(*REFUSALS):  # following would pass one of its limits
            after: Stored = follow(value, new)
            if after != value:
                with suppress(*REFUSALS):  # it could not follow before, when a map was missing
                    after = value if after == follow(value, old) else after
                return after
        return value

    def _follow(
        self,
        follower: AnyDocument,
        leader: AnyDocument,
        old: Stored,
        cause: Change | None,
        undoes: Collection[Change],
    ) -> bool:
        """Whether it changed. If it followed a change that is now undone, it goes back exactly."""
        value = had = follower.value
        if follower.restored:
            self._restore(follower, follower.restored)
            return follower.value != had
        unfollowed = kind_of(follower.kind).unfollowed
        for own in reversed(follower.done):
            if own.cause and own.cause in undoes:
                if (earlier := unfollowed(value, own.after.value, own.before.value)) is None:
                    break
                value, old = earlier, own.cause.before.value
        value = self._followed(value, leader, old)
        if value != had:
            text = cause.text if cause else f"Follow the {leader.kind}"
            _record(Change(follower, Version(had), Version(value), text, cause))
        return value != had


def next_change(document: AnyDocument, back: bool) -> Change | None:
    changes = document.done if back else document.undone
    return changes[-1] if changes else None


def _since(document: AnyDocument, earlier: Stored) -> list[Change]:
    starts = (n for n, change in enumerate(document.done) if change.before.value == earlier)
    return [] if earlier == document.value else document.done[max(starts, default=0) :]


def _record(change: Change) -> None:
    document = change.document
    document.done.append(change)
    document.value, document.restored, document.undone = change.after.value, None, []
