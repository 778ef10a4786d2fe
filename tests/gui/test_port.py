"""A port call in the window: Where next, work, the market and the yard."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from shipyard.campaign.campaign import NO_MAP
from shipyard.campaign.entries import ChangeDamage, ChangeFuel
from shipyard.campaign.port_actions import with_trip_taken
from shipyard.campaign.port_call import OutOfReach
from shipyard.campaign.vessel_actions import recorded, with_voyage
from shipyard.units import in_currency
from tests.gui.port_calls import choose_row, in_port, prepared, press, ready, state_of, texts
from tests.gui.test_campaign import play_to_the_end
from tests.ports.test_own_plans import leg_played
from tests.ports.trading import ember_reach, far_trader, sector, setting_up

ORE = {"name": "Ore", "to": "Cinder", "tons": 40, "fee": 8000, "can_be_split": True}
JADE = {"name": "Jade", "tons": 30, "buy": 100, "sell": 150}


def jobs(gm):
    return [contract.job for contract in state_of(gm).manifest(0).open_jobs]


def test_the_best_trip_is_taken_in_a_click_and_played_in_another(gm):
    port = in_port(gm)
    panel, best = port.where_next, port.editor.call.next[0]
    assert port.name.text() == "Anvil" and port.facts.text().startswith("Port A · ")
    assert panel.table.chosen is best and not panel.play.isEnabled()
    assert texts(panel.table)[0][5] == in_currency(best.profit_a_day, "$", sign=True)
    assert ["Income", in_currency(best.income.value, "$")] in texts(panel.working)
    press(gm, panel.go)
    assert [job.fee for job in jobs(gm)] and sum(job.fee for job in jobs(gm)) == sum(
        offer.fee for offer in best.load
    )
    assert panel.planned.text() == f"Planned: Anvil to {best.name}"
    assert panel.table.chosen.name == best.name and not panel.go.isEnabled()
    gm.keys("Ctrl+Z")
    assert not jobs(gm) and not state_of(gm).voyages[0]
    gm.keys("Ctrl+Shift+Z")
    gm.click(ready(gm).where_next.play)
    assert gm.voyage_page.play.content.isVisible()


def test_an_arrival_leads_into_the_port_which_says_what_it_meant(gm):
    port = in_port(gm, ports=prepared(ORE | {"fee": 9_000_000}), encounters={"rolled": False})
    assert port.editor.goal.name == "Cinder"
    gm.click(press(gm, port.where_next.go).where_next.play)
    gm.click(play_to_the_end(gm).card.out)
    assert ready(gm).isVisible() and port.name.text() == "Cinder"
    assert port.news.text().startswith("Arrived on ") and "$9,000,000" in port.news.text()


def test_another_trip_replaces_a_plan_only_if_the_gm_agrees(gm, answers):
    panel = in_port(gm).where_next
    first = panel.table.chosen.name
    press(gm, panel.go)
    other = choose_row(gm, panel.table, lambda goal: goal.name != first).name
    answers.choices = ["Cancel", "Replace"]
    assert press(gm, panel.go).where_next.planned.text().endswith(first)
    assert press(gm, panel.go).where_next.planned.text().endswith(other)
    assert len(state_of(gm).voyages[0]) == 1 and len(answers.asked) == 2


def test_a_plan_that_goes_there_already_is_kept_when_its_load_is_taken(gm):
    port = in_port(gm, ports=prepared(ORE | {"fee": 9_000_000}))
    press(gm, port.where_next.go)
    campaign = state_of(gm).campaign
    own = campaign.voyage[0].edit(voyage=campaign.voyage[0].voyage.edit(notes="My own"))
    port.editor.campaign.apply(campaign.edit(entry=(), voyage=[own]), "Edit")
    assert ready(gm).where_next.go.text() == "Take the load"
    press(gm, port.where_next.go)
    assert "Ore" in [job.name for job in jobs(gm)]
    assert state_of(gm).campaign.voyage[0].voyage.notes == "My own"


def test_the_map_and_the_list_select_each_other_and_a_far_place_is_priced(gm):
    chart, ship, start = setting_up("sector")
    port = in_port(gm, chart, ship, start)
    panel, trips = port.where_next, port.editor.call.next
    gm.click(panel.map, panel.map.pixel_of(trips[-1].world.place))
    assert panel.table.chosen is trips[-1] and trips[-1].name in panel.title.text()
    choose_row(gm, panel.table, lambda goal: goal is trips[1])
    assert panel.map.goal == trips[1].world.place.point
    assert panel.map.color_of(trips[0]) != panel.map.color_of(trips[-1])
    panel.map.zoom(0.5, panel.map.above_key.center())
    listed = {start, *(goal.name for goal in port.editor.goals)}
    inside = (p for p in chart.place if panel.map.above_key.contains(panel.map.pixel_of(p)))
    far = next(place for place in inside if place.name not in listed)
    gm.click(panel.map, panel.map.pixel_of(far))
    assert ready(gm).where_next.table.chosen.name == far.name
    panel.farther.setFocus()
    gm.type(chart.place[0].name)
    gm.keys("Return")
    assert ready(gm).where_next.table.chosen.name == chart.place[0].name
    assert panel.map.above_key.contains(panel.map.pixel_of(chart.place[0]))


def test_a_large_map_opens_on_the_ports_in_reach(gm):
    chart = sector(100, 100)
    start = next(place for place in chart.place[2500:] if place.starport == "A")
    port = in_port(gm, chart, far_trader(), start.name)
    view = port.where_next.map
    shown = {p.name for p in chart.place if view.above_key.contains(view.pixel_of(p))}
    assert {start.name, *(trip.name for trip in port.editor.call.next)} <= shown
    assert len(shown) < 200


def test_a_port_out_of_reach_says_why(gm):
    chart = ember_reach()
    far = chart.place[0].edit(name="Faraway", id="", x=4000, fuel=False)
    port = in_port(
        gm, chart.edit(place=[*chart.place, far]), ports=prepared(ORE | {"to": "Faraway"})
    )
    panel = port.where_next
    goal = choose_row(gm, panel.table, lambda goal: goal.name == "Faraway")
    assert isinstance(goal, OutOfReach) and texts(panel.working) == [[goal.why, ""]]
    assert not panel.go.isEnabled()


def test_goods_worth_carrying_are_bought_in_a_click(gm):
    cheap = [{"name": name, "tons": 5, "buy": 1} for name in ("Silver", "Computers")]
    port = in_port(gm, ports=prepared(goods=cheap) | {"rules": {"freight": 0}})
    lot = port.editor.goal.tips[0]
    QTest.mouseClick(port.where_next.tips[0], Qt.MouseButton.LeftButton)
    ready(gm)
    QTest.mouseDClick(port.where_next.tips[0], Qt.MouseButton.LeftButton)
    assert [(held.name, held.tons) for held in ready(gm).editor.call.trader.goods] == [
        (lot.name, lot.tons)
    ]


def test_a_typed_part_is_taken_and_then_the_rest_and_the_list_holds_still(gm):
    work = in_port(gm, ports=prepared(*(ORE | {"name": f"Ore {n}"} for n in range(40)))).work
    choose_row(gm, work.table, lambda row: row.offered.offer.name == "Ore 30")
    scrolled, count = work.table.verticalScrollBar().value(), len(texts(work.table))
    assert scrolled
    work.part.setFocus()
    gm.type("41")
    assert "40 tons on offer" in work.warning.text() and not work.take.isEnabled()
    gm.keys("Backspace")
    assert work.take.text() == "Take 4 t for $800"
    gm.keys("Return", "Backspace")
    assert len(texts(work.table)) == count  # while the port is worked out again
    assert ready(gm).work.take.text() == "Take 36 t for $7,200"
    press(gm, work.take)
    assert [(job.tons, job.fee) for job in jobs(gm)] == [(4, 800), (36, 7200)]
    assert texts(work.table)[work.table.currentIndex().row()][0] == "Taken: Ore 30, 36 t"
    assert work.table.verticalScrollBar().value() == scrolled and not work.take.isEnabled()
    assert len(texts(work.table)) == count


def test_a_second_click_never_acts_on_figures_that_are_out_of_date(gm):
    port = in_port(gm, ports=prepared(ORE))
    choose_row(gm, port.work.table, lambda row: row.offered.offer.name == "Ore")
    for button in (port.work.take, port.work.take, port.where_next.go):
        button.click()
    assert [job.name for job in jobs(gm)] == ["Ore"] and not state_of(gm).voyages[0]


def test_a_load_that_cannot_be_split_and_does_not_fit_says_so(gm):
    work = in_port(gm, ports=prepared(ORE | {"tons": 9000, "can_be_split": False})).work
    choose_row(gm, work.table, lambda row: row.offered.offer.name == "Ore")
    assert work.warning.text().startswith("It does not fit") and not work.take.isEnabled()


def test_a_lot_costs_what_its_button_says_and_what_is_aboard_comes_first(gm):
    port = in_port(gm, currency="Cr")
    gm.keys("Ctrl+3")
    market = port.market
    quote = choose_row(gm, market.table, lambda quote: quote is market.table.rows.items[-1])
    said, before = market.buy.text(), state_of(gm).balance_now
    press(gm, market.buy)
    assert said.endswith(f" for {in_currency(before - state_of(gm).balance_now, 'Cr')}")
    assert market.table.chosen.name == quote.name
    listed = len(texts(market.table))
    market.everything.click()
    assert len(texts(market.table)) > listed
    assert texts(market.table)[0][0].startswith(quote.name) and texts(market.table)[0][5]
    said, before = market.sell.text(), state_of(gm).balance_now
    press(gm, market.sell)
    assert said.endswith(f" for {in_currency(state_of(gm).balance_now - before, 'Cr')}")
    assert not port.editor.call.trader.goods


@pytest.mark.parametrize("typed", ["0", "-3", "lots", "1e999"])
def test_tons_that_are_no_amount_buy_nothing(gm, typed):
    market = in_port(gm, ports=prepared(goods=[JADE])).market
    gm.keys("Ctrl+3", "Return")
    gm.type(typed)
    assert "Type a number above 0" in market.warning.text() and not market.buy.isEnabled()


@pytest.mark.parametrize("roll", ["", 3])
def test_the_crew_haggles_once_with_either_dice(gm, roll):
    market = in_port(gm).market
    gm.keys("Ctrl+3")
    gm.click(market.haggle)
    gm.answer(roll=roll)
    haggle = ready(gm).editor.call.haggle
    assert haggle.roll == (roll or haggle.roll) and not market.haggle.isEnabled()
    assert market.haggled.text().startswith(f"Rolled {haggle.roll} against 12")


def test_the_yard_repairs_and_refuels_at_the_prices_that_it_shows(gm):
    port = in_port(gm)
    for harm in (ChangeFuel(vessel="-", add_fuel=-2), ChangeDamage(vessel="-", dhp_lost=5)):
        port.editor.campaign.apply(recorded(state_of(gm), 0, harm), "A leak")
    for service in (ready(gm).yard.fuel, port.yard.repair):
        said, before = service.quote.text(), state_of(gm).balance_now
        press(gm, service.accept)
        assert in_currency(before - state_of(gm).balance_now, "$") in said
        assert not service.accept.isEnabled()


@pytest.mark.parametrize(
    ("keys", "why"), [({"fuel": False}, "there is none here"), ({"skim": True}, "skimming")]
)
def test_the_tanks_cannot_be_filled_where_no_fuel_is_sold(gm, keys, why):
    chart = ember_reach()
    places = [each.edit(**keys) if each.name == "Anvil" else each for each in chart.place]
    port = in_port(gm, chart.edit(place=places))
    leak = recorded(state_of(gm), 0, ChangeFuel(vessel="-", add_fuel=-2))
    port.editor.campaign.apply(leak, "Leak")
    assert why in ready(gm).yard.fuel.quote.text() and not port.yard.fuel.accept.isEnabled()


def test_ports_are_turned_on_with_one_button_and_off_by_undo(gm):
    port = in_port(gm, seed=None)
    assert "Ports are off" in port.about.text() and not port.body.isVisible()
    assert press(gm, port.turn_on).body.isVisible() and port.editor.call.next
    gm.keys("Ctrl+Z")
    assert state_of(gm).campaign.seed is None and ready(gm).turn_on.isVisible()


def test_nothing_is_worked_out_while_another_section_is_in_view(gm):
    port = in_port(gm)
    call = port.editor.call
    header = gm.section("Ledger").header
    gm.click(header.steps[7])
    assert not port.editor.task.running and port.editor.call is call
    gm.keys("Alt+2")
    assert ready(gm).editor.call.visit.week == 1


def test_a_vessel_on_no_map_still_has_a_market(gm):
    port = in_port(gm)
    port.editor.campaign.apply(state_of(gm).campaign.edit(map=NO_MAP), "Edit")
    assert "on no map" in ready(gm).where_next.table.blank and texts(port.market.table)


def test_the_section_fits_a_small_screen_in_a_star_system(gm):
    port = in_port(gm, *setting_up("rocket"))
    assert port.editor.call.next and gm.window.minimumSizeHint().width() <= 1366
    assert gm.window.height() == 740
    view = port.where_next.map
    for goal in port.editor.call.next:
        choose_row(gm, port.where_next.table, lambda each, goal=goal: each is goal)
        assert view.above_key.contains(view.pixel_of(goal.world.place))
    trip = next(each for each in port.editor.call.next if not each.world.place.moon_of)
    view.zoom(20, view.pixel_of(trip.world.place))
    gm.click(view, view.pixel_of(trip.world.place))
    assert port.editor.goal is trip


def test_the_other_sections_load_nothing_of_the_port():
    script = (
        "import sys; from shipyard.gui.campaign import page;"
        "sys.exit(any(name.startswith('shipyard.gui.port') or name.endswith('.port_call')"
        " for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def to_a_stopover(gm):
    port = in_port(gm, *setting_up("sector"), encounters={"rolled": False})
    trip = next(each for each in port.editor.call.next if len(each.trip.stops) > 1)
    port.editor.act(lambda state, call: with_trip_taken(state, call, trip._replace(load=())), "Go")
    for _ in range(min(trip.trip.stops.values()) + 1):
        plan = state_of(gm).histories[0].trip.plan
        flown = leg_played(plan.voyage, plan.ship)
        port.editor.campaign.apply(with_voyage(state_of(gm), 0, 0, flown), "Play")
    return ready(gm).where_next


def unexplained(port):
    buttons = (each for each in port.findChildren(QPushButton) if not port.yard.isAncestorOf(each))
    return [each.text() for each in buttons if not (each.isEnabled() or each.toolTip())]


def test_at_a_stopover_the_gm_tops_up_or_diverts_in_one_step(gm, answers):
    panel = to_a_stopover(gm)
    assert panel.go.text() == "Take the load"
    assert not unexplained(press(gm, panel.go)) and jobs(gm)
    assert panel.go.text() == "No more to take" and not panel.go.isEnabled()
    before = state_of(gm).campaign
    other = choose_row(gm, panel.table, lambda goal: not panel.editor.is_planned(goal))
    answers.choices = ["Replace"]
    press(gm, panel.go)
    assert "End that voyage here" in answers.asked[0]
    assert panel.planned.text().startswith("Planned: ") and other.name in panel.planned.text()
    gm.keys("Ctrl+Z")
    assert state_of(gm).campaign == before


def test_a_port_that_the_plans_reach_is_looked_at_on_the_day_of_arrival(gm):
    port = in_port(gm)
    assert not unexplained(port)
    trip = port.editor.goal
    press(gm, port.where_next.go).editor.look_at(trip.name)
    day = state_of(gm).date(trip.trip.hours).text
    assert ready(gm).not_here.text().startswith(f"Rue is due here on {day}. ")
    assert port.editor.call.date.text == day and not unexplained(port)
