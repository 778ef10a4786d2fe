from shipyard.ships.address import Address
from shipyard.ships.design import Slot
from shipyard.ships.edits import (
    cleared,
    divided,
    installed,
    resized,
    swapped,
    with_profile_renamed,
)
from tests.strategies import example, ship

at = Address.read


def filled(design):
    return {place.key: slot.system for place, slot in design.all_slots() if slot.system}


def test_a_spinal_battery_comes_and_goes_whole():
    design = installed(ship(rear=["", "habitat"]), [at("front 2")], Slot(system="battery_spinal"))
    assert list(filled(design)) == ["front 2", "central core", "rear 1", "rear 2"]
    assert filled(cleared(design, [at("central core")])) == {"rear 2": "habitat"}


def test_an_upper_stage_comes_and_goes_whole():
    design = installed(ship(), [at("front 3")], Slot(system="upper_stage"))
    assert (len(filled(design)), design.upper_stage.sm) == (6, 7)
    assert cleared(design, [at("front 6")]) == ship()


def test_stages_stay_one_size_apart_and_keep_their_systems():
    design = resized(example("heron-launcher"), 1, 9)
    assert [stage.sm for stage in design.stages()] == [10, 9]
    assert filled(design) == filled(example("heron-launcher"))


def test_a_divided_slot_swaps_whole():
    design = divided(ship(["habitat"], rear=["cargo_hold"]), at("front 1"))
    swap = swapped(design, at("front 1"), at("rear 1"))
    assert filled(swap) == {"front 1": "cargo_hold", "rear 1a": "habitat"}


def test_renaming_and_removing_a_profile():
    design = example("bastion-cruiser")
    assert with_profile_renamed(design, "Combat", "War").slot(at("rear 3")).power == {"War": 0}
    removed = with_profile_renamed(design, "Combat", "")
    assert (removed.profiles, removed.slot(at("rear 3")).power) == ((), {})
