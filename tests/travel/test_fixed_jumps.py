import pytest

from shipyard.ships.design_edits import harmed
from shipyard.ships.slot_address import Address
from shipyard.travel.plan import Plan
from shipyard.travel.total_cost import costs
from tests.travel.making import REFUEL, left, leg, odds, plan, rolled, ship, voyage

JUMP_2 = ship(["stardrive", "stardrive", "reactor_fusion", "reactionless_standard"])


def jump(parsecs, **keys):
    return leg("hyperspace", f"{parsecs} pc", fixed_jump={}, **keys)


def test_a_jump_takes_a_week_and_only_jumps_spend_the_tank():
    planned = plan(jump(1), leg("interplanetary", "1 AU"), jump(1), ship=JUMP_2, rule="parsecs")
    assert left(planned) == [1, 1, 0] and not planned.last
    assert [planned.rows[n].hours for n in (0, 2)] == [168, 168]
    assert plan(jump(2), jump(1), ship=JUMP_2, rule="parsecs").stranded_leg == 2
    assert left(plan(jump(2), jump(1), ship=JUMP_2, rule="parsecs", capacity=4)) == [2, 1]


def test_it_is_148_hours_and_6d6_when_rolled():
    assert rolled(voyage(jump(1), rule="parsecs"), 6).log[0].hours == pytest.approx(154)
    assert odds(jump(1), jump(1), rule="parsecs").mean_hours == pytest.approx(2 * 169)


def test_it_covers_at_most_the_rating_and_damage_lowers_that_but_not_the_tank():
    assert "3 pc, and the drive makes at most 2" in plan(jump(3), ship=JUMP_2).obstacle
    assert plan(jump(1), jump(2, continues=True), ship=JUMP_2).blocked_leg == 1
    assert not plan(jump(3), ship=JUMP_2, jump=3).last
    limping = harmed(JUMP_2, [Address.read("rear 1")], "disabled")
    planned = plan(jump(1), jump(2), ship=limping, rule="parsecs")
    assert (planned.blocked_leg, planned.rules[0].capacity) == (2, 2)


def test_skimming_costs_hours_and_no_money():
    skim = REFUEL | {"skim": True}
    planned = Plan(voyage(jump(2), skim, jump(2), skim | {"hours": 3}, rule="parsecs"), None)
    assert [row.hours for row in planned.rows] == [168, 8, 168, 3] and costs(planned).value == 0


def test_the_bars_of_one_jump_rise_and_then_fall():
    spread = odds(leg("hyperspace", "1 pc", fixed_jump={})).spread
    bars = spread.histogram(16)[1].tolist()
    peak = bars.index(max(bars))
    assert bars[:peak] == sorted(bars[:peak]) and bars[peak:] == sorted(bars[peak:], reverse=True)
    assert sum(bars) == pytest.approx(1)
