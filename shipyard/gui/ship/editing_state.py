"""This module holds the ship being edited, with its statistics and its selected slots.

Every view of the ship makes its edits through here.
"""

import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
from shipyard.gui.session import Session
from shipyard.ships import design_edits
from shipyard.ships.checks import Problem, problems_of
from shipyard.ships.design import Design, Slot, StowedCraft
from shipyard.ships.enums import FRONT, Harm, SystemSize
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_spans import next_empty_slot, size_at
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.ships.supplements_in_play import volumes_offered, with_supplement
from shipyard.units import counted
from shipyard.workspace.documents import AnyDocument, Document

if TYPE_CHECKING:
    from shipyard.ships.catalog_search import SystemOffer

SLOT_MIME = "application/x-shipyard-slot"
SYSTEM_MIME = "application/x-shipyard-system"
LONGEST_PICTURE_SIDE = 1200  # pixels


class SystemChoice(NamedTuple):
    """This holds the catalog id of a ship system to install and, for a battery, any weapon's id."""

    system: str
    weapon: str = ""


class _CopiedSlot(NamedTuple):
    """This is the slot last copied, with the links and the origin that the clipboard lacks."""

    text: bytes
    slot: Slot
    document: AnyDocument | None
    address: Address


def choice_of(offer: "SystemOffer") -> SystemChoice:
    system, weapon = offer.ids
    return SystemChoice(system, weapon)


def choice_in(text: str | None) -> SystemChoice | None:
    """Parse the ids of a ship system and any weapon from text, or return None if it is empty.

    The text comes from a row of the catalog, or from dragging one.
    """
    ids = (text or "").split()
    if not ids:
        return None
    weapon = ids[1] if len(ids) > 1 else ""
    return SystemChoice(ids[0], weapon)


def _slot_in(text: bytes) -> Slot:
    try:
        plain = json.loads(text)
    except ValueError:
        raise RefusedError("The clipboard's copy of it is damaged.") from None
    return Slot.model_validate(plain)


