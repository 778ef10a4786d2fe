"""This module has the button that offers encounters, for any section of a campaign's page."""

from PySide6.QtWidgets import QMenu, QPushButton

from shipyard.gui import theme
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.session import Session


def target_in_front(session: Session) -> CampaignTarget | None:
    """Return the campaign that is in front with its selected vessel, or None if there is none."""
    campaign = session.campaign
    if campaign is None:
        return None
    return CampaignTarget(session, campaign, session.view_of(campaign).vessel)


class EncounterButton(QPushButton):
    """This button drops down the encounter commands of the campaign in front, in port or under way.

    It hides itself in a campaign that has no seed.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(theme.icon("dices"), "Encounter")
        self.session = session
        self.acts = QMenu(self)
        self.setMenu(self.acts)
        self.acts.aboutToShow.connect(self._list)
        session.changed.connect(self._follow)
        session.shown.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        campaign = self.session.campaign
        has_seed = campaign is not None and campaign.value.seed is not None
        if self.parentWidget() or not has_seed:  # with no parent, it would open as a window
            self.setVisible(has_seed)

    def _list(self) -> None:
        from shipyard.gui.encounters.encounter_menu import list_encounter_acts

        self.acts.clear()
        if subject := target_in_front(self.session):
            list_encounter_acts(self.acts, self, subject)
