"""A ship, a stage or a craft can be tied to a design, and each change can be named and put back."""

from shipyard.reports.variant_changes import KEY_NAMES, changes_of
from shipyard.ships import family_edits as edits
from shipyard.ships.slot_address import Address
from shipyard.ships.variants import PLAIN_KEYS, differences, following, new_variant
from tests.ships.test_followed_designs import FIGHTER, carrier
from tests.ships.test_variants import HERON, LINK, changed, put, system_in
from tests.strategies import ship


def test_tying_a_ship_to_a_class_changes_no_figure():
    old = put(HERON, "front 2", "habitat").edit(tl=11, name="Old")
    variant = edits.with_class(old, 0, LINK, HERON)
    assert edits.without_class(variant, 0) == old
    assert [each.text for each in changes_of(variant)] == [
        "Front [2]: Habitat in place of Cargo Hold",
        "TL11 in place of TL10",
    ]


def test_every_key_that_a_variant_can_change_has_a_name():
    assert set(PLAIN_KEYS) - set(KEY_NAMES) == {"name"}


def test_a_slot_of_a_stage_that_follows_its_own_design_is_marked_and_put_back():
    capsule = ship(["control_room"], sm=7)
    stack = edits.with_stage_following(put(HERON, "front 1", "upper_stage"), 1, LINK, capsule)
    place = Address.read("stage 2 front 1")
    edited = put(stack, place.key, "habitat")
    assert (edits.changed_slots(edited, 0), edits.changed_slots(edited, 1)) == ({}, {place: 1})
    assert edits.with_slots_put_back(edited, [place]) == stack


def test_a_variant_keeps_the_stage_that_it_has_chosen():
    base = put(HERON, "front 1", "upper_stage")
    variant = edits.with_stage_following(new_variant(LINK, base), 1, LINK, base.upper_stage)
    variant = following(variant, put(base, "stage 2 front 1", "habitat"))
    assert variant.upper_stage.based_on and not system_in(variant, "stage 2 front 1")


def test_a_craft_that_a_variant_has_frozen_is_its_own_change():
    variant = new_variant(LINK, carrier())
    assert not differences(variant).slots
    frozen = edits.with_craft_following(variant, Address.read("front 1"), 0, None, FIGHTER)
    assert changed(frozen) == ["front 1"]
    assert following(frozen, carrier(FIGHTER.edit(sm=6))).front.systems[0].craft[0].ship.sm == 5


def test_a_slot_that_a_variant_has_only_named_says_that_it_stays():
    named = put(new_variant(LINK, HERON), "front 1", {"system": "armor_steel", "name": "Ram"})
    (change,) = changes_of(named)
    assert change.text == "Front [1]: Steel Armor, named here, so it stays if the class changes"
