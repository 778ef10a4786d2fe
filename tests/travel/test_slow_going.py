import random
from fractions import Fraction

import pytest

from shipyard.travel.gm_logged_events import Event
from shipyard.travel.leg_edits import split
from shipyard.travel.plan import Plan
from shipyard.travel.play import played_out, with_event
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage_odds import forecast
from tests.campaign.making import Game
from tests.travel.making import leg, rolled, voyage


def slow(*legs, **fuel):
    trip = voyage(*legs, **{"rule": "none", "speed": "100 km/h", **fuel})
    return trip.edit(conventions=trip.conventions.edit(slow_going=True))


def hours(trip):
    return [row.hours for row in Plan(trip, None).rows]


@pytest.mark.parametrize(
    ("kind", "terrain", "weather", "share"),
    [
        ("land", "extremely_easy", "calm", 1),
        ("land", "sand", "calm", 0.6),
        ("land", "impossible", "severe", 0.05),
        ("land", "very_easy", "rain", 0.81),
        ("sea", "difficult", "heavy", 0.45 * 0.75),
        ("air", "very_difficult", "light", 0.9),
    ],
)
def test_terrain_and_weather_take_their_share_of_the_speed(kind, terrain, weather, share):
    stretch = leg(kind, "300 km", terrain=terrain, weather=weather)
    assert hours(slow(stretch)) == [pytest.approx(3 / share)]
    assert hours(voyage(stretch, speed="100 km/h")) == [3]


def test_each_part_of_a_movement_has_its_own_going_and_typed_hours_stand():
    rest = leg("land", "60 km", terrain="sand", continues=True)
    assert hours(slow(leg("land", "100 km"), rest, rest | {"hours": 5})) == pytest.approx([1, 1, 5])


def test_the_figures_can_be_changed():
    trip = slow(leg("land", "100 km", weather="severe"))
    assert hours(trip.edit(conventions=trip.conventions.edit(weather_speeds=[1, 1, 1, "1/4"]))) == [
        4
    ]


def test_the_crew_rests_after_its_hours_and_a_long_stop_counts_as_a_night():
    drive = leg("land", "500 km")
    assert hours(slow(drive, drive, drive, drive, hours_a_day=10)) == [5, 5, 19, 5]
    assert hours(slow(drive, drive, leg("stop", hours=14), drive, hours_a_day=10)) == [5, 5, 14, 5]
    waited = with_event(rolled(slow(drive, drive, hours_a_day=6), None), None, Event(hours=20))
    assert hours(waited) == [5, 5]


def test_rests_are_the_same_however_a_drive_is_cut():
    whole = slow(
        leg("land", "2700 km", terrain="sand"), hours_a_day=8, rule="starflight", capacity=99
    )
    cut = split(whole, 0, Fraction(2, 7))
    assert sum(hours(cut)) == pytest.approx(hours(whole)[0]) == 45 + 5 * 16
    game = Game(*(whole.edit(leg=[each.edit(continues=False)]) for each in cut.leg))
    assert game.history.end.hours == pytest.approx(125)


def test_the_odds_of_weather_are_those_of_play():
    stormy = leg("land", "700 km", weather={"calm": 3, "severe": 1})
    trip, dice = slow(stormy, stormy, hours_a_day=10), random.Random(2)
    times = [Plan(played_out(trip, None, dice), None).hours for _ in range(600)]
    odds = forecast(PreparedVoyage(trip, None))
    assert odds.mean_hours == pytest.approx(sum(times) / 600, rel=0.04)
    assert (odds.spread.quantile(0.01), odds.spread.quantile(0.99)) == (min(times), max(times))
