import pytest

from shipyard.reports.stat_block_notes import notes_of
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import DECADE
from tests.strategies import example, ship


def note(design, lead):
    return dict(notes_of(evaluate(design), DECADE)).get(lead, "")


def battery(weapon, **keys):
    return {"system": "battery_major", "weapons": [{"type": weapon, **keys}]}


@pytest.mark.parametrize(
    ("sm", "ducts", "elevators"),
    [(6, False, False), (7, True, False), (8, True, False), (9, True, True)],
)
def test_free_equipment_by_size(sm, ducts, elevators):
    text = note(ship(sm=sm), "Equipment")
    assert ("ducts" in text, "elevators" in text) == (ducts, elevators)


def test_a_magic_gun_has_ten_times_the_minimum_velocity():
    plain = ship([battery("electromagnetic_gun")], setting="stellar_winds")
    assert "Gun has minimum velocity 2 mps" in note(plain, "Equipment")
    assert "minimum velocity 20 mps" in note(plain.edit(features=["lost_technology"]), "Equipment")


def test_fixed_and_spinal_mounts_show_their_bonus():
    assert "Laser has +2 to hit" in note(ship([battery("laser", mount="fixed")]), "Equipment")
    assert "Antiparticle Beam has +2 to hit" in note(example("bastion-cruiser"), "Equipment")
    assert "to hit" not in note(ship([battery("laser")]), "Equipment")


def test_only_the_editor_says_what_ammunition_a_full_load_leaves_out():
    for design in (example("shrike-fighter"), ship([battery("missile")], sm=5)):
        in_editor = dict(notes_of(evaluate(design), DECADE, in_editor=True))
        assert "Ammunition is left out for the" in in_editor["Supplies"]
        assert "left out" not in note(design, "Supplies")
    priced = note(ship([battery("missile", tons_per_shot=1)]), "Supplies")
    assert "Missile Launcher: $" in priced and "left out" not in priced


def test_air_move():
    assert "in air 5,000 mph, air Move 40/2,500," in note(example("shrike-fighter"), "Flight")


def test_a_ship_too_weak_for_1g_says_where_it_can_fly():
    assert "in air 250 mph (only where gravity is under 1G)" in note(
        example("the-ember-run/tern-trader"), "Flight"
    )


@pytest.mark.parametrize(
    ("design", "line"),
    [
        (example("heron-launcher"), "Pilot, co-pilot."),
        (
            example("bastion-cruiser"),
            "212 (20 in the control room, 40 turret gunners, 2 medics, 150 technicians).",
        ),
        (
            ship(crew={"marines": 6, "cook": 2, "boss": 1}, passengers={"first": 3}),
            "10 (attendant, 6 marines, cook ×2, boss). 3 passengers.",
        ),
    ],
)
def test_the_crew_line_is_short(design, line):
    assert note(design, "Crew") == line
