"""This module hands the window's open documents to the Export dialog or to the clipboard."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.changed_designs import older_hull_on
from shipyard.campaign.ships_in_play import ShipInPlay, vessel_in_play
from shipyard.gui import prompts
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.legs.editing_state import plan_of
from shipyard.gui.session import Session
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import finish
from shipyard.reports.deck_plan_on_show import mask_for
from shipyard.reports.exports.export_format import SheetKind
from shipyard.reports.exports.exportable_documents import (
    Exportable,
    ExportedCampaign,
    ExportedVoyage,
    ExportOptions,
)
from shipyard.reports.exports.exported_ship import ExportedShip
from shipyard.reports.exports.to_file import exporting
from shipyard.ships.design import Design
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument, Document


class ExportCommands:
    """This class carries out the window's commands that export, print or copy a document."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self.window = window
        self.session = session

    def _trip(self, voyage: Document[Voyage]) -> ExportedVoyage:
        chart = self.session.workspace.whole(voyage.value.map, Chart)
        exported = ExportedVoyage(plan_of(self.session, voyage), chart)
        if place := self.session.in_campaign(voyage):
            from shipyard.reports.encounter_odds_text import encounter_blocks

            meetings = encounter_blocks(place.state, place.vessel, place.number)
            return exported._replace(for_gm=meetings)
        return exported

    def _ship(self) -> Design | None:
        """Return the ship design being edited, or else the current voyage's ship, or else None."""
        front = self.session.front
        if front and (ship := front.holding(Design)):
            return ship.value
        flown = self.session.voyage_ship
        return self._older_hull() or (flown.value if flown else None)

    def _older_hull(self) -> Design | None:
        """Return the vessel in view, under its own name, if it is not as its design now is."""
        if not (campaign := self.session.campaign):
            return None
        state = self.session.state_of(campaign)
        vessel = self.session.view_of(campaign).vessel
        if vessel is None:
            return None
        place = self.session.in_campaign(self.session.voyage)
        number = place.number if place else state.histories[vessel].current
        ship = older_hull_on(state, vessel, number)
        return ship and ship.edit(name=state.campaign.vessel[vessel].name)

    def in_play(
        self, ship: ShipInPlay, document: AnyDocument, tells_all: bool = False
    ) -> ExportedShip:
        """Hold a document's ship for export, with the secrets that the players' screen keeps."""
        workspace, subject = self.session.workspace, self.session.players_screen_subject
        documents = [document, subject if subject in workspace.open else None]
        return ExportedShip(ship, partial(mask_for, workspace, documents), tells_all)

    def _flown_ships(self) -> list[Exportable]:
        """List the ship in view as it was built, unless that has a tab, and a vessel as it is."""
        session = self.session
        built = self._older_hull()
        if not built and session.voyage_ship and session.voyage_ship not in session.workspace.open:
            built = session.voyage_ship.value
        campaign = session.campaign
        index = session.view_of(campaign).vessel if campaign else None
        if campaign is None or index is None:
            return [built] if built else []
        vessel = campaign.value.vessel[index]
        today = vessel_in_play(session.state_of(campaign), index)
        ships = [today] if today else []
        if built:
            shown_as = today.shown_as if today else vessel.shown_as
            ships.insert(0, ShipInPlay(built.name, built, vessel.is_partys, shown_as))
        return [self.in_play(ship, campaign) for ship in ships]

    def export(
        self, printing: bool = False, for_players: bool = False, of_voyage: bool = False
    ) -> None:
        """Open the Export dialog with all open documents on offer, and the current one chosen.

        With `of_voyage`, if the current document is a campaign then its voyage is chosen instead.
        """
        session = self.session
        workspace = session.workspace
        items: list[Exportable] = [each.value for each in workspace.all(Design)]
        items += self._flown_ships()
        voyages = list(workspace.all(Voyage))
        if session.voyage and session.voyage not in voyages:
            voyages.append(session.voyage)
        first: Exportable | None = None
        for voyage in voyages:
            items.append(self._trip(voyage))
            if voyage is session.voyage:
                first = items[-1]
        items += [each.value for each in workspace.all(Chart)]
        for item in items:
            if session.front and item is session.front.value:
                first = item
        for campaign in workspace.all(Campaign):
            vessel = session.view_of(campaign).vessel
            items.append(ExportedCampaign.of(session.state_of(campaign), vessel))
            if campaign is session.front and not of_voyage:
                first = items[-1]
        if not items:
            prompts.tell(self.window, "Open a ship, a voyage, a map or a campaign first.")
            return
        ExportDialog(self.window, session.preferences, items, first, printing, for_players).open()

    def recap(self) -> None:
        """Open the Export dialog on the campaign's recap.

        It starts as the players' version, since they are the ones who read it.
        """
        if campaign := self.session.campaign:
            logbook = ExportedCampaign.of(self.session.state_of(campaign))
            dialog = ExportDialog(
                self.window, self.session.preferences, [logbook], for_players=True
            )
            dialog.choose(SheetKind.RECAP)
            dialog.open()

    def export_decks(
        self,
        ship: Design | ExportedShip,
        deck: int | None = None,
        for_players: bool = False,
    ) -> None:
        """Open the Export dialog on the deck plans of a design or a ship in play.

        The formats of a single deck start on `deck`, which is counted from 0. Once the GM has
        ticked the players' version it stays ticked, so that no handout in a run is the GM's own.
        """
        preferences = self.session.preferences
        for_players = for_players or self.session.exports_decks_for_players
        dialog = ExportDialog(self.window, preferences, [ship], ship, for_players=for_players)
        dialog.choose_decks(deck)

        def remember(is_ticked: bool) -> None:
            self.session.exports_decks_for_players = is_ticked

        dialog.players.toggled.connect(remember)
        dialog.open()

    def export_ships(self, ships: Sequence[Design], printing: bool = False) -> None:
        if ships:
            ExportDialog(self.window, self.session.preferences, ships, None, printing).open()

    def copy(self, suffix: str) -> None:
        """Copy the current ship to the clipboard, as text in the format that the suffix names."""
        if ship := self._ship():
            text = finish(exporting([ship], suffix, ExportOptions(self.session.scale))).decode()
            QApplication.clipboard().setText(text)
        else:
            prompts.tell(self.window, "Open a ship first.")
