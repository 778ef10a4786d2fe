"""A campaign's page: the vessels, the map and timeline, and the books."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from shipyard.campaign.problems import problems_of
from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.campaign.books import LedgerPage, LogPage
from shipyard.gui.campaign.business import CargoPage, VoyagesPage
from shipyard.gui.campaign.cards import VesselCards
from shipyard.gui.campaign.editor import CampaignEditor
from shipyard.gui.campaign.entries import list_entries
from shipyard.gui.campaign.forms import AboutPage, VesselPage
from shipyard.gui.campaign.joining import AddVesselDialog
from shipyard.gui.campaign.sharing import pack
from shipyard.gui.campaign.situation import Situation
from shipyard.gui.inputs import Pages
from shipyard.gui.page import Area, Page, Panes
from shipyard.gui.widgets import OneLine, Panel, button, column, label, row, say, tip, tool
from shipyard.reports.vessels import job_outlook, profit_text
from shipyard.units import chance, in_currency

MOST_WARNINGS, MOST_JOBS = 3, 2
STEPS = {1: "+1 day", 7: "Advance a week"}


class Header(Panel):
    def __init__(self, editor: CampaignEditor, to_players: Callable[[], object]) -> None:
        super().__init__(editor.changed)
        self.editor, self.name, self.today, self.purse = editor, OneLine(), label(), label()
        self.after, self.warnings = label(role="muted"), label(role="warning", wrap=True)
        for each in (self.name, self.today, self.purse):
            each.setFont(resized(self.font(), 1.35, bold=True))
        self.steps = {
            days: button(text, partial(editor.advance, days)) for days, text in STEPS.items()
        }
        self.players = tool(
            "monitor", "Open a window for the players", to_players, "Players' screen"
        )
        self.pack = tool("package", "Put the whole campaign in one zip file", self._pack, "Pack…")
        today = row(label("Today", "muted"), self.today, *self.steps.values())
        purse = row(label("Purse", "muted"), self.purse, self.after)
        top = row((self.name, 1), today, purse, row(self.players, self.pack, spacing=2), spacing=22)
        self.setLayout(column(top, self.warnings))

    def _pack(self) -> None:
        pack(self, self.editor.session, self.editor.document)

    def refresh(self) -> None:
        state, currency = self.editor.state, self.editor.campaign.currency
        self.name.setText(self.editor.document.title)
        self.today.setText(state.date(state.today).text)
        self.purse.setText(in_currency(state.balance_now, currency))
        is_same = state.balance == state.balance_now
        say(
            self.after,
            "" if is_same else f"{in_currency(state.balance, currency)} after the plans",
        )
        problems = problems_of(state)
        more = len(problems) - MOST_WARNINGS
        rest = [f"Point here for {more:,} more."] if more > 0 else []
        say(self.warnings, " ".join([*problems[:MOST_WARNINGS], *rest]))
        self.warnings.setToolTip(tip("\n".join(problems[:40]) if rest else ""))


class Fleet(Panel):
    """The vessels, and what the selected one can do next."""

    def __init__(self, editor: CampaignEditor, play: Callable[[], object]) -> None:
        super().__init__(editor.changed)
        self.editor, self.cards, self.start_play = editor, VesselCards(editor), play
        self.title, self.outlook = OneLine("heading"), label(wrap=True)
        self.next = button("Next voyage", lambda: editor.attempt(editor.next_voyage))
        self.next.setToolTip("Plan a voyage from where this vessel's plans leave it")
        self.mark = button("Mark as flown", lambda: editor.attempt(editor.mark_as_flown))
        self.open, self.play = button("Plan", self._open), button("Play", self._play)
        self.events, menu = button("Add an event", bool), QMenu(self)
        self.events.setIcon(theme.icon("notebook-pen"))
        self.events.setMenu(menu)
        menu.aboutToShow.connect(lambda: list_entries(menu, self, editor.subject))
        self.add = button("Add a vessel…", self.add_vessel)
        self.next.setProperty("role", "primary")
        voyage = row(self.open, self.play, (self.mark, 1))
        parts = self.title, self.outlook, voyage, row((self.next, 1), (self.events, 1)), self.add
        self.setLayout(column((self.cards, 1), *parts, spacing=5))
        editor.worked_out.connect(self._show_outlook)

    def add_vessel(self) -> None:
        AddVesselDialog(self, self.editor).ask("Add it")

    def _open(self) -> None:
        if history := self.editor.history:
            self.editor.open_voyage(history.current)

    def _play(self) -> None:
        self._open()
        self.start_play()

    def refresh(self) -> None:
        editor, history = self.editor, self.editor.history
        trip = history.trip if history else None
        self.cards.refresh()
        say(
            self.title,
            f"{'Now' if history and history.is_under_way else 'Next'}: {trip.stored.name}"
            if trip
            else "",
        )
        for each in (self.open, self.play, self.mark):
            each.setVisible(trip is not None)
        self.next.setEnabled(history is not None and not history.has_retired)
        self.play.setEnabled(bool(trip and trip.plan.rows and not trip.start.stranded))
        self.mark.setEnabled(editor.can_mark)
        why = "It needs a voyage that arrives, with no dice to roll"
        self.mark.setToolTip("Settle it as planned" if editor.can_mark else why)
        self._show_outlook()

    def _show_outlook(self) -> None:
        editor, history, lines = self.editor, self.editor.history, []
        if history and history.trip and history.trip.plan.rows and editor.vessel is not None:
            state, outlook = editor.state, editor.outlooks.get(editor.vessel)
            arrive = outlook.arrive.get(history.current, 1) if outlook else 1
            odds = f" Chance of arriving: {chance(arrive)}." if arrive < 1 else ""
            lines.append(f"{profit_text(state, editor.vessel, history.current)}.{odds}")
            jobs = [each for each in state.manifests[editor.vessel].contracts if not each.is_done]
            lines += [
                f"{each.job.title[:40]}: {job_outlook(state, each, outlook)}."
                for each in jobs[:MOST_JOBS]
            ]
        say(self.outlook, "\n".join(lines))


class CampaignPage(Page):
    def __init__(
        self, editor: CampaignEditor, play: Callable[[], object], to_players: Callable[[], object]
    ) -> None:
        super().__init__()
        self.editor, self.header = editor, Header(editor, to_players)
        self.fleet, self.situation = Fleet(editor, play), Situation(editor)
        books = {"Ledger": LedgerPage, "Log": LogPage, "Voyages": VoyagesPage, "Cargo": CargoPage}
        books |= {"Vessel": VesselPage, "Campaign": AboutPage}
        self.side = Pages("The campaign's books", {t: partial(p, editor) for t, p in books.items()})
        panes = [(self.fleet, 21, 1), (self.situation, 39, 5), (self.side, 30, 3)]
        self.setLayout(column(self.header, (Panes(editor.session, "campaign", panes), 1), margin=6))

    def area(self, area: Area) -> QWidget | None:
        areas = {
            Area.MAIN: self.fleet.cards,
            Area.DETAILS: self.side,
            Area.LEGS: self.situation.timeline,
        }
        return areas.get(area)
