"""This module has the button that gives a map to a campaign that has none."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.new_campaign_and_vessel import Offer, link_to
from shipyard.gui.widgets import escape_ampersands
from shipyard.stored_document import FileType


class MapChooser(QPushButton):
    """This button lists the open maps, the recent ones and the examples."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__("Choose a map")
        self.editor = editor
        self.maps = QMenu(self)
        self.setMenu(self.maps)
        self.setProperty("role", "primary")
        self.setToolTip("For a map that is not listed, open or import it first")
        self.maps.aboutToShow.connect(self._list_maps)

    def _list_maps(self) -> None:
        self.maps.clear()
        for source, title in self.editor.session.on_offer(FileType.MAP):
            use = partial(self.editor.attempt, partial(self._use, (source, title)))
            self.maps.addAction(escape_ampersands(title), use)

    def _use(self, offer: Offer) -> None:
        editor = self.editor
        link = link_to(editor.session, offer, FileType.MAP)
        editor.apply(editor.campaign.edit(map=link), "Choose the map")
