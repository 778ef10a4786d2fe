"""Encounters stop play, follow from the seed, and keep the campaign's laws."""

import math
import random
from collections import Counter

import pytest

from shipyard.campaign import encounter_actions as actions
from shipyard.campaign import fight_actions, vessel_actions
from shipyard.campaign.basic_edits import with_vessel, without_vessel
from shipyard.campaign.encounter_effects import would_strand
from shipyard.campaign.encounter_rolls import encounter_odds
from shipyard.campaign.encounter_ships import making_ship
from shipyard.campaign.encounter_tables import with_own_table, with_rolling
from shipyard.campaign.fight_actions import after_edit
from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.last_prices import last_price
from shipyard.campaign.state import CampaignState
from shipyard.combat.roles_and_purposes import ShipRole
from shipyard.encounters.encounter_rules import encounter_rules
from shipyard.encounters.rolls import kind_of
from shipyard.encounters.tables import EncounterTable
from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart
from shipyard.maps.route_to_legs import retraced
from shipyard.optimizer.role_presets import presets
from shipyard.pausable_work import finish
from shipyard.players.campaigns import mask_of, players_journal
from shipyard.players.maps import players_map
from shipyard.reports.campaign_cli_output import campaign_report
from shipyard.reports.text_output import as_text
from shipyard.ships.checks import problems_of
from shipyard.ships.statistics import evaluate
from shipyard.travel.play import played_out, restarted
from shipyard.travel.voyage import Voyage, Waypoint
from tests.campaign.making import Game
from tests.travel.making import example, leg, voyage

SURE = {"table": "mine", "chance": 100}
NONE = {"table": "none"}
LURE = "A drifting ship | Pirates in wait [6 hours] [fuel -10%] [damage 10%] [-$500]"
SQUARE = [(1, -1), (2, -1), (2, 1), (1, 1)]


def game_on(lines=LURE, goal=None, seed=1, fuel=None, keys=None, **of_map):
    """Marigold is to fly from Ash to Birch, four units away."""
    places = [
        {"name": "Ash", "x": 0, "y": 0, "starport": "A"},
        {"name": "Birch", "x": 4, "y": 0, "starport": "B", **(goal or {})},
    ]
    chart = Chart.model_validate({"place": places, **of_map})
    ends = [Waypoint(id=n, place=p.name, x=p.x, y=p.y) for n, p in enumerate(chart.place, 1)]
    trip = retraced(Voyage.model_validate({"fuel": fuel or {"capacity": 100}}), chart, ends)
    own = {"table": {"mine": {"name": "Mine", "lines": lines}}}
    ship = example("merchant")
    return Game(trip, ship=ship, chart=chart, seed=seed, encounters=own, **(keys or {}))


def stopped(**keys):
    game = game_on(encounters=SURE, goal={"encounters": NONE}, **keys)
    game.play(0)
    return game


def keep(game, number=0):
    ship = finish(making_ship(game.state, game.campaign.encounter[number]))
    game.apply(actions.kept(game.state, number, ship))
    return ship


def played_through(state):
    """Plays the first voyage to its end, and gives the state and every result on the way."""
    met = []
    while not (plan := state.histories[0].trips[0].plan).voyage.is_over:
        played = played_out(plan.voyage, plan.ship, random.Random(len(plan.voyage.log)))
        assert played.played > plan.voyage.played, played.log[-1:]
        state = after_edit(state, state.after(vessel_actions.with_voyage(state, 0, 0, played)))
        for number in state.campaign.waiting_encounters:
            met.append(state.campaign.encounter[number].result)
            state = state.after(actions.dropped(state.campaign, number))
    return state, met


def players_read(game):
    return repr(players_journal(journal_of(game.state), mask_of(game.state)))


def test_play_stops_on_the_way_until_the_gm_decides():
    game = stopped()
    (encounter,) = game.campaign.encounter
    assert game.history.is_under_way and 0 < game.history.now.position.point[0] < 4
    assert (encounter.is_waiting, encounter.result.ship) == (True, "pirate")
    with pytest.raises(RefusedError, match="stopped for the GM"):
        game.play(0)
    game.apply(actions.dropped(game.campaign, 0))
    game.play(0)
    assert game.history.now.position.place == "Birch" and len(game.campaign.encounter) == 1


def test_mark_as_flown_stops_at_the_same_point():
    game = game_on(encounters=SURE, goal={"encounters": NONE})
    game.apply(vessel_actions.marked_as_flown(game.state, 0))
    assert game.campaign.encounter == stopped().campaign.encounter
    assert game.history.is_under_way


