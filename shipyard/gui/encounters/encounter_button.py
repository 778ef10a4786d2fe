"""This module has the button that offers encounters, for any section of a campaign's page."""

from PySide6.QtWidgets import QMenu, QPushButton

from shipyard.gui import theme
from shipyard.gui.campaign.editing_state import CampaignEditor


class EncounterButton(QPushButton):
    """This button drops down the GM's encounter commands, in port or under way.

    It hides itself in a campaign that has no seed, so give it a layout before it is shown.
    """

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(theme.icon("dices"), "Encounter")
        self.editor = editor
        self.acts = QMenu(self)
        self.setMenu(self.acts)
        self.acts.aboutToShow.connect(self._list)
        editor.changed.connect(self._follow)
        if editor.campaign.seed is None:
            self.hide()

    def _follow(self) -> None:
        if self.parentWidget():
            self.setVisible(self.editor.campaign.seed is not None)

    def _list(self) -> None:
        from shipyard.gui.encounters.encounter_menu import list_encounter_acts

        self.acts.clear()
        list_encounter_acts(self.acts, self, self.editor.subject)
