"""The fight in front, with each step handed on to its voyage."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from shipyard.combat.fight import Fight, Fighter
from shipyard.gui.session import Session
from shipyard.model import REFUSALS, explain
from shipyard.ships.kinds import FRONT, HullSection
from shipyard.travel.plan import Plan
from shipyard.workspace.documents import Document
from shipyard.workspace.fights import VoyageTie


class FightEditor(QObject):
    changed = Signal()
    aimed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self.fight = session, Fight()
        self.document: Document[Fight] | None = None
        self.tie = VoyageTie(session.workspace, self.fight)
        self.plan: Plan | None = None  # of the voyage that it is part of
        self.target, self.section = 0, FRONT
        for signal in (session.shown, session.changed):
            signal.connect(self.follow)
        self.follow()

    def follow(self) -> None:
        front = self.session.front
        self.document = document = front.holding(Fight) if front else None
        if document:
            self.tie = VoyageTie(self.session.workspace, document.value)
            self.take(self.tie.current(document.value), self.tie.plan)

    def take(self, fight: Fight, plan: Plan | None) -> None:
        self.fight, self.plan = fight, plan
        self.target = max(0, min(self.target, len(fight.fighter) - 1))
        self.changed.emit()

    def own_fighters(self) -> list[Fighter]:
        """Gives the ships whose damage something else keeps."""
        return self.tie.own_fighters()

    def aim_at(self, target: int, section: HullSection) -> None:
        self.target, self.section = target, section
        self.aimed.emit()

    def apply(self, fight: Fight, text: str) -> None:
        """Raises RefusedError."""
        if self.document:
            others = self.tie.handed_back(self.fight, fight)
            self.session.edit_together(self.document, fight, others, text)

    def attempt(self, change: Callable[[Fight], Fight], text: str) -> None:
        try:
            self.apply(change(self.fight), text)
        except REFUSALS as error:
            self.session.notice(f"That could not be done: {explain(error, placed=False)}.")
