"""A variant has its own changes, and all else from its class."""

import pytest

from shipyard.ships import design_edits
from shipyard.ships.catalog_items_in_design import embedded, in_setting
from shipyard.ships.design import Slot
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from shipyard.ships.variants import (
    Differences,
    differences,
    following,
    new_variant,
    put_back,
    slots_put_back,
    tied,
    untied,
)
from shipyard.stored_document import FileType, Link
from tests.strategies import example, ship

LINK = Link(FileType.SHIP, "class.ship")
HERON = ship(["armor_steel", "cargo_hold", "cargo_hold"], rear=["fuel_tank"], name="Heron")


def put(design, place, system):
    return design_edits.installed(design, [Address.read(place)], Slot.model_validate(system))


def system_in(design, place):
    return design.slot(Address.read(place)).system


def changed(design):
    return sorted(address.key for address in differences(design).slots)


@pytest.fixture
def variant():
    return put(new_variant(LINK, HERON), "front 2", "habitat")


def test_a_change_to_the_class_reaches_only_the_slots_that_the_variant_has_not_changed(variant):
    later = put(put(HERON, "front 2", "factory_fabricator"), "front 3", "fuel_tank").edit(tl=11)
    variant = following(variant, later)
    assert [system_in(variant, f"front {n}") for n in (2, 3)] == ["habitat", "fuel_tank"]
    assert (variant.tl, variant.name, changed(variant)) == (11, "Heron variant", ["front 2"])


def test_a_change_stays_the_variants_own_though_the_class_matches_it_for_a_while(variant):
    variant = variant.edit(tl=9, features=["stealth"])
    alike = put(HERON, "front 2", "habitat").edit(tl=9, features=["stealth"])
    assert following(following(variant, alike), HERON) == variant


def test_features_follow_one_by_one():
    base = HERON.edit(features=["spin_gravity", "winged"])
    variant = new_variant(LINK, base).edit(features=["winged", "stealth"])
    variant = following(variant, base.edit(features=["spin_gravity", "artificial_gravity"]))
    assert variant.features == ("artificial_gravity", "stealth")


def test_damage_and_a_picture_are_never_followed(variant):
    later = design_edits.with_dhp_lost(HERON, 5).edit(picture="AAAA")
    variant = following(variant, later)
    assert (variant.damage.dhp_lost, variant.picture) == (0, "")


def test_a_slot_or_a_key_that_is_put_back_follows_again(variant):
    variant = slots_put_back(variant.edit(tl=9), [Address.read("front 2")])
    assert (system_in(variant, "front 2"), variant.tl, changed(variant)) == ("cargo_hold", 9, [])
    variant = put_back(variant, Differences(keys=frozenset(["tl"])))
    assert following(variant, HERON.edit(tl=12)).tl == 12


@pytest.mark.parametrize("system", ["battery_spinal", "upper_stage"])
def test_a_system_that_fills_several_slots_is_put_back_whole(system):
    armed = put(HERON, "front 4", system)
    for base, wanted in ((HERON, armed), (armed, HERON)):
        variant = slots_put_back(tied(wanted, LINK, base), [Address.read("front 4")])
        assert untied(variant) == base


def test_the_slots_of_an_upper_stage_follow_one_by_one():
    stack = example("heron-launcher")
    variant = put(new_variant(LINK, stack), "stage 2 central 1", "factory_fabricator")
    variant = following(variant, put(stack, "stage 2 central 2", "habitat"))
    assert changed(variant) == ["stage 2 central 1"]
    assert system_in(variant, "stage 2 central 2") == "habitat"


def test_a_variant_keeps_a_stage_that_it_has_changed_when_the_class_drops_it():
    stack = example("heron-launcher")
    variant = put(new_variant(LINK, stack), "stage 2 central 1", "factory_fabricator")
    after = following(variant, put(stack, "front 1", "cargo_hold"))
    assert (after.front, after.upper_stage) == (variant.front, variant.upper_stage)


def test_a_changed_slot_follows_a_renamed_profile_and_keeps_a_removed_one():
    base = HERON.edit(profiles=["Cruise"])
    variant = put(
        new_variant(LINK, base), "rear 2", {"system": "stardrive", "power": {"Cruise": 0}}
    )
    renamed = following(variant, design_edits.with_profile_renamed(base, "Cruise", "Slow"))
    assert (renamed.profiles, renamed.rear.systems[1].power) == (("Slow",), {"Slow": 0})
    assert following(renamed, base) == variant
    assert following(variant, HERON).profiles == ("Cruise",)


def frontier(hold, habitat):
    prices = {"cargo_hold": {"cost": hold}, "habitat": {"cost": habitat}}
    return Setting(name="Frontier", system=prices)


def prices(design):
    installed = evaluate(design).installed
    return [installed[Address.read(f"front {n}")].cost.value for n in (2, 3)]


def test_a_variant_takes_its_classs_house_rules_and_keeps_those_that_only_it_uses():
    base = in_setting(HERON, frontier(100, 7))
    variant = put(new_variant(LINK, base), "front 2", "habitat")
    assert prices(following(variant, embedded(base))) == [7, 100]
    assert prices(following(variant, embedded(in_setting(HERON, frontier(200, 8))))) == [7, 200]
    assert prices(following(variant, in_setting(HERON, frontier(200, 8)))) == [7, 200]


def test_a_variant_keeps_newer_house_rules_until_its_class_has_them_too():
    base = in_setting(HERON, frontier(100, 7))
    variant = in_setting(put(new_variant(LINK, base), "front 2", "habitat"), frontier(200, 8))
    assert prices(following(variant, base)) == [8, 200]
    variant = following(variant, in_setting(HERON, frontier(200, 8)))
    assert prices(following(variant, in_setting(HERON, frontier(300, 8)))) == [8, 300]
