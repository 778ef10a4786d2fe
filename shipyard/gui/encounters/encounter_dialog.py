"""This module has the dialog that tells the GM of an encounter, and takes the GM's decision."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from shipyard.base_model import REFUSALS, explain, words
from shipyard.campaign import encounter_actions
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.encounter_effects import effect_phrases, would_strand
from shipyard.campaign.encounter_records import Encounter, MetShip
from shipyard.campaign.encounter_ships import making_ship
from shipyard.campaign.encounter_tables import rules_in
from shipyard.campaign.encounter_text import cargo_text, figures_text, people_text, ship_title
from shipyard.campaign.state import CampaignState
from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.inputs import scrolling
from shipyard.gui.session import CampaignTab
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.gui.widgets import button, column, label, row, set_text_or_hide, widget_with
from shipyard.pausable_work import Work

SEEN_LINES = 3


def _plate(title: QWidget, text: QWidget, *buttons: QWidget) -> QFrame:
    plate = QFrame()
    plate.setFrameShape(QFrame.Shape.StyledPanel)
    parts = row((widget_with(column(title, text, None)), 1), column(*buttons, None), margin=8)
    plate.setLayout(parts)
    return plate


class EncounterDialog(Dialog):
    """This dialog shows one encounter to the GM, who keeps it, rolls again or drops it.

    Applying its effect, fighting its ship or keeping that ship keeps the encounter too.
    """

    def __init__(self, parent: QWidget, subject: CampaignTarget, number: int) -> None:
        super().__init__(parent, "An encounter, for the GM alone", 42, 31)
        self.subject = subject
        self.number = number
        self.ship: MetShip | None = None
        self.task = BackgroundTask(self)
        self._why_no_ship = ""
        self.title = label(wrap=True)
        self.title.setFont(resized(self.font(), 1.4, bold=True))
        self.about = label(role="muted", wrap=True)
        self.seen_title = label(role="heading")
        self.seen = QPlainTextEdit(tabChangesFocus=True)
        self.seen.setAccessibleName("What the crew sees")
        self.seen.setFixedHeight(self.fontMetrics().lineSpacing() * (SEEN_LINES + 1))
        self.truth_title = label("What is going on", "heading")
        self.truth = label(wrap=True)
        self.effect_title = label(role="heading", wrap=True)
        self.effect = label(wrap=True)
        self.ship_title = label(role="heading", wrap=True)
        self.ship_text = label(wrap=True)
        self.apply = button("Apply", self._apply)
        self.fight = button("Fight", self._fight)
        self.fight.setIcon(theme.icon("swords"))
        self.keep_ship = button("Keep the ship", self._keep_ship)
        self.keep_ship.setToolTip("It becomes a vessel of yours, which the party may meet again")
        self.keep = button("Keep it", self._keep)
        self.keep.setProperty("role", "primary")
        self.again = button("Roll again", self._roll_again)
        self.again.setIcon(theme.icon("dices"))
        self.drop = button("Drop it", self._drop)
        self.reword = button("Reword it", self._reword)
        self.reword.setToolTip("Change the log and the players' screen to these words")
        self.seen.textChanged.connect(lambda: self.reword.setEnabled(self._is_reworded))
        self.effect_plate = _plate(self.effect_title, self.effect, self.apply)
        self.ship_plate = _plate(self.ship_title, self.ship_text, self.fight, self.keep_ship)
        story = column(self.seen_title, self.seen, self.truth_title, self.truth)
        parts = (column(self.title, self.about), story, self.effect_plate, self.ship_plate)
        body = scrolling(widget_with(column(*parts, None, spacing=10)))
        self.arrange(column(body), "", None, self.keep, self.again, self.drop, self.reword)
        self.finished.connect(self.task.cancel)
        self._show_result()

    @property
    def encounter(self) -> Encounter:
        return self.subject.state.campaign.encounter[self.number]

    @property
    def _logged(self) -> str | None:
        return encounter_actions.logged_words(self.subject.state.campaign, self.number)

    @property
    def _is_reworded(self) -> bool:
        """This is true if the box has been typed in since its words went into the log."""
        is_there = self.number < len(self.subject.state.campaign.encounter)
        if not (is_there and self.seen.document().isModified()):
            return False
        return self._logged not in (None, self.seen.toPlainText().strip())

    def _reword(self) -> bool:
        def reworded(state: CampaignState) -> Campaign:
            return encounter_actions.reworded(state.campaign, self.number, self.seen.toPlainText())

        is_done = not self._is_reworded or self._attempt(reworded, "Reword the encounter")
        self.reword.setEnabled(not is_done)
        return is_done

    def done(self, result: int) -> None:
        """Take any new wording first, so that closing leaves no old words before the players."""
        if not self.isVisible() or self._reword():
            super().done(result)

    def _show_result(self) -> None:
        self.ship, self._why_no_ship = self.encounter.ship, ""
        logged = self._logged
        self.seen.setPlainText(self.encounter.result.seen if logged is None else logged)
        self.task.cancel()
        if self.encounter.result.ship and not self.ship:
            self.task.start(self._making_ship(), self._take_ship)
        self._refresh()
        (self.keep if self.keep.isEnabled() else self.again).setFocus()

    def _making_ship(self) -> Work[MetShip | None]:
        try:
            return (yield from making_ship(self.subject.state, self.encounter))
        except REFUSALS as error:
            self._why_no_ship = explain(error)
            return None

    def _take_ship(self, ship: MetShip | None) -> None:
        self.ship = ship
        self._refresh()
        if self.again.hasFocus():
            self.keep.setFocus()

    def _refresh(self) -> None:
        state, encounter = self.subject.state, self.encounter
        result, is_waiting = encounter.result, encounter.is_waiting
        index = state.index_of(encounter.vessel)
        self.title.setText(result.title)
        date = state.date(encounter.hours).text
        table = state.campaign.encounters.table.get(encounter.table)
        source = f"your table {table.name}" if table else f"the {words(encounter.table)} table"
        self.about.setText(f"{state.campaign.vessel[index].name} · {date} · from {source}")
        is_logged = self._logged is not None
        told = "is no longer in the log"
        if is_waiting:
            told = "goes into the log if you keep it"
        elif is_logged:
            told = "is in the log. You can still reword it"
        self.seen_title.setText(f"What the crew sees, which {told}")
        self.seen.setEnabled(is_waiting or is_logged)
        self.reword.setVisible(is_logged)
        self.reword.setEnabled(self._is_reworded)
        set_text_or_hide(self.truth, result.truth)
        self.truth_title.setVisible(bool(result.truth))
        effect = ", ".join(effect_phrases(state, index, result.effect))
        self.effect_plate.setVisible(bool(effect))
        self.effect_title.setText(result.when or "Its effect")
        effect = f"{effect[:1].upper()}{effect[1:]}."
        with suppress(*REFUSALS):  # pressing Apply then gives the reason
            if not encounter.is_applied and would_strand(state, index, result.effect):
                effect += " The voyage would then not arrive as planned."
        self.effect.setText(effect)
        self.apply.setText("Applied" if encounter.is_applied else "Apply")
        is_ready = not self.task.running
        self.apply.setEnabled(is_ready and not encounter.is_applied)
        self.keep.setEnabled(is_ready)
        for each in (self.keep, self.again, self.drop):
            each.setVisible(is_waiting)
        self._show_ship()

    def _show_ship(self) -> None:
        state, encounter = self.subject.state, self.encounter
        ship = encounter.ship or self.ship
        self.ship_plate.setVisible(bool(ship or self.task.running or self._why_no_ship))
        self.fight.setEnabled(ship is not None)
        is_vessel = bool(ship and encounter_actions.vessel_of(state.campaign, ship) is not None)
        self.keep_ship.setEnabled(ship is not None and not is_vessel)
        self.keep_ship.setText("One of yours" if is_vessel else "Keep the ship")
        if ship is None:
            self.ship_title.setText("Its ship")
            self.ship_text.setText(self._why_no_ship or "Designing it…")
            return
        aim = rules_in(state).purpose[ship.purpose]
        lines = (aim, people_text(ship), cargo_text(ship), figures_text(ship))
        self.ship_title.setText(ship_title(ship))
        self.ship_text.setText("\n".join(lines))

    def _attempt(self, act: Callable[[CampaignState], Campaign], text: str) -> bool:
        try:
            self.subject.apply(act(self.subject.state), text)
        except REFUSALS as error:
            cause = explain(error, placed=False).rstrip(".")
            set_text_or_hide(self.message, f"Not changed: {cause}.")
            return False
        self.message.hide()
        return True

    def _keep_and(self, act: Callable[[CampaignState], Campaign], text: str) -> bool:
        """Keep the encounter if it is waiting, and do something more in the same step to undo."""

        def both(state: CampaignState) -> Campaign:
            seen = self.seen.toPlainText()
            return act(state.after(encounter_actions.kept(state, self.number, self.ship, seen)))

        is_done = self._reword() and self._attempt(both, text)
        if is_done and (logged := self._logged) is not None:
            self.seen.setPlainText(logged)
        self._refresh()
        return is_done

    def _close_if_finished(self) -> None:
        if not (self.apply.isVisible() and self.apply.isEnabled()) and self.ship is None:
            self.accept()

    def _keep(self) -> None:
        if self._keep_and(lambda state: state.campaign, "Keep the encounter"):
            self._close_if_finished()

    def _apply(self) -> None:
        number = self.number
        if self._keep_and(lambda state: encounter_actions.applied(state, number), "Apply it"):
            self._close_if_finished()

    def _fight(self) -> None:
        number, session = self.number, self.subject.session
        if self._keep_and(lambda state: encounter_actions.fought(state, number), "Start a fight"):
            self.accept()
            session.view_of(self.subject.document).fight = None
            session.campaign_tab_wanted.emit(CampaignTab.FIGHT)

    def _keep_ship(self) -> None:
        session = self.subject.session
        assert self.ship
        link = session.workspace.stand_in(self.ship.design, None).link

        def as_vessel(state: CampaignState) -> Campaign:
            return encounter_actions.with_ship_as_vessel(state, self.number, link)

        self._keep_and(as_vessel, "Keep the ship")
        session.catch_up()

    def _roll_again(self) -> None:
        number = self.number
        if self._attempt(lambda state: encounter_actions.rolled_again(state, number), "Roll again"):
            self._show_result()

    def _drop(self) -> None:
        def dropped(state: CampaignState) -> Campaign:
            return encounter_actions.dropped(state.campaign, self.number)

        if self._attempt(dropped, "Drop the encounter"):
            self.accept()
