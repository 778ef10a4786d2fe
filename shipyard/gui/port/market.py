"""This module lists a port's goods, and prices each lot before the party buys or sells it."""

from fractions import Fraction

from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from shipyard.base_model import folded
from shipyard.campaign.port_actions import (
    held_of,
    most_to_buy,
    whole_sale,
    with_goods_bought,
    with_goods_sold,
)
from shipyard.campaign.port_call import PortCall
from shipyard.campaign.port_preparation import with_good
from shipyard.errors import RefusedError
from shipyard.gui.campaign.read_only_table import RowCells, TableColumn
from shipyard.gui.port.deal_controls import AmountLine, DealButton, allow
from shipyard.gui.port.editing_state import PortEditor
from shipyard.gui.port.offer_and_price_dialogs import HaggleDialog, PriceDialog
from shipyard.gui.port.tables import SteadyTable
from shipyard.gui.widgets import (
    OneLineLabel,
    action,
    button,
    column,
    escape_ampersands,
    label,
    menu_tool,
    row,
    set_text_or_hide,
)
from shipyard.ports.market import Quote, TypedGood, goods_by_name
from shipyard.reports import port_page_text as text
from shipyard.reports.port_words import load_text
from shipyard.units import ZERO, in_currency, number

COLUMNS = (
    TableColumn("Goods", stretches=True),
    TableColumn("For sale", is_figure=True),
    TableColumn("Buy at", is_figure=True),
    TableColumn("Sell at", is_figure=True),
    TableColumn("Aboard", is_figure=True),
    TableColumn("If all sold", is_figure=True),
)
GAIN = 5
NO_TRADE = "Nothing is bought or sold here."
NOTHING_FOR_SALE = "Nothing is for sale this week. Tick “All goods” to see what the port pays."


