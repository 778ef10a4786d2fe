"""Stowed craft and upper stages follow their own designs, and keep their copies if they cannot."""

import pytest

from shipyard.errors import RefusedError
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.checks import problems_of
from shipyard.ships.enums import Severity
from shipyard.ships.followed_designs import copy_to_stow, up_to_date
from shipyard.ships.link_problems import link_problems
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate
from shipyard.ships.variants import differences, new_variant, unchanged_variant
from tests.ships.test_variants import HERON, LINK, put
from tests.strategies import ship

FIGHTER = ship(["control_room"], name="Shrike", sm=5)


def carrier(craft=FIGHTER, kinds=1):
    stowed = [{"ship": craft, "follows": "shrike.ship"}] * kinds
    return ship([{"system": "hangar_bay", "craft": stowed}], name="Carrier")


def errors(design):
    found = problems_of(evaluate(design))
    return [each.message for each in found if each.severity == Severity.ERROR]


def test_a_carrier_is_overfull_once_its_fighter_is_enlarged():
    assert not errors(carrier())
    (message,) = errors(up_to_date(carrier(), lambda link: FIGHTER.edit(sm=6)))
    assert "weigh 100 tons" in message and "hold 30" in message


def test_a_ship_that_is_up_to_date_is_left_alone():
    design = carrier()
    assert up_to_date(design, lambda link: FIGHTER) is design


def test_a_newer_craft_in_the_classs_hangar_is_no_change_of_the_variants():
    variant = new_variant(LINK, carrier())
    larger = FIGHTER.edit(sm=6)
    designs = {"class.ship": carrier(larger), "shrike.ship": larger}
    variant = up_to_date(variant, lambda link: designs[link.file])
    assert variant.front.systems[0].craft[0].ship.sm == 6
    assert not differences(variant).slots


def test_an_upper_stage_follows_its_own_design():
    capsule = ship(["control_room"], sm=7, name="Capsule")
    stack = put(HERON, "front 1", "upper_stage").edit(upper_stage=unchanged_variant(LINK, capsule))
    later = put(capsule, "front 2", "habitat").edit(name="Capsule II")
    assert up_to_date(stack, lambda link: later).upper_stage.standalone() == later.edit(
        variant_of="Capsule II"
    )


def test_a_variant_that_its_classs_new_setting_cannot_build_stays_as_it_was_and_says_why():
    setting = Setting(name="Frontier", system={"deep_hold": {"copy_of": "cargo_hold"}})
    base = in_setting(HERON, setting)
    variant = put(new_variant(LINK, base), "front 2", "deep_hold")
    stuck = up_to_date(variant, lambda link: HERON)
    assert stuck.standalone() == variant.standalone()
    (message,) = link_problems(stuck)
    assert "copy of its class, Heron" in message and "unknown system 'deep_hold'" in message
    assert up_to_date(stuck, lambda link: base) == variant


def test_craft_too_deep_or_too_many_inside_one_another_are_refused():
    deep = wide = FIGHTER
    for _ in range(6):
        deep = carrier(deep)
    for _ in range(2):
        wide = carrier(wide, kinds=40)
    with pytest.raises(RefusedError, match="6 deep"):
        copy_to_stow(deep)
    with pytest.raises(RefusedError, match="1,000 designs"):
        copy_to_stow(wide)
