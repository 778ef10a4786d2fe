"""This module has the dialog that changes the figures and the goods of all a campaign's ports."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from shipyard.base_model import REFUSALS, FrozenMap, explain
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.port_call import PortCall, calling_at
from shipyard.campaign.port_preparation import with_fares_set_by, with_port_rules
from shipyard.campaign.port_rule_sheet import FIGURE_GROUPS, GoodRow, RuleSheet
from shipyard.campaign.port_visit import PortVisit
from shipyard.form_fields import FormField, heading, text_field
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import scrolling
from shipyard.gui.port.deal_controls import allow
from shipyard.gui.port.editing_state import PortEditor
from shipyard.gui.port.tables import working_table
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.gui.widgets import (
    button,
    column,
    escape_ampersands,
    finish_typing,
    label,
    row,
    set_text_or_hide,
    widget_with,
)
from shipyard.pausable_work import Work
from shipyard.ports.where_next import NextTrip
from shipyard.reports.port_page_text import carrier_text, fare_working

OUR_OWN = (
    "These figures and goods are Shipyard's own, from no game's book. "
    "A change holds throughout this campaign."
)
PAUSE_MS = 150  # after a key, before the fare is worked out again
GOOD_COLUMNS = ("Goods", "Price of a ton", "Made on worlds that are", "Wanted on worlds that are")


class PortRulesDialog(Dialog):
    """This dialog shows how fares are set, and changes the campaign's figures and goods."""

    def __init__(self, parent: QWidget, editor: PortEditor) -> None:
        super().__init__(parent, "Fares and goods", 62, 40)
        self.editor = editor
        self.subject = editor.campaign.subject
        state = self.subject.state
        self.sheet = RuleSheet(state, state.campaign.ports.rules)
        self.task = BackgroundTask(self)
        self.form = Form()
        self.form.is_live = True
        self.goods = QTableWidget(0, len(GOOD_COLUMNS))
        self.goods.setAccessibleName("The goods")
        self.goods.setHorizontalHeaderLabels(GOOD_COLUMNS)
        self.goods.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.goods.horizontalHeader().setStretchLastSection(True)
        self.goods.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.goods.setTabKeyNavigation(False)
        self.add = button("Add goods", self._add_good)
        self.carrier = QCheckBox()
        self.fare = working_table("How a fare is made up")
        self.tabs = QTabWidget()
        fares = row((scrolling(self.form), 1), (self._carrier_side(), 1), spacing=12)
        self.tabs.addTab(widget_with(fares), "Fares and prices")
        traits = f"Untick what nobody trades. The traits are {', '.join(self.sheet.traits)}."
        under = row((label(traits, "muted", wrap=True), 1), self.add)
        self.tabs.addTab(widget_with(column((self.goods, 1), under)), "Goods")
        self.reset = button("Put everything back", self._reset)
        body = column(label(OUR_OWN, "muted", wrap=True), (self.tabs, 1))
        self.arrange(body, "Use these", self._finish, self.reset)
        self.go.setProperty("role", "primary")
        self.carrier.toggled.connect(self._check)
        self.finished.connect(self.task.cancel)
        self.goods.itemChanged.connect(self._change_good)
        self._show_sheet()

    def _carrier_side(self) -> QWidget:
        editor = self.editor
        state = self.subject.state
        self.about = label(wrap=True)
        self._show_fare(editor.call)
        has_design = editor.vessel is not None and state.histories[editor.vessel].now.ship
        name = "the vessel" if editor.vessel is None else state.campaign.vessel[editor.vessel].name
        self.carrier.setText(escape_ampersands(f"Set the fares by {name[:30]}, as it is now"))
        why_not = "" if has_design else "This vessel has no design."
        allow(self.carrier, why_not, "It becomes the usual carrier, whether or not it is a trader")
        seed = (
            f"The campaign's seed is {state.campaign.seed}. Every offer and price follows from it."
        )
        self.seed = label(seed, "muted", wrap=True)
        title = label("The usual carrier", "heading")
        parts = title, self.about, (self.fare, 1), self.carrier, self.seed
        return widget_with(column(*parts, margin=6, spacing=6))

    def _show_fare(self, call: PortCall | None) -> None:
        editor = self.editor
        self.about.setText(carrier_text(call, editor.currency))
        goal = editor.goal.world.place.identity if isinstance(editor.goal, NextTrip) else ""
        self.fare.show_items(list(fare_working(call, goal, editor.currency)) if call else [])

    def _previewing(self, campaign: Campaign, visit: PortVisit) -> Work[PortCall | None]:
        try:
            return (yield from calling_at(self.subject.state.after(campaign), visit))
        except REFUSALS:
            return None

    def _edited(self) -> Campaign:
        """Return the campaign with all that has been typed, or refuse what cannot be used."""
        state = self.subject.state
        campaign = with_port_rules(state, self.sheet.changes())
        if self.carrier.isChecked() and self.editor.vessel is not None:
            return with_fares_set_by(state.after(campaign), self.editor.vessel)
        return campaign

    def _fields(self) -> Iterator[FormField]:
        for title, figures in FIGURE_GROUPS.items():
            yield heading(title)
            for figure in figures:
                typed = self.sheet.figures[figure]
                edit = partial(self._change_figure, figure.key)
                yield text_field(figure.key, figure.label, typed, edit, self.sheet.usual(figure))

    def _change_figure(self, key: str, typed: str | None) -> None:
        figure = next(each for each in self.sheet.figures if each.key == key)
        self.sheet.figures[figure] = typed or ""
        self.form.show_fields(self._fields())
        self._check()

    def _show_sheet(self) -> None:
        self.form.show_fields(self._fields())
        with QSignalBlocker(self.goods):
            self.goods.setRowCount(len(self.sheet.goods))
            for number, good in enumerate(self.sheet.goods):
                texts = good.name, good.price, good.made_by, good.wanted_by
                items = [QTableWidgetItem(text) for text in texts]
                ticked = Qt.CheckState.Checked if good.is_traded else Qt.CheckState.Unchecked
                items[0].setCheckState(ticked)
                for place, item in enumerate(items):
                    self.goods.setItem(number, place, item)
        self._check()

    def _change_good(self, changed: QTableWidgetItem) -> None:
        number = changed.row()
        cells = (self.goods.item(number, place) for place in range(len(GOOD_COLUMNS)))
        name, price, made_by, wanted_by = (cell for cell in cells if cell is not None)
        self.sheet.goods[number] = GoodRow(
            self.sheet.goods[number].key,
            name.text().strip(),
            price.text().strip(),
            made_by.text(),
            wanted_by.text(),
            name.checkState() == Qt.CheckState.Checked,
        )
        self._check()

    def _add_good(self) -> None:
        self.sheet.goods.append(GoodRow())
        self._show_sheet()
        self.goods.setCurrentCell(len(self.sheet.goods) - 1, 0)
        self.goods.setFocus()
        self.goods.edit(self.goods.currentIndex())

    def _reset(self) -> None:
        finish_typing()
        self.sheet = RuleSheet(self.subject.state, FrozenMap())
        self._show_sheet()

    def _check(self) -> None:
        try:
            campaign = self._edited()
        except REFUSALS as error:
            set_text_or_hide(self.message, explain(error))
        else:
            set_text_or_hide(self.message, "")
            if visit := self.editor.visit:
                self.task.start(self._previewing(campaign, visit), self._show_fare, PAUSE_MS)

    def _finish(self) -> None:
        self.go.setFocus()  # which commits a field or a cell that is being typed in
        try:
            self.subject.apply(self._edited(), "Change the fares and goods")
        except REFUSALS as error:
            set_text_or_hide(self.message, explain(error))
        else:
            self.accept()
