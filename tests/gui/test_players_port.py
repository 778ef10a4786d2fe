"""A port on the players' screen, sent by the button that the Port page has."""

from fractions import Fraction

import pytest

from shipyard.campaign import port_actions
from shipyard.campaign.port_call import calling_at
from shipyard.campaign.port_visit import port_named, present_port
from shipyard.gui.players.show_port_button import ShowPortButton
from shipyard.pausable_work import finish
from tests.gui.driver import laid_out

CAMPAIGN = """format = 3
start = 2187-03-04
balance = 5000000
seed = 7
map = "ember-reach.map"
[[vessel]]
name = "Marigold"
design = "the-ember-run/tern-trader.ship"
place = "Anvil"
"""


class Table:
    """The GM's window, with the button on the port that `at` names, or else the present one."""

    def __init__(self, gm):
        self.gm = gm
        self.session = gm.session
        self.document = gm.session.campaign
        self.at = None
        self.button = ShowPortButton(gm.session, self.visit)
        self.button.setParent(gm.window)

    @property
    def state(self):
        return self.session.state_of(self.document)

    def visit(self):
        return port_named(self.state, 0, self.at) if self.at else present_port(self.state, 0)

    def call(self):
        return finish(calling_at(self.state, self.visit()))

    def apply(self, campaign):
        self.session.edit_campaign(self.document, self.state.after(campaign), "Edit")

    @property
    def screen(self):
        updater = self.gm.window.screen_updater
        self.gm.qtbot.waitUntil(
            lambda: not (updater.timer.isActive() or updater.ports.task.running), timeout=30_000
        )
        laid_out()
        return updater.screen

    @property
    def panel(self):
        return self.screen.port.content

    @property
    def port(self):
        return self.panel.seen.port if self.screen.port.isVisible() else None


@pytest.fixture
def table(launch, mine):
    mine.write_text(CAMPAIGN)
    return Table(launch(mine))


def test_the_button_opens_the_screen_on_the_port_and_takes_it_down(table):
    table.button.click()
    assert table.port.name == "Anvil" and not table.screen.table.isVisible()
    assert table.screen.top.isVisible() and table.button.text() == "Take it down"
    assert len(table.panel.work.rows) == len(table.call().offers)
    table.button.click()
    assert table.port is None and table.screen.table.isVisible()
    assert table.button.text() == "Show the players"


def test_it_follows_what_the_party_takes_buys_and_haggles(table):
    table.button.click()
    before = table.port
    call = table.call()
    table.apply(port_actions.with_offer_taken(table.state, call, call.offers[0]))
    assert table.port.offers == before.offers[1:]
    quote = next(each for each in call.goods if each.tons)
    table.apply(port_actions.with_goods_bought(table.state, call, quote, Fraction(1, 10)))
    assert table.panel.market.rows[0].cells[0] == f"{quote.name} (0.1 t aboard)"
    table.apply(port_actions.with_haggling(table.state, call, 3))
    assert "Haggling went very well" in table.panel.remark.text()
    for _ in range(3):
        table.session.undo()
    assert table.port == before
