import pytest

from shipyard.ships.design import Design
from shipyard.ships.supplements_in_play import volumes_offered, why_always_on, with_supplement


def ship(*rear, **keys):
    return Design.model_validate({"tl": 10, "sm": 8, "rear": {"systems": rear}} | keys)


def battery(**weapon):
    return {"system": "battery_medium", "weapons": [{"type": "laser"} | weapon]}


@pytest.mark.parametrize(
    ("design", "volume", "aboard"),
    [
        (ship("robot_leg"), 4, "Robot Leg"),
        (ship({"smaller": ["cargo_hold", "gasbag"]}), 7, "Gasbag"),
        (ship({"halves": ["cargo_hold"]}), 8, "half-size systems"),
        (ship({"larger": "cargo_hold"}), 7, "a larger system"),
        (ship({"system": "cargo_hold", "options": ["modular"]}), 6, "Modular"),
        (ship({"system": "habitat", "rooms": {"growth_tank": 1}}), 5, "Growth Tank"),
        (ship({"system": "fuel_tank", "fuel": "nebulonic_fuel"}), 7, "Nebulonic Fuel"),
        (ship(battery(type="lightning_cannon")), 7, "Lightning Cannon"),
        (ship(battery(battery="battery_tertiary")), 0, "a mixed battery"),
        (ship(features=["cheap"]), 2, "Cheap or Used Ship"),
        (ship(sm=5, upper_stage={"tl": 10, "sm": 4}), 4, "an SM+4 hull"),
    ],
)
def test_a_ship_is_offered_the_supplement_that_it_uses(design, volume, aboard):
    assert volumes_offered(design) == {volume}
    assert why_always_on(design, volume) == f"this ship has {aboard}"


def test_a_stowed_craft_brings_no_supplement_to_its_carrier():
    hangar = {"system": "hangar_bay", "craft": [{"ship": ship("robot_leg", sm=4)}]}
    assert volumes_offered(ship(hangar, battery())) == set()


def test_a_ships_ticks_join_those_of_its_setting():
    design = with_supplement(ship(house_rules={"supplements": [7]}), 2, True)
    assert volumes_offered(design) == {2, 7} and not why_always_on(design, 2)
    assert volumes_offered(with_supplement(design, 2, False)) == {7}
