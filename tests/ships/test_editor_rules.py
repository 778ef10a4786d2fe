"""The rules by which the hull editor offers things, and its small edits."""

from fractions import Fraction

import pytest

from shipyard.errors import RefusedError
from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.ships.assorted_design_edits import (
    with_air_drive,
    with_crew_role,
    with_next_look,
    with_override,
    with_pasted_slot,
)
from shipyard.ships.catalog_items import HALF_VOLUME, LARGER_VOLUME
from shipyard.ships.catalog_search import (
    can_be_enlarged,
    can_be_halved,
    has_room_for_a_weapon,
    hull_sizes_offered,
)
from shipyard.ships.design import Design, Slot, Weapon
from shipyard.ships.design_edits import divided, installed
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_spans import next_empty_slot
from shipyard.ships.statistics import evaluate

at = Address.read
HULL = Design(tl=10, sm=8)
HOLD = Slot(system="cargo_hold")
CORE_BOOK_ONLY = frozenset()


def filled(*places):
    return installed(HULL, [at(place) for place in places], HOLD)


def part_at(place, slot):
    return evaluate(installed(HULL, [at(place)], slot)).installed[at(place)]


def test_the_next_empty_slot_is_behind_the_whole_selection():
    design = filled("front 2", "front 4", "front 5")
    assert next_empty_slot(design, 0, [at("front 4"), at("front 2")]) == at("front 6")
    assert next_empty_slot(design, 0, [at("rear core")]) is None


def test_the_third_core_is_passed_over_only_when_the_other_two_are_filled():
    after = [at("central 6")]
    assert next_empty_slot(filled("front core"), 0, after) == at("central core")
    assert next_empty_slot(filled("front core", "rear core"), 0, after) == at("rear 1")


def test_the_rest_of_a_divided_second_core_is_not_passed_over():
    design = divided(filled("front core", "central core"), at("central core"))
    assert next_empty_slot(design, 0, [at("central core a")]) == at("central core b")


def test_a_stack_is_offered_the_sizes_that_all_its_stages_can_take():
    assert hull_sizes_offered(HULL, HULL, CORE_BOOK_ONLY) == list(range(5, 16))
    stack = installed(HULL, [at("front 1")], Slot(system="upper_stage"))
    assert hull_sizes_offered(stack, stack, CORE_BOOK_ONLY) == list(range(6, 16))
    assert hull_sizes_offered(stack, stack.upper_stage, CORE_BOOK_ONLY) == list(range(5, 15))


def test_larger_and_half_size_systems_need_their_books_and_no_larger_one_is_a_core():
    hold, core = part_at("front 1", HOLD), part_at("front core", HOLD)
    assert can_be_enlarged(hold, {LARGER_VOLUME}) and not can_be_enlarged(hold, CORE_BOOK_ONLY)
    assert not can_be_enlarged(core, {LARGER_VOLUME})
    assert can_be_halved(None, {HALF_VOLUME}) and not can_be_halved(None, CORE_BOOK_ONLY)


def test_a_battery_takes_weapons_until_each_mount_has_a_different_one():
    def battery(*counts):
        weapons = [Weapon(type="laser", count=count) for count in counts]
        return part_at("front 1", Slot(system="battery_medium", weapons=weapons))

    assert has_room_for_a_weapon(battery(1, 1)) and has_room_for_a_weapon(battery(3))
    assert not has_room_for_a_weapon(battery(1, 1, 1))
    assert not has_room_for_a_weapon(part_at("front 1", HOLD))


def test_a_pasted_slot_keeps_only_the_power_profiles_that_its_new_ship_has():
    copied = Slot(system="cargo_hold", power={"Cruise": 0, "Combat": 1})
    design = with_pasted_slot(HULL.edit(profiles=["Cruise"]), [at("rear 1")], copied)
    assert dict(design.slot(at("rear 1")).power) == {"Cruise": 0}


def test_only_the_cost_is_overridden_in_dollars():
    design = with_override(with_override(HULL, "$1.5M", "cost"), "1/2", "accel_g")
    assert dict(design.overrides) == {"cost": 1_500_000, "accel_g": Fraction(1, 2)}
    assert list(with_override(design, None, "cost").overrides) == ["accel_g"]
    with pytest.raises(RefusedError):
        with_override(HULL, "$1.5M", "ht")


def test_a_drive_is_taken_out_of_those_used_in_air_and_put_back():
    ship = open_ship(EXAMPLES / "merchant.ship")
    [drive] = used = evaluate(ship).drives
    assert not with_air_drive(ship, False, drive, used).air_drives
    assert with_air_drive(ship, True, drive, used).air_drives == (drive.id,)


def test_a_new_role_has_one_member_and_the_looks_go_round():
    assert dict(with_crew_role(HULL, "Marines").crew) == {"marines": 1}
    assert with_crew_role(HULL, None) is HULL
    assert with_next_look(HULL.edit(look=10**9 - 1)).look == 0
