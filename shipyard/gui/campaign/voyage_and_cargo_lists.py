"""These panels list the selected vessel's voyages, and its jobs and lots of cargo."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from shipyard.campaign.amendments import without_trip
from shipyard.campaign.cargo import Contract, Holding
from shipyard.campaign.changed_designs import older_hull_on
from shipyard.campaign.ledger import VesselLine
from shipyard.campaign.next_voyage import on_its_own
from shipyard.campaign.problems import file_of
from shipyard.campaign.vessel_state import LogLine
from shipyard.campaign.voyage_profit import profit_of
from shipyard.campaign.work_out_vessel_voyage import VoyageProgress
from shipyard.errors import InputError
from shipyard.gui import prompts
from shipyard.gui.campaign import amend_dialogs
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.read_only_table import LinesTable, RowCells, TableColumn
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.entries.job_and_cargo_dialogs import (
    BuyDialog,
    EndJobDialog,
    JobDialog,
    SellDialog,
    VesselEntryDialog,
)
from shipyard.gui.prompts import Reply
from shipyard.gui.widgets import Panel, action, button, column, escape_ampersands, row
from shipyard.reports.vessel_summary import PROGRESS, job_outlook, job_route
from shipyard.stored_document import FileType
from shipyard.travel.play import restarted
from shipyard.travel.voyage import Voyage
from shipyard.units import DASH, chance, counted, in_currency
from shipyard.workspace.documents import AnyDocument

NAME_COLUMN = 0
STAGE_COLUMN = 2


class VoyagesPanel(Panel):
    """This panel lists the selected vessel's voyages, and adds, opens and removes them."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed, editor.worked_out)
        self.editor = editor
        columns = [
            TableColumn("Voyage", stretches=True),
            TableColumn("Ends"),
            TableColumn("Stage"),
            TableColumn("Profit", True),
        ]
        blank = "Press “Next voyage” to plan the first."
        self.table = LinesTable("Voyages, the latest first", columns, self._word, blank)
        self.add = button("Add a voyage", bool)
        self.menu = QMenu(self)
        self.add.setMenu(self.menu)
        self.menu.aboutToShow.connect(self._list_voyages)
        self.open = button("Open", self._open)
        self.remove = button("Remove", self._remove)
        self.copy = button("Export", self._export)
        self.copy.setToolTip("Open a copy in a tab of its own, which can be saved as a file")
        self.table.activated.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._allow)
        self.setLayout(
            column(
                (self.table, 1), row(self.add, None, self.open, self.copy, self.remove), margin=2
            )
        )

    def _word(self, number: int) -> RowCells:
        editor, state = self.editor, self.editor.state
        assert editor.history and editor.vessel is not None
        trip = editor.history.stages[number].trip
        if trip is None:
            name = file_of(state.voyages[editor.vessel][number].file)
            return RowCells((name, DASH, "Missing", DASH), alarms=[NAME_COLUMN, STAGE_COLUMN])
        name = state.places.renamed(trip.name)
        stage = PROGRESS[trip.progress]
        outlook = editor.outlooks.get(editor.vessel)
        if trip.progress == VoyageProgress.WAITING:
            return RowCells((name, DASH, stage, DASH), is_planned=True, alarms=[STAGE_COLUMN])
        if outlook and outlook.arrive.get(number, 1) < 1:
            stage += f"\n{chance(outlook.arrive[number])} to arrive"
        profit = profit_of(state, editor.vessel, number).value
        ends = state.date(trip.end.hours).text
        texts = name, ends, stage, in_currency(profit, editor.campaign.currency, sign=True)
        alarms = [STAGE_COLUMN] if trip.plan.last else []
        return RowCells(texts, trip.progress == VoyageProgress.PLANNED, alarms)

    def refresh(self) -> None:
        history = self.editor.history
        count = len(history.trips) if history else 0
        self.table.show_items(range(count)[::-1])
        self.add.setEnabled(history is not None)
        self._allow()

    def _allow(self) -> None:
        history, number = self.editor.history, self.table.chosen
        self.remove.setEnabled(number is not None)
        for each in (self.open, self.copy):
            each.setEnabled(bool(history and number is not None and history.stages[number].trip))

    def _open(self) -> None:
        if (number := self.table.chosen) is not None:
            self.editor.open_voyage(number)

    def _export(self) -> None:
        editor, number = self.editor, self.table.chosen
        if number is not None and editor.vessel is not None:
            voyage = on_its_own(editor.state, editor.vessel, number)
            if ship := older_hull_on(editor.state, editor.vessel, number):
                voyage = voyage.edit(ship=editor.session.workspace.stand_in(ship, None).link)
            editor.session.add(voyage)

    def _remove(self) -> None:
        editor, number, vessel = self.editor, self.table.chosen, self.editor.vessel
        if number is None or vessel is None:
            return

        def remove() -> None:
            without = without_trip(editor.state, vessel, number)
            editor.subject.amend(self, without, "Remove this voyage", Reply.REMOVE)

        editor.attempt(remove)

    def _list_voyages(self) -> None:
        self.menu.clear()
        editor, number = self.editor, self.table.chosen
        if editor.history and number is not None and (trip := editor.history.stages[number].trip):
            again = partial(editor.add_voyage, restarted(trip.stored.voyage))
            action(
                self.menu,
                escape_ampersands(f"{trip.name[:60]}, again"),
                partial(editor.attempt, again),
            )
            self.menu.addSeparator()
        for offered, name in self.editor.session.on_offer(FileType.VOYAGE):
            action(self.menu, escape_ampersands(name), partial(self._add, offered))
        self.menu.addSeparator()
        action(self.menu, "Another voyage…", self._ask)

    def _ask(self) -> None:
        folder = self.editor.session.preferences.folder
        kind = "Shipyard voyages (*.voyage)"
        for path in prompts.files_to_open(self, "Add a voyage", folder, kind):
            self._add(path)

    def _add(self, chosen: AnyDocument | Path) -> None:
        """Give the selected vessel a copy of a voyage, closing any file opened just to copy it."""
        session = self.editor.session
        was_open = list(session.workspace.open)
        try:
            document = session.workspace.load(chosen) if isinstance(chosen, Path) else chosen
        except InputError as error:
            prompts.tell(self, str(error))
            return
        session.workspace.open = was_open
        if voyage := document.holding(Voyage):
            self.editor.attempt(partial(self.editor.add_voyage, voyage.value))
        else:
            session.notice(f"{document.title} is a {document.kind}, not a voyage.")
        session.catch_up()


