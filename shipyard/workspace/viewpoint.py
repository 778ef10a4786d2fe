"""Which document's page is in front, the voyage shown with it, and what Undo means there."""

from weakref import WeakKeyDictionary

from shipyard.stored import FileType, Stored
from shipyard.workspace.documents import AnyDocument, Change
from shipyard.workspace.history import next_change
from shipyard.workspace.workspace import Workspace


class Viewpoint:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.front: AnyDocument | None = None
        self._seen: list[AnyDocument] = []  # the most recent last
        self._made_on = WeakKeyDictionary[Change, AnyDocument | None]()

    def notice(self, document: AnyDocument) -> None:
        """It is now the one that the GM saw last."""
        self._seen = [*(each for each in self._seen if each is not document), document]

    def turn_to(self, document: AnyDocument | None) -> None:
        self.front = document
        if document:
            self.notice(document)

    def recent(self, kind: FileType | None = None) -> list[AnyDocument]:
        """The open documents, starting with the one last seen."""
        order = dict.fromkeys([*reversed(self._seen), *reversed(self.workspace.open)])
        return [d for d in order if d in self.workspace.open and kind in (None, d.kind)]

    @property
    def voyages(self) -> list[AnyDocument]:
        """Those that the page in front can show, with the one that it does show first."""
        return [
            each
            for each in self.recent(FileType.VOYAGE)
            if self.front in (each, *self.workspace.reach(each))
        ]

    def edit(self, document: AnyDocument, value: Stored, text: str) -> None:
        self.workspace.history.edit(document, value, text)
        if change := next_change(document, back=True):
            self._made_on[change] = self.front

    def next_change(self, back: bool) -> Change | None:
        """Undo goes back through what the page shows, and whatever else was changed from it."""
        if self.front is None:
            return None
        shown = [self.front, *self.voyages[:1]]
        changes = (next_change(each, back) for each in self.workspace.open)
        here = [c for c in changes if c and (c.document in shown or self._made_here(c))]
        here.sort(key=lambda change: change.serial, reverse=back)
        return here[0] if here else None

    def _made_here(self, change: Change) -> bool:
        return self._made_on.get(change) is self.front

    def close(self, document: AnyDocument) -> None:
        if self.front is document:
            self.turn_to(next((each for each in self.recent() if each is not document), None))
        self._seen = [each for each in self._seen if each is not document]
        self.workspace.close(document)
