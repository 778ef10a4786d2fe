"""This module sets up a ship, a map and a voyage, in files and in a workspace with no window."""

import uuid

from shipyard.files.save_any_document import save
from shipyard.travel.voyage import Voyage
from shipyard.workspace.recovery import RecoveryWriter, copies_in, restore
from shipyard.workspace.workspace import Workspace
from tests.maps.charting import changed, chart, traced
from tests.travel.making import example

PLACES = {"A": (0, 0), "B": (4, 0), "C": (9, 0), "D": (9, 9)}


def write_files(folder):
    on = chart(PLACES, name="Reach")
    save(example("merchant"), folder / "a.ship")
    save(on, folder / "a.map")
    save(traced(on, "ABC", Voyage(name="Run", ship="a.ship", map="a.map")), folder / "a.voyage")


class Desk:
    def __init__(self, folder):
        self.folder, self.workspace = folder, Workspace()
        self.history = self.workspace.history
        self.recovery = RecoveryWriter(folder / "recovery" / uuid.uuid4().hex, self.workspace)
        self.workspace.checkpoint = self.recovery.keep

    def opened(self):
        self.voyage = self.workspace.load(self.folder / "a.voyage")
        self.ship, self.map = self.workspace.targets(self.voyage)
        return self

    def edit(self, document, **keys):
        self.history.edit(document, document.value.edit(**keys), "Edit")

    def move(self, number, **keys):
        self.history.edit(self.map, changed(self.map.value, "place", number, **keys), "Move")

    @property
    def lengths(self):
        return [leg.distance.amount for leg in self.voyage.value.leg]

    def offered(self):
        """Return the recovery copies that the next start would find, if this window died now."""
        return copies_in([self.recovery.folder], [])

    def crashed(self):
        """Return the next window, with this one's unsaved work restored."""
        later = Desk(self.folder)
        later.restored = restore(later.workspace, self.offered())
        return later