class CargoPanel(Panel):
    """This panel lists the selected vessel's jobs and lots, with buttons to trade."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed, editor.worked_out)
        self.editor = editor
        columns = [TableColumn("Jobs and lots", stretches=True), TableColumn("Fee or profit", True)]
        blank = "A job is paid on arrival. A lot is cargo that you buy, to sell where it is dearer."
        self.table = LinesTable[Contract | Holding]("Jobs and lots", columns, self._word, blank)
        self.deals = {
            kind: button(f"{kind.title}…", partial(self._ask, kind))
            for kind in (JobDialog, BuyDialog, SellDialog, EndJobDialog)
        }
        self.table.activated.connect(self._change)
        action(self.table, "Amend…", self._change)
        action(self.table, "Remove", self._remove, "Del")
        self.setLayout(column((self.table, 1), row(*self.deals.values(), spacing=4), margin=2))

    def _ask(self, kind: type[VesselEntryDialog]) -> None:
        """Open a dialog for trade or a job, with the selected goods or job already chosen in it."""
        dialog = kind(self, self.editor.subject)
        item = self.table.chosen
        if isinstance(dialog, SellDialog) and isinstance(item, Holding) and item in dialog.lots:
            dialog.draft = dialog.draft.edit(choice=dialog.lots.index(item))
        elif (
            isinstance(dialog, EndJobDialog) and isinstance(item, Contract) and item in dialog.jobs
        ):
            dialog.draft = dialog.draft.edit(choice=dialog.jobs.index(item))
        dialog.ask(kind.verb)

    def _word(self, item: Contract | Holding) -> RowCells:
        return self._word_job(item) if isinstance(item, Contract) else self._word_lot(item)

    def _word_job(self, item: Contract) -> RowCells:
        editor = self.editor
        outlook = job_outlook(editor.state, item, editor.outlooks.get(editor.vessel or 0))
        text = f"{item.job.title}: {job_route(editor.state, item)}.\n{outlook}."
        is_wrong = not item.is_done and (item.is_late or item.delivered is None)
        is_unpaid = item.is_done and not item.delivered
        fee = DASH if is_unpaid else in_currency(item.pays, editor.campaign.currency)
        return RowCells((text, fee), item.is_done, [NAME_COLUMN] if is_wrong else [])

    def _word_lot(self, item: Holding) -> RowCells:
        editor, currency = self.editor, self.editor.campaign.currency
        lot, date = item.lot, editor.state.date(item.bought.hours).text
        left = f"{counted(item.aboard, 'ton')} unsold" if item.left or item.aboard else "none left"
        bought = f"{counted(lot.tons, 'ton')} at {in_currency(lot.price, currency)} on {date}"
        profit = in_currency(round(item.profit), currency, True) if item.aboard < lot.tons else DASH
        return RowCells((f"{lot.name}: {left}.\nBought {bought}.", profit), not item.aboard)

    def refresh(self) -> None:
        editor = self.editor
        items: list[Contract | Holding] = []
        if editor.vessel is not None:
            manifest = editor.state.manifests[editor.vessel]
            items += [*manifest.contracts, *manifest.holdings]

        def order(item: Contract | Holding) -> tuple[bool, int]:
            is_done = item.is_done if isinstance(item, Contract) else not item.aboard
            return is_done, -_line_of(item).entry_index

        self.table.show_items(sorted(items, key=order))
        for kind, each in self.deals.items():
            each.setEnabled(kind.suits(editor.subject))

    def _do(self, act: Callable[[QWidget, CampaignTarget, VesselLine], None]) -> None:
        editor = self.editor
        if item := self.table.chosen:
            editor.attempt(
                partial(act, self, editor.subject, VesselLine(editor.vessel, _line_of(item)))
            )

    def _change(self) -> None:
        self._do(amend_dialogs.amend)

    def _remove(self) -> None:
        self._do(amend_dialogs.remove)


def _line_of(item: Contract | Holding) -> LogLine:
    return item.taken if isinstance(item, Contract) else item.bought
