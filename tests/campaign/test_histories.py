import random
from fractions import Fraction

import pytest

from shipyard.base_model import REFUSALS
from shipyard.campaign import basic_edits
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.next_voyage import next_voyage, on_its_own
from shipyard.campaign.problems import problems_of
from shipyard.campaign.work_out_vessel_voyage import VoyageProgress
from shipyard.dates import Date
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_dhp_lost, with_slot
from shipyard.ships.slot_address import Address
from shipyard.travel.game_presets import TRAVELLER, game_of
from shipyard.travel.plan import Plan
from shipyard.travel.play import played_out, restarted
from tests.campaign.making import Game, fuel_of
from tests.maps.charting import chart, traced
from tests.travel.making import REFUEL, example, jump, leg, voyage

MERCHANT = example("merchant")
TANKER = with_slot(MERCHANT, Address.read("central 1"), Slot(system="fuel_tank"))
PLACES = chart({"A": (0, 0), "B": (4, 0), "C": (9, 0)})


def burn(fuel, hours=24, **keys):
    return leg("interplanetary", "1 AU", fuel=fuel, hours=hours, **keys)


def progress(game):
    return [trip.progress for trip in game.history.trips]


def test_only_the_first_voyages_start_counts():
    game = Game(voyage(burn(1), capacity=10, start=80), voyage(burn(2), capacity=10, start=10))
    assert fuel_of(game.history.end) == 5
    assert game.state.date(game.history.end.hours).iso == "2187-03-06"


@pytest.mark.parametrize(
    ("fuel", "left"),
    [
        ({"capacity": 40}, 5),
        ({"capacity": 4}, 4),
        ({"count": "percentage"}, 50),
        ({"rule": "usage_die"}, 6),
        ({"rule": "delta_v", "capacity": 30, "accel_g": 1}, 15),
    ],
)
def test_another_rule_starts_as_full_and_another_capacity_holds_the_same(fuel, left):
    stop = leg("stop")
    game = Game(voyage(burn(5), capacity=10), voyage(stop, rule="none"), voyage(stop, **fuel))
    assert fuel_of(game.history.end) == left


def test_the_vessels_design_flies_whatever_the_voyage_names():
    game = Game(voyage(burn(1)), ship=TANKER)
    other = game.workspace.add(MERCHANT)
    game.change(0, lambda trip, _: trip.edit(ship=other.link))
    assert game.plans[0].rules[0].capacity == 20 and game.plans[0].rules[0].craft.name == "Marigold"


def test_editing_the_design_changes_neither_the_past_nor_the_plans_of_a_flown_vessel():
    game = Game(voyage(burn(4), REFUEL, burn(5)), voyage(burn(1)), ship=MERCHANT)
    game.play(0)
    game.enter(add_fuel=1, price=500)
    past = [line for line in game.ledger if "Fuel" in line[0]]
    game.set(game.ship, TANKER)
    assert [plan.rules[0].capacity for plan in game.plans] == [10, 10]
    assert [line for line in game.ledger if "Fuel" in line[0]] == past
    assert (game.fuel, fuel_of(game.history.end)) == (6, 5)


def test_a_refit_is_dated_and_priced_and_keeps_only_the_damage_of_what_stays():
    game = Game(voyage(burn(5)), voyage(burn(1)), ship=MERCHANT)
    game.play(0)
    game.enter(dhp_lost=7, systems={"central 1": "destroyed", "front 2": "disabled"})
    game.enter(refit=game.workspace.add(TANKER).link, money=-9000, hours=48)
    now = game.history.now
    assert (now.hours, fuel_of(now), now.ship.damage.dhp_lost) == (72, 5, 7)
    assert dict(now.ship.damage.systems) == {"front 2": "disabled"}
    assert [plan.rules[0].capacity for plan in game.plans] == [10, 20]
    assert -9000 in dict(game.ledger).values()


def test_vessels_of_one_design_are_damaged_apart_and_start_with_the_files_damage():
    game = Game(ship=with_dhp_lost(MERCHANT, 3))
    twin = game.campaign.vessel[0].edit(name="Twin", id="")
    game.apply(game.campaign.edit(vessel=[*game.campaign.vessel, twin]))
    game.enter(1, dhp_lost=10)
    assert [each.now.ship.damage.dhp_lost for each in game.state.histories] == [3, 13]
    assert game.ship.value.damage.dhp_lost == 3


