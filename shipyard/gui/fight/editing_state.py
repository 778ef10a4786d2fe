"""This module holds the fight that is open in the window, and copies its results to its voyage."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from shipyard.base_model import REFUSALS, explain
from shipyard.combat.fight import Fight, Fighter
from shipyard.gui.session import Session
from shipyard.ships.enums import FRONT, HullSection
from shipyard.travel.plan import Plan
from shipyard.workspace.documents import Document
from shipyard.workspace.fight_voyage_sync import FightVoyageSync
from shipyard.workspace.ship_references import fighter_reference


class FightEditor(QObject):
    """A FightEditor holds the open fight and the hull section aimed at, and edits the fight."""

    changed = Signal()
    aimed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.fight = Fight()
        self.document: Document[Fight] | None = None
        self.tie = FightVoyageSync(session.workspace, self.fight)
        self.plan: Plan | None = None  # of the voyage that it is part of
        self.target = 0
        self.section = FRONT
        for signal in (session.shown, session.changed):
            signal.connect(self.follow)
        self.follow()

    def follow(self) -> None:
        """Switch to the document that the window now shows, if that document is a fight."""
        front = self.session.front
        document = front.holding(Fight) if front else None
        self.document = document
        if document:
            self.tie = FightVoyageSync(self.session.workspace, document.value)
            self.take(self.tie.current(document.value), self.tie.plan)

    def take(self, fight: Fight, plan: Plan | None) -> None:
        """Show this fight, given the plan of the voyage on which it takes place."""
        self.fight = fight
        self.plan = plan
        self.target = max(0, min(self.target, len(fight.fighter) - 1))
        self.changed.emit()

    def own_fighters(self) -> list[Fighter]:
        """Return the ships that the fight's voyage or campaign can send into it."""
        return self.tie.own_fighters()

    def open_deck_plan(self) -> None:
        """Open the deck plan of the ship that is aimed at."""
        if self.document and self.fight.fighter:
            fighter = self.fight.fighter[self.target]
            reference = fighter_reference(self.session.workspace, self.document, fighter)
            self.session.deck_plan_wanted.emit(reference, self.document)

    def aim_at(self, target: int, section: HullSection) -> None:
        self.target = target
        self.section = section
        self.aimed.emit()

    def apply(self, fight: Fight, text: str) -> None:
        """Save a change to the fight, and any that it makes to its voyage, as one step to undo.

        It raises RefusedError if the voyage cannot take the change.
        """
        if self.document:
            others = self.tie.voyage_after_step(self.fight, fight)
            self.session.edit_together(self.document, fight, others, text)

    def attempt(self, change: Callable[[Fight], Fight], text: str) -> None:
        """Apply a change to the fight, and show a notice if it is refused."""
        try:
            self.apply(change(self.fight), text)
        except REFUSALS as error:
            self.session.notice(f"That could not be done: {explain(error, placed=False)}.")
