"""Deck plans of particular ships, against figures worked out by hand."""

from collections import Counter

import pytest

from shipyard.decks.geometry import extent, floor_area
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DeckShape, DoorKind, RoomUse
from shipyard.decks.slot_rooms import system_floor
from shipyard.ships.appearance import HullFamily
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from tests.decks.laws import check_all, check_counts, check_walking
from tests.strategies import example, ship


def rooms_of(design):
    return [room for deck in deck_plan(design).decks for room in deck.rooms]


def room_called(design, key):
    return next(room for room in rooms_of(design) if room.key == key)


def shapes(design):
    return {deck.shape for deck in deck_plan(design).decks}


@pytest.mark.parametrize(("sm", "floor"), [(5, 1.7), (6, 5.6), (8, 56), (10, 560), (12, 5600)])
def test_a_system_has_100_cubic_feet_for_each_ton(sm, floor):
    assert system_floor(evaluate(ship(sm=sm))) == pytest.approx(floor, rel=0.025)


def test_a_setting_can_change_how_much_room_a_ton_takes():
    merchant = example("merchant")
    roomy = merchant.edit(house_rules={"tables": {"cubic_feet_per_ton": 200}})

    def holds(design):
        return sum(floor_area(r.outline) for r in rooms_of(design) if r.use == RoomUse.HOLD)

    assert holds(merchant) == pytest.approx(10 * 56, rel=0.25)
    assert holds(roomy) == pytest.approx(10 * 111, rel=0.25)


def test_the_merchant_is_nine_yards_wide_on_three_decks_with_what_cabins_need():
    merchant = example("merchant")
    plan = deck_plan(merchant)
    _, top, _, bottom = extent(plan.decks[0].hull)
    assert (len(plan.decks), bottom - top) == (3, 9)
    kinds = Counter(room.kind for room in rooms_of(merchant))
    assert [kinds[kind] for kind in ("cabin", "galley", "common_room", "head")] == [12, 1, 1, 1]
    cabins = [floor_area(room.outline) for room in rooms_of(merchant) if room.kind == "cabin"]
    assert min(cabins) > 9
    assert max(cabins) == 12


def test_a_fighter_is_a_cockpit_and_its_hatch():
    entered = [room.name for room in rooms_of(example("shrike-fighter")) if room.enterable]
    assert sorted(entered) == ["Airlock", "Cockpit"]


def test_a_hull_with_no_room_for_people_says_so():
    plan = deck_plan(ship(["cargo_hold"], ["fuel_tank"], ["fusion_torch"]))
    assert plan.decks == ()
    assert "no room for people" in plan.remark


def test_decks_lie_as_the_ship_s_gravity_does():
    rocket = ship(["control_room", "habitat"], ["fuel_tank"], ["fusion_torch"], sm=9)
    assert shapes(rocket) == {DeckShape.ROUND}
    assert shapes(rocket.edit(decks={"direction": "along"})) == {DeckShape.LENGTHWISE}
    for feature in ("artificial_gravity", "winged"):
        assert shapes(rocket.edit(features=[feature])) == {DeckShape.LENGTHWISE}
    *_, ring = deck_plan(rocket.edit(features=["spin_gravity"])).decks
    assert sum(room.contents.cabins for room in ring.rooms) == 20
    assert sum(door.kind == DoorKind.RING_END for door in ring.doors) == 2


def test_a_hangar_takes_its_craft_with_room_to_walk_round():
    hangar = {"system": "hangar_bay", "craft": [{"ship": example("shrike-fighter")}]}
    carrier = ship(["control_room"], [hangar], features=["artificial_gravity"])
    room = room_called(carrier, "central 1: hangar bay")
    (craft,) = room.contents.craft
    left, top, right, bottom = extent(room.outline)
    assert right - left >= craft.length + 2
    assert bottom - top >= craft.width + 2


def test_a_large_ship_is_blocks_with_its_control_room_and_some_cabins_in_full():
    whole, bridge, cabins = deck_plan(example("bastion-cruiser")).decks
    assert "576 cabins" in next(room.holds for room in whole.rooms if room.kind == "habitat")
    assert sum(room.contents.stations for room in bridge.rooms) == 20
    assert {room.kind for room in cabins.rooms} >= {"cabin", "bunkroom", "galley", "common_room"}


def test_a_booster_is_drawn_below_the_stage_that_people_ride_in():
    upper, booster = deck_plan(example("heron-launcher")).decks
    assert (upper.stage, booster.stage) == (1, 0)
    assert not any(room.enterable for room in booster.rooms)
    assert floor_area(booster.hull) > floor_area(upper.hull)


def test_two_cabins_change_places_and_stay_so_through_a_later_edit():
    merchant = example("merchant")
    keys = "front 2: cabin 1", "front 3: cabin 6"
    swapped = merchant.edit(decks={"swaps": [keys]})
    for before in (merchant, example("merchant-armed")):
        after = before.edit(decks=swapped.decks)
        outlines = [room_called(before, key).outline for key in keys]
        assert [room_called(after, key).outline for key in keys] == outlines[::-1]


