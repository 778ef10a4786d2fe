"""The selected vessel's voyages, and its jobs and lots."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from shipyard.campaign import edits
from shipyard.campaign.cargo import Contract, Holding
from shipyard.campaign.problems import file_of
from shipyard.campaign.voyages import Progress
from shipyard.errors import InputError
from shipyard.gui import prompts
from shipyard.gui.campaign.dealings import BuyDialog, JobDialog, SellDialog
from shipyard.gui.campaign.editor import CampaignEditor
from shipyard.gui.campaign.entries import ChangeDialog, ask_for
from shipyard.gui.campaign.lines import Cells, Column, LinesTable
from shipyard.gui.widgets import Panel, action, button, column, row, unmarked
from shipyard.reports.vessels import PROGRESS, job_outlook, job_route
from shipyard.stored import FileType
from shipyard.travel.voyage import Voyage
from shipyard.units import DASH, chance, counted, in_currency
from shipyard.workspace.documents import AnyDocument


class VoyagesPage(Panel):
    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed, editor.worked_out)
        self.editor = editor
        columns = [
            Column("Voyage", stretches=True),
            Column("Ends"),
            Column("Stage"),
            Column("Profit", True),
        ]
        blank = "Press “Next voyage” to plan the first."
        self.table = LinesTable("Voyages, the latest first", columns, self._word, blank)
        self.add, self.menu = button("Add a voyage", bool), QMenu(self)
        self.add.setMenu(self.menu)
        self.menu.aboutToShow.connect(self._list_voyages)
        self.open, self.remove = button("Open", self._open), button("Remove", self._remove)
        self.remove.setToolTip("Take it off this vessel's list. Its file stays")
        self.table.activated.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._allow)
        self.setLayout(
            column((self.table, 1), row(self.add, None, self.open, self.remove), margin=2)
        )

    def _word(self, number: int) -> Cells:
        editor, state = self.editor, self.editor.state
        assert editor.history and editor.vessel is not None
        trip = editor.history.stages[number].trip
        if trip is None:
            name = file_of(editor.history.vessel.voyages[number])
            return Cells((name, DASH, "Missing", DASH), alarms=[0, 2])
        stage, outlook = PROGRESS[trip.progress], editor.outlooks.get(editor.vessel)
        if trip.progress == Progress.WAITING:
            return Cells((trip.stored.name, DASH, stage, DASH), True, [2])
        if outlook and outlook.arrive.get(number, 1) < 1:
            stage += f"\n{chance(outlook.arrive[number])} to arrive"
        profit = state.profit_of(editor.vessel, number)
        figures = (
            state.date(trip.end.hours).text,
            stage,
            in_currency(profit, editor.campaign.currency, True),
        )
        is_planned = trip.progress == Progress.PLANNED
        return Cells((trip.stored.name, *figures), is_planned, [2] if trip.plan.last else [])

    def refresh(self) -> None:
        history = self.editor.history
        self.table.show_items(range(len(history.vessel.voyages) if history else 0)[::-1])
        self.add.setEnabled(history is not None)
        self._allow()

    def _allow(self) -> None:
        history, number = self.editor.history, self.table.chosen
        self.remove.setEnabled(number is not None)
        self.open.setEnabled(bool(history and number is not None and history.stages[number].trip))

    def _open(self) -> None:
        if (number := self.table.chosen) is not None:
            self.editor.open_voyage(number)

    def _remove(self) -> None:
        editor, number = self.editor, self.table.chosen
        if number is not None and editor.vessel is not None:
            editor.apply(
                edits.without_voyage(editor.campaign, editor.vessel, number), "Remove a voyage"
            )

    def _list_voyages(self) -> None:
        self.menu.clear()
        history, number = self.editor.history, self.table.chosen
        if history and number is not None:
            again = self.editor.session.workspace.known.get(history.vessel.voyages[number].document)
            if again:
                action(self.menu, unmarked(f"{again.title}, again"), partial(self._add, again))
                self.menu.addSeparator()
        for offered, name in self.editor.session.on_offer(FileType.VOYAGE):
            action(self.menu, unmarked(name), partial(self._add, offered))
        self.menu.addSeparator()
        action(self.menu, "Another voyage…", self._ask)

    def _ask(self) -> None:
        folder, kind = self.editor.session.preferences.folder, "Shipyard voyages (*.voyage)"
        for path in prompts.files_to_open(self, "Add a voyage", folder, kind):
            self._add(path)

    def _add(self, chosen: AnyDocument | Path) -> None:
        try:
            document = (
                self.editor.session.workspace.load(chosen) if isinstance(chosen, Path) else chosen
            )
        except InputError as error:
            prompts.tell(self, str(error))
            return
        if voyage := document.holding(Voyage):
            self.editor.attempt(partial(self.editor.add_voyage, voyage))
        else:
            self.editor.session.notice(f"{document.title} is a {document.kind}, not a voyage.")
            self.editor.session.catch_up()


class CargoPage(Panel):
    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed, editor.worked_out)
        self.editor = editor
        columns = [Column("Jobs and lots", stretches=True), Column("Fee or profit", True)]
        blank = "A job is paid on arrival. A lot is cargo that you buy, to sell where it is dearer."
        self.table = LinesTable[Contract | Holding]("Jobs and lots", columns, self._word, blank)
        self.deals = {
            kind: button(f"{kind.title}…", partial(self._ask, kind))
            for kind in (JobDialog, BuyDialog, SellDialog)
        }
        self.table.activated.connect(self._change)
        action(self.table, "Change…", self._change)
        action(self.table, "Remove", self._remove, "Del")
        self.setLayout(column((self.table, 1), row(*self.deals.values(), None), margin=2))

    def _ask(self, kind: type[JobDialog | BuyDialog | SellDialog]) -> None:
        ask_for(kind, self, self.editor.subject)

    def _word(self, item: Contract | Holding) -> Cells:
        editor, currency = self.editor, self.editor.campaign.currency
        if isinstance(item, Contract):
            outlook = job_outlook(editor.state, item, editor.outlooks.get(editor.vessel or 0))
            text = f"{item.job.title}: {job_route(item)}.\n{outlook}."
            is_wrong = not item.is_done and (item.is_late or item.delivered is None)
            return Cells(
                (text, in_currency(item.job.fee, currency)), item.is_done, [0] if is_wrong else []
            )
        lot, date = item.lot, editor.state.date(item.bought.hours).text
        left = f"{counted(item.aboard, 'ton')} unsold" if item.left or item.aboard else "all sold"
        bought = f"{counted(lot.tons, 'ton')} at {in_currency(lot.price, currency)} on {date}"
        profit = in_currency(round(item.profit), currency, True) if item.aboard < lot.tons else DASH
        return Cells((f"{lot.name}: {left}.\nBought {bought}.", profit), not item.aboard)

    def refresh(self) -> None:
        editor, items = self.editor, list[Contract | Holding]()
        if editor.vessel is not None:
            manifest = editor.state.manifests[editor.vessel]
            items += [*manifest.contracts, *manifest.holdings]

        def order(item: Contract | Holding) -> tuple[bool, int]:
            return item.is_done if isinstance(item, Contract) else not item.aboard, -item.entry

        self.table.show_items(sorted(items, key=order))
        for kind, each in self.deals.items():
            each.setEnabled(kind.suits(editor.subject))

    def _change(self) -> None:
        if item := self.table.chosen:
            ChangeDialog(self, self.editor.subject, item.entry).ask("Change it")

    def _remove(self) -> None:
        if item := self.table.chosen:
            self.editor.remove_entry(item.entry)
