from shipyard.ships.design import Slot
from shipyard.ships.design_edits import (
    cleared,
    divided,
    harmed,
    installed,
    resized,
    swapped,
    with_profile_renamed,
)
from shipyard.ships.slot_address import Address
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


def damaged(**systems):
    front = ["habitat", "cargo_hold", {"smaller": ["fuel_tank", "cargo_hold"]}]
    return ship(front, damage={"dhp_lost": 3, "systems": systems})


def test_damage_follows_a_swapped_system():
    design = damaged(front1="destroyed", front3b="disabled")
    for first, second, harms in (
        ("front 1", "rear 4", {"rear 4": "destroyed", "front 3b": "disabled"}),
        ("front 2", "front 1", {"front 2": "destroyed", "front 3b": "disabled"}),
        ("front 1", "front 3", {"front 3": "destroyed", "front 1b": "disabled"}),
        ("front 3b", "front 3a", {"front 1": "destroyed", "front 3a": "disabled"}),
        ("front 3b", "front 1", {"front 3b": "destroyed", "front 1": "disabled"}),
    ):
        damage = swapped(design, at(first), at(second)).damage
        assert (dict(damage.systems), damage.dhp_lost) == (harms, 3)


def test_damage_leaves_with_a_system_that_is_removed_or_replaced():
    design = damaged(front1="destroyed")
    assert cleared(design, [at("front 1")]).damage.systems == {}
    for system in ("habitat", "upper_stage", "battery_spinal"):
        assert installed(design, [at("front 1")], Slot(system=system)).damage.systems == {}
    stack = harmed(example("heron-launcher"), [at("stage 2 rear 6")], "disabled")
    assert len(stack.damage.systems) == 1
    assert cleared(stack, [at("front 1")]).damage.systems == {}


def test_damage_to_a_divided_slot_is_kept_by_system():
    design = divided(damaged(front1="destroyed"), at("front 1"))
    assert design.damage.systems == {"front 1a": "destroyed"}
    mended = harmed(damaged(front3="disabled"), [at("front 3a")], None)
    assert mended.damage.systems == {"front 3b": "disabled"}


def test_wear_follows_armor_that_is_swapped_or_divided():
    design = ship(["armor_ice", "armor_steel"], damage={"worn": {"front 1": 1}})
    assert swapped(design, at("front 1"), at("front 2")).damage.worn == {"front 2": 1}
    assert swapped(design, at("front 1"), at("rear 4")).damage.worn == {"rear 4": 1}
    assert divided(design, at("front 1")).damage.worn == {"front 1a": 1}
    assert cleared(design, [at("front 1")]).damage.worn == {}
