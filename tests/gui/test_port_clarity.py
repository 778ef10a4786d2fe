"""The Port section says what a figure means, and why something cannot be done."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from shipyard.campaign.campaign import NO_MAP
from shipyard.campaign.running_costs import Financing, with_running_costs
from shipyard.gui import theme
from shipyard.gui.port.offer_and_price_dialogs import OfferDialog, PriceDialog
from shipyard.gui.port.where_next import ON_TIME
from shipyard.units import in_currency
from tests.gui.port_calls import (
    all_text,
    choose_row,
    fill_in,
    in_port,
    press,
    ready,
    state_of,
    texts,
)
from tests.gui.test_port_preparing import rules_dialog
from tests.ports.trading import tern


def is_in_view(table):
    return table.viewport().rect().contains(table.visualRect(table.currentIndex()).center())


def test_goods_aboard_show_what_the_whole_lot_would_gain_or_lose(gm):
    market = in_port(gm).market
    gm.keys("Ctrl+3")
    (held,) = press(gm, market.buy).editor.call.trader.goods
    row, remark = texts(market.table)[market.table.currentIndex().row()], market.remark.text()
    before = state_of(gm).balance_now
    press(gm, market.sell)
    fetched = state_of(gm).balance_now - before
    gain = fetched - round(held.tons * held.paid)
    assert gain < 0 and row[5] == in_currency(gain, "$", sign=True)
    assert row[3] == in_currency(round(fetched / held.tons), "$")
    assert f"fetches {in_currency(fetched, '$')}, a loss of {in_currency(-gain, '$')}" in remark


def test_the_best_load_comes_to_the_top_and_a_new_offer_into_view(gm):
    port = in_port(gm)
    table = port.work.table
    for trip in filter(lambda each: each.load, port.editor.call.next):
        choose_row(gm, port.where_next.table, lambda goal, trip=trip: goal is trip)
        top = table.rows.items[: len(trip.load)]
        assert {each.offered.offer.id for each in top} == {part.id for part in trip.load}
        assert table.chosen is top[0] and is_in_view(table)
    fill_in(gm, port.work.add, name="Relics", to="Cinder", tons=1)
    assert table.chosen.offered.offer.name == "Relics" and is_in_view(table)
    gm.keys("Ctrl+3")
    fill_in(gm, port.market.add, name="Zircon", buy=5)
    assert port.market.table.chosen.name == "Zircon" and is_in_view(port.market.table)


def test_the_days_in_port_are_called_an_allowance(gm):
    port = in_port(gm)
    port.editor.campaign.apply(with_running_costs(state_of(gm), 0, Financing.FINANCED), "Finance")
    assert "allowing 2 d in port" in all_text(ready(gm).where_next)


def test_work_that_the_vessel_cannot_deliver_is_taken_only_with_a_warning(gm):
    port = in_port(gm)
    ship = tern()
    systems = ["cargo_hold" if "stardrive" in str(each) else each for each in ship.rear.systems]
    boat = gm.session.workspace.add(ship.edit(rear=ship.rear.edit(systems=systems)))
    campaign = state_of(gm).campaign
    vessels = [*campaign.vessel, campaign.vessel[0].edit(name="Boat", id="", design=boat.link)]
    port.editor.campaign.apply(campaign.edit(vessel=vessels), "Add a boat")
    assert not ready(gm).work.warning.isVisible()
    port.editor.campaign.select(1)
    offer = choose_row(gm, ready(gm).work.table, lambda row: row.offered.offer.can_be_split)
    assert port.work.warning.text().startswith(f"{offer.offered.offer.to} is out of reach. ")


def test_the_dialogs_say_how_long_an_edit_stands_and_warn_of_a_price_that_pays(gm):
    port = in_port(gm)
    for place, words in (("", "gone after 10 Mar 2187"), ("Cinder", "until the party takes it")):
        port.editor.look_at(place)
        ready(gm).work.edit.trigger()
        assert words in all_text(gm.dialog(OfferDialog))
        gm.dialog(OfferDialog).reject()
    port.market.edit.trigger()
    form = gm.dialog(PriceDialog).form
    QTest.keyClicks(form.inputs["buy"], "50")
    QTest.keyClicks(form.inputs["sell"], "6")
    assert "dearer" not in form.inputs
    QTest.keyClicks(form.inputs["sell"], "0")
    assert form.inputs["dearer"].isVisible()


def test_the_fare_follows_a_figure_as_it_is_typed(gm):
    dialog = rules_dialog(gm, in_port(gm).figures)
    before = texts(dialog.fare)
    field = dialog.form.inputs["days_in_port"]
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_9)
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=30_000)
    preview = texts(dialog.fare)
    assert preview != before
    gm.click(dialog.go)
    assert texts(rules_dialog(gm, ready(gm).figures).fare) == preview


def test_a_campaign_with_no_map_says_so_and_offers_one(gm):
    port = in_port(gm)
    campaign = state_of(gm).campaign.edit(map=NO_MAP)
    nowhere = campaign.edit(vessel=[campaign.vessel[0].edit(place="")])
    port.editor.campaign.apply(nowhere, "Edit")
    assert "is in port, but" in ready(gm).about.text() and "no map" in port.about.text()
    assert port.choose_map.isVisible()
    port.editor.campaign.apply(campaign, "Edit")
    assert ready(gm).not_here.text().startswith("This campaign has no map")
    assert "on a map" in port.work.table.blank and not port.where_next.map.isVisible()
    port.choose_map.maps.aboutToShow.emit()
    next(each for each in port.choose_map.maps.actions() if "Ember" in each.text()).trigger()
    assert ready(gm).editor.call.next and port.where_next.map.isVisible()
    assert not (port.choose_map.isVisible() or port.not_here.isVisible())


def test_the_page_says_when_the_offers_change(gm):
    assert in_port(gm).room.text().startswith("Offers change on 11 Mar · Room for")


def test_a_late_trip_stays_red_when_it_is_selected(gm):
    job = {"id": 1, "name": "Mail", "to": "Dunmarrow", "by": "2187-03-05"}
    table = in_port(gm, entry=[{"kind": "job", "vessel": "Rue", "job": job}]).where_next.table
    assert choose_row(gm, table, lambda trip: trip.name == "Dunmarrow").on_time == 0
    cell = table.visualRect(table.rows.index(table.currentIndex().row(), ON_TIME))
    image = table.viewport().grab(cell).toImage()
    pixels = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
    red = QColor(theme.colors().error)
    assert any(abs(e.red() - red.red()) + abs(e.green() - red.green()) < 40 for e in pixels)
