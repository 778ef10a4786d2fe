import random
from fractions import Fraction

import pytest

from shipyard.campaign import port_actions, port_preparation
from shipyard.campaign.port_call import calling_at
from shipyard.campaign.port_visit import port_ahead, present_port
from shipyard.errors import RefusedError
from shipyard.files.read_ships import open_ship
from shipyard.maps.map_model import Chart
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.ports.offers import Offer, OfferKind
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from shipyard.workspace.campaign_open_save import state_in
from tests.ports.trading import TradingGame, ember_reach, tern


def offered(call):
    return [(each.offer, each.by) for each in call.offers]


def first_freight(call):
    return next(each for each in call.offers if each.offer.can_be_split and each.offer.tons > 20)


def prepare(game, action, *arguments, at=None):
    game.apply(action(game.state, game.call(at).visit, *arguments))


def with_place(game, name, /, **keys):
    chart = game.map.value
    places = [each.edit(**keys) if each.name == name else each for each in chart.place]
    game.set(game.map, chart.edit(place=places))


def test_a_fare_is_what_the_financed_carrier_needs_with_two_thirds_of_a_load():
    fare = TradingGame().call().fares["Dunmarrow"]
    # $31M: a loan of $149,800, upkeep of $25,833 and six wages of $4,500, for 9 + 2 days of 30.
    running = round((149_800 + 25_833 + 27_000) * 11 / 30)
    fuel, food, docking = 1440, 6 * 9 * 2, 1000
    assert fare.trip.hours == 9 * 24
    assert fare.costs.value == running + fuel + food + docking
    room = 400 + 18 * 5
    assert float(fare.a_ton) == pytest.approx(float(fare.costs.value) / (room * 2 / 3), rel=1e-3)
    assert fare.a_passenger == fare.a_ton * 5 + 9 * 2


def test_every_fee_is_the_fare_times_luck_and_special_work_has_a_complication():
    game = TradingGame()
    kinds = set()
    for _ in range(4):
        call = game.call()
        for offer, by in offered(call):
            fare = call.fares[offer.goal]
            usual = fare.a_ton * offer.tons + fare.a_passenger * offer.passengers
            times = {"ordinary": 1, "urgent": 1.25, "shady": 1.8}[offer.kind]
            assert 0.89 < offer.fee / usual / times < 1.11
            assert bool(offer.notes) == (offer.kind != OfferKind.ORDINARY)
            assert offer.client and offer.color and by.hours > call.date.hours
            kinds.add(offer.kind)
        game.wait(7)
    assert kinds == set(OfferKind)


def test_offers_follow_from_the_seed_the_place_and_the_week():
    game = TradingGame()
    first = offered(game.call())
    assert first == offered(TradingGame().call())
    assert first != offered(TradingGame(seed=2).call())
    game.wait(6)
    assert offered(game.call()) == first
    game.wait(1)
    assert not {offer.id for offer, _ in first} & {offer.id for offer, _ in offered(game.call())}


def test_what_is_taken_is_gone_until_it_is_undone():
    game = TradingGame()
    before = game.call()
    chosen = first_freight(before)
    game.do(port_actions.with_offer_taken, chosen, Fraction(20))
    left = next(each.offer for each in game.call().offers if each.offer.id == chosen.offer.id)
    (contract,) = game.state.manifest(0).open_jobs
    assert left.tons == chosen.offer.tons - 20
    assert abs(left.fee + contract.job.fee - chosen.offer.fee) <= 1
    assert contract.job.by == chosen.by
    game.do(port_actions.with_offer_taken, chosen._replace(offer=left))
    assert chosen.offer.id not in [offer.id for offer, _ in offered(game.call())]
    game.workspace.history.undo(game.document)
    game.workspace.history.undo(game.document)
    assert offered(game.call()) == offered(before)


def test_a_hidden_place_changes_no_offer_and_no_trip():
    chart = ember_reach()
    without = chart.edit(
        place=[each for each in chart.place if not each.hidden],
        link=[each for each in chart.link if each.origin != "Oubliette"],
    )
    games = [TradingGame(chart=each, place="Quill") for each in (chart, without)]
    with_place(games[0], "Oubliette", fuel=True, starport="A")
    secret, plain = (game.call() for game in games)
    assert offered(secret) == offered(plain)
    assert [(each.name, each.profit) for each in secret.next] == [
        (each.name, each.profit) for each in plain.next
    ]


def test_a_hidden_storm_costs_the_ship_but_changes_no_fare():
    chart = ember_reach()
    hidden = chart.edit(zone=[each.edit(hidden=True) for each in chart.zone])
    game = TradingGame(chart=hidden)
    calm = TradingGame(chart=chart.edit(zone=())).call()
    assert offered(game.call()) == offered(calm)

    def fuel(call):
        return next(each.trip.fuel_cost for each in call.next if each.name == "Gannet")

    assert fuel(game.call()) > fuel(calm) == fuel(game.call(for_players=True))


def test_renaming_a_place_changes_no_figure():
    game = TradingGame()
    prepare(game, port_preparation.with_offer, Offer(name="Relic", to="cinder", fee=9))
    before = game.call()
    with_place(game, "Cinder", name="Ash", id="Cinder")
    with_place(game, "Anvil", name="Hammer", id="Anvil")
    after = game.call()
    assert [(o.id, o.fee, o.tons) for o, _ in offered(after)] == [
        (o.id, o.fee, o.tons) for o, _ in offered(before)
    ]
    assert after.offers[-1].offer.to == "Ash"
    assert [q.buying_price() for q in after.goods] == [q.buying_price() for q in before.goods]


