"""A ship that is designed for a voyage arrives with the share of its fuel that was asked for."""

import pytest

from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.requirements import requirements_from
from shipyard.optimizer.voyage_trials import trial
from shipyard.ships.statistics import evaluate
from shipyard.travel.plan import Plan
from tests.travel.making import leg, rocket, ship, voyage

JUMP = voyage(leg("hyperspace", "100 pc"))
CRUISE = voyage(leg("interplanetary", "1 AU", cruise="40 mps"), rule="delta_v")  # takes 80 mps


def asked(trip, margin, **keys):
    return requirements_from({"tl": 10, "sm": 8, "voyage": trip, "margin": margin, **keys})


def designed(wanted):
    return design_ships(wanted, alternatives=0).designs[0]


@pytest.mark.parametrize(("margin", "outcome"), [(0, "flies"), (46, "flies"), (47, "short")])
def test_a_jump_that_leaves_14_of_30_keeps_a_margin_of_46_percent(margin, outcome):
    trader = ship(["reactionless_standard", *["fuel_tank"] * 2, "reactor_fusion", "stardrive"])
    assert trial(trader, asked(JUMP, margin)).outcome == outcome


@pytest.mark.parametrize(("margin", "outcome"), [(0, "flies"), (20, "flies"), (21, "short")])
def test_a_rocket_that_needs_80_mps_of_100_keeps_a_margin_of_20_percent(margin, outcome):
    torch = rocket(100, stardrive=False, engine="fusion_torch")
    assert trial(torch, asked(CRUISE, margin)).outcome == outcome


@pytest.mark.parametrize("margin", [50, 70])
def test_a_starship_is_given_tanks_for_a_wide_margin(margin):
    planned = Plan(JUMP, designed(asked(JUMP, margin)))
    assert planned.rows[-1].fuel_left >= planned.rules[0].capacity * margin / 100


# 80 mps is 70% of 114.3 and 50% of 160. Six tanks give 108 mps, seven 126, eight 144 and nine 189.
@pytest.mark.parametrize(("margin", "tanks"), [(10, 6), (30, 7), (50, 9)])
def test_a_rocket_is_given_the_fewest_tanks_that_keep_its_margin(margin, tanks):
    design = designed(asked(CRUISE, margin, drives="fusion_torch"))
    assert len(evaluate(design).tanks) == tanks
