from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.reports.ship_comparison import figure_lines, firepower_lines, weapon_lines
from shipyard.ships.system_descriptions import DisplayUnits
from tests.strategies import ship

CRUISER, FIGHTER, MERCHANT = (
    open_ship(EXAMPLES / f"{name}.ship")
    for name in ("bastion-cruiser", "shrike-fighter", "merchant")
)


def test_firepower_is_summed_up_and_marked_as_ours():
    lines = firepower_lines([CRUISER, FIGHTER, MERCHANT])
    assert {line.label: line.cells for line in lines} == {
        "Weapons †": ["41", "4", "—"],
        "Shots a turn †": ["3,011", "13", "—"],
        "Strongest beam †": ["2d×100(3) cr exp rad sur", "2d(2) burn", "—"],
        "Longest range †": ["X", "L", "—"],
    }
    assert all(line.marked == [True, False, False] for line in lines)
    assert firepower_lines([MERCHANT] * 2) == weapon_lines([MERCHANT] * 2) == []


def test_weapons_are_set_beside_their_like_with_the_rules_figures():
    beams, more_beams, missiles = weapon_lines([FIGHTER, CRUISER])
    assert beams.cells[0].splitlines() == [
        "1× 1MJ Rapid Fire UV Laser, fixed",
        "dDam 2d(2) burn",
        "Range S · RoF 10 · sAcc 0",
    ]
    assert "Antiparticle" in beams.cells[1] and more_beams.cells[0] == "—"
    assert missiles.label == "Missiles" and missiles.cells[0].endswith("5 shots each")


def test_like_weapons_are_counted_together_but_not_across_stages():
    laser = {"system": "battery_major", "weapons": [{"type": "laser"}]}
    stack = ship([], [laser], [laser], sm=8, upper_stage=ship([laser], [], [], sm=7))
    assert [line.cells[0].splitlines()[0] for line in weapon_lines([stack])] == [
        "2× 300MJ Laser, turret",
        "1× 100MJ Laser, turret (stage 2)",
    ]


def test_a_comparison_is_in_the_gms_scale_and_units():
    scale = DisplayUnits(ordinary=True, metric=True)
    cells = {line.label: line.cells for line in figure_lines([FIGHTER, CRUISER], scale)}
    assert cells["ST/HP"] == ["200", "3,000"] and cells["Delta-V, km/s"] == ["86.9", "∞"]
    assert cells["Force screen DR"][0] == "—" != cells["Force screen DR"][1]
    assert "\nDam 2d×10(2) burn" in weapon_lines([FIGHTER], scale)[0].cells[0]
