"""The six laws of travel hold for generated ships with every drive, on typed and mapped legs."""

import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest
from pytest import approx

from shipyard.maps.route_to_legs import retraced
from shipyard.ships.catalog import base_catalog
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.travel.enums import Pace
from shipyard.travel.game_presets import USUAL_GAME
from shipyard.travel.leg_edits import split
from shipyard.travel.plan import Plan
from shipyard.travel.play import played_out
from shipyard.travel.rule_tables import DIFFICULTIES, ROUGHNESSES
from tests.campaign.making import Game
from tests.travel.making import REFUEL, leg, with_leg
from tests.travel.test_orbits import sol

DRIVES = [each for each in base_catalog().system.values() if each.accel_g and not each.is_jet]
ROCKETS = [each for each in DRIVES if each.mps_per_tank]
SEEDS = range(2 * len(DRIVES))
PLACES = ["Earth", "Earth", "Mars", "Mars", "Venus", "Moon", "Ceres", "Jupiter", "Titan"]
G_MPS = 9.80665 / 1609.344
TIME = 2e-3  # the share by which the search for an orbit may miss the very soonest


def any_ship(seed, drives=DRIVES, stardrive=None):
    """Generate a ship from a seed. The seeds go through every drive in turn."""
    dice, drive = random.Random(seed), drives[seed % len(drives)]
    jumps, streamlined = dice.random() < 0.5, dice.random() < 0.5
    jumps = jumps if stardrive is None else stardrive
    tanks = ["fuel_tank"] * dice.randint(1, 10) + [""] * 10
    return Design.model_validate(
        {
            "tl": dice.randint(min(12, max(9, drive.tl)), 12),
            "sm": 6 if drive.id == "ether_oars" else 9,
            "streamlined": streamlined,
            "features": ["winged"] if streamlined and dice.random() < 0.5 else [],
            "front": {"systems": ["armor_steel", *tanks[:5]], "core": "control_room"},
            "central": {"systems": [*tanks[5:10], "stardrive" if jumps else ""]},
            "rear": {"systems": [drive.id] * dice.randint(1, 2), "core": "reactor_super_fusion"},
        }
    )


def stronger(ship, key, times):
    return ship.edit(overrides={key: evaluate(ship).figures[key].value * Fraction(times)})


def any_leg(dice):
    worlds = dice.sample(sorted({name.lower() for name in PLACES}), 2)
    return dice.choice(
        [
            leg("launch", world=dice.choice(["earth", "moon", "ceres"])),
            leg("landing", world=dice.choice(["earth", "mars", "ceres"])),
            leg("air", f"{dice.randint(5, 900)} km"),
            *[leg("orbital", f"{10 ** dice.uniform(2, 5.5):.0f} km")] * 2,
            *[leg("interplanetary", f"{10 ** dice.uniform(-2.5, 1.5):.4f} AU")] * 3,
            *[leg("interplanetary", origin=worlds[0], destination=worlds[1])] * 2,
            leg("interplanetary", origin="earth", destination="moon"),
            leg("combat", fuel=0.1),
            dice.choice([REFUEL, leg("stop", add_fuel=1, tank="delta_v")]),
        ]
    )


def typed_trip(seed):
    dice = random.Random(f"typed {seed}")
    pace = dice.choice([None, None, None, *Pace])
    return USUAL_GAME.new_voyage().edit(
        leg=[any_leg(dice) for _ in range(dice.randint(1, 5))], pace=pace
    )


def stops_and_date(seed):
    dice, names = random.Random(f"mapped {seed}"), []
    while len(names) < 2 + seed % 2:
        names += {dice.choice(PLACES)} - set(names[-1:])
    return names, f"{dice.randint(2050, 2150)}-{dice.randint(1, 12):02}-01"


def mapped_trip(seed):
    names, date = stops_and_date(seed)
    points = [{"id": n, "place": name, "x": 0, "y": 0} for n, name in enumerate(names, 1)]
    return retraced(USUAL_GAME.new_voyage().edit(date=date, waypoint=points), sol())


