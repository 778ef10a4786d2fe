from shipyard.fixes.ranked_voyage_fixes import fixing
from shipyard.maps.route_to_legs import retraced
from shipyard.pausable_work import finish
from shipyard.reports.voyage_verdict import verdict
from shipyard.travel.plan import Plan
from shipyard.travel.voyage_odds import forecast
from shipyard.units import duration
from tests.maps.charting import chart, traced
from tests.travel.making import carrier, example, jump, leg, plan, rolled, ship, voyage, with_leg

EJ = "earth", "jupiter"
JUMPER = ship(["stardrive", "reactor_fusion"])


def working_fixes(planned, atlas=None):
    fixes = finish(fixing(planned, atlas))
    assert [fix.label for fix in fixes if Plan(fix.voyage, fix.ship).last] == []
    return [fix.label for fix in fixes]


def test_a_sound_voyage_needs_none():
    assert working_fixes(plan(leg("hyperspace", "1 pc"))) == []


def test_the_smallest_of_each_kind():
    labels = working_fixes(plan(*[leg("hyperspace", "30 pc")] * 3, ship=JUMPER))
    assert labels == [
        "Refuel after leg 2",
        "Do without Starflight's tank",
        "Put a fuel tank in Front [1]",
        "Raise the engine's efficiency to 30%",
    ]


def test_several_stops_and_one_before_leaving():
    labels = working_fixes(plan(*[leg("hyperspace", "50 pc")] * 3, start=10))
    assert labels[0] == "Refuel before leaving and after legs 1 and 2"


def test_no_stop_helps_a_leg_longer_than_the_tank():
    assert working_fixes(plan(leg("hyperspace", "1 pc"), leg("hyperspace", "9000 pc"))) == []


def test_a_slower_cruise():
    fast = leg("interplanetary", "9 AU", cruise="500 mps")
    labels = working_fixes(plan(fast, rule="delta_v", accel_g=1, capacity=50))
    assert labels == ["Clear the cruise speeds that are typed"]


def test_tanks_for_a_transfer_that_the_rocket_cannot_afford():
    transfer = leg("interplanetary", origin="earth", destination="mars", hohmann=True)
    planned = plan(transfer, ship=ship(["nuclear_thermal_rocket", "fuel_tank"]))
    assert planned.blocked_leg == 1 and "Put fuel tanks in" in working_fixes(planned)[0]


def test_tanks_that_take_both_empty_slots_and_holds_count_each():
    rear = ["stardrive", "reactor_fusion", *["cargo_hold"] * 3]
    trader = ship(rear, ["armor_steel"] * 6, ["armor_steel"] * 6)
    labels = working_fixes(plan(leg("hyperspace", "200 pc"), ship=trader))
    assert "Put fuel tanks in 1 empty slot, and in place of 2 cargo holds" in labels


def test_a_blocked_leg_and_a_failed_drive():
    assert working_fixes(plan(leg("orbital", "9 km"), ship=JUMPER)) == ["Allow leg 1 anyway"]
    broken = Plan(rolled(voyage(jump()), 1, 1, 20), None)
    assert working_fixes(broken) == ["Stop for maintenance before leg 1"]


def test_under_dice_a_stop_goes_where_it_helps_most():
    planned = plan(*[leg("interplanetary", "3 AU")] * 4, rule="usage_die")
    (fix,) = finish(fixing(planned))
    assert fix.label.startswith("Refuel after leg 2")
    assert (
        forecast(Plan(fix.voyage, None).prepared).arrive > 0.95 > forecast(planned.prepared).arrive
    )


def line_of(**places):
    """Map four stars in a row, 30 pc apart. A tank of 10 m³ makes two of those jumps."""
    on = chart({name: (30 * n, 0) for n, name in enumerate("ABCD")} | {"E": (45, 5)})
    return on.edit(place=[p.edit(**{"fuel": False, **places.get(p.name, {})}) for p in on.place])


def refuellings(on, stops="ABCD"):
    planned = Plan(traced(on, stops, voyage(capacity=10, efficiency=25)), None)
    return [fix for fix in finish(fixing(planned, on)) if "efficiency" not in fix.label]


def test_on_a_map_a_stop_is_at_a_place_that_has_fuel_and_belongs_to_the_route():
    on = line_of(B={"fuel": True, "price": 70})
    (fix,) = refuellings(on)
    assert fix.label == "Refuel at B" and fix.voyage.leg[1].price == 70
    without = [each.edit(refuel=False) for each in fix.voyage.waypoint]
    assert len(retraced(fix.voyage, on, without).leg) == 3


def test_a_stop_that_takes_on_no_fuel_may_fill_up_and_keeps_its_notes():
    on = line_of(B={"fuel": True})
    (fix,) = refuellings(on)
    idle = with_leg(fix.voyage, 1, refuel=False, notes="Meet the fixer")
    again = finish(fixing(Plan(idle, None), on))[0]
    assert again.label == "Refuel at B"
    assert again.voyage.leg == with_leg(idle, 1, refuel=True).leg


def test_fuel_that_can_only_be_skimmed_is_skimmed():
    (fix,) = refuellings(line_of(C={"fuel": True, "skim": True}))
    assert fix.label == "Skim fuel at C" and fix.voyage.leg[2].skim
    typed = [leg("interplanetary", origin=a, destination=b) for a, b in (EJ, EJ[::-1])]
    assert working_fixes(plan(*typed, rule="delta_v", accel_g=1, capacity=20)) == [
        "Skim fuel at Jupiter"
    ]


