"""The port rules as texts that the GM edits."""

import pytest

from shipyard.campaign.port_rule_sheet import FIGURES, GoodRow, RuleSheet
from shipyard.errors import RefusedError
from tests.ports.trading import TradingGame

BY_KEY = {figure.key: figure for figure in FIGURES}


@pytest.fixture(scope="module")
def state():
    return TradingGame().state


def test_an_untouched_sheet_changes_nothing_and_has_every_figure(state):
    sheet = RuleSheet(state, {})
    assert sheet.changes() == {} and all(sheet.figures.values()) and sheet.goods


def test_only_what_differs_is_stored_beside_keys_that_the_sheet_lacks(state):
    own = {"words": {"firms": ["Ltd"]}, "luck": 0.01}
    sheet = RuleSheet(state, own)
    sheet.figures[BY_KEY["luck"]] = ""
    sheet.figures[BY_KEY["traffic e"]] = "7%"
    sheet.goods[0] = sheet.goods[0]._replace(price="1,234")
    sheet.goods += [GoodRow(), GoodRow("", "Jade", "9", "High tech", "")]
    jade = {"name": "Jade", "price": 9, "made_by": ["high_tech"], "wanted_by": [], "traded": True}
    changes = sheet.changes()
    assert changes == {
        "words": {"firms": ["Ltd"]},
        "traffic": {"e": 0.07},
        "good": {sheet.goods[0].key: {"price": 1234}, "jade": jade},
    }
    assert RuleSheet(state, changes).changes() == changes


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (GoodRow("", "Jade", "0"), "price: a ton should cost 1 or more"),
        (GoodRow("", "Jade", ""), "price: type one"),
        (GoodRow("", "", "5"), "type its name"),
        (GoodRow("", "Jade", "5", "farmin"), "farming"),
        (GoodRow("", "GRAIN", "5"), "has that name"),
    ],
)
def test_goods_that_cannot_be_used_are_refused_with_their_row(state, row, cause):
    sheet = RuleSheet(state, {})
    sheet.goods.append(row)
    with pytest.raises(RefusedError, match=f"Goods, row {len(sheet.goods)}.*{cause}"):
        sheet.changes()


@pytest.mark.parametrize("typed", ["much", "5000"])
def test_a_figure_that_cannot_be_used_is_refused_by_its_label(state, typed):
    sheet = RuleSheet(state, {})
    sheet.figures[BY_KEY["luck"]] = typed
    with pytest.raises(RefusedError, match="Luck of a fare"):
        sheet.changes()
