"""This module has a port's yard: repairs, ammunition and fuel, each at one click."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from shipyard.campaign.insurance import claim_for
from shipyard.campaign.port_refuelling import with_tanks_filled
from shipyard.campaign.state import CampaignState
from shipyard.campaign.yard_quotes import rearmed_at_yard, repair_quote
from shipyard.gui.entries.damage_dialogs import repair_or_ask
from shipyard.gui.port.deal_controls import DealButton
from shipyard.gui.port.editing_state import PortAction, PortEditor
from shipyard.gui.widgets import column, label, row, tip
from shipyard.reports.port_page_text import YardLine, ammunition_line, fuel_line, repair_line
from shipyard.reports.running_cost_text import claim_text

BUTTON_LINES = 7  # wide
ELSEWHERE = YardLine("The yard quotes once the vessel is here.")
BLANK = YardLine("")


def _insured_repair_line(state: CampaignState, index: int) -> YardLine:
    line = repair_line(state, index)
    claim = claim_for(state, index, repair_quote(state, index).price.value)
    return line._replace(text=f"{line.text} {claim_text(claim, state.campaign.currency)}".strip())


class YardService(QWidget):
    """A YardService is one quote, with the button that accepts it."""

    def __init__(self, verb: str, accept: Callable[[], None]) -> None:
        super().__init__()
        self.quote = label(wrap=True)
        self.accept = DealButton(verb, accept)
        self.accept.setMinimumWidth(self.fontMetrics().height() * BUTTON_LINES)
        self.setLayout(row((self.quote, 1), self.accept))

    def show_line(self, line: YardLine) -> None:
        self.quote.setText(line.text)
        self.quote.setToolTip(tip(line.working))
        self.accept.setEnabled(line.is_on_offer)
        self.accept.setAccessibleDescription(line.text)
        self.setVisible(bool(line.text))


class YardPanel(QWidget):
    """This panel quotes for all that a port can do for the vessel that is there."""

    def __init__(self, editor: PortEditor) -> None:
        super().__init__()
        self.editor = editor
        self.repair = YardService("Repair", self._repair)
        self.rearm = self._service(
            "Rearm", lambda state, call: rearmed_at_yard(state, call.visit.vessel)
        )
        self.fuel = self._service("Fill the tanks", with_tanks_filled)
        self.setLayout(column(label("Yard", "heading"), self.repair, self.rearm, self.fuel))
        editor.changed.connect(self.refresh)

    def _service(self, verb: str, action: PortAction) -> YardService:
        return YardService(verb, lambda: self.editor.act(action, verb))

    def _repair(self) -> None:
        campaign, call = self.editor.campaign, self.editor.call
        if call and self.editor.state is campaign.subject.state:  # the quote is not out of date
            target = campaign.subject._replace(vessel=call.visit.vessel)
            campaign.attempt(lambda: repair_or_ask(self, target))

    def refresh(self) -> None:
        state, call, seen = self.editor.state, self.editor.call, self.editor.seen
        lines = [ELSEWHERE if call else BLANK, BLANK, BLANK]
        if call and call.visit.is_here:
            index = call.visit.vessel
            lines = [
                _insured_repair_line(state, index),
                ammunition_line(state, index),
                fuel_line(state, call),
            ]
        for service, line in zip((self.repair, self.rearm, self.fuel), lines, strict=True):
            service.show_line(line._replace(text=seen(line.text), working=seen(line.working)))