def flyable(trip, ship):
    """Leave out the legs that this kind of ship could not fly with any amount of fuel."""
    steps = Plan(trip, ship).prepared.steps
    return trip.edit(leg=[step.leg for step in steps if not step.blocked or step.unaffordable])


def figures(plan):
    return [
        (row.hours, row.delta_v_left and float(row.delta_v_left), row.ended) for row in plan.flown
    ]


def spent(row):
    return float(row.before[row.step.tank] - row.after[row.step.tank])


EITHER = pytest.mark.parametrize("trip_of", [typed_trip, mapped_trip])


@EITHER
def test_a_rocket_spends_its_stat_blocks_delta_v_and_a_stardrive_changes_none_of_it(trip_of):
    for seed in SEEDS:
        ship, trip = any_ship(seed, ROCKETS, stardrive=False), trip_of(seed)
        plain, jumper = Plan(trip, ship), Plan(trip, any_ship(seed, ROCKETS, stardrive=True))
        full = evaluate(ship).drive.delta_v_mps.value
        assert figures(plain) == figures(jumper), seed
        assert plain.prepared.start.levels == (full,) and len(jumper.rules.tanks) == 2, seed
        for row in (each for each in plain.flown if each.step.leg.moves and not each.ended):
            assert 0 <= row.delta_v_left <= row.before[0] <= full, seed
            assert spent(row) == approx(row.step.flight.delta_v, abs=1e-5), seed
        assert all(row.after[0] == row.before[0] for row in jumper.flown), seed


@EITHER
@pytest.mark.parametrize("figure", ["delta_v_mps", "accel_g"])
def test_more_delta_v_or_thrust_never_slows_a_trip_or_strands_a_ship(trip_of, figure):
    arrivals = 0
    for seed in SEEDS:
        ship = any_ship(seed, ROCKETS if figure == "delta_v_mps" else DRIVES)
        trip = flyable(trip_of(seed), ship)
        plans = [Plan(trip, stronger(ship, figure, n)) for n in ("1", "1.02", "1.5", "4", "30")]
        for weak, strong in (pair for pair in pairwise(plans) if not pair[0].last):
            arrivals += 1
            assert not strong.last and strong.hours <= weak.hours * (1 + TIME), seed
    assert arrivals > len(SEEDS)


@EITHER
def test_no_pace_is_both_slower_and_dearer_than_another_or_strands_where_another_arrives(trip_of):
    compared = 0
    for seed in SEEDS:
        ship = any_ship(seed, ROCKETS)
        trip = flyable(trip_of(seed), ship)
        plans = [Plan(trip.edit(pace=pace), ship) for pace in (None, *Pace)]
        assert plans[-1].last or not any(plan.last for plan in plans), seed
        first = trip.edit(leg=[each for each in trip.leg if each.moves][:1])
        others = [{"pace": pace} for pace in Pace] + [{"hohmann": True}] * (trip_of is typed_trip)
        known = [Plan(with_leg(first, 0, **keys), ship) for keys in others if first.leg]
        rows = [plan.rows[0] for plan in known if not plan.last]
        for picked in (plan.rows[0] for plan in known[:3] if not plan.last):
            for other in rows:
                compared += 1
                is_slower = picked.hours > other.hours * (1 + TIME)
                assert not (is_slower and spent(picked) > spent(other) + 1e-6), seed
    assert compared > len(SEEDS)


