"""The players' copy of a port call."""

import random
from fractions import Fraction

import pytest

from shipyard.campaign import port_actions, port_preparation
from shipyard.campaign.listed_port import listed_port
from shipyard.campaign.port_visit import port_ahead, port_named, present_port
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart, Place, Zone
from shipyard.maps.route_to_legs import retraced
from shipyard.pausable_work import finish
from shipyard.players.ports import known_port_named, players_port
from shipyard.ports.market import TypedGood
from shipyard.ports.offers import Offer, OfferKind
from shipyard.travel.voyage import Waypoint
from tests.ports.trading import TradingGame, setting_up

SECRET = "Xanadu"


def seen(game, at=None):
    state = game.state
    visit = known_port_named(state, 0, at) if at else present_port(state, 0)
    return finish(players_port(state, visit))


def prepare(game, change, thing):
    game.apply(change(game.state, present_port(game.state, 0), thing))


def with_secret_place(setting="ember", **keys):
    chart, _, start = setting_up(setting)
    home = chart.place[chart.find(start)]
    place = Place(**{"name": SECRET, "x": home.x + 1, "y": home.y, "hidden": True, **keys})
    return chart.edit(place=[*chart.place, place])


def game_with_secrets(setting, seed, dice):
    """What the players can know follows from `seed`, and all else from `dice`."""
    chart, _, start = setting_up(setting)
    home = chart.place[chart.find(start)]

    def near():
        return home.x + dice.uniform(-3, 3), home.y + dice.uniform(-3, 3)

    names = dice.sample([SECRET, "Zothique", "Ys", "Lyonesse", "Glass", "Iron ore"], 3)
    if dice.random() < 0.5:
        names[0] = "Hyperborea"
    lair = next(name for name in names if name not in ("Glass", "Iron ore"))
    hidden = [
        Place(name=name, x=x, y=y, hidden=True, fuel=dice.random() < 0.7, starport="A")
        for name, (x, y) in ((name, near()) for name in names)
    ]
    x, y = near()
    corners = [(x - 6, y - 6), (x + 6, y - 6), (x + 6, y + 6), (x - 6, y + 6)]
    zone = Zone(name="Maw", hidden=True, points=corners, weather=dice.choice(["heavy", "severe"]))
    chart = chart.edit(
        place=[*(each.edit(notes=str(dice.random())) for each in chart.place), *hidden],
        zone=[*chart.zone, *[zone] * dice.randint(0, 1)],
        link=[*chart.link, *[{"from": start, "to": lair}] * (setting != "system")],
    )
    raider = {"name": f"Raider {dice.randint(1, 99)}", "side": "gm", "place": start}
    game = TradingGame(setting, seed, chart=chart, others=[raider])
    first, second = (each.offer for each in game.call().offers[:2])
    game.enter(
        job={"name": f"Maps of {lair}", "to": lair, "tons": 5, "fee": 900, "by": "2187-03-05"}
    )
    game.enter(index=1, buy={"name": "Idols", "tons": 1, "price": dice.randint(900, 9000)})
    for name in ("Idols", "Masks"):
        game.enter(buy={"name": name, "tons": 2, "price": 500})
    game.enter(index=1, buy={"name": f"Loot {dice.random()}", "tons": 1, "price": 9})
    offers = [
        first.edit(notes=str(dice.random())),
        second.edit(hidden=True, fee=dice.randint(1, 10**7)),
        Offer(name=f"Ore from {lair}", client=lair, color=f"{lair}!", to=first.to, tons=1, fee=77),
        Offer(to=lair, tons=dice.randint(1, 9), fee=dice.randint(1, 10**7)),
        *[Offer(to=first.to, tons=1, fee=10**8, hidden=True)] * dice.randint(0, 2),
    ]
    for offer in offers:
        prepare(game, port_preparation.with_offer, offer)
    goods = [
        TypedGood(name="Masks", sell=dice.randint(900, 9000), hidden=True),
        TypedGood(name=f"Silk of {lair}", tons=3, buy=10, sell=5),
        TypedGood(name=f"Relic {dice.random()}", tons=4, buy=dice.randint(1, 99), hidden=True),
    ]
    for good in goods:
        prepare(game, port_preparation.with_good, good)
    return game


