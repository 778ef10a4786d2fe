"""What can be done with the ships that are chosen, and the tray of those set aside to compare."""

import os
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QMenu

from shipyard.errors import InputError
from shipyard.files.ships import open_ship
from shipyard.gui import prompts
from shipyard.gui.commands import Commands
from shipyard.gui.jobs import with_progress
from shipyard.gui.library.collection import Collection
from shipyard.gui.widgets import OneLine, action, button, column, label, row, tool, unmarked
from shipyard.reports.comparison import MOST_COMPARED
from shipyard.ships.design import Design
from shipyard.units import counted
from shipyard.workspace.library.listing import Listing

MOST_OPENED = 20


class ShipCommands:
    def __init__(
        self, collection: Collection, commands: Commands, chosen: Callable[[], list[Listing]]
    ) -> None:
        self.collection, self.commands, self.chosen = collection, commands, chosen
        self.session, self.parent = commands.session, commands.parent
        self.set_aside: list[Path] = []  # to compare, found by any number of searches
        self.open_button = button("Open", self.open)
        self.variant_button = button("Duplicate as a variant", self.duplicate)
        self.compare_button = button("Add to comparison", self.compare)
        self.export_button = button("Export or print…", self.export)
        self.forget_button = button("Forget", self.forget)
        self.open_button.setProperty("role", "primary")
        self.variant_button.setToolTip("Start a new ship from a copy of this one")
        self.compare_button.setToolTip("Set ships side by side. Ctrl+click selects several")
        self.forget_button.setToolTip("Take it out of the library. The file is not deleted")
        self.buttons = column(
            row((self.open_button, 1), (self.variant_button, 1)),
            row((self.compare_button, 1), (self.export_button, 1), self.forget_button),
            spacing=6,
        )
        self.tray, self.tray_names = QFrame(), OneLine()
        self.tray.setObjectName("notice")
        self.tray_button = button("Compare", self._compare_those_set_aside)
        self.tray_button.setProperty("role", "primary")
        empty = tool("x", "Empty the comparison", partial(self._put_aside, []))
        heading = label("To compare:", "heading")
        self.tray.setLayout(row(heading, (self.tray_names, 1), self.tray_button, empty, margin=5))

    def _sound(self) -> list[Path]:
        return [each.path for each in self.chosen() if not each.trouble]

    def refresh(self) -> None:
        listings, sound = self.collection.listings, self._sound()
        self.set_aside = [p for p in self.set_aside if p in listings and not listings[p].trouble]
        several, is_aside = len(sound) > 1, bool(sound) and sound[0] in self.set_aside
        self.open_button.setText(f"Open {len(sound):,} ships" if several else "Open")
        if several and not self.set_aside:
            self.compare_button.setText(f"Compare {len(sound):,} ships")
        elif is_aside and not several:
            self.compare_button.setText("Leave out of comparison")
        else:
            self.compare_button.setText("Add to comparison")
        for each in (
            self.open_button,
            self.variant_button,
            self.compare_button,
            self.export_button,
        ):
            each.setEnabled(bool(sound))
        self.forget_button.setEnabled(any(not each.is_example for each in self.chosen()))
        names = ", ".join(listings[path].name for path in self.set_aside)
        is_enough = len(self.set_aside) > 1
        self.tray_names.setText(names if is_enough else f"{names}. Now find another ship to add.")
        self.tray_button.setText(f"Compare {len(self.set_aside)} ships" if is_enough else "Compare")
        self.tray_button.setEnabled(is_enough)
        self.tray.setVisible(bool(self.set_aside))

    def fill(self, menu: QMenu) -> None:
        for each in (
            self.open_button,
            self.variant_button,
            self.compare_button,
            self.export_button,
            self.forget_button,
        ):
            action(menu, each.text(), each.click).setEnabled(each.isEnabled())

    def _designs(self, paths: Sequence[Path]) -> list[Design]:
        def reading() -> Generator[None, None, list[Design]]:
            designs = []
            for path in paths:
                designs.append(open_ship(path))
                yield
            return designs

        try:
            return with_progress(self.parent, "Reading the ships…", reading()) or []
        except InputError as error:
            prompts.tell(self.parent, str(error))
            return []

    def _first_few(self) -> list[Path]:
        if len(paths := self._sound()) > MOST_OPENED:
            self.session.notice(
                f"Only the first {MOST_OPENED} of {len(paths):,} ships were opened."
            )
        return paths[:MOST_OPENED]

    def open(self) -> None:
        self.collection.file_commands.open(self._first_few())

    def duplicate(self) -> None:
        for design in self._designs(self._first_few()):
            self.commands.variant(design)

    def export(self, printing: bool = False) -> None:
        self.commands.output.export_ships(self._designs(self._sound()), printing)

    def compare(self) -> None:
        sound = self._sound()
        if len(sound) > 1 and not self.set_aside:
            self._show_comparison(sound)
        elif len(sound) == 1 and sound[0] in self.set_aside:
            self._put_aside([path for path in self.set_aside if path != sound[0]])
        else:
            self._put_aside(list(dict.fromkeys([*self.set_aside, *sound])))

    def _put_aside(self, paths: list[Path]) -> None:
        if len(paths) > MOST_COMPARED:
            self.session.notice(f"A comparison holds up to {MOST_COMPARED} ships.")
        self.set_aside = paths[:MOST_COMPARED]
        self.refresh()

    def _compare_those_set_aside(self) -> None:
        self._show_comparison(self.set_aside)

    def _show_comparison(self, paths: Sequence[Path]) -> None:
        # One too many, so that the dialog says that some are left out.
        if designs := self._designs(paths[: MOST_COMPARED + 1]):
            self.commands.compare(designs)

    def forget(self) -> None:
        if own := [each for each in self.chosen() if not each.is_example]:
            paths = [each.path for each in own]
            self.collection.forget(paths)
            what = own[0].name if len(own) == 1 else counted(len(own), "ship")
            text = f"The library no longer lists {what}. No file was deleted."
            self.session.notice(text, "List again", partial(self.collection.recall, paths))

    def add_folder(self) -> None:
        if folder := prompts.folder_to_use(self.parent, "Add a folder to the library"):
            self.collection.use_folders([*self.collection.folders, folder])

    def list_folders(self, menu: QMenu) -> None:
        collection, folders = self.collection, self.collection.folders
        menu.clear()
        action(menu, "Add a folder…", self.add_folder)
        for each in folders:
            others = partial(collection.use_folders, [f for f in folders if f != each])
            action(menu, unmarked(f"Stop listing {each}"), others)
        if hidden := list(filter(os.path.isfile, collection.forgotten)):
            menu.addSeparator()
            text = f"List {counted(len(hidden), 'forgotten ship')} again"
            action(menu, text, partial(collection.recall, hidden))