@pytest.mark.parametrize("is_under_way", [False, True])
def test_a_destroyed_tank_loses_its_share_and_a_repair_brings_none_back(is_under_way):
    game = Game(voyage(burn(4), burn(0)), voyage(burn(1)), ship=TANKER)
    game.roll(0, *[None] * (1 if is_under_way else 2))
    game.enter(systems={"central 1": "destroyed"})
    assert game.fuel == 8
    game.enter(systems={"central 1": "working"})
    assert game.history.now.state.tanks[0].fuel == Fraction("8.5")
    assert game.history.is_under_way == is_under_way


def test_a_rocket_whose_engine_is_out_keeps_its_fuel_for_after_the_repair():
    shuttle = example("petrel-shuttle")
    game = Game(voyage(leg("stop", fuel=1), leg("stop")), voyage(leg("stop")), ship=shuttle)
    game.roll(0, None)
    left = game.fuel
    game.enter(systems={"rear 6": "disabled"})
    game.roll(0, None)
    game.enter(systems={"rear 6": "working"})
    assert game.fuel == fuel_of(game.history.end) == left


def test_a_voyage_after_a_certain_stranding_waits_and_says_why():
    game = Game(voyage(burn(30), capacity=10).edit(name="Out"), voyage(REFUEL).edit(name="Home"))
    assert progress(game) == [VoyageProgress.PLANNED, VoyageProgress.WAITING]
    assert "Home waits, because Marigold is sure to run dry on Out." in problems_of(game.state)
    assert game.outlook.finishes == 0 and game.ledger == []


def test_a_stranding_that_only_may_happen_holds_nothing_up():
    stormy = leg("air", "2000 km", weather={"severe": 2, "calm": 1}, terrain="difficult")
    game = Game(voyage(stormy, capacity=3), voyage(REFUEL, capacity=3))
    assert game.plans[0].stranded_leg and progress(game) == [VoyageProgress.PLANNED] * 2
    assert game.outlook.finishes == pytest.approx(1 / 3)


def test_fuel_from_the_gm_ends_a_stranding_that_has_happened():
    game = Game(voyage(burn(21), capacity=10), voyage(burn(1), capacity=10))
    game.play(0)
    assert progress(game) == [VoyageProgress.UNDER_WAY, VoyageProgress.WAITING]
    game.enter(refuel=True, price=0)
    game.play(0)
    assert (
        progress(game) == [VoyageProgress.PLAYED, VoyageProgress.PLANNED]
        and game.history.now.hours == 24
    )


def test_a_vessels_voyage_reads_the_same_outside_its_campaign():
    game = Game(voyage(burn(4)), voyage(burn(1), burn(2)), ship=TANKER)
    game.play(0)
    game.roll(1, None)
    alone = Plan(on_its_own(game.state, 0, 1), MERCHANT)
    assert [row.fuel_left for row in alone.rows] == [15, 13] and alone.rows[0].before[0] == 17
    assert Plan(restarted(alone.voyage), MERCHANT).rows[-1].fuel_left == 7


def test_a_voyage_played_by_itself_is_corrected_to_the_vessels_fuel():
    played = played_out(voyage(burn(1), capacity=10), None, random.Random(1))
    assert fuel_of(Game(voyage(burn(4), capacity=10), played).history.end) == 5


def test_a_roll_in_the_last_voyage_redoes_no_earlier_one():
    game = Game(*[voyage(burn(1), REFUEL)] * 3, voyage(jump()), ship=MERCHANT)
    for number in range(3):
        game.play(number)
    before = game.history.trips
    game.roll(3, 1)
    assert [a is b for a, b in zip(before, game.history.trips, strict=True)] == [1, 1, 1, 0]
    assert game.history.end._replace(rules_from=None) == game.afresh.histories[0].end._replace(
        rules_from=None
    )


def test_the_navigators_skill_is_typed_once():
    crew = [{"name": "Ilse", "bonus": 25, "navigator": True}, {"name": "Tam", "bonus": -5}]
    with_crew = Game(voyage(jump(), rule="none"), vessel={"crew": crew})
    assert with_crew.outlook == Game(voyage(jump(bonus=25), rule="none")).outlook
    assert with_crew.outlook != Game(voyage(jump(), rule="none")).outlook


def test_the_next_voyage_starts_where_and_when_the_vessel_is():
    game = Game(traced(PLACES, "AB", voyage(count="simple", start=50)), ship=MERCHANT, chart=PLACES)
    game.play(0)
    game.wait(7)
    trip = game.next_voyage()
    assert [each.place for each in trip.waypoint] == ["B"] and trip.name == "From B"
    assert (trip.fuel.count, game.plans[1].ship) == ("simple", MERCHANT)
    assert game.plans[1].voyage.starting_state.date.iso == "2187-03-15"


