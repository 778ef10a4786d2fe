"""A map together with the maps inside it, as the rules want it: one value, which is an atlas."""

import operator
from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakKeyDictionary

from shipyard.stored import FileType, Link, Stored
from shipyard.workspace.documents import AnyDocument

Versions = Mapping[AnyDocument, Stored]
AS_THEY_ARE: Versions = {}


class Atlases:
    def __init__(self, known: Mapping[str, AnyDocument]) -> None:
        self._known = known
        self._kept = WeakKeyDictionary[AnyDocument, tuple[list[Stored], Stored]]()

    def of(self, document: AnyDocument, instead: Versions = AS_THEY_ARE) -> list[AnyDocument]:
        """The maps inside it, each after those inside that, and then the document itself."""
        found, begun = list[AnyDocument](), set[AnyDocument]()

        def visit(each: AnyDocument) -> None:
            begun.add(each)
            for link in instead.get(each, each.value).links if each.kind == FileType.MAP else ():
                if (inner := self._known.get(link.document)) and inner not in begun:
                    visit(inner)
            found.append(each)

        visit(document)
        return found

    def value(self, document: AnyDocument) -> Stored:
        """The same object until one of its maps changes."""
        if document.kind != FileType.MAP or not document.value.links:
            return document.value
        values = [each.value for each in self.of(document)]
        seen, atlas = self._kept.get(document) or ([], document.value)
        if len(seen) != len(values) or any(map(operator.is_not, seen, values)):
            atlas = self._bound(document, AS_THEY_ARE)
            self._kept[document] = values, atlas
        return atlas

    def _bound(self, document: AnyDocument, instead: Versions) -> Stored:
        """A link that leads back to a map which holds it gets no copy."""
        bound: dict[str, Stored] = {}

        def with_copy(link: Link) -> Link:
            return replace(link, copy=bound.get(link.document))

        for each in self.of(document, instead):
            bound[each.id] = instead.get(each, each.value).with_links(with_copy)
        return bound[document.id]

    def seen_from(self, follower: Stored, leader: AnyDocument, value: Stored) -> Stored:
        """What a document follows when the leader has that value. For a map, it is the atlas."""
        if leader.kind == FileType.MAP and follower.file_type == FileType.VOYAGE:
            for root in filter(None, (self._known.get(link.document) for link in follower.links)):
                if leader in self.of(root):
                    is_now = value is leader.value
                    return self.value(root) if is_now else self._bound(root, {leader: value})
        return value
