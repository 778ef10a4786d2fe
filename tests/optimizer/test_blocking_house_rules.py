"""When house rules make a ship impossible, the designer quotes them."""

import pytest

from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.requirements import requirements_from
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.setting import Setting
from tests.strategies import ship

REACH = Setting(
    name="Iron Reach",
    limits={"tl": 10},
    min_sm={"ftl": 9},
    banned=["sail"],
    always=["exposed_radiators"],
    times={"armor": {"ddr": 2}},
)


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"tl": 11, "preset": "patrol"}, "Nothing is above TL10."),
        ({"tl": 10, "sm": 8, "ftl": 1}, "Stardrives need SM+9."),
        (
            {"tl": 10, "ftl": 1, "pinned": in_setting(ship(["cargo_hold"], tl=10), REACH)},
            "Stardrives need SM+9.",
        ),
    ],
)
def test_only_the_rule_in_the_way_is_quoted(keys, rule):
    conflict = design_ships(requirements_from({**keys, "setting": REACH})).conflict
    assert f"Iron Reach prevent it: “{rule}”" in conflict and conflict.count("“") == 1


def test_no_rule_is_blamed_for_what_the_book_forbids():
    wanted = requirements_from({"tl": 10, "sm": 5, "cargo": 1000, "setting": REACH})
    conflict = design_ships(wanted).conflict
    assert "1,000 tons of cargo" in conflict and "Iron Reach" not in conflict