def test_an_edit_to_the_design_moves_no_fare_until_the_gm_says():
    game = TradingGame()
    before = offered(game.call())
    game.set(game.ship, tern().edit(features=["artificial_gravity", "stealth"]))
    assert offered(game.call()) == before
    game.apply(port_preparation.with_fares_set_by(game.state, 0))
    assert offered(game.call()) != before


def test_a_party_with_no_trader_gets_the_fares_of_a_freighter():
    scout = open_ship(EXAMPLES / "sandpiper-scout.ship").standalone()
    game = TradingGame(ship=scout)
    call = game.call()
    assert (call.carrier.name, call.carrier.tl) == ("Freighter", scout.tl)
    assert 0 < call.next[0].tons <= 40
    game.apply(port_preparation.with_fares_set_by(game.state, 0))
    assert game.call().carrier.name == scout.name


def test_a_map_of_bare_names_has_work_and_fuel():
    dice = random.Random(1)
    places = [
        {"name": f"P{n}", "x": dice.uniform(0, 9), "y": dice.uniform(0, 9)} for n in range(30)
    ]
    game = TradingGame(chart=Chart(place=places), place="P0")
    assert len(game.call().next) == 12 and game.call().offers
    for _ in range(3):
        game.trip(lambda trips: trips[0])
    assert any("Fuel" in text for text, _ in game.ledger)


def test_the_gm_edits_hides_adds_and_puts_back():
    game = TradingGame()
    whole = first_freight(game.call()).whole
    prepare(game, port_preparation.with_offer, whole.edit(fee=7, hidden=True))
    prepare(game, port_preparation.with_offer, Offer(to="Oubliette", tons=1, days=3))
    prepare(game, port_preparation.with_offer, Offer(name="Relic", to="Harrow", days=10))
    typed = [each.offer for each in game.call().offers if each.is_typed]
    assert (typed[0].to, typed[0].fee) == (whole.to, 7) and len(typed) == 3
    seen = [each.offer.name for each in game.call(for_players=True).offers if each.is_typed]
    assert seen == ["Relic"]
    prepare(game, port_preparation.without_offer, whole.id)
    assert first_freight(game.call()).offer == whole
    game.wait(30)
    assert game.call().offers[-1].by.iso == "2187-04-13"
    with pytest.raises(RefusedError, match="did you mean Harrow"):
        prepare(game, port_preparation.with_offer, Offer(to="Harow"))


def test_the_port_ahead_shows_what_the_ship_will_find():
    game = TradingGame()
    call = game.call()
    game.do(port_actions.with_trip_taken, call.next[0], call=call)
    ahead = port_ahead(game.state, 0)
    game.fly()
    here = present_port(game.state, 0)
    assert (ahead.place, ahead.week, ahead.is_here) == (here.place, here.week, False)


def test_nothing_is_taken_at_a_port_where_the_ship_is_not():
    game = TradingGame()
    call = game.call("Ixworth")
    with pytest.raises(RefusedError, match="Marigold is not at Ixworth"):
        game.do(port_actions.with_offer_taken, call.offers[0], call=call)


def test_the_setting_and_then_the_campaign_change_the_figures():
    setting = Setting(name="Lean", ports={"ports_in_reach": 3, "freight": 0})
    game = TradingGame(ship=in_setting(tern(), setting))
    assert len(game.call().next) == 3 and not any(each.offer.tons for each in game.call().offers)
    game.apply(port_preparation.with_port_rules(game.state, {"ports_in_reach": 5}))
    assert len(game.call().next) == 5
    with pytest.raises(RefusedError, match="ports luck"):
        port_preparation.with_port_rules(game.state, {"luck": 4})


def test_a_campaign_with_no_seed_has_no_offers_and_keeps_no_carrier():
    game = TradingGame(seed=None)
    assert game.campaign.ports.first_ship is None
    with pytest.raises(RefusedError, match="no seed"):
        game.call()


def test_an_outpost_of_fifty_people_has_little_work_and_a_small_market():
    game = TradingGame()
    city = game.call()
    with_place(game, "Anvil", population=50, traits=city.world.traits)
    outpost = game.call()
    assert 0 < sum(each.offer.tons for each in outpost.offers) <= 12 * 25
    assert not any(each.offer.passengers for each in outpost.offers)
    assert sum(each.tons for each in outpost.goods) < sum(each.tons for each in city.goods) / 5


@pytest.mark.parametrize("name", ["magpie-prospector", "curlew-courier"])
def test_a_rocket_that_is_no_trader_finds_work_among_the_planets(name):
    ship = open_ship(EXAMPLES / f"{name}.ship").standalone()
    call = TradingGame("system", ship=ship).call()
    assert evaluate(call.carrier).drive.engine == evaluate(ship).drive.engine
    mars = next(each for each in call.next if each.name == "Mars")
    assert mars.days < 200 and mars.load and len(call.fares) >= 8
    assert all(each.days <= 1100 for each in call.next)


def test_an_offer_that_is_edited_ahead_waits_for_the_party():
    game = TradingGame()
    game.wait(2)
    before = game.call("Harrow").offers[0]
    prepare(game, port_preparation.with_offer, before.whole.edit(notes="A trap"), at="Harrow")
    assert game.call("Harrow").offers[0].by == before.by
    game.wait(20)
    (waiting,) = [each for each in game.call("Harrow").offers if each.is_typed]
    assert (waiting.offer.notes, waiting.by.day) == ("A trap", before.by.day + 20)


def test_a_port_whose_map_is_missing_is_not_made_up(tmp_path):
    path = tmp_path / "lost.campaign"
    vessel = 'vessel = [{ name = "Rue", place = "Anvil" }]'
    path.write_text(f'format = 3\nseed = 1\nmap = "gone.map"\n{vessel}')
    state, _ = state_in(path)
    with pytest.raises(RefusedError, match=r"gone\.map, is missing"):
        finish(calling_at(state, present_port(state, 0)))
