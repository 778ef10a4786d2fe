"""This module rearranges a ship's page to show its deck plans large, with the hull beside them."""

from shipyard.gui.base_page import Panes
from shipyard.gui.legs.foldable_legs_splitter import RouteDrawer
from shipyard.gui.ship.catalog_panel import CatalogPanel
from shipyard.gui.ship.deck_editing_state import DeckEditor
from shipyard.gui.ship.deck_plan_panel import DeckPlanPanel
from shipyard.gui.ship.detail_tabs import ShipDetailTabs
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.ship.rooms_panel import RoomsPanel
from shipyard.gui.widgets import LazyWidget, column, widget_with


class DeckPlanLayout(Panes):
    """This splitter puts the deck plans to the right of all that was on a ship's page.

    While they are shown, the rooms, the catalog and the details are tabs in `under_hull`.
    """

    def __init__(
        self,
        editor: ShipEditor,
        drawer: RouteDrawer,
        catalog: LazyWidget[CatalogPanel],
        details: LazyWidget[ShipDetailTabs],
    ) -> None:
        self.editor = DeckEditor(editor)
        self.plan = DeckPlanPanel(self.editor)
        super().__init__(editor.session, "decks", [(drawer, 40, 0), (self.plan, 50, 1)])
        self.rooms = RoomsPanel(self.editor)
        self._catalog, self._details = catalog, details
        self._tab_holder = column()
        self.under_hull = widget_with(self._tab_holder)
        self.plan.room_clicked.connect(self._turn_to_rooms)
        self.plan.name_wanted.connect(self._turn_to_rooms)
        self.plan.name_wanted.connect(self.rooms.start_naming)
        self.rooms.details.finished.connect(self.plan.setFocus)

    def show_plans(self, is_shown: bool) -> None:
        tabs = self._details.content
        self.plan.setVisible(is_shown)
        self.under_hull.setVisible(is_shown)
        if is_shown:
            self._tab_holder.addWidget(tabs)
            tabs.lead_with({"Rooms": self.rooms, "Catalog": self._catalog.content})
            self._turn_to_rooms()
        else:
            tabs.lead_with({})
            self.refresh()
            self._details.take_back()
            self._catalog.take_back()

    def _turn_to_rooms(self) -> None:
        self._details.content.setCurrentWidget(self.rooms)
