"""This module has the Overview section of a campaign's page."""

from collections.abc import Callable, Iterator
from functools import partial

from shipyard.campaign.problems import problems_of
from shipyard.campaign.voyage_profit import profit_of
from shipyard.gui.base_page import Panes
from shipyard.gui.campaign.changed_design_bar import ChangedDesignBar
from shipyard.gui.campaign.costs_form import CostsPanel
from shipyard.gui.campaign.details_forms import CampaignPanel, VesselPanel
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.map_and_timeline import MapAndTimeline
from shipyard.gui.campaign.new_campaign_and_vessel import AddVesselDialog
from shipyard.gui.campaign.vessel_cards import VesselCards
from shipyard.gui.campaign.voyage_and_cargo_lists import CargoPanel, VoyagesPanel
from shipyard.gui.inputs import LazyTabs
from shipyard.gui.widgets import (
    OneLineLabel,
    Panel,
    button,
    column,
    label,
    row,
    set_text_or_hide,
    tip,
)
from shipyard.reports.vessel_summary import job_outlook, profit_text
from shipyard.units import chance

MOST_WARNINGS = 3
MOST_JOBS = 2


class VesselsPanel(Panel):
    """This panel shows the vessels, and what the selected one can do next."""

    def __init__(self, editor: CampaignEditor, play: Callable[[], object]) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.cards = VesselCards(editor)
        self.changed_design = ChangedDesignBar(editor, is_narrow=True)
        self.start_play = play
        self.title = OneLineLabel("heading")
        self.outlook = label(wrap=True)
        self.next = button("Next voyage", lambda: editor.attempt(editor.next_voyage))
        self.next.setToolTip("Plan a voyage from where this vessel's plans leave it")
        self.mark = button(
            "Mark as flown", lambda: editor.attempt(partial(editor.mark_as_flown, self))
        )
        self.open = button("Plan", self._open)
        self.play = button("Play", self._play)
        self.add = button("Add a vessel…", self.add_vessel)
        self.next.setProperty("role", "primary")
        voyage = row(self.open, self.play, (self.mark, 1))
        parts = (
            self.changed_design,
            self.title,
            self.outlook,
            voyage,
            row((self.next, 1), (self.add, 1)),
        )
        self.setLayout(column((self.cards, 1), *parts, spacing=5))
        editor.worked_out.connect(self._follow_odds)
        editor.changed.connect(self._allow)  # the menu presses these from any section
        self._allow()

    def _follow_odds(self) -> None:
        if self.isVisible():
            self._show_outlook()

    def add_vessel(self) -> None:
        AddVesselDialog(self, self.editor).ask("Add it")

    def _open(self) -> None:
        self.editor.open_voyage()

    def _play(self) -> None:
        self._open()
        self.start_play()

    def refresh(self) -> None:
        history = self.editor.history
        self.cards.refresh()
        self.changed_design.refresh()
        title = ""
        if history and history.trip and not history.now.is_gone:
            when = "Now" if history.is_under_way else "Next"
            title = f"{when}: {history.trip.name}"
        set_text_or_hide(self.title, title)
        for each in (self.open, self.play, self.mark):
            each.setVisible(bool(title))
        self._show_outlook()

    def _allow(self) -> None:
        editor, history = self.editor, self.editor.history
        trip = history.trip if history else None
        self.next.setEnabled(history is not None and not history.now.is_gone)
        self.play.setEnabled(bool(trip and trip.plan.rows and not trip.start.stranded))
        self.mark.setEnabled(editor.can_mark)
        title, use = "Mark as flown", "Settle it as planned"
        if trip and trip.plan.has_dice:
            title, use = "Roll it all", "Mark it as flown, with Shipyard rolling every die"
        self.mark.setText(title)
        self.mark.setToolTip(use if editor.can_mark else "It needs a voyage whose plan arrives")

    def _show_outlook(self) -> None:
        set_text_or_hide(self.outlook, "\n".join(self._outlook_lines()))

    def _outlook_lines(self) -> Iterator[str]:
        """Yield sentences forecasting the selected vessel's current voyage and first few open jobs.

        They give the voyage's profit, its chance of arriving if uncertain, and each job's
        prospects.
        """
        state, vessel, history = self.editor.state, self.editor.vessel, self.editor.history
        if vessel is None or history is None or not history.trip or len(history.trip.lines) < 2:
            return
        outlook = self.editor.outlooks.get(vessel)
        profit = profit_text(state, profit_of(state, vessel, history.current).value)
        arrive = outlook.arrive.get(history.current, 1) if outlook else 1
        if arrive < 1:
            yield f"{profit}. Chance of arriving: {chance(arrive)}."
        else:
            yield f"{profit}."
        for contract in state.manifest(vessel).open_jobs[:MOST_JOBS]:
            yield f"{contract.job.title[:40]}: {job_outlook(state, contract, outlook)}."


class OverviewSection(Panel):
    """This section of a campaign's page shows the vessels, the map and detail tabs side by side."""

    def __init__(self, editor: CampaignEditor, play: Callable[[], object]) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.warnings = label(role="warning", wrap=True)
        self.fleet = VesselsPanel(editor, play)
        self.situation = MapAndTimeline(editor)
        pages = {
            "Cargo": CargoPanel,
            "Voyages": VoyagesPanel,
            "Vessel": VesselPanel,
            "Costs": CostsPanel,
            "Campaign": CampaignPanel,
        }
        self.side = LazyTabs(
            "The vessel's business", {t: partial(p, editor) for t, p in pages.items()}
        )
        panes = [(self.fleet, 21, 1), (self.situation, 39, 5), (self.side, 30, 3)]
        self.setLayout(column(self.warnings, (Panes(editor.session, "campaign", panes), 1)))

    def refresh(self) -> None:
        problems = problems_of(self.editor.state)
        shown = list(problems[:MOST_WARNINGS])
        whole_list = ""
        if len(problems) > MOST_WARNINGS:
            shown.append(f"Point here for {len(problems) - MOST_WARNINGS:,} more.")
            whole_list = "\n".join(problems[:40])
        set_text_or_hide(self.warnings, " ".join(shown))
        self.warnings.setToolTip(tip(whole_list))
