"""What becomes of a vessel that is sold or destroyed, and of what it carries."""

import pytest

from shipyard.campaign import vessel_actions
from shipyard.campaign.entries import Retire
from shipyard.campaign.work_out_vessel_voyage import VoyageProgress
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import Address
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, PLACES
from tests.maps.charting import traced

HOLDS = [at.key for at, slot in MERCHANT.all_slots() if slot.system == "cargo_hold"]
CARRIER = with_slot(MERCHANT, Address.read(HOLDS[0]), Slot(system="hangar_bay"))  # its second
WAGES = {"monthly": {"wages": 100}}
JOB = {"vessel": "Marigold", "job": {"name": "Mail", "to": "B", "tons": 100, "fee": 9000}}


def carrying(boats=1, ship=MERCHANT):
    others = [{"name": f"Boat {n}", "aboard": "Marigold", **WAGES} for n in range(boats)]
    return Game(
        traced(PLACES, "AB"), ship=ship, chart=PLACES, vessel=WAGES, others=others, entries=[JOB]
    )


@pytest.mark.parametrize("end", [{"retires": True}, {"wrecked": True}])
def test_it_flies_earns_and_costs_nothing_more_and_nor_does_its_boat(end):
    game = carrying()
    game.enter(**end)
    game.wait(70)
    assert game.ledger == [] and game.history.trip.progress == VoyageProgress.WAITING
    news = [each.line.story for each in game.state.all_lines if each.line.is_news]
    assert sorted(news) == ["Goes with Marigold.", "Mail is never delivered, and is not paid for."]


def test_a_boat_that_the_gm_keeps_is_put_ashore():
    game = carrying()
    game.apply(vessel_actions.retired(game.state, 0, Retire(vessel="Marigold"), keeps_craft=True))
    game.wait(30)
    assert game.ledger == [("Wages", -100)] and game.state.position_now(1).place == "A"


def test_a_wreck_that_is_salvaged_pays_again():
    game = Game(ship=MERCHANT, vessel=WAGES)
    for wrecked in (True, False):
        game.enter(wrecked=wrecked)
        game.wait(31)
    assert [each.line.hours / 24 for each in game.state.ledger] == [60]


@pytest.mark.parametrize("is_under_way", [False, True])
def test_a_destroyed_hold_loses_its_share_and_a_disabled_one_none(is_under_way):
    game = Game(traced(PLACES, "ACB"), ship=MERCHANT, chart=PLACES, entries=[JOB])
    game.enter(buy={"name": "Salt", "tons": 50})
    game.roll(0, *[None] * is_under_way)
    game.enter(systems={HOLDS[0]: "disabled"})
    assert game.state.manifest(0).tons == 150
    game.enter(systems={HOLDS[0]: "destroyed"})
    game.enter(systems={HOLDS[0]: "working"})
    left = 1 - 1 / len(HOLDS)
    assert float(game.state.manifest(0).tons) == pytest.approx(150 * left, abs=0.02)
    assert float(dict(game.ledger)["Delivers Mail to B"]) == pytest.approx(9000 * left, abs=1)


def test_a_destroyed_hangar_loses_its_share_of_the_craft():
    game = carrying(boats=4, ship=CARRIER)
    game.enter(systems={HOLDS[0]: "destroyed"})
    assert [each.now.is_gone for each in game.state.histories] == [False, False, False, True, True]


@pytest.mark.parametrize(("how", "money"), [("abandoned", -50), ("lost", 0), ("delivered", 70)])
def test_the_gm_ends_a_job_and_it_is_not_paid_again(how, money):
    game = Game(traced(PLACES, "AB"), chart=PLACES, entries=[JOB], vessel={"place": "A"})
    game.enter(kind="end_job", job_id=1, how=how, money=money)
    assert (game.state.balance, game.state.manifest(0).tons) == (10_000 + money, 0)