def test_a_campaign_keeps_its_game_and_a_new_one_takes_the_last_that_was_chosen():
    new = Game(ship=MERCHANT)
    assert game_of(next_voyage(new.state, 0, TRAVELLER)) == TRAVELLER
    old = Game(voyage(rule="usage_die"), ship=MERCHANT, others=[{"name": "Boat"}])
    games = [game_of(next_voyage(old.state, n, TRAVELLER)).title for n in (0, 1)]
    assert games == ["The usage die"] * 2


def test_the_next_voyage_jumps_as_every_jump_of_the_last_one_did():
    game = Game(voyage(leg("hyperspace", "1 pc", fixed_jump={})), ship=MERCHANT)
    assert game.next_voyage().navigation is TRAVELLER.navigation


def test_a_stowed_craft_goes_with_its_carrier_and_sets_out_from_there():
    boat = {"name": "Boat", "aboard": "Marigold"}
    trips = [traced(PLACES, route) for route in ("AB", "BC")]
    game = Game(*trips, ship=MERCHANT, chart=PLACES, others=[boat])
    game.play(0)
    assert game.state.position_now(1).place == "B"
    assert game.state.position_of(1, 48).point == (2, 0)
    game.next_voyage(1)
    trip = game.state.histories[1].trip
    assert (trip.start.position.place, trip.start.hours) == ("B", 96)


def test_a_vessel_that_stops_short_is_not_at_its_goal():
    game = Game(traced(PLACES, "AC", voyage(capacity=0.5)), ship=MERCHANT, chart=PLACES)
    game.play(0)
    here = game.history.now.position
    assert (here.place, here.bound_for) == ("", "C") and 0 < here.point[0] < 9


@pytest.mark.parametrize("legs_played", [1, 2])
def test_the_gm_sets_fuel_date_balance_and_place_to_what_the_table_says(legs_played):
    game = Game(voyage(burn(1, 120), burn(1), capacity=10))
    game.roll(0, *[None] * legs_played)
    for day in ("2187-03-20", "2187-03-18"):
        game.enter(date=day, sets_date=True)
        assert game.state.date(game.state.today).iso == day
    game.enter(set_fuel="2,5")
    game.enter(balance=77)
    game.enter(money=3)
    game.enter(place="Nadir")
    assert (game.fuel, game.state.balance) == (2.5, 80)
    assert game.history.now.position.place == "Nadir" and progress(game) == [VoyageProgress.PLAYED]
    assert game.plans[0].voyage.played == legs_played


def test_an_entry_with_only_a_date_takes_effect_in_the_next_port():
    entry = {"vessel": "marigold", "date": "2187-03-05", "refuel": True}
    game = Game(*[voyage(burn(3, 48), capacity=10)] * 2, entries=[entry])
    assert fuel_of(game.history.end) == 7 and game.history.end.hours == 96


def test_entries_keep_their_places_when_a_voyage_goes_or_a_vessel_is_renamed():
    entries = [{"vessel": "Marigold", "after": n, "text": str(n)} for n in range(3)]
    campaign = Game(voyage(), voyage(), entries=entries).campaign
    campaign = basic_edits.with_vessel(campaign, 0, lambda vessel: vessel.edit(name="Rue"))
    left = basic_edits.without_voyage(campaign, 0, 0).entry
    assert [(each.vessel, each.after) for each in left] == [("Marigold", n) for n in (0, 0, 1)]


def test_a_new_start_takes_every_date_into_its_calendar():
    entry = {"vessel": "Marigold", "date": "2187-03-10", "job": {"to": "B", "by": "2187-04-03"}}
    moved = basic_edits.with_start_date(
        Game(entries=[entry]).campaign, Date.read("360-1105")
    ).entry[0]
    assert (moved.date.text, moved.job.by.text) == ("001-1106", "025-1106")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"vessel": [{"name": "A"}, {"name": "a"}]}, "already one named 'a'"),
        ({"vessel": [{"name": "Rue"}], "entry": [{"vessel": "Roo"}]}, "unknown vessel 'Roo'"),
        ({"vessel": [{"name": "A", "aboard": "A"}]}, "carried by itself"),
        ({"entry": [{"refuel": True}]}, "name the vessel"),
        ({"start": "001-1105", "today": "2187-03-04"}, "the calendar of the start"),
        ({"start": "2187-03-04", "entry": [{"date": "2187-03-03"}]}, "before the start"),
    ],
)
def test_a_campaign_that_cannot_be_says_why(keys, cause):
    with pytest.raises(REFUSALS, match=cause):
        Campaign.model_validate(keys)


def test_damage_past_all_counting_is_no_error():
    entries = [{"vessel": "Marigold", "dhp_lost": 1e9}] * 2
    assert Game(ship=MERCHANT, entries=entries).history.now.ship.damage.dhp_lost == 10**9
