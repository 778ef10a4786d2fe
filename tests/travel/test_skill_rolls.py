"""The crew's GURPS skill rolls: who rolls what, what comes of it, and the odds."""

import math
import random
import statistics
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from pytest import approx

from shipyard.base_model import REFUSALS, explain
from shipyard.reports.current_leg_card import card_of, news_of
from shipyard.ships.design import Damage
from shipyard.ships.setting import Setting
from shipyard.travel.game_presets import GAMES_BY_KEY, game_of, under_game
from shipyard.travel.navigation.roll_results import Mishap
from shipyard.travel.navigation.skill_roll import SkillResult, skill_result
from shipyard.travel.plan import Plan
from shipyard.travel.play import attempt, played_out, restarted, roll_undone
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage_odds import forecast
from tests.travel.making import EXAMPLES, example, jump, leg, rolled, voyage

MERCHANT = example("merchant")
JUMP = leg("hyperspace", "1 pc", hours=100)
WEEK = leg("hyperspace", "1 pc", fixed_jump={})
PLAYS = 300


def skilled(*legs, skill=12, **keys):
    levels = dict.fromkeys(("navigation", "piloting", "driving"), skill)
    return voyage(*legs, **keys).edit(skill_rolls=True, skills=levels)


def wanted(trip, ship=None):
    return attempt(PreparedVoyage(trip, ship)).wanted


def card(trip, ship=None):
    plan = Plan(trip, ship)
    return card_of(plan, plan)


def damage(trip, ship):
    return Plan(trip, ship).rules[0].craft.stats.whole.damage


@pytest.mark.parametrize(
    ("level", "shines_to", "succeeds_to", "fumbles_from"),
    [
        (-2, 4, 4, 8),
        (3, 4, 4, 13),
        (6, 4, 6, 16),
        (7, 4, 7, 17),
        (14, 4, 14, 17),
        (15, 5, 15, 17),
        (16, 6, 16, 18),
        (25, 6, 16, 18),
    ],
)
def test_the_criticals_are_those_of_gurps(level, shines_to, succeeds_to, fumbles_from):
    assert [skill_result(total, level) for total in range(3, 19)] == [
        *[SkillResult.CRITICAL_SUCCESS] * (shines_to - 2),
        *[SkillResult.SUCCESS] * (succeeds_to - shines_to),
        *[SkillResult.FAILURE] * (fumbles_from - succeeds_to - 1),
        *[SkillResult.CRITICAL_FAILURE] * (19 - fumbles_from),
    ]


@pytest.mark.parametrize(("faces", "hours"), [([4], 90), ([12], 100), ([13], 125), ([18, 1], 125)])
def test_a_jump_saves_a_tenth_or_adds_a_quarter(faces, hours):
    assert rolled(skilled(JUMP), *faces).log[0].hours == approx(hours)


def test_a_fixed_jump_takes_the_navigation_roll_and_then_its_own_dice():
    trip = skilled(WEEK, rule="parsecs").edit(navigation="fixed_jump")
    assert rolled(trip, 13, 30).log[0].hours == approx(148 + 30 + 168 / 4)
    assert game_of(trip).title == "Traveller"


def test_a_jump_in_parts_is_plotted_once_and_another_games_navigator_is_left_to_it():
    trip = rolled(skilled(JUMP, JUMP | {"continues": True}), 13, None)
    assert [entry.hours for entry in trip.log] == approx([125, 125])
    assert wanted(skilled(jump())).die.name != "3d"


@pytest.mark.parametrize(
    ("terrain", "weather", "level"),
    [
        ("easy", "light", None),
        ("moderate", "calm", 12),
        ("difficult", "calm", 11),
        ("very_difficult", "light", 10),
        ("easy", "heavy", 10),
        ("difficult", "severe", 7),
    ],
)
@pytest.mark.parametrize(("kind", "skill"), [("land", "Driving"), ("air", "Piloting")])
def test_hard_going_takes_a_roll_at_its_penalty(kind, skill, terrain, weather, level):
    trip = skilled(leg(kind, "5 km", terrain=terrain, weather=weather))
    roll = wanted(trip)
    assert (roll and (roll.name, roll.target)) == (level and (f"{skill} 12", level))
    assert Plan(trip, None).has_dice == bool(level)
    assert not Plan(trip.edit(skill_rolls=False), None).has_dice


