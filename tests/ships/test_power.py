"""A system with no power does nothing."""

from fractions import Fraction

import pytest
from hypothesis import given, settings

from shipyard.reports import voyage_verdict
from shipyard.reports.stat_block_notes import notes_of, profile_summary
from shipyard.ships.checks import problems_of
from shipyard.ships.design_edits import with_profile_added, with_profile_renamed
from shipyard.ships.enums import EnergyPool
from shipyard.ships.statistics import as_it_stands, evaluate
from shipyard.ships.system_descriptions import DECADE
from shipyard.travel.craft_from_design import craft_of
from shipyard.travel.enums import LegKind
from shipyard.travel.voyage import Vehicle
from tests.strategies import EXAMPLE_SHIPS, designs, example, ship
from tests.travel.making import leg, plan

ENGINE, SCREEN, PLANT = "reactionless_hot", "force_screen_heavy", "reactor_fusion"
ONE_POINT = {"system": PLANT, "power_points": 1}
LASER = {"system": "battery_major", "weapons": [{"type": "laser"}]}


def warship(*plants, **keys):
    """At full power it has 4G, FTL-2 and a screen of dDR 70."""
    rear = [ENGINE, ENGINE, "super_stardrive"]
    return ship(["cloaking_device", LASER, SCREEN], plants, rear, tl=11, profiles=["All"], **keys)


def output(stats):
    screen = sum(part.screen_ddr for part in stats.running)
    return stats.drive and stats.drive.accel_g.value, stats.ftl and stats.ftl.value, screen


def warnings(design):
    return [p.message for p in problems_of(evaluate(design)) if "alone" in p.message]


def test_an_undamaged_stat_line_ignores_power():
    assert output(as_it_stands(warship())) == (4, 2, 70)
    assert "force screens add nothing" in dict(notes_of(evaluate(warship()), DECADE))["Equipment"]


@pytest.mark.parametrize(
    ("lost", "expected"),
    [("1", (4, 2, 70)), ("2", (2, 1, 70)), ("12", (None, None, 0))],
)
def test_a_damaged_ship_has_what_the_surviving_plants_could_run_alone(lost, expected):
    damage = {"systems": {f"central {n}": "destroyed" for n in lost}}
    now = as_it_stands(warship(ONE_POINT, PLANT, damage=damage))
    assert output(now) == expected
    assert now.power_needed.value == 7


def test_the_damage_note_tells_what_a_lost_reactor_costs():
    design = warship(PLANT, damage={"systems": {"central 1": "disabled"}})
    assert dict(notes_of(evaluate(design), DECADE))["Damage"] == (
        "Central 1 disabled; Hnd/SR is now —; Move is now —; Range is now —; "
        "force screens add nothing now."
    )


@pytest.mark.parametrize(
    ("points", "expected", "unpowered"),
    [
        (1, (2, None, 0), 5),
        (2, (4, None, 0), 4),
        (3, (4, None, 70), 3),
        (4, (4, 1, 70), 2),
        (5, (4, 2, 70), 2),
        (6, (4, 2, 70), 1),
    ],
)
def test_a_profile_feeds_drive_screen_stardrive_weapons_and_the_rest(points, expected, unpowered):
    now = as_it_stands(warship(*[ONE_POINT] * points), "All")
    idle = [part.address.key for part in now.parts if part.unpowered]
    assert (output(now), len(idle), idle[0]) == (expected, unpowered, "front 1")


def test_a_profile_names_what_has_no_power():
    summary = profile_summary(evaluate(warship(PLANT, PLANT, PLANT)), "All", DECADE)
    assert summary.endswith("without power: Cloaking Device.")


def test_a_doubled_screen_falls_back_to_one_point():
    design = ship([{"system": SCREEN, "power": {"War": 2}}, ONE_POINT], tl=11, profiles=["War"])
    assert output(as_it_stands(design, "War"))[2] == 70