@pytest.mark.parametrize(
    ("setting", "seed"), [("ember", 1), ("ember", 2), ("ember", 3), ("sector", 4), ("system", 5)]
)
def test_campaigns_that_differ_only_in_secrets_give_the_same_copy(setting, seed):
    games = [game_with_secrets(setting, seed, random.Random(seed * 10 + n)) for n in range(3)]
    first, *others = map(seen, games)
    assert first.offers and first.goods and first.next
    assert any(offer.name == "Ore from an uncharted place" for offer in first.offers)
    assert all(each == first for each in others)
    elsewhere = [seen(game, first.next[0].to) for game in games[:2]]
    assert elsewhere[0] == elsewhere[1]
    gms = [listed_port(game.state, game.call()) for game in games[:2]]
    assert gms[0] != gms[1]


def leaves(value):
    if isinstance(value, tuple):
        for each in value:
            yield from leaves(each)
    else:
        yield value


def test_the_copy_is_plain_values_with_no_note_and_no_mark_on_shady_work():
    game = TradingGame()
    goal = game.call().offers[0].offer.to
    offer = Offer(name="Crates", to=goal, tons=1, kind="shady", notes="Guns", color="Ask nothing.")
    prepare(game, port_preparation.with_offer, offer)
    port = seen(game)
    found = list(leaves(port))
    assert all(isinstance(each, str | int | float | Fraction | Date | None) for each in found)
    assert not any(isinstance(each, OfferKind) for each in found)
    assert port.offers[-1].color == "Ask nothing." and "Guns" not in found
    assert not any(each.secrets for each in port.offers)


def test_with_no_secrets_the_figures_are_the_gms():
    chart = setting_up("sector")[0]
    game = TradingGame("sector", chart=chart)
    gms = listed_port(game.state, game.call())
    plain = tuple(offer._replace(secrets=None) for offer in gms.offers)
    assert seen(game) == gms._replace(offers=plain)


@pytest.mark.parametrize("typed", [SECRET, "xanadu", "Xanad"])
def test_a_hidden_place_is_refused_exactly_as_one_that_is_not_there(typed):
    refusals = []
    for game in (TradingGame(chart=with_secret_place()), TradingGame()):
        with pytest.raises(RefusedError) as caught:
            seen(game, typed)
        refusals.append(str(caught.value))
    assert refusals[0] == refusals[1]


def test_a_hidden_port_that_the_party_is_at_has_no_name_or_position():
    game = TradingGame(chart=with_secret_place(starport="A"), place=SECRET)
    port = seen(game)
    assert port.name == "An uncharted place" and port.goods and port.offers
    assert SECRET not in repr(port) and port.point is None and not port.next
    with pytest.raises(RefusedError, match="unknown place"):
        seen(game, SECRET)


def test_a_hidden_port_elsewhere_and_the_gms_vessel_have_no_copy():
    game = TradingGame(
        chart=with_secret_place(), others=[{"name": "Raider", "side": "gm", "place": "Harrow"}]
    )
    with pytest.raises(RefusedError, match="is hidden from the players"):
        finish(players_port(game.state, port_named(game.state, 0, SECRET)))
    with pytest.raises(RefusedError, match="one of the party's vessels"):
        finish(players_port(game.state, present_port(game.state, 1)))


def test_a_port_ahead_is_shown_as_it_is_today():
    game = TradingGame()
    call = game.call()
    game.do(port_actions.with_trip_taken, call.next[0], call=call)
    ahead = port_ahead(game.state, 0)
    port = finish(players_port(game.state, ahead))
    assert ahead.hours > 0 and port.date == call.date and not port.is_here


def test_a_hidden_zone_on_a_map_inside_the_port_changes_nothing():
    chart = setting_up("ember")[0]
    anvil = chart.place[chart.find("Anvil")]
    inner = Chart(kind="interplanetary", unit="1 AU", place=[Place(name="Dock", x=3, y=0)])
    game = TradingGame(chart=chart)
    inside = game.workspace.add(inner)
    game.set(game.map, chart.edit(inner={"Anvil": inside.link}))
    route = [
        Waypoint(id=1, place="Anvil", x=anvil.x, y=anvil.y),
        Waypoint(id=2, place="Dock", x=3, y=0, within=["Anvil"]),
    ]
    atlas = game.state.chart(game.map.link)
    game.next_voyage(change=lambda voyage: retraced(voyage, atlas, route))
    game.fly()
    before = seen(game)
    corners = [(-50, -50), (50, -50), (50, 50), (-50, 50)]
    zone = Zone(hidden=True, terrain="difficult", weather="severe", points=corners)
    game.set(inside, inner.edit(zone=[zone]))
    assert before.name == "Anvil" and seen(game) == before
