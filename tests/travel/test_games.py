from shipyard.maps.route_to_legs import following_its_rules
from shipyard.reports.voyage_verdict import warnings
from shipyard.travel.game_presets import GAMES, MIX, game_of, under_game
from shipyard.travel.leg_edits import with_navigation_rule
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.fixed_jump import FixedJump
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.plan import Plan
from tests.maps.charting import chart, traced
from tests.travel.making import example, jump, leg, plan, rolled, voyage

HOP = leg("hyperspace", "2 pc")


def rules(trip):
    return [each.navigation and type(each.navigation) for each in trip.leg]


def test_every_game_is_known_again_from_its_voyage():
    for game in GAMES:
        assert game_of(game.new_voyage()) == game
        assert all(game_of(under_game(g.new_voyage(), game, None)) == game for g in GAMES)
    assert game_of(voyage(jump(), rule="usage_die")).title == MIX


def test_a_new_navigation_rule_times_the_legs_that_are_not_played():
    trip = rolled(voyage(HOP, HOP, leg("land", "5 km"), parsecs_per_day=2), None)
    trip = with_navigation_rule(trip, FixedJump)
    assert rules(trip) == [None, FixedJump, None] and Plan(trip, None).hours == 24 + 168
    assert rules(with_navigation_rule(trip, None)) == [None] * 3


def test_a_jump_keeps_its_length_when_its_rule_changes():
    typed = with_navigation_rule(voyage(HOP), Astrogation)
    assert (rules(typed), str(typed.leg[0].distance)) == ([Astrogation], "2 pc")
    charted = voyage(jump())
    km = [Plan(t, None).rows[0].step.km for t in (charted, with_navigation_rule(charted, None))]
    assert km[0] == km[1]


def test_a_maps_regions_bring_astrogation_unless_another_rule_is_named():
    on = chart({"Ash": (0, 0), "Birch": (2, 0)})
    on = on.edit(place=[place.edit(region="core") for place in on.place])

    def changed(trip, rule):
        return following_its_rules(trip, with_navigation_rule(trip, rule), on)

    trip = traced(on, ["Ash", "Birch"])
    fixed = changed(trip, FixedJump)
    assert (rules(trip), rules(fixed)) == ([Astrogation], [FixedJump])
    assert fixed.leg[0].distance.amount == 2
    assert (
        changed(fixed, Astrogation).leg
        == changed(changed(fixed, Astrogation), None).leg
        == trip.leg
    )


def test_an_assumed_top_speed_is_warned_of():
    flight, tug = leg("interplanetary", "1 AU", verse=Verse()), example("dray-tug")
    assumed = "Dray ion tug has no 'Verse Top Speed typed; 400 is assumed."
    assert assumed in warnings(plan(flight, ship=tug))
    assert assumed not in warnings(plan(flight, ship=tug, top_speed=10))
