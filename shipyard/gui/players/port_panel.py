"""This module lays a port out on the players' screen: its work, its market and Where next."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from shipyard.campaign.listed_port import ListedGood, ListedPort, ListedTrip
from shipyard.drawing.style import RIGHT
from shipyard.gui.map.trips_map import TripsMap
from shipyard.gui.players.paged_list import ListRow, PagedList
from shipyard.gui.voyage.play.font_scaling import sized
from shipyard.gui.widgets import OneLineLabel, column, row, widget_with
from shipyard.maps.map_model import Chart
from shipyard.ports.market import LocalDemand
from shipyard.reports import port_words as words
from shipyard.reports.port_on_show import ListedRow, PortPart, PortView, SeenPort
from shipyard.units import in_currency

LIST_SIZE = 1.3  # against the screen's usual type
PAGE_MILLISECONDS = 12_000


def _good_row(good: ListedGood, currency: str) -> ListRow:
    title, stock, buy, sell = words.good_cells(good, currency)
    remark = words.good_remark(good, currency)
    if not stock and good.demand == LocalDemand.WANTED:
        stock = "wanted"
    return ListRow((title, stock, buy, sell), remark and f"{good.name}: {remark}")


def _trip_row(trip: ListedTrip, currency: str) -> ListRow:
    profit = in_currency(trip.profit_a_day, currency, sign=True)
    cells = words.trip_name(trip), words.days_text(trip.days), words.on_time_text(trip), profit
    load = words.load_text(trip.tons, trip.passengers) or "No new load"
    income = in_currency(trip.income, currency)
    return ListRow(cells, f"{load} · pays {income} · costs {in_currency(trip.costs, currency)}")


def _place_among(rows: Sequence[ListedRow], row: ListedRow | None) -> int | None:
    return rows.index(row) if row is not None and row in rows else None


class PlayersPortPanel(QWidget):
    """This panel fills the players' screen with a port. Its lists turn their own pages."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: SeenPort | None = None
        self.name = sized(OneLineLabel(), 1.9, bold=True)
        self.about = sized(OneLineLabel(), 1.25)
        self.remark = sized(OneLineLabel("muted"), 1.1)
        self.map = sized(TripsMap(), 0.85)
        self.work = sized(PagedList(), LIST_SIZE)
        self.market = sized(PagedList(), LIST_SIZE)
        self.next = sized(PagedList(), LIST_SIZE)
        self.about.setAlignment(RIGHT)
        self.remark.setAlignment(RIGHT)
        self._travel = column((self.map, 1), (self.next, 1), spacing=8)
        self._left = widget_with(self._travel)
        self._right = widget_with(column((self.work, 1), (self.market, 1), spacing=8))
        for each in (self, self._left, self._right, self.map, self.work, self.market, self.next):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        heading = row((self.name, 2), (column(self.about, self.remark, spacing=0), 3))
        self.setLayout(column(heading, (row((self._left, 2), (self._right, 3), spacing=8), 1)))
        self.pager = QTimer(self, interval=PAGE_MILLISECONDS)
        self.pager.timeout.connect(self._turn_pages)

    def show_port(self, view: PortView) -> None:
        seen, part, marked = view
        port = seen.port
        if self.seen is None or self.seen.port.name != port.name:
            for each in (self.work, self.market, self.next):
                each.rewind()
        self.seen = seen
        self.name.setText(port.name)
        self.about.setText(words.world_text(port))
        self.remark.setText(self._remark(port))
        self._fill_lists(port, part, marked)
        self._arrange(part, has_map=seen.chart is not None)
        if seen.chart:
            self._show_map(seen.chart, port, marked)

    def _show_map(self, chart: Chart, port: ListedPort, marked: ListedRow | None) -> None:
        """Show the way of the trip that the GM has selected, or else of the planned one."""
        assert port.point
        trip = next((each for each in port.next if each.is_planned), None)
        if isinstance(marked, ListedTrip):
            trip = marked
        self.map.date = port.date
        self.map.currency = port.currency
        self.map.show_trips(chart, port.point, port.is_here, port.next)
        self.map.mark(trip.point if trip else None)

    def _remark(self, port: ListedPort) -> str:
        return " · ".join(
            filter(None, [words.AFTER_HAGGLING[port.haggling], words.room_text(port)])
        )

    def _fill_lists(self, port: ListedPort, part: PortPart, marked: ListedRow | None) -> None:
        currency = port.currency
        goods = words.goods_in_order(port)
        if part == PortPart.ALL:
            goods = [good for good in goods if good.tons or good.aboard or good == marked]
        for each in (self.work, self.market, self.next):
            each.mark(None)
        offers = [
            ListRow(words.offer_cells(each, port), words.story_text(each)) for each in port.offers
        ]
        self.work.show_rows(("Work", "To", "By", "Fee"), "llrr", offers, words.NO_WORK)
        quotes = [_good_row(good, currency) for good in goods]
        if_empty = words.NONE_FOR_SALE if port.goods else words.NO_MARKET
        headings = "Market", "For sale", "Buy a ton", "Sell a ton"
        self.market.show_rows(headings, "lrrr", quotes, if_empty)
        trips = [_trip_row(trip, currency) for trip in port.next]
        headings = "Where next?", "Days", "On time", "Profit a day"
        self.next.show_rows(headings, "lrrr", trips, words.NO_TRIPS)
        self.work.mark(_place_among(port.offers, marked))
        self.market.mark(_place_among(goods, marked))
        self.next.mark(_place_among(port.next, marked))

    def _arrange(self, part: PortPart, has_map: bool) -> None:
        is_whole = part == PortPart.ALL
        self._left.setVisible(part == PortPart.NEXT or (is_whole and has_map))
        self._right.setVisible(part != PortPart.NEXT)
        self.map.setVisible(has_map)
        self.work.setVisible(is_whole or part == PortPart.WORK)
        self.market.setVisible(is_whole or part == PortPart.MARKET)
        ways = self._travel.Direction
        self._travel.setDirection(ways.TopToBottom if is_whole else ways.LeftToRight)
        self.work.shows_details = self.next.shows_details = not is_whole
        self.market.abreast = 1 if is_whole else 2

    def _turn_pages(self) -> None:
        for each in (self.work, self.market, self.next):
            each.turn()

    def showEvent(self, event: QShowEvent) -> None:
        self.pager.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pager.stop()