@pytest.mark.parametrize(
    "trip",
    [
        voyage(leg("hyperspace", "3 pc"), leg("interplanetary", "2 AU"), capacity=90),
        voyage(
            leg("interplanetary", "3 AU", cruise="5 mps"), rule="delta_v", capacity=60, accel_g=1
        ),
        voyage(leg("hyperspace", "1 pc", fixed_jump={}), rule="none"),
    ],
)
def test_dropped_encounters_change_no_date_tank_or_payment(trip):
    plain = Game(trip, ship=example("merchant"))
    plain.play(0, seed=0)
    count = 0
    for seed in range(12):
        state, met = played_through(Game(trip, ship=example("merchant"), seed=seed).state)
        count += len(met)
        assert state.today == pytest.approx(plain.state.today, abs=0.02)
        assert state.balance_now == plain.state.balance_now
        assert float(state.histories[0].now.state.tanks[0].fuel) == pytest.approx(
            float(plain.history.now.state.tanks[0].fuel)
        )
    assert count


def test_the_dice_that_were_thrown_for_a_whole_leg_still_count():
    dice = {"rule": "usage_die", "unit": "1 pc"}
    plain = game_on(fuel=dice, seed=None)
    plain.play(0)
    game = stopped(fuel=dice)
    game.apply(actions.dropped(game.campaign, 0))
    game.play(0, seed=77)
    rolls = [[face for e in each.plans[0].voyage.log for face in e.rolls] for each in (plain, game)]
    assert rolls[0] == rolls[1] and len(rolls[0]) > 1


def test_no_seed_no_switch_and_no_party_means_no_encounter():
    off = game_on(encounters=SURE)
    off.apply(with_rolling(off.campaign, False))
    of_gm = game_on(encounters=SURE, keys={"vessel": {"side": "gm"}})
    for game in (game_on(encounters=SURE, seed=None), off, of_gm):
        assert encounter_odds(game.state, 0, 0) is None
        game.play(0)
        assert game.plans[0].voyage.is_over and not game.campaign.encounter


def test_starting_again_rolls_nothing_new():
    game = stopped()
    first = game.campaign.encounter
    game.change(0, lambda trip, _: restarted(trip))
    assert not game.campaign.encounter
    game.play(0)
    assert game.campaign.encounter == first
    game.apply(actions.dropped(game.campaign, 0))
    game.change(0, lambda trip, _: restarted(trip))
    game.play(0)
    assert game.plans[0].voyage.is_over and not game.campaign.waiting_encounters


def test_the_past_stands_when_a_table_a_map_or_a_name_changes():
    game = stopped()
    keep(game)
    before = game.campaign.encounter, game.state.today, game.fuel
    game.apply(with_own_table(game.state, "mine", EncounterTable(name="New", lines="Rocks")))
    game.set(game.map, game.map.value.edit(encounters={"chance": 100}))
    game.apply(with_vessel(game.campaign, 0, lambda vessel: vessel.edit(name="Daisy")))
    assert (game.campaign.encounter, game.state.today, game.fuel) == before
    game.play(0)
    assert game.plans[0].voyage.is_over and len(game.campaign.encounter) == 1
    game.apply(without_vessel(game.campaign, 0))
    assert not game.campaign.encounter


def test_the_players_learn_only_what_the_crew_sees_and_only_once_it_is_kept():
    game = stopped()
    assert "drifting" not in players_read(game)
    ship = keep(game)
    game.apply(actions.applied(game.state, 0))
    read = players_read(game)
    assert "A drifting ship" in read
    assert not any(word in read for word in ("irate", ship.name, ship.captain.name))
    assert ship.captain.name in repr(journal_of(game.state))
    zoned = game.map.value.edit(zone=[{"points": SQUARE, "encounters": SURE}])
    assert "mine" in repr(zoned) and "table='mine'" not in repr(players_map(zoned))
    assert "table='none'" not in repr(players_map(zoned))


@pytest.mark.parametrize("in_port", [True, False])
def test_one_press_applies_the_effect_through_ordinary_entries(in_port):
    game = game_on(encounters=SURE, keys={"vessel": {"place": "Ash"}})
    if in_port:
        game.apply(actions.rolled_now(game.state, 0, table="mine"))
    else:
        game.play(0)
    today, fuel = game.state.today, game.fuel
    keep(game)
    game.apply(actions.applied(game.state, 0))
    assert (game.state.today - today, fuel - game.fuel) == (pytest.approx(6, abs=0.02), 10)
    assert game.history.now.ship.damage.dhp_lost == 7
    assert ("Encounter: A drifting ship", -500) in game.ledger
    with pytest.raises(RefusedError, match="already"):
        actions.applied(game.state, 0)


