from shipyard.travel.fixes import fixing
from shipyard.travel.forecast import finish, forecast
from shipyard.travel.plan import Plan
from tests.travel.making import jump, leg, plan, rolled, ship, voyage

JUMPER = ship(["stardrive", "reactor_fusion"])


def working_fixes(planned):
    fixes = finish(fixing(planned))
    assert [fix.label for fix in fixes if Plan(fix.voyage, fix.ship).last] == []
    return [fix.label for fix in fixes]


def test_a_sound_voyage_needs_none():
    assert working_fixes(plan(leg("hyperspace", "1 pc"))) == []


def test_the_smallest_of_each_kind():
    labels = working_fixes(plan(*[leg("hyperspace", "30 pc")] * 3, ship=JUMPER))
    assert labels == ["Refuel after leg 2", "One more tank", "A Class 6 engine"]


def test_several_stops_and_one_before_leaving():
    labels = working_fixes(plan(*[leg("hyperspace", "50 pc")] * 3, start=10))
    assert labels[0] == "Refuel before leaving and after legs 1 and 2"


def test_no_stop_helps_a_leg_longer_than_the_tank():
    assert working_fixes(plan(leg("hyperspace", "1 pc"), leg("hyperspace", "9000 pc"))) == []


def test_a_slower_cruise():
    fast = leg("interplanetary", "9 AU", cruise="500 mps")
    labels = working_fixes(plan(fast, rule="delta_v", accel_g=1, capacity=50))
    assert labels == ["Cruise as fast as the fuel allows"]


def test_tanks_for_a_transfer_that_the_rocket_cannot_afford():
    transfer = leg("interplanetary", origin="earth", destination="mars", hohmann=True)
    planned = plan(transfer, ship=ship(["nuclear_thermal_rocket", "fuel_tank"]))
    assert planned.blocked_leg == 1 and "more tanks" in working_fixes(planned)[0]


def test_a_blocked_leg_and_a_failed_drive():
    assert working_fixes(plan(leg("orbital", "9 km"), ship=JUMPER)) == ["Allow leg 1 anyway"]
    broken = Plan(rolled(voyage(jump()), 1, 1, 20), None)
    assert working_fixes(broken) == ["Stop for maintenance before leg 1"]


def test_under_dice_a_stop_goes_where_it_helps_most():
    planned = plan(*[leg("interplanetary", "3 AU")] * 4, rule="usage_die")
    (fix,) = finish(fixing(planned))
    assert fix.label.startswith("Refuel after leg 2")
    assert forecast(Plan(fix.voyage, None).journey).arrive > 0.95 > forecast(planned.journey).arrive
