from shipyard.campaign.refits import cost_of_new_systems, with_damage_of
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import Address
from tests.travel.making import example

BUILT = example("merchant")
FRONT, HOLD = Address.read("front 1"), Address.read("central 2")
ENGINE = next(at for at, slot in BUILT.all_slots() if slot.system.startswith("reactionless"))
HURT = BUILT.edit(damage={"systems": {ENGINE.key: "destroyed"}, "worn": {FRONT.key: 2}})
REARRANGED = with_slot(with_slot(BUILT, HOLD, BUILT.slot(ENGINE)), ENGINE, BUILT.slot(HOLD))
REARMORED = with_slot(BUILT, FRONT, Slot(system="armor_nanocomposite"))


def test_a_wrecked_engine_is_still_wrecked_where_it_has_moved_to():
    damage = with_damage_of(REARRANGED, HURT, is_refit=True).damage
    assert (dict(damage.systems), dict(damage.worn)) == ({HOLD.key: "destroyed"}, {FRONT.key: 2})


def test_new_armor_is_not_worn():
    assert not with_damage_of(REARMORED, HURT, is_refit=True).damage.worn


def test_editing_the_design_mends_nothing():
    assert with_damage_of(REARMORED, HURT).damage == HURT.damage


def test_only_the_systems_that_are_new_are_priced():
    assert cost_of_new_systems(BUILT, REARRANGED) == 0
    assert cost_of_new_systems(BUILT, REARMORED) == 5_000_000
