"""This module tells the GM that a vessel's design has changed, and offers to bring it into line."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from shipyard.base_model import Model
from shipyard.campaign.basic_edits import with_vessels_added
from shipyard.campaign.changed_designs import corrected, design_change, next_stay, sisters_behind
from shipyard.campaign.missing_craft import craft_to_add, missing_craft
from shipyard.form_fields import ControlKind, FormBinding, FormField, remark
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.entries.add_entry_menu import ask_for
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.gui.entries.refit_choices import (
    CRAFT_COME_LATER,
    craft_fields,
    shape_at_risk,
    shape_fields,
)
from shipyard.gui.entries.refit_stow_retire_dialogs import RefitDialog, once_over
from shipyard.gui.widgets import OneLineLabel, button, column, label, row
from shipyard.reports.vessel_summary import design_change_text, missing_craft_text, overload_warning
from shipyard.ships.design import StowedCraft
from shipyard.units import first_few
from shipyard.workspace.campaign_open_save import new_craft

MOST_NAMES = 3
ABOUT_CORRECTIONS = (
    "This is for putting a mistake right. It costs nothing, takes no time and mends no damage. "
    "Past voyages stay as they were flown, and the players' log says nothing of it."
)


class CorrectionAnswers(Model):
    """This is what the GM chooses in giving a vessel its changed design for nothing."""

    with_sisters: bool = True
    keeps_shape: bool = True
    adds_craft: bool = True


class TakeChangeDialog(DraftDialog[CorrectionAnswers]):
    """This dialog gives a vessel its changed design for nothing, and any others like it too."""

    def __init__(self, parent: QWidget, editor: CampaignEditor, vessel: int) -> None:
        super().__init__(parent, "Take the change free", CorrectionAnswers(), 30)
        self.editor = editor
        self.vessel = vessel
        self.sisters = sisters_behind(editor.state, vessel)
        change = design_change(editor.state, vessel)
        assert change
        self.design_change = change

    @property
    def vessels(self) -> list[int]:
        return [self.vessel, *self.sisters] if self.draft.with_sisters else [self.vessel]

    @property
    def missing_craft(self) -> dict[int, list[StowedCraft]]:
        """These are the craft that each vessel in port would lack. Any other's come later."""
        state = self.editor.state
        in_port = (index for index in self.vessels if not state.histories[index].is_under_way)
        return {index: craft_to_add(state, index, self.design_change.present) for index in in_port}

    def fields(self, form: FormBinding[CorrectionAnswers]) -> Iterator[FormField]:
        state = self.editor.state
        history = state.histories[self.vessel]
        yield remark("change", design_change_text(state, self.vessel), ControlKind.PLAIN)
        if history.is_under_way:
            when = once_over(history, next_stay(state, self.vessel))
            yield remark("when", f"It takes the change {when}.", ControlKind.PLAIN)
        if self.sisters:
            names = [state.campaign.vessel[index].name[:20] for index in self.sisters]
            also = f"Also {first_few(names, MOST_NAMES)}"
            yield form.check(lambda draft: draft.with_sisters, also)
        kept, present, _ = self.design_change
        yield from shape_fields(form, lambda draft: draft.keeps_shape, kept, present)
        craft = [each for lacking in self.missing_craft.values() for each in lacking]
        yield from craft_fields(form, lambda draft: draft.adds_craft, craft)
        if history.is_under_way and craft_to_add(state, self.vessel, present):
            yield remark("later", CRAFT_COME_LATER)
        warnings = (overload_warning(state, index, present, False) for index in self.vessels)
        over = list(filter(None, warnings))[:MOST_NAMES]
        yield remark("overload", " ".join(over), ControlKind.WARNING)
        yield remark("about", ABOUT_CORRECTIONS)

    def finish(self) -> None:
        kept, present, _ = self.design_change
        shape = shape_at_risk(kept, present) if self.draft.keeps_shape else None
        state = self.editor.state
        campaign = corrected(state, self.vessels, shape)
        if self.draft.adds_craft:
            craft = new_craft(self.editor.session.workspace, state, self.missing_craft)
            campaign = with_vessels_added(campaign, craft)
        self.editor.apply(campaign, "Take the change free")


class ChangedDesignBar(QWidget):
    """This bar appears while the selected vessel differs from its design, and offers a refit.

    If the vessel only lacks some of its craft, it offers to add those. A narrow one has its buttons
    under its words.
    """

    def __init__(self, editor: CampaignEditor, is_narrow: bool) -> None:
        super().__init__()
        self.editor = editor
        self.text = label(wrap=True) if is_narrow else OneLineLabel()
        self.refit = button("Refit to it…", lambda: ask_for(RefitDialog, self, editor.subject))
        self.refit.setToolTip("Pay a yard to rebuild this vessel to its design as that is now")
        self.free = button("Take it free…", self._take_it_free)
        self.free.setToolTip("Correct a mistake in this vessel, with no price and no time")
        self.add_craft = button("Add the missing craft", lambda: editor.attempt(self._add_craft))
        self.add_craft.setToolTip("Put them aboard as vessels, at no price")
        if is_narrow:
            buttons = row((self.refit, 1), (self.free, 1), (self.add_craft, 1))
            self.setLayout(column(self.text, buttons, spacing=5))
        else:
            self.setLayout(row((self.text, 1), self.refit, self.free, self.add_craft))
        self.hide()

    def _take_it_free(self) -> None:
        if self.editor.vessel is not None:
            TakeChangeDialog(self, self.editor, self.editor.vessel).ask("Take it")

    def _add_craft(self) -> None:
        state, vessel = self.editor.state, self.editor.vessel
        if vessel is not None:
            wanted = {vessel: missing_craft(state, vessel)}
            craft = new_craft(self.editor.session.workspace, state, wanted)
            self.editor.apply(with_vessels_added(state.campaign, craft), "Add the missing craft")

    def refresh(self) -> None:
        state, vessel = self.editor.state, self.editor.vessel
        if vessel is None or self.editor.session.faces_players:
            self.hide()
            return
        change = design_change_text(state, vessel)
        text = change or missing_craft_text(state, vessel)
        self.text.setText(text)
        self.refit.setVisible(bool(change))
        self.free.setVisible(bool(change))
        self.add_craft.setVisible(not change)
        self.setVisible(bool(text))
