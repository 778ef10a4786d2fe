"""This module has the button by which the GM shows a port to the players, and takes it down."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton

from shipyard.campaign.port_visit import PortVisit
from shipyard.gui import theme
from shipyard.gui.players.port_choice import port_choice
from shipyard.gui.session import Session
from shipyard.gui.widgets import action, finish_typing, tip
from shipyard.reports.port_on_show import PortOnShow, PortPart, PortRow

SHOW = "Show the players"
TAKE_DOWN = "Take it down"
ABOUT = (
    "Put this port on the players' screen as it is today, without your notes or anything hidden. "
    "The arrow shows just one part of it, or prints it."
)


class ShowPortButton(QToolButton):
    """This button puts the port that `visit` returns on the players' screen, or takes it down.

    Its page calls `refresh` when it turns to another port, and `follow` when a row is selected.
    """

    def __init__(self, session: Session, visit: Callable[[], PortVisit | None]) -> None:
        super().__init__()
        self.session = session
        self.visit = visit
        self.choice = port_choice(session)
        self.setText(SHOW)
        self.setIcon(theme.icon("monitor"))
        self.setToolTip(tip(ABOUT))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        menu = QMenu(self)
        self.parts = {part: action(menu, part, partial(self._show, part)) for part in PortPart}
        for each in self.parts.values():
            each.setCheckable(True)
        menu.addSeparator()
        self.handout = action(menu, "Print a handout…", partial(self._print, for_players=True))
        self.own_sheet = action(
            menu, "Print my own sheet…", partial(self._print, for_players=False)
        )
        self.setMenu(menu)
        self.clicked.connect(self._show_or_take_down)
        self.choice.changed.connect(self.refresh)
        menu.aboutToShow.connect(self.refresh)

    def _port(self) -> PortOnShow | None:
        campaign = self.session.campaign
        visit = self.visit() if campaign else None
        if not (campaign and visit):
            return None
        return PortOnShow.of(campaign, self.session.state_of(campaign), visit)

    @property
    def is_showing(self) -> bool:
        """This is true while the players have the very port that the page has."""
        return self.choice.on_show is not None and self.choice.on_show == self._port()

    def refresh(self) -> None:
        is_showing = self.is_showing
        self.setText(TAKE_DOWN if is_showing else SHOW)
        self.own_sheet.setEnabled(not self.session.faces_players)
        for part, each in self.parts.items():
            each.setChecked(is_showing and part == self.choice.part)

    def follow(self, row: PortRow | None) -> None:
        """Have the players' screen turn to the offer, good or trip that the GM has selected."""
        if self.is_showing:
            self.choice.point_at(row)

    def _show(self, part: PortPart) -> None:
        finish_typing()
        if port := self._port():
            self.choice.show(port, part)
        else:
            self.session.notice("There is no port to show.")
            self.refresh()

    def _print(self, for_players: bool) -> None:
        """Open the Print dialog on the sheet of the port that the page has."""
        from shipyard.gui.dialogs.export import ExportDialog
        from shipyard.reports.exports.export_format import SheetKind
        from shipyard.reports.exports.exportable_documents import ExportedCampaign

        finish_typing()
        session = self.session
        visit = self.visit()
        if not (session.campaign and visit):
            session.notice("There is no port to print.")
            return
        item = ExportedCampaign.at(session.state_of(session.campaign), visit)
        dialog = ExportDialog(self.window(), session.preferences, [item], item, True, for_players)
        dialog.choose(SheetKind.PORT)
        dialog.open()

    def _show_or_take_down(self) -> None:
        if self.is_showing:
            self.choice.take_down()
        else:
            self._show(PortPart.ALL)
