from fractions import Fraction

import pytest

from shipyard.campaign import fight_actions
from shipyard.campaign.yard_quotes import (
    ammunition_quote,
    chosen_repair_quote,
    rearmed_at_yard,
    refit_quote,
    repair_quote,
    repaired_at_yard,
    shots_spent,
)
from shipyard.combat.fight import guns_of, with_miss
from shipyard.errors import RefusedError
from shipyard.ports.docking import docking_fee
from shipyard.ports.port_rules import PortGrade
from shipyard.ships.design import Damage, Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from tests.campaign.porting import MERCHANT, in_port

STATS = evaluate(MERCHANT)
HURT = {"dhp_lost": 7, "systems": {"rear 5": "disabled", "rear 6": "destroyed"}}


def price_of(slot, ship=MERCHANT):
    return evaluate(ship).installed[Address.read(slot)].cost.value


def fitted(slot, **keys):
    return with_slot(MERCHANT, Address.read(slot), Slot.model_validate(keys))


ARMED = fitted("central 1", system="battery_major", weapons=[{"type": "missile", "shots": 10}])


def test_docking_is_a_dollar_a_ton_or_half_that_or_nothing():
    assert [docking_fee(STATS, grade) for grade in PortGrade] == [1000, 1000, 500, 500, 0, 0]


def test_the_best_yard_mends_everything_at_the_listed_shares():
    game = in_port("A", vessel={"damage": HURT})
    quote = repair_quote(game.state, 0)
    hull = STATS.cost.value / 10 * 7 / STATS.dst_hp.value
    assert quote.price.value == price_of("rear 5") / 10 + price_of("rear 6") + hull
    assert (quote.days, quote.cannot, len(quote.mends)) == (5, (), 3)
    game.apply(repaired_at_yard(game.state, 0))
    assert not game.history.now.ship.damage.is_any
    assert (game.today, game.ledger) == ("2187-03-09", [("Repairs", -quote.price.value)])


@pytest.mark.parametrize(
    ("place", "days", "left"),
    [("C", 10, []), ("D", 5, ["rear 6"]), ("E", 3, ["rear 5", "rear 6"])],
)
def test_a_poorer_port_is_slower_and_says_what_it_leaves(place, days, left):
    game = in_port(place, vessel={"damage": HURT})
    quote = repair_quote(game.state, 0)
    assert (quote.days, len(quote.cannot)) == (days, len(left))
    assert all("It takes a port of grade" in why for why in quote.cannot)
    game.apply(repaired_at_yard(game.state, 0))
    assert list(game.history.now.ship.damage.systems) == left


@pytest.mark.parametrize(
    ("place", "damage", "why"),
    [
        ("X", HURT, "no port here"),
        ("Nowhere", HURT, "no port here"),
        ("A", {}, "nothing to repair"),
        ("A", {"wrecked": True}, "wreck"),
    ],
)
def test_a_repair_that_would_mend_nothing_is_refused(place, damage, why):
    with pytest.raises(RefusedError, match=why):
        repaired_at_yard(in_port(place, vessel={"damage": damage}).state, 0)


def test_the_repairs_that_the_gm_chooses_are_priced_even_where_the_port_cannot_do_them():
    game = in_port("D", vessel={"damage": HURT})
    left = Damage.model_validate({"dhp_lost": 7, "systems": {"rear 5": "disabled"}})
    quote = chosen_repair_quote(game.state, 0, left)
    assert quote.price.value == price_of("rear 6") and "grade C" in quote.cannot[0]


def test_worn_armor_costs_its_share_of_a_disabled_layer():
    ddr = STATS.installed[Address.read("front 1")].ddr
    quote = repair_quote(in_port(vessel={"damage": {"worn": {"front 1": 1}}}).state, 0)
    assert quote.price.value == round(price_of("front 1") / 10 / ddr) and not quote.left.is_any


def test_a_patron_pays_for_repairs():
    game = in_port(vessel={"damage": HURT, "running_costs": {"patron": True}})
    assert repair_quote(game.state, 0).price.value == 0


def test_a_refit_costs_the_new_systems_less_a_share_of_the_old():
    new = fitted("rear 5", system="stardrive")
    quote = refit_quote(in_port("B").state, 0, new)
    assert quote.price.value == price_of("rear 5", new) - price_of("rear 5") * Fraction(2, 5)
    assert (quote.days, quote.cannot) == (5, ())
    assert "grade B" in refit_quote(in_port("C").state, 0, new).cannot[0]
    broken = in_port(vessel={"damage": {"systems": {"rear 5": "destroyed"}}})
    assert refit_quote(broken.state, 0, new).price.value == price_of("rear 5", new)


def test_stripping_a_ship_earns_nothing():
    assert refit_quote(in_port().state, 0, fitted("rear 6", system="cargo_hold")).price.value == 0


def fire(game, shots, ends=True):
    game.apply(fight_actions.started(game.state, 0))
    number = len(game.campaign.fight) - 1
    fight = game.campaign.fight[number]
    (gun,) = guns_of(fight.fighter[0])
    game.apply(fight_actions.with_step(game.state, number, with_miss(fight, 0, gun, shots)))
    if ends:
        game.apply(fight_actions.ended(game.state, number))
    return gun.shots_left


def test_spent_shots_stay_spent_until_they_are_bought():
    game = in_port(ship=ARMED)
    assert [fire(game, 3), fire(game, 4)] == [10, 7]
    quote = ammunition_quote(game.state, 0)
    assert quote.price.value == 7 * quote.magazines[0].price > 0
    game.apply(rearmed_at_yard(game.state, 0))
    assert game.ledger == [("Missiles and shells", -quote.price.value)]
    with pytest.raises(RefusedError, match="magazines are full"):
        rearmed_at_yard(game.state, 0)
    assert fire(game, 1, ends=False) == 10
    assert dict(shots_spent(game.state, 0)) == {"central 1/1": 1}
    with pytest.raises(RefusedError, match="in a fight"):
        rearmed_at_yard(game.state, 0)


def test_a_small_port_has_no_missiles():
    game = in_port("D", ship=ARMED)
    fire(game, 1)
    with pytest.raises(RefusedError, match="grade C or better to sell missiles"):
        rearmed_at_yard(game.state, 0)


def test_with_no_seed_each_fight_begins_with_full_magazines():
    game = in_port(ship=ARMED, seed=None)
    assert [fire(game, 3), fire(game, 4)] == [10, 10]