class MarketPanel(QWidget):
    """This panel shows what is aboard and for sale at a port, with each good's price for a ton."""

    def __init__(self, editor: PortEditor) -> None:
        super().__init__()
        self.editor = editor
        self._listed_for: object = None
        self._lots = ZERO, ZERO  # the tons that Buy and Sell stand for
        self.table = SteadyTable[Quote](
            "The market", COLUMNS, self._cells, lambda each: each.name, editor.seen
        )
        self.everything = QCheckBox("All goods")
        self.haggled = OneLineLabel("muted")
        self.haggle = button("Haggle…", self._haggle)
        self.remark = label(role="muted", wrap=True)
        self.warning = label(role="error", wrap=True)
        self.tons = AmountLine("How many tons to buy or sell", "most tons")
        self.buy = DealButton("Buy", self._buy)
        self.sell = DealButton("Sell", self._sell)
        self.prepare, menu = menu_tool("notebook-pen", "Change the prices, in secret", "Prepare")
        action(self.table, "Type the tons", self.tons.setFocus, "Return")
        self.edit = action(self.table, "Set its price or stock…", self._edit, "F2")
        self.conceal = action(self.table, "Hide it", self._conceal, "Del")
        self.put_back = action(self.table, "Put it back as it was", self._put_back)
        self.add = action(self.table, "Add goods…", self._add, "Ins")
        menu.addActions([self.edit, self.conceal, self.put_back, self.add])
        top = row(self.everything, (self.haggled, 1), self.haggle, self.prepare, spacing=8)
        acts = row(self.tons, self.buy, self.sell, None)
        self.setLayout(column(top, (self.table, 1), self.remark, self.warning, acts))
        self.everything.toggled.connect(self.refresh)
        self.table.picked.connect(self.tons.clear)
        self.table.picked.connect(self._show_lots)
        self.tons.textChanged.connect(self._show_lots)
        editor.changed.connect(self.refresh)

    def _cells(self, quote: Quote) -> RowCells:
        editor = self.editor
        currency = editor.currency
        held = held_of(editor.call, quote) if editor.call else None
        sale = whole_sale(editor.call, quote) if editor.call else None
        mark = text.DEMANDS[quote.demand].lower()
        if quote.typed and not editor.for_players:
            mark = "hidden" if quote.is_hidden else "yours"
        texts = [
            f"{quote.name} ({mark})" if mark else quote.name,
            load_text(quote.tons, 0),
            in_currency(quote.buying_price(), currency) if quote.tons else "",
            in_currency(sale.price if sale else quote.selling_price(), currency),
            load_text(held.tons, 0) if held else "",
            in_currency(sale.gain, currency, sign=True) if sale else "",
        ]
        alarms = [GAIN] if sale and sale.gain < 0 else []
        return RowCells(texts, alarms=alarms, is_planned=quote.is_hidden, is_bold=held is not None)

    def _listed(self, call: PortCall) -> list[Quote]:
        """List what is aboard and then what is for sale. A row stays in its place once listed."""
        listed_for = (call.visit.week, self.everything.isChecked())
        old = self.table.rows.items if listed_for == self._listed_for else ()
        self._listed_for = listed_for
        usual = goods_by_name(call.rules, {})
        places = {quote.name: place for place, quote in enumerate(old)}

        def is_wanted(quote: Quote) -> bool:
            is_known = folded(quote.name) in usual or quote.typed or held_of(call, quote)
            if self.editor.for_players and not is_known:  # one of the GM's vessels bought it
                return False
            is_of_note = quote.tons or quote.typed or held_of(call, quote) or quote.name in places
            return bool(is_of_note) or self.everything.isChecked()

        def order(quote: Quote) -> tuple[int, bool, bool, str]:
            place = places.get(quote.name, len(places))
            return place, not held_of(call, quote), not quote.tons, quote.name

        return sorted(filter(is_wanted, call.goods), key=order)

    def refresh(self) -> None:
        editor, call = self.editor, self.editor.call
        self.table.blank = ""
        if call:
            self.table.blank = NOTHING_FOR_SALE if call.goods else NO_TRADE
        self.table.show_items(self._listed(call) if call else [])
        self.haggled.setText(text.haggling_text(call) if call else "")
        why_not = editor.why_no_trade
        if call and call.haggle:
            why_not = "The crew has already haggled here this week."
        elif call and not call.goods:
            why_not = NO_TRADE
        allow(self.haggle, why_not)
        self._show_lots()

    def _lots_of(self, call: PortCall, quote: Quote) -> tuple[Fraction, Fraction]:
        """Return the tons to buy and to sell, which are as typed or else the most that can be."""
        held = held_of(call, quote)
        aboard = held.tons if held else ZERO
        typed = self.tons.amount()
        if typed is None:
            return most_to_buy(call, quote), aboard
        return min(typed, quote.tons), min(typed, aboard)

    def _show_lots(self) -> None:
        editor, call, quote = self.editor, self.editor.call, self.table.chosen
        buying = selling = ZERO
        remark = warning = ""
        if call and quote:
            try:
                if editor.can_trade:
                    buying, selling = self._lots_of(call, quote)
                    warning = text.buying_warning(call, quote, buying)
            except RefusedError as error:
                warning = str(error)
            remark = text.good_remark(call, quote, selling, editor.currency)
        self._lots = buying, selling
        self.remark.setText(remark)
        set_text_or_hide(self.warning, warning)
        self._word(self.buy, "Buy", buying, quote.buying_price(buying) if quote else ZERO)
        self._word(self.sell, "Sell", selling, quote.selling_price(selling) if quote else ZERO)
        why_not = editor.why_no_trade or warning
        allow(self.buy, "" if buying else why_not or "None of that is for sale.")
        allow(self.sell, "" if selling else why_not or "None of that is aboard.")
        self.tons.setEnabled(editor.can_trade)
        self._allow_preparing(quote)

    def _word(self, widget: QPushButton, verb: str, tons: Fraction, price: Fraction) -> None:
        if tons:
            verb += (
                f" {number(tons, 2)} t for {in_currency(round(tons * price), self.editor.currency)}"
            )
        elif widget.hasFocus():
            self.table.setFocus()
        widget.setText(escape_ampersands(verb))

    def _allow_preparing(self, quote: Quote | None) -> None:
        is_gm = not self.editor.for_players
        self.prepare.setVisible(is_gm)
        for each in (self.edit, self.conceal, self.put_back, self.add):
            each.setVisible(is_gm)
        self.add.setEnabled(self.editor.call is not None)
        self.edit.setEnabled(quote is not None)
        self.conceal.setEnabled(quote is not None)
        self.put_back.setEnabled(bool(quote and quote.typed))
        is_hidden = quote is not None and quote.is_hidden
        self.conceal.setText("Let the players see it" if is_hidden else "Hide it from the players")

    def _buy(self) -> None:
        tons, _ = self._lots
        if quote := self.table.chosen:
            self.editor.act(
                lambda state, call: with_goods_bought(state, call, quote, tons), "Buy cargo"
            )

    def _sell(self) -> None:
        _, tons = self._lots
        if quote := self.table.chosen:
            self.editor.act(
                lambda state, call: with_goods_sold(state, call, quote, tons), "Sell cargo"
            )

    def _haggle(self) -> None:
        if self.editor.call:
            HaggleDialog(self, self.editor, self.editor.call).ask("Haggle")

    def _edit(self) -> None:
        if self.editor.call and self.table.chosen:
            PriceDialog(self, self.editor, self.editor.call, self.table.chosen).ask("Change it")

    def _add(self) -> None:
        if self.editor.call:
            dialog = PriceDialog(self, self.editor, self.editor.call, None)
            dialog.accepted.connect(self.table.select_the_next_new_row)
            dialog.ask("Add them")

    def _store(self, good: TypedGood) -> None:
        self.editor.act(lambda state, call: with_good(state, call.visit, good), "Change a price")

    def _conceal(self) -> None:
        if quote := self.table.chosen:
            typed = quote.typed or TypedGood(name=quote.name)
            self._store(typed.edit(hidden=not typed.hidden))

    def _put_back(self) -> None:
        if quote := self.table.chosen:
            self._store(TypedGood(name=quote.name))