@EITHER
@pytest.mark.parametrize("rule", [{}, {"rule": "starflight"}, {"rule": "delta_v"}])
def test_worse_terrain_or_weather_never_makes_a_leg_cheaper_or_quicker(trip_of, rule):
    compared = 0
    for seed in SEEDS[:: 1 if trip_of is typed_trip else 3]:
        ship, dice = any_ship(seed), random.Random(seed)
        trip = flyable(trip_of(seed).edit(fuel=rule), ship)
        if not (moving := [n for n, each in enumerate(trip.leg) if each.moves]):
            continue
        index = dice.choice(moving)
        scales = [("terrain", DIFFICULTIES), ("weather", ROUGHNESSES)]
        if trip.leg[index].kind == "air":
            scales.append(("terrain", ["", "gale", "hurricane"]))
            scales.append(
                ("terrain", ["thin_air_light_gravity", "earthlike_air", "thick_air_to_2g"])
            )
        key, scale = dice.choice(scales)
        plans = [Plan(with_leg(trip, index, **{key: each}), ship) for each in scale]
        for easy, hard in pairwise(plan for plan in plans if not plan.last):
            compared += 1
            assert hard.elapsed[index] >= easy.elapsed[index] * (1 - TIME), seed
            assert spent(hard.rows[index]) >= spent(easy.rows[index]) * (1 - TIME), seed
            if not easy.voyage.date:  # else a later start may shorten the wait for a window
                assert hard.rows[index].hours >= easy.rows[index].hours * (1 - 1e-9), seed
    assert compared > len(SEEDS) / 3


def test_a_trip_costs_the_same_typed_as_clicked_and_alone_as_in_a_campaign():
    for seed in SEEDS:
        ship, (names, date) = any_ship(seed), stops_and_date(seed)
        legs = [leg("interplanetary", origin=a, destination=b) for a, b in pairwise(names)]
        typed = USUAL_GAME.new_voyage().edit(leg=legs, date=date)
        clicked = Plan(mapped_trip(seed), ship)
        in_campaign = Game(typed.edit(date=None), ship=ship, start=date).plans[0]
        for other in (Plan(typed, ship), in_campaign):
            assert other.hours == approx(clicked.hours, rel=1e-6), seed
            for row, twin in zip(other.flown, clicked.flown, strict=True):
                assert row.after == approx(twin.after, rel=1e-6) and row.ended == twin.ended, seed


@EITHER
def test_a_rockets_fuel_falls_at_its_thrust_while_it_burns_and_is_level_while_it_coasts(trip_of):
    coasts = 0
    for seed in SEEDS:
        ship = any_ship(seed, ROCKETS)
        thrust = float(evaluate(ship).drive.accel_g.value) * G_MPS
        plan = Plan(flyable(trip_of(seed), ship), ship)
        for row in plan.flown:
            if row.ended or row.step.leg.kind not in ("orbital", "interplanetary", "launch"):
                continue
            for (start, before), (end, after) in pairwise(row.step.burns):
                rate = (
                    spent(row) * (after - before) / ((end - start) * row.hours * 3600 or math.nan)
                )
                coasts += after == before
                # The burns at each world may be squeezed into a tenth of the flight.
                assert after == before or thrust * 0.999 <= rate <= thrust * 1.101, seed
    assert coasts > len(SEEDS) / 4


@EITHER
def test_cutting_a_leg_or_playing_it_changes_nothing(trip_of):
    for seed in SEEDS[:: 1 if trip_of is typed_trip else 3]:
        ship, dice = any_ship(seed), random.Random(seed)
        whole = Plan(flyable(trip_of(seed), ship), ship)
        if whole.last or not whole.rows:
            continue
        cut = split(whole.voyage, dice.randrange(len(whole.rows)), Fraction(dice.randint(1, 9), 10))
        for other in (Plan(cut, ship), Plan(played_out(cut, ship, dice), ship)):
            assert other.hours == approx(whole.hours, rel=1e-6) and not other.last, seed
            assert other.rows[-1].after == approx(whole.rows[-1].after, abs=1e-5), seed


def test_the_generated_ships_have_every_kind_of_drive():
    assert {evaluate(any_ship(seed)).drive.engine.id for seed in SEEDS} == {d.id for d in DRIVES}
    assert len(DRIVES) > 30