class ShipEditor(QObject):
    """The ShipEditor holds the ship that is being edited, and makes every change to it.

    It keeps what the ship's widgets share: the statistics, the problems, the selected slots and any
    preview.
    """

    changed = Signal()  # the statistics or the pins have changed
    selected = Signal()  # other slots are selected
    previewed = Signal()  # a preview has begun, changed or ended
    pointed = Signal()  # another slot is under the pointer

    stats: Stats  # of the stage in view, with its damage and the chosen power profile

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.document: Document[Design] | None = None
        self.stage = 0
        self.profile = ""
        self.selection = [Address(FRONT, 1)]
        self.under_pointer: Address | None = None  # on the hull, the picture or a deck plan
        self.problems: list[Problem] = []
        self.preview: Stats | None = None
        self.previewed_problems: list[Problem] = []
        self._copied: _CopiedSlot | None = None
        # The selection and the power profile of each ship in another tab.
        self._views: dict[AnyDocument, tuple[list[Address], str]] = {}
        self._pins: dict[AnyDocument, set[Address]] = {}
        session.shown.connect(self._follow_front)
        session.changed.connect(self._on_change)
        session.preferences_changed.connect(self._evaluate)

    @property
    def design(self) -> Design:
        return self.stats.whole

    @property
    def current(self) -> Address:
        return self.selection[-1]

    @property
    def size(self) -> SystemSize:
        """This is the size of a system put in the selected hull slot: whole, half or a third."""
        if self.current.part is None:
            return SystemSize.WHOLE
        return size_at(self.design, self.current)

    @property
    def pins(self) -> set[Address]:
        """These are the hull slots that the GM has pinned, which the optimizer leaves alone."""
        if self.document is None:
            return set()
        return self._pins.setdefault(self.document, set())

    def _follow_front(self) -> None:
        front = self.session.front
        document = front.holding(Design) if front else None
        if document is not self.document:
            if self.document:
                self._views[self.document] = self.selection, self.profile
            self.document = document
            self.selection, self.profile = [Address(FRONT, 1)], ""
            if document and document in self._views:
                self.selection, profile = self._views[document]
                self.profile = profile if profile in document.value.profiles else ""
            self.stage = self.current.stage
            self._evaluate()

    def _on_change(self, document: AnyDocument) -> None:
        if document is self.document:
            self._evaluate()

    def _evaluate(self) -> None:
        if self.document is None:
            return
        design = self.document.value
        self.stage = min(self.stage, len(design.stages()) - 1)
        if self.profile and self.profile not in design.profiles:
            self.profile = design_edits.profile_after(self.design, design, self.profile)
        whole = as_it_stands(design, self.profile)
        self.problems = problems_of(whole)
        self.stats = whole.stages()[self.stage]
        self.preview = None
        self.selection = list(dict.fromkeys(map(self.existing, self.selection)))
        self.under_pointer = None  # so that a GM who is typing sees the selected slot lit
        self.changed.emit()

    def existing(self, address: Address) -> Address:
        """Return a valid hull slot address, as close as possible to one that may be out of date.

        The slot may have been split into smaller ones, or made whole, since the address was taken.
        The result is always in the stage of the ship that is now being edited.
        """
        address = address._replace(stage=self.stage)
        parts = self.design.slot(address.whole).parts
        if not parts:
            return address.whole
        return address._replace(part=min(address.part or 0, len(parts) - 1))

    def view(self, stage: int | None = None, profile: str | None = None) -> None:
        """Switch the ship editor to another stage of a multi-stage ship, or another power profile.

        A power profile lists which of the ship's systems are switched on. The statistics are then
        recalculated.
        """
        if stage is not None:
            self.stage = stage
        if profile is not None:
            self.profile = profile
        self._evaluate()

    def select(self, places: Sequence[Address]) -> None:
        if places[-1].stage != self.stage:
            self.view(places[-1].stage)
        self.selection = list(dict.fromkeys(map(self.existing, places)))
        self.under_pointer = None
        self.selected.emit()

    def point_at(self, address: Address | None) -> None:
        if address != self.under_pointer:
            self.under_pointer = address
            self.pointed.emit()

    def apply(self, design: Design, text: str) -> None:
        """Replace the ship's design, as one step that the Undo menu calls `text`."""
        if self.document:
            self.session.edit(self.document, design, text)

    def change(self, change: Callable[[Design], Design], text: str = "Edit the ship") -> None:
        self.apply(change(self.design), text)

    def change_stage(self, change: Callable[[Design], Design], text: str = "Edit the ship") -> None:
        self.apply(design_edits.with_stage(self.design, self.stage, change), text)

    def _installed(self, choice: SystemChoice, targets: Sequence[Address]) -> Design:
        catalog = self.stats.catalog
        tl = self.stats.design.tl
        slot = design_edits.new_slot(catalog.system[choice.system], catalog, tl, choice.weapon)
        design = design_edits.installed(self.design, targets, slot)
        for volume in volumes_offered(design) - volumes_offered(self.design):
            design = with_supplement(design, volume, True)
        return design

    def install(self, choice: SystemChoice, targets: Sequence[Address] = ()) -> None:
        name = self.stats.catalog.system[choice.system].name
        targets = targets or self.selection
        self.replace_with(self._installed(choice, targets), targets, name, f"Install {name}")

    def replace_with(
        self, after: Design, targets: Sequence[Address], name: str, text: str = "Resize a system"
    ) -> None:
        """Replace the ship's design with `after`, and warn if other hull slots were overwritten.

        The edit is meant to change only the slots in `targets`. The warning blames `name`, and the
        Undo menu calls the edit `text`.
        """
        before = self.design
        self.apply(after, text)
        if lost := design_edits.displaced(before, after, targets):
            others = counted(len(lost), "other slot")
            self.session.notice(f"{name} also replaced what was in {others}. Undo brings it back.")

    def install_and_advance(self, choice: SystemChoice) -> None:
        """Install a system in the selected hull slots, and then select the next empty slot.

        This lets the GM fill a whole ship from the keyboard.
        """
        self.install(choice)
        if address := next_empty_slot(self.design, self.stage, self.selection):
            self.select([address])

    def try_out(self, design: Design | None) -> None:
        """Preview a changed ship design's statistics without applying the change.

        Passing None ends the preview.
        """
        stages = as_it_stands(design, self.profile).stages() if design else []
        if self.stage < len(stages):
            self.preview = stages[self.stage]
            self.previewed_problems = problems_of(stages[0])
            self.previewed.emit()
        elif self.preview:
            self.preview = None
            self.previewed_problems = []
            self.previewed.emit()

    def try_system(self, choice: SystemChoice | None, targets: Sequence[Address] = ()) -> None:
        """Preview the ship with a system installed in these slots, or in the selected ones."""
        if choice and self.document and choice.system in self.stats.catalog.system:
            self.try_out(self._installed(choice, targets or self.selection))
        else:
            self.try_out(None)

    def change_slots(self, change: Callable[[Slot], Slot], text: str = "Change a system") -> None:
        """Change the current hull slot, and each selected slot that holds the same system."""
        system = self.design.slot(self.current).system
        self.apply(
            design_edits.with_matching_slots(self.design, self.selection, system, change), text
        )

    def clear(self) -> None:
        self.apply(design_edits.emptied(self.design, self.selection), "Clear")

    def changed_slots(self, stats: Stats) -> dict[Address, int]:
        """Return the slots in view that differ from a class, each with the stage that has it."""
        if not any(stage.based_on for stage in stats.whole.stages()):
            return {}
        from shipyard.ships.family_edits import changed_slots

        return changed_slots(stats.whole, stats.stage)

    def change_in(self, address: Address) -> str:
        """Say how a slot differs from the ship's class, or return "" if it does not."""
        owner = self.changed_slots(self.stats).get(address.whole)
        if owner is None:
            return ""
        from shipyard.reports.variant_changes import slot_change

        variant = self.design.stages()[owner]
        change = slot_change(variant, address.whole._replace(stage=address.stage - owner))
        return f"Changed from {variant.variant_of}: {change}."

    def put_back(self) -> None:
        """Give the selected slots what the ship's class has in them."""
        from shipyard.ships.family_edits import with_slots_put_back

        self.apply(with_slots_put_back(self.design, self.selection), "Put back")

    def divide(self, size: SystemSize = SystemSize.SMALLER) -> None:
        design = self.design
        for address in self.selection:
            design = design_edits.divided(design, address, size)
        self.apply(design, "Divide a slot")

    def harm(self, state: Harm | None) -> None:
        """Mark the selected systems as disabled or destroyed, or with None as working."""
        self.apply(design_edits.harmed(self.design, self.selection, state), "Mark damage")

    def another_look(self) -> None:
        """Have the ship's picture drawn another way, which changes none of its figures."""
        from shipyard.ships.assorted_design_edits import with_next_look

        if self.design.picture:
            self.session.notice("Your own picture is in place of the drawing, so it has one look.")
        else:
            self.change(with_next_look, "Another look")

    def swap_picture(self, asker: QWidget, stage: int) -> None:
        """Ask the GM for an image of the ship or one of its stages, or remove the one that it has.

        Raise RefusedError if the chosen file is not a picture.
        """
        from shipyard.gui.picture_import import ask_for_picture

        picture = ""
        if not self.design.stages()[stage].picture:
            picture = ask_for_picture(asker, LONGEST_PICTURE_SIDE) or ""
        changed = design_edits.with_stage(
            self.design, stage, lambda ship: ship.edit(picture=picture)
        )
        self.apply(changed, "Change the picture")

    def toggle_pins(self) -> None:
        """Pin the selected slots, or unpin them if they are all pinned already."""
        chosen = {address.whole for address in self.selection}
        if chosen <= self.pins:
            self.pins.difference_update(chosen)
        else:
            self.pins.update(chosen)
        self.changed.emit()

    def copy_slot(self) -> None:
        from shipyard.files.toml_writing import to_plain

        slot = self.design.slot(self.current)
        text = json.dumps(to_plain(slot.with_craft(StowedCraft.as_copy))).encode()
        self._copied = _CopiedSlot(text, slot, self.document, self.current)
        data = QMimeData()
        data.setData(SLOT_MIME, text)
        QApplication.clipboard().setMimeData(data)

    def _slot_to_paste(self, text: bytes) -> tuple[Slot, Address | None]:
        """Return the slot on the clipboard, with its address if it was copied from this ship."""
        copied = self._copied
        if copied is None or copied.text != text:
            return _slot_in(text), None
        return copied.slot, copied.address if copied.document is self.document else None

    def paste_slot(self) -> bool:
        """Paste a copied slot into the selected ones. Return False if there is none to paste."""
        from shipyard.ships.assorted_design_edits import with_pasted_slot

        data = QApplication.clipboard().mimeData()
        if not (self.document and data and data.hasFormat(SLOT_MIME)):
            return False
        try:
            text = bytes(data.data(SLOT_MIME).data())
            slot, source = self._slot_to_paste(text)
            self.apply(with_pasted_slot(self.design, self.selection, slot, source), "Paste")
        except REFUSALS as error:
            self.session.notice(f"That slot cannot be pasted here. {explain(error)}")
        return True
