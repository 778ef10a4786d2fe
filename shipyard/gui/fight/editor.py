"""The fight in front, with each step handed on to its voyage and its campaign."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from shipyard.combat.fight import Fight
from shipyard.gui.session import Session
from shipyard.model import explain
from shipyard.ships.kinds import FRONT, HullSection
from shipyard.workspace.documents import Document
from shipyard.workspace.fights import Ties


class FightEditor(QObject):
    changed = Signal()
    aimed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.document: Document[Fight] | None = None
        self.fight, self.ties = Fight(), Ties(session.campaigns, Fight())
        self.target, self.section = 0, FRONT
        for signal in (session.shown, session.changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        front = self.session.front
        self.document = document = front.holding(Fight) if front else None
        if document:
            self.ties = Ties(self.session.campaigns, document.value)
            self.fight = self.ties.current(document.value)
            self.target = max(0, min(self.target, len(self.fight.fighter) - 1))
            self.changed.emit()

    def aim_at(self, target: int, section: HullSection) -> None:
        self.target, self.section = target, section
        self.aimed.emit()

    def apply(self, fight: Fight, text: str) -> None:
        """Raises ValueError."""
        if self.document:
            others = self.ties.handed_back(self.fight, fight)
            self.session.edit_together(self.document, fight, others, text)

    def attempt(self, change: Callable[[Fight], Fight], text: str) -> None:
        try:
            self.apply(change(self.fight), text)
        except ValueError as error:
            self.session.notice(f"That could not be done: {explain(error, placed=False)}.")
