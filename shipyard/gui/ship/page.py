"""This module lays out a ship's page: statistics, picture and hull, above the route panel.

Its deck plans take the place of that panel and of the two sides, which go under the hull.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from shipyard.gui.base_page import FocusArea, Page, Panes
from shipyard.gui.legs.foldable_legs_splitter import RouteDrawer
from shipyard.gui.preferences import Preference
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.ship.hull_view import HullView
from shipyard.gui.ship.stat_strip import StatStrip
from shipyard.gui.widgets import LazyWidget, column, finish_typing, row, widget_with

if TYPE_CHECKING:
    from shipyard.gui.legs.legs_and_plot_panel import RoutePanel
    from shipyard.gui.ship.catalog_panel import CatalogPanel
    from shipyard.gui.ship.class_bar import ClassBar
    from shipyard.gui.ship.deck_plan_layout import DeckPlanLayout
    from shipyard.gui.ship.detail_tabs import ShipDetailTabs
    from shipyard.gui.ship.header import ShipHeader
    from shipyard.gui.ship.picture import PagePicture, PictureWindow

# In lines of text.
HEADER_HEIGHT = 1.6
THUMBNAIL_WIDTH = 13
ROOM_FOR_PICTURE = 34
ROOM_FOR_PICTURE_AND_TABS = 54


class _Middle(QWidget):
    """This pane holds the hull in the middle of a ship's page, and signals when it is resized."""

    resized = Signal()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()


