"""This module shows a ship's deck plans under a bar that chooses the deck and the zoom."""

from PySide6.QtWidgets import QComboBox, QWidget

from shipyard.decks.plan import DeckPlan, PlanRoom
from shipyard.gui.decks.legend_strip import LegendStrip
from shipyard.gui.decks.pointable_decks import KEYS_HELP, PointableDecks
from shipyard.gui.inputs import DropDown
from shipyard.gui.widgets import OneLineLabel, action, column, row, tip, tool, widget_with

FIT_TIP = f"Fit the decks in view. The wheel zooms, and dragging pans. {KEYS_HELP}"
CHOOSER_LETTERS = 20


class DeckPlanViewer(QWidget):
    """This widget shows all of a plan's decks together, or one of them.

    Its `canvas` has the signals for rooms, and lights slots. A page may add buttons to its `tools`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.plan = DeckPlan("", ())
        self.deck: int | None = None  # its place in the plan, or None for all decks
        self._ship: object = None
        self.canvas = PointableDecks()
        self.chooser = DropDown[int | None]("Deck")
        self.chooser.setToolTip("Page Up and Page Down on the plan also change the deck")
        self.chooser.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.chooser.setMinimumContentsLength(CHOOSER_LETTERS)
        self.fit = tool("scan", "Fit the decks in view", self.canvas.fit)
        self.fit.setToolTip(tip(FIT_TIP))
        self.legend = LegendStrip(self.canvas)
        self.remark = OneLineLabel("muted")
        self.tools = row(spacing=6)
        self.bar = widget_with(row(self.chooser, self.fit, None, self.tools, spacing=4))
        self.setLayout(column(self.bar, (self.canvas, 1), self.legend, self.remark, spacing=2))
        self.setFocusProxy(self.canvas)
        self.chooser.chosen.connect(self.show_deck)
        action(self.canvas, "Next deck", lambda: self._turn(1), "PgDown")
        action(self.canvas, "Previous deck", lambda: self._turn(-1), "PgUp")

    def show_plan(self, plan: DeckPlan, ship: object = None) -> None:
        """Show a plan. `ship` is anything that tells one ship from another, such as its document.

        A new plan of the same ship keeps the deck, the zoom and the chosen room.
        """
        if ship != self._ship:
            self.deck = None
            self.canvas.mark("")
            self.canvas.fit()
        elif self.deck is not None:
            self.deck = min(self.deck, len(plan.decks) - 1)
        if len(plan.decks) < 2:
            self.deck = None
        self.plan, self._ship = plan, ship
        if self.room(self.canvas.chosen) is None:
            self.canvas.mark("")
        self._refresh()

    def show_deck(self, deck: int | None) -> None:
        """Show the deck at a place in the plan, or all of them with None."""
        if deck != self.deck and len(self.plan.decks) > 1:
            self.deck = deck
            self.canvas.fit()
            self._refresh()

    def room(self, key: str) -> PlanRoom | None:
        """Return the plan's room with this key, on whichever deck it is."""
        rooms = (room for deck in self.plan.decks for room in deck.rooms)
        return next((room for room in rooms if key and room.key == key), None)

    def show_room(self, key: str) -> None:
        """Mark a room as the chosen one, and turn and pan to it if it is out of view."""
        self.canvas.mark(key)
        if key and self.canvas.box_of(key) is None:
            for index, deck in enumerate(self.plan.decks):
                if any(room.key == key for room in deck.rooms):
                    self.show_deck(index)
                    break
        self.canvas.bring_into_view(key)

    def _turn(self, step: int) -> None:
        order = [None, *range(len(self.plan.decks))]
        self.show_deck(order[(order.index(self.deck) + step) % len(order)])

    def _refresh(self) -> None:
        decks = self.plan.decks
        shown = decks if self.deck is None else decks[self.deck : self.deck + 1]
        if len(decks) == 1:
            self.chooser.offer([(None, decks[0].name)])
        else:
            names = [(index, deck.name) for index, deck in enumerate(decks)]
            self.chooser.offer([(None, "All decks"), *names])
        self.chooser.show_value(self.deck)
        self.chooser.setEnabled(len(decks) > 1)
        self.fit.setEnabled(bool(decks))
        remarks = [self.plan.remark] if decks else []
        if len(shown) == 1 and shown[0].remark:
            remarks.insert(0, f"{shown[0].remark}.")
        self.remark.setText(" ".join(remarks))
        self.canvas.show_decks(shown, self.plan.remark)
        self.legend.explain(decks)
