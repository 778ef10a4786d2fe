"""This module lists the freight and the passengers that a port offers."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from shipyard.campaign.port_actions import with_offer_taken
from shipyard.campaign.port_call import OpenOffer, PortCall
from shipyard.campaign.port_preparation import with_offer, without_offer
from shipyard.campaign.port_visit import sizes_taken
from shipyard.errors import RefusedError
from shipyard.gui.campaign.read_only_table import RowCells, TableColumn
from shipyard.gui.port.deal_controls import AmountLine, DealButton, allow
from shipyard.gui.port.editing_state import PortEditor
from shipyard.gui.port.offer_and_price_dialogs import OfferDialog
from shipyard.gui.port.tables import SteadyTable
from shipyard.gui.widgets import (
    action,
    column,
    escape_ampersands,
    label,
    menu_tool,
    row,
    set_text_or_hide,
)
from shipyard.ports.offers import Offer
from shipyard.ports.where_next import NextTrip, part_that_fits
from shipyard.reports import port_page_text as text
from shipyard.reports.port_words import load_text
from shipyard.units import counted, in_currency

COLUMNS = (
    TableColumn("Load", stretches=True),
    TableColumn("To"),
    TableColumn("Due"),
    TableColumn("Fee", is_figure=True),
)
LONGEST_GOAL = 22  # characters
LONGEST_STORY = 300
STORY_LINES = 4
NO_WORK = "Nobody here has work for a ship this week."
NO_WORK_OFF_THE_MAP = "Work goes to the nearest ports on a map, and this port is on none."


class WorkRow(NamedTuple):
    """A WorkRow is an offer in the list. One that is taken stays, so that no other row moves."""

    offered: OpenOffer
    is_taken: bool = False


def _fits(call: PortCall, part: Offer) -> bool:
    return part_that_fits(part, call.trader.tons_free, call.trader.berths_free) == part


class WorkPanel(QWidget):
    """This panel shows a port's offers, which the party can take and the GM can change."""

    def __init__(self, editor: PortEditor) -> None:
        super().__init__()
        self.editor = editor
        self._week: int | None = None
        self._sorted_for = ""  # the goal whose best load is at the top
        self.table = SteadyTable[WorkRow](
            "Work on offer", COLUMNS, self._cells, lambda each: each.offered.offer.id, editor.seen
        )
        self.story = label(wrap=True)
        self.complication = label(role="warning", wrap=True)
        self.warning = label(role="error", wrap=True)
        self.part = AmountLine("How many tons or passengers to take", "what fits")
        self.take = DealButton("Take", self._take)
        self.prepare, menu = menu_tool("notebook-pen", "Change the offers, in secret", "Prepare")
        action(self.table, "Take", self.take.click, "Return")
        self.edit = action(self.table, "Edit the offer…", self._edit, "F2")
        self.conceal = action(self.table, "Hide it", self._conceal, "Del")
        self.put_back = action(self.table, "Put it back", self._put_back)
        self.add = action(self.table, "Add an offer…", self._add, "Ins")
        menu.addActions([self.edit, self.conceal, self.put_back, self.add])
        about = QWidget()
        about.setLayout(column(self.story, self.complication, self.warning, None, spacing=1))
        about.setMinimumHeight(self.fontMetrics().height() * STORY_LINES + 4)
        acts = row(self.part, self.take, None, self.prepare)
        self.setLayout(column((self.table, 1), about, acts))
        self.table.picked.connect(self.part.clear)
        self.table.picked.connect(self._show_offer)
        self.part.textChanged.connect(self._show_offer)
        self.part.returnPressed.connect(self.take.click)
        editor.changed.connect(self.refresh)
        editor.goal_chosen.connect(self._mark_best_load)

    def _mark_best_load(self) -> None:
        self._show_rows(self.table.rows.items)

    def _show_rows(self, rows: Sequence[WorkRow]) -> None:
        """Show the offers, with the best load at the top if another trip has been selected."""
        goal, call = self.editor.goal, self.editor.call
        was_for, self._sorted_for = self._sorted_for, goal.name if goal else ""
        if call and isinstance(goal, NextTrip) and goal.name != was_for:
            load = {part.id for part in goal.load}
            usual = {each.offer.id: place for place, each in enumerate(call.offers)}

            def order(each: WorkRow) -> tuple[bool, int]:
                key = each.offered.offer.id
                return key not in load, usual.get(key, len(usual))

            self.table.show_items(sorted(rows, key=order))
            if load:
                self.table.select(self.table.rows.items[0].offered.offer.id)
                self.table.scrollToTop()
                self.part.clear()
        else:
            self.table.show_items(rows)
        self._show_offer()

    @property
    def offered(self) -> OpenOffer | None:
        """This is the selected offer, unless it has been taken."""
        chosen = self.table.chosen
        return chosen.offered if chosen and not chosen.is_taken else None

    def _cells(self, each: WorkRow) -> RowCells:
        editor = self.editor
        offer, by = each.offered.offer, each.offered.by
        marks = ["Taken"] if each.is_taken else text.offer_marks(each.offered, editor.for_players)
        load = text.offer_load(offer)
        if marks:
            load = f"{', '.join(marks)}: {load}"
        fee = in_currency(offer.fee, editor.currency)
        goal = editor.goal
        is_in_load = isinstance(goal, NextTrip) and any(part.id == offer.id for part in goal.load)
        texts = [load, offer.to[:LONGEST_GOAL], by.short if by else "", fee]
        return RowCells(texts, is_planned=each.is_taken or offer.hidden, is_bold=is_in_load)

    def _rows_for(self, call: PortCall) -> list[WorkRow]:
        rows = [WorkRow(each) for each in call.offers]
        if call.visit.week == self._week:
            taken = sizes_taken(self.editor.state).keys() - {each.offer.id for each in call.offers}
            old = self.table.rows.items
            rows += (each._replace(is_taken=True) for each in old if each.offered.offer.id in taken)
            places = {each.offered.offer.id: place for place, each in enumerate(old)}
            rows.sort(key=lambda each: places.get(each.offered.offer.id, len(places)))
        else:
            self._sorted_for = ""
        self._week = call.visit.week
        return rows

    def refresh(self) -> None:
        call = self.editor.call
        self.table.blank = ""
        if call:
            self.table.blank = NO_WORK if call.visit.chart else NO_WORK_OFF_THE_MAP
        self._show_rows(self._rows_for(call) if call else [])

    def _part(self, call: PortCall, offer: Offer) -> Offer:
        """Return what Take would take: the typed part, or what fits. Refuse if that is nothing."""
        size = self.part.amount() if offer.can_be_split else None
        if size is None:
            fitting = part_that_fits(offer, call.trader.tons_free, call.trader.berths_free)
            if fitting is None:
                raise RefusedError(f"It does not fit. {text.room_text(call)}.")
            return fitting
        if size > offer.size or (offer.passengers and size.denominator != 1):
            unit = "ton" if offer.tons else "passenger"
            raise RefusedError(f"Take any part of the {counted(offer.size, unit)} on offer.")
        return offer.part(size)

    def _show_offer(self) -> None:
        editor, call, chosen = self.editor, self.editor.call, self.table.chosen
        offer = chosen.offered.offer if chosen else None
        self.story.setText(editor.seen(text.offer_story(offer))[:LONGEST_STORY] if offer else "")
        notes = offer.notes if offer and not editor.for_players else ""
        set_text_or_hide(self.complication, notes and f"For you alone: {notes[:LONGEST_STORY]}")
        part = None
        warning = ""
        if call and self.offered and editor.can_trade:
            try:
                part = self._part(call, self.offered.offer)
            except RefusedError as error:
                warning = str(error)
        if call and part and not _fits(call, part):
            warning = f"That would overload the ship. {text.room_text(call)}."
        if call and part:
            warning = editor.seen(text.reach_warning(call, part)) or warning
        set_text_or_hide(self.warning, warning)
        if self.take.hasFocus() and part is None:
            self.table.setFocus()
        why_not = editor.why_no_trade or warning or "Select an offer that has not been taken."
        allow(self.take, "" if part else editor.seen(why_not))
        self.take.setText(escape_ampersands(self._take_text(part)))
        self.part.setEnabled(bool(editor.can_trade and offer and offer.can_be_split))
        self._allow_preparing()

    def _take_text(self, part: Offer | None) -> str:
        if part is None:
            return "Take"
        size = load_text(part.tons, part.passengers) or "it"
        return f"Take {size} for {in_currency(part.fee, self.editor.currency)}"

    def _allow_preparing(self) -> None:
        offered = self.offered
        is_gm = not self.editor.for_players
        self.prepare.setVisible(is_gm)
        for each in (self.edit, self.conceal, self.put_back, self.add):
            each.setVisible(is_gm)
        self.add.setEnabled(self.editor.call is not None)
        self.edit.setEnabled(offered is not None)
        self.conceal.setEnabled(offered is not None)
        self.put_back.setEnabled(offered is not None and offered.is_typed)
        is_hidden = offered is not None and offered.offer.hidden
        self.conceal.setText("Let the players see it" if is_hidden else "Hide it from the players")
        is_added = offered is not None and offered.offer.week is None
        self.put_back.setText("Remove it" if is_added else "Put it back as it was")

    def _take(self) -> None:
        if offered := self.offered:
            self.editor.act(
                lambda state, call: with_offer_taken(
                    state, call, offered, self._part(call, offered.offer).size
                ),
                "Take a job",
            )

    def _edit(self) -> None:
        if self.offered and self.editor.call:
            OfferDialog(self, self.editor, self.editor.call, self.offered.whole).ask("Change it")

    def _add(self) -> None:
        if self.editor.call:
            dialog = OfferDialog(self, self.editor, self.editor.call, None)
            dialog.accepted.connect(self.table.select_the_next_new_row)
            dialog.ask("Add it")

    def _conceal(self) -> None:
        if offered := self.offered:
            changed = offered.whole.edit(hidden=not offered.whole.hidden)
            self.editor.act(
                lambda state, call: with_offer(state, call.visit, changed), "Change an offer"
            )

    def _put_back(self) -> None:
        if offered := self.offered:
            self.editor.act(
                lambda state, call: without_offer(state, call.visit, offered.offer.id),
                "Put an offer back",
            )
