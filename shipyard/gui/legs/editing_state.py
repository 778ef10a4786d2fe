"""This module keeps the plan, odds and selection that all views of the voyage in front share."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication

from shipyard.base_model import REFUSALS, explain
from shipyard.files.toml_writing import to_plain
from shipyard.fixes.fix_trials import Fix
from shipyard.gui.session import Session
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.maps.map_model import Chart
from shipyard.maps.update_voyage_after_edit import with_consequences
from shipyard.pausable_work import Work
from shipyard.players.voyages import with_revealing_legs_secret
from shipyard.ships.design import Design
from shipyard.stored_document import FileType
from shipyard.travel.craft_edits import with_efficiency
from shipyard.travel.enums import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import (
    copied,
    inserted,
    leg_to_insert,
    pasted,
)
from shipyard.travel.plan import Plan
from shipyard.travel.record_collision_damage import damaged_by_collision
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import Forecast, forecasting
from shipyard.workspace.documents import AnyDocument, Document

if TYPE_CHECKING:
    from shipyard.workspace.campaign_voyage_documents import VoyageInCampaign

COPIED_LEGS = "application/x-shipyard-copied-legs"
SETTLE_MS = 40  # the edit is painted before any odds are worked on


def plan_of(session: Session, document: Document[Voyage] | None) -> Plan:
    """Return a voyage's calculated plan, using its ship's state in the campaign if it is in one."""
    if in_campaign := session.in_campaign(document):
        return Plan(in_campaign.voyage, in_campaign.trip.plan.ship)
    voyage = document.value if document else Voyage()
    if session.planned_ahead and session.planned_ahead.voyage is voyage:
        return session.planned_ahead
    ship = session.workspace.target(voyage.ship, Design)
    return Plan(voyage, ship.value if ship else None)


class VoyageEditor(QObject):
    """The VoyageEditor holds the voyage being shown, edits it, and replans it after each change."""

    changed = Signal()
    worked_out = Signal()  # the odds or the fixes
    selected = Signal()
    hovered = Signal()
    refused = Signal(str)
    refit_wanted = Signal(object)  # a fix would rebuild the campaign's vessel to this design

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.document: Document[Voyage] | None = None
        self.in_campaign: VoyageInCampaign | None = None  # while an open campaign lists it
        self.plan = Plan(Voyage(), None)
        self.odds: Forecast | None = None
        self.fixes: list[Fix] = []
        self.selection: list[int] = []
        self.hover = -1
        self.overlays: list[Document[Design] | int] = []  # other ships, or engine efficiencies
        self.task = BackgroundTask(self)
        session.shown.connect(self._follow)
        session.changed.connect(self._on_change)
        session.preferences_changed.connect(self.changed)
        self._follow()

    @property
    def voyage(self) -> Voyage:
        return self.plan.voyage

    @property
    def ship(self) -> Design | None:
        return self.plan.ship

    @property
    def chart(self) -> Chart | None:
        """This is the voyage's map with any maps nested in it, or None if it has no map."""
        return self.session.workspace.whole(self.voyage.map, Chart)

    def _follow(self) -> None:
        if self.session.voyage is not self.document:
            self.document = self.session.voyage
            self.selection = []
            self.overlays = []
            self.replan()
        else:
            self._follow_campaign()

    def _follow_campaign(self) -> None:
        old = self.in_campaign
        new = self.session.in_campaign(self.document)
        if old is None or new is None:
            if old is not new:
                self.replan()
        elif old.trip is not new.trip:
            self.replan()
        else:
            self.in_campaign = new
            if old.state is not new.state:
                self.changed.emit()

    def _on_change(self, document: AnyDocument) -> None:
        is_its_map = document.kind == FileType.MAP and (self.fixes or self.plan.last)
        if is_its_map or document in (self.document, self.session.voyage_ship, *self.overlays):
            self.replan()
        else:
            self._follow_campaign()

    def replan(self) -> None:
        """Recalculate the voyage's plan, and start working out its odds in the background.

        For a voyage with no dice to roll, the background work looks for ways to mend a failure
        instead.
        """
        self.in_campaign = in_campaign = self.session.in_campaign(self.document)
        self.plan = plan_of(self.session, self.document)
        self.odds = None
        self.fixes = []
        self.selection = [index for index in self.selection if index < len(self.voyage.leg)]
        self.task.cancel()
        if in_campaign and in_campaign.has_dice:
            self.task.start(in_campaign.forecasting(), self._forecast, SETTLE_MS)
        elif self.plan.has_dice:
            self.task.start(forecasting(self.plan.prepared), self._forecast, SETTLE_MS)
        elif self.plan.last:
            self.task.start(self._fixing(), self._fixed, SETTLE_MS)
        self.changed.emit()

    def _forecast(self, odds: Forecast) -> None:
        self.odds = odds
        if odds.dry or self.plan.last:
            self.task.start(self._fixing(), self._fixed)
        self.worked_out.emit()

    def _fixing(self) -> Work[list[Fix]]:
        from shipyard.fixes.ranked_voyage_fixes import fixing

        return (yield from fixing(self.plan, self.chart, self._needs_a_refit))

    @property
    def _needs_a_refit(self) -> bool:
        """This is true if the voyage's ship is a vessel whose hull only a refit can change."""
        place = self.in_campaign
        return place is not None and place.history.keeps_hull_at(place.number)

    def _fixed(self, fixes: list[Fix]) -> None:
        self.fixes = fixes
        self.worked_out.emit()

    def overlay(self, other: Document[Design] | int, shown: bool) -> None:
        """Show or hide the fuel curve of another ship, or of another engine efficiency."""
        self.overlays = [each for each in self.overlays if each != other]
        if shown:
            self.overlays.append(other)
        self.changed.emit()

    def other_plans(self) -> list[tuple[str, Plan]]:
        """Return a title and a voyage plan for each comparison curve drawn on the fuel plot.

        Each is the same route flown by another ship, or at another engine efficiency.
        """
        if not self.overlays:
            return []
        unplayed = self.voyage.edit(log=(), rolls=())
        plans = []
        for other in self.overlays:
            if isinstance(other, int):
                plan = Plan(with_efficiency(unplayed, 0, other), self.ship)
                plans.append((f"{other}% efficiency", plan))
            else:
                plans.append((other.title, Plan(unplayed, other.value)))
        return plans

    def apply(self, voyage: Voyage, text: str) -> None:
        """Replace the voyage with an edited one, as a step that Undo calls `text`."""
        if self.document is None:
            return
        voyage = with_consequences(self.voyage, voyage, self.ship, lambda: self.chart)
        if voyage != self.voyage:
            self.session.edit(self.document, voyage, text)

    def attempt(self, change: Callable[[Voyage], Voyage], text: str) -> bool:
        """Apply an edit to the voyage, and return whether it was accepted.

        The reason for a refusal is emitted as `refused`, so use this where no form field can show
        it.
        """
        try:
            self.apply(change(self.voyage), text)
        except REFUSALS as error:
            self.refused.emit(explain(error))
            return False
        return True

    def apply_fix(self, fix: Fix) -> None:
        ship = self.session.voyage_ship
        changes_ship = fix.ship is not self.ship
        if changes_ship and self._needs_a_refit:
            self.refit_wanted.emit(fix.ship)
        elif changes_ship and ship and fix.ship:
            self.session.edit(ship, fix.ship.edit(damage=ship.value.damage), fix.label)
        else:
            self.attempt(lambda _: fix.voyage, fix.label)

    def copies(self) -> list[Leg]:
        """Return copies of the voyage's selected legs, to paste or duplicate.

        A copy that would give away a hidden place on the map is marked secret.
        """
        return copied(with_revealing_legs_secret(self.voyage, self.chart), self.selection)

    def copy_legs(self) -> None:
        data = QMimeData()
        legs = to_plain(self.copies())
        data.setData(COPIED_LEGS, json.dumps(legs).encode())
        if legs:
            QApplication.clipboard().setMimeData(data)

    def paste_legs(self) -> bool:
        """Paste the clipboard's legs, and return False if it holds none."""
        data = QApplication.clipboard().mimeData()
        if not (data and data.hasFormat(COPIED_LEGS)):
            return False
        if self.document is None:
            self.session.notice("Open a voyage, or start one, to paste these legs into.")
        else:
            tables = json.loads(bytes(data.data(COPIED_LEGS).data()))
            self.add_copies(map(Leg.model_validate, tables), "Paste legs")
        return True

    def _after_selection(self) -> int:
        """Return the index at which to insert a new leg in the voyage.

        That is after the selected legs, or at the end if none is selected, but never before a leg
        that has been played.
        """
        if self.selection:
            return max(self.selection[-1] + 1, self.voyage.played)
        return max(len(self.voyage.leg), self.voyage.played)

    def add_copies(self, legs: Iterable[Leg], text: str) -> None:
        """Insert copies of these legs after the selection, and select them."""
        had = len(self.voyage.leg)
        at = self._after_selection()
        if self.attempt(lambda voyage: pasted(voyage, at, legs), text):
            self.select(range(at, at + len(self.voyage.leg) - had))

    def add_leg(self, kind: LegKind | None = None) -> bool:
        """Add a leg to the voyage after the selected legs, and return whether it was added.

        With no `kind` given, the new leg is modelled on the one before it.
        """
        index = self._after_selection()
        leg = leg_to_insert(self.voyage, index, kind)
        added = self.attempt(lambda voyage: inserted(voyage, index, [leg]), "Add a leg")
        if added:
            self.select([index])
        return added

    def damage(self, craft: int, dhp: int) -> None:
        """Apply `dhp` points of collision damage to one of the voyage's craft."""
        damaged = damaged_by_collision(self.plan, craft, dhp, bool(self.in_campaign))
        if damaged.ship and self.session.voyage_ship:
            self.session.edit(self.session.voyage_ship, damaged.ship, "Take damage")
        self.apply(damaged.voyage, "Take damage")

    def select(self, legs: Sequence[int]) -> None:
        if list(legs) != self.selection:
            self.selection = list(legs)
            self.selected.emit()

    def point_at(self, leg: int) -> None:
        if leg != self.hover:
            self.hover = leg
            self.hovered.emit()
