"""The Overview section of a campaign's page: the vessels, the map, and their business."""

from collections.abc import Callable
from functools import partial

from shipyard.campaign.problems import problems_of
from shipyard.campaign.profit import profit_of
from shipyard.gui.campaign.business import CargoPage, VoyagesPage
from shipyard.gui.campaign.cards import VesselCards
from shipyard.gui.campaign.editor import CampaignEditor
from shipyard.gui.campaign.forms import AboutPage, VesselPage
from shipyard.gui.campaign.joining import AddVesselDialog
from shipyard.gui.campaign.situation import Situation
from shipyard.gui.inputs import Pages
from shipyard.gui.page import Panes
from shipyard.gui.widgets import OneLine, Panel, button, column, label, row, say, tip
from shipyard.reports.vessels import job_outlook, profit_text
from shipyard.units import chance

MOST_WARNINGS, MOST_JOBS = 3, 2


class Fleet(Panel):
    """The vessels, and what the selected one can do next."""

    def __init__(self, editor: CampaignEditor, play: Callable[[], object]) -> None:
        super().__init__(editor.changed)
        self.editor, self.cards, self.start_play = editor, VesselCards(editor), play
        self.title, self.outlook = OneLine("heading"), label(wrap=True)
        self.next = button("Next voyage", lambda: editor.attempt(editor.next_voyage))
        self.next.setToolTip("Plan a voyage from where this vessel's plans leave it")
        self.mark = button(
            "Mark as flown", lambda: editor.attempt(partial(editor.mark_as_flown, self))
        )
        self.open, self.play = button("Plan", self._open), button("Play", self._play)
        self.add = button("Add a vessel…", self.add_vessel)
        self.next.setProperty("role", "primary")
        voyage = row(self.open, self.play, (self.mark, 1))
        parts = self.title, self.outlook, voyage, row((self.next, 1), (self.add, 1))
        self.setLayout(column((self.cards, 1), *parts, spacing=5))
        editor.worked_out.connect(lambda: self._show_outlook() if self.isVisible() else None)
        editor.changed.connect(self._allow)  # the menu presses these from any section
        self._allow()

    def add_vessel(self) -> None:
        AddVesselDialog(self, self.editor).ask("Add it")

    def _open(self) -> None:
        self.editor.open_voyage()

    def _play(self) -> None:
        self._open()
        self.start_play()

    def refresh(self) -> None:
        history = self.editor.history
        trip = history.trip if history and not history.now.is_gone else None
        self.cards.refresh()
        say(
            self.title,
            f"{'Now' if history and history.is_under_way else 'Next'}: {trip.name}" if trip else "",
        )
        for each in (self.open, self.play, self.mark):
            each.setVisible(trip is not None)
        self._show_outlook()

    def _allow(self) -> None:
        editor, history = self.editor, self.editor.history
        trip = history.trip if history else None
        self.next.setEnabled(history is not None and not history.now.is_gone)
        self.play.setEnabled(bool(trip and trip.plan.rows and not trip.start.stranded))
        self.mark.setEnabled(editor.can_mark)
        why = "It needs a voyage that arrives, with no dice to roll"
        self.mark.setToolTip("Settle it as planned" if editor.can_mark else why)

    def _show_outlook(self) -> None:
        editor, history, lines = self.editor, self.editor.history, []
        if history and history.trip and history.trip.lines[1:] and editor.vessel is not None:
            state, outlook = editor.state, editor.outlooks.get(editor.vessel)
            arrive = outlook.arrive.get(history.current, 1) if outlook else 1
            odds = f" Chance of arriving: {chance(arrive)}." if arrive < 1 else ""
            profit = profit_of(state, editor.vessel, history.current).value
            lines.append(f"{profit_text(state, profit)}.{odds}")
            jobs = state.manifest(editor.vessel).open_jobs
            lines += [
                f"{each.job.title[:40]}: {job_outlook(state, each, outlook)}."
                for each in jobs[:MOST_JOBS]
            ]
        say(self.outlook, "\n".join(lines))


class Overview(Panel):
    def __init__(self, editor: CampaignEditor, play: Callable[[], object]) -> None:
        super().__init__(editor.changed)
        self.editor, self.warnings = editor, label(role="warning", wrap=True)
        self.fleet, self.situation = Fleet(editor, play), Situation(editor)
        pages = {
            "Cargo": CargoPage,
            "Voyages": VoyagesPage,
            "Vessel": VesselPage,
            "Campaign": AboutPage,
        }
        self.side = Pages(
            "The vessel's business", {t: partial(p, editor) for t, p in pages.items()}
        )
        panes = [(self.fleet, 21, 1), (self.situation, 39, 5), (self.side, 30, 3)]
        self.setLayout(column(self.warnings, (Panes(editor.session, "campaign", panes), 1)))

    def refresh(self) -> None:
        problems = problems_of(self.editor.state)
        more = len(problems) - MOST_WARNINGS
        rest = [f"Point here for {more:,} more."] if more > 0 else []
        say(self.warnings, " ".join([*problems[:MOST_WARNINGS], *rest]))
        self.warnings.setToolTip(tip("\n".join(problems[:40]) if rest else ""))
