import random
from fractions import Fraction

import pytest

from shipyard.players.voyage_progress import players_plan_in_play, progress, stops_along
from shipyard.reports.current_leg_card import PlayPhase, card_of, news_of, whereabouts
from shipyard.reports.fuel_gauges import gauges_of
from shipyard.travel import play
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage
from tests.travel.making import leg, plan, ship

JUMP = {"from": "core", "to": "outer_rim"}
LEGS = [
    {"kind": "hyperspace", "astrogation": JUMP},
    {"kind": "hyperspace", "distance": "9 pc", "verse": {"modifier": -2}},
    {"kind": "interplanetary", "distance": "3 AU", "verse": {"wild_card": False}},
    {"kind": "land", "distance": "90 km", "weather": "calm 1, storm 1", "craft": "Rover"},
    {"kind": "combat", "rounds": 5},
    {"kind": "combat", "fuel": 6},
    {"kind": "stop", "refuel": True},
]


@pytest.mark.parametrize("rule", ["starflight", "usage_die", "delta_v", "none"])
@pytest.mark.parametrize("seed", range(10))
def test_any_turn_of_play_has_a_card_and_names_no_secret_that_lies_ahead(rule, seed):
    generator = random.Random(seed)
    legs = [
        each | {"name": f"<{number}>", "secret": generator.random() < 0.4}
        for number, each in enumerate(generator.choices(LEGS, k=6))
    ]
    crafts = {"fuel": {"rule": rule}, "craft": [{"name": "Rover", "chassis": "land"}]}
    voyage = Voyage.model_validate({"leg": legs, **crafts})
    for _ in range(40):
        plan = Plan(voyage, None)
        seen = players_plan_in_play(plan, None)
        card, stops = card_of(plan, seen), stops_along(seen)
        shown = str((card._replace(roll=None), news_of(plan, seen), stops, whereabouts(seen)))
        reached = [leg.name for leg in voyage.leg[: voyage.played + 1]]
        assert not [g for g in voyage.leg if g.secret and g.name not in reached and g.name in shown]
        assert card.stakes.takes and 0 <= progress(stops, seen) < len(stops)
        assert all(0 <= (gauge.share or 0) <= 1 for gauge in gauges_of(seen))
        mend = {PlayPhase.STRANDED: play.refuelling, PlayPhase.BROKEN_DOWN: play.maintenance}.get(
            card.turn
        )
        if mend:
            voyage = play.interrupted(voyage, mend(play.next_movement(voyage)), Fraction(0))
        elif card.call:
            voyage = play.advanced(voyage, None, card.roll and card.roll.die.roll(generator))
        else:
            break


def test_a_ship_whose_drive_is_damaged_is_told_where_to_mend_it():
    def why(design):
        planned = plan(leg("orbital", "9000 km"), ship=design)
        return card_of(planned, planned).stakes[1]

    hit = ship(["fusion_torch", "fuel_tank"], damage={"systems": {"rear 1": "disabled"}})
    assert why(hit).endswith("Damage or repair.") and "repair" not in why(ship(["fuel_tank"]))
