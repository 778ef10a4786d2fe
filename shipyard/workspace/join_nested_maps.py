"""This module joins an open map and the maps inside it into one value, an atlas, for the rules."""

import operator
from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakKeyDictionary

from shipyard.stored_document import FileType, Link, StoredDocument
from shipyard.workspace.documents import AnyDocument

Versions = Mapping[AnyDocument, StoredDocument]
AS_THEY_ARE: Versions = {}


class AtlasCache:
    """This class builds and caches each open map's atlas: the map with its inner maps filled in."""

    def __init__(self, known: Mapping[str, AnyDocument]) -> None:
        self._known = known
        self._kept = WeakKeyDictionary[AnyDocument, tuple[list[StoredDocument], StoredDocument]]()

    def of(self, document: AnyDocument, instead: Versions = AS_THEY_ARE) -> list[AnyDocument]:
        """List the maps nested in a map document, innermost first, and then the document itself."""
        found: list[AnyDocument] = []
        begun: set[AnyDocument] = set()

        def visit(each: AnyDocument) -> None:
            begun.add(each)
            if each.kind == FileType.MAP:
                for link in instead.get(each, each.value).links:
                    inner = self._known.get(link.document)
                    if inner and inner not in begun:
                        visit(inner)
            found.append(each)

        visit(document)
        return found

    def value(self, document: AnyDocument) -> StoredDocument:
        """Return a document's contents, and for a map include the smaller maps that it links to.

        The same object is returned until one of those maps changes.
        """
        if document.kind != FileType.MAP or not document.value.links:
            return document.value
        values = [each.value for each in self.of(document)]
        seen, atlas = self._kept.get(document) or ([], document.value)
        if len(seen) != len(values) or any(map(operator.is_not, seen, values)):
            atlas = self._bound(document, AS_THEY_ARE)
            self._kept[document] = values, atlas
        return atlas

    def _bound(self, document: AnyDocument, instead: Versions) -> StoredDocument:
        """Return a map in which each link carries a copy of the inner map that it names.

        A link that leads back to an enclosing map gets no copy.
        """
        bound: dict[str, StoredDocument] = {}

        def with_copy(link: Link) -> Link:
            return replace(link, copy=bound.get(link.document))

        for each in self.of(document, instead):
            bound[each.id] = instead.get(each, each.value).with_links(with_copy)
        return bound[document.id]

    def seen_from(
        self, follower: StoredDocument, leader: AnyDocument, value: StoredDocument
    ) -> StoredDocument:
        """Return the data that a document needs to update itself when one it links to changes.

        `leader` is the linked document and `value` is its contents, which are usually returned as
        they are. But if it is one of a voyage's maps, return the voyage's outermost map with all
        the nested maps, using `value` for that one.
        """
        if leader.kind != FileType.MAP or follower.file_type != FileType.VOYAGE:
            return value
        for link in follower.links:
            root = self._known.get(link.document)
            if root and leader in self.of(root):
                if value is leader.value:
                    return self.value(root)
                return self._bound(root, {leader: value})
        return value
