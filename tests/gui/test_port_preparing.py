"""The GM prepares a port in secret, and changes the figures of them all."""

import pytest
from PySide6.QtCore import Qt

from shipyard.gui.port.rules_dialog import PortRulesDialog
from shipyard.maps.map_model import Chart
from tests.gui.port_calls import (
    all_text,
    choose_row,
    fill_in,
    in_port,
    prepared,
    press,
    ready,
    state_of,
    texts,
)
from tests.ports.trading import ember_reach


def look_at(gm, name):
    ready(gm).other.setFocus()
    gm.type(name)
    gm.keys("Return")
    return ready(gm)


def rules_dialog(gm, button):
    gm.click(button)
    dialog = gm.dialog(PortRulesDialog)
    dialog.activateWindow()
    gm.qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def test_an_offer_is_edited_hidden_and_put_back(gm):
    work = in_port(gm).work
    was = work.offered
    fill_in(gm, work.edit, fee=777, by="9 Jun", notes="A trap")
    assert texts(work.table)[0][2:] == ["9 Jun", "$777"] and "A trap" in work.complication.text()
    work.table.setFocus()
    gm.keys("Del")
    assert "Hidden: " in texts(ready(gm).work.table)[0][0]
    work.put_back.trigger()
    assert ready(gm).work.offered == was and not state_of(gm).campaign.ports.prepared


def test_an_offer_is_added_at_another_port_where_trading_is_off(gm):
    in_port(gm)
    port = look_at(gm, "Cinder")
    assert port.name.text() == "Cinder" and "trading is off" in port.not_here.text()
    assert port.where_next.map.route.ship is None
    buttons = port.work.take, port.market.buy, port.where_next.go, port.yard.repair.accept
    assert not any(each.isEnabled() for each in buttons)
    dialog = fill_in(gm, port.work.add, name="Relics", to="Cinder", tons=3, fee=500)
    assert "Say where it goes" in dialog.message.text()
    gm.answer(to="Anvil")
    assert ["Yours: Relics, 3 t", "Anvil", "", "$500"] in texts(ready(gm).work.table)
    assert press(gm, port.back).name.text() == "Anvil" and port.not_here.isHidden()
    assert "Relics" not in all_text(port)
    assert look_at(gm, "Zzz").name.text() == "Anvil"


def test_a_vessel_between_places_shows_the_port_ahead_on_its_day(gm):
    port = in_port(gm)
    goal = port.editor.goal.name
    press(gm, port.where_next.go)
    campaign = state_of(gm).campaign
    adrift = campaign.voyage[0].voyage
    first, *others = adrift.waypoint
    adrift = adrift.edit(waypoint=[first.edit(place="", place_id="", x=first.x + 0.4), *others])
    vessel = campaign.vessel[0].edit(place="", place_id="")
    moved = campaign.edit(vessel=[vessel], voyage=[campaign.voyage[0].edit(voyage=adrift)])
    port.editor.campaign.apply(moved, "Edit")
    assert ready(gm).name.text() == goal and port.editor.call.visit.hours > 0
    assert port.not_here.text().startswith("Rue is due here on ")
    assert not port.where_next.go.isEnabled() and port.where_next.play.isEnabled()


def test_a_price_is_typed_refused_and_put_back_and_goods_are_added(gm):
    market = in_port(gm).market
    gm.keys("Ctrl+3")
    was = texts(market.table)[0]
    dialog = fill_in(gm, market.edit, buy="-5")
    assert dialog.form.error.text().startswith("The party buys a ton at: ")
    gm.answer(buy="12")
    assert texts(ready(gm).market.table)[0][2] == "$12"
    market.put_back.trigger()
    assert texts(ready(gm).market.table)[0] == was
    assert "a price" in fill_in(gm, market.add, name="<b>Jade", tons=4).message.text()
    gm.answer(buy=90)
    assert texts(ready(gm).market.table)[-1][:3] == ["<b>Jade (yours)", "4 t", "$90"]


def secret_port(gm, place="Anvil"):
    chart = ember_reach()
    hidden = next(each.name for each in chart.place if each.hidden)
    offers = [
        {"name": "Contraband", "to": "Cinder", "tons": 1, "fee": 10**7, "hidden": True},
        {"name": "Relics", "to": hidden, "tons": 1, "fee": 10**7},
        {"name": f"Maps of {hidden}", "to": "Cinder", "tons": 1, "fee": 10**6, "notes": "A trap"},
    ]
    goods = [{"name": "Jade", "tons": 5, "buy": 9, "hidden": True}]
    return in_port(gm, chart, place=place or hidden, ports=prepared(*offers, goods=goods)), hidden