def test_no_fuel_is_offered_where_the_map_has_none_or_is_missing():
    assert refuellings(line_of()) == []
    trip = traced(line_of(B={"fuel": True}), "ABCD", voyage(capacity=10, efficiency=25))
    assert not any("efuel" in label for label in working_fixes(Plan(trip, None)))


def test_the_route_may_turn_aside_for_fuel_but_not_to_a_hidden_place():
    (fix,) = refuellings(line_of(E={"fuel": True}), "AD")
    assert fix.label == "Go by way of E, for fuel" and Plan(fix.voyage, None).last is None
    assert refuellings(line_of(E={"fuel": True, "hidden": True}), "AD") == []


def test_turning_aside_for_fuel_keeps_the_stops_that_the_gm_made_and_what_is_typed_on_them():
    on = line_of(D={"fuel": True}, E={"fuel": True})
    trip = traced(on, "ADC", voyage(capacity=10, efficiency=25))
    trip = retraced(trip, on, [each.edit(refuel=each.place == "D") for each in trip.waypoint])
    trip = with_leg(trip, 1, hours=48, money=-5000, notes="Meet the fixer")
    fix = finish(fixing(Plan(trip, None), on))[0]
    assert fix.label == "Go by way of E, for fuel" and trip.leg[1] in fix.voyage.leg


def test_no_stop_is_put_into_the_middle_of_a_movement():
    legs = [leg("hyperspace", "40 pc"), leg("hyperspace", "40 pc", continues=True)]
    assert not any("efuel" in label for label in working_fixes(plan(*legs, efficiency=25)))


def test_no_stop_is_put_beside_a_fight_that_is_halfway_to_a_planet():
    half = leg("interplanetary", origin="earth", destination="jupiter", part=0.5)
    legs = half, leg("combat", fuel=25), {**half, "continues": True}
    labels = working_fixes(plan(*legs, rule="delta_v", accel_g=1, capacity=60))
    # So wide a margin is a share of the 45 mps over Hohmann's cost, and half of that is under 25.
    assert labels == ["Raise the margin of delta-V to 60%"]


def test_a_walker_with_no_tank_is_told_whose_tank_it_is_and_may_do_without():
    walker = ship(["robot_leg", "robot_leg", "reactor_fusion"], sm=5)
    planned = plan(leg("land", "5000 km"), ship=walker)
    assert verdict(planned).endswith("That tank is Starflight's: the design has none.")
    assert working_fixes(planned)[0] == "Do without Starflight's tank"


def test_a_flight_on_a_bad_day_may_wait_for_its_window():
    trip = voyage(leg("interplanetary", origin="earth", destination="mars"), capacity=4.2)
    trip = trip.edit(date="2021-06-01", fuel=trip.fuel.edit(rule="delta_v", accel_g=1))
    (label,) = working_fixes(Plan(trip, None))
    assert label.startswith("Wait until ") and "2022" in label  # the window of September 2022


def test_a_ship_that_cannot_land_may_send_its_shuttle():
    planned = plan(leg("landing"), leg("launch"), ship=carrier(example("sandpiper-scout")))
    assert finish(fixing(planned))[0].label == "Stay in orbit, and send Sandpiper scout"
    assert Plan(finish(fixing(planned))[0].voyage, planned.ship).last is None


def test_a_flight_that_waits_for_its_window_keeps_its_pace_and_the_fix_says_how_it_ends():
    trip = voyage(leg("interplanetary", origin="earth", destination="mars"), capacity=6)
    trip = trip.edit(date="2021-06-01", fuel=trip.fuel.edit(rule="delta_v", accel_g=1))
    (fix,) = finish(fixing(Plan(trip, None)))
    flown = Plan(fix.voyage, None)
    assert fix.voyage.leg[1].hours is None and flown.rows[1].hours < 200 * 24
    assert fix.detail.endswith(f"The voyage then takes {duration(flown.hours)}.")


def test_a_leg_is_not_allowed_anyway_if_it_would_then_run_dry():
    planned = plan(leg("hyperspace", "3 pc", fixed_jump={}), rule="parsecs", jump=2)
    assert working_fixes(planned) == ["Fly leg 1 as 2 jumps, and refuel between them"]


def test_a_jump_that_is_too_long_for_the_drive_is_divided_with_its_money_paid_once():
    far = leg("hyperspace", "11.9 ly", fixed_jump={}, money=900, name="To Tau Ceti")
    fix = finish(fixing(plan(far, rule="parsecs", jump=1, capacity=4)))[0]
    flown = Plan(fix.voyage, None)
    assert fix.label == "Fly leg 1 as 4 jumps" and flown.hours == 4 * 168
    assert sum(row.step.km for row in flown.rows) == plan(far).rows[0].step.km
    assert [(each.name, each.money) for each in fix.voyage.leg[2:]] == [
        ("", 0),
        ("To Tau Ceti", 900),
    ]


def test_typed_legs_from_a_port_on_a_map_may_refuel_there_if_it_has_fuel():
    def labels(on):
        trip = traced(on, "A", voyage(leg("hyperspace", "40 pc"), start=10, efficiency=25))
        return [label for label in working_fixes(Plan(trip, None), on) if "efuel" in label]

    assert (labels(line_of(A={"fuel": True})), labels(line_of())) == (["Refuel at A"], [])