class ShipPage(Page):
    """This page edits a ship, with its hull between the catalog of systems and the detail tabs."""

    rules_wanted = Signal()
    deck_export_wanted = Signal(object, object, bool)  # as `DeckPlanPanel.export_wanted`

    def __init__(self, editor: ShipEditor, route_panel: Callable[[], "RoutePanel"]) -> None:
        super().__init__()
        self.editor = editor
        session = editor.session
        self.session = session
        self.strip = StatStrip(editor)
        self.hull = HullView(editor)
        # These wait until the hull has been painted, and so does the picture. Their room is kept.
        self._top = LazyWidget(self._header, waits=True)
        self._top.setFixedHeight(round(self.fontMetrics().height() * HEADER_HEIGHT))
        self._left = LazyWidget(self._catalog, waits=True)
        self._right = LazyWidget(self._details, waits=True)
        # The picture goes in whichever of these two places has room for it.
        self._corner = widget_with(column())
        self._above_hull = widget_with(column())
        self._corner.setFixedWidth(self.fontMetrics().height() * THUMBNAIL_WIDTH)
        self._above_hull.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._is_built = False
        self._picture_window: PictureWindow | None = None
        self._middle = _Middle()
        self._class_bar = LazyWidget(self._make_class_bar, waits=True)
        self._class_bar.hide()
        self._middle_rows = column(
            (self._above_hull, 7), self._class_bar, (self.hull, 13), spacing=2
        )
        self._middle.setLayout(self._middle_rows)
        self.shows_decks = False
        panes = [(self._left, 18, 1), (self._middle, 50, 6), (self._right, 21, 1)]
        self._panes = Panes(session, "hull", panes)
        self.drawer = RouteDrawer(session, "ship", self._panes, route_panel)
        self.drawer.setStretchFactor(1, 0)  # a taller window is for the ship
        top = row((column(self._top, self.strip, spacing=3), 1), self._corner)
        self._rows = column(top, (self.drawer, 1), spacing=3)
        self._rows.setContentsMargins(6, 4, 6, 2)
        self.setLayout(self._rows)
        self.strip.problems_wanted.connect(lambda: self._turn_to("Problems"))
        self.hull.details_wanted.connect(lambda: self._turn_to("Slot"))
        self._middle.resized.connect(self._place_picture)
        editor.changed.connect(self._show_class)
        session.preferences_changed.connect(self._show_sides)
        self._show_sides()

    def build_the_rest(self) -> None:
        """Build the header, catalog, details and route panel, once the hull has been painted."""
        self._is_built = True
        for panel in (self.header, self.catalog, self.details):
            panel.show()
        self._place_picture()
        self.repaint()
        self.drawer.fill()

    def _header(self) -> "ShipHeader":
        from shipyard.gui.ship.header import ShipHeader

        header = ShipHeader(self.editor)
        header.rules_wanted.connect(self.rules_wanted)
        header.deck_plans.clicked.connect(self.show_decks)
        return header

    def _make_class_bar(self) -> "ClassBar":
        from shipyard.gui.ship.class_bar import ClassBar

        return ClassBar(self.editor)

    @property
    def class_bar(self) -> "ClassBar":
        return self._class_bar.content

    def _show_class(self) -> None:
        ship = self.editor.stats.design
        has_class = bool(ship.based_on or ship.variant_of)
        if has_class:
            self.class_bar.refresh()
        self._class_bar.setVisible(has_class)

    def _catalog(self) -> "CatalogPanel":
        from shipyard.gui.ship.catalog_panel import CatalogPanel

        return CatalogPanel(self.editor)

    def _details(self) -> "ShipDetailTabs":
        from shipyard.gui.ship.detail_tabs import ShipDetailTabs

        return ShipDetailTabs(self.editor)

    @property
    def header(self) -> "ShipHeader":
        return self._top.content

    @property
    def catalog(self) -> "CatalogPanel":
        return self._left.content

    @property
    def details(self) -> "ShipDetailTabs":
        return self._right.content

    @cached_property
    def picture(self) -> "PagePicture":
        from shipyard.gui.ship.picture import PagePicture

        picture = PagePicture(self.editor)
        picture.large_wanted.connect(self.show_picture)
        picture.part_chosen.connect(self.hull.setFocus)
        return picture

    @cached_property
    def decks(self) -> "DeckPlanLayout":
        from shipyard.gui.ship.deck_plan_layout import DeckPlanLayout

        decks = DeckPlanLayout(self.editor, self.drawer, self._left, self._right)
        self._rows.addWidget(decks, 1)
        self._middle_rows.addWidget(decks.under_hull, 15)
        decks.plan.export_wanted.connect(self.deck_export_wanted)
        decks.show()
        return decks

    def show_decks(self, is_shown: bool) -> None:
        """Show the deck plans beside the hull, or go back to the page's usual layout."""
        if is_shown == self.shows_decks:
            return
        finish_typing()
        self.shows_decks = is_shown
        # What goes must go before the rest comes, or the window would grow to hold both.
        if is_shown:
            self._make_room()
        self.decks.show_plans(is_shown)
        if not is_shown:
            self._make_room()
        self._place_picture()
        self.header.deck_plans.setChecked(is_shown)
        if is_shown:
            self.decks.plan.setFocus()
        else:
            self.hull.setFocus()

    def go_to_decks(self) -> None:
        self.show_decks(True)
        self.decks.plan.setFocus()

    def _make_room(self) -> None:
        """Hide the sides and the route panel while the deck plans are shown, or bring them back."""
        self._show_sides()
        self._panes.refresh()
        self.drawer.put_away(self.shows_decks)

    def _place_picture(self) -> None:
        lines = ROOM_FOR_PICTURE_AND_TABS if self.shows_decks else ROOM_FOR_PICTURE
        is_tight = self._middle.height() < self.fontMetrics().height() * lines
        self._corner.setVisible(is_tight)
        self._above_hull.setHidden(is_tight)
        place = self._corner if is_tight else self._above_hull
        if not self._is_built or self.picture.parent() is place:
            return
        if layout := place.layout():
            layout.addWidget(self.picture)
            self.picture.shrink(is_tight)
            self.picture.show()
            self.setTabOrder(self.strip, self.picture)
            self.setTabOrder(self.picture, self.picture.look)

    def show_picture(self) -> None:
        from shipyard.gui.ship.picture import PictureWindow

        self._picture_window = self._picture_window or PictureWindow(self.editor, self)
        self._picture_window.show()
        self._picture_window.activateWindow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._picture_window and not event.spontaneous():
            self._picture_window.close()

    def _show_sides(self) -> None:
        preferences = self.session.preferences
        self._left.setHidden(self.shows_decks or preferences.is_on(Preference.NO_CATALOG))
        self._right.setHidden(self.shows_decks or preferences.is_on(Preference.NO_DETAILS))

    def _turn_to(self, title: str) -> None:
        self.area(FocusArea.DETAILS)
        self.details.turn_to(title)

    def area(self, area: FocusArea) -> QWidget:
        if area == FocusArea.LEGS:
            self.show_decks(False)
            return self.drawer.panel.opened()
        if area == FocusArea.MAIN:
            return self.hull
        if area == FocusArea.SEARCH:
            self._reveal(Preference.NO_CATALOG)
            if self.shows_decks:
                self.details.setCurrentWidget(self.catalog)
            return self.catalog.search
        self._reveal(Preference.NO_DETAILS)
        return self.details

    def _reveal(self, hidden_by: Preference) -> None:
        if self.session.preferences.is_on(hidden_by) and not self.shows_decks:
            self.session.prefer(hidden_by, "")
