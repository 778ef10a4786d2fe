"""This module has the Export dialog's choices for deck plans: the deck, its grid and its labels."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.lay_out import deck_plan
from shipyard.form_fields import Choice
from shipyard.gui.inputs import DropDown
from shipyard.gui.widgets import column, label, row
from shipyard.reports.deck_listing import deck_title
from shipyard.reports.exports.export_format import ExportFormat, SheetKind
from shipyard.reports.exports.exportable_documents import Exportable, ExportOptions
from shipyard.reports.exports.format_registry import UVTT
from shipyard.ships.design import Design

EVERY_DECK = 0  # among the decks' numbers
GRIDS: list[Choice[DeckGrid]] = [(grid, grid.capitalize()) for grid in DeckGrid]


def _deck_choices(ship: Design) -> list[Choice[int]]:
    decks = deck_plan(ship).decks
    choices = [(number, deck_title(deck, number)) for number, deck in enumerate(decks, 1)]
    if len(decks) > 1:
        choices.append((EVERY_DECK, f"All {len(decks)} decks"))
    return choices


class DeckExportChoices(QWidget):
    """These controls appear only while one of the formats of deck plans is selected.

    A virtual tabletop draws its own grid, so it keeps a grid and labels apart from the others'.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.deck = DropDown[int]("Deck")
        self.deck.setSizeAdjustPolicy(
            DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.grid = DropDown("Grid", GRIDS)
        self.labels = QCheckBox("Room &names and numbers")
        self.labels.setChecked(True)
        self._is_one_deck = False
        self._is_tabletop = False
        self._set_aside: tuple[DeckGrid, bool] = (DeckGrid.NONE, False)
        grid_row = row(label("One-yard grid"), None, self.grid)
        self.setLayout(column(self.deck, grid_row, self.labels, spacing=8))
        for signal in (self.deck.chosen, self.grid.chosen, self.labels.clicked):
            signal.connect(lambda: self.changed.emit())

    def show_for(self, selected: ExportFormat, item: Exportable) -> None:
        """Show the controls that suit a format, with the decks of the ship that is chosen."""
        self.setVisible(selected.is_of_decks)
        if not (selected.is_of_decks and isinstance(item, Design)):
            return
        self.deck.offer(_deck_choices(item))
        self._is_one_deck = selected.sheet == SheetKind.DECK
        self.deck.setVisible(self._is_one_deck and len(self.deck.choices) > 1)
        self.labels.setVisible(self._is_one_deck)
        if self._is_tabletop != (selected.extension == UVTT):
            self._is_tabletop = not self._is_tabletop
            grid, has_labels = self._set_aside
            self._set_aside = self.grid.value, self.labels.isChecked()
            self.grid.show_value(grid)
            self.labels.setChecked(has_labels)

    def select(self, number: int) -> None:
        """Choose a deck, counted from 1, if the ship has it."""
        if number in dict(self.deck.choices):
            self.deck.show_value(number)

    def added_to(self, options: ExportOptions) -> ExportOptions:
        options = options._replace(grid=self.grid.value)
        if not (self._is_one_deck and self.deck.choices):
            return options
        options = options._replace(labels=self.labels.isChecked())
        if self.deck.value == EVERY_DECK:
            return options._replace(all_decks=True)
        return options._replace(deck=self.deck.value)