def test_the_gm_is_warned_of_an_effect_that_would_strand_the_ship():
    for lost, strands in ((10, False), (100, True)):
        game = stopped(lines=f"A leak [fuel -{lost}%]", unit="20 pc")
        assert would_strand(game.state, 0, game.campaign.encounter[0].result.effect) == strands


def test_a_stowed_crafts_encounter_is_its_carriers_and_a_missing_map_has_the_usual_tables():
    game = game_on(encounters=NONE, keys={"others": [{"name": "Gig", "aboard": "Marigold"}]})
    assert encounter_odds(game.state, 0, 0).anything == 0
    assert actions.rolled_now(game.state, 1).encounter[0].vessel == "Marigold"
    lost = CampaignState(game.campaign, lambda link: game.ship.value if link.to == "ship" else None)
    assert encounter_odds(lost, 0, 0).anything == pytest.approx(1 - 0.75 * 0.85)


def test_weather_lasts_a_day_and_no_spaceship_is_met_on_land():
    rover = {"chassis": "land", "speed": "10 km/h", "capacity": 10_000}
    game = stopped(lines="Pirates in a storm [storm]", kind="land", unit="900 km", fuel=rover)
    assert keep(game) is None
    game.apply(actions.applied(game.state, 0))
    _, storm, after = game.plans[0].rows
    assert (storm.weather, after.weather) == ("storm", "calm")
    assert float(storm.step.km) == pytest.approx(240, rel=0.3)


def test_a_zone_has_its_own_table_and_a_place_one_for_each_day_there():
    zone = {"points": SQUARE, "encounters": SURE}
    daily = {"encounters": {"table": "port", "chance": 100, "each": "day"}}
    game = game_on(encounters=NONE, zone=[zone], goal=daily)
    game.play(0)
    assert 1 <= game.history.now.position.point[0] <= 2.04
    game.apply(actions.dropped(game.campaign, 0))
    game.play(0)
    game.wait(2)
    assert [each.table for each in game.campaign.encounter] == ["mine", "port", "port", "port"]


@pytest.mark.parametrize("unit", ["0.05 pc", "20 pc"])
def test_with_nothing_prepared_something_happens_every_two_or_three_trips(unit):
    def odds(alert):
        game = game_on(unit=unit, goal={"alert": alert}, fuel={"rule": "none"})
        return encounter_odds(game.state, 0, 0).anything

    assert odds("") == pytest.approx(1 - 0.75 * 0.85)
    assert odds("") < odds("amber") < odds("red")


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {
            "lines": "1-2 Rocks\n3 Ice\n4-6 Nothing",
            "encounters": {"table": "mine", "chance": 12, "each": "day"},
            "zone": [{"points": SQUARE, "encounters": {"table": "weather", "chance": 50}}],
            "goal": {"alert": "red"},
        },
    ],
)
def test_the_odds_are_those_of_seeded_play(keys):
    plays, state = 400, game_on(**keys).state
    odds = encounter_odds(state, 0, 0)
    seen = Counter()
    for seed in range(plays):
        _, met = played_through(state.after(state.campaign.edit(seed=seed)))
        seen.update({kind_of(result) for result in met} | ({"any"} if met else set()))
    assert seen.keys() <= {"any", *odds.by_kind}
    for kind, chance in {"any": odds.anything, **odds.by_kind}.items():
        spread = math.sqrt(plays * chance * (1 - chance))
        assert abs(seen[kind] - plays * chance) <= 3 * spread + 1, kind


def test_daily_odds_count_a_part_of_a_day_and_only_what_lies_ahead():
    daily = {"table": "mine", "chance": 10, "each": "day"}
    game = game_on(encounters=daily, goal={"encounters": NONE})
    days, part = divmod(game.plans[0].rows[0].hours / 24, 1)
    odds = encounter_odds(game.state, 0, 0)
    assert odds.anything == pytest.approx(1 - 0.9**days * (1 - 0.1 * part))
    assert encounter_odds(played_through(game.state)[0], 0, 0).anything == 0


def test_rolling_again_gives_another_result_and_the_same_one_each_time():
    game = game_on()
    game.apply(actions.rolled_now(game.state, 0))
    again = actions.rolled_again(game.state, 0)
    assert again.encounter[0].result != game.campaign.encounter[0].result
    assert again == actions.rolled_again(game.afresh, 0) and again.encounter[0].table == "port"


