"""This module has the Voyage section of a campaign's page."""

from PySide6.QtWidgets import QStackedWidget

from shipyard.campaign.changed_designs import next_stay
from shipyard.drawing.style import CENTRE
from shipyard.gui.campaign.changed_design_bar import ChangedDesignBar
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.encounters.encounter_button import EncounterButton
from shipyard.gui.entries.refit_stow_retire_dialogs import RefitDialog, RefitOffer, own_design
from shipyard.gui.inputs import DropDown
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.voyage.page import VoyagePage
from shipyard.gui.widgets import LazyWidget, Panel, button, column, label, row, widget_with
from shipyard.reports.vessel_summary import PROGRESS
from shipyard.ships.design import Design
from shipyard.workspace.campaign_voyage_documents import VoyageInCampaign

LISTED = 12  # of the voyages that are over, besides the one in view


class VoyageSection(Panel):
    """This section plans and plays the selected vessel's voyages, or offers to plan its next."""

    def __init__(self, editor: CampaignEditor, maps: MapEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.voyages = DropDown[int]("Which of the vessel's voyages")
        self.voyages.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.voyages.chosen.connect(editor.open_voyage)
        self.next = button("Next voyage", lambda: editor.attempt(editor.next_voyage))
        self.first = button("Plan the next voyage", self.next.click)
        self.first.setProperty("role", "primary")
        self.encounter = EncounterButton(editor.session)
        self.encounter_in_port = EncounterButton(editor.session)
        tools = widget_with(row(self.encounter, self.voyages, self.next))
        self.page = LazyWidget(lambda: VoyagePage(maps, tools))
        self.about = label(role="muted")
        self.about.setAlignment(CENTRE)
        self.idle = widget_with(
            column(
                None,
                self.about,
                row(None, self.first, self.encounter_in_port, None),
                None,
                spacing=10,
            )
        )
        self.stack = QStackedWidget()
        for each in (self.idle, self.page):
            self.stack.addWidget(each)
        self.changed_design = ChangedDesignBar(editor, is_narrow=False)
        self.setLayout(column(self.changed_design, (self.stack, 1)))
        editor.session.players_view_changed.connect(self.changed_design.refresh)
        maps.voyage_editor.refit_wanted.connect(self._offer_refit)

    def _offer_refit(self, ship: Design) -> None:
        """Price the refit that a fix suggests, for the port from which the voyage sets out."""
        session = self.editor.session
        if place := session.in_campaign(session.voyage):
            stay = max(place.number, next_stay(place.state, place.vessel))
            offer = RefitOffer("As the fix suggests", own_design(self.editor.subject, ship, stay))
            RefitDialog(self, self.editor.subject, offer, stay).ask(RefitDialog.verb)

    @property
    def shows_a_voyage(self) -> bool:
        return self.stack.currentWidget() is self.page

    def refresh(self) -> None:
        session, history = self.editor.session, self.editor.history
        place = session.in_campaign(session.voyage)
        self.stack.setCurrentWidget(self.page if place else self.idle)
        self.changed_design.refresh()
        can_fly = history is not None and not history.now.is_gone
        for each in (self.first, self.next):
            each.setEnabled(can_fly)
        if history is None:
            self.about.setText("Add a vessel on the Overview first.")
        else:
            state = "has no voyage planned" if can_fly else "is no longer in service"
            self.about.setText(f"{history.vessel.name} {state}.")
        if place:
            self._list_voyages(place)

    def _list_voyages(self, place: VoyageInCampaign) -> None:
        first = place.history.current - LISTED
        listed = []
        for number, trip in enumerate(place.history.trips):
            if trip and (number >= first or number == place.number):
                name = place.state.places.renamed(trip.name)[:30]
                listed.append((number, f"{name} ({PROGRESS[trip.progress].lower()})"))
        self.voyages.offer(listed)
        self.voyages.show_value(place.number)
