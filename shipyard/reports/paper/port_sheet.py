"""This module prints a port on one page: its work, its market, Where next and the yard's quote."""

from PySide6.QtCore import QSizeF

from shipyard.campaign.listed_port import ListedPort
from shipyard.pausable_work import Work
from shipyard.reports import port_words as words
from shipyard.reports.paper.page_layout import PageStrip, beside, gap, height_of, paginated
from shipyard.reports.paper.tables import PADDING, PrintedTable
from shipyard.reports.paper.typesetting import ACCENT, FINE, TextStyle, heading, lines, title
from shipyard.reports.report_model import TableBlock
from shipyard.units import in_currency

TYPE_SIZES = (11, 10, 9, 8)  # tried in turn
MARKET_SHARE = 0.44  # of the width
GUTTER = 14


class _PortSheet:
    """This sets a port's sheet in one size of type."""

    def __init__(self, port: ListedPort, width: float, size: int) -> None:
        self.port = port
        self.width = width
        self.style = TextStyle(size)

    def _money(self, amount: int) -> str:
        return in_currency(amount, self.port.currency)

    def _listed(self, grid: TableBlock, width: float, if_empty: str) -> list[PageStrip]:
        if not grid.rows:
            return lines(if_empty, width, self.style)
        return PrintedTable(grid, width, self.style).strips()

    def _work(self) -> Work[list[PageStrip]]:
        offers = self.port.offers
        width = self.width
        if not offers:
            return lines(words.NO_WORK, width, self.style)
        rows = [[*words.offer_cells(offer, self.port), words.story_text(offer)] for offer in offers]
        grid = TableBlock(["Load", "To", "By", "Fee", "Client"], rows, "llrrl")
        table = PrintedTable(grid, width, self.style)
        note = self.style._replace(italic=True, color=ACCENT)
        strips = [table.head]
        for offer, row in zip(offers, rows, strict=True):
            under = []
            if secrets := words.secrets_text(offer):
                under = beside((4 * PADDING, lines(secrets, width - 5 * PADDING, note)))
            strips += table.row(row, under)
            yield
        return strips

    def _market(self, width: float) -> list[PageStrip]:
        goods = [good for good in words.goods_in_order(self.port) if good.tons or good.aboard]
        rows = [words.good_cells(good, self.port.currency) for good in goods]
        grid = TableBlock(["Goods", "For sale", "Buy a ton", "Sell a ton"], rows, "lrrr")
        if_empty = words.NONE_FOR_SALE if self.port.goods else words.NO_MARKET
        return [*heading("Market", width), *self._listed(grid, width, if_empty)]

    def _also_bought(self) -> list[PageStrip]:
        goods = [good for good in self.port.goods if not (good.tons or good.aboard)]
        if not goods:
            return []
        priced = sorted(f"{words.good_title(good)}\xa0{self._money(good.sell)}" for good in goods)
        text = f"{'; '.join(priced)}."
        return [gap(7), *lines(text, self.width, self.style, lead="Dealers also pay, for a ton:")]

    def _next(self, width: float) -> list[PageStrip]:
        rows = [
            [
                words.trip_name(trip),
                words.days_text(trip.days),
                self._money(trip.income),
                self._money(trip.costs),
                words.on_time_text(trip),
                in_currency(trip.profit_a_day, self.port.currency, sign=True),
            ]
            for trip in self.port.next
        ]
        head = ["To", "Days", "Income", "Costs", "On time", "Profit a day"]
        listed = self._listed(TableBlock(head, rows, "lrrrrr"), width, words.NO_TRIPS)
        return [*heading("Where next?", width), *listed]

    def setting(self) -> Work[list[PageStrip]]:
        port = self.port
        width = self.width
        strips = [*title(port.name, words.standing_text(port), width), *heading("Work", width)]
        strips += yield from self._work()
        left = width * MARKET_SHARE + GUTTER
        strips += beside((0, self._market(left - GUTTER)), (left, self._next(width - left)))
        if late := words.late_jobs_text(port):
            strips += [gap(5), *lines(late, width, self.style, lead="Made late:")]
        strips += self._also_bought()
        if port.repairs:
            quote = words.repairs_text(port.repairs, port.currency)
            strips += [gap(5), *lines(quote, width, self.style, lead="Yard:")]
        return [*strips, gap(6), *lines(words.OUR_OWN, width, FINE)]


def port_pages(port: ListedPort, size: QSizeF) -> Work[list[list[PageStrip]]]:
    """Lay out a port in the largest type that fits it on one page, or else let it run on."""
    tried = []
    for type_size in TYPE_SIZES:
        tried.append((yield from _PortSheet(port, size.width(), type_size).setting()))
        if height_of(tried[-1]) <= size.height():
            return [tried[-1]]
    return paginated(tried[0], size.height())
