"""The voyage in view: its plan, odds and fixes, and the selection that its views share."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from shipyard.gui.jobs import Job
from shipyard.gui.session import Session
from shipyard.maps.chart import Chart
from shipyard.model import explain
from shipyard.ships.design import Design
from shipyard.travel.craft_edits import with_efficiency
from shipyard.travel.fixes import Fix, fixing
from shipyard.travel.forecast import Forecast, forecasting
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument, Document

SETTLE_MS = 40  # the edit is painted before any odds are worked on


class VoyageEditor(QObject):
    changed = Signal()
    worked_out = Signal()  # the odds or the fixes
    selected = Signal()
    hovered = Signal()
    refused = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.document: Document[Voyage] | None = None
        self.plan = Plan(Voyage(), None)
        self.odds: Forecast | None = None
        self.fixes: list[Fix] = []
        self.selection: list[int] = []
        self.hover = -1
        self.overlays: list[Document[Design] | int] = []  # other ships, or engine efficiencies
        self.job = Job(self)
        session.shown.connect(self._follow)
        session.changed.connect(self._on_change)
        session.preferred.connect(self.changed)
        self._follow()

    @property
    def voyage(self) -> Voyage:
        return self.plan.voyage

    @property
    def ship(self) -> Design | None:
        return self.plan.ship

    @property
    def chart(self) -> Chart | None:
        document = self.session.workspace.target(self.voyage.map, Chart)
        return document.value if document else None

    def _follow(self) -> None:
        if self.session.voyage is not self.document:
            self.document, self.selection, self.overlays = self.session.voyage, [], []
            self.replan()

    def _on_change(self, document: AnyDocument) -> None:
        if document in (self.document, self.session.flown, *self.overlays):
            self.replan()

    def replan(self) -> None:
        voyage = self.document.value if self.document else Voyage()
        ship = self.session.workspace.target(voyage.ship, Design)
        self.plan, self.odds, self.fixes = Plan(voyage, ship.value if ship else None), None, []
        self.selection = [index for index in self.selection if index < len(voyage.leg)]
        self.job.cancel()
        if self.plan.has_dice:
            self.job.start(forecasting(self.plan.journey), self._forecast, SETTLE_MS)
        elif self.plan.last:
            self.job.start(fixing(self.plan), self._fixed, SETTLE_MS)
        self.changed.emit()

    def _forecast(self, odds: Forecast) -> None:
        self.odds = odds
        if odds.dry or self.plan.last:
            self.job.start(fixing(self.plan), self._fixed)
        self.worked_out.emit()

    def _fixed(self, fixes: list[Fix]) -> None:
        self.fixes = fixes
        self.worked_out.emit()

    def overlay(self, other: Document[Design] | int, shown: bool) -> None:
        others = [each for each in self.overlays if each != other]
        self.overlays = [*others, other] if shown else others
        self.changed.emit()

    def other_plans(self) -> list[tuple[str, Plan]]:
        voyage = self.voyage.edit(log=(), rolls=()) if self.overlays else self.voyage
        return [
            (f"Class {each // 5} engine", Plan(with_efficiency(voyage, 0, each), self.ship))
            if isinstance(each, int)
            else (each.title, Plan(voyage, each.value))
            for each in self.overlays
        ]

    def apply(self, voyage: Voyage, text: str) -> None:
        if self.document:
            self.session.edit(self.document, voyage, text)

    def attempt(self, change: Callable[[Voyage], Voyage], text: str) -> bool:
        """Where there is no field to show a refusal beside."""
        try:
            self.apply(change(self.voyage), text)
        except ValueError as error:
            self.refused.emit(explain(error))
            return False
        return True

    def apply_fix(self, fix: Fix) -> None:
        ship = self.session.flown
        if ship and fix.ship and fix.ship is not self.ship:
            self.session.edit(ship, fix.ship, fix.label)
        else:
            self.apply(fix.voyage, fix.label)

    def select(self, legs: Sequence[int]) -> None:
        if list(legs) != self.selection:
            self.selection = list(legs)
            self.selected.emit()

    def point_at(self, leg: int) -> None:
        if leg != self.hover:
            self.hover = leg
            self.hovered.emit()
