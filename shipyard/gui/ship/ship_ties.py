"""This module carries out the commands that tie the ship in view to other designs, or open them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import InputError
from shipyard.gui import prompts
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.time_sliced_tasks import with_progress
from shipyard.ships import family_edits
from shipyard.ships.design import Design
from shipyard.ships.link_problems import link_problems
from shipyard.ships.slot_address import Address
from shipyard.stored_document import Link
from shipyard.workspace.documents import Document

UseDesign = Callable[[Document[Design]], None]


class ShipTies:
    """This class chooses, changes and opens the class and the craft of the ship being edited."""

    def __init__(self, parent: QWidget, editor: ShipEditor) -> None:
        self.parent = parent
        self.editor = editor
        self.session = editor.session
        self.workspace = editor.session.workspace

    def open_ships(self) -> Iterator[Document[Design]]:
        """Yield the open ships that this one could follow without making a circle."""
        own = self.editor.document
        for ship in self.workspace.all(Design):
            if ship is not own and own not in self.workspace.ships.followed_by(ship):
                yield ship

    def use(self, act: UseDesign, ship: Document[Design]) -> None:
        """Tie this ship to another in some way, or tell the GM why that cannot be done."""
        assert self.editor.document
        problems = list(link_problems(self.editor.design))
        try:
            self.workspace.ships.check_can_follow(self.editor.document, ship)
            act(ship)
        except REFUSALS as error:
            self.session.notice(f"{ship.title} cannot be used here. {explain(error, placed=False)}")
        for mended in set(problems).difference(link_problems(self.editor.design)):
            self.session.withdrawn.emit(mended)

    def use_file(self, act: UseDesign, path: Path) -> None:
        try:
            self.use(act, self.workspace.load_to_follow(path))
        except InputError as error:
            self.session.notice(str(error))

    def ask_for_files(self, act: UseDesign, title: str, most: int = 1) -> None:
        own = self.editor.document
        folder = own.path.parent if own and own.path else self.session.preferences.folder
        for path in prompts.files_to_open(self.parent, title, folder, "Ships (*.ship)")[:most]:
            self.use_file(act, path)

    def _open(self, link: Link | None, copy: Design, follow: UseDesign) -> None:
        """Show a design. One with no file is made from its copy, and is followed from then on."""
        ship = self.workspace.target(link, Design) if link else None
        if ship is None:
            ship = self.workspace.add(copy)
            follow(ship)
        self.session.show(ship)

    def tie_to_class(self, ship_class: Document[Design]) -> None:
        editor = self.editor
        tied = family_edits.with_class(
            editor.design, editor.stage, ship_class.link, ship_class.value
        )
        editor.apply(tied, "Tie to a class")

    def tie_to_named_class(self) -> None:
        """Tie a ship to the one that it was once copied from, asking for the file if need be."""
        from shipyard.workspace.library.find_by_name import finding_by_name

        assert self.editor.document
        name = self.editor.stats.design.variant_of
        named = [ship for ship in self.open_ships() if ship.value.name == name]
        if len(named) == 1:
            self.use(self.tie_to_class, named[0])
            return
        sources = self.session.preferences.library_sources
        work = finding_by_name(name, self.editor.document.path, sources)
        paths = with_progress(self.parent, "Looking for the class…", work)
        if paths and len(paths) == 1:
            self.use_file(self.tie_to_class, paths[0])
        elif paths is not None:
            self.ask_for_files(self.tie_to_class, f"Choose the file of {name[:60]}")

    def untie(self) -> None:
        own = family_edits.without_class(self.editor.design, self.editor.stage)
        self.editor.apply(own, "Make it a ship of its own")

    def _move_class(self, ship_class: Document[Design]) -> None:
        editor = self.editor
        moved = family_edits.with_class_moved(editor.design, editor.stage, ship_class.link)
        editor.apply(moved, "Find the class")

    def open_class(self) -> None:
        tie = self.editor.stats.design.based_on
        assert tie
        self._open(tie.link, tie.design.standalone(), self._move_class)

    def find_class(self) -> None:
        tie = self.editor.stats.design.based_on
        assert tie
        found = partial(self._found, tie.link, self._move_class)
        self.ask_for_files(found, f"Find {tie.design.name[:60]}")

    def _found(self, lost: Link | None, follow: UseDesign, ship: Document[Design]) -> None:
        """Follow a design. If its old file is gone, offer to lead the other ships to it too."""
        follow(ship)
        if lost and lost.file and ship.path and not Path(lost.file).exists():
            text = f"Other ships may still look for {Path(lost.file).name}."
            self.session.notice(text, "Lead them here too", partial(self._lead_all, lost, ship))

    def _lead_all(self, lost: Link, ship: Document[Design]) -> None:
        self.workspace.ships.lead_from(Path(lost.file), ship)
        self.workspace.changed()
        self.session.ship_saved.emit(ship.path, ship.value, Path(lost.file))

    def use_as_upper_stage(self, ship: Document[Design]) -> None:
        editor = self.editor
        stack = family_edits.with_stage_following(
            editor.design, editor.stage + 1, ship.link, ship.value
        )
        editor.apply(stack, "Change the upper stage")

    def stow(self, ship: Document[Design]) -> None:
        stowed = partial(family_edits.with_stowed, ship=ship.value, follows=ship.link)
        self.editor.change_slots(stowed, "Add a craft")

    def _set_craft(self, address: Address, index: int, link: Link | None, ship: Design) -> None:
        changed = family_edits.with_craft_following(self.editor.design, address, index, link, ship)
        self.editor.apply(changed, "Change a craft")

    def craft_follows(self, address: Address, index: int, ship: Document[Design]) -> None:
        def follow(design: Document[Design]) -> None:
            self._set_craft(address, index, design.link, design.value)

        self._found(self.editor.design.slot(address).craft[index].follows, follow, ship)

    def freeze_craft(self, address: Address, index: int) -> None:
        self._set_craft(address, index, None, self.editor.design.slot(address).craft[index].ship)

    def open_craft(self, address: Address, index: int) -> None:
        craft = self.editor.design.slot(address).craft[index]
        self._open(craft.follows, craft.ship, partial(self.craft_follows, address, index))