def test_the_card_gives_the_working_and_the_chance():
    ship = MERCHANT.edit(overrides={"hnd": -2})
    rough = leg("interplanetary", "0.1 AU", terrain="difficult", weather="heavy")
    shown = card(skilled(rough, skill=15), ship)
    assert (shown.subject, shown.stakes.takes) == ("Piloting 15", "Needs 10 or less on 3d (50%)")
    assert shown.stakes.why == (
        "Piloting at 10: skill 15, -2 for Hnd, -1 for difficult terrain, -2 for heavy weather."
    )
    assert [(band.faces, band.result.text) for band in shown.stakes.bands] == [
        ("3–4", "Critical success: 10% shorter"),
        ("5–10", "Success: on time"),
        ("11–16", "Failure: 25% longer"),
        ("17–18", "Critical failure: a mishap"),
    ]


def test_piloting_changes_only_its_own_leg_of_a_jump():
    trip = skilled(JUMP | {"terrain": "moderate"}, JUMP | {"continues": True})
    assert [entry.hours for entry in rolled(trip, 4, 13, None).log] == approx([115, 90])


def test_a_transfer_orbit_takes_as_long_however_it_is_flown():
    transfer = leg("interplanetary", origin="earth", destination="mars", hohmann=True)
    trip = skilled(transfer | {"terrain": "moderate"}, rule="delta_v", accel_g=1, capacity=50)
    assert rolled(trip, 15).log[0].hours == approx(Plan(trip, None).hours)


def test_lost_fuel_leaves_the_tank_but_never_strands_the_flight_under_way():
    assert rolled(skilled(JUMP, rule="parsecs", capacity=4), 18, 1).log[0].tanks[
        0
    ].fuel == Fraction("2.6")
    in_parts = skilled(JUMP, JUMP | {"continues": True}, rule="parsecs", capacity=2)
    flown = rolled(in_parts, 18, 1, None)
    assert flown.is_over and flown.log[0].mishaps == (Mishap.DISABLED_SYSTEM,)


def test_a_usage_die_loses_one_size():
    trip = skilled(leg("air", "1 km", terrain="moderate"), rule="usage_die")
    assert rolled(trip, 18, 2).log[0].tanks[0].fuel == 10


def test_damage_reaches_the_ship_is_told_and_is_taken_back_with_its_roll():
    trip = skilled(JUMP)
    hit = rolled(trip, 17, 6, ship=MERCHANT)
    assert hit.is_over and damage(hit, MERCHANT) == Damage(dhp_lost=7)
    plan = Plan(hit, MERCHANT)
    news = news_of(plan, plan)
    assert (news.face, news.result.text) == ("6", "The hull takes a hit")
    assert news.story.startswith("The navigator botches the course.")
    assert news.story.endswith("Loses 7 dHP.")
    assert roll_undone(hit) == rolled(trip, 17, ship=MERCHANT)
    assert restarted(hit) == trip
    asking = rolled(trip, 17, 3, ship=MERCHANT)
    named = card(asking, MERCHANT).stakes.bands[0].result.text
    broken = rolled(asking, 1, ship=MERCHANT)
    assert broken.log[-1].text == f"{named} is disabled."
    assert list(damage(broken, MERCHANT).systems.values()) == ["disabled"]


def test_a_hit_never_takes_the_last_dhp():
    battered = MERCHANT.edit(damage=Damage(dhp_lost=67))
    assert damage(rolled(skilled(JUMP), 17, 6, ship=battered), battered).dhp_lost == 69


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_mishap_changes_how_a_ship_travels(name):
    def figures(trip):
        craft = Plan(trip, ship).rules[0].craft
        hnd = craft.stats.hnd and craft.stats.hnd.value
        return craft._replace(stats=None), hnd

    ship = example(name)
    rough = leg(
        "air", "1 km", terrain="impossible", weather="severe", fuel=0, hours=1, allow_anyway=True
    )
    trip = skilled(*[rough] * 12, skill=1)
    flown = played_out(trip, ship, random.Random(1))
    assert flown.events and figures(flown) == figures(trip)


@pytest.mark.parametrize(("face", "mishap"), [(3, Mishap.DISABLED_SYSTEM), (5, Mishap.HIT)])
def test_a_carried_craft_has_a_condition_until_maintenance(face, mishap):
    drive = leg("land", "5 km", terrain="sand", craft="Rover")
    trip = skilled(drive, {"kind": "stop", "maintenance": True}, craft=[{"name": "Rover"}])
    flown = rolled(trip, 18, face, ship=MERCHANT)
    assert PreparedVoyage(flown, MERCHANT).now.of_carried == {(1, mishap)} and not flown.events
    assert not PreparedVoyage(rolled(flown, None, ship=MERCHANT), MERCHANT).now.of_carried


