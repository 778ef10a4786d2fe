"""This module has the library's commands for its selected ships, such as open and compare."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from shipyard.errors import InputError
from shipyard.files.read_ships import open_ship
from shipyard.gui import prompts
from shipyard.gui.library.file_watcher import LibraryWatcher
from shipyard.gui.library.totals_dialog import TotalsDialog, fleet_counts
from shipyard.gui.menu_command_handlers import MenuCommands
from shipyard.gui.time_sliced_tasks import with_progress
from shipyard.gui.widgets import (
    OneLineLabel,
    action,
    button,
    column,
    escape_ampersands,
    label,
    row,
    tool,
)
from shipyard.pausable_work import Work
from shipyard.reports.ship_comparison import MOST_COMPARED
from shipyard.ships.design import Design
from shipyard.units import counted, first_few
from shipyard.workspace.library.fleet_totals import fleet_lines, total_of, total_text
from shipyard.workspace.library.ship_summary import Listing

MOST_OPENED = 20


class ShipCommands:
    """This class holds the buttons that open, copy, compare, export or forget selected ships.

    It also keeps the tray of ships that are set aside to be compared.
    """

    def __init__(
        self,
        collection: LibraryWatcher,
        commands: MenuCommands,
        chosen: Callable[[], list[Listing]],
    ) -> None:
        self.collection = collection
        self.commands = commands
        self.chosen = chosen
        self.session = commands.session
        self.parent = commands.parent
        self.set_aside: list[Path] = []  # to compare, found by any number of searches
        self.open_button = button("Open", self.open)
        self.variant_button = button("Duplicate as a variant", self.duplicate)
        self.compare_button = button("Add to comparison", self.compare)
        self.export_button = button("Export or print…", self.export)
        self.totals_button = button("Totals…", self.totals)
        self.forget_button = button("Forget", self.forget)
        self.open_button.setProperty("role", "primary")
        self.variant_button.setToolTip(
            "Start a ship that follows this one, but for what you change"
        )
        self.compare_button.setToolTip("Set ships side by side. Ctrl+click selects several")
        self.totals_button.setToolTip("Add up the selected ships, with how many there are of each")
        self.forget_button.setToolTip("Take it out of the library. The file is not deleted")
        self.buttons = column(
            row((self.open_button, 1), (self.variant_button, 1), self.totals_button),
            row((self.compare_button, 1), (self.export_button, 1), self.forget_button),
            spacing=6,
        )
        self.tray = QFrame()
        self.tray_names = OneLineLabel()
        self.tray.setObjectName("notice")
        self.tray_button = button("Compare", self._compare_those_set_aside)
        self.tray_button.setProperty("role", "primary")
        empty = tool("x", "Empty the comparison", partial(self._put_aside, []))
        heading = label("To compare:", "heading")
        self.tray.setLayout(row(heading, (self.tray_names, 1), self.tray_button, empty, margin=5))

    def _readable_paths(self) -> list[Path]:
        return [each.path for each in self._readable()]

    def refresh(self) -> None:
        listings = self.collection.listings
        self.set_aside = [
            path for path in self.set_aside if path in listings and not listings[path].trouble
        ]
        self._refresh_buttons()
        self._refresh_tray()

    def _refresh_buttons(self) -> None:
        paths = self._readable_paths()
        self.open_button.setText(f"Open {len(paths):,} ships" if len(paths) > 1 else "Open")
        if len(paths) > 1 and not self.set_aside:
            self.compare_button.setText(f"Compare {len(paths):,} ships")
        elif len(paths) == 1 and paths[0] in self.set_aside:
            self.compare_button.setText("Leave out of comparison")
        else:
            self.compare_button.setText("Add to comparison")
        for each in self._needing_a_ship():
            each.setEnabled(bool(paths))
        self.forget_button.setEnabled(any(not each.is_example for each in self.chosen()))

    def _needing_a_ship(self) -> list[QPushButton]:
        return [
            self.open_button,
            self.variant_button,
            self.compare_button,
            self.totals_button,
            self.export_button,
        ]

    def _refresh_tray(self) -> None:
        names = ", ".join(self.collection.listings[path].name for path in self.set_aside)
        is_enough = len(self.set_aside) > 1
        if is_enough:
            self.tray_names.setText(names)
            self.tray_button.setText(f"Compare {len(self.set_aside)} ships")
        else:
            self.tray_names.setText(f"{names}. Now find another ship to add.")
            self.tray_button.setText("Compare")
        self.tray_button.setEnabled(is_enough)
        self.tray.setVisible(bool(self.set_aside))

    def fill(self, menu: QMenu) -> None:
        """Fill a right-click menu with the library's commands for the selected ships, such as Open.

        Each item mirrors one of the buttons under the ship's preview.
        """
        for each in [*self._needing_a_ship(), self.forget_button]:
            action(menu, each.text(), each.click).setEnabled(each.isEnabled())

    def _designs(self, paths: Sequence[Path]) -> list[Design]:
        def reading() -> Work[list[Design]]:
            designs = []
            for path in paths:
                designs.append(open_ship(path))
                yield
            return designs

        self._warn_of_unsaved(paths)
        try:
            return with_progress(self.parent, "Reading the ships…", reading()) or []
        except InputError as error:
            prompts.tell(self.parent, str(error))
            return []

    def _warn_of_unsaved(self, paths: Sequence[Path]) -> None:
        listings = self.collection.listings
        files = {file for path in paths for file in (path, *listings[path].follows)}
        ships = self.session.workspace.all(Design)
        if unsaved := [each.title for each in ships if each.path in files and each.modified]:
            self.session.notice(
                "The library has the ships as they are saved, without your unsaved changes to "
                f"{first_few(unsaved, 3)}."
            )

    def _first_few(self) -> list[Path]:
        paths = self._readable_paths()
        if len(paths) > MOST_OPENED:
            self.session.notice(
                f"Only the first {MOST_OPENED} of {len(paths):,} ships were opened."
            )
        return paths[:MOST_OPENED]

    def open(self) -> None:
        self.collection.file_commands.open(self._first_few())

    def duplicate(self) -> None:
        try:
            for path in self._first_few():
                self.commands.variant(self.session.workspace.load_to_follow(path))
        except InputError as error:
            prompts.tell(self.parent, str(error))

    def _readable(self) -> list[Listing]:
        return [each for each in self.chosen() if not each.trouble]

    def totals(self) -> None:
        dialog = TotalsDialog(self.parent, self.session, self._readable())
        dialog.finished.connect(self.collection.changed)
        dialog.open()

    def total_text(self) -> str:
        total = total_of(fleet_lines(self._readable(), fleet_counts(self.session.preferences)))
        return total_text(total, self.session.scale.tons(total.tons))

    def export(self, printing: bool = False) -> None:
        self.commands.output.export_ships(self._designs(self._readable_paths()), printing)

    def compare(self) -> None:
        """Compare the ships selected in the library, or shortlist them to be compared later.

        Several ships are compared at once if the shortlist is empty, and otherwise are added to it.
        A single ship is added to the shortlist, or removed if it is already there.
        """
        paths = self._readable_paths()
        if len(paths) > 1 and not self.set_aside:
            self._show_comparison(paths)
        elif len(paths) == 1 and paths[0] in self.set_aside:
            self._put_aside([path for path in self.set_aside if path != paths[0]])
        else:
            self._put_aside(list(dict.fromkeys([*self.set_aside, *paths])))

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
        """Fill the Folders menu, which adds and drops folders and lists forgotten ships again."""
        collection = self.collection
        folders = collection.folders
        menu.clear()
        action(menu, "Add a folder…", self.add_folder)
        for folder in folders:
            others = [other for other in folders if other != folder]
            stop_listing = partial(collection.use_folders, others)
            action(menu, escape_ampersands(f"Stop listing {folder}"), stop_listing)
        if hidden := list(filter(os.path.isfile, collection.forgotten)):
            menu.addSeparator()
            text = f"List {counted(len(hidden), 'forgotten ship')} again"
            action(menu, text, partial(collection.recall, hidden))
