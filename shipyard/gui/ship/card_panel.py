"""This module shows the card of what players ask, on a tab of the ship's page."""

from collections.abc import Iterator
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QTextBrowser

from shipyard.form_fields import FormField, remark, text_field
from shipyard.gui import theme
from shipyard.gui.form_widgets import Form
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.gui.widgets import Panel, column, row
from shipyard.reports.card_journeys import TRIPS
from shipyard.reports.card_model import CARD_TITLE, CardAnswer, CardRow, CardTable, QuestionCard
from shipyard.reports.question_card import labelled_workings, question_card, working_text
from shipyard.ships.usual_trips import MOST_TRIPS
from shipyard.travel.trial_voyages import trips_of, with_trip
from shipyard.workspace.documents import AnyDocument

QUIET_MS = 150  # the card waits this long after an edit, in case another follows
LEAST_LINES = 10
TRIP_ADVICE = (
    "Type two worlds, or a distance and then “by jump”, “in orbit”, “between planets”, “by air” "
    "or “on land”. A name can go first, as in “Home: 4 pc”. Clear a trip to remove it."
)


def _answer_html(answer: CardAnswer, span: int) -> str:
    html = f"<b>{escape(answer.text)}</b>"
    if answer.detail:
        html += f' <nobr class="muted">{escape(answer.detail)}</nobr>'
    if answer.why_not:
        html += f": {escape(answer.why_not)}"
    tooltip = escape(f"<qt>{escape(working_text(answer.working))}</qt>") if answer.working else ""
    return f'<td colspan="{span}"><span title="{tooltip}">{html}</span></td>'


def _row_html(table: CardTable, line: CardRow, shows_working: bool) -> Iterator[str]:
    span = 2 // len(line.answers)
    answers = "".join(_answer_html(answer, span) for answer in line.answers)
    yield f"<tr><td>{escape(line.question)}</td>{answers}</tr>"
    if shows_working:
        for working in labelled_workings(table, line):
            yield f'<tr><td colspan="3" class="working">{escape(working)}</td></tr>'


def _card_html(card: QuestionCard, shows_working: bool) -> str:
    parts = []
    for table in card.tables:
        first = table.columns[0]
        second = table.columns[1] if len(table.columns) > 1 else ""
        parts.append(
            f'<tr class="head"><th width="38%">{table.title}</th>'
            f'<th width="31%">{first}</th><th width="31%">{second}</th></tr>'
        )
        for line in table.rows:
            parts += _row_html(table, line, shows_working)
    return (
        f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(parts)}</table>'
        f'<p class="muted">{escape(card.assumptions)}</p>'
    )


class QuestionCardPanel(Panel):
    """This panel answers what players ask about the ship, and lets the GM change its trips.

    The answers are worked out in the background, and only while the panel is in view.
    """

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.task = BackgroundTask(self)
        self.card: QuestionCard | None = None
        self._document: AnyDocument | None = None
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(CARD_TITLE)
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setMinimumHeight(self.fontMetrics().height() * LEAST_LINES)
        self.working = QCheckBox("Show the working")
        self.changing = QCheckBox("Change the trips")
        self.form = Form()
        self.form.hide()
        self.working.toggled.connect(self._write)
        self.changing.toggled.connect(self._show_form)
        switches = row(self.working, self.changing, None, margin=3, spacing=12)
        self.setLayout(column(switches, self.form, (self.text, 1), spacing=0))

    def refresh(self) -> None:
        editor = self.editor
        if editor.document is None:
            return
        delay = QUIET_MS
        if editor.document is not self._document:
            self._document = editor.document
            self.card = None
            self.text.clear()
            delay = 0
        session = editor.session
        work = question_card(editor.design, session.preferences.game, session.scale)
        self.task.start(work, self._show_card, delay)
        if self.changing.isChecked():
            self.form.show_fields(self._trip_fields())

    def hideEvent(self, event: QHideEvent) -> None:
        self.task.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self.outdated()  # also when nothing was edited, since the GM may have chosen another game

    def _show_card(self, card: QuestionCard) -> None:
        self.card = card
        self._write()

    def _write(self) -> None:
        if self.card is None:
            return
        colors = theme.colors()
        self.text.document().setDefaultStyleSheet(
            f".muted {{ color: {colors.muted} }} th {{ text-align: left }}"
            f".head {{ background-color: {colors.card}; color: {colors.accent} }}"
            f".working {{ color: {colors.muted}; padding-left: 12px }}"
        )
        bar = self.text.verticalScrollBar()
        scrolled = bar.value()
        card = self.card
        if self.changing.isChecked():  # the trips then show right under their form
            card = card._replace(tables=[each for each in card.tables if each.title == TRIPS])
        self.text.setHtml(_card_html(card, self.working.isChecked()))
        bar.setValue(scrolled)

    def _show_form(self, is_on: bool) -> None:
        self.form.setVisible(is_on)
        self._write()
        if is_on:
            self.form.show_fields(self._trip_fields())

    def _retype(self, index: int, text: str | None) -> None:
        editor = self.editor
        changed = with_trip(editor.design, editor.session.preferences.game, index, text)
        editor.apply(changed, "Change the card's trips")

    def _trip_fields(self) -> Iterator[FormField]:
        trips = trips_of(self.editor.design, self.editor.session.preferences.game)
        for index, trip in enumerate(trips):
            edit = partial(self._retype, index)
            yield text_field(f"trip {index}", f"Trip {index + 1}", str(trip), edit)
        if len(trips) < MOST_TRIPS:
            add = partial(self._retype, len(trips))
            yield text_field("add", "Add a trip", None, add, "such as Mars to Titan, or 3 pc")
        yield remark("advice", TRIP_ADVICE)
