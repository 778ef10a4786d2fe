"""This module carries out the menu commands other than opening, saving and closing.

Each command imports its code when it is first used, so that the window starts sooner.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QWidget

from shipyard.gui import prompts
from shipyard.gui.dialogs.optimizer_modes import DesignPurpose
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.widgets import finish_typing
from shipyard.ships.design import Design
from shipyard.workspace.documents import Document

if TYPE_CHECKING:
    from shipyard.gui.export_commands import ExportCommands


class MenuCommands:
    """This class runs the menu commands that open a dialog or start a new document."""

    def __init__(self, parent: QWidget, ship_editor: ShipEditor) -> None:
        self.parent = parent
        self.ship_editor = ship_editor
        self.session = ship_editor.session

    @property
    def output(self) -> "ExportCommands":
        from shipyard.gui.export_commands import ExportCommands

        finish_typing()
        return ExportCommands(self.parent, self.session)

    def export_decks(self, ship: Design, deck: int | None, for_players: bool) -> None:
        self.output.export_decks(ship, deck, for_players)

    def new_ship(self) -> None:
        from shipyard.gui.dialogs.new_ship_and_map import NewShipDialog

        NewShipDialog(self.parent, self.session).open()

    def new_voyage(self) -> None:
        from shipyard.gui.dialogs.new_voyage import NewVoyageDialog

        NewVoyageDialog(self.parent, self.session).open()

    def new_map(self) -> None:
        from shipyard.gui.dialogs.new_ship_and_map import NewMapDialog

        import_map = FileCommands(self.parent, self.session).ask_to_import_map
        NewMapDialog(self.parent, self.session, import_map).open()

    def new_campaign(self, from_voyage: bool = False) -> None:
        from shipyard.gui.campaign.new_campaign import NewCampaignDialog

        finish_typing()
        voyage = self.session.voyage if from_voyage else None

        def import_map(dialog: QWidget) -> None:
            FileCommands(dialog, self.session).ask_to_import_map()

        NewCampaignDialog(self.parent, self.session, voyage, import_map).ask("Start the campaign")

    def new_fight(self) -> None:
        from shipyard.gui.start_fight import start_fight

        finish_typing()
        start_fight(self.session)

    def variant(self, ship: Document[Design] | None) -> None:
        """Open a new ship that follows this one as its class."""
        from shipyard.ships.variants import new_variant

        finish_typing()
        if ship:
            self.session.add(new_variant(ship.link, ship.value))

    def choose_class(self) -> None:
        """Tie the ship in view to a class that the GM chooses, with every figure as it was."""
        from shipyard.gui.ship.ship_ties import ShipTies

        finish_typing()
        ties = ShipTies(self.parent, self.ship_editor)
        ties.ask_for_files(ties.tie_to_class, "Choose its class")

    def paste(self) -> None:
        """Paste a copied slot into the hull, or else offer to read the clipboard as a design."""
        if not self.ship_editor.paste_slot():
            self.paste_design()

    def paste_design(self) -> None:
        from shipyard.gui.dialogs.paste_ship import PasteDialog

        PasteDialog(self.parent, self.session, QApplication.clipboard().text()).open()

    def compare(self, designs: Sequence[Design] = ()) -> None:
        """Show these designs side by side, or all the open ships if none are given."""
        from shipyard.gui.dialogs.compare import CompareDialog

        designs = designs or [each.value for each in self.session.workspace.all(Design)]
        if len(designs) < 2:
            prompts.tell(self.parent, "Open two or more ships, or select them in the Library.")
        else:
            CompareDialog(self.parent, designs, self.session.scale).open()

    def design(self, purpose: DesignPurpose = DesignPurpose.NEW) -> None:
        """Open the dialog in which Shipyard designs a ship to the GM's requirements."""
        from shipyard.gui.dialogs.design_it_for_me import DesignDialog

        finish_typing()
        voyage = self.session.voyage
        if purpose == DesignPurpose.VOYAGE and not (voyage and voyage.value.leg):
            prompts.tell(self.parent, "Plan a voyage first, and Shipyard designs a ship for it.")
        else:
            DesignDialog(self.parent, self.ship_editor, purpose).open()

    def house_rules(self) -> None:
        from shipyard.gui.dialogs.house_rules import HouseRulesDialog

        self.session.load_house_rules()  # a file may have been edited by hand
        HouseRulesDialog(self.parent, self.session, self.ship_editor.document).open()

    def manual(self) -> None:
        from shipyard.gui.dialogs.manual import ManualDialog

        ManualDialog(self.parent).show()

    def about(self) -> None:
        from shipyard.gui.dialogs.manual import about

        about(self.parent)
