"""This module tracks which document is in front, and so what Undo and Redo apply to."""

from weakref import WeakKeyDictionary

from shipyard.stored_document import FileType, StoredDocument
from shipyard.workspace.documents import AnyDocument, UndoStep
from shipyard.workspace.undo_history import next_change
from shipyard.workspace.workspace import Workspace


class DocumentFocus:
    """This class remembers which document is in front, and the order in which the GM saw them."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.front: AnyDocument | None = None
        self._seen: list[AnyDocument] = []  # the most recent last
        self._made_on = WeakKeyDictionary[UndoStep, AnyDocument | None]()

    def notice(self, document: AnyDocument) -> None:
        """Record a document as the one that the GM has seen most recently."""
        self._seen = [*(each for each in self._seen if each is not document), document]

    def turn_to(self, document: AnyDocument | None) -> None:
        self.front = document
        if document:
            self.notice(document)

    def recent(self, kind: FileType | None = None) -> list[AnyDocument]:
        """List the open documents, starting with the one that the GM saw last."""
        order = dict.fromkeys([*reversed(self._seen), *reversed(self.workspace.open)])
        return [d for d in order if d in self.workspace.open and kind in (None, d.kind)]

    @property
    def voyages(self) -> list[AnyDocument]:
        """These are the open voyages that the current tab can show, the last seen first.

        Each is the tab's own document, or links to it.
        """
        return [
            each
            for each in self.recent(FileType.VOYAGE)
            if self.front in (each, *self.workspace.reach(each))
        ]

    def edit(self, document: AnyDocument, value: StoredDocument, text: str) -> None:
        self.workspace.history.edit(document, value, text)
        if change := next_change(document, back=True):
            self._made_on[change] = self.front

    def next_change(self, back: bool) -> UndoStep | None:
        """Return the edit that Undo (or Redo, if not `back`) would act on in the current tab.

        Undo covers the documents that the tab shows, and whatever else was edited from that tab.
        """
        if self.front is None:
            return None
        shown = [self.front, *self.voyages[:1]]
        here = []
        for document in self.workspace.open:
            change = next_change(document, back)
            if change and (change.document in shown or self._made_here(change)):
                here.append(change)
        if back:
            return max(here, key=lambda change: change.serial, default=None)
        return min(here, key=lambda change: change.serial, default=None)

    def _made_here(self, change: UndoStep) -> bool:
        return self._made_on.get(change) is self.front

    def close(self, document: AnyDocument) -> None:
        if self.front is document:
            others = (each for each in self.recent() if each is not document)
            self.turn_to(next(others, None))
        self._seen = [each for each in self._seen if each is not document]
        self.workspace.close(document)
