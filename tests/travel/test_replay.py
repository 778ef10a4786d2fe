"""A log is played again after an amendment has changed the fuel that its voyage set out with."""

import pytest
from pytest import approx

from shipyard.travel.replay_after_amendment import (
    LogDoesNotFit,
    OriginalPlay,
    beginning_of,
    replayed,
    with_beginning,
)
from tests.travel.making import leg, rolled, voyage

MILES_IN_AN_AU = 149_597_870.7 / 1.609344
ONE_G = 9.80665 / 1609.344  # miles a second, each second


def set_out_with(fuel, trip):
    played = with_beginning(trip, None)
    (tank,) = played.began.tanks
    amended = played.edit(fuel=played.fuel.edit(start=100 * fuel / tank.full))
    return replayed(amended.edit(began=beginning_of(amended, None)), OriginalPlay.whole(played))


def hours_for_four_au(cruise):
    return (4 * MILES_IN_AN_AU / cruise + cruise / ONE_G) / 3600


@pytest.mark.parametrize(("mps", "cruise"), [(40, 18), (100, 45), (200, 90)])
def test_a_rockets_time_follows_its_amended_fuel(mps, cruise):
    """The rocket keeps a tenth in hand, and spends half of the rest on speeding up."""
    trip = voyage(leg("interplanetary", "4 AU"), rule="delta_v", accel_g=1, capacity=200, start=50)
    (entry,) = set_out_with(mps, rolled(trip, None)).log
    assert entry.hours == approx(hours_for_four_au(cruise), rel=1e-4)
    assert entry.tanks[0].fuel == approx(mps / 10)
    assert entry.text.endswith(f"Fuel left: {mps // 10} mps.")


def two_jumps():
    jump = leg("hyperspace", "2 pc")
    return rolled(voyage(jump, jump, rule="parsecs", capacity=6), None, None)


def test_every_later_leg_has_less_fuel_too():
    assert [entry.tanks[0].fuel for entry in set_out_with(5, two_jumps()).log] == [3, 1]


def test_an_amendment_that_would_have_stranded_the_ship_names_the_leg():
    with pytest.raises(LogDoesNotFit, match="would then have run dry on leg 2"):
        set_out_with(3, two_jumps())


@pytest.mark.parametrize(("face", "sides_left"), [(1, 4), (2, 6), (11, 6)])
def test_a_smaller_usage_die_keeps_the_roll_that_was_made(face, sides_left):
    trip = rolled(voyage(leg("interplanetary", "1 AU"), rule="usage_die"), face)
    (entry,) = set_out_with(6, trip).log
    assert entry.tanks[0].fuel == sides_left and entry.rolls == (face,)
