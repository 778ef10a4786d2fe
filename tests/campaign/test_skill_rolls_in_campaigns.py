"""A vessel's crew rolls its skills, and what comes of that stays with the vessel."""

import random
from fractions import Fraction

import pytest

from shipyard.campaign import amendments, vessel_actions
from shipyard.campaign.amend_or_remove_line import without_line
from shipyard.campaign.basic_edits import with_vessel
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import ChangeFuel
from shipyard.campaign.next_voyage import next_voyage, on_its_own, with_voyage_added
from shipyard.dates import Date
from shipyard.files.toml_writing import to_plain
from shipyard.players.voyage_progress import players_plan_in_play
from shipyard.reports.current_leg_card import PlayNews, card_of
from shipyard.reports.players_screen import campaign_screen, voyage_screen
from shipyard.ships.design import Damage
from shipyard.ships.setting import Setting
from shipyard.travel.game_presets import game_of
from shipyard.travel.plan import Plan
from shipyard.travel.play import roll_undone
from tests.campaign.making import Game
from tests.maps.charting import box, chart, traced
from tests.travel.making import example, leg, rolled, voyage

MERCHANT = example("merchant")
ILSE = {"name": "Ilse Varga", "skills": {"Navigation (Hyperspace)": 14}}
JUMP = voyage(leg("hyperspace", "1 pc", hours=100, fuel=2, name="Jump to Quill")).edit(
    skill_rolls=True
)


def two_jumps():
    return Game(JUMP, JUMP, ship=MERCHANT, vessel={"crew": [ILSE]})


def stories(game):
    return [(line.hours, line.story, line.details) for line in game.afresh.histories[0].past]


@pytest.mark.parametrize("key", ["starflight", "gurps", "traveller", "usage_die", "verse"])
@pytest.mark.parametrize("seed", [None, 0])
def test_a_campaign_with_a_seed_has_the_rolls_in_the_games_that_use_them(key, seed):
    game = Game(ship=MERCHANT, game=key, seed=seed)
    for _ in range(2):
        trip = game.next_voyage()
        assert bool(trip.skill_rolls) == (seed is not None and key not in ("usage_die", "verse"))
        assert game_of(trip).key == key


def test_rolls_that_the_gm_turns_off_stay_off_and_an_added_voyage_gets_them():
    game = Game(ship=MERCHANT, seed=1)
    game.apply(with_voyage_added(game.state, 0, JUMP.edit(skill_rolls=None)))
    assert game.plans[0].has_dice
    game.change(0, lambda trip, _: trip.edit(skill_rolls=False))
    assert (
        Campaign.model_validate(to_plain(game.campaign.edit(vessel=[{"name": "Marigold"}])))
        .voyage[0]
        .voyage.skill_rolls
        is False
    )
    assert next_voyage(game.state, 0).skill_rolls is False


def test_the_log_names_who_rolled_and_a_later_skill_changes_only_the_plans():
    game = two_jumps()
    game.roll(0, 15)
    past = stories(game)
    assert past[-1][:2] == (
        125,
        "Ilse Varga plots a poor course, and loses time. Arrives at Quill after 5 d 5 h. "
        "Fuel left: 8 m³.",
    )
    assert "Ilse Varga, Navigation 14 (3d): 15." in past[-1][2]
    better = [{"name": "Ilse Marsh", "skills": {"Navigation": 16}}]
    game.apply(with_vessel(game.campaign, 0, lambda vessel: vessel.edit(crew=better)))
    assert stories(game) == past
    assert card_of(game.plans[1], game.plans[1]).subject == "Ilse Marsh, Navigation 16"
    assert on_its_own(game.state, 0, 1).skills.navigation == 16


