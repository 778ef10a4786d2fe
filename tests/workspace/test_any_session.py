"""These tests open, edit, link, undo, save, discard and crash in seeded random orders."""

import random
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from shipyard.maps.map_model import Chart
from shipyard.ships.design import Design
from shipyard.stored_document import Link, StoredDocument
from shipyard.travel.voyage import Voyage
from shipyard.workspace.workspace import Workspace
from tests.maps.charting import changed, chart, traced
from tests.workspace.desk import PLACES, Desk, write_files


class Sitting:
    """This class keeps its own account of what each file holds and how each document began."""

    def __init__(self, folder, dice):
        self.folder, self.dice, self.serial = folder, dice, count(1)
        self.desk, self.began, self.files = Desk(folder), {}, {}
        for path in folder.glob("a.*"):
            self.files[path] = self.contents(Workspace(), path)

    @property
    def workspace(self):
        return self.desk.workspace

    def contents(self, workspace, document):
        """Return a value with each link replaced by the file that it leads to."""
        if isinstance(document, Path):
            document = workspace.load(document)
        known = workspace.known
        return document.value.with_links(
            lambda link: Link(link.to, str(link.document and (known[link.document].source or "")))
        )

    def pick(self, model=StoredDocument):
        return self.dice.choice(self.workspace.all(model) or [None])

    def open(self):
        self.workspace.load(self.dice.choice(sorted(self.files)))

    def new(self):
        name = f"New {next(self.serial)}"
        blank = [Design(name=name, tl=9, sm=7), chart(PLACES, name=name), Voyage(name=name)]
        self.workspace.add(self.dice.choice(blank), pristine=self.dice.random() < 0.5)

    def edit(self):
        if document := self.pick():
            self.desk.edit(document, name=f"Name {next(self.serial)}")

    def move(self):
        if on := self.pick(Chart):
            moved = changed(on.value, "place", self.dice.randrange(4), y=next(self.serial))
            self.desk.history.edit(on, moved, "Move")

    def link(self):
        voyage, ship, on = self.pick(Voyage), self.pick(Design), self.pick(Chart)
        if voyage and ship and on:
            linked = voyage.value.edit(ship=ship.link, map=on.link)
            names = self.dice.sample(sorted(PLACES), 3)
            self.desk.history.edit(voyage, traced(on.value, names, linked), "Link")

    def undo(self):
        if document := self.pick():
            self.desk.history.undo(document)

    def redo(self):
        if document := self.pick():
            self.desk.history.redo(document)

    def save(self):
        if document := self.pick():
            for each in (*(d for d in self.workspace.needed_by(document) if not d.path), document):
                elsewhere = self.folder / f"{next(self.serial)}.{each.kind}"
                path = each.path if each.path and self.dice.random() < 0.7 else elsewhere
                self.workspace.save(each, path)
                self.files[path] = self.contents(self.workspace, each)
                assert not each.modified

    def discard(self):
        if document := self.pick():
            self.workspace.close(document)
            del self.began[document]
            assert not document.path or document.value.name == self.files[document.path].name

    def crash(self):
        def described(workspace, documents):
            targets = {each: [t.value for t in workspace.targets(each)] for each in documents}
            return Counter(
                (each.path, self.contents(workspace, each), *targets[each]) for each in documents
            )

        self.desk.recovery.keep()
        # Where only the ship inside a voyage's file would differ, there is nothing to restore.
        offered = {copy.file.stem for copy in self.desk.offered()}
        unsaved = [each for each in self.workspace.open if each.modified]
        for each in (each for each in unsaved if each.id not in offered):
            assert self.contents(self.workspace, each) == self.files[each.path]
        lost = described(self.workspace, [each for each in unsaved if each.id in offered])
        self.desk, self.began = self.desk.crashed(), {}
        assert not lost - described(self.workspace, self.desk.restored)

    def check(self):
        for each in self.workspace.open:
            self.began.setdefault(each, each.done[0].before.value if each.done else each.value)
            if each.path and not each.modified:
                assert self.contents(self.workspace, each) == self.files[each.path]

    def finish(self):
        while document := next((each for each in self.workspace.open if each.done), None):
            self.desk.history.undo(document)
        # A map that was saved and closed cannot be undone, and its voyages go on following it.
        undone = {each: (each.restored or each).value for each in self.workspace.open}
        assert undone == self.began
        assert {path: self.contents(Workspace(), path) for path in self.files} == self.files


STEPS = {
    Sitting.open: 3,
    Sitting.new: 1,
    Sitting.edit: 3,
    Sitting.move: 4,
    Sitting.link: 2,
    Sitting.undo: 4,
    Sitting.redo: 2,
    Sitting.save: 3,
    Sitting.discard: 2,
    Sitting.crash: 1,
}


@pytest.mark.parametrize("seed", range(20))
def test_nothing_saved_is_lost_and_undoing_everything_restores_the_start(seed, tmp_path):
    write_files(tmp_path)
    dice = random.Random(seed)
    sitting = Sitting(tmp_path, dice)
    for step in dice.choices(list(STEPS), list(STEPS.values()), k=60):
        step(sitting)
        sitting.check()
    sitting.finish()
