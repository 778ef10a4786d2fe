"""The Voyage section of a campaign's page, where the vessel's voyages are planned and played."""

from PySide6.QtWidgets import QStackedWidget

from shipyard.drawing.style import CENTRE
from shipyard.gui.campaign.editor import CampaignEditor
from shipyard.gui.inputs import Chooser
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.voyage.page import VoyagePage
from shipyard.gui.widgets import Deferred, Panel, button, column, holding, label, row
from shipyard.reports.vessels import PROGRESS

LISTED = 12  # of the voyages that are over, besides the one in view


class VoyageSection(Panel):
    def __init__(self, editor: CampaignEditor, maps: MapEditor) -> None:
        super().__init__(editor.changed)
        self.editor, self.voyages = editor, Chooser[int]("Which of the vessel's voyages")
        self.voyages.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.voyages.chosen.connect(editor.open_voyage)
        self.next = button("Next voyage", lambda: editor.attempt(editor.next_voyage))
        self.first = button("Plan the next voyage", self.next.click)
        self.first.setProperty("role", "primary")
        tools = holding(row(self.voyages, self.next))
        self.page = Deferred(lambda: VoyagePage(maps, tools))
        self.about = label(role="muted")
        self.about.setAlignment(CENTRE)
        self.idle = holding(column(None, self.about, row(None, self.first, None), None, spacing=10))
        self.stack = QStackedWidget()
        for each in (self.idle, self.page):
            self.stack.addWidget(each)
        self.setLayout(column(self.stack))

    @property
    def shows_a_voyage(self) -> bool:
        return self.stack.currentWidget() is self.page

    def refresh(self) -> None:
        session, history = self.editor.session, self.editor.history
        place = session.in_campaign(session.voyage)
        self.stack.setCurrentWidget(self.page if place else self.idle)
        can_fly = history is not None and not history.now.is_gone
        for each in (self.first, self.next):
            each.setEnabled(can_fly)
        if history is None:
            self.about.setText("Add a vessel on the Overview first.")
        else:
            state = "has no voyage planned" if can_fly else "is no longer in service"
            self.about.setText(f"{history.vessel.name} {state}.")
        if place:
            first = max(0, place.history.current - LISTED)
            trips = enumerate(place.history.trips)
            listed = [(n, each) for n, each in trips if each and (n >= first or n == place.number)]
            renamed = place.state.places.renamed
            self.voyages.offer(
                [(n, f"{renamed(x.name)[:30]} ({PROGRESS[x.progress].lower()})") for n, x in listed]
            )
            self.voyages.show_value(place.number)
