"""This module has the top of a campaign's page, which stays in view in every section."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from shipyard.gui import theme
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.zip_commands import pack
from shipyard.gui.campaign_status_strip import CampaignStatusStrip
from shipyard.gui.entries.add_entry_menu import ask_for, list_entries
from shipyard.gui.entries.damage_dialogs import RepairDialog
from shipyard.gui.entries.general_dialogs import FuelDialog
from shipyard.gui.inputs import DropDown
from shipyard.gui.widgets import Panel, button, column, row, tool
from shipyard.reports.campaign_status_bar import campaign_status, masked_status

STEPS = {1: "Wait a day", 7: "Wait a week"}


class CampaignHeader(Panel):
    """The header shows the date, the purse and the vessel, with buttons for the commonest acts."""

    def __init__(
        self, editor: CampaignEditor, sections: QWidget, to_players: Callable[[], object]
    ) -> None:
        super().__init__(editor.changed, editor.session.players_view_changed)
        self.editor = editor
        self.strip = CampaignStatusStrip()
        self.vessels = DropDown[int]("The vessel")
        self.vessels.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.vessels.chosen.connect(editor.select)
        self.steps = {
            days: button(text, partial(editor.attempt, partial(editor.wait, days)))
            for days, text in STEPS.items()
        }
        self.fill = button("Fill the tanks…", lambda: ask_for(FuelDialog, self, editor.subject))
        self.repair = button("Repair…", lambda: ask_for(RepairDialog, self, editor.subject))
        self.events = button("Add an event", bool)
        menu = QMenu(self)
        self.events.setMenu(menu)
        menu.aboutToShow.connect(lambda: list_entries(menu, self, editor.subject))
        self.fill.setIcon(theme.icon("fuel"))
        self.repair.setIcon(theme.icon("wrench"))
        self.events.setIcon(theme.icon("notebook-pen"))
        self.players = tool(
            "monitor", "Open a window for the players", to_players, "Players' screen"
        )
        self.decks = tool("decks", "Open the vessel's deck plan", editor.open_deck_plan, "Decks")
        self.pack = tool("package", "Put the whole campaign in one zip file", self._pack, "Pack…")
        acts = row(self.events, self.fill, self.repair, *self.steps.values(), spacing=4)
        top = row(self.vessels, (self.strip, 1), spacing=14)
        bar = row(
            sections, None, acts, row(self.decks, self.players, self.pack, spacing=2), spacing=12
        )
        self.setLayout(column(top, bar, spacing=3))

    def _pack(self) -> None:
        pack(self, self.editor.session, self.editor.document)

    def refresh(self) -> None:
        editor, session, history = self.editor, self.editor.session, self.editor.history
        self.strip.show_strip(
            masked_status(campaign_status(editor.state, editor.vessel), session.masked)
        )
        vessels = list(enumerate(editor.campaign.vessel))
        offered = [(n, each) for n, each in vessels if each.is_partys or not session.faces_players]
        self.vessels.offer([(n, session.masked(each.name)[:24]) for n, each in offered])
        self.vessels.show_value(editor.vessel or 0)
        self.vessels.setVisible(bool(offered))
        is_serving = history is not None and not history.now.has_retired
        self.decks.setEnabled(is_serving)
        self.fill.setEnabled(is_serving and FuelDialog.suits(editor.subject))
        self.repair.setEnabled(is_serving and RepairDialog.suits(editor.subject))
