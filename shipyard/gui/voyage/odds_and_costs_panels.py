"""These panels show a voyage's odds, warnings and costs, and compare other ships on its route."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from shipyard.form_fields import FormField, check_field, heading, remark
from shipyard.gui.form_widgets import Form
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.widgets import Panel, column, label, set_text_or_hide
from shipyard.reports.voyage_brief import odds_sentence, risks_of
from shipyard.reports.voyage_verdict import warnings
from shipyard.ships.design import Design
from shipyard.travel.total_cost import costs, food_needed
from shipyard.units import chance, counted, in_currency, money, number
from shipyard.workspace.documents import Document

if TYPE_CHECKING:
    from shipyard.workspace.campaign_voyage_documents import VoyageInCampaign

MOST_LINES = 40


class FigureList(QWidget):
    """This widget shows a titled list of labels and amounts, such as a voyage's costs or risks."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = label(role="heading")
        self.grid = QGridLayout()
        self._lines: list[tuple[QLabel, QLabel]] = []
        self.grid.setColumnStretch(0, 1)
        self.grid.setVerticalSpacing(2)
        self.setLayout(column(self.heading, self.grid, spacing=3))

    def show_lines(self, title: str, lines: Sequence[tuple[str, str]]) -> None:
        self.heading.setText(title)
        for index in range(len(self._lines), min(MOST_LINES, len(lines))):
            text = label(wrap=True)
            figure = label()
            self._lines.append((text, figure))
            self.grid.addWidget(text, index, 0)
            self.grid.addWidget(
                figure, index, 1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
            )
        for index, (text, figure) in enumerate(self._lines):
            words, amount = lines[index] if index < len(lines) else ("", "")
            set_text_or_hide(text, words)
            set_text_or_hide(figure, amount)
        self.setVisible(bool(lines))


class OddsAndCosts(Panel):
    """This panel shows the voyage's odds, its warnings and its costs."""

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed, editor.worked_out)
        self.editor = editor
        self.odds = label(wrap=True)
        self.warnings = label(role="warning", wrap=True)
        self.risks = FigureList()
        self.meetings = FigureList()
        self.about_meetings = label(role="muted", wrap=True)
        self.costs = FigureList()
        self.food = label(role="muted", wrap=True)
        meetings = column(self.meetings, self.about_meetings)
        parts = (self.odds, self.warnings, self.risks, column(self.costs, self.food), meetings)
        self.setLayout(column(*parts, None, margin=6, spacing=10))

    def refresh(self) -> None:
        plan, odds = self.editor.plan, self.editor.odds
        waiting = "Working out the odds…" if plan.has_dice else "No dice lie ahead."
        self.odds.setText(odds_sentence(odds) if odds else waiting)
        set_text_or_hide(self.warnings, "\n".join(warnings(plan)))
        risks = sorted(risks_of(plan, odds), key=lambda risk: -risk[1]) if odds else []
        self.risks.show_lines("What can go wrong", [(text, chance(p)) for text, p in risks])
        total = costs(plan)
        stats = plan.rules[0].craft.stats
        lines = [(step.label, money(step.amount)) for step in total.steps]
        verb = "costs" if total.value >= 0 else "clears"
        if in_campaign := self.editor.in_campaign:
            self._show_takings(in_campaign)
        else:
            self.costs.show_lines(f"The trip {verb} {money(abs(total.value))}", lines)
        food = ""
        if stats and stats.occupancy.berths.value and (tons := food_needed(plan)):
            food = f"The food takes {counted(tons, 'ton')} of a Load of {number(stats.load.value)}."
        set_text_or_hide(self.food, food)
        self._show_meetings(self.editor.in_campaign)

    def _show_meetings(self, place: "VoyageInCampaign | None") -> None:
        self.meetings.show_lines("", [])
        self.about_meetings.hide()
        if place is None or place.state.campaign.seed is None:
            return
        from shipyard.reports.encounter_odds_text import encounter_outlook

        outlook = encounter_outlook(place.state, place.vessel, place.number)
        self.meetings.show_lines(outlook.title, outlook.kinds)
        set_text_or_hide(self.about_meetings, outlook.remark)

    def _show_takings(self, in_campaign: "VoyageInCampaign") -> None:
        from shipyard.campaign.voyage_profit import profit_of
        from shipyard.reports.vessel_summary import profit_text

        state = in_campaign.state
        profit = profit_of(state, in_campaign.vessel, in_campaign.number)
        currency = state.campaign.currency
        lines = [(each.label, in_currency(each.amount, currency, True)) for each in profit.steps]
        self.costs.show_lines(profit_text(state, profit.value), lines)


class OddsPanel(Panel):
    """This panel shows a voyage's chance of arriving, its risks and its costs.

    It also lets the GM add other ships or engine efficiencies to the fuel plot, for comparison.
    """

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed, editor.session.documents_changed)
        self.editor = editor
        self.outlook = OddsAndCosts(editor)
        self.form = Form()
        self.setLayout(column(self.outlook, self.form, (QWidget(), 1), spacing=0))

    def refresh(self) -> None:
        self.form.show_fields(self._fields())

    def _fields(self) -> Iterator[FormField]:
        editor, plan = self.editor, self.editor.plan
        yield heading("Compare on the plot")
        for document in editor.session.workspace.all(Design):
            if document.link != plan.voyage.ship:
                yield self._overlay(f"ship:{document.id}", document.title, document)
        for each in plan.rules[0].engines[:10]:
            yield self._overlay(f"engine:{each}", f"An engine of {each}% efficiency", each)
        yield remark("advice", "Open another ship to lay its curve over this one.")

    def _overlay(self, key: str, text: str, overlay: Document[Design] | int) -> FormField:
        editor = self.editor
        return check_field(key, text, overlay in editor.overlays, partial(editor.overlay, overlay))