@pytest.mark.parametrize("faces", [(18, 1), (18, 3, 1), (18, 6)])
def test_a_mishap_carries_over_survives_an_amendment_and_is_taken_back(faces):
    game = two_jumps()
    game.wait(2)
    game.roll(0, *faces)
    fuel, damage = game.fuel, game.history.now.ship.damage
    assert (fuel, damage.is_any) == ((7, False) if faces[1] == 1 else (8, True))
    assert game.plans[1].ship.damage == damage and game.plans[1].rows[0].fuel_left == fuel - 2
    lost = ChangeFuel(vessel="Marigold", add_fuel=-3)
    game.apply(amendments.entered_on(game.state, 0, lost, Date.read("2187-03-05")))
    assert (game.fuel, game.history.now.ship.damage) == (fuel - 3, damage)
    game.change(0, lambda trip, _: roll_undone(trip))
    assert (game.fuel, game.history.now.ship.damage) == (7, Damage())
    assert game.plans[0].voyage.rolls == faces[:-1]


def test_a_mishaps_damage_is_repaired_or_struck_from_the_log():
    game = two_jumps()
    game.roll(0, 18, 6)
    game.enter(dhp_lost=-7)
    game.roll(1, 18, 3, 1)
    assert game.history.now.ship.damage.dhp_lost == 0 and game.history.now.ship.damage.systems
    game.apply(without_line(game.state, game.record("is disabled")))
    assert not game.history.now.ship.damage.is_any and game.history.now.hours == 250


@pytest.mark.parametrize("sm", [MERCHANT.sm, MERCHANT.sm + 1], ids=["same hull", "kept hull"])
def test_a_change_to_the_settings_figures_reaches_only_the_voyages_ahead(sm):
    game = Game(JUMP, JUMP, ship=MERCHANT.edit(house_rules=Setting()))
    game.roll(0, 15)
    game.set(game.ship, MERCHANT.edit(sm=sm, house_rules=Setting(skill_rolls={"time_added": 1})))
    game.roll(1, 15)
    assert [plan.hours for plan in game.plans] == [125, 200]


def test_lost_fuel_counts_in_the_odds_of_the_next_voyage():
    thirsty = JUMP.edit(leg=[JUMP.leg[0].edit(fuel=Fraction("8.4"))])
    outlook = Game(JUMP, thirsty, ship=MERCHANT).outlook
    assert outlook.arrive == {0: 1, 1: pytest.approx(1 - 4 / 216 / 3)}


def test_one_press_rolls_a_whole_voyage():
    game = two_jumps()
    assert vessel_actions.can_be_marked_flown(game.history.trip)
    game.apply(vessel_actions.marked_as_flown(game.state, 0, random.Random(1)))
    assert game.history.current == 1 and game.plans[0].voyage.log[0].rolls


def test_the_players_see_each_roll_and_the_last_one_until_the_party_moves_on():
    game = two_jumps()
    assert campaign_screen(game.state, 0).card.subject == "Ilse Varga, Navigation 14"
    game.roll(0, 15)
    assert campaign_screen(game.state, 0).news[:2] == ("15", ("Failure: 25% longer", False))
    game.roll(1, 18, 6)
    news = campaign_screen(game.state, 0).news
    assert news.result.text == "The hull takes a hit" and news.story.endswith("Loses 7 dHP.")
    game.wait(1)
    assert campaign_screen(game.state, 0).news == PlayNews()


@pytest.mark.parametrize("seen_ground", [[], [box(-1, -1, 5, 1, name="Haze", terrain="moderate")]])
@pytest.mark.parametrize("going", [{"terrain": "very_difficult"}, {"weather": "severe"}])
def test_no_roll_hints_at_a_hidden_zone(going, seen_ground):
    def planned(*zones):
        on = chart({"A": (0, 0), "B": (4, 0)}).edit(zone=[*seen_ground, *zones], kind="air")
        trip = voyage(capacity=400, speed="100 mph").edit(skill_rolls=True)
        return Plan(traced(on, "AB", trip), None), on

    plan, on = planned(box(-1, -1, 2, 1, name="Reef", hidden=True, **going))
    assert "for" in card_of(plan, plan).stakes.why
    assert voyage_screen(plan, on).card == voyage_screen(*planned()).card
    at_the_table = card_of(plan, players_plan_in_play(plan, on))
    assert (at_the_table.subject, at_the_table.stakes) == ("Piloting 12", ("Roll 3d", "", [], None))
    after = voyage_screen(Plan(rolled(plan.voyage, 11), None), on)
    assert after.news.result.text == "Failure: 25% longer"
    assert not any(word in str(after.log) for word in ("terrain", "weather", "Reef"))
