"""This module has the splitter that puts a foldable panel of voyage legs under a ship or map."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from shipyard.gui.base_page import Panes
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.widgets import UNLIMITED, LazyWidget

if TYPE_CHECKING:
    from shipyard.gui.legs.legs_and_plot_panel import RoutePanel


class RouteDrawer(Panes):
    """This splitter holds a page above a foldable panel of a voyage's legs and fuel plot.

    The panel is built last, since the plotting library takes as long to load as all the rest.
    """

    def __init__(
        self, session: Session, name: str, above: QWidget, panel: Callable[[], "RoutePanel"]
    ) -> None:
        self.holder = LazyWidget(panel, waits=True)
        super().__init__(session, name, [(above, 24, 3), (self.holder, 17, 1)], stacked=True)
        self.session = session
        self._open_sizes: list[int] = []

    @property
    def panel(self) -> "RoutePanel":
        return self.holder.content

    @property
    def _is_folded(self) -> bool:
        return self.holder.maximumHeight() < UNLIMITED

    def fill(self) -> None:
        """Build the panel under a ship or map that shows a voyage's legs and fuel plot.

        This is put off until the page above has been painted, since the plot is slow to load.
        """
        self.holder.waits = False
        if self.isVisible():
            self.panel.show()
        self.session.shown.connect(self._fold)
        self.session.preferences_changed.connect(self._fold)
        self._fold()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.holder.waits:
            self._fold()

    def put_away(self, is_away: bool) -> None:
        """Hide the panel altogether while the page needs its room, or bring it back."""
        self.holder.setHidden(is_away)
        if not self.holder.waits:
            self.refresh()  # the sizes, which folding remembers
            self._fold()

    def _reset(self) -> None:
        if self._is_folded:
            self._open_sizes = self.usual  # for when it is next unfolded
        else:
            super()._reset()

    def _fold(self) -> None:
        """Collapse the panel of a voyage's legs to its title row, or expand it again.

        It is collapsed while there is no voyage, or while the GM has chosen to fold it.
        """
        if not self.isVisible() or self.holder.isHidden():
            return
        folded = self.session.preferences.is_on(Preference.FOLDED) or not self.session.voyage
        if folded == self._is_folded:
            return
        self.panel.body.setHidden(folded)
        if folded:
            self._open_sizes = self.sizes()
            self.holder.setMaximumHeight(self.panel.top.sizeHint().height())
            self.setSizes([sum(self._open_sizes), 1])
        else:
            self.holder.setMaximumHeight(UNLIMITED)
            self.setSizes(self._open_sizes)
