"""This module has the controls that go around a voyage's table of legs and its fuel plot.

They include the buttons that add legs, the choice of ship, and warnings with suggested fixes.
"""

from functools import partial

from PySide6.QtWidgets import QWidget

from shipyard.base_model import words
from shipyard.drawing.fuel_curves import AXES
from shipyard.gui.inputs import DropDown
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.legs.fuel_plot_panel import ArrivalTimes, LinkedPlot
from shipyard.gui.legs.table import LegsTable
from shipyard.gui.widgets import (
    Panel,
    action,
    button,
    column,
    escape_ampersands,
    label,
    menu_tool,
    row,
    set_text_or_hide,
    tip,
    tool,
)
from shipyard.reports.voyage_verdict import verdict, warnings
from shipyard.ships.design import Design
from shipyard.stored_document import FileType, Link
from shipyard.travel.craft_edits import flown_by
from shipyard.travel.enums import LegKind
from shipyard.units import chance

MOST_FIXES = 4
MOST_WARNINGS = 2
LEG_NAMES = {LegKind.STOP: "Stop to refuel", LegKind.COMBAT: "Fight"}


def verdict_of(editor: VoyageEditor) -> str:
    """Return a line on how the voyage ends, its chance of arriving, and any late delivery."""
    odds = ""
    if editor.odds:
        odds = f" Chance of arriving: {chance(editor.odds.arrive)}."
    place = editor.in_campaign
    if place is None:
        return verdict(editor.plan) + odds
    if place.trip.start.stranded:
        return place.not_yet
    from shipyard.reports.vessel_summary import lateness_text  # only a campaign loads its code

    late = lateness_text(place.state, place.vessel, place.number)
    return f"{late} {verdict(editor.plan)}{odds}".lstrip()


class LegTools(QWidget):
    """This toolbar has the buttons that add, duplicate and delete a voyage's legs."""

    def __init__(self, editor: VoyageEditor, table: LegsTable) -> None:
        super().__init__()
        self.editor = editor
        self.table = table
        self.add, kinds = menu_tool("plus", "Add a leg after the selected one", "Add a leg")
        for kind in LegKind:
            action(kinds, LEG_NAMES.get(kind, words(kind)), partial(self._add, kind))
        copy = tool("copy", "Duplicate the selected legs", table.duplicate)
        delete = tool("trash-2", "Delete the selected legs", table.delete)
        self.setLayout(row(self.add, copy, delete, spacing=2))

    def _add(self, kind: LegKind) -> None:
        if self.editor.add_leg(kind):
            self.table.setFocus()


class FuelAndArrivalPlots(QWidget):
    """This widget plots a voyage's remaining fuel, beside a histogram of its arrival times.

    The histogram appears only while die rolls still to come make the time uncertain.
    """

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__()
        self.plot = LinkedPlot(editor, self)
        self.histogram = ArrivalTimes(editor, self)
        self.axis = DropDown("The plot's axis", [(axis, f"Plot by {axis}") for axis in AXES])
        self.axis.chosen.connect(self.plot.use_axis)
        self.setLayout(row((self.plot, 1), self.histogram, spacing=0))


class ShipChooser(Panel):
    """This list chooses which open ship flies the voyage."""

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed, editor.session.documents_changed)
        self.editor = editor
        self.ship = DropDown[Link]("The ship that flies it")
        self.ship.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.ship.chosen.connect(self._choose)
        self.setLayout(row(label("Flown by", "muted"), self.ship))

    def _choose(self, ship: Link) -> None:
        editor = self.editor
        editor.apply(flown_by(editor.voyage, ship, editor.plan.rules[0].craft), "Change the ship")

    def refresh(self) -> None:
        session = self.editor.session
        ships = dict.fromkeys(filter(None, [*session.workspace.all(Design), session.voyage_ship]))
        offered = [(each.link, session.workspace.title_of(each)) for each in ships]
        self.ship.offer([*offered, (Link(FileType.SHIP), "No ship (typed figures)")])
        self.ship.show_value(self.editor.voyage.ship)


class AdvicePanel(Panel):
    """This panel shows a voyage's warnings, and buttons that apply fixes if it would not arrive.

    It also says why the GM's last edit was refused, if it was.
    """

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed, editor.worked_out)
        self.editor = editor
        self.warnings = label("", "warning", True)
        self.refusal = label("", "error", True)
        self.offer = label("To get there:", "muted")
        self.fix_buttons = [button("", partial(self._fix, index)) for index in range(MOST_FIXES)]
        for each in self.fix_buttons:
            each.setAccessibleDescription("Applies this fix to the voyage")
        fixes = row(self.offer, *self.fix_buttons, None)
        self.setLayout(column(fixes, self.refusal, self.warnings, spacing=1))
        self.refusal.hide()
        editor.refused.connect(self._refuse)
        editor.changed.connect(self.refusal.hide)
        self.refresh()

    def _refuse(self, reason: str) -> None:
        set_text_or_hide(self.refusal, f"Not changed. {reason[:1].upper()}{reason[1:]}")

    def _fix(self, index: int) -> None:
        self.editor.apply_fix(self.editor.fixes[index])

    def refresh(self) -> None:
        found = warnings(self.editor.plan)
        text = " ".join(found[:MOST_WARNINGS])
        if len(found) > MOST_WARNINGS:
            text += f" ({len(found) - MOST_WARNINGS} more under Odds, on the voyage's page)"
        set_text_or_hide(self.warnings, text)
        fixes = self.editor.fixes
        self.offer.setVisible(bool(fixes))
        for index, each in enumerate(self.fix_buttons):
            each.setVisible(index < len(fixes))
            if index < len(fixes):
                each.setText(escape_ampersands(fixes[index].label))
                each.setToolTip(tip(f"{fixes[index].detail} Undo takes it back.".strip()))
