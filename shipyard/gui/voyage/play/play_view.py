"""This module has the Play view, where the GM runs a voyage during a game session."""

import random
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QPlainTextEdit, QSizePolicy

from shipyard.base_model import REFUSALS
from shipyard.drawing.style import CENTRE, resized
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.session import CampaignTab
from shipyard.gui.voyage.play import add_leg_buttons
from shipyard.gui.voyage.play.font_scaling import Plate, prose, set_fonts, sized
from shipyard.gui.voyage.play.map_and_plot import PlayMap, PlayPlot, ProgressStrip
from shipyard.gui.voyage.play.roll_card import CardView, LastRoll
from shipyard.gui.voyage.play.ship_status import ConditionsPlate, ShipStatusPlate
from shipyard.gui.widgets import Panel, column, row, set_text_or_hide, widget_with
from shipyard.players.voyage_progress import players_plan_in_play
from shipyard.reports.current_leg_card import PlayCard, PlayPhase, card_of, news_of
from shipyard.reports.voyage_brief import log_lines
from shipyard.travel import play
from shipyard.travel.plan import Plan

LOG_SHOWN = 200
LINES_ACROSS, LINES_DOWN = 78, 37  # the page holds this much type, whatever its size
SMALLEST_TYPE = 0.85


class PlayView(Panel):
    """This view runs a voyage during a game session, one die roll at a time.

    The players may be watching, so everything but the dice is drawn from a copy of the voyage with
    its secrets removed, unless the GM chooses to show them.
    """

    def __init__(
        self, maps: MapEditor, show_all: QAbstractButton, to_plan: Callable[[], None]
    ) -> None:
        self.editor = editor = maps.voyage_editor
        super().__init__(editor.changed, maps.changed, show_all.toggled)
        self.show_all = show_all
        self.to_plan = to_plan
        self.generator = random.Random()
        self.seen = editor.plan
        self.map = sized(PlayMap(maps), 0.85)
        self.strip = sized(ProgressStrip(), 0.9)
        self.plot = PlayPlot(self.font())
        self.card = CardView()
        self.last = LastRoll()
        self.standing = ShipStatusPlate()
        self.adding = add_leg_buttons.AdditionsBar(editor)
        self.conditions = sized(ConditionsPlate(editor))
        self.log = sized(QPlainTextEdit(readOnly=True), 0.9)
        self.cover = prose(1.4)
        self.log.setAccessibleName("Log, newest first")
        self.log.setPlaceholderText("The log is empty so far.")
        self.log.setFrameShape(QFrame.Shape.NoFrame)
        self.log.setTabChangesFocus(True)
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.cover.setAlignment(CENTRE)
        self._arrange()
        editor.refused.connect(self._refuse)
        self.card.played.connect(self._play)
        self.card.taken_back.connect(self._take_back)
        self.card.way_out.connect(self._way_out)
        self.adding.course_changed.connect(to_plan)
        self.adding.closed.connect(self.card.take_focus)
        editor.worked_out.connect(self._follow_odds)

    def _follow_odds(self) -> None:
        if self.show_all.isChecked():
            self._draw_plot()

    def _arrange(self) -> None:
        self.log_plate = Plate()
        self.log_plate.setLayout(column(self.log, margin=4))
        left = column((self.map, 5), self.strip, (self.plot, 3), self.conditions, spacing=6)
        right = column(
            self.last, (self.card, 1), self.standing, self.adding, self.log_plate, spacing=6
        )
        left_side = widget_with(left)
        right_side = widget_with(right)
        for side in (left_side, right_side):  # or large type would keep the window from shrinking
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.table = widget_with(row((left_side, 1), (right_side, 1), spacing=8))
        self.setLayout(column((self.table, 1), (self.cover, 1)))

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height() * SMALLEST_TYPE
        return QSize(round(line * LINES_ACROSS * 0.9), round(line * LINES_DOWN))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_type()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # a new look puts every font back
            QTimer.singleShot(0, self, self._set_type)

    def _set_type(self) -> None:
        room = min(self.width() / LINES_ACROSS, self.height() / LINES_DOWN)
        font = resized(self.font(), max(SMALLEST_TYPE, room / self.fontMetrics().height()))
        set_fonts(self, font)
        line = self.card.about.fontMetrics().height()
        for widget, lines in ((self.last, 4.3), (self.standing, 4.1), (self.log_plate, 4.6)):
            widget.setFixedHeight(round(line * lines))
        self.conditions.fit()
        self.card.fit()
        self.plot.use_font(font)
        self._draw_plot()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.card.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.card.keyPressEvent(event)

    def _show_log(self, seen: Plan, shows_all: bool) -> None:
        entries = None
        if place := self.editor.in_campaign:
            from shipyard.reports.entries_in_play import entries_in_play

            with suppress(*REFUSALS):  # what is secret is not known, so none of them is shown
                entries = entries_in_play(place.state, place.vessel, place.number, shows_all)
        self.log.setPlainText("\n".join(reversed(log_lines(seen.voyage, entries)[-LOG_SHOWN:])))

    def refresh(self) -> None:
        editor = self.editor
        shows_all = self.show_all.isChecked()
        plan = editor.plan
        had_focus = self.isAncestorOf(QApplication.focusWidget() or self)
        if editor.in_campaign and (why := editor.in_campaign.not_yet):
            self.table.hide()
            set_text_or_hide(self.cover, why)
            return
        try:
            self.seen = seen = plan if shows_all else players_plan_in_play(plan, editor.chart)
        except REFUSALS as error:
            self.table.hide()
            set_text_or_hide(
                self.cover, f"{error}\nOr tick “{self.show_all.text()}” to play without it."
            )
            return
        self.cover.hide()
        self.table.show()
        voyage = plan.voyage
        ahead = seen.voyage.leg[plan.prepared.played :]
        notes = f"Your notes: {ahead[0].notes}" if ahead and ahead[0].notes else ""
        card = self._with_its_meaning(card_of(plan, seen))
        self.card.show_card(card, notes, bool(voyage.log or voyage.rolls))
        if editor.in_campaign and card.turn == PlayPhase.ARRIVED:
            self.card.out.setText("Into port")
        self.last.show_news(news_of(plan, seen))
        for view in (self.standing, self.adding, self.strip):
            view.show_plan(seen)
        self.conditions.refresh()
        self._show_log(seen, shows_all)
        self.map.show_plan(seen, not shows_all)
        self.map.setVisible(editor.chart is not None)
        self._draw_plot()
        if had_focus or self.show_all.hasFocus():
            self.card.take_focus()

    def _with_its_meaning(self, card: PlayCard) -> PlayCard:
        """Add the cargo delivered and pay earned to the card that announces a ship's arrival.

        The added text also says whether the cargo was early or late. Return the new card, or the
        same one if it shows no arrival or the voyage is in no campaign.
        """
        place = self.editor.in_campaign
        if place is None or card.turn != PlayPhase.ARRIVED:
            return card
        from shipyard.reports.campaign_changes import arrival_text

        meant = self.editor.session.masked(arrival_text(place.state, place.vessel, place.number))
        return card._replace(stakes=card.stakes._replace(why=f"{card.stakes.why} {meant}".strip()))

    def _draw_plot(self) -> None:
        editor, voyage = self.editor, self.editor.voyage
        if not self.table.isVisible():
            return
        odds = unplayed = None
        if self.seen is editor.plan:  # the GM's own view
            odds = editor.odds
            if voyage.log:
                unplayed = Plan(voyage.edit(log=(), rolls=()), editor.ship)
        self.plot.show_plan(self.seen, odds, unplayed)

    def _play(self) -> None:
        editor = self.editor
        roll = self.card.card.roll
        typed = self.card.face.text().strip()
        face = None
        try:
            if roll:
                face = roll.die.read(typed) if typed else roll.die.roll(self.generator)
        except REFUSALS as error:
            set_text_or_hide(self.card.error, str(error))
            self.card.face.selectAll()
            self.card.take_focus()
            return
        if editor.in_campaign:
            from shipyard.gui.entries.departure_prompt import may_set_out

            if not may_set_out(self, editor.session, editor.in_campaign):
                return
        editor.attempt(lambda voyage: play.advanced(voyage, editor.ship, face), "Play")
        if (current := editor.voyage.played) < len(editor.voyage.leg):
            editor.select([current])

    def _refuse(self, reason: str) -> None:
        if self.isVisible():
            said = self.editor.session.masked(reason)
            set_text_or_hide(self.card.error, f"{said[:1].upper()}{said[1:].rstrip('.')}.")

    def _take_back(self) -> None:
        self.editor.attempt(play.roll_undone, "Take back a roll")

    def _way_out(self) -> None:
        match self.card.card.turn:
            case PlayPhase.ARRIVED if self.editor.in_campaign:
                has_ports = self.editor.in_campaign.state.campaign.seed is not None
                section = CampaignTab.PORT if has_ports else CampaignTab.OVERVIEW
                self.editor.session.campaign_tab_wanted.emit(section)
            case PlayPhase.ARRIVED:
                self.editor.attempt(play.restarted, "Start again")
            case PlayPhase.STRANDED:
                self.adding.ask(add_leg_buttons.refuelling_question)
            case PlayPhase.BROKEN_DOWN:
                self.adding.repair()
            case _:
                self.editor.select([self.editor.voyage.played])
                self.to_plan()