def test_the_gms_figure_for_power_counts():
    assert output(as_it_stands(warship(overrides={"power_made": 7}), "All")) == (4, 2, 70)


def test_too_little_for_one_job_alone_is_a_warning():
    assert warnings(warship(PLANT)) == []
    assert warnings(warship(ONE_POINT)) == [
        "Rear [1]: the Move drive alone needs 2 Power Points, and the plants make 1.",
        "Rear [3]: the stardrive alone needs 2 Power Points, and the plants make 1.",
    ]
    assert "the screen alone needs 1 Power Point" in warnings(warship())[2]


@pytest.mark.parametrize("profile", ["", "All"])
def test_a_leg_powers_its_own_drive_first_and_runs_what_engines_it_can(profile):
    craft = craft_of(Vehicle(profile=profile), warship(ONE_POINT))
    assert (craft.stages[0].accel_g, craft.parsecs_per_day.value, craft.cannot) == (2, 1, {})


def test_a_magic_drive_with_no_plant_flies_no_leg():
    rear = [{"system": each, "options": ["magic_powered"]} for each in (ENGINE, "stardrive")]
    design = ship(rear=rear, setting="stellar_winds", features=["lost_technology"])
    cannot = craft_of(Vehicle(), design).cannot
    assert cannot[LegKind.ORBITAL] == "its drive needs 1 Power Point, and it makes 0"
    assert cannot[LegKind.AIR] == cannot[LegKind.ORBITAL]
    assert cannot[LegKind.HYPERSPACE] == "its stardrive needs 1 Power Point, and it makes 0"


def test_a_rocket_takes_over_from_a_drive_with_no_power():
    craft = craft_of(Vehicle(), ship(rear=[ENGINE, "fusion_torch", "fuel_tank"]))
    assert (craft.stages[0].accel_g, LegKind.ORBITAL in craft.cannot) == (0.5, False)


def test_smaller_engines_run_on_thirds_of_a_point():
    design = ship(rear=[ENGINE, {"smaller": [ENGINE, ENGINE, PLANT]}], tl=11, sm=11)
    assert as_it_stands(design, under_way=True).drive.accel_g.value == Fraction(4, 3)


def test_drives_used_together_in_air_share_the_power():
    both = [ENGINE, "reactionless_standard"]
    design = ship(rear=[*both, ONE_POINT], air_drives=both, tl=11)
    assert evaluate(design).air.accel_g == 3
    assert as_it_stands(design, under_way=True).air.accel_g == 2


@settings(max_examples=25)
@given(designs())
def test_no_profile_draws_more_than_is_made(design):
    now = as_it_stands(design.edit(overrides={}, profiles=["All"]), "All")
    fed = [part for part in now.running if part.pool == EnergyPool.POWER]
    assert sum(part.draw_at(part.working_level) for part in fed) <= now.power_made.value


def test_a_voyage_keeps_its_profile_through_renamings():
    design = with_profile_renamed(example("sandpiper-scout"), "Cruise", "Coast")
    design = with_profile_added(with_profile_renamed(design, "Coast", "Drift"))
    for name in ("Cruise", "Coast", "Drift"):
        assert LegKind.HYPERSPACE in craft_of(Vehicle(profile=name), design).cannot
    back = with_profile_renamed(design, "Drift", "Cruise")
    assert back.renamed_profiles == {"Coast": "Cruise", "Drift": "Cruise"}


def test_a_voyage_says_when_its_profile_is_gone():
    design = with_profile_renamed(example("sandpiper-scout"), "Cruise", "")
    planned = plan(leg("orbital", "10 km"), ship=design, profile="Cruise")
    assert "no power profile 'Cruise'" in " ".join(voyage_verdict.warnings(planned))


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_the_examples_have_the_power_for_each_job_and_profile(path):
    design = example(path.stem)
    assert warnings(design) == []
    for stats in (as_it_stands(design, name) for name in design.profiles):
        assert stats.power_needed.value <= stats.power_made.value
