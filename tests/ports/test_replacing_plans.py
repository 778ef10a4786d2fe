"""A trip that replaces a vessel's plans brings nothing about before today."""

import pytest

from shipyard.campaign import port_actions
from shipyard.campaign.entries import SpendOrEarn
from shipyard.errors import RefusedError
from tests.ports.trading import TradingGame, best


def take_a_trip(game):
    call = game.call()
    game.do(port_actions.with_trip_taken, best(call.next), call=call)


def test_an_entry_that_waited_for_the_old_plan_falls_due_today():
    game = TradingGame()
    take_a_trip(game)
    dues = SpendOrEarn(vessel="Marigold", after=1, money=-100, text="Dues")
    game.apply(game.campaign.edit(entry=[*game.campaign.entry, dues]))
    game.wait(3)
    take_a_trip(game)
    assert game.record("Dues").line.hours == game.state.today == 72


def test_a_plan_with_a_played_voyage_behind_it_is_not_replaced():
    game = TradingGame()
    game.trip(best)
    game.trip(best)
    first, second = game.campaign.voyage
    unflown = first.edit(voyage=first.voyage.edit(log=()))
    game.set(game.document, game.campaign.edit(voyage=[unflown, second]))
    with pytest.raises(RefusedError, match="comes after its next one"):
        take_a_trip(game)