def test_nothing_secret_shows_while_the_page_faces_the_players(gm):
    port, hidden = secret_port(gm)
    page = gm.window.campaign_page.content
    choose_row(gm, port.work.table, lambda row: row.offered.offer.notes == "A trap")
    secrets = [hidden, "Contraband", "Relics", "A trap", "Jade", "Yours"]
    assert all(each in all_text(port) for each in secrets)
    port.secrets_off.click()
    for _ in range(2):  # before the port has been worked out again, and after
        assert page.hides_secrets
        assert not [each for each in [*secrets, "Shady"] if each in all_text(port)]
        assert hidden not in [place.name for place in port.where_next.map.chart.place]
        ready(gm)
    assert "Maps of " in all_text(port) and not port.figures.isVisible()
    choose_row(gm, port.work.table, lambda row: row.offered.offer.notes == "A trap")
    press(gm, port.work.take)
    assert hidden not in all_text(port) + str(page.header.strip.strip)
    gm.section("Ledger")
    assert not page.hides_secrets


def test_a_hidden_port_shows_the_players_nothing(gm):
    port, hidden = secret_port(gm, place="")
    port.secrets_off.click()
    assert hidden not in all_text(ready(gm)) and not port.body.isVisible()
    assert hidden not in str(gm.window.campaign_page.content.header.strip.strip)


def test_the_port_is_shown_on_the_players_screen_and_taken_down(gm):
    button = in_port(gm).show_players
    button.click()
    gm.qtbot.waitUntil(lambda: gm.session.players_have_a_screen)
    assert button.is_showing
    button.click()
    assert not button.is_showing


def test_the_figures_and_goods_are_changed_in_one_dialog(gm):
    port = in_port(gm)
    dialog = rules_dialog(gm, port.figures)
    assert all_text(dialog).count("Shipyard's own") == 1 and "seed is 1." in dialog.seed.text()
    assert "Tern trader" in all_text(dialog) and "The fare for a ton" in all_text(dialog)
    gm.fill(dialog.form, "ports_in_reach", 2)
    name = dialog.goods.item(2, 0).text()
    dialog.goods.item(2, 1).setText("cheap")
    gm.click(dialog.go)
    assert dialog.isVisible() and dialog.message.text().startswith(f"Goods, row 3 ({name}): price")
    dialog.goods.item(2, 1).setText("$77")
    dialog.goods.item(0, 0).setCheckState(Qt.CheckState.Unchecked)
    untraded = dialog.goods.item(0, 0).text()
    gm.click(dialog.go)
    call = ready(gm).editor.call
    usual = {quote.name: quote.usual for quote in call.goods}
    assert len(call.fares) == 2 and usual[name] == 77 and untraded not in usual


def test_a_vessel_becomes_the_usual_carrier(gm):
    port = in_port(gm)
    campaign = state_of(gm).campaign
    old = campaign.ports.edit(first_ship=campaign.ports.first_ship.edit(name="Old"))
    port.editor.campaign.apply(campaign.edit(ports=old), "Edit")
    assert ready(gm).editor.call.carrier.name == "Old"
    dialog = rules_dialog(gm, port.figures)
    dialog.carrier.click()
    gm.click(dialog.go)
    assert ready(gm).editor.call.carrier.name == "Tern trader"


@pytest.mark.parametrize("rules", [{"luck": "much"}, {"good": 3}, {"no_such_key": 1}])
def test_rules_that_cannot_be_used_say_why_and_can_be_mended(gm, rules):
    port = in_port(gm, ports={"rules": rules})
    assert next(iter(rules)) in port.about.text()
    dialog = rules_dialog(gm, port.mend)
    gm.click(dialog.reset)
    gm.click(dialog.go)
    assert ready(gm).body.isVisible() and not state_of(gm).campaign.ports.rules


def test_a_port_that_is_looked_at_keeps_its_offers_through_a_rename_and_a_restart(
    gm, launch, answers, tmp_path
):
    in_port(gm, ports=prepared({"name": "Relics", "to": "Anvil", "fee": 5}, place="Cinder"))
    was = texts(look_at(gm, "Cinder").work.table)
    chart = gm.session.workspace.target(state_of(gm).campaign.map, Chart)
    places = [
        p.edit(name="Ash", id="Cinder") if p.name == "Cinder" else p for p in chart.value.place
    ]
    gm.session.edit(chart, chart.value.edit(place=places), "Rename")
    assert ready(gm).name.text() == "Ash" and texts(ready(gm).work.table) == was
    answers.paths = [tmp_path / "run.campaign"]
    gm.menu("Save")
    again = launch(tmp_path / "run.campaign")
    again.section("Port")
    assert texts(look_at(again, "Ash").work.table) == was


def test_the_section_follows_the_selected_vessel_but_not_the_gms_before_the_players(gm):
    port = in_port(gm)
    campaign = state_of(gm).campaign
    first = campaign.vessel[0]
    pirate = first.edit(name="Pirate", id="", place="Cinder", place_id="", side="gm")
    boat = first.edit(name="Boat", id="", place="", place_id="", aboard=first.identity)
    port.editor.campaign.apply(campaign.edit(vessel=[first, pirate, boat]), "Edit")
    for vessel, place in [(2, "Anvil"), (1, "Cinder")]:
        port.editor.campaign.select(vessel)
        assert ready(gm).name.text() == place and port.editor.call.visit.vessel == vessel
    port.secrets_off.click()
    assert ready(gm).name.text() == "Anvil" and "Pirate" not in all_text(port)