def test_another_layout_has_the_same_rooms_in_another_order():
    merchant = example("merchant-armed")
    first, second = (
        [room.key for room in rooms_of(each) if room.slot]
        for each in (merchant, merchant.edit(decks={"layout": 1}))
    )
    assert first != second
    assert set(first) == set(second)


def test_damage_marks_a_system_s_rooms_and_moves_no_wall():
    merchant = example("merchant")
    damaged = merchant.edit(damage={"systems": {"front 2": "destroyed"}})
    assert [r.outline for r in rooms_of(damaged)] == [r.outline for r in rooms_of(merchant)]
    assert {room.slot.key for room in rooms_of(damaged) if room.harm} == {"front 2"}


def test_a_house_ruled_system_has_a_room_for_each_thing_that_it_does():
    rules = {
        "system": {
            "ark_deck": {"copy_of": "habitat", "cargo_tons": 20, "seats": 4, "fuel_tons": 5}
        },
        "room": {"shrine": {"copy_of": "office", "name": "Shrine", "cabins": 3}},
    }
    slot = {"system": "ark_deck", "rooms": {"shrine": 1}}
    design = ship(["control_room"], features=["artificial_gravity"], house_rules=rules)
    design = design.edit(central={"systems": [slot]})
    check_all(design, deck_plan(design))
    uses = {room.use for room in rooms_of(design) if room.kind == "ark_deck"}
    assert uses == {RoomUse.HOLD, RoomUse.SEATING, RoomUse.TANK}
    assert "Shrine" in {room.name for room in rooms_of(design)}


def test_a_habitat_with_far_too_many_rooms_is_drawn_as_a_block():
    design = ship(["control_room", {"system": "habitat", "rooms": {"cabin": 10**6}}])
    plan = deck_plan(design)
    check_counts(design, plan)
    assert sum(len(deck.rooms) for deck in plan.decks) < 200


@pytest.mark.parametrize("family", HullFamily)
def test_every_hull_family_holds_the_merchant(family):
    design = example("merchant-armed").edit(appearance={"family": family})
    check_all(design, deck_plan(design))


@pytest.mark.parametrize("sm", range(4, 16))
@pytest.mark.parametrize("features", [[], ["artificial_gravity"]])
def test_a_hull_with_only_a_control_room_has_a_plan(sm, features):
    design = ship(["control_room"], sm=sm, features=features)
    check_counts(design, deck_plan(design))
    check_walking(deck_plan(design))


@pytest.mark.parametrize("name", ["merchant", "curlew-courier", "reliquary"])
def test_a_galley_is_on_the_same_deck_as_its_common_room(name):
    for deck in deck_plan(example(name)).decks:
        kinds = Counter(room.kind for room in deck.rooms)
        assert kinds["galley"] == kinds["common_room"]


def bobs_cabins(design):
    return [(room.kind, room.slot.key) for room in rooms_of(design) if room.occupant == "Bob"]


def test_someone_whose_cabin_has_gone_moves_to_the_nearest_vacant_one_and_back():
    merchant = example("merchant").edit(decks={"rooms": {"front 3: cabin 6": {"occupant": "Bob"}}})
    place = Address.read("front 3")
    fewer = with_slot(merchant, place, Slot(system="habitat", rooms={"sickbay": 1}))
    assert bobs_cabins(fewer) == [("cabin", "front 3")]
    assert bobs_cabins(with_slot(merchant, place, Slot(system="fuel_tank"))) == [
        ("cabin", "front 2")
    ]
    assert bobs_cabins(merchant.edit(sm=11)) == [("cabin", "front 2")]
    assert fewer.decks == merchant.decks


@pytest.mark.parametrize("sm", [4, 6, 7, 8, 10])
@pytest.mark.parametrize("features", [[], ["artificial_gravity"]])
def test_a_hull_that_is_nearly_all_armor_keeps_every_law(sm, features):
    armor = ["armor_steel"] * 6
    design = ship([*armor, "control_room"], [*armor, "fuel_cell"], armor, sm=sm, features=features)
    check_all(design, deck_plan(design))


def test_a_ring_s_end_doors_are_in_its_corridors_when_its_common_room_is_secret():
    secret = {"rooms": {"front: common room 1": {"secret": True}}}
    design = ship(["control_room", "habitat"], features=["spin_gravity"], decks=secret)
    *_, ring = deck_plan(design).decks
    assert sum(room.is_secret for room in ring.rooms) == 2
    ends = [door for door in ring.doors if door.kind == DoorKind.RING_END]
    assert [ring.rooms[door.rooms[0]].use for door in ends] == [RoomUse.CORRIDOR] * 2
