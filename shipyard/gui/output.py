"""Hands the window's open documents to the export dialog, or to the clipboard."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QWidget

from shipyard.campaign.campaign import Campaign
from shipyard.gui import prompts
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.route.editor import plan_of
from shipyard.gui.session import Session
from shipyard.maps.chart import Chart
from shipyard.reports.export import Item, Logbook, Options, Trip
from shipyard.reports.exports.export_format import SheetKind
from shipyard.reports.exports.to_file import exporting
from shipyard.ships.design import Design
from shipyard.travel.voyage import Voyage
from shipyard.work import finish
from shipyard.workspace.documents import Document


class Output:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session

    def _trip(self, voyage: Document[Voyage]) -> Trip:
        chart = self.session.workspace.whole(voyage.value.map, Chart)
        return Trip(plan_of(self.session, voyage), chart)

    def _ship(self) -> Design | None:
        front = self.session.front
        ship = (front.holding(Design) if front else None) or self.session.flown
        return ship.value if ship else None

    def export(
        self, printing: bool = False, for_players: bool = False, of_voyage: bool = False
    ) -> None:
        """Starts on what is in front, which in a campaign may be its voyage."""
        session, workspace = self.session, self.session.workspace
        ships = [each.value for each in workspace.all(Design)]
        if session.flown and session.flown not in workspace.open:
            ships.append(session.flown.value)
        voyages = dict.fromkeys(filter(None, [*workspace.all(Voyage), session.voyage]))
        trips = {each: self._trip(each) for each in voyages}
        items: list[Item] = [*ships, *trips.values(), *(c.value for c in workspace.all(Chart))]
        trip = trips.get(session.voyage) if session.voyage else None
        front = session.front.value if session.front else None
        first: Item | None = next((item for item in items if item is front), trip)
        for campaign in workspace.all(Campaign):
            items.append(Logbook.of(session.state_of(campaign)))
            first = items[-1] if campaign is session.front and not of_voyage else first
        if items:
            ExportDialog(
                self.window, session.preferences, items, first, printing, for_players
            ).open()
        else:
            prompts.tell(self.window, "Open a ship, a voyage, a map or a campaign first.")

    def recap(self) -> None:
        """It starts as the players' version, since they are the ones who read it."""
        if campaign := self.session.campaign:
            logbook = Logbook.of(self.session.state_of(campaign))
            dialog = ExportDialog(
                self.window, self.session.preferences, [logbook], for_players=True
            )
            dialog.choose(SheetKind.RECAP)
            dialog.open()

    def export_ships(self, ships: Sequence[Design], printing: bool = False) -> None:
        if ships:
            ExportDialog(self.window, self.session.preferences, ships, None, printing).open()

    def copy(self, suffix: str) -> None:
        if ship := self._ship():
            text = finish(exporting([ship], suffix, Options(self.session.scale))).decode()
            QApplication.clipboard().setText(text)
        else:
            prompts.tell(self.window, "Open a ship first.")