@pytest.mark.parametrize("role", ShipRole)
@pytest.mark.parametrize(("kind", "unit"), [("hyperspace", "1 pc"), ("interplanetary", "1 AU")])
def test_a_ship_comes_ready_and_can_travel_on_the_map(role, kind, unit):
    game = game_on(kind=kind, unit=unit)
    game.apply(actions.rolled_now(game.state, 0, role))
    ship = keep(game)
    party, stats = game.history.now.ship, evaluate(ship.design)
    assert ship.name in presets()[role].names and ship.role == role and ship.captain.name
    assert ship.design.tl == party.tl and abs(ship.design.sm - party.sm) <= 2
    assert stats.drive and bool(stats.ftl) == (kind == "hyperspace")
    assert ship.cargo_tons <= stats.cargo_tons
    assert not [each for each in problems_of(stats) if each.severity == "error"]


def test_a_ship_is_fought_and_kept_and_comes_back_with_its_damage():
    game = stopped()
    ship = keep(game)
    game.apply(actions.fought(game.state, 0))
    game.apply(actions.fought(game.state, 0))
    fight = game.campaign.fight[0]
    _, enemy = fight.fighter
    assert (enemy.name, enemy.role, enemy.purpose) == (ship.name, "pirate", "plunder")
    holed = enemy.edit(ship=enemy.ship.edit(damage={"dhp_lost": 9}))
    game.apply(fight_actions.with_step(game.state, 0, fight.with_fighter(1, holed)))
    game.apply(fight_actions.ended(game.state, 0))
    link = game.workspace.stand_in(ship.design, None).link
    game.apply(actions.with_ship_as_vessel(game.state, 0, link))
    vessel = game.campaign.vessel[1]
    assert (vessel.side, vessel.crew[0].name) == ("gm", ship.captain.name)
    game.apply(with_vessel(game.campaign, 1, lambda vessel: vessel.edit(name="Old Enemy")))
    met = []
    for number in range(1, 9):
        game.apply(actions.rolled_now(game.state, 0, ShipRole.PIRATE))
        met.append(keep(game, number))
    back = [each for each in met if each.is_back]
    assert 0 < len(back) < len(met)
    assert {(each.name, each.design.damage.dhp_lost) for each in back} == {("Old Enemy", 9)}
    assert "Old Enemy" not in players_read(game)


def test_the_gms_table_can_stand_in_for_a_usual_one():
    game = game_on()
    table = EncounterTable(name="Deep", replaces="space", lines="Whales")
    game.apply(with_own_table(game.state, "", table))
    assert encounter_odds(game.state, 0, 0).by_kind["Whales"] == pytest.approx(0.25)
    with pytest.raises(RefusedError, match="already a table named Space"):
        with_own_table(game.state, "", table.edit(name="Space"))


def test_every_result_of_ours_can_be_run_as_it_stands():
    rules = encounter_rules()
    for key in rules.table:
        assert sum(chance for _, chance in rules.chances(key)) == 1
        for result, _ in rules.chances(key):
            assert result.name and result.kind and result.seen and result.truth


def test_rewording_reaches_the_log_and_the_ledger_until_the_line_is_removed():
    game = stopped(lines="A beacon (a trap) | Bait [-$500]")
    keep(game)
    game.apply(actions.applied(game.state, 0))
    game.apply(actions.reworded(game.campaign, 0, "A beacon. It is faint."))
    assert "trap" not in players_read(game) and ("Encounter: A beacon", -500) in game.ledger
    with pytest.raises(RefusedError, match="removed from the log"):
        actions.reworded(game.campaign.edit(entry=()), 0, "A light")


def test_a_kept_ship_keeps_its_cargo_and_comes_back_with_it():
    game = stopped()
    ship = keep(game)
    link = game.workspace.stand_in(ship.design, None).link
    purse = game.state.balance_now
    game.apply(actions.with_ship_as_vessel(game.state, 0, link))
    assert game.state.manifest(1).tons == ship.cargo_tons > 0 and game.state.balance_now == purse
    assert ship.cargo not in players_read(game).lower()
    assert "when it was met. Carries" in repr(journal_of(game.state))
    assert last_price(game.campaign, ship.cargo, selling=False) is None
    game.apply(actions.rolled_now(game.state, 0, ShipRole.PIRATE))
    tries = (game.campaign.encounter[1].edit(rerolls=number) for number in range(20))
    back = next(met for each in tries if (met := finish(making_ship(game.state, each))).is_back)
    assert (back.cargo.lower(), back.cargo_tons) == (ship.cargo, ship.cargo_tons)


def test_the_campaigns_report_gives_the_chances_of_each_plan():
    game = game_on(encounters=SURE, goal={"encounters": NONE})
    assert "Chance of an encounter: 100%" in " ".join(as_text(campaign_report(game.state)).split())
    game.apply(game.campaign.edit(seed=None))
    assert "ncounter" not in as_text(campaign_report(game.state))