def test_a_setting_changes_the_figures():
    figures = {"time_added": 1, "dhp_lost": 0.5, "terrain_penalty": 3, "mishaps": ["hit"] * 6}
    ship = MERCHANT.edit(house_rules=Setting(skill_rolls=figures), overrides={"hnd": 0})
    flown = rolled(skilled(JUMP), 18, 1, ship=ship)
    assert flown.log[0].hours == 200 and damage(flown, ship).dhp_lost == 35
    assert wanted(skilled(leg("orbital", "9 km", terrain="difficult")), ship).target == 9


@pytest.mark.parametrize(
    "figures", [{"time_saved": 0.9}, {"mishaps": ["hit"]}, {"mishaps": ["fire"] * 6}]
)
def test_a_figure_that_cannot_be_used_is_refused_by_name(figures):
    with pytest.raises(REFUSALS) as refusal:
        Setting(skill_rolls=figures)
    assert explain(refusal.value).startswith(f"skill_rolls {next(iter(figures))}")


def test_only_a_game_that_has_the_rolls_keeps_them():
    assert under_game(skilled(JUMP), GAMES_BY_KEY["traveller"], None).skill_rolls
    assert not under_game(skilled(JUMP), GAMES_BY_KEY["verse"], None).skill_rolls
    assert not any(game.new_voyage().skill_rolls for game in GAMES_BY_KEY.values())


def quarters_late(level, hours):
    """Return icepool's die for the delay, in quarter hours, of one roll at a level from 7 to 14."""
    return (3 @ icepool.d6).map(
        lambda total: (
            hours * 4 * ((total > level) * Fraction(1, 4) - (total <= 4) * Fraction(1, 10))
        )
    )


@pytest.mark.parametrize("level", [9, 12, 14])
def test_the_spread_of_arrivals_is_icepools(level):
    rough = JUMP | {"terrain": "very_difficult", "hours": 40}
    odds = forecast(PreparedVoyage(skilled(JUMP, rough, skill=level, rule="none"), None))
    late = quarters_late(level, 100) + quarters_late(level, 40) + quarters_late(level - 2, 40)
    assert odds.mean_hours == approx(140 + float(late.mean()) / 4)
    for quarters in late.outcomes():
        by_then = odds.spread.chances[odds.spread.hours <= 140 + float(quarters) / 4 + 1e-6].sum()
        assert by_then == approx(float(late.probability("<=", quarters)))


def test_the_odds_of_fixed_jumps_and_their_mishaps_are_icepools():
    trip = skilled(WEEK, WEEK, WEEK, rule="parsecs", capacity=3)
    odds = forecast(PreparedVoyage(trip, None))
    mishap = icepool.map(lambda total, face: face * (total >= 17), 3 @ icepool.d6, icepool.d6)
    leaks = 2 @ mishap.is_in([1, 2])  # the last jump empties the tank
    assert odds.arrive == approx(float(leaks.probability(0)))
    assert odds.dry == {2: approx(1 - odds.arrive)}
    assert odds.mishaps[Mishap.LOST_FUEL] == approx(1 - odds.arrive)
    hits = 3 @ mishap.is_in([5, 6])
    assert odds.mishaps[Mishap.HIT] == approx(1 - float(hits.probability(0)))
    one = forecast(PreparedVoyage(skilled(WEEK, rule="parsecs"), None))
    hours = 148 + 6 @ icepool.d6 + quarters_late(12, 168).map(lambda late: late / 4)
    assert one.mean_hours == approx(float(hours.mean()))


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_agree_with_many_seeded_plays(seed):
    dice = random.Random(seed)
    storm = {"calm": 1, "severe": 1}
    menu = [
        WEEK | {"fuel": 2},
        JUMP | {"fuel": 2, "terrain": "difficult", "weather": storm},
        leg("air", "500 km", fuel=2, weather=storm),
    ]
    legs = [*menu, dice.choice(menu)]
    dice.shuffle(legs)
    trip = skilled(*legs, skill=dice.choice([5, 7]), capacity=8.5, reserve=0, speed="100 mph")
    ship = MERCHANT if seed == 0 else None
    odds = forecast(PreparedVoyage(trip, ship))
    plays = [played_out(trip, ship, dice) for _ in range(PLAYS)]

    def agrees(chance, count):
        return abs(count / PLAYS - chance) <= 4 * math.sqrt(chance * (1 - chance) / PLAYS)

    met = Counter(key for play in plays for key in {m for e in play.log for m in e.mishaps})
    hours = [sum(e.hours or 0 for e in play.log) for play in plays if play.is_over]
    assert 0.3 < odds.arrive < 0.95 and agrees(odds.arrive, len(hours))
    assert len(odds.mishaps) == 3
    for mishap, chance in odds.mishaps.items():
        assert agrees(chance, met[mishap]), mishap
    error = statistics.stdev(hours) / math.sqrt(len(hours))
    assert statistics.mean(hours) == approx(odds.mean_hours, abs=4 * error)
