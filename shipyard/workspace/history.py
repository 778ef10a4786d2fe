"""What an edit, an undo and a discard do, to a document and to those that link to it.

Following a link is part of the edit that caused it, and the two undo together from either side.
A follower that has been edited since keeps those edits, and follows the undo as a new step.
"""

from collections.abc import Callable, Iterable

from shipyard.files.kinds import kind_of
from shipyard.stored import Stored
from shipyard.workspace.documents import AnyDocument, Change


class History:
    def __init__(
        self,
        followers: Callable[[AnyDocument], Iterable[AnyDocument]],
        announce: Callable[[AnyDocument], object],
    ) -> None:
        self._followers, self._announce = followers, announce

    def edit(self, document: AnyDocument, value: Stored, text: str, followed: bool = True) -> None:
        if change := _recorded(document, value, text):
            followers = self._followers(document) if followed else ()
            moved = [each for each in followers if _follow(each, change.before, value, change)]
            self._tell(document, moved)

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
        _take(leader, back)
        for follower in self._followers(leader):
            if (own := next_change(follower, back)) and own.cause is change:
                _take(follower, back)
            elif not _follow(follower, old, leader.value, None if back else change):
                continue
            moved.append(follower)
        self._tell(leader, moved)

    def discard(self, document: AnyDocument, kept: Stored) -> None:
        """Go back to an earlier value, and leave no way to redo what came after it."""
        since = max((n for n, each in enumerate(document.done) if each.before == kept), default=0)
        lost = {*document.undone, *(document.done[since:] if kept != document.value else ())}
        followers = list(self._followers(document))
        for follower in followers:
            old = document.value
            while (own := next_change(follower, back=True)) and own.cause and own.cause in lost:
                _take(follower, back=True)
                old = own.cause.before
            if any(own.cause in lost for own in follower.undone):
                follower.undone.clear()
            _follow(follower, old, kept, None)
        document.value, document.done, document.undone = kept, [], []
        self._tell(document, followers)

    def _tell(self, leader: AnyDocument, followers: Iterable[AnyDocument]) -> None:
        """Only once all have changed, so that no view sees a route apart from its map."""
        for document in (leader, *followers):
            self._announce(document)


def _recorded(
    document: AnyDocument, value: Stored, text: str, cause: Change | None = None
) -> Change | None:
    if value == document.value:
        return None
    document.done.append(Change(document, document.value, value, text, cause))
    document.value, document.undone = value, []
    return document.done[-1]


def next_change(document: AnyDocument, back: bool) -> Change | None:
    changes = document.done if back else document.undone
    return changes[-1] if changes else None


def _take(document: AnyDocument, back: bool) -> None:
    source, target = (document.done, document.undone) if back else (document.undone, document.done)
    target.append(change := source.pop())
    document.value = change.before if back else change.after


def _follow(follower: AnyDocument, old: Stored, new: Stored, cause: Change | None) -> bool:
    """What it stores stays the authority, unless this very change touches it."""
    followed = kind_of(follower.kind).followed
    try:
        value = followed(follower.value, new)
        if value == follower.value or value == followed(follower.value, old):
            return False
    except ValueError:  # following would pass one of its limits
        return False
    return bool(
        _recorded(follower, value, cause.text if cause else f"Follow the {new.file_type}", cause)
    )
